"""What is noted of one file, and the tree-sitter chores that each language shares."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from tree_sitter import Node, Query, QueryCursor
from tree_sitter_language_pack import get_language, get_parser


class Declared(NamedTuple):
    name: str
    owner: str = ""
    required: int | None = None  # how many arguments a function needs; None for anything else
    is_certain: bool = False  # always compiled, and not overloaded from out of sight
    is_nameable: bool = False  # from another unit, without type arguments
    end: int = 0


class Called(NamedTuple):
    qualifier: str  # what stands before the name, or `new`
    name: str
    owner: str  # the type whose code makes the call
    arguments: list[tuple[int, int]]  # byte ranges; empty unless all are positional


@dataclass
class Sketch:
    namespace: str = ""
    declared: list[Declared] = field(default_factory=list)  # certain or not
    calls: list[Called] = field(default_factory=list)  # only those always compiled
    imports: list[tuple[str, str]] = field(default_factory=list)  # a local name, and what it is
    mentions: set[str] = field(default_factory=set)  # whatever may lead to another unit
    behaviour: int | None = None  # equal for files that differ only in form or imports

    def only(self, name: str, owner: str = "") -> Declared | None:
        """The one thing of that name, if it is certain."""
        found = [item for item in self.declared if (item.name, item.owner) == (name, owner)]
        return found[0] if len(found) == 1 and found[0].is_certain else None


class Parsed:
    def __init__(self, grammar: Any, source: str) -> None:
        self._grammar, self._data = grammar, source.encode("utf-8", "surrogateescape")
        self.root = get_parser(grammar).parse(self._data).root_node

    def find(self, *kinds: str) -> list[Node]:
        found = QueryCursor(_query(self._grammar, kinds)).captures(self.root).get("node", [])
        return sorted(found, key=lambda node: node.start_byte)

    def without(self, nodes: Iterable[Node]) -> str:
        data = bytearray(self._data)
        for node in nodes:
            data[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)
        return data.decode("utf-8", "replace")

    def behaviour(self, ignored: Iterable[Node]) -> int | None:
        return None if self.root.has_error else essence(self.without(ignored))


@cache
def _query(grammar: Any, kinds: tuple[str, ...]) -> Query:
    return Query(get_language(grammar), f"[{' '.join(f'({kind})' for kind in kinds)}] @node")


def essence(code: str) -> int:
    return hash(re.sub(r"""[\s"'(){},;]+""", "", code))


def text(node: Node | None, *fields: str) -> str:
    """The text of a node, or of what lies along some fields from it."""
    for name in fields:
        node = node and node.child_by_field_name(name)
    return (node.text or b"").decode("utf-8", "replace") if node else ""


def items(node: Node, name: str) -> list[Node]:
    """The members of a list in a field, such as its parameters."""
    held = node.child_by_field_name(name)
    return [item for item in held.named_children if "comment" not in item.type] if held else []


def around(node: Node) -> Iterator[Node]:
    outer = node.parent
    while outer:
        yield outer
        outer = outer.parent


def nearest(node: Node, *kinds: str) -> Node | None:
    return next((outer for outer in around(node) if outer.type in kinds), None)


def spans(call: Node, irregular: str = r"(?!)") -> list[tuple[int, int]]:
    arguments = items(call, "arguments")
    if any(re.match(irregular, text(argument), re.DOTALL) for argument in arguments):
        return []
    return [argument.byte_range for argument in arguments]


def may_be_local(name: str, function: Node | None, follower: str) -> bool:
    """Whether the function has the name other than before `follower`, as it would to bind it."""
    pattern = rf"(?<![\w.]){re.escape(name)}\b(?!{re.escape(follower)})"
    return function is None or function.has_error or bool(re.search(pattern, text(function)))


def conditional_rows(source: str, guards: int = 0) -> set[int]:
    """The rows under an `#if`, not counting the outermost `guards`."""
    rows, depth = set(), 0
    for row, line in enumerate(source.split("\n")):
        if directive := re.match(r"[\s\ufeff]*#\s*(if|endif)", line):
            depth += 1 if directive[1] == "if" else -1
        if depth > guards:
            rows.add(row)
    return rows
