"""Rust's expressions, patterns and local variables."""

import re

from tree_sitter import Node

from gate.languages.rust import (
    AWAIT,
    DEREF,
    FAILURE,
    FIELDS,
    INDEX,
    LOOSE,
    PAYLOAD,
    SLICE,
    TRY,
    VALUE,
)
from gate.languages.rust.known import STANDARD_CRATES
from gate.languages.rust.read.types import GENERIC, SCOPED, RustTypes
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import ELEMENT, OPAQUE, Expr, built_in, then
from gate.syntax.reader import Context
from gate.syntax.scopes import Scope
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root

_PATHS = SCOPED | word_set("identifier type_identifier self")
_POSTFIX = {"try_expression": TRY, "await_expression": AWAIT}
_WRAPS = re.compile(r"(?:std::\w+::)?(Box|Arc|Rc|Mutex|RwLock|RefCell)::new|(Some|Ok|vec!)")
_WRAPPERS = {"Some": "Option", "Ok": "Result", "vec!": "Vec"}
_PAYLOADS = {"Some": TRY, "Ok": TRY, "Err": FAILURE}
# Methods of options, results and iterators whose closure takes what they hold.
_HANDS_OVER = word_set(
    """
    all and_then any filter filter_map find find_map flat_map for_each inspect is_ok_and is_none_or
    is_some_and map map_or map_or_else max_by_key min_by_key position retain skip_while sort_by_key
    take_while try_for_each
    """
)
_DEEPEST = 8


