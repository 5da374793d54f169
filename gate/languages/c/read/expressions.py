"""The expressions and types of C and C++.

In C a pointer stands for what it points to. In C++ it cannot, since `->` may be an operator.
"""

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from gate.languages.c import ADDRESS, ARROW, MAY_COPY, POINTER, STAR
from gate.languages.c.read.declarators import Declarator, bare, qualified_parts, unwrap
from gate.languages.c.read.hidden import HiddenText
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root

if TYPE_CHECKING:
    from gate.languages.c.read.reader import CReader


RECORDS = word_set("struct_specifier union_specifier enum_specifier class_specifier")
NAMED_TYPES = word_set("type_identifier qualified_identifier template_type")
_GIVES_ITS_ARGUMENT = re.compile(r"(?:static|dynamic|const|reinterpret)_cast|make_(unique|shared)")
_LITERALS = word_set("number_literal string_literal char_literal true false concatenated_string")
_MOCKS = re.compile(r"(EXPECT|ON)_CALL|MOCK_\w+|SIGNAL|SLOT|offsetof")


class ExpressionReader:
    """Reads expressions one step at a time, and the types in them."""

    def __init__(self, reader: "CReader", hidden: HiddenText) -> None:
        self._reader, self._text = reader, reader.text
        self._hidden = hidden

    def link(self, node: Node, context: Context) -> Root | Link | None:
        reader = self._reader
        kind, field = node.type, node.child_by_field_name
        if kind == "identifier" or kind == "type_identifier":
            return reader.name(self._text(node), node, context, is_type=kind != "identifier")
        if kind == "field_expression":
            return self._member(node)
        if kind == "call_expression":
            return self._call(node, context)
        if kind in ("subscript_expression", "pointer_expression") and (inner := field("argument")):
            sign = self._text(field("operator"))
            step = facts.ELEMENT if kind[0] == "s" else ADDRESS if sign == "&" else STAR
            return Link(inner, (step,) if reader.is_cpp else ())
        if kind in ("cast_expression", "compound_literal_expression"):
            return Root.given(reader.type_of(field("type"), context))
        if kind == "this":
            own = reader.local(kind, node.start_byte, context) or reader.this(context).expr
            return Root.given(facts.then(own, ADDRESS))
        if kind == "new_expression" and (made := field("type")) and made.type in NAMED_TYPES:
            is_array = field("declarator") is not None
            return Link(
                made, (facts.INSTANCE if is_array else self.call(field("arguments")), ADDRESS)
            )
        if kind == "qualified_identifier":
            return self._qualified(node, context)
        if kind.startswith("template_") and (name := bare(node)):
            return Link(name)
        return None

    def _member(self, node: Node) -> Root | Link:
        inner, member = node.child_by_field_name("argument"), node.child_by_field_name("field")
        name = bare(member)
        sign = self._text(node.child_by_field_name("operator"))
        if inner is None or name is None or name.type != "field_identifier" or "*" in sign:
            self._reader.consume(member)
            return UNKNOWN_ROOT
        is_arrow = self._reader.is_cpp and sign == "->"
        return Link(inner, (ARROW, self._text(name)) if is_arrow else (self._text(name),))

    def _call(self, node: Node, context: Context) -> Root | Link:
        reader = self._reader
        function, arguments = map(node.child_by_field_name, ("function", "arguments"))
        if function is None:
            return UNKNOWN_ROOT
        last = qualified_parts(function)[-1] if reader.is_cpp else None
        if last is not None and last.type == "template_function":
            giver = _GIVES_ITS_ARGUMENT.fullmatch(self._text(bare(last)))
            if giver:
                given = reader.type_of(operand(last.child_by_field_name("arguments")), context)
                return Root.given(facts.built_in(f"{giver[1]}_ptr", given) if giver[1] else given)
        if function.type == "identifier" and arguments and _MOCKS.fullmatch(self._text(function)):
            self._hidden.unsure.append(arguments.byte_range)  # it names a method as if it were free
        if function.type == "parenthesized_expression":  # a cast, or a way around a macro
            return Link(function, (facts.call_step(0, ["*"]),))
        return Link(function, (self.call(arguments),))

    def _qualified(self, node: Node, context: Context) -> Root:
        reader = self._reader
        first, *rest = (bare(part) for part in qualified_parts(node))
        inner: Node | None = node
        while inner is not None:
            reader.consume(inner)
            inner = inner.child_by_field_name("name")
        names = [reader.take(part) for part in rest]
        if not all(part and part.type.endswith("identifier") for part in rest):
            return UNKNOWN_ROOT
        is_type = rest[-1] is not None and rest[-1].type == "type_identifier"
        root = facts.TYPE if is_type else facts.NAME
        if first is None:
            return Root((facts.placed(root, "", ""), *names), 1)
        if not first.type.endswith("identifier"):
            return UNKNOWN_ROOT
        local = reader.local(reader.take(first), node.start_byte, context, is_type=True)
        start = local or (facts.placed(root, "", reader.container(context)), self._text(first))
        return Root((*start, *names), len(local) if local else 1)

    def call(self, arguments: Node | None) -> str:
        given = operands(arguments)
        if arguments and self._hidden.unseen.within(*arguments.byte_range):
            return facts.call_step(0, ["*"])
        if not self._reader.is_cpp:
            return facts.call_step(len(given))
        if any(argument.type == "parameter_pack_expansion" for argument in given):
            return facts.call_step(0, ["*"])
        may_copy = len(given) == 1 and given[0].type not in _LITERALS
        return facts.call_step(len(given), [MAY_COPY] if may_copy else [])

    def read_type(self, node: Node, context: Context) -> Expr:
        reader = self._reader
        kind, field = node.type, node.child_by_field_name
        if kind == "type_descriptor":
            return self.shaped(reader.type_of(field("type"), context), unwrap(field("declarator")))
        if kind in RECORDS:
            return reader.type_of(field("name"), context)
        if kind not in NAMED_TYPES:
            return OPAQUE
        last = qualified_parts(node)[-1]
        value = reader.value_of(node, context)
        if (
            facts.last(value) in (facts.INSTANCE, facts.CLOSE_ARGUMENTS)
            or facts.root(value) == facts.PARAMETER
        ):
            return value if kind == "type_identifier" else OPAQUE  # a local alias, or a parameter
        return reader.instance(
            node, context, operands(last and last.child_by_field_name("arguments"))
        )

    def shaped(self, base: Expr, declarator: Declarator) -> Expr:
        if not declarator.is_plain or base == OPAQUE:
            return OPAQUE
        for _ in range(min(declarator.pointers, 4) if self._reader.is_cpp else 0):
            base = facts.built_in(POINTER, base)
        return base
