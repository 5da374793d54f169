"""The cheapest way to break a cycle."""

from collections.abc import Sequence

from gate.audit.diff.version import Version
from gate.graph.graph import Graph
from gate.graph.values import ImportEdge
from gate.support.text import listed
from gate.syntax import facts
from gate.syntax.facts import Reference

_MOST_STEPS = 12  # of a long cycle, only the first imports are weighed
_MOST_FUNCTIONS = 3


def cheapest_cut(graph: Graph, steps: Sequence[tuple[str, ImportEdge]]) -> str:
    """Advice for the import that is easiest to take out. The first step is the added one."""
    options = []
    for index, (path, edge) in enumerate(steps[:_MOST_STEPS]):
        cost, advice = _cut(graph, path, edge)
        place = f"in {path}:{edge.statement.line}, " if index else ""
        options.append((cost, index, place + advice))
    return min(options)[2]


def _cut(graph: Graph, path: str, edge: ImportEdge) -> tuple[int, str]:
    found, version = graph.facts(path), Version(graph, path)
    statements = [
        e.statement for e in graph.imports(path) if e.target == edge.target and e.when == "runtime"
    ]
    bound = [
        n
        for n, e in found.outline.members[""].items()
        if e[:2] == (facts.REQUIRE, edge.statement.module)
    ]
    names = sorted(
        {
            *bound,
            *(
                s.alias
                for s in statements
                if s.use not in ("never", "inline-type") or len(statements) == 1
            ),
        }
        - {""}
    )
    if not names:
        return 9, f"move what both files need out of {edge.target} into a file that imports neither"
    subject = f"{listed(names)} {'is' if len(names) == 1 else 'are'}"
    them = "it" if len(names) == 1 else "them"
    is_python = version.language.family == "python"
    uses = [
        r
        for r in found.references
        if r.expr[0] == facts.NAME and r.expr[1] in names and r.written == 1
    ]
    offered = (*(found.outline.listed or ()), *(found.outline.exports or ()))
    if any(name in offered for name in names) or (path.endswith("__init__.py") and not uses):
        return (
            8,
            (
                f"{subject} only passed on; import {them} from {edge.target} wherever {path} is "
                "used for that"
            ),
        )
    if not uses:
        return 0, f"{subject} not used; remove the import"
    if all(version.is_in_type(reference) for reference in uses):
        how = "under TYPE_CHECKING" if is_python else "with `import type`"
        return 1, f"{subject} used only in annotations; import {them} {how}"
    functions = {_function_around(version, r) for r in uses if not version.is_in_type(r)}
    if None not in functions and len(functions) <= _MOST_FUNCTIONS:
        how = "import" if is_python else "require" if bound else "`await import()`"
        where = listed(sorted(filter(None, functions)))
        return 1 + len(functions), f"{subject} used only inside {where}; {how} {them} there"
    return 7, f"move {listed(names)} out of {edge.target}, into a file that both can import"


def _function_around(version: Version, reference: Reference) -> str | None:
    for symbol in version.facts.named.get(reference.owner, ()):
        if symbol.kind in facts.CALLABLE_KINDS and symbol.body <= reference.start < symbol.end:
            return symbol.name
    return None
