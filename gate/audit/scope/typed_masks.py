"""Masks at references, for any grammar: a step is found by its name among the leaves."""

from collections.abc import Iterator

from tree_sitter import Node

from gate.audit.scope.masks import Mask, Masked
from gate.graph.values import UNKNOWN, Definition, Module, Unknown
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Reference
from gate.syntax.plain_tokens import PlainTokenizer


class TypedMasked(Masked):
    def _reference(self, reference: Reference) -> Iterator[Mask]:
        causes, is_head, expr = self._causes, self._is_head, reference.expr
        path = self._version.path
        values = self._graph.names.trace(path, expr)
        nodes = self._nodes(reference)
        reached: dict[int, set[SymbolId]] = {}
        for use in self._graph.uses(path, reference):
            twins = self._graph.names.declarations(*use.target)
            reached.setdefault(use.position, set()).update(
                causes.at_head(k, is_head) for k in twins
            )
        for position in range(max(reference.written - 1, 1), len(expr)):
            node, name = nodes.get(position), expr[position]
            value = values[position - 1] if position <= len(values) else UNKNOWN
            targets, masks = reached.get(position, set()), []
            is_guess = (
                position > 1 and isinstance(value, Unknown) and name in causes.reshaped_methods
            )
            called = (
                nodes.get(position + 1)
                if facts.is_call("".join(expr[position + 1 :][:1]))
                else None
            )
            if called and (targets & causes.reshaped or is_guess):
                masks.append(self._keeping_code(called))
            if node and facts.is_name(name):
                is_qualified = all(isinstance(v, Module) for v in values[: position - 1])
                start = nodes.get(1, node).start_byte if is_qualified else node.start_byte
                if entry := self._entry(node, value):
                    masks.append(self._keeping_code(entry))
                elif causes.is_removed(value, is_head):
                    masks.append(self._statement(node))
                elif token := causes.identity(value, is_head):
                    masks.append(Mask((start, node.end_byte), (token,)))
                elif name in causes.both_spellings and isinstance(value, Definition):
                    yield Mask(node.byte_range, (f"={name}",))  # a namesake must keep its name
            if masks:
                self.followed.add(name if facts.is_name(name) else expr[1])
            yield from masks

    def _entry(self, name: Node, value: object) -> Node | None:
        """In a literal, the entry for a field that came, went or was retyped."""
        if not isinstance(value, Definition) or not isinstance(self._tokenizer, PlainTokenizer):
            return None
        owner, _, leaf = value.name.rpartition(".")
        if leaf not in self._causes.keys.get(
            self._causes.at_head(SymbolId(value.path, owner), self._is_head), ()
        ):
            return None
        node = name
        while node.parent and node.parent.start_byte >= name.start_byte - 1:
            node = node.parent
            if node.type in self._tokenizer.KEYED:
                return node
        return None

    def _nodes(self, reference: Reference) -> dict[int, Node]:
        """The name, or the list of arguments, that spells each written step."""
        leaves, found = self._leaves(reference), {}
        for position in range(reference.written, len(reference.expr)):
            step = reference.expr[position]
            if facts.is_call(step):
                wanted = (n for n in leaves if n.type in self._tokenizer.ARGUMENTS)
            elif facts.is_name(step):
                wanted = (
                    n for n in leaves if self._tokenizer.text(n).lstrip("$@") == step.lstrip("$")
                )
            else:
                continue
            if node := next(wanted, None):
                found[position], leaves = node, leaves[leaves.index(node) + 1 :]
        return found

    def _leaves(self, reference: Reference) -> list[Node]:
        leaves, pending = [], [self._tokenizer.node_at(reference.start, reference.end)]
        while pending:
            node = pending.pop()
            if node.type in self._tokenizer.ARGUMENTS or not node.child_count:
                leaves.append(node)
            elif node.type not in self._tokenizer.CONTAINERS:
                pending += node.children[::-1]
        if reference.written > 1:
            # What begins the chain is not among its steps, and may hold calls of its own.
            steps = reference.expr[reference.written :]
            lists = [i for i, node in enumerate(leaves) if node.type in self._tokenizer.ARGUMENTS]
            spare = lists[: max(0, len(lists) - sum(map(facts.is_call, steps)))]
            return leaves[spare[-1] + 1 :] if spare else leaves
        return leaves
