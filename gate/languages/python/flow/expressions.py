"""The values of Python's expressions, and the names that patterns bind to them."""

import re
from dataclasses import dataclass, field

from tree_sitter import Node

from gate.languages.python.flow.types import described
from gate.syntax import facts
from gate.syntax.flow_reader import FlowReader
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
    Narrowed,
    Parameter,
    Slice,
    Store,
    Term,
    either,
    row,
    sequence,
)
from gate.syntax.trees import operand, operands

State = dict[str, Term]  # what each of a body's names holds at one place

_UNPACKING = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list")
_SPLATS = ("list_splat", "list_splat_pattern", "parenthesized_list_splat")
_COPIES = frozenset({"frozenset", "iter", "list", "reversed", "set", "sorted", "tuple"})
_BOUNDS = re.compile(r"(-?[0-9]{1,9})? *: *(-?[0-9]{1,9})?")
_MAX_NESTING = 20


@dataclass(slots=True)
class Body:
    """The module, class or function that is being read."""

    cls: str = ""  # the class that it is, or is a method of
    is_class: bool = False
    receiver: Term = NOTHING
    state: State = field(default_factory=dict)
    outer: dict[str, Names] = field(default_factory=dict)  # declared `global` or `nonlocal`
    annotated: set[str] = field(default_factory=set)
    returned: list[Term] = field(default_factory=list)
    yielded: list[Term] = field(default_factory=list)


