"""Remembering the value of each term, within bounds, while more is learned about the program."""

from collections.abc import Callable, Iterable

from gate.explore.flow.values import Frame, Value, Values, distinct
from gate.syntax.terms import NOTHING, Items, Parameter, Store, Term

_MAX_DEPTH = 60
_MAX_STEPS = 3000  # for one question
_MAX_VALUES = 24

_Question = tuple[Term, Frame | None]


class Memory:
    """Keeps what `evaluate` gives for each term: for good, or for one round if it may yet grow."""

    def __init__(self, evaluate: Callable[[Term, Frame | None], Iterable[Value]]) -> None:
        self._evaluate = evaluate
        # What calls pass, and what is put in containers. Both grow from one round to the next.
        self.arguments: dict[Parameter, dict[Term, None]] = {}
        self.stored: dict[Items, dict[Store, None]] = {}
        self.provisional_reads = 0  # of those two tables
        self._final: dict[_Question, Values] = {}
        self._provisional: dict[_Question, Values] = {}
        self._depth = 0
        self._steps = 0

    def store(self, items: Items, store: Store) -> None:
        self.stored.setdefault(items, {})[store] = None

    def begin_round(self) -> None:
        self._provisional = {}

    def values(self, term: Term, frame: Frame | None = None) -> Values:
        """All that a term is known to stand for. One that stands for too much is not known."""
        question = (term, frame)
        if term is NOTHING:
            return ()
        if (found := self._final.get(question)) is not None:
            return found
        if (found := self._provisional.get(question)) is not None:
            self.provisional_reads += 1
            return found
        self._steps = self._steps + 1 if self._depth else 0
        if self._depth > _MAX_DEPTH or self._steps > _MAX_STEPS:
            self.provisional_reads += 1
            return ()
        reads = self.provisional_reads
        self._provisional[question] = ()  # a term that depends on itself adds nothing to itself
        self._depth += 1
        found = distinct(self._evaluate(term, frame))
        self._depth -= 1
        found = found if len(found) <= _MAX_VALUES else ()
        if reads == self.provisional_reads:
            del self._provisional[question]
            self._final[question] = found
        else:
            self._provisional[question] = found
        return found
