"""Whether a test reaches the declared work."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import pairwise

from gate.audit.diff.edit import Edit
from gate.audit.diff.version import Version
from gate.audit.scope.declared import is_nested
from gate.audit.scope.work import Work
from gate.graph.graph import Graph
from gate.graph.readings import registries
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import conventions, facts, tokens

_MOST_SYMBOLS = 3000  # a search for a way from a test to the work gives up after this many


class Reach:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._diff = work.diff

    def of_file(self, path: str) -> bool:
        return self._search(
            [SymbolId(path, ""), *_inside(self._diff.head, SymbolId(path, ""))], at_head=True
        )

    def of_edit(self, edit: Edit) -> bool:
        ends = [(key, at_head) for key, at_head in ((edit.new, True), (edit.old, False)) if key]
        for key, at_head in ends:
            graph = self._diff.head if at_head else self._diff.base
            words = _unresolvable(self._work.version(key[0], at_head), key[1])
            # A receiver of unknown type, or a patch by dotted name, shows only as a word.
            named = {t for t in self._targets(at_head) if t[1].rpartition(".")[2] in words}
            if any(_is_telling(name.rpartition(".")[2]) for _, name in named):
                return True
            classes = {
                SymbolId(path, name.rpartition(".")[0]) for path, name in named if "." in name
            }
            starts = [
                key,
                *_users_in_file(graph, key),
                *(_inside(graph, key) if not edit.new else ()),
            ]
            if self._search(starts, at_head, classes):
                return True
        return False

    def _targets(self, at_head: bool) -> set[SymbolId]:
        graph = self._diff.head if at_head else self._diff.base
        keys = (
            edit.new if at_head else edit.old
            for edit in self._work.declared
            if edit.name or edit.rewritten
        )
        return {key for key in keys if key and not graph.is_test(*key)}

    def _search(self, starts: list[SymbolId], at_head: bool, also: Iterable[SymbolId] = ()) -> bool:
        graph = self._diff.head if at_head else self._diff.base
        work = self._targets(at_head)
        targets = {*work, *also}
        for path, name in work:
            for symbol in graph.facts(path).named.get(name, ()):
                targets.update(registries(graph, path, symbol))
        queue = deque([*starts, *(key for start in starts for key in _setup(graph, start))])
        seen = set(queue)
        while targets and queue and len(seen) < _MOST_SYMBOLS:
            path, name = key = queue.popleft()
            if key in targets or (path, "") in work:
                return True
            reached = [
                twin
                for reference in graph.facts(path).references_by_owner.get(name, ())
                for use in graph.uses(path, reference)
                for twin in graph.names.declarations(*use.target)
            ]
            reached += [
                SymbolId(path, s.name)
                for s in graph.facts(path).symbols
                if s.parent == name and s.flags & facts.LOCAL and s.kind not in facts.TEST_KINDS
            ]
            fresh = [key for key in dict.fromkeys(reached) if key not in seen]
            seen.update(fresh)
            queue += fresh
        return False


def _unresolvable(version: Version | None, name: str) -> set[str]:
    """The attributes that some code names, and the words in its strings."""
    pairs = pairwise(version.tokens(name) if version else ())
    return tokens.words(
        [t for before, t in pairs if before in tokens.ACCESSORS or t.startswith("'")]
    )


def _is_telling(name: str) -> bool:
    return len(name) > 3 and not name.startswith("__") and name not in conventions.COMMON_METHODS


def _inside(graph: Graph, key: SymbolId) -> list[SymbolId]:
    path, outer = key
    return [
        SymbolId(path, name)
        for name in graph.facts(path).named
        if not outer or is_nested(name, outer)
    ]


def _users_in_file(graph: Graph, key: SymbolId) -> list[SymbolId]:
    """A table of cases, or a helper, reaches what the tests that use it reach."""
    path, name = key
    leaf, found = name.rpartition(".")[2], graph.facts(path)
    by_reference = (r.owner for r in found.references if name and leaf in r.expr[1:])
    as_fixture = (s.name for s in found.symbols if any(p[0] == name for p in s.parameters or ()))
    return [SymbolId(path, user) for user in sorted({*by_reference, *as_fixture})]


def _setup(graph: Graph, test: SymbolId) -> Iterator[SymbolId]:
    """What runs for a test though it does not call it: its suite's hooks, and its fixtures."""
    path, name = test
    found = graph.facts(path)
    if name not in found.named:
        return
    symbol = found.named[name][0]
    yield SymbolId(path, "")
    parent = symbol.parent
    while parent:
        yield SymbolId(path, parent)
        hooks = (s.name for s in found.symbols if s.parent == parent)
        yield from (
            SymbolId(path, hook)
            for hook in hooks
            if graph.language(path).testing.is_hook(found, hook)
        )
        parent = found.named[parent][0].parent
    for file in (path, *(paths.child(folder, "conftest.py") for folder in paths.ancestors(path))):
        offered = graph.facts(file).named
        yield from (
            SymbolId(file, fixture)
            for fixture, _, _ in symbol.parameters or ()
            if fixture in offered
        )
