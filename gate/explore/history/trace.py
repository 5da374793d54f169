"""Following a piece of a file back through the commits, as `git log -L` does."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from gate.audit.diff.files import changed_files
from gate.explore.history.log import Commit, Log
from gate.git.log import Touch
from gate.git.trees import Trees
from gate.syntax.trees import Span

Change = Literal["added", "changed", "renamed", "moved", "merged", "oldest"]

UNCOMMITTED = ""  # in the place of a commit's id


class Place(NamedTuple):
    """What is followed, in one version of its file."""

    path: str
    blob: str
    name: str = ""  # a symbol's
    spans: tuple[Span, ...] = ()  # none for a whole file
    is_left: bool = False  # the next commit moves it to another file or class, or out of a function


class Step(NamedTuple):
    """A commit in which it differs from what every parent has."""

    commit: Commit
    place: Place
    before: list[Place]

    def change(self, log: Log) -> Change:
        if not self.before:
            return "oldest" if self.commit.id in log.cuts else "added"
        if self.commit.parents[1:]:
            return "merged"
        (old,) = self.before
        is_renamed = old.name.rpartition(".")[2] != self.place.name.rpartition(".")[2]
        return "moved" if old.is_left else "renamed" if is_renamed else "changed"


class Parent:
    """The files before a commit, seen from one of its parents."""

    def __init__(self, log: Log, trees: Trees, commit: Commit, parent: Commit) -> None:
        self._log, self._trees, self._commit = log, trees, commit
        self.commit = parent

    @cached_property
    def touches(self) -> list[Touch]:
        log, commit = self._log, self._commit
        if commit.id == UNCOMMITTED:
            return [
                ("M", new or old or "", old if old and new and old != new else "")
                for old, new in changed_files(log.repository.commit(log.tip), log.snapshot)
            ]
        if commit.parents[1:]:
            pair = f"{self.commit.tree} {commit.tree}"
            return log.touches([pair])[pair]
        return commit.touches

    def blob(self, path: str) -> str | None:
        return self._trees.blob(self.commit.tree, path)

    def later_blob(self, path: str) -> str | None:
        """The file in the commit itself."""
        if self._commit.id == UNCOMMITTED:
            return self._log.snapshot.blob(path)
        return self._trees.blob(self._commit.tree, path)

    def file(self, path: str) -> Place | None:
        """The earlier version of one of the commit's files."""
        if blob := self.blob(path):
            return Place(path, blob)
        old = next((old for _, new, old in self.touches if new == path and old), None)
        return Place(old, blob) if old and (blob := self.blob(old)) else None


class Follower(Protocol):
    """Finds a piece of code in the version before, and compares the two."""

    def earlier(self, place: Place, file: Place | None, parent: Parent) -> Place | None:
        """Where it is in a parent, whose version of its file differs or is absent."""

    def settled(self, place: Place) -> Place:
        """With the name that it has in that version."""

    def is_same(self, old: Place, new: Place) -> bool: ...

    def is_cosmetic(self, old: Place, new: Place) -> bool: ...


def trace(log: Log, start: Place, follower: Follower) -> Iterator[Step]:
    """From the present back. At a merge, a parent that has the same text explains all of it."""
    trees = Trees(log.repository)
    present = Commit(UNCOMMITTED, [log.tip] if log.tip else [], "", "", "", "", "", [])
    waiting = {UNCOMMITTED: {start: None}}
    for commit in (present, *log.commits.values()):
        for place in waiting.pop(commit.id, ()):
            is_plain = len(commit.parents) == 1 and commit is not present
            if is_plain and all(path != place.path for _, path, _ in commit.touches):
                waiting.setdefault(commit.parents[0], {})[place] = None
                continue
            parents = [Parent(log, trees, commit, log.commits[each]) for each in commit.parents]
            found, is_same = _in_parents(place, parents, follower)
            for parent, earlier in found.items():
                waiting.setdefault(parent, {})[earlier._replace(is_left=False)] = None
            if not is_same:
                yield Step(commit, follower.settled(place), list(found.values()))
        if not waiting:
            return


def _in_parents(
    place: Place, parents: list[Parent], follower: Follower
) -> tuple[dict[str, Place], bool]:
    found: dict[str, Place] = {}
    for parent in parents:
        file = parent.file(place.path)
        is_same = file is not None and file.blob == place.blob
        if file and is_same:
            earlier: Place | None = place._replace(path=file.path)
        else:
            earlier = follower.earlier(place, file, parent)
        if earlier and not earlier.is_left and (is_same or follower.is_same(earlier, place)):
            # A branch may move code by copying it in one commit and deleting it in the next.
            # Only the merge shows that for a move.
            left = {c: old for c, old in found.items() if old.is_left}
            moved = {c: old for c, old in left.items() if follower.is_same(old, place)}
            return {**moved, parent.commit.id: earlier}, True
        if earlier:
            found[parent.commit.id] = earlier
    return found, False
