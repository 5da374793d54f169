"""JavaScript's functions and their parameters."""

from tree_sitter import Node

from gate.languages.typescript.read.expressions import Expressions, extended
from gate.languages.typescript.read.shapes import Shapes
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr, Parameter
from gate.syntax.module_reader import ModuleReader
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import Scope
from gate.syntax.trees import has_child, operand, operands

FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})


class Functions:
    """Opens the scope of each function, and reads its signature."""

    def __init__(self, file: ModuleReader, expressions: Expressions, shapes: Shapes) -> None:
        self._shapes = shapes
        self._file = file
        self._expressions = expressions

    def enter(
        self,
        node: Node,
        context: Context,
        draft: Draft | None = None,
        receiver: Expr | None = None,
    ) -> None:
        """Open a function's scope and bind its parameters."""
        file = self._file
        file.consumed.add(node.id)
        scope = file.enter_scope(node, "function", context).scope
        if node.type != "arrow_function" or receiver:
            scope.names["this"] = receiver or OPAQUE
            scope.names["super"] = (facts.SUPER, facts.subject(receiver)) if receiver else OPAQUE
        if node.type in FUNCTIONS and (name := node.child_by_field_name("name")):
            scope.bind(file.consume(name), OPAQUE)
        self.type_parameters(node, scope)
        parameters = self._parameters(node, scope, receiver)
        is_async, returned = has_child(node, "async"), node.child_by_field_name("return_type")
        result = self._expressions.annotated(returned, scope, is_async) if returned else OPAQUE
        self._shapes.returns(
            node, OPAQUE if "generator" in node.type or has_child(node, "*") else result
        )
        if draft is not None:
            first = operand(node.child_by_field_name("parameters"))
            pattern = first and first.child_by_field_name("pattern")
            is_plain = pattern and pattern.type in ("identifier", "object_pattern")
            if first and is_plain and draft.kind == "function":
                self._shapes.declare(draft, first.child_by_field_name("type"), scope)
            draft.parameters = parameters
            draft.flags |= facts.ASYNC if is_async else 0
            draft.flags |= 0 if node.child_by_field_name("body") else facts.OVERLOAD
            draft.value = result

    def type_parameters(self, node: Node, scope: Scope) -> None:
        for parameter in operands(node.child_by_field_name("type_parameters")):
            scope.bind(self._file.consume(parameter.child_by_field_name("name")), OPAQUE)

    def _parameters(self, node: Node, scope: Scope, receiver: Expr | None) -> tuple[Parameter, ...]:
        lone = node.child_by_field_name("parameter")
        found: list[Parameter] = []
        for parameter in [lone] if lone else operands(node.child_by_field_name("parameters")):
            pattern = parameter.child_by_field_name("pattern") or parameter
            annotation = parameter.child_by_field_name("type")
            if pattern.type == "this":
                scope.names["this"] = OPAQUE
                continue
            value = (
                self._expressions.annotated(annotation, scope)
                if pattern.type == "identifier"
                else OPAQUE
            )
            names = [self._file.consume(name) for name, _ in self._expressions.binders(pattern)]
            if annotation and pattern.type == "object_pattern":
                self._take_apart(pattern, annotation, scope)
            else:
                for name in names:
                    scope.bind(name, value)
            if receiver and has_child(parameter, "accessibility_modifier", "readonly"):
                self._file.members[facts.subject(receiver)].bind(names[0] if names else "?", value)
            optional = (
                parameter.type in ("optional_parameter", "assignment_pattern")
                or parameter.child_by_field_name("value") is not None
                # A parameter that accepts `void` may be left out, and a type variable may be that.
                or self._may_be_void(annotation, scope)
            )
            is_rest = pattern.type == "rest_pattern"
            shown = names[0] if names and (is_rest or pattern.type != "object_pattern") else "{…}"
            found.append(Parameter(shown, "rest" if is_rest else "positional", optional))
        return tuple(found)

    def _take_apart(self, pattern: Node, annotation: Node, scope: Scope) -> None:
        whole = self._expressions.annotated(annotation, scope)
        inline = self._shapes.read(annotation, scope) if whole is OPAQUE else None
        for name, keys in self._expressions.binders(pattern):
            self._shapes.take_apart(whole, keys, name)
            value = extended(whole, keys)
            if inline and keys and not inline.bases:
                value = extended(inline.members.get(keys[0], OPAQUE), keys[1:])
            scope.bind(self._file.text(name), value)

    def _may_be_void(self, annotation: Node | None, scope: Scope) -> bool:
        parts = [part.strip() for part in self._file.text(annotation).lstrip(":").split("|")]
        holders = (scope.holder(part, 0) for part in parts)
        return "void" in parts or any(
            h is not None and h is not scope and h.kind == "block" for h in holders
        )


def body_start(node: Node) -> int:
    body = node.child_by_field_name("body")
    return body.start_byte if body else node.end_byte
