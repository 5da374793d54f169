"""The members of PHP's classes: their own, then their traits', their parent's and interfaces'."""

from dataclasses import replace
from typing import Any

from gate.graph.lookup import Lookup
from gate.graph.values import UNKNOWN, Definition, Object, Value
from gate.syntax import facts


class PhpMembers(Lookup):
    def own(self, path: str, key: str) -> Any:
        return (self.sources.facts(path).outline.own or {}).get(key) or {}

    def _any(self, value: Definition | Object, flags: int) -> bool:
        return any(symbol.flags & flags for symbol in self.symbols(value))

    # Finding a member.

    # Values and calls.

    def contents(self, value: Value) -> Value:
        held = super().contents(value)
        is_loose = isinstance(value, Definition) and value == _loosened(value)
        return replace(held, how="bound") if is_loose and isinstance(held, Object) else held

    def element(self, value: Value) -> Value:
        held = super().element(value)
        return replace(held, how="bound") if isinstance(held, Object) else UNKNOWN

    def accepts_same_calls(self, old: facts.Symbol, new: facts.Symbol) -> bool:
        """With no overloads, more optional parameters disturb no call."""
        before, after = old.parameters or (), new.parameters or ()
        return after[: len(before)] == before and all(p[2] for p in after[len(before) :])


def _loosened(member: Definition) -> Definition:
    holder = member.through
    return replace(member, through=Object(holder.path, holder.name, "bound") if holder else member)
