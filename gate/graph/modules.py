"""Looking a name up in a module: its own, through star imports, or as a submodule."""

from collections.abc import Iterator
from typing import NamedTuple

from gate.graph.sources import Sources
from gate.graph.values import UNKNOWN, Missing, Module, Value
from gate.syntax import facts
from gate.syntax.facts import Expr
from gate.syntax.language import Absent, Located, Resolver
from gate.syntax.registry import language_for

UNNAMED_EXPORTS = ("default", facts.WHOLE_MODULE)


class Binding(NamedTuple):
    """An expression, and the file in which it gives a name its value."""

    path: str
    expr: Expr


class Modules:
    """Finds modules, and the names that they offer."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def locate(self, importer: str, specifier: str) -> Value:
        found = self._sources.resolver(importer).locate(importer, specifier)
        if isinstance(found, Located):
            return Module(found, self._sources.language(importer).family)
        if found.provided:
            return UNKNOWN
        doubt = found.doubt or (self.doubt(found.package) if found.package else "")
        return Missing(specifier, None, doubt, found.foreign, found.expected)

    def submodule(self, importer: str, module: Module, name: str) -> Module | Absent:
        if not module.located.folders:
            return Absent()
        found = self._sources.resolver(importer).submodule(module.located, name)
        return Module(found, module.family) if isinstance(found, Located) else found

    def offered(self, path: str) -> dict[str, Expr]:
        """The names that others may import from a file itself."""
        outline = self._sources.facts(path).outline
        if outline.exports is None:
            return outline.members[""]
        language = language_for(path)
        if language and path.endswith(language.declaration_files):
            return {**outline.members[""], **outline.exports}
        return outline.exports

    def doubt(self, path: str, name: str | None = None) -> str:
        """Why a file may hold a name that gate does not see in it."""
        outline = self._sources.facts(path).outline
        if outline.skipped:
            return f"{path} was not parsed"
        if outline.doubt:
            return f"{path} {outline.doubt}"
        return self._sources.damage(path, name) if name else ""

    def through_stars(self, path: str, name: str) -> tuple[list[Binding], str]:
        """The bindings of a name that star imports bring to a file, and any doubt about them."""
        found: list[Binding] = []
        doubt = ""
        if not self._sources.facts(path).outline.stars or (
            name in UNNAMED_EXPORTS and self._sources.language(path).has_exports
        ):
            return found, doubt
        resolver, seen, pending = self._sources.resolver(path), {path}, [path]
        while pending:
            importer = pending.pop()
            for specifier, source in self._stars(importer):
                if source is None:
                    doubt = doubt or f"{importer} takes every name from `{specifier}`"
                elif source not in seen and self._star_gives(resolver, source, name):
                    seen.add(source)
                    if (expr := self.offered(source).get(name)) is not None:
                        found.append(Binding(source, expr))
                    elif name in (self._sources.facts(source).outline.listed or ()):
                        found.append(Binding(source, facts.OPAQUE))
                    else:
                        doubt = doubt or self.doubt(source, name)
                        # A star also brings the submodules that happen to be loaded.
                        if resolver.may_bind_submodule(source, name):
                            doubt = doubt or f"{source} may have loaded it"
                        pending.append(source)
        return found, doubt

    def names(self, path: str) -> set[str]:
        """Every name that a file offers, or might through its star imports."""
        found: set[str] = set()
        seen, pending = {path}, [path]
        while pending:
            source = pending.pop()
            found.update(self.offered(source), self._sources.facts(source).outline.listed or ())
            fresh = {target for _, target in self._stars(source) if target} - seen
            seen |= fresh
            pending += fresh
        return found

    def _stars(self, path: str) -> Iterator[tuple[str, str | None]]:
        for specifier in self._sources.facts(path).outline.stars:
            found = self._sources.resolver(path).locate(path, specifier)
            yield specifier, found.path if isinstance(found, Located) else None

    def _star_gives(self, resolver: Resolver, path: str, name: str) -> bool:
        outline = self._sources.facts(path).outline
        if outline.listed is not None:
            return name in outline.listed
        return outline.exports is not None or resolver.star_takes(name, outline.members[""])
