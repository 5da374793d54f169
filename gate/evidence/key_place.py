"""Keeping a new private key out of the repository that it is written into."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gate.git.process import Git
from gate.git.repository import NoRepository, Repository
from gate.support.errors import GateError
from gate.support.files import write_whole


@contextmanager
def ignored_by_git(path: str) -> Iterator[str | None]:
    """Have git ignore a file that is about to be made. Gives the list that it was added to.

    That is the clone's own `info/exclude`, which no checkout or stash changes.
    """
    folder, name = os.path.split(path)
    repository = None if os.path.lexists(path) else _around(folder or ".")
    if repository is None:
        yield None
        return
    inside = os.path.relpath(os.path.join(repository.start, name), repository.root)
    inside = inside.replace(os.sep, "/")
    listing, before = os.path.join(repository.common_dir, "info", "exclude"), None
    with suppress(FileNotFoundError), open(listing, "rb") as file:
        before = file.read()
    line = b"/" + re.sub(rb"[\\*?\[]", rb"\\\g<0>", os.fsencode(inside)).replace(b"\n", b"?")
    lines = (before or b"").splitlines(keepends=True)
    try:
        if line + b"\n" not in lines:
            gap = b"\n" if lines and not lines[-1].endswith(b"\n") else b""
            write_whole(listing, b"".join([*lines, gap, line, b"\n"]))
        if not _is_ignored(repository.git, inside):
            raise GateError(
                f"git would commit {path}, since it tracks that name or a `!` rule takes it in; "
                "choose a place outside the repository"
            )
        yield os.path.relpath(listing, repository.root)
    except BaseException:
        if not os.path.lexists(path):
            with suppress(OSError, GateError):
                os.remove(listing) if before is None else write_whole(listing, before)
        raise


def _around(folder: str) -> Repository | None:
    if not os.path.isdir(folder):
        return None
    with suppress(NoRepository), Repository(folder) as repository:
        return repository if repository.has_working_tree else None
    return None


def _is_ignored(git: Git, path: str) -> bool:
    plain = {"GIT_LITERAL_PATHSPECS": "0"}  # `check-ignore` refuses to run under it
    return not git.attempt("check-ignore", "--quiet", f"./{path}", environment=plain).status
