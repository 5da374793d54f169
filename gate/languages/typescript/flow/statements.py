"""How values move through JavaScript's declarations. A name holds all that it is ever given."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from gate.languages.typescript.flow.expressions import Expressions
from gate.languages.typescript.flow.types import TYPE, Types
from gate.languages.typescript.read.functions import body_start
from gate.syntax import facts
from gate.syntax.flow_reader import FlowWalker
from gate.syntax.terms import (
    NOTHING,
    STATIC,
    Derived,
    Either,
    Expected,
    Flows,
    Function,
    Items,
    Names,
    Parameter,
    Term,
    either,
    sequence,
)
from gate.syntax.trees import has_child, operand, operands

_METHODS = ("method_definition", "method_signature", "abstract_method_signature")
_FIELDS = ("field_definition", "public_field_definition", "property_signature")


class ScriptFlows:
    """Reads a TypeScript or JavaScript file's statements and declarations into terms."""

    def __init__(self, walk: FlowWalker) -> None:
        self._walk = walk
        self._types = Types(walk, self.function)
        self._values = Expressions(walk, self._types)
        walk.register(self, self._types, self._values)
        self._returned: list[Term] = []
        self._result = NOTHING  # what the function that is being read is to return
        self._hoisting = self._walk.module
        self._declared: set[Either] = set()  # names with a type, which is all that they say

    def read(self, root: Node) -> Flows:
        self._walk.visit(root)
        for scope, name, value in self._values.assigned:
            if (bound := scope.find(name)) and bound not in self._declared:
                bound.options.append(value)
        return self._walk.flows

    @contextmanager
    def _inner_scope(self) -> Iterator[Names]:
        outer, self._walk.scope = self._walk.scope, Names(self._walk.scope)
        yield self._walk.scope
        self._walk.scope = outer

    def _declare(self, name: Node, value: Term, scope: Names, is_typed: bool = False) -> None:
        leaf = self._walk.text(name)
        scope.add(leaf, value)
        self._declared.update([scope.bound[leaf]] if is_typed else [])
        if symbol := self._walk.symbol_named(name):
            self._walk.flows.values[symbol.name] = scope.bound[leaf]
        elif scope is self._walk.module:  # the symbols of a pattern's names all have one span
            self._walk.flows.values[leaf] = scope.bound[leaf]

    # Statements.

    def on_statement_block(self, node: Node) -> None:
        with self._inner_scope():
            self._walk.visit_all(node.named_children)

    on_for_statement = on_switch_body = on_statement_block

    def on_for_in_statement(self, node: Node) -> None:
        """Also a `catch` clause, which binds names for its body in the same way."""
        listed, left = self._walk.part(node, "right"), node.child_by_field_name("left")
        element = Derived("element", listed) if has_child(node, "of") else NOTHING
        with self._inner_scope() as scope:
            if left and not node.child_by_field_name("kind"):
                self._values.assign(left, element)
            else:
                for name, bound in self._values.binders(
                    left or node.child_by_field_name("parameter"), element
                ):
                    scope.add(self._walk.text(name), bound)
            self._walk.part(node, "body")

    on_catch_clause = on_for_in_statement

    def on_variable_declarator(self, node: Node) -> None:
        is_typed = node.child_by_field_name("type") is not None
        declared = self._walk.part(node, "type")
        value = self._values.typed(node.child_by_field_name("value"), declared)
        is_hoisted = node.parent is not None and node.parent.type == "variable_declaration"
        bound = declared if is_typed and not isinstance(value, Function) else value
        for name, part in self._values.binders(node.child_by_field_name("name"), bound):
            self._declare(name, part, self._hoisting if is_hoisted else self._walk.scope, is_typed)

    def on_return_statement(self, node: Node) -> None:
        self._returned.append(self._values.typed(operand(node), self._result))

    def on_import_statement(self, node: Node) -> None:
        """The graph knows what an imported name stands for."""

    def on_export_statement(self, node: Node) -> None:
        value, symbol = self._walk.part(node, "value"), self._walk.symbol_at(node.start_byte)
        if symbol and symbol.start == node.start_byte and value is not NOTHING:
            self._walk.flows.values.setdefault(symbol.name, value)
        self._walk.part(node, "declaration")

    def on_type_alias_declaration(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        with self._inner_scope():
            self._types.type_parameters(node)
            value = self._walk.part(node, "value")
        self._walk.scope.add(TYPE + self._walk.text(name), value)
        if symbol := self._walk.symbol_named(name):
            self._walk.flows.aliases[symbol.name] = value

    # Functions.

    def on_function_declaration(self, node: Node) -> None:
        if name := node.child_by_field_name("name"):
            self._declare(name, self.function(node), self._walk.scope)

    on_generator_function_declaration = on_function_signature = on_function_declaration

    def on_arrow_function(self, node: Node) -> Term:
        return self.function(node)

    on_function_expression = on_generator_function = on_method_definition = on_arrow_function

    def function(self, node: Node, receiver: str = "") -> Function:
        """`receiver` is the root of what `this` stands for, in a class's own functions."""
        expected, symbol = self._values.expected(node), self._walk.symbol_at(node.start_byte)
        function = Function(self._walk.path, "", is_getter=has_child(node, "get", "static get"))
        if symbol and symbol.kind in facts.CALLABLE_KINDS and symbol.body == body_start(node):
            function.name = symbol.name
            self._walk.flows.values.setdefault(symbol.name, function)
        outer = self._returned, self._values.yielded, self._result, self._hoisting
        with self._inner_scope() as scope:
            self._returned, self._values.yielded, self._hoisting = [], [], scope
            if node.type != "arrow_function":
                self._bind_this(receiver)
            if node.type == "function_expression" and (name := node.child_by_field_name("name")):
                scope.add(self._walk.text(name), function)
            self._types.type_parameters(node)
            self._parameters(node, function, expected)
            stated = node.child_by_field_name("return_type")
            declared = self._walk.visit(stated)
            self._result = Derived("awaited", declared if stated else Derived("result", expected))
            self._returned.append(
                self._values.typed(node.child_by_field_name("body"), self._result)
            )
            function.result = declared if stated else self._given(node)
        self._returned, self._values.yielded, self._result, self._hoisting = outer
        return function

    def _given(self, function: Node) -> Term:
        if has_child(function, "*"):
            return sequence(either(self._values.yielded))
        value = either(self._returned)
        is_async = has_child(function, "async")
        return Items("promise", others=Derived("awaited", value)) if is_async else value

    def _bind_this(self, receiver: str) -> None:
        self._walk.scope.add(
            "this", self._walk.fact(receiver, self._types.cls) if receiver else NOTHING
        )
        is_instance = receiver == facts.SELF
        self._walk.scope.add(
            "super", self._walk.fact(facts.SUPER, self._types.cls) if is_instance else NOTHING
        )

    def _parameters(self, node: Node, function: Function, expected: Term) -> None:
        lone = node.child_by_field_name("parameter")
        for item in [lone] if lone else operands(node.child_by_field_name("parameters")):
            pattern, stated = (
                item.child_by_field_name("pattern") or item,
                item.child_by_field_name("type"),
            )
            declared = self._walk.visit(stated) if stated else None
            if pattern.type == "this":
                self._walk.scope.bound["this"] = Either([declared or NOTHING])
                continue
            is_rest = pattern.type == "rest_pattern"
            parameter = Parameter(function, "", "rest" if is_rest else "positional", declared)
            parameter.default = self._walk.part(item, "value")
            value: Term = parameter
            if declared is None and expected is not NOTHING and not is_rest:
                value = either([Expected(expected, len(function.parameters), True), parameter])
            function.parameters.append(parameter)
            for name, bound in self._values.binders(pattern, value):
                self._walk.scope.add(self._walk.text(name), bound)
                self._declared.update(
                    [self._walk.scope.bound[self._walk.text(name)]] if stated else []
                )
            if self._types.cls and has_child(item, "accessibility_modifier", "readonly"):
                table = self._walk.flows.members.setdefault(self._types.cls, Names(None))
                table.add(self._walk.text(pattern), parameter)

    # Classes.

    def on_class(self, node: Node) -> Term:
        """Also an interface."""
        name, symbol = node.child_by_field_name("name"), self._walk.symbol_at(body_start(node))
        is_own = symbol and symbol.kind in facts.CLASS_KINDS and symbol.body == body_start(node)
        outer, self._types.cls = self._types.cls, symbol.name if symbol and is_own else ""
        value = self._walk.fact(facts.SYMBOL, self._types.cls) if self._types.cls else NOTHING
        with self._inner_scope() as scope:
            if name and node.type == "class":
                scope.add(self._walk.text(name), value)
            self._types.type_parameters(node)
            for part in node.named_children:
                if part.type == "extends_type_clause":
                    bases = self._walk.flows.extended.setdefault(self._types.cls, [])
                    bases += map(self._walk.visit, operands(part))
                elif part.type in ("class_heritage", "decorator"):
                    self._walk.visit(part)
            table = self._walk.flows.members.setdefault(self._types.cls, Names(None))
            for member in operands(node.child_by_field_name("body")):
                self._member(member, table)
        self._types.cls = outer
        if name and node.type != "class":
            self._walk.scope.add(TYPE + self._walk.text(name), Derived("instance", value))
            if node.type != "interface_declaration":
                self._walk.scope.add(self._walk.text(name), value)
        return value

    on_class_declaration = on_abstract_class_declaration = on_interface_declaration = on_class

    def _member(self, node: Node, table: Names) -> None:
        is_static = has_child(node, "static", "static get")
        receiver = (facts.CLASS if is_static else facts.SELF) if self._types.cls else ""
        named = node.child_by_field_name("name") or node.child_by_field_name("property")
        key = (STATIC if is_static else "") + self._types.key(named)
        if node.type in _METHODS:
            function = self.function(node, receiver)
            table.add(key, NOTHING if has_child(node, "set") else function)
            return
        with self._inner_scope():
            self._bind_this(receiver)
            if node.type not in _FIELDS:
                self._walk.visit(node)
                return
            stated, given = node.child_by_field_name("type"), node.child_by_field_name("value")
            declared = self._walk.visit(stated)
            value = self._values.typed(given, declared)
        if isinstance(declared, Function) and (symbol := self._walk.symbol_named(named)):
            declared.name = symbol.name  # a member of a function's type is called like a method
        if stated or given:
            table.add(key, declared if stated else value)
