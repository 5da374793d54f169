"""`chain` and `impact`: calls, followed over many steps."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gate.explore.edges import Confidence, Edge
from gate.explore.query import naming, walking
from gate.explore.query.asking import Depth, Limit, Page, SymbolName, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.values import Place, Symbol, describe, with_members
from gate.model import SymbolId, symbol_id
from gate.support.text import counted
from gate.syntax import facts


@dataclass(frozen=True)
class Hop:
    symbol: Symbol
    kind: str  # how the symbol before it leads here: calls, references or defines
    confidence: Confidence
    site: Place


@dataclass(frozen=True)
class Chain:
    start: Symbol
    end: Symbol
    found: bool
    confidence: Confidence | None
    hops: tuple[Hop, ...]
    truncated: bool  # the search ended at the depth, with code still to look at

    def lines(self) -> Iterator[str]:
        if not self.found:
            within = " within the depth; raise it to look further" if self.truncated else ""
            yield f"no chain of calls leads from {self.start.id} to {self.end.id}{within}"
            return
        yield self.start.label
        for hop in self.hops:
            guess = " [guessed]" if hop.confidence == "guessed" else ""
            yield f"  {hop.kind} {hop.symbol.id}  at {hop.site}{guess}"


@dataclass(frozen=True)
class Dependent:
    symbol: Symbol
    distance: int
    via: str  # the id of the symbol that it uses

    def __str__(self) -> str:
        return f"{self.distance}  {self.symbol.label}  via {self.via.rpartition('::')[2]}"


@dataclass(frozen=True)
class Dependents:
    resolved: Page[Dependent]
    guessed: Page[Dependent]
    files: int  # that hold a resolved one
    deeper: bool  # some lie at the depth itself, so there may be more beyond it

    def lines(self) -> Iterator[str]:
        title = f"dependents in {counted(self.files, 'file')}, by distance"
        yield from self.resolved.section(title, none="no resolved dependents")
        yield from self.guessed.section("guessed dependents")
        yield from ["the search ended at the depth; raise it to look further"] * self.deeper


@dataclass(frozen=True)
class Impact:
    symbol: Symbol
    dependents: Dependents

    def lines(self) -> Iterator[str]:
        yield str(self.symbol)
        yield from self.dependents.lines()


def chain(code: Codebase, start: SymbolName, end: SymbolName, *, depth: Depth = 12) -> Chain:
    """A shortest path of calls from one symbol to another. Use to learn how A comes to run B."""
    graph, ends = code.graph, (naming.find(code, start), naming.find(code, end))
    first, last = (describe(graph, node) for node in ends)
    edges, is_cut = _shortest(code, *ends, depth, is_strict=True)
    if edges is None:
        edges, is_cut = _shortest(code, *ends, depth, is_strict=False)
    if edges is None:
        return Chain(first, last, False, None, (), is_cut)
    hops = tuple(
        Hop(describe(graph, edge.target), edge.kind, edge.confidence, Place(edge.path, edge.line))
        for edge in edges
    )
    is_sure = all(hop.confidence == "resolved" for hop in hops)
    return Chain(first, last, True, "resolved" if is_sure else "guessed", hops, False)


def impact(code: Codebase, symbol: SymbolName, *, depth: Depth = 3, limit: Limit = 50) -> Impact:
    """All that uses a symbol, directly or not. Use to judge the risk of changing it."""
    node = naming.find(code, symbol)
    reached = walking.spread(code, walking.origins(with_members(code.graph, node)), depth)
    return Impact(describe(code.graph, node), dependents(code, reached, depth, limit))


def dependents(
    code: Codebase, reached: Mapping[SymbolId, walking.Step], depth: int, limit: int
) -> Dependents:
    graph = code.graph
    in_tests = {path: graph.is_test(path, "") for path in {node.path for node in reached}}
    found = sorted(
        (node for node, step in reached.items() if 0 < step.distance <= depth),
        key=lambda node: (reached[node].distance, in_tests[node.path], node),
    )

    def dependent(node: SymbolId) -> Dependent:
        step = reached[node]
        return Dependent(describe(graph, node), step.distance, symbol_id(*step.via))

    sure = [node for node in found if reached[node].confidence == "resolved"]
    unsure = [node for node in found if reached[node].confidence == "guessed"]
    return Dependents(
        page_of(sure, limit, dependent),
        page_of(unsure, limit, dependent),
        len({path for path, _ in sure}),
        any(reached[node].distance == depth for node in found),
    )


def _shortest(
    code: Codebase, start: SymbolId, end: SymbolId, depth: int, *, is_strict: bool
) -> tuple[list[Edge] | None, bool]:
    """Strictly, by resolved calls alone; else also by guesses, and functions passed as values."""
    came_by: dict[SymbolId, Edge | None] = dict.fromkeys(with_members(code.graph, start))
    goals, level = set(with_members(code.graph, end)), list(came_by)
    for _ in range(depth):
        code.graph.load(path for path, _ in level)
        leaving = [edge for node in level for edge in _leaving(code, node, is_strict)]
        level = []
        for edge in sorted(leaving, key=lambda edge: (edge.confidence != "resolved", edge)):
            if edge.target in goals:
                trail = [edge]
                while earlier := came_by[trail[-1].source]:
                    trail.append(earlier)
                return trail[::-1], False
            if edge.target not in came_by:
                came_by[edge.target] = edge
                level.append(edge.target)
    return None, bool(level)


def _leaving(code: Codebase, node: SymbolId, is_strict: bool) -> Iterator[Edge]:
    for edge in code.edges.out_of(node, guessed=not is_strict):
        if edge.kind in ("calls", "requests"):
            yield edge
        elif not is_strict and describe(code.graph, edge.target).kind in facts.CALLABLE_KINDS:
            yield edge._replace(confidence="guessed")
    path, name = node
    for inner in code.graph.facts(path).symbols if name else ():
        if inner.parent == name and inner.flags & facts.LOCAL:
            yield Edge(
                "defines", node, SymbolId(path, inner.name), "resolved", "graph", path, inner.line
            )
