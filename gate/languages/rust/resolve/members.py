"""The members of Rust's types: fields, variants, and what `impl` blocks and traits add."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from gate.graph.evaluator import Lineage
from gate.graph.members import Members, Site, Want
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Object, Value
from gate.languages.rust.known import (
    COMMON_TRAIT_NAMES,
    PRELUDE,
    STANDARD_CRATES,
    TRAIT_MEMBERS,
    UNIVERSAL_MEMBERS,
)
from gate.languages.rust.resolve.impls import Holder
from gate.languages.rust.resolve.names import place_at, space_for
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Expr

if TYPE_CHECKING:
    from gate.languages.rust.resolve.lookup import RustLookup


class RustMembers(Members):
    """Finds the members of Rust types."""

    lookup: "RustLookup"

    def parts(self, path: str, name: str) -> list[SymbolId]:
        own = SymbolId(path, name)
        return list(dict.fromkeys([own, *(impl.key for impl in self.lookup.impls.of(own))]))

    def linearize(self, path: str, name: str) -> Lineage:
        """A type and its traits; those from outside, and its derives, by name."""
        symbols = [s for s in self.lookup.symbols(Definition(path, name)) if s.kind != "impl"]
        written = [(path, base) for symbol in symbols for base in symbol.bases]
        written += [
            (i.path, (*i.trait, facts.INSTANCE))
            for i in self.lookup.impls.of(SymbolId(path, name))
            if i.trait
        ]
        classes: list[SymbolId | None] = [SymbolId(path, name)]
        outside: list[str] = []
        for file, expr in written:
            base = self.lookup.value_in(file, expr, None)
            if isinstance(base, Object):
                inherited = self.lookup.lineage(base.path, base.name)
                classes += inherited.classes
                outside += inherited.outside
            else:
                trait = base.name if isinstance(base, Foreign) else "?"
                is_other = trait in COMMON_TRAIT_NAMES and not self._is_standard(file, expr)
                outside.append("?" if is_other else trait)
        is_open = any(symbol.flags & facts.OPEN for symbol in symbols)
        doubt = f"a macro on `{name}` may supply it" if is_open else ""
        known = (trait for trait in outside if trait != "tuple")
        return Lineage(tuple(dict.fromkeys(classes)), doubt, tuple(dict.fromkeys(known)))

    def _is_standard(self, path: str, expr: Expr) -> bool:
        imports = self.sources.facts(path).imports
        roots = {
            facts.subject(item.expr) for item in imports if item.alias == facts.subject(expr)
        } or {facts.subject(expr)}
        return not facts.is_named(expr) or roots <= STANDARD_CRATES | PRELUDE

    def class_member(self, site: Site, holder: Holder, name: str, want: Want) -> Value:
        if isinstance(holder, Definition):
            if any(symbol.kind == "module" for symbol in self.lookup.symbols(holder)):
                return self.lookup.paths.within(place_at(site), holder, name, space_for(want))
            own = self.lookup.own_class(*holder.key)
            holder = own if isinstance(own, Definition) else holder
        if (
            isinstance(holder, Object)
            and holder.how != "class"
            and (want.kind == "value" or name.isdigit())
        ):
            return self._field(site, holder, name, want)
        found = self.find_member(holder, name, want)
        if found is None:
            return self.absent_member(site, holder, name, want)
        # A trait's method of the same name may come first, or this one may be private.
        if not self.lookup.calls.fits(found, want.call):
            other = self.absent_member(site, holder, name, want)
            if not isinstance(other, Missing) or other.doubt:
                return found if other == found else BOUND
        return found

    def find_member(self, holder: Holder, name: str, want: Want) -> Value | None:
        key = SymbolId(holder.path, holder.name)
        through = Definition(*key) if isinstance(holder, Definition) else holder
        is_dotted = isinstance(holder, Object) and holder.how != "class" and want.call
        for group in self._providers(key, name):
            found = [Definition(path, f"{owner}.{name}", through) for path, owner in group]
            found = [
                member
                for member in dict.fromkeys(found)
                if any(
                    s.flags & facts.RECEIVER
                    if is_dotted
                    else s.kind != "field" or want.kind == "any"
                    for s in self.lookup.symbols(member)
                )
            ]
            if found:
                return found[0] if len(found) == 1 else BOUND
        return None

    def _providers(self, key: SymbolId, name: str) -> Iterator[list[SymbolId]]:
        """The symbols that may hold a member, in groups of one rank."""
        if any(
            s.kind != "method" or self.lookup.impls.is_trait(Definition(*key))
            for s in self._nested(key, name)
        ):
            yield [key]
        having = [impl for impl in self.lookup.impls.of(key) if name in impl.members]
        yield [impl.key for impl in having if not impl.trait]
        yield [impl.key for impl in having if impl.trait]
        traits = filter(None, self.lookup.lineage(*key).classes[1:])
        yield [trait for trait in traits if name in self.lookup.table(*trait)]

    def _nested(self, key: SymbolId, name: str) -> list[facts.Symbol]:
        """What is written inside a type's own definition."""
        own = [symbol for symbol in self.lookup.symbols(Definition(*key)) if symbol.kind != "impl"]
        found = self.lookup.symbols(Definition(key.path, f"{key.name}.{name}"))
        return [s for s in found if any(o.start <= s.start < o.end for o in own)]

    def _field(self, site: Site, holder: Object, name: str, want: Want) -> Value:
        lookup = self.lookup
        key, symbols = SymbolId(holder.path, holder.name), lookup.symbols(holder)
        if name.isdigit():
            tuples = {base for s in symbols for base in s.bases if facts.subject(base) == "tuple"}
            fields = (
                lookup.value_in(holder.path, min(tuples), holder) if len(tuples) == 1 else UNKNOWN
            )
            return lookup.item(fields, int(name))
        if any(symbol.kind == "field" for symbol in self._nested(key, name)):
            return Definition(holder.path, f"{holder.name}.{name}", holder)
        if (target := lookup.impls.dereferenced(holder)) is not None:
            return self._through_deref(site, holder, target, name, want)
        if lookup.impls.is_trait(holder):
            return UNKNOWN
        doubt = self._doubt(holder, name) or self.sources.damage(holder.path, name)
        return Missing(name, holder, doubt, foreign=bool(doubt))

    def _through_deref(
        self, site: Site, holder: Object, target: Value, name: str, want: Want
    ) -> Value:
        key = ("deref", site, holder.path, holder.name, name, want)
        found = self.memo.once(key, lambda: self.lookup.step(site, target, name, want), UNKNOWN)
        return replace(found, container=holder) if isinstance(found, Missing) else found

    def absent_member(self, site: Site, holder: Holder, name: str, want: Want) -> Value:
        lookup = self.lookup
        lineage = lookup.lineage(holder.path, holder.name)
        on_value = isinstance(holder, Object) and holder.how != "class"
        is_derived = any(name in TRAIT_MEMBERS.get(trait, ()) for trait in lineage.outside)
        if name == "clone" or (name in ("default", "from") and not on_value and want.call):
            made = holder if on_value else Object(holder.path, holder.name, "declared")
            if not on_value and (name == "clone" or lookup.impls.is_trait(holder)):
                return UNKNOWN
            if name != "default" or is_derived:
                return Foreign("func", (made,))
        is_derived |= name[:1].isupper() and bool(lineage.outside) and lookup.impls.is_trait(holder)
        if is_derived or name in UNIVERSAL_MEMBERS or lookup.traits.may_supply(holder, name):
            return UNKNOWN
        if (
            isinstance(holder, Object)
            and on_value
            and (target := lookup.impls.dereferenced(holder))
        ):
            found = self._through_deref(site, holder, target, name, want)
            if not isinstance(found, Missing) or found.doubt:
                return found
        imported = lookup.traits.imported(site.path)
        unknown = [trait for trait in lineage.outside if trait not in TRAIT_MEMBERS]
        visible = [t for t in unknown if t in PRELUDE or t == "?" or imported.keys() & {t, "*"}]
        doubt = f"`{holder.name}` has a trait that gate cannot see" if visible else ""
        if unknown and not doubt and lookup.impls.is_trait(holder):
            doubt = "a supertrait may supply it"
        doubt = doubt or self._doubt(holder, name)
        # Any trait from another crate may be implemented for every type.
        is_foreign = bool(doubt) or any(imported.values())
        return Missing(name, holder, doubt, foreign=is_foreign)

    def _doubt(self, holder: Holder, name: str) -> str:
        lookup = self.lookup
        key, macros = SymbolId(holder.path, holder.name), lookup.paths.macros
        if doubt := lookup.crates.doubt(holder.path):
            return doubt
        classes = list(filter(None, lookup.lineage(*key).classes))
        doubts = [lookup.lineage(*entry).doubt for entry in classes]
        doubts += ["an attribute may supply it" for i in lookup.impls.of(key) if "*" in i.members]
        places = (place for entry in classes for place in self.parts(*entry))
        doubts += [macros.supplying_name(place, name) for place in places]
        leaf = holder.name.rpartition(".")[2]
        return next(filter(None, doubts), "") or macros.supplying_member(leaf, name)

    def argument(self, path: str, slot: str, receiver: Value | None, bound: Value) -> Value:
        given = receiver.arguments[int(slot) :] if slot and isinstance(receiver, Object) else ()
        return given[0] if given else bound
