"""The commits that shaped a symbol, a line or a file, and what the record says of each."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from gate.explore.history import messages
from gate.explore.history.followers import Lines, Symbols, WholeFile
from gate.explore.history.kinds import kind_of
from gate.explore.history.log import Commit, Log
from gate.explore.history.messages import Reference
from gate.explore.history.releases import Releases
from gate.explore.history.trace import UNCOMMITTED, Change, Place, Step, trace
from gate.graph.index.store import Store
from gate.model import symbol_id
from gate.support.errors import GateError

_LONGEST_REASON = 1500
_MOST_REFERENCES = _MOST_DOCUMENTS = 10


@dataclass(frozen=True)
class Cited:
    """A commit. `reason` is its message's body, or else that of the merge that brought it in."""

    commit: str
    date: str
    author: str
    subject: str
    reason: str | None
    reason_from: str | None  # the commit whose message that is
    references: list[Reference]
    release: str | None  # the first that holds it
    documents: list[str]  # the specs and decision records that it changed too
    change: Change | None = None
    id: str | None = None  # what the subject was called then
    changed_the_line: bool | None = None


@dataclass
class Shaping:
    """The commits that changed one piece of code."""

    steps: list[Step] = field(default_factory=list)  # newest first
    cosmetic: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)  # every one that it has had
    is_uncommitted: bool = False  # the working tree's differs from the last commit's
    lacks_content: bool = False  # the search ended at a file that this clone does not have


class Subject:
    """A symbol; else a line; else the whole file."""

    def __init__(self, log: Log, store: Store, path: str, name: str = "", line: int = 0) -> None:
        self._log = log
        blobs, blob = log.snapshot.blobs, log.snapshot.blob(path)
        if blob is None:
            raise GateError(f"{path} is a link or a submodule; name a plain file")
        self._follower: WholeFile
        if name:
            self._follower = symbols = Symbols(blobs, store)
            start = symbols.named(path, blob, name)
        elif line:
            self._follower = lines = Lines(blobs, store)
            start = lines.at(path, blob, line)
        else:
            self._follower, start = WholeFile(blobs, store), Place(path, blob)
        if start is None:
            raise GateError(f"{path} has no {f'symbol `{name}`' if name else f'line {line}'}")
        self._start = start

    def shaping(self, most: int | None = None) -> Shaping:
        """Judging a whole file's commit means parsing it twice, so that stops after `most`."""
        found, steps = Shaping(), dict[str, Step]()
        with self._reading(found):
            for step in trace(self._log, self._start, self._follower):
                steps.setdefault(step.commit.id, step)
        places = (place for step in steps.values() for place in (step.place, *step.before))
        found.ids = {symbol_id(place.path, place.name) for place in places}
        found.is_uncommitted = steps.pop(UNCOMMITTED, None) is not None
        for step in steps.values():
            is_judged = self._start.spans or most is None or len(found.steps) < most
            # Where it began is kept, whatever else that commit was.
            if step.before and step.commit.id in self._log.ignored:
                found.ignored.append(step.commit.id)
            elif is_judged and self._is_cosmetic(step, found):
                found.cosmetic.append(step.commit.id)
            else:
                found.steps.append(step)
        return found

    def _is_cosmetic(self, step: Step, found: Shaping) -> bool:
        with self._reading(found):
            # A merge brings a move with it, and does not make one.
            stayed = (old for old in step.before if not old.is_left or step.before[1:])
            return any(self._follower.is_cosmetic(old, step.place) for old in stayed)
        return False

    @contextmanager
    def _reading(self, found: Shaping) -> Iterator[None]:
        """gate does not fetch, so a partial clone may lack what is asked for."""
        try:
            yield
        except GateError:
            if not self._log.lacks_content:
                raise
            found.lacks_content = True


class Citations:
    """Gives a commit's reason, release, references and documents."""

    def __init__(self, log: Log) -> None:
        self._log = log

    @cached_property
    def releases(self) -> Releases:
        return Releases(self._log)

    @cached_property
    def _merges(self) -> dict[str, Commit]:
        return messages.pull_requests(self._log.commits, self._log.tip or "")

    def references(self, commit: Commit) -> list[Reference]:
        """Its own, and those of the pull request's merge."""
        found: dict[str, Reference] = {}
        for each in (r for source in self._sources(commit) for r in messages.references(source)):
            if each.text not in found or found[each.text].kind == "unknown" != each.kind:
                found[each.text] = each
        return list(found.values())

    def has_reason(self, commit: Commit) -> bool:
        return bool(self._reason(commit)[0] or self._documents(commit))

    def cite(self, commit: Commit, path: str = "") -> Cited:
        return Cited(
            commit.id,
            commit.date,
            self._log.author(commit).name,
            commit.subject,
            *self._reason(commit),
            self.references(commit)[:_MOST_REFERENCES],
            self.releases.first(commit.id, path),
            self._documents(commit)[:_MOST_DOCUMENTS],
        )

    def _reason(self, commit: Commit) -> tuple[str | None, str | None]:
        for source in self._sources(commit):
            text = messages.reason(source)
            # A merge's body is often only the commit's subject again.
            if text and text.casefold() != commit.subject.casefold():
                return text[:_LONGEST_REASON] + "…" * (len(text) > _LONGEST_REASON), source.id
        return None, None

    def _documents(self, commit: Commit) -> list[str]:
        now = self._log.present_names[commit.id].values()
        return [path for path in now if kind_of(path) in ("spec", "decision")]

    def _sources(self, commit: Commit) -> Iterator[Commit]:
        yield commit
        if commit.id in self._merges:
            yield self._merges[commit.id]
