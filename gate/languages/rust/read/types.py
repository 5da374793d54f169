"""Rust's types and type parameters."""

from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.rust import BOUNDED, ERASED
from gate.languages.rust.read.paths import GENERIC, SCOPED, PathReader
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, PARAMETER, Expr, built_in
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import TypedReader

_ITERATORS = word_set("Iterator IntoIterator DoubleEndedIterator ExactSizeIterator")
_MARKERS = word_set("Send Sync Sized Unpin Copy Clone")


class TypeReader:
    """Reads types, bounds and type parameters, and binds `Self`."""

    def __init__(self, reader: TypedReader, paths: PathReader) -> None:
        self._reader, self._text = reader, reader.text
        self._paths = paths
        self._is_declaring = False

    def declared_type(self, node: Node | None, context: Context) -> Expr:
        """A type as other code sees it, to which a type parameter is more than its bounds."""
        self._is_declaring = True
        expr = self._reader.type_of(node, context)
        self._is_declaring = False
        return expr

    def read_type(self, node: Node, context: Context) -> Expr:
        kind, field = node.type, node.child_by_field_name
        if kind == "reference_type":
            return self._reader.type_of(field("type"), context)
        if kind in ("pointer_type", "array_type"):
            inner = self._reader.type_of(field("type") or field("element"), context)
            return built_in("*" if kind == "pointer_type" else "[]", inner)
        if kind == "tuple_type":
            items = [self._reader.type_of(part, context) for part in operands(node)]
            is_grouping = len(items) == 1 and node.children[-2].type != ","
            return items[0] if is_grouping else built_in("tuple", *items)
        if kind in ("abstract_type", "dynamic_type", "bounded_type"):
            return built_in(ERASED, *self.bounds([node], context))
        if kind == "function_type":
            return built_in("func", self._reader.type_of(field("return_type"), context))
        if kind == "primitive_type":
            return built_in(self._text(node))
        if kind in GENERIC or kind in SCOPED or kind == "type_identifier":
            self._paths.concrete.add(self._text(field("type") or node))
            return self.named_type(node, context)
        return OPAQUE

    def named_type(self, node: Node, context: Context) -> Expr:
        name, at = self._text(node), node.start_byte
        if name == "Self":
            key = "Self declared" if self._is_declaring else name
            return self._reader.local(key, at, context, is_type=True) or OPAQUE
        expr = self._paths.path(node, context, is_type=True).expr if name != "_" else OPAQUE
        if facts.root(expr) == PARAMETER:
            return facts.start(expr) if self._is_declaring else expr
        types = [self._reader.type_of(part, context) for part in type_arguments(node)]
        return facts.then(expr, facts.INSTANCE, *facts.bracketed(types))

    def bounds(self, nodes: Sequence[Node], context: Context) -> list[Expr]:
        """A value of each trait in some lists of bounds."""
        reader = self._reader
        found, pending = [], list(nodes)[::-1]
        consumed, reader.consumed = reader.consumed, set()  # they are references too
        while pending:
            node = pending.pop()
            head = self._text(node.child_by_field_name("type") or node).rpartition(":")[2]
            if node.type in ("trait_bounds", "bounded_type"):
                pending += operands(node)[::-1]
            elif node.type in ("abstract_type", "dynamic_type", "higher_ranked_trait_bound"):
                pending += operands(node)[-1:]
            elif node.type == "function_type":
                found.append(reader.type_of(node, context))
            elif node.type in GENERIC and head in (*_ITERATORS, "Future"):
                binding = operand(node.child_by_field_name("type_arguments"))
                inner = reader.type_of(binding and binding.child_by_field_name("type"), context)
                found.append(built_in(head if head == "Future" else "Iterator", inner))
            elif node.type in (*GENERIC, *SCOPED, "type_identifier") and head not in _MARKERS:
                trait = self._paths.path(node, context, is_type=True).expr
                found.append(facts.then(trait, facts.INSTANCE))
        reader.consumed = consumed
        return found

    def generics(self, item: Node, context: Context, slots: Sequence[str] | None) -> None:
        """Declare an item's type parameters. `slots` are the arguments of the type that it is for.

        A type's own parameters are its slots, and are asked for with None.
        """
        given = operands(item.child_by_field_name("type_parameters"))
        given = [part for part in given if part.type in ("type_parameter", "const_parameter")]
        names = [self._reader.take(part.child_by_field_name("name")) for part in given]
        slots = names if slots is None else slots
        lists: dict[str, list[Node]] = {}
        for name, part in zip(names, given, strict=True):
            slot = str(slots.index(name)) if name in slots else ""
            self._reader.declare(name, (PARAMETER, slot), context.scope, is_type=True)
            if part.type == "const_parameter":
                self._reader.declare(name, OPAQUE, context.scope)
            lists[name] = part.children_by_field_name("bounds")
        clause = next((part for part in item.children if part.type == "where_clause"), None)
        for predicate in operands(clause):
            if (name := self._text(predicate.child_by_field_name("left"))) in lists:
                lists[name] += predicate.children_by_field_name("bounds")
        for name, nodes in lists.items():
            slot = str(slots.index(name)) if name in slots else ""
            bounds = self.bounds(nodes, context)
            known = facts.bracketed([built_in(BOUNDED, *bounds)] if bounds else [])
            self._reader.declare(name, (PARAMETER, slot, *known), context.scope, is_type=True)

    def bind_self(self, value: Expr, path: Expr, context: Context, declared: Expr = ()) -> None:
        for key, expr in (("Self", value), ("Self::", path), ("Self declared", declared or value)):
            self._reader.declare(key, expr, context.scope, is_type=True)


def type_arguments(node: Node | None) -> list[Node]:
    given = operands(node and node.child_by_field_name("type_arguments"))
    return [part for part in given if part.type not in ("lifetime", "type_binding")]
