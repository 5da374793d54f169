"""Scopes, guards and assignments, and what can be said only once the whole file is read."""

import re

from tree_sitter import Node

from gate.languages.typescript.read.expressions import has_token, without_casts
from gate.languages.typescript.read.modules import EXPORTS_DYNAMICALLY, Modules, export_name
from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, SYMBOL, Expr
from gate.syntax.language import Language
from gate.syntax.reader import Context
from gate.syntax.scopes import Written, settle
from gate.syntax.trees import operand, operands

_SILENCED = re.compile(r"@ts-(ignore|expect-error|nocheck)")
_TYPE_NODES = ("type_identifier", "nested_type_identifier")
_USES = ("never", "export", "metadata", "value")


class ScriptReader(Modules):
    CONTAINERS = frozenset({"program", "statement_block", "class_body", "interface_body"})
    COMMENT = re.compile(
        r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)|//[^\n]*|/\*.*?\*/""", re.DOTALL
    )
    WATCHED = frozenset(
        {"require", "import", "exports", "module", "assign", "defineProperty", "define", "toThrow"}
    )

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self.exported = {}
        self.exports = self.exported
        self.narrowed, self.expected = [], {}
        self.namespaces, self.augmentations = set(), []
        self._reassigned: list[Node] = []
        self.export_uses = set()
        self._silenced_lines: set[int] = set()
        self._unchecked = False
        self._rebound: set[str] = set()

    def on_scope(self, node: Node, kind: str) -> None:
        if kind == "function":
            self.function(node, self.context)
        elif kind == "class":
            self.class_body(node, self.context, None)
        else:
            scope = self.enter_scope(node, "block").scope
            pattern = node.child_by_field_name("parameter") or node.child_by_field_name("left")
            for name, _ in self.binders(pattern):
                if node.type == "for_in_statement" and not node.child_by_field_name("kind"):
                    self._reassigned.append(name)
                else:
                    holder = scope.hoisting() if has_token(node, "var") else scope
                    holder.bind(self.consume(name), OPAQUE)

    def on_binding(self, node: Node, kind: str) -> None:
        name = node.child_by_field_name("name")
        if kind == "type":
            self.context.scope.names.setdefault(self.consume(name or operand(node)), OPAQUE)
        elif kind == "label":
            for labelled in operands(node) if node.type == "tuple_type" else [node]:
                if labelled.type.endswith("parameter") or labelled is node:
                    self.consume(labelled.child_by_field_name("name"))
        elif name is not None and node.type == "jsx_closing_element":
            self.consume(name)
            self.unroll(name, True)
        elif name is not None and name.type == "identifier" and self.text(name)[:1].islower():
            self.consume(name)

    def on_guard(self, node: Node, kind: str) -> None:
        if kind == "type":
            self.enter_guard(node, when="type")
        elif kind == "try":
            if node.child_by_field_name("handler"):
                self.enter_guard(node.child_by_field_name("body"), facts.GUARDS_IMPORT)
        elif kind == "comment":
            if found := _SILENCED.search(self.text(node)):
                self._unchecked = self._unchecked or found[1] == "nocheck"
                self._silenced_lines.add(node.end_point[0] + 1)
        elif kind == "condition":
            self._probe(node.child_by_field_name("condition") or operand(node))
        else:
            operator = self.text(node.child_by_field_name("operator"))
            left = node.child_by_field_name("left")
            if operator == "in":
                self.probes.add(self.literal(left) or "")
            elif operator == "instanceof" and left is not None:
                self.narrowed.append(left)
            elif operator in ("&&", "||", "??") and not self.language.is_typed:
                self._probe(left)

    def _probe(self, node: Node | None) -> None:
        node = without_casts(node)
        if node is not None and node.type == "member_expression":
            self.probes.add(self.text(node.child_by_field_name("property")))

    def on_assignment(self, node: Node, _: str) -> None:
        left = node.child_by_field_name("left")
        if left is None:
            return
        if has_token(node, "using"):
            self.context.scope.bind(self.consume(left), OPAQUE)
        elif left.type == "member_expression":
            self._assign_member(left, node.child_by_field_name("right"))
        elif left.type == "subscript_expression":
            self._open(operand(left), self.context)
        else:
            self._reassigned += [name for name, _ in self.binders(left)]

    def _assign_member(self, left: Node, right: Node | None) -> None:
        name = self.text(left.child_by_field_name("property"))
        owner = settle(self.written(operand(left)))
        if export_name(self.unroll(left)) is not None:
            self.doubt = EXPORTS_DYNAMICALLY
        if len(owner) == 2 and owner[0] in (facts.SELF, facts.CLASS):
            if self.language.is_typed:
                return  # TypeScript wants it declared, so this is a plain reference
            self.set_attribute(owner[1], name, self.written(right))
        else:
            self.stores.add(name)
        self.consumed.add(left.id)

    def _open(self, node: Node | None, context: Context) -> None:
        """Members are being added to something by computed names."""
        owner = settle(self.written(node, scope=context.scope))
        if owner[2:] in ((), ("prototype",)) and owner is not OPAQUE:
            self.open_classes.add(owner[1])

    def merge_attribute(self, declared: Expr | None, assigned: Expr) -> Expr:
        rebinds = declared is not None and assigned[-2:-1] != ("bind",)
        return OPAQUE if rebinds else declared or assigned

    def on_watched(self, chain: list[str], node: Node, context: Context) -> None:
        root = chain[0]
        if root in ("require", "import") and len(chain) > 1 and facts.is_call(chain[1]):
            self.load(chain, node, context)
        elif chain in (["exports"], ["module", "exports"], ["module"]) or root == "define":
            if not self.is_module:
                self.doubt = EXPORTS_DYNAMICALLY
        elif root == "Object" and len(chain) == 3:
            self._open(operand(node.child_by_field_name("arguments")), context)
        elif root == "expect" and "toThrow" in chain and "not" not in chain:
            self._silenced_lines.update(range(node.start_point[0], node.end_point[0] + 1))

    def finish(self) -> None:
        for name in self.narrowed:
            self.forget(self.text(name), name, self.context_at(name.start_byte))
        for name in self._reassigned:
            self._reassign(self.text(name), self.context_at(name.start_byte))
        self._import_masked_types()
        self._classify_imports()
        self._mark_symbols()
        if self._unchecked or self._silenced_lines:
            # Any call is legal once the compiler looks away.
            guards = facts.SILENCED | facts.GUARDS_CALL
            self.silence(lambda line: self._unchecked or line in self._silenced_lines, guards)

    def _reassign(self, name: str, context: Context) -> None:
        holder = context.scope.holder(name, 0)
        if holder is None:
            self.stores.add(name)  # an implicit global
            return
        held = settle(holder.names[name])
        if held[0] != SYMBOL or len(held) != 2:
            holder.names[name] = OPAQUE
        else:
            self.open_classes.add(held[1])
            self._rebound.add(held[1])

    def _import_masked_types(self) -> None:
        for start, end in self.parsed.masked:
            found = re.match(rb"""import\(\s*["']([^"']*)""", self.source[start:end])
            node = self.parsed.root.descendant_for_byte_range(start, end)
            if found and node is not None:
                module = found[1].decode("utf-8", "replace")
                self.add_import(
                    node, module, when="type", use="call", context=self.context_at(start)
                )

    def _classify_imports(self) -> None:
        """Record the strongest use of each imported name: a compiler erases those of types."""
        strongest = {item.alias: 0 for item in self.imports if item.use == "never"}
        decorated = [
            (d.start, d.end if d.kind == "class" else d.body) for d in self.drafts if d.decorators
        ]
        for chain, node, context in self.uses:
            if chain[0] in strongest and context.scope.holder(chain[0], 0) is self.module:
                if node.type in _TYPE_NODES:
                    position = node.start_byte
                    emitted = any(a <= position < b for a, b in decorated)
                    use = "metadata" if emitted and self._in_signature(node, context) else "never"
                elif context.when == "type":
                    use = "never"
                else:
                    use = "export" if node.id in self.export_uses else "value"
                strongest[chain[0]] = max(strongest[chain[0]], _USES.index(use))
        self.imports = [
            item._replace(use=_USES[strongest[item.alias]]) if item.use == "never" else item
            for item in self.imports
        ]

    def _in_signature(self, node: Node, context: Context) -> bool:
        """Whether a type is that of a decorated member, or of a constructor's parameter."""
        return any(
            draft.name == context.owner
            and node.start_byte < draft.body
            and (draft.decorators or draft.name.endswith(".constructor"))
            and draft.kind != "class"
            for draft in self.drafts
        ) and (node.parent is not None and node.parent.type != "type_arguments")

    def _mark_symbols(self) -> None:
        exported = set()
        for value in self.exported.values():
            expr = settle(value)
            if isinstance(value, Written) and len(expr) == 2:
                expr = settle(self.module.names.get(expr[1], OPAQUE))
            exported.add(expr[1] if expr[0] == SYMBOL else "")
        is_script = not (self.is_module or self.commonjs or self.imports)
        public = {"": True}
        for draft in self.drafts:
            offered = draft.flags & facts.PUBLIC if draft.parent else draft.name in exported
            is_public = (
                bool(offered) and public.get(draft.parent, False) and not draft.flags & facts.LOCAL
            )
            public[draft.name] = is_public
            draft.flags = draft.flags & ~facts.PUBLIC | (facts.PUBLIC if is_public else 0)
            draft.flags |= facts.OPEN if draft.name in self.open_classes else 0
            if draft.name in self._rebound:
                draft.flags |= facts.WRAPPED
                draft.value = OPAQUE
            # Declarations that other files see without importing them.
            if (is_script and not draft.flags & facts.LOCAL) or any(
                start <= draft.start < end for start, end in self.augmentations
            ):
                self.stores.add(draft.name.rpartition(".")[2])
