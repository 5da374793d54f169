"""Turning a syntax tree into terms: the part that Python and TypeScript share."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import Protocol

from tree_sitter import Node

from gate.syntax.facts import NAME, Facts, Symbol
from gate.syntax.terms import NOTHING, Call, Fact, Flows, Name, Names, Site, Term

_MAX_DEPTH = 100
_MAX_EFFORT = 5_000_000


class FlowReader(Protocol):
    """One language's reading of how values move through a file."""

    def read(self, root: Node) -> Flows: ...


class FlowWalker:
    """Walks one file's tree, hands each node to its handler, and collects the terms."""

    def __init__(self, path: str, source: bytes, found: Facts) -> None:
        self.path = path
        self.source = source
        self.flows = Flows()
        self.module = self.scope = Names(None)
        self._damage_starts = [start for start, _ in found.outline.damage]
        self._damaged_to = [0, *accumulate((end for _, end in found.outline.damage), max)]
        self._symbols = sorted(found.symbols, key=attrgetter("start"))
        self._starts = [symbol.start for symbol in self._symbols]
        self._around = _enclosing(self._symbols)
        self._handlers: dict[str, Callable[[Node], Term | None]] = {}
        self._facts: dict[tuple[str, ...], Fact] = {}
        self._depth = 0
        self._effort = 0

    def register(self, *readers: object) -> None:
        """Their `on_TYPE` methods handle the types of node that give or bind a value."""
        for reader in readers:
            self._handlers |= {n[3:]: getattr(reader, n) for n in dir(reader) if n[:3] == "on_"}

    def visit(self, node: Node | None) -> Term:
        """Read a node and all below it. Gives its value, if it is an expression."""
        if node is None or self._depth > _MAX_DEPTH or self._effort > _MAX_EFFORT:
            return NOTHING
        self._depth += 1
        handler = self._handlers.get(node.type)
        value = handler(node) if handler else self.visit_all(node.named_children)
        self._depth -= 1
        return value or NOTHING

    def visit_all(self, nodes: Sequence[Node]) -> Term:
        for node in nodes:
            self.visit(node)
        return NOTHING

    def copy_of(self, state: dict[str, Term]) -> dict[str, Term]:
        """Names times branches can be vast in generated code, whose rest is then left unread."""
        self._effort += len(state)
        return dict(state) if self._effort <= _MAX_EFFORT else {}

    def part(self, node: Node, field: str) -> Term:
        return self.visit(node.child_by_field_name(field))

    def text(self, node: Node | None) -> str:
        if node is None:
            return ""
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def part_text(self, node: Node, field: str) -> str:
        return self.text(node.child_by_field_name(field))

    def fact(self, *expr: str) -> Fact:
        if expr not in self._facts:
            self._facts[expr] = Fact(self.path, expr)
        return self._facts[expr]

    def free(self, name: str, scope: Names | None = None) -> Term:
        return Name(scope or self.scope, name, self.fact(NAME, name))

    def symbol_at(self, position: int) -> Symbol | None:
        """The innermost symbol around a place."""
        index = bisect_right(self._starts, position) - 1
        while index >= 0 and self._symbols[index].end <= position:
            index = self._around[index]
        return self._symbols[index] if index >= 0 else None

    def symbol_named(self, name: Node | None) -> Symbol | None:
        """The symbol that a name declares."""
        symbol = self.symbol_at(name.start_byte) if name else None
        return symbol if symbol and symbol.leaf == self.text(name) else None

    def add_site(self, call: Call, at: Node) -> Call:
        """Record a call, at the name by which it is made."""
        position = at.start_byte
        if self._damaged_to[bisect_right(self._damage_starts, position)] <= position:
            symbol = self.symbol_at(position)
            owner = symbol.name if symbol else ""
            self.flows.sites.append(Site(call, owner, at.start_point[0] + 1))
        return call


def _enclosing(symbols: list[Symbol]) -> list[int]:
    """The index of the symbol around each, or -1."""
    around: list[int] = []
    for index, symbol in enumerate(symbols):
        outer = index - 1
        while outer >= 0 and symbols[outer].end <= symbol.start:
            outer = around[outer]
        around.append(outer)
    return around
