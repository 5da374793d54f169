"""What Python's formatters may change."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from tree_sitter import Node

from gate.syntax.tokens import Item, Tokenizer
from gate.syntax.trees import has_child, operands

_IMPORTS = ("import_statement", "import_from_statement", "future_import_statement")
_ESCAPE = re.compile(r"\\(x..|u.{4}|U.{8}|.)", re.DOTALL)
_FALLBACK = re.compile(r"\w+\s*=\s*(None|True|False)|pass")


class PythonTokenizer(Tokenizer):
    """Python's tokens, without docstrings or the spelling of strings and numbers."""

    CONTAINERS = frozenset({"module", "block"})
    TRANSPARENT = frozenset(
        {"parenthesized_expression", "type", "type_parameter", "union_type", "decorated_definition"}
    )
    SYNONYMS: ClassVar[dict[str, str]] = {
        "expression_list": "tuple",
        "pattern_list": "tuple",
        "tuple_pattern": "tuple",
        "generic_type": "subscript",
        "member_type": "attribute",
    }
    DIRECTIVE = re.compile(
        r"^#!|coding[:=]\s*[-\w.]+|#\s*(?:noqa|nosec|nosemgrep|nosonar|noinspection|codeql\["
        r"|(?:type|pragma|pylint|pyright|mypy|ruff|flake8|isort|fmt|yapf|ty|pyrefly|pytype|cython"
        r"|distutils)\s*:|pyre-(?:ignore|fixme|strict|unsafe)|///\s|dependencies\s*=)",
        re.IGNORECASE,
    )
    COMMENT_AFTER = re.compile(rb"[ \t;]*#[^\n]*")
    FUNCTION_LITERALS = frozenset({"lambda"})
    ARGUMENTS = frozenset({"argument_list", "generator_expression"})

    def rewrite(self, node: Node, parent: str) -> Sequence[Item] | None:
        kind = node.type
        if kind in ("string", "concatenated_string"):
            return self._string(node, is_statement=parent in self.CONTAINERS)
        if kind in ("integer", "float"):
            return [_number(self.text(node))]
        if kind in ("line_continuation", "pass_statement"):
            return ()
        if kind == "format_specifier" or (kind == "interpolation" and has_child(node, "=")):
            return [self.text(node)]  # these print their own spacing
        if kind == "subscript" and len(operands(node)) == 2 and has_child(node, ","):
            return self.marked("subscript with a tuple", node.children)
        if kind == "tuple_pattern" and len(operands(node)) == 1 and not has_child(node, ","):
            return node.children
        if kind == "argument_list" and parent == "class_definition" and not operands(node):
            return ()
        if kind == "binary_operator" and has_child(node, "|"):
            return node.children  # as `union_type`, which is what it is without parentheses
        return None

    def _string(self, node: Node, is_statement: bool) -> list[Item]:
        items: list[Item] = []
        text, tag = "", ""
        for piece in node.named_children if node.type == "concatenated_string" else [node]:
            if piece.type != "string":
                continue
            opening, *parts, closing = piece.children
            prefix = self.text(opening).lower()
            tag = tag or "".join(letter for letter in "bt" if letter in prefix)
            position = opening.end_byte
            for part in (*(p for p in parts if p.type == "interpolation"), closing):
                text += _content(self.source[position : part.start_byte], prefix)
                position = part.end_byte
                if part is not closing:
                    items += [f"'{text}", part]
                    text = ""
        comments = [child for child in node.children if child.type == "comment"]
        if is_statement and not items:
            return list(comments)  # a docstring
        return self.marked(f"{tag}string", [*items, f"'{text}", *comments])

    def is_linkage(self, node: Node) -> bool:
        if node.type == "if_statement":
            condition = node.child_by_field_name("condition")
            return (
                condition is not None
                and re.fullmatch(r"(\w+\.)?TYPE_CHECKING", self.text(condition)) is not None
                and node.child_by_field_name("alternative") is None
                and all(inner.type in _IMPORTS for inner in _statements(node))
            )
        if node.type == "try_statement":
            inside = list(_statements(node))
            return any(inner.type in _IMPORTS for inner in inside) and all(
                inner.type in _IMPORTS or _FALLBACK.fullmatch(self.text(inner)) for inner in inside
            )
        return node.type in _IMPORTS


def _statements(compound: Node) -> Iterator[Node]:
    for part in operands(compound):
        if part.type == "block":
            yield from operands(part)
        elif part.type.endswith("_clause"):
            yield from _statements(part)


def _content(raw: bytes, prefix: str) -> str:
    text = raw.decode("utf-8", "surrogateescape")
    if "f" in prefix or "t" in prefix:
        text = text.replace("{{", "{").replace("}}", "}")
    if "r" in prefix:
        return text.replace("\\", "\\\\")
    return _ESCAPE.sub(_escape, text)


def _escape(found: re.Match[str]) -> str:
    body = found[1]
    return body if body in "'\"" else f"\\{body[0]}{body[1:].lower()}"


def _number(text: str) -> str:
    text = text.lower().replace("_", "")
    if text.startswith("0x") or not re.search("[.e]", text):
        return text
    return repr(complex(text) if text.endswith("j") else float(text))
