"""The edges of a compiler's index, joined to the graph's own."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from gate.explore.edges import Edge
from gate.explore.query.codebase import Codebase
from gate.explore.query.edges import Edges
from gate.explore.scip.guesses import is_refuted
from gate.explore.scip.store import Compiled
from gate.model import SymbolId

if TYPE_CHECKING:
    from gate.audit.diff.edit import Edit
    from gate.audit.diff.symbols import Diff


def edges_of(code: Codebase) -> Edges:
    compiled = Compiled(code.graph)
    return _CompiledEdges(code, compiled) if compiled.stamp else Edges(code)


class _CompiledEdges(Edges):
    """The graph's edges, with a compiler's added and the guesses that it refutes dropped."""

    def __init__(self, code: Codebase, compiled: Compiled) -> None:
        super().__init__(code)
        self._compiled = compiled

    def out_of(self, node: SymbolId, *, guessed: bool = True) -> list[Edge]:
        files = {path for path, _ in self._graph.names.declarations(*node)}
        edges = (
            e for path in sorted(files) for e in self._compiled.within(path) if e.source == node
        )
        return self._sharpened(super().out_of(node, guessed=guessed), edges)

    def into(self, nodes: Collection[SymbolId]) -> dict[SymbolId, list[Edge]]:
        return self._joined(super().into(nodes), self._compiled.into(nodes))

    @cached_property
    def everything(self) -> dict[SymbolId, list[Edge]]:
        return self._joined(super().everything, self._compiled.everything())

    def _joined(
        self, found: dict[SymbolId, list[Edge]], edges: list[Edge]
    ) -> dict[SymbolId, list[Edge]]:
        into: dict[SymbolId, list[Edge]] = {node: [] for node in found}
        for edge in edges:
            into.setdefault(edge.target, []).append(edge)
        return {node: self._sharpened(found.get(node, []), into[node]) for node in into}

    def _sharpened(self, own: list[Edge], compiled: Iterable[Edge]) -> list[Edge]:
        """What gate resolved by itself keeps its origin."""
        known = {edge[:3] for edge in own if edge.confidence == "resolved"}
        known |= {("references", source, target) for _, source, target in known}
        added = [edge for edge in compiled if edge[:3] not in known]
        confirmed = {edge[:3] for edge in added}
        return added + [
            edge
            for edge in own
            if edge.confidence == "resolved"
            or not (edge[:3] in confirmed or (edge.origin == "name" and self._is_refuted(edge)))
        ]

    def _is_refuted(self, edge: Edge) -> bool:
        return is_refuted(self._graph, self._compiled, edge.target, edge.path, edge.line)


def earlier_users(diff: "Diff", edits: Iterable["Edit"]) -> dict[SymbolId, SymbolId]:
    """The compiler's users of what has changed, each with what it used.

    An edit drops the edges into its file, just when they matter most. They still hold of the base.
    """
    edges = Compiled(diff.base).into(edit.old for edit in edits if edit.old)
    head, base = diff.head, diff.base
    return {e.source: e.target for e in edges if head.key(e.path) == base.key(e.path)}
