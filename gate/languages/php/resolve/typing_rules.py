"""How the members of types are found, and calls judged."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from gate.graph.calls import Calls
from gate.graph.evaluator import Lineage
from gate.graph.members import Members, Site, Want
from gate.graph.signatures import Callee, Parameters
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Object, Value
from gate.languages import php
from gate.languages.php import names
from gate.languages.php.names import Name
from gate.languages.php.resolve.members import _loosened
from gate.model import SymbolId
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import Call, Expr

if TYPE_CHECKING:
    from gate.languages.php.resolve.lookup import PhpLookup

_INTERFACE = "(interface)"  # any from outside: it may add constants, and no code

_METHOD = Want("call")

_THROWABLE = word_set(
    """
    __construct __tostring __wakeup getcode getfile getline getmessage getprevious gettrace
    gettraceasstring code file line message
    """
)

_EXCEPTIONS = word_set(
    """
    BadFunctionCall BadMethodCall Domain InvalidArgument Length Logic OutOfBounds OutOfRange
    Overflow Range Runtime Underflow UnexpectedValue
    """
)

_OF_ENUMS = word_set("cases from tryfrom name value")

_OF_MOCKS = word_set(
    """
    allows expects makepartial method reveal shouldallowmockingprotectedmethods shouldhavereceived
    shouldignoremissing shouldnothavereceived shouldnotreceive shouldreceive
    """
)


def _accepted(parameters: Parameters) -> Parameters:
    """Any function takes more arguments than it lists; a variadic one takes any names too."""
    is_variadic = any(kind == "rest" for _, kind, _ in parameters)
    return (*parameters, facts.Parameter("", "keywords" if is_variadic else "rest", True))


class PhpTypeMembers(Members):
    """Finds the members of PHP types."""

    lookup: "PhpLookup"

    KNOWN_BASES: ClassVar[dict[str, frozenset[str]]] = {
        _INTERFACE: frozenset(),
        **{f"{kind}Exception": _THROWABLE for kind in ("", *_EXCEPTIONS)},
    }

    def bases(self, value: Object) -> list[Value]:
        return [base for base, _ in self._bases(value.path, value.name)]

    def _bases(self, path: str, cls: str) -> Iterator[tuple[Value, str]]:
        for expr in (
            expr for symbol in self.lookup.symbols(Definition(path, cls)) for expr in symbol.bases
        ):
            base, name = self.lookup.value_in(path, expr, None), Name.of(expr)
            if name and not isinstance(base, Object):
                base = Foreign(_INTERFACE if name.manner == names.IMPLEMENTED else name.full)
            yield base, name.manner if name else ""

    def linearize(self, path: str, name: str) -> Lineage:
        lineage = super().linearize(path, name)
        if not lineage.doubt and self.lookup._any(Definition(path, name), php.ANY_METHOD):
            return lineage._replace(doubt=f"`{name}` may answer calls of methods that it lacks")
        return lineage

    def _inherits(self, lineage: Lineage, flags: int) -> bool:
        return any(
            self.lookup._any(Definition(*entry), flags) for entry in lineage.classes if entry
        )

    def class_member(self, site: Site, holder: Object | Definition, name: str, want: Want) -> Value:
        if isinstance(holder, Object) and holder.how == "super":
            bases = self._bases(holder.path, holder.name)
            parent = next((base for base, manner in bases if not manner), None)
            if not isinstance(parent, Object):
                return UNKNOWN if parent else Missing(name, holder)
            holder = Definition(parent.path, parent.name)
        found = self.find_member(holder, name, Want(want.kind))
        if not isinstance(found, Definition):
            return found or self.absent_member(site, holder, name, want)
        # Only its own file follows a change to what a trait's alias stands for.
        is_alias = not found.name.lower().endswith(f".{name.lower()}")
        is_own = site.path == holder.path and name in self.lookup.table(holder.path, holder.name)
        # From outside, a call of a protected method goes to `__call`.
        is_diverted = (
            site.path != holder.path
            and self.lookup._any(found, php.RESTRICTED)
            and self._inherits(self.lookup.lineage(holder.path, holder.name), php.ANY_METHOD)
        )
        return _loosened(found) if (is_alias and not is_own) or is_diverted else found

    def find_member(self, holder: Object | Definition, name: str, want: Want) -> Value | None:
        on_cycle: Value | None = BOUND
        return self.memo.once(
            (holder, name, want), lambda: self._find(holder, name, want), on_cycle
        )

    def _find(self, holder: Object | Definition, name: str, want: Want) -> Value | None:
        through = Definition(holder.path, holder.name) if isinstance(holder, Definition) else holder
        abstract, is_sure = None, True
        for entry in self.lookup.lineage(holder.path, holder.name).classes:
            found = entry and self._written_in(entry, name, want)
            is_sure = is_sure and entry is not None  # a base that gate cannot see comes first
            if isinstance(found, Definition):
                found = replace(found, through=through)
                found = found if is_sure else _loosened(found)
                if want.kind == "call" and self.lookup._any(found, php.ABSTRACT):
                    abstract = abstract or found
                    continue
            if found:
                return found
        if abstract and not is_sure:
            return _loosened(abstract)
        # A class that only inherits the promise of a method does not load.
        return abstract if self._is_incomplete(holder) else None

    def _is_incomplete(self, cls: Object | Definition) -> bool:
        return any(
            symbol.kind in ("interface", "trait") or symbol.flags & php.ABSTRACT
            for symbol in self.lookup.symbols(cls)
        )

    def _written_in(self, cls: SymbolId, name: str, want: Want) -> Value | None:
        none: dict[str, str] = {}
        methods, values = self.memo.once(("members", cls), lambda: self._members(cls), (none, none))
        symbol = None if want.kind == "call" else values.get(name)
        if want.kind != "value":
            symbol = symbol or methods.get(name.lower())
        if symbol:
            return Definition(cls[0], symbol)
        adapted = self.lookup.own(cls[0], "adapted").get(cls[1], {}).get(name.lower())
        return self._adapted(cls, *adapted) if adapted and want.kind != "value" else None

    def _members(self, cls: SymbolId) -> tuple[dict[str, str], dict[str, str]]:
        """Its methods, whose names have no case; then its properties and constants."""
        methods, values = {}, {}
        for name, expr in self.lookup.table(*cls).items():
            for symbol in (
                self.lookup.symbols(Definition(cls[0], expr[1])) if expr[0] == facts.SYMBOL else ()
            ):
                if symbol.kind == "method":
                    methods[name.lower()] = symbol.name
                else:
                    values[name] = symbol.name
        return methods, values

    def _adapted(self, cls: SymbolId, trait: Expr, method: str) -> Value:
        used = (base for base, manner in self._bases(*cls) if manner == names.MIXED_IN)
        traits = [self.lookup.value_in(cls[0], trait, None)] if trait else used
        found = (self.find_member(t, method, _METHOD) for t in traits if isinstance(t, Object))
        return next(filter(None, found), BOUND)

    def absent_member(
        self, site: Site, holder: Object | Definition, name: str, want: Want
    ) -> Value:
        lineage, kinds = (
            self.lookup.lineage(holder.path, holder.name),
            {symbol.kind for symbol in self.lookup.symbols(holder)},
        )
        how = holder.how if isinstance(holder, Object) else "static"
        implicit = [self.KNOWN_BASES[base] for base in lineage.outside]
        implicit += [_OF_ENUMS] * ("enum" in kinds) + [_OF_MOCKS] * (how == "declared")
        if how == "bound" or any(name.lower() in members for members in implicit):
            return UNKNOWN
        is_incomplete = self._is_incomplete(holder)
        is_property = want.kind != "call" and how in ("exact", "declared", "self")
        doubt = lineage.doubt if want.kind == "call" else ""
        may_be_promised = is_incomplete if want.kind == "call" else not is_property
        if None in lineage.classes or (_INTERFACE in lineage.outside and may_be_promised):
            doubt = doubt or f"`{holder.name}` has a base that gate cannot see"
        if is_property:
            doubt = doubt or self._dynamic(site, lineage, name)
        places = (entry[0] for entry in lineage.classes if entry)
        doubt = doubt or next(filter(None, (self.sources.damage(p, name) for p in places)), "")
        # What an object has beyond its type may come from a class outside the repository.
        is_open = is_property or (is_incomplete and how != "static")
        return Missing(name, holder, doubt, foreign=bool(doubt) or is_open)

    def _dynamic(self, site: Site, lineage: Lineage, name: str) -> str:
        if self._inherits(lineage, php.ANY_PROPERTY):
            return "its class may have properties that are not declared"
        if name in self.lookup.own(site.path, "tested"):
            return "the code tests whether it is there"
        files = (site.path, *(entry[0] for entry in lineage.classes if entry))
        setters = [p for p in files if {name, "*"} & {*self.lookup.own(p, "assigned")}]
        setters += self.sources.declaring(php.SETS + name.lower(), "php")
        return f"{setters[0]} may set it without a declaration" if setters else ""


class PhpCalls(Calls):
    """Judges calls by the rules of PHP."""

    lookup: "PhpLookup"

    def callee(self, value: Value) -> Callee | None:
        callee = super().callee(value)
        if callee is None:
            return None
        is_late = isinstance(value, Object) and value.how == "class"
        if is_late and isinstance(value, Object) and not self.lookup._any(value, php.FINAL):
            callee = callee._replace(doubt="a subclass may have another constructor")
        return callee._replace(overloads=tuple(map(_accepted, callee.overloads)))

    def constructor(self, cls: Definition) -> Callee | None:
        found = self.lookup.members.find_member(cls, "__construct", _METHOD)
        if not isinstance(found, Definition) or found == _loosened(found):
            return None
        overloads = tuple(symbol.parameters or () for _, symbol in self.overloads(found))
        doubt = self.sources.damage(cls.path, "__construct")
        return Callee(Definition(found.path, found.name), overloads, doubt)

    def result_of(self, callee: Value, call: Call | None) -> Value:
        if isinstance(callee, Object) and callee.how == "class":
            return replace(callee, how="self")
        return super().result_of(callee, None)
