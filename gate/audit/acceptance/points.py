"""What a finding says, point by point, in terms that outlast a shift of its lines.

A finding may gather several edits to a file. Accepting one must not accept the next.
"""

import re
from typing import NamedTuple

from gate.model import Finding
from gate.support.text import visible

_SUBJECT = r"(?:the \w+ of )?`([^`]+)`"


class Point(NamedTuple):
    """One statement of a finding, and the symbol that it is about."""

    text: str
    symbol: str | None


def points(finding: Finding) -> list[Point]:
    rows = [
        Point(visible(row.message), _subject(row.message) or finding.symbol)
        if row.path == finding.path
        else Point(visible(f"{row.path}: {row.message}"), finding.symbol)
        for row in finding.related
    ]
    # "2 tests check less" only sums up its rows, which two commits may have had one each of.
    if finding.message.startswith(f"{len(rows)} "):
        return rows
    return [Point(visible(finding.message), finding.symbol or _subject(finding.message)), *rows]


def _subject(message: str) -> str | None:
    found = re.match(_SUBJECT, message)
    return found[1] if found else None
