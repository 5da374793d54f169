"""PHP's namespaces, `use` statements and types."""

from tree_sitter import Node

from gate.languages.php import names
from gate.languages.php.names import CLASS, CONSTANT, FUNCTION, Name
from gate.languages.php.read import docblocks
from gate.support.text import word_set
from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.trees import operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Root, TypedReader

_NOT_CLASSES = word_set(
    """
    array bool boolean callable double false float int integer iterable list mixed never null
    numeric object resource scalar string true void
    """
)


class NamespaceReader:
    """Keeps a file's namespaces and `use` aliases, and with them spells names and types in full."""

    def __init__(self, reader: TypedReader) -> None:
        self._reader, self._text = reader, reader.text
        self.traits: set[str] = set()
        self._blocks: list[trees.Span] = []  # each namespace has aliases of its own
        self._aliases: dict[tuple[int, str, str], str] = {}

    def on_namespace(self, node: Node, _: str) -> None:
        reader = self._reader
        space = self._text(node.child_by_field_name("name"))
        body = node.child_by_field_name("body")
        self._blocks.append((node.start_byte, body.end_byte if body else len(reader.source) + 1))
        reader.enter_space(space, *self._blocks[-1])
        if body is None:
            reader.add_use(node, (OPAQUE[0], space), "", "package")

    def on_import(self, node: Node, _: str) -> None:
        group = node.child_by_field_name("body")
        prefix = next((self._text(n) for n in operands(node) if n.type == "namespace_name"), "")
        clauses = [n for n in operands(group or node) if n.type == "namespace_use_clause"]
        for clause in clauses:
            marks = {part.type for holder in (node, clause) for part in holder.children}
            marks |= set() if group else {part.type for part in clauses[0].children}
            kind = next((kind for kind in (FUNCTION, CONSTANT) if kind in marks), CLASS)
            full = names.within(prefix, self._text(trees.operand(clause))).lstrip("\\")
            parts = full.split("\\")
            alias = self._text(clause.child_by_field_name("alias")) or parts[-1]
            self._aliases[self._alias_key(kind, alias, node.start_byte)] = full
            root = Name(kind, full, len(parts), names.IMPORTED).root
            self._reader.add_use(node, (root, *parts), alias)
            # An import loads nothing, so only the code that uses it can fail.
            self._reader.imports[-1] = self._reader.imports[-1]._replace(guards=facts.GUARDS_IMPORT)

    def _alias_key(self, kind: str, alias: str, at: int) -> tuple[int, str, str]:
        block = next((start for start, end in reversed(self._blocks) if start <= at < end), -1)
        return block, kind, alias if kind == CONSTANT else alias.lower()

    def qualified(self, written: str, kind: str, at: int, manner: str = "") -> Expr:
        first, *rest = parts = "".join(written.split()).split("\\")
        space = self._reader.space_at(at)
        if rest and first.lower() in ("", "namespace"):
            full, parts = names.within(space if first else "", "\\".join(rest)), rest
        elif target := self._aliases.get(self._alias_key(CLASS if rest else kind, first, at)):
            full = "\\".join([target, *rest])
        else:
            full = names.within(space, "\\".join(parts))
            manner = names.BARE if kind != CLASS and not rest else manner
        return (Name(kind, full, len(parts), manner).root, *parts) if all(parts) else OPAQUE

    def named_class(self, written: str, at: int, context: Context, manner: str = "") -> Root:
        word, own = written.lower(), self._reader.container(context)
        if word in _NOT_CLASSES:
            return UNKNOWN_ROOT
        if word not in ("self", "static", "parent"):
            return Root(self.qualified(written, CLASS, at, manner), 1)
        if not own or (word == "parent" and own in self.traits):
            return UNKNOWN_ROOT
        if word == "self" and own not in self.traits:
            return Root.given(facts.of_symbol(own))
        return Root.given((facts.SUPER if word == "parent" else facts.CLASS, own))

    def instance_of(self, written: str, at: int, context: Context, manner: str = "") -> Expr:
        expr = self.named_class(written, at, context, manner).expr
        if facts.root(expr) in (facts.CLASS, facts.SUPER):
            return (facts.SELF, facts.subject(expr)) if facts.root(expr) == facts.CLASS else OPAQUE
        return facts.then(expr, facts.INSTANCE)

    def read_type(self, node: Node, context: Context) -> Expr:
        if node.type == "named_type":
            return self.instance_of(self._text(node), node.start_byte, context)
        options = [
            part for part in operands(node) if self._text(part).lower() not in ("null", "false")
        ]
        is_single = len(options) == 1 and node.type in ("optional_type", "union_type", "type_list")
        return self._reader.type_of(options[0], context) if is_single else OPAQUE

    def documented(self, written: str | None, at: int, context: Context) -> Expr:
        if not written:
            return OPAQUE
        name = written.removesuffix("[]").replace("$this", "static")
        value = loosely(self.instance_of(name, at, context, names.DOCUMENTED))
        return facts.built_in("[]", value) if written.endswith("[]") and value != OPAQUE else value

    def mention(self, docblock: str, node: Node, context: Context) -> None:
        """An import that only a docblock needs is needed all the same."""
        at = node.start_byte
        for written in dict.fromkeys(docblocks.names(docblock)):
            if self._alias_key(CLASS, written.partition("\\")[0], at) in self._aliases:
                expr = self.qualified(written, CLASS, at, names.DOCUMENTED)
                line, unguarded = node.start_point[0] + 1, context._replace(guards=0)
                self._reader.add_reference(expr, facts.SUBJECT, line, (at, at), unguarded)

    def on_class(self, node: Node, manner: str) -> None:
        """A class's name outside an expression. A `lenient` one is never loaded."""
        context, outer = self._reader.context, node.parent
        is_option = outer is not None and outer.type in ("union_type", "type_list")
        if is_option and outer and outer.type == "union_type":
            is_option = self.read_type(outer, context) == OPAQUE
        if manner == "lenient" or is_option:
            only = 0 if context.guards & facts.GUARDS_NAME else facts.UNLOADED
            context = context._replace(guards=context.guards | facts.GUARDS_NAME | only)
        self._reader.consumed.add(node.id)
        root = self.named_class(self._text(node), node.start_byte, context)
        if root.written == 1:
            self._reader.refer(root, node, context)


def loosely(expr: Expr) -> Expr:
    """A value that probably is of some type: enough for an edge, and never for an error."""
    if facts.root(expr) in (OPAQUE[0], facts.FOREIGN) or (
        facts.root(expr) == facts.PARAMETER and facts.last(expr) == ">"
    ):
        return expr
    return (facts.PARAMETER, "", *facts.bracketed([expr]))
