"""What PHP code expects may be absent."""

import re

from tree_sitter import Node

from gate.languages.php.names import CLASS, Name
from gate.languages.php.read.expressions import ACCESSES
from gate.languages.php.read.namespaces import NamespaceReader
from gate.languages.php.read.variables import NAME_NODES, VariableReader
from gate.syntax import facts
from gate.syntax.trees import operands
from gate.syntax.typed_reader import TypedReader

ANY_NAME = "*"  # among the properties that a file sets, one whose name is computed
_FAILURE = re.compile(r"\b(Argument(Count)?|Type)?Error\b")
_ABOUT_THE_PLATFORM = re.compile(
    r"(?<![!\s\\])\s*\\?\b((class|interface|trait|enum|function|method)_exists|extension_loaded)\b"
)


class GuardReader:
    """Collects the names that code tests for or sets, and marks code that expects to fail."""

    def __init__(
        self, reader: TypedReader, namespaces: NamespaceReader, variables: VariableReader
    ) -> None:
        self._reader, self._text = reader, reader.text
        self._namespaces = namespaces
        self._variables = variables
        self.tested: set[str] = set()  # properties that it expects may be absent
        self.assigned: set[str] = set()  # not `stores`, since a property never replaces a method
        self.class_aliases: set[str] = set()

    def on_operation(self, node: Node, _: str) -> None:
        field = node.child_by_field_name
        operator = self._text(field("operator")).lower()
        left = field("left")
        right = field("right")
        if left and operator == "??":
            self.on_probe(left, "property")
        elif left and right and operator == "instanceof":
            if left.type == "variable_name":
                self._variables.narrow(node)
            if right.type in NAME_NODES:
                self._namespaces.on_class(right, "lenient")

    def on_probe(self, node: Node, kind: str) -> None:
        if kind == "property":
            while node.type in (*ACCESSES, "subscript_expression"):
                self.tested.add(self._text(node.child_by_field_name("name")))
                node = node.children[0]
            return
        if kind == "store":
            self.assigned.add(self._text(node) if node.type == "name" else ANY_NAME)
            return
        given = operands(node.child_by_field_name("arguments"))
        function = self._text(node.child_by_field_name("function")).lstrip("\\")
        if function == "class_alias":
            self.class_aliases.update(self._spelled(given[1:2]) or [ANY_NAME])
        else:
            (self.tested if function == "property_exists" else self._reader.probes).update(
                self._spelled(given[-2:])
            )

    def _spelled(self, arguments: list[Node]) -> list[str]:
        """The last words of the names that some arguments give as strings, or with `::class`."""
        found = []
        for argument in arguments:
            text = self._text(argument)[-400:]
            found += re.findall(r"""(\w+)['"]""", text)
            for written in re.findall(r"([\w\\]+)::class", text):
                name = Name.of(self._namespaces.qualified(written, CLASS, argument.start_byte))
                found += [name.leaf] if name else []
        return found

    def on_guard(self, node: Node, kind: str) -> None:
        field, guards = node.child_by_field_name, facts.GUARDS_ALL
        if kind == "if":
            if _ABOUT_THE_PLATFORM.search(self._text(field("condition"))[:400]):
                self._reader.enter_guard(field("body"), facts.GUARDS_NAME)
        elif kind == "try":
            caught = (self._text(clause.child_by_field_name("type")) for clause in node.children)
            if any(map(_FAILURE.search, caught)):
                self._reader.enter_guard(field("body"), guards)
        elif _FAILURE.search(self._text(field("arguments"))) and (statement := node.parent):
            # PHPUnit is told before the failure, and Pest after it.
            is_before = self._text(field("name")).startswith("expectException")
            block = statement.parent if is_before and statement.parent else node
            start = statement.end_byte if block is not node else node.start_byte
            context = self._reader.context._replace(guards=self._reader.context.guards | guards)
            self._reader.enter(start, block.end_byte, context)
