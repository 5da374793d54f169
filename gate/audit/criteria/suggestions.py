"""The test that an unlinked criterion most likely means. It is offered, and never counts."""

from collections.abc import Sequence
from functools import cached_property

from gate.audit.criteria.citing import pieces
from gate.audit.criteria.links import Link, Linker
from gate.audit.criteria.work import Work
from gate.model import SymbolId
from gate.specs.rewording import stems
from gate.support.text import from_bytes

_MOST_FILES = 20  # of tests that the task did not touch
_MOST_TRIED = 5  # for one criterion; each costs a walk
_NAME_WEIGHT = 3


class Suggestions:
    """Ranks the task's tests, and those that name its code, by the words that they share."""

    def __init__(self, work: Work, links: Sequence[Link]) -> None:
        self._work, self._linker = work, Linker(work)
        self._taken = {test for link in links for test in link.tests}

    def best(self, link: Link) -> SymbolId | None:
        asked = _stems(f"{link.criterion.id} {link.criterion.text}")
        spare = set(self._work.edited_tests) - self._taken
        ranked = sorted(
            (-(_NAME_WEIGHT * len(asked & name) + len(asked & body) + (test in spare)), test)
            for test, (name, body) in self._words.items()
            if asked & name or test in spare
        )
        return next((test for _, test in ranked[:_MOST_TRIED] if not self._linker.flaw(test)), None)

    @cached_property
    def _words(self) -> dict[SymbolId, tuple[set[str], set[str]]]:
        """Those of each test's name, and of its text."""
        work, graph = self._work, self._work.graph
        found = {}
        for path in dict.fromkeys((*work.test_files, *work.files_naming_code[:_MOST_FILES])):
            for test in work.tests_in(path):
                symbol = graph.facts(path).named[test.name][0]
                text = from_bytes(graph.text(path)[symbol.start : symbol.end])
                found[test] = _stems(symbol.leaf) - {"test"}, _stems(text)
        return found


def _stems(text: str) -> set[str]:
    words = pieces(text)
    return stems(" ".join(words)) | set(filter(str.isdigit, words))
