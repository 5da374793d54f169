"""C#'s namespaces: the types in each, and the parts of a type."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from gate.graph.sources import Sources
from gate.graph.values import BOUND, Definition, Value
from gate.languages import csharp
from gate.languages.csharp import ARITY, PARTIAL, PRIVATE
from gate.languages.csharp.resolve.projects import MARKUP, Projects
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import facts

FAMILY = "csharp"


class _Candidate(NamedTuple):
    """A file that declares a type. The least is the one that a name means."""

    distance: int
    folders_apart: int
    path: str


class Spaces:
    """Finds the types that a snapshot's namespaces hold, as each project sees them."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.projects = Projects(sources.snapshot)
        self.exists = cache(self._exists)
        self.declarations = cache(self._declarations)
        self._declared = cache(self._declared_as)

    def own(self, path: str, key: str) -> Sequence[Any]:
        """What the reader noted for this lookup alone."""
        found: Sequence[Any] = (self._sources.facts(path).outline.own or {}).get(key, ())
        return found

    def marked(self, mark: str) -> list[str]:
        return self._sources.declaring(mark, FAMILY)

    def hidden(self, path: str, name: str) -> str:
        """Why a file may declare a name that gate did not read."""
        is_unread = name in self.own(path, "unread")
        reason = f"a branch of an `#if` in {paths.basename(path)} was not read" if is_unread else ""
        return reason or self._sources.damage(path, name)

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

    def type_in(self, user: str, space: str, name: str, arity: int | None) -> Value | None:
        ranked = sorted(
            _Candidate(distance, -_shared(user, path), path)
            for path, flags in self._declared(space, name)
            if arity in (None, flags // ARITY)
            and (distance := self.distance(user, path, flags)) is not None
        )
        if not ranked:
            return None
        # Where projects decide, folders do not.
        width = 1 if self.projects.homes(user) and ranked[0].distance < 2 else 2
        rivals = {
            self.declarations(r.path, name)[0] for r in ranked if r[:width] == ranked[0][:width]
        }
        own = self.declarations(user, name)[0] if any(r.path == user for r in ranked) else None
        return Definition(*(own or min(rivals))) if own or len(rivals) == 1 else BOUND

    def distance(self, user: str, path: str, flags: int) -> int | None:
        if flags & PRIVATE:
            return 0 if user == path else None
        distance = self.projects.distance(user, path)
        is_hidden = distance and not flags & (facts.PUBLIC | PARTIAL) and self.projects.homes(path)
        return (
            None if is_hidden and not self.projects.homes(path) & self._with_friends else distance
        )

    @cached_property
    def _with_friends(self) -> set[str]:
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

    def _declarations(self, path: str, name: str) -> Sequence[SymbolId]:
        top = name.partition(".")[0]
        if name != top:
            parts = (file for file, _ in self.declarations(path, top))
            holding = (f for f in parts if f == path or name in self._sources.facts(f).named)
            return [SymbolId(file, name) for file in holding]
        files, pending = {path}, [path]
        while pending:
            fresh = set(self._other_parts(pending.pop(), name)) - files
            files |= fresh
            pending += fresh
        ordered = sorted(files, key=lambda file: (len(paths.basename(file)), file))
        return [SymbolId(file, name) for file in ordered]

    def _other_parts(self, path: str, name: str) -> Iterator[str]:
        for own, space, flags in self.own(path, "types"):
            if own == name and _is_shared_part(flags):
                for other, theirs in self._declared(space, name):
                    is_alike = _is_shared_part(theirs) and theirs // ARITY == flags // ARITY
                    if is_alike and self.projects.distance(path, other) == 0:
                        yield other


def _is_shared_part(flags: int) -> bool:
    """Whether a type may have parts in other files."""
    return flags & (PARTIAL | PRIVATE) == PARTIAL


def _shared(one: str, other: str) -> int:
    """How many of the folders above one file hold the other too."""
    return len(set(paths.ancestors(one)) & set(paths.ancestors(other)))
