"""What a change's commits say of its specs, and its trees do not. A bundle keeps this."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from typing import Literal, NamedTuple

from gate.git import spans
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot
from gate.specs import homes, lifetime
from gate.specs.spec import Document
from gate.support.records import record
from gate.support.text import decode, to_bytes, well_formed

Source = Literal["pull request", "commit", "earlier commit"]  # the last is below the base

_HIDDEN = re.compile(r"(?ms)<!--.*?(?:-->|\Z)|^ *(```|~~~).*?(?:^ *\1|\Z)")
_LINE = re.compile(r"(?im)^ {0,3}(?:[-*] )?(?:\*\*)?(spec)(?:\*\*)?:(?:\*\*)?(.*)$")
_LONGEST_NAME = 300


class SpecLine(NamedTuple):
    """A `Spec: NAME` line."""

    name: str
    source: Source
    is_certain: bool  # else it may be a subject's prefix, as in `spec: cover refunds`


@record
class History:
    """The `Spec:` lines of a change, and how its specs stood when the work began."""

    lines: tuple[SpecLine, ...] = ()
    # By the spec's last path, and only where the base's copy, or else the head's, would not do.
    originals: Mapping[str, tuple[Document, ...]] = field(default_factory=dict)
    latecomers: tuple[str, ...] = ()  # specs that came after another, and after the work began
    is_stacked: bool = False  # the base holds another change, not this one's earlier commits
    is_cut: bool = False  # a shallow clone lacks some of the commits

    def joined(self, other: "History") -> "History":
        """With what other commits say of the same change. Where both speak, the other holds."""
        return replace(
            self,
            lines=tuple(sorted({*self.lines, *other.lines})),
            originals={**self.originals, **other.originals},
            latecomers=tuple(sorted({*self.latecomers, *other.latecomers})),
        )


def lines_in(text: str, source: Source) -> Iterator[SpecLine]:
    if "spec" not in text.lower():
        return
    for found in _LINE.finditer(_HIDDEN.sub("", text.replace("\r\n", "\n"))):
        name = found[2].strip()[:_LONGEST_NAME]
        is_subject = source != "pull request" and not found.start() and " " in name
        yield SpecLine(name, source, found[1] == "Spec" and not is_subject)


class _Step(NamedTuple):
    """A commit of the change, or None for what is not committed yet."""

    commit: str | None
    parent: str | None
    changed: Sequence[str]


class Reader:
    """Reads the history of a change whose task began at `baseline`."""

    def __init__(
        self, repository: Repository, baseline: Snapshot, base: Snapshot, head: Snapshot
    ) -> None:
        self._repository = repository
        self._baseline, self._base, self._head = baseline, base, head

    def read(self, tip: str | None, wanted: Sequence[str] = ()) -> History:
        """`tip` is the change's last commit. `wanted` may name specs outside any tool's folder."""
        base, baseline = self._base.revision.commit, self._baseline.revision.commit
        if not (tip and base and baseline):
            return History()
        own = spans.between(self._repository, base, tip)
        earlier = spans.between(self._repository, baseline, base)
        lines = {line for each in own.commits for line in lines_in(each.message, "commit")}
        lines.update(n for c in earlier.commits for n in lines_in(c.message, "earlier commit"))
        history = History(tuple(sorted(lines)), is_cut=not own.is_whole)
        is_committed = self._head.revision.commit is not None
        if not own.is_whole or len(own.commits) <= is_committed:
            return history  # one step has no versions between its two sides
        changed = spans.changed_paths(self._repository, own.commits)
        steps = [_Step(c.id, c.parents[0], changed[c.id]) for c in own.commits if c.id in changed]
        if not is_committed:
            steps.append(_Step(None, tip, self._repository.commit(tip).differing(self._head)))
        return history.joined(self._arrivals(steps, wanted))

    def _arrivals(self, steps: Sequence[_Step], wanted: Sequence[str]) -> History:
        below = self._baseline.differing(self._base)
        is_under_way = lifetime.has_work(below, wanted)
        begins = (n for n, step in enumerate(steps) if lifetime.has_work(step.changed, wanted))
        start = 0 if is_under_way else next(begins, None)
        if start is None:
            return History()
        seen: dict[str, list[int]] = {}  # by a spec's folder or lone file, the steps that edit it
        for number, step in enumerate(steps):
            for place in filter(None, {lifetime.place_of(path, wanted) for path in step.changed}):
                seen.setdefault(place, []).append(number)
        originals: dict[str, tuple[Document, ...]] = {}
        arrivals: dict[str, int] = {}
        for place, numbers in sorted(seen.items()):
            if homes.documents(self._base if is_under_way else self._baseline, place):
                continue
            first = ((-1, self._repository.commit(steps[start].parent)),)
            later = ((n, self._after(steps[n])) for n in numbers if n >= start)
            versions = ((n, homes.documents(s, place)) for each in (first, later) for n, s in each)
            number, documents = next((each for each in versions if each[1]), (0, ()))
            if documents and not self._is_valid(documents):  # it set no terms until it was mended
                mended = (each for _, each in versions if each and self._is_valid(each))
                documents = next(mended, documents)
            path = self._last_path(place, documents) if documents else None
            # A spec that was moved is seen at both places, and the first counts.
            if path and number < arrivals.get(path, len(steps)):
                arrivals[path], originals[path] = number, documents
        return History(
            originals={
                path: tuple(_as_sealed(document) for document in documents)
                for path, documents in originals.items()
                if documents != (homes.documents(self._base, path) or self._now(path))
            },
            latecomers=tuple(p for p, n in arrivals.items() if n > min(arrivals.values())),
        )

    def _is_valid(self, documents: tuple[Document, ...]) -> bool:
        return not homes.parse(documents, self._head.memo).flaws

    def _after(self, step: _Step) -> Snapshot:
        return self._repository.commit(step.commit) if step.commit else self._head

    def _now(self, place: str) -> tuple[Document, ...]:
        return homes.documents(self._head, place)

    def _last_path(self, place: str, documents: tuple[Document, ...]) -> str | None:
        """None for a spec of the base's that only passed through another folder."""
        then = homes.parse(documents, self._head.memo)
        if lifetime.predecessor(then, self._base, self._head):
            return None
        if now := self._now(place):
            return now[0].path
        moved = lifetime.successor(then, self._base, self._head)
        return moved.path if moved else then.path


def _as_sealed(document: Document) -> Document:
    """A bundle holds text, so the audit reads the same text."""
    return document._replace(data=to_bytes(well_formed(decode(document.data))))
