"""Ranked full-text search, with SQLite's FTS5.

The index is made in memory from just the texts that are searched. A rank depends on all that an
index holds, and one that was kept would still hold what other branches and deleted files said.
"""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from gate.support.errors import GateError
from gate.support.text import well_formed, word_set

_CREATE = """
CREATE VIRTUAL TABLE texts USING fts5(
    heading, body, joined, tokenize = 'porter unicode61 remove_diacritics 2'
)
"""
_SELECT = """
SELECT rowid, highlight(texts, 1, char(1), char(2)) FROM texts
WHERE texts MATCH ? ORDER BY bm25(texts, 3.0, 1.0, 1.0), rowid LIMIT ?
"""
_COUNT = "SELECT count(*) FROM texts WHERE texts MATCH ?"
_GAP = "\x03"  # parts the words of `parseConfig`, and characters in scripts that have no spaces
_MARKS = re.compile("[\0-\x03]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_HUMPED = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9][a-z0-9]*+[A-Z][A-Za-z0-9]*")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_FILLERS = word_set(
    "a an and are as at be by can did do does for from how i in is it near not of on or our so"
    " that the this to was we were what when where which who why with"
)
_MOST_WORDS = 40
_SNIPPET = 240


class Match(NamedTuple):
    """One text that a search found."""

    place: int  # among the texts
    row: int  # of the best line, from 0
    snippet: str


class Found(NamedTuple):
    """The best matches of a search, and how many there are in all."""

    matches: list[Match]
    total: int
    has_all_words: bool  # else no text has them all, and these have some


def search(texts: Sequence[tuple[str, str]], words: str, most: int) -> Found:
    """Each text has a heading. Nothing in `words` is syntax."""
    given = [word for word in _clean(words).split() if re.search(r"[^\W_]", word)][:_MOST_WORDS]
    given = [w for w in given if re.sub(r"^\W+|\W+$", "", w).lower() not in _FILLERS] or given
    if not given or not texts:
        return Found([], 0, True)
    with closing(sqlite3.connect(":memory:")) as index:
        try:
            index.execute(_CREATE)
        except sqlite3.OperationalError as error:
            raise GateError(
                "this Python's SQLite has no FTS5; use a build from python.org or uv"
            ) from error
        index.executemany(
            "INSERT INTO texts (rowid, heading, body, joined) VALUES (?, ?, ?, ?)",
            ((place, _split(head)[0], *_split(body)) for place, (head, body) in enumerate(texts)),
        )
        for joint in (" AND ", " OR "):
            query = joint.join(map(_term, given))
            (total,) = index.execute(_COUNT, (query,)).fetchone()
            if total:
                rows = index.execute(_SELECT, (query, most))
                matches = [Match(place, *_best(marked, given)) for place, marked in rows]
                return Found(matches, total, joint == " AND ")
    return Found([], 0, True)


def _clean(text: str) -> str:
    return _MARKS.sub(" ", well_formed(text))


def _split(text: str) -> tuple[str, str]:
    """The text with its compounds parted; and those compounds, whole."""
    joined: list[str] = []

    def part(word: re.Match[str]) -> str:
        parted = _HUMP.sub(_GAP, word[0])
        joined.extend([word[0]] if _GAP in parted else [])
        return parted

    text = _HUMPED.sub(part, _clean(text))
    return text if text.isascii() else _UNSPACED.sub(rf"{_GAP}\g<0>{_GAP}", text), " ".join(joined)


def _term(word: str) -> str:
    spellings = dict.fromkeys((_split(word)[0], word))
    return "({})".format(" OR ".join('"{}"'.format(each.replace('"', " ")) for each in spellings))


def _best(marked: str, given: list[str]) -> tuple[int, str]:
    """The line with the most different words of the search, and the text from there on."""
    lines = marked.replace(_GAP, "").split("\n")

    def score(row: int) -> tuple[int, bool]:
        line = lines[row].lower()
        return len(set(re.findall("\x01([^\x02]*)", line))), any(w.lower() in line for w in given)

    best = max(range(len(lines)), key=score)
    following = (line for line in lines[best : best + 6] if re.search(r"\w", line))
    text = " ".join(" ".join(following).split())
    lead = text.find("\x01") - _SNIPPET // 3
    text = "…" + text[lead:].split(" ", 1)[-1] if 0 < lead < text.find(" ", lead) else text
    text = _MARKS.sub("", text)
    return best, text if len(text) <= _SNIPPET else text[:_SNIPPET].rsplit(" ", 1)[0] + "…"
