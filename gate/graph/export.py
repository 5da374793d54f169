"""The whole graph, as the records that `gate export` prints."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from gate.graph.flow.calls import Followed, followed_calls
from gate.graph.graph import Graph
from gate.graph.values import Definition, Foreign, Object, Unknown
from gate.languages import conventions, facts
from gate.languages.facts import Reference, Symbol
from gate.model import symbol_id

Record = dict[str, Any]
_Methods = dict[tuple[str, str], set[str]]  # by family and name

_Sites = dict[tuple[str, str, str, str], list[tuple[str, int]]]  # by kind, ends and confidence

_MOST_SITES = 10
_STRENGTH = ("runtime", "deferred", "type")


def records(graph: Graph) -> Iterator[Record]:
    graph.load(graph.keys)
    methods: _Methods = {}
    for path in graph.keys:
        found = graph.facts(path)
        yield {"type": "file", "id": path, "path": path, "language": graph.pack(path).name}
        for name, symbols in found.named.items():
            shown, twins = _representative(symbols), graph.names.twins(path, name)
            leaf = name.rpartition(".")[2]
            if twins[0] != (path, name):
                continue
            places = [(p, _representative(graph.facts(p).named[n]).line) for p, n in twins]
            yield {
                "type": "symbol",
                "id": symbol_id(path, name),
                "path": path,
                "kind": shown.kind,
                "line": shown.line,
                "signature": shown.signature,
                "decorators": [_spelled(expr) for expr in shown.decorators],
                **({"locations": [{"path": p, "line": n} for p, n in places]} if twins[1:] else {}),
            }
            if (
                shown.kind == "method"
                and leaf not in conventions.COMMON_METHODS
                and leaf[:2] != "__"
            ):
                methods.setdefault((graph.pack(path).family, leaf), set()).add(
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


def _representative(symbols: list[Symbol]) -> Symbol:
    """An implementation stands for its overloads, and a value for its type."""
    real = (
        symbol
        for symbol in symbols
        if not symbol.flags & (facts.OVERLOAD | facts.ERASED)
        and all(decorator[-1] != "overload" for decorator in symbol.decorators)
    )
    return next(real, symbols[0])


def _spelled(expr: facts.Expr) -> str:
    return ".".join(takewhile(facts.is_name, expr[1:])) or "?"


def _import_edges(graph: Graph, path: str) -> Iterator[Record]:
    strongest: dict[str, str] = {}
    for target, when, _ in graph.imports(path):
        strongest[target] = min(when, strongest.get(target, when), key=_STRENGTH.index)
    for target, strength in sorted(strongest.items()):
        yield {"type": "edge", "kind": "imports", "from": path, "to": target, "when": strength}


def _symbol_sites(graph: Graph, path: str, methods: _Methods, shared: _Sites) -> _Sites:
    sites: _Sites = {}
    found, names = graph.facts(path), graph.names

    def add(kind: str, owner: str, target: str, confidence: str, line: int) -> None:
        twins = names.twins(path, owner)
        edge = (kind, symbol_id(*twins[0]), target, confidence)
        (shared if twins[1:] else sites).setdefault(edge, []).append((path, line))

    for symbol in found.symbols:
        for base in (names.held(names.evaluate(path, expr)) for expr in symbol.bases):
            if isinstance(base, Definition) or (isinstance(base, Object) and names.typed(path)):
                target = symbol_id(*names.twins(base.path, base.name)[0])
                add("inherits", symbol.name, target, "resolved", symbol.line)
    for reference in found.references:
        for use in graph.uses(path, reference):
            kind, chief = "calls" if use.is_call else "references", names.twins(*use.target)[0]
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
    values = graph.names.trace(path, expr)
    if not isinstance(values[-1], Unknown) or (len(values) == 1 and expr[0] != facts.OPAQUE[0]):
        return  # resolved, or begins with a name from outside the repository
    if len(values) > 1 and isinstance(values[-2], Foreign):
        return  # the method of an outside type
    for position in range(max(len(values), reference.written, 2), len(expr) - 1):
        named = methods.get((graph.pack(path).family, expr[position]), ())
        if len(named) == 1 and facts.is_call(expr[position + 1]):
            yield position, min(named)
