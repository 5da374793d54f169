"""All the resources of a snapshot."""

from collections.abc import Callable

from gate.explore.resources.values import Resources
from gate.graph.graph import Graph


def resources_of(graph: Graph, is_read: Callable[[str], bool]) -> Resources:
    found = Resources()
    if any(path.endswith(".tf") for path in graph.keys):
        from gate.explore.resources import terraform

        terraform.read(graph, found)
    if any(graph.snapshot.named("Chart.yaml")):
        from gate.explore.resources import helm

        helm.read(graph.snapshot, is_read, found)
    return found


def overlaps(one: str, other: str) -> bool:
    """Whether two of a chart's values are one, or one holds the other."""
    outer, inner = sorted((one, other), key=len)
    return inner == outer or inner.startswith(f"{outer}." if "::" in outer else f"{outer}::")
