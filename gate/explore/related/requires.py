"""Every use that a snapshot makes of packages from outside it."""

import re
from collections.abc import Collection, Iterator
from functools import cache, partial
from typing import NamedTuple

from gate.explore.related.keys import Ecosystem, Requirement, UseKind, ecosystem_of, spelled
from gate.explore.related.outward import Outside, Outward, outside_type_arguments
from gate.graph.graph import Graph
from gate.graph.values import Definition, Missing, Unknown, imported
from gate.languages.go.modules import Modules
from gate.languages.python.names import STANDARD_LIBRARY
from gate.languages.typescript.names import NODE_MODULES
from gate.languages.typescript.resolve.tsconfig import split_package
from gate.model import symbol_id
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Expr

_NPM_NAME = re.compile(r"(@[\w~-][\w.~-]*/)?\w[\w.~-]*")


class _Found(NamedTuple):
    outsides: tuple[Outside, ...]
    kind: UseKind
    owner: str
    line: int
    guards: int = 0


def requirements(graph: Graph, ecosystems: Collection[Ecosystem]) -> list[Requirement]:
    """Standard libraries are left out."""
    files = {path: kind for path in graph.keys if (kind := ecosystem_of(graph, path)) in ecosystems}
    graph.load(files)
    outward, go_modules = Outward(graph), Modules(graph.snapshot)

    @cache
    def package_of(ecosystem: Ecosystem, folder: str, module: str) -> str | None:
        if ecosystem == "go":
            return _go_module(graph, go_modules.home(folder), module)
        if ecosystem == "python":
            top = module.partition(".")[0]
            return None if top in STANDARD_LIBRARY else top
        name = split_package(module)[0]
        return name if name not in NODE_MODULES and _NPM_NAME.fullmatch(name) else None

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


def _go_module(graph: Graph, home: str | None, module: str) -> str | None:
    """The module in go.mod that holds a package. Only the standard ones have no dot in front."""
    manifest = "" if home is None else graph.snapshot.text(paths.child(home, "go.mod")) or ""
    required = re.findall(r'(?m)^\s*(?:require\s+)?"?([^\s"]+)"?\s+v\d', manifest)
    holding = [name for name in required if paths.is_within(module, name)]
    return max(holding, key=len, default=module if "." in module.partition("/")[0] else None)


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
    values, is_go = graph.names.trace(path, expr), graph.names.typed(path) is not None
    if not is_go:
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
