"""The places of a reference in JavaScript and TypeScript, with JSX tags and shorthand keys."""

from collections.abc import Collection, Iterator

from tree_sitter import Node

from gate.syntax.chain_sites import ChainSites
from gate.syntax.sites import Mask
from gate.syntax.tokens import CLOSE, OPEN
from gate.syntax.trees import operands

_OPENING_TAG = "jsx_opening_element"
_TAGS = (_OPENING_TAG, "jsx_self_closing_element")
_SHORTHAND = "shorthand_property_identifier"


class ScriptSites(ChainSites):
    """Takes a tag for a call, and `{rate}` for `{rate: rate}`."""

    WRAPPERS = (*ChainSites.WRAPPERS, "non_null_expression")
    KEY_FIRST = ("pair", "jsx_attribute")
    ENTRIES = (*KEY_FIRST, _SHORTHAND)

    def renamed(self, position: int, token: str, is_qualified: bool) -> Iterator[Mask]:
        node = self.nodes[position]
        if node.type == _SHORTHAND:  # its key stays as it was
            yield Mask(node.byte_range, tuple(_pair(self.tokenizer.text(node), token)))
            return
        yield from super().renamed(position, token, is_qualified)
        element = node.parent.parent if node.parent and node.parent.type == _OPENING_TAG else None
        if element and (closing := element.child_by_field_name("close_tag")):
            yield Mask(closing.byte_range)

    def arguments(self, position: int, is_function: bool) -> Iterator[Mask]:
        outer = self.nodes[position].parent
        if outer and outer.type in _TAGS:
            yield from map(self.all_but_code, operands(outer)[1:])
        yield from super().arguments(position, is_function)

    def holds_arguments(self, node: Node) -> bool:
        return node.type in _TAGS or super().holds_arguments(node)

    @staticmethod
    def shorthand(enclosing: str, key: str, variable: str) -> list[str]:
        return {"object": _pair(key, variable), "object_pattern": [key]}.get(enclosing, [])

    @staticmethod
    def shorten(tokens: list[str], members: Collection[str]) -> None:
        tail = tokens[-5:]
        if tail[0] == f"{OPEN}pair_pattern" and tail[-1] == CLOSE and tail[1] in members:
            tokens[-5:] = [tail[1]]


def _pair(key: str, value: str) -> list[str]:
    return [f"{OPEN}pair", key, ":", value, CLOSE]
