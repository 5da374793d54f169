"""Finds the files that bear on routes by their words, so that no others are parsed."""

import re
from collections.abc import Collection

from gate.graph.graph import Graph
from gate.graph.routes.table import Framework, Table, table_for
from gate.support.text import to_bytes
from gate.syntax import facts
from gate.syntax.facts import Symbol
from gate.syntax.registry import language_named

_SHORT = 400  # bytes: a longer function is not taken for one that only gives a path


def tables(graph: Graph) -> dict[str, Table]:
    """By family, for those that the snapshot has."""
    families = {language_named(name).family for name in {k.language for k in graph.keys.values()}}
    return {family: table for family in sorted(families) if (table := table_for(family))}


def is_used(graph: Graph, family: str, framework: Framework) -> bool:
    return bool(graph.containing(framework.needs.split(), graph.family(family)))


def signed(graph: Graph, family: str, framework: Framework) -> list[str]:
    """The files that may declare or mount a framework's routes."""
    if not is_used(graph, family, framework):
        return []
    holding = graph.containing(framework.words.split(), graph.family(family))
    return graph.matching(re.compile(framework.sign.encode()).search, holding)


def may_hold_path(symbol: Symbol) -> bool:
    is_short = symbol.kind in facts.CALLABLE_KINDS and symbol.end - symbol.start < _SHORT
    return not symbol.flags & facts.LOCAL and (is_short or symbol.kind in facts.VARIABLE_KINDS)


def with_users(graph: Graph, family: str, words: Collection[str]) -> set[str]:
    """The files that hold a word, or the name of a constant that is made from one, and so on."""
    found: set[str] = set()
    known, fresh = set(words), set(words)
    while fresh:
        files = graph.containing(fresh, graph.family(family))
        found.update(files)
        graph.load(files)
        either = b"|".join(re.escape(to_bytes(word)) for word in sorted(fresh))
        holds = re.compile(rb"\b(?:%s)\b" % either).search
        fresh = set()
        for path in files:
            text = graph.text(path)
            for symbol in filter(may_hold_path, graph.facts(path).symbols):
                if holds(text, symbol.start, symbol.end) and may_give_path(text, symbol):
                    fresh.add(symbol.name.rpartition(".")[2].removeprefix("$"))
        fresh -= known
        known |= fresh
    return found


def may_give_path(text: bytes, symbol: Symbol) -> bool:
    if symbol.kind in facts.VARIABLE_KINDS:
        return True
    gives = rb"""(?:return|=>|\{)\s*(?:[f$]?["'`]|[\w.:]+ *[+.] |[\w.]*(?i:format|sprintf)!?\()"""
    return re.compile(gives).search(text, max(symbol.body - 3, 0), symbol.end) is not None
