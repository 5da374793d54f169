"""The imports between files, in both directions."""

from collections.abc import Collection
from functools import cached_property

from gate.explore.query.codebase import Codebase
from gate.graph.readings import strongest_imports
from gate.graph.values import ImportEdge
from gate.syntax.language import Language

_MANY_FILES = 40


def loads_modules(language: Language) -> bool:
    """Whether a language's imports run other files, and gate follows them."""
    return language.resolves and language.import_style.runs_code


class Imports:
    """Each file's imports and importers, worked out on demand."""

    def __init__(self, code: Codebase) -> None:
        self._code, self._graph = code, code.graph
        self._out: dict[str, list[ImportEdge]] = {}

    def out_of(self, path: str) -> list[ImportEdge]:
        if path not in self._out:
            edges = strongest_imports(self._graph, path) if self._graph.key(path) else []
            self._out[path] = [edge for edge in edges if not self._code.is_ignored(edge.target)]
        return self._out[path]

    def into(self, files: Collection[str]) -> dict[str, list[tuple[str, ImportEdge]]]:
        """Each file's importers, with the import that each makes."""
        graph = self._graph
        if len(files) > _MANY_FILES or not all(map(self._has_spellings, files)):
            return {path: self._everything.get(path, []) for path in files}
        suspects = {
            suspect
            for path in files
            for suspect in graph.spelling(
                graph.resolver(path).spellings(path), graph.family(graph.language(path).family)
            )
        }
        found = self._inverted(sorted(suspects))
        return {path: found.get(path, []) for path in files}

    def _has_spellings(self, path: str) -> bool:
        return bool(self._graph.key(path)) and loads_modules(self._graph.language(path))

    @cached_property
    def _everything(self) -> dict[str, list[tuple[str, ImportEdge]]]:
        return self._inverted(list(self._graph.keys))

    def _inverted(self, files: list[str]) -> dict[str, list[tuple[str, ImportEdge]]]:
        self._graph.load(files)
        found: dict[str, list[tuple[str, ImportEdge]]] = {}
        for path in files:
            for edge in self.out_of(path):
                found.setdefault(edge.target, []).append((path, edge))
        return found
