"""What rustfmt may change."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.rust.read.attributes import attributes_of
from gate.languages.rust.read.macros import unfolded
from gate.support.text import word_set
from gate.syntax.plain_tokens import PlainTokenizer
from gate.syntax.tokens import Item
from gate.syntax.trees import Parsed, Span, operands

CONTAINERS = word_set(
    "source_file block declaration_list field_declaration_list enum_variant_list match_block"
)

_JUMPS = word_set("return_expression break_expression continue_expression")
_UNSEPARATED = word_set("match_arm field_initializer_list struct_pattern where_clause")


class RustTokenizer(PlainTokenizer):
    """Splits Rust into the tokens by which two versions are compared."""

    CONTAINERS = CONTAINERS
    STRINGS = re.compile("^(string|raw_string|char)_literal$")
    KEYED = word_set("field_initializer shorthand_field_initializer field_pattern")
    DIRECTIVE = re.compile(r"^//[~@]|nosemgrep|(grcov|GRCOV|LCOV)[-_]|cbindgen:|@generated")
    FUNCTION_LITERALS = word_set("closure_expression")
    ARGUMENTS = word_set("arguments")

    def __init__(self, parsed: Parsed) -> None:
        super().__init__(unfolded(parsed))

    def linkage(self) -> list[Span]:
        """In an order of their own, since rustfmt sorts them."""
        found, pending = [], [self.parsed.root]
        while pending:
            for node in pending.pop().named_children:
                body = node.child_by_field_name("body")
                if _only_links(node):
                    found.append(([*attributes_of(node), node][0].start_byte, node.end_byte))
                elif node.type == "foreign_mod_item" and body:
                    pending.append(body)
        return sorted(found, key=lambda span: self.tokens(*span))

    def rewrite(self, node: Node, parent: str) -> Sequence[Item] | None:
        kind = node.type
        if kind == "," and parent in _UNSEPARATED:
            return ()
        if kind == "," and parent in ("tuple_type", "tuple_pattern"):
            if len(operands(node.parent)) == 1:
                return [","]
        elif kind == "use_declaration":
            return self._use(node)
        elif kind == "impl_item" and _is_plain(node):
            # It says nothing of its own, so a helper may bring one with it.
            return node.children[-1].named_children
        elif kind == "extern_modifier" and node.child_count == 1 and self.text(node) == "extern":
            return self.marked(kind, ["extern", '\'"C"'])
        elif (inner := _needlessly_wrapped(node, parent)) is not None:
            return [part for part in node.children if part == inner or self.is_comment(part)]
        items = super().rewrite(node, parent)
        return self._with_uses_sorted(items) if items and kind in CONTAINERS else items

    def _use(self, node: Node) -> Sequence[Item]:
        """Each path in full, however they are grouped and ordered."""
        paths: list[str] = []
        pending = [("", part) for part in node.children_by_field_name("argument")]
        while pending:
            prefix, part = pending.pop()
            path, group = part.child_by_field_name("path"), part.child_by_field_name("list")
            if part.type == "use_list":
                pending += [(prefix, item) for item in operands(part)]
            elif group is not None:
                pending.append((f"{prefix}{self._squeezed(path)}::", group))
            else:
                paths.append(prefix + self._squeezed(part))
        marks = [part for part in node.children if part.type == "visibility_modifier"]
        return self.marked(node.type, [*marks, *sorted(paths)])

    def _squeezed(self, node: Node | None) -> str:
        return re.sub(r"\s*::\s*", "::", " ".join(self.text(node).split())) if node else ""

    def _with_uses_sorted(self, items: Sequence[Item]) -> list[Item]:
        found: list[Item] = []
        run: list[Node] = []
        for item in (*items, None):
            is_use = isinstance(item, Node) and item.type == "use_declaration"
            if is_use and isinstance(item, Node) and not attributes_of(item):
                run.append(item)
            else:
                found += sorted(run, key=lambda use: [t for t in self._use(use) if type(t) is str])
                found += [] if item is None else [item]
                run = []
        return found


def _only_links(node: Node) -> bool:
    is_declaration = node.type == "mod_item" and node.child_by_field_name("body") is None
    return is_declaration or node.type in ("use_declaration", "extern_crate_declaration")


def _is_plain(impl: Node) -> bool:
    kinds = [part.type for part in impl.children]
    return kinds == ["impl", "type_identifier", "declaration_list"] and not attributes_of(impl)


def _needlessly_wrapped(node: Node, parent: str) -> Node | None:
    """What a node holds, where rustfmt may add or drop the braces, brackets or `;` around that."""
    kind = node.type
    if kind not in ("block", "expression_statement", "parenthesized_expression", "or_pattern"):
        return None
    parts = operands(node)
    if len(parts) != 1:
        return None
    inner = parts[0]
    is_bare = node.children[-1].type != ";"
    if kind == "expression_statement":
        return inner if is_bare or inner.type in _JUMPS else None
    if kind == "block":
        is_value = inner.children[-1:] == [] or inner.children[-1].type != ";"
        is_jump = inner.type == "expression_statement" and inner.children[0].type in _JUMPS
        is_body = parent in ("match_arm", "closure_expression")
        return inner if is_body and (is_value or is_jump) else None
    return inner if kind in ("or_pattern", inner.type) else None
