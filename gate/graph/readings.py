"""What the export, the queries and the rules read alike from a file's facts."""

from collections.abc import Iterator
from itertools import takewhile

from gate.graph.graph import Graph
from gate.graph.values import Definition, Foreign, ImportEdge, Object, Unknown, Value
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Reference, Symbol

_STRENGTH = ("runtime", "deferred", "type")


def representative(symbols: list[Symbol]) -> Symbol:
    """An implementation stands for its overloads, and a value for its type."""
    real = (
        symbol
        for symbol in symbols
        if not symbol.flags & (facts.OVERLOAD | facts.ERASED)
        and all(decorator[-1] != "overload" for decorator in symbol.decorators)
    )
    return next(real, symbols[0])


def spelled(expr: facts.Expr) -> str:
    return ".".join(takewhile(facts.is_name, expr[1:])) or "?"


def strongest_imports(graph: Graph, path: str) -> list[ImportEdge]:
    """One edge for each file that a file imports: the first of those that take effect soonest."""
    ranked = sorted(graph.imports(path), key=lambda edge: _STRENGTH.index(edge.when))
    return sorted({edge.target: edge for edge in reversed(ranked)}.values(), key=lambda e: e.target)


def bases(graph: Graph, path: str) -> Iterator[tuple[Symbol, SymbolId]]:
    """Each class of a file, with each of its bases that is in the repository."""
    names = graph.names
    for symbol in graph.facts(path).symbols:
        for base in (names.stored(names.evaluate(path, expr)) for expr in symbol.bases):
            if isinstance(base, Definition | Object) and names.of(path).is_base(base):
                yield symbol, names.declarations(base.path, base.name)[0]


def unknown_steps(reference: Reference, values: list[Value]) -> list[int]:
    """The positions of the names that a reference takes from a value of unknown type."""
    expr = reference.expr
    if not isinstance(values[-1], Unknown) or (len(values) == 1 and expr[0] != facts.OPAQUE[0]):
        return []  # resolved, or begins with a name from outside the repository
    if len(values) > 1 and isinstance(values[-2], Foreign):
        return []  # the method of an outside type
    return list(range(max(len(values), reference.written, 2), len(expr)))


def registries(graph: Graph, path: str, symbol: Symbol) -> Iterator[SymbolId]:
    """A function under `@app.route` is run by way of `app`."""
    for decorator in symbol.decorators:
        root = graph.names.evaluate(path, decorator[:2])
        if len(decorator) > 2 and facts.is_name(decorator[2]) and isinstance(root, Definition):
            yield root.key
