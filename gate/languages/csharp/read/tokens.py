"""What C#'s formatters may change."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from tree_sitter import Node

from gate.support.text import from_bytes, word_set
from gate.syntax.plain_tokens import PlainTokenizer
from gate.syntax.tokens import Hole, Item
from gate.syntax.trees import Parsed

CONTAINERS = word_set(
    """
    compilation_unit file_scoped_namespace_declaration declaration_list extension_body block
    enum_member_declaration_list switch_section
    """
)
_NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")
_REGION = re.compile(rb"#\s*(end)?region")


class CSharpTokenizer(PlainTokenizer):
    """Gives the tokens of C# that no formatter changes."""

    CONTAINERS = CONTAINERS
    STRINGS = re.compile(
        "^((verbatim_|raw_)?string|character)_literal$|^string_content$|format_clause$"
    )
    LINKAGE = word_set("using_directive extern_alias_directive")
    KEYED = word_set("assignment_expression with_initializer subpattern")
    DIRECTIVE = re.compile(
        r"ReSharper (disable|restore)|NOSONAR|<auto-?generated|@formatter:|csharpier-ignore"
        r"|Stryker (disable|restore)|nosemgrep"
    )
    FUNCTION_LITERALS = word_set("lambda_expression anonymous_method_expression")
    ARGUMENTS = word_set("argument_list attribute_argument_list")

    def __init__(self, parsed: Parsed) -> None:
        super().__init__(parsed._replace(masked=()))
        self._masked = sorted(s for s in parsed.masked if not _REGION.match(parsed.source, s[0]))

    def tokens(self, start: int, end: int, holes: Sequence[Hole] = ()) -> list[str]:
        """Directives before the first token, or after the last, lie in no node."""
        root = self.parsed.root
        before = self._hidden_tokens(start, min(end, root.start_byte))
        after = self._hidden_tokens(max(start, root.end_byte), end)
        return [*before, *super().tokens(start, end, holes), *after]

    def rewrite(self, node: Node, parent: str) -> Sequence[Item] | None:
        kind = node.type
        if kind == "raw_string_literal" or (
            node.child_count > 2 and node.children[1].type == "interpolation_quote"
        ):
            return [_without_margin(self.text(node))]
        if kind == "interpolated_string_expression":
            return self.marked(kind, self._with_literal_text(node))
        if kind in _NAMESPACES or (parent == _NAMESPACES[0] and kind == "declaration_list"):
            # A formatter may turn a block into the file-scoped form.
            items = self._with_hidden_text(node)
            return [i for i in items if isinstance(i, str) or i.type not in ("{", "}", ";")]
        if kind == "," and parent == "array_rank_specifier":
            return [kind]
        if parent == "type_argument_list" and kind == ",":
            return [kind]
        return super().rewrite(node, parent)

    def holds_linkage(self, node: Node) -> bool:
        is_body = node.type == "declaration_list" and node.parent is not None
        return node.type in _NAMESPACES or is_body

    def _with_literal_text(self, node: Node) -> list[Item]:
        """All of an interpolated string but its holes, exactly as written."""
        items: list[Item] = []
        position = node.start_byte
        for hole in (child for child in node.children if child.type == "interpolation"):
            items += ["'" + from_bytes(self.source[position : hole.start_byte]), hole]
            position = hole.end_byte
        return [*items, "'" + from_bytes(self.source[position : node.end_byte])]

    def _hidden_tokens(self, start: int, end: int) -> list[str]:
        """A directive counts where it stands, since it acts on what follows."""
        first, last = (bisect_left(self._masked, (at, 0)) for at in (start, end))
        texts = (from_bytes(self.source[a:b]) for a, b in self._masked[first:last])
        return [" ".join(text.split()) for text in texts if text.strip()]


def _without_margin(text: str) -> str:
    """The compiler takes the indentation of a raw string's last line from all the others."""
    first, *lines = text.split("\n")
    margin = lines[-1][: -len(lines[-1].lstrip())] if lines else ""
    return "'" + "\n".join([first, *(line.removeprefix(margin) for line in lines)])
