"""Go's written types. A pointer is read as what it points to."""

from typing import NamedTuple

from tree_sitter import Node

from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr, built_in
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import TypedReader

_LISTS = ("slice_type", "array_type", "implicit_length_array_type")
_WRAPPERS = ("pointer_type", "parenthesized_type", "type_elem", "type_constraint")
_MOST_FIELDS = 8  # that are remembered of a struct with no name


class Entry(NamedTuple):
    """One parameter or result in a list."""

    name: str  # "" where it has none
    value: Expr
    is_variadic: bool


class Types:
    """Gives a value of each type that a file writes."""

    def __init__(self, reader: TypedReader) -> None:
        self._reader = reader

    def read(self, node: Node, context: Context) -> Expr:
        reader = self._reader
        kind, field = node.type, node.child_by_field_name
        if kind in ("type_identifier", "qualified_type"):
            value = reader.value_of(node, context)
            return value if facts.root(value) == facts.FOREIGN else reader.instance(node, context)
        if kind == "generic_type":
            return reader.instance(field("type"), context, operands(field("type_arguments")))
        if kind in _WRAPPERS:
            parts = operands(node)
            return reader.type_of(parts[0], context) if len(parts) == 1 else OPAQUE
        if kind in _LISTS:
            return built_in("[]", reader.type_of(field("element"), context))
        if kind == "map_type":
            return built_in("map", *(reader.type_of(field(f), context) for f in ("key", "value")))
        if kind == "channel_type":
            return built_in("chan", reader.type_of(field("value"), context))
        if kind == "function_type":
            return built_in("func", self.results(node, context))
        return self._unnamed_struct(node, context) if kind == "struct_type" else OPAQUE

    def _unnamed_struct(self, node: Node, context: Context) -> Expr:
        """Its name lists the fields that may lead to the repository's types."""
        fields: list[tuple[str, Expr]] = []
        for field in operands(operand(node)):
            value = self._reader.type_of(field.child_by_field_name("type"), context)
            if facts.INSTANCE in value:
                fields += [
                    (self._reader.text(n), value) for n in field.children_by_field_name("name")
                ]
        kept = dict(fields[:_MOST_FIELDS])
        return built_in(" ".join(["struct", *kept]), *kept.values())

    def results(self, function: Node, context: Context) -> Expr:
        result = function.child_by_field_name("result")
        if result is None or result.type != "parameter_list":
            return self._reader.type_of(result, context)
        types = [entry.value for entry in self.entries(result, context)]
        return types[0] if len(types) == 1 else built_in("tuple", *types)

    def entries(self, given: Node | None, context: Context) -> list[Entry]:
        found: list[Entry] = []
        value, is_named = OPAQUE, False
        for node in reversed(operands(given)):
            written = node.child_by_field_name("type")
            names = [self._reader.text(name) for name in names_of(node)]
            if is_named and not names:  # the grammar takes the first of many names for types
                names = [self._reader.text(written)]
            else:
                value, is_named = self._reader.type_of(written, context), bool(names)
            is_rest = node.type == "variadic_parameter_declaration"
            held = built_in("[]", value) if is_rest else value
            found += [Entry(name, held, is_rest) for name in reversed(names or [""])]
        return found[::-1]


def names_of(node: Node) -> list[Node]:
    return [name for name in node.children_by_field_name("name") if name.is_named]
