"""Showing the grammar what is inside a macro's invocation, which it takes for bare tokens.

Where the arguments parse, a few bytes are overwritten so that `vec![a; n]` reads as the call
`vec_(a, n)`, and `cfg_unix! { … }` as a block of items. Offsets stay as they are, and a node's text
still comes from the real source.
"""

import re
from dataclasses import replace
from itertools import pairwise

from tree_sitter import Node

from gate.languages.rust import RUST
from gate.languages.rust.known import QUOTING_MACROS
from gate.syntax import trees

_AS_IT_IS = replace(RUST, grammar_gaps=())
_HOLDS_ITEMS = re.compile(rb"(cfg|if)_\w+|feature|pin_project|lazy_static|thread_local")
_NO_EXPRESSIONS = re.compile(r"_type$|pattern$|^type_|parameters?$|^declaration_list$|bounds$")
_DEEPEST = 6


def unfolded(parsed: trees.Parsed) -> trees.Parsed:
    text = bytearray(parsed.source)
    if parsed.masked:
        text[parsed.root.start_byte : parsed.root.end_byte] = parsed.root.text or b""
    original = bytes(text)
    pending = [(parsed.root, 0, 0)]
    while pending:
        root, offset, depth = pending.pop()
        for node in trees.captures(RUST, ("macros.scm",), root).get("invocation", ()):
            start, end = node.start_byte + offset, node.end_byte + offset
            if (mended := _mended(node, text[start:end])) is None:
                continue
            trial = trees.parse(_AS_IT_IS, mended + b";").root
            if not trial.has_error:
                text[start:end] = mended
                pending += (
                    [(trial, start, depth + 1)] if depth < _DEEPEST and b"!" in mended else []
                )
    if text == original:
        return parsed
    root = trees.parse(_AS_IT_IS, bytes(text)).root
    return parsed if root.has_error > parsed.root.has_error else parsed._replace(root=root)


def _mended(node: Node, text: bytearray) -> bytes | None:
    head, tokens, outer = re.match(rb"([\w:]+)!", text), node.children[-1], node.parent
    if head is None or outer is None or node.has_error:
        return None
    name, opening = bytes(head[1].rpartition(b":")[2]), tokens.start_byte - node.start_byte
    if text[opening] == ord("{"):
        is_item = outer.type in ("source_file", "declaration_list")
        if not is_item or not _HOLDS_ITEMS.fullmatch(name) or opening < len("extern"):
            return None
        text[:opening] = b"extern".ljust(opening)
        for start, end in _conditions(tokens) if name == b"cfg_if" else ():
            text[start - node.start_byte : end - node.start_byte] = b" " * (end - start)
        return bytes(text)
    others = map(outer.child_by_field_name, ("type", "pattern", "return_type"))
    if name.decode() in QUOTING_MACROS or _NO_EXPRESSIONS.search(outer.type) or node in others:
        return None
    text[head.end() - 1], text[opening], text[-1] = b"_()"
    for token in tokens.children if name == b"vec" else ():
        if token.type == ";":
            text[token.start_byte - node.start_byte] = ord(",")
    return bytes(text)


def _conditions(tokens: Node) -> list[trees.Span]:
    """All of a `cfg_if!` but the items in its branches."""
    branches = [part for part in tokens.named_children if (part.text or b"").startswith(b"{")]
    edges = [(part.start_byte + 1, part.end_byte - 1) for part in branches]
    ends = [(0, tokens.start_byte + 1), *edges, (tokens.end_byte - 1, 0)]
    return [(before[1], after[0]) for before, after in pairwise(ends)]
