"""Every use that a snapshot makes of packages from outside it."""

from collections.abc import Collection, Iterator
from functools import cache, partial
from typing import NamedTuple

from gate.explore.related.keys import Ecosystem, Requirement, UseKind, ecosystem_of, is_go, spelled
from gate.explore.related.modules import PACKAGING
from gate.explore.related.outward import Outside, Outward, outside_type_arguments
from gate.graph.graph import Graph
from gate.graph.values import Definition, Missing, Unknown, imported
from gate.model import symbol_id
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Expr


class _Found(NamedTuple):
    """One use of something outside, before its package is known."""

    outsides: tuple[Outside, ...]
    kind: UseKind
    owner: str
    line: int
    guards: int = 0


def requirements(graph: Graph, ecosystems: Collection[Ecosystem]) -> list[Requirement]:
    """Standard libraries are left out."""
    files = {path: kind for path in graph.keys if (kind := ecosystem_of(graph, path)) in ecosystems}
    graph.load(files)
    outward = Outward(graph)

    @cache
    def package_of(ecosystem: Ecosystem, folder: str, module: str) -> str | None:
        return PACKAGING[ecosystem].package_of(graph, folder, module)

    found = {
        Requirement(
            *(ecosystem, package, module, spelled(steps), kind),
            *(symbol_id(path, owner), path, line),
            optional=is_starred or bool(guards & (facts.GUARDS_IMPORT | facts.GUARDS_NAME)),
        )
        for path, ecosystem in files.items()
        if ecosystem
        for outsides, kind, owner, line, guards in _uses(graph, outward, path)
        for module, steps, is_starred, _ in outsides
        if (steps or kind == "imports" or (ecosystem == "npm" and kind == "calls"))
        and (package := package_of(ecosystem, paths.parent(path), module))
    }
    return sorted(found)


def _uses(graph: Graph, outward: Outward, path: str) -> Iterator[_Found]:
    found = graph.facts(path)
    for statement in found.imports:
        named = outward.of(path, imported(statement))
        yield _Found(named, "imports", statement.owner, statement.line, statement.guards)
    bases: set[tuple[str, Expr]] = set()
    for symbol in found.symbols:
        for base in symbol.bases:
            bases.add((symbol.name, tuple(step for step in base[1:] if step != facts.INSTANCE)))
            yield _Found(outward.of(path, base), "inherits", symbol.name, symbol.line)
        if symbol.kind == "method" and symbol.parent:
            inherited = outward.bases(path, symbol.parent)
            same = tuple(base._replace(steps=(*base.steps, symbol.leaf)) for base in inherited)
            yield _Found(same, "overrides", symbol.name, symbol.line)
    written = cache(partial(_written, graph, outward, path))
    for reference in found.references:
        expr = reference.expr
        if expr[0] == facts.OPAQUE[0] or (reference.owner, expr[1:]) in bases:
            continue
        for at, outsides in written(expr, reference.written):
            is_called = at + 1 < len(expr) and facts.is_call(expr[at + 1])
            kind: UseKind = "calls" if is_called else "references"
            line = graph.line_of(path, reference, at)
            yield _Found(outsides, kind, reference.owner, line, reference.guards)


def _written(
    graph: Graph, outward: Outward, path: str, expr: Expr, first: int
) -> list[tuple[int, tuple[Outside, ...]]]:
    """What each name that stands in the text of a reference is elsewhere, by its position."""
    first -= first > 1 and facts.is_alias(expr[:first])
    values = graph.names.trace(path, expr)
    if not is_go(graph, path):
        # Nothing is outside before gate loses the trail, or after it is lost for another reason.
        if not isinstance(values[-1], Unknown | Missing):
            return []
        if not outward.of(path, expr[: len(values) + 1]):
            return []
    found = []
    for at in outside_type_arguments(expr):
        is_own = at <= len(values) and isinstance(values[at - 1], Definition)
        if at >= first and not is_own and facts.is_name(expr[at]):
            # An attribute of this repository's may hold an outside object, and not name its class.
            named = tuple(o for o in outward.of(path, expr[: at + 1]) if not o.is_instance)
            found += [(at, named)] if named else []
    return found
