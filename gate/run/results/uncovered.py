"""The changed lines that no test ran, by symbol."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from gate.audit.diff.symbols import Diff
from gate.git import lines as git_lines
from gate.git.repository import Repository
from gate.model import Coverage, SymbolId, Uncovered
from gate.run.results.coverage import Measured, Span
from gate.run.results.places import files_called
from gate.support import paths
from gate.syntax import conventions

# A Go profile has blocks, which take in the comments and closing brackets among their statements.
_NO_CODE = re.compile(rb"\s*(?://.*|/\*.*|\W*)")


class ChangedLines:
    """Lays coverage files over the product code that a task changed."""

    def __init__(self, repository: Repository, task: Diff) -> None:
        self._repository, self._task, self._graph = repository, task, task.head
        self._cosmetic = {edit.new for edit in task.edits if edit.kind == "cosmetic"}
        self._files = sorted({e.new.path for e in task.edits if e.new and self._is_work(e.new)})

    def coverage(self, measured: Mapping[str, Sequence[Measured]]) -> Coverage:
        """`measured` is by the path of the coverage file."""
        spans: dict[str, list[Span]] = defaultdict(list)
        names = set(map(paths.basename, self._files))
        for source, entries in measured.items():
            for entry in entries:
                is_likely = re.split(r"[/\\]", entry.names[-1])[-1] in names
                if is_likely and (path := self.meant(entry, source)):
                    spans[path] += entry.spans
        total, missed, unmeasured = 0, defaultdict(list), []
        for path in self._files:
            changed = dict(self._changed(path))
            if changed and path not in spans:
                unmeasured.append(path)
            for line, symbol in changed.items():
                if runs := [s.has_run for s in spans.get(path, ()) if s.first <= line <= s.last]:
                    total += 1
                    if not any(runs):
                        missed[symbol].append(line)
        uncovered = (Uncovered(s.path, s.name or None, tuple(found)) for s, found in missed.items())
        return Coverage("reported", total, tuple(uncovered), tuple(unmeasured))

    def _is_work(self, symbol: SymbolId) -> bool:
        is_source = bool(self._graph.key(symbol.path)) and not conventions.is_sample(symbol.path)
        return is_source and symbol not in self._cosmetic and not self._graph.is_test(*symbol)

    def _changed(self, path: str) -> Iterator[tuple[int, SymbolId]]:
        graph, old = self._graph, self._task.base_path(path)
        text = graph.text(path).splitlines(keepends=True)
        before, after = self._task.base.snapshot.blob(old or ""), graph.snapshot.blob(path)
        numbers = git_lines.added(self._repository, before, after) if before and after else None
        symbols, end = graph.facts(path).symbols, 0
        for number, line in enumerate(text, 1):
            start, end = end + len(line) - len(line.lstrip()), end + len(line)
            if (numbers is None or number in numbers) and not _NO_CODE.fullmatch(line.rstrip()):
                around = [s for s in symbols if s.start <= start < s.end]
                name = min(around, key=lambda s: s.end - s.start).name if around else ""
                if self._is_work(SymbolId(path, name)):
                    yield number, SymbolId(path, name)

    def meant(self, entry: Measured, source: str) -> str | None:
        """The one file of the repository that an entry is about."""
        leaf = re.split(r"[/\\]", entry.names[-1])[-1]
        namesakes = list(self._graph.snapshot.named(leaf))
        if entry.is_import_path:
            for path in filter(self._graph.key, namesakes):
                binaries = self._graph.names.of(path).test_binaries(path)
                if any(paths.parent(entry.names[0]) == each.name for each in binaries):
                    return path
        root = f"{self._repository.root}/".replace("\\", "/")
        for name in (each.replace("\\", "/").replace("/./", "/") for each in entry.names):
            if name.startswith(root):
                found = [path for path in namesakes if path == name.removeprefix(root)]
            else:
                found = self._nearest(files_called(name, namesakes), name, source)
            if len(found) == 1:
                return found[0]
        return None

    def _nearest(self, found: list[str], name: str, source: str) -> list[str]:
        """Of several projects with such a file, it is the one that the coverage file lies in."""
        place = os.path.realpath(source).replace(os.sep, "/")
        place = place.removeprefix(self._repository.root.replace(os.sep, "/")).lstrip("/")
        tail = re.sub(r"^(?:\.\.?/)+", "", name)

        def nearness(path: str) -> tuple[int, bool]:
            project = path.removesuffix(tail)
            shared = set(paths.ancestors(project)) & set(paths.ancestors(place))
            return len(shared - {""}), not project

        best = max(map(nearness, found), default=None)
        return [path for path in found if nearness(path) == best]
