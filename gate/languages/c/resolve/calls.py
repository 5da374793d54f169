"""What a call in C or C++ runs, and which declarations it must fit."""

from typing import TYPE_CHECKING

from gate.graph.calls import Calls
from gate.graph.signatures import Callee, Parameters
from gate.graph.values import UNKNOWN, Definition, Object, Value
from gate.languages.c import PROTOTYPE
from gate.syntax import facts
from gate.syntax.facts import Call, Symbol

if TYPE_CHECKING:
    from gate.languages.c.resolve.lookup import CLookup


class CCalls(Calls):
    """Judges calls by the rules of C."""

    lookup: "CLookup"

    def called(self, value: Value) -> Value:
        """A struct with no constructor runs nothing, and a macro of one branch may not be there."""
        target = super().called(value)
        if isinstance(target, Definition) and self.lookup.linker.is_one_branch(target):
            return UNKNOWN if self.lookup.symbols(target)[0].kind == "macro" else target
        if isinstance(target, Definition) and not self.overloads(target):
            made = self.lookup.instance(target, ())
            if not isinstance(made, Object):
                return UNKNOWN
            has_own = facts.CONSTRUCTOR_NAME in self.lookup.table(made.path, made.name)
            return Definition(made.path, made.name) if has_own else UNKNOWN
        return target

    def result_of(self, callee: Value, call: Call | None) -> Value:
        if isinstance(callee, Definition) and not self.overloads(callee):
            made = self.lookup.instance(callee, ())
            return made if isinstance(made, Object) else UNKNOWN
        if isinstance(callee, Definition):
            return self.memo.once(
                ("result", callee, call), lambda: self.returned(callee, call), UNKNOWN
            )
        return super().result_of(callee, call)

    def callee(self, value: Value) -> Callee | None:
        if not isinstance(value, Definition) or not (found := self.overloads(value)):
            return super().callee(value)
        if any(symbol.kind == "constant" for symbol in self.lookup.symbols(value)):
            return None  # in some branch it is a macro for another name
        overloads = [symbol.parameters or () for _, symbol in found]
        is_cpp = self.lookup.files.own(value.path).get("is_cpp")
        if is_cpp and not self.lookup.linker.is_prototype(value):
            # A definition has the default arguments of its declaration.
            counts = set(map(len, overloads))
            overloads += [
                symbol.parameters
                for other in self.lookup.declarations(*value.key)[1:]
                for symbol in self.lookup.symbols(Definition(*other))
                if symbol.parameters is not None
                and (len(symbol.parameters) in counts or not symbol.flags & PROTOTYPE)
            ]
        return Callee(value, tuple(overloads), "")

    def overloads(self, value: Definition) -> list[tuple[str, Symbol]]:
        """A caller goes by the declaration that it sees."""
        return [(value.path, s) for s in self.lookup.symbols(value) if s.parameters is not None]

    def implicit_constructors(self, cls: Definition, has_own: bool) -> list[Parameters] | None:
        inherits = f"{cls.name}.{cls.name.rpartition('.')[2]}"
        return (
            [] if has_own and inherits not in self.lookup.files.own(cls.path)["widened"] else None
        )
