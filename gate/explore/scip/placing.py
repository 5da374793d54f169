"""Laying an index over the files. It records no digests, so its ranges must fit their text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

from gate.explore.scip.messages import Document, Occurrence
from gate.support import paths
from gate.support.text import decode, from_bytes, to_bytes

_WIDTHS = {"utf-16-le": 2, "utf-8": 1, "utf-32-le": 4}
_IN_WORD = re.compile(rb"\w\w")
_WORD = re.compile(rb"[A-Za-z_]\w*")
# The name that ends the symbol of a type, a term or a method.
_LAST_NAME = re.compile(rb"[ /#.\]:]([A-Za-z_]\w*)(?:#|\.|\(\w*\)\.)\Z")


class Placed(NamedTuple):
    """An occurrence, at its bytes in the file."""

    occurrence: Occurrence
    start: int
    end: int
    word: str


def folder_of(root: str, listed: Sequence[str], among: Iterable[str]) -> str:
    """The folder that an index's paths begin at. Its `root` may be on another machine."""
    by_name: dict[str, list[str]] = {}
    for path in among:
        by_name.setdefault(paths.basename(path), []).append(path)
    folders = Counter(
        path[: -len(inner)].rstrip("/")
        for inner in set(listed)
        for path in by_name.get(paths.basename(inner), ())
        if f"/{path}".endswith(f"/{inner}")
    )
    named = unquote(root).replace("\\", "/").rstrip("/")

    def rank(folder: str) -> tuple[int, int, int]:
        is_named = named.endswith(f"/{folder}")
        return folders[folder], len(folder) * is_named, -len(folder)

    return max(sorted(folders), key=rank, default="")


def place(document: Document, text: bytes) -> list[Placed] | None:
    """Each occurrence's bytes; None if the index was made from other content."""
    if document.text and decode(document.text) != decode(text):
        return None
    lines = text.split(b"\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    # An older indexer does not say how it counts, which matters only beyond ASCII.
    units = [document.unit] if document.unit else ["utf-8"] if text.isascii() else _WIDTHS
    for unit in units:
        placed = []
        for occurrence in document.occurrences:
            span = _span(occurrence, lines, unit)
            if span is None:
                break
            start, end = (starts[occurrence.line] + column for column in span)
            placed.append(Placed(occurrence, start, end, from_bytes(text[start:end])))
        else:
            return placed
    return None


def _span(occurrence: Occurrence, lines: list[bytes], unit: str) -> tuple[int, int] | None:
    if occurrence.line >= len(lines):
        return None
    line, first, last = lines[occurrence.line], occurrence.first, occurrence.last
    if unit != "utf-8" and not line.isascii():
        wide, width = from_bytes(line).encode(unit, "surrogatepass"), _WIDTHS[unit]
        if last * width > len(wide):
            return None
        try:
            first, last = (
                len(to_bytes(wide[: column * width].decode(unit, "surrogatepass")))
                for column in (first, last)
            )
        except UnicodeError:
            return None
    word = line[first:last]
    splits_a_word = _IN_WORD.match(line, last - 1) or (first and _IN_WORD.match(line, first - 1))
    if last > len(line) or splits_a_word or word != word.strip():
        return None
    if occurrence.defines and _WORD.fullmatch(word):
        named = _LAST_NAME.search(occurrence.symbol)
        if named and named[1] != word:
            return None
    return first, last
