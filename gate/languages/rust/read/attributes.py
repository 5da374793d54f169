"""What the attributes on an item say about it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from gate.languages.rust.known import INERT_ATTRIBUTES, PLAIN_DERIVES, TEST_ATTRIBUTES

_STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*[\s\S]*?\*/')
_PIECE = re.compile(r'"(?:\\.|[^"\\])*"|[^",()]+|.', re.DOTALL)
_FOR_TESTS = re.compile(r"cfg\((test|all\((.*,)?test(,.*)?\))\)")
_NEVER = re.compile(r"cfg\((any\(\)|false|FALSE)\)")
_MOST = 200


class Attributes(NamedTuple):
    """The `#[…]` attributes on one item."""

    written: tuple[str, ...]  # without spaces, and with each `cfg_attr` opened

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Attributes":
        bare = (_STRING_OR_COMMENT.sub(lambda found: found[1] or "", text) for text in texts)
        pending = ["".join(text.split()).lstrip("#!")[1:-1] for text in bare][::-1]
        found: list[str] = []
        while pending and len(found) < _MOST:
            found.append(text := pending.pop())
            pending += list(_arguments(text))[1:] if text.startswith("cfg_attr(") else []
        return cls(tuple(found))

    @property
    def names(self) -> list[str]:
        return [re.split(r"[(=\[{]", text)[0] for text in self.written]

    @property
    def derives(self) -> list[str]:
        lists = (text for text in self.written if text.startswith("derive("))
        return [name.rpartition(":")[2] for text in lists for name in _arguments(text) if name]

    @property
    def paths(self) -> list[str]:
        found = (re.fullmatch(r'path=r?#*"(.*)"#*', text) for text in self.written)
        return [re.sub(r"\\+", "/", path[1]) for path in found if path]

    @property
    def is_test(self) -> bool:
        return any(name.rpartition(":")[2] in TEST_ATTRIBUTES for name in self.names)

    @property
    def is_for_tests(self) -> bool:
        return self.is_test or "bench" in self.names or any(map(_FOR_TESTS.fullmatch, self.written))

    @property
    def is_conditional(self) -> bool:
        return "cfg" in self.names

    @property
    def is_never_compiled(self) -> bool:
        return any(map(_NEVER.fullmatch, self.written))

    @property
    def unknown_macro(self) -> str:
        """An attribute that may rewrite its item."""
        known = INERT_ATTRIBUTES | TEST_ATTRIBUTES
        return next((name for name in self.names if known.isdisjoint(name.split("::"))), "")

    @property
    def unknown_supplier(self) -> str:
        """An attribute or a derive that may add items and members."""
        derives = (f"derive({name})" for name in self.derives if name not in PLAIN_DERIVES)
        return self.unknown_macro or next(derives, "")


def attributes_of(item: Node) -> list[Node]:
    """To the grammar, they are the item's siblings."""
    found, node = [], item.prev_named_sibling
    while node is not None and (node.type == "attribute_item" or node.is_extra):
        found += [] if node.is_extra else [node]
        node = node.prev_named_sibling
    return found[::-1]


def _arguments(text: str) -> Iterator[str]:
    depth, argument = 0, ""
    for piece in _PIECE.findall(text.partition("(")[2][:-1]):
        depth += (piece == "(") - (piece == ")")
        if piece == "," and not depth:
            yield argument
            argument = ""
        else:
            argument += piece
    yield from [argument] if argument else []


def attributes_on(item: Node, text: Callable[[Node], str]) -> Attributes:
    return Attributes.of(map(text, attributes_of(item)))
