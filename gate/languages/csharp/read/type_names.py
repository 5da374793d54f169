"""C#'s written types, and their names."""

from typing import NamedTuple

from tree_sitter import Node

from gate.languages.csharp import IN_USING, NULLABLE
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.trees import operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Root, TypedReader

NAMED_TYPES = ("identifier", "generic_name", "qualified_name", "alias_qualified_name")
_LISTS_TYPES = (
    "base_list",
    "type_argument_list",
    "explicit_interface_specifier",
    "union_case_list",
)
_MOST_PARTS = 32


class TypeName(NamedTuple):
    """A type's name, and apart from it the steps that give its last part's arguments."""

    root: Root
    arguments: Expr = ()

    def whole(self) -> Root:
        return Root((*self.root.expr, *self.arguments), self.root.written)


class TypeNames:
    """Reads the types that a file writes, and records each as a use."""

    def __init__(self, reader: TypedReader) -> None:
        self._reader = reader

    def simple_name(self, node: Node | None) -> str:
        """An identifier, or a generic name without its arguments."""
        self._reader.consume(node)
        return self._reader.take(node.children[0] if node and node.type == "generic_name" else node)

    def type_arguments(self, name: Node, context: Context) -> Expr:
        """The steps after a generic type's name. `Pair<,>` has two arguments, both unknown."""
        if name.type != "generic_name":
            return ()
        given = name.children[-1]
        types = [self._reader.type_of(argument, context) for argument in operands(given)]
        types = [expr if len(expr) < 20 else OPAQUE for expr in types]
        unbound = [OPAQUE] * (self._reader.text(given).count(",") + 1)
        return (facts.INSTANCE, *facts.bracketed(types or unbound))

    def type_name(self, node: Node | None, context: Context) -> TypeName:
        reader = self._reader
        parts: list[Node] = []
        while node and node.type == "qualified_name" and len(parts) < _MOST_PARTS:
            reader.consume(node)
            parts += node.children_by_field_name("name")
            node = node.child_by_field_name("qualifier")
        if node is None or node.type not in NAMED_TYPES or node.type == "qualified_name":
            return TypeName(UNKNOWN_ROOT)
        if node.type == "alias_qualified_name":
            reader.consume(node)
            alias, node = node.children[0], node.children[-1]
            if reader.take(alias) == "global":
                root = Root(
                    (facts.placed(facts.TYPE, "", IN_USING), self.simple_name(node)), facts.SUBJECT
                )
            else:
                root = Root.given((*OPAQUE, self.simple_name(node)))
        else:
            root = reader.name(self.simple_name(node), node, context, is_type=True)
        expr, arguments = root.expr, self.type_arguments(node, context)
        for part in reversed(parts):
            expr = (*expr, *arguments, self.simple_name(part))
            arguments = self.type_arguments(part, context)
        return TypeName(Root(expr, root.written), arguments)

    def peek_type_name(self, node: Node | None, context: Context) -> TypeName:
        """As `type_name`, but the name is still to be recorded as a use."""
        consumed, self._reader.consumed = self._reader.consumed, set()
        found = self.type_name(node, context)
        self._reader.consumed = consumed
        return found

    def read(self, node: Node, context: Context) -> Expr:
        reader = self._reader
        kind, inner = node.type, node.child_by_field_name("type")
        if kind in NAMED_TYPES:
            (expr, _), arguments = self.peek_type_name(node, context)
            is_value = facts.root(expr) == facts.PARAMETER
            return expr if is_value else facts.then(expr, *(arguments or (facts.INSTANCE,)))
        if kind == "predefined_type":
            return facts.built_in(reader.text(node))
        if kind == "nullable_type":
            return facts.then(reader.type_of(inner, context), NULLABLE)
        if kind == "array_type":
            return facts.built_in("[]", reader.type_of(inner, context))
        if kind == "tuple_type":
            items = (item.child_by_field_name("type") for item in operands(node))
            return facts.built_in("tuple", *(reader.type_of(item, context) for item in items))
        is_wrapper = kind in ("ref_type", "scoped_type", "primary_constructor_base_type")
        return reader.type_of(inner, context) if is_wrapper else OPAQUE

    def declared_type(self, node: Node | None, context: Context) -> Expr:
        """A value of the type in a declaration, which is a use of that type."""
        self.use_type(node, context)
        return self._reader.type_of(node, context)

    def use_type(self, node: Node | None, context: Context) -> None:
        if node and node.type in NAMED_TYPES and node.id not in self._reader.consumed:
            self._reader.refer(self.type_name(node, context).whole(), node, context)

    def use_all(self, node: Node, _: str) -> None:
        field = node.child_by_field_name
        if node.type in _LISTS_TYPES:
            written = operands(node)
        elif node.type == "as_expression":
            written = node.children_by_field_name("right")
        else:
            written = [
                *node.children_by_field_name("type"),
                *node.children_by_field_name("returns"),
            ]
            self._reader.consume(field("name"))
        for part in written:
            self.use_type(part, self._reader.context)
