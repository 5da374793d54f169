"""Reading a language whose names resolve by namespaces and declared types.

Beside the captures of `reader.py`, `@reference.type` is a type's name. A local name is bound where
it is declared, to its type or else its first value, and every use of it is replaced by that. Any
other name is left for the language's lookup, with the namespace and class that it was written in.
"""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, ClassVar, NamedTuple

from tree_sitter import Node

from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, SYMBOL, Expr, Import, Outline
from gate.syntax.language import Language
from gate.syntax.reader import Context, Draft, Reader
from gate.syntax.scopes import Scope

_MOST_STEPS = 64
_DEEPEST = 40  # of types within types, or of scopes within scopes that are searched
BY_PLACE = itemgetter(*map(facts.Reference._fields.index, ("start", "end")))


class Root(NamedTuple):
    """How an expression begins. `written` is the index of its first part that is in the text."""

    expr: Expr
    written: int

    @classmethod
    def given(cls, expr: Expr) -> "Root":
        """A value that is known, though no name here spells it: a local, a cast, `this`."""
        return cls(expr, len(expr))


class Link(NamedTuple):
    """An expression that is another one, and then some steps."""

    inner: Node
    steps: tuple[str, ...] = ()


UNKNOWN_ROOT = Root.given(OPAQUE)


