"""What a call in PHP runs, and which arguments it takes."""

from dataclasses import replace
from typing import TYPE_CHECKING

from gate.graph.calls import Calls
from gate.graph.members import Want
from gate.graph.signatures import Callee, Parameters
from gate.graph.values import Definition, Object, Value
from gate.languages import php
from gate.languages.php.resolve.members import loosened
from gate.syntax import facts
from gate.syntax.facts import Call

if TYPE_CHECKING:
    from gate.languages.php.resolve.lookup import PhpLookup


class PhpCalls(Calls):
    """Judges calls by the rules of PHP."""

    lookup: "PhpLookup"

    def callee(self, value: Value) -> Callee | None:
        callee = super().callee(value)
        if callee is None:
            return None
        if (
            isinstance(value, Object)
            and value.how == "class"
            and not self.lookup.has_flag(value, php.FINAL)
        ):
            callee = callee._replace(doubt="a subclass may have another constructor")
        return callee._replace(overloads=tuple(map(_accepted, callee.overloads)))

    def constructor(self, cls: Definition) -> Callee | None:
        found = self.lookup.members.find_member(cls, "__construct", Want("call"))
        if not isinstance(found, Definition) or found == loosened(found):
            return None
        overloads = tuple(symbol.parameters or () for _, symbol in self.overloads(found))
        doubt = self.sources.damage(cls.path, "__construct")
        return Callee(Definition(found.path, found.name), overloads, doubt)

    def result_of(self, callee: Value, call: Call | None) -> Value:
        if isinstance(callee, Object) and callee.how == "class":
            return replace(callee, how="self")
        return super().result_of(callee, None)


def _accepted(parameters: Parameters) -> Parameters:
    """Any function takes more arguments than it lists; a variadic one takes any names too."""
    is_variadic = any(parameter.kind == "rest" for parameter in parameters)
    return (*parameters, facts.Parameter("", "keywords" if is_variadic else "rest", True))
