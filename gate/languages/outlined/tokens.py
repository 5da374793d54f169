"""What is cosmetic in a language that gate knows by its query alone."""

import re
from collections.abc import Sequence
from functools import cache
from typing import ClassVar

from tree_sitter import Node

from gate.languages.outlined.captures import Captures, is_comment
from gate.languages.outlined.table import Outlined
from gate.support.text import from_bytes
from gate.syntax.language import Language
from gate.syntax.plain_tokens import PlainTokenizer
from gate.syntax.tokens import Item, Tokenizer
from gate.syntax.trees import Parsed, Span

_DIRECTIVES = r"^#!|noqa|[nN][oO][lL][iI][nN][tT]|nosemgrep|NOSONAR|codeql\[|@formatter:|@generated"
_PLAIN_STRING = re.compile(r"""(["'])([^"'\\#$@\n]*)\1""")
_NAME = re.compile(r"[^\W\d][\w-]*[?!]?")
_INTERPOLATED = re.compile(
    "interpolation$|interpolated_(expression|identifier)|template_substitution"
)
_ONE_OR_A_TUPLE = re.compile("tuple|subscript|destructured|left_assignment|pattern|record")


class OutlineTokenizer(PlainTokenizer):
    """Tokenizes by a language's row in the table, and by its query's captures."""

    STRINGS = re.compile("(?i)string|^char|_char|heredoc|regex|sigil")
    OUTLINED: ClassVar[Outlined]
    LANGUAGE: ClassVar[Language]

    def __init__(self, parsed: Parsed) -> None:
        super().__init__(parsed)
        self._found = Captures(self.LANGUAGE, parsed)
        self._wrapper = self._found.wrapper.node if self._found.wrapper else None

    def is_comment(self, node: Node) -> bool:
        return is_comment(node) or self._found.has("docstring", node)

    def linkage(self) -> list[Span]:
        return self._found.linkage

    def rewrite(self, node: Node, parent: str) -> Sequence[Item] | None:
        if self._found.has("verbatim", node) or (node.is_named and self.STRINGS.search(node.type)):
            return self._literal(node)
        if not node.child_count and _NAME.fullmatch(self.text(node)) and node.is_named:
            # No name is resolved, so scope must take each as a member of something unknown.
            return [".", self.text(node)]
        if node == self._wrapper or node == self.parsed.root:
            return self._with_hidden_text(node)
        if self._wrapper and parent == self.parsed.root.type and self._found.has("import", node):
            return self.marked("outside the module", self._with_hidden_text(node))
        return super().rewrite(node, parent)

    def _literal(self, node: Node) -> list[Item]:
        """Text as it is written, but for the code that is interpolated in it."""
        items: list[Item] = []
        position = node.start_byte
        for child in (child for child in node.children if _INTERPOLATED.search(child.type)):
            items += ["'\n" + from_bytes(self.source[position : child.start_byte]), child]
            position = child.end_byte
        rest = from_bytes(self.source[position : node.end_byte])
        return [*items, f"'\n{rest}"] if items else [self._string(rest)]

    def _string(self, text: str) -> str:
        """The text; without its quotes, where their style says nothing."""
        plain = _PLAIN_STRING.fullmatch(text)
        is_bare = plain and (plain[1] == '"' or "'" in self.OUTLINED.optional)
        return f"'{plain[2]}" if plain and is_bare else f"'\n{text}"

    def _only_separates(self, node: Node, parent: str) -> bool:
        optional = self.OUTLINED.optional
        if node.type == ";":
            is_listed = parent in self.CONTAINERS or parent == self.parsed.root.type
            return is_listed or (";" in optional and "c_style" not in parent)
        return (
            "," in optional
            and not _ONE_OR_A_TUPLE.search(parent)
            and super()._only_separates(node, parent)
        )

    def _hidden_tokens(self, start: int, end: int) -> list[str]:
        """Only a line's continuation is layout."""
        gap = self.source[start:end].replace(b"\\\n", b" ")
        if ";" in self.OUTLINED.optional:
            gap = gap.replace(b";", b" ")
        return list(map(from_bytes, gap.split()))


@cache
def tokenizer_for(outlined: Outlined, language: Language) -> type[Tokenizer]:
    directives = "|".join(filter(None, (_DIRECTIVES, outlined.directives)))
    comment = re.escape(outlined.comment).encode()

    class LanguageTokenizer(OutlineTokenizer):
        """The tokenizer of one language."""

        OUTLINED = outlined
        LANGUAGE = language
        CONTAINERS = frozenset(outlined.containers.split())
        DIRECTIVE = re.compile(directives)
        COMMENT_AFTER = re.compile(rb"[ \t]*%s[^\n]*" % comment)
        DIRECTIVE_ABOVE = re.compile(
            rb"[ \t]*((?=%s)(?!#!)(?=.*(?:disable|ignore|@export|@import|name:)).*)\n[ \t]*"
            % comment
        )

    return LanguageTokenizer
