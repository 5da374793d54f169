"""Notes that are sets of lines, so that two writers never lose each other's.

`git notes` moves its ref without checking where it stood. So each change is made on a draft ref,
and then published only if nothing came between.
"""

import contextlib
import random
import secrets
import time
from collections.abc import Callable, Iterator, Mapping

from gate.git.remote import Remote
from gate.git.repository import Repository
from gate.git.writer import Writer
from gate.support.errors import GateError

_ATTEMPTS = 12
_ANONYMOUS = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "gate"), ("EMAIL", "gate@localhost"))
}


class Notes:
    """The notes under one ref, each a set of lines."""

    def __init__(self, repository: Repository, ref: str) -> None:
        self._repository = repository
        self._git = repository.git
        self._writer = Writer(repository)
        self._ref = ref

    def listing(self, ref: str | None = None) -> dict[str, str]:
        """The blob of the note on each object."""
        ref = ref or self._ref
        if self._repository.find(ref) is None:
            return {}
        rows = self._git.run("notes", f"--ref={ref}", "list").decode().splitlines()
        return {target: blob for blob, target in map(str.split, rows)}

    def lines(self, blob: str) -> list[bytes]:
        data = self._repository.blobs.read(blob)
        whole = self._git.run("cat-file", "blob", blob) if data is None else data
        return [line for line in whole.splitlines() if line.strip()]

    def add(self, target: str, line: bytes) -> None:
        self._change(lambda draft: self._extend(draft, {target: [line.rstrip()]}))

    def pull(self, remote: Remote) -> None:
        """Take in a remote's notes, keeping every line of both sides."""
        with self._draft() as theirs:
            # A pattern, since it is no error for one to match nothing. A partial clone's
            # filter would leave out the notes themselves.
            result = remote.fetch("--no-filter", refs=[f"+{self._ref}*:{theirs}*"])
            if result.status:
                raise GateError(f"cannot fetch notes from {remote.name}: {result.errors}")
            if self._repository.find(theirs):
                self._change(lambda draft: self._merge(draft, theirs))

    def push(self, remote: Remote) -> None:
        for attempt in _attempts():
            self.pull(remote)
            result = remote.push(f"{self._ref}:{self._ref}")
            is_race = any(word in result.errors for word in ("[rejected]", "lock", "update ref"))
            if not result.status:
                return
            if not is_race or attempt == _ATTEMPTS:
                raise GateError(
                    f"cannot push {self._ref} to {remote.name}: {result.errors}; the notes are "
                    "kept in this clone, so try again"
                )

    def _merge(self, draft: str, theirs: str) -> None:
        ours = self.listing(draft)
        self._write(
            "notes", f"--ref={draft}", "merge", "--quiet", "--strategy=cat_sort_uniq", theirs
        )
        # A merge would also copy a removal, and evidence is only ever added to.
        merged = self.listing(draft)
        changed = {target: blob for target, blob in ours.items() if merged.get(target) != blob}
        self._extend(draft, {target: self.lines(blob) for target, blob in changed.items()})

    def _extend(self, draft: str, additions: Mapping[str, list[bytes]]) -> None:
        listing = self.listing(draft) if additions else {}
        for target, added in additions.items():
            known = set(self.lines(listing[target])) if target in listing else set()
            if not known.issuperset(added):
                content = b"".join(line + b"\n" for line in sorted(known.union(added)))
                written = self._writer.run("hash-object", "-w", "--stdin", feed=content)
                blob = written.decode().strip()
                self._write("notes", f"--ref={draft}", "add", "--force", "-C", blob, target)

    def _change(self, edit: Callable[[str], None]) -> None:
        errors = ""
        for _ in _attempts():
            with self._draft() as draft:
                old = self._repository.find(self._ref)
                if old:
                    self._writer.run("update-ref", draft, old)
                edit(draft)
                status, _, errors = self._writer.attempt("update-ref", self._ref, draft, old or "")
                if not status:
                    return
        raise GateError(f"cannot write {self._ref}: {errors}; try again")

    def _write(self, *arguments: str) -> None:
        has_identity = self._git.line("var", "GIT_COMMITTER_IDENT") and self._git.line(
            "var", "GIT_AUTHOR_IDENT"
        )
        self._writer.run(*arguments, environment={} if has_identity else _ANONYMOUS)

    @contextlib.contextmanager
    def _draft(self) -> Iterator[str]:
        ref = f"refs/notes/draft-{secrets.token_hex(8)}"
        try:
            yield ref
        finally:
            made = self._git.line("for-each-ref", "--format=%(refname)", f"{ref}*") or ""
            for name in made.split():
                self._writer.attempt("update-ref", "-d", name)


def _attempts() -> Iterator[int]:
    for attempt in range(1, _ATTEMPTS + 1):
        yield attempt
        time.sleep(random.uniform(0, min(0.1 * 2**attempt, 5)))
