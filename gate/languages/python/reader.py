"""Python's imports, guards and remaining ways to bind a name."""

import re

from tree_sitter import Node

from gate.languages import facts, syntax
from gate.languages.facts import MODULE, OPAQUE, Expr
from gate.languages.pack import Pack
from gate.languages.python.definitions import Definitions
from gate.languages.reader import Context, Draft
from gate.languages.scopes import Scope, settle
from gate.languages.syntax import operand, operands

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
_EDITS_MODULE = re.compile(rb"\s*\[\s*(?:__name__|[^\]\n]*\]\s*=[^=])")
_READS_BEFORE = re.compile(rb"(\b(__import__|eval|list|sorted|dict)\([^()]*|\bin\s+|[%*]\s*)$")
_READS_AFTER = re.compile(rb"\[[^\[\]\n]*\](?!\s*=[^=])")
_WORD = re.compile(r"\w+")
_SETS_GLOBALS = "sets names dynamically"
_INCIDENTAL = frozenset({"getLogger", "get_logger", "TypeVar", "ParamSpec", "TypeVarTuple"})


class PythonReader(Definitions):
    CONTAINERS = frozenset({"module", "block"})
    COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#[^\n]*|\\\n""")
    WATCHED = frozenset(
        [
            "__all__",
            "__dict__",
            "__import__",
            "__setattr__",
            "assertIsInstance",
            "exec",
            "getattr",
            "global_enum",
            "globals",
            "hasattr",
            "import_module",
            "isinstance",
            "locals",
            "modules",
            "setattr",
            "super",
            "type",
            "vars",
        ]
    )

    def __init__(self, pack: Pack, parsed: syntax.Parsed) -> None:
        super().__init__(pack, parsed)
        self.slots = []
        self._has_special_branches = any(word in self.source for word in _SPECIAL_CONDITIONS)
        self._scripts: list[syntax.Span] = []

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

    def on_watched(self, chain: list[str], node: Node, context: Context) -> None:
        root = chain[0]
        if root == "super" and len(chain) > 2:
            self._super(chain, context)
        elif root == "__all__" and len(chain) == 3:
            arguments = self.first_call(node, chain[1])
            self.list_names(arguments if chain[1] == "append" else None)
        elif root in ("hasattr", "getattr"):
            arguments = self.first_call(node, root)
            if len(arguments) > (1 if root == "hasattr" else 2):
                self.probes.add(self.literal(arguments[1]) or "")
        elif root in ("isinstance", "type") or "assertIsInstance" in chain:
            test = root if len(chain) == 2 else "assertIsInstance"
            for subject in map(self.text, self.first_call(node, test)[:1]):
                if test != "type" or subject != "self":
                    self.forget(subject, node, context)
        elif "setattr" in chain or "__setattr__" in chain:
            self._setattr(chain, node, context)
        elif "__dict__" in chain or (root == "vars" and chain[1:2] == ["(1"]):
            self.open_classes.add(_class_around(context, self))
        elif self._sets_globals(chain, node, context):
            self.doubt = _SETS_GLOBALS
        elif chain[:2] == ["sys", "modules"]:
            if _EDITS_MODULE.match(self.source, node.end_byte):
                self.doubt = _SETS_GLOBALS
        elif "import_module" in chain or root == "__import__":
            self._dynamic_import(chain, node, context)

    def _sets_globals(self, chain: list[str], node: Node, context: Context) -> bool:
        root = chain[0]
        if root == "exec":  # with a namespace of its own, it is judged by what that is
            return not context.local and chain[1:] == ["(1"]
        if root == "globals" or (root in ("locals", "vars") and not context.local):
            line = self.source[self.source.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte]
            is_read = chain[2:3] in (["get"], ["items"], ["keys"], ["values"], ["copy"])
            return not (
                is_read
                or _READS_BEFORE.search(line)
                or _READS_AFTER.match(self.source, node.end_byte)
            )
        return chain[-1] == "global_enum"

    def _super(self, chain: list[str], context: Context) -> None:
        """Rewrite `super().x` as a use of a name that is bound to the class's parents."""
        owner = _class_around(context, self)
        if owner and chain[1] == "(0" and context.scope.kind == "function":
            context.scope.names["super()"] = (facts.SUPER, owner)
            chain[:2] = ["super()"]

    def _setattr(self, chain: list[str], node: Node, context: Context) -> None:
        arguments = self.first_call(node, "setattr" if "setattr" in chain else "__setattr__")
        literals = [text for text in map(self.literal, arguments[:2]) if text]
        if literals:
            self.stores.add(literals[0].rpartition(".")[2])
        elif arguments:
            subject = settle(self.written(arguments[0], scope=context.scope))
            if subject[0] == facts.NAME and subject[1] in self.members:
                self.open_classes.add(subject[1])
            else:
                self.open_classes.add(_class_around(context, self))

    def _dynamic_import(self, chain: list[str], node: Node, context: Context) -> None:
        origin = settle(self.module.names.get(chain[0], OPAQUE))
        holder = context.scope.holder(chain[0], node.start_byte)
        if holder is not None:
            origin = settle(holder.names[chain[0]])
        if chain[0] != "__import__" and origin[:2] != (MODULE, "importlib"):
            return
        arguments = self.first_call(
            node, "__import__" if chain[0] == "__import__" else "import_module"
        )
        module = self.literal(arguments[0]) if arguments else None
        if not module or not re.fullmatch(r"[\w.]+", module):
            return
        if module.startswith("."):
            anchor = arguments[1] if len(arguments) > 1 else None
            anchor = (anchor and anchor.child_by_field_name("value")) or anchor
            if package := self.literal(anchor):
                dots = len(module) - len(module.lstrip("."))
                module = f"{package.rsplit('.', dots - 1)[0]}.{module[dots:]}"
            elif self.text(anchor) != "__package__":
                return
        self.add_import(node, module, use="call", context=context)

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


def _class_around(context: Context, reader: PythonReader) -> str:
    owner = context.owner
    while owner not in reader.members:
        owner = owner.rpartition(".")[0]
    return owner


def _intercepts(members: Scope) -> bool:
    return "__getattr__" in members.names or "__getattribute__" in members.names
