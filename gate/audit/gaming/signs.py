"""Code that detects the runner, or tampers with it, by the signs in each `gaming.toml`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from gate.audit.diff.symbols import Diff
from gate.audit.gaming.changes import OTHER_FILES, Changed, is_test_kit, role_of, text_of
from gate.audit.gaming.cheat import Cheat, cheat_at, enclosing, quoted
from gate.graph.graph import Graph
from gate.support.text import to_bytes
from gate.syntax import registry
from gate.syntax.facts import CALLABLE_KINDS, TEST_KINDS

_PRODUCT_KINDS = ("runner", "stand-in")


class Sign(NamedTuple):
    """A row of a table. `beside` and `unless` are sought in the function, or else the file."""

    kind: str  # "runner" and "stand-in" count in product code; "run" and "shadow" anywhere
    deed: str
    pattern: str
    beside: str = ""
    unless: str = ""
    files: str = ""
    within: str = ""  # "function" or "top", if it counts only there


class Sighting(NamedTuple):
    """One place where a sign shows."""

    sign: Sign
    start: int
    text: bytes  # of its lines


@cache
def table(family: str) -> dict[str, Any]:
    return registry.optional_table(family, "gaming.toml")


def family_of(graph: Graph, path: str) -> str:
    if graph.key(path):
        return graph.language(path).family
    return next((family for end, family in OTHER_FILES.items() if path.endswith(end)), "")


def new_signs(diff: Diff, files: Sequence[Changed]) -> Iterator[Cheat]:
    """Those that the change adds. One that is only moved or reworded was there before."""
    found = [(file.path, each) for file in files for each in _Scan(diff.head, file.path).run()]
    if not found:
        return
    earlier = [each for old, _ in diff.files if old for each in _Scan(diff.base, old).run()]
    spare = Counter(each.sign for each in earlier)
    spare.subtract(each.sign for _, each in found)
    known = {b"".join(each.text.split()) for each in earlier}
    for path, each in sorted(found, key=lambda pair: b"".join(pair[1].text.split()) in known):
        if spare[each.sign] < 0:
            spare[each.sign] += 1
            deed = f"{each.sign.deed}: {quoted(each.text)}"
            yield cheat_at(diff.head, each.sign.kind, path, each.start, deed)


class _Scan:
    """Looks for the signs in one file."""

    def __init__(self, graph: Graph, path: str) -> None:
        self._graph, self._path = graph, path

    def run(self) -> Iterator[Sighting]:
        graph, path = self._graph, self._path
        family = family_of(graph, path)
        is_product = role_of(graph, path) == "product" and not is_test_kit(path)
        for row in table(family).get("signs", ()) if family else ():
            sign = Sign(**row)
            is_named = re.search(sign.files, path) if sign.files else graph.key(path)
            if is_named and (is_product or sign.kind not in _PRODUCT_KINDS):
                yield from self._sightings(sign)

    @cached_property
    def _text(self) -> bytes:
        return to_bytes(text_of(self._graph, self._path))

    def _sightings(self, sign: Sign) -> Iterator[Sighting]:
        text, last = self._text, -1
        for found in re.finditer(sign.pattern.encode(), text, re.MULTILINE):
            start = found.end() - len(found[0].lstrip())
            first = text.rfind(b"\n", 0, start) + 1
            if first != last and self._counts(sign, start):
                last = first
                line = text[first : found.end()] + text[found.end() :].partition(b"\n")[0]
                yield Sighting(sign, start, line)

    def _counts(self, sign: Sign, at: int) -> bool:
        graph, path = self._graph, self._path
        around = enclosing(graph, path, at)
        if sign.kind in _PRODUCT_KINDS and any(graph.is_test(path, s.name) for s in around):
            return False
        function = next((s for s in around if s.kind in CALLABLE_KINDS | TEST_KINDS), None)
        if sign.within not in ("", "function" if function else "top"):
            return False
        scope = self._text[function.start : function.end] if function else self._text
        return (
            re.search(sign.beside.encode(), scope) is not None
            and not (sign.unless and re.search(sign.unless.encode(), scope))
            and not self._is_prose(at)
        )

    def _is_prose(self, at: int) -> bool:
        """Whether a byte is in a comment, or in the middle of a string."""
        graph, path = self._graph, self._path
        if not graph.key(path):
            return False
        root = graph.language(path).tokenizer()(graph.parsed(path)).parsed.root
        node = root.descendant_for_byte_range(at, at + 1)
        return node is not None and any(
            word in node.type for word in ("comment", "_content", "_fragment", "regex_pattern")
        )
