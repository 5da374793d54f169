"""PHP's expressions, the files that they include, and the failures that they expect."""

import posixpath
import re

from tree_sitter import Node

from gate.languages.php.names import CLASS, CONSTANT, FUNCTION, HERE, Name
from gate.languages.php.read.namespaces import NAME_NODES
from gate.languages.php.read.tokens import plain_string
from gate.languages.php.read.variables import PhpVariables
from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE
from gate.syntax.language import Language
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root

ANY_NAME = "*"  # among the properties that a file sets, one whose name is computed

_NOT_YET_CALLED = facts.call_step(0, ["*", "**", "**"])  # `name(...)`, which makes a closure
_ACCESSES = ("member_access_expression", "nullsafe_member_access_expression")
_MEMBER_CALLS = ("member_call_expression", "nullsafe_member_call_expression")
_FILE = f"{HERE}/__FILE__"
_FIXED_TEXTS = {"__DIR__": HERE, "__FILE__": _FILE, "DIRECTORY_SEPARATOR": "/"}
_FAILURE = re.compile(r"\b(Argument(Count)?|Type)?Error\b")
_ABOUT_THE_PLATFORM = re.compile(
    r"(?<![!\s\\])\s*\\?\b((class|interface|trait|enum|function|method)_exists|extension_loaded)\b"
)
_LONGEST_PATH = 16  # in operators


