"""Go's functions, types, fields, constants and variables."""

import re

from tree_sitter import Node

from gate.languages.go.read.types import Types, names_of
from gate.languages.go.read.variables import Variables
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context, Draft
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import TypedReader

_KINDS = {"struct_type": "struct", "interface_type": "interface"}


class Declarations:
    """Turns a file's declarations into symbols."""

    def __init__(self, reader: TypedReader, types: Types, variables: Variables) -> None:
        self._reader, self._types, self._variables = reader, types, variables

    def define(self, node: Node, kind: str) -> None:
        if kind == "values":
            self._values(node)
        elif kind == "field":
            self._fields(node)
        elif name := self._reader.take(node.child_by_field_name("name")):
            (self._type if kind == "type" else self._function)(node, name)

    def _symbol(
        self,
        node: Node,
        name: str,
        kind: str,
        body: Node | None = None,
        *,
        whole: Node | None = None,
        receiver: str = "",
    ) -> tuple[Draft, Context]:
        owners = (receiver or self._reader.context.owner or name).split(".")
        flags = facts.PUBLIC if all(word[:1].isupper() for word in (*owners, name)) else 0
        return self._reader.add(node, name, kind, body, flags, whole=whole, attached_to=receiver)

    def _function(self, node: Node, name: str) -> None:
        reader, field = self._reader, node.child_by_field_name
        receiver = operand(field("receiver"))
        owner, arguments = _named_type(receiver and receiver.child_by_field_name("type"))
        kind = "function" if node.type == "function_declaration" else "method"
        if node.type == "method_declaration" and owner is None:
            name = f"_.{name}"
        draft, inner = self._symbol(node, name, kind, field("body"), receiver=reader.text(owner))
        for index, argument in enumerate(arguments):
            slot = f"{reader.text(owner)} {index}"
            reader.declare(reader.text(argument), (facts.PARAMETER, slot), inner.scope)
        for start, end in reader.parsed.masked:  # a generic method's, which the grammar lacks
            hidden = reader.source[start:end] if draft.start < start < draft.body else b""
            for word in re.findall(rb"(?:^\[|,)\s*(\w+)", hidden):
                reader.declare(word.decode(), OPAQUE, inner.scope)
        # To a caller, a result's type parameter is not its constraint, but whatever is passed.
        self._type_parameters(node, "", inner, bounded=False)
        draft.value = self._types.results(node, inner)
        self._type_parameters(node, "", inner, bounded=True)
        draft.parameters = self._variables.enter_function(node, inner)

    def _type_parameters(self, node: Node, owner: str, context: Context, bounded: bool) -> None:
        groups = operands(node.child_by_field_name("type_parameters"))
        names = ((name, group) for group in groups for name in names_of(group))
        for index, (name, group) in enumerate(names):
            bounds = (
                [self._reader.type_of(group.child_by_field_name("type"), context)]
                if bounded
                else []
            )
            kept = [bound for bound in bounds if facts.INSTANCE in bound]
            value = (facts.PARAMETER, owner and f"{owner} {index}", *facts.bracketed(kept))
            self._reader.declare(self._reader.take(name), value, context.scope)

    def _type(self, node: Node, name: str) -> None:
        reader = self._reader
        written, is_alias = node.child_by_field_name("type"), node.type == "type_alias"
        kind = "type" if is_alias or written is None else _KINDS.get(written.type, "type")
        brace = written.children[1] if kind != "type" and written else None
        whole = _with_keyword(node)
        draft, inner = self._symbol(node, name, kind, brace, whole=whole)
        draft.signature = f"type {draft.signature}"
        for bounded in (False, True):  # a constraint may name any of the parameters
            self._type_parameters(node, draft.name, inner, bounded)
        if kind == "type":
            draft.value = reader.type_of(written, inner)
            draft.flags |= 0 if is_alias else facts.DISTINCT
        elif kind == "interface" and written:
            reader.contain(reader.enter_scope(written, "class", inner).scope, draft.name)
            embedded = (part for part in operands(written) if part.type == "type_elem")
            draft.bases = [reader.type_of(part, inner) for part in embedded]
        else:
            embedded = (part for part in operands(brace) if not names_of(part))
            draft.bases = [reader.type_of(p.child_by_field_name("type"), inner) for p in embedded]

    def _fields(self, node: Node) -> None:
        reader = self._reader
        written = node.child_by_field_name("type")
        value = reader.type_of(written, reader.context)
        for name in [*map(reader.text, names_of(node))] or [reader.text(_named_type(written)[0])]:
            if name not in ("", "_"):
                draft, _ = self._symbol(node, name, "field")
                draft.value = value

    def _values(self, declaration: Node) -> None:
        reader = self._reader
        specs = [
            spec
            for part in operands(declaration)
            for spec in (operands(part) if part.type == "var_spec_list" else [part])
        ]
        keyword, context = declaration.type.partition("_")[0], reader.context
        values: list[Expr] = []
        for spec in specs:
            names, source = names_of(spec), spec.child_by_field_name("value")
            if written := spec.child_by_field_name("type"):
                values = [reader.type_of(written, context)] * len(names)
            elif source:  # a constant with neither repeats the one above
                values = self._variables.assigned(len(names), operands(source))
            padded = [*values, *[OPAQUE] * len(names)]
            for name, value in zip(map(reader.take, names), padded, strict=False):
                if context.local:
                    reader.declare(name, value, context.scope, spec.end_byte)
                elif name != "_":
                    kind = "constant" if keyword == "const" else "variable"
                    whole = spec if _is_grouped(declaration) else declaration
                    draft, _ = self._symbol(spec, name, kind, source, whole=whole)
                    draft.signature, draft.value = f"{keyword} {draft.signature}", value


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
