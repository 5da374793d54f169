"""Follow-on edits to tests: added cases with their fixtures, and cases that reach the work."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property

from gate import paths
from gate.diff.edit import Edit, Key
from gate.graph.graph import Graph
from gate.graph.values import Definition
from gate.languages import conventions, facts
from gate.languages.facts import Reference
from gate.scope.declared import is_nested
from gate.scope.work import Work

_MOST_SYMBOLS = 3000  # a search for a way from a test to the work gives up after this many


class Tests:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._diff = work.diff
        self._by_owner: dict[tuple[bool, str], dict[str, list[Reference]]] = {}

    def reason(self, edit: Edit) -> str | None:
        sides = ((edit.old, self._diff.base), (edit.new, self._diff.head))
        if not all(conventions.is_test_code(key[0], graph.snapshot) for key, graph in sides if key):
            return None
        if conventions.configures_tests(edit.path) and not conventions.is_test_file(edit.path):
            return None
        if edit.unread:
            return self._data(edit)
        if self._is_hook(edit):
            return None
        if edit.old is None:
            return self._addition(edit)
        if not edit.name and edit.new and (not edit.rewritten or edit.chmod):
            return None  # its imports are judged as any others are
        return "a test that reaches the work in scope" if self._reaches(edit) else None

    @cached_property
    def _changes_cases(self) -> bool:
        return any(
            edit.new and edit.name and edit.kind != "cosmetic" and self._is_case(edit.new)
            for edit in self._diff.edits
        )

    def _is_case(self, key: Key) -> bool:
        head = self._diff.head
        is_test = conventions.is_test_code(key[0], head.snapshot)
        return is_test and head.pack(key[0]).testing.is_case(head.facts(key[0]), key[1])

    def _data(self, edit: Edit) -> str | None:
        if edit.old is None:
            return (
                "a fixture of added tests"
                if self._changes_cases or conventions.is_test_file(edit.path)
                else None
            )
        test = edit.path.replace("/__snapshots__/", "/").removesuffix(".snap")
        if (
            test != edit.path
            and self._diff.head.key(test)
            and self._search([(test, ""), *_inside(self._diff.head, (test, ""))], True)
        ):
            return "the snapshot of a test that reaches the work in scope"
        return None

    def _is_hook(self, edit: Edit) -> bool:
        """Whether an edit acts on tests that do not ask for it, and that were there before."""
        at_head = edit.new is not None
        graph = self._diff.head if at_head else self._diff.base
        is_shared = paths.basename(edit.path) in ("conftest.py", "__init__.py")
        if not edit.name:
            version = self._work.version(edit.path, at_head)
            is_code = edit.rewritten and bool(version and version.tokens(""))
            return is_shared and is_code
        found, name = graph.facts(edit.path), edit.name
        while name and not graph.pack(edit.path).testing.is_hook(found, name):
            name = found.named[name][0].parent
        if not name:
            return False
        holder = (edit.path, found.named[name][0].parent)
        is_new = any(other.old is None and other.new == holder for other in self._diff.edits)
        if is_shared and not holder[1]:
            return True
        return edit.old is None and not is_new

    def _addition(self, edit: Edit) -> str | None:
        if edit.name and self._is_case(edit.key):
            return "an added test"
        if edit.name and self._work.shadows(edit):
            return None
        is_test = conventions.is_test_file(edit.path) and paths.basename(edit.path) != "conftest.py"
        if self._changes_cases or (is_test and self._diff.base_path(edit.path) is None):
            return "added with tests, as their fixture" if edit.name else "an added test file"
        return None

    def _reaches(self, edit: Edit) -> bool:
        ends = [(key, at_head) for key, at_head in ((edit.new, True), (edit.old, False)) if key]
        for key, at_head in ends:
            graph = self._diff.head if at_head else self._diff.base
            words = self._work.words(key, at_head)
            # A receiver of unknown type, or a patch by dotted name, shows only as a word.
            named = {t for t in self._targets(at_head) if t[1].rpartition(".")[2] in words}
            if any(_is_telling(name.rpartition(".")[2]) for _, name in named):
                return True
            classes = {(path, name.rpartition(".")[0]) for path, name in named if "." in name}
            starts = [
                key,
                *_users_in_file(graph, key),
                *(_inside(graph, key) if not edit.new else ()),
            ]
            if self._search(starts, at_head, classes):
                return True
        return False

    def _targets(self, at_head: bool) -> set[Key]:
        graph = self._diff.head if at_head else self._diff.base
        keys = (
            edit.new if at_head else edit.old
            for edit in self._work.declared
            if edit.name or edit.rewritten
        )
        return {key for key in keys if key and not conventions.is_test_code(key[0], graph.snapshot)}

    def _search(self, starts: list[Key], at_head: bool, also: Iterable[Key] = ()) -> bool:
        graph = self._diff.head if at_head else self._diff.base
        work = self._targets(at_head)
        targets = {
            *work,
            *also,
            *(registry for key in work for registry in _registries(graph, key)),
        }
        queue = deque([*starts, *(key for start in starts for key in _setup(graph, start))])
        seen = set(queue)
        while targets and queue and len(seen) < _MOST_SYMBOLS:
            path, name = key = queue.popleft()
            if key in targets or (path, "") in work:
                return True
            reached = [
                use.target
                for reference in self._references(graph, at_head, path).get(name, ())
                for use in graph.uses(path, reference)
            ]
            reached += [
                (path, s.name)
                for s in graph.facts(path).symbols
                if s.parent == name and s.flags & facts.LOCAL and s.kind not in facts.TEST_KINDS
            ]
            fresh = [key for key in dict.fromkeys(reached) if key not in seen]
            seen.update(fresh)
            queue += fresh
        return False

    def _references(self, graph: Graph, at_head: bool, path: str) -> dict[str, list[Reference]]:
        if (at_head, path) not in self._by_owner:
            grouped = self._by_owner[at_head, path] = {}
            for reference in graph.facts(path).references:
                grouped.setdefault(reference.owner, []).append(reference)
        return self._by_owner[at_head, path]


def _is_telling(name: str) -> bool:
    return len(name) > 3 and not name.startswith("__") and name not in conventions.COMMON_METHODS


def _inside(graph: Graph, key: Key) -> list[Key]:
    path, outer = key
    return [(path, name) for name in graph.facts(path).named if not outer or is_nested(name, outer)]


def _users_in_file(graph: Graph, key: Key) -> list[Key]:
    """A table of cases, or a helper, reaches what the tests that use it reach."""
    path, name = key
    leaf, found = name.rpartition(".")[2], graph.facts(path)
    by_reference = (r.owner for r in found.references if name and leaf in r.expr[1:])
    as_fixture = (s.name for s in found.symbols if any(p[0] == name for p in s.parameters or ()))
    return [(path, user) for user in sorted({*by_reference, *as_fixture})]


def _registries(graph: Graph, key: Key) -> Iterator[Key]:
    """A test reaches a function under `@app.route` by way of `app`."""
    for symbol in graph.facts(key[0]).named.get(key[1], ()):
        for decorator in symbol.decorators:
            root = graph.names.evaluate(key[0], decorator[:2])
            is_method = len(decorator) > 2 and facts.is_name(decorator[2])
            yield from [root.key] if is_method and isinstance(root, Definition) else []


def _setup(graph: Graph, test: Key) -> Iterator[Key]:
    """What runs for a test though it does not call it: its suite's hooks, and its fixtures."""
    path, name = test
    found = graph.facts(path)
    if name not in found.named:
        return
    symbol = found.named[name][0]
    yield path, ""
    parent = symbol.parent
    while parent:
        yield path, parent
        hooks = (s.name for s in found.symbols if s.parent == parent)
        yield from ((path, hook) for hook in hooks if graph.pack(path).testing.is_hook(found, hook))
        parent = found.named[parent][0].parent
    for file in (path, *(paths.child(folder, "conftest.py") for folder in paths.ancestors(path))):
        offered = graph.facts(file).named
        yield from (
            (file, fixture) for fixture, _, _ in symbol.parameters or () if fixture in offered
        )
