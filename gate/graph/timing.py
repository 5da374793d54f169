"""When a reference is evaluated, in a language whose files run as they are loaded."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.graph.graph import Graph
from gate.graph.values import Module
from gate.syntax import facts
from gate.syntax.facts import Reference
from gate.syntax.language import Code

if TYPE_CHECKING:
    from tree_sitter import Node


def read_on_load(graph: Graph, path: str, target: str) -> str:
    """A name from `target` that a file surely reads while it loads; "" if there is none."""
    resolver, found = graph.resolver(path), graph.facts(path)
    statements = [edge.statement for edge in graph.loading(path) if edge.target == target]
    if taken := [s.name for s in statements if resolver.needs_loaded(target, s)]:
        return taken[0]
    if graph.language(path).code is not Code:
        return ""  # a component's script runs when it is shown
    # A module itself is there from the start. Only what it holds comes later.
    least = {
        statement.alias: _parts_to_a_member(graph, path, statement) for statement in statements
    }
    required = {s.module for s in statements if s.use == "call"}
    for name, expr in found.outline.members[""].items():
        if facts.root(expr) == facts.REQUIRE and facts.subject(expr) in required:
            least[name] = 1 if facts.steps(expr) else 2
    later = resolver.FUNCTIONS | resolver.UNEVALUATED
    for use in found.references:
        parts = facts.parts(use.expr)
        is_read = facts.is_named(use.expr) and len(parts) >= least.get(parts[0], len(parts) + 1)
        if is_read and not any(node.type in later for node in _around(graph, path, use)):
            return ".".join(filter(facts.is_name, parts[: least[parts[0]]]))
    return ""


def can_await(graph: Graph, path: str, use: Reference) -> bool:
    """Whether the innermost function around a reference is async."""
    functions = graph.resolver(path).FUNCTIONS
    inner = next((node for node in _around(graph, path, use) if node.type in functions), None)
    return inner is not None and any(child.type == "async" for child in inner.children)


def _parts_to_a_member(graph: Graph, path: str, statement: facts.Import) -> int:
    """How many names it takes to get inside what an import loads: four after `import a.b.c`."""
    if statement.name:
        return 2 if isinstance(graph.names.top(path, statement.alias), Module) else 1
    bound = graph.facts(path).outline.members[""].get(statement.alias, facts.OPAQUE)
    return 2 if facts.subject(bound) == statement.module else 2 + statement.module.count(".")


def _around(graph: Graph, path: str, use: Reference) -> Iterator["Node"]:
    node = graph.parsed(path).root.descendant_for_byte_range(use.start, use.end)
    while node is not None:
        yield node
        node = node.parent
