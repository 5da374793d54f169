"""The modules that a `go.mod` requires."""

import re
from collections.abc import Iterator

from gate.graph.dependencies import Dependencies, Imported, Need
from gate.graph.graph import Graph
from gate.languages.go import modules
from gate.support import paths

_UNBUILT = re.compile(rb"(?m)^//\s*(?:go:|\+)build\s+ignore\b")


class GoDependencies(Dependencies):
    """A `go.mod` lists even indirect modules, so what it lacks does not build."""

    FAMILY, SEPARATOR = "go", "/"

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self._modules = modules.Modules(graph.snapshot)

    def imported(self, path: str) -> Iterator[Imported]:
        is_built = not (re.search(r"(^|/)[_.]", path) or _UNBUILT.search(self.graph.text(path)))
        for each in super().imported(path) if is_built else ():
            # Only the standard packages have no dot in front.
            yield from [each] if "." in each.name.partition("/")[0].strip(".") else []

    def need(self, path: str, imported: Imported) -> Need | None:
        folder, name = paths.parent(path), imported.name
        home = self._modules.home(folder)
        if home is None:
            return None
        manifest = paths.child(home, "go.mod")
        required = [each for each in self.declared_in(manifest) if paths.is_within(name, each)]
        place = self._modules.locate(folder, name)
        if required and not place.is_own:
            return Need(max(required, key=len), manifest, True)
        if place.folder is not None or place.is_provided:
            return None
        return Need(name, manifest, False)

    def declared_in(self, manifest: str) -> set[str]:
        self.read(manifest, modules.check_syntax)
        text = self.snapshot.text(manifest) or ""
        return set(re.findall(r'(?m)^\s*(?:require\s+\(?\s*)?"?([^\s"]+)"?\s+v\d[^=\n]*$', text))

    def words(self, package: str) -> set[str]:
        return {package}


DEPENDENCIES = GoDependencies
