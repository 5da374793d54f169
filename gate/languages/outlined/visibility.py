"""Which symbols of an outlined file are public."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from tree_sitter import Node

from gate.languages.outlined.captures import Captures, Definition
from gate.languages.outlined.table import Outlined
from gate.syntax import facts

_OVERRIDE = re.compile(rb"\boverride\b|@impl\b")


class Visibility:
    """Weighs a file's `@public`, `@private` and `@export` captures, and its language's defaults."""

    def __init__(self, outlined: Outlined, found: Captures, source: bytes) -> None:
        self._outlined, self._found, self._source = outlined, found, source
        self.exported = {found.name(node) for node in found.nodes["export.name"]}
        self._by_name = {found.name(node): public for node, public in self._marks("name")}
        self._by_node = {n.parent.id: public for n, public in self._marks("parent") if n.parent}
        self._sections = {
            (node.parent.id if node.parent else 0, node.start_byte): public
            for node, public in self._marks("rest")
        }
        self._section_starts = sorted(self._sections)

    def _marks(self, target: str) -> Iterator[tuple[Node, bool]]:
        for mark in ("public", "private"):
            yield from ((node, mark == "public") for node in self._found.nodes[f"{mark}.{target}"])

    def is_public(self, definition: Definition, outer_kind: str) -> bool:
        found, node, outlined = self._found, definition.node, self._outlined
        if definition.kind in (*facts.TEST_KINDS, "extension", "instance"):
            return False
        if _OVERRIDE.search(self._source, definition.span[0], definition.named_at):
            return False  # without it, its base still offers the name
        if definition.leaf in self._by_name:
            return self._by_name[definition.leaf]
        if self.exported and outer_kind in ("", "module") and definition.kind != "module":
            return definition.leaf in self.exported
        names = (definition.leaf, definition.leaf.rpartition(".")[2])
        is_hidden = outlined.private and any(re.match(outlined.private, name) for name in names)
        if is_hidden or found.has("private", node):
            return False
        if any(found.has("public", part) for part in definition.parts):
            return True
        return self._by_node.get(node.id, self._in_section(node))

    def _in_section(self, node: Node) -> bool:
        """What the last marker among its siblings says, or else among its parent's."""
        holder = node.parent if self._sections else None
        for _ in range(2):
            if holder is None:
                break
            at = bisect_right(self._section_starts, (holder.id, node.start_byte)) - 1
            if at >= 0 and self._section_starts[at][0] == holder.id:
                return self._sections[self._section_starts[at]]
            holder = holder.parent
        return self._outlined.is_public
