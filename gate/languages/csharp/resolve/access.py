"""What `value.Name` is in C#, and what its absence proves where any library can extend a type."""

from dataclasses import replace

from gate.graph.signatures import Callee
from gate.graph.typed_members import ANY, Site, Want
from gate.graph.values import UNKNOWN, Definition, Foreign, Missing, Object, Value, exists
from gate.languages import csharp
from gate.languages.csharp import library
from gate.languages.csharp.resolve.extensions import CSharpExtensions, unsure
from gate.languages.csharp.resolve.members import OUTSIDE_INTERFACE

_UNWRAPPING = ("Value", "GetValueOrDefault")
_PLAIN_TYPES = ("string", "[]", "IEnumerable", "List", "IList", "IReadOnlyList")
_BY_INTERFACE = "an interface from outside may bring an extension method"


class CSharpAccess(CSharpExtensions):
    def step(self, site: Site, value: Value, name: str, want: Want) -> Value:
        if isinstance(value, Definition) and not self.is_type(value):
            return UNKNOWN
        found = super().step(site, value, name, want)
        if not isinstance(found, Missing) or found.doubt:
            return found
        if isinstance(value, Object) and want.call:
            if OUTSIDE_INTERFACE in self.lineage(value.path, value.name).outside:
                return Missing(name, value, _BY_INTERFACE, foreign=True)
            return replace(found, foreign=found.foreign or self._may_be_extended(site))
        return replace(found, foreign=found.foreign or may_be_hidden(value))

    def class_member(self, site: Site, holder: Object | Definition, name: str, want: Want) -> Value:
        found = self.written_member(holder, name, want)
        is_loose = isinstance(holder, Object) and holder.how == "bound"
        if is_loose and name in _UNWRAPPING and self.is_kind(holder, "struct", "enum"):
            # It may be nullable, and then this is the wrapper's member.
            return UNKNOWN if found or want.call else Object(holder.path, holder.name, "bound")
        is_asked = want.kind != "type" and (want.call or found is None)
        extension = self.extension(site, holder, name, want) if is_asked else None
        rival = extension if extension and self.fits(extension, want.call) else None
        if found and self.fits(found, want.call) and self.is_accessible(site, found):
            # By the types of its arguments, it may be the extension that is called.
            differs = rival and self.result_of(rival, want.call) != self.result_of(found, want.call)
            return unsure(found) if differs else found
        if rival or (extension and not found):
            return self._beside_outside_bases(holder, rival or extension or UNKNOWN, want)
        # The grammar cannot tell a type from a value in a pattern, or before a `<`.
        other = None if found or want.call else self.find_member(holder, name, ANY)
        if other and (want.kind == "type") != self.is_type(other):
            return other
        return super().class_member(site, holder, name, want)

    def _beside_outside_bases(self, holder: Object | Definition, found: Value, want: Want) -> Value:
        """A member of a base that gate cannot see would come before an extension."""
        if not self.lineage(holder.path, holder.name).doubt:
            return found
        return unsure(found) if self.fits(found, want.call) else UNKNOWN

    def written_member(self, holder: Object | Definition, name: str, want: Want) -> Value | None:
        """An attribute may be written without its suffix."""
        found = self.find_member(holder, f"{name}Attribute", want) if "@" in want.detail else None
        return found or self.find_member(holder, name, want)

    def absent_member(
        self, site: Site, holder: Object | Definition, name: str, want: Want
    ) -> Value:
        absent = super().absent_member(site, holder, name, want)
        if not isinstance(absent, Missing):
            return absent
        classes = filter(None, self.lineage(holder.path, holder.name).classes)
        wholes = [self.declarations(*entry) for entry in classes]
        unread = (self.hidden(path, name) for parts in wholes for path, _ in parts)
        # Where a partial class has one part, the other may be a file that git ignores.
        is_half = any(self.flags(Definition(*p[0])) & csharp.PARTIAL for p in wholes if not p[1:])
        doubt = absent.doubt or next(filter(None, unread), "")
        return Missing(name, holder, doubt, foreign=absent.foreign or is_half)

    def foreign_member(self, site: Site, holder: Foreign, name: str, want: Want) -> Value:
        known = super().foreign_member(site, holder, name, want)
        if known is not UNKNOWN or want.kind == "type":
            return known
        is_library = library.LIBRARY_METHODS.fullmatch(name)
        is_ours = holder.name in _PLAIN_TYPES and not is_library
        is_ours = is_ours and not self._may_be_extended(site, "System")
        found = self.extension(site, holder, name, want)
        if found and (is_ours or self.fits(found, want.call)):
            return unsure(found) if is_library else found
        doubt = "" if is_ours else "its type is from outside, and may have it"
        return Missing(name, None, doubt, foreign=True) if want.call else UNKNOWN

    def _may_be_extended(self, site: Site, harmless: str = "") -> bool:
        """Whether a library may have an extension method for just any type in sight."""
        if self.projects.homes(site.path) and not self.projects.is_closed(site.path):
            return True
        names = self.outside_usings(site)
        return not all(library.is_reserved(name) and name.startswith(harmless) for name in names)

    def outside_usings(self, site: Site) -> list[str]:
        usings = (u for _, found in self.spaces.around(site) for u in found if u.alias == "*")
        return [
            using.spelled
            for using in usings
            if library.is_reserved(using.spelled) or not exists(self.brought(site, using))
        ]

    def callee(self, value: Value) -> Callee | None:
        callee = super().callee(value)
        if callee is None or callee.doubt or not isinstance(value, Definition):
            return callee
        holder = value.through
        if self.is_class(value):
            return callee._replace(doubt=self.why_open(value))
        if not isinstance(holder, Object):
            return callee
        if holder.how == "bound":
            return callee._replace(doubt="it may be another method of that name")
        has_interface = OUTSIDE_INTERFACE in self.lineage(holder.path, holder.name).outside
        is_library = library.LIBRARY_METHODS.fullmatch(value.name.rpartition(".")[2])
        return callee._replace(doubt=_BY_INTERFACE) if has_interface and is_library else callee


def perhaps_hidden(cls: Definition) -> Definition:
    """Mark a type whose name may be meant for an inherited member that gate cannot see."""
    return replace(cls, through=Definition(*cls.key))


def may_be_hidden(value: Value) -> bool:
    return isinstance(value, Definition) and value == perhaps_hidden(value)
