"""Go's local variables, and the keys in its literals."""

from tree_sitter import Node

from gate.languages.go import FIELD_KEYS, KEYS, RANGE_KEY, RANGE_VALUE
from gate.languages.go.read.expressions import CALLS, GoExpressions, names_of
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import Root

_LONGEST_TYPE = 60


class GoBindings(GoExpressions):
    def on_scope(self, node: Node, kind: str) -> None:
        inner = self.enter_scope(node, "function" if kind == "function" else "block")
        if kind == "function":
            self.enter_function(node, inner)
        elif kind == "case" and node.type != "expression_case":
            self._narrow(node, inner)

    def enter_function(self, node: Node, context: Context) -> tuple[facts.Parameter, ...]:
        """Declare the receiver, parameters and named results, which share the body's scope."""
        field = node.child_by_field_name
        lists = [field(name) for name in ("parameters", "receiver", "result")]
        found = [self.listed_types(n, context) for n in lists if n and n.type == "parameter_list"]
        if body := field("body"):
            self.consumed.add(body.id)
            for name, value, _ in (entry for entries in found for entry in entries):
                self.declare(name, value, context.scope, body.start_byte)
        return tuple(
            facts.Parameter(name or "_", "rest" if is_rest else "positional", is_rest)
            for name, _, is_rest in (found[0] if found else ())
        )

    def _narrow(self, case: Node, context: Context) -> None:
        """In a type switch, a case of one type gives the variable that type."""
        switch = case.parent
        alias = switch and operand(switch.child_by_field_name("alias"))
        if switch is None or alias is None:
            return
        types = [node for node in case.children_by_field_name("type") if node.is_named]
        if len(types) == 1 and self.text(types[0]) != "nil":
            value = self.type_of(types[0], context)
        else:
            value = self.value_of(switch.child_by_field_name("value"), context)
        self.declare(self.take(alias), value, context.scope, (types or [alias])[-1].end_byte)

    def on_binding(self, node: Node, _: str) -> None:
        if not any(child.type == ":=" for child in node.children):
            return
        context, right = self.context, node.child_by_field_name("right")
        names = operands(node.child_by_field_name("left"))
        if node.type == "range_clause":
            values = [self.value_of(right, context, step) for step in (RANGE_KEY, RANGE_VALUE)]
        else:
            is_list = right is None or right.type == "expression_list"
            values = self.assigned(len(names), operands(right) if is_list else [right or node])
        for name, value in zip(map(self.take, names), values, strict=False):
            # `:=` only assigns to a name that its own scope has, which keeps its type.
            if (context.scope, name) not in self._locals:
                self.declare(name, value, context.scope, node.end_byte)

    def assigned(self, count: int, sources: list[Node]) -> list[Expr]:
        """What each of several names gets from the right of an assignment."""
        values = [self.value_of(source, self.context) for source in sources]
        if len(values) == 1 < count and sources[0].type in CALLS:
            return [facts.then(values[0], f"{facts.ITEM}{index}") for index in range(count)]
        return [*values, *[OPAQUE] * count][:count]

    def on_parameters(self, node: Node, _: str) -> None:
        """Either all the parameters in a list have names, or none has."""
        given = operands(node)
        for part in given if given and names_of(given[-1]) else ():
            for name in names_of(part) or operands(part):
                self.consume(name)

    def on_literal(self, node: Node, _: str) -> None:
        """The keys of a literal, and of those inside it whose types are left out."""
        written, body = node.child_by_field_name("type"), node.child_by_field_name("body")
        pending = [(body, self.type_of(written, self.context))]
        while pending:
            body, value = pending.pop()
            value = value if len(value) < _LONGEST_TYPE else OPAQUE
            for element in operands(body):
                is_keyed = element.type == "keyed_element"
                parts = [operand(part) for part in (operands(element) if is_keyed else [element])]
                for part, step in zip(parts[::-1], (facts.ELEMENT, RANGE_KEY), strict=False):
                    if part and part.type == "literal_value":
                        pending.append((part, facts.then(value, step)))
                    elif part and part.type == "identifier" and step == RANGE_KEY:
                        self._key(part, value)

    def _key(self, key: Node, value: Expr) -> None:
        if value[:2] in ((facts.FOREIGN, "map"), (facts.FOREIGN, "[]")) and value[-1] == ">":
            return  # an ordinary expression
        name = self.take(key)
        is_local = self.local(name, key.start_byte, self.context) is not None
        holder = facts.then(value, FIELD_KEYS if is_local else KEYS)
        self.refer(Root((*holder, name), len(holder)), key, self.context)
