"""`callers`, `callees` and `neighbors`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from gate.explore.edges import Edge
from gate.explore.query import naming
from gate.explore.query.asking import Limit, Page, SymbolName, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.values import Place, Symbol, describe, with_members
from gate.model import SymbolId

_MOST_SITES = 10
_RUNS = ("calls", "requests")  # the kinds of edge that run their target

End = Literal["source", "target"]


@dataclass(frozen=True)
class Neighbor:
    """The symbol at an edge's other end, and the first places that make the edge."""

    symbol: Symbol
    kind: str
    origin: str
    count: int
    sites: tuple[Place, ...]

    def __str__(self) -> str:
        first, times = self.sites[0], f" ({self.count} times)" if self.count > 1 else ""
        how = "".join(f" [{w}]" for w in (self.kind, self.origin) if w not in ("calls", "graph"))
        return f"{self.symbol.id}  at {first}{times}{how}"


@dataclass(frozen=True)
class Calls:
    symbol: Symbol
    resolved: Page[Neighbor]
    guessed: Page[Neighbor]
    references: Page[Neighbor]  # resolved uses that are not calls

    def lines(self) -> Iterator[str]:
        yield str(self.symbol)
        yield from self.resolved.section("resolved", none="no resolved calls")
        yield from self.guessed.section("guessed")
        yield from self.references.section("other uses")


@dataclass(frozen=True)
class Side:
    resolved: Page[Neighbor]
    guessed: Page[Neighbor]


@dataclass(frozen=True)
class Neighbors:
    symbol: Symbol
    incoming: Side
    outgoing: Side

    def lines(self) -> Iterator[str]:
        yield str(self.symbol)
        for title, side in (("used by", self.incoming), ("uses", self.outgoing)):
            yield from side.resolved.section(title, none=f"{title} nothing that is resolved")
            yield from side.guessed.section(f"{title}, guessed")


def callers(code: Codebase, symbol: SymbolName, *, limit: Limit = 50) -> Calls:
    """Who calls a symbol. Use before changing its signature or behaviour."""
    node = naming.find(code, symbol)
    return _calls(code, node, code.edges.into([node])[node], "source", limit)


def callees(code: Codebase, symbol: SymbolName, *, limit: Limit = 50) -> Calls:
    """What a symbol calls. Use to see what it depends on without reading it."""
    node = naming.find(code, symbol)
    return _calls(code, node, _outgoing(code, node), "target", limit)


def neighbors(code: Codebase, symbol: SymbolName, *, limit: Limit = 50) -> Neighbors:
    """Every call, reference and inheritance into and out of a symbol. Use to get your bearings."""
    node = naming.find(code, symbol)
    incoming = _side(code, code.edges.into([node])[node], "source", limit)
    outgoing = _side(code, _outgoing(code, node), "target", limit)
    return Neighbors(describe(code.graph, node), incoming, outgoing)


def _outgoing(code: Codebase, node: SymbolId) -> list[Edge]:
    """With those of its members and inner functions, less their uses of each other."""
    own = with_members(code.graph, node)
    inner = set(own[1:])
    return [edge for each in own for edge in code.edges.out_of(each) if edge.target not in inner]


def _calls(code: Codebase, node: SymbolId, edges: list[Edge], end: End, limit: int) -> Calls:
    others = [edge for edge in edges if edge.confidence == "resolved" and edge.kind not in _RUNS]
    rest = [edge for edge in edges if edge.confidence == "guessed" or edge.kind in _RUNS]
    side = _side(code, rest, end, limit)
    shown = describe(code.graph, node)
    return Calls(shown, side.resolved, side.guessed, _grouped(code, others, end, limit))


def _side(code: Codebase, edges: list[Edge], end: End, limit: int) -> Side:
    resolved = [edge for edge in edges if edge.confidence == "resolved"]
    known = {(edge.kind, getattr(edge, end)) for edge in resolved}
    guessed = [edge for edge in edges if (edge.kind, getattr(edge, end)) not in known]
    return Side(_grouped(code, resolved, end, limit), _grouped(code, guessed, end, limit))


def _grouped(code: Codebase, edges: list[Edge], end: End, limit: int) -> Page[Neighbor]:
    graph, groups = code.graph, dict[tuple[SymbolId, str], list[Edge]]()
    # Naming a base class is a reference too, and says no more.
    bases = {edge._replace(kind="references") for edge in edges if edge.kind == "inherits"}
    for edge in (edge for edge in edges if edge not in bases):
        groups.setdefault((getattr(edge, end), edge.kind), []).append(edge)
    in_tests = {path: graph.is_test(path, "") for path in {node.path for node, _ in groups}}

    def neighbor(key: tuple[SymbolId, str]) -> Neighbor:
        group = sorted(groups[key], key=lambda edge: (edge.path, edge.line))
        sites = tuple(Place(edge.path, edge.line) for edge in group[:_MOST_SITES])
        return Neighbor(describe(graph, key[0]), key[1], group[0].origin, len(group), sites)

    return page_of(sorted(groups, key=lambda key: (in_tests[key[0].path], key)), limit, neighbor)
