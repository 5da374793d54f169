"""The whole graph, as the records that `gate export` prints."""

from collections.abc import Iterator
from typing import Any

from gate.explore.flow.calls import Followed, followed_calls
from gate.graph.graph import Graph
from gate.graph.readings import bases, representative, spelled, strongest_imports, unknown_steps
from gate.model import symbol_id
from gate.syntax import conventions, facts
from gate.syntax.facts import Reference

Record = dict[str, Any]
_Methods = dict[tuple[str, str], set[str]]  # by family and name

_Sites = dict[tuple[str, str, str, str], list[tuple[str, int]]]  # by kind, ends and confidence

_MOST_SITES = 10


def records(graph: Graph) -> Iterator[Record]:
    graph.load(graph.keys)
    methods: _Methods = {}
    for path in graph.keys:
        found = graph.facts(path)
        yield {"type": "file", "id": path, "path": path, "language": graph.language(path).name}
        for name, symbols in found.named.items():
            shown, twins = representative(symbols), graph.names.declarations(path, name)
            leaf = name.rpartition(".")[2]
            if twins[0] != (path, name):
                continue
            places = [(p, representative(graph.facts(p).named[n]).line) for p, n in twins]
            yield {
                "type": "symbol",
                "id": symbol_id(path, name),
                "path": path,
                "kind": shown.kind,
                "line": shown.line,
                "signature": shown.signature,
                "decorators": [spelled(expr) for expr in shown.decorators],
                **({"locations": [{"path": p, "line": n} for p, n in places]} if twins[1:] else {}),
            }
            if (
                shown.kind == "method"
                and leaf not in conventions.COMMON_METHODS
                and leaf[:2] != "__"
            ):
                methods.setdefault((graph.language(path).family, leaf), set()).add(
                    symbol_id(path, name)
                )
    shared: _Sites = {}  # the edges of symbols that lie in several files
    followed = followed_calls(graph)
    for path in graph.keys:
        yield from _import_edges(graph, path)
        sites = _symbol_sites(graph, path, methods, shared)
        _add_followed(sites, path, followed.get(path, {}))
        yield from _edges(sites)
    yield from _edges(shared)


def _import_edges(graph: Graph, path: str) -> Iterator[Record]:
    for target, when, _ in strongest_imports(graph, path):
        yield {"type": "edge", "kind": "imports", "from": path, "to": target, "when": when}


def _symbol_sites(graph: Graph, path: str, methods: _Methods, shared: _Sites) -> _Sites:
    sites: _Sites = {}
    found, names = graph.facts(path), graph.names

    def add(kind: str, owner: str, target: str, confidence: str, line: int) -> None:
        twins = names.declarations(path, owner)
        edge = (kind, symbol_id(*twins[0]), target, confidence)
        (shared if twins[1:] else sites).setdefault(edge, []).append((path, line))

    for symbol, base in bases(graph, path):
        add("inherits", symbol.name, symbol_id(*base), "resolved", symbol.line)
    for reference in found.references:
        for use in graph.uses(path, reference):
            kind, chief = (
                "calls" if use.is_call else "references",
                names.declarations(*use.target)[0],
            )
            line = graph.line_of(path, reference, use.position)
            add(kind, reference.owner, symbol_id(*chief), "resolved", line)
        for position, guess in _guesses(graph, path, reference, methods):
            add(
                "calls", reference.owner, guess, "guessed", graph.line_of(path, reference, position)
            )
    return sites


def _add_followed(sites: _Sites, path: str, followed: Followed) -> None:
    for (owner, called), lines in followed.items():
        edge = ("calls", symbol_id(path, owner), symbol_id(*called), "resolved")
        if len(lines) > len(sites.get(edge, ())):  # most calls are found both ways
            sites[edge] = [(path, line) for line in lines]


def _edges(sites: _Sites) -> Iterator[Record]:
    for (kind, source, target, confidence), places in sorted(sites.items()):
        if confidence == "resolved" or (kind, source, target, "resolved") not in sites:
            edge = {"type": "edge", "kind": kind, "from": source, "to": target}
            first = [{"path": path, "line": line} for path, line in sorted(places)[:_MOST_SITES]]
            yield {**edge, "confidence": confidence, "count": len(places), "sites": first}


def _guesses(
    graph: Graph, path: str, reference: Reference, methods: _Methods
) -> Iterator[tuple[int, str]]:
    """Calls on something unknown, of a method that only one class in the repository has."""
    expr = reference.expr
    for position in unknown_steps(reference, graph.names.trace(path, expr)):
        named = methods.get((graph.language(path).family, expr[position]), ())
        if len(named) == 1 and position + 1 < len(expr) and facts.is_call(expr[position + 1]):
            yield position, min(named)
