"""The edges between symbols, worked out only where a question leads."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from gate.explore.query.codebase import Codebase
from gate.explore.query.methods import Methods
from gate.graph import readings, users
from gate.graph.values import Definition, Object
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Reference

Confidence = Literal["resolved", "guessed"]

_MANY = 300  # past this, resolving every reference costs less than searching for each name


class Link(NamedTuple):
    """One place at which one symbol uses another."""

    kind: str  # calls, references or inherits
    source: SymbolId
    target: SymbolId
    confidence: Confidence
    origin: str  # `graph` where resolved; else `name`, or `override` of the method that is named
    path: str
    line: int


class _Found(NamedTuple):
    link: Link
    receiver: SymbolId | None  # the declared class of the object, where a subclass may stand in


class Edges:
    def __init__(self, code: Codebase) -> None:
        self._code = code
        self._graph = code.graph
        self.methods = Methods(code.graph)
        self._resolved: dict[tuple[str, Reference], tuple[list[_Found], list[int]]] = {}
        self._into: dict[SymbolId, list[Link]] = {}

    def out_of(self, node: SymbolId, *, guessed: bool = True) -> list[Link]:
        """The uses that a symbol's own code makes; those of what is nested in it are not its."""
        links: list[Link] = []
        for path, name in self._graph.names.declarations(*node):
            links += (link for link in self._bases(path) if link.source == node)
            for reference in self._graph.facts(path).references_by_owner.get(name, ()):
                links += self._links(path, reference, guessed)
        return links

    def into(self, nodes: Collection[SymbolId]) -> dict[SymbolId, list[Link]]:
        """The uses of some symbols, from only those files that hold their names."""
        families: dict[str, set[SymbolId]] = {}
        for node in nodes:
            if node not in self._into and node[1] and self._graph.key(node[0]):
                families.setdefault(self._graph.language(node[0]).family, set()).add(node)
        for group in families.values():
            found: dict[SymbolId, list[Link]] = {node: [] for node in group}
            for link in self._near(group):
                if link.target in found:
                    found[link.target].append(link)
            self._into |= found
        return {node: self._into.get(node, []) for node in nodes}

    def of_many(self, nodes: Collection[SymbolId], earlier: int = 0) -> dict[SymbolId, list[Link]]:
        """`into`, or `everything` where a question has asked after very many symbols."""
        return self.everything if nodes and earlier + len(nodes) > _MANY else self.into(nodes)

    @cached_property
    def everything(self) -> dict[SymbolId, list[Link]]:
        """The uses of every symbol that has any."""
        self.methods.load_all()
        found: dict[SymbolId, list[Link]] = {}
        for path in self._graph.keys:
            for link in self._bases(path):
                found.setdefault(link.target, []).append(link)
            for reference in self._graph.facts(path).references:
                for link in self._links(path, reference, True):
                    found.setdefault(link.target, []).append(link)
        return found

    def _near(self, group: set[SymbolId]) -> Iterator[Link]:
        graph = self._graph
        files, words = users.candidates(graph, group)
        leaves = {name.rpartition(".")[2] for _, name in group}
        has_classes = any(graph.names.is_class(Definition(*node)) for node in group)
        for path in files:
            yield from self._bases(path) if has_classes else ()
            for reference in graph.facts(path).references:
                if users.may_reach(reference.expr, words):
                    yield from self._links(path, reference, True, leaves)

    def _bases(self, path: str) -> Iterator[Link]:
        for symbol, base in readings.bases(self._graph, path):
            source = self._graph.names.declarations(path, symbol.name)[0]
            yield Link("inherits", source, base, "resolved", "graph", path, symbol.line)

    def _links(
        self, path: str, reference: Reference, guessed: bool, leaves: Collection[str] | None = None
    ) -> Iterable[Link]:
        """A reference's links. Given `leaves`, only methods of those names are guessed at."""
        if (path, reference) not in self._resolved:
            self._resolved[path, reference] = self._resolve(path, reference)
        found, unknown = self._resolved[path, reference]
        links = [link for link, _ in found]
        if not guessed:
            return links
        for link, receiver in found:
            if receiver and (leaves is None or link.target[1].rpartition(".")[2] in leaves):
                links += (
                    link._replace(target=method, confidence="guessed", origin="override")
                    for method in self.methods.overrides(link.target, receiver)
                )
        graph, expr = self._graph, reference.expr
        for position in (p for p in unknown if leaves is None or expr[p] in leaves):
            is_call = position + 1 < len(expr) and facts.is_call(expr[position + 1])
            for method in self.methods.guesses(path, expr[position]):
                source = graph.names.declarations(path, reference.owner)[0]
                kind = "calls" if is_call else "references"
                line = graph.line_of(path, reference, position)
                links.append(Link(kind, source, method, "guessed", "name", path, line))
        return links

    def _resolve(self, path: str, reference: Reference) -> tuple[list[_Found], list[int]]:
        graph, twins = self._graph, self._graph.names.declarations
        values = graph.names.trace(path, reference.expr)
        found = []
        for use in graph.uses(path, reference):
            kind = "calls" if use.is_call else "references"
            ends = twins(path, reference.owner)[0], twins(*use.target)[0]
            line = graph.line_of(path, reference, use.position)
            value, receiver = values[use.position - 1], None
            if isinstance(value, Definition) and value.key == use.target and "." in value.name:
                through = value.through
                if isinstance(through, Object) and through.how not in ("exact", "super"):
                    receiver = SymbolId(through.path, through.name)
            found.append(_Found(Link(kind, *ends, "resolved", "graph", path, line), receiver))
        return found, readings.unknown_steps(reference, values)
