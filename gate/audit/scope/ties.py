"""What else belongs to the work, where prose named only part of it.

A file is tied in by what changed in it, and not by what it has always used or by its comments.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from gate.audit.diff.symbols import Diff
from gate.audit.scope import housekeeping
from gate.audit.scope.inferred import is_source
from gate.audit.scope.novelty import WORD, Novelty, Phrase, phrases
from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.specs.spec import Spec, is_document
from gate.specs.spelling import is_compound, parts
from gate.support import paths
from gate.syntax import conventions, facts
from gate.syntax.registry import language_for

_NOTES = re.compile(r"^docs?/|(^|/)(\.changeset|changelog\.d)/|\.md[xc]$")
_LONG_WORD = 8
_FEW_FILES = 2
_FEW_WORDS = 3


class Ties:
    """Finds the changed files that belong with those which a spec's prose names."""

    def __init__(self, diff: Diff, specs: Sequence[Spec]) -> None:
        self._diff, self._specs = diff, specs
        mentions = [mention for spec in specs for mention in spec.granting]
        self._named = {mention.text.rpartition(".")[2] for mention in mentions}
        self._names = set(map(_folded, self._named))
        self._paths = sorted({mention.text for mention in mentions if mention.kind == "path"})
        self._changed: dict[str, set[SymbolId]] = {}
        for edit in (edit for edit in diff.edits if edit.kind != "cosmetic"):
            for end in edit.ends:
                self._changed.setdefault(end.path, set()).add(end)
        self._used = cache(self._find_used)
        self._novelty = cache(self._find_novelty)
        self._is_rare = cache(self._find_rarity)
        self._new_slots = cache(self._find_new_slots)

    def reasons(self, work: Iterable[str], others: Iterable[str]) -> dict[str, str]:
        """Why each of the other files that belongs to the work does. One may tie in the next."""
        found = {path: why for path in sorted(others) if (why := self._kind(path))}
        waiting = [path for path in sorted(others) if path not in found]
        fresh = [
            path
            for path in sorted(work)
            if not (self._kind(path) or any(spec.owns(path) for spec in self._specs))
        ]
        tied = {path: why for path in waiting if (why := next(self._to_spec(path), None))}
        while waiting and (tied or fresh):
            found |= tied
            fresh, waiting = [*fresh, *tied], [path for path in waiting if path not in tied]
            ties = ((p, (why for other in fresh for why in self._to(p, other))) for p in waiting)
            tied, fresh = {path: why for path, each in ties if (why := next(each, None))}, []
        return found

    def _kind(self, path: str) -> str | None:
        """What is never creep, and ties nothing in."""
        if why := housekeeping.reason(self._diff, path, self._novelty(path)):
            return why
        is_state = paths.is_within(path, ".specify") and not language_for(path)
        is_text = is_document(path) and not conventions.is_manifest(path)
        if is_text or is_state or _NOTES.search(path):
            return "a document"
        graphs = [g for g in (self._diff.base, self._diff.head) if path in g.snapshot.entries]
        is_test = conventions.is_test_code(path, self._diff.head.snapshot) or all(
            _only_tests(graph, path) for graph in graphs
        )
        return "test code" if is_test and not conventions.configures_tests(path) else None

    def _to_spec(self, path: str) -> Iterator[str]:
        own, before = self._novelty(path), self._diff.base
        for word in sorted(own.words):
            is_subject = word.lower() in self._subject and word in own.more
            if (_folded(word) in self._names and self._is_telling(word, path)) or (
                is_subject and not before.containing([word], before.keys)
            ):
                yield f"it follows `{word}` in the spec"
        if name := self._name_in_words(path):
            yield f"the spec speaks of `{name}`"
        for phrase in sorted(own.phrases & self._phrases if own.phrases else ()):
            yield f"its new text quotes the spec: `{' '.join(phrase)}`"
        for place in sorted(own.paths if not language_for(path) else ()):
            is_named = any(f"/{place}/" in f"/{written}/" for written in self._paths)
            if is_named and not any(f"/{place}/" in f"/{old}/" for old in before.snapshot.entries):
                yield f"it follows the new path `{place}` in the spec"
        for written in self._paths:
            is_absent = written not in before.snapshot and written not in self._diff.head.snapshot
            if is_absent and "/" in written and _is_longer_name(path, written):
                yield f"the spec has it as `{written}`"

    def _to(self, path: str, other: str) -> Iterator[str]:
        """Each tie to a file of the work."""
        head = self._diff.head.snapshot
        if path in head.entries and conventions.is_locked_by(other, path, head):
            yield f"the lockfile of {other}"
        if self._used(path) & self._changed.get(other, set()):
            yield f"its changes use those of {other}"
        if self._used(other) & self._changed.get(path, set()):
            yield f"the changes to {other} use its own"
        own, theirs = self._novelty(path), self._novelty(other)
        shared = set(map(_folded, theirs.words))
        for word in sorted(own.words):
            if _folded(word) in shared and self._is_telling(word, path):
                yield f"it follows `{word}` in {other}"
        if conventions.is_manifest(path):
            for word in sorted(self._packages(other).intersection([*own.fewer, *own.more])):
                yield f"{other} imports `{word}`"
        if own.is_empty and paths.is_within(other, paths.parent(path)):
            yield f"it holds no code, and marks the package of {other}"
        for word, holder in sorted(self._new_slots(path)):
            if word in theirs.more and holder in self._uses(self._diff.head, other):
                yield f"{other} gives it `{word}`, which it now takes"
        if max(len(own.fewer), len(own.more)) <= _FEW_WORDS:
            old = sorted(w for w in own.fewer if w in theirs.fewer and w in self._vocabulary)
            new = sorted(w for w in own.more if w in theirs.more and w in self._vocabulary)
            if old and new:
                yield f"it puts `{new[0]}` for `{old[0]}`, as {other} does"

    def _name_in_words(self, path: str) -> str | None:
        """As "summary cards" is of `summary-cards.tsx`, unless many files are so called."""
        words = parts(paths.stem(path))
        name = " ".join(words)
        if not (words[1:] and language_for(path) and f" {name} " in self._wording):
            return None
        sources = filter(is_source, self._diff.head.snapshot.entries)
        namesakes = sum(parts(paths.stem(each)) == words for each in sources)
        return name if namesakes <= _FEW_FILES else None

    @cached_property
    def _wording(self) -> str:
        return "\n".join(f" {clause} " for spec in self._specs for clause in spec.wording)

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {word for spec in self._specs for word in spec.words if len(word) > 3} | self._named

    @cached_property
    def _subject(self) -> set[str]:
        """The words of the specs' own names."""
        names = (paths.basename(spec.folder) or spec.title for spec in self._specs)
        return {word for name in names for word in re.findall("[a-z]{5,}", name.lower())}

    @cached_property
    def _phrases(self) -> set[Phrase]:
        return {phrase for spec in self._specs for phrase in phrases(spec.words)}

    def _is_telling(self, word: str, path: str) -> bool:
        """Whether it is a name that the change brings in or takes away, and not a common one."""
        if len(word) < _LONG_WORD or not (is_compound(word) or "-" in word.strip("-")):
            return False
        if "-" in word:  # a key or a flag, unless it is only English in a message
            texts = self._novelty(path).texts
            if not any(re.search(rf"[\"'/]{word}|{word}[\"':=]", text) for text in texts):
                return False
        return self._is_rare(word)

    def _find_rarity(self, word: str) -> bool:
        for graph in (self._diff.base, self._diff.head):
            holding = iter(graph.containing([word], graph.keys))
            if "-" in word:  # the search goes by its parts
                holding = (path for path in holding if word.encode() in graph.text(path))
            if not any(islice(holding, _FEW_FILES, None)):
                return True
        return False

    def _packages(self, path: str) -> set[str]:
        """The words that name what a file imports from outside the repository, on either side."""
        found: set[str] = set()
        for graph in (graph for graph in (self._diff.base, self._diff.head) if graph.key(path)):
            inside = {edge.statement.module for edge in graph.imports(path)}
            for module in {item.module for item in graph.facts(path).imports} - inside:
                found.update(WORD.findall(module) if module[:1] not in ".~" else ())
        return {word for word in found if len(word) > 2}

    def _find_novelty(self, path: str) -> Novelty:
        files = (path, self._diff.base_path(path) or path)
        return Novelty(self._diff, path, {n for p in files for _, n in self._changed.get(p, ())})

    def _find_new_slots(self, path: str) -> set[tuple[str, SymbolId]]:
        """Each new field or parameter, with each changed symbol through which it may be given."""
        old = _slots(self._diff.base, self._diff.base_path(path) or "")
        new = _slots(self._diff.head, path)
        words = {word for _, word in new - old if is_compound(word)}
        return {(word, each) for word in words for each in self._changed.get(path, ()) if each.name}

    def _find_used(self, path: str) -> set[SymbolId]:
        """What a file's changed code uses on one side alone, or uses and has itself changed."""
        diff = self._diff
        old = self._uses(diff.base, diff.base_path(path) or path)
        new = self._uses(diff.head, path)
        # A symbol of a file that came, went or moved stands for that file too.
        used = {each for each in {*old, *new} if old[each] != new[each] or each in self._reshaped}
        return {each for each in used if each.name or each in self._reshaped}

    @cached_property
    def _reshaped(self) -> set[SymbolId]:
        return {edit.key for edit in self._diff.edits if edit.reshaped or edit.old != edit.new}

    def _uses(self, graph: Graph, path: str) -> Counter[SymbolId]:
        changed = self._changed.get(path, set())
        references = (r for r in graph.facts(path).references if (path, r.owner) in changed)
        found = Counter(use.target for r in references for use in graph.uses(path, r))
        # An import of a whole package says nothing of any one file in it.
        names_files = graph.key(path) and graph.language(path).cycle_units == "files"
        for edge in graph.imports(path) if names_files else ():
            found[SymbolId(edge.target, "")] = 1
            found[SymbolId(edge.target, edge.statement.name)] += 1
        return found


def _folded(word: str) -> str:
    """The same for `totalTokens` and `total_tokens`, which is one name in two languages."""
    return "_".join(parts(word)) if is_compound(word) else word


def _is_longer_name(path: str, planned: str) -> bool:
    """As `cli/doctor_cmd.go` is of `cli/doctor.go`."""
    stem, ending = posixpath.splitext(planned)
    return bool(ending and re.fullmatch(rf"{re.escape(stem)}[_.-]\w+{re.escape(ending)}", path))


def _slots(graph: Graph, path: str) -> set[tuple[str, str]]:
    symbols = graph.facts(path).symbols
    fields = {(s.parent, s.leaf) for s in symbols if s.kind in ("field", "property")}
    return fields | {(s.name, p.name) for s in symbols for p in s.parameters or ()}


def _only_tests(graph: Graph, path: str) -> bool:
    """Whether a file, whatever it is called, holds suites of tests and offers nothing."""
    symbols = graph.facts(path).symbols
    return any(symbol.kind == "suite" for symbol in symbols) and not any(
        s.flags & facts.PUBLIC and s.kind not in facts.TEST_KINDS for s in symbols if not s.parent
    )
