"""One side of a changed source file, cut into symbols, top-level code and imports."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from gate.graph.graph import Graph
from gate.graph.values import imported
from gate.syntax import facts
from gate.syntax.facts import Expr, Reference, Symbol
from gate.syntax.tokens import Hole, Tokenizer
from gate.syntax.trees import Span

TOP = ""  # the name of a file's code outside any symbol
PLACE = "\0@"  # begins a token that marks where a nested symbol stands
LINKAGE = "\0imports"  # follows `PLACE` where an import or export stands

_TYPE_NODES = ("type", "type_identifier", "type_annotation", "type_query", "nested_type_identifier")


class Link(NamedTuple):
    """One thing that a file's top-level statements import or export."""

    exported: bool
    name: str  # "" where nothing is bound; "*" for every name
    expr: Expr
    manner: tuple[str, int] = ("", 0)  # when it runs, and its guards


class Version:
    def __init__(self, graph: Graph, path: str) -> None:
        self.graph = graph
        self.path = path
        self.facts = graph.facts(path)
        self.language = graph.language(path)

    @cached_property
    def source(self) -> bytes:
        return self.graph.text(self.path)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return self.language.tokenizer()(self.graph.parsed(self.path))

    @cached_property
    def children(self) -> dict[str, list[Symbol]]:
        found: dict[str, list[Symbol]] = {}
        for symbol in self.facts.symbols:
            found.setdefault(symbol.parent, []).append(symbol)
        return found

    def release(self) -> None:
        """Let the syntax tree go. It is made again if it is needed."""
        vars(self).pop("tokenizer", None)

    def symbol(self, name: str) -> Symbol:
        return self.facts.named[name][0]

    def spans(self, name: str) -> list[Span]:
        if name == TOP:
            return [(0, len(self.source))]
        return [self._extent(symbol) for symbol in self.facts.named[name]]

    def _extent(self, symbol: Symbol) -> Span:
        return self.language.tokenizer().extent(self.source, symbol.start, symbol.end)

    def whole_text(self, name: str) -> list[bytes]:
        return [self.source[start:end] for start, end in self.spans(name)]

    def own_text(self, name: str) -> list[bytes]:
        """A symbol's text, cut wherever a nested one stands."""
        pieces = []
        holes = self._nested(name, {})
        for start, end in self.spans(name):
            for hole in (hole for hole in holes if start <= hole.start < end):
                pieces.append(self.source[start : hole.start])
                start = hole.end
            pieces.append(self.source[start:end])
        return pieces

    def tokens(
        self, name: str, places: Mapping[str, str] | None = None, masks: Sequence[Hole] = ()
    ) -> list[str]:
        """A symbol's own tokens. `places` names the nested symbols whose positions are marked."""
        holes = self._nested(name, places or {})
        if name == TOP:
            marks = (PLACE + places[TOP],) if places and TOP in places else ()
            holes += [Hole(*span, marks) for span in self.linkage]
        holes = without_overlaps([*holes, *masks])
        return [t for span in self.spans(name) for t in self.tokenizer.tokens(*span, holes)]

    def whole_tokens(self, name: str, masks: Sequence[Hole] = ()) -> list[str]:
        holes = without_overlaps(masks)
        return [t for span in self.spans(name) for t in self.tokenizer.tokens(*span, holes)]

    def head_tokens(self, name: str) -> list[str]:
        """The tokens of the decorators and the signature."""
        found = self.facts.named[name]
        return [t for s in found for t in self.tokenizer.tokens(s.start, s.body) if t[:1] != "\0"]

    def body_tokens(self, name: str) -> list[str]:
        found = self.facts.named[name]
        return [t for s in found for t in self.tokenizer.tokens(s.body, s.end) if t[:1] != "\0"]

    def _nested(self, name: str, places: Mapping[str, str]) -> list[Hole]:
        return without_overlaps(
            [
                Hole(
                    *self._extent(child),
                    (PLACE + places[child.name],) if child.name in places else (),
                )
                for child in self.children.get(name, ())
            ]
        )

    @cached_property
    def linkage(self) -> list[Span]:
        return [self.tokenizer.extent(self.source, *span) for span in self.tokenizer.linkage()]

    def linkage_tokens(self) -> list[str]:
        holes = self._nested(TOP, {})
        return [token for span in self.linkage for token in self.tokenizer.tokens(*span, holes)]

    @cached_property
    def links(self) -> dict[Link, int]:
        """What the top-level statements import and export, with the line of each."""
        outline = self.facts.outline
        exports = outline.exports or {}
        links = {Link(True, n, e): 1 for n, e in exports.items() if e[0] not in (facts.SYMBOL, "?")}
        links |= {
            Link(True, "*", (facts.MODULE, m)): 1
            for m in outline.stars
            if outline.exports is not None
        }
        for item in self.facts.imports:
            if item.owner or not any(start <= item.start < end for start, end in self.linkage):
                continue
            manner, expr = (item.when, item.guards), imported(item)
            if item.expr:
                found = [Link(item.use == "export", item.alias, expr, (item.use, item.guards))]
            elif item.use == "call":
                bound = {
                    n: e
                    for n, e in outline.members[TOP].items()
                    if e[:2] == (facts.REQUIRE, item.module)
                }
                is_passed_on = item.module in outline.stars or any(
                    e[1] == item.module for e in exports.values()
                )
                found = [
                    Link(False, n, e, manner)
                    for n, e in (bound or ({} if is_passed_on else {"": expr})).items()
                ]
            elif self.source.startswith(b"export", item.start):
                found = [Link(True, item.alias or "*", expr)]
            else:
                found = [Link(False, item.alias or item.name, expr, manner)]
            links |= dict.fromkeys(found, item.line)
        return links

    def node_of(self, reference: Reference) -> Node | None:
        return self.tokenizer.parsed.root.descendant_for_byte_range(reference.start, reference.end)

    def is_in_type(self, node: Node | None) -> bool:
        """Whether a node is part of an annotation."""
        while node is not None and node.type not in self.tokenizer.CONTAINERS:
            if node.type in _TYPE_NODES:
                return True
            node = node.parent
        return False

    def touches_damage(self, name: str) -> bool:
        """Whether a syntax error lies in a symbol's own text, or takes it in."""
        nested = self._nested(name, {})
        return any(
            first <= end
            and last >= start
            and not any(h.start <= first and last <= h.end for h in nested)
            for first, last in self.facts.outline.damage
            for start, end in self.spans(name)
        )


def without_overlaps(holes: Sequence[Hole]) -> list[Hole]:
    """Holes in order, without those that lie inside another."""
    kept: list[Hole] = []
    for hole in sorted(holes, key=lambda hole: (hole.start, -hole.end)):
        if not kept or hole.start >= kept[-1].end:
            kept.append(hole)
    return kept
