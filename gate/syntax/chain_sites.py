"""The places of a reference's steps, in a grammar where each step is a node around the last."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import ClassVar

from tree_sitter import Node

from gate.syntax import facts
from gate.syntax.facts import Outline
from gate.syntax.sites import Mask, Sites
from gate.syntax.trees import Span, operand


class ChainSites(Sites):
    """Finds steps by the shape of the tree, and keys by their text."""

    GUESSES_RENAMED = True
    WRAPPERS: ClassVar[tuple[str, ...]] = ("parenthesized_expression",)  # nodes that are no step
    ENTRIES: ClassVar[tuple[str, ...]] = Sites.KEY_FIRST  # nodes that give a key its value

    @cached_property
    def nodes(self) -> dict[int, Node]:
        """Each node spans its step and all that comes before."""
        chain, node = [], self.whole()
        while node is not None:
            chain += [] if node.type in self.WRAPPERS else [node]
            node = operand(node)
        return dict(zip(range(len(self.reference.expr) - 1, 0, -1), chain, strict=False))

    def positions(self) -> Iterable[int]:
        return self.nodes

    def name(self, position: int) -> Node | None:
        return self.nodes[position]

    def renamed(self, position: int, token: str, is_qualified: bool) -> Iterator[Mask]:
        node = self.nodes[position]
        yield Mask(node.byte_range if is_qualified else _last_part(node), (token,))

    def namesake(self, position: int) -> Span | None:
        return _last_part(self.nodes[position]) if position > facts.SUBJECT else None

    def is_from_outside_module(self, position: int, outline: Outline) -> bool:
        expr = self.reference.expr
        bound = outline.members[""].get(facts.subject(expr), facts.OPAQUE)
        is_module = facts.root(bound) == facts.MODULE and not facts.steps(bound)
        return position == facts.FIRST_STEP and facts.root(expr) == facts.NAME and is_module

    def arguments(self, position: int, is_function: bool) -> Iterator[Mask]:
        node = self.nodes[position]
        if node.parent and node.parent.type == "generic_type":
            yield Mask(node.parent.byte_range, kept=[node])
        # A function's attribute may pass its arguments on, as `task.delay(…)` does.
        callees = (position, position + 1) if is_function else (position,)
        callee = next((at for at in callees if facts.is_called(self.reference.expr, at)), None)
        for part in self.nodes[callee + 1].children[1:] if callee else ():
            if part.type in self.tokenizer.ARGUMENTS:
                yield self.all_but_code(part)

    def awaiting(self, position: int) -> Iterator[Mask]:
        if call := self.nodes.get(position + 1):
            outer = call.parent
            is_awaited = outer is not None and outer.type in ("await", "await_expression")
            yield Mask((outer if outer and is_awaited else call).byte_range, kept=[call])

    def entry(self, position: int) -> Node | None:
        return None

    def entries(self, position: int, keys: Collection[str]) -> Iterator[Node]:
        tokenizer, pending = self.tokenizer, self._given_to(position)
        while pending:
            part = pending.pop()
            is_entry = part.type in self.ENTRIES
            if is_entry and tokenizer.text(operand(part) or part).strip("'\"") in keys:
                yield part
            elif part.type not in tokenizer.ARGUMENTS:  # those are another call's
                pending += part.named_children

    def holds_arguments(self, node: Node) -> bool:
        return node.type in self.tokenizer.ARGUMENTS

    def _given_to(self, position: int) -> list[Node]:
        """The code that supplies values to the function or type at a position."""
        node, expr = self.nodes[position], self.reference.expr
        if calls := [
            n for at, n in self.nodes.items() if at > position and facts.is_call(expr[at])
        ]:
            return [part for call in calls for part in call.children[-1].named_children]
        if node.parent and self.holds_arguments(node.parent):
            return list(node.parent.named_children)  # as in `partial(f, key=…)`
        return [self.statement_around(node)] if self.is_in_type(node) else []


def _last_part(node: Node) -> Span:
    return (node.children[-1] if node.child_count else node).byte_range