class PhpExpressions(PhpVariables):
    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self.tested: set[str] = set()  # properties that it expects may be absent
        self.assigned: set[str] = set()  # not `stores`, since a property never replaces a method
        self.class_aliases: set[str] = set()
        self._anonymous: dict[int, str] = {}
        self._anonymous_counts: dict[tuple[str, str], int] = {}
        self._tests_files = re.search(rb"\b(file_exists|is_file|is_readable)\b", self.source)

    def link(self, node: Node, context: Context) -> Root | Link:
        kind, field = node.type, node.child_by_field_name
        if kind == "variable_name":
            value = self.variable(self.text(node)[1:], node.start_byte, context)
            return UNKNOWN_ROOT if value[-1] == _NOT_YET_CALLED else Root.given(value)
        if kind in _ACCESSES or kind in _MEMBER_CALLS:
            return self._member(field("object"), field("name"), field("arguments"), context)
        if kind == "scoped_call_expression":
            return self._member(field("scope"), field("name"), field("arguments"), context, True)
        if kind == "scoped_property_access_expression":
            return self._member(field("scope"), operand(field("name")), None, context, True)
        if kind == "class_constant_access_expression":
            scope, name = node.children[0], node.children[-1]
            is_name = self.text(name).lower() == "class"
            return UNKNOWN_ROOT if is_name else self._member(scope, name, None, context, True)
        if kind == "function_call_expression":
            return self._function(field("function"), self.call(field("arguments")), context)
        if kind == "object_creation_expression":
            return self._creation(node, context)
        if kind in NAME_NODES:
            return Root(self.qualified(self.text(node), CONSTANT, node.start_byte), 1)
        if kind == "subscript_expression":
            return Link(node.children[0], (facts.ELEMENT,))
        if kind in ("parenthesized_expression", "clone_expression") and (inner := operand(node)):
            return Link(inner)
        return UNKNOWN_ROOT

    def _member(
        self,
        holder: Node | None,
        name: Node | None,
        arguments: Node | None,
        context: Context,
        is_static: bool = False,
    ) -> Root | Link:
        if holder is None or name is None or name.type != "name" or name.named_child_count:
            return UNKNOWN_ROOT
        self.consumed.add(name.id)
        steps = (self.text(name), self.call(arguments)) if arguments else (self.text(name),)
        if holder.type in NAME_NODES and is_static:
            self.consumed.add(holder.id)
            root = self.named_class(self.text(holder), holder.start_byte, context)
            return Root((*root.expr, *steps), root.written)
        if self.source.endswith(b"(...)", 0, holder.end_byte):
            return UNKNOWN_ROOT
        return Link(holder, steps)

    def _function(self, called: Node | None, call: str, context: Context) -> Root:
        if called is not None and called.type in NAME_NODES:
            self.consumed.add(called.id)
            return Root((*self.qualified(self.text(called), FUNCTION, called.start_byte), call), 1)
        if called is not None and called.type == "variable_name":
            held = self.variable(self.text(called)[1:], called.start_byte, context)
            if held[-1] == _NOT_YET_CALLED:
                return Root((*held[:-1], call), len(held) - 1)
        return UNKNOWN_ROOT

    def _creation(self, node: Node, context: Context) -> Root:
        made = operand(node)
        holder = made if made and made.type == "anonymous_class" else node
        call = self.call(next((n for n in holder.children if n.type == "arguments"), None))
        if holder is made:
            leaf = self.anonymous_name(holder, context)
            name = f"{context.owner}.{leaf}" if context.owner else leaf
            return Root((facts.SYMBOL, name, call), 2)
        if made is None or made.type not in NAME_NODES:
            return UNKNOWN_ROOT
        self.consumed.add(made.id)
        root = self.named_class(self.text(made), made.start_byte, context)
        return Root(facts.then(root.expr, call), root.written)

    def anonymous_name(self, node: Node, context: Context) -> str:
        if node.id not in self._anonymous:
            clauses = (
                n for n in node.children if n.type in ("base_clause", "class_interface_clause")
            )
            base = self.text(operand(next(clauses, None))).rpartition("\\")[2] or "class"
            key = (context.owner, base)
            count = self._anonymous_counts[key] = self._anonymous_counts.get(key, 0) + 1
            self._anonymous[node.id] = f"new {base}" if count == 1 else f"new {base} {count}"
        return self._anonymous[node.id]

    def call(self, arguments: Node | None) -> str:
        positional, rest = 0, []
        for argument in operands(arguments):
            if argument.type == "variadic_placeholder":
                return _NOT_YET_CALLED
            if name := argument.child_by_field_name("name"):
                rest.append(self.text(name))
            elif self.source.startswith(b"...", argument.start_byte):
                rest += [] if "*" in rest else ["*", "**"]
            else:
                positional += 1
        return facts.call_step(positional, rest)

    # Included files.

    def on_include(self, node: Node, _: str) -> None:
        path = self._fixed_text(operand(node), _LONGEST_PATH)
        if not path or path.count(HERE) > path.startswith(f"{HERE}/") or "__FILE__" in path:
            return
        is_optional = self._tests_files or self.source.endswith(b"@", 0, node.start_byte)
        self.add_use(node, (facts.MODULE, path), "*" if "_once" in node.type else "")
        guards = self.context.guards | (facts.GUARDS_IMPORT if is_optional else 0)
        self.imports[-1] = self.imports[-1]._replace(when=self.context.when, guards=guards)

    def _fixed_text(self, node: Node | None, depth: int) -> str | None:
        if node is None or not depth:
            return None
        field = node.child_by_field_name
        if node.type in ("parenthesized_expression", "argument"):
            return self._fixed_text(operand(node), depth - 1)
        if node.type == "binary_expression" and self.text(field("operator")) == ".":
            left, right = (self._fixed_text(field(side), depth - 1) for side in ("left", "right"))
            return None if left is None or right is None else left + right
        if self.text(field("function")).lstrip("\\").lower() == "dirname":
            first, *rest = operands(field("arguments")) or [node]
            path, levels = self._fixed_text(first, depth - 1), self.text(rest[0]) if rest else "1"
            if path is None or not path.startswith(HERE) or not re.fullmatch("[1-9]", levels):
                return None
            steps = posixpath.normpath("." + path.removeprefix(HERE) + "/.." * int(levels))
            return HERE if steps == "." else f"{HERE}/{steps}"
        if node.type in NAME_NODES:
            return _FIXED_TEXTS.get(self.text(node).lstrip("\\").upper())
        return plain_string(node.type, self.text(node))

    # What the code expects may be absent.

    def on_operation(self, node: Node, _: str) -> None:
        field = node.child_by_field_name
        operator, left, right = self.text(field("operator")).lower(), field("left"), field("right")
        if left and operator == "??":
            self.on_probe(left, "property")
        elif left and right and operator == "instanceof":
            if left.type == "variable_name":
                self.narrow(node)
            if right.type in NAME_NODES:
                self.on_class(right, "lenient")

    def on_probe(self, node: Node, kind: str) -> None:
        if kind == "property":
            while node.type in (*_ACCESSES, "subscript_expression"):
                self.tested.add(self.text(node.child_by_field_name("name")))
                node = node.children[0]
            return
        if kind == "store":
            self.assigned.add(self.text(node) if node.type == "name" else ANY_NAME)
            return
        given = operands(node.child_by_field_name("arguments"))
        function = self.text(node.child_by_field_name("function")).lstrip("\\")
        if function == "class_alias":
            self.class_aliases.update(self._spelled(given[1:2]) or [ANY_NAME])
        else:
            (self.tested if function == "property_exists" else self.probes).update(
                self._spelled(given[-2:])
            )

    def _spelled(self, arguments: list[Node]) -> list[str]:
        """The last words of the names that some arguments give as strings, or with `::class`."""
        found = []
        for argument in arguments:
            text = self.text(argument)[-400:]
            found += re.findall(r"""(\w+)['"]""", text)
            for written in re.findall(r"([\w\\]+)::class", text):
                name = Name.of(self.qualified(written, CLASS, argument.start_byte))
                found += [name.leaf] if name else []
        return found

    def on_guard(self, node: Node, kind: str) -> None:
        field, guards = node.child_by_field_name, facts.GUARDS_ALL
        if kind == "if":
            if _ABOUT_THE_PLATFORM.search(self.text(field("condition"))[:400]):
                self.enter_guard(field("body"), facts.GUARDS_NAME)
        elif kind == "try":
            caught = (self.text(clause.child_by_field_name("type")) for clause in node.children)
            if any(map(_FAILURE.search, caught)):
                self.enter_guard(field("body"), guards)
        elif _FAILURE.search(self.text(field("arguments"))) and (statement := node.parent):
            # PHPUnit is told before the failure, and Pest after it.
            is_before = self.text(field("name")).startswith("expectException")
            block = statement.parent if is_before and statement.parent else node
            start = statement.end_byte if block is not node else node.start_byte
            context = self.context._replace(guards=self.context.guards | guards)
            self.enter(start, block.end_byte, context)

    def on_class(self, node: Node, manner: str) -> None:
        if manner != "scope":
            super().on_class(node, manner)
            return
        # The chain names no member, so the class is a reference of its own.
        scope, name = node.children[0], node.child_by_field_name("name") or node.children[-1]
        is_string = node.type.startswith("class_constant") and self.text(name).lower() == "class"
        name = name.children[-1] if node.type.startswith("scoped_property") else name
        if scope.type in NAME_NODES and (
            is_string or name.type != "name" or name.named_child_count
        ):
            super().on_class(scope, "lenient" if is_string else "")

    def refer(self, root: Root, node: Node, context: Context) -> None:
        if root.expr != OPAQUE and root.written < len(root.expr):
            super().refer(root, node, context)
