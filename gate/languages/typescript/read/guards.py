"""Code that tests for a name or expects a failure, and comments that silence the compiler."""

import re

from tree_sitter import Node

from gate.languages.typescript.read.expressions import Expressions, without_casts
from gate.syntax import facts
from gate.syntax.module_reader import ModuleReader
from gate.syntax.trees import operand

_SILENCED = re.compile(r"@ts-(ignore|expect-error|nocheck)")
_UNCHECKED = facts.SILENCED | facts.GUARDS_CALL  # any call is legal once the compiler looks away


class Guards:
    """Marks the code whose failure is expected, and notes what conditions test."""

    def __init__(self, file: ModuleReader, expressions: Expressions) -> None:
        self._file = file
        self._expressions = expressions
        self._silenced_lines: set[int] = set()
        self._throwing_lines: set[int] = set()
        self._unchecked = False  # the whole file is silenced

    def on_guard(self, node: Node, kind: str) -> None:
        file = self._file
        if kind == "type":
            file.enter_guard(node, when="type")
        elif kind == "try":
            if node.child_by_field_name("handler"):
                file.enter_guard(node.child_by_field_name("body"), facts.GUARDS_IMPORT)
        elif kind == "comment":
            if found := _SILENCED.search(file.text(node)):
                self._unchecked = self._unchecked or found[1] == "nocheck"
                self._silenced_lines.add(node.end_point[0] + 1)
        elif kind == "condition":
            self._probe(node.child_by_field_name("condition") or operand(node))
        else:
            operator = file.text(node.child_by_field_name("operator"))
            left = node.child_by_field_name("left")
            if operator == "in":
                file.probes.add(self._expressions.literal(left) or "")
            elif operator == "instanceof" and left is not None:
                self._expressions.narrowed.append(left)
            elif operator in ("&&", "||", "??") and not file.language.checks_members:
                self._probe(left)

    def _probe(self, node: Node | None) -> None:
        node = without_casts(node)
        if node is not None and node.type == "member_expression":
            self._file.probes.add(self._file.text(node.child_by_field_name("property")))

    def expect_failure(self, node: Node) -> None:
        self._throwing_lines.update(range(node.start_point[0], node.end_point[0] + 1))

    def on_lines(self, node: Node) -> int:
        """The guards that comments and expectations put on a node's lines."""
        lines = range(node.start_point[0], node.end_point[0] + 1)
        if not self._throwing_lines.isdisjoint(lines):
            return _UNCHECKED | facts.EXPECTS_THROW
        return _UNCHECKED if self._unchecked or not self._silenced_lines.isdisjoint(lines) else 0

    def finish(self) -> None:
        guards = _UNCHECKED
        if self._throwing_lines:
            self._file.silence(self._throwing_lines.__contains__, guards | facts.EXPECTS_THROW)
        if self._unchecked or self._silenced_lines:
            self._file.silence(lambda line: self._unchecked or line in self._silenced_lines, guards)
