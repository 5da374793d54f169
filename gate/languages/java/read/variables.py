"""Java's parameters, local variables and pattern variables."""

from typing import NamedTuple

from tree_sitter import Node

from gate.languages.java.read.patterns import stretches
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.trees import has_child, operand, operands
from gate.syntax.typed_reader import TypedReader

ANNOTATIONS = ("annotation", "marker_annotation")


class Variable(NamedTuple):
    """A declared name, and a value of its type."""

    name: str
    value: Expr


class Variables:
    """Binds a file's local names to their declared types."""

    def __init__(self, reader: TypedReader) -> None:
        self._reader = reader

    def open_scope(self, node: Node, kind: str) -> None:
        inner = self._reader.enter_scope(node, "function" if kind == "function" else "block")
        given = node.child_by_field_name("parameters") if kind == "function" else None
        if given is not None and given.type == "formal_parameters":
            self.parameters(given, inner)
        elif given is not None:
            for name in operands(given) or [given]:
                self._reader.declare(self._reader.take(name), OPAQUE, inner.scope)

    def bind(self, node: Node, _: str) -> None:
        reader = self._reader
        context, field = reader.context, node.child_by_field_name
        if node.type == "local_variable_declaration":
            for declarator in node.children_by_field_name("declarator"):
                reader.declare(
                    *self.variable(node, declarator, context), context.scope, declarator.start_byte
                )
        elif node.type == "enhanced_for_statement":
            body = field("body") or node
            inner = reader.enter_scope(node, "block")
            reader.declare(*self.variable(node, node, context), inner.scope, body.start_byte)
        elif node.type == "resource" and field("name"):
            reader.declare(*self.variable(node, node, context), context.scope, node.start_byte)
        elif node.type != "resource":
            self._pattern(node, context)

    def parameters(self, given: Node | None, context: Context) -> tuple[facts.Parameter, ...]:
        found: list[facts.Parameter] = []
        for node in operands(given):
            if node.type == "formal_parameter":
                name, value = self.variable(node, node, context)
                found.append(facts.Parameter(name, "positional", False))
            elif node.type == "spread_parameter":
                *before, declarator = (p for p in operands(node) if p.type not in ANNOTATIONS)
                name = self._reader.take(declarator.child_by_field_name("name"))
                value = facts.built_in(
                    "[]", self._reader.type_of(before[-1] if before else None, context)
                )
                found.append(facts.Parameter(name, "rest", True))
            else:
                continue
            self._reader.declare(name, value, context.scope)
        return tuple(found)

    def variable(self, declaration: Node, declarator: Node, context: Context) -> Variable:
        reader = self._reader
        name = declarator.child_by_field_name("name")
        written = declaration.child_by_field_name("type")
        if reader.text(written) != "var":
            value = reader.type_of(written, context)
            return Variable(reader.take(name), self.with_dimensions(value, declarator))
        reader.consume(written)
        source = declarator.child_by_field_name("value")
        if source is None or has_child(source, "class_body"):
            return Variable(reader.take(name), OPAQUE)
        is_loop = declaration.type == "enhanced_for_statement"
        value = reader.value_of(source, context, *[facts.ELEMENT] * is_loop)
        return Variable(reader.take(name), value)

    def with_dimensions(self, expr: Expr, declarator: Node) -> Expr:
        brackets = self._reader.text(declarator.child_by_field_name("dimensions"))
        for _ in range(min(brackets.count("["), 4)):
            expr = facts.built_in("[]", expr)
        return expr

    def _pattern(self, node: Node, context: Context) -> None:
        reader = self._reader
        parts = [part for part in operands(node) if part.type != "modifiers"]
        name = node.child_by_field_name("name")
        if node.type in ("type_pattern", "record_pattern_component") and len(parts) > 1:
            name = parts[-1]
        if name is None or len(parts) < 2:
            return
        written: Node | None = parts[-2]
        if written and written.type == "catch_type":
            written = operand(written) if len(operands(written)) == 1 else None
        value = OPAQUE if reader.text(written) == "var" else reader.type_of(written, context)
        key = reader.take(name)
        if node.type == "catch_formal_parameter":
            reader.declare(key, value, context.scope, node.start_byte)
            return
        for start, end, is_sure in stretches(node):
            reader.declare_between(key, value if is_sure else OPAQUE, start, end)
