"""Which files changed, and which of them are renames.

Renames are found here and not by git, whose answer depends on its version and local settings.
"""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple

from gate.git.snapshot import Snapshot
from gate.support import paths

_ALIKE_BY_LINES = 0.5
_ALIKE_BY_WORDS = 0.85  # unless the file keeps its name
_WORD = re.compile(rb"\w+")
_COMMON_LINE = 50  # a line in more files than this says nothing of which one moved


class FileChange(NamedTuple):
    """A changed file's path on each side that has it."""

    old: str | None
    new: str | None

    @property
    def path(self) -> str:
        return self.new or self.old or ""


class _Likeness(NamedTuple):
    """How alike an added file is to a removed one. The likeliest sorts first."""

    negated: float
    is_renamed: bool  # its name differs, and not only its folder
    target: str
    source: str


def changed_files(base: Snapshot, head: Snapshot) -> list[FileChange]:
    differing = base.differing(head)
    removed = [path for path in differing if path not in head.entries]
    added = [path for path in differing if path not in base.entries]
    origins = _renames(base, head, removed, added) if removed and added else {}
    renamed = set(origins.values())
    return [
        FileChange(
            origins.get(path, path if path in base.entries else None),
            path if path in head.entries else None,
        )
        for path in differing
        if path not in renamed
    ]


def _renames(
    base: Snapshot, head: Snapshot, removed: list[str], added: list[str]
) -> dict[str, str]:
    origins: dict[str, str] = {}

    def left(files: list[str], taken: Iterable[str]) -> list[str]:
        done = set(taken)
        return [path for path in files if path not in done]

    def pair_by(key: Callable[[Snapshot, str], Hashable]) -> None:
        groups: dict[Hashable, list[str]] = {}
        for path in reversed(left(removed, origins.values())):
            groups.setdefault(key(base, path), []).append(path)
        for path in left(added, origins):
            if group := groups.get(key(head, path)):
                origins[path] = group.pop()

    # Equal content; where several files have it, those whose paths end alike go together.
    for depth in (3, 2, 1):
        pair_by(partial(_content_and_ending, depth))
    gone = {base.entries[path] for path in left(removed, origins.values())}
    shared = gone.intersection(head.entries[path] for path in left(added, origins))
    pair_by(lambda side, p: side.entries[p] if side.entries[p] in shared and side.read(p) else p)
    # Moving a small file rewrites most of its lines, if they are imports, but few of its words.
    for pieces, least in ((_lines, _ALIKE_BY_LINES), (_WORD.findall, _ALIKE_BY_WORDS)):
        old = _fingerprints(base, left(removed, origins.values()), pieces)
        new = _fingerprints(head, left(added, origins), pieces) if old else {}
        taken = set(origins.values())
        for unlikeness, renamed, target, source in sorted(_likenesses(old, new)):
            is_alike = -unlikeness >= (least if renamed else _ALIKE_BY_LINES)
            if is_alike and target not in origins and source not in taken:
                origins[target] = source
                taken.add(source)
    return origins


def _content_and_ending(depth: int, snapshot: Snapshot, path: str) -> Hashable:
    return snapshot.entries[path], *path.split("/")[-depth:]


def _lines(data: bytes) -> list[bytes]:
    return [line for line in map(bytes.strip, data.splitlines()) if len(line) > 2]


def _fingerprints(
    snapshot: Snapshot, files: list[str], pieces: Callable[[bytes], list[bytes]]
) -> dict[str, set[int]]:
    regular = {path: blob for path in files if (blob := snapshot.blob(path))}
    contents = snapshot.blobs.read_many(list(regular.values()))
    return {
        path: set(map(zlib.crc32, pieces(data)))
        for path, data in zip(regular, contents, strict=True)
        if data and b"\0" not in data[:8000]
    }


def _likenesses(old: dict[str, set[int]], new: dict[str, set[int]]) -> list[_Likeness]:
    holders: dict[int, list[str]] = {}
    for path, lines in old.items():
        for line in lines:
            holders.setdefault(line, []).append(path)
    found = []
    for path, lines in new.items():
        telling = (
            holders[line] for line in lines if 0 < len(holders.get(line, ())) <= _COMMON_LINE
        )
        votes = Counter(source for sources in telling for source in sources)
        for source in sorted(votes, key=lambda source: (-votes[source], source))[:10]:
            likeness = 2 * len(lines & old[source]) / (len(lines) + len(old[source]))
            if likeness >= _ALIKE_BY_LINES:
                is_renamed = paths.basename(path) != paths.basename(source)
                found.append(_Likeness(-likeness, is_renamed, path, source))
    return found
