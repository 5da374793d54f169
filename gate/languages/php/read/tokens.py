"""What PHP's formatters may change. The text around the code is output, and so never cosmetic."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.php.read import docblocks
from gate.support.text import from_bytes, word_set
from gate.syntax.plain_tokens import PlainTokenizer
from gate.syntax.tokens import Item
from gate.syntax.trees import Span, operands

CONTAINERS = word_set(
    """
    program compound_statement colon_block declaration_list enum_declaration_list case_statement
    default_statement
    """
)

_TOOLS = (
    r"phpcs:|@codingStandards|@formatter:|NOSONAR|nosemgrep|@(phpstan|psalm|phan)-(ignore|suppress)"
)
# PHPUnit's annotations, and Doctrine's kind, which are the names of classes.
_ANNOTATIONS = (
    r"@(test\w*|dataProvider|depends|group|covers\w*|uses|requires|(before|after)(Class)?|small"
    r"|medium|large|run\w+Process\w*|backup\w+|preserveGlobalState|doesNotPerformAssertions"
    r"|expected\w+|codeCoverageIgnore\w*|noinspection|infection-ignore-all"
    r"|(?!TODO|FIXME|NOTE|Todo|See\b|Author\b|Param\b|Return\b)\\?[A-Z][\w\\]+)\b"
)
_ANNOTATION = re.compile(rf"(?m)^[ \t/*]*(?:{_ANNOTATIONS})")
_CASE_BLIND = word_set("boolean null primitive_type cast_type relative_scope")
_CASTS = {"integer": "int", "boolean": "bool", "double": "float"}


def plain_string(kind: str, text: str) -> str | None:
    """The value of a quoted string with no variable in it, and no escape but of quotes."""
    if kind not in ("string", "encapsed_string") or text[0] not in "'\"":
        return None
    if text[0] == "'":
        return re.sub(r"\\([\\'])", r"\1", text[1:-1])
    is_plain = not re.search(r"\$[\w{]|\{\$|\\[nrtvefxu0-7]", re.sub(r'\\[\\"$]', "", text))
    return re.sub(r'\\([\\"$])', r"\1", text[1:-1]) if is_plain else None


class PhpTokenizer(PlainTokenizer):
    """Splits PHP into the tokens by which two versions are compared."""

    CONTAINERS = CONTAINERS
    STRINGS = re.compile("^(string|nowdoc_string|string_content|escape_sequence)$")
    LINKAGE = word_set("namespace_use_declaration")
    DIRECTIVE = re.compile(rf"{_TOOLS}|@codeCoverageIgnore|@noinspection")
    DIRECTIVE_ABOVE = re.compile(
        rb"[ \t]*((?://|#)[ \t]*(?:@phpstan-ignore|phpcs:ignore)[^\n]*)\n[ \t]*"
    )
    COMMENT_AFTER = re.compile(rb"[ \t;,]*(//|#)[^\n]*")
    FUNCTION_LITERALS = word_set("anonymous_function arrow_function declaration_list")
    ARGUMENTS = word_set("arguments")

    @classmethod
    def extent(cls, source: bytes, start: int, end: int) -> Span:
        first, docblock = docblocks.before(source, start)
        return super().extent(source, first if _obeyed(docblock) else start, end)

    def linkage(self) -> list[Span]:
        found = []
        for node in self.parsed.root.named_children:
            is_line = node.type == "namespace_definition" and not self.holds_linkage(node)
            found += [node.byte_range] if is_line or self._loads_once(node) else []
        # Formatters sort `use` statements, whose order means nothing.
        return found + sorted(super().linkage(), key=lambda span: self.source[slice(*span)].split())

    def _loads_once(self, node: Node) -> bool:
        """Only a path that the reader surely follows makes an import of the statement."""
        text = self.text(node) if node.type == "expression_statement" else ""
        start = r"(require|include)_once[\s(]*(__DIR__\s*\.\s*(?=./))?"
        return re.fullmatch(rf"""{start}['"][\w./-]+['"][\s)]*;""", text) is not None

    def holds_linkage(self, node: Node) -> bool:
        if node.type == "namespace_definition":
            return node.child_by_field_name("body") is not None
        return node.type == "compound_statement"

    def expand(self, node: Node, parent: str) -> Sequence[Item]:
        return _obeyed(self.text(node)) if self.is_comment(node) else super().expand(node, parent)

    def rewrite(self, node: Node, parent: str) -> Sequence[Item] | None:
        kind = node.type
        if kind in ("text", "text_interpolation", "php_tag"):
            return self._output(node)
        if kind in ("string", "encapsed_string"):
            value = plain_string(kind, self.text(node))
            return [f"'{value}"] if value is not None else ['"' + self.text(node)]
        if kind in ("heredoc", "nowdoc"):
            *lines, last = self.text(node).split("\n")[1:] or [""]
            margin = len(last) - len(last.lstrip())
            return [f"<<<{kind} " + "\n".join(line[margin:] for line in lines)]
        if kind in _CASE_BLIND or (not node.is_named and kind.isalpha()):
            word = self.text(node).lower()
            return [_CASTS.get(word, word)]
        if kind in ("array_creation_expression", "list_literal"):
            brackets = ("array", "list", "(", ")", "[", "]")
            return self.marked(kind, [n for n in node.children if n.type not in brackets])
        if (
            kind == "arguments"
            and parent in ("object_creation_expression", "anonymous_class", "attribute")
            and not operands(node)
        ):
            return ()
        return super().rewrite(node, parent)

    def _output(self, node: Node) -> list[Item]:
        """The grammar leaves out white space at the ends of text, which is printed all the same."""
        if node.type == "text_interpolation":
            is_last = node.children[-1].type != "php_tag"
            text = from_bytes(self.source[node.start_byte + 2 : None if is_last else node.end_byte])
            text = re.sub(r"(?i)<\?php\Z", "", text.removeprefix("\n"))
        elif node.type == "text":
            following = node.next_sibling
            text = from_bytes(self.source[: following.start_byte if following else None])
        else:
            lead = self.source[: node.start_byte]
            text = from_bytes(b"" if lead.strip() else lead) + "=" * self.text(node).endswith("=")
        return [f"?>{text}"] if text else []


def _obeyed(comment: str) -> list[Item]:
    """The parts of a comment that a tool acts on."""
    tags = re.split(r"\n(?=[ \t*]{0,40}@)", comment) if "@" in comment else [comment]
    is_docblock = comment.startswith("/**")
    return [
        "".join(re.sub(r"(?m)^[ \t]*/?\*+/?|\*/$", "", tag).split())
        for tag in tags
        if PhpTokenizer.DIRECTIVE.search(tag) or (is_docblock and _ANNOTATION.search(tag))
    ]
