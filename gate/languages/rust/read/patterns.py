"""Rust's patterns and local variables."""

import re

from tree_sitter import Node

from gate.languages.rust import FAILURE, FIELDS, PAYLOAD, TRY
from gate.languages.rust.read.expressions import ExpressionReader, as_value
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import ELEMENT, OPAQUE, Expr, then
from gate.syntax.reader import Context
from gate.syntax.scopes import Scope
from gate.syntax.trees import operands
from gate.syntax.typed_reader import TypedReader

_PAYLOADS = {"Some": TRY, "Ok": TRY, "Err": FAILURE}
# Methods of options, results and iterators whose closure takes what they hold.
_HANDS_OVER = word_set(
    """
    all and_then any filter filter_map find find_map flat_map for_each inspect is_ok_and is_none_or
    is_some_and map map_or map_or_else max_by_key min_by_key position retain skip_while sort_by_key
    take_while try_for_each
    """
)


class PatternReader:
    """Binds the local variables of `let`, `match`, `for`, closures and parameters."""

    def __init__(self, reader: TypedReader, expressions: ExpressionReader) -> None:
        self._reader, self._text = reader, reader.text
        self._expressions = expressions

    def on_binding(self, node: Node, _: str) -> None:
        reader = self._reader
        context, field = reader.context, node.child_by_field_name
        pattern, start = field("pattern"), node.end_byte
        if node.type == "match_arm":
            whole = node.parent and node.parent.parent
            value = self._expressions.operand_value(
                whole and whole.child_by_field_name("value"), context
            )
            pattern, start = pattern and pattern.children[0], node.start_byte
            context = reader.enter_scope(node, "block")
        elif node.type == "for_expression":
            value = then(self._expressions.operand_value(field("value"), context), ELEMENT)
            context, start = (reader.enter_scope(node, "block"), (field("body") or node).start_byte)
        elif field("type"):
            value = reader.type_of(field("type"), context)
        else:
            value = self._chosen(field("value"), context)
        self.bind(pattern, value, context, start)

    def _chosen(self, node: Node | None, context: Context) -> Expr:
        """The value of an expression, or of a `match` that only unwraps it."""
        if node is None or node.type != "match_expression":
            return self._expressions.operand_value(node, context)
        for arm in operands(node.child_by_field_name("body")):
            if re.fullmatch(r"(?:Some|Ok)\((?:ref |mut )*(\w+)\) => \1,?", self._text(arm)):
                return then(
                    self._expressions.operand_value(node.child_by_field_name("value"), context), TRY
                )
        return OPAQUE

    def closure(self, node: Node, context: Context) -> None:
        given = operands(node.child_by_field_name("parameters"))
        value = self._handed_to(node) if len(given) == 1 else OPAQUE
        for part in given:
            self.parameter(part, context, value)

    def _handed_to(self, closure: Node) -> Expr:
        outer = closure.parent and closure.parent.parent
        method = outer.child_by_field_name("function") if outer else None
        if method is None or self._text(method.child_by_field_name("field")) not in _HANDS_OVER:
            return OPAQUE
        is_last = closure.next_named_sibling is None
        receiver = method.child_by_field_name("value")
        return (
            then(self._expressions.operand_value(receiver, self._reader.context), PAYLOAD)
            if is_last
            else OPAQUE
        )

    def parameter(self, node: Node, context: Context, untyped: Expr = OPAQUE) -> None:
        if node.type == "parameter":
            value = self._reader.type_of(node.child_by_field_name("type"), context)
            self.bind(node.child_by_field_name("pattern"), value, context, 0)
        else:
            self.bind(node, untyped, context, 0)

    def bind(self, pattern: Node | None, whole: Expr, context: Context, start: int) -> None:
        pending = [(pattern, whole)] if pattern else []
        while pending:
            node, value = pending.pop()
            kind, parts = node.type, operands(node)
            if kind in ("identifier", "self", "shorthand_field_identifier"):
                self._variable(node, value, context.scope, start)
            elif kind in ("tuple_pattern", "tuple_struct_pattern"):
                pending += self._positions(node, value, context)
            elif kind == "struct_pattern":
                made = then(self._reader.value_of(parts[0], context), FIELDS)
                for part in parts[1:]:
                    if name := part.child_by_field_name("name"):
                        inner = part.child_by_field_name("pattern") or name
                        pending.append((inner, self._expressions.field_use(made, name, context)))
                named = filter(None, (part.child_by_field_name("name") for part in parts[1:]))
                self._expressions.build(node, made, [*map(self._reader.spelling, named)], context)
            elif kind == "slice_pattern":
                pending += [(part, OPAQUE) for part in parts]
            elif kind.endswith("_pattern") and kind not in ("range_pattern", "generic_pattern"):
                pending += [(part, value) for part in parts]

    def _variable(self, node: Node, value: Expr, scope: Scope, start: int) -> None:
        name = self._reader.spelling(node)
        if name[:1].isupper() and node.type == "identifier":
            # A constant or a variant; but if there is none of that name, a variable after all.
            self._reader.enter_guard(node, facts.GUARDS_NAME)
            if node.parent and node.parent.type in ("let_declaration", "parameter", "mut_pattern"):
                self._reader.declare(self._reader.take(node), OPAQUE, scope, start)
        else:
            self._reader.declare(self._reader.take(node), as_value(value), scope, start)

    def _positions(self, node: Node, value: Expr, context: Context) -> list[tuple[Node, Expr]]:
        head = node.child_by_field_name("type")
        parts = [p for p in node.children if (p.is_named or p.type == "_") and not p.is_extra]
        parts = parts[1:] if head else parts
        if len(parts) == 1 and self._text(head) in _PAYLOADS:
            return [(parts[0], then(value, _PAYLOADS[self._text(head)]))]
        if head is None and len(parts) == 1 and node.children[-2].type != ",":
            return [(parts[0], value)]
        value = then(self._reader.value_of(head, context), FIELDS) if head else value
        found = []
        for index, part in enumerate(parts):
            value = OPAQUE if part.type == "remaining_field_pattern" else value
            found.append((part, then(value, str(index))))
        return found
