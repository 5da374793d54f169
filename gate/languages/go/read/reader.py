"""Go's declarations."""

import re

from tree_sitter import Node

from gate.languages.go.modules import likely_names
from gate.languages.go.read.bindings import GoBindings
from gate.languages.go.read.expressions import names_of
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import Scope
from gate.syntax.trees import operand, operands

_KINDS = {"struct_type": "struct", "interface_type": "interface"}
_DECLARATIONS = word_set(
    "const_declaration var_declaration var_spec_list import_declaration import_spec_list"
)
_FOR_DIRECTIVES = ("embed", "unsafe")  # imported only to allow `//go:embed` and `//go:linkname`


class GoReader(GoBindings):
    def on_import(self, node: Node, _: str) -> None:
        if node.type == "package_clause":
            name = self.text(operand(node))
            self.enter_space(name, 0, len(self.source) + 1)
            self.add_use(node, (OPAQUE[0], name), "", "package")
            return
        path, alias = (self.text(node.child_by_field_name(field)) for field in ("path", "name"))
        specifier = path[1:-1]
        if specifier and not (alias == "_" and specifier in _FOR_DIRECTIVES):
            bound = {".": "*", "_": "", "": likely_names(specifier)[0]}.get(alias, alias)
            self.add_use(node, (facts.MODULE, specifier), bound, "always" if alias else "implied")

    def on_definition(self, node: Node, kind: str) -> None:
        if kind == "values":
            self._values(node)
        elif kind == "field":
            self._fields(node)
        elif name := self.take(node.child_by_field_name("name")):
            (self._type if kind == "type" else self._function)(node, name)

    def _define(
        self,
        node: Node,
        name: str,
        kind: str,
        body: Node | None = None,
        *,
        whole: Node | None = None,
        receiver: str = "",
    ) -> tuple[Draft, Context]:
        owners = (receiver or self.context.owner or name).split(".")
        flags = facts.PUBLIC if all(word[:1].isupper() for word in (*owners, name)) else 0
        return self.add(node, name, kind, body, flags, whole=whole, attached_to=receiver)

    def _outline(self) -> facts.Outline:
        """The grammar wants a line's end before a group's `)`, and at the file's. Go does not."""
        outline, root = super()._outline(), self.parsed.root
        faulty = (node for node in root.children if node.has_error)
        sound = {node.byte_range for node in faulty if _only_lacks_a_terminator(node)}
        if root.has_error and not root.is_error and not any(n.has_error for n in root.children):
            sound.add(root.byte_range)
        return outline._replace(damage=tuple(s for s in outline.damage if s not in sound))

    def declare(
        self, name: str, value: Expr, scope: Scope, start: int = 0, *, is_type: bool = False
    ) -> None:
        # A local type's scope begins at its name.
        start = start or (self.drafts[-1].start if value[0] == facts.SYMBOL else 0)
        super().declare(name, value, scope, start)

    def _function(self, node: Node, name: str) -> None:
        field = node.child_by_field_name
        receiver = operand(field("receiver"))
        owner, arguments = _named_type(receiver and receiver.child_by_field_name("type"))
        kind = "function" if node.type == "function_declaration" else "method"
        if node.type == "method_declaration" and owner is None:
            name = f"_.{name}"
        draft, inner = self._define(node, name, kind, field("body"), receiver=self.text(owner))
        for index, argument in enumerate(arguments):
            slot = f"{self.text(owner)} {index}"
            self.declare(self.text(argument), (facts.PARAMETER, slot), inner.scope)
        for start, end in self.parsed.masked:  # a generic method's, which the grammar lacks
            hidden = self.source[start:end] if draft.start < start < draft.body else b""
            for word in re.findall(rb"(?:^\[|,)\s*(\w+)", hidden):
                self.declare(word.decode(), OPAQUE, inner.scope)
        # To a caller, a result's type parameter is not its constraint, but whatever is passed.
        self._type_parameters(node, "", inner, bounded=False)
        draft.value = self.results(node, inner)
        self._type_parameters(node, "", inner, bounded=True)
        draft.parameters = self.enter_function(node, inner)

    def _type_parameters(self, node: Node, owner: str, context: Context, bounded: bool) -> None:
        groups = operands(node.child_by_field_name("type_parameters"))
        names = ((name, group) for group in groups for name in names_of(group))
        for index, (name, group) in enumerate(names):
            bounds = [self.type_of(group.child_by_field_name("type"), context)] if bounded else []
            kept = [bound for bound in bounds if facts.INSTANCE in bound]
            value = (facts.PARAMETER, owner and f"{owner} {index}", *facts.bracketed(kept))
            self.declare(self.take(name), value, context.scope)

    def _type(self, node: Node, name: str) -> None:
        written, is_alias = node.child_by_field_name("type"), node.type == "type_alias"
        kind = "type" if is_alias or written is None else _KINDS.get(written.type, "type")
        brace = written.children[1] if kind != "type" and written else None
        whole = _with_keyword(node)
        draft, inner = self._define(node, name, kind, brace, whole=whole)
        draft.signature = f"type {draft.signature}"
        for bounded in (False, True):  # a constraint may name any of the parameters
            self._type_parameters(node, draft.name, inner, bounded)
        if kind == "type":
            draft.value = self.type_of(written, inner)
            draft.flags |= 0 if is_alias else facts.DISTINCT
        elif kind == "interface" and written:
            self.contain(self.enter_scope(written, "class", inner).scope, draft.name)
            embedded = (part for part in operands(written) if part.type == "type_elem")
            draft.bases = [self.type_of(part, inner) for part in embedded]
        else:
            embedded = (part for part in operands(brace) if not names_of(part))
            draft.bases = [self.type_of(p.child_by_field_name("type"), inner) for p in embedded]

    def _fields(self, node: Node) -> None:
        written = node.child_by_field_name("type")
        value = self.type_of(written, self.context)
        for name in [*map(self.text, names_of(node))] or [self.text(_named_type(written)[0])]:
            if name not in ("", "_"):
                draft, _ = self._define(node, name, "field")
                draft.value = value

    def _values(self, declaration: Node) -> None:
        specs = [
            spec
            for part in operands(declaration)
            for spec in (operands(part) if part.type == "var_spec_list" else [part])
        ]
        keyword, context = declaration.type.partition("_")[0], self.context
        values: list[Expr] = []
        for spec in specs:
            names, source = names_of(spec), spec.child_by_field_name("value")
            if written := spec.child_by_field_name("type"):
                values = [self.type_of(written, context)] * len(names)
            elif source:  # a constant with neither repeats the one above
                values = self.assigned(len(names), operands(source))
            padded = [*values, *[OPAQUE] * len(names)]
            for name, value in zip(map(self.take, names), padded, strict=False):
                if context.local:
                    self.declare(name, value, context.scope, spec.end_byte)
                elif name != "_":
                    kind = "constant" if keyword == "const" else "variable"
                    whole = spec if _is_grouped(declaration) else declaration
                    draft, _ = self._define(spec, name, kind, source, whole=whole)
                    draft.signature, draft.value = f"{keyword} {draft.signature}", value


def _only_lacks_a_terminator(node: Node) -> bool:
    while node.type in _DECLARATIONS:
        faulty = [child for child in node.children if child.has_error]
        if len(faulty) != 1:
            return not faulty
        node = faulty[0]
    return False


def _is_grouped(declaration: Node) -> bool:
    return declaration.children[-1].type in (")", "var_spec_list")


def _with_keyword(spec: Node) -> Node:
    outer = spec.parent
    is_alone = outer is not None and outer.type == "type_declaration" and not _is_grouped(outer)
    return outer if outer and is_alone else spec


def _named_type(node: Node | None) -> tuple[Node | None, list[Node]]:
    """The name in a receiver or an embedded field, and its type arguments."""
    arguments: list[Node] = []
    while node is not None and node.type != "type_identifier":
        arguments = operands(node.child_by_field_name("type_arguments")) or arguments
        node = node.child_by_field_name("name") or operand(node)
    return node, arguments
