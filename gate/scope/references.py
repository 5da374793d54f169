"""Follow-on edits at references to declared symbols that were renamed, reshaped or removed.

Both versions of the referring code are tokenized with those references masked. What is left must
be equal, so one needed edit excuses nothing else in its statement.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from tree_sitter import Node

from gate.diff.edit import Edit, Key
from gate.diff.version import Version
from gate.graph.graph import imported
from gate.graph.values import Definition, Module, Object, Unknown, Value, key_of
from gate.languages import facts
from gate.languages.facts import Reference
from gate.languages.syntax import operand
from gate.languages.tokens import CLOSE, OPEN, Hole
from gate.model import symbol_id
from gate.scope.work import Work

_ANYTHING = "\0*"  # stands for one statement, or none
_SEE_THROUGH = ("parenthesized_expression", "non_null_expression")
_COMPOUND = tuple(
    OPEN + word
    for word in (
        "if_",
        "for_",
        "while_",
        "try_",
        "with_",
        "match_",
        "switch_",
        "do_",
        "function_",
        "class_",
        "decorated_",
    )
)


class References:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._renamed: dict[Key, Key] = {}  # base to head; a move is a renaming too
        self._reshaped: set[Key] = set()  # by head id
        self._removed: set[Key] = set()
        for edit in work.declared:
            if edit.old and edit.new and edit.old != edit.new:
                self._renamed[edit.old] = edit.new
            if edit.new and edit.reshaped:
                self._reshaped.add(edit.new)
            if edit.old and not edit.new:
                self._removed.add(edit.old)
            self._note_constructor(edit)

    def _note_constructor(self, edit: Edit) -> None:
        """A class takes other arguments when its constructor, or a record's field, changes."""
        path, name = self._work.diff.successors.get(edit.key, edit.key)
        owner, _, leaf = name.rpartition(".")
        head = self._work.diff.head
        if (
            owner
            and head.key(path)
            and (edit.reshaped or edit.kind in ("added", "removed", "renamed"))
        ):
            is_field = leaf not in head.pack(path).constructors
            if not is_field or head.names.flags(Definition(path, owner)) & facts.RECORD:
                self._reshaped.add((path, owner))
            if not is_field:
                self._removed.discard(edit.key)

    def reason(self, edit: Edit) -> str | None:
        if not (edit.old and edit.new and (self._renamed or self._reshaped or self._removed)):
            return None
        before, after = self._work.diff.before[edit.old[0]], self._work.diff.after[edit.new[0]]
        causes: set[str] = set()
        old = before.tokens(
            edit.old[1], masks=list(self._masks(before, edit.old[1], False, causes))
        )
        new = after.tokens(edit.new[1], masks=list(self._masks(after, edit.new[1], True, causes)))
        if not _fits(self._respelled(old, causes), self._respelled(new, causes)) or not causes:
            return None
        return f"it only follows the change to `{min(causes)}`"

    @cached_property
    def _members(self) -> tuple[dict[str, str], set[str]]:
        """For receivers of unknown type: the names of renamed members, and of reshaped ones."""
        renamed = {_leaf(old): _leaf(new) for old, new in self._renamed.items() if "." in old[1]}
        return renamed, {_leaf(key) for key in self._reshaped if "." in key[1]}

    def _respelled(self, tokens: list[str], causes: set[str]) -> list[str]:
        renamed = self._members[0]
        for index, token in enumerate(tokens):
            if token in renamed and index and tokens[index - 1] in (".", "?."):
                causes.add(token)
                tokens[index] = renamed[token]
        return tokens

    def _masks(
        self, version: Version, owner: str, at_head: bool, causes: set[str]
    ) -> Iterator[Hole]:
        for reference in version.facts.references:
            if reference.owner == owner:
                yield from self._reference_masks(version, reference, at_head, causes)
        local = (
            item for item in version.facts.imports if item.owner == owner and item.use != "call"
        )
        for span, items in groupby(local, lambda item: (item.start, item.end)):
            if span not in version.linkage:
                values = [
                    (item, version.graph.names.evaluate(version.path, imported(item)))
                    for item in items
                ]
                if any(
                    self._identity(value, at_head) or self._is_removed(value, at_head)
                    for _, value in values
                ):
                    causes.add(values[0][0].alias)
                    kept = (
                        self._identity(v, at_head) or f"{i.module}:{i.name}:{i.alias}"
                        for i, v in values
                        if not self._is_removed(v, at_head)
                    )
                    yield Hole(*span, tuple(sorted(kept)))

    def _is_removed(self, value: Value, at_head: bool) -> bool:
        return not at_head and _named(value) in self._removed

    def _identity(self, value: Value, at_head: bool) -> str | None:
        """One token for a renamed symbol, whichever of its names it goes by."""
        key = _named(value)
        if at_head:
            return f"\0{symbol_id(*key)}" if key in self._new_names and key else None
        return f"\0{symbol_id(*self._renamed[key])}" if key in self._renamed else None

    @cached_property
    def _new_names(self) -> set[Key]:
        return set(self._renamed.values())

    def _reference_masks(
        self, version: Version, reference: Reference, at_head: bool, causes: set[str]
    ) -> Iterator[Hole]:
        expr, graph = reference.expr, version.graph
        values = graph.names.trace(version.path, expr)
        chain = _chain(version, reference)
        nodes = dict(zip(range(len(expr) - 1, 0, -1), chain, strict=False))
        successors = self._work.diff.successors
        called = {
            use.position
            for use in graph.uses(version.path, reference)
            if use.is_call
            and (use.target if at_head else successors.get(use.target, use.target))
            in self._reshaped
        }
        for position, node in nodes.items():
            value = values[position - 1] if position <= len(values) else values[-1]
            if position < reference.written and not facts.is_alias(expr[: position + 1]):
                continue  # it stands where the local variable was assigned
            is_guess = isinstance(value, Unknown) and position > 1
            name = self._members[0].get(expr[position], expr[position])
            if position <= len(values) and self._is_removed(value, at_head):
                causes.add(expr[position])
                yield Hole(*_statement(version, node).byte_range, (_ANYTHING,))
            elif position <= len(values) and (token := self._identity(value, at_head)):
                causes.add(expr[position])
                is_qualified = all(isinstance(v, Module) for v in values[: position - 1])
                named = node if is_qualified or not node.child_count else node.children[-1]
                yield Hole(*named.byte_range, (token,))
            is_called = position + 1 in nodes and facts.is_call(expr[position + 1])
            if is_called and (position in called or (is_guess and name in self._members[1])):
                causes.add(expr[position] if facts.is_name(expr[position]) else name)
                yield from _argument_masks(version, nodes[position + 1])


