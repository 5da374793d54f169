"""Reading a PHP file."""

import re

from tree_sitter import Node

from gate.languages.php import names
from gate.languages.php.names import Name
from gate.languages.php.read.declarations import DeclarationReader
from gate.languages.php.read.expressions import ExpressionReader
from gate.languages.php.read.guards import GuardReader
from gate.languages.php.read.includes import IncludeReader
from gate.languages.php.read.namespaces import NamespaceReader
from gate.languages.php.read.tokens import CONTAINERS
from gate.languages.php.read.variables import VariableReader
from gate.syntax import trees
from gate.syntax.facts import OPAQUE, Expr, Reference
from gate.syntax.language import Language
from gate.syntax.reader import Context
from gate.syntax.typed_reader import BY_PLACE, Link, Root, TypedReader


class PhpReader(TypedReader):
    """Builds the facts of a PHP file, handing each kind of syntax to a reader of its own."""

    CONTAINERS = CONTAINERS
    COMMENT = re.compile(
        r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?://|#(?!\[))[^\n]*|/\*[\s\S]*?\*/"""
    )

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self.own |= {"declared": {}, "adapted": {}}
        self.own |= {"phpspec": True} if b"ObjectBehavior" in self.source else {}
        self.namespaces = spaces = NamespaceReader(self)
        self.variables = variables = VariableReader(self, spaces)
        self.expressions = ExpressionReader(self, spaces, variables)
        self.guards = guards = GuardReader(self, spaces, variables)
        declared = DeclarationReader(self, spaces, variables, self.expressions)
        self.on_namespace, self.on_import = spaces.on_namespace, spaces.on_import
        self.on_include = IncludeReader(self).on_include
        self.on_definition, self.on_adaptation = declared.on_definition, declared.on_adaptation
        self.on_assignment, self.on_binding = variables.on_assignment, variables.on_binding
        self.on_passing, self.on_comment = variables.on_passing, variables.on_comment
        self.on_operation, self.on_probe = guards.on_operation, guards.on_probe
        self.on_guard = guards.on_guard

    def _sweep(self, found: dict[str, list[Node]]) -> None:
        self.variables.note_writes(found.get("assignment", []))
        if not self.variables.rebinders:
            found.pop("passing", None)
        super()._sweep({name: nodes for name, nodes in found.items() if name[0] != "_"})

    def on_scope(self, node: Node, kind: str) -> None:
        self.variables.on_scope(node, kind)

    def on_class(self, node: Node, manner: str) -> None:
        if manner == "scope":
            self.expressions.on_scoped(node)
        else:
            self.namespaces.on_class(node, manner)

    def link(self, node: Node, context: Context) -> Root | Link:
        return self.expressions.link(node, context)

    def read_type(self, node: Node, context: Context) -> Expr:
        return self.namespaces.read_type(node, context)

    def refer(self, root: Root, node: Node, context: Context) -> None:
        if root.expr != OPAQUE and root.written < len(root.expr):
            super().refer(root, node, context)

    def finish(self) -> None:
        """Note each class that the code names, so that its dependencies are quick to list."""
        first: dict[str, tuple[object, ...]] = {}
        for use in map(Reference._make, sorted(self.reference_rows, key=BY_PLACE, reverse=True)):
            name = Name.of(use.expr) if use.written == 1 else None
            if name and name.manner not in (names.BARE, names.DOCUMENTED):
                first[name.key] = (
                    name.kind,
                    name.full,
                    use.owner,
                    use.line,
                    use.start,
                    use.end,
                    use.guards,
                )
        self.own |= {
            "named": first,
            "assigned": tuple(sorted(self.guards.assigned)),
            "tested": tuple(sorted(self.guards.tested)),
            "aliases": tuple(sorted(self.guards.class_aliases)),
        }
