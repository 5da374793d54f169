"""Calls where types are declared: overloads, constructors, and what they give."""

from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from gate.graph.members import Want, is_loose, receiver_of
from gate.graph.signatures import Callee, Parameters, function_callee, misfit
from gate.graph.values import (
    UNKNOWN,
    Definition,
    Foreign,
    Object,
    Value,
)
from gate.syntax import facts
from gate.syntax.facts import Call, Symbol

if TYPE_CHECKING:
    from gate.graph.lookup import Lookup


class Calls:
    """Tells what a call runs, whether its arguments fit, and what it returns."""

    INHERITS_CONSTRUCTORS: ClassVar[bool] = False

    def __init__(self, lookup: "Lookup") -> None:
        self.lookup, self.sources, self.memo = lookup, lookup.sources, lookup.memo

    def called(self, value: Value) -> Value:
        """What a call of a value runs, for the graph's `calls` edges."""
        held = self.lookup.stored(value)
        is_class = isinstance(held, Object) and held.how == "class"
        return Definition(held.path, held.name) if is_class and isinstance(held, Object) else held

    def callee(self, value: Value) -> Callee | None:
        if isinstance(value, Object) and value.how == "super":
            parent = next(iter(self.lookup.members.bases(replace(value, how="declared"))), None)
            value = Definition(parent.path, parent.name) if isinstance(parent, Object) else UNKNOWN
        held = self.called(value)
        if not isinstance(held, Definition):
            return None
        if self.lookup.is_class(held):
            return self.constructor(held)
        found = [symbol for _, symbol in self.overloads(held)]
        if not found:
            return None
        through = held.through
        on_instance = isinstance(through, Object) and through.how != "class"
        callee = function_callee(held, found, on_instance)
        if through is not None and self.lookup.INHERITS_OVERLOADS:
            return callee._replace(
                doubt=callee.doubt or self.lookup.lineage(through.path, through.name).doubt
            )
        return (
            callee._replace(doubt="its receiver's type is not known")
            if is_loose(through)
            else callee
        )

    def fits(self, value: Value, call: Call | None) -> bool:
        callee = self.callee(value) if call else None
        return call is None or callee is None or misfit(callee, call) is None

    def result_of(self, callee: Value, call: Call | None) -> Value:
        held = self.called(callee)
        if isinstance(held, Foreign):
            return held.arguments[0] if held.name == "func" and held.arguments else UNKNOWN
        if not isinstance(held, Definition):
            return UNKNOWN
        if self.lookup.is_class(held):
            return Object(held.path, held.name, "exact")
        return self.memo.once(("result", held, call), lambda: self.returned(held, call), UNKNOWN)

    def returned(self, callee: Definition, call: Call | None) -> Value:
        results = self._results(callee, call)
        if len(results) != 1:
            return UNKNOWN
        (result,) = results
        if isinstance(result, Object) and callee.through and self.lookup.INHERITS_OVERLOADS:
            # By the types of the arguments, a base's overload may be the one that is called.
            name = callee.name.rpartition(".")[2]
            rivals = self.lookup.members.candidates(callee.through, name, Want("call", call))
            others = {
                r for d in rivals if isinstance(d, Definition) for r in self._results(d, call)
            }
            return result if others <= results else replace(result, how="bound")
        is_bound = is_loose(callee.through) and isinstance(result, Object)
        return replace(result, how="bound") if is_bound and isinstance(result, Object) else result

    def _results(self, callee: Definition, call: Call | None) -> set[Value]:
        on_instance = isinstance(callee.through, Object) and callee.through.how != "class"
        return {
            UNKNOWN
            if s.flags & facts.WRAPPED
            else self.lookup.value_in(path, s.value, receiver_of(callee))
            for path, s in self.overloads(callee)
            if call is None or not misfit(function_callee(callee, [s], on_instance), call)
        }

    def overloads(self, value: Definition) -> list[tuple[str, Symbol]]:
        return [
            (path, symbol)
            for path, name in self.lookup.declarations(value.path, value.name)
            for symbol in self.lookup.symbols(Definition(path, name))
            if symbol.parameters is not None
        ]

    def constructor(self, cls: Definition) -> Callee | None:
        lineage = self.lookup.lineage(cls.path, cls.name)
        for entry in lineage.classes if self.INHERITS_CONSTRUCTORS else lineage.classes[:1]:
            if entry is None:
                return None
            tables = (
                (path, self.lookup.table(path, owner))
                for path, owner in self.lookup.members.parts(*entry)
            )
            name = facts.CONSTRUCTOR_NAME
            if own := [Definition(path, table[name][1]) for path, table in tables if name in table]:
                break
        written = [symbol for target in own for _, symbol in self.overloads(target)]
        written += [symbol for _, symbol in self.overloads(cls)]  # a record's, or a primary one
        implicit = self.implicit_constructors(cls, bool(written))
        if implicit is None:
            return None
        overloads = (*(symbol.parameters or () for symbol in written), *implicit)
        is_open = any(s.flags & facts.OPEN for s in self.lookup.all_symbols(*cls.key))
        doubt = lineage.doubt if is_open else ""
        doubt = doubt or self.sources.damage(cls.path, cls.name.rpartition(".")[2])
        return Callee(own[0] if own else Definition(cls.path, cls.name), overloads, doubt)

    def implicit_constructors(self, cls: Definition, has_own: bool) -> list[Parameters] | None:
        """Those that a class has without writing them; None where its call cannot be judged."""
        return [] if has_own else [()]
