"""The whole graph, as the records that `gate export` prints."""

from collections.abc import Iterable, Iterator
from typing import Any

from gate.explore.edges import Depth, Edge, EdgeBuilder, is_guessable
from gate.graph.graph import Graph
from gate.graph.readings import representative, spelled, strongest_imports
from gate.model import SymbolId, symbol_id

Record = dict[str, Any]

_MOST_SITES = 10


def records(graph: Graph, depth: Depth = "values") -> Iterator[Record]:
    graph.load(graph.keys)
    methods: dict[tuple[str, str], list[SymbolId]] = {}  # by family and name
    for path in graph.keys:
        language = graph.language(path)
        yield {"type": "file", "id": path, "path": path, "language": language.name}
        for symbol, record in _symbols(graph, path):
            yield record
            leaf = symbol.name.rpartition(".")[2]
            if record["kind"] == "method" and is_guessable(leaf):
                methods.setdefault((language.family, leaf), []).append(symbol)

    def only_method(path: str, name: str) -> list[SymbolId]:
        """The export guesses only at a method that one class in the repository has."""
        named = methods.get((graph.language(path).family, name), [])
        return named if len(named) == 1 else []

    builder = EdgeBuilder(graph, depth)
    shared: list[Edge] = []  # of symbols that are declared in several places, so they come last
    for path in graph.keys:
        for target, when, _ in strongest_imports(graph, path):
            yield {"type": "edge", "kind": "imports", "from": path, "to": target, "when": when}
        own: list[Edge] = []
        for edge in builder.in_file(path, only_method):
            if edge.confidence == "resolved" or edge.kind == "calls":
                (shared if graph.names.declarations(*edge.source)[1:] else own).append(edge)
        yield from _grouped(own)
    yield from _grouped(shared)


def edge_record(
    kind: str, source: str, target: str, confidence: str, sites: list[tuple[str, int]]
) -> Record:
    first = [{"path": path, "line": line} for path, line in sorted(sites)[:_MOST_SITES]]
    edge = {"type": "edge", "kind": kind, "from": source, "to": target}
    return {**edge, "confidence": confidence, "count": len(sites), "sites": first}


def _symbols(graph: Graph, path: str) -> Iterator[tuple[SymbolId, Record]]:
    for name, symbols in graph.facts(path).named.items():
        shown, declarations = representative(symbols), graph.names.declarations(path, name)
        if declarations[0] != (path, name):
            continue
        record = {
            "type": "symbol",
            "id": symbol_id(path, name),
            "path": path,
            "kind": shown.kind,
            "line": shown.line,
            "signature": shown.signature,
            "decorators": [spelled(expr) for expr in shown.decorators],
        }
        if declarations[1:]:
            record["locations"] = [
                {"path": file, "line": representative(graph.facts(file).named[own]).line}
                for file, own in declarations
            ]
        yield SymbolId(path, name), record


def _grouped(edges: Iterable[Edge]) -> Iterator[Record]:
    """One record for all the places of an edge. A guess gives way to the same edge, resolved."""
    sites: dict[tuple[str, str, str, str], list[tuple[str, int]]] = {}
    for edge in edges:
        key = edge.kind, symbol_id(*edge.source), symbol_id(*edge.target), edge.confidence
        sites.setdefault(key, []).append((edge.path, edge.line))
    for (kind, source, target, confidence), places in sorted(sites.items()):
        if confidence == "resolved" or (kind, source, target, "resolved") not in sites:
            yield edge_record(kind, source, target, confidence, places)
