"""What the languages share in saying what a project offers, and where it is entered."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from gate.graph.graph import Graph
from gate.support import paths
from gate.syntax import conventions
from gate.syntax.language import Located

EntryKind = Literal["command", "main", "plugin", "package", "handler", "labelled"]


class Offered(NamedTuple):
    """A module that another repository could import."""

    package: str
    module: str
    located: Located


def homes_of(graph: Graph, *manifests: str) -> list[str]:
    """The folders of the project's own manifests, nearest the root first."""
    own = (p for p in graph.snapshot.named(*manifests) if is_shipped(graph, p, manifests))
    return sorted(set(map(paths.parent, own)), key=lambda folder: (folder.count("/"), folder))


def is_shipped(graph: Graph, path: str, manifests: tuple[str, ...] = ()) -> bool:
    is_borrowed = re.search(r"(^|/)(node_modules|vendor|site-packages)/", path)
    is_manifest = not graph.key(path) or paths.basename(path) in manifests
    is_sample = is_manifest and conventions.is_sample(path)
    return not (is_borrowed or is_sample or conventions.is_test_code(path, graph.snapshot))


def strings_in(value: Any, depth: int = 0) -> Iterator[str]:
    """Every string in a manifest's value, however it is nested."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list) and depth < 10:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings_in(inner, depth + 1)
