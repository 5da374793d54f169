"""The parts of a review."""

from typing import Literal, NamedTuple

from gate.model import Change


class Line(NamedTuple):
    """One line of a diff."""

    sign: Literal[" ", "+", "-"]
    old: int | None
    new: int | None
    text: str
    change: Change | None = None  # the one that it belongs to


class FileDiff(NamedTuple):
    """The diff of one file, with its changed symbols."""

    path: str
    previous: str | None
    changes: list[Change]
    hunks: list[list[Line]]
    added: int
    removed: int
    remark: str  # why some lines are not shown


class Declaration(NamedTuple):
    """One thing that a spec names, and the changes that fall under it."""

    key: str
    pattern: str
    symbol: str | None
    changes: list[Change]


class Affected(NamedTuple):
    """A changed symbol, and how many untouched symbols use it, by file."""

    change: Change
    users: dict[str, int]


class Review(NamedTuple):
    """All that the HTML page shows beyond the report."""

    declared: list[Declaration]
    files: list[FileDiff]
    affected: list[Affected]
    unmeasured: int  # changed symbols whose users were not looked for
    tests: frozenset[str]  # among the users' files
    withheld: frozenset[str]  # changed files of which no line may be shown
