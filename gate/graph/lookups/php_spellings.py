"""The uses of a changed PHP symbol that a search for its exact name would miss."""

import re
from collections.abc import Iterator, Sequence

from gate.graph.lookups import Lookup
from gate.graph.sources import Sources
from gate.index.words import finder
from gate.languages import facts
from gate.text import from_bytes, to_bytes

_BEFORE = re.compile(rb"(\b(new|extends|implements|use|instanceof)\s+|\\|\): ?\??)\Z")
_AFTER = re.compile(rb" ?\(|::| &?\$| as ")


def other_spellings(old: Lookup, new: Lookup, changed: Sequence[str]) -> set[str]:
    """The files that may name a changed class or function in another case.

    A declaration inside a function is global too, so every spelling of that one counts.
    """
    base, head = old.sources, new.sources
    exact: dict[bytes, set[bytes]] = {}
    for path in changed:
        if any(side.key(path) and side.pack(path).family == "php" for side in (base, head)):
            for leaf, is_local, *_ in _shapes(base, path) ^ _shapes(head, path):
                exact.setdefault(leaf.lower(), set()).update([] if is_local else [leaf])
            for leaf in _inherited(old, new, path):
                exact.setdefault(leaf.lower(), {leaf})
    if not exact:
        return set()
    keys = {path: head.keys[path] for path in head.family("php")}
    held, may_hold = head.store.words(keys.values()), finder([*map(from_bytes, exact)])
    found = set()
    for path, key in keys.items():
        words = held[key].partition(b"\n")[0]
        for word in words.split() if may_hold(words.lower()) else ():
            if word not in exact.get(word.lower(), (word,)) and _is_code(word, head.text(path)):
                found.add(path)
    return found


def _inherited(old: Lookup, new: Lookup, path: str) -> Iterator[bytes]:
    """The members of the ancestors that a file's classes gained or lost."""
    for cls in (symbol.name for symbol in old.sources.facts(path).symbols if symbol.bases):
        before, after = (set(side.lineage(path, cls).classes) for side in (old, new))
        for entry in filter(None, before ^ after):
            yield from map(to_bytes, (old if entry in before else new).members_of(*entry))


def _is_code(word: bytes, text: bytes) -> bool:
    """Whether a word stands anywhere as the name of a class or function would."""
    for place in re.finditer(rb"%s\b" % re.escape(word), text):
        before = text[max(0, place.start() - 40) : place.start()]
        is_whole = not (before[-1:].isalnum() or before[-1:] in (b"$", b"_"))
        if is_whole and (_AFTER.match(text, place.end()) or _BEFORE.search(before)):
            return True
    return False


def _shapes(side: Sources, path: str) -> set[tuple[bytes, bool, object]]:
    found = side.facts(path)
    declared = {name: key for key, name in (found.outline.own or {}).get("declared", {}).items()}
    return {
        (
            to_bytes(symbol.leaf),
            bool(symbol.flags & facts.LOCAL),
            (
                declared.get(symbol.name) or declared.get(symbol.parent),
                symbol.name,
                symbol.flags,
                symbol.parameters,
                symbol.value,
                symbol.bases,
            ),
        )
        for symbol in found.symbols
        if symbol.name in declared or (symbol.kind == "method" and not symbol.flags & facts.LOCAL)
    }
