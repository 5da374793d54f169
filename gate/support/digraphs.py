"""Algorithms on directed graphs whose nodes are numbered from zero."""

from collections.abc import Iterable, Iterator, Sequence
from operator import mul, sub

Edge = tuple[int, int]

_DAMPING = 0.85
_TOLERANCE = 1e-10  # for each node


def strong_components(size: int, edges: Sequence[Edge]) -> Iterator[list[int]]:
    """The groups of nodes that all reach each other, by Kosaraju's two walks."""
    sources = _neighbours(size, ((target, source) for source, target in edges))
    placed = [False] * size
    for root in reversed(_postorder(_neighbours(size, edges))):
        if not placed[root]:
            placed[root], group = True, [root]
            for node in group:
                for source in sources[node]:
                    if not placed[source]:
                        placed[source] = True
                        group.append(source)
            yield group


def pagerank(size: int, edges: Sequence[Edge]) -> list[float]:
    """Each node's rank, by power iteration. A node with no edge out gives to all alike."""
    if not size:
        return []
    sources = _neighbours(size, ((target, source) for source, target in edges))
    shares = [_DAMPING / len(targets) if targets else 0 for targets in _neighbours(size, edges)]
    ranks = [1 / size] * size
    while True:  # each round shrinks the error by the damping factor
        given = list(map(mul, ranks, shares))
        passed = [sum(map(given.__getitem__, each)) for each in sources]
        spread = (1 - sum(passed)) / size
        following = [spread + amount for amount in passed]
        if sum(map(abs, map(sub, following, ranks))) < size * _TOLERANCE:
            return ranks
        ranks = following


def _neighbours(size: int, edges: Iterable[Edge]) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in range(size)]
    for node, neighbour in edges:
        found[node].append(neighbour)
    return found


def _postorder(targets: Sequence[list[int]]) -> list[int]:
    """Without recursion, since a chain of imports may be of any length."""
    order, seen = [], [False] * len(targets)
    trail: list[tuple[int, Iterator[int]]] = [(-1, iter(range(len(targets))))]
    while trail:
        for node in trail[-1][1]:
            if not seen[node]:
                seen[node] = True
                trail.append((node, iter(targets[node])))
                break
        else:
            order.append(trail.pop()[0])
    return order[:-1]
