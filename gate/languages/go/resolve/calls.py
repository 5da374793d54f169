"""Calls in Go, which look like conversions, and may lead to another function in each build."""

from typing import TYPE_CHECKING

from gate.graph.calls import Calls
from gate.graph.signatures import Callee
from gate.graph.values import UNKNOWN, Definition, Value
from gate.syntax import facts
from gate.syntax.facts import Call

if TYPE_CHECKING:
    from gate.languages.go.resolve.lookup import GoLookup


class GoCalls(Calls):
    """Judges calls by the rules of Go."""

    lookup: "GoLookup"

    def called(self, value: Value) -> Value:
        held = self.lookup.stored(value)
        return UNKNOWN if self.lookup.is_type(held) else held  # a conversion runs nothing

    def callee(self, value: Value) -> Callee | None:
        held = self.called(value)
        callee = super().callee(held) if isinstance(held, Definition) else None
        if callee is None or not isinstance(held, Definition):
            return None
        others = (
            s.parameters
            for other in self.lookup.declared.variants(held)
            for s in self.lookup.symbols(other)
        )
        overloads = tuple(dict.fromkeys((*callee.overloads, *(p for p in others if p is not None))))
        if isinstance(held.through, Definition):  # `Cart.Total(cart)`
            receiver = facts.Parameter("receiver", "positional", False)
            overloads = tuple((receiver, *parameters) for parameters in overloads)
        return callee._replace(overloads=overloads)

    def result_of(self, callee: Value, call: Call | None) -> Value:
        held = self.lookup.stored(callee)
        if self.lookup.is_type(held):
            return self.lookup.instance(held, ())
        if isinstance(held, Definition):
            return self.lookup.hedged(held, super().result_of(held, None))
        return super().result_of(self.lookup.members.underlying(held), call)
