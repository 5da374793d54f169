"""Reading a language whose names resolve through modules and imports.

A name holds for the whole of its scope, so a use is kept as it is written, and is looked up only
when the file has been read.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter, itemgetter
from typing import ClassVar, TypeVar

from tree_sitter import Node

from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, Expr, Import, Outline, When
from gate.syntax.language import Language
from gate.syntax.reader import Context, Draft, Reader
from gate.syntax.scopes import Scope, Value, Written, settle

T = TypeVar("T")

# A first name, which is "" if the expression begins otherwise, and the steps taken from it.
Chain = list[str]
Use = tuple[T, Node, Context]  # a plain tuple, since a file has thousands

_MAX_CHAIN = 64
_FIRST = itemgetter(0)


class ModuleReader(Reader):
    """The base of the readers of Python, TypeScript and JavaScript."""

    CHAINS: ClassVar[frozenset[str]] = frozenset()  # what `@reference.chain` captures
    WATCHED: ClassVar[frozenset[str]]  # names whose use `on_watched` must see

    # What a language supplies.
    unroll: Callable[[Node, bool], Chain]  # the flag says to consume the expression's parts
    on_watched: Callable[[Chain, Node, Context], None]

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self.attributes: dict[str, Scope] = {}  # by class: what methods set on the instance
        self.stars: list[str] = []
        self.doubt = ""
        self.open_classes: set[str] = set()  # they get members that are not written in them
        self.uses: list[Use[Chain]] = []
        self.module_uses: list[Use[Expr]] = []  # as in `require("m").name`
        self._early_uses: list[tuple[int, Chain, Node]] = []

    def merge_attribute(self, declared: Expr | None, assigned: Expr) -> Expr:
        """What a member is, given its declaration and what methods assign to it."""
        raise NotImplementedError

    # What a language may call.

    def written(
        self, node: Node | None, *steps: str, scope: Scope | None = None, once: bool = False
    ) -> Value:
        """An expression's value. `once` also records it as a use, to save a second look."""
        if node is None:
            return OPAQUE
        once = once and node.type in self.CHAINS
        chain, start = self.unroll(node, once), node.start_byte
        if once:
            self.consumed.add(node.id)
            self._early_uses.append((start, chain, node))
        return Written(scope or self.context.scope, start, [*chain, *steps]) if chain[0] else OPAQUE

    def bind_symbol(self, scope: Scope, leaf: str, draft: Draft) -> None:
        scope.bind(leaf, (facts.SYMBOL, draft.name), draft.end)

    def add_import(
        self,
        node: Node,
        module: str,
        name: str = "",
        alias: str = "",
        *,
        at: Node | None = None,
        when: When | None = None,
        use: str = "always",
        context: Context | None = None,
    ) -> None:
        _, owner, usual, guards, _ = context or self.context
        line = (at or node).start_point[0] + 1
        self.imports.append(
            Import(module, name, alias, line, *node.byte_range, when or usual, guards, owner, use)
        )

    def attributes_of(self, owner: str) -> Scope:
        return self.attributes.setdefault(owner, Scope("block", None))

    def forget(self, name: str, node: Node, context: Context) -> None:
        """The code tests a local name's type, so what was declared no longer says all."""
        holder = context.scope.holder(name, node.start_byte)
        if holder is not None and holder.kind != "module":
            expr = holder.value_of(name)
            if facts.root(expr) == facts.SELF or facts.steps(expr):
                holder.names[name] = OPAQUE

    def silence(self, is_silenced: Callable[[int], bool], guards: int) -> None:
        """Add guards to the lines that a comment tells a checker to pass over."""

        def guarded(uses: list[Use[T]]) -> list[Use[T]]:
            return [
                (use, node, context._replace(guards=context.guards | guards))
                if any(map(is_silenced, range(node.start_point[0], node.end_point[0] + 1)))
                else (use, node, context)
                for use, node, context in uses
            ]

        self.uses, self.module_uses = guarded(self.uses), guarded(self.module_uses)
        self.imports = [
            item._replace(guards=item.guards | guards) if is_silenced(item.line - 1) else item
            for item in self.imports
        ]

    # The result.

    def _collect(self, chains: list[Node], names: list[Node]) -> None:
        # The whole of a chain must be met before its parts, which end no later and begin no sooner.
        chains.sort(key=attrgetter("start_byte"))
        chains.sort(key=attrgetter("end_byte"), reverse=True)
        consumed, unroll, text = self.consumed, self.unroll, self.text
        found = [(n.start_byte, unroll(n, True), n) for n in chains if n.id not in consumed]
        found += [(n.start_byte, [text(n)], n) for n in names if n.id not in consumed]
        found += self._early_uses
        found.sort(key=_FIRST)
        stretch_at, is_unwatched = self._contexts.stretch_at, self.WATCHED.isdisjoint
        context, until = self.context, 0
        for start, chain, node in found:
            if start >= until:
                context, until = stretch_at(start)
            if not is_unwatched(chain):
                self.on_watched(chain, node, context)
            self.uses.append((chain, node, context))

    def _outline(self) -> Outline:
        outline = super()._outline()
        for owner, scope in self.attributes.items():
            declared = outline.members.setdefault(owner, {})
            for name, value in scope.names.items():
                declared[name] = self.merge_attribute(declared.get(name), settle(value))
        if outline.damage:
            self.imports = [self._despite(outline.damage, item) for item in self.imports]
        return outline._replace(stars=tuple(dict.fromkeys(self.stars)), doubt=self.doubt)

    def _despite(self, damage: Sequence[trees.Span], item: Import) -> Import:
        """An error can lose the function around an indented import, which then seems to load."""
        is_indented = self.source[item.start - 1 : item.start] in (b" ", b"\t")
        is_unsure = is_indented and any(start <= item.start for start, _ in damage)
        return item._replace(when="deferred") if is_unsure and item.when == "runtime" else item

    def _references(self) -> list[tuple[object, ...]]:
        ambient = frozenset() if self.stars else self.language.ambient_names
        rows: list[tuple[object, ...]] = [
            (expr, facts.FIRST_STEP, owner, node.start_point[0] + 1, *node.byte_range, guards)
            for expr, node, (_, owner, _, guards, _) in self.module_uses
        ]
        module, count_lines, line, counted_to = self.module, self.source.count, 1, 0
        last, name = None, facts.NAME
        for chain, node, context in self.uses:
            if context is not last:
                scope, owner, _, guards, _ = last = context
                own = () if scope.kind == "class" else scope.names
            root, start = chain[0], node.start_byte
            holder = None if not root else scope if root in own else scope.holder(root, start)
            if holder is module or (holder is None and root and root not in ambient):
                expr, written = (name, *chain[:_MAX_CHAIN]), 1
            else:
                value = OPAQUE if holder is None else holder.names[root]
                held = settle(value) if isinstance(value, Written) else value
                if held is OPAQUE:
                    # Only a method's call is worth keeping, to be guessed at by name.
                    if len(chain) < 3 or "(" not in map(_FIRST, chain[2:]):
                        continue
                elif len(chain) == 1 and not facts.is_alias(held):
                    continue
                expr, written = (*held, *chain[1:_MAX_CHAIN]), len(held)
            if start < counted_to:
                line, counted_to = 1, 0
            line, counted_to = line + count_lines(b"\n", counted_to, start), start
            rows.append((expr, written, owner, line, start, node.end_byte, guards))
        return rows
