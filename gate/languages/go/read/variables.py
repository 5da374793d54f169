"""Go's parameters and local variables."""

from tree_sitter import Node

from gate.languages.go import RANGE_KEY, RANGE_VALUE
from gate.languages.go.read.types import Types, names_of
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.trees import has_child, operand, operands
from gate.syntax.typed_reader import TypedReader

CALLS = ("call_expression", "type_conversion_expression")  # the grammar cannot tell them apart


class Variables:
    """Binds a file's local names to their types, or else to their first values."""

    def __init__(self, reader: TypedReader, types: Types) -> None:
        self._reader, self._types = reader, types

    def open_scope(self, node: Node, kind: str) -> None:
        inner = self._reader.enter_scope(node, "function" if kind == "function" else "block")
        if kind == "function":
            self.enter_function(node, inner)
        elif kind == "case" and node.type != "expression_case":
            self._narrow(node, inner)

    def enter_function(self, node: Node, context: Context) -> tuple[facts.Parameter, ...]:
        """Declare the receiver, parameters and named results, which share the body's scope."""
        field = node.child_by_field_name
        lists = [field(name) for name in ("parameters", "receiver", "result")]
        found = [self._types.entries(n, context) for n in lists if n and n.type == "parameter_list"]
        if body := field("body"):
            self._reader.consumed.add(body.id)
            for name, value, _ in (entry for entries in found for entry in entries):
                self._reader.declare(name, value, context.scope, body.start_byte)
        return tuple(
            facts.Parameter(name or "_", "rest" if is_rest else "positional", is_rest)
            for name, _, is_rest in (found[0] if found else ())
        )

    def _narrow(self, case: Node, context: Context) -> None:
        """In a type switch, a case of one type gives the variable that type."""
        reader = self._reader
        switch = case.parent
        alias = switch and operand(switch.child_by_field_name("alias"))
        if switch is None or alias is None:
            return
        types = [node for node in case.children_by_field_name("type") if node.is_named]
        if len(types) == 1 and reader.text(types[0]) != "nil":
            value = reader.type_of(types[0], context)
        else:
            value = reader.value_of(switch.child_by_field_name("value"), context)
        reader.declare(reader.take(alias), value, context.scope, (types or [alias])[-1].end_byte)

    def bind(self, node: Node, _: str) -> None:
        reader = self._reader
        if not has_child(node, ":="):
            return
        context, right = reader.context, node.child_by_field_name("right")
        names = operands(node.child_by_field_name("left"))
        if node.type == "range_clause":
            values = [reader.value_of(right, context, step) for step in (RANGE_KEY, RANGE_VALUE)]
        else:
            is_list = right is None or right.type == "expression_list"
            values = self.assigned(len(names), operands(right) if is_list else [right or node])
        for name, value in zip(map(reader.take, names), values, strict=False):
            # `:=` only assigns to a name that its own scope has, which keeps its type.
            if not reader.is_declared(name, context.scope):
                reader.declare(name, value, context.scope, node.end_byte)

    def assigned(self, count: int, sources: list[Node]) -> list[Expr]:
        """What each of several names gets from the right of an assignment."""
        values = [self._reader.value_of(source, self._reader.context) for source in sources]
        if len(values) == 1 < count and sources[0].type in CALLS:
            return [facts.then(values[0], facts.item_step(index)) for index in range(count)]
        return [*values, *[OPAQUE] * count][:count]

    def skip_names(self, node: Node, _: str) -> None:
        """Either all the parameters in a list have names, or none has."""
        given = operands(node)
        for part in given if given and names_of(given[-1]) else ():
            for name in names_of(part) or operands(part):
                self._reader.consume(name)
