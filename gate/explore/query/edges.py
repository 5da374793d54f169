"""The edges between symbols, worked out only where a question leads."""

from collections.abc import Collection, Iterator
from functools import cached_property

from gate.explore.edges import Edge, EdgeBuilder, Resolution
from gate.explore.query.codebase import Codebase
from gate.explore.query.methods import Methods
from gate.graph import users
from gate.graph.values import Definition
from gate.model import SymbolId
from gate.syntax.facts import Reference

_MANY = 300  # past this, resolving every reference costs less than searching for each name


class Edges:
    """The edges into and out of symbols. It stays at the depth of names, to read few files."""

    def __init__(self, code: Codebase) -> None:
        self._builder = EdgeBuilder(code.graph)
        self._graph = code.graph
        self.methods = Methods(code.graph)
        self._resolved: dict[tuple[str, Reference], Resolution] = {}
        self._into: dict[SymbolId, list[Edge]] = {}

    def out_of(self, node: SymbolId, *, guessed: bool = True) -> list[Edge]:
        """The uses that a symbol's own code makes; those of what is nested in it are not its."""
        edges: list[Edge] = []
        for path, name in self._graph.names.declarations(*node):
            edges += (edge for edge in self._builder.inheritance(path) if edge.source == node)
            edges += (edge for edge in self._builder.requests(path) if edge.source == node)
            for reference in self._graph.facts(path).references_by_owner.get(name, ()):
                edges += self._of_reference(path, reference, guessed)
        return edges

    def into(self, nodes: Collection[SymbolId]) -> dict[SymbolId, list[Edge]]:
        """The uses of some symbols, from only those files that hold their names."""
        families: dict[str, set[SymbolId]] = {}
        for node in nodes:
            if node not in self._into and node.name and self._graph.key(node.path):
                families.setdefault(self._graph.language(node.path).family, set()).add(node)
        for group in families.values():
            found: dict[SymbolId, list[Edge]] = {node: [] for node in group}
            for edge in self._near(group):
                if edge.target in found:
                    found[edge.target].append(edge)
            self._into |= found
        return {node: self._into.get(node, []) for node in nodes}

    def of_many(self, nodes: Collection[SymbolId], earlier: int = 0) -> dict[SymbolId, list[Edge]]:
        """`into`, or `everything` where a question has asked after very many symbols."""
        return self.everything if nodes and earlier + len(nodes) > _MANY else self.into(nodes)

    @cached_property
    def everything(self) -> dict[SymbolId, list[Edge]]:
        """The uses of every symbol that has any."""
        self.methods.load_all()
        found: dict[SymbolId, list[Edge]] = {}
        for path in self._graph.keys:
            for edge in (*self._builder.inheritance(path), *self._builder.requests(path)):
                found.setdefault(edge.target, []).append(edge)
            for reference in self._graph.facts(path).references:
                for edge in self._of_reference(path, reference, True):
                    found.setdefault(edge.target, []).append(edge)
        return found

    def _near(self, group: set[SymbolId]) -> Iterator[Edge]:
        graph = self._graph
        files, words = users.candidates(graph, group)
        leaves = {name.rpartition(".")[2] for _, name in group}
        has_classes = any(graph.names.is_class(Definition(*node)) for node in group)
        yield from self._builder.requests_to(group)
        for path in files:
            yield from self._builder.inheritance(path) if has_classes else ()
            for reference in graph.facts(path).references:
                if users.may_reach(reference.expr, words):
                    yield from self._of_reference(path, reference, True, leaves)

    def _of_reference(
        self, path: str, reference: Reference, guessed: bool, leaves: Collection[str] | None = None
    ) -> Iterator[Edge]:
        """A reference's edges. Given `leaves`, only methods of those names are guessed at."""
        if (path, reference) not in self._resolved:
            self._resolved[path, reference] = self._builder.resolve(path, reference)
        found = self._resolved[path, reference]
        yield from found.edges
        if not guessed:
            return
        for edge, receiver in found.virtual:
            if leaves is None or edge.target.name.rpartition(".")[2] in leaves:
                for method in self.methods.overrides(edge.target, receiver):
                    yield edge._replace(target=method, confidence="guessed", origin="override")
        steps = (at for at in found.unknown_steps if leaves is None or reference.expr[at] in leaves)
        yield from self._builder.guesses(path, reference, steps, self.methods.guesses)
