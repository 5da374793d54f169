"""A notebook as a script. Each line of code keeps its number, where the JSON gives it a line."""

import json
import re
from collections.abc import Iterator

from gate.support.nested import strings, value_at
from gate.support.text import from_bytes, to_bytes
from gate.syntax import formats

_SOURCE_KEY = re.compile(r'(?<!\\)"source"\s*:\s*(?:\[\s*)?')
_MAGIC = re.compile(
    r"(\s*(?:[\w, ]+=\s*)?)([%!](?![=\s])\S.*|(?<![^\s])![^=].*|\?.+|[\w.]+\?\??$"
    r"|(?:pip|conda|cd|ls|pwd|run|matplotlib) [\w./~-].*)"
)
# The cell magics whose body is Python.
_RUNS_PYTHON = re.compile(r"%%(time|timeit|capture|prun|debug)\b")


def script_of(data: bytes) -> bytes:
    """Raises a `ValueError` that says why there is none."""
    text = from_bytes(data)
    notebook = formats.json_object(text) if text.strip() else {"cells": []}
    languages = [
        *strings(notebook, "metadata", "kernelspec", "language"),
        *strings(notebook, "metadata", "language_info", "name"),
    ]
    if languages and "python" not in languages[0].lower():
        raise ValueError("it does not look like a Python notebook")
    if not isinstance(cells := value_at(notebook, "cells"), list):
        raise ValueError("it has no list of cells")
    starts = list(_first_lines(text))
    is_placed = len(starts) == len(cells)
    lines: list[str] = []
    for number, cell in enumerate(cells):
        if value_at(cell, "cell_type") == "code":
            lines += [""] * (starts[number] - len(lines) if is_placed else 0)
            lines += _python("".join(strings(cell, "source")).replace("\r", "").rstrip())
    return to_bytes("\n".join(lines) + "\n")


def _first_lines(text: str) -> Iterator[int]:
    """How many lines come before each cell's source."""
    count = position = 0
    for found in _SOURCE_KEY.finditer(text):
        count, position = count + text.count("\n", position, found.end()), found.end()
        yield count


def _python(source: str) -> Iterator[str]:
    """A magic becomes a call, as IPython makes it, so that an edit to one is not cosmetic."""
    is_foreign = source.lstrip().startswith("%%") and not _RUNS_PYTHON.match(source.lstrip())
    lines = source.split("\n")
    margin = len(lines[0]) - len(lines[0].lstrip(" "))  # IPython takes it from every line
    is_continued, quotes = False, 0
    for whole in lines:
        line = whole[margin:] if whole[:margin].isspace() else whole
        magic = None if quotes % 2 else _MAGIC.fullmatch(line)
        if is_foreign or is_continued or magic:
            lead = magic[1] if magic and not (is_foreign or is_continued) else ""
            command = json.dumps(line.removeprefix(lead))
            yield "" if is_continued else f"{lead}get_ipython().magic({command})"
            is_continued = line.endswith("\\") and not is_foreign
        else:
            quotes += line.count('"""') + line.count("'''")
            yield line
