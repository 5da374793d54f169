"""Exports, in ES modules and CommonJS."""

import re

from tree_sitter import Node

from gate.languages.typescript.read.declarations import Declarations
from gate.languages.typescript.read.expressions import Expressions, required_module, without_casts
from gate.languages.typescript.read.functions import FUNCTIONS
from gate.languages.typescript.read.members import Members
from gate.syntax import facts
from gate.syntax.facts import MODULE, OPAQUE, SYMBOL, WHOLE_MODULE, When
from gate.syntax.module_reader import Chain, ModuleReader
from gate.syntax.scopes import Value, Written, settle
from gate.syntax.trees import has_child, operand, operands

EXPORTS_DYNAMICALLY = "builds its exports at run time"


class Exports:
    """The names that a file exports."""

    def __init__(
        self,
        file: ModuleReader,
        expressions: Expressions,
        members: Members,
        declarations: Declarations,
    ) -> None:
        self._file = file
        self._expressions = expressions
        self._members = members
        self._declarations = declarations
        self.names: dict[str, Value] = {}
        self.name_ids: set[int] = set()  # of names that stand in an export, and may be only types
        self.is_module = False  # it has `import` or `export` statements
        self.commonjs = False

    def on_export(self, node: Node, _: str) -> None:
        file = self._file
        is_top = file.context.scope is file.module
        exported = self.names if is_top else {}
        self.is_module = self.is_module or is_top
        module = self._expressions.literal(node.child_by_field_name("source"))
        declaration, parts = node.child_by_field_name("declaration"), operands(node)
        if declaration is not None:
            first = len(file.drafts)
            for name, value in self._declarations.declare(declaration, node):
                exported["default" if has_child(node, "default") else name] = value
            for draft in file.drafts[first:]:
                draft.flags |= facts.PUBLIC
        elif module is not None:
            self._reexport(node, module, exported)
        elif parts and parts[0].type == "export_clause":
            for item in operands(parts[0]):
                local = item.child_by_field_name("name")
                alias = item.child_by_field_name("alias")
                exported[self._expressions.name(alias) if alias else file.text(local)] = (
                    file.written(local)
                )
                if local is not None and (has_child(node, "type") or has_child(item, "type")):
                    file.enter_guard(local, when="type")
                self.name_ids.add(local.id if local else 0)
        elif parts and has_child(node, "default", "="):
            name = "default" if has_child(node, "default") else WHOLE_MODULE
            self._export_value(name, node, parts[-1], exported)
        elif parts:
            file.consume(parts[-1])  # `export as namespace X`

    def _reexport(self, node: Node, module: str, exported: dict[str, Value]) -> None:
        file = self._file
        is_type = re.match(r"export\s+type\b", file.text(node)) is not None
        when: When | None = "type" if is_type else None
        clause = operands(node)[0]
        if clause.type == "export_clause":
            for item in operands(clause):
                name = self._expressions.name(item.child_by_field_name("name"))
                renamed = item.child_by_field_name("alias")
                alias = self._expressions.name(renamed) if renamed else name
                use = "inline-type" if has_child(item, "type") else "export"
                file.add_import(node, module, name, alias, at=item, when=when, use=use)
                exported[alias] = (MODULE, module, name)
        elif clause.type == "namespace_export":
            alias = self._expressions.name(clause.child(clause.child_count - 1))
            file.add_import(node, module, "", alias, when=when)
            exported[alias] = (MODULE, module)
        else:
            file.add_import(node, module, "*", when=when)
            file.stars += [module] if exported is self.names else []

    def _export_value(
        self, name: str, whole: Node, given: Node, exported: dict[str, Value]
    ) -> None:
        value = self._expressions.value(given)
        if given.type == "identifier" or required_module(value) is not None:
            exported[name] = value
            self.name_ids.add(given.id)
            return
        inner = without_casts(given) or given
        own_name = (
            self._file.text(inner.child_by_field_name("name")) if name == WHOLE_MODULE else ""
        )
        leaf = own_name or ("default" if name == WHOLE_MODULE else name)
        draft = self._declarations.define_value(
            leaf, "variable", whole, whole, given.start_byte, given, value
        )
        draft.flags |= facts.PUBLIC
        exported[name] = (SYMBOL, draft.name)

    def top_assignment(self, statement: Node, node: Node) -> None:
        """`exports.x = …`, `module.exports = …` and `Class.prototype.x = function …`."""
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if left is None or right is None:
            return
        chain = self._expressions.unroll(left, False)
        name = export_name(chain)
        if name == WHOLE_MODULE and right.type == "object":
            self._export_object(right)
        elif name is not None and right.type != "assignment_expression":
            self._export_value(name, statement, right, self.names)
        elif chain[1:2] == ["prototype"] and len(chain) == 3 and right.type in FUNCTIONS:
            leaf = f"{chain[0]}.{chain[2]}"
            self._declarations.define_value(
                leaf, "", statement, statement, 0, right, OPAQUE
            ).kind = "method"
            return
        else:
            return
        self.commonjs = True
        self._file.consumed.update((node.id, left.id))
        self._expressions.unroll(left, True)

    def _export_object(self, node: Node) -> None:
        file = self._file
        if self._members.object_members(node, self.names, None):
            return
        for member in operands(node):
            spread = (
                self._expressions.value(operand(member))
                if member.type == "spread_element"
                else None
            )
            if spread is not None and (module := required_module(spread)) is not None:
                file.stars.append(module)
            elif spread is not None or file.text(member).startswith("["):
                file.doubt = EXPORTS_DYNAMICALLY

    def finish(self) -> None:
        """Mark the public symbols, and note those that other files see with no import."""
        file = self._file
        exported = set()
        for value in self.names.values():
            expr = settle(value)
            if isinstance(value, Written) and not facts.steps(expr):
                expr = file.module.value_of(facts.subject(expr))
            exported.add(facts.subject(expr) if facts.root(expr) == SYMBOL else "")
        is_script = not (self.is_module or self.commonjs or file.imports)
        augmentations = self._declarations.augmentations
        public = {"": True}
        for draft in file.drafts:
            is_local = draft.flags & facts.LOCAL
            offered = draft.flags & facts.PUBLIC if draft.parent else draft.name in exported
            is_public = bool(offered and public.get(draft.parent) and not is_local)
            public[draft.name] = is_public
            draft.flags = draft.flags & ~facts.PUBLIC | (facts.PUBLIC if is_public else 0)
            if (is_script and not is_local) or any(a <= draft.start < b for a, b in augmentations):
                file.stores.add(draft.name.rpartition(".")[2])


def export_name(chain: Chain) -> str | None:
    if chain[:2] == ["module", "exports"] and len(chain) <= 3:
        return chain[2] if len(chain) == 3 else WHOLE_MODULE
    return chain[1] if chain[0] == "exports" and len(chain) == 2 else None
