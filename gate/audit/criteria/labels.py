"""The words in and around a test that say what it is for. Its code and its data are not read."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Literal, NamedTuple

from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.support.text import from_bytes
from gate.syntax.facts import TEST_KINDS, Symbol

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)"""
# Strings are matched only so that a `#` in one opens no comment.
_COMMENT = re.compile(rf"(?s){_STRING}|(/\*.*?\*/|(?://|#(?!\[)|(?<!\S)--\s)[^\n]*)")
_DOCSTRING = re.compile(
    r"""(?s)\A(?:[\s:]|#[^\n]*\n)*[rRuU]?("{3}|'{3}|"|')(.*?)\1[ \t\r]*(?:[#\n]|\Z)"""
)
_ABOVE = (b"//", b"#", b"/*", b"*", b"--")  # how a line of a comment or an attribute begins
_MOST_LINES_ABOVE = 60
_LEFT_TO_DO = re.compile(r"(?m)^[^\w\n]*(?:TODO|FIXME)[:( ].*")  # what it cites is untested
# What comes before the title of a test, of one of its rows, or of a part of it.
_TITLE = re.compile(
    r"(?:\b(?:DisplayName|TestDox|TestName|Description|description|name|desc|title|id)\s*[(=:]"
    rf"|\b(?:Run|test|step|SECTION|SUBCASE|subTest)\()\s*(?:msg=)?({_STRING})"
    r"|@testdox[ \t]+([^\n*]+)"
)
_ROWS = re.compile(
    r"(?s)\b(?:parametrize|expand|InlineData|DataRow|TestCase|TestWith|\w+Source|each|case)\b\s*"
    r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
)
_MARKED_ROW = re.compile(r"\b(?:ids?|marks|name|\w+Name)\s*=\s*(?:\[[^\]]*\]|[^,\n]+)")


class Label(NamedTuple):
    """One piece of such text."""

    kind: Literal["name", "title", "mark", "comment"]  # a docstring is a comment
    text: str


def labels_of(graph: Graph, test: SymbolId) -> list[Label]:
    """Its own, and those on the classes and suites that enclose it."""
    named, source = graph.facts(test.path).named, graph.text(test.path)
    found: list[Label] = []
    name = test.name
    while name in named:
        for symbol in named[name]:
            found += _on(symbol, source)
            found += _within(symbol, source) if name == test.name else ()
        name = named[name][0].parent
    return [
        each._replace(text=_LEFT_TO_DO.sub("", each.text)) if each.kind == "comment" else each
        for each in found
    ]


def titles_of(graph: Graph, test: SymbolId) -> list[str]:
    """Those by which a runner shows it or its parts, beside its name."""
    source, symbols = graph.text(test.path), graph.facts(test.path).named[test.name]
    texts = (
        f"{_above(symbol, source)}\n{from_bytes(source[symbol.start : symbol.end])}"
        for symbol in symbols
    )
    return [title for text in texts for title in _titles(text)]


def _on(symbol: Symbol, source: bytes) -> Iterator[Label]:
    head = f"{_above(symbol, source)}\n{from_bytes(source[symbol.start : symbol.body])}"
    yield Label("title" if symbol.kind in TEST_KINDS else "name", symbol.leaf)
    yield from (Label("comment", text) for text in _COMMENT.findall(head) if text)
    yield from (Label("title", title) for title in _titles(head))
    marks = _COMMENT.sub(lambda found: "" if found[1] else found[0], head)
    yield Label("mark", _ROWS.sub(lambda rows: " ".join(_MARKED_ROW.findall(rows[0])), marks))
    if docstring := _DOCSTRING.match(from_bytes(source[symbol.body : symbol.end])):
        yield Label("comment", docstring[2])


def _within(symbol: Symbol, source: bytes) -> Iterator[Label]:
    last = source.find(b"\n", max(symbol.end - 1, 0))
    body = from_bytes(source[symbol.body : last if last >= 0 else None])
    yield from (Label("comment", text) for text in _COMMENT.findall(body) if text)
    yield from (Label("title", title) for title in _titles(body))


def _above(symbol: Symbol, source: bytes) -> str:
    *lines, own = source[: symbol.start].rsplit(b"\n", _MOST_LINES_ABOVE)
    first = len(lines)
    while first and lines[first - 1].strip().startswith(_ABOVE):
        first -= 1
    # A comment that is set further in ends the body before it.
    kept = dropwhile(lambda line: _indent(line) > _indent(own), lines[first:])
    return from_bytes(b"\n".join(kept))


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip(b" \t"))


def _titles(text: str) -> Iterator[str]:
    return (quoted[1:-1] or bare.strip() for quoted, bare in _TITLE.findall(text))
