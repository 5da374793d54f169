"""Turning a query's captures into facts: the part that is the same for every language.

The capture vocabulary:

    @definition.KIND   a symbol of that kind
    @scope.function    an anonymous function; `@scope.block`, a block with names of its own
    @binding           a pattern that binds names to unknown values
    @assignment        something that binds a name to a value that may be known
    @import, @export   a statement that brings names in, or hands them out
    @guard             a statement that changes when its body runs, or expects it to fail
    @reference.name    a use of a name; `@reference.chain`, an attribute or a call
    @name              an identifier that is no reference

A language's reader has one `on_…` method for each family that its queries use. They run in source
order, outermost first. References come last, once every scope is known.
"""

import heapq
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import ClassVar, NamedTuple, TypeVar

from tree_sitter import Node

from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, SYMBOL, Expr, Import, Outline, Packed, Symbol, When
from gate.syntax.language import Language
from gate.syntax.scopes import Scope, ScopeKind, Value, Written, settle

T = TypeVar("T")

_MAX_SIGNATURE = 2000
_MAX_CHAIN = 64
_FIRST = itemgetter(0)
_NEVER = 1 << 29  # past any offset
_PADDING = re.compile(r"(?<=[(\[<]) |,? (?=[)\]])|, (?=>)")


class Context(NamedTuple):
    """What holds at one place in the text."""

    scope: Scope
    owner: str
    when: When
    guards: int
    local: bool  # inside a function


@dataclass(slots=True)
class Draft:
    """A symbol whose expressions may use names that are not bound yet."""

    name: str
    parent: str
    kind: str
    line: int
    start: int
    body: int
    end: int
    signature: str
    flags: int
    decorators: Sequence[Value] = ()
    parameters: tuple[facts.ParameterRow, ...] | None = None
    value: Value = OPAQUE
    bases: Sequence[Value] = ()


