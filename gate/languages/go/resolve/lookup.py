"""How Go finds a name: the file's imports, its package, then the packages imported with a dot."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Self

from gate.graph.members import Site, Want
from gate.graph.signatures import Callee
from gate.graph.sources import Sources
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Module, Object, Value
from gate.languages.go import MAKERS, headers
from gate.languages.go.modules import Modules, likely_names
from gate.languages.go.resolve.packages import is_test
from gate.languages.go.resolve.types import MADE, GoTypes
from gate.languages.go.resolve.typing_rules import GoCalls, GoTypeMembers
from gate.support import paths
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import Expr, Reference
from gate.syntax.language import Affected, Language, Located

_BUILT_IN = word_set(
    """
    append cap clear close complex copy delete false imag iota len make max min new panic print
    println real recover true
    """
)


class GoLookup(GoTypes):
    MEMBERS = GoTypeMembers
    CALLS = GoCalls
    DEPENDS_BY_USE = False

    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self._modules = Modules(sources.snapshot)
        self._locate = cache(self._modules.locate)
        self._qualifiers = cache(self._find_qualifiers)
        self._roots = cache(self._find_roots)

    def name(self, site: Site, name: str, want: Want) -> Value:
        path, files = site.path, self.files_beside(site.path, site.path)
        if name in self._qualifiers(path) and not self.declared(path, "", name):
            return self._qualifiers(path)[name]
        if name in _BUILT_IN:
            # Nearly every file holds these words, so only the likely ones are read.
            found = self._top(path, (path, *self.packages.declaring(name, files)), name)
            return found or (Foreign("func", (MADE,)) if name in MAKERS else BOUND)
        if found := self._top(path, files, name):
            return found
        doubt = "cgo may supply it" if name.startswith(("_C", "_cgo")) else ""
        dotted = (item for item in self.sources.facts(path).imports if item.alias == "*")
        for item in dotted if name[:1].isupper() else ():
            source = self.module(site, item.module)
            other = self.step(site, source, name, want)
            if isinstance(other, Definition):
                return other
            is_unsure = not isinstance(other, Missing) or other.doubt or other.expected
            doubt = doubt or (f"`{item.module}` may supply it" if is_unsure else "")
        folder = paths.parent(path)
        holder = None if want.kind == "value" and name.islower() else self._package(folder)
        is_foreign = bool(doubt) or (not want.call and self._has_unnamed_import(path))
        return self.missing(Missing(name, holder, doubt, is_foreign), folder, files)

    def _top(self, user: str, files: tuple[str, ...], name: str) -> Definition | None:
        return self.search(user, files, name, lambda path: self.declared(path, "", name))

    # Imports.

    def module(self, site: Site, specifier: str) -> Value:
        folder, is_own, is_provided = self._locate(paths.parent(site.path), specifier)
        if (
            folder is not None
            and specifier != "unsafe"
            and self._holds_a_package(site.path, folder)
        ):
            return self._package(folder)
        if is_provided:
            return UNKNOWN
        if folder is None or not is_own:
            is_near = self._modules.declares(specifier)
            doubt = "a go.work that is not committed may supply it" if is_near else ""
            return Missing(specifier, None, doubt, foreign=True)
        expected = (
            paths.child(folder, f"{paths.basename(specifier)}.go"),
            *self.packages.ignored(folder),
        )
        return Missing(specifier, None, self.packages.may_be_generated(folder), expected=expected)

    def _holds_a_package(self, user: str, folder: str) -> bool:
        """An external test may import a package that has nothing but tests."""
        return bool(self.packages.name(folder)) or (is_test(user) and paths.parent(user) == folder)

    def _package(self, folder: str) -> Module:
        return Module(Located(folders=(folder,), name=self._modules.import_path(folder)), "go")

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        if not module.located.folders:
            return Foreign(f"{module.located.name}.{name}")
        (folder,) = module.located.folders
        files = self.packages.seen_from(site.path, folder, self._package_name(site.path, folder))
        found = self._top(site.path, files, name) if name[:1].isupper() else None
        return found or self.missing(Missing(name, module), folder, files)

    def _package_name(self, user: str, folder: str) -> str:
        own = self.packages.header(user).package
        return self.packages.name(folder) or own.removesuffix("_test")

    def _find_qualifiers(self, path: str) -> dict[str, Value]:
        """The names that a file's imports bind. That of a package from outside is a guess."""
        guessed: dict[str, Value] = {}
        sure: dict[str, Value] = {}
        for item in self.sources.facts(path).imports:
            if item.use == "package" or item.alias in ("", "*"):
                continue
            value = self.module(self.site(path, ""), item.module)
            if isinstance(value, Module):
                sure[self.import_name(path, item.expr, item.alias, item.use)] = value
                continue
            outside = Module(Located(name=item.module), "go")
            if item.use != "implied":
                sure[item.alias] = outside
            else:
                guessed = dict.fromkeys(likely_names(item.module), outside) | guessed
                guessed[item.alias] = outside
        return guessed | sure

    def import_name(self, path: str, expr: Expr, alias: str, use: str) -> str:
        if use != "implied":
            return alias
        value = self.evaluate(path, expr)
        if isinstance(value, Module):
            return self._package_name(path, value.located.folders[0])
        return next((name for name in likely_names(expr[1]) if name in self._roots(path)), alias)

    def _find_roots(self, path: str) -> set[str]:
        """The names that a file puts before a dot."""
        exprs = (use.expr for use in self.sources.facts(path).references)
        return {e[1] for e in exprs if facts.is_named(e) and e[2:] and facts.is_name(e[2])}

    def _has_unnamed_import(self, path: str) -> bool:
        """Go allows no unused import, so one whose guessed name is unused has another."""
        imports = (item for item in self.sources.facts(path).imports if item.use == "implied")
        outside = (i for i in imports if not isinstance(self.evaluate(path, i.expr), Module))
        names = [self.import_name(path, item.expr, item.alias, item.use) for item in outside]
        used = self._roots(path) | {"C"}
        return len(used.intersection(names)) < len(names)

    def depended_on(self, path: str, expr: Expr, written: int) -> Iterable[str]:
        value = self.evaluate(path, expr)
        return self.packages.product(value.located.folders[0]) if isinstance(value, Module) else ()

    def names_in(self, module: Module) -> Iterable[str]:
        files = (
            path for folder in module.located.folders for path in self.packages.product(folder)
        )
        return (n for path in files for n in self.table(path, "") if self.declared(path, "", n))

    # Builds.

    def doubt(
        self,
        base: Self,
        path: str,
        use: Reference,
        cause: Missing | Callee,
        before: Value | None,
        position: int,
    ) -> str:
        if _is_passed_over(path):
            return "the go command passes over this file"
        if before is None and headers.needs_another_compiler(self.packages.header(path).constraint):
            return "only another compiler builds this file, with a library of its own"
        if not isinstance(cause, Missing):
            return ""
        if before is None and not self.packages.is_built(path):
            return "it may be built with other files that are ignored"
        if isinstance(before, Module) and facts.is_named(use.expr):
            return "an import may bind that name" if self._has_unnamed_import(path) else ""
        # A generator that is asked for the same as before does not replace handwritten code.
        was_handwritten = (
            isinstance(before, Definition) and not base.packages.header(before.path).is_generated
        )
        for folder in self._searched(path, cause) if use.expr[0] != facts.MODULE else ():
            found = self.packages.generators(folder)
            if found and not (was_handwritten and found == base.packages.generators(folder)):
                return f"{next(iter(found))} may generate it"
        return ""

    def _searched(self, path: str, missing: Missing) -> list[str]:
        """The folders in which a name was looked for."""
        holder = missing.container
        if isinstance(holder, Object | Definition):
            classes = self.lineage(holder.path, holder.name).classes
            return [paths.parent(entry[0]) for entry in classes if entry]
        if holder is not None and holder.located.folders != (paths.parent(path),):
            return list(holder.located.folders)
        dotted = (item.expr for item in self.sources.facts(path).imports if item.alias == "*")
        sources = (self.evaluate(path, expr) for expr in dotted)
        others = [source.located.folders[0] for source in sources if isinstance(source, Module)]
        return [paths.parent(path), *others]

    def built_together(self, files: Sequence[str]) -> bool:
        return headers.can_meet([self.packages.header(path).constraint for path in files])

    def unit(self, path: str) -> str | None:
        folder = paths.parent(path)
        return (
            folder if path in self.packages.product(folder) and not _is_passed_over(path) else None
        )

    def files_in(self, unit: str) -> Sequence[str]:
        return [path for path in self.packages.product(unit) if not _is_passed_over(path)]

    def unit_name(self, unit: str) -> str:
        return self._modules.import_path(unit)

    # What a change unsettles.

    def affected(self, base: Self, changed: Sequence[str]) -> Affected:
        is_configured = any(map(self.language.settings.search, changed))
        if is_configured and base._modules.layout != self._modules.layout:
            return Affected(folders=frozenset([""]))
        files = [path for path in changed if path.endswith(".go")]
        folders = {paths.parent(path) for path in files if self._is_regrouped(base, path)}
        words = {word for path in files for word in self._hidden_members(base, path)}
        words.update(word for folder in folders for word in self._modules.spellings(folder))
        beside = (path for folder in folders for path in self.packages.headers(folder))
        return Affected(frozenset(beside), frozenset(words))

    def _is_regrouped(self, base: Self, path: str) -> bool:
        """Whether a file's package came, went or was renamed, or the file changed its builds."""
        folder = paths.parent(path)
        old, new = (side.packages.headers(folder).get(path) for side in (base, self))
        is_recast = old is not None and new is not None and old[:2] != new[:2]
        return is_recast or base.packages.name(folder) != self.packages.name(folder)

    def _hidden_members(self, base: Self, path: str) -> Iterator[str]:
        """With `type List []Item` changed, `load()[0].Price` names nothing that has."""
        pending: list[Value] = []
        for symbol in base.sources.facts(path).symbols:
            if symbol.kind == "type" and (now := self.sources.facts(path).named.get(symbol.name)):
                before = base.value_in(path, symbol.value, None)
                pending += [before] if before != self.value_in(path, now[0].value, None) else []
        seen: set[Value] = set()
        while pending and len(seen) < 1000:
            value = pending.pop()
            if isinstance(value, Object | Foreign) and value not in seen:
                seen.add(value)
                pending += [*value.arguments, base.underlying(value)]
                if isinstance(value, Foreign):
                    yield from value.name.split(" ")[1:]
                else:
                    for entry in filter(None, base.lineage(value.path, value.name).classes):
                        yield from base.members_of(*entry)


def _is_passed_over(path: str) -> bool:
    return any(part == "testdata" or part.startswith(("_", ".")) for part in path.split("/"))


LOOKUP = GoLookup
