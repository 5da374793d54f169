"""C#'s parameters and local variables."""

from typing import NamedTuple

from tree_sitter import Node

from gate.languages.csharp import ITERATED
from gate.languages.csharp.read.targets import Targets, is_getter
from gate.languages.csharp.read.type_names import TypeNames
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.scopes import Scope, settle
from gate.syntax.trees import has_child, operands
from gate.syntax.typed_reader import TypedReader


class Declared(NamedTuple):
    """A parameter, a value of its type, and where it is written."""

    parameter: facts.Parameter
    value: Expr
    node: Node


class Variables:
    """Binds a file's local names to their types, or else to their first values."""

    def __init__(self, reader: TypedReader, types: TypeNames, targets: Targets) -> None:
        self._reader, self._types, self._targets = reader, types, targets

    def open_scope(self, node: Node, kind: str) -> None:
        reader = self._reader
        if kind == "program":
            self._program(node)
            return
        inner = reader.enter_scope(node, "function" if kind == "function" else "block")
        if node.type == "accessor_declaration" and not is_getter(node):
            own = self._targets.defined.get(inner.owner)
            reader.declare("value", settle(own.value) if own else OPAQUE, inner.scope)
        elif kind == "function":
            self._types.use_type(node.child_by_field_name("type"), inner)
            for given in node.children_by_field_name("parameters"):
                if given.type == "implicit_parameter":
                    reader.declare(reader.spelling(given), OPAQUE, inner.scope)
                self.bind_parameters(given, inner)
        elif node.type == "block":
            # A local function can be called before its place.
            for part in (c for c in node.named_children if c.type == "local_function_statement"):
                name = reader.spelling(part.child_by_field_name("name"))
                reader.declare(
                    name, facts.of_symbol(f"{inner.owner}.{name}".lstrip(".")), inner.scope
                )

    def _program(self, statement: Node) -> None:
        """Top-level statements share a scope, which the types after them do not see."""
        reader = self._reader
        if reader.context.scope is reader.module and statement.parent:
            end = max(c.end_byte for c in statement.parent.children if c.type == statement.type)
            inner = reader.context._replace(scope=Scope("block", reader.module))
            reader.enter(statement.start_byte, end, inner)

    def parameters(self, given: Node | None, context: Context) -> list[Declared]:
        reader = self._reader
        found: list[Declared] = []
        for node in operands(given):
            if node.type == "parameter":
                name, written = map(node.child_by_field_name, ("name", "type"))
                marks = [reader.text(c) for c in node.children if c.type in ("attribute_list", "=")]
                is_optional = any(mark == "=" or "Optional" in mark for mark in marks)
                parameter = facts.Parameter(reader.take(name), "either", is_optional)
                if parameter.name == "__arglist":
                    parameter = facts.Parameter(parameter.name, "rest", True)
                found.append(Declared(parameter, reader.type_of(written, context), node))
        # The grammar gives a `params` parameter no node of its own.
        if given and (name := given.child_by_field_name("name")):
            value = self._types.declared_type(given.child_by_field_name("type"), context)
            found.append(Declared(facts.Parameter(reader.take(name), "rest", True), value, name))
        return found

    def bind_parameters(self, given: Node | None, context: Context) -> list[Declared]:
        found = self.parameters(given, context)
        for parameter, value, _ in found:
            self._reader.declare(parameter.name, value, context.scope)
        return found

    def bind(self, node: Node, _: str) -> None:
        reader = self._reader
        context, field = reader.context, node.child_by_field_name
        value = self._types.declared_type(field("type"), context)
        if node.type == "variable_declaration":
            self._variables(node, value)
        elif node.type == "foreach_statement":
            inner, left = reader.enter_scope(node, "block"), field("left")
            if reader.text(field("type")) == "var":
                value = reader.value_of(field("right"), context, ITERATED)
            if left and left.type == "identifier":
                reader.declare(
                    reader.take(left), value, inner.scope, (field("body") or node).start_byte
                )
        else:
            for name in node.children_by_field_name("name"):
                if name.type == "identifier":
                    reader.declare(reader.take(name), value, context.scope, name.start_byte)

    def _variables(self, node: Node, declared: Expr) -> None:
        reader = self._reader
        context, scope = reader.context, reader.context.scope
        section = node.parent and node.parent.parent
        if section and section.type == "switch_section":
            scope = scope.parent or scope  # the other sections see it too
        is_inferred = reader.text(node.child_by_field_name("type")).split()[-1:] == ["var"]
        for declarator in (c for c in operands(node) if c.type == "variable_declarator"):
            value = (
                self._targets.held_by(initializer(declarator), context) if is_inferred else declared
            )
            name = reader.take(declarator.child_by_field_name("name"))
            reader.declare(name, value, scope, declarator.start_byte)


def initializer(declarator: Node) -> Node | None:
    has_value = has_child(declarator, "=")
    return operands(declarator)[-1] if has_value and operands(declarator)[1:] else None
