"""Reading a Rust file."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from gate.languages.rust import LOOSE
from gate.languages.rust.known import INERT_MACROS
from gate.languages.rust.read.attributes import Attributes
from gate.languages.rust.read.expressions import ExpressionReader
from gate.languages.rust.read.imports import ImportReader
from gate.languages.rust.read.invocations import MacroReader
from gate.languages.rust.read.items import ItemReader
from gate.languages.rust.read.macros import unfolded
from gate.languages.rust.read.paths import PathReader
from gate.languages.rust.read.patterns import PatternReader
from gate.languages.rust.read.tokens import CONTAINERS
from gate.languages.rust.read.types import TypeReader
from gate.syntax import facts
from gate.syntax.facts import Expr
from gate.syntax.language import Language
from gate.syntax.reader import Context
from gate.syntax.trees import Parsed, operand
from gate.syntax.typed_reader import Link, Root, TypedReader


class RustReader(TypedReader):
    """Builds the facts of a Rust file, handing each kind of syntax to a reader of its own."""

    CONTAINERS = CONTAINERS
    COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*[\s\S]*?\*/')

    def __init__(self, language: Language, parsed: Parsed) -> None:
        super().__init__(language, unfolded(parsed))
        # `Own` in `resolve/crates.py` describes these.
        self.own = {"files": {}, "folders": {}, "impls": [], "macros": {}, "suppliers": {}}
        self.paths = paths = PathReader(self)
        self.types = TypeReader(self, paths)
        self.expressions = ExpressionReader(self, paths)
        self.patterns = PatternReader(self, self.expressions)
        self.uses = ImportReader(self, paths)
        self.macros = MacroReader(self, paths)
        self.items = ItemReader(self, paths, self.types, self.patterns, self.macros, self.uses)
        self.on_definition, self.on_import = self.items.on_definition, self.uses.on_import
        self.on_literal, self.on_binding = self.expressions.on_literal, self.patterns.on_binding
        self.on_macro, self.on_wrapper = self.macros.on_macro, self.macros.on_wrapper

    def finish(self) -> None:
        self.own |= {
            "concrete": sorted(self.paths.concrete),
            "conditional": self.uses.conditional,
            "invocations": self.macros.invocations,
            "is_for_tests": self.items.is_for_tests,
        }

    def link(self, node: Node, context: Context) -> Root | Link:
        return self.expressions.link(node, context)

    def read_type(self, node: Node, context: Context) -> Expr:
        return self.types.read_type(node, context)

    def spelling(self, node: Node | None) -> str:
        return self.text(node).removeprefix("r#")

    def type_of(self, node: Node | None, context: Context) -> Expr:
        consumed, self.consumed = self.consumed, set()  # its names are still to be recorded
        expr = super().type_of(node, context)
        self.consumed = consumed
        return expr

    def refer(self, root: Root, node: Node, context: Context) -> None:
        expr = root.expr
        if context.guards & facts.GUARDS_NAME and facts.is_named(expr):
            how, holder = facts.place_of(facts.root(expr))
            expr = (facts.placed(facts.root_kind(expr), how or LOOSE, holder), *facts.parts(expr))
        super().refer(Root(expr, root.written), node, context)

    def on_attribute(self, node: Node, _: str) -> None:
        self.consume_all(node)

    on_unused = on_attribute

    def on_scope(self, node: Node, kind: str) -> None:
        if kind == "condition":  # what its patterns bind does not reach an `else`
            branch = node.child_by_field_name("consequence") or node
            inner = self.enter_scope(branch, "block")
            self.enter(node.start_byte, branch.start_byte, inner)
            return
        inner = self.enter_scope(node, "function" if kind == "closure" else "block")
        if kind == "closure":
            self.patterns.closure(node, inner)
        elif names := {name for part in node.named_children for name in self._names_from(part)}:
            self.paths.block_names[inner.scope] = (inner.owner, names)

    def _names_from(self, statement: Node) -> Iterator[str]:
        """What a statement adds to its block, wherever in that it stands. "*" is anything."""
        kind, field = statement.type, statement.child_by_field_name
        if kind == "use_declaration":
            yield from (alias for _, alias, _ in self.uses.paths_in(statement))
        elif kind == "foreign_mod_item" or (
            kind == "attribute_item" and Attributes.of([self.text(statement)]).unknown_supplier
        ):
            yield "*"
        elif kind.endswith(("_item", "_definition")) or kind == "extern_crate_declaration":
            yield self.spelling(field("alias") or field("name"))
        else:
            macro = self.macros.invoked(
                operand(statement) if kind == "expression_statement" else statement
            )
            yield from ["*"] if macro and macro[-1] not in INERT_MACROS else []
