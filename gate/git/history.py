"""The first-parent line of a branch."""

from typing import NamedTuple

from gate.git.repository import Repository
from gate.support.errors import GateError
from gate.support.text import from_bytes


class Commit(NamedTuple):
    """One commit of a first-parent line."""

    id: str
    tree: str
    date: str  # the committer's, in ISO 8601
    author: str
    subject: str


def first_parents(repository: Repository, *selection: str) -> list[Commit]:
    """Oldest first. `selection` holds commit ids and options, never a user's text."""
    listing = repository.git.run(
        *("rev-list", "--first-parent", "--reverse", "--no-commit-header", "--encoding=UTF-8"),
        *("--format=%H%x00%T%x00%cI%x00%an%x00%s", *selection, "--"),
    )
    return [Commit(*row.split("\0", 4)) for row in from_bytes(listing).split("\n")[:-1]]


def between(repository: Repository, start: str | None, end: str) -> list[Commit]:
    """The whole of `start..end`, or an error."""
    commits = first_parents(repository, end, *([f"^{start}"] if start else []))
    oldest = commits[0].id if commits else None
    if oldest in repository.cuts() and repository.parents(oldest) not in ([], [start]):
        raise GateError(
            "this clone is shallow, and lacks part of the range; run `git fetch --unshallow`"
        )
    return commits
