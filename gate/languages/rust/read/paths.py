"""Rust's paths, such as `crate::shop::Cart`."""

from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.rust import AS_TYPE, GLOBAL, IN_PATH
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, PARAMETER, Expr
from gate.syntax.reader import Context
from gate.syntax.scopes import Scope
from gate.syntax.typed_reader import UNKNOWN_ROOT, Root, TypedReader

SCOPED = word_set("scoped_identifier scoped_type_identifier")
GENERIC = word_set("generic_type generic_type_with_turbofish")
SEGMENTS = word_set("identifier type_identifier self super crate primitive_type")
_LONGEST_PATH = 32


class PathReader:
    """Reads paths, and knows which block or module supplies each first name."""

    def __init__(self, reader: TypedReader) -> None:
        self._reader = reader
        self.block_names: dict[Scope, tuple[str, set[str]]] = {}  # with the block's owner
        self.modules: dict[Scope, str] = {}
        self.concrete: set[str] = set()  # names that are used as no trait can be

    def holder(self, name: str, context: Context) -> str:
        """The function whose items may include a name, or else the module."""
        scope: Scope | None = context.scope
        while scope is not None and scope not in self.modules:
            owner, names = self.block_names.get(scope, ("", set()))
            if name in names or "*" in names:
                return owner
            scope = scope.parent
        return self.modules[scope] if scope else ""

    def rooted(self, names: Sequence[str], how: str, context: Context, root: str) -> Expr:
        """A path's expression. An empty first name stands for a leading `::`."""
        if not names[0] and len(names) > 1:
            names, how = names[1:], GLOBAL
        return (facts.placed(root, how, self.holder(names[0], context)), *names)

    def segments(self, node: Node | None) -> tuple[list[str], Node | None]:
        """A path's names, and whatever else it begins with."""
        names: list[str] = []
        while node is not None and len(names) < _LONGEST_PATH:
            self._reader.consumed.add(node.id)
            if node.type in SEGMENTS:
                return [self._reader.spelling(node), *names], None
            if node.type in GENERIC:
                node = node.child_by_field_name("type")
            elif node.type in SCOPED:
                names.insert(0, self._reader.take(node.child_by_field_name("name")))
                node = node.child_by_field_name("path")
            else:
                break
        return (names, node) if node else (["", *names], None)

    def path(self, node: Node, context: Context, *, is_type: bool) -> Root:
        reader = self._reader
        names, start = self.segments(node)
        if start is not None:  # `<Type as Trait>::name`, where only an `impl` can say which
            return UNKNOWN_ROOT
        first, *rest = names
        at = node.start_byte
        local = None if rest or is_type else reader.local(first, at, context)
        if local is not None:
            return Root.given(local)
        if first == "Self" or (local := reader.local(first, at, context, is_type=True)) is not None:
            local = local or reader.local("Self::", at, context, is_type=True) or OPAQUE
            if facts.root(local) == PARAMETER and rest:
                local = OPAQUE if is_type else (*local, AS_TYPE)
            return Root(facts.then(local, *rest), len(local))
        if names == ["self"] or names == [""]:
            return UNKNOWN_ROOT
        if rest and (rest[0] in ("new", "builder") or (rest[0][:1].isupper() and not is_type)):
            self.concrete.add(first)
        root = facts.TYPE if is_type else facts.NAME
        return Root(self.rooted(names, IN_PATH if rest else "", context, root), 1)
