"""The members of declared types: inherited, generic, or written in other files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from gate.graph.evaluator import Lineage
from gate.graph.values import (
    BOUND,
    UNKNOWN,
    Definition,
    Foreign,
    Missing,
    Object,
    Value,
)
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Call

if TYPE_CHECKING:
    from gate.graph.lookup import Lookup


class Site(NamedTuple):
    """Where a name is written."""

    path: str
    space: str  # the package or namespace
    container: str  # the lexical name of the class or module around it


class Want(NamedTuple):
    """What a name's place asks it to be. One name may be a type, a field and a method at once."""

    kind: Literal["type", "value", "call", "any"]
    call: Call | None = None
    detail: str = ""  # what else a language's lookup asks of it


ANY = Want("any")


class Members:
    """Finds the members of a language's classes, through their bases."""

    # Outside bases that are known to add only these members, and so raise no doubt.
    KNOWN_BASES: ClassVar[dict[str, frozenset[str]]] = {}

    def __init__(self, lookup: "Lookup") -> None:
        self.lookup, self.sources, self.memo = lookup, lookup.sources, lookup.memo

    def parts(self, path: str, name: str) -> Sequence[SymbolId]:
        """The tables in `Outline.members` that give a class its members."""
        return self.lookup.declarations(path, name)

    def bases(self, value: Object) -> list[Value]:
        """A value as each of the types that its class extends, in the order of lookup."""
        return [
            self.lookup.value_in(path, base, Foreign(name, value.arguments))
            for path, name in self.lookup.declarations(value.path, value.name)
            for symbol in self.lookup.symbols(Definition(path, name))
            for base in symbol.bases
        ]

    def absent_member(
        self, site: Site, holder: Object | Definition, name: str, want: Want
    ) -> Value:
        """What a name is that no class in the lineage has, or has with arguments that fit."""
        lineage = self.lookup.lineage(holder.path, holder.name)
        is_inherited = any(name in self.KNOWN_BASES.get(base, ()) for base in lineage.outside)
        if is_inherited or name in self.lookup.language.implicit_members or is_loose(holder):
            return UNKNOWN
        places = (path for entry in lineage.classes if entry for path, _ in self.parts(*entry))
        damage = next(filter(None, (self.sources.damage(path, name) for path in places)), "")
        return Missing(name, holder, lineage.doubt or damage, foreign=bool(lineage.doubt))

    def class_member(self, site: Site, holder: Object | Definition, name: str, want: Want) -> Value:
        found = self.find_member(holder, name, want)
        if found is None:
            return self.absent_member(site, holder, name, want)
        if self.lookup.INHERITS_OVERLOADS and not self.lookup.calls.fits(found, want.call):
            other = self.absent_member(site, holder, name, want)
            return found if isinstance(other, Missing) else other
        return found

    def find_member(self, holder: Object | Definition, name: str, want: Want) -> Value | None:
        """The member that a class has or inherits in the repository, if there is one."""

        def find() -> Value | None:
            first = None
            for found in self.candidates(holder, name, want):
                if not self.lookup.INHERITS_OVERLOADS or self.lookup.calls.fits(found, want.call):
                    return found
                first = first or found
            return first

        on_cycle: Value | None = BOUND
        return self.memo.once((holder, name, want), find, on_cycle)

    def suits(self, value: Value, want: Want) -> bool:
        if not isinstance(value, Definition) or want.kind in ("any", "value"):
            return True
        found = self.lookup.symbols(value)
        if want.kind == "type":
            return self.lookup.is_container(value) or any(symbol.kind == "type" for symbol in found)
        return not self.lookup.INHERITS_OVERLOADS or any(s.parameters is not None for s in found)

    def argument(self, path: str, slot: str, receiver: Value | None, bound: Value) -> Value:
        """What a class's type parameter is for a receiver; else something like its bound."""
        owner, _, index = slot.rpartition(" ")
        given: Sequence[Value] = ()
        if isinstance(receiver, Foreign) and receiver.name == owner:
            given = receiver.arguments[int(index) :]  # from `bases`, which must not ask for bases
        elif slot and isinstance(receiver, Object):
            own = self.lookup.own_class(path, owner)
            seen = self.upcast(receiver, own.key) if isinstance(own, Definition) else None
            given = seen.arguments[int(index) :] if seen else ()
        if given and given[0] is not UNKNOWN:
            return given[0]
        return replace(bound, how="bound") if isinstance(bound, Object) else UNKNOWN

    def upcast(self, value: Object, ancestor: SymbolId, depth: int = 0) -> Object | None:
        if ancestor in self.lookup.declarations(value.path, value.name):
            return value
        none: list[Value] = []
        bases = (
            self.memo.once(("bases", value), lambda: self.bases(value), none)
            if depth < 12
            else none
        )
        ways = (b for b in bases if isinstance(b, Object))
        way = next(
            (b for b in ways if ancestor in self.lookup.lineage(b.path, b.name).classes), None
        )
        return way and self.upcast(way, ancestor, depth + 1)

    def linearize(self, path: str, name: str) -> Lineage:
        classes: list[SymbolId | None] = [SymbolId(path, name)]
        outside: list[str] = []
        is_open = any(symbol.flags & facts.OPEN for symbol in self.lookup.all_symbols(path, name))
        doubt = f"`{name}` may get members that are not written in it" if is_open else ""
        for base in self.bases(Object(path, name, "declared")):
            if isinstance(base, Object):
                inherited = self.lookup.lineage(base.path, base.name)
                classes += inherited.classes
                outside += inherited.outside
                doubt = doubt or inherited.doubt
            elif isinstance(base, Foreign) and base.name in self.KNOWN_BASES:
                outside.append(base.name)
            else:
                classes.append(None)
                doubt = doubt or f"`{name}` has a base that gate cannot see"
        return Lineage(tuple(dict.fromkeys(classes)), doubt, tuple(dict.fromkeys(outside)))

    def candidates(self, holder: Object | Definition, name: str, want: Want) -> Iterator[Value]:
        through = Definition(holder.path, holder.name) if isinstance(holder, Definition) else holder
        skip = int(isinstance(holder, Object) and holder.how == "super")
        for entry in filter(None, self.lookup.lineage(holder.path, holder.name).classes[skip:]):
            for path, owner in self.parts(*entry):
                if (expr := self.lookup.table(path, owner).get(name)) is None:
                    continue
                if own := facts.symbol_name(expr):
                    found: Value = Definition(path, own, through)
                else:
                    found = self.lookup.evaluate(path, expr)
                    found = BOUND if isinstance(found, Missing) or found is UNKNOWN else found
                if self.suits(found, want):
                    yield found


def receiver_of(member: Definition) -> Value | None:
    through = member.through
    return (
        Object(through.path, through.name, "declared")
        if isinstance(through, Definition)
        else through
    )


def is_loose(holder: Object | Definition | None) -> bool:
    return isinstance(holder, Object) and holder.how == "bound"
