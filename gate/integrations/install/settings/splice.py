"""Edits to JSON and YAML that change only the bytes of one member.

Loading and dumping would respell values and move comments. A concrete syntax tree does neither.
"""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml
from tree_sitter import Node
from tree_sitter_language_pack import get_parser

Place = tuple[str | int, ...]  # the keys and indexes that lead to a value

_WRAPPERS = {"stream", "document", "block_node", "flow_node", "block_sequence_item"}
_WRAPPERS |= {"program", "expression_statement", "parenthesized_expression"}
_PAIRS = {"pair", "block_mapping_pair", "flow_pair"}
_BLOCKS = {"block_mapping", "block_sequence"}
_COLLECTIONS = _BLOCKS | {"object", "array", "flow_mapping", "flow_sequence"}
_ASIDES = {"comment", "anchor", "tag", "yaml_directive", "tag_directive"}


class Splicer:
    """One JSON or YAML text. Each method returns the text with one edit made."""

    def __init__(self, text: str, *, is_json: bool) -> None:
        self._is_json = is_json
        # JavaScript's grammar has the comments and last commas that JSON's lacks.
        self._source = (f"({text})" if is_json else text).encode()
        self._root = get_parser("javascript" if is_json else "yaml").parse(self._source).root_node

    def add(self, place: Place, members: dict[str, Any] | list[Any]) -> str:
        """Put members at the end of the collection at `place`."""
        holder = self._member(place)
        collection = _value(holder)
        present = _members(collection) if collection and collection.type in _COLLECTIONS else []
        if collection and collection.type in _BLOCKS:
            end = self._line_end(self._end(collection))
            return self._with((end, end, _block(members, self._column(present[0]))))
        if collection and present:
            return self._add_after(present, members)
        if collection and (self._is_json or holder.type != "block_mapping_pair"):
            return self._add_first(collection, members)
        if not place:  # the file has only comments
            return self._with((len(self._source), len(self._source), _block(members, 0)))
        end = self._end(holder)
        line_end = self._line_end(end)
        block = _block(members, self._column(holder) + 2)
        return self._with((holder.children[1].end_byte, end, ""), (line_end, line_end, block))

    def replace(self, place: Place, value: str) -> str:
        old = _value(self._member(place))
        if old is None:
            raise LookupError(place)
        quoted = json.dumps(value) if self._is_json else _dump(value, default_style='"').strip()
        return self._with((old.start_byte, self._end(old), quoted))

    def remove(self, place: Place) -> str:
        """Comments within the member stay, since gate writes none."""
        member, holder = self._member(place), self._member(place[:-1])
        collection = member.parent
        assert collection
        start, end = member.start_byte, self._end(member)
        is_alone = len(_members(collection)) == 1
        if collection.type not in _BLOCKS:
            return self._remove_bracketed(member, collection, is_alone)
        end = self._line_end(end)
        comments = "".join(f"{self._indent(member)}{each}\n" for each in self._comments(start, end))
        edits = [(start - self._column(member), end, comments)]
        if is_alone and holder.type in _PAIRS:
            colon = holder.children[1].end_byte
            edits.append((colon, colon, " []" if isinstance(place[-1], int) else " {}"))
        return self._with(*edits)

    def _add_first(self, collection: Node, members: object) -> str:
        closer = collection.end_byte - 1
        start = len(self._source[:closer].rstrip())
        indent = self._indent(collection)
        lines = self._spread(members, indent) if self._is_json else self._inline(members)
        return self._with((start, closer, f"{lines}\n{indent}" if self._is_json else lines))

    def _add_after(self, present: list[Node], members: object) -> str:
        last = present[-1]
        end = last.end_byte
        if self._column(last) > len(self._indent(last)):  # it shares its line
            return self._with((end, end, f", {self._inline(members)}"))
        comma = _comma(last, "next_sibling")
        after = comma.end_byte if comma else end
        remark = re.compile(rb"[ \t]*(//|#)[^\r\n]*").match(self._source, after)
        after = remark.end() if remark else after
        if self._is_json:
            added = self._spread(members, self._indent(last).removesuffix(self._unit()))
        else:
            added = f"\n{self._indent(last)}{self._inline(members)}"
        if comma:
            return self._with((after, after, f"{added},"))
        return self._with((end, end, ","), (after, after, added))

    def _remove_bracketed(self, member: Node, collection: Node, is_alone: bool) -> str:
        start, end = len(self._source[: member.start_byte].rstrip()), member.end_byte
        kept = "".join(f"\n{self._indent(member)}{each}" for each in self._comments(start, end))
        if is_alone and not any(self._comments(collection.start_byte, collection.end_byte)):
            return self._with((collection.start_byte + 1, collection.end_byte - 1, ""))
        comma = _comma(member, "next_sibling") or _comma(member, "prev_sibling")
        commas = [(comma.start_byte, comma.end_byte, "")] if comma else []
        return self._with((start, end, kept), *commas)

    def _member(self, place: Place) -> Node:
        node = self._root
        for step in place:
            collection = _value(node)
            members = _members(collection) if collection else []
            if isinstance(step, int):
                node = members[step]
            else:
                node = {_key(member): member for member in members}[step]
        return node

    def _comments(self, start: int, end: int) -> Iterator[str]:
        pending = [self._root]
        while pending:
            node = pending.pop()
            if node.type == "comment" and start <= node.start_byte < end:
                yield (node.text or b"").decode().rstrip()
            elif node.start_byte < end and node.end_byte > start:
                pending.extend(reversed(node.children))

    def _end(self, node: Node) -> int:
        """A block's node takes in the comments below it, which belong to what follows."""
        while node.type in _WRAPPERS | _PAIRS | _BLOCKS and node.children:
            node = [child for child in node.children if child.type != "comment"][-1]
        return len(self._source[: node.end_byte].rstrip())

    def _line_end(self, offset: int) -> int:
        return self._source.index(b"\n", offset) + 1

    def _column(self, node: Node) -> int:
        return node.start_byte - self._source.rfind(b"\n", 0, node.start_byte) - 1

    def _indent(self, node: Node) -> str:
        line = self._source[node.start_byte - self._column(node) : node.start_byte].decode()
        return line.removesuffix(line.lstrip())

    def _unit(self) -> str:
        found = re.search(rb'\n([ \t]+)"', self._source)
        return found[1].decode() if found else "  "

    def _spread(self, members: object, indent: str) -> str:
        return json.dumps(members, indent=self._unit())[1:-2].replace("\n", f"\n{indent}")

    def _inline(self, members: object) -> str:
        if self._is_json:
            return json.dumps(members)[1:-1]
        return _dump(members, default_flow_style=True).strip()[1:-1]

    def _with(self, *edits: tuple[int, int, str]) -> str:
        source = self._source
        for start, end, text in sorted(edits, key=lambda edit: edit[:2])[::-1]:
            source = source[:start] + text.encode() + source[end:]
        return source.decode()[1:-1] if self._is_json else source.decode()


class _Dumper(yaml.SafeDumper):
    """Writes YAML as people do: lists are indented, and a list of words takes one line."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def serialize_node(self, node: yaml.Node, parent: yaml.Node | None, index: Any) -> None:
        if parent and isinstance(node, yaml.SequenceNode):
            node.flow_style = all(isinstance(each, yaml.ScalarNode) for each in node.value)
        super().serialize_node(node, parent, index)


def _dump(members: object, **style: Any) -> str:
    return str(yaml.dump(members, Dumper=_Dumper, sort_keys=False, width=2**20, **style))


def _block(members: object, column: int) -> str:
    return textwrap.indent(_dump(members), " " * column)


def _members(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in _ASIDES]


def _value(member: Node) -> Node | None:
    node = member.child_by_field_name("value") if member.type in _PAIRS else member
    while node and node.type in _WRAPPERS:
        node = next(iter(_members(node)), None)
    return node


def _key(member: Node) -> str:
    key = member.child_by_field_name("key")
    return ((key and key.text) or b"").decode().strip("\"'")


def _comma(member: Node, side: str) -> Node | None:
    node: Node | None = getattr(member, side)
    while node and node.type == "comment":
        node = getattr(node, side)
    return node if node and node.type == "," else None
