"""What the specs and the graph can tell a reviewer, beyond the report."""

from collections.abc import Iterator
from functools import cached_property

from gate.audit.diff.edit import Edit
from gate.audit.rules import blast, criterion_untested, engine, unfinished
from gate.audit.rules.inputs import Inputs
from gate.graph.users import users
from gate.model import Goal, Guide, Remark, SymbolId
from gate.support.disclosure import masked
from gate.support.text import counted
from gate.syntax import conventions, facts

_MOST_EXAMINED = 30  # changed symbols; each costs some searches
_MOST_STEPS = 12  # symbols on the way back from one of them to a test
_MOST_WALKED = 40  # of the task's tests
_MANY_CALLERS, _MANY_USERS = 3, 10


def guide(inputs: Inputs) -> Guide:
    specs = (entry.spec for entry in inputs.chosen)
    goals = (Goal(s.path, masked(s.title), masked(s.goal)) for s in specs if s.title or s.goal)
    return Guide(tuple(goals), tuple(_Remarks(inputs).all()), tuple(_left_to_do(inputs)))


def _left_to_do(inputs: Inputs) -> Iterator[str]:
    """What `check` lets pass as work in progress, and a final audit would not."""
    if inputs.command != "check" or not inputs.chosen:
        return
    found = [*unfinished.check(inputs), *(criterion_untested.check(inputs) if inputs.links else ())]
    for finding in engine.apply(inputs.policy, found):
        advice, *ways = masked(finding.hint).split("\n")
        if finding.rule == "criterion-untested":
            yield from ways
        elif finding.severity != "note":
            yield f"{masked(finding.message)}: {advice}"


class _Remarks:
    """Finds the changed symbols that much depends on, or that no test is seen to run."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs, self._graph, self._work = inputs, inputs.head, inputs.work

    def all(self) -> Iterator[Remark]:
        inputs = self._inputs
        altered = sorted(blast.altered(inputs), key=lambda edit: (not edit.reshaped, edit.key))
        for edit in altered[:_MOST_EXAMINED]:
            yield from self._much_used(edit)
        runnable = set(self._work.runnable_code)
        edits = [e for e in inputs.diff.edits if e.new in runnable and self._is_function(e.key)]
        for edit in edits[:_MOST_EXAMINED]:
            if self._has_tests(edit.path) and not self._may_be_tested(edit.key):
                yield _remark(edit, "unreached", "gate finds no test that runs this changed code")
        yield from self._removed()

    def _much_used(self, edit: Edit) -> Iterator[Remark]:
        found = blast.untouched_users(self._inputs, edit)
        count = sum(not self._graph.is_test(*user) for user in found)
        if edit.reshaped and count >= _MANY_CALLERS:
            text = f"its signature changed, and {counted(count, 'caller')} did not"
            yield _remark(edit, "signature", text, count)
        elif count >= _MANY_USERS:
            yield _remark(edit, "used", f"it changed, and {count:,} other symbols use it", count)

    def _removed(self) -> Iterator[Remark]:
        base = self._inputs.base
        for edit in self._inputs.diff.edits:
            if edit.old and edit.name and edit.kind == "removed" and not edit.part_of:
                symbol = base.facts(edit.path).named[edit.name][0]
                is_minor = symbol.parent or symbol.kind in facts.VARIABLE_KINDS
                if symbol.flags & facts.PUBLIC and not (is_minor or base.is_test(*edit.old)):
                    text = "it was public, and is gone"
                    yield Remark(edit.path, None, edit.name, "removed", text)

    def _is_function(self, key: SymbolId) -> bool:
        symbols = self._graph.facts(key.path).named.get(key.name, ())
        return any(s.kind in facts.CALLABLE_KINDS and not s.flags & facts.LOCAL for s in symbols)

    def _has_tests(self, path: str) -> bool:
        """Where a language has none, saying so of every symbol tells nothing."""
        language = self._graph.language(path)
        files = self._graph.family(language.family)
        is_tested = any(conventions.is_test_code(file, self._graph.snapshot) for file in files)
        return language.resolves and (is_tested or bool(self._work.tests_in(path)))

    def _may_be_tested(self, key: SymbolId) -> bool:
        """Follows its users back, until one is a test, or may be called where none is seen."""
        graph, queue = self._graph, [key]
        if key in self._surely_run:
            return True
        for symbol in queue:
            if len(queue) > _MOST_STEPS or graph.is_test(*symbol) or self._is_called_unseen(symbol):
                return True
            found = list(users(graph, symbol))
            seen = {symbol.path, *(path for path, _, _ in found)}
            family = graph.family(graph.language(symbol.path).family)
            others = set(graph.containing([symbol.name.rpartition(".")[2]], family)) - seen
            if any("." in symbol.name or graph.is_test(path, "") for path in others):
                return True  # it may be named on an object of unknown type
            callers = (SymbolId(path, reference.owner) for path, reference, _ in found)
            queue += [each for each in dict.fromkeys(callers) if each not in queue]
        return False

    def _is_called_unseen(self, key: SymbolId) -> bool:
        symbols = self._graph.facts(key.path).named.get(key.name)
        if not symbols or symbols[0].kind not in facts.CALLABLE_KINDS:
            return True
        symbol, named = symbols[0], self._graph.facts(key.path).named
        is_special = conventions.is_special_name(symbol.leaf) or symbol.leaf == "main"
        is_derived = any(holder.bases for holder in named.get(symbol.parent, ()))
        is_marked = symbol.decorators or symbol.flags & (facts.OVERRIDES | facts.CONSTRUCTOR)
        return bool(is_special or is_derived or is_marked)

    @cached_property
    def _surely_run(self) -> set[SymbolId]:
        tests = self._work.edited_tests[:_MOST_WALKED]
        return {symbol for test in tests for symbol in self._work.reach.surely(test)}


def _remark(edit: Edit, kind: str, text: str, size: int = 1) -> Remark:
    return Remark(edit.path, edit.line, edit.name, kind, text, size)