class Reader:
    CONTAINERS: ClassVar[frozenset[str]]  # nodes whose children are statements or members
    COMMENT: ClassVar[re.Pattern[str]]  # comments, or in group 1 a string that must be kept
    CHAINS: ClassVar[frozenset[str]] = frozenset()  # what `@reference.chain` captures
    WATCHED: ClassVar[frozenset[str]]  # names whose use `on_watched` must see

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        self.language = language
        self.parsed = parsed
        self.source = parsed.source
        self._ascii = self.source.decode() if self.source.isascii() else None
        self.module = Scope("module", None)
        self.context = Context(self.module, "", "runtime", 0, False)
        self.drafts: list[Draft] = []
        self.imports: list[Import] = []
        self.members: dict[str, Scope] = {"": self.module}
        self.attributes: dict[str, Scope] = {}  # by class: what methods set on the instance
        self.exports: dict[str, Value] | None = None
        self.stars: list[str] = []
        self.listed: list[str] | None = None
        self.doubt = ""
        self.commonjs = False
        self.stores: set[str] = set()
        self.probes: set[str] = set()
        self.open_classes: set[str] = set()  # they get members that are not written in them
        self.consumed: set[int] = set()  # ids of nodes that need no further look
        self.uses: list[tuple[list[str], Node, Context]] = []
        self.module_uses: list[tuple[Expr, Node, Context]] = []  # as in `require("m").name`
        self._early_uses: list[tuple[int, list[str], Node]] = []
        self._waiting: list[tuple[int, int, int, Context]] = []
        self._entered: list[tuple[int, Context]] = []
        self._opened = 0
        self._due = 0  # no context begins or ends before here
        self._starts = [0]
        self._contexts = [self.context]

    def read(self) -> Packed:
        outline = self._read_to(None)
        return facts.packed(self.imports, outline, self._symbols(), self._references())

    def skim(self, end: int) -> list[Import]:
        """The imports before an offset. See `Language.loading_end`."""
        if end:
            self._read_to(end)
        return self.imports

    def _read_to(self, end: int | None) -> Outline:
        found = trees.captures(self.language, self.language.queries, self.parsed.root, end)
        chains, names = found.pop("reference.chain", []), found.pop("reference.name", [])
        self.consumed.update(map(attrgetter("id"), found.pop("name", ())))
        self._sweep(found)
        self._collect(chains, names)
        self.finish()
        outline = self._outline()
        if outline.damage:
            self.imports = [self._unsure(item, outline.damage) for item in self.imports]
        return outline

    # What a language supplies.

    def unroll(self, node: Node, consume: bool = False) -> list[str]:
        """An expression's first name and its steps. The name is "" if it begins otherwise."""
        raise NotImplementedError

    def on_watched(self, chain: list[str], node: Node, context: Context) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    # What a language may call.

    def text(self, node: Node | None) -> str:
        if node is None:
            return ""
        if self._ascii is not None:
            return self._ascii[node.start_byte : node.end_byte]
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def consume(self, node: Node | None) -> str:
        """The text of a name that is no reference."""
        if node is None:
            return ""
        self.consumed.add(node.id)
        if self._ascii is not None:
            return self._ascii[node.start_byte : node.end_byte]
        return self.text(node)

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

    def enter(self, start: int, end: int, context: Context) -> None:
        """Make `context` hold from `start` to `end`, which lie at or after the present node."""
        self._opened += 1
        if start < self._due:
            self._due = start
        heapq.heappush(self._waiting, (start, -end, self._opened, context))

    def enter_scope(self, node: Node, kind: ScopeKind, outer: Context | None = None) -> Context:
        scope, owner, when, guards, local = outer or self.context
        if kind == "function":
            when, local = "deferred" if when == "runtime" else when, True
        context = Context(Scope(kind, scope), owner, when, guards, local)
        self.enter(*node.byte_range, context)
        return context

    def enter_guard(self, node: Node | None, guards: int = 0, when: When | None = None) -> None:
        if node is not None:
            now = self.context
            changed = now._replace(guards=now.guards | guards, when=when or now.when)
            self.enter(*node.byte_range, changed)

    def context_at(self, position: int) -> Context:
        return self._contexts[bisect_right(self._starts, position) - 1]

    def define(
        self, leaf: str, kind: str, whole: Node, head: Node, body: int, flags: int = 0
    ) -> tuple[Draft, Context]:
        """Add a symbol that spans `whole`, whose signature runs from `head` to `body`."""
        scope, parent, when, guards, local = self.context
        name = f"{parent}.{leaf}" if parent else leaf
        start, end = whole.byte_range
        signature = self._signature(head.start_byte, body)
        flags |= facts.LOCAL if local else 0
        line = head.start_point[0] + 1
        draft = Draft(name, parent, kind, line, start, body, end, signature, flags)
        self.drafts.append(draft)
        context = Context(scope, name, when, guards, local)
        self.enter(start, end, context)
        return draft, context

    def bind_symbol(self, scope: Scope, leaf: str, draft: Draft) -> None:
        scope.bind(leaf, (SYMBOL, draft.name), draft.end)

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

    def set_attribute(self, owner: str, name: str, value: Value) -> None:
        self.attributes.setdefault(owner, Scope("block", None)).bind(name, value)

    def forget(self, name: str, node: Node, context: Context) -> None:
        """The code tests a local name's type, so what was declared no longer says all."""
        holder = context.scope.holder(name, node.start_byte)
        if holder is not None and holder.kind != "module":
            expr = settle(holder.names[name])
            if expr[0] == facts.SELF or expr[-1] == facts.INSTANCE or len(expr) > 2:
                holder.names[name] = OPAQUE

    def silence(self, is_silenced: Callable[[int], bool], guards: int) -> None:
        """Add guards to the lines that a comment tells a checker to pass over."""
        self.uses, self.module_uses = (
            self._silenced(self.uses, is_silenced, guards),
            self._silenced(self.module_uses, is_silenced, guards),
        )
        self.imports = [
            item._replace(guards=item.guards | guards) if is_silenced(item.line - 1) else item
            for item in self.imports
        ]

    @staticmethod
    def _silenced(
        uses: list[tuple[T, Node, Context]], is_silenced: Callable[[int], bool], guards: int
    ) -> list[tuple[T, Node, Context]]:
        return [
            (use, node, context._replace(guards=context.guards | guards))
            if any(map(is_silenced, range(node.start_point[0], node.end_point[0] + 1)))
            else (use, node, context)
            for use, node, context in uses
        ]

    # The sweep.

    def _sweep(self, found: dict[str, list[Node]]) -> None:
        events: list[tuple[int, Callable[[Node, str], None], Node, str]] = []
        # Where a statement and its one expression have the same range, the statement is first.
        for capture in sorted(found, key=lambda name: (not name.startswith("definition"), name)):
            nodes = found[capture]
            family, _, detail = capture.partition(".")
            handler = getattr(self, f"on_{family}")
            events += [((n.start_byte << 32) - n.end_byte, handler, n, detail) for n in nodes]
        events.sort(key=itemgetter(0))
        consumed = self.consumed
        for _, handler, node, detail in events:
            if node.id not in consumed:
                if node.start_byte >= self._due:
                    self._advance(node.start_byte)
                handler(node, detail)
        self._advance(len(self.source) + 1)

    def _advance(self, position: int) -> None:
        waiting, opened, starts = self._waiting, self._entered, self._starts
        while True:
            next_start = waiting[0][0] if waiting else _NEVER
            next_end = opened[-1][0] if opened else _NEVER
            if next_end <= position and next_end <= next_start:
                boundary, self.context = opened.pop()
            elif next_start <= position:
                boundary, negated_end, _, context = heapq.heappop(waiting)
                opened.append((-negated_end, self.context))
                self.context = context
            else:
                self._due = next_start if next_start < next_end else next_end
                return
            starts.append(boundary if boundary > starts[-1] else starts[-1])
            self._contexts.append(self.context)

    def _collect(self, chains: list[Node], names: list[Node]) -> None:
        # The whole of a chain must be met before its parts, which end no later and begin no sooner.
        chains.sort(key=attrgetter("start_byte"))
        chains.sort(key=attrgetter("end_byte"), reverse=True)
        consumed, unroll, text = self.consumed, self.unroll, self.text
        found = [(n.start_byte, unroll(n, True), n) for n in chains if n.id not in consumed]
        found += [(n.start_byte, [text(n)], n) for n in names if n.id not in consumed]
        found += self._early_uses
        found.sort(key=itemgetter(0))
        starts, contexts, unwatched = self._starts, self._contexts, self.WATCHED.isdisjoint
        context, until = contexts[0], 0
        for start, chain, node in found:
            if start >= until:
                index = bisect_right(starts, start)
                context, until = (
                    contexts[index - 1],
                    starts[index] if index < len(starts) else _NEVER,
                )
            if not unwatched(chain):
                self.on_watched(chain, node, context)
            self.uses.append((chain, node, context))

    # The result.

    def _unsure(self, item: Import, damage: Sequence[trees.Span]) -> Import:
        """An error can lose the function around an indented import, which then seems to load."""
        is_indented = self.source[item.start - 1 : item.start] in (b" ", b"\t")
        if (
            is_indented
            and item.when == "runtime"
            and any(start <= item.start for start, _ in damage)
        ):
            return item._replace(when="deferred")
        return item

    def _signature(self, start: int, end: int) -> str:
        text = self.source[start : min(end, start + _MAX_SIGNATURE)].decode("utf-8", "replace")
        if "\n" in text or "/*" in text or "#" in text:
            text = self.COMMENT.sub(lambda found: found[1] or " ", text)
            text = _PADDING.sub("", " ".join(text.split()))
        return text.rstrip().removesuffix("=>").rstrip(" :=;,")

    def _symbols(self) -> list[Symbol]:
        return [
            Symbol(
                d.name,
                d.parent,
                d.kind,
                d.line,
                d.start,
                d.body,
                d.end,
                d.signature,
                d.flags,
                tuple(map(settle, d.decorators)),
                d.parameters and tuple(map(tuple, d.parameters)),  # type: ignore[arg-type]
                settle(d.value),
                tuple(map(settle, d.bases)),
            )
            for d in self.drafts
            if d.name  # a syntax error can leave one nameless, and so its own parent
        ]

    def _outline(self) -> Outline:
        members = {
            owner: {name: settle(value) for name, value in scope.names.items()}
            for owner, scope in self.members.items()
        }
        for owner, scope in self.attributes.items():
            declared = members.setdefault(owner, {})
            for name, value in scope.names.items():
                declared[name] = self.merge_attribute(declared.get(name), settle(value))
        exports = self.exports
        return Outline(
            members,
            None if exports is None else {name: settle(value) for name, value in exports.items()},
            tuple(dict.fromkeys(self.stars)),
            None if self.listed is None else tuple(self.listed),
            self.doubt,
            tuple(sorted(self.stores)),
            tuple(sorted(self.probes)),
            trees.damage(self.parsed.root, self.CONTAINERS),
            "",
            self.commonjs,
        )

    def merge_attribute(self, declared: Expr | None, assigned: Expr) -> Expr:
        """What a member is, given its declaration and what methods assign to it."""
        return declared or assigned

    def _references(self) -> list[tuple[object, ...]]:
        ambient = frozenset() if self.stars else self.language.ambient_names
        rows: list[tuple[object, ...]] = [
            (expr, 2, owner, node.start_point[0] + 1, *node.byte_range, guards)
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
