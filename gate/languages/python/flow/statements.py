"""How values move through Python's statements. A name holds what the paths to it have left."""

from tree_sitter import Node

from gate.languages.python.flow.bindings import Bindings, Body, State
from gate.languages.python.flow.expressions import Expressions
from gate.syntax import facts
from gate.syntax.facts import MODULE, SYMBOL, ParameterKind, Symbol
from gate.syntax.flow_reader import FlowWalker
from gate.syntax.terms import (
    NOTHING,
    Call,
    Constant,
    Derived,
    Either,
    Flows,
    Function,
    Items,
    Names,
    Narrowed,
    Parameter,
    Site,
    Term,
    either,
    sequence,
)
from gate.syntax.trees import operand, operands

_WRAPS = ("wraps", "functools.wraps")
_LEAVING = ("return_statement", "raise_statement", "continue_statement", "break_statement")


class PythonFlows:
    """Reads a Python file's statements and definitions into terms."""

    def __init__(self, walk: FlowWalker) -> None:
        self._walk, self._names = walk, Bindings(walk)
        walk.register(self, Expressions(walk, self._names))

    def read(self, root: Node) -> Flows:
        self._walk.visit(root)
        # Functions run, and other files import, once the module has run to its end.
        self._walk.module.bound = {
            name: Either([value]) for name, value in self._names.body.state.items()
        }
        for scope, name, value in self._names.rebound:
            scope.add(name, value)
        self._walk.flows.values |= self._walk.module.bound
        return self._walk.flows

    # Bindings.

    def on_assignment(self, node: Node) -> Term:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        value, name = self._walk.visit(right), self._walk.text(left)
        symbol = self._walk.symbol_at(node.start_byte)
        if isinstance(value, Function) and right and right.type == "lambda" and symbol:
            value.name = symbol.name if symbol.start == node.start_byte else ""
        annotation = node.child_by_field_name("type")
        if self._walk.text(annotation).endswith("TypeAlias") and symbol:
            self._walk.flows.aliases[symbol.name] = (
                self._names.annotation(right, is_late=True) or NOTHING
            )
            value = self._walk.fact(SYMBOL, symbol.name)
        declared = self._names.annotation(annotation, is_late=self._walk.scope is self._walk.module)
        self._names.assign(left, declared or value)
        if declared and self._names.body.is_class:
            self._names.body.annotated.add(name)
        return value

    def on_augmented_assignment(self, node: Node) -> None:
        if isinstance(self._walk.part(node, "left"), Constant):
            self._names.assign(node.child_by_field_name("left"), NOTHING)
        self._walk.part(node, "right")

    def on_import_statement(self, node: Node) -> None:
        source = "".join(self._walk.part_text(node, "module_name").split())
        for item in node.children_by_field_name("name"):
            alias = self._walk.part_text(item, "alias")
            name = self._walk.text(item.child_by_field_name("name") or item)
            if source:
                self._names.bind(alias or name, self._walk.fact(MODULE, source, name))
            else:
                module = name if alias else name.partition(".")[0]
                self._names.bind(alias or module, self._walk.fact(MODULE, module))

    on_import_from_statement = on_import_statement

    def on_global_statement(self, node: Node) -> None:
        for name in map(self._walk.text, operands(node)):
            scope = (
                self._walk.module if node.type == "global_statement" else self._walk.scope.parent
            )
            while scope and scope.parent and name not in scope.bound:
                scope = scope.parent
            self._names.body.outer[name] = scope or self._walk.module

    on_nonlocal_statement = on_global_statement

    def on_as_pattern(self, node: Node) -> None:
        value, around = self._walk.visit(operand(node)), node.parent
        is_caught = around is not None and around.type.startswith("except")
        if is_caught and isinstance(value, Items):
            value = Derived("element", value)
        bound = Derived("instance" if is_caught else "entered", value)
        self._names.assign(node.child_by_field_name("alias"), bound)

    def on_case_pattern(self, node: Node) -> None:
        pending = [node]
        while pending:
            part = pending.pop()
            is_class = part.type == "class_pattern"
            if part.type == "identifier":
                self._names.bind(self._walk.text(part), NOTHING)
            elif part.type != "dotted_name" or part.named_child_count == 1:
                pending += part.named_children[is_class or part.type == "keyword_pattern" :]

    # Branches.

    def on_if_statement(self, node: Node) -> None:
        before, ends = self._names.body.state, []
        failed: State | None = before
        for clause in [node, *node.children_by_field_name("alternative")]:
            test = clause.child_by_field_name("condition")
            self._names.body.state = failed or {}
            self._walk.visit(test)
            taken = self._walk.copy_of(self._names.body.state) | self._names.narrowings(test, True)
            failed = self._names.body.state | self._names.narrowings(test, False) if test else None
            ends += self._branch(taken, clause.child_by_field_name("consequence") or clause)
        self._join(before, ends if failed is None else [*ends, failed])

    def on_for_statement(self, node: Node) -> None:
        element = Derived("element", self._walk.part(node, "right"))
        self._walk.part(node, "condition")
        before = self._names.body.state
        self._names.body.state = self._walk.copy_of(before)
        self._names.assign(node.child_by_field_name("left"), element)
        self._walk.part(node, "body")
        self._join(before, [before, self._names.body.state])
        self._walk.part(node, "alternative")

    on_while_statement = on_for_statement

    def on_try_statement(self, node: Node) -> None:
        before = self._names.body.state
        body, *clauses = operands(node) or [node]
        ends = self._branch(self._walk.copy_of(before), body)
        tried = self._names.body.state
        self._join(before, [before, tried])
        caught, handled = self._names.body.state, []
        for clause in clauses:
            if clause.type == "else_clause":
                ends = self._branch(self._walk.copy_of(tried), clause)
            elif clause.type != "finally_clause":
                handled += self._branch(self._walk.copy_of(caught), clause)
        self._join(caught, ends + handled)
        self._walk.visit_all([clause for clause in clauses if clause.type == "finally_clause"])

    def on_case_clause(self, node: Node) -> None:
        before = self._names.body.state
        self._names.body.state = self._walk.copy_of(before)
        self._walk.visit_all(node.named_children)
        self._join(before, [before, self._names.body.state])

    def on_assert_statement(self, node: Node) -> None:
        self._walk.visit_all(node.named_children)
        self._names.body.state |= self._names.narrowings(operand(node), True)

    def _branch(self, state: State, node: Node) -> list[State]:
        """Read a block or a clause. Gives the state at its end, unless it leaves another way."""
        self._names.body.state = state
        parts = operands(node)
        self._walk.visit_all(parts)
        last = operands(parts[-1]) if parts and parts[-1].type == "block" else parts
        return [] if last and last[-1].type in _LEAVING else [self._names.body.state]

    def _join(self, before: State, ends: list[State]) -> None:
        joined = dict(ends[0] if ends else before)
        for name in {n for end in ends[1:] for n, v in end.items() if joined.get(n) is not v}:
            options = [end[name] for end in ends if name in end]
            # What a test has shown holds only in its branch.
            joined[name] = either([_widened(option, before.get(name)) for option in options])
        self._names.body.state = joined

    def on_return_statement(self, node: Node) -> None:
        self._names.body.returned.append(self._walk.visit(operand(node)))

    def on_raise_statement(self, node: Node) -> None:
        for part in operands(node):
            value = self._walk.visit(part)
            if part.type in ("identifier", "attribute"):  # raising a class runs its constructor
                self._walk.add_site(Call(Derived("raised", value), [], {}), part)

    # Definitions.

    def on_decorated_definition(self, node: Node) -> None:
        *decorators, definition = operands(node) or [node]
        written = [(operand(d) or d, self._walk.visit(operand(d))) for d in decorators]
        value = self._walk.visit(definition)
        if isinstance(value, Function) and any(
            self._walk.text(named).endswith("contextmanager") for named, _ in written
        ):
            value.result = Items("manager", others=Derived("element", value.result))
        for named, decorator in reversed(written):
            is_wrapper = self._walk.text(named.child(0) if named.child_count else None) in _WRAPS
            if is_wrapper and isinstance(decorator, Call) and isinstance(value, Function):
                # As with `@`, a call of what comes back counts as one of the function inside.
                self._names.bind(value.name.rpartition(".")[2], either(decorator.arguments[:1]))
            value = Call(decorator, [value], {})
            if named.type == "call":
                self._walk.flows.sites.append(Site(value, "", 0))
            else:
                self._walk.add_site(value, named)

    def on_class_definition(self, node: Node) -> Term:
        self._walk.part(node, "superclasses")
        symbol = self._walk.symbol_named(node.child_by_field_name("name"))
        if symbol is None:
            return NOTHING
        outer = self._names.body
        self._names.body = Body(symbol.name, True, self._walk.fact(facts.SELF, symbol.name))
        self._walk.part(node, "body")
        table = self._walk.flows.members.setdefault(symbol.name, Names(None))
        for name, value in self._names.body.state.items():
            table.add(name, value)
        if assigned := self._walk.flows.attributes.get(symbol.name):
            for name in self._names.body.annotated:
                assigned.bound.pop(name, None)
        self._names.body = outer
        self._names.bind(symbol.leaf, self._walk.fact(SYMBOL, symbol.name))
        return self._walk.fact(SYMBOL, symbol.name)

    def on_function_definition(self, node: Node) -> Term:
        symbol = self._walk.symbol_named(node.child_by_field_name("name"))
        if symbol is None:
            return NOTHING
        function = Function(
            self._walk.path, symbol.name, is_getter=bool(symbol.flags & facts.PROPERTY)
        )
        if not symbol.flags & facts.STATIC:
            function.binds = "class" if symbol.flags & facts.CLASS_BOUND else "instance"
        self._function(node, function, symbol)
        if not any(decorator[-1] in ("setter", "deleter") for decorator in symbol.decorators):
            self._names.bind(symbol.leaf, function)
            self._walk.flows.values[symbol.name] = function
        return function

    def on_lambda(self, node: Node) -> Term:
        function = Function(self._walk.path, "", "instance")
        self._function(node, function, None)
        return function

    def _function(self, node: Node, function: Function, symbol: Symbol | None) -> None:
        outer, scope = self._names.body, self._walk.scope
        self._parameters(node.child_by_field_name("parameters"), function)
        inner = Body(outer.cls, receiver=outer.receiver)
        if outer.is_class and symbol and function.parameters and function.binds != "nothing":
            first, on_class = function.parameters[0], function.binds == "class"
            # An unknown decorator may be a kind of `classmethod` or `staticmethod`.
            is_plain = first.name in ("self", "cls") or not symbol.flags & facts.WRAPPED
            if first.kind != "rest" and is_plain:
                on_class = on_class or (first.name == "cls" and bool(symbol.flags & facts.WRAPPED))
                first.is_receiver = True
                first.declared = self._walk.fact(facts.CLASS if on_class else facts.SELF, outer.cls)
                inner.receiver = Derived("instance", first) if on_class else first
        self._names.body, self._walk.scope = inner, Names(scope)
        declared = self._names.annotation(node.child_by_field_name("return_type"))
        for parameter in function.parameters:
            self._names.bind(parameter.name, parameter)
        value = self._walk.part(node, "body")
        given = sequence(either(inner.yielded)) if inner.yielded else either(inner.returned)
        function.result = declared or (given if symbol else value)
        if symbol and symbol.flags & facts.ASYNC and not inner.yielded:
            function.result = Items("promise", others=function.result)
        self._names.body, self._walk.scope = outer, scope

    def _parameters(self, node: Node | None, function: Function) -> None:
        usual: ParameterKind = "either"
        for item in operands(node):
            name, kind = item.child(0) if item.type.startswith(("typed", "def")) else item, usual
            declared = self._names.annotation(item.child_by_field_name("type"), is_late=True)
            if name.type == "positional_separator":
                continue
            if name.type != "identifier":
                usual, kind = "keyword", "keywords" if self._walk.text(name)[:2] == "**" else "rest"
                held = declared or NOTHING
                declared = sequence(held) if kind == "rest" else Items("mapping", others=held)
            text = self._walk.text(name).lstrip("*")
            default = self._walk.part(item, "value")
            function.parameters.append(Parameter(function, text, kind, declared, default))


def _widened(value: Term, before: Term | None) -> Term:
    while isinstance(value, Narrowed) and value is not before:
        value = value.of
    return value
