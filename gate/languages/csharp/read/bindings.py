"""C#'s local names, and the members that initializers and patterns name without a receiver."""

from itertools import pairwise

from tree_sitter import Node

from gate.languages.csharp import ATTRIBUTE, ITERATED
from gate.languages.csharp.read.expressions import CSharpExpressions, is_getter
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.scopes import Scope, settle
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import Root

Given = tuple[facts.Parameter, Expr, Node]  # a parameter, its value and where it is written
_DEEPEST_INITIALIZER = 8


class CSharpBindings(CSharpExpressions):
    def on_scope(self, node: Node, kind: str) -> None:
        if kind == "program":
            self._program(node)
            return
        inner = self.enter_scope(node, "function" if kind == "function" else "block")
        if node.type == "accessor_declaration" and not is_getter(node):
            own = self.defined.get(inner.owner)
            self.declare("value", settle(own.value) if own else OPAQUE, inner.scope)
        elif kind == "function":
            self.use_type(node.child_by_field_name("type"), inner)
            for given in node.children_by_field_name("parameters"):
                if given.type == "implicit_parameter":
                    self.declare(self.spelling(given), OPAQUE, inner.scope)
                self.bind_parameters(given, inner)
        elif node.type == "block":
            # A local function can be called before its place.
            for part in (c for c in node.named_children if c.type == "local_function_statement"):
                name = self.spelling(part.child_by_field_name("name"))
                self.declare(name, (facts.SYMBOL, f"{inner.owner}.{name}".lstrip(".")), inner.scope)

    def _program(self, statement: Node) -> None:
        """Top-level statements share a scope, which the types after them do not see."""
        if self.context.scope is self.module and statement.parent:
            end = max(c.end_byte for c in statement.parent.children if c.type == statement.type)
            inner = self.context._replace(scope=Scope("block", self.module))
            self.enter(statement.start_byte, end, inner)

    def parameters(self, given: Node | None, context: Context) -> list[Given]:
        found: list[Given] = []
        for node in operands(given):
            if node.type == "parameter":
                name, written = map(node.child_by_field_name, ("name", "type"))
                marks = [self.text(c) for c in node.children if c.type in ("attribute_list", "=")]
                is_optional = any(mark == "=" or "Optional" in mark for mark in marks)
                parameter = facts.Parameter(self.take(name), "either", is_optional)
                if parameter[0] == "__arglist":
                    parameter = facts.Parameter(parameter.name, "rest", True)
                found.append((parameter, self.type_of(written, context), node))
        # The grammar gives a `params` parameter no node of its own.
        if given and (name := given.child_by_field_name("name")):
            value = self.declared_type(given.child_by_field_name("type"), context)
            found.append((facts.Parameter(self.take(name), "rest", True), value, name))
        return found

    def bind_parameters(self, given: Node | None, context: Context) -> list[Given]:
        found = self.parameters(given, context)
        for (name, _, _), value, _ in found:
            self.declare(name, value, context.scope)
        return found

    def on_binding(self, node: Node, _: str) -> None:
        context, field = self.context, node.child_by_field_name
        value = self.declared_type(field("type"), context)
        if node.type == "variable_declaration":
            self._variables(node, value)
        elif node.type == "foreach_statement":
            inner, left = self.enter_scope(node, "block"), field("left")
            if self.text(field("type")) == "var":
                value = self.value_of(field("right"), context, ITERATED)
            if left and left.type == "identifier":
                self.declare(
                    self.take(left), value, inner.scope, (field("body") or node).start_byte
                )
        else:
            for name in node.children_by_field_name("name"):
                if name.type == "identifier":
                    self.declare(self.take(name), value, context.scope, name.start_byte)

    def _variables(self, node: Node, declared: Expr) -> None:
        context, scope = self.context, self.context.scope
        section = node.parent and node.parent.parent
        if section and section.type == "switch_section":
            scope = scope.parent or scope  # the other sections see it too
        is_inferred = self.text(node.child_by_field_name("type")).split()[-1:] == ["var"]
        for declarator in (c for c in operands(node) if c.type == "variable_declarator"):
            value = self.held_by(initializer(declarator), context) if is_inferred else declared
            name = self.take(declarator.child_by_field_name("name"))
            self.declare(name, value, scope, declarator.start_byte)

    def on_keys(self, node: Node, _: str) -> None:
        context, outer, parts = self.context, node.parent, operands(node)
        keys: list[Node | None]
        if node.type == "initializer_expression":
            if outer is None or "array" in outer.type or "stackalloc" in outer.type:
                return
            holder = self._initialized(node, context)
            keys = [
                p.child_by_field_name("left") for p in parts if p.type == "assignment_expression"
            ]
        elif node.type == "with_expression":
            holder, keys = self.value_of(operand(node), context), list(map(operand, parts[1:]))
        elif node.type == "attribute_argument_list":
            name = self.peek_type_name(outer and outer.child_by_field_name("name"), context)[0]
            holder = facts.then(name.expr, facts.call_step(0, ("*", ATTRIBUTE)))
            for part in parts:
                self.consume(part.child_by_field_name("name"))
            keys = [_before(part, "=") for part in parts]
        elif node.type == "anonymous_object_creation_expression":
            holder, children = OPAQUE, node.children
            keys = [a for a, b in pairwise(children) if b.type == "="]
        else:
            is_named = node.type == "property_pattern_clause" and outer
            holder = self.type_of(
                outer.child_by_field_name("type") if outer and is_named else None, context
            )
            keys = [_before(part, ":") for part in parts]
        for key in filter(None, keys):
            if key.type in ("identifier", "member_access_expression"):
                self.consume_all(key)
                names = "".join(self.text(key).replace("@", "").split()).split(".")
                self.refer(Root((*holder, *names), len(holder)), key, context)

    def _initialized(self, node: Node, context: Context) -> Expr:
        """The object whose members an initializer sets. `Inner = { … }` sets those of a member."""
        steps: list[str] = []
        outer = node.parent
        while outer and outer.type == "assignment_expression" and len(steps) < _DEEPEST_INITIALIZER:
            left = outer.child_by_field_name("left")
            if left is None or left.type != "identifier":
                return OPAQUE
            steps.insert(0, self.spelling(left))
            outer = outer.parent and outer.parent.parent
        is_new = outer and outer.type.endswith("object_creation_expression")
        return facts.then(self.held_by(outer, context), *steps) if is_new else OPAQUE


def initializer(declarator: Node) -> Node | None:
    has_value = any(child.type == "=" for child in declarator.children)
    return operands(declarator)[-1] if has_value and operands(declarator)[1:] else None


def _before(node: Node, separator: str) -> Node | None:
    return operand(node) if any(child.type == separator for child in node.children) else None
