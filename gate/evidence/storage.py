"""Where bundles are kept: in git notes, and in files.

A note hangs on the bundle's head tree, which outlives a squashed or rebased commit.
"""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gate.evidence import envelope, statement
from gate.evidence.envelope import Envelope, MalformedError
from gate.evidence.statement import Predicate
from gate.git.notes import Notes
from gate.git.repository import Repository
from gate.support.errors import GateError

NOTES_REF = "refs/notes/gate"


class Bundle(NamedTuple):
    """A parsed bundle, and where it was read from."""

    source: str
    envelope: Envelope
    predicate: Predicate

    def tree(self, side: str) -> str:
        return str(self.predicate["report"][side]["tree"])

    def commit(self, side: str) -> str | None:
        commit: str | None = self.predicate["report"][side]["commit"]
        return commit


class Collected(NamedTuple):
    """The bundles found in some files or notes, and those that could not be read."""

    bundles: list[Bundle]
    unreadable: list[str]  # each with why


def notes(repository: Repository) -> Notes:
    return Notes(repository, NOTES_REF)


def open_bundle(path: str) -> Bundle:
    try:
        return parse(path, envelope.read(path))
    except MalformedError as error:
        raise GateError(f"{path} is not a whole bundle: {error}; seal it again") from error


def parse(source: str, data: bytes) -> Bundle:
    sealed = envelope.parse(data)
    return Bundle(source, sealed, statement.parse(sealed.payload))


def store(repository: Repository, bundle: Bundle) -> None:
    if len(bundle.tree("head")) != len(repository.empty_tree):
        raise GateError(f"{bundle.source} is about another repository; store it there")
    notes(repository).add(bundle.tree("head"), bundle.envelope.to_bytes(indent=None))


def in_notes(repository: Repository, trees: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    kept = notes(repository)
    listing = kept.listing()
    for tree in dict.fromkeys(trees):
        for line in kept.lines(listing[tree]) if tree in listing else ():
            yield f"the note on {tree[:12]}", line


def in_files(places: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    for place in places:
        below = (os.path.join(f, name) for f, _, names in os.walk(place) for name in names)
        found = [path for path in below if path.lower().endswith(".json")]
        for path in sorted(found) if os.path.isdir(place) else [place]:
            yield path, envelope.read(path)


def collect(found: Iterable[tuple[str, bytes]]) -> Collected:
    """Copies of one statement become one bundle, with all their signatures."""
    bundles: dict[bytes, Bundle] = {}
    unreadable = []
    for source, data in found:
        try:
            bundle = parse(source, data)
        except MalformedError as error:
            unreadable.append(f"{source}: {error}")
            continue
        payload = bundle.envelope.payload
        first = bundles.get(payload, bundle)
        merged = first.envelope.with_signatures(bundle.envelope.signatures)
        if merged.is_within_limits:
            bundles[payload] = first._replace(envelope=merged)
        else:  # a copy that is stuffed with rubbish must not spoil the others
            bundles[data] = bundle
    return Collected(list(bundles.values()), unreadable)
