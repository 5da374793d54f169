"""Whether a test that did not load on the baseline itself uses what the baseline lacks."""

import re
from collections.abc import Iterator

from gate.audit.diff.symbols import Diff
from gate.audit.testing.reach import fixtures
from gate.model import SymbolId
from gate.run.results.runners import runners_of
from gate.support import paths
from gate.syntax import facts

_MOST_HELPERS = 200


class Missing:
    """What a task adds to its product code."""

    def __init__(self, task: Diff) -> None:
        self._graph = graph = task.head
        edits = [e for e in task.edits if e.new and graph.key(e.path) and not graph.is_test(*e.new)]
        self._added = {e.key for e in edits if e.kind in ("added", "renamed", "moved")}
        self._reshaped = {e.key for e in edits if e.kind == "signature"}

    def used_by(self, test: SymbolId, error: str) -> str | None:
        """Its name. The error must be about the work too, or the copy is merely broken."""
        graph, words = self._graph, set(re.findall(r"\w+", error))
        language = graph.language(test.path)
        users = self._with_helpers(test)
        used = {target for user in users for target in self._targets(user)}
        is_about_work = any(_word(each) in words for each in self._added)
        found = sorted(used & self._added) if is_about_work else []
        if not language.import_style.runs_code:  # a compiler checks its calls
            found += sorted(each for each in used & self._reshaped if _word(each) in words)
        if found:
            return found[0].name or found[0].path
        # The graph does not see a new export of an old name, or a method of an unknown value.
        lacking = set(re.findall(runners_of(language.family).lacks, error))
        references = (
            r for u in users for r in graph.facts(u.path).references_by_owner.get(u.name, ())
        )
        return min(
            lacking & {word for each in references for word in facts.parts(each.expr)}, default=None
        )

    def _with_helpers(self, test: SymbolId) -> list[SymbolId]:
        """The test, and the test code that it asks for. A hook runs for its neighbours too."""
        users = [test]
        for user in users:
            helpers = (each for each in self._targets(user) if self._graph.is_test(*each))
            fresh = [each for each in dict.fromkeys(helpers) if each.name and each not in users]
            users += fresh if len(users) < _MOST_HELPERS else ()
        return users

    def _targets(self, user: SymbolId) -> Iterator[SymbolId]:
        found = self._graph.facts(user.path)
        for reference in found.references_by_owner.get(user.name, ()):
            yield from (use.target for use in self._graph.uses(user.path, reference))
        inner = (s for s in found.symbols if s.parent == user.name and s.flags & facts.LOCAL)
        yield from (SymbolId(user.path, symbol.name) for symbol in inner)
        yield from filter(None, fixtures(self._graph, user).values())


def _word(symbol: SymbolId) -> str:
    """What an error would call it. A new package is known by its folder."""
    stem = paths.stem(symbol.path)
    if not symbol.name and stem in ("__init__", "index", "mod"):
        stem = paths.basename(paths.parent(symbol.path))
    return re.split(r"\W", symbol.name or stem)[-1]
