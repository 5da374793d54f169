"""What else belongs to the work, where prose named only part of it.

A file is tied in by what changed in it, and not by what it has always used: its new code uses the
work, the work's new code uses it, or both bring in the same new name.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from gate import paths
from gate.diff.symbols import Diff
from gate.graph.graph import Graph
from gate.languages import conventions
from gate.specs.spec import Spec, is_document
from gate.specs.spelling import is_compound

Key = tuple[str, str]

_WORD = re.compile(r"[A-Za-z_][\w-]*")
_NOTES = re.compile(r"^docs?/|(^|/)\.(changeset|specify|cursor|claude)/|changelog\.d/|\.md[xc]$")
_MANIFESTS = re.compile(
    r"package\.json|pyproject\.toml|requirements.*\.(txt|in)|go\.mod|Cargo\.toml|Gemfile|pom\.xml"
    r"|composer\.json|build\.gradle(\.kts)?|.*\.csproj|pnpm-workspace\.yaml"
)
_LONG_WORD = 8
_FEW_FILES = 2


class Ties:
    def __init__(self, diff: Diff, specs: Sequence[Spec]) -> None:
        self._diff, self._specs = diff, specs
        self._spoken = {
            m.text.rpartition(".")[2] for s in specs for m in s.mentions if m.role == "grants"
        }
        self._changed: dict[str, set[Key]] = {}
        for edit in (edit for edit in diff.edits if edit.kind != "cosmetic"):
            for key in filter(None, (edit.old, edit.new)):
                self._changed.setdefault(key[0], set()).add(key)
        self._used = cache(self._find_used)
        self._words = cache(self._find_words)
        self._is_rare = cache(self._find_rarity)

    def reasons(self, work: Iterable[str], others: Iterable[str]) -> dict[str, str]:
        """Why each of the other files that belongs to the work does. One may tie in the next."""
        snapshot = self._diff.head.snapshot
        found, waiting = {}, []
        for path in sorted(others):
            if (
                is_document(path) and not _MANIFESTS.fullmatch(paths.basename(path))
            ) or _NOTES.search(path):
                found[path] = "a document"
            elif conventions.is_test_code(path, snapshot) and not conventions.configures_tests(
                path
            ):
                found[path] = "test code"
            else:
                waiting.append(path)
        fresh = [
            p
            for p in sorted(work)
            if not is_document(p) and not conventions.is_test_code(p, snapshot)
        ]
        fresh = [path for path in fresh if not any(spec.owns(path) for spec in self._specs)]
        fresh.insert(0, "")  # what the specs name
        while fresh and waiting:
            tied = {path: why for path in waiting if (why := self._tie(path, fresh))}
            found |= tied
            fresh, waiting = list(tied), [path for path in waiting if path not in tied]
        return found

    def _tie(self, path: str, work: list[str]) -> str | None:
        is_manifest = _MANIFESTS.fullmatch(paths.basename(path))
        for other in work:
            if other and conventions.is_locked_by(other, path, self._diff.head.snapshot):
                return f"the lockfile of {other}"
            if other and self._used(path) & self._changed.get(other, set()):
                return f"its changes use those of {other}"
            if other and self._used(other) & self._changed.get(path, set()):
                return f"the changes to {other} use its own"
            shared = self._words(path) & (self._words(other) if other else self._spoken)
            if word := next(
                (
                    w
                    for w in sorted(shared)
                    if self._is_telling(w, path)
                    or (is_manifest and self._is_package(w, path, other))
                ),
                None,
            ):
                return f"it follows `{word}` in {other or 'the spec'}"
        return None

    def _is_telling(self, word: str, path: str) -> bool:
        """Whether it is a name that the change brings in or takes away, and not a common one."""
        if len(word) < _LONG_WORD or not (is_compound(word) or "-" in word.strip("-")):
            return False
        graphs = (self._diff.base, self._diff.head)
        if "-" in word:  # a key or a flag, unless it is only English in a comment
            texts = (graph.snapshot.text(path) or "" for graph in graphs)
            return any(re.search(rf"[\"'/]{word}|{word}[\"':=]", text) for text in texts)
        return self._is_rare(word)

    def _find_rarity(self, word: str) -> bool:
        graphs = (self._diff.base, self._diff.head)
        return any(len(graph.containing([word], graph.keys)) <= _FEW_FILES for graph in graphs)

    def _is_package(self, word: str, manifest: str, user: str) -> bool:
        imports = self._diff.head.facts(user).imports
        return len(word) > 2 and any(word in _WORD.findall(item.module) for item in imports)

    def _find_used(self, path: str) -> set[Key]:
        """What a file's changed code uses on one side alone, or uses and has itself changed."""
        diff = self._diff
        old, new = (
            self._reached(g, p)
            for g, p in ((diff.base, diff.base_path(path) or path), (diff.head, path))
        )
        reshaped = {edit.key for edit in diff.edits if edit.reshaped or edit.old != edit.new}
        # A symbol of a file that came, went or moved stands for that file too.
        keys = {key for key in {*old, *new} if old[key] != new[key] or key in reshaped}
        return {key for key in keys if key[1] or key in reshaped}

    def _reached(self, graph: Graph, path: str) -> Counter[Key]:
        changed = self._changed.get(path, set())
        references = (r for r in graph.facts(path).references if (path, r.owner) in changed)
        found = Counter(use.target for r in references for use in graph.uses(path, r))
        for edge in graph.imports(path) if graph.key(path) else ():
            found[edge.target, ""] = 1
            found[edge.target, edge.statement.name] += 1
        return found

    def _find_words(self, path: str) -> set[str]:
        """The words that a file gains or loses altogether."""
        diff = self._diff
        sides = ((diff.base, diff.base_path(path) or path), (diff.head, path))
        old, new = (set(_WORD.findall(graph.snapshot.text(file) or "")) for graph, file in sides)
        return old ^ new
