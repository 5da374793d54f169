"""Go's imports: the package that each leads to, and the name that it binds."""

from functools import cache

from gate.graph.sources import Sources
from gate.graph.values import UNKNOWN, Missing, Module, Value
from gate.languages.go.modules import Modules, likely_names
from gate.languages.go.resolve.packages import Packages, is_test
from gate.support import paths
from gate.syntax import facts
from gate.syntax.language import Located


class Imports:
    """Resolves the imports of a snapshot's Go files."""

    def __init__(self, sources: Sources, packages: Packages) -> None:
        self._sources, self._packages = sources, packages
        self.modules = Modules(sources.snapshot)
        self._locate = cache(self.modules.locate)
        self.target = cache(self._target)
        self.qualifiers = cache(self._find_qualifiers)
        self._roots = cache(self._find_roots)

    def _target(self, user: str, specifier: str) -> Value:
        folder, is_own, is_provided = self._locate(paths.parent(user), specifier)
        if folder is not None and specifier != "unsafe" and self._holds_a_package(user, folder):
            return self.package(folder)
        if is_provided:
            return UNKNOWN
        if folder is None or not is_own:
            is_near = self.modules.declares(specifier)
            doubt = "a go.work that is not committed may supply it" if is_near else ""
            return Missing(specifier, None, doubt, foreign=True)
        expected = (
            paths.child(folder, f"{paths.basename(specifier)}.go"),
            *self._packages.ignored(folder),
        )
        return Missing(specifier, None, self._packages.may_be_generated(folder), expected=expected)

    def _holds_a_package(self, user: str, folder: str) -> bool:
        """An external test may import a package that has nothing but tests."""
        return bool(self._packages.name(folder)) or (is_test(user) and paths.parent(user) == folder)

    def package(self, folder: str) -> Module:
        return Module(Located(folders=(folder,), name=self.modules.import_path(folder)), "go")

    def package_name(self, user: str, folder: str) -> str:
        own = self._packages.header(user).package
        return self._packages.name(folder) or own.removesuffix("_test")

    def dotted(self, path: str) -> list[str]:
        """The packages whose names a file takes as its own."""
        return [item.module for item in self._sources.facts(path).imports if item.alias == "*"]

    def implied_name(self, path: str, specifier: str, alias: str) -> str:
        """The name that an import binds where it gives none. `alias` is the reader's guess."""
        value = self.target(path, specifier)
        if isinstance(value, Module):
            return self.package_name(path, value.located.folders[0])
        return next((name for name in likely_names(specifier) if name in self._roots(path)), alias)

    def has_unnamed(self, path: str) -> bool:
        """Go allows no unused import, so one whose guessed name is unused has another."""
        imports = (item for item in self._sources.facts(path).imports if item.use == "implied")
        outside = (i for i in imports if not isinstance(self.target(path, i.module), Module))
        names = [self.implied_name(path, item.module, item.alias) for item in outside]
        used = self._roots(path) | {"C"}
        return len(used.intersection(names)) < len(names)

    def _find_qualifiers(self, path: str) -> dict[str, Value]:
        """The names that a file's imports bind. That of a package from outside is a guess."""
        guessed: dict[str, Value] = {}
        sure: dict[str, Value] = {}
        for item in self._sources.facts(path).imports:
            if item.use == "package" or item.alias in ("", "*"):
                continue
            value = self.target(path, item.module)
            outside = Module(Located(name=item.module), "go")
            if item.use != "implied":
                sure[item.alias] = value if isinstance(value, Module) else outside
            elif isinstance(value, Module):
                sure[self.implied_name(path, item.module, item.alias)] = value
            else:
                guessed = dict.fromkeys(likely_names(item.module), outside) | guessed
                guessed[item.alias] = outside
        return guessed | sure

    def _find_roots(self, path: str) -> set[str]:
        """The names that a file puts before a dot."""
        exprs = (use.expr for use in self._sources.facts(path).references)
        named = (expr for expr in exprs if facts.is_named(expr) and facts.steps(expr))
        return {facts.subject(expr) for expr in named if facts.is_name(expr[facts.FIRST_STEP])}
