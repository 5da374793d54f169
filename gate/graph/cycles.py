"""Cycles, explored only from where they are asked about."""

from collections import deque
from collections.abc import Collection, Iterable

from gate.graph.units import Units


def cycles_from(
    graph: Units, starts: Iterable[str], wanted: Iterable[str] | None = None
) -> list[frozenset[str]]:
    """The groups of units that all depend on each other, among those that `starts` lead to.

    Where only groups with one of some units are `wanted`, the others may be left out.
    """
    index = {path: number for number, path in enumerate(dict.fromkeys(starts))}
    edges: list[tuple[int, int]] = []
    frontier = list(index)
    while frontier:
        graph.skim(frontier)
        level, frontier = frontier, []
        for path in level:
            for target in graph.loads(path):
                if target not in index:
                    index[target] = len(index)
                    frontier.append(target)
                edges.append((index[path], index[target]))
    if wanted is not None and index.keys().isdisjoint(wanted):
        return []
    if all(source < target for source, target in edges):
        return []  # the order of discovery is already a topological one
    from gate.support.digraphs import strong_components

    units = list(index)
    groups = strong_components(len(units), edges)
    return sorted((frozenset(units[n] for n in g) for g in groups if len(g) > 1), key=min)


def shortest_path(graph: Units, start: str, end: str, within: Collection[str]) -> list[str]:
    """The units from `start` to `end`. Of equally short paths, the first by name."""
    came_from = {start: start}
    queue = deque([start])
    while end not in came_from:
        path = queue.popleft()
        for target in graph.loads(path):
            if target in within and target not in came_from:
                came_from[target] = path
                queue.append(target)
    trail = [end]
    while trail[-1] != start:
        trail.append(came_from[trail[-1]])
    return trail[::-1]
