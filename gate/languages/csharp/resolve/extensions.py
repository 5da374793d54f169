"""C#'s extension members: which are in sight, and which of those a value has."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gate.graph.members import Site, Want
from gate.graph.values import UNKNOWN, Definition, Foreign, Module, Object, Value
from gate.languages import csharp
from gate.languages.csharp import library
from gate.languages.csharp.resolve.members import CSharpMembers
from gate.languages.csharp.resolve.spaces import Directive
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Symbol

ANY_TYPE = 1000  # the distance from a type to `object`, or to a type parameter
_COLLECTIONS = library.LISTS | library.MAPS


class _Offer(NamedTuple):
    misfits: bool
    distance: int
    key: SymbolId


class CSharpExtensions(CSharpMembers):
    def brought(self, site: Site, using: Directive) -> Value:
        """What a using names."""
        path = using.path or site.path
        return self.memo.once((path, using.expr), lambda: self.evaluate(path, using.expr), UNKNOWN)

    def extension(self, site: Site, holder: Value, name: str, want: Want) -> Value | None:
        """The nearest one that fits, else the nearest. Namespaces are searched from the inside."""
        first = None
        for space, usings in self.spaces.around(site) if self.extensions_named(name) else ():
            offers = sorted(
                _Offer(
                    not self.calls.fits(found, want.call),
                    distance,
                    self.declarations(*found.key)[0],
                )
                for path, symbol in self._in_sight(site, space, usings, name)
                if (distance := self.applies(path, symbol, holder)) is not None
                and self.members.suits(
                    found := _as_member(SymbolId(path, symbol.name), holder), want
                )
                and self.is_accessible(site, found)
            )
            if fitting := [offer for offer in offers if not offer.misfits]:
                best = fitting[0]
                rivals = [offer for offer in fitting if offer.key != best.key]
                if any(offer.distance == best.distance for offer in rivals):
                    return UNKNOWN
                # The types of the arguments may pick one that is further off.
                return (
                    unsure(_as_member(best.key, holder)) if rivals else _as_member(best.key, holder)
                )
            first = first or (_as_member(offers[0].key, holder) if offers else None)
        return first

    def _in_sight(
        self, site: Site, space: str, usings: list[Directive], name: str
    ) -> Iterator[tuple[str, Symbol]]:
        brought = [self.brought(site, using) for using in usings if using.alias == "*"]
        spaces = {space, *(v.located.name for v in brought if isinstance(v, Module))}
        classes = {
            key for v in brought if isinstance(v, Definition) for key in self.declarations(*v.key)
        }
        for path, symbol in self.extensions_named(name):
            if self.site(path, symbol.name).space in spaces or (path, symbol.parent) in classes:
                flags = self.flags(Definition(path, symbol.parent))
                if self.spaces.distance(site.path, path, flags) is not None:
                    yield path, symbol

    def extensions_named(self, name: str) -> list[tuple[str, Symbol]]:
        def find() -> list[tuple[str, Symbol]]:
            files = self.sources.containing([name], self.spaces.marked(csharp.EXTENSION))
            self.sources.load(files)
            return [(p, s) for p in files for s in self.extensions_in(p) if s.leaf == name]

        return self.memo.once(("extensions", name), find, [])

    def extensions_in(self, path: str) -> Iterator[Symbol]:
        return (s for s in self.sources.facts(path).symbols if s.flags & csharp.EXTENDS)

    def applies(self, path: str, symbol: Symbol, holder: Value) -> int | None:
        """How far the extended type is from a value's own; None if the value is not of it."""
        if isinstance(holder, Definition):
            if symbol.flags & (facts.STATIC | facts.RECEIVER) != facts.STATIC:
                return None
            holder = Object(holder.path, holder.name, "declared")
        extended = self.item(self.value_in(path, symbol.bases[0], None), 0)
        if extended is UNKNOWN:
            return ANY_TYPE if facts.PARAMETER in symbol.bases[0][3:4] else None
        if extended == Foreign("object"):
            return ANY_TYPE
        if not isinstance(holder, Object):
            return _conversion(holder, extended)
        classes = self.lineage(holder.path, holder.name).classes
        if isinstance(extended, Object):
            parts = self.declarations(extended.path, extended.name)
            return next((index for index, entry in enumerate(classes) if entry in parts), None)
        distances = (_conversion(base, extended) for base in self.outside_bases(holder))
        return min((len(classes) + d for d in distances if d is not None), default=None)


def unsure(member: Value) -> Value:
    """A method that another may stand in for, so that neither its call nor its result is proof."""
    if isinstance(member, Definition) and isinstance(member.through, Object):
        return replace(member, through=replace(member.through, how="bound"))
    return member


def _as_member(key: SymbolId, holder: Value) -> Definition:
    own = Object(key[0], key[1].rpartition(".")[0], "declared")
    return Definition(*key, holder if isinstance(holder, Object) else own)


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
