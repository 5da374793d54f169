"""The values of JavaScript's expressions, and the names that patterns bind to them."""

from collections.abc import Iterator

from tree_sitter import Node

from gate.languages.typescript.flow.types import Types
from gate.languages.typescript.read.functions import FUNCTIONS
from gate.syntax import facts
from gate.syntax.flow_reader import FlowWalker
from gate.syntax.terms import (
    NOTHING,
    STATIC,
    Attribute,
    Call,
    Constant,
    Derived,
    Expected,
    Fact,
    Index,
    Items,
    Key,
    Names,
    Slice,
    Store,
    Term,
    either,
    row,
    sequence,
)
from gate.syntax.trees import has_child, operand, operands

_TYPED_BY_CONTEXT = FUNCTIONS | {"object", "array", "parenthesized_expression"}
_BINDERS = ("identifier", "shorthand_property_identifier_pattern")
_COLLECTIONS = ("Array", "Map", "Set", "WeakMap")


class Expressions:
    """Gives the term for each kind of expression, and takes patterns apart."""

    def __init__(self, walk: FlowWalker, types: Types) -> None:
        self._walk, self._types = walk, types
        self.assigned: list[tuple[Names, str, Term]] = []  # names that may be declared further on
        self.yielded: list[Term] = []
        self._expected: tuple[int, Term] = (0, NOTHING)

    def typed(self, node: Node | None, expected: Term) -> Term:
        """Read an expression where a type is expected, which gives callbacks' parameters theirs."""
        if node is not None and node.type in _TYPED_BY_CONTEXT:
            self._expected = (node.id, expected)
        return self._walk.visit(node)

    def expected(self, node: Node) -> Term:
        return self._expected[1] if self._expected[0] == node.id else NOTHING

    def binders(self, pattern: Node | None, value: Term) -> Iterator[tuple[Node, Term]]:
        """Each name or property that a pattern assigns, with its part of the value."""
        pending = [(pattern, value)]
        while pending:
            node, given = pending.pop()
            if node is None:
                continue
            if node.type == "object_pattern":
                for part in operands(node):
                    named = part.child_by_field_name("key") or part.child_by_field_name("left")
                    item = Attribute(given, self._types.key(named or part))
                    is_rest = part.type == "rest_pattern"
                    pending.append(
                        (part.child_by_field_name("value") or part, given if is_rest else item)
                    )
            elif node.type == "array_pattern":
                place = 0
                for part in node.children:
                    place += part.type == ","
                    if part.is_named and not part.is_extra:
                        rest = Slice(given, place, None) if part.type == "rest_pattern" else None
                        pending.append((part, rest or Index(given, Constant(place))))
            elif node.type.endswith("assignment_pattern"):
                options = either([given, self._walk.part(node, "right")])
                pending.append((node.child_by_field_name("left"), options))
            elif node.type == "rest_pattern":
                pending.append((operand(node), given))
            else:
                yield node, given

    def assign(self, pattern: Node | None, value: Term) -> None:
        for target, given in self.binders(pattern, value):
            if target.type in _BINDERS:
                self.assigned.append((self._walk.scope, self._walk.text(target), given))
                continue
            place = self._walk.visit(target)
            if isinstance(place, Index):
                self._walk.flows.stores.append(Store(place.of, place.key, given))
            elif isinstance(place, Attribute):
                holder = place.of
                if isinstance(holder, Fact) and holder.expr[0] in (facts.SELF, facts.CLASS):
                    name = place.name if holder.expr[0] == facts.SELF else STATIC + place.name
                    self._walk.flows.attributes.setdefault(holder.expr[1], Names(None)).add(
                        name, given
                    )
                else:
                    self._walk.flows.stores.append(Store(holder, Constant(place.name), given))

    def on_assignment_expression(self, node: Node) -> Term:
        value = self._walk.part(node, "right")
        if self._walk.part_text(node, "operator") in ("", "??=", "||=", "&&="):
            self.assign(node.child_by_field_name("left"), value)
        return value

    on_augmented_assignment_expression = on_assignment_expression

    def on_identifier(self, node: Node) -> Term:
        return self._walk.free(self._walk.text(node))

    on_shorthand_property_identifier = on_identifier

    def on_this(self, node: Node) -> Term:
        bound = self._walk.scope.find(self._walk.text(node))
        return bound.options[0] if bound else NOTHING

    on_super = on_this

    def on_string(self, node: Node) -> Term:
        return Constant(self._walk.text(node)[1:-1][:100])

    def on_number(self, node: Node) -> Term:
        text = self._walk.text(node)
        return Constant(int(text)) if text.isdecimal() and len(text) < 10 else NOTHING

    def on_parenthesized_expression(self, node: Node) -> Term:
        return self.typed(operand(node), self.expected(node))

    on_non_null_expression = on_parenthesized_expression

    def on_as_expression(self, node: Node) -> Term:
        given, *stated = operands(node) or [node]
        declared = self._walk.visit(stated[0]) if stated else NOTHING  # `as const` has no type
        value = self.typed(given, declared)
        return declared if stated and node.type == "as_expression" else value

    on_satisfies_expression = on_as_expression

    def on_await_expression(self, node: Node) -> Term:
        return Derived("awaited", self._walk.visit(operand(node)))

    def on_yield_expression(self, node: Node) -> None:
        value = self._walk.visit(operand(node))
        is_each = has_child(node, "*")
        self.yielded.append(Derived("element", value) if is_each else value)

    def on_sequence_expression(self, node: Node) -> Term:
        return [NOTHING, *map(self._walk.visit, operands(node))][-1]

    def on_ternary_expression(self, node: Node) -> Term:
        self._walk.part(node, "condition")
        return either([self._walk.part(node, "consequence"), self._walk.part(node, "alternative")])

    def on_binary_expression(self, node: Node) -> Term:
        left, right = self._walk.part(node, "left"), self._walk.part(node, "right")
        operator = self._walk.part_text(node, "operator")
        if operator == "&&":
            return right
        return either([left, right]) if operator in ("||", "??") else NOTHING

    def on_member_expression(self, node: Node) -> Term:
        return Attribute(self._walk.part(node, "object"), self._walk.part_text(node, "property"))

    def on_subscript_expression(self, node: Node) -> Term:
        return Index(self._walk.part(node, "object"), self._walk.part(node, "index"))

    def on_spread_element(self, node: Node) -> Term:
        return Derived("element", self._walk.visit(operand(node)))

    def on_array(self, node: Node) -> Term:
        expected, parts = Derived("element", self.expected(node)), operands(node)
        values = [self.typed(part, expected) for part in parts]
        is_spread = any(part.type == "spread_element" for part in parts)
        return sequence(either(values)) if is_spread else row(*values)

    def on_object(self, node: Node) -> Term:
        expected = self.expected(node)
        entries: dict[Key, Term] = {}
        for member in operands(node):
            named = member.child_by_field_name("key") or member.child_by_field_name("name")
            key = self._types.key(named or member) if member.type != "spread_element" else ""
            if named and named.type == "computed_property_name":
                self._walk.visit(named)
            if member.type == "method_definition":
                self._expected = (member.id, Attribute(expected, key))
            value = self.typed(
                member.child_by_field_name("value") or member, Attribute(expected, key)
            )
            if key:
                entries[key] = value
        return Items("object", entries)

    def on_call_expression(self, node: Node) -> Term:
        function = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        listed = node.child_by_field_name("arguments")
        if function is None:
            return NOTHING
        call = Call(self._walk.visit(function), [], {})
        for position, argument in enumerate(operands(listed)):
            value = self.typed(argument, Expected(call.callee, position, False))
            is_plain = listed and listed.type == "arguments" and argument.type != "spread_element"
            call.is_spread = call.is_spread or not is_plain
            call.arguments += [] if call.is_spread else [value]
        self._walk.add_site(call, _called_name(function))
        name = self._walk.text(function) if function.end_byte - function.start_byte < 20 else ""
        if (
            isinstance(call.callee, Attribute)
            and call.callee.name == "bind"
            and len(call.arguments) == 1
        ):
            return either([call, Derived("bound", call.callee.of)])
        if node.type == "new_expression" and name in _COLLECTIONS:
            copied = sequence(Derived("element", either(call.arguments[:1])))
            return either(
                [call, self._types.standard(name, node), copied if name == "Set" else NOTHING]
            )
        return self._standard_result(name, either(call.arguments[:1])) or call

    on_new_expression = on_call_expression

    def _standard_result(self, name: str, first: Term) -> Term | None:
        """The result of a built-in that loads a module, or hands on what it is given."""
        if name in ("require", "import") and isinstance(first, Constant):
            module = self._walk.fact(
                facts.MODULE if name == "import" else facts.REQUIRE, str(first.value)
            )
            return Items("promise", others=module) if name == "import" else module
        if name == "Array.from":
            return sequence(Derived("element", first))
        if name == "Object.values":
            return Derived("reordered", first)
        if name == "Object.entries":
            return sequence(row(NOTHING, Index(first, NOTHING)))
        if name == "Promise.resolve":
            return Items("promise", others=Derived("awaited", first))
        return first if name in ("Object.freeze", "Object.seal") else None


def _called_name(callee: Node) -> Node:
    while callee.type in ("call_expression", "non_null_expression") and (inner := operand(callee)):
        callee = inner
    return callee.child_by_field_name("property") or callee
