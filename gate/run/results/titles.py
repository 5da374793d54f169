"""The full titles of tests that are named by strings, some of which are filled in as they run."""

import glob
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from gate.graph.graph import Graph
from gate.support.text import from_bytes
from gate.syntax.facts import TEST_KINDS, Symbol

_ANY = "\0"
_LONGEST_TITLE = 4000
_INTERPOLATION = r"\$\{(?>[^{}]|\{[^{}]*\})*+\}"
_QUOTED = r""""(?>\\.|[^"\\])*+"|'(?>\\.|[^'\\])*+'"""
_STRING = rf"{_QUOTED}|`(?>\\.|{_INTERPOLATION}|[^`\\])*+`"
_TERM = rf" ?(?:(?:{_QUOTED}) ?|[\w$.()\[\]]++ ?)"
_SEPARATOR = re.compile(" [>\u203a] ")
_ESCAPE = r"\\(?:u\{\w+\}|u\w{4}|x\w\w|[a-z0-9])"
_ROW_VALUE = r"%[psdifjoOc#$]|\$[\w#]+(?:\.\w+)*"
_SUITE_ALIAS = re.compile(rb"\b(?:describe[A-Z_]\w*|[a-z]+Describe)\(")
_TAKES_ROWS = re.compile(r"\.(each|for)\b")


class Title(NamedTuple):
    """A test's titles, outermost first, as the fixed text between their unknown parts."""

    pieces: tuple[str, ...]

    def fit(self, written: str) -> float | None:
        """How much of a runner's title this accounts for, from 0 to 1."""
        if len(self.pieces) == 1:
            return 1 if written == self.pieces[0] else None
        if not fnmatchcase(written, "*".join(map(glob.escape, self.pieces))):
            return None
        return sum(map(len, self.pieces)) / (len(written) + 1)


def joined(title: str) -> str:
    """Without the marks that one runner puts between titles, and another does not."""
    return " ".join(_SEPARATOR.sub(" ", " ".join(title.split())).split())


def titles_of(graph: Graph, path: str, name: str) -> Iterator[Title]:
    named, has_alias = graph.facts(path).named, _SUITE_ALIAS.search(graph.text(path))
    for symbol in named[name]:
        chain = [_own(graph, path, symbol)]
        while symbol.parent:
            symbol = next(s for s in reversed(named[symbol.parent]) if s.start <= symbol.start)
            # A function that declares tests may be called inside any suite.
            chain.append(f"{_own(graph, path, symbol)} " if symbol.kind in TEST_KINDS else _ANY)
        yield _title("".join(reversed(chain)))
        if has_alias:  # its suites are no symbols, and may stand anywhere among the others
            yield _title(_ANY + _ANY.join(reversed(chain)))


def _title(text: str) -> Title:
    """A value may be empty, and then takes the space beside it along."""
    return Title(tuple(piece.strip() for piece in joined(text).split(_ANY)))


def _own(graph: Graph, path: str, symbol: Symbol) -> str:
    head = from_bytes(graph.text(path)[symbol.start : symbol.body])
    literal = re.search(rf"\(\s*({_STRING})\Z", head[-_LONGEST_TITLE:])
    if literal is None:
        return _of_sum(symbol.leaf)
    title = literal[1][1:-1]
    if literal[1][0] == "`":
        title = re.sub(_INTERPOLATION, _ANY, title)
    if _TAKES_ROWS.search(head):
        title = re.sub(f"(%%)|{_ROW_VALUE}", lambda found: "%" if found[1] else _ANY, title)
    return _unescaped(title)


def _of_sum(code: str) -> str:
    """Of a title that is computed, only the strings that `+` joins are known."""
    terms = [term.strip() for term in re.findall(_TERM, code)]
    is_sum = re.fullmatch(rf"{_TERM}(?>\+{_TERM})++", code)
    if not is_sum or any(e.count("(") != e.count(")") for e in terms if e[:1] not in "'\""):
        return _ANY
    return "".join(_unescaped(e[1:-1]) if e[:1] in ("'", '"') else _ANY for e in terms)


def _unescaped(title: str) -> str:
    return re.sub(rf"{_ESCAPE}|\\(.)", lambda found: found[1] or _ANY, title)
