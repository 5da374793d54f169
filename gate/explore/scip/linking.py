"""From an index's occurrences to edges between gate's own symbols."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

from gate.explore import syntax
from gate.explore.edges import Edge
from gate.explore.scip.placing import Placed
from gate.explore.scip.store import compiler_edge
from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.support.text import from_bytes
from gate.syntax import facts
from gate.syntax.facts import Import, Symbol

Spanning = TypeVar("Spanning", Symbol, Import)

_ALWAYS_CALLED = facts.CALLABLE_KINDS | {"class", "constructor", "macro"}
_TYPE = re.compile(r"impl#\[`?([\w$]+)|([\w$]+)`?#")  # as rust-analyzer writes it, or the others
_KEYWORDS = ("super", "this", "new", "base", "Self")


class Use(NamedTuple):
    """One occurrence of a SCIP symbol, with the gate symbol that holds it."""

    symbol: bytes
    word: str
    owner: str
    line: int
    is_call: bool


class Linker:
    """Is told of every document, and then gives the edges of each."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._defined: dict[
            tuple[str, bytes], set[SymbolId]
        ] = {}  # a local symbol's is by its file
        self._packages: set[tuple[bytes, ...]] = set()  # those that the index defines
        self._uses: dict[str, set[Use]] = {}
        self._implements: dict[str, set[tuple[bytes, bytes]]] = {}

    def add(self, path: str, placed: list[Placed], implements: list[tuple[bytes, bytes]]) -> None:
        found, root = self._graph.facts(path), syntax.tree_of(self._graph, path)
        around, named = _Around(found.symbols), dict[Symbol, int]()
        imports = _Around([s for s in found.imports if s.use != "call"])
        uses = self._uses.setdefault(path, set())
        for occurrence, start, end, word in sorted(placed, key=lambda each: each.start):
            symbols = around.at(start)
            if occurrence.defines:
                key = _scoped(path, occurrence.symbol)
                self._packages.add(_package(occurrence.symbol))
                # A parameter may have its function's name, and comes after it.
                own = next((s for s in symbols if _is_named(s, word, start)), None)
                if own and named.setdefault(own, start) == start:
                    self._defined.setdefault(key, set()).add(self._chief(path, own.name))
            elif not occurrence.imports and not imports.at(start):
                owner = symbols[0].name if symbols else ""
                is_call = syntax.is_called(root, start, end)
                uses.add(Use(occurrence.symbol, word, owner, occurrence.line + 1, is_call))
        self._implements.setdefault(path, set()).update(implements)

    def edges(self, path: str) -> list[Edge]:
        found = {*self._used(path), *self._inherited(path)}
        calls = {edge[1:] for edge in found if edge.kind == "calls"}
        return sorted(e for e in found if e.kind != "references" or e[1:] not in calls)

    def settled(self, path: str) -> list[tuple[int, str, str]]:
        """The line, name and type of each member that the compiler traced to another package."""
        outside, inside = set[tuple[int, str, str]](), set[tuple[int, str]]()
        guessable = {step for use in self._graph.facts(path).references for step in use.expr[2:]}
        for use in self._uses[path]:
            if use.symbol.startswith(b"local ") or _package(use.symbol) in self._packages:
                inside.add((use.line, use.word))
            elif use.word in guessable:
                types = _TYPE.findall(from_bytes(use.symbol))
                outside.add((use.line, use.word, "".join(types[-1]) if types else ""))
        return sorted(member for member in outside if member[:2] not in inside)

    def _used(self, path: str) -> Iterator[Edge]:
        graph = self._graph
        aliases = {statement.alias for statement in graph.facts(path).imports}
        for use in self._uses[path]:
            for target in self._targets(path, use.symbol):
                # Another name is a sign of an edit since, unless an import explains it.
                spellings = (*target[1].split(".")[-2:], *_KEYWORDS)
                if use.word in spellings or use.word in aliases:
                    source = self._chief(path, use.owner)
                    for kind, each in self._reached(target, use.is_call):
                        yield compiler_edge(kind, source, each, path, use.line)

    def _reached(self, target: SymbolId, is_call: bool) -> Iterator[tuple[str, SymbolId]]:
        """As in gate's own edges, a call of a constructor is one of its class too."""
        symbols = self._graph.facts(target[0]).named[target[1]]
        is_code = any(s.kind in _ALWAYS_CALLED or s.parameters is not None for s in symbols)
        is_member = any(symbol.kind in ("field", "property") for symbol in symbols)
        yield "calls" if is_call and (is_code or is_member) else "references", target
        if is_call and symbols[0].parent and self._graph.language(target[0]).constructs(symbols[0]):
            yield "calls", self._chief(target[0], symbols[0].parent)

    def _inherited(self, path: str) -> Iterator[Edge]:
        """What gate does not know already: Go's interfaces, or a base that a call returns."""
        graph = self._graph
        for symbol, other in self._implements[path]:
            for source in (key for key in self._targets(path, symbol) if key[0] == path):
                own = graph.facts(path).named[source[1]][0]
                if own.kind in facts.CLASS_KINDS or own.flags & facts.DISTINCT:
                    known = graph.names.lineage(*source).classes
                    for base in set(self._targets(path, other)).difference(known):
                        yield compiler_edge("inherits", source, base, path, own.line)

    def _targets(self, path: str, symbol: bytes) -> list[SymbolId]:
        """Files outside any package may give different things one symbol; the nearest has it."""
        found = self._defined.get(_scoped(path, symbol), set())
        files = {file for file, _ in found}
        return sorted(key for key in found if len(files) == 1 or key[0] == path)

    def _chief(self, path: str, name: str) -> SymbolId:
        return self._graph.names.declarations(path, name)[0]


def _scoped(path: str, symbol: bytes) -> tuple[str, bytes]:
    return path if symbol.startswith(b"local ") else "", symbol


def _package(symbol: bytes) -> tuple[bytes, ...]:
    """A symbol begins with its scheme, and its package's manager and name."""
    return tuple(symbol.replace(b"  ", b"_").split(b" ", 3)[:3])


def _is_named(symbol: Symbol, word: str, offset: int) -> bool:
    return symbol.name.rpartition(".")[2] == word and offset <= symbol.body


class _Around(Generic[Spanning]):
    """The things whose text holds an offset, innermost first."""

    def __init__(self, things: list[Spanning]) -> None:
        self._edges = sorted({at for thing in things for at in (thing.start, thing.end)})
        self._between: list[list[Spanning]] = [[] for _ in range(len(self._edges) + 1)]
        for thing in sorted(things, key=lambda thing: thing.end - thing.start):
            first, last = (bisect_right(self._edges, at) for at in (thing.start, thing.end))
            for index in range(first, last):
                self._between[index].append(thing)

    def at(self, offset: int) -> list[Spanning]:
        return self._between[bisect_right(self._edges, offset)]
