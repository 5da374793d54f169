"""What a language's query finds in one file. `docs/languages/outlined.md` lists the captures."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tree_sitter import Node

from gate.support.text import from_bytes
from gate.syntax import trees
from gate.syntax.language import Language
from gate.syntax.trees import Parsed, Span

_BODY = re.compile(r"=|:=|<-|\{|(\w+_)?(body|[bB]lock)|match")
_FIRST_NAME = re.compile(r"[\w!]+(\.[\w!]+)*(\.:\(?[^\w\s()]+)?|[^\w\s(]+")
_SEPARATOR = re.compile(r"::|(?<=\w):(?=\w)")


@dataclass(eq=False)
class Definition:
    """A captured node that defines a symbol."""

    node: Node
    kind: str
    leaf: str
    named_at: int
    parts: list[Node]  # the node, with the siblings that belong to it
    body: int

    @property
    def span(self) -> Span:
        return self.parts[0].start_byte, self.parts[-1].end_byte


@dataclass
class Statement:
    """An import or an export."""

    node: Node
    names: dict[str, list[Node]] = field(default_factory=dict)  # by capture


class Captures:
    """The definitions, imports and other nodes that a query finds in one file."""

    def __init__(self, language: Language, parsed: Parsed) -> None:
        self._source = parsed.source
        self.nodes: dict[str, list[Node]] = defaultdict(list)
        self._matches = trees.matches(language, parsed.root)
        for match in self._matches:
            for capture, nodes in match.captures.items():
                self.nodes[capture] += nodes
        self._ids: dict[str, set[int]] = {}

    def text(self, node: Node) -> str:
        return from_bytes(self._source[node.start_byte : node.end_byte])

    def has(self, capture: str, node: Node) -> bool:
        if capture not in self._ids:
            self._ids[capture] = {found.id for found in self.nodes[capture]}
        return node.id in self._ids[capture]

    def name(self, node: Node) -> str:
        """A name without its quotes or sigil, and with dots between its parts."""
        text = self.text(node)
        is_title = text[:1] in ("'", '"', "`")
        return " ".join(
            (text.strip(text[0]) if is_title else _SEPARATOR.sub(".", text.lstrip(":$"))).split()
        )

    @cached_property
    def definitions(self) -> list[Definition]:
        """In source order, outermost first. The first pattern to take a node or a name keeps it."""
        taken = {statement.node.id for statement in self.statements("import")}
        found = []
        for settings, match in self._matches:
            capture = next((name for name in match if name.startswith("definition.")), None)
            if capture is None:
                continue
            node, names = match[capture][0], match.get("name") or match.get("name.first", [])
            keys = {node.id, *(name.id for name in names[-1:])}
            words = [self.name(name) for name in names]
            if "name.first" in match:
                words = [first[0] for first in map(_FIRST_NAME.match, words) if first]
            leaf = ".".join(filter(None, (settings.get("prefix"), *words)))
            if leaf and taken.isdisjoint(keys):
                taken |= keys
                parts = [*self._beside(node, "attached")][::-1]
                parts += [node, *self._beside(node, "trailing")]
                named_at = names[-1].start_byte if names else node.start_byte
                body = self._body(match, node, named_at)
                kind = capture.partition(".")[2]
                found.append(Definition(node, kind, leaf, named_at, parts, body))
        return sorted(found, key=lambda definition: (definition.span[0], -definition.span[1]))

    def _beside(self, node: Node, capture: str) -> Iterator[Node]:
        sibling = node if self.nodes[capture] else None
        while sibling is not None:
            sibling = sibling.prev_sibling if capture == "attached" else sibling.next_sibling
            if sibling is not None and self.has(capture, sibling):
                yield sibling
            elif sibling is not None and not is_comment(sibling):
                return

    def _body(self, match: dict[str, list[Node]], node: Node, named_at: int) -> int:
        if match.get("body"):
            return match["body"][0].start_byte
        head = match.get("head", [node])[0]
        declared = head.child_by_field_name("body")
        for child in head.children:
            is_body = child == declared or self.has("body", child) or _BODY.fullmatch(child.type)
            if is_body and child.start_byte > named_at:
                return child.start_byte
        if node.type in ("module", "class", "method", "singleton_method"):
            return head.children[-1].start_byte  # it is empty, and closed by a keyword
        return node.end_byte

    def statements(self, kind: str) -> list[Statement]:
        """The imports or the exports. The first pattern to take one says what it names."""
        found: dict[int, tuple[dict[str, str | None], Statement]] = {}
        for settings, match in self._matches:
            for node in match.get(kind, ()):
                pattern, statement = found.setdefault(node.id, (settings, Statement(node)))
                for capture in match if pattern is settings else ():
                    if capture.startswith(f"{kind}."):
                        statement.names.setdefault(capture, []).extend(match[capture])
        return sorted((s for _, s in found.values()), key=lambda s: s.node.start_byte)

    @cached_property
    def wrapper(self) -> Definition | None:
        """The one module that holds all the file's symbols, if there is such."""
        if not self.definitions or self.definitions[0].kind != "module":
            return None
        first, *others = self.definitions
        return first if all(other.span[1] <= first.span[1] for other in others) else None

    @cached_property
    def linkage(self) -> list[Span]:
        """The imports and exports outside any symbol, and those that open the wrapper."""
        inner = [d.span for d in self.definitions if d is not self.wrapper]
        spans = {node.byte_range for node in (*self.nodes["import"], *self.nodes["export"])}
        if self.wrapper and inner:
            inner = [(inner[0][0], self.wrapper.span[1])]
        covered = Ranges(inner)
        return sorted(span for span in spans if span[0] not in covered)


class Ranges:
    """The offsets that lie in any of some spans."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._edges: list[int] = []
        for start, end in sorted(spans):
            if self._edges and start <= self._edges[-1]:
                self._edges[-1] = max(end, self._edges[-1])
            else:
                self._edges += [start, end]

    def __contains__(self, position: int) -> bool:
        return bisect_left(self._edges, position + 1) % 2 == 1


def is_comment(node: Node) -> bool:
    return node.is_named and node.type.endswith(("comment", "marginalia"))