class TypedReader(Reader):
    """The base of the readers of languages that declare their types."""

    NAMES: ClassVar[frozenset[str]] = frozenset({"identifier"})
    TYPE_NAMES: ClassVar[frozenset[str]] = frozenset({"type_identifier"})
    # By node type: the fields of the object and its member; of the function and its arguments.
    MEMBERS: ClassVar[dict[str, tuple[str, str]]] = {}
    CALLS: ClassVar[dict[str, tuple[str, str]]] = {}
    THROUGH: ClassVar[frozenset[str]] = frozenset({"parenthesized_expression"})

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self.spaces: dict[str, str] = {}
        self.own: dict[str, Any] = {}  # whatever else the language's lookup needs
        self.reference_rows: list[tuple[object, ...]] = []  # each `Reference`, as a plain tuple
        self.shapes: dict[str, facts.Shape | None] = {}  # None where a name has several
        self.implied: list[facts.Reference] = []
        self._locals: dict[tuple[Scope, str], list[tuple[int, Expr]]] = {}
        self._stretches: dict[str, list[tuple[int, int, Expr]]] = {}
        self._containers: dict[Scope, str] = {}
        self._spaces: list[tuple[int, int, str]] = []
        self._depth = 0

    def _collect(self, chains: list[Node], names: list[Node]) -> None:
        # The whole of a chain is met before its parts.
        for node in sorted(chains + names, key=lambda node: (node.start_byte, -node.end_byte)):
            if node.id not in self.consumed:
                context = self.context_at(node.start_byte)
                self.refer(self._unroll(node, context, self.consumed), node, context)

    def _outline(self) -> Outline:
        shapes = {name: tuple(shape) for name, shape in self.shapes.items() if shape}
        implied = tuple(map(tuple, self.implied))
        outline = super()._outline()
        return outline._replace(spaces=self.spaces, own=self.own, shapes=shapes, implied=implied)

    def _references(self) -> list[tuple[object, ...]]:
        return sorted(self.reference_rows, key=BY_PLACE)

    # What a language supplies.

    def link(self, node: Node, context: Context) -> Root | Link:
        """One step into an expression. Extend this for what the tables above cannot say."""
        kind = node.type
        if kind in self.NAMES or kind in self.TYPE_NAMES:
            return self.name(self.spelling(node), node, context, is_type=kind in self.TYPE_NAMES)
        if kind in self.MEMBERS:
            inner, member = map(node.child_by_field_name, self.MEMBERS[kind])
            return Link(inner, (self.take(member),)) if inner and member else UNKNOWN_ROOT
        if kind in self.CALLS:
            inner, arguments = map(node.child_by_field_name, self.CALLS[kind])
            return Link(inner, (self.call(arguments),)) if inner else UNKNOWN_ROOT
        inner = trees.operand(node) if kind in self.THROUGH else None
        return Link(inner) if inner else UNKNOWN_ROOT

    def read_type(self, node: Node, context: Context) -> Expr:
        """A value of the type that a node writes. Call `type_of` for the types inside it."""
        return self.instance(node, context)

    def call(self, arguments: Node | None) -> str:
        return facts.call_step(len(trees.operands(arguments)))

    def spelling(self, node: Node | None) -> str:
        """An identifier, without any escape that lets it be a keyword."""
        return self.text(node)

    # Expressions.

    def take(self, name: Node | None) -> str:
        """The spelling of a name that is no reference of its own."""
        self.consume(name)
        return self.spelling(name)

    def name(self, name: str, node: Node, context: Context, *, is_type: bool = False) -> Root:
        local = self.local(name, node.start_byte, context, is_type=is_type)
        if local is not None:
            return Root.given(local)
        root = facts.TYPE if is_type else facts.NAME
        place = facts.placed(root, self.space_at(node.start_byte), self.container(context))
        return Root((place, name), 1)

    def value_of(self, node: Node | None, context: Context, *steps: str) -> Expr:
        return facts.then(self._unroll(node, context, set()).expr if node else OPAQUE, *steps)

    def type_of(self, node: Node | None, context: Context) -> Expr:
        if node is None or self._depth > _DEEPEST:
            return OPAQUE
        self._depth += 1
        expr = self.read_type(node, context)
        self._depth -= 1
        return expr if len(expr) <= _MOST_STEPS else OPAQUE

    def instance(self, name: Node | None, context: Context, arguments: Iterable[Node] = ()) -> Expr:
        """A value of a named type. A type parameter already stands for one."""
        expr = self.value_of(name, context)
        if facts.is_opaque(expr) or facts.root(expr) == facts.PARAMETER:
            return expr
        types = [self.type_of(argument, context) for argument in arguments]
        return (*expr, facts.INSTANCE, *facts.bracketed(types))

    def refer(self, root: Root, node: Node, context: Context) -> None:
        """Record a use. Call this for one that the queries do not capture."""
        expr, written = root
        if written >= len(expr) and not facts.is_alias(expr):
            return
        # Of an unknown value, only a method's call is worth keeping, to be guessed at by name.
        if not facts.is_opaque(expr) or facts.calls_method(expr):
            self.add_reference(expr, written, node.start_point[0] + 1, node.byte_range, context)

    def add_reference(
        self, expr: Expr, written: int, line: int, span: trees.Span, context: Context
    ) -> None:
        self.reference_rows.append((expr, written, context.owner, line, *span, context.guards))

    def _unroll(self, node: Node, context: Context, passed: set[int]) -> Root:
        steps: list[str] = []
        # Only the pass that records uses may mark names as seen.
        consumed, self.consumed = self.consumed, passed
        while True:
            passed.add(node.id)
            found = self.link(node, context)
            if isinstance(found, Root):
                break
            steps += found.steps[::-1]
            if len(steps) > _MOST_STEPS:
                found = UNKNOWN_ROOT
                break
            node = found.inner
        self.consumed = consumed
        return Root((*found.expr, *steps[::-1]), found.written)

    # Scopes.

    def declare(
        self, name: str, value: Expr, scope: Scope, start: int = 0, *, is_type: bool = False
    ) -> None:
        """Bind a local name from `start` on. A later one of the same name hides it."""
        value = value if len(value) <= _MOST_STEPS else OPAQUE
        self._locals.setdefault((scope, f":{name}" if is_type else name), []).append((start, value))

    def is_declared(self, name: str, scope: Scope) -> bool:
        """Whether this very scope has a local of that name."""
        return (scope, name) in self._locals

    def declare_between(self, name: str, value: Expr, start: int, end: int) -> None:
        """Bind a local name in a stretch of text that is no scope, as a pattern does."""
        self._stretches.setdefault(name, []).append((start, end, value))

    def local(self, name: str, at: int, context: Context, *, is_type: bool = False) -> Expr | None:
        key = f":{name}" if is_type else name
        for start, end, value in self._stretches.get(key, ()):
            if start <= at < end:
                return value
        for depth, scope in enumerate(_outwards(context.scope)):
            for start, value in reversed(self._locals.get((scope, key), ())):
                if start <= at:
                    return value
            if depth > _DEEPEST * 5:
                return OPAQUE
        return None

    def contain(self, scope: Scope, container: str) -> None:
        """Code in this scope sees the members of a class or module as its own."""
        self._containers[scope] = container

    def container(self, context: Context) -> str:
        return next(
            (self._containers[s] for s in _outwards(context.scope) if s in self._containers), ""
        )

    def this(self, context: Context, how: str = facts.SELF) -> Root:
        container = self.container(context)
        return Root.given((how, container)) if container else UNKNOWN_ROOT

    def enter_space(self, name: str, start: int, end: int) -> None:
        """A package or namespace, which is no symbol and no part of a lexical name."""
        self._spaces.append((start, end, name))
        self.spaces.setdefault("", name)

    def space_at(self, at: int) -> str:
        return next((name for start, end, name in reversed(self._spaces) if start <= at < end), "")

    def on_scope(self, node: Node, kind: str) -> None:
        self.enter_scope(node, "function" if kind == "function" else "block")

    # Definitions.

    def add(
        self,
        node: Node,
        leaf: str,
        kind: str,
        body: Node | None,
        flags: int = 0,
        *,
        head: Node | None = None,
        whole: Node | None = None,
        attached_to: str = "",
    ) -> tuple[Draft, Context]:
        """Define a symbol, and open the scope of its parameters and type parameters.

        Its signature runs from `head` to `body`, and its text is `whole`; both default to `node`.
        A member that is written outside its type is `attached_to` that.
        """
        outer, whole = self.context, whole or node
        name = f"{attached_to}.{leaf}" if attached_to else leaf
        end_of_head = body.start_byte if body else node.end_byte
        draft, context = self.define(name, kind, whole, head or node, end_of_head, flags)
        if draft.flags & facts.LOCAL:
            draft.flags &= ~facts.PUBLIC
        if not draft.parent and (space := self.space_at(node.start_byte)):
            self.spaces[draft.name] = space
        member = facts.CONSTRUCTOR_NAME if flags & facts.CONSTRUCTOR else leaf
        if outer.local and outer.scope.kind != "class":
            for is_type in {False, kind in (*facts.CLASS_KINDS, "type")}:
                self.declare(leaf, (SYMBOL, draft.name), outer.scope, is_type=is_type)
        else:
            holder = draft.name.removesuffix(f".{leaf}") if attached_to else self.container(outer)
            self.offer(holder, member, (SYMBOL, draft.name))
        holds_members = kind in facts.CONTAINER_KINDS
        inner = self.enter_scope(whole, "block" if holds_members else "function", context)
        if holds_members:
            self.members.setdefault(draft.name, Scope("class", None))
            if body is not None:
                self.contain(self.enter_scope(body, "class", inner).scope, draft.name)
        return draft, inner

    def offer(self, holder: str, name: str, value: Expr) -> None:
        """Give a class, a module or (with "") the file a name. A symbol wins over an import."""
        names = self.members.setdefault(holder, Scope("class", None)).names
        if facts.root(value) == SYMBOL or name not in names:
            names[name] = value

    def type_parameter(
        self, name: Node | None, owner: Draft, index: int, bounds: Sequence[Expr], context: Context
    ) -> None:
        """Only a type's own parameters are filled in from a value's type arguments."""
        slot = "" if owner.kind in facts.CALLABLE_KINDS else f"{owner.name} {index}"
        value = (facts.PARAMETER, slot, *facts.bracketed(bounds[:1] if len(bounds) == 1 else ()))
        self.declare(self.take(name), value, context.scope, is_type=True)

    def add_use(self, node: Node, expr: Expr, alias: str, use: str = "always") -> None:
        """An import, under the name that it binds: "*" for many, and "" for none.

        `use` is "export" for one that others may import in turn, and "package" for a statement
        that says where the file itself belongs.
        """
        _, owner, _, guards, _ = self.context
        line, name = node.start_point[0] + 1, "*" if alias == "*" else ""
        place = (line, *node.byte_range)
        self.imports.append(
            Import(facts.subject(expr), name, alias, *place, "runtime", guards, owner, use, expr)
        )
        if alias not in ("", "*"):
            self.offer(self.container(self.context), alias, expr)

    def consume_all(self, node: Node) -> None:
        """Nothing in a node is a reference of its own."""
        pending = [node]
        while pending:
            part = pending.pop()
            self.consumed.add(part.id)
            pending += part.named_children


def _outwards(scope: Scope | None) -> Iterable[Scope]:
    while scope is not None:
        yield scope
        scope = scope.parent
