"""How PHP finds a class, a function or a constant by its full name, and a file by its path."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Self

from gate.graph.members import Site, Want
from gate.graph.sources import Sources
from gate.graph.values import BOUND, UNKNOWN, Definition, ImportEdge, Module, Value
from gate.languages.php import names
from gate.languages.php.names import CLASS, HERE, Name
from gate.languages.php.native import is_native
from gate.languages.php.resolve.absence import PhpAbsence, namespace
from gate.languages.php.resolve.spellings import other_spellings
from gate.languages.php.resolve.typing_rules import PhpCalls, PhpTypeMembers
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Import
from gate.syntax.language import Affected, Language, Located

_INCLUDES = ("require", "require_once", "include", "include_once")


class PhpLookup(PhpAbsence):
    MEMBERS = PhpTypeMembers
    CALLS = PhpCalls

    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self._places = cache(self._declarations)

    def name(self, site: Site, name: str, want: Want) -> Value:
        if "/" not in site.space:  # asked from outside the code, as of a name that is imported
            return self._top(site, name)
        full = Name.placed(site.space, site.container)
        return self._part(site.path, full, full.full.count("\\") + 2 - full.written)

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        if "/" not in site.space:
            return UNKNOWN
        full = Name.placed(site.space, site.container)
        return self._part(site.path, full, module.located.name.count("\\") + 2)

    def _top(self, site: Site, name: str) -> Value:
        if expr := self.table(site.path, "").get(name):
            return self.imported(site.path, expr)
        return self._declared(site.path, Name(CLASS, names.within(site.space, name))) or UNKNOWN

    def _part(self, user: str, name: Name, count: int) -> Value:
        """What the first parts of a name are: a namespace, until they are all there."""
        parts = name.full.split("\\")
        if count < len(parts):
            return namespace("\\".join(parts[:count]))
        found = self._declared(user, name)
        if found is None and name.manner == names.BARE:
            name = name._replace(full=name.leaf)
            found = self._declared(user, name)
        if found is not None:
            return found
        if name.manner == names.DOCUMENTED or (not name.space and is_native(name.kind, name.leaf)):
            return UNKNOWN
        if name.manner == names.IMPORTED and self._is_used(user, name):
            return UNKNOWN  # it is reported where it fails
        return self._absent(user, name)

    def _is_used(self, user: str, name: Name) -> bool:
        named, prefix = self.own(user, "named"), f" {name.full.lower()}\\"
        return (
            name.key in named or any(prefix in key for key in named) or bool(self._files(name.full))
        )

    def _declared(self, user: str, name: Name) -> Value | None:
        places = self._places(name.kind, name.full)
        if user in places:
            return Definition(user, places[user])
        if not places:
            return None
        ranked = sorted(((self._rank(user, name, p) if len(places) > 1 else ()), p) for p in places)
        path = ranked[0][1]
        if self._only_stands_in(user, name, path):
            return UNKNOWN
        return (
            BOUND if ranked[1:] and ranked[0][0] == ranked[1][0] else Definition(path, places[path])
        )

    def _declarations(self, kind: str, full: str) -> dict[str, str]:
        name = Name(kind, full)
        files = self.sources.declaring(name.leaf.lower(), "php")
        if name.space and files:
            files = sorted(set(files) & set(self._files(name.space)))
        self.sources.load(files)
        return {p: symbol for p in files if (symbol := self.own(p, "declared").get(name.key))}

    def _rank(self, user: str, name: Name, path: str) -> tuple[int, ...]:
        is_included = any(edge.target == path for edge in self._includes(user))
        shared = sum(paths.is_within(path, folder) for folder in paths.ancestors(user))
        return not is_included, self._composer.rank(user, name.full, path), -shared

    def _only_stands_in(self, user: str, name: Name, path: str) -> bool:
        """A polyfill, a stub for an editor or a fake for tests is not what the product runs."""
        if not name.space and is_native(name.kind, name.leaf):
            is_polyfill = name.leaf in self.sources.facts(path).outline.probes
            if is_polyfill or name.kind == CLASS:
                return True
        is_aside = self._is_aside(path) and not self._is_aside(user)
        return is_aside and (name.kind != CLASS or not self._composer.claiming(name.full))

    def names_in(self, module: Module) -> Iterable[str]:
        return map(paths.stem, self._files(module.located.name))

    # Files.

    def module(self, site: Site, specifier: str) -> Value:
        """A path that is not fixed to the file's folder depends on where PHP was started."""
        folder, is_fixed = paths.parent(site.path), specifier.startswith(HERE)
        relative = f".{specifier.removeprefix(HERE)}" if is_fixed else specifier
        options = [
            paths.join(start, relative) for start in ([folder] if is_fixed else [folder, ""])
        ]
        expected = tuple(path for path in options if not paths.escapes(path))
        if found := next((p for p in expected if p in self.sources.snapshot.entries), None):
            return Module(Located(found), "php")
        if not expected or "vendor" in expected[0].split("/"):
            return UNKNOWN
        return self._absent_file(site.path, expected, "" if is_fixed else relative)

    def _includes(self, path: str) -> Iterator[ImportEdge]:
        for item in self.sources.facts(path).imports:
            found = self.evaluate(path, item.expr) if item.expr[0] == facts.MODULE else None
            if isinstance(found, Module) and found.located.path:
                yield ImportEdge(found.located.path, item.when, item)

    def imports(self, path: str) -> Iterator[ImportEdge]:
        uses = [(Name.of(item.expr), item) for item in self.sources.facts(path).imports]
        for kind, full, owner, line, start, end, guards in self.own(path, "named").values():
            statement = Import(full, "", "", line, start, end, "runtime", guards, owner, "call")
            uses.append((Name(kind, full), statement))
        uses.sort(key=lambda use: use[1].start)
        for name, statement in uses:
            is_edge = name and (name.kind == CLASS or name.manner == names.IMPORTED)
            found = self._declared(path, name) if name and is_edge else None
            if isinstance(found, Definition) and found.path != path:
                yield ImportEdge(found.path, "runtime", statement)
        yield from (edge for edge in self._includes(path) if edge.target != path)

    def unit(self, path: str) -> str | None:
        """Code outside any namespace is mostly scripts, which tie everything together."""
        return None if self._is_aside(path) else self.site(path, "").space or None

    def files_in(self, unit: str) -> Sequence[str]:
        files = self._files(unit)
        self.sources.load(files)
        return [path for path in files if self.unit(path) == unit]

    def affected(self, base: Self, changed: Sequence[str]) -> Affected:
        old, new = base.sources.snapshot, self.sources.snapshot
        words = {paths.basename(p) for p in changed if (p in old.entries) != (p in new.entries)}
        includers = self.sources.containing(_INCLUDES, self.sources.family("php")) if words else []
        modules = set(self.sources.containing(words, includers))
        modules |= other_spellings(base, self, changed)
        words = set()
        for path in filter(base.sources.key, changed):
            before, after = base.own(path, "adapted"), self.own(path, "adapted")
            if before != after:
                owners = {*before, *after}
                tables = (side.table(path, owner) for side in (base, self) for owner in owners)
                words |= {n for table in tables for n, e in table.items() if e[0] != facts.SYMBOL}
        if any(map(self.language.settings.search, changed)):
            before, after = (
                {f: p[:2] for f, p in side._composer.packages.items()} for side in (base, self)
            )
            if before != after:
                return Affected(folders=frozenset([""]))
        return Affected(frozenset(modules), frozenset(words))


LOOKUP = PhpLookup
