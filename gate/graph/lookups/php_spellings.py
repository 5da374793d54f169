"""The uses of a changed PHP symbol that a search for its exact name would miss."""

import re
from collections.abc import Sequence

from gate.graph.sources import Sources
from gate.languages import facts
from gate.text import to_bytes


def other_spellings(base: Sources, head: Sources, changed: Sequence[str]) -> set[str]:
    """The files that may name a changed class or function in another case.

    A declaration inside a function is global too, so every spelling of that one counts.
    """
    exact: dict[bytes, set[bytes]] = {}
    for path in changed:
        if any(side.key(path) and side.pack(path).family == "php" for side in (base, head)):
            for leaf, is_local, *_ in _shapes(base, path) ^ _shapes(head, path):
                exact.setdefault(leaf.lower(), set()).update([] if is_local else [leaf])
    if not exact:
        return set()
    keys = {path: head.keys[path] for path in head.family("php")}
    held = head.store.words(keys.values())
    known = {word for words in exact.values() for word in words}
    every = {word for words in held.values() for word in words.partition(b"\n")[0].split()}
    others = {word for word in every if word.lower() in exact} - known
    if not others:
        return set()
    word = b"(?:%s)" % b"|".join(map(re.escape, sorted(others)))
    before = rb"(?:\b(?:new|extends|implements|use|instanceof)\s+|\\)"
    use = re.compile(rb"%s%s\b|(?<![\w$])%s(?:\s*\(|::|\s+&?\$)" % (before, word, word))
    holding = head.containing([word.decode() for word in others], keys)
    return set(head.matching(use.search, holding))


def _shapes(side: Sources, path: str) -> set[tuple[bytes, bool, object]]:
    found = side.facts(path)
    declared = {name: key for key, name in (found.outline.own or {}).get("declared", {}).items()}
    return {
        (
            to_bytes(symbol.leaf),
            bool(symbol.flags & facts.LOCAL),
            (
                declared.get(symbol.name),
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
