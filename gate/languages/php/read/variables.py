"""PHP's local variables. One belongs to its whole function, and may change type at any line."""

import re
from bisect import bisect_left
from typing import NamedTuple

from tree_sitter import Node

from gate.languages.php.read import docblocks
from gate.languages.php.read.namespaces import NamespaceReader, loosely
from gate.support.text import word_set
from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.scopes import Scope
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import TypedReader

NAME_NODES = word_set("name qualified_name relative_name relative_scope")
_BLOCKS = ("program", "compound_statement", "colon_block", "case_statement", "default_statement")
_FOREVER = 1 << 40
_MOST_STEPS = 48
_MOST_BINDINGS = 40  # of one name that are searched, and of loops and closures around a use
_NULL: Expr = (OPAQUE[0], "null")
_RUNS_AT_ONCE = re.compile(rb"(?<![\w>:])(?:array_\w+|u[ak]?sort)\s*\((?:[^(){};]*,)?\s*$")
_TAKES_REFERENCE = re.compile(rb"function\s+&?(\w+)\s*\([^{;]{0,400}?&\s*(?:\.\.\.)?\$")


class Binding(NamedTuple):
    """A value that a variable is given at one place."""

    value: Expr
    start: int
    until: int  # up to here it has surely run
    narrows: bool = False  # it is no assignment, and says nothing past `until`


