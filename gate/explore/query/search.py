"""`search`: symbols by name, or by the words in their names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from gate.explore.query import naming, roles
from gate.explore.query.asking import About, Limit, Page, Under, Words, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.values import Symbol, definition, describe
from gate.model import SymbolId
from gate.syntax import facts

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_ENDING = re.compile(r"(?<=...)(ies|ing|ion|ed|e[rs]|[esy])$")
_MOST_WORDS = 20

Exact = Annotated[bool, About("Only symbols of exactly this name.")]
Kind = Annotated[str | None, About("Only this kind, such as class, function or method.", "KIND")]


@dataclass(frozen=True)
class Match:
    symbol: Symbol
    role: roles.Role

    def __str__(self) -> str:
        return str(self.symbol) + ("" if self.role == "source" else f"  [{self.role}]")


@dataclass(frozen=True)
class Matches:
    matches: Page[Match]

    def lines(self) -> Iterator[str]:
        return self.matches.section("matches", none="no symbol matches")


def search(
    code: Codebase,
    words: Words,
    *,
    exact: Exact = False,
    kind: Kind = None,
    path: Under = None,
    limit: Limit = 20,
) -> Matches:
    """Find symbols by name or by words, source before tests. Use first, to learn an id."""
    graph, files = code.graph, code.under(path)
    if exact:
        wanted = set(files)
        named = naming.matches(code, words, with_locals=True)
        scores = {node: (0, 0.0) for node in named if node.path in wanted and node.name}
    else:
        scores = dict(_scored(code, words, files))
    if kind:
        scores = {n: s for n, s in scores.items() if (d := definition(graph, n)) and d.kind == kind}
    by_file = {file: roles.role(code, file) for file in {node.path for node in scores}}

    def role(node: SymbolId) -> roles.Role:
        return (
            roles.role(code, *node)
            if graph.language(node.path).testing.is_inline
            else by_file[node.path]
        )

    def rank(node: SymbolId) -> tuple[int, int, float, SymbolId]:
        missing, score = scores[node]
        return missing, roles.ORDER.index(role(node)), -score, node

    ranked = sorted(scores, key=rank)
    return Matches(page_of(ranked, limit, lambda node: Match(describe(graph, node), role(node))))


def _scored(
    code: Codebase, phrase: str, files: list[str]
) -> Iterator[tuple[SymbolId, tuple[int, float]]]:
    """Each symbol with a wanted word in its own name: how many words it lacks, and a score."""
    graph = code.graph
    wanted = list(dict.fromkeys(_stems(phrase)))[:_MOST_WORDS]
    held = code.store.words(graph.keys[path] for path in files)
    needles = [word.encode() for word in wanted if word.isascii()]
    if len(needles) == len(wanted):  # the index of words holds only ASCII
        lowered = ((path, held[graph.keys[path]].lower()) for path in files)
        files = [path for path, text in lowered if any(map(text.__contains__, needles))]
    graph.load(files)
    anywhere = re.compile("|".join(map(re.escape, wanted)) or "(?!)", re.IGNORECASE)
    for path in files:
        for name, (symbol, *_) in graph.facts(path).named.items():
            if anywhere.search(symbol.leaf) and (score := _score(path, symbol, wanted, phrase)):
                yield graph.names.declarations(path, name)[0], score


def _score(
    path: str, symbol: facts.Symbol, wanted: list[str], phrase: str
) -> tuple[int, float] | None:
    own, joined = _stems(symbol.leaf), symbol.leaf.casefold()
    named = [10 if w in own else 5 if len(w) > 2 and w in joined else 0 for w in wanted]
    if not any(named):
        return None
    around = ((4, symbol.parent), (2, path), (1, symbol.signature))
    points = [
        got or next((worth for worth, text in around if word in _stems(text)), 0)
        for word, got in zip(wanted, named, strict=True)
    ]
    score = sum(points) + 10 * sum(word in wanted for word in own) / len(own)
    score += 20 * f".{symbol.name}".endswith(f".{phrase.strip().replace('::', '.')}")
    score += 2 * (symbol.kind not in facts.VARIABLE_KINDS) + bool(symbol.flags & facts.PUBLIC)
    return points.count(0), score - 6 * bool(symbol.flags & facts.LOCAL)


@lru_cache(maxsize=20_000)
def _stems(text: str) -> tuple[str, ...]:
    """`parseHTTPHeaders` and `parsing http header` give the same."""
    return tuple(_ENDING.sub("", _ENDING.sub("", w.casefold())) for w in _WORD.findall(text))
