"""What JavaScript's and TypeScript's formatters may change."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.support.text import from_bytes, word_set
from gate.syntax.tokens import Item, Tokenizer
from gate.syntax.trees import operand, operands

_KEYED = frozenset({"pair", "pair_pattern", "property_signature", "method_definition"})
_CHAINS = ("member_expression", "call_expression")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_REQUIRE = r"""require\(\s*["'][^"']*["'],?\s*\)(\.[\w$]+)*"""
_COMMONJS = re.compile(
    rf"""(((const|let|var)\s+([\w$]+|\{{[\w$\s,:]*\}})|module\.exports)\s*=\s*)?{_REQUIRE}\s*;?"""
    r"""|(module\.exports|(module\.)?exports\.[\w$]+)\s*=\s*"""
    r"""([\w$]+|\{(\s*[\w$]+(\s*:\s*[A-Za-z_$][\w$]*)?\s*(,|(?=\})))*\s*\})\s*;?"""
)
_LITERAL = re.compile(r"[=:]\s*(\d|(true|false|null|undefined)\b)")


class ScriptTokenizer(Tokenizer):
    """A script's tokens, without the choices that Prettier and its like make."""

    CONTAINERS = frozenset({"program", "statement_block", "class_body", "interface_body"})
    TRANSPARENT = frozenset({"parenthesized_expression", "parenthesized_type"})
    DIRECTIVE = re.compile(
        r"^///\s*<|@ts-|[#@]__(?:PURE|NO_SIDE_EFFECTS|INLINE)__|@(?:vite-ignore|jsx|flow|noflow"
        r"|jest-environment|vitest-environment|internal\b|refresh )|\$Flow\w+|webpack[A-Z]\w+:"
        r"|^/[/*]+\s*(?:eslint|oxlint|tslint:|jshint|biome-ignore|deno-lint|deno-fmt|prettier-ignore"
        r"|(?:istanbul|c8|v8) ignore|node:coverage|nosemgrep|NOSONAR|codeql\[|#\s*source)"
        r"|^/\*\s*globals? "
    )
    COMMENT_AFTER = re.compile(rb"[ \t;,]*(?://[^\n]*|/\*[^\n]*?\*/)")
    DIRECTIVE_ABOVE = re.compile(
        rb"[ \t]*((?://|/\*).*(?:-ignore|@ts-expect-error|-next-line|@internal|__\w+__|ignore next)"
        rb".*)\n[ \t]*"
    )
    FUNCTION_LITERALS = word_set(
        "arrow_function function_expression generator_function method_definition class"
    )
    ARGUMENTS = frozenset({"arguments", "type_arguments"})

    def rewrite(self, node: Node, parent: str) -> Sequence[Item] | None:
        kind = node.type
        if kind == "string":
            return [self._string(node, parent)]
        if kind == "number":
            return [_number(self.text(node))]
        if kind in (";", "empty_statement"):
            return [";"] if parent == "for_statement" else ()
        if kind in ("array", "array_pattern"):
            return self.marked(kind, _with_holes(node))
        if kind == "jsx_element":
            return self.marked(kind, self._jsx_children(node))
        if kind in ("union_type", "intersection_type") and len(operands(node)) == 1:
            return node.named_children  # a leading `|`
        if kind == "arguments" and parent == "new_expression" and not operands(node):
            return ()
        if kind == "formal_parameters" and parent == "arrow_function" and len(operands(node)) == 1:
            lone = operands(node)[0]
            return [self.text(lone)] if re.fullmatch(r"[\w$]+", self.text(lone)) else None
        if kind == "parenthesized_expression" and parent in _CHAINS:
            inner = operand(node)
            # `(a?.b).c` throws where `a?.b.c` does not.
            if inner and inner.type in _CHAINS and "?." in self.text(inner):
                return self.marked(kind, node.children)
        return None

    def _string(self, node: Node, parent: str) -> str:
        text = self.text(node)[1:-1]
        if parent == "jsx_attribute":
            return "'" + text.replace("&quot;", '"').replace("&apos;", "'")
        is_key = parent in _KEYED and node.next_sibling is not None and node.prev_sibling is None
        if is_key and re.fullmatch(r"[A-Za-z_$][\w$]*|0|[1-9]\d*", text):
            return text
        return "'" + _ESCAPE.sub(lambda found: found[1] if found[1] in "'\"" else found[0], text)

    def _jsx_children(self, node: Node) -> list[Item]:
        items: list[Item] = []
        text, position = "", node.start_byte
        for child in node.children:
            if child.type in ("jsx_text", "html_character_reference"):
                continue
            text += _jsx_text(from_bytes(self.source[position : child.start_byte]))
            position = child.end_byte
            if self.text(child) in ('{" "}', "{' '}"):
                text += " "
                continue
            items += [f"'{text}", child] if text else [child]
            text = ""
        return items

    def is_linkage(self, node: Node) -> bool:
        if node.type == "export_statement":
            if node.child_by_field_name("declaration"):
                return False
            last = operands(node)[-1:]
            return node.child_by_field_name("source") is not None or all(
                part.type in ("export_clause", "identifier") for part in last
            )
        if node.type in ("lexical_declaration", "variable_declaration", "expression_statement"):
            text = self.text(node) if node.end_byte - node.start_byte < 5000 else ""
            return bool(_COMMONJS.fullmatch(text)) and not _LITERAL.search(text)
        return node.type == "import_statement"


def _with_holes(array: Node) -> list[Item]:
    items: list[Item] = []
    previous = ""
    for child in array.children:
        if child.type == "," and previous in ("[", ","):
            items.append(",")
        items.append(child)
        previous = previous if child.is_extra else child.type
    return items


def _jsx_text(raw: str) -> str:
    """Text as JSX reads it: space around a line break is dropped, or is one space between words."""
    lines = re.split(r"[ \t]*\n[ \t\n]*", raw)
    return " ".join(filter(None, lines))


def _number(text: str) -> str:
    text = text.lower()
    try:
        return repr(float(text)).removesuffix(".0") if re.search(r"^(?!0x).*[.e]", text) else text
    except ValueError:
        return text
