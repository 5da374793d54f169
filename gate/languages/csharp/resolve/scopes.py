"""The namespaces around a place in C#, from the inside, and what their usings bring."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gate.graph.members import Site, Want
from gate.graph.values import (
    BOUND,
    UNKNOWN,
    Definition,
    Foreign,
    Missing,
    Module,
    Object,
    Value,
    exists,
)
from gate.languages import csharp
from gate.languages.csharp import IN_USING, library
from gate.languages.csharp.resolve.spaces import FAMILY, Spaces
from gate.languages.csharp.resolve.wants import spellings, type_arity
from gate.syntax import facts
from gate.syntax.facts import Expr
from gate.syntax.language import Located

if TYPE_CHECKING:
    from gate.languages.csharp.resolve.lookup import CSharpLookup

_EVERYWHERE = "*"


class Using(NamedTuple):
    """One `using` directive, written in a file or declared by its project."""

    path: str  # a file in which its expression can be evaluated; "" for any
    expr: Expr
    alias: str  # "*" where it has none
    is_static: bool

    @property
    def spelled(self) -> str:
        return ".".join(facts.parts(self.expr))


class Level(NamedTuple):
    """A namespace around some code, with the usings that are written in it."""

    space: str
    usings: list[Using]


class Scopes:
    """Finds the names that no enclosing class has: in namespaces, aliases and usings."""

    def __init__(self, lookup: "CSharpLookup", spaces: Spaces) -> None:
        self._lookup, self._spaces, self._projects = lookup, spaces, spaces.projects
        self._levels = cache(self._find_levels)
        self.global_usings = cache(self._global_usings)

    def find(self, site: Site, name: str, want: Want) -> Value | None:
        for space, usings in self.around(site):
            for spelling in spellings(name, want):
                found = None
                if want.kind != "call":
                    found = self._aliased(site, usings, spelling, want)
                    found = found or self._in_space(site, space, spelling, want)
                if found := found or self._through_usings(site, usings, spelling, want):
                    return found
        return None

    def member_of(self, site: Site, module: Module, name: str, want: Want) -> Value:
        space = module.located.name
        for spelling in spellings(name, want):
            if found := self._in_space(site, space, spelling, want):
                return found
        if want.kind == "value" and self._spaces.type_in(site.path, space, name, None):
            return UNKNOWN  # a generic type, where the grammar saw an expression
        # Anyone can add to a namespace, so a new name is wrong only where all of them are known.
        root = space.partition(".")[0].lower()
        is_shared = library.is_reserved(space) or any(
            p.partition(".")[0] == root for p in self._projects.packages(site.path)
        )
        return Missing(name, module, foreign=is_shared or not self._projects.is_closed(site.path))

    def _in_space(self, site: Site, space: str, name: str, want: Want) -> Value | None:
        if found := self._spaces.type_in(site.path, space, name, _arity(want)):
            return found
        inner = f"{space}.{name}" if space else name
        is_space = not want.detail and self._spaces.exists(inner)
        return Module(Located(name=inner), FAMILY) if is_space else None

    def _aliased(self, site: Site, usings: list[Using], name: str, want: Want) -> Value | None:
        values = {self.brought(site, u) for u in usings if u.alias == name and not _arity(want)}
        if len(values) != 1:
            return BOUND if values else None
        (value,) = values
        # A broken using is reported where it stands.
        return value if isinstance(value, Definition | Module | Object | Foreign) else BOUND

    def _through_usings(
        self, site: Site, usings: list[Using], name: str, want: Want
    ) -> Value | None:
        members, arity = self._lookup.members, _arity(want)
        found: list[Value | None] = []
        may_be_type = want.kind != "call" and self._spaces.marked(name)
        for using in (u for u in usings if u.alias == "*" and (u.is_static or may_be_type)):
            source = self.brought(site, using)
            if isinstance(source, Module):
                found.append(self._spaces.type_in(site.path, source.located.name, name, arity))
            elif isinstance(source, Definition | Object) and using.is_static:
                member = members.find_member(Definition(source.path, source.name), name, want)
                found.append(member if member and members.is_accessible(site, member) else None)
        values = list(dict.fromkeys(filter(None, found)))
        fitting = [value for value in values if self._lookup.calls.fits(value, want.call)]
        if len(fitting) == 1 or not values:
            return next(iter(fitting), None)
        return UNKNOWN if fitting or self.static_doubt(site) else values[0]

    def static_doubt(self, site: Site) -> str:
        for using in (using for using in self.usings_at(site) if using.is_static):
            source = self.brought(site, using)
            if (
                not isinstance(source, Definition | Object)
                or self._lookup.lineage(source.path, source.name).doubt
            ):
                return f"`using static {using.spelled}` may supply it"
        return ""

    def may_be_extended(self, site: Site, harmless: str = "") -> bool:
        """Whether a library may have an extension method for just any type in sight."""
        if self._projects.homes(site.path) and not self._projects.is_closed(site.path):
            return True
        names = self.outside_usings(site)
        return not all(library.is_reserved(name) and name.startswith(harmless) for name in names)

    def outside_usings(self, site: Site) -> list[str]:
        usings = (using for using in self.usings_at(site) if using.alias == "*")
        return [
            using.spelled
            for using in usings
            if library.is_reserved(using.spelled) or not exists(self.brought(site, using))
        ]

    def brought(self, site: Site, using: Using) -> Value:
        """What a using names."""
        lookup, path = self._lookup, using.path or site.path
        return lookup.memo.once(
            (path, using.expr), lambda: lookup.evaluate(path, using.expr), UNKNOWN
        )

    def around(self, site: Site) -> list[Level]:
        return self._levels(site.path, site.space, site.container == IN_USING)

    def usings_at(self, site: Site) -> Iterator[Using]:
        return (using for level in self.around(site) for using in level.usings)

    def usings_in(self, path: str, level: str = _EVERYWHERE) -> list[Using]:
        return [
            Using(path, item.expr, item.alias, item.use.startswith("static"))
            for item in self._lookup.sources.facts(path).imports
            if item.use.partition(" ")[2] == level
        ]

    def _find_levels(self, path: str, space: str, is_in_using: bool) -> list[Level]:
        """Each namespace from the inside, with its usings. A using sees none beside it."""
        levels = []
        parts = space.split(".") if space else []
        for count in range(len(parts), -1, -1):
            level = ".".join(parts[:count])
            usings = self.usings_in(path, level)
            usings += [] if level else self.global_usings(self._projects.homes(path))
            levels.append(Level(level, [] if is_in_using and level == space else usings))
        return levels

    def _global_usings(self, homes: frozenset[str]) -> list[Using]:
        files, homes_of = self._spaces.marked(csharp.GLOBAL_USING), self._projects.homes
        shared = [path for path in files if homes_of(path) & homes or homes_of(path) == homes]
        root = facts.placed(facts.TYPE, "", IN_USING)
        items = (using for home in sorted(homes) for using in self._projects.all[home].usings)
        return [
            *(using for path in shared for using in self.usings_in(path)),
            *(
                Using("", (root, *u.name.split(".")), u.alias or "*", u.is_static)
                for u in items
                if all(part.isidentifier() for part in u.name.split("."))
            ),
        ]


def _arity(want: Want) -> int | None:
    return None if want.kind == "any" else type_arity(want)
