"""Go's expressions and types. A pointer is read as what it points to."""

import re
from typing import ClassVar

from tree_sitter import Node

from gate.languages.go import MAKERS
from gate.languages.go.read import spreads
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr, built_in
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root, TypedReader

CALLS = ("call_expression", "type_conversion_expression")  # the grammar cannot tell them apart

# Types and values share one scope, and a name means the same all over its file.
_PACKAGE_SCOPE = facts.placed(facts.NAME, "", "")
_BASIC = word_set(
    """
    any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64
    rune string uint uint8 uint16 uint32 uint64 uintptr
    """
)
_ONE_RESULT = _BASIC | word_set("append cap len make new")
_LISTS = ("slice_type", "array_type", "implicit_length_array_type")
_WRAPPERS = ("pointer_type", "parenthesized_type", "type_elem", "type_constraint")
_MOST_FIELDS = 8  # that are remembered of a struct with no name
_MOST_NESTED = 4


class GoExpressions(TypedReader):
    # An error may hide a local variable, which throws off the rest of its function.
    CONTAINERS = word_set("source_file")
    COMMENT = re.compile(r'("(?:\\.|[^"\\])*"|`[^`]*`)|//[^\n]*|/\*[\s\S]*?\*/')
    NAMES = word_set("identifier package_identifier")
    MEMBERS: ClassVar[dict[str, tuple[str, str]]] = {
        "selector_expression": ("operand", "field"),
        "qualified_type": ("package", "name"),
    }
    THROUGH = word_set("parenthesized_expression slice_expression generic_type literal_element")

    def name(self, name: str, node: Node, context: Context, *, is_type: bool = False) -> Root:
        local = self.local(name, node.start_byte, context)
        if local is not None:
            return Root.given(local)
        if name in ("_", "nil", ""):
            return UNKNOWN_ROOT
        if name in _BASIC and name not in self.module.names:
            return Root.given(built_in(name))
        return Root((_PACKAGE_SCOPE, name), 1)

    def link(self, node: Node, context: Context) -> Root | Link:
        kind, field = node.type, node.child_by_field_name
        if kind == "call_expression" and (function := field("function")):
            arguments = operands(field("arguments"))
            made = self._made(function, arguments, context)
            return Link(function, (self._call(arguments, context), *made))
        if kind == "type_conversion_expression" and (written := field("type")):
            return self._conversion(written, field("operand"), context)
        if kind in ("composite_literal", "type_assertion_expression"):
            return Root.given(self.type_of(field("type"), context))
        if kind == "func_literal":
            return Root.given(built_in("func", self.results(node, context)))
        if kind in ("index_expression", "unary_expression") and (inner := field("operand")):
            operator = self.text(field("operator"))
            return Link(inner, (facts.ELEMENT,) if operator in ("", "<-") else ())
        if kind == "type_instantiation_expression" and (inner := field("type")):
            return Link(inner)
        return super().link(node, context)

    def _conversion(self, written: Node, argument: Node | None, context: Context) -> Root | Link:
        if written.type != "generic_type":
            return Root.given(self.type_of(written, context))
        # Only a lookup can tell `Set[int](x)` from `parse[int](x)` and `handlers[i](x)`.
        return Link(written, (facts.ELEMENT, self._call([argument] if argument else [], context)))

    def _made(self, function: Node, arguments: list[Node], context: Context) -> Expr:
        """The steps that give `new`, `make` or `append` its type, unless it is redefined."""
        name = "" if function.child_count else self.text(function)
        if name not in MAKERS or not arguments or self._depth > _MOST_NESTED:
            return ()
        value = (self._nested if name == "append" else self.type_of)(arguments[0], context)
        is_known = facts.is_named(value) or facts.INSTANCE in value
        return (facts.INSTANCE, *facts.bracketed([value])) if is_known else ()

    def _call(self, arguments: list[Node], context: Context) -> str:
        only = arguments[0] if len(arguments) == 1 else None
        while only is not None and only.type == "parenthesized_expression":
            only = operand(only)
        if only is None or only.type not in CALLS:
            return facts.call_step(len(arguments))
        if only.children[0].type == "identifier" and self.text(only.children[0]) in _ONE_RESULT:
            return facts.call_step(1)
        return spreads.passing(OPAQUE if self._depth else self._nested(only, context))

    def _nested(self, node: Node, context: Context) -> Expr:
        self._depth += 1
        value = self.value_of(node, context)
        self._depth -= 1
        return value

    def read_type(self, node: Node, context: Context) -> Expr:
        kind, field = node.type, node.child_by_field_name
        if kind in ("type_identifier", "qualified_type"):
            value = self.value_of(node, context)
            return value if value[0] == facts.FOREIGN else self.instance(node, context)
        if kind == "generic_type":
            return self.instance(field("type"), context, operands(field("type_arguments")))
        if kind in _WRAPPERS:
            parts = operands(node)
            return self.type_of(parts[0], context) if len(parts) == 1 else OPAQUE
        if kind in _LISTS:
            return built_in("[]", self.type_of(field("element"), context))
        if kind == "map_type":
            return built_in("map", *(self.type_of(field(f), context) for f in ("key", "value")))
        if kind == "channel_type":
            return built_in("chan", self.type_of(field("value"), context))
        if kind == "function_type":
            return built_in("func", self.results(node, context))
        return self._unnamed_struct(node, context) if kind == "struct_type" else OPAQUE

    def _unnamed_struct(self, node: Node, context: Context) -> Expr:
        """Its name lists the fields that may lead to the repository's types."""
        fields: list[tuple[str, Expr]] = []
        for field in operands(operand(node)):
            value = self.type_of(field.child_by_field_name("type"), context)
            if facts.INSTANCE in value:
                fields += [(self.text(n), value) for n in field.children_by_field_name("name")]
        kept = dict(fields[:_MOST_FIELDS])
        return built_in(" ".join(["struct", *kept]), *kept.values())

    def results(self, function: Node, context: Context) -> Expr:
        result = function.child_by_field_name("result")
        if result is None or result.type != "parameter_list":
            return self.type_of(result, context)
        types = [value for _, value, _ in self.listed_types(result, context)]
        return types[0] if len(types) == 1 else built_in("tuple", *types)

    def listed_types(self, given: Node | None, context: Context) -> list[tuple[str, Expr, bool]]:
        """Each parameter or result: its name or "", its type, and whether it takes the rest."""
        found: list[tuple[str, Expr, bool]] = []
        value, is_named = OPAQUE, False
        for node in reversed(operands(given)):
            written = node.child_by_field_name("type")
            names = [self.text(name) for name in names_of(node)]
            if is_named and not names:  # the grammar takes the first of many names for types
                names = [self.text(written)]
            else:
                value, is_named = self.type_of(written, context), bool(names)
            is_rest = node.type == "variadic_parameter_declaration"
            held = built_in("[]", value) if is_rest else value
            found += [(name, held, is_rest) for name in reversed(names or [""])]
        return found[::-1]


def names_of(node: Node) -> list[Node]:
    return [name for name in node.children_by_field_name("name") if name.is_named]
