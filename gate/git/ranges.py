"""Which commits a push adds."""

from typing import NamedTuple

from gate.git.repository import Repository


class Range(NamedTuple):
    base: str | None  # None before the first commit
    head: str
    fork: str | None = None  # where the head left the default branch, if that may be earlier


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
