"""The packaging of each ecosystem whose repositories can be joined. Nothing is parsed."""

from collections.abc import Iterator
from typing import Protocol

from gate.explore.related.keys import Ecosystem
from gate.graph.graph import Graph
from gate.graph.packaging import Offered
from gate.languages.go import packaging as go
from gate.languages.python import packaging as python
from gate.languages.typescript import packaging as npm


class Packaging(Protocol):
    """What a language's `packaging.py` knows."""

    def offered_modules(self, graph: Graph) -> Iterator[Offered]: ...

    def package_of(self, graph: Graph, folder: str, module: str) -> str | None:
        """The package that holds a module imported in a folder; None for a standard one."""


PACKAGING: dict[Ecosystem, Packaging] = {"python": python, "npm": npm, "go": go}


def offered_modules(graph: Graph) -> dict[tuple[Ecosystem, str], Offered]:
    """Where two offer one name, the one nearer the root has it."""
    found: dict[tuple[Ecosystem, str], Offered] = {}
    for ecosystem, packaging in PACKAGING.items():
        for offer in packaging.offered_modules(graph):
            found.setdefault((ecosystem, offer.module), offer)
    return {key: found[key] for key in sorted(found)}
