"""Finding a declaration among the files of a Go package, and of its different builds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from gate.graph.sources import Sources
from gate.graph.values import Definition, Missing, Object
from gate.languages.go import headers
from gate.languages.go.resolve.packages import Packages
from gate.syntax import facts


class _Variant(NamedTuple):
    """One build's declaration of a name. The least is the likeliest."""

    is_apart: bool  # no build takes both it and its user
    is_unusual: bool
    age: int
    path: str
    name: str


class Declarations:
    """Finds which file of a package declares a name."""

    def __init__(self, sources: Sources, packages: Packages) -> None:
        self._sources, self._packages = sources, packages
        self._variants = cache(self._find_variants)

    def top(self, user: str, files: tuple[str, ...], name: str) -> Definition | None:
        return self.search(user, files, name, lambda path: self.member(path, "", name))

    def search(
        self, user: str, files: tuple[str, ...], name: str, take: Callable[[str], str | None]
    ) -> Definition | None:
        """The declaration that `take` finds; of several, the one that is built with the user."""
        header = self._packages.header
        plain = [p for p in self._packages.declaring(name, files) if not header(p).constraint]
        own = [user] if user in files else []
        if found := next((Definition(p, n) for p in (*own, *plain) if (n := take(p))), None):
            return found
        holding = self._sources.containing([name], filter(self._sources.key, files))
        self._sources.load(holding)
        ranked = [
            _Variant(
                not headers.can_meet([header(user).constraint, header(path).constraint]),
                not headers.is_usual(header(path).constraint),
                -headers.newest_release(header(path).constraint),
                path,
                symbol,
            )
            for path in holding
            if (symbol := take(path))
        ]
        best = min(ranked, default=None)
        return best and Definition(best.path, best.name)

    def member(self, path: str, owner: str, name: str) -> str | None:
        expr = self._sources.facts(path).outline.members.get(owner, {}).get(name)
        return facts.subject(expr) if expr and facts.root(expr) == facts.SYMBOL else None

    def variants(self, value: Definition | Object) -> list[Definition]:
        """The declarations of the same name that other builds have in its place."""
        path, packages = value.path, self._packages
        is_chosen = packages.header(path).constraint and packages.is_built(path)
        return self._variants(path, value.name) if is_chosen else []

    def _find_variants(self, path: str, name: str) -> list[Definition]:
        files = self._packages.beside(path, path)
        others = (
            p for p in self._sources.containing([name.rpartition(".")[2]], files) if p != path
        )
        return [Definition(p, name) for p in others if name in self._sources.facts(p).named]

    def missing(self, absent: Missing, folder: str, files: Sequence[str]) -> Missing:
        """A name that a package lacks, with any reason to think that it has it after all."""
        name = absent.name
        holding = self._sources.containing([name], filter(self._sources.key, files))
        damage = next(filter(None, (self._sources.damage(path, name) for path in holding)), "")
        doubt = absent.doubt or damage or self._packages.unread(folder)
        return replace(absent, doubt=doubt, expected=self._packages.ignored(folder))
