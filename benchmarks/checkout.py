"""A throwaway clone of a checkout, in which commits can be made up."""

import io
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "Benchmark"), ("EMAIL", "benchmark@example.com"))
}


class Clone:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._blobs: dict[str, str] = {}

    def git(self, *arguments: str, given: str | None = None, **environment: str) -> str:
        done = subprocess.run(
            ["git", *arguments],
            cwd=self.folder,
            input=None if given is None else given.encode("utf-8", "surrogateescape"),
            env=os.environ | _IDENTITY | environment,
            check=True,
            capture_output=True,
        )
        return done.stdout.decode("utf-8", "surrogateescape")

    def first_parents(self, count: int, skip: int = 0) -> list[tuple[str, str]]:
        """The last commits with their first parents, oldest first."""
        rows = self.git(
            "log", "--first-parent", f"-{count}", f"--skip={skip}", "--format=%H %P"
        ).splitlines()
        return [(ids[0], ids[1]) for ids in map(str.split, reversed(rows)) if len(ids) > 1]

    def files(self, commit: str) -> dict[str, tuple[str, str]]:
        """The mode and blob of each regular file."""
        rows = (row.split("\t", 1) for row in self.git("ls-tree", "-rz", commit).split("\0")[:-1])
        return {path: (about[:6], about.split()[2]) for about, path in rows if about[:3] == "100"}

    def texts(self, commit: str, endings: tuple[str, ...]) -> dict[str, str]:
        blobs = {p: blob for p, (_, blob) in self.files(commit).items() if p.endswith(endings)}
        wanted = [blob for blob in blobs.values() if blob not in self._blobs]
        answer = self.git("cat-file", "--batch", given="".join(f"{blob}\n" for blob in wanted))
        stream = io.BytesIO(answer.encode("utf-8", "surrogateescape"))
        for blob in wanted:
            if (size := stream.readline().split()[-1]) != b"missing":
                self._blobs[blob] = stream.read(int(size) + 1)[:-1].decode(
                    "utf-8", "surrogateescape"
                )
        return {path: self._blobs[blob] for path, blob in blobs.items() if blob in self._blobs}

    def amend(self, commit: str, parent: str, files: Mapping[str, str | None]) -> str:
        """A commit like `commit`, with some files replaced, or removed where given as None."""
        index, old = os.path.join(self.folder, "benchmark-index"), self.files(commit)
        self.git("read-tree", commit, GIT_INDEX_FILE=index)
        rows = []
        for path, text in files.items():
            mode = "0" if text is None else old[path][0] if path in old else "100644"
            blob = self.git("hash-object", "-w", "--stdin", given=text or "").strip()
            rows.append(f"{mode} {blob}\t{path}\0")
        self.git("update-index", "-z", "--index-info", given="".join(rows), GIT_INDEX_FILE=index)
        tree = self.git("write-tree", "--missing-ok", GIT_INDEX_FILE=index).strip()
        return self.git("commit-tree", tree, "-p", parent, "-m", "Planted").strip()


@contextmanager
def cloned(checkout: str, bare: bool = False) -> Iterator[Clone]:
    with tempfile.TemporaryDirectory(prefix="gate-benchmark-") as folder:
        clone = Clone(folder)
        clone.git("clone", "-q", *(["--bare"] if bare else []), os.path.abspath(checkout), ".")
        yield clone
