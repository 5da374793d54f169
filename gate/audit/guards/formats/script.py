"""Configs that are programs, in JavaScript or Python. They are read as far as they are literal."""

import ast
import re
import warnings

from tree_sitter import Node

from gate.audit.guards.formats.items import INHERITED, Computed, Unreadable
from gate.syntax.trees import operand, operands, parser_for

_WRAPPERS = {
    "parenthesized_expression", "as_expression", "satisfies_expression", "await_expression",
    "spread_element", "return_statement",
}  # fmt: skip
_MOST_STEPS = 20_000


def from_javascript(text: str) -> object:
    root = parser_for("typescript").parse(text.encode(errors="replace")).root_node
    if root.has_error:
        raise Unreadable("it has a syntax error")
    return _Module().exported(root)


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


class _Module:
    """Works out what a JavaScript module exports."""

    def __init__(self) -> None:
        self._names: dict[str, object] = {}
        self._steps = 0

    def exported(self, block: Node) -> object:
        found: object = {}
        for statement in operands(block):
            inner = statement.child_by_field_name("declaration") or statement
            first = operand(inner)
            if inner.type in ("lexical_declaration", "variable_declaration"):
                for each in operands(inner):
                    self._declare(_text(each.child_by_field_name("name")), each)
            elif inner.type == "return_statement":
                return self._value(first)
            elif inner.type == "export_statement":
                found = self._value(inner.child_by_field_name("value") or first)
            elif first and first.type == "assignment_expression":
                target = _text(first.child_by_field_name("left"))
                value = self._value(first.child_by_field_name("right"))
                if target == "module.exports":
                    found = self._names[target] = value
                else:
                    self._assign(target, value)
        return found

    def _declare(self, name: str, declarator: Node) -> None:
        node = declarator.child_by_field_name("value")
        if not _text(node).startswith("require("):
            self._names[name] = self._value(node)

    def _assign(self, target: str, value: object) -> None:
        holder, _, key = target.rpartition(".")
        if isinstance(table := self._named(holder), dict):
            table[key] = value

    def _named(self, name: str) -> object:
        if name in self._names:
            return self._names[name]
        holder, _, key = name.rpartition(".")
        table = self._named(holder) if holder else None
        return table[key] if isinstance(table, dict) and key in table else Computed(name)

    def _value(self, node: Node | None) -> object:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Unreadable("it is too large to work out")
        text = _text(node)
        if node is None or node.type in ("null", "undefined"):
            return None
        if node.type in _WRAPPERS:
            return self._value(operand(node))
        if node.type in ("string", "template_string") and "${" not in text:
            return re.sub(r"\\(.)", r"\1", text[1:-1])
        if node.type == "regex":
            return _text(node.child_by_field_name("pattern"))
        if node.type in ("number", "true", "false") or re.fullmatch(r"-[\d.]+", text):
            return text
        if node.type == "array":
            return [self._value(each) for each in operands(node)]
        if node.type == "object":
            return self._object(node)
        if node.type == "call_expression":
            return self._call(node)
        if body := node.child_by_field_name("body"):
            return self.exported(body) if body.type == "statement_block" else self._value(body)
        if text in ("!!process.env.CI", "process.env.CI"):  # what is in force in CI counts
            return "true"
        if _text(node.child_by_field_name("condition")) == "process.env.CI":
            return self._value(node.child_by_field_name("consequence"))
        return self._named(text)

    def _object(self, node: Node) -> dict[str, object]:
        table: dict[str, object] = {}
        unseen: list[object] = []
        for member in operands(node):
            if member.type == "pair":
                key = _text(member.child_by_field_name("key")).strip("'\"")
                table[key] = self._value(member.child_by_field_name("value"))
            elif member.type == "shorthand_property_identifier":
                table[_text(member)] = self._named(_text(member))
            elif member.type == "spread_element":
                spread = self._value(member)
                if isinstance(spread, dict):
                    table |= spread
                else:
                    unseen.append(spread)
        return table | {INHERITED: [table.get(INHERITED), *unseen]} if unseen else table

    def _call(self, node: Node) -> object:
        """Helpers such as `defineConfig` and `mergeConfig` give back what they are given."""
        name = _text(node.child_by_field_name("function"))
        given = [self._value(each) for each in operands(node.child_by_field_name("arguments"))]
        if name == "globalIgnores":
            return {"ignores": given[:1]}
        if name.endswith(".extends"):
            return {INHERITED: given}
        if re.search(r"(?i)config$|^define|assign$|merge", name) and given:
            return given[0] if len(given) == 1 else given
        return Computed(" ".join(_text(node).split()))


def python_tree(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, MemoryError) as error:
        raise Unreadable("it has a syntax error", getattr(error, "lineno", None)) from error


def from_python(text: str) -> object:
    """The strings that a module puts in each of its lists, unless that depends on the platform."""
    lists: dict[str, list[str]] = {}
    pending = list(python_tree(text).body) if "collect_ignore" in text else []
    while pending:
        statement = pending.pop(0)
        if isinstance(statement, ast.If):
            test = ast.unparse(statement.test)
            if test in ("True", "1") or re.search(r"'(CI|GITHUB_ACTIONS)'", test):
                pending[:0] = statement.body
        elif isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr):
            nodes = list(ast.walk(statement))
            name = re.match(r"\w*", ast.unparse(statement))
            strings = (n.value for n in nodes if isinstance(n, ast.Constant))
            lists.setdefault(name[0] if name else "", []).extend(
                each for each in strings if isinstance(each, str)
            )
    return lists
