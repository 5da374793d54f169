"""Drawing components and their dependencies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.support.text import visible

WIDTH, LEFT, BOX_WIDTH, BOX_HEIGHT, PITCH = 920, 250, 380, 28, 38

_MOST_ARCS = 60


class Chart(NamedTuple):
    """The boxes and arrows to draw."""

    boxes: dict[str, str]  # a caption by name, from the top layer down
    arrows: dict[tuple[str, str], int]  # the strongest first
    is_cut: bool


class Arc(NamedTuple):
    """The geometry of one arrow."""

    ends: tuple[str, str]
    curve: str
    tip: str
    width: float
    is_upward: bool


def mermaid(chart: Chart) -> str:
    ids = {name: f"c{number}" for number, name in enumerate(chart.boxes)}
    lines = [
        "flowchart TD",
        *(f'{ids[name]}["{_quoted(name)}<br>{text}"]' for name, text in chart.boxes.items()),
        *(f"{ids[a]} -->|{count}| {ids[b]}" for (a, b), count in chart.arrows.items()),
        *(["%% cut short; raise the limit to see the rest"] if chart.is_cut else []),
    ]
    return "\n    ".join(lines) + "\n"


def _quoted(text: str) -> str:
    """Mermaid reads markup, Markdown and directives even in quotes; `#NN;` spells any sign."""
    return re.sub(r"[^\w ./-]|__", lambda m: "".join(f"#{ord(c)};" for c in m[0]), visible(text))


def arcs(chart: Chart) -> Iterator[Arc]:
    """Those that point down a layer run on the right, and those that point back on the left."""
    rows = {name: row for row, name in enumerate(chart.boxes)}
    for ends, count in list(chart.arrows.items())[:_MOST_ARCS]:
        start, end = (rows[name] * PITCH + BOX_HEIGHT // 2 + 1 for name in ends)
        side = -1 if end < start else 1
        x = LEFT if side < 0 else LEFT + BOX_WIDTH
        start, end = start + 6 * side, end - 6 * side
        bulge = x + side * round(20 + 290 * (abs(end - start) / (PITCH * len(rows))) ** 0.7)
        curve = f"M{x} {start}C{bulge} {start} {bulge} {end} {x + side * 8} {end}"
        tip = f"M{x + side} {end}l{side * 8} -4v8z"
        yield Arc(ends, curve, tip, round(min(0.6 + count**0.5 / 2.5, 6), 1), side < 0)
