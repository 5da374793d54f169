"""Finding a symbol, a line or a whole file in the version before, and judging the difference."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from itertools import accumulate, takewhile

from gate.audit.diff.symbols import Diff
from gate.audit.diff.version import TOP, Version
from gate.explore.history.trace import Parent, Place
from gate.git.blobs import Blobs
from gate.git.snapshot import Snapshot
from gate.graph.graph import Graph
from gate.graph.index.store import Store
from gate.model import Revision, SymbolId
from gate.support.text import decode, to_bytes
from gate.syntax import facts
from gate.syntax.registry import language_for
from gate.syntax.source import read_source
from gate.syntax.tokens import words as words_in
from gate.syntax.trees import Span

_CONTEXT = 2  # lines on either side, which show that a symbol begins and ends where it did
_AFTER_A_GAP = re.compile(rb"\n\n+([ \t]*)[^\s#]")
_HALF = 0.5
_MOST_SOURCES = 30  # files in which to look for a symbol that came from elsewhere


class WholeFile:
    """Follows a file back through its versions."""

    def __init__(self, blobs: Blobs, store: Store) -> None:
        self._blobs, self._store = blobs, store
        self.text = lru_cache(maxsize=32)(self._text)
        self.version = lru_cache(maxsize=8)(self._version)

    def earlier(self, place: Place, file: Place | None, parent: Parent) -> Place | None:
        return file

    def settled(self, place: Place) -> Place:
        return place

    def is_same(self, old: Place, new: Place) -> bool:
        return old.blob == new.blob

    def is_cosmetic(self, old: Place, new: Place) -> bool:
        if _trimmed(self.pieces(old)) == _trimmed(self.pieces(new)) != []:
            return True
        before, after = self._tokens(old), self._tokens(new)
        return before is not None and before == after

    def pieces(self, place: Place) -> list[bytes]:
        text = self.text(place.path, place.blob)
        return [text[start:end] for start, end in place.spans or [(0, len(text))]]

    def _tokens(self, place: Place) -> list[str] | None:
        version = self.version(place.path, place.blob)
        if version is None:
            return None
        spans = place.spans or version.spans(TOP)
        return [token for span in spans for token in version.tokenizer.tokens(*span)]

    def _text(self, path: str, blob: str) -> bytes:
        data, language = self._blobs.read(blob) or b"", language_for(path)
        return (read_source(language, data) or b"") if language else to_bytes(decode(data))

    def _version(self, path: str, blob: str) -> Version | None:
        graph = self._graph([(path, blob)])
        is_read = graph.key(path) and not graph.facts(path).outline.skipped
        return Version(graph, path) if is_read else None

    def _graph(self, files: Iterable[tuple[str, str | None]]) -> Graph:
        """Of these files alone: listing a tree for each commit would cost more than the rest."""
        entries = {path: ("100644", blob) for path, blob in files if blob}
        return Graph(
            Snapshot(Revision(None, None), repr(entries), entries, self._blobs), self._store
        )


class Lines(WholeFile):
    """Follows a range of lines back through a file's versions."""

    def at(self, path: str, blob: str, line: int) -> Place | None:
        lines = self.text(path, blob).splitlines(keepends=True)
        is_there = 0 < line <= len(lines)
        return Place(path, blob, "", (_span(lines, line - 1, line),)) if is_there else None

    def is_same(self, old: Place, new: Place) -> bool:
        return self.pieces(old) == self.pieces(new)

    def earlier(self, place: Place, file: Place | None, parent: Parent) -> Place | None:
        return file and (self._unchanged(place, file) or self._rewritten(place, file))

    def _unchanged(self, place: Place, file: Place) -> Place | None:
        """Most commits to a file leave a piece of it alone, and to see that needs no parsing."""
        new, old = self.text(place.path, place.blob), self.text(file.path, file.blob)
        leaf = to_bytes(place.name.rpartition(".")[2])
        spans = []
        for start, end in place.spans:
            at = _with_its_neighbours(old, new, start, end)
            # An equal count of its name shows that no overload came or went beside it.
            if at is None and leaf and old.count(leaf) == new.count(leaf):
                at = _standing_alone(old, new, start, end)
            if at is None:
                return None
            spans.append((at, at + end - start))
        return Place(file.path, file.blob, place.name, tuple(spans))

    def _rewritten(self, place: Place, file: Place) -> Place | None:
        text = self.text(place.path, place.blob)
        old, new = (t.splitlines(keepends=True) for t in (self.text(file.path, file.blob), text))
        ((start, end),) = place.spans
        first, last = text.count(b"\n", 0, start), text.count(b"\n", 0, end - 1) + 1
        rows: list[int] = []
        for tag, a, b, c, d in _opcodes(old, new):
            low, high = max(first, c), min(last, d)
            if low < high and (tag == "equal" or (tag == "replace" and b - a == d - c == 1)):
                rows += range(a + low - c, a + high - c)
            elif low < high and tag == "replace":
                rows += [a + row for row in _sources(new[low:high], old[a:b], new[c:d])]
        return file._replace(spans=(_span(old, min(rows), max(rows) + 1),)) if rows else None


