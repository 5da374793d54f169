"""The type that its place gives to a `new()`."""

from tree_sitter import Node

from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import settle
from gate.syntax.trees import has_child
from gate.syntax.typed_reader import TypedReader

_FUNCTIONS = ("lambda_expression", "anonymous_method_expression")
FARTHEST = 80  # nodes that are searched upwards


class Targets:
    """Remembers the declared types of a file's members, to tell what a `new()` makes."""

    def __init__(self, reader: TypedReader) -> None:
        self._reader = reader
        self.defined: dict[str, Draft] = {}  # the latest symbol of each name
        self.returns: dict[int, Expr] = {}  # what a function gives, by the id of its node

    def held_by(self, value: Node | None, context: Context) -> Expr:
        """An expression's value. That of a `new` keeps the type's arguments."""
        if value and value.type == "object_creation_expression":
            return self._reader.type_of(value.child_by_field_name("type"), context)
        if value and value.type == "implicit_object_creation_expression":
            return self.target(value, context)
        return self._reader.value_of(value, context)

    def target(self, node: Node, context: Context) -> Expr:
        """The type that the place of a `new()` asks for, where this file spells it."""
        reader, outer = self._reader, node.parent
        kind = outer.type if outer else ""
        if outer is None:
            return OPAQUE
        if kind == "variable_declarator" and outer.parent:
            return reader.type_of(outer.parent.child_by_field_name("type"), context)
        if kind == "property_declaration":
            return reader.type_of(outer.child_by_field_name("type"), context)
        if kind == "assignment_expression" and outer.parent:
            left = outer.child_by_field_name("left")
            is_key = outer.parent.type == "initializer_expression"
            is_plain = reader.text(outer.child_by_field_name("operator")) in ("=", "??=")
            name = reader.text(left) if left and is_plain and not is_key else ""
            local = reader.local(name, node.start_byte, context)
            member = self.defined.get(f"{reader.container(context)}.{name.removeprefix('this.')}")
            value = local or (settle(member.value) if member else OPAQUE)
            is_written = facts.root_kind(value) == facts.TYPE and not facts.is_name(
                facts.last(value)
            )
            return value if is_written and not any(map(facts.is_call, value)) else OPAQUE
        for _ in range(FARTHEST if kind in ("return_statement", "arrow_expression_clause") else 0):
            if outer is None or outer.type in _FUNCTIONS or outer.id in self.returns:
                return self.returns.get(outer.id, OPAQUE) if outer else OPAQUE
            is_setter = outer.type == "accessor_declaration" and not is_getter(outer)
            outer = None if is_setter else outer.parent
        return OPAQUE


def is_getter(accessor: Node) -> bool:
    return has_child(accessor, "get")
