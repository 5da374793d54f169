"""The members of declared types: inherited, overloaded, generic, or written in other files."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Literal, NamedTuple

from gate.graph.evaluator import Evaluator, Lineage
from gate.graph.signatures import Callee, Parameters, function_callee, misfit
from gate.graph.sources import Sources
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Object, Value
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Call, Expr, Symbol
from gate.syntax.language import Language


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


class TypedMembers(Evaluator):
    # A method does not hide a base's methods of its name that take other arguments.
    INHERITS_OVERLOADS: ClassVar[bool] = False
    INHERITS_CONSTRUCTORS: ClassVar[bool] = False
    # Outside bases that are known to add only these members, and so raise no doubt.
    KNOWN_BASES: ClassVar[dict[str, frozenset[str]]] = {}

    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources)
        self.sources, self.language = sources, language

    @abstractmethod
    def value_in(self, path: str, expr: Expr, receiver: Value | None) -> Value:
        """What a declaration's expression holds, with a receiver's type arguments filled in."""

    # What a language may change.

    def declarations(self, path: str, name: str) -> Sequence[SymbolId]:
        """Every place of one symbol, the chief one first: partial classes, or a prototype."""
        return [SymbolId(path, name)]

    def parts(self, path: str, name: str) -> Sequence[SymbolId]:
        """The tables in `Outline.members` that give a class its members."""
        return self.declarations(path, name)

    def own_class(self, path: str, name: str) -> Value:
        """The class that a member belongs to, which may be declared in another file."""
        return Definition(path, name)

    def bases(self, value: Object) -> list[Value]:
        """A value as each of the types that its class extends, in the order of lookup."""
        return [
            self.value_in(path, base, Foreign(name, value.arguments))
            for path, name in self.declarations(value.path, value.name)
            for symbol in self.symbols(Definition(path, name))
            for base in symbol.bases
        ]

    def absent_member(
        self, site: Site, holder: Object | Definition, name: str, want: Want
    ) -> Value:
        """What a name is that no class in the lineage has, or has with arguments that fit."""
        lineage = self.lineage(holder.path, holder.name)
        is_inherited = any(name in self.KNOWN_BASES.get(base, ()) for base in lineage.outside)
        if is_inherited or name in self.language.implicit_members or _is_loose(holder):
            return UNKNOWN
        places = (path for entry in lineage.classes if entry for path, _ in self.parts(*entry))
        damage = next(filter(None, (self.sources.damage(path, name) for path in places)), "")
        return Missing(name, holder, lineage.doubt or damage, foreign=bool(lineage.doubt))

    def implicit_constructors(self, cls: Definition, has_own: bool) -> list[Parameters] | None:
        """Those that a class has without writing them; None where its call cannot be judged."""
        return [] if has_own else [()]

    def called(self, value: Value) -> Value:
        """What a call of a value runs, for the graph's `calls` edges."""
        held = self.stored(value)
        is_class = isinstance(held, Object) and held.how == "class"
        return Definition(held.path, held.name) if is_class and isinstance(held, Object) else held

    # Classes.

    def site(self, path: str, container: str) -> Site:
        spaces = self.sources.facts(path).outline.spaces or {}
        return Site(path, spaces.get(container.partition(".")[0], spaces.get("", "")), container)

    def is_class(self, value: Value) -> bool:
        found = self.symbols(value) if isinstance(value, Definition) else ()
        return any(s.kind in facts.CLASS_KINDS or s.flags & facts.DISTINCT for s in found)

    def is_container(self, value: Definition) -> bool:
        kinds = (symbol.kind for symbol in self.symbols(value))
        return self.is_class(value) or not facts.CONTAINER_KINDS.isdisjoint(kinds)

    def lineage(self, path: str, name: str) -> Lineage:
        unsure = Lineage((SymbolId(path, name), None), "it inherits from itself")
        return self._once(("lineage", path, name), lambda: self._lineage(path, name), unsure)

    def members_of(self, path: str, name: str) -> dict[str, Expr]:
        tables = (self.table(*part) for part in (self.parts(path, name) if name else [(path, "")]))
        return {member: expr for table in tables for member, expr in table.items()}

    def table(self, path: str, name: str) -> dict[str, Expr]:
        return self.sources.facts(path).outline.members.get(name, {})

    def class_member(self, site: Site, holder: Object | Definition, name: str, want: Want) -> Value:
        found = self.find_member(holder, name, want)
        if found is None:
            return self.absent_member(site, holder, name, want)
        if self.INHERITS_OVERLOADS and not self.fits(found, want.call):
            other = self.absent_member(site, holder, name, want)
            return found if isinstance(other, Missing) else other
        return found

    def find_member(self, holder: Object | Definition, name: str, want: Want) -> Value | None:
        """The member that a class has or inherits in the repository, if there is one."""

        def find() -> Value | None:
            first = None
            for found in self._candidates(holder, name, want):
                if not self.INHERITS_OVERLOADS or self.fits(found, want.call):
                    return found
                first = first or found
            return first

        on_cycle: Value | None = BOUND
        return self._once((holder, name, want), find, on_cycle)

    def suits(self, value: Value, want: Want) -> bool:
        if not isinstance(value, Definition) or want.kind in ("any", "value"):
            return True
        found = self.symbols(value)
        if want.kind == "type":
            return self.is_container(value) or any(symbol.kind == "type" for symbol in found)
        return not self.INHERITS_OVERLOADS or any(s.parameters is not None for s in found)

    def argument(self, path: str, slot: str, receiver: Value | None, bound: Value) -> Value:
        """What a class's type parameter is for a receiver; else something like its bound."""
        owner, _, index = slot.rpartition(" ")
        given: Sequence[Value] = ()
        if isinstance(receiver, Foreign) and receiver.name == owner:
            given = receiver.arguments[int(index) :]  # from `bases`, which must not ask for bases
        elif slot and isinstance(receiver, Object):
            own = self.own_class(path, owner)
            seen = self._seen_as(receiver, own.key) if isinstance(own, Definition) else None
            given = seen.arguments[int(index) :] if seen else ()
        if given and given[0] is not UNKNOWN:
            return given[0]
        return replace(bound, how="bound") if isinstance(bound, Object) else UNKNOWN

    def _seen_as(self, value: Object, ancestor: SymbolId, depth: int = 0) -> Object | None:
        if ancestor in self.declarations(value.path, value.name):
            return value
        none: list[Value] = []
        bases = (
            self._once(("bases", value), lambda: self.bases(value), none) if depth < 12 else none
        )
        ways = (b for b in bases if isinstance(b, Object))
        way = next((b for b in ways if ancestor in self.lineage(b.path, b.name).classes), None)
        return way and self._seen_as(way, ancestor, depth + 1)

    def _lineage(self, path: str, name: str) -> Lineage:
        classes: list[SymbolId | None] = [SymbolId(path, name)]
        outside: list[str] = []
        twins = (s for key in self.declarations(path, name) for s in self.symbols(Definition(*key)))
        is_open = any(symbol.flags & facts.OPEN for symbol in twins)
        doubt = f"`{name}` may get members that are not written in it" if is_open else ""
        for base in self.bases(Object(path, name, "declared")):
            if isinstance(base, Object):
                inherited = self.lineage(base.path, base.name)
                classes += inherited.classes
                outside += inherited.outside
                doubt = doubt or inherited.doubt
            elif isinstance(base, Foreign) and base.name in self.KNOWN_BASES:
                outside.append(base.name)
            else:
                classes.append(None)
                doubt = doubt or f"`{name}` has a base that gate cannot see"
        return Lineage(tuple(dict.fromkeys(classes)), doubt, tuple(dict.fromkeys(outside)))

    def _candidates(self, holder: Object | Definition, name: str, want: Want) -> Iterator[Value]:
        through = Definition(holder.path, holder.name) if isinstance(holder, Definition) else holder
        skip = int(isinstance(holder, Object) and holder.how == "super")
        for entry in filter(None, self.lineage(holder.path, holder.name).classes[skip:]):
            for path, owner in self.parts(*entry):
                if (expr := self.table(path, owner).get(name)) is None:
                    continue
                if expr[0] == facts.SYMBOL and len(expr) == 2:
                    found: Value = Definition(path, expr[1], through)
                else:
                    found = self.evaluate(path, expr)
                    found = BOUND if isinstance(found, Missing) or found is UNKNOWN else found
                if self.suits(found, want):
                    yield found

    # Values and calls.

    def stored(self, value: Value) -> Value:
        found = self.symbols(value) if isinstance(value, Definition) else ()
        return value if any(s.parameters is not None for s in found) else self._held(value)

    def _held(self, value: Value) -> Value:
        """Where a field and a method share a name, this is the field."""
        if not isinstance(value, Definition):
            return value
        types = {s.value for s in self.symbols(value) if s.kind in facts.VARIABLE_KINDS}
        if not types:
            return value
        if len(types) > 1:
            return UNKNOWN
        receiver = _receiver(value)
        return self._once(
            ("held", value), lambda: self.value_in(value.path, min(types), receiver), UNKNOWN
        )

    def callee(self, value: Value) -> Callee | None:
        if isinstance(value, Object) and value.how == "super":
            parent = next(iter(self.bases(replace(value, how="declared"))), None)
            value = Definition(parent.path, parent.name) if isinstance(parent, Object) else UNKNOWN
        held = self.called(value)
        if not isinstance(held, Definition):
            return None
        if self.is_class(held):
            return self._constructor(held)
        found = [symbol for _, symbol in self._callable(held)]
        if not found:
            return None
        through = held.through
        on_instance = isinstance(through, Object) and through.how != "class"
        callee = function_callee(held, found, on_instance)
        if through is not None and self.INHERITS_OVERLOADS:
            return callee._replace(
                doubt=callee.doubt or self.lineage(through.path, through.name).doubt
            )
        return (
            callee._replace(doubt="its receiver's type is not known")
            if _is_loose(through)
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
        if self.is_class(held):
            return Object(held.path, held.name, "exact")
        return self._once(("result", held, call), lambda: self._result(held, call), UNKNOWN)

    def _result(self, callee: Definition, call: Call | None) -> Value:
        results = self._results(callee, call)
        if len(results) != 1:
            return UNKNOWN
        (result,) = results
        if isinstance(result, Object) and callee.through and self.INHERITS_OVERLOADS:
            # By the types of the arguments, a base's overload may be the one that is called.
            name = callee.name.rpartition(".")[2]
            rivals = self._candidates(callee.through, name, Want("call", call))
            others = {
                r for d in rivals if isinstance(d, Definition) for r in self._results(d, call)
            }
            return result if others <= results else replace(result, how="bound")
        is_loose = _is_loose(callee.through) and isinstance(result, Object)
        return replace(result, how="bound") if is_loose and isinstance(result, Object) else result

    def _results(self, callee: Definition, call: Call | None) -> set[Value]:
        on_instance = isinstance(callee.through, Object) and callee.through.how != "class"
        return {
            UNKNOWN if s.flags & facts.WRAPPED else self.value_in(path, s.value, _receiver(callee))
            for path, s in self._callable(callee)
            if call is None or not misfit(function_callee(callee, [s], on_instance), call)
        }

    def _callable(self, value: Definition) -> list[tuple[str, Symbol]]:
        return [
            (path, symbol)
            for path, name in self.declarations(value.path, value.name)
            for symbol in self.symbols(Definition(path, name))
            if symbol.parameters is not None
        ]

    def _constructor(self, cls: Definition) -> Callee | None:
        lineage = self.lineage(cls.path, cls.name)
        for entry in lineage.classes if self.INHERITS_CONSTRUCTORS else lineage.classes[:1]:
            if entry is None:
                return None
            tables = ((path, self.table(path, owner)) for path, owner in self.parts(*entry))
            name = facts.CONSTRUCTOR_NAME
            if own := [Definition(path, table[name][1]) for path, table in tables if name in table]:
                break
        written = [symbol for target in own for _, symbol in self._callable(target)]
        written += [symbol for _, symbol in self._callable(cls)]  # a record's, or a primary one
        implicit = self.implicit_constructors(cls, bool(written))
        if implicit is None:
            return None
        overloads = (*(symbol.parameters or () for symbol in written), *implicit)
        twins = (
            s
            for key in self.declarations(cls.path, cls.name)
            for s in self.symbols(Definition(*key))
        )
        doubt = lineage.doubt if any(s.flags & facts.OPEN for s in twins) else ""
        doubt = doubt or self.sources.damage(cls.path, cls.name.rpartition(".")[2])
        return Callee(own[0] if own else Definition(cls.path, cls.name), overloads, doubt)


def _receiver(member: Definition) -> Value | None:
    through = member.through
    return (
        Object(through.path, through.name, "declared")
        if isinstance(through, Definition)
        else through
    )


def _is_loose(holder: Object | Definition | None) -> bool:
    return isinstance(holder, Object) and holder.how == "bound"
