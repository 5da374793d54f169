"""Lexical scopes inside one file: what each name stands for, as far as the file can tell."""

from __future__ import annotations

from typing import Literal, NamedTuple

from gate.syntax.facts import NAME, OPAQUE, Expr

ScopeKind = Literal["module", "class", "function", "block"]

_MAX_INLINING = 12
_MAX_STEPS = 40


class Written(NamedTuple):
    """An expression whose first name has yet to be looked up."""

    scope: Scope
    position: int
    chain: list[str]


Value = Written | Expr


class Scope:
    """The names that one module, class, function or block binds."""

    __slots__ = ("bound_at", "kind", "names", "outer_names", "parent")

    def __init__(self, kind: ScopeKind, parent: Scope | None) -> None:
        self.kind = kind
        self.parent = parent
        self.names: dict[str, Value] = {}
        self.bound_at: dict[str, int] = {}  # class bodies only: they see a name once it is bound
        self.outer_names: dict[str, Scope] = {}  # declared `global` or `nonlocal`

    def bind(self, name: str, value: Value, position: int = 0) -> None:
        """Bind a name. One that is bound to two different things stands for neither."""
        if name in self.outer_names:
            self.outer_names[name].bind(name, OPAQUE)
        elif self.names.setdefault(name, value) != value:
            self.names[name] = OPAQUE
        if self.kind == "class":
            self.bound_at.setdefault(name, position)

    def value_of(self, name: str) -> Expr:
        """What a name that is bound in this very scope stands for."""
        return settle(self.names.get(name, OPAQUE))

    def holder(self, name: str, position: int) -> Scope | None:
        """The scope whose binding of `name` is seen from here."""
        scope: Scope | None = self
        sees_class = True
        while scope is not None:
            if name in scope.names and (
                scope.kind != "class" or (sees_class and scope.bound_at.get(name, 0) <= position)
            ):
                return scope
            sees_class = sees_class and scope.kind == "block"
            scope = scope.parent
        return None

    def hoisting(self) -> Scope:
        """The nearest scope that is not a mere block."""
        scope = self
        while scope.kind == "block" and scope.parent is not None:
            scope = scope.parent
        return scope


def settle(value: Value) -> Expr:
    """The expression with local names replaced by what they hold."""
    if not isinstance(value, Written):
        return value
    steps: tuple[str, ...] = ()
    for _ in range(_MAX_INLINING):
        if not isinstance(value, Written):
            return value + steps if value is not OPAQUE else OPAQUE
        scope, position, chain = value
        if not chain[0] or len(steps) + len(chain) > _MAX_STEPS:
            break
        holder = scope.holder(chain[0], position)
        if holder is None or holder.kind == "module":
            return (NAME, *chain, *steps)
        value, steps = holder.names[chain[0]], (*chain[1:], *steps)
    return OPAQUE
