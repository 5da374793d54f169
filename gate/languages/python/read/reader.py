"""Python's imports, guards and remaining ways to bind a name."""

import re

from tree_sitter import Node

from gate.languages.python.read.reflection import Reflection
from gate.syntax import facts, trees
from gate.syntax.facts import MODULE, OPAQUE, Expr
from gate.syntax.language import Language
from gate.syntax.reader import Draft
from gate.syntax.scopes import Scope, settle
from gate.syntax.trees import operand, operands

_GUARDS = {
    "ImportError": facts.GUARDS_IMPORT,
    "ModuleNotFoundError": facts.GUARDS_IMPORT,
    "AttributeError": facts.GUARDS_NAME,
    "NameError": facts.GUARDS_NAME,
    "TypeError": facts.GUARDS_CALL,
    # Catching everything is how optional imports are written; it excuses no other slip.
    "Exception": facts.GUARDS_IMPORT,
    "BaseException": facts.GUARDS_IMPORT,
}
_EXPECTS_FAILURE = re.compile(r"\b(?:suppress|raises|assertRaises\w*)\(")
_MAIN = re.compile(r"""__name__==["']__main__["']|["']__main__["']==__name__""")
_SPECIAL_CONDITIONS = (b"TYPE_CHECKING", b"MYPY", b"__main__")
_SILENCED = re.compile(rb"#\s*(?:(?:type|pyright|ty|pyrefly):\s*ignore|noqa:.*F821)")
_WORD = re.compile(r"\w+")
_INCIDENTAL = frozenset({"getLogger", "get_logger", "TypeVar", "ParamSpec", "TypeVarTuple"})


