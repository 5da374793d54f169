"""What gofmt may change, and the comments that Go's tools obey."""

import re
from collections.abc import Sequence
from functools import cached_property

from tree_sitter import Node

from gate.support.text import word_set
from gate.syntax.plain_tokens import PlainTokenizer
from gate.syntax.tokens import Item
from gate.syntax.trees import Span, operands

_GROUPS = word_set("const_declaration var_declaration type_declaration var_spec_list")
_NUMBERS = word_set("int_literal float_literal imaginary_literal")
_OUTPUT = re.compile(rb"(?i)//\s*(?:unordered )?output:.*(?:\s*//.*)*|/\*\s*(?:unordered )?output:")
_CGO = re.compile(rb'(?:import\s*)?"C"')


class GoTokenizer(PlainTokenizer):
    """Gives the tokens of Go that gofmt does not change."""

    CONTAINERS = _GROUPS | word_set("source_file statement_list field_declaration_list")
    STRINGS = re.compile("(string|rune)_literal$")
    TRANSPARENT = word_set("parenthesized_expression parenthesized_type")
    LINKAGE = word_set("package_clause import_declaration")
    KEYED = word_set("keyed_element")
    DIRECTIVE = re.compile(
        r"^//([a-z0-9]+:[a-z0-9]|(export|extern|line|sys|sysnb)\s)|^/\*line "
        r"|^//\s*(nolint\b|\+[a-z]|#nosec|nosemgrep|NOSONAR)"
    )
    DIRECTIVE_ABOVE = re.compile(
        rb"[ \t]*(//(?:go:(?!build|generate|debug)|export |lint:ignore| ?nolint"
        rb"| ?\+(?!build)[a-z])).*\n[ \t]*"
    )
    FUNCTION_LITERALS = word_set("func_literal")
    ARGUMENTS = word_set("argument_list")

    def is_comment(self, node: Node) -> bool:
        return node.type == "comment" and not any(
            start <= node.start_byte < end for start, end in self._code_in_comments
        )

    def rewrite(self, node: Node, parent: str) -> Sequence[Item] | None:
        kind = node.type
        if kind == "comment":
            return ["'" + self.text(node).removeprefix("//").strip()]
        if kind in _NUMBERS:
            return [self.text(node).lower()]
        if kind in (",", ";", "empty_statement"):
            return [kind] if parent == "for_clause" else ()
        if kind in _GROUPS or kind in self.TRANSPARENT:
            return node.named_children
        if kind == "import_declaration":
            return self._imports(node)
        if kind == "parameter_list" and (results := self._bare_results(node)) is not None:
            return results
        if kind == "const_spec" and "iota" in self.text(node) and self._begins_group(node):
            return self.marked("first const_spec", node.children)
        return super().rewrite(node, parent)

    def _imports(self, declaration: Node) -> list[Item]:
        """gofmt sorts them, which changes nothing that runs."""
        parts = [
            part
            for child in declaration.named_children
            for part in (child.named_children if child.type == "import_spec_list" else [child])
        ]
        return [*sorted(parts, key=self.text)]

    def _bare_results(self, node: Node) -> list[Item] | None:
        """gofmt drops the brackets around one unnamed result, or none."""
        parts = operands(node)
        if len(parts) > 1 or not node.parent or node.parent.child_by_field_name("result") != node:
            return None
        inside: list[Item] = [child for part in parts for child in operands(part)]
        return inside if len(inside) <= 1 else None

    def _begins_group(self, spec: Node) -> bool:
        before = spec.prev_named_sibling
        while before is not None and before.type == "comment":
            before = before.prev_named_sibling
        return before is None

    @cached_property
    def _code_in_comments(self) -> list[Span]:
        """What an example must print, and the C above `import "C"`."""
        source, root = self.source, self.parsed.root
        found = [m.span() for m in _OUTPUT.finditer(source)] if b"Example" in source else []
        for mark in _CGO.finditer(source):
            below = root.named_descendant_for_byte_range(*mark.span())
            if below and below.parent and below.parent.type == "import_spec":
                below = below.parent
            while below and below.type.startswith(("import", "comment")):
                above = below.prev_named_sibling
                is_near = above and source.count(b"\n", above.end_byte, below.start_byte) < 2
                below = above if above and is_near and above.type == "comment" else None
                found += [below.byte_range] if below else []
        return found
