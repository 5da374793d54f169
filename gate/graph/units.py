"""The graph of packages, namespaces or whatever else a language's cycles are made of."""

from gate.graph.graph import Graph
from gate.graph.values import ImportEdge
from gate.syntax.language import Language

Step = tuple[str, ImportEdge]  # a file, and the import by which its unit depends on another


class Units:
    def __init__(self, graph: Graph, language: Language) -> None:
        self.graph = graph
        self.lookup = graph.names.lookup(language)
        self._loads: dict[str, dict[str, Step]] = {}

    def leaving(self, path: str) -> dict[str, Step]:
        """The other units that one file depends on, tests aside."""
        own = self.lookup.unit(path) if self.graph.key(path) else None
        found: dict[str, Step] = {}
        edges = self.graph.imports(path) if own is not None else []
        self.graph.load(edge.target for edge in edges)
        for edge in edges:
            if self.graph.key(edge.target) and not self.lookup.is_test_only(
                path, edge.statement.owner
            ):
                unit = self.lookup.unit(edge.target)
                if (
                    unit not in (None, own)
                    and edge.when == "runtime"
                    and edge.statement.use != "test"
                ):
                    found.setdefault(unit or "", (path, edge))
        return found

    def skim(self, units: list[str]) -> None:
        self.graph.load(path for unit in units for path in self.lookup.files_in(unit))

    def loads(self, unit: str) -> dict[str, Step]:
        if unit not in self._loads:
            files = sorted(self.lookup.files_in(unit), reverse=True)
            self.graph.load(files)
            steps = {other: step for path in files for other, step in self.leaving(path).items()}
            self._loads[unit] = dict(sorted(steps.items()))
        return self._loads[unit]
