"""What Python adds to the lookup of names in modules."""

from typing import Self

from gate.graph.manifests import ManifestKind
from gate.graph.module_names import ModuleNames
from gate.graph.signatures import Callee
from gate.graph.values import Missing, Value, key_of
from gate.languages.python.resolve.projects import INI_FILES, read_ini
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import facts, formats


class PythonNames(ModuleNames):
    """Finds what names mean in Python."""

    MANIFESTS = (ManifestKind(("pyproject.toml",), formats.toml), ManifestKind(INI_FILES, read_ini))
    ALLOCATORS = ("__new__",)
    GETTERS = ("__get__",)
    CALL_METHOD = "__call__"
    PROTOCOL_BASES = ("Protocol",)

    def doubt(
        self,
        base: Self,
        path: str,
        use: facts.Reference,
        cause: Missing | Callee,
        before: Value | None,
        position: int,
    ) -> str:
        is_bare = position == facts.SUBJECT and facts.is_named(use.expr)
        if not (is_bare and isinstance(cause, Missing) and before is None):
            return ""
        from gate.languages.python.resolve.hosts import Hosts

        return next(Hosts(base, self, path, cause.name).doubts(use), "")

    def is_reachable(self, symbol: SymbolId) -> bool:
        """False in a module that its name marks as private, unless a package hands it on."""
        if "/_" not in "/" + symbol.path.removesuffix("/__init__.py"):
            return True
        top = SymbolId(symbol.path, symbol.name.partition(".")[0])
        folders = (folder for folder in paths.ancestors(symbol.path) if "/_" not in f"/{folder}")
        packages = filter(self.sources.key, (paths.child(f, "__init__.py") for f in folders))
        return any(key_of(self.top(package, top.name)) == top for package in packages)
