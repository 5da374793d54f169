"""How the members of types are found, and calls judged."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from gate.graph.calls import Calls
from gate.graph.evaluator import Lineage
from gate.graph.members import ANY, Members, Site, Want
from gate.graph.signatures import Callee, Parameters
from gate.graph.values import UNKNOWN, Definition, Foreign, Missing, Object, Value
from gate.languages import csharp
from gate.languages.csharp import EXPLICIT, library
from gate.languages.csharp.resolve.access import _BY_INTERFACE
from gate.languages.csharp.resolve.extensions import unsure
from gate.languages.csharp.resolve.members import OUTSIDE_INTERFACE, loose
from gate.model import SymbolId

if TYPE_CHECKING:
    from gate.languages.csharp.resolve.lookup import CSharpLookup

_UNWRAPPING = ("Value", "GetValueOrDefault")


class CSharpTypeMembers(Members):
    """Finds the members of C# types."""

    lookup: "CSharpLookup"

    def class_member(self, site: Site, holder: Object | Definition, name: str, want: Want) -> Value:
        found = self.lookup.written_member(holder, name, want)
        is_loose = isinstance(holder, Object) and holder.how == "bound"
        if is_loose and name in _UNWRAPPING and self.lookup.is_kind(holder, "struct", "enum"):
            # It may be nullable, and then this is the wrapper's member.
            return UNKNOWN if found or want.call else Object(holder.path, holder.name, "bound")
        is_asked = want.kind != "type" and (want.call or found is None)
        extension = self.lookup.extension(site, holder, name, want) if is_asked else None
        rival = extension if extension and self.lookup.calls.fits(extension, want.call) else None
        if (
            found
            and self.lookup.calls.fits(found, want.call)
            and self.lookup.is_accessible(site, found)
        ):
            # By the types of its arguments, it may be the extension that is called.
            differs = rival and self.lookup.calls.result_of(
                rival, want.call
            ) != self.lookup.calls.result_of(found, want.call)
            return unsure(found) if differs else found
        if rival or (extension and not found):
            return self._beside_outside_bases(holder, rival or extension or UNKNOWN, want)
        # The grammar cannot tell a type from a value in a pattern, or before a `<`.
        other = None if found or want.call else self.find_member(holder, name, ANY)
        if other and (want.kind == "type") != self.lookup.is_type(other):
            return other
        return super().class_member(site, holder, name, want)

    def _beside_outside_bases(self, holder: Object | Definition, found: Value, want: Want) -> Value:
        """A member of a base that gate cannot see would come before an extension."""
        if not self.lookup.lineage(holder.path, holder.name).doubt:
            return found
        return unsure(found) if self.lookup.calls.fits(found, want.call) else UNKNOWN

    def absent_member(
        self, site: Site, holder: Object | Definition, name: str, want: Want
    ) -> Value:
        absent = super().absent_member(site, holder, name, want)
        if not isinstance(absent, Missing):
            return absent
        classes = filter(None, self.lookup.lineage(holder.path, holder.name).classes)
        wholes = [self.lookup.declarations(*entry) for entry in classes]
        unread = (self.lookup.hidden(path, name) for parts in wholes for path, _ in parts)
        # Where a partial class has one part, the other may be a file that git ignores.
        is_half = any(
            self.lookup.flags(Definition(*p[0])) & csharp.PARTIAL for p in wholes if not p[1:]
        )
        doubt = absent.doubt or next(filter(None, unread), "")
        return Missing(name, holder, doubt, foreign=absent.foreign or is_half)

    KNOWN_BASES: ClassVar[dict[str, frozenset[str]]] = {
        **library.KNOWN_BASES,
        OUTSIDE_INTERFACE: frozenset(),
    }

    def bases(self, value: Object) -> list[Value]:
        """A class comes before interfaces. `Result<T> : Result` may be one symbol here."""
        own, found = self.lookup.declarations(value.path, value.name), super().bases(value)
        found = [b for b in found if not (isinstance(b, Object) and (b.path, b.name) in own)]
        return sorted(
            found, key=lambda b: isinstance(b, Object) and self.lookup.is_kind(b, "interface")
        )

    def linearize(self, path: str, name: str) -> Lineage:
        cls = Object(path, name, "declared")
        classes: list[SymbolId | None] = [SymbolId(path, name)]
        outside: list[str] = []
        doubt, is_interface = self.lookup.why_open(cls), self.lookup.is_kind(cls, "interface")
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

    def suits(self, value: Value, want: Want) -> bool:
        if want == ANY or not isinstance(value, Definition):
            return want.kind != "type"  # a primary constructor's parameter
        if self.lookup.is_type(value):
            counts = {csharp.arity(symbol) for symbol in self.lookup.parts_of(value)}
            return int(want.detail.lstrip("@") or 0) in counts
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
                if self.lookup.flags(found) & EXPLICIT or (
                    self.lookup.is_kind(owner, "interface") and not is_interface
                ):
                    continue
            yield found

    def argument(self, path: str, slot: str, receiver: Value | None, bound: Value) -> Value:
        """`Pair<K, V> : Pair<V>` is one symbol, in which a parameter's place is ambiguous."""
        found = super().argument(path, slot, receiver, bound)
        namesakes = self.lookup.symbols(Definition(path, slot.rpartition(" ")[0]))
        return loose(found) if len(set(map(csharp.arity, namesakes)) - {0}) > 1 else found


class CSharpCalls(Calls):
    """Judges calls by the rules of C#."""

    lookup: "CSharpLookup"

    def callee(self, value: Value) -> Callee | None:
        callee = super().callee(value)
        if callee is None or callee.doubt or not isinstance(value, Definition):
            return callee
        holder = value.through
        if self.lookup.is_class(value):
            return callee._replace(doubt=self.lookup.why_open(value))
        if not isinstance(holder, Object):
            return callee
        if holder.how == "bound":
            return callee._replace(doubt="it may be another method of that name")
        has_interface = OUTSIDE_INTERFACE in self.lookup.lineage(holder.path, holder.name).outside
        is_library = library.LIBRARY_METHODS.fullmatch(value.name.rpartition(".")[2])
        return callee._replace(doubt=_BY_INTERFACE) if has_interface and is_library else callee

    def implicit_constructors(self, cls: Definition, has_own: bool) -> list[Parameters] | None:
        parts = self.lookup.declarations(*cls.key)
        if self.lookup.is_kind(cls, "interface") or any(
            self.lookup.hidden(p, n.rpartition(".")[2]) for p, n in parts
        ):
            return None
        found = self.lookup.parts_of(cls)
        # Namesakes with other numbers of type parameters have constructors of their own.
        with_own = {csharp.arity(s) for s in found if s.flags & csharp.HAS_CONSTRUCTOR}
        has_default = any(s.kind != "class" or csharp.arity(s) not in with_own for s in found)
        return [()] if has_default else []
