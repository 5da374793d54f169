"""What each of Python's names holds at the place that is being read."""

from dataclasses import dataclass, field

from tree_sitter import Node

from gate.languages.python.flow.types import described
from gate.syntax.flow_reader import FlowWalker
from gate.syntax.terms import (
    NOTHING,
    Constant,
    Index,
    Names,
    Narrowed,
    Parameter,
    Slice,
    Store,
    Term,
)
from gate.syntax.trees import has_child, operand, operands

State = dict[str, Term]  # what each of a body's names holds at one place

_UNPACKING = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list")
SPLATS = ("list_splat", "list_splat_pattern", "parenthesized_list_splat")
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


class Bindings:
    """Binds names and patterns to values, and narrows them by `isinstance`."""

    def __init__(self, walk: FlowWalker) -> None:
        self._walk = walk
        self.body = Body()
        self.rebound: list[tuple[Names, str, Term]] = []  # by `global` and `nonlocal`

    def look_up(self, name: str) -> Term:
        return self.body.state.get(name) or self._walk.free(name)

    def annotation(self, node: Node | None, is_late: bool = False) -> Term | None:
        look_up = self._walk.free if is_late else self.look_up
        return described(self._walk.text(node), look_up, self.body.receiver)

    def bind(self, name: str, value: Term) -> None:
        self.body.state[name] = value
        if name in self.body.outer:
            self.rebound.append((self.body.outer[name], name, value))
        elif not self.body.is_class:
            self._walk.scope.add(name, value)

    def assign(self, target: Node | None, value: Term, depth: int = 0) -> None:
        if target is None or depth > _MAX_NESTING:
            return
        if target.type == "identifier":
            self.bind(self._walk.text(target), value)
        elif target.type == "attribute":
            holder = self._walk.part(target, "object")
            if isinstance(holder, Parameter) and holder.is_receiver and self.body.cls:
                table = self._walk.flows.attributes.setdefault(self.body.cls, Names(None))
                table.add(self._walk.part_text(target, "attribute"), value)
        elif target.type == "subscript":
            container, key = self._walk.part(target, "value"), self._walk.part(target, "subscript")
            self._walk.flows.stores.append(Store(container, key, value))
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
            if (self._walk.part_text(test, "operator") == "and") != holds:
                return {}
            left, right = (self.narrowings(p, holds, depth + 1) for p in sides(test))
            return left | right
        if test.type != "call" or self._walk.text(test.child(0)) != "isinstance":
            return {}
        given = operands(test.child_by_field_name("arguments"))
        if len(given) != 2 or given[0].type != "identifier":
            return {}
        name, listed = (
            self._walk.text(given[0]),
            self._walk.text(given[1]).strip("()").replace(",", "|"),
        )
        cls = described(listed, self.look_up, NOTHING) or NOTHING
        return {name: Narrowed(self.look_up(name), cls, holds)}


def sides(node: Node) -> tuple[Node | None, Node | None]:
    return node.child_by_field_name("left"), node.child_by_field_name("right")


def _has_comma(node: Node) -> bool:
    return node.type.startswith("list") or has_child(node, ",")


def _unpacked(targets: list[Node], value: Term) -> list[Term]:
    """The value that each target gets. After a starred one, places count from the end."""
    count = len(targets)
    star = next((i for i, target in enumerate(targets) if target.type in SPLATS), count)
    items: list[Term] = [Index(value, Constant(i if i < star else i - count)) for i in range(count)]
    if star < count:
        items[star] = Slice(value, star, star + 1 - count or None)
    return items
