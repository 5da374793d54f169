"""Tests, as the arguments that their runners take."""

from collections.abc import Iterable, Iterator
from typing import Literal

from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.support import paths

Runner = Literal["files", "pytest", "unittest", "jest", "go", "cargo", "junit", "dotnet", "phpunit"]

_FAMILIES = {
    "pytest": "python",
    "unittest": "python",
    "jest": "typescript",
    "go": "go",
    "cargo": "rust",
    "junit": "java",
    "dotnet": "csharp",
    "phpunit": "php",
}


def arguments(graph: Graph, runner: Runner, tests: Iterable[SymbolId]) -> list[str]:
    """In the tests' own order, each once. Tests in other languages are left out."""
    own = (
        test
        for test in tests
        if runner == "files" or graph.language(test.path).family == _FAMILIES[runner]
    )
    found = dict.fromkeys(_argument(graph, runner, *test) for test in own)
    return [f"./{each}" if each.startswith(("-", "@")) else each for each in found]


def _argument(graph: Graph, runner: Runner, path: str, name: str) -> str:
    if runner == "pytest":
        return f"{path}::{name.replace('.', '::')}"
    if runner == "unittest":
        return ".".join((*reversed(list(_packages(graph, path))), paths.stem(path), name))
    if runner == "go":
        return f"./{paths.parent(path)}".removesuffix("/")
    if runner == "cargo":
        return name.replace(".", "::")
    if runner in ("junit", "dotnet"):
        top = name.partition(".")[0]
        space = (graph.facts(path).outline.spaces or {}).get(top, "")
        return f"{space}.{top}".removeprefix(".")
    return path


def _packages(graph: Graph, path: str) -> Iterator[str]:
    for folder in paths.ancestors(path):
        if not folder or paths.child(folder, "__init__.py") not in graph.snapshot.entries:
            return
        yield paths.basename(folder)
