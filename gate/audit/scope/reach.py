"""Whether a test reaches the declared work."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import pairwise

from gate.audit.diff.edit import Edit
from gate.audit.diff.version import Version
from gate.audit.scope.declared import is_nested
from gate.audit.scope.work import Side, Work
from gate.graph.graph import Graph
from gate.graph.readings import registries
from gate.model import SymbolId
from gate.syntax import conventions, facts, tokens

_MOST_SYMBOLS = 3000  # a search for a way from a test to the work gives up after this many


class Reach:
    """Searches the graph for a way from test code to a symbol that the declared work changes."""

    def __init__(self, work: Work) -> None:
        self._work = work

    def of_file(self, path: str) -> bool:
        head, top = self._work.head, SymbolId(path, "")
        return self._search(head, [top, *_inside(head.graph, top)])

    def of_edit(self, edit: Edit) -> bool:
        for side, test in self._work.ends(edit):
            words = _unresolvable(side.versions.get(test.path), test.name)
            # A receiver of unknown type, or a patch by dotted name, shows only as a word.
            named = {each for each in self._targets(side) if each.name.rpartition(".")[2] in words}
            if any(_is_telling(each.name.rpartition(".")[2]) for each in named):
                return True
            classes = {
                SymbolId(path, name.rpartition(".")[0]) for path, name in named if "." in name
            }
            starts = [test, *_users_in_file(side.graph, test)]
            starts += [] if edit.new else _inside(side.graph, test)
            if self._search(side, starts, classes):
                return True
        return False

    def _targets(self, side: Side) -> set[SymbolId]:
        edits = (edit for edit in self._work.declared if edit.name or edit.rewritten)
        ends = (edit.new if side is self._work.head else edit.old for edit in edits)
        return {end for end in ends if end and not side.graph.is_test(*end)}

    def _search(self, side: Side, starts: list[SymbolId], also: Iterable[SymbolId] = ()) -> bool:
        graph, work = side.graph, self._targets(side)
        targets = {*work, *also}
        for path, name in work:
            for symbol in graph.facts(path).named.get(name, ()):
                targets.update(registries(graph, path, symbol))
        queue = deque([*starts, *(each for start in starts for each in _setup(graph, start))])
        seen = set(queue)
        while targets and queue and len(seen) < _MOST_SYMBOLS:
            user = queue.popleft()
            if user in targets or (user.path, "") in work:
                return True
            fresh = [each for each in dict.fromkeys(_used_by(graph, user)) if each not in seen]
            seen.update(fresh)
            queue += fresh
        return False


def _used_by(graph: Graph, user: SymbolId) -> Iterator[SymbolId]:
    """What a symbol refers to, and the local symbols that it defines."""
    found = graph.facts(user.path)
    for reference in found.references_by_owner.get(user.name, ()):
        for use in graph.uses(user.path, reference):
            yield from graph.names.declarations(*use.target)
    for symbol in found.symbols:
        is_local = symbol.parent == user.name and symbol.flags & facts.LOCAL
        if is_local and symbol.kind not in facts.TEST_KINDS:
            yield SymbolId(user.path, symbol.name)


def _unresolvable(version: Version | None, name: str) -> set[str]:
    """The attributes that some code names, and the words in its strings."""
    pairs = pairwise(version.tokens(name) if version else ())
    return tokens.words(
        [t for before, t in pairs if before in tokens.ACCESSORS or t.startswith("'")]
    )


def _is_telling(name: str) -> bool:
    return len(name) > 3 and not name.startswith("__") and name not in conventions.COMMON_METHODS


def _inside(graph: Graph, outer: SymbolId) -> list[SymbolId]:
    names = graph.facts(outer.path).named
    return [SymbolId(outer.path, n) for n in names if not outer.name or is_nested(n, outer.name)]


def _users_in_file(graph: Graph, helper: SymbolId) -> list[SymbolId]:
    """A table of cases, or a helper, reaches what the tests that use it reach."""
    path, name = helper
    leaf, found = name.rpartition(".")[2], graph.facts(path)
    by_reference = (r.owner for r in found.references if name and leaf in facts.parts(r.expr))
    as_fixture = (s.name for s in found.symbols if any(p.name == name for p in s.parameters or ()))
    return [SymbolId(path, user) for user in sorted({*by_reference, *as_fixture})]


def _setup(graph: Graph, test: SymbolId) -> Iterator[SymbolId]:
    """What runs for a test though it does not call it: its suite's hooks, and its fixtures."""
    path, name = test
    found = graph.facts(path)
    if name not in found.named:
        return
    symbol, testing = found.named[name][0], graph.language(path).testing
    yield SymbolId(path, "")
    parent = symbol.parent
    while parent:
        yield SymbolId(path, parent)
        siblings = (s.name for s in found.symbols if s.parent == parent)
        yield from (SymbolId(path, each) for each in siblings if testing.is_hook(found, each))
        parent = found.named[parent][0].parent
    wanted = [parameter.name for parameter in symbol.parameters or ()]
    for file in (path, *testing.fixture_files(path)):
        yield from (SymbolId(file, each) for each in wanted if each in graph.facts(file).named)