class RustExpressions(RustTypes):
    _nesting = 0

    def link(self, node: Node, context: Context) -> Root | Link:
        kind, field = node.type, node.child_by_field_name
        if kind in _PATHS:
            is_type = "type" in kind and not _may_be_a_value(node)
            return self.path(node, context, is_type=is_type)
        if kind == "field_expression" and (inner := field("value")):
            member = self.take(field("field"))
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
            return Root.given(self.type_of(field("type"), context))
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
        name, at = self.spelling(node) if node.type in _PATHS else "", node.start_byte
        return bool(name) and self.local(name, at, context) is None

    def _call(self, function: Node, arguments: Node | None, context: Context) -> Root | Link:
        given = [part for part in operands(arguments) if part.type != "attribute_item"]
        text = self.text(function) if function.type in _PATHS else ""
        if (wraps := _WRAPS.fullmatch(text)) and given and self._is_standard(wraps[1]):
            held = self._nested(given[0], context)
            return Root.given(built_in(wraps[1] or _WRAPPERS[wraps[2]], held))
        if text.endswith("!"):
            return UNKNOWN_ROOT
        # In `matches!`, a pattern is read as a call.
        has_rest = any(p.type == "range_expression" and p.child_count == 1 for p in given)
        if has_rest and text.rpartition(":")[2][:1].isupper():
            return Link(function, (facts.call_step(len(given) - 1, ["*"]),))
        return Link(function, (facts.call_step(len(given)),))

    def _is_standard(self, name: str | None) -> bool:
        bound = self.module.names.get(name or "")
        return bound is None or bound[1] in STANDARD_CRATES

    def refer(self, root: Root, node: Node, context: Context) -> None:
        expr = root.expr
        if context.guards & facts.GUARDS_NAME and facts.is_named(expr):
            how, holder = facts.place_of(expr[0])
            expr = (facts.placed(expr[0][0], how or LOOSE, holder), *expr[1:])
        super().refer(Root(expr, root.written), node, context)

    def _nested(self, node: Node | None, context: Context) -> Expr:
        if self._nesting > _DEEPEST:
            return OPAQUE
        self._nesting += 1
        expr = self.held(node, context)
        self._nesting -= 1
        return expr if len(expr) < 32 else OPAQUE

    def held(self, node: Node | None, context: Context) -> Expr:
        return _as_value(self.value_of(node, context))

    def on_literal(self, node: Node, _: str) -> None:
        made = then(self.value_of(node.child_by_field_name("name"), self.context), FIELDS)
        for entry in operands(node.child_by_field_name("body")):
            is_short = entry.type == "shorthand_field_initializer"
            if name := operands(entry)[-1] if is_short else entry.child_by_field_name("field"):
                self._field(made, name, self.context)

    def _field(self, made: Expr, name: Node, context: Context) -> Expr:
        expr = then(made, self.spelling(name))
        self.refer(Root(expr, len(made)), name, context)
        return expr

    def on_binding(self, node: Node, _: str) -> None:
        context, field = self.context, node.child_by_field_name
        pattern, start = field("pattern"), node.end_byte
        if node.type == "match_arm":
            whole = node.parent and node.parent.parent
            value = self.held(whole and whole.child_by_field_name("value"), context)
            pattern, start = pattern and pattern.children[0], node.start_byte
            context = self.enter_scope(node, "block")
        elif node.type == "for_expression":
            value = then(self.held(field("value"), context), ELEMENT)
            context, start = self.enter_scope(node, "block"), (field("body") or node).start_byte
        elif field("type"):
            value = self.type_of(field("type"), context)
        else:
            value = self._chosen(field("value"), context)
        self.bind(pattern, value, context, start)

    def _chosen(self, node: Node | None, context: Context) -> Expr:
        """The value of an expression, or of a `match` that only unwraps it."""
        if node is None or node.type != "match_expression":
            return self.held(node, context)
        for arm in operands(node.child_by_field_name("body")):
            if re.fullmatch(r"(?:Some|Ok)\((?:ref |mut )*(\w+)\) => \1,?", self.text(arm)):
                return then(self.held(node.child_by_field_name("value"), context), TRY)
        return OPAQUE

    def closure(self, node: Node, context: Context) -> None:
        given = operands(node.child_by_field_name("parameters"))
        value = self._handed_to(node) if len(given) == 1 else OPAQUE
        for part in given:
            self.parameter(part, context, value)

    def _handed_to(self, closure: Node) -> Expr:
        outer = closure.parent and closure.parent.parent
        method = outer.child_by_field_name("function") if outer else None
        if method is None or self.text(method.child_by_field_name("field")) not in _HANDS_OVER:
            return OPAQUE
        is_last = closure.next_named_sibling is None
        receiver = method.child_by_field_name("value")
        return then(self.held(receiver, self.context), PAYLOAD) if is_last else OPAQUE

    def parameter(self, node: Node, context: Context, untyped: Expr = OPAQUE) -> None:
        if node.type == "parameter":
            value = self.type_of(node.child_by_field_name("type"), context)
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
                made = then(self.value_of(parts[0], context), FIELDS)
                for part in parts[1:]:
                    if name := part.child_by_field_name("name"):
                        inner = part.child_by_field_name("pattern") or name
                        pending.append((inner, self._field(made, name, context)))
            elif kind == "slice_pattern":
                pending += [(part, OPAQUE) for part in parts]
            elif kind.endswith("_pattern") and kind not in ("range_pattern", "generic_pattern"):
                pending += [(part, value) for part in parts]

    def _variable(self, node: Node, value: Expr, scope: Scope, start: int) -> None:
        name = self.spelling(node)
        if name[:1].isupper() and node.type == "identifier":
            # A constant or a variant; but if there is none of that name, a variable after all.
            self.enter_guard(node, facts.GUARDS_NAME)
            if node.parent and node.parent.type in ("let_declaration", "parameter", "mut_pattern"):
                self.declare(self.take(node), OPAQUE, scope, start)
        else:
            self.declare(self.take(node), _as_value(value), scope, start)

    def _positions(self, node: Node, value: Expr, context: Context) -> list[tuple[Node, Expr]]:
        head = node.child_by_field_name("type")
        parts = [p for p in node.children if (p.is_named or p.type == "_") and not p.is_extra]
        parts = parts[1:] if head else parts
        if len(parts) == 1 and self.text(head) in _PAYLOADS:
            return [(parts[0], then(value, _PAYLOADS[self.text(head)]))]
        if head is None and len(parts) == 1 and node.children[-2].type != ",":
            return [(parts[0], value)]
        value = then(self.value_of(head, context), FIELDS) if head else value
        found = []
        for index, part in enumerate(parts):
            value = OPAQUE if part.type == "remaining_field_pattern" else value
            found.append((part, then(value, str(index))))
        return found


def _as_value(expr: Expr) -> Expr:
    """A name that ends an expression is a value, even if a call of the variable follows."""
    return then(expr, VALUE) if facts.is_name(expr[-1]) else expr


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
