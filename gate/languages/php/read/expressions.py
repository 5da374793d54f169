"""PHP's expressions."""

from tree_sitter import Node

from gate.languages.php.names import CONSTANT, FUNCTION
from gate.languages.php.read.namespaces import NamespaceReader
from gate.languages.php.read.variables import NAME_NODES, VariableReader
from gate.syntax import facts
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root, TypedReader

_NOT_YET_CALLED = facts.call_step(0, ["*", "**", "**"])  # `name(...)`, which makes a closure
ACCESSES = ("member_access_expression", "nullsafe_member_access_expression")
_MEMBER_CALLS = ("member_call_expression", "nullsafe_member_call_expression")


class ExpressionReader:
    """Reads expressions one step at a time, and names anonymous classes."""

    def __init__(
        self, reader: TypedReader, namespaces: NamespaceReader, variables: VariableReader
    ) -> None:
        self._reader, self._text = reader, reader.text
        self._namespaces = namespaces
        self._variables = variables
        self._anonymous: dict[int, str] = {}
        self._anonymous_counts: dict[tuple[str, str], int] = {}

    def link(self, node: Node, context: Context) -> Root | Link:
        kind, field = node.type, node.child_by_field_name
        if kind == "variable_name":
            value = self._variables.variable(self._text(node)[1:], node.start_byte, context)
            return UNKNOWN_ROOT if facts.last(value) == _NOT_YET_CALLED else Root.given(value)
        if kind in ACCESSES or kind in _MEMBER_CALLS:
            return self._member(field("object"), field("name"), field("arguments"), context)
        if kind == "scoped_call_expression":
            return self._member(field("scope"), field("name"), field("arguments"), context, True)
        if kind == "scoped_property_access_expression":
            return self._member(field("scope"), operand(field("name")), None, context, True)
        if kind == "class_constant_access_expression":
            scope, name = node.children[0], node.children[-1]
            is_name = self._text(name).lower() == "class"
            return UNKNOWN_ROOT if is_name else self._member(scope, name, None, context, True)
        if kind == "function_call_expression":
            return self._function(field("function"), self.call(field("arguments")), context)
        if kind == "object_creation_expression":
            return self._creation(node, context)
        if kind in NAME_NODES:
            return Root(self._namespaces.qualified(self._text(node), CONSTANT, node.start_byte), 1)
        if kind == "subscript_expression":
            return Link(node.children[0], (facts.ELEMENT,))
        if kind in ("parenthesized_expression", "clone_expression") and (inner := operand(node)):
            return Link(inner)
        return UNKNOWN_ROOT

    def _member(
        self,
        holder: Node | None,
        name: Node | None,
        arguments: Node | None,
        context: Context,
        is_static: bool = False,
    ) -> Root | Link:
        if holder is None or name is None or name.type != "name" or name.named_child_count:
            return UNKNOWN_ROOT
        self._reader.consumed.add(name.id)
        steps = (self._text(name), self.call(arguments)) if arguments else (self._text(name),)
        if holder.type in NAME_NODES and is_static:
            self._reader.consumed.add(holder.id)
            root = self._namespaces.named_class(self._text(holder), holder.start_byte, context)
            return Root((*root.expr, *steps), root.written)
        if self._reader.source.endswith(b"(...)", 0, holder.end_byte):
            return UNKNOWN_ROOT
        return Link(holder, steps)

    def _function(self, called: Node | None, call: str, context: Context) -> Root:
        if called is not None and called.type in NAME_NODES:
            self._reader.consumed.add(called.id)
            return Root(
                (
                    *self._namespaces.qualified(self._text(called), FUNCTION, called.start_byte),
                    call,
                ),
                1,
            )
        if called is not None and called.type == "variable_name":
            closure = self._variables.variable(self._text(called)[1:], called.start_byte, context)
            if facts.last(closure) == _NOT_YET_CALLED:
                return Root((*closure[:-1], call), len(closure) - 1)
        return UNKNOWN_ROOT

    def _creation(self, node: Node, context: Context) -> Root:
        made = operand(node)
        holder = made if made and made.type == "anonymous_class" else node
        call = self.call(next((n for n in holder.children if n.type == "arguments"), None))
        if holder is made:
            leaf = self.anonymous_name(holder, context)
            name = f"{context.owner}.{leaf}" if context.owner else leaf
            return Root((facts.SYMBOL, name, call), 2)
        if made is None or made.type not in NAME_NODES:
            return UNKNOWN_ROOT
        self._reader.consumed.add(made.id)
        root = self._namespaces.named_class(self._text(made), made.start_byte, context)
        return Root(facts.then(root.expr, call), root.written)

    def anonymous_name(self, node: Node, context: Context) -> str:
        if node.id not in self._anonymous:
            clauses = (
                n for n in node.children if n.type in ("base_clause", "class_interface_clause")
            )
            base = self._text(operand(next(clauses, None))).rpartition("\\")[2] or "class"
            key = (context.owner, base)
            count = self._anonymous_counts[key] = self._anonymous_counts.get(key, 0) + 1
            self._anonymous[node.id] = f"new {base}" if count == 1 else f"new {base} {count}"
        return self._anonymous[node.id]

    def call(self, arguments: Node | None) -> str:
        positional, rest = 0, []
        for argument in operands(arguments):
            if argument.type == "variadic_placeholder":
                return _NOT_YET_CALLED
            if name := argument.child_by_field_name("name"):
                rest.append(self._text(name))
            elif self._reader.source.startswith(b"...", argument.start_byte):
                rest += [] if "*" in rest else ["*", "**"]
            else:
                positional += 1
        return facts.call_step(positional, rest)

    def on_scoped(self, node: Node) -> None:
        """Where a chain names no member, its class is a reference of its own."""
        scope, name = node.children[0], node.child_by_field_name("name") or node.children[-1]
        is_string = node.type.startswith("class_constant") and self._text(name).lower() == "class"
        name = name.children[-1] if node.type.startswith("scoped_property") else name
        if scope.type in NAME_NODES and (
            is_string or name.type != "name" or name.named_child_count
        ):
            self._namespaces.on_class(scope, "lenient" if is_string else "")
