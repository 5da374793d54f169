"""The graph of files, packages or whatever else a language's cycles are made of."""

from collections.abc import Collection
from typing import NamedTuple

from gate.graph.graph import Graph
from gate.graph.values import ImportEdge
from gate.syntax.language import Language


class Dependency(NamedTuple):
    """One unit's need of another, with the file and the import that make it."""

    unit: str
    target: str
    path: str
    edge: ImportEdge


class Units:
    """What each package, namespace or header of one language depends on, tests aside."""

    def __init__(self, graph: Graph, language: Language) -> None:
        self.graph = graph
        self.names = graph.names.for_language(language)
        self._dependencies: dict[str, dict[str, Dependency]] = {}

    def leaving(self, path: str) -> dict[str, ImportEdge]:
        """The other units that one file depends on, each with the first import that does it."""
        own = self.names.unit(path) if self.graph.key(path) else None
        found: dict[str, ImportEdge] = {}
        edges = self.graph.imports(path) if own is not None else []
        self.graph.load(edge.target for edge in edges)
        for edge in edges:
            if edge.when != "runtime" or edge.statement.use == "test":
                continue
            if self.names.is_test_only(path, edge.statement.owner):
                continue
            unit = self.names.unit(edge.target) if self.graph.key(edge.target) else None
            if unit is not None and unit != own:
                found.setdefault(unit, edge)
        return found

    def skim(self, units: list[str]) -> None:
        """Read in one go what `loads` will need."""
        self.graph.load(path for unit in units for path in self.names.files_in(unit))

    def loads(self, unit: str) -> Collection[str]:
        """The units that one depends on, in order."""
        if unit not in self._dependencies:
            files = sorted(self.names.files_in(unit), reverse=True)
            self.graph.load(files)
            found = {
                target: Dependency(unit, target, path, edge)
                for path in files
                for target, edge in self.leaving(path).items()
            }
            self._dependencies[unit] = dict(sorted(found.items()))
        return self._dependencies[unit]

    def dependency(self, unit: str, target: str) -> Dependency:
        self.loads(unit)
        return self._dependencies[unit][target]


class LoadedFiles(Units):
    """What each file runs when it is loaded."""

    def leaving(self, path: str) -> dict[str, ImportEdge]:
        return self.graph.loads(path)

    def skim(self, units: list[str]) -> None:
        self.graph.skim(units)

    def loads(self, unit: str) -> Collection[str]:
        return self.graph.loads(unit)

    def dependency(self, unit: str, target: str) -> Dependency:
        return Dependency(unit, target, unit, self.graph.loads(unit)[target])


def units_of(graph: Graph, language: Language) -> Units:
    return (LoadedFiles if language.import_style.runs_code else Units)(graph, language)
