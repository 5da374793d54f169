"""Which commits of a branch the notes already hold a seal for. `coverage` judges those seals."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from gate.evidence import provenance, storage
from gate.evidence.provenance import Provenance
from gate.evidence.storage import Bundle
from gate.git.history import Commit
from gate.git.repository import Repository


class Standing(IntEnum):
    """How much the best seal of a commit knows."""

    UNSEALED = 0
    ORIGIN_UNKNOWN = 1
    IN_PART = 2  # its pull request is known, and something about that is not
    WHOLE = 3

    @classmethod
    def of(cls, source: Provenance | None) -> "Standing":
        if source is None:  # 0.1.0 kept none, and its seals are not made again
            return cls.WHOLE
        if source.origin == "unknown":
            return cls.ORIGIN_UNKNOWN
        is_early = source.pull_request is not None and source.pull_request.merger is None
        return cls.IN_PART if source.reason or is_early else cls.WHOLE


class Seal(NamedTuple):
    """A `ci` bundle, and the places in a line of the commits that it names."""

    bundle: Bundle
    places: range

    @property
    def standing(self) -> Standing:
        data = self.bundle.predicate.get("provenance")
        return Standing.of(provenance.read(data) if data else None)


class Ledger:
    """The seals in the notes for one first-parent line, oldest commit first."""

    def __init__(self, repository: Repository, line: Sequence[Commit]) -> None:
        self.line = line
        self.seals = list(self._read(repository))

    def standings(self, counts: Callable[[Bundle], bool]) -> list[Standing]:
        found = [Standing.UNSEALED] * len(self.line)
        for seal in (each for each in self.seals if counts(each.bundle)):
            standing = seal.standing
            for place in seal.places:
                found[place] = max(found[place], standing)
        return found

    def _read(self, repository: Repository) -> Iterator[Seal]:
        places = {commit.id: place for place, commit in enumerate(self.line)}
        kept = storage.in_notes(repository, (commit.tree for commit in self.line))
        for bundle in storage.collect(kept).bundles:
            base, head = (bundle.predicate["report"][side]["commit"] for side in ("base", "head"))
            if bundle.predicate["command"] == "ci" and head in places:
                yield Seal(bundle, range(places.get(base, -1) + 1, places[head] + 1))
