"""How the members of types are found, and calls judged."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from gate.graph.calls import Calls
from gate.graph.members import ANY, Members, Site, Want
from gate.graph.signatures import Callee, Parameters
from gate.graph.values import BOUND, UNKNOWN, Definition, Object, Value
from gate.languages.c import (
    PROTOTYPE,
)
from gate.model import SymbolId
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import Call, Symbol

if TYPE_CHECKING:
    from gate.languages.c.resolve.lookup import CLookup


class CTypeMembers(Members):
    """Finds the members of C types."""

    lookup: "CLookup"

    def parts(self, path: str, name: str) -> Sequence[SymbolId]:
        return [SymbolId(path, name)]

    KNOWN_BASES: ClassVar[dict[str, frozenset[str]]] = {
        "enable_shared_from_this": word_set("shared_from_this weak_from_this"),
        **dict.fromkeys(word_set("exception runtime_error logic_error"), word_set("what")),
    }

    def absent_member(
        self, site: Site, holder: Object | Definition, name: str, want: Want
    ) -> Value:
        if name in self.lookup.seen(site.path, "macros") or name == holder.name.rpartition(".")[2]:
            return BOUND
        if want.kind == "type" and (found := self.find_member(holder, name, ANY)):
            return found  # a constant as a template's argument reads as a type
        lineage = filter(None, self.lookup.lineage(holder.path, holder.name).classes)
        for path, owner in lineage:  # a nested class may be written outside its holder
            if name in self.lookup.files.own(path)["forward"]:
                nested = self.lookup.classes(f"{owner}.{name}")
                return nested[0] if len(nested) == 1 else BOUND
        return super().absent_member(site, holder, name, want)


class CCalls(Calls):
    """Judges calls by the rules of C."""

    lookup: "CLookup"

    def called(self, value: Value) -> Value:
        """A struct with no constructor runs nothing, and a macro of one branch may not be there."""
        held = super().called(value)
        if isinstance(held, Definition) and self.lookup.is_one_branch(held):
            return UNKNOWN if self.lookup.symbols(held)[0].kind == "macro" else held
        if isinstance(held, Definition) and not self.overloads(held):
            made = self.lookup.instance(held, ())
            has_own = isinstance(made, Object) and facts.CONSTRUCTOR_NAME in self.lookup.table(
                made.path, made.name
            )
            return (
                Definition(made.path, made.name)
                if has_own and isinstance(made, Object)
                else UNKNOWN
            )
        return held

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
        if is_cpp and not self.lookup._is_prototype(value):
            # A definition has the default arguments of its declaration.
            counts = set(map(len, overloads))
            overloads += [
                symbol.parameters
                for twin in self.lookup.declarations(*value.key)[1:]
                for symbol in self.lookup.symbols(Definition(*twin))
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
