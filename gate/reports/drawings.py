"""Where things go in the page's drawing of the blast radius."""

from collections import Counter
from typing import NamedTuple

from gate.reports.review.values import Review

WIDTH = 920
BOX_WIDTH = 330
BOX_HEIGHT = 42

_PITCH = 52
_MOST_BOXES = 12
_MOST_CHARACTERS = 40


class Box(NamedTuple):
    """A symbol or a file in the drawing."""

    y: int
    title: str
    detail: str
    whole: str  # the title, uncut
    kind: str


class Connector(NamedTuple):
    """A curve from a changed symbol's box to that of a file that uses it."""

    start: int
    end: int
    width: float
    kind: str


class Radius(NamedTuple):
    """The laid-out drawing of a blast radius."""

    height: int
    symbols: list[Box]
    files: list[Box]
    links: list[Connector]
    more_symbols: int
    more_files: int


def fitted(text: str, room: int = _MOST_CHARACTERS) -> str:
    """The end of a path or a name says most about it."""
    return text if len(text) <= room else f"…{text[1 - room :]}"


def radius(review: Review) -> Radius:
    """Changed symbols on the left, and on the right the files whose untouched code uses them."""
    shown = review.affected[:_MOST_BOXES]
    uses: Counter[str] = Counter()
    for entry in shown:
        uses.update(entry.users)
    paths = sorted(uses, key=lambda path: (path in review.tests, -uses[path], path))[:_MOST_BOXES]
    # Beside the first symbol that each one uses, so that few links cross.
    paths.sort(key=lambda path: next(i for i, entry in enumerate(shown) if path in entry.users))
    rows = max(len(shown), len(paths))

    def top(index: int, count: int) -> int:
        return index * _PITCH + (rows - count) * _PITCH // 2 + 1

    symbols = [
        Box(
            top(index, len(shown)),
            fitted(change.symbol or ""),
            f"{change.change} · {fitted(change.path, 36)}",
            f"{change.path}::{change.symbol}",
            change.scope,
        )
        for index, (change, _) in enumerate(shown)
    ]
    files = [
        Box(
            top(index, len(paths)),
            fitted(path),
            f"{uses[path]:,} {'use' if uses[path] == 1 else 'uses'}"
            + (", in tests" if path in review.tests else ""),
            path,
            "test" if path in review.tests else "user",
        )
        for index, path in enumerate(paths)
    ]
    middle = BOX_HEIGHT // 2
    links = [
        Connector(symbol.y + middle, file.y + middle, round(min(1 + count**0.5, 8), 1), symbol.kind)
        for symbol, entry in zip(symbols, shown, strict=True)
        for file in files
        if (count := entry.users.get(file.whole))
    ]
    everywhere = {path for entry in review.affected for path in entry.users}
    more = len(review.affected) - len(shown), len(everywhere) - len(paths)
    return Radius(rows * _PITCH, symbols, files, links, *more)