def _named(value: Value) -> Key | None:
    """An instance is not its class."""
    return None if isinstance(value, Object) else key_of(value)


def _leaf(key: Key) -> str:
    return key[1].rpartition(".")[2]


def _chain(version: Version, reference: Reference) -> list[Node]:
    """The node of each step of a reference, from the last step back to the first name."""
    node = version.tokenizer.parsed.root.descendant_for_byte_range(reference.start, reference.end)
    found: list[Node] = []
    while node is not None and len(found) < len(reference.expr):
        if node.type not in _SEE_THROUGH:
            found.append(node)
        node = operand(node)
    return found


def _statement(version: Version, node: Node) -> Node:
    """The statement around a node or, if that has a body, the part of its header that holds it."""
    containers = version.tokenizer.CONTAINERS
    part = node
    while (outer := node.parent) is not None and outer.type not in containers:
        part, node = node, outer
    return part if (OPEN + node.type).startswith(_COMPOUND) else node


def _argument_masks(version: Version, call: Node) -> Iterator[Hole]:
    """The arguments may change, but not the code of a function that is written among them."""
    tokenizer = version.tokenizer
    for arguments in (part for part in call.children[1:] if part.type in tokenizer.ARGUMENTS):
        kept: list[str] = []
        pending = [arguments]
        while pending:
            node = pending.pop()
            if node.type in tokenizer.FUNCTION_LITERALS:
                kept += tokenizer.tokens(*node.byte_range)
            else:
                pending += reversed(node.named_children)
        yield Hole(*arguments.byte_range, tuple(kept))


def _fits(pattern: list[str], tokens: list[str]) -> bool:
    positions = {0}
    for wanted in pattern:
        if wanted == _ANYTHING:
            positions |= {_after_one(tokens, at) for at in positions}
        else:
            positions = {at + 1 for at in positions if at < len(tokens) and tokens[at] == wanted}
            if not positions:
                return False
    return len(tokens) in positions


def _after_one(tokens: list[str], start: int) -> int:
    """Where the simple statement or expression that begins at `start` ends."""
    if start >= len(tokens) or tokens[start] == CLOSE or tokens[start].startswith(_COMPOUND):
        return start
    depth = 0
    for index in range(start, len(tokens)):
        depth += tokens[index].startswith(OPEN) - (tokens[index] == CLOSE)
        if depth <= 0:
            return index + 1
    return start
