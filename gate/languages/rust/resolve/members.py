"""The members of Rust's types: fields, variants, and what `impl` blocks and traits add."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from gate.graph.sources import Sources
from gate.graph.typed_members import Site, Want
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Object, Value
from gate.languages.rust.known import (
    NARROW_TRAITS,
    PLAIN_DERIVES,
    PRELUDE,
    STANDARD_CRATES,
    TRAIT_MEMBERS,
    UNIVERSAL_MEMBERS,
)
from gate.languages.rust.resolve.impls import Holder, Impl, RustImpls
from gate.languages.rust.resolve.names import place_of, space_for
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.language import Language


class RustMembers(RustImpls):
    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self._outside_names = cache(self._imported_from_outside)

    # Finding one.

    def class_member(self, site: Site, holder: Holder, name: str, want: Want) -> Value:
        if isinstance(holder, Definition):
            if any(symbol.kind == "module" for symbol in self.symbols(holder)):
                return self.paths.within((site.path, site.container), holder, name, space_for(want))
            own = self.own_class(*holder.key)
            holder = own if isinstance(own, Definition) else holder
        is_dotted = isinstance(holder, Object) and holder.how != "class"
        if is_dotted and (want.kind == "value" or name.isdigit()):
            return self._field(site, holder, name, want)
        found = self.find_member(holder, name, want)
        if found is None:
            return self.absent_member(site, holder, name, want)
        # A trait's method of the same name may come first, or this one may be private.
        if not self.fits(found, want.call):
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
                    for s in self.symbols(member)
                )
            ]
            if found:
                return found[0] if len(found) == 1 else BOUND
        return None

    def _providers(self, key: SymbolId, name: str) -> Iterator[list[SymbolId]]:
        """The symbols that may hold a member, in groups of one rank."""
        if any(
            s.kind != "method" or self._is_trait(Definition(*key)) for s in self._nested(key, name)
        ):
            yield [key]
        having = [impl for impl in self.impls(key) if name in impl.members]
        yield [impl.key for impl in having if not impl.trait]
        yield [impl.key for impl in having if impl.trait]
        traits = filter(None, self.lineage(*key).classes[1:])
        yield [trait for trait in traits if name in self.table(*trait)]

    def _nested(self, key: SymbolId, name: str) -> list[facts.Symbol]:
        """What is written inside a type's own definition."""
        own = [symbol for symbol in self.symbols(Definition(*key)) if symbol.kind != "impl"]
        found = self.symbols(Definition(key[0], f"{key[1]}.{name}"))
        return [s for s in found if any(o.start <= s.start < o.end for o in own)]

    def _field(self, site: Site, holder: Holder, name: str, want: Want) -> Value:
        assert isinstance(holder, Object)
        key, symbols = SymbolId(holder.path, holder.name), self.symbols(holder)
        if name.isdigit():
            tuples = {base for s in symbols for base in s.bases if base[1] == "tuple"}
            held = self.value_in(holder.path, min(tuples), holder) if len(tuples) == 1 else UNKNOWN
            return self.item(held, int(name))
        if any(symbol.kind == "field" for symbol in self._nested(key, name)):
            return Definition(holder.path, f"{holder.name}.{name}", holder)
        if (target := self.dereferenced(holder)) is not None:
            return self._beyond(site, holder, target, name, want)
        if self._is_trait(holder):
            return UNKNOWN
        doubt = self._unseen(holder, name) or self.sources.damage(holder.path, name)
        return Missing(name, holder, doubt, foreign=bool(doubt))

    def dereferenced(self, holder: Object) -> Value | None:
        """What a value dereferences to, if its type says that it does."""
        if "Deref" not in self.lineage(holder.path, holder.name).outside:
            return None
        own = (
            i for i in self.impls(SymbolId(holder.path, holder.name)) if i.trait[-1:] == ("Deref",)
        )
        targets = {
            self.value_in(impl.path, symbol.value, holder)
            for impl in own
            for symbol in self.symbols(Definition(impl.path, f"{impl.name}.Target"))
        }
        return targets.pop() if len(targets) == 1 else UNKNOWN

    def _beyond(self, site: Site, holder: Object, target: Value, name: str, want: Want) -> Value:
        key = ("beyond", site, holder.path, holder.name, name, want)
        found = self._once(key, lambda: self.step(site, target, name, want), UNKNOWN)
        return replace(found, container=holder) if isinstance(found, Missing) else found

    # Proving that there is none.

    def absent_member(self, site: Site, holder: Holder, name: str, want: Want) -> Value:
        lineage = self.lineage(holder.path, holder.name)
        on_value = isinstance(holder, Object) and holder.how != "class"
        is_derived = any(name in TRAIT_MEMBERS.get(trait, ()) for trait in lineage.outside)
        if name == "clone" or (name in ("default", "from") and not on_value and want.call):
            made = holder if on_value else Object(holder.path, holder.name, "declared")
            if not on_value and (name == "clone" or self._is_trait(holder)):
                return UNKNOWN
            if name != "default" or is_derived:
                return Foreign("func", (made,))
        is_derived |= name[:1].isupper() and bool(lineage.outside) and self._is_trait(holder)
        if is_derived or name in UNIVERSAL_MEMBERS or self.is_in_a_trait(holder, name):
            return UNKNOWN
        if isinstance(holder, Object) and on_value and (target := self.dereferenced(holder)):
            found = self._beyond(site, holder, target, name, want)
            if not isinstance(found, Missing) or found.doubt:
                return found
        imported = self._outside_names(site.path)
        unknown = [trait for trait in lineage.outside if trait not in TRAIT_MEMBERS]
        visible = [t for t in unknown if t in PRELUDE or t == "?" or imported.keys() & {t, "*"}]
        doubt = f"`{holder.name}` has a trait that gate cannot see" if visible else ""
        doubt = doubt or (unknown and self._is_trait(holder) and "a supertrait may supply it") or ""
        doubt = doubt or self._unseen(holder, name)
        # Any trait from another crate may be implemented for every type.
        is_foreign = bool(doubt) or any(imported.values())
        return Missing(name, holder, doubt, foreign=is_foreign)

    def _unseen(self, holder: Holder, name: str) -> str:
        key, macros = SymbolId(holder.path, holder.name), self.paths.macros
        if not self.crates.roots(holder.path):
            return f"gate finds no crate that {holder.path} is part of"
        classes = list(filter(None, self.lineage(*key).classes))
        doubts = [self.lineage(*entry).doubt for entry in classes]
        doubts += ["an attribute may supply it" for i in self.impls(key) if "*" in i.members]
        places = (place for entry in classes for place in self.parts(*entry))
        doubts += [macros.supplying_name(place, name) for place in places]
        leaf = holder.name.rpartition(".")[2]
        return next(filter(None, doubts), "") or macros.supplying_member(leaf, name)

    def is_in_a_trait(self, holder: Holder, name: str) -> bool:
        """Whether a blanket `impl`, or one under another name for the type, may give a member."""
        key = SymbolId(holder.path, holder.name)
        files = self.sources.declaring(name, "rust")
        self.sources.load(files)
        for path in files:
            if self.paths.macros.may_extend_a_trait(path, name):
                return True
            for impl in self.impls_in(path):
                if name in impl.members and impl not in self.impls(key):
                    target = self.target(impl)
                    is_alike = impl.target[-1] == key[1].rpartition(".")[2]
                    if target == key or (target is None and (is_alike or _is_wide(impl))):
                        return True
            for symbol in self.sources.facts(path).symbols:
                is_member = symbol.leaf == name and self._is_trait(Definition(path, symbol.parent))
                if is_member and self._may_have(key, SymbolId(path, symbol.parent)):
                    return True
        return False

    def _may_have(self, key: SymbolId, trait: SymbolId) -> bool:
        if trait in self.lineage(*key).classes:
            return False  # it was looked at, and did not fit
        leaf = trait[1].rpartition(".")[2]
        impls = self.sources.declaring(f"impl:{leaf}", "rust")
        own = (i for path in impls for i in self.impls_in(path) if i.trait)
        return any(
            self.target(impl) == key or (self.target(impl) is None and _is_wide(impl))
            for impl in own
            if self.trait(impl) in (None, Definition(*trait)) and impl.trait[-1] == leaf
        ) or any(
            {"impl", leaf} <= set(words)
            for path in impls
            for words in self.crates.own(path).macros.values()
        )

    def _imported_from_outside(self, path: str) -> dict[str, bool]:
        """What may be a trait in a file's scope, and whether every type may have it."""
        imports = self.sources.facts(path).imports
        found = {impl.trait[-1]: False for impl in self.impls_in(path) if impl.trait}
        items = [(path, item) for item in imports]
        for owner in {item.owner for item in imports if item.alias == "*"}:
            for place, glob in self.paths.reached((path, owner)):
                source = place_of(glob.source)
                others = self.sources.facts(source[0]).imports if source else [glob.statement]
                items += [((source or place)[0], item) for item in others]
        concrete = {
            name for file, _ in dict(items).items() for name in self.crates.own(file).concrete
        }
        for file, item in dict.fromkeys(items):
            name = "*" if item.alias == "*" else item.expr[-1]
            may_be_a_trait = (name[:1].isupper() or name == "*") and name not in concrete
            if may_be_a_trait and place_of(self.paths.follow(file, item, "type")) is None:
                is_known = item.expr[1] in STANDARD_CRATES or name in PLAIN_DERIVES | NARROW_TRAITS
                found[name] = found.get(name, False) or not is_known
        return found


def _is_wide(impl: Impl) -> bool:
    """Whether an `impl` for no type of the repository may yet apply to one."""
    is_pointer = impl.target[-1] in ("Box", "Rc", "Arc", "Pin")
    is_general = is_pointer or not facts.is_named(impl.target)
    return bool(impl.trait) and is_general and not impl.forwards