class FlowExpressions(FlowReader):
    body: Body
    rebound: list[tuple[Names, str, Term]]  # by `global` and `nonlocal`

    def look_up(self, name: str) -> Term:
        return self.body.state.get(name) or self.free(name)

    def annotation(self, node: Node | None, is_late: bool = False) -> Term | None:
        look_up = self.free if is_late else self.look_up
        return described(self.text(node), look_up, self.body.receiver)

    def bind(self, name: str, value: Term) -> None:
        self.body.state[name] = value
        if name in self.body.outer:
            self.rebound.append((self.body.outer[name], name, value))
        elif not self.body.is_class:
            self.scope.add(name, value)

    def assign(self, target: Node | None, value: Term, depth: int = 0) -> None:
        if target is None or depth > _MAX_NESTING:
            return
        if target.type == "identifier":
            self.bind(self.text(target), value)
        elif target.type == "attribute":
            holder = self.part(target, "object")
            if isinstance(holder, Parameter) and holder.is_receiver and self.body.cls:
                table = self.flows.attributes.setdefault(self.body.cls, Names(None))
                table.add(self.text(target.child_by_field_name("attribute")), value)
        elif target.type == "subscript":
            container, key = self.part(target, "value"), self.part(target, "subscript")
            self.flows.stores.append(Store(container, key, value))
        elif target.type in _UNPACKING and (target.named_child_count > 1 or _has_comma(target)):
            parts = operands(target)
            for part, item in zip(parts, _unpacked(parts, value), strict=True):
                self.assign(part, item, depth + 1)
        else:
            self.assign(operand(target), value, depth + 1)

    def narrowings(self, test: Node | None, holds: bool, depth: int = 0) -> State:
        """What the calls of `isinstance` in a condition tell, where it holds or where it fails."""
        if test is None or depth > _MAX_NESTING:
            return {}
        if test.type in ("not_operator", "parenthesized_expression"):
            return self.narrowings(operand(test), holds != (test.type == "not_operator"), depth + 1)
        if test.type == "boolean_operator":
            if (self.text(test.child_by_field_name("operator")) == "and") != holds:
                return {}
            left, right = (self.narrowings(p, holds, depth + 1) for p in _sides(test))
            return left | right
        if test.type != "call" or self.text(test.child(0)) != "isinstance":
            return {}
        given = operands(test.child_by_field_name("arguments"))
        if len(given) != 2 or given[0].type != "identifier":
            return {}
        name, listed = self.text(given[0]), self.text(given[1]).strip("()").replace(",", "|")
        cls = described(listed, self.look_up, NOTHING) or NOTHING
        return {name: Narrowed(self.look_up(name), cls, holds)}

    def _given(self, test: Node | None, holds: bool, node: Node | None) -> Term:
        """The value of an expression that is reached only by one outcome of a test."""
        narrowed, state = self.narrowings(test, holds), self.body.state
        if not narrowed:
            return self.visit(node)
        self.body.state = self.copy_of(state) | narrowed
        value = self.visit(node)
        self.body.state = state
        return value

    def on_identifier(self, node: Node) -> Term:
        return self.look_up(self.text(node))

    def on_integer(self, node: Node) -> Term:
        text = self.text(node)
        return Constant(int(text)) if text.isdecimal() and len(text) < 10 else NOTHING

    def on_unary_operator(self, node: Node) -> Term:
        value = self.part(node, "argument")
        if isinstance(value, Constant) and isinstance(value.value, int):
            return Constant(-value.value) if self.text(node.child(0)) == "-" else NOTHING
        return NOTHING

    def on_string(self, node: Node) -> Term:
        parts = node.named_children[1:-1]
        if len(parts) == 1 and parts[0].type == "string_content":
            return Constant(self.text(parts[0])[:100])
        return self.visit_all(parts)

    def on_parenthesized_expression(self, node: Node) -> Term:
        return self.visit(operand(node))

    def on_attribute(self, node: Node) -> Term:
        of, name = self.visit(node.child(0)), self.text(node.child(node.child_count - 1))
        return Derived("class", of) if name == "__class__" else Attribute(of, name)

    def on_subscript(self, node: Node) -> Term:
        of, keys = self.part(node, "value"), node.children_by_field_name("subscript")
        values = [self.visit(key) for key in keys]
        if len(keys) == 1 and keys[0].type == "slice":
            bounds = _BOUNDS.fullmatch(self.text(keys[0]))
            if bounds is None:
                return Derived("reordered", of)
            return Slice(of, int(bounds[1] or 0), int(bounds[2]) if bounds[2] else None)
        return Index(of, values[0] if len(values) == 1 else NOTHING)

    def on_await(self, node: Node) -> Term:
        return Derived("awaited", self.visit(operand(node)))

    def on_boolean_operator(self, node: Node) -> Term:
        left, right = _sides(node)
        is_and = self.text(node.child_by_field_name("operator")) == "and"
        first, second = self.visit(left), self._given(left, is_and, right)
        return second if is_and else either([first, second])

    def on_conditional_expression(self, node: Node) -> Term:
        parts = operands(node)
        if len(parts) != 3:
            return self.visit_all(parts)
        first, test, second = parts
        self.visit(test)
        return either([self._given(test, True, first), self._given(test, False, second)])

    def on_named_expression(self, node: Node) -> Term:
        value = self.part(node, "value")
        self.assign(node.child_by_field_name("name"), value)
        return value

    def on_yield(self, node: Node) -> None:
        value = self.visit(operand(node))
        is_from = any(child.type == "from" for child in node.children)
        self.body.yielded.append(Derived("element", value) if is_from else value)

    def on_list(self, node: Node) -> Term:
        parts = operands(node)
        values = [
            Derived("element", self.visit(operand(p))) if p.type in _SPLATS else self.visit(p)
            for p in parts
        ]
        is_ordered = node.type != "set" and all(part.type not in _SPLATS for part in parts)
        return row(*values) if is_ordered else sequence(either(values))

    on_tuple = on_set = on_expression_list = on_list

    def on_dictionary(self, node: Node) -> Term:
        entries: dict[Key, Term] = {}
        others, keys = [], []
        for pair in operands(node):
            if pair.type != "pair":
                self.visit(pair)
                continue
            key, value = self.part(pair, "key"), self.part(pair, "value")
            keys.append(key)
            if isinstance(key, Constant):
                entries[key.value] = value
            else:
                others.append(value)
        return Items("mapping", entries, either(others), either(keys))

    def on_list_comprehension(self, node: Node) -> Term:
        outer, scope = self.body, self.scope
        self.body = Body(outer.cls, receiver=outer.receiver, state=self.copy_of(outer.state))
        self.scope = Names(scope)
        result, *clauses = operands(node) or [node]
        for clause in clauses:
            if clause.type == "for_in_clause":
                element = Derived("element", self.part(clause, "right"))
                self.assign(clause.child_by_field_name("left"), element)
            else:
                self.visit(clause)
                self.body.state |= self.narrowings(operand(clause), True)
        if result.type == "pair":
            built = Items("mapping", {}, self.part(result, "value"), self.part(result, "key"))
        else:
            built = sequence(self.visit(result))
        self.body, self.scope = outer, scope
        return built

    on_set_comprehension = on_dictionary_comprehension = on_list_comprehension
    on_generator_expression = on_list_comprehension

    def on_call(self, node: Node) -> Term:
        function, listed = node.child(0), node.child(node.child_count - 1)
        call = Call(self.visit(function), [], {})
        given = operands(listed) if listed.type == "argument_list" else [listed]
        for argument in given:
            if argument.type == "keyword_argument":
                call.keywords[self.text(argument.child(0))] = self.part(argument, "value")
            elif argument.type.endswith("_splat") or call.is_spread:
                call.is_spread = True
                self.visit(argument)
            else:
                call.arguments.append(self.visit(argument))
        named = function
        while named.type == "call":
            named = named.child(0)
        named = named.child_by_field_name("attribute") or named
        self.add_site(call, named)
        name = self.text(function) if function.end_byte - function.start_byte < 20 else ""
        return self._standard_result(name, call, given) or call

    def _standard_result(self, name: str, call: Call, given: list[Node]) -> Term | None:
        """The result of a built-in that hands on what it is given."""
        if name in self.body.state or self.scope.find(name):
            is_imported = name in ("cast", "copy", "deepcopy")
            if not is_imported or self.flows.values.get(name):
                return None
        if name == "super" and self.body.cls:
            is_own = not given or self.text(given[0]) == self.body.cls.rpartition(".")[2]
            return self.fact(facts.SUPER, self.body.cls) if is_own else None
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
            return self.annotation(given[0]) or call.arguments[1]
        return None


def _sides(node: Node) -> tuple[Node | None, Node | None]:
    return node.child_by_field_name("left"), node.child_by_field_name("right")


def _has_comma(node: Node) -> bool:
    return node.type.startswith("list") or any(child.type == "," for child in node.children)


def _unpacked(targets: list[Node], value: Term) -> list[Term]:
    """The value that each target gets. After a starred one, places count from the end."""
    count = len(targets)
    star = next((i for i, target in enumerate(targets) if target.type in _SPLATS), count)
    items: list[Term] = [Index(value, Constant(i if i < star else i - count)) for i in range(count)]
    if star < count:
        items[star] = Slice(value, star, star + 1 - count or None)
    return items
