"""The one builder of edges between symbols, behind both `export` and the queries."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from gate.graph import readings
from gate.graph.graph import Graph
from gate.graph.values import Definition, Object, Value
from gate.model import SymbolId
from gate.syntax import conventions, facts
from gate.syntax.facts import Reference

if TYPE_CHECKING:
    from gate.explore.flow.calls import Followed
    from gate.graph.routes.index import Link, Routes

Confidence = Literal["resolved", "guessed"]
# `names` gives what audits resolve, a file at a time. `values` also follows values through
# variables, containers and arguments, which takes the whole program.
Depth = Literal["names", "values"]
Guesser = Callable[[str, str], Iterable[SymbolId]]  # the methods that a file may mean by a name


class Edge(NamedTuple):
    """One place at which one symbol uses another."""

    kind: str  # calls, references, inherits or requests
    source: SymbolId
    target: SymbolId
    confidence: Confidence
    origin: str  # `graph` or `scip` where resolved; else `name`, or `override` of a named method
    path: str
    line: int


class Resolution(NamedTuple):
    """What the graph makes of one reference."""

    edges: list[Edge]
    # Edges to a method, each with the declared class of its object: a subclass may stand in.
    virtual: list[tuple[Edge, SymbolId]]
    unknown_steps: list[int]  # positions of the names that are taken from a value of unknown type


class EdgeBuilder:
    """Turns the references of one snapshot into edges."""

    def __init__(self, graph: Graph, depth: Depth = "names") -> None:
        self._graph = graph
        self._depth = depth

    def in_file(self, path: str, guess: Guesser) -> list[Edge]:
        """All the edges that a file's code makes, to the builder's depth."""
        edges = [*self.inheritance(path), *self.requests(path)]
        for reference in self._graph.facts(path).references:
            found = self.resolve(path, reference)
            edges += found.edges
            edges += self.guesses(path, reference, found.unknown_steps, guess)
        return self._with_followed(path, edges) if self._depth == "values" else edges

    def inheritance(self, path: str) -> Iterator[Edge]:
        for symbol, base in readings.bases(self._graph, path):
            source = self._chief(path, symbol.name)
            yield Edge("inherits", source, base, "resolved", "graph", path, symbol.line)

    def requests(self, path: str) -> Iterator[Edge]:
        """From a file's HTTP requests to the handlers of their routes."""
        return map(self._request, self._routes.links(path))

    def requests_to(self, handlers: Collection[SymbolId]) -> Iterator[Edge]:
        return map(self._request, self._routes.links_to(handlers))

    def resolve(self, path: str, reference: Reference) -> Resolution:
        graph = self._graph
        values = graph.names.trace(path, reference.expr)
        found = Resolution([], [], readings.unknown_steps(reference, values))
        for use in graph.uses(path, reference):
            kind = "calls" if use.is_call else "references"
            ends = self._chief(path, reference.owner), self._chief(*use.target)
            line = graph.line_of(path, reference, use.position)
            found.edges.append(edge := Edge(kind, *ends, "resolved", "graph", path, line))
            if receiver := _receiver(values[use.position - 1], use.target):
                found.virtual.append((edge, receiver))
        return found

    def guesses(
        self, path: str, reference: Reference, steps: Iterable[int], guess: Guesser
    ) -> Iterator[Edge]:
        """Edges by name alone, at some steps of a reference."""
        expr = reference.expr
        for position in steps:
            is_call = position + 1 < len(expr) and facts.is_call(expr[position + 1])
            kind = "calls" if is_call else "references"
            for method in guess(path, expr[position]):
                source = self._chief(path, reference.owner)
                line = self._graph.line_of(path, reference, position)
                yield Edge(kind, source, method, "guessed", "name", path, line)

    def _request(self, link: "Link") -> Edge:
        owner, line = link.request.owner, link.request.line
        ends = self._chief(*owner), self._chief(*link.handler)
        return Edge("requests", *ends, "resolved", "graph", owner.path, line)

    @cached_property
    def _routes(self) -> "Routes":
        from gate.graph.routes.index import Routes

        return Routes(self._graph)

    def _chief(self, path: str, name: str) -> SymbolId:
        return self._graph.names.declarations(path, name)[0]

    def _with_followed(self, path: str, edges: list[Edge]) -> list[Edge]:
        """Most calls are found both ways. The way that finds more of their places is kept."""
        groups: dict[tuple[str, SymbolId, SymbolId, Confidence], list[Edge]] = {}
        for edge in edges:
            groups.setdefault(edge[:4], []).append(edge)
        for (owner, target), lines in self._followed.get(path, {}).items():
            call = Edge("calls", SymbolId(path, owner), target, "resolved", "graph", path, 0)
            if len(lines) > len(groups.get(call[:4], ())):
                groups[call[:4]] = [call._replace(line=line) for line in lines]
        return [edge for group in groups.values() for edge in group]

    @cached_property
    def _followed(self) -> dict[str, "Followed"]:
        from gate.explore.flow.calls import followed_calls

        return followed_calls(self._graph)


def is_guessable(method: str) -> bool:
    """False for a name that so many libraries use that it says nothing of the class."""
    return method not in conventions.COMMON_METHODS and not method.startswith("__")


def _receiver(value: Value, target: SymbolId) -> SymbolId | None:
    if isinstance(value, Definition) and value.key == target and "." in value.name:
        through = value.through
        if isinstance(through, Object) and through.how not in ("exact", "super"):
            return SymbolId(through.path, through.name)
    return None
