"""Rust's imports."""

from collections.abc import Iterator

from tree_sitter import Node

from gate.languages.rust import EXTERN, IN_USE
from gate.languages.rust.read.attributes import Attributes, attributes_on
from gate.languages.rust.read.paths import PathReader
from gate.syntax import facts
from gate.syntax.facts import Expr, Import
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import TypedReader


class ImportReader:
    """Reads `use` and `extern crate`, and notes which names are under a `cfg`."""

    def __init__(self, reader: TypedReader, paths: PathReader) -> None:
        self._reader = reader
        self._paths = paths
        self.conditional: list[tuple[str, str]] = []

    def on_import(self, node: Node, _: str) -> None:
        context, field = self._reader.context, node.child_by_field_name
        if node.type == "use_declaration":
            for names, alias, part in self.paths_in(node):
                self.add(node, self._paths.rooted(names, IN_USE, context, facts.NAME), alias, part)
        else:
            name = self._reader.spelling(field("name"))
            expr = (facts.placed(facts.NAME, EXTERN, ""), name)
            self.add(node, expr, self._reader.spelling(field("alias")) or name, node)
        self._reader.consume_all(node)

    def add(self, statement: Node, expr: Expr, alias: str, at: Node) -> None:
        reader = self._reader
        attributes, owner = attributes_on(statement, reader.text), reader.context.owner
        is_public = statement.children[0].type == "visibility_modifier"
        use = "test" if attributes.is_for_tests else "export" if is_public else "always"
        use = "public" if use == "export" and facts.root(expr) == facts.MODULE else use
        guards = reader.context.guards | (facts.GUARDS_ALL if attributes.is_never_compiled else 0)
        place = (at.start_point[0] + 1, *statement.byte_range)
        name = "*" if alias == "*" else ""
        reader.imports.append(
            Import(facts.subject(expr), name, alias, *place, "runtime", guards, owner, use, expr)
        )
        if alias not in ("*", "_"):
            reader.offer(owner, alias, expr)
            self.note_condition(statement, attributes, alias)

    def note_condition(self, item: Node, attributes: Attributes, name: str) -> None:
        outer = item.parent and item.parent.parent
        if attributes.is_conditional or (outer and outer.type == "foreign_mod_item"):
            self.conditional.append((self._reader.context.owner, name))

    def paths_in(self, statement: Node) -> Iterator[tuple[list[str], str, Node]]:
        """Each path of a `use`, with the name that it binds."""
        pending: list[tuple[list[str], Node]] = [
            ([], part) for part in statement.children_by_field_name("argument")
        ]
        while pending:
            prefix, node = pending.pop()
            kind, field = node.type, node.child_by_field_name
            if kind == "use_list":
                pending += [(prefix, part) for part in operands(node)[::-1]]
                continue
            is_wrapped = kind in ("scoped_use_list", "use_as_clause")
            path = (
                operand(node) if kind == "use_wildcard" else field("path") if is_wrapped else node
            )
            own, other = self._paths.segments(path) if path or not prefix else ([], None)
            names = prefix if prefix and own == ["self"] else [*prefix, *own]
            if other is not None or len(names) > 32:
                continue
            if group := field("list"):
                pending.append((names, group))
            elif any(names):
                alias = "*" if kind == "use_wildcard" else self._reader.spelling(field("alias"))
                yield names, alias or names[-1], node
