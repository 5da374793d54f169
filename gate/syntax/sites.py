"""Where a reference is written in the syntax tree, and how to mask the code at and around it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from tree_sitter import Node

from gate.syntax import facts
from gate.syntax.facts import Outline, Reference, Symbol
from gate.syntax.tokens import Tokenizer
from gate.syntax.trees import Span

# Kinds of node that tree-sitter's grammars name alike.
_BINDINGS = frozenset(
    {"named_expression", "assignment_expression", "augmented_assignment_expression"}
)
_LISTS = ("parameters", "formal_parameters", "argument_list")
_TYPES = ("type", "type_identifier", "type_annotation", "type_query", "nested_type_identifier")


class Mask(NamedTuple):
    """A range of code that may differ between two versions, and the tokens that stand for it."""

    span: Span
    tokens: tuple[str, ...] = ()
    kept: Sequence[Node] = ()  # the parts of it that must stay as they are
    is_wild: bool = False  # a whole statement, which may go or be replaced


class Sites:
    """The places of one reference's steps. This suits any grammar: it finds a step by its name.

    A language whose reader does not resolve the keys in a literal needs `ChainSites`.
    """

    # A method of an unknown receiver may be taken for one that was both renamed and reshaped.
    GUESSES_RENAMED: ClassVar[bool] = False
    KEY_FIRST: ClassVar[tuple[str, ...]] = ("keyword_argument", "pair")  # nodes of a key and value

    def __init__(self, tokenizer: Tokenizer, reference: Reference) -> None:
        self.tokenizer, self.reference = tokenizer, reference

    @cached_property
    def nodes(self) -> dict[int, Node]:
        """The name, or the list of arguments, that spells each written step, by its position."""
        tokenizer, expr = self.tokenizer, self.reference.expr
        leaves, found = self._leaves(), {}
        for position in range(self.reference.written, len(expr)):
            step = expr[position]
            if facts.is_call(step):
                wanted = (n for n in leaves if n.type in tokenizer.ARGUMENTS)
            elif facts.is_name(step):
                wanted = (n for n in leaves if tokenizer.text(n).lstrip("$@") == step.lstrip("$"))
            else:
                continue
            if node := next(wanted, None):
                found[position], leaves = node, leaves[leaves.index(node) + 1 :]
        return found

    def positions(self) -> Iterable[int]:
        """Those of the steps that are written here, and of what the first of them may call."""
        return range(max(self.reference.written - 1, facts.SUBJECT), len(self.reference.expr))

    def name(self, position: int) -> Node | None:
        return self.nodes.get(position) if facts.is_name(self.reference.expr[position]) else None

    def renamed(self, position: int, token: str, is_qualified: bool) -> Iterator[Mask]:
        """Put a token for a name and, if `is_qualified`, for the modules that are before it."""
        node = self.nodes[position]
        first = self.nodes.get(facts.SUBJECT, node) if is_qualified else node
        yield Mask((first.start_byte, node.end_byte), (token,))

    def namesake(self, position: int) -> Span | None:
        """The range of a name that could pass for another of the same spelling."""
        return self.nodes[position].byte_range

    def is_from_outside_module(self, position: int, outline: Outline) -> bool:
        """Whether a step that does not resolve is plainly a member of an imported module."""
        return False

    def arguments(self, position: int, is_function: bool) -> Iterator[Mask]:
        """What is passed to the function or type at a position."""
        call = self.nodes.get(position + 1)
        if call and facts.is_called(self.reference.expr, position):
            yield self.all_but_code(call)

    def awaiting(self, position: int) -> Iterator[Mask]:
        """The `await` of the call that follows a position, whether it is there or not."""
        return iter(())

    def entry(self, position: int) -> Node | None:
        """The entry in a literal whose key is the name at a position."""
        node = name = self.nodes[position]
        while node.parent and node.parent.start_byte >= name.start_byte - 1:
            node = node.parent
            if node.type in getattr(self.tokenizer, "KEYED", ()):
                return node
        return None

    def entries(self, position: int, keys: Collection[str]) -> Iterator[Node]:
        """The entries with some keys, among what is given to the function or type at a position."""
        return iter(())

    def all_but_code(self, node: Node) -> Mask:
        """Anything here may change, but not a function or an assignment that is written in it."""
        kept = _outermost(node, self.tokenizer.FUNCTION_LITERALS | _BINDINGS)
        return Mask(node.byte_range, kept=kept)

    def statement(self, position: int, owners: Sequence[Symbol]) -> Mask:
        """The statement that holds a step may change, but not the bodies that are nested in it."""
        step, tokenizer = self.nodes[position], self.tokenizer
        whole = self.statement_around(step)
        if any(s.start >= whole.start_byte and s.end <= whole.end_byte for s in owners):
            whole = step = _part_of_definition(step, owners[0])
        kinds = tokenizer.CONTAINERS | tokenizer.FUNCTION_LITERALS | {"elif_clause"}
        bodies = [node.child_by_field_name("body") or node for node in _outermost(whole, kinds)]
        apart = [body for body in bodies if not body.start_byte <= step.start_byte < body.end_byte]
        return Mask(whole.byte_range, kept=apart, is_wild=True)

    def statement_around(self, node: Node) -> Node:
        while (
            node.parent
            and node.parent.type not in self.tokenizer.CONTAINERS
            and node.type not in ("decorator", "elif_clause")
            and node.parent.type != "else_clause"
        ):
            node = node.parent
        return node

    def whole(self) -> Node | None:
        root = self.tokenizer.parsed.root
        return root.descendant_for_byte_range(self.reference.start, self.reference.end)

    def is_in_type(self, node: Node | None) -> bool:
        """Whether a node is part of an annotation."""
        while node is not None and node.type not in self.tokenizer.CONTAINERS:
            if node.type in _TYPES:
                return True
            node = node.parent
        return False

    @staticmethod
    def shorthand(enclosing: str, key: str, variable: str) -> list[str]:
        """The tokens of a name that is both key and variable, if a kind of node has such names."""
        return []

    @staticmethod
    def shorten(tokens: list[str], members: Collection[str]) -> None:
        """Where the last tokens take one of some members under another name, drop that name."""

    def _leaves(self) -> list[Node]:
        tokenizer, reference = self.tokenizer, self.reference
        leaves, pending = [], [tokenizer.node_at(reference.start, reference.end)]
        while pending:
            node = pending.pop()
            if node.type in tokenizer.ARGUMENTS or not node.child_count:
                leaves.append(node)
            elif node.type not in tokenizer.CONTAINERS:
                pending += node.children[::-1]
        if reference.written <= facts.SUBJECT:
            return leaves
        # What begins the chain is not among its steps, and may hold calls of its own.
        calls = sum(map(facts.is_call, reference.expr[reference.written :]))
        lists = [index for index, node in enumerate(leaves) if node.type in tokenizer.ARGUMENTS]
        spare = lists[: max(0, len(lists) - calls)]
        return leaves[spare[-1] + 1 :] if spare else leaves


def _part_of_definition(node: Node, symbol: Symbol) -> Node:
    """The statement is the symbol itself, so only its value, or a part of its header, may go."""
    in_header = node.end_byte <= symbol.body
    first, last = (symbol.start, symbol.body) if in_header else (symbol.body - 1, symbol.end)
    while node.parent and node.parent.start_byte > first and node.parent.end_byte <= last:
        if in_header and node.parent.type in _LISTS:
            break
        node = node.parent
    return node


def _outermost(node: Node, kinds: frozenset[str]) -> list[Node]:
    found, pending = [], node.named_children[::-1]
    while pending:
        part = pending.pop()
        if part.type in kinds:
            found.append(part)
        else:
            pending += part.named_children[::-1]
    return found
