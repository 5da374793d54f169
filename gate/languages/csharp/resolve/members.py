"""The members of C#'s types: inherited, partial, private, or added by an extension."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from gate.graph.evaluator import Lineage
from gate.graph.members import ANY, Members, Site, Want, is_loose
from gate.graph.values import UNKNOWN, Definition, Foreign, Missing, Object, Value
from gate.languages import csharp
from gate.languages.csharp import EXPLICIT, library
from gate.languages.csharp.resolve.hedges import loose, unsure
from gate.languages.csharp.resolve.projects import MARKUP
from gate.languages.csharp.resolve.wants import spellings, type_arity
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Symbol

if TYPE_CHECKING:
    from gate.languages.csharp.resolve.lookup import CSharpLookup

OUTSIDE_INTERFACE = "(interface)"  # it gives a class no members, but may bring extension methods
_UNWRAPPING = ("Value", "GetValueOrDefault")


class CSharpMembers(Members):
    """Finds the members of C#'s types."""

    lookup: "CSharpLookup"
    KNOWN_BASES: ClassVar[dict[str, frozenset[str]]] = {
        **library.KNOWN_BASES,
        OUTSIDE_INTERFACE: frozenset(),
    }

    def class_member(self, site: Site, holder: Object | Definition, name: str, want: Want) -> Value:
        found = self.written_member(holder, name, want)
        lookup, fits, result_of = self.lookup, self.lookup.calls.fits, self.lookup.calls.result_of
        if name in _UNWRAPPING and is_loose(holder) and lookup.is_kind(holder, "struct", "enum"):
            # It may be nullable, and then this is the wrapper's member.
            return UNKNOWN if found or want.call else Object(holder.path, holder.name, "bound")
        is_asked = want.kind != "type" and (want.call or found is None)
        extension = lookup.extensions.find(site, holder, name, want) if is_asked else None
        rival = extension if extension and fits(extension, want.call) else None
        if found and fits(found, want.call) and self.is_accessible(site, found):
            # By the types of its arguments, it may be the extension that is called.
            differs = rival and result_of(rival, want.call) != result_of(found, want.call)
            return unsure(found) if differs else found
        if rival or (extension and not found):
            return self._beside_outside_bases(holder, rival or extension or UNKNOWN, want)
        # The grammar cannot tell a type from a value in a pattern, or before a `<`.
        other = None if found or want.call else self.find_member(holder, name, ANY)
        if other and (want.kind == "type") != lookup.is_type(other):
            return other
        return super().class_member(site, holder, name, want)

    def _beside_outside_bases(self, holder: Object | Definition, found: Value, want: Want) -> Value:
        """A member of a base that gate cannot see would come before an extension."""
        if not self.lookup.lineage(holder.path, holder.name).doubt:
            return found
        return unsure(found) if self.lookup.calls.fits(found, want.call) else UNKNOWN

    def written_member(self, holder: Object | Definition, name: str, want: Want) -> Value | None:
        found = (self.find_member(holder, spelling, want) for spelling in spellings(name, want))
        return next(filter(None, found), None)

    def absent_member(
        self, site: Site, holder: Object | Definition, name: str, want: Want
    ) -> Value:
        absent = super().absent_member(site, holder, name, want)
        if not isinstance(absent, Missing):
            return absent
        classes = filter(None, self.lookup.lineage(holder.path, holder.name).classes)
        wholes = [self.lookup.declarations(*entry) for entry in classes]
        unread = (self.lookup.spaces.hidden(path, name) for parts in wholes for path, _ in parts)
        # Where a partial class has one part, the other may be a file that git ignores.
        single = (Definition(*parts[0]) for parts in wholes if len(parts) == 1)
        is_half = any(self.lookup.flags(cls) & csharp.PARTIAL for cls in single)
        doubt = absent.doubt or next(filter(None, unread), "")
        return Missing(name, holder, doubt, foreign=absent.foreign or is_half)

    def suits(self, value: Value, want: Want) -> bool:
        if want == ANY or not isinstance(value, Definition):
            return want.kind != "type"  # a primary constructor's parameter
        if self.lookup.is_type(value):
            counts = {csharp.arity(symbol) for symbol in self.declared_as(value)}
            return type_arity(want) in counts
        if want.kind != "call":
            return want.kind == "value"
        held = self.lookup.stored(value)  # a delegate can be called
        is_data = isinstance(held, Foreign) and held.name in library.NOT_CALLABLE
        return not is_data and not isinstance(held, Object)

    def candidates(self, holder: Object | Definition, name: str, want: Want) -> Iterator[Value]:
        """A class inherits nothing from interfaces, nor offers what it explicitly implements."""
        is_interface = self.lookup.is_kind(holder, "interface")
        for found in super().candidates(holder, name, want):
            if isinstance(found, Definition):
                owner = Definition(found.path, found.name.rpartition(".")[0])
                is_hidden = not is_interface and self.lookup.is_kind(owner, "interface")
                if is_hidden or self.lookup.flags(found) & EXPLICIT:
                    continue
            yield found

    def is_accessible(self, site: Site, member: Value) -> bool:
        if not isinstance(member, Definition) or not self.lookup.flags(member) & csharp.PRIVATE:
            return True
        return f"{site.container}.".startswith(member.name.rpartition(".")[0] + ".")

    def argument(self, path: str, slot: str, receiver: Value | None, bound: Value) -> Value:
        """`Pair<K, V> : Pair<V>` is one symbol, in which a parameter's place is ambiguous."""
        found = super().argument(path, slot, receiver, bound)
        namesakes = self.lookup.symbols(Definition(path, slot.rpartition(" ")[0]))
        return loose(found) if len(set(map(csharp.arity, namesakes)) - {0}) > 1 else found

    # Bases.

    def bases(self, value: Object) -> list[Value]:
        """A class comes before interfaces. `Result<T> : Result` may be one symbol here."""
        own, found = self.lookup.declarations(value.path, value.name), super().bases(value)
        found = [b for b in found if not (isinstance(b, Object) and (b.path, b.name) in own)]
        return sorted(found, key=lambda b: isinstance(b, Object) and self._is_interface(b))

    def linearize(self, path: str, name: str) -> Lineage:
        cls = Object(path, name, "declared")
        classes: list[SymbolId | None] = [SymbolId(path, name)]
        outside: list[str] = []
        doubt, is_interface = self.why_open(cls), self.lookup.is_kind(cls, "interface")
        for base in self.bases(cls):
            inherits = is_interface or not self._is_interface(base)
            if isinstance(base, Object):
                theirs = self.lookup.lineage(base.path, base.name)
                classes += [entry for entry in theirs.classes if entry or inherits]
                outside += theirs.outside if inherits else [OUTSIDE_INTERFACE] * bool(theirs.doubt)
                doubt = doubt or (theirs.doubt if inherits else "")
            elif isinstance(base, Foreign) and base.name in self.KNOWN_BASES:
                outside += [base.name] * inherits
            elif not inherits:
                outside.append(OUTSIDE_INTERFACE)
            else:
                classes.append(None)
                doubt = doubt or f"`{name}` has a base that gate cannot see"
        return Lineage(tuple(dict.fromkeys(classes)), doubt, tuple(dict.fromkeys(outside)))

    def _is_interface(self, base: Value) -> bool:
        if isinstance(base, Foreign):
            return library.is_interface(base.name)
        return isinstance(base, Object) and self.lookup.is_kind(base, "interface")

    def outside_bases(self, value: Object) -> list[Foreign]:
        """The types from outside that a value is, with their arguments."""
        classes = filter(None, self.lookup.lineage(value.path, value.name).classes)
        views = filter(None, (self.upcast(value, ancestor) for ancestor in classes))
        return [base for view in views for base in self.bases(view) if isinstance(base, Foreign)]

    def why_open(self, cls: Object | Definition) -> str:
        found, projects = self.declared_as(cls), self.lookup.projects
        if self.lookup.site(cls.path, cls.name).space.partition(".")[0] == "System":
            return f"`{cls.name}` may stand in for a type that .NET has"
        if any(symbol.flags & facts.OPEN for symbol in found):
            return f"`{cls.name}` may get members that are not written in it"
        if not any(symbol.flags & csharp.PARTIAL for symbol in found):
            return ""
        files = [path for path, _ in self.lookup.declarations(cls.path, cls.name)]
        if projects.homes(cls.path):
            # The generators that come with .NET are asked for by an attribute.
            may_grow = not projects.is_closed(cls.path) or any(s.decorators for s in found)
        else:
            members = (s for f in files for s in self.sources.facts(f).symbols)
            may_grow = any(s.decorators for s in members if cls.name in (s.name, s.parent))
            may_grow = may_grow or any(f.removesuffix(".cs").endswith(MARKUP) for f in files)
        return f"`{cls.name}` is partial, and the build may add to it" if may_grow else ""

    def declared_as(self, value: Definition | Object) -> list[Symbol]:
        """The symbols of all of a type's parts."""
        parts = self.lookup.declarations(value.path, value.name)
        return [symbol for part in parts for symbol in self.lookup.symbols(Definition(*part))]
