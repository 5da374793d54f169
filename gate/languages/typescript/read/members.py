"""The members of classes, interfaces, enums and object literals."""

from typing import NamedTuple

from tree_sitter import Node

from gate.languages.typescript.read.expressions import Expressions, without_casts
from gate.languages.typescript.read.functions import FUNCTIONS, Functions, body_start
from gate.syntax import facts
from gate.syntax.facts import OPAQUE
from gate.syntax.module_reader import ModuleReader
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import Scope, Value
from gate.syntax.trees import has_child, operand, operands

_METHODS = frozenset({"method_definition", "method_signature", "abstract_method_signature"})
_FIELDS = frozenset({"field_definition", "public_field_definition", "property_signature"})
# With one of these, a type has any member, or those of a function too.
_OPENERS = frozenset({"index_signature", "call_signature", "construct_signature"})


class _Expected(NamedTuple):
    """A member that will become a symbol when the sweep reaches it."""

    table: dict[str, Value]  # the names that it joins
    owner: Draft | None  # None at the top of a file
    decorators: list[Node]  # those that stand before its node


class Members:
    """Opens the bodies that hold members, and makes a symbol of each member."""

    def __init__(self, file: ModuleReader, expressions: Expressions, functions: Functions) -> None:
        self._file = file
        self._expressions = expressions
        self._functions = functions
        self._expected: dict[int, _Expected] = {}  # by node id

    def class_body(self, node: Node, context: Context, draft: Draft | None) -> Scope:
        """Open a class or an interface, and expect its members."""
        file = self._file
        file.consumed.add(node.id)
        scope = file.enter_scope(node, "block", context).scope
        scope.names["this"] = scope.names["super"] = OPAQUE
        self._functions.type_parameters(node, scope)
        if node.type == "class" and (name := node.child_by_field_name("name")):
            scope.bind(file.consume(name), (facts.SYMBOL, draft.name) if draft else OPAQUE)
        if draft is None:
            return scope
        draft.bases = [file.written(base, scope=scope) for base in _bases(node)]
        table = self.table_of(draft)
        decorators: list[Node] = []
        for member in operands(node.child_by_field_name("body")):
            if member.type == "decorator":
                decorators.append(member)
                continue
            if member.type in _METHODS or member.type in _FIELDS:
                self._expected[member.id] = _Expected(table, draft, decorators)
            elif member.type in _OPENERS:
                draft.flags |= facts.OPEN
            decorators = []
        return scope

    def enum_body(self, node: Node, context: Context, draft: Draft) -> None:
        draft.flags |= facts.INLINED if has_child(node, "const") else 0
        scope = self._file.enter_scope(node, "block", context).scope
        table = self.table_of(draft)
        for member in operands(node.child_by_field_name("body")):
            name = self._expressions.key(member.child_by_field_name("name") or member)
            scope.names[name or "?"] = OPAQUE
            self._expected[member.id] = _Expected(table, draft, [])

    def table_of(self, owner: Draft) -> dict[str, Value]:
        return self._file.members.setdefault(owner.name, Scope("block", None)).names

    def decorate(self, draft: Draft, *holders: Node, before: list[Node] | None = None) -> None:
        own = [found for holder in holders for found in holder.children_by_field_name("decorator")]
        found = [*(before or ()), *own]
        draft.decorators = [self._file.written(operand(decorator)) for decorator in found]
        if found:
            draft.flags |= facts.WRAPPED
            draft.start = min(draft.start, found[0].start_byte)

    def member(self, node: Node) -> None:
        """A method or field of a class, an interface or a named object."""
        file = self._file
        if node.id not in self._expected:
            if node.type in _METHODS:
                self._functions.enter(node, file.context)
            return
        table, owner, decorators = self._expected.pop(node.id)
        named = next(filter(None, map(node.child_by_field_name, ("name", "property", "key"))), node)
        leaf = self._expressions.key(named) or "".join(file.text(named).split())[:80]
        value = without_casts(node.child_by_field_name("value"))
        is_method = node.type in _METHODS
        function = node if is_method else value if value and value.type in FUNCTIONS else None
        head = next((child for child in node.children if child.type != "decorator"), node)
        annotation = node.child_by_field_name("type")
        body = body_start(function) if function else (annotation or named).end_byte
        kind = "field" if function is None else "method" if owner else "function"
        draft, context = file.define(leaf, kind, node, head, body, self._flags(node, leaf))
        self.decorate(draft, node, before=decorators)
        table[leaf] = (facts.SYMBOL, draft.name)
        receiver = None
        if owner and owner.kind == "class":
            receiver = (facts.CLASS if draft.flags & facts.STATIC else facts.SELF, owner.name)
        if function is not None:
            self._functions.enter(function, context, draft, receiver)
            # Callers go by a declared type: the field's, or that of the object around it.
            in_typed_object = owner and owner.kind != "class" and owner.flags & facts.WRAPPED
            draft.flags |= facts.WRAPPED if annotation or in_typed_object else 0
        else:
            scope = file.enter_scope(node, "function", context).scope
            scope.names["this"] = receiver or OPAQUE
            if annotation:
                draft.value = self._expressions.annotated(annotation, scope)
            elif file.language.checks_members:  # its first value fixes its type
                draft.value = file.written(node.child_by_field_name("value"), scope=scope)

    def _flags(self, node: Node, leaf: str) -> int:
        access = [self._file.text(c) for c in node.children if c.type == "accessibility_modifier"]
        hidden = leaf.startswith(("#", "_")) or leaf == "constructor" or "private" in access
        return (
            (0 if hidden else facts.PUBLIC)
            | (facts.STATIC if has_child(node, "static", "static get") else 0)
            | (facts.PROPERTY if has_child(node, "get", "set", "static get") else 0)
        )

    def object_members(self, node: Node, table: dict[str, Value], owner: Draft | None) -> bool:
        """Expect an object literal's functions as symbols. Says whether all its keys are plain."""
        plain = True
        for member in operands(node):
            named = member.child_by_field_name("key") or member.child_by_field_name("name")
            key = self._expressions.key(named or member)
            value = member.child_by_field_name("value")
            inner = without_casts(value)
            if key is None or member.type == "spread_element":
                plain = False
            elif member.type == "method_definition" or (inner and inner.type in FUNCTIONS):
                self._expected[member.id] = _Expected(table, owner, [])
            else:
                table[key] = self._expressions.value(value or member)
        return plain


def _bases(node: Node) -> list[Node | None]:
    bases: list[Node | None] = []
    for part in node.named_children:
        if part.type == "extends_type_clause":
            bases += [base.child_by_field_name("name") or base for base in operands(part)]
        elif part.type == "class_heritage":
            for clause in operands(part):
                if clause.type == "extends_clause":
                    bases.append(clause.child_by_field_name("value"))
                elif clause.type != "implements_clause":
                    bases.append(clause)
    return bases
