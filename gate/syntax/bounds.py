"""Source that the parser is spared: it would take minutes, or gigabytes, or the process down."""

import re
from itertools import accumulate

from tree_sitter import Node

_MOST_TOKENS = 1_000_000
_DEEPEST_BRACES = 1_000
_MOST_INDENTS = 300  # Python's scanner overruns its buffer from about 380 levels
_DEEPEST_TREE = 25_000
_MOST_LOOSE_MARKS = 5_000  # a query takes time by the square of a run of punctuation

# Each byte as `a` for part of a word, a space, or `.` for punctuation.
_CLASSES = b" " * 33 + re.sub(
    rb"[^a]", b".", re.sub(rb"[\w\x80-\xff]", b"a", bytes(range(33, 256)))
)
_NOT_BRACES = bytes(set(range(256)) - set(b"{}"))


def text_refusal(source: bytes) -> str:
    """Why some source is not to be parsed, if it is not."""
    if len(source) > _MOST_TOKENS and _tokens(source) > _MOST_TOKENS:
        return f"it has over {_MOST_TOKENS:,} words and marks"
    if source.count(b"{") > _DEEPEST_BRACES and brace_depth(source) > _DEEPEST_BRACES:
        return "its braces are nested too deeply"
    may_be = len(source) > 20 * _MOST_INDENTS and (
        b"\t" in source or b" " * _MOST_INDENTS in source
    )
    if may_be and len(set(re.findall(rb"\n[ \t]{8,}(?=\S)", source))) > _MOST_INDENTS:
        return "it is indented too deeply"
    return ""


def tree_refusal(root: Node) -> str:
    """Why a tree is not to be read. Only its few large nodes are looked at."""
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > _DEEPEST_TREE:
            return "it is nested too deeply"
        if node.descendant_count > min(_MOST_LOOSE_MARKS, _DEEPEST_TREE - depth):
            if node.child_count > _MOST_LOOSE_MARKS + 4 * node.named_child_count:
                return "it has too long a run of punctuation"
            pending += [(child, depth + 1) for child in node.named_children]
    return ""


def brace_depth(source: bytes) -> int:
    steps = (1 if brace == ord("{") else -1 for brace in source.translate(None, _NOT_BRACES))
    return max(accumulate(steps, lambda depth, step: max(depth + step, 0)), default=0)


def _tokens(source: bytes) -> int:
    classes = source.translate(_CLASSES)
    return classes.count(b".") + classes.count(b" a") + classes.count(b".a")
