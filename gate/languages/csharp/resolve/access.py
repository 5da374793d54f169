"""What `value.Name` is in C#, and what its absence proves where any library can extend a type."""

from dataclasses import replace

from gate.graph.members import Site, Want
from gate.graph.values import UNKNOWN, Definition, Foreign, Missing, Object, Value, exists
from gate.languages.csharp import library
from gate.languages.csharp.resolve.extensions import CSharpExtensions, unsure
from gate.languages.csharp.resolve.members import OUTSIDE_INTERFACE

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

    def written_member(self, holder: Object | Definition, name: str, want: Want) -> Value | None:
        """An attribute may be written without its suffix."""
        found = (
            self.members.find_member(holder, f"{name}Attribute", want)
            if "@" in want.detail
            else None
        )
        return found or self.members.find_member(holder, name, want)

    def foreign_member(self, site: Site, holder: Foreign, name: str, want: Want) -> Value:
        known = super().foreign_member(site, holder, name, want)
        if known is not UNKNOWN or want.kind == "type":
            return known
        is_library = library.LIBRARY_METHODS.fullmatch(name)
        is_ours = holder.name in _PLAIN_TYPES and not is_library
        is_ours = is_ours and not self._may_be_extended(site, "System")
        found = self.extension(site, holder, name, want)
        if found and (is_ours or self.calls.fits(found, want.call)):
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


def perhaps_hidden(cls: Definition) -> Definition:
    """Mark a type whose name may be meant for an inherited member that gate cannot see."""
    return replace(cls, through=Definition(*cls.key))


def may_be_hidden(value: Value) -> bool:
    return isinstance(value, Definition) and value == perhaps_hidden(value)
