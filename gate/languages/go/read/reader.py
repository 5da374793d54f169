"""Reading Go: its imports, names and expressions."""

import re
from typing import ClassVar

from tree_sitter import Node

from gate.languages.go import MAKERS
from gate.languages.go.modules import likely_names
from gate.languages.go.read import spreads
from gate.languages.go.read.declarations import Declarations
from gate.languages.go.read.literals import LiteralKeys
from gate.languages.go.read.types import Types
from gate.languages.go.read.variables import CALLS, Variables
from gate.support.text import word_set
from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, Expr, built_in
from gate.syntax.language import Language
from gate.syntax.reader import Context
from gate.syntax.scopes import Scope
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root, TypedReader

# Types and values share one scope, and a name means the same all over its file.
_PACKAGE_SCOPE = facts.placed(facts.NAME, "", "")
_BASIC = word_set(
    """
    any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64
    rune string uint uint8 uint16 uint32 uint64 uintptr
    """
)
_ONE_RESULT = _BASIC | word_set("append cap len make new")
_MOST_NESTED = 4
_DECLARATIONS = word_set(
    "const_declaration var_declaration var_spec_list import_declaration import_spec_list"
)
_FOR_DIRECTIVES = ("embed", "unsafe")  # imported only to allow `//go:embed` and `//go:linkname`


class GoReader(TypedReader):
    """Reads one Go file into facts."""

    # An error may hide a local variable, which throws off the rest of its function.
    CONTAINERS = word_set("source_file")
    COMMENT = re.compile(r'("(?:\\.|[^"\\])*"|`[^`]*`)|//[^\n]*|/\*[\s\S]*?\*/')
    NAMES = word_set("identifier package_identifier")
    MEMBERS: ClassVar[dict[str, tuple[str, str]]] = {
        "selector_expression": ("operand", "field"),
        "qualified_type": ("package", "name"),
    }
    THROUGH = word_set("parenthesized_expression slice_expression generic_type literal_element")

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self._types = Types(self)
        self._variables = Variables(self, self._types)
        self.on_binding, self.on_parameters = self._variables.bind, self._variables.skip_names
        self.on_literal = LiteralKeys(self).record
        self.on_definition = Declarations(self, self._types, self._variables).define

    def on_scope(self, node: Node, kind: str) -> None:
        self._variables.open_scope(node, kind)

    def read_type(self, node: Node, context: Context) -> Expr:
        return self._types.read(node, context)

    def on_import(self, node: Node, _: str) -> None:
        if node.type == "package_clause":
            name = self.text(operand(node))
            self.enter_space(name, 0, len(self.source) + 1)
            self.add_use(node, (facts.root(OPAQUE), name), "", "package")
            return
        path, alias = (self.text(node.child_by_field_name(field)) for field in ("path", "name"))
        specifier = path[1:-1]
        if specifier and not (alias == "_" and specifier in _FOR_DIRECTIVES):
            bound = {".": "*", "_": "", "": likely_names(specifier)[0]}.get(alias, alias)
            self.add_use(node, facts.of_module(specifier), bound, "always" if alias else "implied")

    def declare(
        self, name: str, value: Expr, scope: Scope, start: int = 0, *, is_type: bool = False
    ) -> None:
        # A local type's scope begins at its name.
        start = start or (self.drafts[-1].start if facts.root(value) == facts.SYMBOL else 0)
        super().declare(name, value, scope, start)

    def name(self, name: str, node: Node, context: Context, *, is_type: bool = False) -> Root:
        local = self.local(name, node.start_byte, context)
        if local is not None:
            return Root.given(local)
        if name in ("_", "nil", ""):
            return UNKNOWN_ROOT
        if name in _BASIC and name not in self.module.names:
            return Root.given(built_in(name))
        return Root((_PACKAGE_SCOPE, name), facts.SUBJECT)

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
            return Root.given(built_in("func", self._types.results(node, context)))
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

    def _outline(self) -> facts.Outline:
        """The grammar wants a line's end before a group's `)`, and at the file's. Go does not."""
        outline, root = super()._outline(), self.parsed.root
        faulty = (node for node in root.children if node.has_error)
        sound = {node.byte_range for node in faulty if _only_lacks_a_terminator(node)}
        if root.has_error and not root.is_error and not any(n.has_error for n in root.children):
            sound.add(root.byte_range)
        return outline._replace(damage=tuple(s for s in outline.damage if s not in sound))


def _only_lacks_a_terminator(node: Node) -> bool:
    while node.type in _DECLARATIONS:
        faulty = [child for child in node.children if child.has_error]
        if len(faulty) != 1:
            return not faulty
        node = faulty[0]
    return False
