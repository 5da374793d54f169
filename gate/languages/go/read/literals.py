"""The keys in Go's composite literals, which may name fields or be ordinary expressions."""

from tree_sitter import Node

from gate.languages.go import FIELD_KEYS, KEYS, RANGE_KEY
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr, built_in
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import Root, TypedReader

_LONGEST_TYPE = 60


class LiteralKeys:
    """Records each key of a literal as a use, for the lookup to place by the literal's type."""

    def __init__(self, reader: TypedReader) -> None:
        self._reader = reader

    def record(self, node: Node, _: str) -> None:
        """The keys of a literal, and of those inside it whose types are left out."""
        written, body = node.child_by_field_name("type"), node.child_by_field_name("body")
        pending = [(body, self._reader.type_of(written, self._reader.context))]
        while pending:
            body, value = pending.pop()
            value = value if len(value) < _LONGEST_TYPE else OPAQUE
            for element in operands(body):
                is_keyed = element.type == "keyed_element"
                parts = [operand(part) for part in (operands(element) if is_keyed else [element])]
                for part, step in zip(parts[::-1], (facts.ELEMENT, RANGE_KEY), strict=False):
                    if part and part.type == "literal_value":
                        pending.append((part, facts.then(value, step)))
                    elif part and part.type == "identifier" and step == RANGE_KEY:
                        self._key(part, value)

    def _key(self, key: Node, value: Expr) -> None:
        reader = self._reader
        if (
            facts.start(value) in (built_in("map"), built_in("[]"))
            and facts.last(value) == facts.CLOSE_ARGUMENTS
        ):
            return  # an ordinary expression
        name = reader.take(key)
        is_local = reader.local(name, key.start_byte, reader.context) is not None
        holder = facts.then(value, FIELD_KEYS if is_local else KEYS)
        reader.refer(Root((*holder, name), len(holder)), key, reader.context)
