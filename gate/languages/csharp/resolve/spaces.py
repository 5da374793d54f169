"""C#'s namespaces: the types in each, the parts of a type, and the usings that hold at a place."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from gate.graph.members import Site
from gate.graph.sources import Sources
from gate.graph.values import BOUND, Definition, Value
from gate.languages import csharp
from gate.languages.csharp import ARITY, IN_USING, PARTIAL, PRIVATE
from gate.languages.csharp.resolve.projects import MARKUP, Projects
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Expr

FAMILY = "csharp"
_EVERYWHERE = "*"


class Directive(NamedTuple):
    """A `using`."""

    path: str  # a file in which its expression can be evaluated; "" for any
    expr: Expr
    alias: str  # "*" where it has none
    is_static: bool

    @property
    def spelled(self) -> str:
        return ".".join(self.expr[1:])


class Spaces:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.projects = Projects(sources.snapshot)
        self.exists = cache(self._exists)
        self.declarations = cache(self._twins)
        self.levels = cache(self._levels)
        self.global_usings = cache(self._global_usings)
        self._declared = cache(self._declared_as)

    def own(self, path: str, key: str) -> Sequence[Any]:
        """What the reader noted for this lookup alone."""
        found: Sequence[Any] = (self._sources.facts(path).outline.own or {}).get(key, ())
        return found

    def marked(self, mark: str) -> list[str]:
        return self._sources.declaring(mark, FAMILY)

    def _exists(self, space: str) -> bool:
        for path in self.marked(csharp.NAMESPACE + space):
            is_damaged = self._sources.facts(path).outline.damage
            if is_damaged or any(
                f"{n}.".startswith(f"{space}.") for n in self.own(path, "namespaces")
            ):
                return True
        return False

    @cached_property
    def other_sources(self) -> list[str]:
        """Files that gate does not read, and from which a build may make types."""
        return [
            path
            for path in sorted(self._sources.snapshot.entries)
            if path.endswith((*MARKUP, ".cs", ".fs", ".vb")) and not self._sources.key(path)
        ]

    # Types.

    def type_in(self, user: str, space: str, name: str, arity: int | None) -> Value | None:
        ranked = sorted(
            (distance, -_shared(user, path), path)
            for path, flags in self._declared(space, name)
            if arity in (None, flags // ARITY)
            and (distance := self.distance(user, path, flags)) is not None
        )
        if not ranked:
            return None
        # Where projects decide, folders do not.
        width = 1 if self.projects.homes(user) and ranked[0][0] < 2 else 2
        rivals = {
            self.declarations(r[2], name)[0] for r in ranked if r[:width] == ranked[0][:width]
        }
        own = self.declarations(user, name)[0] if any(r[2] == user for r in ranked) else None
        return Definition(*(own or min(rivals))) if own or len(rivals) == 1 else BOUND

    def distance(self, user: str, path: str, flags: int) -> int | None:
        if flags & PRIVATE:
            return 0 if user == path else None
        distance = self.projects.distance(user, path)
        is_hidden = distance and not flags & (facts.PUBLIC | PARTIAL) and self.projects.homes(path)
        return None if is_hidden and not self.projects.homes(path) & self._friendly else distance

    @cached_property
    def _friendly(self) -> set[str]:
        """The projects whose internal types others may see."""
        marked = {
            home for path in self.marked(csharp.FRIENDS) for home in self.projects.homes(path)
        }
        projects = self.projects.all.items()
        return marked | {name for name, p in projects if p.has_friends or not p.is_readable}

    def _declared_as(self, space: str, name: str) -> list[tuple[str, int]]:
        files = self.marked(name)
        if files and space:
            within = set(self.marked(csharp.NAMESPACE + space))
            files = [path for path in files if path in within]
        self._sources.load(files)
        return [
            (path, flags)
            for path in files
            for own, home, flags in self.own(path, "types")
            if (own, home) == (name, space)
        ]

    def _twins(self, path: str, name: str) -> Sequence[SymbolId]:
        top = name.partition(".")[0]
        if name != top:
            parts = (file for file, _ in self.declarations(path, top))
            return [
                SymbolId(f, name)
                for f in parts
                if f == path or name in self._sources.facts(f).named
            ]
        files, pending = {path}, [path]
        while pending:
            fresh = set(self._other_parts(pending.pop(), name)) - files
            files |= fresh
            pending += fresh
        return [
            SymbolId(file, name)
            for file in sorted(files, key=lambda f: (len(paths.basename(f)), f))
        ]

    def _other_parts(self, path: str, name: str) -> Iterator[str]:
        for own, space, flags in self.own(path, "types"):
            if own == name and flags & (PARTIAL | PRIVATE) == PARTIAL:
                for other, theirs in self._declared(space, name):
                    is_alike = (
                        theirs & (PARTIAL | PRIVATE) == PARTIAL
                        and theirs // ARITY == flags // ARITY
                    )
                    if is_alike and self.projects.distance(path, other) == 0:
                        yield other

    # Usings.

    def _levels(
        self, path: str, space: str, is_in_using: bool
    ) -> list[tuple[str, list[Directive]]]:
        """Each namespace from the inside, with its usings. A using sees none beside it."""
        levels = []
        parts = space.split(".") if space else []
        for count in range(len(parts), -1, -1):
            level = ".".join(parts[:count])
            usings = self.usings_in(path, level)
            usings += [] if level else self.global_usings(self.projects.homes(path))
            levels.append((level, [] if is_in_using and level == space else usings))
        return levels

    def around(self, site: Site) -> list[tuple[str, list[Directive]]]:
        return self.levels(site.path, site.space, site.container == IN_USING)

    def usings_in(self, path: str, level: str = _EVERYWHERE) -> list[Directive]:
        return [
            Directive(path, item.expr, item.alias, item.use.startswith("static"))
            for item in self._sources.facts(path).imports
            if item.use.partition(" ")[2] == level
        ]

    def _global_usings(self, homes: frozenset[str]) -> list[Directive]:
        files = self.marked(csharp.GLOBAL_USING)
        shared = [
            f for f in files if self.projects.homes(f) & homes or self.projects.homes(f) == homes
        ]
        root = facts.placed(facts.TYPE, "", IN_USING)
        items = (using for home in sorted(homes) for using in self.projects.all[home].usings)
        return [
            *(using for path in shared for using in self.usings_in(path)),
            *(
                Directive("", (root, *u.name.split(".")), u.alias or "*", u.is_static)
                for u in items
                if all(part.isidentifier() for part in u.name.split("."))
            ),
        ]


def _shared(one: str, other: str) -> int:
    """How many of the folders above one file hold the other too."""
    return len(set(paths.ancestors(one)) & set(paths.ancestors(other)))