class Symbols(Lines):
    """Follows a symbol back through renames and moves."""

    def named(self, path: str, blob: str, name: str) -> Place | None:
        version = self.version(path, blob)
        if version is None or name not in version.facts.named:
            return None
        return Place(path, blob, name, tuple(version.spans(name)))

    def earlier(self, place: Place, file: Place | None, parent: Parent) -> Place | None:
        if file and (same := self._unchanged(place, file)):
            return same
        place = self.settled(place)
        namesake = file and self.named(file.path, file.blob, place.name)
        return namesake or self._came_from(place, file, parent)

    def settled(self, place: Place) -> Place:
        """A class may have been renamed in a commit that left the text of its method alone."""
        version = self.version(place.path, place.blob)
        leaf = place.name.rpartition(".")[2]
        names = [n for n in version.facts.named if n.endswith(leaf)] if version else []
        there = (n for n in names if version and place.spans[0] in version.spans(n))
        return place._replace(name=next(there, place.name))

    def _came_from(self, place: Place, file: Place | None, parent: Parent) -> Place | None:
        """It was renamed or moved, if the audit's own diff pairs it with something."""
        leaf = to_bytes(place.name.rpartition(".")[2])
        before = {file.path: file.blob} if file else {}
        after: dict[str, str | None] = {place.path: place.blob}
        for _, path, was in parent.touches:
            was = was or path
            if len(before) < _MOST_SOURCES and was not in before and _same_family(was, place.path):
                blob = parent.blob(was)
                if blob and leaf in self.text(was, blob):
                    before[was], after[path] = blob, parent.later_blob(path)
        if not before:
            return None
        diff = Diff(self._graph(before.items()), self._graph(after.items()))
        key = SymbolId(place.path, place.name)
        old = diff.predecessors.get(key)
        if old is None:
            return file and self._predecessor(place, file, diff)
        found = self.named(old.path, before[old.path], old.name)
        is_moved = any(edit.new == key and edit.kind == "moved" for edit in diff.edits)
        return found and found._replace(is_left=is_moved or not file or found.path != file.path)

    def _predecessor(self, place: Place, file: Place, diff: Diff) -> Place | None:
        """What had half of its words, and lost to it a line or, if it stays, most of its lines."""
        old, new = diff.before.get(file.path), diff.after.get(place.path)
        if old is None or new is None or place.name not in new.facts.named:
            return None
        lines, words = _lines_and_words(new, place.name)
        found = []
        for edit in diff.edits:
            path, name = edit.old or ("", "")
            if path == file.path and name and _kind(old, name) == _kind(new, place.name):
                had, its_words = _lines_and_words(old, name)
                kept = _lines_and_words(diff.after[edit.path], edit.name)[0] if edit.new else set()
                likeness = 2 * len(words & its_words) / (len(words) + len(its_words))
                least = max(_HALF * len(had), 2) if edit.new else 1
                if len(lines & (had - kept)) >= least and likeness >= _HALF:
                    found.append((likeness, name, edit.new is not None))
        if not found:
            return None
        _, name, stays = max(found)
        return Place(file.path, file.blob, name, tuple(old.spans(name)), is_left=stays)