class VariableReader:
    """Tracks what each local variable holds at each place in its function."""

    def __init__(self, reader: TypedReader, namespaces: NamespaceReader) -> None:
        self._reader, self._text = reader, reader.text
        self._namespaces = namespaces
        self._bindings: dict[tuple[Scope, str], list[Binding]] = {}
        self._shared: set[tuple[Scope, str]] = set()  # other code can assign these
        self._arrows: set[Scope] = set()
        self._loops: dict[Scope, list[trees.Span]] = {}
        self._writes: dict[str, list[int]] = {}
        self.rebinders = {name.decode().lower() for name in _TAKES_REFERENCE.findall(reader.source)}

    def note_writes(self, assignments: list[Node]) -> None:
        """In a loop, an assignment bears on the code above it too."""
        for node in assignments:
            for variable in self._targets(node.child_by_field_name("left")):
                self._writes.setdefault(self._text(variable)[1:], []).append(node.end_byte)
        for ends in self._writes.values():
            ends.sort()

    def variable(self, name: str, at: int, context: Context) -> Expr:
        scope = _frame(context.scope)
        for _ in range(_MOST_BINDINGS):
            if (scope, name) in self._shared:
                break
            known = self._bindings.get((scope, name), [])
            end = bisect_left(known, at + 1, key=lambda binding: binding.start)
            near = known[max(0, end - _MOST_BINDINGS) : end]
            if earlier := [b for b in near if at < b.until or not b.narrows]:
                return self._latest(name, earlier, at, scope)
            if scope not in self._arrows or scope.parent is None:
                return self._reader.this(context).expr if name == "this" else OPAQUE
            scope = _frame(scope.parent)
        return OPAQUE

    def _latest(self, name: str, earlier: list[Binding], at: int, scope: Scope) -> Expr:
        last = earlier[-1]
        if at >= last.until:
            values = {binding.value for binding in earlier} - {_NULL}
            return loosely(values.pop()) if len(values) == 1 else OPAQUE
        loops, writes = self._loops.get(scope, ()), self._writes.get(name, [])
        end = max((end for start, end in loops if last.start <= start <= at < end), default=at)
        is_rewritten = bisect_left(writes, at + 1) < bisect_left(writes, end + 1)
        return OPAQUE if is_rewritten or last.value == _NULL else last.value

    def assign(self, name: str, binding: Binding, context: Context) -> None:
        known = self._bindings.setdefault((_frame(context.scope), name), [])
        index = bisect_left(known, binding.start + 1, key=lambda other: other.start)
        known.insert(
            index, binding if len(binding.value) <= _MOST_STEPS else binding._replace(value=OPAQUE)
        )

    def parameters(
        self, given: Node | None, context: Context, documented: dict[str, str]
    ) -> tuple[facts.Parameter, ...]:
        found: list[facts.Parameter] = []
        for node in operands(given):
            name = self._text(node.child_by_field_name("name")).lstrip("&$ ")
            value = self._reader.type_of(node.child_by_field_name("type"), context)
            if node.type == "variadic_parameter":
                value = facts.built_in("[]", value)
                found.append(facts.Parameter(name, "rest", True))
            else:
                found.append(
                    facts.Parameter(name, "either", bool(node.child_by_field_name("default_value")))
                )
            if value == OPAQUE:
                value = self._namespaces.documented(documented.get(name), node.start_byte, context)
            # phpspec passes a stand-in for the type that a parameter declares.
            value = loosely(value) if "phpspec" in self._reader.own else value
            self.assign(name, Binding(value, node.start_byte, _FOREVER), context)
        return tuple(found)

    def on_scope(self, node: Node, kind: str) -> None:
        reader = self._reader
        outer = reader.context
        if kind == "loop":
            loops = self._loops.setdefault(_frame(outer.scope), [])
            loops.append(node.byte_range)
            if node.type == "foreach_statement":
                self._foreach(node)
            return
        inner = reader.enter_scope(node, "function")
        self.parameters(node.child_by_field_name("parameters"), inner, {})
        if node.type == "property_hook":
            return
        self._arrows.update([inner.scope] if node.type == "arrow_function" else [])
        is_rebound = self._is_rebound(node)
        own = OPAQUE if is_rebound else self.variable("this", node.start_byte, outer)
        self.assign("this", Binding(own, node.start_byte, _FOREVER), inner)
        if is_rebound:
            reader.contain(inner.scope, "")
        elif not _RUNS_AT_ONCE.search(reader.source, max(0, node.start_byte - 80), node.start_byte):
            reader.own.setdefault("closures", []).append(node.byte_range)
        for clause in (n for n in node.children if n.type == "anonymous_function_use_clause"):
            for taken in operands(clause):
                name = self._text(taken).lstrip("&$ ")
                if taken.type == "by_ref":
                    self._shared |= {(_frame(outer.scope), name), (inner.scope, name)}
                value = self.variable(name, node.start_byte, outer)
                self.assign(name, Binding(value, node.start_byte, _FOREVER), inner)

    def _is_rebound(self, closure: Node) -> bool:
        """Whether the text around a closure shows that it will run as part of another class."""
        before = self._reader.source[max(0, closure.start_byte - 120) : closure.start_byte]
        after = self._reader.source[closure.end_byte : closure.end_byte + 40]
        passed = rb"(?i)(?:macro\s*\([^(){};]*,|Closure::bind\s*\()\s*$"
        return bool(re.search(passed, before) or re.match(rb"\s*\)\s*->\s*(call|bindTo)\b", after))

    def _foreach(self, node: Node) -> None:
        subject, target, *_ = operands(node)
        element = self._reader.value_of(subject, self._reader.context, facts.ELEMENT)
        last = operands(target)[-1] if target.type == "pair" else target
        for variable in self._targets(target):
            binding = Binding(
                element if variable == last else OPAQUE, target.end_byte, node.end_byte
            )
            self.assign(self._text(variable)[1:], binding, self._reader.context)

    def on_assignment(self, node: Node, _: str) -> None:
        reader = self._reader
        left, right = map(node.child_by_field_name, ("left", "right"))
        if left is None or right is None:
            return
        if node.type == "reference_assignment_expression":
            for variable in (*self._targets(left), *self._targets(right)):
                self.on_binding(variable, "")
        value, until = OPAQUE, node.end_byte
        if node.type == "assignment_expression" and left.type == "variable_name":
            value = _NULL if right.type == "null" else reader.value_of(right, reader.context)
            statement = node.parent
            block = (
                statement.parent if statement and statement.type == "expression_statement" else None
            )
            until = block.end_byte if block and block.type in _BLOCKS else until
            said = docblocks.types(docblocks.before(reader.source, node.start_byte)[1])
            if (written := said.get(self._text(left)[1:], said.get("@var"))) is not None:
                value = self._namespaces.documented(written, node.start_byte, reader.context)
        for variable in self._targets(left):
            self.assign(
                self._text(variable)[1:], Binding(value, node.end_byte, until), reader.context
            )

    def on_binding(self, node: Node, kind: str) -> None:
        context = self._reader.context
        if kind != "catch":
            self._shared.add((_frame(context.scope), self._text(node)[1:]))
        elif name := self._text(node.child_by_field_name("name"))[1:]:
            value = self._reader.type_of(node.child_by_field_name("type"), context)
            self.assign(name, Binding(value, node.start_byte, node.end_byte), context)

    def on_passing(self, arguments: Node, _: str) -> None:
        """A function of this file that takes a reference may assign to its arguments."""
        if self._text(arguments.prev_named_sibling).lower() in self.rebinders:
            for argument in operands(arguments):
                for variable in self._targets(operand(argument)):
                    if (name := self._text(variable)[1:]) != "this":
                        self.assign(
                            name, Binding(OPAQUE, arguments.end_byte, 0), self._reader.context
                        )

    def on_comment(self, node: Node, _: str) -> None:
        context, at, text = self._reader.context, node.end_byte, self._text(node)
        said = docblocks.types(text) if context.scope.kind != "class" and "@var" in text else {}
        for name, written in said.items():
            self.assign(
                name,
                Binding(self._namespaces.documented(written, at, context), at, _FOREVER),
                context,
            )
        self._namespaces.mention(text if said else "", node, context)

    def narrow(self, node: Node) -> None:
        """Note what `$name instanceof Type` says of the variable."""
        context, at = self._reader.context, node.end_byte
        name = self._text(node.child_by_field_name("left"))[1:]
        tested = node.child_by_field_name("right")
        known = self.variable(name, at, context)
        if known != OPAQUE:
            # It may now be used as the other type too.
            self.assign(name, Binding(loosely(known), at, _FOREVER), context)
        elif tested and tested.type in NAME_NODES:
            value = loosely(self._namespaces.instance_of(self._text(tested), at, context))
            self.assign(name, Binding(value, at, _end_of_truth(node), narrows=True), context)

    @staticmethod
    def _targets(left: Node | None) -> list[Node]:
        found, pending = [], [left] if left else []
        while pending:
            node = pending.pop()
            if node.type == "variable_name":
                found.append(node)
            elif node.type in ("list_literal", "pair", "by_ref"):
                pending += node.named_children
        return found


def _end_of_truth(test: Node) -> int:
    """Where the code ends that runs only if a test holds."""
    for _ in range(_MOST_BINDINGS):
        outer = test.parent
        if outer is None:
            break
        if outer.child_by_field_name("condition") == test:
            body = outer.child_by_field_name("body")
            return max(test.end_byte, body.end_byte if body else 0)
        operator = outer.child_by_field_name("operator")
        if outer.type != "parenthesized_expression" and not (operator and operator.type == "&&"):
            break
        test = outer
    return test.end_byte


def _frame(scope: Scope) -> Scope:
    while scope.kind != "function" and scope.parent is not None:
        scope = scope.parent
    return scope
