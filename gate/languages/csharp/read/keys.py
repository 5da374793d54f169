"""The members that C#'s initializers, patterns and attributes name without a receiver."""

from itertools import pairwise

from tree_sitter import Node

from gate.languages.csharp import ATTRIBUTE
from gate.languages.csharp.read.targets import Targets
from gate.languages.csharp.read.type_names import TypeNames
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.trees import has_child, operand, operands
from gate.syntax.typed_reader import Root, TypedReader

_DEEPEST_INITIALIZER = 8


class Keys:
    """Records each key as a use of a member of the object that it belongs to."""

    def __init__(self, reader: TypedReader, types: TypeNames, targets: Targets) -> None:
        self._reader, self._types, self._targets = reader, types, targets

    def record(self, node: Node, _: str) -> None:
        reader = self._reader
        context, outer, parts = reader.context, node.parent, operands(node)
        keys: list[Node | None]
        if node.type == "initializer_expression":
            if outer is None or "array" in outer.type or "stackalloc" in outer.type:
                return
            holder = self._initialized(node, context)
            keys = [
                p.child_by_field_name("left") for p in parts if p.type == "assignment_expression"
            ]
        elif node.type == "with_expression":
            holder, keys = reader.value_of(operand(node), context), list(map(operand, parts[1:]))
        elif node.type == "attribute_argument_list":
            name = self._types.peek_type_name(outer and outer.child_by_field_name("name"), context)
            holder = facts.then(name.root.expr, facts.call_step(0, ("*", ATTRIBUTE)))
            for part in parts:
                reader.consume(part.child_by_field_name("name"))
            keys = [_before(part, "=") for part in parts]
        elif node.type == "anonymous_object_creation_expression":
            holder, children = OPAQUE, node.children
            keys = [a for a, b in pairwise(children) if b.type == "="]
        else:
            is_named = node.type == "property_pattern_clause" and outer
            holder = reader.type_of(
                outer.child_by_field_name("type") if outer and is_named else None, context
            )
            keys = [_before(part, ":") for part in parts]
        for key in filter(None, keys):
            if key.type in ("identifier", "member_access_expression"):
                reader.consume_all(key)
                names = "".join(reader.text(key).replace("@", "").split()).split(".")
                reader.refer(Root((*holder, *names), len(holder)), key, context)

    def _initialized(self, node: Node, context: Context) -> Expr:
        """The object whose members an initializer sets. `Inner = { … }` sets those of a member."""
        steps: list[str] = []
        outer = node.parent
        while outer and outer.type == "assignment_expression" and len(steps) < _DEEPEST_INITIALIZER:
            left = outer.child_by_field_name("left")
            if left is None or left.type != "identifier":
                return OPAQUE
            steps.insert(0, self._reader.spelling(left))
            outer = outer.parent and outer.parent.parent
        is_new = outer and outer.type.endswith("object_creation_expression")
        return facts.then(self._targets.held_by(outer, context), *steps) if is_new else OPAQUE


def _before(node: Node, separator: str) -> Node | None:
    return operand(node) if has_child(node, separator) else None
