"""`api-surface`, `unreferenced` and `centrality`: questions to every edge at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from gate.explore.query import roles
from gate.explore.query.asking import About, Limit, Page, ProductionOnly, Under, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.implicit_uses import ImplicitUses
from gate.explore.query.importing import Imports
from gate.explore.query.values import Symbol, describe
from gate.model import SymbolId
from gate.support.digraphs import pagerank
from gate.support.text import counted
from gate.syntax import facts

Measure = Annotated[Literal["pagerank", "in-degree"], About("What to rank by.")]
Level = Annotated[Literal["symbol", "file"], About("Rank symbols by uses, or files by imports.")]


@dataclass(frozen=True)
class Offered:
    symbol: Symbol
    outside_users: int  # files beyond the path that use it, tests aside

    def __str__(self) -> str:
        users = f"  [used by {counted(self.outside_users, 'file')}]" if self.outside_users else ""
        return f"{self.symbol}{users}"


@dataclass(frozen=True)
class Surface:
    symbols: Page[Offered]

    def lines(self) -> Iterator[str]:
        return self.symbols.section("public symbols", none="no public symbols")


@dataclass(frozen=True)
class Unreferenced:
    private: Page[Symbol]
    public: Page[Symbol]  # code outside the repository may use these
    only_in_tests: Page[Symbol]

    def lines(self) -> Iterator[str]:
        yield from self.private.section("private and unused", none="no private symbol is unused")
        yield from self.public.section("public, and unused here")
        yield from self.only_in_tests.section("private, and used only by tests")


@dataclass(frozen=True)
class Central:
    symbol: Symbol
    in_degree: int
    pagerank: float

    def __str__(self) -> str:
        return f"{self.pagerank:.5f} {self.in_degree:>6,}  {self.symbol.label}"


@dataclass(frozen=True)
class Centrality:
    ranked: Page[Central]

    def lines(self) -> Iterator[str]:
        return self.ranked.section("PageRank and in-degree", none="nothing here is used")


def api_surface(code: Codebase, path: Under = None, *, limit: Limit = 100) -> Surface:
    """A file's or folder's public symbols, the most used first. Use before a refactor."""
    graph, files = code.graph, code.under(path)
    inside = set(files)
    shipped = roles.production(code, files) or files
    graph.load(shipped)
    public = [
        node
        for node, found in _definitions(code, shipped)
        if found.flags & facts.PUBLIC and graph.names.of(node.path).is_reachable(node)
    ]
    others = {file for file in graph.keys if file not in inside and not graph.is_test(file, "")}
    into = code.edges.of_many(public) if others else {}
    users = {
        node: len(
            {edge.path for edge in into.get(node, ()) if edge.confidence == "resolved"} & others
        )
        for node in public
    }
    ranked = sorted(public, key=lambda node: -users[node])
    return Surface(page_of(ranked, limit, lambda node: Offered(describe(graph, node), users[node])))


def unreferenced(code: Codebase, path: Under = None, *, limit: Limit = 50) -> Unreferenced:
    """Unused symbols, less entry points, tests and framework hooks. Use to find dead code."""
    graph, everything = code.graph, code.edges.everything
    files = [f for f in roles.production(code, code.under(path)) if graph.language(f).resolves]
    implicit = code.once(ImplicitUses)
    groups: dict[str, list[SymbolId]] = {"private": [], "public": [], "tests": []}
    for node, found in _definitions(code, files):
        edges = everything.get(node, ())
        users = {edge.source for edge in edges if not _is_within(edge.source, node)}
        is_public = bool(found.flags & facts.PUBLIC)
        is_used = bool(users) and (is_public or not all(graph.is_test(*user) for user in users))
        if not is_used and not implicit.may_be_used(node, found, has_users=bool(users)):
            groups["tests" if users else "public" if is_public else "private"].append(node)
    listed = {node for group in groups.values() for node in group}

    def outermost(nodes: list[SymbolId]) -> Page[Symbol]:
        own = [node for node in nodes if (node.path, node.name.rpartition(".")[0]) not in listed]
        return page_of(own, limit, lambda node: describe(graph, node))

    return Unreferenced(*map(outermost, groups.values()))


def centrality(
    code: Codebase,
    path: Under = None,
    *,
    by: Measure = "pagerank",
    level: Level = "symbol",
    production_only: ProductionOnly = False,
    limit: Limit = 20,
) -> Centrality:
    """What the most code leans on, by resolved edges. Use to find the core of a project."""
    graph, wanted = code.graph, set(code.under(path))
    counted_in = set(roles.production(code, list(graph.keys), production_only))
    pairs = _file_pairs(code) if level == "file" else _symbol_pairs(code)
    pairs = {(a, b) for a, b in pairs if a != b and a.path in counted_in and b.path in counted_in}
    nodes = sorted({node for pair in pairs for node in pair})
    index = {node: number for number, node in enumerate(nodes)}
    ranks = pagerank(len(nodes), sorted((index[a], index[b]) for a, b in pairs))
    degrees = Counter(target for _, target in pairs)
    scores = {node: (round(ranks[i], 6), degrees[node]) for node, i in index.items()}
    ranked = sorted(
        (node for node, (_, degree) in scores.items() if degree and node.path in wanted),
        key=lambda node: scores[node][:: 1 if by == "pagerank" else -1],
        reverse=True,
    )
    return Centrality(
        page_of(ranked, limit, lambda n: Central(describe(graph, n), scores[n][1], scores[n][0]))
    )


def _symbol_pairs(code: Codebase) -> set[tuple[SymbolId, SymbolId]]:
    edges = (edge for uses in code.edges.everything.values() for edge in uses)
    return {(edge.source, edge.target) for edge in edges if edge.confidence == "resolved"}


def _file_pairs(code: Codebase) -> set[tuple[SymbolId, SymbolId]]:
    code.graph.load(code.graph.keys)
    imports = code.once(Imports)
    return {
        (SymbolId(f, ""), SymbolId(edge.target, ""))
        for f in code.graph.keys
        for edge in imports.out_of(f)
    }


def _definitions(code: Codebase, files: list[str]) -> Iterator[tuple[SymbolId, facts.Symbol]]:
    graph = code.graph
    for path in files:
        found = graph.facts(path)
        for name, (first, *_) in found.named.items():
            is_own = graph.names.declarations(path, name)[0] == (path, name)
            is_plain = not first.flags & facts.LOCAL and first.kind not in ("impl", "namespace")
            if is_own and is_plain and not facts.is_test_only(found, name):
                yield SymbolId(path, name), first


def _is_within(node: SymbolId, outer: SymbolId) -> bool:
    return node.path == outer.path and f"{node.name}.".startswith(f"{outer.name}.")