class PythonReader(Reflection):
    CONTAINERS = frozenset({"module", "block"})
    COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#[^\n]*|\\\n""")

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self.slots = []
        self._has_special_branches = any(word in self.source for word in _SPECIAL_CONDITIONS)
        self._scripts: list[trees.Span] = []

    def on_scope(self, node: Node, kind: str) -> None:
        if kind == "block":
            self.enter_scope(node, "block")
        elif body := node.child_by_field_name("body"):
            scope = self.enter_scope(body, "function").scope
            self.parameters(node.child_by_field_name("parameters"), scope)

    def on_binding(self, node: Node, kind: str) -> None:
        scope = self.context.scope
        if kind == "case":
            self._bind_case(node)
        elif kind == "outer":
            for name in map(self.consume, operands(node)):
                outer = scope.parent and scope.parent.holder(name, 0)
                holder = self.module if node.type == "global_statement" else outer
                if holder is not None and holder is not scope:
                    scope.outer_names[name] = holder
        else:
            for target in self.targets(node):
                if target.type == "attribute":
                    self.assign_attribute(target, OPAQUE)
                else:
                    scope.bind(self.consume(target), OPAQUE)

    def _bind_case(self, pattern: Node) -> None:
        pending = [(pattern, False)]
        while pending:
            node, is_class = pending.pop()
            parts = operands(node)
            if node.type == "dotted_name" and (is_class or len(parts) > 1):
                self.uses.append(([self.consume(part) for part in parts], node, self.context))
            elif node.type == "identifier":
                self.context.scope.bind(self.consume(node), OPAQUE)
            elif node.type == "keyword_pattern" and parts:
                self.consume(parts[0])
                pending += [(part, False) for part in parts[1:]]
            else:
                leads = node.type == "class_pattern"
                pending += [(part, leads and not index) for index, part in enumerate(parts)]

    def on_import(self, node: Node, _: str) -> None:
        scope = self.context.scope
        source = node.child_by_field_name("module_name")
        module = "__future__" if node.type == "future_import_statement" else self._dotted(source)
        if any(child.type == "wildcard_import" for child in node.named_children):
            self.add_import(node, module, "*")
            self.stars.append(module)
        for item in node.children_by_field_name("name"):
            alias = self.consume(item.child_by_field_name("alias"))
            name = self._dotted(item.child_by_field_name("name") or item)
            value: Expr
            if module:
                self.add_import(node, module, name, alias or name, at=item)
                value = (MODULE, module, name)
            else:
                value = (MODULE, name if alias else name.partition(".")[0])
                self.add_import(node, name, "", alias or value[1], at=item)
            scope.bind(alias or value[-1], value, node.end_byte)

    def _dotted(self, node: Node | None) -> str:
        for name in self.targets(node) if node else ():
            self.consumed.add(name.id)
        return "".join(self.text(node).replace("\\", " ").split())

    def on_guard(self, node: Node, kind: str) -> None:
        if kind == "branch":
            if self._has_special_branches:
                self._branch(node)
        elif node.type == "with_statement":
            head = self.text(operand(node))
            if _EXPECTS_FAILURE.search(head):
                expects_anything = "aises" in head and "Exception" in _WORD.findall(head)
                guards = facts.GUARDS_ALL if expects_anything else _guards(head) | facts.GUARDS_REST
                self.enter_guard(node.child_by_field_name("body"), guards)
        else:
            guards = 0
            for clause in node.named_children:
                if clause.type in ("except_clause", "except_group_clause"):
                    caught = " ".join(map(self.text, operands(clause)[:-1]))
                    guards |= _guards(caught or "Exception")
            self.enter_guard(node.child_by_field_name("body"), guards)

    def _branch(self, node: Node) -> None:
        others = node.children_by_field_name("alternative")
        for index, clause in enumerate([node, *others]):
            condition = clause.child_by_field_name("condition")
            if condition is None or condition.end_byte - condition.start_byte > 200:
                continue
            text, body = self.text(condition).strip("()"), clause.child_by_field_name("consequence")
            if any(map(self._is_type_checking, text.split(" and "))) and " or " not in text:
                self.enter_guard(body, when="type")
            elif text.startswith("not ") and self._is_type_checking(text[4:]):
                for other in others[index:]:
                    self.enter_guard(other, when="type")
            elif body and _MAIN.fullmatch("".join(text.split())):
                self._scripts.append(body.byte_range)
                self.enter_guard(body, when="deferred")

    def _is_type_checking(self, text: str) -> bool:
        name = text.strip()
        if name == "MYPY" or re.fullmatch(r"(\w+\.)*TYPE_CHECKING", name):
            return True
        return name in self.module.names and settle(self.module.names[name])[-1] == "TYPE_CHECKING"

    def merge_attribute(self, declared: Expr | None, assigned: Expr) -> Expr:
        # An instance attribute hides the class's, unless that is a property or says its type.
        draft = declared and self._by_name.get(declared[1])
        if declared and draft and (draft.flags & facts.PROPERTY or draft.kind != "method"):
            if not draft.flags & facts.PROPERTY and draft.parameters is None:
                draft.value = OPAQUE
            return declared
        return OPAQUE if declared else assigned

    def finish(self) -> None:
        self._by_name = {draft.name: draft for draft in self.drafts}
        if self.lists_more:
            self.listed = None
        if self.lazy_names is not None:
            self.module.names = dict.fromkeys(self.lazy_names, OPAQUE) | self.module.names
        elif "__getattr__" in self.module.names:
            self.doubt = "defines `__getattr__`"
        if "__path__" in self.module.names:
            self.doubt = "extends its own `__path__`"
        for owner, slot in self.slots:
            if slot not in self.members[owner].names:
                self.attributes.setdefault(owner, Scope("block", None)).names.setdefault(
                    slot, OPAQUE
                )
        for draft in self.drafts:
            members = self.members.get(draft.name)
            if members and (draft.name in self.open_classes or _intercepts(members)):
                draft.flags |= facts.OPEN
            if self._is_public(draft):
                draft.flags |= facts.PUBLIC
        comments = (
            self.parsed.root.descendant_for_byte_range(*m.span())
            for m in _SILENCED.finditer(self.source)
        )
        if silenced := {
            node.start_point[0] for node in comments if node and node.type == "comment"
        }:
            self.silence(silenced.__contains__, facts.SILENCED)

    def _is_public(self, draft: Draft) -> bool:
        leaf = draft.name.rpartition(".")[2]
        if draft.flags & facts.LOCAL or any(a <= draft.start < b for a, b in self._scripts):
            return False
        if draft.parent:
            return leaf[:1] != "_" and bool(self._by_name[draft.parent].flags & facts.PUBLIC)
        if self.listed is not None:
            return leaf in self.listed
        return leaf[:1] != "_" and _INCIDENTAL.isdisjoint(settle(draft.value))


def _guards(text: str) -> int:
    guards = 0
    for word in _WORD.findall(text):
        guards |= _GUARDS.get(word, 0)
    return guards


def _intercepts(members: Scope) -> bool:
    return "__getattr__" in members.names or "__getattribute__" in members.names
