"""The uses of a changed PHP symbol that a search for its exact name would miss."""

import re
from collections.abc import Iterator, Sequence

from gate.graph.index.cache import Key
from gate.graph.index.words import finder
from gate.graph.lookup import Lookup
from gate.support.text import from_bytes, to_bytes
from gate.syntax import facts

_BEFORE = re.compile(rb"(\b(new|extends|implements|use|instanceof)\s+|\\|\): ?\??)\Z")
_AFTER = re.compile(rb" ?\(|::| &?\$| as ")


def other_spellings(old: Lookup, new: Lookup, changed: Sequence[str]) -> set[str]:
    """The files that may name a changed class or function in another case.

    A declaration inside a function is global too, so every spelling of that one counts.
    """
    base, head = old.sources, new.sources
    exact: dict[bytes, set[bytes]] = {}
    for path in changed:
        if any(side.key(path) and side.language(path).family == "php" for side in (base, head)):
            for leaf, is_local in _reshaped(old, new, path):
                exact.setdefault(leaf.lower(), set()).update([] if is_local else [leaf])
            for leaf in _inherited(old, new, path):
                exact.setdefault(leaf.lower(), {leaf})
    if not exact:
        return set()
    keys = {path: head.keys[path] for path in head.family("php")}
    indexed, may_hold = head.store.words(keys.values()), finder([*map(from_bytes, exact)])
    others: dict[Key, list[bytes]] = {}
    for key in keys.values():
        words = indexed[key].partition(b"\n")[0]
        lowered = words.lower()
        pairs = zip(words.split(), lowered.split(), strict=True) if may_hold(lowered) else ()
        if odd := [word for word, low in pairs if low in exact and word not in exact[low]]:
            others[key] = odd
    texts = head.store.sources(list(others))
    hits = {key for key, text in texts if any(_is_code(word, text) for word in others[key])}
    return {path for path, key in keys.items() if key in hits}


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


def _reshaped(old: Lookup, new: Lookup, path: str) -> Iterator[tuple[bytes, bool]]:
    """The name of each declaration that differs, and whether it is inside a function."""
    before, after = _shapes(old, path), _shapes(new, path)
    for shape in {*before, *after}:
        was, now = before.get(shape, []), after.get(shape, [])
        if len(was) != len(now) or not all(map(new.accepts_same_calls, was, now)):
            symbol = (was or now)[0]
            yield to_bytes(symbol.leaf), bool(symbol.flags & facts.LOCAL)


def _shapes(side: Lookup, path: str) -> dict[object, list[facts.Symbol]]:
    found = side.sources.facts(path)
    declared = {name: key for key, name in (found.outline.own or {}).get("declared", {}).items()}
    shapes: dict[object, list[facts.Symbol]] = {}
    for s in found.symbols:
        if s.name in declared or (s.kind == "method" and not s.flags & facts.LOCAL):
            key = declared.get(s.name) or declared.get(s.parent)
            shapes.setdefault((key, s.name, s.flags, s.value, s.bases), []).append(s)
    return shapes
