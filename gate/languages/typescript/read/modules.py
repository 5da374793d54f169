"""Imports and exports, in ES modules and CommonJS."""

import re

from tree_sitter import Node

from gate.languages.typescript.read.definitions import Definitions
from gate.languages.typescript.read.expressions import has_token, without_casts
from gate.languages.typescript.read.functions import FUNCTIONS
from gate.syntax import facts
from gate.syntax.facts import MODULE, OPAQUE, REQUIRE, SYMBOL, WHOLE_MODULE, When
from gate.syntax.reader import Context
from gate.syntax.scopes import Value, Written, settle
from gate.syntax.trees import operand, operands

EXPORTS_DYNAMICALLY = "builds its exports at run time"


class Modules(Definitions):
    exported: dict[str, Value]
    export_uses: set[int]  # ids of names that stand in an export, and may be only types
    is_module = False  # it has `import` or `export` statements

    def on_import(self, node: Node, kind: str) -> None:
        scope, parts = self.context.scope, operands(node)
        if kind == "alias":
            if len(parts) == 2:
                scope.bind(self.consume(parts[0]), self.written(parts[1]))
                self.uses.append((self.unroll(parts[1], True), parts[1], self.context))
            return
        self.is_module = True
        clause = parts[0] if parts else node
        source = node.child_by_field_name("source") or clause.child_by_field_name("source")
        if (module := self.literal(source)) is None:
            return
        when: When | None = "type" if has_token(node, "type", "typeof") else None
        bindings = self._import_bindings(clause) if clause != source else []
        for name, local, at in bindings:
            alias = self.consume(local)
            use = "inline-type" if has_token(at, "type") else "never"
            self.add_import(node, module, name, alias, at=at, when=when, use=use)
            root = REQUIRE if clause.type == "import_require_clause" else MODULE
            scope.bind(alias, (root, module, name) if name else (root, module))
        if not bindings:
            self.add_import(node, module, when=when, use="always" if clause == source else "never")

    def _import_bindings(self, clause: Node) -> list[tuple[str, Node | None, Node]]:
        if clause.type == "import_require_clause":
            return [("", operand(clause), clause)]
        found: list[tuple[str, Node | None, Node]] = []
        for part in operands(clause):
            if part.type == "identifier":
                found.append(("default", part, part))
            elif part.type == "namespace_import":
                found.append(("", operand(part), part))
            for item in operands(part) if part.type == "named_imports" else ():
                name = item.child_by_field_name("name")
                found.append((self._name(name), item.child_by_field_name("alias") or name, item))
        return found

    def _name(self, node: Node | None) -> str:
        return self.literal(node) or self.consume(node) or "?"

    def on_export(self, node: Node, _: str) -> None:
        is_top = self.context.scope is self.module
        exported = self.exported if is_top else {}
        self.is_module = self.is_module or is_top
        module = self.literal(node.child_by_field_name("source"))
        declaration, parts = node.child_by_field_name("declaration"), operands(node)
        if declaration is not None:
            first = len(self.drafts)
            for name, value in self.declare(declaration, node):
                exported["default" if has_token(node, "default") else name] = value
            for draft in self.drafts[first:]:
                draft.flags |= facts.PUBLIC
        elif module is not None:
            self._reexport(node, module, exported)
        elif parts and parts[0].type == "export_clause":
            for item in operands(parts[0]):
                local = item.child_by_field_name("name")
                alias = item.child_by_field_name("alias")
                exported[self._name(alias) if alias else self.text(local)] = self.written(local)
                if local is not None and (has_token(node, "type") or has_token(item, "type")):
                    self.enter_guard(local, when="type")
                self.export_uses.add(local.id if local else 0)
        elif parts and has_token(node, "default", "="):
            name = "default" if has_token(node, "default") else WHOLE_MODULE
            self._export_value(name, node, parts[-1], exported)
        elif parts:
            self.consume(parts[-1])  # `export as namespace X`

    def _reexport(self, node: Node, module: str, exported: dict[str, Value]) -> None:
        is_type = re.match(r"export\s+type\b", self.text(node)) is not None
        when: When | None = "type" if is_type else None
        clause = operands(node)[0]
        if clause.type == "export_clause":
            for item in operands(clause):
                name = self._name(item.child_by_field_name("name"))
                renamed = item.child_by_field_name("alias")
                alias = self._name(renamed) if renamed else name
                use = "inline-type" if has_token(item, "type") else "export"
                self.add_import(node, module, name, alias, at=item, when=when, use=use)
                exported[alias] = (MODULE, module, name)
        elif clause.type == "namespace_export":
            alias = self._name(clause.child(clause.child_count - 1))
            self.add_import(node, module, "", alias, when=when)
            exported[alias] = (MODULE, module)
        else:
            self.add_import(node, module, "*", when=when)
            self.stars += [module] if exported is self.exported else []

    def _export_value(
        self, name: str, whole: Node, given: Node, exported: dict[str, Value]
    ) -> None:
        value = self.value(given)
        if given.type == "identifier" or (value[0] == REQUIRE and len(value) == 2):
            exported[name] = value
            self.export_uses.add(given.id)
            return
        inner = without_casts(given) or given
        own_name = self.text(inner.child_by_field_name("name")) if name == WHOLE_MODULE else ""
        leaf = own_name or ("default" if name == WHOLE_MODULE else name)
        draft = self.define_value(leaf, "variable", whole, whole, given.start_byte, given, value)
        draft.flags |= facts.PUBLIC
        exported[name] = (SYMBOL, draft.name)

    def statement(self, node: Node) -> None:
        inner = operand(node)
        if inner is not None and inner.type == "await_expression":
            inner = operand(inner)
        if inner is None:
            return
        if inner.type == "call_expression":
            self.test_case(node, inner)
        elif inner.type == "internal_module":
            self.declare(inner, node)
        elif inner.type == "assignment_expression" and self.context.scope is self.module:
            self._top_assignment(node, inner)

    def _top_assignment(self, statement: Node, node: Node) -> None:
        """`exports.x = …`, `module.exports = …` and `Class.prototype.x = function …`."""
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if left is None or right is None:
            return
        chain = self.unroll(left)
        name = export_name(chain)
        if name == WHOLE_MODULE and right.type == "object":
            self._export_object(right)
        elif name is not None and right.type != "assignment_expression":
            self._export_value(name, statement, right, self.exported)
        elif chain[1:2] == ["prototype"] and len(chain) == 3 and right.type in FUNCTIONS:
            leaf = f"{chain[0]}.{chain[2]}"
            self.define_value(leaf, "", statement, statement, 0, right, OPAQUE).kind = "method"
            return
        else:
            return
        self.commonjs = True
        self.consumed.update((node.id, left.id))
        self.unroll(left, True)

    def _export_object(self, node: Node) -> None:
        if self.object_members(node, self.exported, None):
            return
        for member in operands(node):
            spread = self.value(operand(member)) if member.type == "spread_element" else None
            if spread is not None and spread[0] == REQUIRE and len(spread) == 2:
                self.stars.append(settle(spread)[1])
            elif spread is not None or self.text(member).startswith("["):
                self.doubt = EXPORTS_DYNAMICALLY

    def load(self, chain: list[str], node: Node, context: Context) -> None:
        call, module = self.loaded_by(node)
        holder = context.scope.holder(chain[0], 0)
        if module is None or (holder is not None and holder.kind == "function"):
            return
        when: When | None = None
        if chain[0] == "import":
            names_a_type = chain[2:3] and chain[2] not in (facts.AWAIT, "then", "catch", "finally")
            when = "type" if names_a_type or context.when == "type" else "deferred"
        self.add_import(call, module, when=when, use="call", context=context)
        value = self.value(node)
        if not isinstance(value, Written) and len(value) > 2:
            self.module_uses.append((value, node, context))


def export_name(chain: list[str]) -> str | None:
    if chain[:2] == ["module", "exports"] and len(chain) <= 3:
        return chain[2] if len(chain) == 3 else WHOLE_MODULE
    return chain[1] if chain[0] == "exports" and len(chain) == 2 else None
