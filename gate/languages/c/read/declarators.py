"""What a declarator names, and what it makes of the type before it."""

from collections.abc import Callable
from typing import NamedTuple

from tree_sitter import Node

from gate.syntax.trees import operands

_LAYERS = ("pointer", "array", "function", "reference", "init", "parenthesized", "attributed")
_INNER = ("declarator", "identifier", "_name", "template_function", "primitive_type")
_WRAPPERS = frozenset(
    f"{prefix}{layer}_declarator"
    for layer in (*_LAYERS, "variadic")
    for prefix in ("", "abstract_")
)


class Declarator(NamedTuple):
    """The name in a declaration, and what stands around it."""

    name: Node | None
    function: Node | None  # where it declares one, the declarator that has its parameters
    pointers: int  # with arrays
    arrays: int
    is_plain: bool  # the type before it says what it holds; a function pointer's does not
    is_reference: bool
    is_pack: bool


def unwrap(node: Node | None) -> Declarator:
    layers: list[Node] = []
    while node is not None and node.type in _WRAPPERS:
        layers.append(node)
        inner = node.child_by_field_name("declarator")
        if inner is None and not node.type.endswith(("array_declarator", "function_declarator")):
            parts = (p for p in operands(node) if p.type.endswith(_INNER))
            inner = next(parts, None)
        node = inner
    kinds = [layer.type.removeprefix("abstract_").partition("_")[0] for layer in layers]
    shaping = [i for i, kind in enumerate(kinds) if kind in _LAYERS[:4]]
    function = layers[shaping[-1]] if shaping and kinds[shaping[-1]] == "function" else None
    arrays = kinds.count("array")
    return Declarator(
        node,
        function,
        kinds.count("pointer") + arrays,
        arrays,
        kinds.count("function") == (function is not None),
        "reference" in kinds,
        "variadic" in kinds,
    )


def qualified_parts(node: Node) -> list[Node | None]:
    """The names in `a::b<T>::c`, each with its arguments. A leading `::` gives None first."""
    parts: list[Node | None] = []
    rest: Node | None = node
    while rest is not None and rest.type == "qualified_identifier":
        parts.append(rest.child_by_field_name("scope"))
        rest = rest.child_by_field_name("name")
    return [*parts, rest]


def bare(node: Node | None) -> Node | None:
    """A name without `template` before it, or arguments after it."""
    if node is not None and node.type == "dependent_name":
        node = next(iter(operands(node)), None)
    is_template = node is not None and node.type.startswith("template_")
    return node.child_by_field_name("name") if node and is_template else node


def specifiers(declaration: Node, text: Callable[[Node], str]) -> set[str]:
    kinds = ("storage_class_specifier", "type_qualifier")
    return {text(child) for child in declaration.children if child.type in kinds}
