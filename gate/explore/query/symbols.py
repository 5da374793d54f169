"""`symbol` and `outline`."""

from collections.abc import Iterator
from dataclasses import dataclass

from gate.explore.query import labels, naming, roles
from gate.explore.query.asking import FilePath, Limit, Page, SymbolName, page, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.values import Place, Symbol, definition, describe
from gate.graph.readings import spelled
from gate.model import SymbolId
from gate.support.text import from_bytes
from gate.syntax import facts
from gate.syntax.source import line_at


@dataclass(frozen=True)
class Details:
    symbol: Symbol
    language: str
    role: roles.Role
    public: bool
    decorators: tuple[str, ...]
    labels: tuple[str, ...]
    locations: tuple[Place, ...]
    bases: tuple[Symbol, ...]
    members: Page[Symbol]
    source: Page[str]  # a line an entry

    def lines(self) -> Iterator[str]:
        yield str(self.symbol)
        seen = "public" if self.public else "private"
        yield f"{seen} {self.language} {self.symbol.kind}, in {self.role} code"
        yield from [f"labelled {', '.join(self.labels)}"] if self.labels else []
        if len(self.locations) > 1:
            yield f"defined at {', '.join(map(str, self.locations))}"
        yield from (f"inherits {base.id}" for base in self.bases)
        yield from self.members.section("members")
        yield from self.source.section("source lines", lambda line: line.expandtabs(4))


@dataclass(frozen=True)
class Entry:
    symbol: Symbol
    end_line: int
    depth: int

    def __str__(self) -> str:
        shown = self.symbol.signature or self.symbol.id.partition("::")[2]
        return f"{f'{self.symbol.line}-{self.end_line}':>11}  {'  ' * self.depth}{shown}"


@dataclass(frozen=True)
class Outline:
    path: str
    language: str
    symbols: Page[Entry]
    incomplete: bool  # part of the file could not be parsed

    def lines(self) -> Iterator[str]:
        yield from self.symbols.section(self.path, none=f"{self.path} has no symbols")
        yield from ["part of the file could not be parsed"] if self.incomplete else []


def symbol(code: Codebase, symbol: SymbolName, *, limit: Limit = 50) -> Details:
    """One symbol's signature, bases, members and source. Use in place of reading its whole file."""
    graph, node = code.graph, naming.find(code, symbol)
    found, text = definition(graph, node), graph.text(node.path)
    twins = graph.names.declarations(*node)
    if found:
        text = text[text.rfind(b"\n", 0, found.start) + 1 : found.end]
    members = (
        graph.names.declarations(path, name)[0]
        for path, outer in twins
        for name, (inner, *_) in graph.facts(path).named.items()
        if (inner.parent or name.rpartition(".")[0]) == outer and not inner.flags & facts.LOCAL
    )
    edges = code.edges.out_of(node, guessed=False)
    return Details(
        describe(graph, node),
        graph.language(node.path).name,
        roles.role(code, *node),
        not found or bool(found.flags & facts.PUBLIC),
        tuple(map(spelled, found.decorators if found else ())),
        labels.of(code, node),
        tuple(Place(p, s.line) for p, n in twins for s in graph.facts(p).named.get(n, ())),
        tuple(describe(graph, edge.target) for edge in edges if edge.kind == "inherits"),
        page_of(list(dict.fromkeys(members)), limit, lambda member: describe(graph, member)),
        page((from_bytes(line)[:400] for line in text.splitlines()), limit),
    )


def outline(code: Codebase, path: FilePath, *, limit: Limit = 200) -> Outline:
    """A file's symbols, nested, with their lines. Use to choose what to read."""
    graph, file = code.graph, code.source_file(path)
    found, text = graph.facts(file), graph.text(file)

    def entry(node: SymbolId) -> Entry:
        own = definition(graph, node)
        assert own is not None
        depth, parent = 0, own.parent
        while parent in found.named and depth < 50:
            depth, parent = depth + 1, found.named[parent][0].parent
        return Entry(describe(graph, node), line_at(text, max(own.end - 1, 0)), depth)

    shown = [
        SymbolId(file, name)
        for name, (first, *_) in sorted(found.named.items(), key=lambda pair: pair[1][0].start)
        if not first.flags & facts.LOCAL or first.kind in facts.TEST_KINDS
    ]
    is_partial = bool(found.outline.damage or found.outline.skipped)
    return Outline(file, graph.language(file).name, page_of(shown, limit, entry), is_partial)
