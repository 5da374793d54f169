"""Everything that depends on some symbols, step by step."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from gate.explore.edges import Confidence
from gate.explore.query.codebase import Codebase
from gate.explore.query.values import definition
from gate.model import SymbolId
from gate.syntax import facts

Unseen = Callable[
    [SymbolId], Iterable[tuple[SymbolId, Confidence]]
]  # dependents that no reference shows


class Step(NamedTuple):
    """How a dependent was reached."""

    distance: int
    confidence: Confidence  # `guessed` where every way here takes a guess
    via: SymbolId  # the next symbol on the way back


def spread(
    code: Codebase, starts: Mapping[SymbolId, Step], depth: int, unseen: Unseen = lambda node: ()
) -> dict[SymbolId, Step]:
    """The starts, and their dependents. A resolved way is preferred to a shorter, guessed one."""
    walk = _Walk(code, unseen)
    return walk.outward(starts, depth, "guessed") | walk.outward(starts, depth, "resolved")


def origins(nodes: Iterable[SymbolId]) -> dict[SymbolId, Step]:
    return {node: Step(0, "resolved", node) for node in nodes}


class _Walk:
    """A breadth-first search of dependents."""

    def __init__(self, code: Codebase, unseen: Unseen) -> None:
        self._code, self._unseen = code, unseen
        self._users: dict[SymbolId, list[tuple[SymbolId, Confidence]]] = {}

    def outward(
        self, starts: Mapping[SymbolId, Step], depth: int, least: Confidence
    ) -> dict[SymbolId, Step]:
        reached = dict(starts)
        for distance in range(1, depth + 1):
            level = sorted(node for node, step in reached.items() if step.distance == distance - 1)
            self._learn([node for node in level if node not in self._users])
            for node in level:
                for user, confidence in self._users[node]:
                    if user not in reached and confidence in ("resolved", least):
                        reached[user] = Step(distance, least, node)
        return reached

    def _learn(self, nodes: list[SymbolId]) -> None:
        into = self._code.edges.of_many(nodes, len(self._users))
        for node in nodes:
            named = ((edge.source, edge.confidence) for edge in into.get(node, ()))
            self._users[node] = sorted({*named, *self._holder(node), *self._unseen(node)})

    def _holder(self, node: SymbolId) -> Iterator[tuple[SymbolId, Confidence]]:
        """What is defined inside a function is part of what that function does."""
        found = definition(self._code.graph, node)
        if (
            found
            and found.parent
            and found.flags & facts.LOCAL
            and found.kind not in facts.TEST_KINDS
        ):
            yield SymbolId(node.path, found.parent), "resolved"
