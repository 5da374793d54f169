"""Calls in C#, and when another method or constructor may be the one that is called."""

from typing import TYPE_CHECKING

from gate.graph.calls import Calls
from gate.graph.signatures import Callee, Parameters
from gate.graph.values import Definition, Object, Value
from gate.languages import csharp
from gate.languages.csharp import library
from gate.languages.csharp.resolve.members import OUTSIDE_INTERFACE

if TYPE_CHECKING:
    from gate.languages.csharp.resolve.lookup import CSharpLookup

BY_INTERFACE = "an interface from outside may bring an extension method"


class CSharpCalls(Calls):
    """Judges calls by the rules of C#."""

    lookup: "CSharpLookup"

    def callee(self, value: Value) -> Callee | None:
        callee = super().callee(value)
        if callee is None or callee.doubt or not isinstance(value, Definition):
            return callee
        holder = value.through
        if self.lookup.is_class(value):
            return callee._replace(doubt=self.lookup.members.why_open(value))
        if not isinstance(holder, Object):
            return callee
        if holder.how == "bound":
            return callee._replace(doubt="it may be another method of that name")
        has_interface = OUTSIDE_INTERFACE in self.lookup.lineage(holder.path, holder.name).outside
        is_library = library.LIBRARY_METHODS.fullmatch(value.name.rpartition(".")[2])
        return callee._replace(doubt=BY_INTERFACE) if has_interface and is_library else callee

    def implicit_constructors(self, cls: Definition, has_own: bool) -> list[Parameters] | None:
        parts = self.lookup.declarations(*cls.key)
        unread = (self.lookup.spaces.hidden(p.path, p.name.rpartition(".")[2]) for p in parts)
        if self.lookup.is_kind(cls, "interface") or any(unread):
            return None
        found = self.lookup.members.declared_as(cls)
        # Namesakes with other numbers of type parameters have constructors of their own.
        with_own = {csharp.arity(s) for s in found if s.flags & csharp.HAS_CONSTRUCTOR}
        has_default = any(s.kind != "class" or csharp.arity(s) not in with_own for s in found)
        return [()] if has_default else []
