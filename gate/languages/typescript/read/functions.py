"""Functions, classes and their members."""

from tree_sitter import Node

from gate.languages.typescript.read.expressions import Expressions, has_token, without_casts
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr, Parameter
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import Scope, Value
from gate.syntax.trees import operand, operands

FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
_METHODS = frozenset({"method_definition", "method_signature", "abstract_method_signature"})
_FIELDS = frozenset({"field_definition", "public_field_definition", "property_signature"})


class Functions(Expressions):
    # Members that will become symbols when the sweep reaches them: node id to the table that they
    # join, their owner's draft (None at the top of a file), and where their decorators begin.
    expected: dict[int, tuple[dict[str, Value], Draft | None, list[Node]]]

    def function(
        self,
        node: Node,
        context: Context,
        draft: Draft | None = None,
        receiver: Expr | None = None,
    ) -> None:
        """Open a function's scope and bind its parameters."""
        self.consumed.add(node.id)
        scope = self.enter_scope(node, "function", context).scope
        if node.type != "arrow_function" or receiver:
            scope.names["this"] = receiver or OPAQUE
            scope.names["super"] = (facts.SUPER, receiver[1]) if receiver else OPAQUE
        if node.type in FUNCTIONS and (name := node.child_by_field_name("name")):
            scope.bind(self.consume(name), OPAQUE)
        self.type_parameters(node, scope)
        parameters = self._parameters(node, scope, receiver)
        if draft is not None:
            is_async = has_token(node, "async")
            draft.parameters = parameters
            draft.flags |= facts.ASYNC if is_async else 0
            draft.flags |= 0 if node.child_by_field_name("body") else facts.OVERLOAD
            draft.value = self.annotated(node.child_by_field_name("return_type"), scope, is_async)

    def type_parameters(self, node: Node, scope: Scope) -> None:
        for parameter in operands(node.child_by_field_name("type_parameters")):
            scope.bind(self.consume(parameter.child_by_field_name("name")), OPAQUE)

    def _parameters(self, node: Node, scope: Scope, receiver: Expr | None) -> tuple[Parameter, ...]:
        lone = node.child_by_field_name("parameter")
        found: list[Parameter] = []
        for parameter in [lone] if lone else operands(node.child_by_field_name("parameters")):
            pattern = parameter.child_by_field_name("pattern") or parameter
            annotation = parameter.child_by_field_name("type")
            if pattern.type == "this":
                scope.names["this"] = OPAQUE
                continue
            value = self.annotated(annotation, scope) if pattern.type == "identifier" else OPAQUE
            names = [self.consume(name) for name, _ in self.binders(pattern)]
            for name in names:
                scope.bind(name, value)
            if receiver and has_token(parameter, "accessibility_modifier", "readonly"):
                self.members[receiver[1]].bind(names[0] if names else "?", value)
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

    def _may_be_void(self, annotation: Node | None, scope: Scope) -> bool:
        parts = [part.strip() for part in self.text(annotation).lstrip(":").split("|")]
        holders = (scope.holder(part, 0) for part in parts)
        return "void" in parts or any(
            h is not None and h is not scope and h.kind == "block" for h in holders
        )

    def class_body(self, node: Node, context: Context, draft: Draft | None) -> None:
        """Open a class or an interface, and expect its members."""
        self.consumed.add(node.id)
        scope = self.enter_scope(node, "block", context).scope
        scope.names["this"] = scope.names["super"] = OPAQUE
        self.type_parameters(node, scope)
        if node.type == "class" and (name := node.child_by_field_name("name")):
            scope.bind(self.consume(name), (facts.SYMBOL, draft.name) if draft else OPAQUE)
        if draft is None:
            return
        draft.bases = [self.written(base, scope=scope) for base in _bases(node)]
        table = self.members.setdefault(draft.name, Scope("block", None)).names
        decorators: list[Node] = []
        for member in operands(node.child_by_field_name("body")):
            if member.type == "decorator":
                decorators.append(member)
                continue
            if member.type in _METHODS or member.type in _FIELDS:
                self.expected[member.id] = (table, draft, decorators)
            elif member.type == "index_signature":
                draft.flags |= facts.OPEN
            elif member.type in ("call_signature", "construct_signature"):
                draft.flags |= facts.OPEN  # it has the members of a function too
            decorators = []

    def decorate(self, draft: Draft, *holders: Node, before: list[Node] | None = None) -> None:
        found = [
            *(before or ()),
            *(d for h in holders for d in h.children_by_field_name("decorator")),
        ]
        draft.decorators = [self.written(operand(decorator)) for decorator in found]
        if found:
            draft.flags |= facts.WRAPPED
            draft.start = min(draft.start, found[0].start_byte)

    def member(self, node: Node) -> None:
        """A method or field of a class, an interface or a named object."""
        if node.id not in self.expected:
            if node.type in _METHODS:
                self.function(node, self.context)
            return
        table, owner, decorators = self.expected.pop(node.id)
        named = next(filter(None, map(node.child_by_field_name, ("name", "property", "key"))), node)
        leaf = self.key(named) or "".join(self.text(named).split())[:80]
        value = without_casts(node.child_by_field_name("value"))
        is_method = node.type in _METHODS
        function = node if is_method else value if value and value.type in FUNCTIONS else None
        head = next((child for child in node.children if child.type != "decorator"), node)
        annotation = node.child_by_field_name("type")
        body = body_start(function) if function else (annotation or named).end_byte
        kind = "field" if function is None else "method" if owner else "function"
        draft, context = self.define(leaf, kind, node, head, body, self._flags(node, leaf, owner))
        self.decorate(draft, node, before=decorators)
        table[leaf] = (facts.SYMBOL, draft.name)
        receiver = None
        if owner and owner.kind == "class":
            receiver = (facts.CLASS if draft.flags & facts.STATIC else facts.SELF, owner.name)
        if function is not None:
            self.function(function, context, draft, receiver)
            # Callers go by a declared type: the field's, or that of the object around it.
            in_typed_object = owner and owner.kind != "class" and owner.flags & facts.WRAPPED
            draft.flags |= facts.WRAPPED if annotation or in_typed_object else 0
        else:
            scope = self.enter_scope(node, "function", context).scope
            scope.names["this"] = receiver or OPAQUE
            is_fixed = annotation is None and self.language.is_typed
            plain = (
                self.written(node.child_by_field_name("value"), scope=scope) if is_fixed else OPAQUE
            )
            draft.value = self.annotated(annotation, scope) if annotation else plain

    def _flags(self, node: Node, leaf: str, owner: Draft | None) -> int:
        access = [self.text(c) for c in node.children if c.type == "accessibility_modifier"]
        hidden = leaf.startswith(("#", "_")) or leaf == "constructor" or "private" in access
        return (
            (0 if hidden else facts.PUBLIC)
            | (facts.STATIC if has_token(node, "static", "static get") else 0)
            | (facts.PROPERTY if has_token(node, "get", "set", "static get") else 0)
        )

    def object_members(self, node: Node, table: dict[str, Value], owner: Draft | None) -> bool:
        """Expect an object literal's functions as symbols. Says whether all its keys are plain."""
        plain = True
        for member in operands(node):
            named = member.child_by_field_name("key") or member.child_by_field_name("name")
            key = self.key(named or member) if member.type != "spread_element" else None
            value = member.child_by_field_name("value")
            inner = without_casts(value)
            if key is None:
                plain = False
            elif member.type == "method_definition" or (inner and inner.type in FUNCTIONS):
                self.expected[member.id] = (table, owner, [])
            else:
                table[key] = self.value(value or member)
        return plain


def body_start(node: Node) -> int:
    body = node.child_by_field_name("body")
    return body.start_byte if body else node.end_byte


def _bases(node: Node) -> list[Node | None]:
    bases: list[Node | None] = []
    for part in node.named_children:
        if part.type == "extends_type_clause":
            bases += [base.child_by_field_name("name") or base for base in operands(part)]
        elif part.type == "class_heritage":
            for clause in operands(part):
                if clause.type == "extends_clause":
                    bases.append(clause.child_by_field_name("value"))
                elif clause.type != "implements_clause":
                    bases.append(clause)
    return bases
