"""Rust's imports, blocks and macros: all that brings a name into scope and is no definition."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from gate.languages.rust import EXTERN, IN_PATH, IN_USE, MACRO
from gate.languages.rust.known import EXPRESSION_MACROS, INERT_MACROS, PLAIN_MACROS, QUOTING_MACROS
from gate.languages.rust.read.attributes import Attributes, attributes_of
from gate.languages.rust.read.expressions import RustExpressions
from gate.syntax import facts
from gate.syntax.facts import Expr, Import
from gate.syntax.language import Language
from gate.syntax.reader import Context
from gate.syntax.trees import Parsed, operand, operands
from gate.syntax.typed_reader import Root

_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\])*"|//[^\n]*')
_LISTS_ITEMS = ("source_file", "declaration_list")


class RustImports(RustExpressions):
    def __init__(self, language: Language, parsed: Parsed) -> None:
        super().__init__(language, parsed)
        # `Own` in `graph/lookups/rust_crates.py` describes these.
        self.own = {
            "conditional": [],
            "files": {},
            "folders": {},
            "impls": [],
            "invocations": [],
            "macros": {},
            "suppliers": {},
        }

    def attributes_on(self, item: Node) -> Attributes:
        return Attributes.of(map(self.text, attributes_of(item)))

    def on_attribute(self, node: Node, _: str) -> None:
        self.consume_all(node)

    def on_unused(self, node: Node, _: str) -> None:
        self.consume_all(node)

    def on_scope(self, node: Node, kind: str) -> None:
        if kind == "condition":  # what its patterns bind does not reach an `else`
            branch = node.child_by_field_name("consequence") or node
            inner = self.enter_scope(branch, "block")
            self.enter(node.start_byte, branch.start_byte, inner)
            return
        inner = self.enter_scope(node, "function" if kind == "closure" else "block")
        if kind == "closure":
            self.closure(node, inner)
        elif names := {name for part in node.named_children for name in self._names_from(part)}:
            self.block_names[inner.scope] = (inner.owner, names)

    def _names_from(self, statement: Node) -> Iterator[str]:
        """What a statement adds to its block, wherever in that it stands. "*" is anything."""
        kind, field = statement.type, statement.child_by_field_name
        if kind == "use_declaration":
            yield from (alias for _, alias, _ in self._used(statement))
        elif kind == "foreign_mod_item":
            yield "*"
        elif kind.endswith(("_item", "_definition")) or kind == "extern_crate_declaration":
            is_plain = kind != "attribute_item" or not self._may_supply(statement)
            yield self.spelling(field("alias") or field("name")) if is_plain else "*"
        else:
            macro = self._macro(operand(statement) if kind == "expression_statement" else statement)
            yield from ["*"] if macro and macro[-1] not in INERT_MACROS else []

    def _may_supply(self, attribute: Node) -> bool:
        return bool(Attributes.of([self.text(attribute)]).unknown_supplier)

    # Imports.

    def on_import(self, node: Node, _: str) -> None:
        context, field = self.context, node.child_by_field_name
        if node.type == "use_declaration":
            for names, alias, part in self._used(node):
                self.imported(node, self.rooted(names, IN_USE, context, facts.NAME), alias, part)
        else:
            name = self.spelling(field("name"))
            expr = (facts.placed(facts.NAME, EXTERN, ""), name)
            self.imported(node, expr, self.spelling(field("alias")) or name, node)
        self.consume_all(node)

    def imported(self, statement: Node, expr: Expr, alias: str, at: Node) -> None:
        attributes, owner = self.attributes_on(statement), self.context.owner
        is_public = statement.children[0].type == "visibility_modifier"
        use = "test" if attributes.is_for_tests else "export" if is_public else "always"
        use = "public" if use == "export" and expr[0] == facts.MODULE else use
        guards = self.context.guards | (facts.GUARDS_ALL if attributes.is_never_compiled else 0)
        place = (at.start_point[0] + 1, *statement.byte_range)
        name = "*" if alias == "*" else ""
        self.imports.append(
            Import(expr[1], name, alias, *place, "runtime", guards, owner, use, expr)
        )
        if alias not in ("*", "_"):
            self.offer(owner, alias, expr)
            self.note_condition(statement, attributes, alias)

    def note_condition(self, item: Node, attributes: Attributes, name: str) -> None:
        outer = item.parent and item.parent.parent
        if attributes.is_conditional or (outer and outer.type == "foreign_mod_item"):
            self.own["conditional"].append((self.context.owner, name))

    def _used(self, statement: Node) -> Iterator[tuple[list[str], str, Node]]:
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
            own, other = self.segments(path) if path or not prefix else ([], None)
            names = prefix if prefix and own == ["self"] else [*prefix, *own]
            if other is not None or len(names) > 32:
                continue
            if group := field("list"):
                pending.append((names, group))
            elif any(names):
                alias = "*" if kind == "use_wildcard" else self.spelling(field("alias"))
                yield names, alias or names[-1], node

    # Macros.

    def _macro(self, node: Node | None) -> list[str]:
        """The path of the macro that a node invokes, whether its arguments parsed or not."""
        if node is None or node.type not in ("macro_invocation", "call_expression"):
            return []
        head = node.children[0]
        if node.type == "call_expression" and self.source[head.end_byte - 1] != ord("!"):
            return []
        return "".join(self.text(head).rstrip("!").replace("r#", "").split()).split("::")

    def on_macro(self, node: Node, _: str) -> None:
        if not (names := self._macro(node)):
            return
        context, name, given = self.context, names[-1], node.children[-1]
        self.consume_all(node.children[0])
        expr = self.rooted(names, IN_PATH if names[1:] else MACRO, context, facts.NAME)
        self.refer(Root(expr, 1), node.children[0], context)
        outer = node.parent
        outer = outer.parent if outer and outer.type == "expression_statement" else outer
        if outer and name not in INERT_MACROS and outer.type in (*_LISTS_ITEMS, "block"):
            is_item = outer.type != "block"
            is_ours = names[0] in (name, "crate", "self", "super") or name in PLAIN_MACROS
            macro = name if is_ours else "::".join(names)
            self.own["invocations"].append((context.owner, macro, self.words(given), is_item))
        # Any other macro may give its arguments a meaning of its own.
        guards = 0 if name in EXPRESSION_MACROS else facts.GUARDS_ALL
        if given.type == "token_tree":
            self.consume_all(given)
            if name not in QUOTING_MACROS:
                self._paths_among(given, context._replace(guards=context.guards | guards))
            return
        self.enter_guard(given, guards)
        for argument in operands(given):
            if argument.type == "assignment_expression":  # a named argument
                self.consume(argument.child_by_field_name("left"))
        for pattern in operands(given)[1:] if name == "matches" else ():
            self.enter(*pattern.byte_range, context._replace(guards=facts.GUARDS_CALL | guards))

    def on_wrapper(self, node: Node, _: str) -> None:
        """A macro that holds items. They are read as they stand, and it may add more."""
        head = self.source[node.start_byte : node.children[-1].start_byte].decode(errors="replace")
        if found := re.search(r"(\w+)!", head):
            is_plain = found[1] != "pin_project"
            words = [] if is_plain else self.words(node.children[-1])
            self.own["invocations"].append((self.context.owner, found[1], words, True))

    def words(self, node: Node) -> list[str]:
        """The names in some tokens. A macro's keeps its `!`."""
        return sorted(set(re.findall(r"\w+!?", _STRING_OR_COMMENT.sub(" ", self.text(node)))))

    def _paths_among(self, tokens: Node, context: Context) -> None:
        """Of tokens that are no expression, only the paths can be told."""
        pending = [tokens]
        while pending:
            parts = pending.pop().children
            pending += [part for part in parts if part.type == "token_tree"]
            texts = ["(" if part.child_count > 1 else self.spelling(part) for part in parts]
            for first in range(1, len(parts) - 2):
                if texts[first + 1] != "::" or texts[first - 1] in ("::", ".", "$", "#"):
                    continue
                last = first
                while texts[last + 1 : last + 2] == ["::"] and texts[last + 2].isidentifier():
                    last += 2
                names = texts[first : last + 1 : 2]
                is_local = self.local(names[0], tokens.start_byte, context, is_type=True)
                if names[0].isidentifier() and names[1:] and not is_local:
                    expr = self.rooted(names[:32], IN_PATH, context, facts.NAME)
                    line = parts[first].start_point[0] + 1
                    place = (line, parts[first].start_byte, parts[last].end_byte)
                    self._rows.append((expr, 1, context.owner, *place, context.guards))
