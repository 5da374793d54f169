"""The values of Python's expressions."""

import re

from tree_sitter import Node

from gate.languages.python.flow.bindings import SPLATS, Bindings, Body, sides
from gate.syntax import facts
from gate.syntax.flow_reader import FlowWalker
from gate.syntax.terms import (
    NOTHING,
    Attribute,
    Call,
    Constant,
    Derived,
    Index,
    Items,
    Key,
    Names,
    Slice,
    Term,
    either,
    row,
    sequence,
)
from gate.syntax.trees import has_child, operand, operands

_COPIES = frozenset({"frozenset", "iter", "list", "reversed", "set", "sorted", "tuple"})
_BOUNDS = re.compile(r"(-?[0-9]{1,9})? *: *(-?[0-9]{1,9})?")


class Expressions:
    """Gives the term for each kind of expression."""

    def __init__(self, walk: FlowWalker, names: Bindings) -> None:
        self._walk, self._names = walk, names

    def _given(self, test: Node | None, holds: bool, node: Node | None) -> Term:
        """The value of an expression that is reached only by one outcome of a test."""
        narrowed, state = self._names.narrowings(test, holds), self._names.body.state
        if not narrowed:
            return self._walk.visit(node)
        self._names.body.state = self._walk.copy_of(state) | narrowed
        value = self._walk.visit(node)
        self._names.body.state = state
        return value

    def on_identifier(self, node: Node) -> Term:
        return self._names.look_up(self._walk.text(node))

    def on_integer(self, node: Node) -> Term:
        text = self._walk.text(node)
        return Constant(int(text)) if text.isdecimal() and len(text) < 10 else NOTHING

    def on_unary_operator(self, node: Node) -> Term:
        value = self._walk.part(node, "argument")
        if isinstance(value, Constant) and isinstance(value.value, int):
            return Constant(-value.value) if self._walk.text(node.child(0)) == "-" else NOTHING
        return NOTHING

    def on_string(self, node: Node) -> Term:
        parts = node.named_children[1:-1]
        if len(parts) == 1 and parts[0].type == "string_content":
            return Constant(self._walk.text(parts[0])[:100])
        return self._walk.visit_all(parts)

    def on_parenthesized_expression(self, node: Node) -> Term:
        return self._walk.visit(operand(node))

    def on_attribute(self, node: Node) -> Term:
        of, name = (
            self._walk.visit(node.child(0)),
            self._walk.text(node.child(node.child_count - 1)),
        )
        return Derived("class", of) if name == "__class__" else Attribute(of, name)

    def on_subscript(self, node: Node) -> Term:
        of, keys = self._walk.part(node, "value"), node.children_by_field_name("subscript")
        values = [self._walk.visit(key) for key in keys]
        if len(keys) == 1 and keys[0].type == "slice":
            bounds = _BOUNDS.fullmatch(self._walk.text(keys[0]))
            if bounds is None:
                return Derived("reordered", of)
            return Slice(of, int(bounds[1] or 0), int(bounds[2]) if bounds[2] else None)
        return Index(of, values[0] if len(values) == 1 else NOTHING)

    def on_await(self, node: Node) -> Term:
        return Derived("awaited", self._walk.visit(operand(node)))

    def on_boolean_operator(self, node: Node) -> Term:
        left, right = sides(node)
        is_and = self._walk.part_text(node, "operator") == "and"
        first, second = self._walk.visit(left), self._given(left, is_and, right)
        return second if is_and else either([first, second])

    def on_conditional_expression(self, node: Node) -> Term:
        parts = operands(node)
        if len(parts) != 3:
            return self._walk.visit_all(parts)
        first, test, second = parts
        self._walk.visit(test)
        return either([self._given(test, True, first), self._given(test, False, second)])

    def on_named_expression(self, node: Node) -> Term:
        value = self._walk.part(node, "value")
        self._names.assign(node.child_by_field_name("name"), value)
        return value

    def on_yield(self, node: Node) -> None:
        value = self._walk.visit(operand(node))
        is_from = has_child(node, "from")
        self._names.body.yielded.append(Derived("element", value) if is_from else value)

    def on_list(self, node: Node) -> Term:
        parts = operands(node)
        values = [
            Derived("element", self._walk.visit(operand(p)))
            if p.type in SPLATS
            else self._walk.visit(p)
            for p in parts
        ]
        is_ordered = node.type != "set" and all(part.type not in SPLATS for part in parts)
        return row(*values) if is_ordered else sequence(either(values))

    on_tuple = on_set = on_expression_list = on_list

    def on_dictionary(self, node: Node) -> Term:
        entries: dict[Key, Term] = {}
        others, keys = [], []
        for pair in operands(node):
            if pair.type != "pair":
                self._walk.visit(pair)
                continue
            key, value = self._walk.part(pair, "key"), self._walk.part(pair, "value")
            keys.append(key)
            if isinstance(key, Constant):
                entries[key.value] = value
            else:
                others.append(value)
        return Items("mapping", entries, either(others), either(keys))

    def on_list_comprehension(self, node: Node) -> Term:
        outer, scope = self._names.body, self._walk.scope
        self._names.body = Body(
            outer.cls, receiver=outer.receiver, state=self._walk.copy_of(outer.state)
        )
        self._walk.scope = Names(scope)
        result, *clauses = operands(node) or [node]
        for clause in clauses:
            if clause.type == "for_in_clause":
                element = Derived("element", self._walk.part(clause, "right"))
                self._names.assign(clause.child_by_field_name("left"), element)
            else:
                self._walk.visit(clause)
                self._names.body.state |= self._names.narrowings(operand(clause), True)
        if result.type == "pair":
            built = Items(
                "mapping", {}, self._walk.part(result, "value"), self._walk.part(result, "key")
            )
        else:
            built = sequence(self._walk.visit(result))
        self._names.body, self._walk.scope = outer, scope
        return built

    on_set_comprehension = on_dictionary_comprehension = on_list_comprehension
    on_generator_expression = on_list_comprehension

    def on_call(self, node: Node) -> Term:
        function, listed = node.child(0), node.child(node.child_count - 1)
        call = Call(self._walk.visit(function), [], {})
        given = operands(listed) if listed.type == "argument_list" else [listed]
        for argument in given:
            if argument.type == "keyword_argument":
                call.keywords[self._walk.text(argument.child(0))] = self._walk.part(
                    argument, "value"
                )
            elif argument.type.endswith("_splat") or call.is_spread:
                call.is_spread = True
                self._walk.visit(argument)
            else:
                call.arguments.append(self._walk.visit(argument))
        named = function
        while named.type == "call":
            named = named.child(0)
        named = named.child_by_field_name("attribute") or named
        self._walk.add_site(call, named)
        name = self._walk.text(function) if function.end_byte - function.start_byte < 20 else ""
        return self._standard_result(name, call, given) or call

    def _standard_result(self, name: str, call: Call, given: list[Node]) -> Term | None:
        """The result of a built-in that hands on what it is given."""
        if name in self._names.body.state or self._walk.scope.find(name):
            is_imported = name in ("cast", "copy", "deepcopy")
            if not is_imported or self._walk.flows.values.get(name):
                return None
        if name == "super" and self._names.body.cls:
            is_own = (
                not given or self._walk.text(given[0]) == self._names.body.cls.rpartition(".")[2]
            )
            return self._walk.fact(facts.SUPER, self._names.body.cls) if is_own else None
        if not call.arguments:
            return sequence(NOTHING) if name in ("list", "set") else None
        first, leaf = call.arguments[0], name.rpartition(".")[2]
        if name in _COPIES:
            return sequence(Derived("element", first))
        if name == "next":
            return Derived("element", first)
        if name == "enumerate":
            return sequence(row(NOTHING, Derived("element", first)))
        if name == "zip":
            return sequence(row(*(Derived("element", each) for each in call.arguments)))
        if name == "type" and len(given) == 1:
            return Derived("class", first)
        if name in ("copy", "deepcopy", "copy.copy", "copy.deepcopy"):
            return first
        if leaf == "cast" and name[:-4] in ("", "t.", "typing.") and len(call.arguments) == 2:
            return self._names.annotation(given[0]) or call.arguments[1]
        return None
