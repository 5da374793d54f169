"""The invocations of Rust's macros."""

import re

from tree_sitter import Node

from gate.languages.rust import IN_PATH, MACRO
from gate.languages.rust.known import EXPRESSION_MACROS, INERT_MACROS, PLAIN_MACROS, QUOTING_MACROS
from gate.languages.rust.read.paths import PathReader
from gate.syntax import facts
from gate.syntax.reader import Context
from gate.syntax.trees import operands
from gate.syntax.typed_reader import Root, TypedReader

_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\])*"|//[^\n]*')
_LISTS_ITEMS = ("source_file", "declaration_list")


class MacroReader:
    """Reads the invocations of macros, and keeps the words that each is given."""

    def __init__(self, reader: TypedReader, paths: PathReader) -> None:
        self._reader = reader
        self._paths = paths
        self.invocations: list[tuple[str, str, list[str], bool]] = []

    def invoked(self, node: Node | None) -> list[str]:
        """The path of the macro that a node invokes, whether its arguments parsed or not."""
        if node is None or node.type not in ("macro_invocation", "call_expression"):
            return []
        head = node.children[0]
        if node.type == "call_expression" and self._reader.source[head.end_byte - 1] != ord("!"):
            return []
        return "".join(self._reader.text(head).rstrip("!").replace("r#", "").split()).split("::")

    def on_macro(self, node: Node, _: str) -> None:
        reader = self._reader
        if not (names := self.invoked(node)):
            return
        context, name, given = reader.context, names[-1], node.children[-1]
        reader.consume_all(node.children[0])
        expr = self._paths.rooted(names, IN_PATH if names[1:] else MACRO, context, facts.NAME)
        reader.refer(Root(expr, 1), node.children[0], context)
        outer = node.parent
        outer = outer.parent if outer and outer.type == "expression_statement" else outer
        if outer and name not in INERT_MACROS and outer.type in (*_LISTS_ITEMS, "block"):
            is_item = outer.type != "block"
            is_ours = names[0] in (name, "crate", "self", "super") or name in PLAIN_MACROS
            macro = name if is_ours else "::".join(names)
            self.invocations.append((context.owner, macro, self.words(given), is_item))
        # Any other macro may give its arguments a meaning of its own.
        guards = 0 if name in EXPRESSION_MACROS else facts.GUARDS_ALL
        if given.type == "token_tree":
            reader.consume_all(given)
            if name not in QUOTING_MACROS:
                self._paths_among(given, context._replace(guards=context.guards | guards))
            return
        reader.enter_guard(given, guards)
        for argument in operands(given):
            if argument.type == "assignment_expression":  # a named argument
                reader.consume(argument.child_by_field_name("left"))
        for pattern in operands(given)[1:] if name == "matches" else ():
            reader.enter(*pattern.byte_range, context._replace(guards=facts.GUARDS_CALL | guards))

    def on_wrapper(self, node: Node, _: str) -> None:
        """A macro that holds items. They are read as they stand, and it may add more."""
        head = self._reader.source[node.start_byte : node.children[-1].start_byte].decode(
            errors="replace"
        )
        if found := re.search(r"(\w+)!", head):
            is_plain = found[1] != "pin_project"
            words = [] if is_plain else self.words(node.children[-1])
            self.invocations.append((self._reader.context.owner, found[1], words, True))

    def words(self, node: Node) -> list[str]:
        """The names in some tokens. A macro's keeps its `!`."""
        return sorted(
            set(re.findall(r"\w+!?", _STRING_OR_COMMENT.sub(" ", self._reader.text(node))))
        )

    def _paths_among(self, tokens: Node, context: Context) -> None:
        """Of tokens that are no expression, only the paths can be told."""
        pending = [tokens]
        while pending:
            parts = pending.pop().children
            pending += [part for part in parts if part.type == "token_tree"]
            texts = ["(" if part.child_count > 1 else self._reader.spelling(part) for part in parts]
            for first in range(1, len(parts) - 2):
                if texts[first + 1] != "::" or texts[first - 1] in ("::", ".", "$", "#"):
                    continue
                last = first
                while texts[last + 1 : last + 2] == ["::"] and texts[last + 2].isidentifier():
                    last += 2
                names = texts[first : last + 1 : 2]
                is_local = self._reader.local(names[0], tokens.start_byte, context, is_type=True)
                if names[0].isidentifier() and names[1:] and not is_local:
                    expr = self._paths.rooted(names[:32], IN_PATH, context, facts.NAME)
                    line = parts[first].start_point[0] + 1
                    span = parts[first].start_byte, parts[last].end_byte
                    self._reader.add_reference(expr, facts.SUBJECT, line, span, context)
