"""The commits between two others, with their messages and the paths that they change."""

from collections.abc import Sequence
from typing import NamedTuple

from gate.git.repository import Repository
from gate.support.text import from_bytes


class Commit(NamedTuple):
    """A commit of a span."""

    id: str
    parents: list[str]
    message: str


class Span(NamedTuple):
    """Commits, each after its parents."""

    commits: list[Commit]
    is_whole: bool  # a shallow clone may lack some


def between(repository: Repository, start: str | None, end: str, *options: str) -> Span:
    """`start..end`. Both are commit ids, never a user's text."""
    if start == end:
        return Span([], True)
    listing = repository.git.run(
        *("rev-list", "--topo-order", "--reverse", "--no-commit-header", "--encoding=UTF-8"),
        *("--format=%H %P%n%B%x00", *options, end, *([f"^{start}"] if start else []), "--"),
    )
    commits, cuts, is_whole = [], repository.cuts(), True
    for entry in from_bytes(listing).split("\0\n")[:-1]:
        ids, _, message = entry.partition("\n")
        commit, *parents = ids.split()
        if commit in cuts:
            parents = repository.parents(commit)
            is_whole = is_whole and parents in ([], [start])
        commits.append(Commit(commit, parents, message))
    return Span(commits, is_whole)


def changed_paths(
    repository: Repository, commits: Sequence[Commit], *, merges: bool = False
) -> dict[str, list[str]]:
    """Against the first parent. A commit that has none, or changes nothing, is left out."""
    kept = (c for c in commits if len(c.parents) == 1 or (merges and c.parents))
    listing = repository.git.run(
        *("diff-tree", "--stdin", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none"),
        feed="".join(f"{commit.id} {commit.parents[0]}\n" for commit in kept).encode(),
    )
    found: dict[str, list[str]] = {}
    changed: list[str] = []
    fields = iter(from_bytes(listing).split("\0")[:-1])
    for each in fields:
        if each.startswith(":"):
            changed.append(next(fields))
        else:
            changed = found[each] = []
    return found
