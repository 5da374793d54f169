"""C#'s extension members: which are in sight, and which of those a value has."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gate.graph.members import Site, Want
from gate.graph.values import UNKNOWN, Definition, Foreign, Missing, Module, Object, Value
from gate.languages import csharp
from gate.languages.csharp import library
from gate.languages.csharp.resolve.hedges import unsure
from gate.languages.csharp.resolve.scopes import Scopes, Using
from gate.languages.csharp.resolve.spaces import Spaces
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Symbol

if TYPE_CHECKING:
    from gate.languages.csharp.resolve.lookup import CSharpLookup

ANY_TYPE = 1000  # the distance from a type to `object`, or to a type parameter
_COLLECTIONS = library.LISTS | library.MAPS
_PLAIN_TYPES = ("string", "[]", "IEnumerable", "List", "IList", "IReadOnlyList")


class Extension(NamedTuple):
    """An extension member, and the file that declares it."""

    path: str
    symbol: Symbol


class _Offer(NamedTuple):
    """An extension that a value has. The least is the best."""

    misfits: bool
    distance: int
    member: SymbolId


class Extensions:
    """Finds the extension member that a name means for a value."""

    def __init__(self, lookup: "CSharpLookup", spaces: Spaces, scopes: Scopes) -> None:
        self._lookup, self._sources = lookup, lookup.sources
        self._spaces, self._scopes = spaces, scopes
        self.named = cache(self._named)

    def find(self, site: Site, holder: Value, name: str, want: Want) -> Value | None:
        """The nearest one that fits, else the nearest. Namespaces are searched from the inside."""
        first = None
        for space, usings in self._scopes.around(site) if self.named(name) else ():
            in_sight = self._in_sight(site, space, usings, name)
            offers = sorted(self._offers(site, holder, in_sight, want))
            if fitting := [offer for offer in offers if not offer.misfits]:
                best = fitting[0]
                rivals = [offer for offer in fitting if offer.member != best.member]
                if any(offer.distance == best.distance for offer in rivals):
                    return UNKNOWN
                # The types of the arguments may pick one that is further off.
                chosen = _as_member(best.member, holder)
                return unsure(chosen) if rivals else chosen
            first = first or (_as_member(offers[0].member, holder) if offers else None)
        return first

    def _offers(
        self, site: Site, holder: Value, extensions: Iterable[Extension], want: Want
    ) -> Iterator[_Offer]:
        lookup = self._lookup
        for path, symbol in extensions:
            if (distance := self.applies(path, symbol, holder)) is None:
                continue
            found = _as_member(SymbolId(path, symbol.name), holder)
            if lookup.members.suits(found, want) and lookup.members.is_accessible(site, found):
                chief = lookup.declarations(*found.key)[0]
                yield _Offer(not lookup.calls.fits(found, want.call), distance, chief)

    def of_outside_type(self, site: Site, holder: Foreign, name: str, want: Want) -> Value:
        """A member of a type from outside, which may have one of that name itself."""
        is_library = library.LIBRARY_METHODS.fullmatch(name)
        is_ours = holder.name in _PLAIN_TYPES and not is_library
        is_ours = is_ours and not self._scopes.may_be_extended(site, "System")
        found = self.find(site, holder, name, want)
        if found and (is_ours or self._lookup.calls.fits(found, want.call)):
            return unsure(found) if is_library else found
        doubt = "" if is_ours else "its type is from outside, and may have it"
        return Missing(name, None, doubt, foreign=True) if want.call else UNKNOWN

    def _in_sight(
        self, site: Site, space: str, usings: list[Using], name: str
    ) -> Iterator[Extension]:
        lookup = self._lookup
        brought = [self._scopes.brought(site, using) for using in usings if using.alias == "*"]
        spaces = {space, *(v.located.name for v in brought if isinstance(v, Module))}
        statics = (value for value in brought if isinstance(value, Definition))
        classes = {part for cls in statics for part in lookup.declarations(*cls.key)}
        for path, symbol in self.named(name):
            if lookup.site(path, symbol.name).space in spaces or (path, symbol.parent) in classes:
                flags = lookup.flags(Definition(path, symbol.parent))
                if self._spaces.distance(site.path, path, flags) is not None:
                    yield Extension(path, symbol)

    def _named(self, name: str) -> list[Extension]:
        files = self._sources.containing([name], self._spaces.marked(csharp.EXTENSION))
        self._sources.load(files)
        return [Extension(p, s) for p in files for s in self.declared_in(p) if s.leaf == name]

    def declared_in(self, path: str) -> Iterator[Symbol]:
        return (s for s in self._sources.facts(path).symbols if s.flags & csharp.EXTENDS)

    def applies(self, path: str, symbol: Symbol, holder: Value) -> int | None:
        """How far the extended type is from a value's own; None if the value is not of it."""
        lookup = self._lookup
        if isinstance(holder, Definition):
            if symbol.flags & (facts.STATIC | facts.RECEIVER) != facts.STATIC:
                return None
            holder = Object(holder.path, holder.name, "declared")
        extended = lookup.item(lookup.value_in(path, symbol.bases[0], None), 0)
        if extended is UNKNOWN:
            return ANY_TYPE if facts.PARAMETER in facts.steps(symbol.bases[0])[1:2] else None
        if extended == Foreign("object"):
            return ANY_TYPE
        if not isinstance(holder, Object):
            return _conversion(holder, extended)
        classes = lookup.lineage(holder.path, holder.name).classes
        if isinstance(extended, Object):
            parts = lookup.declarations(extended.path, extended.name)
            return next((index for index, entry in enumerate(classes) if entry in parts), None)
        distances = (_conversion(base, extended) for base in lookup.members.outside_bases(holder))
        return min((len(classes) + d for d in distances if d is not None), default=None)


def _as_member(member: SymbolId, holder: Value) -> Definition:
    own = Object(member.path, member.name.rpartition(".")[0], "declared")
    return Definition(*member, holder if isinstance(holder, Object) else own)


def _name(value: Value) -> str:
    return value.name if isinstance(value, Foreign) else ""


def _conversion(given: Value, extended: Value) -> int | None:
    """Between types from outside, of which only the collections' kinship is known."""
    if not isinstance(given, Foreign) or not isinstance(extended, Foreign):
        return None
    for ours, theirs in zip(given.arguments, extended.arguments, strict=False):
        is_fixed = isinstance(theirs, Foreign) and theirs.name != "object"
        if is_fixed and ours is not UNKNOWN and _name(ours) != _name(theirs):
            return None
    if given.name == extended.name or (given.name, extended.name) == (csharp.ENUM_BASE, "Enum"):
        return 0
    is_general = {given.name, extended.name} <= _COLLECTIONS and library.is_interface(extended.name)
    return 1 + (extended.name == "IEnumerable") if is_general else None
