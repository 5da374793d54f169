"""Assignments: variables, fields, instance attributes and `__all__`."""

import re

from tree_sitter import Node

from gate.languages.python.read.expressions import Expressions
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, SYMBOL, Parameter
from gate.syntax.scopes import Value, settle
from gate.syntax.trees import operands


class Variables(Expressions):
    slots: list[tuple[str, str]]  # class and name of members that no statement assigns
    lists_more = False  # `__all__` is computed, in part

    def on_assignment(self, node: Node, _: str) -> None:
        scope = self.context.scope
        if node.type == "named_expression":
            scope.hoisting().bind(self.consume(node.child(0)), OPAQUE)
            return
        lefts, right = [node.child(0)], node.child_by_field_name("right")
        if node.type == "augmented_assignment":
            self._augment(node, lefts[0], right)
            return
        is_plain = node.child_count == 3 and right is not None and right.type != "assignment"
        if is_plain and scope.kind == "function" and lefts[0].type == "identifier":
            scope.bind(self.consume(lefts[0]), self.written(right, once=True))
            return  # by far the most usual kind
        while right is not None and right.type == "assignment":
            self.consumed.add(right.id)
            lefts.append(right.child(0))
            right = right.child_by_field_name("right")
        annotation = node.child_by_field_name("type")
        value = self.annotated(annotation, scope) if annotation else OPAQUE
        if annotation is None or self._says_less(annotation, right):
            value = self.written(right, once=True)
        for left in lefts:
            simple = left.type in ("identifier", "attribute")
            for target in [left] if simple else self.targets(left):
                held = value if simple else OPAQUE
                if target.type == "attribute":
                    self.assign_attribute(target, held)
                elif scope.kind in ("module", "class"):
                    self._variable(node, self.consume(target), held, annotation, right)
                else:
                    scope.bind(self.consume(target), held)

    def _says_less(self, annotation: Node, value: Node | None) -> bool:
        """Whether the value tells more than its annotation: a proxy is annotated as its subject."""
        text = self.text(annotation)
        callee = value.child(0) if value is not None and value.type == "call" else None
        made = self.text(callee).partition("[")[0].rpartition(".")[2]
        is_other_class = made.lstrip("_")[:1].isupper() and made not in re.findall(r"\w+", text)
        return is_other_class or made == "cast" or text.endswith(("Final", "TypeAlias"))

    def _augment(self, node: Node, left: Node, right: Node | None) -> None:
        scope = self.context.scope
        if left.type != "identifier":
            return
        if (
            scope.kind in ("module", "class")
            and settle(scope.names.get(self.text(left), OPAQUE))[0] == SYMBOL
        ):
            self._variable(node, self.text(left), OPAQUE, None, right)
        else:
            scope.bind(self.text(left), OPAQUE)

    def _variable(
        self, node: Node, leaf: str, value: Value, annotation: Node | None, right: Node | None
    ) -> None:
        scope = self.context.scope
        kind = "constant" if leaf.isupper() else "field" if scope.kind == "class" else "variable"
        if self.text(annotation).endswith("TypeAlias"):
            kind = "type"
        head_end = (annotation or node.child(0)).end_byte
        draft, _ = self.define(leaf, kind, node, node, head_end)
        draft.value = value
        self.bind_symbol(scope, leaf, draft)
        if scope.kind == "class" and annotation is not None:
            draft.parameters = self._field(leaf, self.text(annotation), right)
        elif scope.kind == "class" and leaf == "__slots__":
            for slot in re.findall(r"\w+", self.text(right)):
                self.slots.append((draft.parent, slot))
        elif scope is self.module and leaf == "__all__":
            self.list_names(operands(right) if right and right.type in ("list", "tuple") else None)

    def _field(self, leaf: str, annotation: str, default: Node | None) -> tuple[Parameter, ...]:
        """The field as a parameter of a generated constructor. A `rest` one says "not sure"."""
        if "ClassVar" in annotation:
            return ()
        text = self.text(default)
        if re.search(r"\binit\s*=\s*False", text):
            return ()
        if annotation.endswith("KW_ONLY") or re.search(r"\b(init|kw_only)\s*=|\*\*", text):
            return (Parameter(leaf, "rest", True),)
        optional = default is not None
        if re.match(r"(dataclasses\.)?field\(", text):
            optional = "default" in text
        return (Parameter(leaf, "either", optional),)

    def list_names(self, items: list[Node] | None) -> None:
        listed = [self.literal(item) for item in items or ()]
        self.lists_more = self.lists_more or items is None or None in listed
        self.listed = [*(self.listed or ()), *filter(None, listed)]

    def assign_attribute(self, target: Node, value: Value) -> None:
        self.consumed.add(target.id)
        name = self.consume(target.child_by_field_name("attribute"))
        holder = target.child(0)
        owner = settle(self.written(holder)) if holder.type == "identifier" else OPAQUE
        if len(owner) == 2 and owner[0] in (facts.SELF, facts.CLASS):
            self.set_attribute(owner[1], name, value)
            self.open_classes.update([owner[1]] if name == "__class__" else [])
        else:
            self.stores.add(name)
