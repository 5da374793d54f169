"""Declarations: what a statement defines, and whether it exports it."""

from tree_sitter import Node

from gate.languages.typescript import names
from gate.languages.typescript.read.expressions import extended, has_token, without_casts
from gate.languages.typescript.read.functions import FUNCTIONS, Functions, body_start
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, SYMBOL
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import Scope, Value, Written, settle
from gate.syntax.trees import operand, operands

KINDS = {
    "function_declaration": "function",
    "generator_function_declaration": "function",
    "function_signature": "function",
    "class_declaration": "class",
    "abstract_class_declaration": "class",
    "interface_declaration": "interface",
    "type_alias_declaration": "type",
    "enum_declaration": "enum",
    "internal_module": "namespace",
    "module": "namespace",
    "ambient_declaration": "ambient",
    "lexical_declaration": "variable",
    "variable_declaration": "variable",
}


class Definitions(Functions):
    namespaces: set[Scope]  # with the module, the scopes whose variables are symbols
    augmentations: list[tuple[int, int]]  # `declare global` and `declare module "x"`

    def on_definition(self, node: Node, kind: str) -> None:
        if kind == "member":
            self.member(node)
        elif kind == "statement":
            self.statement(node)
        else:
            self.declare(node, node)

    def statement(self, node: Node) -> None:
        raise NotImplementedError

    def declare(self, node: Node, whole: Node) -> list[tuple[str, Value]]:
        """Read a declaration that spans `whole`. Returns the names that it binds."""
        self.consumed.add(node.id)
        kind = KINDS.get(node.type)
        if kind == "ambient":
            return self._ambient(node, whole)
        if kind == "variable":
            return self._variables(node, whole)
        named = node.child_by_field_name("name")
        if kind is None or named is None:
            return []
        scope = self.context.scope
        if named.type == "string":
            self._augment(node)
            return []
        leaf = self.consume(named).partition(".")[0]
        head = next(child for child in node.children if child.type != "decorator")
        value = node.child_by_field_name("value")
        draft, context = self.define(
            leaf, kind, whole, head, value.start_byte if value else body_start(node)
        )
        self.bind_symbol(scope, leaf, draft)
        if kind in ("interface", "type"):
            draft.flags |= facts.ERASED
            context = context._replace(when="type")
        if kind == "function":
            self.function(node, context, draft)
        elif kind in ("class", "interface"):
            self.decorate(draft, *{whole, node})
            self.class_body(node, context, draft)
        elif kind == "type":
            self.type_parameters(node, self.enter_scope(node, "block", context).scope)
        elif kind == "enum":
            self._enum(node, draft, context)
        else:
            self._namespace(node, draft, context)
        return [(leaf, (SYMBOL, draft.name))]

    def _ambient(self, node: Node, whole: Node) -> list[tuple[str, Value]]:
        outer, self.context = self.context, self.context._replace(when="type")
        inner = operand(node)
        if inner is not None and inner.type == "statement_block":
            self._augment(inner)
        bound = self.declare(inner, whole) if inner and inner.type in KINDS else []
        self.context = outer
        return bound

    def _augment(self, node: Node) -> None:
        self.augmentations.append(node.byte_range)
        body = node.child_by_field_name("body") or node
        self.consumed.add(body.id)
        self.namespaces.add(self.enter_scope(body, "block").scope)

    def _enum(self, node: Node, draft: Draft, context: Context) -> None:
        draft.flags |= facts.INLINED if has_token(node, "const") else 0
        scope = self.enter_scope(node, "block", context).scope
        table = self.members.setdefault(draft.name, Scope("block", None)).names
        for member in operands(node.child_by_field_name("body")):
            scope.names[self.key(member.child_by_field_name("name") or member) or "?"] = OPAQUE
            self.expected[member.id] = (table, draft, [])

    def _namespace(self, node: Node, draft: Draft, context: Context) -> None:
        body = node.child_by_field_name("body")
        named = node.child_by_field_name("name")
        if named is not None and named.type != "identifier":
            self.unroll(named, True)
            draft.flags |= facts.OPEN
        if body is not None:
            self.consumed.add(body.id)
            scope = self.enter_scope(body, "block", context).scope
            # Every block of one name adds to one namespace.
            scope.names = self.members.setdefault(draft.name, scope).names
            self.namespaces.add(scope)

    def _variables(self, node: Node, whole: Node) -> list[tuple[str, Value]]:
        scope = self.context.scope
        if node.type == "variable_declaration" and scope not in self.namespaces:
            scope = scope.hoisting()
        is_top = self.context.scope is self.module or self.context.scope in self.namespaces
        declarators = operands(node)
        kind = "constant" if has_token(node, "const") else "variable"
        bound = []
        for declarator in declarators:
            span, head = (whole, node) if len(declarators) == 1 else (declarator, declarator)
            pattern = declarator.child_by_field_name("name")
            annotation = declarator.child_by_field_name("type")
            given = declarator.child_by_field_name("value")
            inner = without_casts(given)
            value = self.annotated(annotation, scope) if annotation else self.value(given)
            is_import = value[0] == facts.REQUIRE and facts.is_alias(settle(value))
            is_code = inner is not None and (inner.type in FUNCTIONS or inner.type == "class")
            for named, keys in self.binders(pattern):
                leaf, held = self.consume(named), extended(value, keys)
                if (is_top and not is_import) or (is_code and keys == []):
                    end = (annotation or pattern or named).end_byte
                    plain = given if keys == [] else None
                    draft = self.define_value(leaf, kind, span, head, end, plain, held)
                    draft.flags |= facts.WRAPPED if annotation or self._is_retyped(given) else 0
                    held = (SYMBOL, draft.name)
                elif keys and not isinstance(held, Written) and facts.is_alias(held):
                    self.module_uses.append((held, named, self.context))
                scope.bind(leaf, held)
                bound.append((leaf, held))
        return bound

    def _is_retyped(self, value: Node | None) -> bool:
        is_cast = value is not None and value.type == "as_expression"
        return is_cast and not self.text(value).endswith("as const")

    def define_value(
        self,
        leaf: str,
        kind: str,
        whole: Node,
        head: Node,
        end: int,
        given: Node | None,
        held: Value,
    ) -> Draft:
        """A symbol that is named by an assignment: a function, a class, an object or any value."""
        value = without_casts(given)
        form = value.type if value else ""
        if value is not None and (form in FUNCTIONS or form == "class"):
            kind, end = "class" if form == "class" else "function", body_start(value)
        draft, context = self.define(leaf, kind, whole, head, end)
        if value is not None and form == "class":
            self.class_body(value, context, draft)
        elif value is not None and form in FUNCTIONS:
            self.function(value, context, draft)
        else:
            draft.value = held
            if value is not None and form == "object":
                table = self.members.setdefault(draft.name, Scope("block", None)).names
                draft.flags |= 0 if self.object_members(value, table, draft) else facts.OPEN
        return draft

    def test_case(self, statement: Node, call: Node) -> None:
        """`it("…", …)` and its kin are symbols, named by their titles."""
        arguments = operands(call.child_by_field_name("arguments"))
        if not arguments:
            return
        steps = [step for step in self.unroll(call) if facts.is_name(step)]
        if steps[:2] == ["t", "test"]:
            steps = steps[1:]
        is_suite = steps[0] in names.SUITE_FUNCTIONS or steps[:2] == ["test", "describe"]
        if not is_suite and steps[0] not in names.TEST_FUNCTIONS:
            return
        title = self.literal(arguments[0])
        has_body = any(argument.type in FUNCTIONS for argument in arguments[1:])
        if has_body or (title is not None and (len(arguments) > 1 or steps[1:] in ([], ["todo"]))):
            leaf = " ".join((title or self.text(arguments[0]).strip("`")).split())[:200] or "?"
            leaf = leaf.replace("\\'", "'").replace('\\"', '"')
            self.define(
                leaf, "suite" if is_suite else "test", statement, call, arguments[0].end_byte
            )
