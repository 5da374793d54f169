"""What a TypeScript type says of a value."""

from collections.abc import Callable

from tree_sitter import Node

from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.flow_reader import FlowWalker
from gate.syntax.terms import (
    NOTHING,
    Attribute,
    Constant,
    Derived,
    Function,
    Index,
    Items,
    Key,
    Name,
    Term,
    either,
    row,
    sequence,
)
from gate.syntax.trees import operand, operands

TYPE = "type "  # before the name of a type in a scope, since a value may have the same

_SEQUENCES = word_set(
    """
    Array ArrayLike AsyncGenerator AsyncIterable AsyncIterableIterator Generator Iterable
    IterableIterator ReadonlyArray ReadonlySet Set
    """
)
_MAPS = word_set("Map ReadonlyMap WeakMap")
# These keep the members of their first argument, or some of them.
_VIEWS = word_set("Exclude Extract NoInfer NonNullable Omit Partial Pick Readonly Required")


class Types:
    """Gives, for each kind of type, the term for a value of that type."""

    def __init__(self, walk: FlowWalker, function: Callable[[Node], Function]) -> None:
        self._walk = walk
        self._function = function
        self.cls = ""  # the class or interface that is being read

    def key(self, node: Node | None) -> str:
        return self._walk.text(node).strip("\"'")

    def on_type_annotation(self, node: Node) -> Term:
        return self._walk.visit(operand(node))

    on_parenthesized_type = on_readonly_type = on_optional_type = on_type_annotation
    on_constraint = on_literal_type = on_type_query = on_type_annotation

    def on_type_identifier(self, node: Node) -> Term:
        name = self._walk.text(node)
        return Name(
            self._walk.scope, TYPE + name, Derived("instance", self._walk.fact(facts.NAME, name))
        )

    def on_nested_type_identifier(self, node: Node) -> Term:
        names = (part.strip() for part in self._walk.text(node).split("."))
        return Derived("instance", self._walk.fact(facts.NAME, *names))

    def on_this_type(self, _: Node) -> Term:
        return self._walk.fact(facts.SELF, self.cls) if self.cls else NOTHING

    def on_union_type(self, node: Node) -> Term:
        return either([self._walk.visit(part) for part in operands(node)])

    on_intersection_type = on_union_type

    def on_array_type(self, node: Node) -> Term:
        return sequence(self._walk.visit(operand(node)))

    def on_tuple_type(self, node: Node) -> Term:
        return row(*(self._walk.visit(p.child_by_field_name("type") or p) for p in operands(node)))

    def on_lookup_type(self, node: Node) -> Term:
        of, key, *_ = (*map(self._walk.visit, operands(node)), NOTHING, NOTHING)
        if isinstance(key, Constant) and isinstance(key.value, str):
            return Attribute(of, key.value)
        return Index(of, key)

    def on_function_type(self, node: Node) -> Term:
        return self._function(node)

    def on_object_type(self, node: Node) -> Term:
        entries: dict[Key, Term] = {}
        others = []
        for member in operands(node):
            key = self.key(member.child_by_field_name("name"))
            if member.type == "method_signature":
                entries[key] = self._function(member)
            elif member.type == "property_signature":
                entries[key] = self._walk.part(member, "type")
            elif member.type == "index_signature":
                others.append(self._walk.part(member, "type"))
        return Items("object", entries, either(others))

    def on_generic_type(self, node: Node) -> Term:
        named = node.child_by_field_name("name")
        return either([self._walk.visit(named), self.standard(self._walk.text(named), node)])

    def standard(self, name: str, node: Node) -> Term:
        """A value of one of the standard library's generic types, with the node's arguments."""
        given = [
            self._walk.visit(part) for part in operands(node.child_by_field_name("type_arguments"))
        ]
        first, last = (given[0], given[-1]) if given else (NOTHING, NOTHING)
        if name in _SEQUENCES:
            return sequence(first)
        if name in _MAPS:
            return Items("map", others=last, keys=first)
        if name == "Record":
            return Items("object", others=last)
        if name in ("Promise", "PromiseLike"):
            return Items("promise", others=first)
        if name == "Awaited":
            return Derived("awaited", first)
        if name == "ReturnType":
            return Derived("result", first)
        if name == "InstanceType":
            return Derived("instance", first)
        return first if name in _VIEWS else NOTHING

    def type_parameters(self, node: Node) -> None:
        for parameter in operands(node.child_by_field_name("type_parameters")):
            name = self._walk.part_text(parameter, "name")
            self._walk.scope.add(TYPE + name, self._walk.part(parameter, "constraint"))
