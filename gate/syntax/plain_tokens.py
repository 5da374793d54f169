"""Tokens for any grammar. Only comments, layout and trailing commas are cosmetic."""

import re
from collections.abc import Sequence
from typing import ClassVar

from tree_sitter import Node

from gate.support.text import from_bytes
from gate.syntax.tokens import Item, Tokenizer
from gate.syntax.trees import Span

_CLOSERS = (")", "]", "}", ">")


class PlainTokenizer(Tokenizer):
    STRINGS: ClassVar[re.Pattern[str]] = re.compile("string|char|rune|heredoc|regex|sigil|text$")
    LINKAGE: ClassVar[frozenset[str]] = frozenset()  # statements that only import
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
        items = self._with_hidden_text(node)
        is_bare = kind in self.TRANSPARENT or kind in self.CONTAINERS
        return items if is_bare else self.marked(self.SYNONYMS.get(kind, kind), items)

    def linkage(self) -> list[Span]:
        found, pending = [], [self.parsed.root]
        while pending and self.LINKAGE:
            for child in pending.pop().named_children:
                if child.type in self.LINKAGE:
                    found.append(child.byte_range)
                elif self.holds_linkage(child):
                    pending.append(child)
        return sorted(found)

    def holds_linkage(self, node: Node) -> bool:
        """Whether imports inside a node are still the file's own, as in a namespace's block."""
        return False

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
            gap = self.source[position : child.start_byte if child else node.end_byte]
            if gap.strip(b" \t\n\f\\;") and not self._is_masked(position, position + len(gap)):
                items.append(from_bytes(gap.strip()))
            if child is not None:
                items.append(child)
                position = child.end_byte
        return items

    def _is_masked(self, start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in self.parsed.masked)
