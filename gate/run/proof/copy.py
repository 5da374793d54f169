"""A scratch copy: the files of a tree, with the installed packages of the checkout."""

import os
import re
import shutil
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase

from gate.audit.diff.symbols import Diff
from gate.git import copies
from gate.git.listing import SUBMODULE
from gate.git.repository import Repository
from gate.graph.graph import Graph
from gate.run.results.runners import Runners
from gate.support import paths
from gate.syntax import conventions

_CACHES = (".cache", ".vite", ".vite-temp", ".vitest", ".tmp")  # a run writes in these
_MARKS_ABOVE = re.compile(rb"(?m)(?:^[ \t]*#\[.*\n)*[ \t]*\Z")


class Copier:
    """Makes the two copies of one task, alike in all but its product code."""

    def __init__(self, repository: Repository, task: Diff, runners: Sequence[Runners]) -> None:
        self._repository, self._task, self._runners = repository, task, runners
        self._root = repository.root
        self._ignored = copies.ignored(repository)

    def write_head(self, folder: str) -> None:
        head = self._task.head.snapshot
        copies.write(self._repository, folder, head, head, ())
        self._furnish(folder)

    def write_baseline(self, folder: str) -> None:
        """With the head's tests, their data, and the settings that run them."""
        base, head = self._task.base, self._task.head
        taken = list(filter(self._is_for_tests, base.snapshot.differing(head.snapshot)))
        copies.write(self._repository, folder, base.snapshot, head.snapshot, taken)
        for path in self._task.paths:
            is_in_both = path not in taken and base.key(path) and head.key(path)
            if is_in_both and head.language(path).testing.is_inline:
                with open(os.path.join(folder, path), "wb") as file:
                    file.write(_with_inline_tests(base, head, path))
        self._furnish(folder)

    def _is_for_tests(self, path: str) -> bool:
        head = self._task.head
        is_setting = any(_is_named(path, each.settings) for each in self._runners)
        is_marked = bool(head.key(path)) and head.is_test(path, "")
        return is_setting or is_marked or conventions.is_test_code(path, head.snapshot)

    def _furnish(self, folder: str) -> None:
        """Add what no tree holds. Nothing else that git ignores is taken: it may be the head's."""
        head = self._task.head.snapshot
        for path in (each for each in head.links if head.entries[each][0] == SUBMODULE):
            source, target = os.path.join(self._root, path), os.path.join(folder, path)
            if os.path.isdir(source) and os.path.isdir(target) and not os.path.islink(target):
                os.rmdir(target)
                os.symlink(source, target, target_is_directory=True)
        for path in self._ignored:
            source, target = os.path.join(self._root, path), os.path.join(folder, path)
            outer = os.path.dirname(target)
            is_inside = os.path.realpath(outer) == os.path.normpath(outer)
            if os.path.lexists(target) or not (is_inside and os.path.isdir(outer)):
                continue
            if any(_is_named(path, each.package_folders) for each in self._runners):
                self._link_packages(source, target, folder)
            elif any(_is_named(path, each.copied) for each in self._runners):
                _copy(source, target)
            elif any(_is_named(path, each.linked) for each in self._runners):
                os.symlink(source, target, target_is_directory=os.path.isdir(source))

    def _link_packages(self, source: str, target: str, folder: str) -> None:
        """A workspace's own package is a link into the checkout, and must lead into the copy."""
        os.mkdir(target)
        for name in os.listdir(source) if os.path.isdir(source) else ():
            entry, link = os.path.join(source, name), os.path.join(target, name)
            real = os.path.realpath(entry)
            own = real.removeprefix(os.path.join(self._root, "")).replace(os.sep, "/")
            if own in self._task.head.snapshot.folders or real == self._root:
                os.symlink(folder + real[len(self._root) :], link, target_is_directory=True)
            elif name.startswith("@"):
                self._link_packages(entry, link, folder)
            elif name not in _CACHES:
                os.symlink(entry, link, target_is_directory=os.path.isdir(entry))


def _is_named(path: str, globs: Collection[str]) -> bool:
    return any(fnmatchcase(paths.basename(path), each) for each in globs)


def _copy(source: str, target: str) -> None:
    if os.path.isdir(source):
        shutil.copytree(source, target, symlinks=True)
    else:
        shutil.copy(source, target)


def _with_inline_tests(base: Graph, head: Graph, path: str) -> bytes:
    """The baseline's file, with the head's tests in place of its own."""
    text, tests = base.text(path), head.text(path)
    for start, end in sorted(set(_test_spans(base, path)), reverse=True):
        text = text[:start] + text[end:]
    return b"\n".join([text, *(tests[s:e] for s, e in sorted(set(_test_spans(head, path))))])


def _test_spans(graph: Graph, path: str) -> Iterator[tuple[int, int]]:
    found, text = graph.facts(path), graph.text(path)
    is_case = graph.language(path).testing.is_case
    spans = [
        (symbol.start, symbol.end)
        for symbol in found.symbols
        if not symbol.parent and (graph.is_test(path, symbol.name) or is_case(found, symbol.name))
    ]
    spans += [(e.start, e.end) for e in found.imports if e.use == "test" and not e.owner]
    for start, end in spans:
        if not any(a <= start and end <= b and (a, b) != (start, end) for a, b in spans):
            marks = _MARKS_ABOVE.search(text, max(0, start - 1000), start)
            yield marks.start() if marks else start, end
