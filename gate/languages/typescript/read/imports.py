"""Imports, in ES modules and CommonJS."""

import re
from typing import NamedTuple

from tree_sitter import Node

from gate.languages.typescript.read.exports import Exports
from gate.languages.typescript.read.expressions import Expressions
from gate.syntax import facts
from gate.syntax.facts import MODULE, REQUIRE, When
from gate.syntax.module_reader import Chain, ModuleReader
from gate.syntax.reader import Context
from gate.syntax.scopes import Written
from gate.syntax.trees import has_child, operand, operands

_TYPE_NODES = ("type_identifier", "nested_type_identifier")
_USES = ("never", "export", "metadata", "value")  # weakest first


class _Binding(NamedTuple):
    """One name that an `import` statement binds."""

    name: str  # as its module offers it; "" for the module itself
    local: Node | None
    item: Node


class Imports:
    """Records what a file imports, and how it uses each imported name."""

    def __init__(self, file: ModuleReader, expressions: Expressions, exports: Exports) -> None:
        self._file = file
        self._expressions = expressions
        self._exports = exports

    def on_import(self, node: Node, kind: str) -> None:
        file = self._file
        scope, parts = file.context.scope, operands(node)
        if kind == "alias":
            if len(parts) == 2:
                scope.bind(file.consume(parts[0]), file.written(parts[1]))
                file.uses.append((self._expressions.unroll(parts[1], True), parts[1], file.context))
            return
        self._exports.is_module = True
        clause = parts[0] if parts else node
        source = node.child_by_field_name("source") or clause.child_by_field_name("source")
        if (module := self._expressions.literal(source)) is None:
            return
        when: When | None = "type" if has_child(node, "type", "typeof") else None
        bindings = self._import_bindings(clause) if clause != source else []
        for name, local, at in bindings:
            alias = file.consume(local)
            use = "inline-type" if has_child(at, "type") else "never"
            file.add_import(node, module, name, alias, at=at, when=when, use=use)
            root = REQUIRE if clause.type == "import_require_clause" else MODULE
            scope.bind(alias, (root, module, name) if name else (root, module))
        if not bindings:
            file.add_import(node, module, when=when, use="always" if clause == source else "never")

    def _import_bindings(self, clause: Node) -> list[_Binding]:
        if clause.type == "import_require_clause":
            return [_Binding("", operand(clause), clause)]
        found: list[_Binding] = []
        for part in operands(clause):
            if part.type == "identifier":
                found.append(_Binding("default", part, part))
            elif part.type == "namespace_import":
                found.append(_Binding("", operand(part), part))
            for item in operands(part) if part.type == "named_imports" else ():
                name = item.child_by_field_name("name")
                local = item.child_by_field_name("alias") or name
                found.append(_Binding(self._expressions.name(name), local, item))
        return found

    def load(self, chain: Chain, node: Node, context: Context) -> None:
        call, module = self._expressions.loaded_by(node)
        holder = context.scope.holder(chain[0], 0)
        if module is None or (holder is not None and holder.kind == "function"):
            return
        when: When | None = None
        if chain[0] == "import":
            names_a_type = chain[2:3] and chain[2] not in (facts.AWAIT, "then", "catch", "finally")
            when = "type" if names_a_type or context.when == "type" else "deferred"
        self._file.add_import(call, module, when=when, use="call", context=context)
        value = self._expressions.value(node)
        if not isinstance(value, Written) and facts.steps(value):
            self._file.module_uses.append((value, node, context))

    def finish(self) -> None:
        self._import_masked_types()
        self._classify()

    def _import_masked_types(self) -> None:
        file = self._file
        for start, end in file.parsed.masked:
            found = re.match(rb"""import\(\s*["']([^"']*)""", file.source[start:end])
            node = file.parsed.root.descendant_for_byte_range(start, end)
            if found and node is not None:
                module = found[1].decode("utf-8", "replace")
                file.add_import(
                    node, module, when="type", use="call", context=file.context_at(start)
                )

    def _classify(self) -> None:
        """Record the strongest use of each imported name: a compiler erases those of types."""
        file = self._file
        strongest = {item.alias: 0 for item in file.imports if item.use == "never"}
        decorated = [
            (d.start, d.end if d.kind == "class" else d.body) for d in file.drafts if d.decorators
        ]
        for chain, node, context in file.uses:
            if chain[0] in strongest and context.scope.holder(chain[0], 0) is file.module:
                if node.type in _TYPE_NODES:
                    position = node.start_byte
                    emitted = any(a <= position < b for a, b in decorated)
                    use = "metadata" if emitted and self._in_signature(node, context) else "never"
                elif context.when == "type":
                    use = "never"
                else:
                    use = "export" if node.id in self._exports.name_ids else "value"
                strongest[chain[0]] = max(strongest[chain[0]], _USES.index(use))
        file.imports = [
            item._replace(use=_USES[strongest[item.alias]]) if item.use == "never" else item
            for item in file.imports
        ]

    def _in_signature(self, node: Node, context: Context) -> bool:
        """Whether a type is that of a decorated member, or of a constructor's parameter."""
        return any(
            draft.name == context.owner
            and node.start_byte < draft.body
            and (draft.decorators or draft.name.endswith(".constructor"))
            and draft.kind != "class"
            for draft in self._file.drafts
        ) and (node.parent is not None and node.parent.type != "type_arguments")
