"""The whole graph, as the records that `gate export` prints."""

from collections.abc import Iterator
from typing import Any

from gate.graph.graph import Graph
from gate.graph.values import Definition, Unknown
from gate.languages import conventions, facts
from gate.languages.facts import Reference, Symbol
from gate.model import symbol_id

Record = dict[str, Any]
_Methods = dict[tuple[str, str], set[str]]  # by family and name

_MOST_SITES = 10
_STRENGTH = ("runtime", "deferred", "type")


def records(graph: Graph) -> Iterator[Record]:
    graph.load(graph.keys)
    methods: _Methods = {}
    for path in graph.keys:
        found = graph.facts(path)
        yield {"type": "file", "id": path, "path": path, "language": graph.pack(path).name}
        for name, symbols in found.named.items():
            shown = _representative(symbols)
            yield {
                "type": "symbol",
                "id": symbol_id(path, name),
                "path": path,
                "kind": shown.kind,
                "line": shown.line,
                "signature": shown.signature,
                "decorators": [_spelled(expr) for expr in shown.decorators],
            }
            if (
                shown.kind == "method"
                and shown.leaf not in conventions.COMMON_METHODS
                and shown.leaf[:2] != "__"
            ):
                methods.setdefault((graph.pack(path).family, shown.leaf), set()).add(
                    symbol_id(path, name)
                )
    for path in graph.keys:
        yield from _import_edges(graph, path)
        yield from _symbol_edges(graph, path, methods)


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
    return ".".join(step for step in expr[1:] if facts.is_name(step)) or "?"


def _import_edges(graph: Graph, path: str) -> Iterator[Record]:
    strongest: dict[str, str] = {}
    for target, when, _ in graph.imports(path):
        strongest[target] = min(when, strongest.get(target, when), key=_STRENGTH.index)
    for target, strength in sorted(strongest.items()):
        yield {"type": "edge", "kind": "imports", "from": path, "to": target, "when": strength}


def _symbol_edges(graph: Graph, path: str, methods: _Methods) -> Iterator[Record]:
    sites: dict[tuple[str, str, str, str], list[int]] = {}
    found = graph.facts(path)

    def add(kind: str, owner: str, target: str, confidence: str, line: int) -> None:
        sites.setdefault((kind, symbol_id(path, owner), target, confidence), []).append(line)

    for symbol in found.symbols:
        for base in (graph.names.held(graph.names.evaluate(path, expr)) for expr in symbol.bases):
            if isinstance(base, Definition):
                add("inherits", symbol.name, symbol_id(*base.key), "resolved", symbol.line)
    for reference in found.references:
        for use in graph.uses(path, reference):
            kind, line = (
                "calls" if use.is_call else "references",
                graph.line_of(path, reference, use.position),
            )
            add(kind, reference.owner, symbol_id(*use.target), "resolved", line)
        for position, guess in _guesses(graph, path, reference, methods):
            add(
                "calls", reference.owner, guess, "guessed", graph.line_of(path, reference, position)
            )
    for (kind, source, target, confidence), lines in sorted(sites.items()):
        if confidence == "resolved" or (kind, source, target, "resolved") not in sites:
            edge = {"type": "edge", "kind": kind, "from": source, "to": target}
            first = [{"path": path, "line": line} for line in sorted(lines)[:_MOST_SITES]]
            yield {**edge, "confidence": confidence, "count": len(lines), "sites": first}


def _guesses(
    graph: Graph, path: str, reference: Reference, methods: _Methods
) -> Iterator[tuple[int, str]]:
    """Calls on something unknown, of a method that only one class in the repository has."""
    expr = reference.expr
    values = graph.names.trace(path, expr)
    if not isinstance(values[-1], Unknown) or (len(values) == 1 and expr[0] != facts.OPAQUE[0]):
        return  # resolved, or begins with a name from outside the repository
    for position in range(max(len(values), reference.written, 2), len(expr) - 1):
        named = methods.get((graph.pack(path).family, expr[position]), ())
        if len(named) == 1 and facts.is_call(expr[position + 1]):
            yield position, min(named)
