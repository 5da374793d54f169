"""What many answers hold: a symbol, and a place."""

from dataclasses import dataclass

from gate.graph.graph import Graph
from gate.graph.readings import representative
from gate.model import SymbolId, symbol_id
from gate.syntax import facts


@dataclass(frozen=True)
class Place:
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Symbol:
    """A symbol, or with the kind `file` the code at the top of one."""

    id: str
    path: str
    line: int
    kind: str
    signature: str

    @property
    def label(self) -> str:
        return self.id if self.kind == "file" else f"{self.id}:{self.line}"

    def __str__(self) -> str:
        return f"{self.label}  {self.signature or self.kind}"


def definition(graph: Graph, node: SymbolId) -> facts.Symbol | None:
    """The definition that stands for a symbol's overloads."""
    found = graph.facts(node.path).named.get(node.name)
    return representative(found) if found else None


def describe(graph: Graph, node: SymbolId) -> Symbol:
    found = definition(graph, node)
    if found is None:
        return Symbol(symbol_id(*node), node.path, 1, "symbol" if node.name else "file", "")
    return Symbol(symbol_id(*node), node.path, found.line, found.kind, found.signature)


def with_members(graph: Graph, node: SymbolId) -> list[SymbolId]:
    """A symbol, then those nested in it. A file has all of its symbols."""
    inner = {
        graph.names.declarations(path, other)[0]
        for path, name in graph.names.declarations(*node)
        for other in graph.facts(path).named
        if not name or other.startswith(f"{name}.")
    }
    return [node, *sorted(inner - {node})]
