"""Calls in a syntax tree, by what all the grammars have in common."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from gate.graph.graph import Graph
from gate.syntax import trees

_CALL = re.compile(r"(^|_)(call|invocation|new|creation)(_expression)?$")
_FUNCTION = re.compile(r"function|lambda|closure|func_literal|block|body")
_TRANSPARENT = ("parenthesized_expression", "non_null_expression")
_BEFORE_ARGUMENTS = ("type_arguments", "type_argument_list", "optional_chain", "?.", "comment")


def tree_of(graph: Graph, path: str) -> Node:
    return trees.parse(graph.language(path), graph.text(path)).root


def is_called(root: Node, start: int, end: int) -> bool:
    """Whether the name at a place is the last of what a call calls."""
    node = root.descendant_for_byte_range(start, end)
    while node and (parent := node.parent):
        following = node.next_sibling
        while following and following.type in _BEFORE_ARGUMENTS:
            following = following.next_sibling
        if _CALL.search(parent.type):
            opener = following.child(0) if following else None
            is_bare_new = following is None and parent.type == "new_expression"
            return is_bare_new or bool(opener and opener.type in ("(", "`"))
        if following and parent.type not in _TRANSPARENT:
            return False
        node = parent
    return False


def receiving(root: Node, start: int, end: int) -> Iterator[tuple[Node, Node]]:
    """The calls that are given an expression, innermost first, each with its arguments."""
    node = root.descendant_for_byte_range(start, end)
    while node and (parent := node.parent):
        if _CALL.search(parent.type):
            yield from [(parent, node)] if "argument" in node.type else []
        elif _FUNCTION.search(parent.type):
            return
        node = parent
