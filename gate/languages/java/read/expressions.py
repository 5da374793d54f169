"""Java's expressions, types and local variables."""

import re
from typing import ClassVar

from tree_sitter import Node

from gate.languages.java.read.patterns import stretches
from gate.languages.java.read.tokens import CONTAINERS
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root, TypedReader

_ANNOTATIONS = ("annotation", "marker_annotation")
_NAMED_TYPES = ("type_identifier", "scoped_type_identifier")


class JavaExpressions(TypedReader):
    CONTAINERS = CONTAINERS
    COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*[\s\S]*?\*/')
    MEMBERS: ClassVar[dict[str, tuple[str, str]]] = {"field_access": ("object", "field")}

    def link(self, node: Node, context: Context) -> Root | Link:
        kind, field = node.type, node.child_by_field_name
        if kind in ("this", "super"):
            return self.this(context, facts.SELF if kind == "this" else facts.SUPER)
        if kind == "method_invocation":
            return self._invocation(node, context)
        if kind == "field_access" and self.text(field("field")) in ("this", "super"):
            is_this = self.text(field("field")) == "this"
            return Root.given(self.instance(field("object"), context)) if is_this else UNKNOWN_ROOT
        if kind in ("scoped_type_identifier", "method_reference"):
            first, last = operands(node)[0], node.children[-1]
            return Link(first, () if last.type == "new" else (self.take(last),))
        if kind == "generic_type":
            return Link(operands(node)[0])
        if kind == "object_creation_expression":
            return self._creation(node)
        if kind == "explicit_constructor_invocation":
            own, is_super = self.container(context), self.text(field("constructor")) == "super"
            call = self.call(field("arguments"))
            return Root((facts.SUPER if is_super else facts.SYMBOL, own, call), 2)
        if kind in _ANNOTATIONS or (kind == "identifier" and _is_record_pattern(node)):
            name = field("name") or node
            self.consume_all(name)
            word, *rest = "".join(self.text(name).split()).split(".")
            root = self.name(word, node, context, is_type=True)
            return Root((*root.expr, *rest), root.written)
        if kind == "cast_expression":
            types = node.children_by_field_name("type")
            return Root.given(self.type_of(types[0], context) if len(types) == 1 else OPAQUE)
        if kind == "array_access" and (array := field("array")):
            return Link(array, (facts.ELEMENT,))
        if kind == "string_literal":
            return Root.given(facts.built_in("String"))
        return super().link(node, context)

    def _invocation(self, node: Node, context: Context) -> Root | Link:
        receiver, name = (
            node.child_by_field_name("object"),
            self.take(node.child_by_field_name("name")),
        )
        call = self.call(node.child_by_field_name("arguments"))
        if receiver is None:  # a local variable of its name does not hide a method
            place = facts.placed(
                facts.NAME, self.space_at(node.start_byte), self.container(context)
            )
            return Root((place, name, call), 1)
        if any(child.type == "super" and child != receiver for child in node.children):
            return Root((*OPAQUE, name, call), 2)  # `Interface.super.method()`
        return Link(receiver, (name, call))

    def _creation(self, node: Node) -> Root | Link:
        made, outer = node.child_by_field_name("type"), node.parent
        if made is None or node.children[0].type != "new":  # `outer.new Inner()`
            self.consume_all(made or node)
            return UNKNOWN_ROOT
        body = node.children[-1]
        if (
            body.type == "class_body"
            and outer
            and outer.type in ("method_invocation", "field_access")
        ):
            member = outer.child_by_field_name("name") or outer.child_by_field_name("field")
            if re.search(rf"\b{re.escape(self.text(member))}\b", self.text(body)):
                return UNKNOWN_ROOT  # it may be the anonymous class's own
        return Link(made, (self.call(node.child_by_field_name("arguments")),))

    def read_type(self, node: Node, context: Context) -> Expr:
        kind, parts = node.type, [p for p in operands(node) if p.type not in _ANNOTATIONS]
        if kind in _NAMED_TYPES:
            return self.instance(node, context)
        if kind == "generic_type":
            return self.instance(parts[0], context, operands(parts[-1]))
        if kind == "array_type":
            element = self.type_of(node.child_by_field_name("element"), context)
            return self.with_dimensions(element, node)
        is_bounded = kind == "wildcard" and any(part.type == "extends" for part in node.children)
        if parts and (is_bounded or kind in ("annotated_type", "superclass")):
            return self.type_of(parts[-1], context)
        return OPAQUE

    def with_dimensions(self, expr: Expr, declarator: Node) -> Expr:
        for _ in range(min(self.text(declarator.child_by_field_name("dimensions")).count("["), 4)):
            expr = facts.built_in("[]", expr)
        return expr

    def on_scope(self, node: Node, kind: str) -> None:
        inner = self.enter_scope(node, "function" if kind == "function" else "block")
        given = node.child_by_field_name("parameters") if kind == "function" else None
        if given is not None and given.type == "formal_parameters":
            self.parameters(given, inner)
        elif given is not None:
            for name in operands(given) or [given]:
                self.declare(self.take(name), OPAQUE, inner.scope)

    def parameters(self, given: Node | None, context: Context) -> tuple[facts.Parameter, ...]:
        found: list[facts.Parameter] = []
        for node in operands(given):
            if node.type == "formal_parameter":
                name, value = self.variable(node, node, context)
                found.append(facts.Parameter(name, "positional", False))
            elif node.type == "spread_parameter":
                *before, declarator = (p for p in operands(node) if p.type not in _ANNOTATIONS)
                name = self.take(declarator.child_by_field_name("name"))
                value = facts.built_in("[]", self.type_of(before[-1] if before else None, context))
                found.append(facts.Parameter(name, "rest", True))
            else:
                continue
            self.declare(name, value, context.scope)
        return tuple(found)

    def variable(self, declaration: Node, declarator: Node, context: Context) -> tuple[str, Expr]:
        name, written = (
            declarator.child_by_field_name("name"),
            declaration.child_by_field_name("type"),
        )
        if self.text(written) != "var":
            return self.take(name), self.with_dimensions(self.type_of(written, context), declarator)
        self.consume(written)
        value = declarator.child_by_field_name("value")
        if value is None or any(part.type == "class_body" for part in value.children):
            return self.take(name), OPAQUE
        is_loop = declaration.type == "enhanced_for_statement"
        return self.take(name), self.value_of(value, context, *[facts.ELEMENT] * is_loop)

    def on_binding(self, node: Node, _: str) -> None:
        context, field = self.context, node.child_by_field_name
        if node.type == "local_variable_declaration":
            for declarator in node.children_by_field_name("declarator"):
                self.declare(
                    *self.variable(node, declarator, context), context.scope, declarator.start_byte
                )
        elif node.type == "enhanced_for_statement":
            body = field("body") or node
            inner = self.enter_scope(node, "block")
            self.declare(*self.variable(node, node, context), inner.scope, body.start_byte)
        elif node.type == "resource" and field("name"):
            self.declare(*self.variable(node, node, context), context.scope, node.start_byte)
        elif node.type != "resource":
            self._pattern(node, context)

    def _pattern(self, node: Node, context: Context) -> None:
        parts = [part for part in operands(node) if part.type != "modifiers"]
        name = node.child_by_field_name("name")
        if node.type in ("type_pattern", "record_pattern_component") and len(parts) > 1:
            name = parts[-1]
        if name is None or len(parts) < 2:
            return
        written: Node | None = parts[-2]
        if written and written.type == "catch_type":
            written = operand(written) if len(operands(written)) == 1 else None
        value = OPAQUE if self.text(written) == "var" else self.type_of(written, context)
        key = self.take(name)
        if node.type == "catch_formal_parameter":
            self.declare(key, value, context.scope, node.start_byte)
            return
        for start, end, is_sure in stretches(node):
            self.declare_between(key, value if is_sure else OPAQUE, start, end)

    def on_guard(self, label: Node, _: str) -> None:
        """An enum's case names a constant of the subject's type, and nothing that is in scope."""
        switch = label.parent
        while switch and switch.type != "switch_expression":
            switch = switch.parent
        subject = self.value_of(switch and switch.child_by_field_name("condition"), self.context)
        self.refer(Root((*subject, self.take(label)), len(subject)), label, self.context)


def _is_record_pattern(node: Node) -> bool:
    following = node.next_sibling
    return following is not None and following.type == "record_pattern_body"
