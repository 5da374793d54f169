"""Rust's expressions."""

import re

from tree_sitter import Node

from gate.languages.rust import AWAIT, DEREF, FIELDS, INDEX, SLICE, TRY, VALUE
from gate.languages.rust.known import STANDARD_CRATES
from gate.languages.rust.read.paths import GENERIC, SCOPED, PathReader
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr, Reference, built_in, then
from gate.syntax.reader import Context
from gate.syntax.trees import has_child, operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root, TypedReader

_PATHS = SCOPED | word_set("identifier type_identifier self")
_POSTFIX = {"try_expression": TRY, "await_expression": AWAIT}
_WRAPS = re.compile(r"(?:std::\w+::)?(Box|Arc|Rc|Mutex|RwLock|RefCell)::new|(Some|Ok|vec!)")
_WRAPPERS = {"Some": "Option", "Ok": "Result", "vec!": "Vec"}
_DEEPEST = 8  # of expressions within literals


class ExpressionReader:
    """Reads expressions, one step at a time."""

    def __init__(self, reader: TypedReader, paths: PathReader) -> None:
        self._reader = reader
        self._paths = paths
        self._nesting = 0

    def link(self, node: Node, context: Context) -> Root | Link:
        kind, field = node.type, node.child_by_field_name
        if kind in _PATHS:
            is_type = "type" in kind and not _may_be_a_value(node)
            return self._paths.path(node, context, is_type=is_type)
        if kind == "field_expression" and (inner := field("value")):
            member = self._reader.take(field("field"))
            return Link(inner, (VALUE, member) if self._is_item(inner, context) else (member,))
        if kind == "call_expression" and (inner := field("function")):
            return self._call(inner, field("arguments"), context)
        if kind == "generic_function" and (inner := field("function")):
            return Link(inner)
        if kind in GENERIC and (inner := field("type")):
            return Link(inner)
        if kind == "reference_expression" and (inner := field("value")):
            return Link(inner, (VALUE,))
        if kind == "struct_expression":
            return Root.given(self._nested(field("name"), context))
        if kind == "type_cast_expression":
            return Root.given(self._reader.type_of(field("type"), context))
        if kind in ("tuple_expression", "array_expression"):
            is_tuple = kind == "tuple_expression"
            parts = [part for part in operands(node) if part.type != "attribute_item"]
            items = [self._nested(part, context) for part in parts[: 6 if is_tuple else 1]]
            return Root.given(built_in("tuple" if is_tuple else "[]", *items))
        if (inner := operand(node)) is None:
            return UNKNOWN_ROOT
        if kind == "index_expression":
            is_slice = operands(node)[-1].type == "range_expression"
            return Link(inner, (VALUE, SLICE if is_slice else INDEX))
        if kind == "unary_expression" and node.children[0].type == "*":
            return Link(inner, (DEREF,))
        if kind in _POSTFIX or kind == "parenthesized_expression":
            return Link(inner, (_POSTFIX.get(kind, VALUE),))
        return UNKNOWN_ROOT

    def _is_item(self, node: Node, context: Context) -> bool:
        """`Unit.size()` is not `Unit::size()`, so an item's value is a step of its own."""
        name, at = self._reader.spelling(node) if node.type in _PATHS else "", node.start_byte
        return bool(name) and self._reader.local(name, at, context) is None

    def _call(self, function: Node, arguments: Node | None, context: Context) -> Root | Link:
        given = [part for part in operands(arguments) if part.type != "attribute_item"]
        text = self._reader.text(function) if function.type in _PATHS else ""
        if (wraps := _WRAPS.fullmatch(text)) and given and self._is_standard(wraps[1]):
            wrapped = self._nested(given[0], context)
            return Root.given(built_in(wraps[1] or _WRAPPERS[wraps[2]], wrapped))
        if text.endswith("!"):
            return UNKNOWN_ROOT
        # In `matches!`, a pattern is read as a call.
        has_rest = any(p.type == "range_expression" and p.child_count == 1 for p in given)
        if has_rest and text.rpartition(":")[2][:1].isupper():
            return Link(function, (facts.call_step(len(given) - 1, ["*"]),))
        return Link(function, (facts.call_step(len(given)),))

    def _is_standard(self, name: str | None) -> bool:
        bound = self._reader.module.names.get(name or "")
        return bound is None or bound[facts.SUBJECT] in STANDARD_CRATES

    def _nested(self, node: Node | None, context: Context) -> Expr:
        if self._nesting > _DEEPEST:
            return OPAQUE
        self._nesting += 1
        expr = self.operand_value(node, context)
        self._nesting -= 1
        return expr if len(expr) < 32 else OPAQUE

    def operand_value(self, node: Node | None, context: Context) -> Expr:
        return as_value(self._reader.value_of(node, context))

    def on_literal(self, node: Node, _: str) -> None:
        reader = self._reader
        made = then(reader.value_of(node.child_by_field_name("name"), reader.context), FIELDS)
        given = []
        for entry in operands(node.child_by_field_name("body")):
            is_short = entry.type == "shorthand_field_initializer"
            if name := operands(entry)[-1] if is_short else entry.child_by_field_name("field"):
                given.append(facts.last(self.field_use(made, name, reader.context)))
        self.build(node, made, given, reader.context)

    def build(self, node: Node, made: Expr, given: list[str], context: Context) -> None:
        """A literal or a pattern must name every field, unless it has `..` for the rest."""
        body = node.child_by_field_name("body") or node
        has_rest = has_child(body, "base_field_initializer", "remaining_field_pattern")
        if not (has_rest or node.has_error or facts.is_opaque(made)) and all(given):
            expr = (*made[:-1], facts.call_step(0, given))
            place = node.start_point[0] + 1, *node.byte_range
            guards = context.guards | facts.BUILDS
            self._reader.implied.append(
                Reference(expr, len(expr) - 1, context.owner, *place, guards)
            )

    def field_use(self, made: Expr, name: Node, context: Context) -> Expr:
        expr = then(made, self._reader.spelling(name))
        self._reader.refer(Root(expr, len(made)), name, context)
        return expr


def as_value(expr: Expr) -> Expr:
    """A name that ends an expression is a value, even if a call of the variable follows."""
    return then(expr, VALUE) if facts.is_name(facts.last(expr)) else expr


def _may_be_a_value(node: Node) -> bool:
    """The grammar calls it a type, but it may be a variant, or a constant as a type's argument."""
    outer = node.parent
    if outer is not None and outer.type == "generic_type_with_turbofish":
        return True
    return outer is not None and outer.type in (
        "struct_expression",
        "struct_pattern",
        "type_arguments",
    )