def _with_its_neighbours(old: bytes, new: bytes, start: int, end: int) -> int | None:
    """Where the old text has a piece, between the same lines."""
    first, last = start, end
    for _ in range(_CONTEXT):
        first = new.rfind(b"\n", 0, len(new[:first].rstrip())) + 1
        last = new.find(b"\n", len(new) - len(new[last:].lstrip())) + 1 or len(new)
    at = _only_place(old, new, new[first:last])
    if at is None or (first == 0 and at) or (last == len(new) and at + last - first != len(old)):
        return None
    return at + start - first


def _standing_alone(old: bytes, new: bytes, start: int, end: int) -> int | None:
    """Where it has it after a blank line, and before another and a line that is no deeper."""
    first = new.rfind(b"\n", 0, start) + 1
    at = _only_place(old, new, new[first:end])
    if at is None or new[first:start].strip() or not old.endswith(b"\n\n", 0, at):
        return None
    after = _AFTER_A_GAP.match(old, at + end - first)
    return at + start - first if after and len(after[1]) <= start - first else None


def _only_place(old: bytes, new: bytes, piece: bytes) -> int | None:
    return old.find(piece) if old.count(piece) == new.count(piece) == 1 else None


def _lines_and_words(version: Version, name: str) -> tuple[set[bytes], set[str]]:
    lines = map(bytes.strip, b"\n".join(version.whole_text(name)).split(b"\n"))
    return {line for line in lines if len(line) > 8}, words_in(version.whole_tokens(name)) | {name}


def _kind(version: Version, name: str) -> str:
    kind = version.symbol(name).kind
    return "function" if kind in facts.CALLABLE_KINDS else kind


def _same_family(path: str, other: str) -> bool:
    one, two = language_for(path), language_for(other)
    return bool(one and two and one.family == two.family)


def _trimmed(pieces: list[bytes]) -> list[bytes]:
    return [line.rstrip() for piece in pieces for line in piece.split(b"\n") if line.strip()]


def _span(lines: list[bytes], first: int, last: int) -> Span:
    starts = [0, *accumulate(map(len, lines[:last]))]
    return starts[first], starts[last]


def _opcodes(old: list[bytes], new: list[bytes]) -> list[tuple[str, int, int, int, int]]:
    """As difflib gives them, which is quick once the equal ends are set aside."""
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    old_end, new_end = len(old) - tail, len(new) - tail
    middle = SequenceMatcher(None, old[head:old_end], new[head:new_end]).get_opcodes()
    return [
        ("equal", 0, head, 0, head),
        *((tag, a + head, b + head, c + head, d + head) for tag, a, b, c, d in middle),
        ("equal", old_end, len(old), new_end, len(new)),
    ]


def _shared(old: list[bytes], new: list[bytes]) -> int:
    return sum(takewhile(bool, map(bytes.__eq__, old, new)))


def _sources(wanted: list[bytes], old: list[bytes], new: list[bytes]) -> list[int]:
    """Which of the lines that a hunk replaces gave rise to some of its new ones."""
    rows = []
    bare = [line.strip() for line in old]
    for line in map(bytes.strip, wanted):
        close = get_close_matches(line[:400], [each[:400] for each in bare], 1)
        # A formatter may have split one line, or joined several.
        rows += [row for row, each in enumerate(bare) if each[:400] in close][:1] or [
            row
            for row, each in enumerate(bare)
            if min(len(each), len(line)) > 3 and (line.rstrip(b",") in each or each in line)
        ]
    return rows or (list(range(len(old))) if wanted == new else [])
