"""A changed file's lines, each tied to the changed symbol that it lies in."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import accumulate

from gate.git.snapshot import SYMLINK
from gate.graph.graph import Graph
from gate.model import Change, SymbolId
from gate.reports.review.values import Line
from gate.support.disclosure import masked
from gate.support.text import decode, from_bytes, wide_encoding

_CONTEXT = 3
_MOST_COMPARED = 20_000  # lines; difflib is quadratic at worst


class Side:
    """One version of a changed file. `lines` is None for what is not text."""

    def __init__(self, graph: Graph, path: str | None, changes: Mapping[SymbolId, Change]) -> None:
        self.lines: list[str] | None = []
        self.shown: list[str] = []  # a changed secret is still a changed line
        self._owners: dict[int, Change] = {}
        self._outside = changes.get(SymbolId(path or "", ""))
        if path is None:
            return
        source = graph.text(path)
        text = from_bytes(source) if source else _document(graph, path)
        self.lines = None if text is None else text.removesuffix("\n").split("\n") if text else []
        self.shown = masked(text or "").split("\n")
        if source:
            self._place_symbols(graph, path, source, changes)

    def owner(self, index: int) -> Change | None:
        return self._owners.get(index, self._outside)

    def _place_symbols(
        self, graph: Graph, path: str, source: bytes, changes: Mapping[SymbolId, Change]
    ) -> None:
        ends = list(accumulate(len(line) + 1 for line in source.split(b"\n")))
        symbols = (s for s in graph.facts(path).symbols if (path, s.name) in changes)
        for symbol in sorted(symbols, key=lambda s: s.start - s.end):  # the innermost wins
            first, last = bisect_right(ends, symbol.start), bisect_right(ends, symbol.end - 1)
            self._owners.update(
                dict.fromkeys(range(first, last + 1), changes[SymbolId(path, symbol.name)])
            )


def _document(graph: Graph, path: str) -> str | None:
    mode, target = graph.snapshot.entries[path]
    if graph.snapshot.blob(path) is None:
        link = graph.snapshot.blobs.read(target) if mode == SYMLINK else target.encode()
        return f"-> {from_bytes(link or b'')}"
    data = graph.snapshot.read(path)
    is_binary = data is None or (b"\0" in data[:8000] and not wide_encoding(data))
    return None if is_binary else decode(data or b"")


def hunks(before: Side, after: Side) -> list[list[Line]] | None:
    """None where the two cannot be compared line by line."""
    old, new = before.lines, after.lines
    if old is None or new is None or min(len(old), len(new)) > _MOST_COMPARED:
        return None

    was, now = before.shown, after.shown

    def lines(kind: str, start: int, end: int, first: int, last: int) -> Iterator[Line]:
        if kind == "equal":
            yield from (
                Line(" ", i + 1, i - start + first + 1, now[i - start + first])
                for i in range(start, end)
            )
        else:
            yield from (Line("-", i + 1, None, was[i], before.owner(i)) for i in range(start, end))
            yield from (Line("+", None, i + 1, now[i], after.owner(i)) for i in range(first, last))

    groups = SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT)
    return [[line for step in group for line in lines(*step)] for group in groups]
