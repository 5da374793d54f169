"""How values move through Python's statements. A name holds what the paths to it have left."""

from tree_sitter import Node

from gate.languages.python.flow.expressions import Body, FlowExpressions, State
from gate.syntax import facts
from gate.syntax.facts import MODULE, SYMBOL, ParameterKind, Symbol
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


class PythonFlows(FlowExpressions):
    def read(self, root: Node) -> Flows:
        self.body, self.rebound = Body(), []
        self.visit(root)
        # Functions run, and other files import, once the module has run to its end.
        self.module.bound = {name: Either([value]) for name, value in self.body.state.items()}
        for scope, name, value in self.rebound:
            scope.add(name, value)
        self.flows.values |= self.module.bound
        return self.flows

    # Bindings.

    def on_assignment(self, node: Node) -> Term:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        value, name = self.visit(right), self.text(left)
        symbol = self.symbol_at(node.start_byte)
        if isinstance(value, Function) and right and right.type == "lambda" and symbol:
            value.name = symbol.name if symbol.start == node.start_byte else ""
        annotation = node.child_by_field_name("type")
        if self.text(annotation).endswith("TypeAlias") and symbol:
            self.flows.aliases[symbol.name] = self.annotation(right, is_late=True) or NOTHING
            value = self.fact(SYMBOL, symbol.name)
        declared = self.annotation(annotation, is_late=self.scope is self.module)
        self.assign(left, declared or value)
        if declared and self.body.is_class:
            self.body.annotated.add(name)
        return value

    def on_augmented_assignment(self, node: Node) -> None:
        if isinstance(self.part(node, "left"), Constant):
            self.assign(node.child_by_field_name("left"), NOTHING)
        self.part(node, "right")

    def on_import_statement(self, node: Node) -> None:
        source = "".join(self.text(node.child_by_field_name("module_name")).split())
        for item in node.children_by_field_name("name"):
            alias = self.text(item.child_by_field_name("alias"))
            name = self.text(item.child_by_field_name("name") or item)
            if source:
                self.bind(alias or name, self.fact(MODULE, source, name))
            else:
                module = name if alias else name.partition(".")[0]
                self.bind(alias or module, self.fact(MODULE, module))

    on_import_from_statement = on_import_statement

    def on_global_statement(self, node: Node) -> None:
        for name in map(self.text, operands(node)):
            scope = self.module if node.type == "global_statement" else self.scope.parent
            while scope and scope.parent and name not in scope.bound:
                scope = scope.parent
            self.body.outer[name] = scope or self.module

    on_nonlocal_statement = on_global_statement

    def on_as_pattern(self, node: Node) -> None:
        value, around = self.visit(operand(node)), node.parent
        is_caught = around is not None and around.type.startswith("except")
        if is_caught and isinstance(value, Items):
            value = Derived("element", value)
        bound = Derived("instance" if is_caught else "entered", value)
        self.assign(node.child_by_field_name("alias"), bound)

    def on_case_pattern(self, node: Node) -> None:
        pending = [node]
        while pending:
            part = pending.pop()
            is_class = part.type == "class_pattern"
            if part.type == "identifier":
                self.bind(self.text(part), NOTHING)
            elif part.type != "dotted_name" or part.named_child_count == 1:
                pending += part.named_children[is_class or part.type == "keyword_pattern" :]

    # Branches.

    def on_if_statement(self, node: Node) -> None:
        before, ends = self.body.state, []
        failed: State | None = before
        for clause in [node, *node.children_by_field_name("alternative")]:
            test = clause.child_by_field_name("condition")
            self.body.state = failed or {}
            self.visit(test)
            taken = self.copy_of(self.body.state) | self.narrowings(test, True)
            failed = self.body.state | self.narrowings(test, False) if test else None
            ends += self._branch(taken, clause.child_by_field_name("consequence") or clause)
        self._join(before, ends if failed is None else [*ends, failed])

    def on_for_statement(self, node: Node) -> None:
        element = Derived("element", self.part(node, "right"))
        self.part(node, "condition")
        before = self.body.state
        self.body.state = self.copy_of(before)
        self.assign(node.child_by_field_name("left"), element)
        self.part(node, "body")
        self._join(before, [before, self.body.state])
        self.part(node, "alternative")

    on_while_statement = on_for_statement

    def on_try_statement(self, node: Node) -> None:
        before = self.body.state
        body, *clauses = operands(node) or [node]
        ends = self._branch(self.copy_of(before), body)
        tried = self.body.state
        self._join(before, [before, tried])
        caught, handled = self.body.state, []
        for clause in clauses:
            if clause.type == "else_clause":
                ends = self._branch(self.copy_of(tried), clause)
            elif clause.type != "finally_clause":
                handled += self._branch(self.copy_of(caught), clause)
        self._join(caught, ends + handled)
        self.visit_all([clause for clause in clauses if clause.type == "finally_clause"])

    def on_case_clause(self, node: Node) -> None:
        before = self.body.state
        self.body.state = self.copy_of(before)
        self.visit_all(node.named_children)
        self._join(before, [before, self.body.state])

    def on_assert_statement(self, node: Node) -> None:
        self.visit_all(node.named_children)
        self.body.state |= self.narrowings(operand(node), True)

    def _branch(self, state: State, node: Node) -> list[State]:
        """Read a block or a clause. Gives the state at its end, unless it leaves another way."""
        self.body.state = state
        parts = operands(node)
        self.visit_all(parts)
        last = operands(parts[-1]) if parts and parts[-1].type == "block" else parts
        return [] if last and last[-1].type in _LEAVING else [self.body.state]

    def _join(self, before: State, ends: list[State]) -> None:
        joined = dict(ends[0] if ends else before)
        for name in {n for end in ends[1:] for n, v in end.items() if joined.get(n) is not v}:
            options = [end[name] for end in ends if name in end]
            # What a test has shown holds only in its branch.
            joined[name] = either([_widened(option, before.get(name)) for option in options])
        self.body.state = joined

    def on_return_statement(self, node: Node) -> None:
        self.body.returned.append(self.visit(operand(node)))

    def on_raise_statement(self, node: Node) -> None:
        for part in operands(node):
            value = self.visit(part)
            if part.type in ("identifier", "attribute"):  # raising a class runs its constructor
                self.add_site(Call(Derived("raised", value), [], {}), part)

    # Definitions.

    def on_decorated_definition(self, node: Node) -> None:
        *decorators, definition = operands(node) or [node]
        written = [(operand(d) or d, self.visit(operand(d))) for d in decorators]
        value = self.visit(definition)
        if isinstance(value, Function) and any(
            self.text(named).endswith("contextmanager") for named, _ in written
        ):
            value.result = Items("manager", others=Derived("element", value.result))
        for named, decorator in reversed(written):
            is_wrapper = self.text(named.child(0) if named.child_count else None) in _WRAPS
            if is_wrapper and isinstance(decorator, Call) and isinstance(value, Function):
                # As with `@`, a call of what comes back counts as one of the function inside.
                self.bind(value.name.rpartition(".")[2], either(decorator.arguments[:1]))
            value = Call(decorator, [value], {})
            if named.type == "call":
                self.flows.sites.append(Site(value, "", 0))
            else:
                self.add_site(value, named)

    def on_class_definition(self, node: Node) -> Term:
        self.part(node, "superclasses")
        symbol = self._symbol(node)
        if symbol is None:
            return NOTHING
        outer = self.body
        self.body = Body(symbol.name, True, self.fact(facts.SELF, symbol.name))
        self.part(node, "body")
        table = self.flows.members.setdefault(symbol.name, Names(None))
        for name, value in self.body.state.items():
            table.add(name, value)
        if assigned := self.flows.attributes.get(symbol.name):
            for name in self.body.annotated:
                assigned.bound.pop(name, None)
        self.body = outer
        self.bind(symbol.leaf, self.fact(SYMBOL, symbol.name))
        return self.fact(SYMBOL, symbol.name)

    def on_function_definition(self, node: Node) -> Term:
        symbol = self._symbol(node)
        if symbol is None:
            return NOTHING
        function = Function(self.path, symbol.name, is_getter=bool(symbol.flags & facts.PROPERTY))
        if not symbol.flags & facts.STATIC:
            function.binds = "class" if symbol.flags & facts.CLASS_BOUND else "instance"
        self._function(node, function, symbol)
        if not any(decorator[-1] in ("setter", "deleter") for decorator in symbol.decorators):
            self.bind(symbol.leaf, function)
            self.flows.values[symbol.name] = function
        return function

    def on_lambda(self, node: Node) -> Term:
        function = Function(self.path, "", "instance")
        self._function(node, function, None)
        return function

    def _function(self, node: Node, function: Function, symbol: Symbol | None) -> None:
        outer, scope = self.body, self.scope
        self._parameters(node.child_by_field_name("parameters"), function)
        inner = Body(outer.cls, receiver=outer.receiver)
        if outer.is_class and symbol and function.parameters and function.binds != "nothing":
            first, on_class = function.parameters[0], function.binds == "class"
            # An unknown decorator may be a kind of `classmethod` or `staticmethod`.
            is_plain = first.name in ("self", "cls") or not symbol.flags & facts.WRAPPED
            if first.kind != "rest" and is_plain:
                on_class = on_class or (first.name == "cls" and bool(symbol.flags & facts.WRAPPED))
                first.is_receiver = True
                first.declared = self.fact(facts.CLASS if on_class else facts.SELF, outer.cls)
                inner.receiver = Derived("instance", first) if on_class else first
        self.body, self.scope = inner, Names(scope)
        declared = self.annotation(node.child_by_field_name("return_type"))
        for parameter in function.parameters:
            self.bind(parameter.name, parameter)
        value = self.part(node, "body")
        given = sequence(either(inner.yielded)) if inner.yielded else either(inner.returned)
        function.result = declared or (given if symbol else value)
        if symbol and symbol.flags & facts.ASYNC and not inner.yielded:
            function.result = Items("promise", others=function.result)
        self.body, self.scope = outer, scope

    def _parameters(self, node: Node | None, function: Function) -> None:
        usual: ParameterKind = "either"
        for item in operands(node):
            name, kind = item.child(0) if item.type.startswith(("typed", "def")) else item, usual
            declared = self.annotation(item.child_by_field_name("type"), is_late=True)
            if name.type == "positional_separator":
                continue
            if name.type != "identifier":
                usual, kind = "keyword", "keywords" if self.text(name)[:2] == "**" else "rest"
                held = declared or NOTHING
                declared = sequence(held) if kind == "rest" else Items("mapping", others=held)
            text = self.text(name).lstrip("*")
            default = self.part(item, "value")
            function.parameters.append(Parameter(function, text, kind, declared, default))

    def _symbol(self, node: Node) -> Symbol | None:
        name = node.child_by_field_name("name")
        symbol = self.symbol_at(name.start_byte) if name else None
        return symbol if symbol and symbol.leaf == self.text(name) else None


def _widened(value: Term, before: Term | None) -> Term:
    while isinstance(value, Narrowed) and value is not before:
        value = value.of
    return value


READER = PythonFlows
