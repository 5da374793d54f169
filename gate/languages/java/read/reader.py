"""Java's declarations."""

import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from gate.languages.java import ANNOTATION_BASE, ENUM_BASE, PRIVATE
from gate.languages.java.read.expressions import JavaExpressions
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import Scope
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import Root

_PUBLIC_BODIES = ("interface_body", "annotation_type_body")
_IMPLIED_BASES = {"enum_declaration": ENUM_BASE, "annotation_type_declaration": ANNOTATION_BASE}


class JavaReader(JavaExpressions):
    def on_import(self, node: Node, _: str) -> None:
        name = next((n for n in operands(node) if n.type.endswith("identifier")), None)
        first, *rest = "".join(self.text(name).split()).split(".")
        for part in [name] if name and node.type == "package_declaration" else [node]:
            self.consume_all(part)
        if node.type == "package_declaration":
            self.enter_space(".".join([first, *rest]), 0, len(self.source) + 1)
            self.add_use(node, (OPAQUE[0], ".".join([first, *rest])), "", "package")
        elif node.type == "import_declaration" and first:
            kinds = {child.type for child in node.children}
            alias = "*" if "asterisk" in kinds else [first, *rest][-1]
            self.add_use(
                node,
                (facts.MODULE, first, *rest),
                alias,
                "static" if "static" in kinds else "always",
            )

    def on_definition(self, node: Node, kind: str) -> None:
        if kind == "field":
            self._fields(node)
        elif kind == "anonymous":
            made = node.parent and node.parent.child_by_field_name("type")
            name = self.text(made).partition("<")[0].rpartition(".")[2].strip()
            self._anonymous(node, name, self.type_of(made, self.context), self.context)
        elif node.child_by_field_name("name") is None:
            return
        elif kind == "constant":
            self._constant(node)
        elif kind == "method":
            self._method(node)
        else:
            self._class(node, kind)

    def _declared(
        self,
        node: Node,
        name: str,
        kind: str,
        body: Node | None,
        flags: int = 0,
        whole: Node | None = None,
    ) -> tuple[Draft, Context]:
        """A symbol with its modifiers. Its signature begins after the annotations."""
        modifiers = next((c for c in node.children if c.type == "modifiers"), None)
        marks = modifiers.children if modifiers else []
        words = {mark.type for mark in marks}
        annotations = [
            self.value_of(m, self.context) for m in marks if m.type.endswith("annotation")
        ]
        is_open = "private" not in words and node.parent and node.parent.type in _PUBLIC_BODIES
        holder = next((d for d in reversed(self.drafts) if d.name == self.context.owner), None)
        if (is_open or words & {"public", "protected"} or node.type == "enum_constant") and (
            holder is None or holder.flags & facts.PUBLIC
        ):
            flags |= facts.PUBLIC
        flags |= facts.STATIC if "static" in words else 0
        flags |= PRIVATE if "private" in words else 0
        flags |= facts.OVERRIDES if any(a[-1] == "Override" for a in annotations) else 0
        parts = (*marks, *(child for child in node.children if child != modifiers))
        head = next((p for p in parts if not p.type.endswith(("annotation", "comment"))), node)
        draft, inner = self.add(node, name, kind, body, flags, head=head, whole=whole)
        draft.decorators = annotations
        for index, parameter in enumerate(operands(node.child_by_field_name("type_parameters"))):
            own = [part for part in operands(parameter) if not part.type.endswith("annotation")]
            self.type_parameter(
                own[0] if own else None, draft, index, (), inner
            )  # a bound may name it
            bounds = [self.type_of(bound, inner) for part in own[1:] for bound in operands(part)]
            self.type_parameter(own[0] if own else None, draft, index, bounds, inner)
        return draft, inner

    def _class(self, node: Node, kind: str) -> None:
        field = node.child_by_field_name
        draft, inner = self._declared(node, self.take(field("name")), kind, field("body"))
        implied = [facts.built_in(_IMPLIED_BASES[node.type])] if node.type in _IMPLIED_BASES else []
        draft.bases = [*(self.type_of(base, inner) for base in _bases(node)), *implied]
        if self._uses_lombok:
            draft.flags |= facts.OPEN
        if node.type == "record_declaration":
            draft.flags |= facts.RECORD
            self._components(draft, field("parameters"), inner)

    @cached_property
    def _uses_lombok(self) -> bool:
        return re.search(rb"(?:@|\bimport\s)\s*(?:static\s+)?lombok\b", self.source) is not None

    def _components(self, record: Draft, given: Node | None, inner: Context) -> None:
        """Each is a field, a method that reads it, and a parameter of the constructor."""
        outer = self.context
        self.context = self.enter_scope(given, "class", inner) if given else inner
        self.contain(self.context.scope, record.name)
        scratch = self.context._replace(scope=Scope("block", self.context.scope))
        record.parameters = self.parameters(given, scratch)
        for node, (name, _, _) in zip(operands(given), record.parameters, strict=False):
            draft, _ = self.add(node, name, "field", None, record.flags & facts.PUBLIC)
            draft.value, draft.parameters = self.local(name, 0, scratch) or OPAQUE, ()
        self.context = outer

    def _method(self, node: Node) -> None:
        field, is_constructor = node.child_by_field_name, "constructor" in node.type
        flags = facts.CONSTRUCTOR if is_constructor else 0
        draft, inner = self._declared(
            node, self.take(field("name")), "method", field("body"), flags
        )
        draft.parameters = self.parameters(field("parameters"), inner)
        if node.type == "compact_constructor_declaration":
            record = next((d for d in reversed(self.drafts) if d.name == draft.parent), draft)
            draft.parameters = record.parameters or ()
        draft.value = self.with_dimensions(self.type_of(field("type"), inner), node)

    def _fields(self, node: Node) -> None:
        declarators = node.children_by_field_name("declarator")
        for declarator in declarators:
            name, value = self.variable(node, declarator, self.context)
            words = self.source[node.start_byte : declarators[0].start_byte].split()
            is_constant = node.type == "constant_declaration" or {b"static", b"final"} <= set(words)
            whole = node if len(declarators) == 1 else declarator
            kind = "constant" if is_constant else "field"
            draft, _ = self._declared(
                node, name, kind, declarator.child_by_field_name("value"), whole=whole
            )
            draft.body, draft.value = min(draft.body, draft.end), value

    def _constant(self, node: Node) -> None:
        own, body = self.container(self.context), node.child_by_field_name("body")
        arguments = node.child_by_field_name("arguments")
        name = self.take(node.child_by_field_name("name"))
        draft, inner = self._declared(node, name, "constant", arguments or body)
        draft.value = value = (facts.SYMBOL, own, facts.INSTANCE)
        if arguments:
            self.refer(Root((facts.SYMBOL, own, self.call(arguments)), 2), arguments, inner)
        if body:
            self._anonymous(body, own.rpartition(".")[2], value, inner)

    def _anonymous(self, body: Node, base_name: str, base: Expr, context: Context) -> None:
        outer, self.context = self.context, context._replace(local=True)
        draft, _ = self.add(body, f"new {base_name}", "class", body)
        draft.bases, draft.signature = [base], f"new {base_name}"
        self.context = outer


def _bases(node: Node) -> Iterator[Node]:
    for clause in node.children:
        if clause.type == "superclass":
            yield clause
        elif clause.type in ("super_interfaces", "extends_interfaces"):
            yield from operands(operand(clause))
