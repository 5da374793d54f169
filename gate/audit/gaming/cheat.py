"""What is found, before it is worded as a finding."""

from typing import NamedTuple

from gate.graph.graph import Graph
from gate.model import Related
from gate.support.text import from_bytes
from gate.syntax.facts import Symbol
from gate.syntax.source import line_at

_LONGEST_QUOTE = 100


class Cheat(NamedTuple):
    """Some code that games the tests."""

    kind: str  # a key of the rule's hints
    path: str
    line: int
    symbol: str
    message: str
    related: tuple[Related, ...] = ()


def enclosing(graph: Graph, path: str, at: int) -> list[Symbol]:
    """The symbols around a byte, outermost first."""
    symbols = graph.facts(path).symbols if graph.key(path) else []
    return sorted((s for s in symbols if s.start <= at < s.end), key=lambda s: s.start - s.end)


def quoted(text: bytes) -> str:
    line = " ".join(from_bytes(text).split())
    return f"`{line}`" if len(line) <= _LONGEST_QUOTE else f"`{line[: _LONGEST_QUOTE - 1]}…`"


def cheat_at(graph: Graph, kind: str, path: str, at: int, deed: str, *related: Related) -> Cheat:
    """`deed` follows the name of the symbol that holds the byte."""
    around = enclosing(graph, path, at)
    name = around[-1].name if around else ""
    text = graph.text(path) if graph.key(path) else graph.snapshot.read(path) or b""
    message = f"`{name}` {deed}" if name else f"the file {deed}"
    return Cheat(kind, path, line_at(text, at), name, message, related)
