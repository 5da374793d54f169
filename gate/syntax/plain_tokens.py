"""Tokens for any grammar. Only comments, layout and trailing commas are cosmetic."""

import re
from collections.abc import Sequence
from typing import ClassVar

from tree_sitter import Node

from gate.support.text import from_bytes
from gate.syntax.tokens import Item, Tokenizer

_CLOSERS = (")", "]", "}", ">")


class PlainTokenizer(Tokenizer):
    """The base of the tokenizers that keep all punctuation, and every string as it is written."""

    STRINGS: ClassVar[re.Pattern[str]] = re.compile("string|char|rune|heredoc|regex|sigil|text$")
    KEYED: ClassVar[frozenset[str]] = frozenset()  # a field with its value, in a literal
    PUNCTUATION = frozenset()
    TRANSPARENT = frozenset()
    DIRECTIVE = re.compile(r"^#!")
    COMMENT_AFTER = re.compile(rb"[ \t;,]*//[^\n]*")
    FUNCTION_LITERALS = frozenset()
    ARGUMENTS = frozenset()

    def is_comment(self, node: Node) -> bool:
        return node.is_named and node.type.endswith("comment")

    def rewrite(self, node: Node, parent: str) -> Sequence[Item] | None:
        kind = node.type
        if node.is_named and self.STRINGS.search(kind):
            return ["'" + self.text(node)]
        if not node.child_count:
            text = self.text(node)
            return [text] if text.strip() and not self._only_separates(node, parent) else ()
        return self._structured(kind, self._with_hidden_text(node))

    def _only_separates(self, node: Node, parent: str) -> bool:
        """Between members, a separator comes and goes with the member beside it."""
        if node.type in (",", ";") and parent in self.CONTAINERS:
            return True
        following = node.next_sibling if node.type == "," else None
        while following is not None and self.is_comment(following):
            following = following.next_sibling
        return following is not None and following.type in _CLOSERS

    def _with_hidden_text(self, node: Node) -> list[Item]:
        """Some grammars give part of a node's text to no child."""
        items: list[Item] = []
        position = node.start_byte
        for child in (*node.children, None):
            items += self._hidden_tokens(position, child.start_byte if child else node.end_byte)
            if child is not None:
                items.append(child)
                position = child.end_byte
        return items

    def _hidden_tokens(self, start: int, end: int) -> list[str]:
        gap = self.source[start:end]
        if not gap.strip(b" \t\n\f\\;"):
            return []
        is_masked = any(first < end and start < last for first, last in self.parsed.masked)
        return [] if is_masked else [from_bytes(gap.strip())]
