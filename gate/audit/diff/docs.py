"""Docstrings and doc comments that differ between two versions of a file."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gate.audit.diff.pairing import Site
from gate.audit.diff.version import TOP, Version
from gate.syntax.facts import VARIABLE_KINDS

_ASSIGNED = VARIABLE_KINDS - {"property"}
_QUOTED = rb"""[rRuU]?(?:\"\"\"(?:[^\\]|\\.)*?\"\"\"|'''(?:[^\\]|\\.)*?'''|"[^"\n]*"|'[^'\n]*')"""
_DOCSTRING = rb"(?s)(?>[\s:]|#[^\n]*)*+(" + _QUOTED + rb")"
_COMMENT = rb"(?m)^[ \t]*(//.*(?:\n[ \t]*//.*)*|/\*(?s:.*?)\*/)"
# What may stand between a doc comment and its symbol: attributes, and words such as `export`.
_GAP = rb"(?>\s|//.*|#?\[(?>[^][]|\[[^][]*\])*+\]|@[\w.]+(?:\(.*\))?|\w+(?:\(\w+\))?[ \t])*+"


class Doc(NamedTuple):
    """What documents one symbol, and its decorators and signature."""

    text: bytes = b""
    start: int | None = None  # where the decorators begin, if that is before the symbol does


class Redocumented(NamedTuple):
    """A symbol whose documentation differs."""

    old: Site
    new: Site
    before: Doc
    after: Doc


def redocumented(
    old: Version, new: Version, sources: Mapping[Site, Site]
) -> Iterator[Redocumented]:
    """`sources` gives each symbol's place at the base."""
    before, after = _docs(old), _docs(new)
    for name in (TOP, *new.facts.named) if before or after else ():
        source = sources.get(Site(new, name))
        if source and source.version is old:
            was, now = before.get(source.name, Doc()), after.get(name, Doc())
            if was.text != now.text:
                yield Redocumented(source, Site(new, name), was, now)


def _docs(version: Version) -> dict[str, Doc]:
    found: dict[str, Doc] = {}
    for name, doc in (
        _docstrings(version) if version.language.has_docstrings else _comments(version)
    ):
        earlier = found.get(name)
        found[name] = earlier._replace(text=earlier.text + b"\n" + doc.text) if earlier else doc
    return found


def _docstrings(version: Version) -> Iterator[tuple[str, Doc]]:
    docstring = re.compile(_DOCSTRING)
    # A variable's stands after it.
    places = [(s.name, s.end if s.kind in _ASSIGNED else s.body) for s in version.facts.symbols]
    for name, start in ((TOP, 0), *places):
        if found := docstring.match(version.source, start):
            yield name, Doc(found[1].lstrip(b"rRuU").strip(b"\"'"))


def _comments(version: Version) -> Iterator[tuple[str, Doc]]:
    """Each is of the symbol that follows it, or else of the one that holds it."""
    source, gap = version.source, re.compile(_GAP)
    symbols = sorted(version.facts.symbols, key=lambda symbol: (symbol.start, -symbol.end))
    starts, named = [symbol.start for symbol in symbols], version.facts.named
    for found in re.finditer(_COMMENT, source):
        at = bisect_left(starts, found.end())
        is_inner = found[1].startswith((b"//!", b"/*!"))
        if at < len(symbols) and not is_inner and gap.fullmatch(source, found.end(), starts[at]):
            yield symbols[at].name, Doc(found[1], found.end())
            continue
        holder = symbols[at - 1].name if at else TOP
        while holder and not any(s.start <= found.start(1) < s.end for s in named[holder]):
            holder = named[holder][0].parent
        yield holder, Doc(found[1])
