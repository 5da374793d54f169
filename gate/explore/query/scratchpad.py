"""The notes that agents and people share. They lie beside the cache, never in it.

The file is JSON Lines, and is only ever appended to. A note's id is its line.
"""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from gate.explore.query import naming
from gate.explore.query.asking import About, Limit, Page, page
from gate.explore.query.codebase import Codebase
from gate.model import symbol_id
from gate.support.errors import GateError
from gate.support.files import one_at_a_time
from gate.support.text import counted, decode, well_formed

_FORMAT = 1
_MOST_CHARACTERS = 16_000
_MOST_SYMBOLS = 50

Text = Annotated[str, About("What the next reader should know.", "TEXT", is_phrase=True)]
Named = Annotated[Sequence[str], About("A symbol or file that it is about; repeatable.", "SYMBOL")]
Author = Annotated[str, About("Who is writing, such as planner.", "NAME")]
OnlyAbout = Annotated[str | None, About("Only notes about this symbol or file.", "SYMBOL")]
OnlyBy = Annotated[str | None, About("Only this author's.", "NAME")]
After = Annotated[int, About("Only notes after the one with this id.", "ID", (0, 2**53))]


@dataclass(frozen=True)
class Note:
    id: int
    time: str
    author: str
    branch: str | None
    text: str
    symbols: tuple[str, ...]

    def lines(self) -> Iterator[str]:
        by = "".join(
            f" {word} {it}" for word, it in (("by", self.author), ("on", self.branch)) if it
        )
        yield f"note {self.id}, {self.time[:16].replace('T', ' ')}{by}"
        yield from (f"  {line}" for line in self.text.split("\n"))
        yield from (f"  about {symbol}" for symbol in self.symbols)


@dataclass(frozen=True)
class Notes:
    notes: Page[Note]  # the latest first
    gone: tuple[str, ...]  # the symbols that they name, and that the files no longer have
    unreadable: int  # lines of the file that are not notes

    def lines(self) -> Iterator[str]:
        for note in self.notes.items:
            yield from note.lines()
        yield from [] if self.notes.total else ["no notes"]
        if self.notes.truncated:
            yield f"… {self.notes.total - len(self.notes.items):,} older ones; raise the limit"
        yield from (f"{symbol} is no longer there" for symbol in self.gone)
        yield from [f"{counted(self.unreadable, 'line')} could not be read"] * bool(self.unreadable)


def scratchpad_append(
    code: Codebase, text: Text, *, symbols: Named = (), author: Author = ""
) -> Note:
    """Leave a note for the other agents in this clone. Use to hand on a finding or a decision."""
    if max(len(text), len(author) * 100) > _MOST_CHARACTERS or len(symbols) > _MOST_SYMBOLS:
        raise GateError(
            f"a note holds at most {_MOST_CHARACTERS:,} characters, {_MOST_SYMBOLS} symbols and an "
            f"author of {_MOST_CHARACTERS // 100} characters; shorten it"
        )
    record = {
        "schema": _FORMAT,
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "author": well_formed(author.strip()),
        "branch": code.repository.branch(),
        "text": well_formed(text.replace("\r\n", "\n").strip()),
        "symbols": list(dict.fromkeys(_id(code, name) for name in symbols)),
    }
    path = place(code.repository.common_dir)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with one_at_a_time(path), open(path, "a+b") as file:
        file.seek(0)
        earlier = file.read()
        is_torn = earlier[-1:] not in (b"", b"\n")  # a writer was killed, or the disk was full
        file.write(b"\n" * is_torn + json.dumps(record).encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())
    return _note(earlier.count(b"\n") + is_torn + 1, record)


def scratchpad_read(
    code: Codebase,
    *,
    symbol: OnlyAbout = None,
    author: OnlyBy = None,
    after: After = 0,
    limit: Limit = 20,
) -> Notes:
    """The notes that agents have left, latest first. Use when you take up a task."""
    every, unreadable = read_notes(code.repository.common_dir)
    found = [note for note in every if note.id > after and author in (None, note.author)]
    if symbol is not None:
        is_known = any(symbol in note.symbols for note in every)  # it may have gone since
        wanted = symbol if is_known else _id(code, symbol)
        inside = (f"{wanted}.", f"{wanted}::")
        found = [n for n in found if any(s == wanted or s.startswith(inside) for s in n.symbols)]
    shown = page(reversed(found), limit)
    named = sorted({each for note in shown.items for each in note.symbols})
    return Notes(shown, tuple(each for each in named if not _exists(code, each)), unreadable)


def place(common_dir: str) -> str:
    return os.path.join(common_dir, "gate", "scratchpad.jsonl")


def read_notes(common_dir: str) -> tuple[list[Note], int]:
    """Every note, oldest first, and how many lines are not notes."""
    try:
        with open(place(common_dir), "rb") as file:
            lines = decode(file.read()).split("\n")
    except FileNotFoundError:
        return [], 0
    notes, unreadable = [], 0
    for number, line in enumerate(lines, 1):
        try:
            notes += [_note(number, json.loads(line))] if line.strip() else []
        except (ValueError, KeyError, TypeError, RecursionError):
            unreadable += 1
    return notes, unreadable


def _note(number: int, record: Any) -> Note:
    time, author, branch, text = (record[key] for key in ("time", "author", "branch", "text"))
    symbols = tuple(record["symbols"])
    if not all(isinstance(each, str) for each in (time, author, branch or "", text, *symbols)):
        raise TypeError
    return Note(number, time, author, branch, text, symbols)


def _id(code: Codebase, name: str) -> str:
    if "::" not in name and code.path(name) in code.snapshot.entries:
        return code.path(name)  # any file will do, source or not
    return symbol_id(*naming.find(code, name))


def _exists(code: Codebase, identifier: str) -> bool:
    path, _, name = identifier.partition("::")
    return name in code.graph.facts(path).named if name else path in code.snapshot.entries
