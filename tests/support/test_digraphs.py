"""The graph algorithms, against their definitions."""

import random

import pytest

from gate.support.digraphs import pagerank, strong_components


def random_graph(seed):
    chance = random.Random(seed)
    size = chance.randint(1, 12)
    return size, sorted({divmod(chance.randrange(size**2), size) for _ in range(seed % 25)})


def test_components_are_the_nodes_that_reach_each_other():
    for size, edges in map(random_graph, range(100)):
        nodes = range(size)
        reach = {*edges, *((node, node) for node in nodes)}
        for via in nodes:
            reach |= {(a, b) for a in nodes for b in nodes if {(a, via), (via, b)} <= reach}
        groups = {tuple(b for b in nodes if {(a, b), (b, a)} <= reach) for a in nodes}
        assert sorted(tuple(sorted(g)) for g in strong_components(size, edges)) == sorted(groups)


def test_a_ring_deeper_than_the_stack():
    (ring,) = strong_components(5000, [(node, (node + 1) % 5000) for node in range(5000)])
    assert len(ring) == 5000


def test_ranks_solve_their_equation():
    assert pagerank(0, []) == []
    assert pagerank(2, [(0, 1)]) == pytest.approx([20 / 57, 37 / 57])
    for size, edges in map(random_graph, range(50)):
        ranks, expected = pagerank(size, edges), [0.15 / size] * size
        for node, rank in enumerate(ranks):
            targets = [b for a, b in edges if a == node] or range(size)
            for target in targets:
                expected[target] += 0.85 * rank / len(targets)
        assert ranks == pytest.approx(expected, abs=1e-8)
