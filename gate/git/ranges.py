"""Which commits a push adds."""

from typing import NamedTuple

from gate.git.repository import Repository


class Range(NamedTuple):
    """The commits that a push or a CI event asks about."""

    base: str | None  # None before the first commit
    head: str
    fork: str | None = None  # where the head left the default branch, if that may be earlier
    merged: tuple[str, ...] = ()  # other branches' published work that the range takes in


def is_null(commit: str) -> bool:
    """Git writes all zeros for the side of a push that does not exist."""
    return not commit.strip("0")


def pushed(repository: Repository, before: str | None, after: str, fork: str | None) -> Range:
    """`before` is the branch's old tip, and `fork` where `after` left the default branch.

    Once a branch is rebased on the default branch or has merged it in, its old tip would make
    other people's work look like part of the push.
    """
    base = repository.common_ancestor(after, before)
    if fork and not (base and repository.is_ancestor(fork, base)):
        return Range(fork, after)
    return Range(base, after, fork)


def last_published(repository: Repository, head: str) -> str | None:
    """The newest first parent of a commit that some remote is known to have."""
    unpublished = repository.git.run(
        "rev-list", "--first-parent", head, "--not", "--remotes"
    ).split()
    return next(iter(repository.parents(unpublished[-1].decode())), None) if unpublished else head


def with_merges(repository: Repository, found: Range) -> Range:
    if found.base is None:
        return found
    span = ("--first-parent", "--merges", "--parents", found.head, f"^{found.base}")
    rows = repository.git.run("rev-list", *span).decode().splitlines()
    sides = [side for row in rows for side in row.split()[2:]]
    published = [side for side in sides if last_published(repository, side) == side]
    latest = repository.git.line("merge-base", "--independent", *published) if published else ""
    return found._replace(merged=tuple(sorted((latest or "").split())))
