"""Remembering the value of each term, within bounds, while more is learned about the program."""

from collections.abc import Iterable
from importlib import import_module

from gate.explore.flow.values import Frame, Value, Values, distinct
from gate.graph.graph import Graph
from gate.syntax import trees
from gate.syntax.terms import NOTHING, Flows, Items, Parameter, Store, Term

_MAX_DEPTH = 60
_MAX_STEPS = 3000  # for one question
_MAX_VALUES = 24

_Question = tuple[Term, Frame | None]


class Memory:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.names = graph.names
        # What calls pass, and what is put in containers. Both grow from one round to the next.
        self.arguments: dict[Parameter, dict[Term, None]] = {}
        self.stored: dict[Items, dict[Store, None]] = {}
        self.unsettled_reads = 0  # of those two tables
        self._flows: dict[str, Flows] = {}
        self._settled: dict[_Question, Values] = {}
        self._unsettled: dict[_Question, Values] = {}
        self._depth = 0
        self._steps = 0

    def flows(self, path: str) -> Flows:
        if path not in self._flows:
            self._flows[path] = _read(self.graph, path)
        return self._flows[path]

    def begin_round(self) -> None:
        self._unsettled = {}

    def values(self, term: Term, frame: Frame | None = None) -> Values:
        """All that a term is known to stand for. One that stands for too much is not known."""
        question = (term, frame)
        if term is NOTHING:
            return ()
        if (found := self._settled.get(question)) is not None:
            return found
        if (found := self._unsettled.get(question)) is not None:
            self.unsettled_reads += 1
            return found
        self._steps = self._steps + 1 if self._depth else 0
        if self._depth > _MAX_DEPTH or self._steps > _MAX_STEPS:
            self.unsettled_reads += 1
            return ()
        reads = self.unsettled_reads
        self._unsettled[question] = ()  # a term that depends on itself adds nothing to itself
        self._depth += 1
        found = distinct(self.evaluate(term, frame))
        self._depth -= 1
        found = found if len(found) <= _MAX_VALUES else ()
        if reads == self.unsettled_reads:
            del self._unsettled[question]
            self._settled[question] = found
        else:
            self._unsettled[question] = found
        return found

    def evaluate(self, term: Term, frame: Frame | None) -> Iterable[Value]:
        raise NotImplementedError


def _read(graph: Graph, path: str) -> Flows:
    found = graph.facts(path)
    if graph.key(path) is None or found.outline.skipped:
        return Flows()
    language, source = graph.language(path), graph.text(path)
    reader = import_module(f"gate.languages.{language.family}.flow.statements").READER(
        path, source, found
    )
    flows: Flows = reader.read(trees.parse(language, source).root)
    return flows
