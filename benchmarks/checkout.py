"""A throwaway clone of a checkout, in which commits can be made up."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

_IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "Benchmark"), ("EMAIL", "benchmark@example.com"))
}


class Clone:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._blob = cache(lambda blob: self.git("cat-file", "blob", blob))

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

    def first_parents(self, count: int) -> list[tuple[str, str]]:
        """The last commits with their first parents, oldest first."""
        rows = self.git("log", "--first-parent", f"-{count}", "--format=%H %P").splitlines()
        return [(ids[0], ids[1]) for ids in map(str.split, reversed(rows)) if len(ids) > 1]

    def texts(self, commit: str, endings: tuple[str, ...]) -> dict[str, str]:
        rows = (row.split("\t", 1) for row in self.git("ls-tree", "-rz", commit).split("\0")[:-1])
        return {
            path: self._blob(about.split()[2])
            for about, path in rows
            if path.endswith(endings) and about.startswith("100")
        }

    def amend(self, commit: str, parent: str, files: Mapping[str, str]) -> str:
        """A commit like `commit`, with some files replaced."""
        index = os.path.join(self.folder, "benchmark-index")
        self.git("read-tree", commit, GIT_INDEX_FILE=index)
        rows = []
        for path, text in files.items():
            listed = self.git(
                "ls-files", "--stage", "--", f":(literal){path}", GIT_INDEX_FILE=index
            )
            blob = self.git("hash-object", "-w", "--stdin", given=text).strip()
            rows.append(f"{listed[:6] or '100644'} {blob}\t{path}\0")
        self.git("update-index", "-z", "--index-info", given="".join(rows), GIT_INDEX_FILE=index)
        tree = self.git("write-tree", GIT_INDEX_FILE=index).strip()
        return self.git("commit-tree", tree, "-p", parent, "-m", "Planted").strip()


@contextmanager
def cloned(checkout: str, bare: bool = False) -> Iterator[Clone]:
    with tempfile.TemporaryDirectory(prefix="gate-benchmark-") as folder:
        clone = Clone(folder)
        clone.git("clone", "-q", *(["--bare"] if bare else []), os.path.abspath(checkout), ".")
        yield clone
