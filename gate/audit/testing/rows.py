"""The rows of a table-driven test, in each of the ways that frameworks give them."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate.audit.testing.code import NULL, Code, named, number, options, positional
from gate.audit.testing.logic import UNSET

ROW = "row"  # the text of a list that is a row, and so is taken never to change


class Row(NamedTuple):
    """One set of values for a test's parameters."""

    code: Code
    values: Sequence[Code]
    names: Sequence[str] = ()  # none where they go by position
    marks: Sequence[Code] = ()


def rows_of(style: str, arguments: Sequence[Code], mark: Code) -> list[Row] | None:
    """None where the rows are not written out."""
    given, keywords = positional(arguments), options(arguments)
    if style == "one":
        marks = [each for each in arguments if each.kind == "pair"]
        return [Row(mark, given, (), marks)]
    if style == "spread":
        return [_row(each) for each in given]
    names: list[str] = []
    if style == "named":
        heading, *given = [
            *given,
            *(keywords[k] for k in ("argnames", "argvalues") if k in keywords),
        ]
        names = [word for leaf in heading.leaves() for word in re.findall(r"\w+", leaf.text)]
    table = next(iter((*given, *keywords.values())), None)
    if table is None:
        return None
    if style == "csv":
        return [row for leaf in table.leaves() for row in _separated(leaf)]
    if table.kind == "operator" and table.text == "format":
        return list(_tagged(table))
    if style == "values" and table.is_literal and table.kind != "list":
        return [Row(table, [table])]
    if table.kind != "list":
        return None
    return [_row(each, names, style == "values") for each in table.parts]


def _row(code: Code, names: Sequence[str] = (), is_single: bool = False) -> Row:
    value = code.parts[1] if code.kind == "pair" else code
    if value.kind == "call" and value.name in ("param", "TestCaseData"):
        marks = options(value.arguments).get("marks")
        listed = () if marks is None else marks.parts if marks.kind == "list" else [marks]
        return Row(code, positional(value.arguments), names, listed)
    is_record = any(part.kind == "pair" for part in value.parts)
    is_spread = value.kind == "list" and not (is_record or is_single or len(names) == 1)
    return Row(code, value.parts if is_spread else [value], names)


def _separated(text: Code) -> Iterator[Row]:
    for line in filter(str.strip, text.text.splitlines()):
        cells = next(
            csv.reader([line[:9999].replace("\0", "")], quotechar="'", skipinitialspace=True)
        )
        yield Row(named(line.strip()), [_cell(cell.strip()) for cell in cells])


def _cell(text: str) -> Code:
    if re.fullmatch(r"-?\d{1,15}(\.\d+)?", text):
        return number(float(text))
    if text in ("true", "false"):
        return Code("constant", text)
    return Code("string", text) if text else NULL


def _tagged(table: Code) -> Iterator[Row]:
    """A table that is written as a template, with a heading and a `${value}` for each cell."""
    heading = re.findall(r"\w+", table.parts[0].text)
    cells = table.parts[1::2]
    for at in range(0, len(cells), len(heading)) if heading else ():
        record = _record(heading, cells[at : at + len(heading)])
        yield Row(record, [record])


def _record(names: Sequence[str], values: Sequence[Code]) -> Code:
    pairs = zip(names, values, strict=False)
    return Code("list", "", [Code("pair", "", (Code("string", n), v), v.place) for n, v in pairs])


def with_fields(kind: Code, value: Code) -> Code:
    """A literal of a struct, or a collection of them, with each value under its field's name."""
    if kind.kind != "list" or value.kind != "list" or not kind.parts or kind.text == "variable":
        return value
    if kind.text != "fields":
        return value.having(*(_entry(kind.parts[0], each) for each in value.parts))
    if any(part.kind == "pair" for part in value.parts):
        return value
    return value.having(*_record([field.text for field in kind.parts], value.parts).parts)


def _entry(kind: Code, entry: Code) -> Code:
    if entry.kind == "pair":
        return entry.having(entry.parts[0], with_fields(kind, entry.parts[1]))
    return with_fields(kind, entry)


def part(table: Code, how: str, edges: Sequence[Code]) -> Code | None:
    """The rows that `slice`, `take` or `skip` leaves of a table."""
    if table.kind != "list" or not edges or not all(re.fullmatch(r"-?\d+", e.key) for e in edges):
        return None
    first, last = (*(int(edge.key) for edge in edges), None)[:2]
    spans = {"slice": slice(first, last), "take": slice(first), "skip": slice(first, None)}
    return table.having(*table.parts[spans[how]]) if how in spans else None


def frozen(value: Code) -> Code:
    return Code("list", ROW, value.parts, value.place) if value.kind == "list" else value


def field(holder: Code, key: Code) -> Code | None:
    """What a row holds under a name, or at a position."""
    if holder.kind != "list" or holder.text != ROW:
        return None
    entries = options(holder.parts)
    if key.kind in ("string", "number") and key.text in entries:
        return frozen(entries[key.text])
    if key.text.isdigit() and not entries and int(key.text) < len(holder.parts):
        return frozen(holder.parts[int(key.text)])
    return UNSET if entries and key.kind == "string" and key.text != "length" else None
