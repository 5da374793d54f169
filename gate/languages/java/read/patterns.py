"""Where a pattern's variable is in scope: wherever the match is sure to have succeeded."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tree_sitter import Node

from gate.syntax.trees import operands

_FARTHEST = 80  # nodes that are searched upwards
_LEAVES = tuple(f"{word}_statement" for word in ("return", "throw", "break", "continue", "yield"))
_GOES_ON = ("expression_statement", "local_variable_declaration")
_LOOPS = ("while_statement", "for_statement", "do_statement")


class Stretch(NamedTuple):
    """A range of text in which a pattern's variable is in scope."""

    start: int
    end: int
    is_sure: bool = True  # otherwise the name may be a field's there


def stretches(binding: Node) -> Iterator[Stretch]:
    node = binding
    ancestors = islice(_ancestors(binding), _FARTHEST)
    while node.type not in ("instanceof_expression", "switch_label") and (
        outer := next(ancestors, None)
    ):
        node = outer
    if node.type == "switch_label" and node.parent:
        yield Stretch(binding.start_byte, node.parent.end_byte)
        return
    has_matched = True  # where `node` is true; otherwise, where it is false
    for outer in ancestors:
        operator = outer.child_by_field_name("operator")
        sign = operator.type if operator else ""
        if sign == "!":
            has_matched = not has_matched
        elif sign == ("&&" if has_matched else "||"):
            yield Stretch(node.end_byte, outer.end_byte)
        elif outer.type != "parenthesized_expression":
            yield from _branches(outer, node, has_matched)
            return
        node = outer
    yield Stretch(binding.start_byte, sys.maxsize, False)


def _ancestors(node: Node) -> Iterator[Node]:
    while outer := node.parent:
        yield (node := outer)


def _branches(outer: Node, condition: Node, has_matched: bool) -> Iterator[Stretch]:
    field = outer.child_by_field_name
    if outer.type == "guard" and has_matched and outer.parent and outer.parent.parent:
        yield Stretch(outer.end_byte, outer.parent.parent.end_byte)
    if field("condition") != condition:
        return
    rest = outer.end_byte, (outer.parent or outer).end_byte
    if outer.type in _LOOPS:
        yield Stretch(condition.end_byte, outer.end_byte) if has_matched else Stretch(*rest, False)
        return
    taken, other = (field("consequence"), field("alternative"))[:: 1 if has_matched else -1]
    if taken:
        yield Stretch(*taken.byte_range)
    while other and other.type == "block":
        other = next(reversed(operands(other)), None)
    if other and outer.type == "if_statement" and other.type not in _GOES_ON:
        yield Stretch(*rest, other.type in _LEAVES)
