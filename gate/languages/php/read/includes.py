"""The files that PHP code includes."""

import posixpath
import re

from tree_sitter import Node

from gate.languages.php.names import HERE
from gate.languages.php.read.tokens import plain_string
from gate.languages.php.read.variables import NAME_NODES
from gate.syntax import facts
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import TypedReader

_FILE = f"{HERE}/__FILE__"
_FIXED_TEXTS = {"__DIR__": HERE, "__FILE__": _FILE, "DIRECTORY_SEPARATOR": "/"}
_LONGEST_PATH = 16  # in operators


class IncludeReader:
    """Makes an import of each `include` or `require` whose path is fixed."""

    def __init__(self, reader: TypedReader) -> None:
        self._reader, self._text = reader, reader.text
        self._tests_files = re.search(rb"\b(file_exists|is_file|is_readable)\b", reader.source)

    def on_include(self, node: Node, _: str) -> None:
        reader = self._reader
        path = self._fixed_text(operand(node), _LONGEST_PATH)
        if not path or path.count(HERE) > path.startswith(f"{HERE}/") or "__FILE__" in path:
            return
        is_optional = self._tests_files or reader.source.endswith(b"@", 0, node.start_byte)
        reader.add_use(node, (facts.MODULE, path), "*" if "_once" in node.type else "")
        guards = reader.context.guards | (facts.GUARDS_IMPORT if is_optional else 0)
        reader.imports[-1] = reader.imports[-1]._replace(when=reader.context.when, guards=guards)

    def _fixed_text(self, node: Node | None, depth: int) -> str | None:
        if node is None or not depth:
            return None
        field = node.child_by_field_name
        if node.type in ("parenthesized_expression", "argument"):
            return self._fixed_text(operand(node), depth - 1)
        if node.type == "binary_expression" and self._text(field("operator")) == ".":
            left, right = (self._fixed_text(field(side), depth - 1) for side in ("left", "right"))
            return None if left is None or right is None else left + right
        if self._text(field("function")).lstrip("\\").lower() == "dirname":
            first, *rest = operands(field("arguments")) or [node]
            path = self._fixed_text(first, depth - 1)
            levels = self._text(rest[0]) if rest else "1"
            if path is None or not path.startswith(HERE) or not re.fullmatch("[1-9]", levels):
                return None
            steps = posixpath.normpath("." + path.removeprefix(HERE) + "/.." * int(levels))
            return HERE if steps == "." else f"{HERE}/{steps}"
        if node.type in NAME_NODES:
            return _FIXED_TEXTS.get(self._text(node).lstrip("\\").upper())
        return plain_string(node.type, self._text(node))
