"""Where the steps of a reference are written in the syntax tree."""

from functools import cached_property

from tree_sitter import Node

from gate.syntax import facts
from gate.syntax.facts import Reference
from gate.syntax.tokens import Tokenizer

_TYPES = ("type", "type_identifier", "type_annotation", "type_query", "nested_type_identifier")


class Sites:
    """The places of one reference's steps. This suits any grammar: it finds a step by its name."""

    def __init__(self, tokenizer: Tokenizer, reference: Reference) -> None:
        self._tokenizer, self._reference = tokenizer, reference

    @property
    def positions(self) -> range:
        """Those of the steps that are written here, and of what the first of them is taken from."""
        return range(max(self._reference.written - 1, facts.SUBJECT), len(self._reference.expr))

    def name(self, position: int) -> Node | None:
        return self._nodes.get(position) if facts.is_name(self._reference.expr[position]) else None

    def arguments(self, position: int) -> Node | None:
        """The list that is passed to what stands at a position."""
        is_called = facts.is_called(self._reference.expr, position)
        return self._nodes.get(position + 1) if is_called else None

    def is_in_type(self) -> bool:
        """Whether the reference is part of an annotation."""
        root, reference = self._tokenizer.parsed.root, self._reference
        node = root.descendant_for_byte_range(reference.start, reference.end)
        while node is not None and node.type not in self._tokenizer.CONTAINERS:
            if node.type in _TYPES:
                return True
            node = node.parent
        return False

    @cached_property
    def _nodes(self) -> dict[int, Node]:
        """The name, or the list of arguments, that spells each step, by its position."""
        leaves, positions, found = self._leaves(), list(self.positions), {}
        if self._reference.written > facts.SUBJECT:
            # What begins the chain is not among its steps, and may hold calls of its own.
            leaves.reverse()
            positions.reverse()
        for position in positions:
            step = self._reference.expr[position]
            at = next((at for at, leaf in enumerate(leaves) if self._spells(leaf, step)), None)
            if at is not None:
                found[position], leaves = leaves[at], leaves[at + 1 :]
        return found

    def _spells(self, leaf: Node, step: str) -> bool:
        if leaf.type in self._tokenizer.ARGUMENTS:
            return facts.is_call(step)
        word = self._tokenizer.text(leaf).lstrip("$@")
        # A symbol of the file goes by its lexical name.
        return facts.is_name(step) and word == step.rpartition(".")[2].lstrip("$")

    def _leaves(self) -> list[Node]:
        tokenizer, reference = self._tokenizer, self._reference
        leaves, pending = [], [tokenizer.node_at(reference.start, reference.end)]
        while pending:
            node = pending.pop()
            is_body = node.type in tokenizer.CONTAINERS and node.start_byte > reference.start
            if is_body or node.type in ("type_arguments", "string"):
                continue
            if node.type in tokenizer.ARGUMENTS or not node.child_count:
                leaves.append(node)
            else:
                pending += node.children[::-1]
        return leaves
