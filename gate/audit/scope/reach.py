"""Whether a test reaches the declared work."""

import re
from functools import cache
from itertools import pairwise

from gate.audit.diff.edit import Edit
from gate.audit.scope.work import Side, Work
from gate.audit.testing.reach import Reach
from gate.graph.graph import Graph
from gate.graph.readings import registries
from gate.model import SymbolId
from gate.syntax import conventions, facts, tokens

_RUNS_A_PROGRAM = (
    rb"\b(subprocess\.|CliRunner|execa|(spawn|exec|execFile)Sync|exec\.Command|Command::|cargo_bin"
    rb"|ProcessBuilder|Process\.Start|proc_open|popen)"
)


class WorkReach:
    """Asks `Reach` about the work. Where that cannot tell, a test needs some other sign of it."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._reach = cache(lambda side: Reach(side.graph))
        self.targets = cache(self._targets)

    def of_symbol(self, symbol: SymbolId) -> bool:
        head = self._work.head
        return self._reach(head).reaches(symbol, self.targets(head)) == "yes"

    def of_test(self, test: SymbolId) -> bool:
        return self._reaches(self._work.head, test)

    def of_edit(self, edit: Edit) -> bool:
        return any(self._reaches(side, test) for side, test in self._work.ends(edit))

    def _targets(self, side: Side) -> set[SymbolId]:
        edits = (edit for edit in self._work.declared if edit.name or edit.rewritten)
        ends = (edit.new if side is self._work.head else edit.old for edit in edits)
        return {end for end in ends if end and not side.graph.is_test(*end)}

    def _reaches(self, side: Side, test: SymbolId) -> bool:
        reach: Reach = self._reach(side)
        targets = self.targets(side)
        starts = [test, *_users_in_file(side.graph, test)]
        answers = {start: reach.reaches(start, targets) for start in starts}
        unsure = (start for start, answer in answers.items() if answer == "unknown")
        return "yes" in answers.values() or any(
            self._has_sign(side, start, reach.surely(start)) for start in unsure
        )

    def _has_sign(self, side: Side, test: SymbolId, run: set[SymbolId]) -> bool:
        """It names the work, uses what the work is registered with, or runs the program."""
        graph, words = side.graph, _unresolvable(side, test)
        code = {target for target in self.targets(side) if graph.key(target.path)}
        for path, name in code:
            holder, _, leaf = name.rpartition(".")
            if leaf in words and (_is_telling(leaf) or (holder and (path, holder) in run)):
                return True
            symbols = graph.facts(path).named.get(name, ())
            if any(run.intersection(registries(graph, path, symbol)) for symbol in symbols):
                return True
        return bool(code) and any(
            re.search(_RUNS_A_PROGRAM, graph.text(path)[symbol.start : symbol.end])
            for path, name in run
            if graph.is_test(path, name)
            for symbol in graph.facts(path).named.get(name, ())
            if symbol.kind not in (*facts.CLASS_KINDS, *facts.CONTAINER_KINDS, "suite")
        )


def _unresolvable(side: Side, test: SymbolId) -> set[str]:
    """The attributes that some code names, and the strings that are dotted names, as in a patch."""
    version = side.versions.get(test.path)
    found = set()
    for before, token in pairwise(version.tokens(test.name) if version else ()):
        if before in tokens.ACCESSORS:
            found.add(token)
        elif dotted := re.fullmatch(r"""'["']?(?:\w+(?:\.|::?))+(\w+)["']?""", token):
            found.add(dotted[1])
    return found


def _is_telling(name: str) -> bool:
    return len(name) > 3 and not name.startswith("__") and name not in conventions.COMMON_METHODS


def _users_in_file(graph: Graph, helper: SymbolId) -> list[SymbolId]:
    """A table of cases, or a helper, reaches what the tests that use it reach."""
    path, name = helper
    leaf, found = name.rpartition(".")[2], graph.facts(path)
    by_reference = (r.owner for r in found.references if name and leaf in facts.parts(r.expr))
    as_fixture = (s.name for s in found.symbols if any(p.name == name for p in s.parameters or ()))
    return [SymbolId(path, user) for user in sorted({*by_reference, *as_fixture})]
