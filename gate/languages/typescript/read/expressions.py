"""JavaScript's expressions and patterns, and TypeScript's types, as far as names go."""

import re

from tree_sitter import Node

from gate.syntax import facts
from gate.syntax.facts import INSTANCE, OPAQUE
from gate.syntax.module_reader import ModuleReader
from gate.syntax.scopes import Scope, Value, Written
from gate.syntax.trees import operand, operands

_NAMES = frozenset(
    {"identifier", "type_identifier", "shorthand_property_identifier", "this", "super", "import"}
)
_MEMBERS = frozenset({"member_expression", "nested_type_identifier", "nested_identifier"})
_SEE_THROUGH = frozenset({"parenthesized_expression", "non_null_expression", "await_expression"})
_CASTS = frozenset({"parenthesized_expression", "as_expression", "satisfies_expression"})
_BINDERS = frozenset({"identifier", "shorthand_property_identifier_pattern"})
_NARROWS = re.compile(r"(is|has|assert|check|ensure|invariant)([A-Z_].*)?")
_KEY = re.compile(r"[\w$#-]+")


class Expressions:
    """Reads what one file's expressions, types and patterns name."""

    def __init__(self, file: ModuleReader) -> None:
        self._file = file
        self._text = file.text
        self.narrowed: list[Node] = []  # names whose type the code tests

    def unroll(self, node: Node, consume: bool = False) -> list[str]:
        steps: list[str] = []
        while True:
            kind = node.type
            if kind in _NAMES:
                steps.append(self._text(node))
                break
            inner = None
            if kind in _MEMBERS:
                steps.append(self._file.consume(node.child(node.child_count - 1)) or "?")
                inner = node.child(0)
            elif kind in ("call_expression", "new_expression"):
                is_new = kind == "new_expression"
                inner = node.child_by_field_name("constructor" if is_new else "function")
                steps.append(self._call(node, inner, consume))
            elif kind in _SEE_THROUGH:
                steps += [facts.AWAIT] if kind == "await_expression" else []
                inner = operand(node)
            if inner is None:
                steps.append("")
                break
            node = inner
            if consume:
                self._file.consumed.add(node.id)
        steps.reverse()
        return steps

    def _call(self, call: Node, callee: Node | None, consume: bool) -> str:
        file = self._file
        arguments = call.child_by_field_name("arguments")
        if arguments is None:
            return facts.call_step(0)
        if arguments.type != "arguments":
            return facts.call_step(0, "*")  # a tagged template
        given = operands(arguments)
        if consume and callee is not None and callee.end_byte - callee.start_byte < 80:
            name = self._text(callee).rpartition(".")[2]
            if given and _NARROWS.fullmatch(name):
                self.narrowed.append(given[0])
            if file.source.startswith(b"?.", callee.end_byte) and not file.language.checks_members:
                file.probes.add(name)
        spreads = sum(argument.type == "spread_element" for argument in given)
        return facts.call_step(len(given) - spreads, "*" if spreads else "")

    def annotated(self, annotation: Node | None, scope: Scope, awaited: bool = False) -> Value:
        """The value that a type describes, if that is one named type, perhaps optional."""
        node = operand(annotation) if annotation and annotation.type == "type_annotation" else None
        if awaited and node is not None:
            is_promise = self._text(node.child_by_field_name("name")) == "Promise"
            node = operand(node.child_by_field_name("type_arguments")) if is_promise else None
        while node is not None and node.type in ("union_type", "parenthesized_type"):
            rest = [
                part for part in operands(node) if self._text(part) not in ("null", "undefined")
            ]
            node = rest[0] if len(rest) == 1 else None
        if node is not None and node.type == "generic_type":
            node = node.child_by_field_name("name")
        if node is None or node.type not in ("type_identifier", "nested_type_identifier"):
            return OPAQUE
        return self._file.written(node, INSTANCE, scope=scope)

    def value(self, node: Node | None) -> Value:
        """What an expression gives, with `require("x")` and `await import("x")` as modules."""
        value = self._file.written(node)
        if node is None or not isinstance(value, Written):
            return value
        root, *steps = value.chain
        is_require = root == "require" and steps[:1] == [facts.call_step(1)]
        is_import = root == "import" and steps[1:2] == [facts.AWAIT]
        if not (is_require or is_import) or (module := self.loaded_by(node)[1]) is None:
            return value
        if is_require:
            return (facts.REQUIRE, module, *steps[1:])
        return facts.of_module(module, *steps[2:])

    def loaded_by(self, node: Node) -> tuple[Node, str | None]:
        """The innermost call of a chain, and its literal first argument."""
        call = node
        current: Node | None = node
        while current is not None and current.type not in _NAMES:
            call = current if current.type == "call_expression" else call
            current = current.child_by_field_name("constructor") or operand(current)
        return call, self.literal(operand(call.child_by_field_name("arguments")))

    def literal(self, node: Node | None) -> str | None:
        """The text of a string, or of a template with nothing put in."""
        if node is None or node.type not in ("string", "template_string"):
            return None
        if any(part.type == "template_substitution" for part in node.named_children):
            return None
        return self._text(node)[1:-1]

    def name(self, node: Node | None) -> str:
        """An imported or exported name, which may be written as a string."""
        return self.literal(node) or self._file.consume(node) or "?"

    def key(self, node: Node | None) -> str | None:
        """The name of a property, unless it is computed."""
        text = self.literal(node) or self._text(node)
        return text if _KEY.fullmatch(text) else None

    def binders(self, pattern: Node | None) -> list[tuple[Node, list[str] | None]]:
        """The names that a pattern binds, each with the keys that lead to it, if plain ones do."""
        found = []
        pending: list[tuple[Node | None, list[str] | None]] = [(pattern, [])]
        while pending:
            node, keys = pending.pop()
            if node is None:
                continue
            kind = node.type
            if kind in _BINDERS:
                shorthand = keys is not None and kind != "identifier"
                found.append((node, [*(keys or ()), self._text(node)] if shorthand else keys))
            elif kind == "pair_pattern":
                key = self.key(node.child_by_field_name("key"))
                deeper = None if keys is None or key is None else [*keys, key]
                pending.append((node.child_by_field_name("value"), deeper))
            elif kind in ("assignment_pattern", "object_assignment_pattern"):
                pending.append((node.child_by_field_name("left"), None))
            elif kind.endswith("_pattern"):
                inner = keys if kind == "object_pattern" else None
                pending += [(part, inner) for part in reversed(operands(node))]
        return found


def without_casts(node: Node | None) -> Node | None:
    while node is not None and node.type in _CASTS:
        node = operand(node)
    return node


def extended(value: Value, keys: list[str] | None) -> Value:
    """The value found by following `keys` from another."""
    if keys is None or value is OPAQUE:
        return OPAQUE
    if isinstance(value, Written):
        return value._replace(chain=[*value.chain, *keys])
    return (*value, *keys)


def required_module(value: Value) -> str | None:
    """The specifier, if a value is just what `require` returns."""
    if isinstance(value, Written) or facts.root(value) != facts.REQUIRE or facts.steps(value):
        return None
    return facts.subject(value)
