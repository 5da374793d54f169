"""Assignments to names and members that are declared elsewhere."""

from tree_sitter import Node

from gate.languages.typescript.read.exports import EXPORTS_DYNAMICALLY, export_name
from gate.languages.typescript.read.expressions import Expressions
from gate.syntax import facts
from gate.syntax.facts import OPAQUE
from gate.syntax.module_reader import ModuleReader
from gate.syntax.reader import Context
from gate.syntax.scopes import settle
from gate.syntax.trees import has_child, operand


class Assignments:
    """Gathers assignments, and withdraws what they make unsure of a name or a class."""

    def __init__(self, file: ModuleReader, expressions: Expressions) -> None:
        self._file = file
        self._expressions = expressions
        self.reassigned: list[Node] = []

    def on_assignment(self, node: Node, _: str) -> None:
        file = self._file
        left = node.child_by_field_name("left")
        if left is None:
            return
        if has_child(node, "using"):
            file.context.scope.bind(file.consume(left), OPAQUE)
        elif left.type == "member_expression":
            self._assign_member(left, node.child_by_field_name("right"))
        elif left.type == "subscript_expression":
            self.open_class(operand(left), file.context)
        else:
            self.reassigned += [name for name, _ in self._expressions.binders(left)]

    def _assign_member(self, left: Node, right: Node | None) -> None:
        file = self._file
        name = file.text(left.child_by_field_name("property"))
        owner = facts.own_class(settle(file.written(operand(left))))
        if export_name(self._expressions.unroll(left, False)) is not None:
            file.doubt = EXPORTS_DYNAMICALLY
        if owner:
            if file.language.checks_members:
                return  # TypeScript wants it declared, so this is a plain reference
            file.attributes_of(owner).bind(name, file.written(right))
        else:
            file.stores.add(name)
        file.consumed.add(left.id)

    def open_class(self, node: Node | None, context: Context) -> None:
        """Members are being added to something by computed names."""
        owner = settle(self._file.written(node, scope=context.scope))
        if facts.steps(owner) in ((), ("prototype",)) and owner is not OPAQUE:
            self._file.open_classes.add(facts.subject(owner))

    def finish(self) -> None:
        file = self._file
        for node in self._expressions.narrowed:
            file.forget(file.text(node), node, file.context_at(node.start_byte))
        rebound = set()
        for node in self.reassigned:
            name = file.text(node)
            holder = file.context_at(node.start_byte).scope.holder(name, 0)
            if holder is None:
                file.stores.add(name)  # an implicit global
            elif symbol := facts.symbol_name(holder.value_of(name)):
                rebound.add(symbol)
            else:
                holder.names[name] = OPAQUE
        for draft in file.drafts:
            if draft.name in rebound:
                draft.flags |= facts.OPEN | facts.WRAPPED
                draft.value = OPAQUE
            elif draft.name in file.open_classes:
                draft.flags |= facts.OPEN
