"""The packages that the `package.json` files above a script declare."""

import re
from collections.abc import Iterator
from functools import cache

from gate.graph.dependencies import Dependencies, Imported, Need
from gate.graph.graph import Graph
from gate.languages.typescript.names import NODE_MODULES
from gate.languages.typescript.resolve.files import Files
from gate.languages.typescript.resolve.manifests import DEPENDENCY_FIELDS, best_pattern
from gate.languages.typescript.resolve.tsconfig import split_package
from gate.support import paths
from gate.support.nested import strings, table
from gate.support.text import from_bytes
from gate.syntax import formats
from gate.syntax.language import Located

_BARE = re.compile(r"(@[a-z\d][\w.-]*/)?[a-z\d][\w.-]*(/[^:!]*)?")
_AMBIENT = re.compile(r"""\b(?:declare\s+module\s*|mock\(\s*)["']([^"'\n]+)["']""")
_IMPORT_MAPS = re.compile(r"(deno[\w.-]*|import[_-]?map)\.jsonc?")


class ScriptDependencies(Dependencies):
    """Node looks in every folder above a file, so the manifest of each counts."""

    FAMILY, SEPARATOR = "typescript", "/"

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self._files = Files(graph.snapshot)
        self._declared = cache(self._read_manifest)

    def imported(self, path: str) -> Iterator[Imported]:
        for each in super().imported(path):
            name = each.name.partition("?")[0]
            if _BARE.fullmatch(name) and split_package(name)[0] not in NODE_MODULES:
                is_caught = re.search(r"\)\s*\.catch\(", self.graph.line(path, each.line))
                yield Imported(name, each.line, each.is_optional or bool(is_caught))

    def need(self, path: str, imported: Imported) -> Need | None:
        name = split_package(imported.name)[0]
        types = "@types/" + name.removeprefix("@").replace("/", "__")
        homes = self._files.manifests.around(paths.parent(path))
        around = [paths.child(home, "package.json") for home in homes]
        for manifest in around:
            if name in self._declared(manifest):
                return Need(name, manifest, True)
        for manifest in around:
            if types in self._declared(manifest) and self._takes_only_types(path, imported):
                return Need(types, manifest, True)
            if package := self.supplier(self._declared(manifest), name, lambda *_: False):
                return Need(package, manifest, True)
        fields = ((self._files.manifests.at(home), home) for home in homes)
        listing = [home for data, home in fields if not data.keys().isdisjoint(DEPENDENCY_FIELDS)]
        if not listing or self.catalogue.is_ambient(name):
            return None
        if self._may_be_own(path, imported.name, homes) or self._is_made_up(path, imported.name):
            return None
        return Need(name, paths.child(listing[0], "package.json"), False)

    def declared_in(self, manifest: str) -> set[str]:
        return self._declared(manifest)

    def words(self, package: str) -> set[str]:
        return {package.removeprefix("@types/").replace("__", "/"), *self.catalogue.words(package)}

    def _read_manifest(self, manifest: str) -> set[str]:
        data = self.read(manifest, formats.lenient_json)
        fields = (*DEPENDENCY_FIELDS, "peerDependenciesMeta", "engines")
        return {name for field in fields for name in table(data, field)}

    def _takes_only_types(self, path: str, imported: Imported) -> bool:
        own = (each for each in self.graph.facts(path).imports if each.line == imported.line)
        when = self.graph.resolver(path).when
        return all(when(path, each, lambda: 0) == "type" for each in own)

    def _may_be_own(self, path: str, specifier: str, homes: list[str]) -> bool:
        """Whether it may be an alias, a folder that a bundler searches, or a linked package."""
        files, name = self._files, split_package(specifier)[0]
        aliases = files.configs.governing(path).aliases
        is_mapped = (best_pattern(aliases, specifier) or "*")[0] != "*"
        if is_mapped or files.bundlers.covering(path, specifier):
            return True
        if any(name in strings(files.manifests.at(home), "name") for home in homes):
            return True
        if files.manifests.find(paths.parent(path), name) is not None:
            # Only pnpm keeps a workspace's members from those who do not ask for them.
            return not any(self.snapshot.named("pnpm-workspace.yaml"))
        first = specifier.removeprefix("@").partition("/")[0]
        roots = (paths.child(home, root) for home in homes[:1] for root in ("", "src", "app"))
        places = (paths.join(root, first) for root in roots)
        nearby = (
            n for folder in paths.ancestors(path) for n in self.snapshot.folders.get(folder, ())
        )
        return (
            isinstance(self.graph.resolver(path).locate(path, specifier), Located)
            or any(place in self.snapshot.folders or files.find(place, True) for place in places)
            or bool(self.snapshot.folders_named(first) and specifier.startswith("@"))
            or any(f"node_modules/{name}" in f for f in self.snapshot.folders_named(first))
            or any(map(_IMPORT_MAPS.fullmatch, nearby))
        )

    def _is_made_up(self, path: str, specifier: str) -> bool:
        """A module that a plugin or a test supplies, and that the repository declares."""
        from fnmatch import fnmatchcase

        graph, name = self.graph, split_package(specifier)[0]
        for file in graph.containing([name], graph.family(self.FAMILY)):
            text = from_bytes(graph.text(file))
            is_virtual = file == path and "virtual" in text
            for found in _AMBIENT.finditer(text):
                if fnmatchcase(specifier, found[1]) and (is_virtual or found[0][0] == "d"):
                    return True
        pages = (p for p in self.snapshot.ending(".html") if paths.is_within(path, paths.parent(p)))
        return any("importmap" in (self.snapshot.text(page) or "") for page in pages)


DEPENDENCIES = ScriptDependencies
