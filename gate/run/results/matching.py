"""From a runner's results to how each test fared. A result that may be another's passes nothing."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from gate.audit.testing.suite import Suite
from gate.model import CaseStatus, SymbolId, symbol_id
from gate.run.results import titles
from gate.run.results.cases import Case
from gate.run.results.places import Fit, Places
from gate.run.results.runners import Dialect, runners_of
from gate.support.disclosure import masked_message
from gate.support.text import counted

_COLOUR = re.compile(r"(?:\x1b|#x1B)?\[[\d;]+m")
_LONGEST_MESSAGE = 200


class Match(NamedTuple):
    """The tests that one result is of. If there are several, it is not known of which."""

    case: Case
    tests: tuple[SymbolId, ...]
    dialect: Dialect
    is_part: bool  # a subtest, whose test has a result of its own too


class Fared(NamedTuple):
    """What all the results of one test come to."""

    status: CaseStatus
    message: str = ""
    load_error: str | None = None  # all that was said, where the test's own body never began


class Matcher:
    """Matches the results of a run to the tests of the snapshot that was run."""

    def __init__(self, suite: Suite, cases: Sequence[Case], asked: Collection[str] = ()) -> None:
        """`asked` holds the only files that were run, if that is known."""
        self._graph, self._cases, self._asked = suite.graph, cases, asked
        self._places = cache(lambda family: Places(suite, family))
        self._readings = cache(self._read)
        self._votes = cache(self._count_votes)

    def fared(self, test: SymbolId) -> Fared:
        family, word = self._graph.language(test.path).family, self._word(test)
        runners = runners_of(family)
        likely = (c for c in self._cases if word in c.name or word in c.classname)
        matches = [m for case in likely for m in self.matches(case, family) if test in m.tests]
        own = _last_tries([each for each in matches if len(each.tests) == 1])
        if not own:
            return self._missing(test, family, matches)
        for status in ("failed", "errored"):
            if failed := [each.case.message for each in own if each.case.status == status]:
                is_set_up = status == "errored" and runners.errors_are_set_up
                return Fared("failed", gist(failed[0], family), failed[0] if is_set_up else None)
        if unsure := [m for m in matches if len(m.tests) > 1 and m.case.status != "passed"]:
            return self._missing(test, family, unsure)  # that row may be this test's
        rows = [each.case for each in own if each.is_part] or [each.case for each in own]
        # What one shard or platform skips, another may run.
        passed = {(row.classname, row.name) for row in rows if row.status == "passed"}
        skipped = {(row.classname, row.name) for row in rows} - passed
        if not passed:
            return Fared("skipped", gist(rows[0].message, family))
        if skipped:
            total = counted(len(passed) + len(skipped), "case")
            return Fared("passed", f"passed, with {len(skipped)} of its {total} skipped")
        is_retried = any(each.case.is_retried for each in own)
        return Fared("passed", "passed only when it was retried" if is_retried else "")

    def matches(self, case: Case, family: str) -> Iterator[Match]:
        for dialect, is_part, fits in self._readings(case, family):
            if tests := self._best(case, family, fits) if not dialect.unloaded else ():
                yield Match(case, tests, dialect, is_part)

    def _read(self, case: Case, family: str) -> list[tuple[Dialect, bool, list[Fit]]]:
        found = []
        for dialect in runners_of(family).dialects:
            name = dialect.read(case)
            if name is not None and (fits := self._places(family).fits(dialect, name, case.file)):
                found.append((dialect, bool(name.get("part")), fits))
                if not dialect.also:
                    break
        return found

    def _best(self, case: Case, family: str, fits: list[Fit]) -> tuple[SymbolId, ...]:
        fits = [fit for fit in fits if fit.test.path in self._asked] or fits
        is_exact = all(fit.exactness == 1 for fit in fits)
        if len({fit.test for fit in fits}) > 1 or not is_exact:
            # The other cases of its suite show which file, or which project, the suite is.
            votes = self._votes(case.batch, family)
            among = {fit.origin for fit in fits} if is_exact or self._asked else votes
            most = max(votes[origin] for origin in among)
            fits = [fit for fit in fits if votes[fit.origin] == most]
        best = max((fit.exactness for fit in fits), default=0)
        return tuple(sorted({fit.test for fit in fits if fit.exactness == best}))

    def _count_votes(self, batch: tuple[str, int], family: str) -> dict[str, float]:
        votes: dict[str, float] = defaultdict(float)
        for case in (each for each in self._cases if each.batch == batch):
            fits = [fit for *_, found in self._readings(case, family) for fit in found]
            by_origin = {f.origin: f.exactness for f in sorted(fits, key=lambda f: f.exactness)}
            for origin, exactness in by_origin.items():
                votes[origin] += exactness
        return votes

    def _word(self, test: SymbolId) -> str:
        """Text that each of a test's results holds, so that most results need not be looked up."""
        symbols = self._graph.facts(test.path).named[test.name]
        if not any(each.place == "titles" for each in self._dialects(test.path)):
            return symbols[0].leaf.rpartition(".")[2]
        found = list(titles.titles_of(self._graph, *test))
        words = [set(re.findall(r"\w+", title.pieces[-1])) for title in found]
        return max(set.intersection(*words), key=len, default="")

    def _dialects(self, path: str) -> Sequence[Dialect]:
        return runners_of(self._graph.language(path).family).dialects

    def _missing(self, test: SymbolId, family: str, shared: Sequence[Match]) -> Fared:
        if shared:
            other = symbol_id(*next(each for each in shared[0].tests if each != test))
            return Fared("missing", f"cannot be told from `{other}` in the results")
        unloaded = [each for each in self._dialects(test.path) if each.unloaded]
        for case in self._cases:
            if case.status in ("failed", "errored") and any(d.read(case) for d in unloaded):
                fits = (
                    f for d, _, found in self._readings(case, family) for f in found if d.unloaded
                )
                if any(fit.test.path == test.path for fit in fits):
                    words = f"did not load: {gist(case.message, family)}".removesuffix(": ")
                    return Fared("missing", words, case.message)
        if not self._dialects(test.path):
            name = self._graph.language(test.path).name
            return Fared("missing", f"is in {name}, whose runners' results gate cannot match")
        return Fared("missing", "is not in the results")


def _last_tries(matches: Sequence[Match]) -> list[Match]:
    """Without the failures that a retry in the same run made good."""

    def key(match: Match) -> tuple[object, ...]:
        return match.case.batch, match.case.name

    mended = {key(m) for m in matches if m.dialect.repeats and m.case.status == "passed"}
    retried = {key(m) for m in matches if m.case.status == "failed"} & mended
    return [
        m._replace(case=m.case._replace(is_retried=True)) if key(m) in retried else m
        for m in matches
        if key(m) not in retried or m.case.status == "passed"
    ]


def gist(output: str, family: str) -> str:
    """The line of a runner's words that says the most. Secrets go before it is cut."""
    runners = runners_of(family)
    lines = [" ".join(_COLOUR.sub("", line).split()) for line in output.split("\n")]
    causes = (found[1] for each in lines if (found := re.fullmatch(runners.cause, each)))
    others = (each for each in lines if each and not re.fullmatch(runners.noise, each))
    line = masked_message((next(causes, "") or next(others, ""))[:4000])
    return line if len(line) <= _LONGEST_MESSAGE else f"{line[:_LONGEST_MESSAGE]}..."
