"""Python's expressions, annotations and patterns, as far as names go."""

import re

from tree_sitter import Node

from gate.languages import facts
from gate.languages.facts import INSTANCE, OPAQUE
from gate.languages.reader import Reader
from gate.languages.scopes import Scope, Value, Written
from gate.languages.syntax import operand, operands

# An annotation that names one class, perhaps generic, optional or quoted.
_ONE_CLASS = re.compile(
    r"""["']?(?:(?:\w+\.)?(?:Optional|Final|ClassVar)\[["']?)?(?:None\|)?
    (?P<name>[^\W\d][\w.]*)(?:\[[^|]*\])??["']?(?:\|None)?\]?["']?""",
    re.VERBOSE,
)
_SPREADS = {"list_splat": "*", "parenthesized_list_splat": "*", "dictionary_splat": "**"}


class Expressions(Reader):
    def unroll(self, node: Node, consume: bool = False) -> list[str]:
        steps: list[str] = []
        mark = self.consumed.add
        while True:
            kind = node.type
            if kind == "identifier":
                steps.append(self.text(node))
                break
            if kind == "attribute":
                name = node.child_by_field_name("attribute")
                steps.append(self.consume(name) or "?")
                node = node.child(0)
            elif kind == "call":
                steps.append(self._call(node.child_by_field_name("arguments")))
                node = node.child(0)
            elif kind in ("await", "parenthesized_expression") and (inner := operand(node)):
                if kind == "await":
                    steps.append(facts.AWAIT)
                node = inner
            else:
                steps.append("")
                break
            if consume:
                mark(node.id)
        steps.reverse()
        return steps

    def _call(self, arguments: Node | None) -> str:
        if arguments is None or arguments.type != "argument_list":
            return "(1"  # a bare generator
        positional, rest = 0, []
        for argument in arguments.named_children:
            kind = argument.type
            if kind == "keyword_argument":
                rest.append(self.text(argument.child(0)) or "**")
            elif kind in _SPREADS:
                rest.append(_SPREADS[kind])
            elif not argument.is_extra:
                positional += 1
        return facts.call_step(positional, rest)

    def annotated(self, annotation: Node | None, scope: Scope) -> Value:
        """The value that an annotation describes."""
        if annotation is None or annotation.end_byte - annotation.start_byte > 300:
            return OPAQUE
        found = _ONE_CLASS.fullmatch("".join(self.text(annotation).split()))
        if not found or found["name"] in self.pack.ambient_names or found["name"] == "None":
            return OPAQUE
        names = [part or "?" for part in found["name"].split(".")]
        return Written(scope, len(self.source), [*names, INSTANCE])

    def literal(self, node: Node | None) -> str | None:
        """The text of a plain string."""
        if node is None or node.type != "string":
            return None
        parts = node.named_children[1:-1]
        if any(part.type != "string_content" for part in parts):
            return None
        return "".join(map(self.text, parts))

    def targets(self, pattern: Node) -> list[Node]:
        """The names and attributes that a pattern assigns, in order."""
        found, pending = [], [pattern]
        while pending:
            node = pending.pop()
            if node.type in ("identifier", "attribute"):
                found.append(node)
            elif node.type != "subscript":
                pending += reversed(operands(node))
        return found

    def first_call(self, node: Node, name: str) -> list[Node]:
        """The arguments of the call of `name` in a chain."""
        while node.type in ("call", "attribute") and (inner := node.child(0)):
            called = inner.child_by_field_name("attribute") or inner
            if node.type == "call" and self.text(called) == name:
                return operands(node.child_by_field_name("arguments"))
            node = inner
        return []
