"""One version of a symbol's code, with whatever merely follows the declared work masked."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tree_sitter import Node

from gate.audit.diff.version import Version, without_overlaps
from gate.audit.scope.causes import Causes
from gate.graph.values import UNKNOWN, Definition, Module, Unknown, Value, imported
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Reference, Symbol
from gate.syntax.tokens import CLOSE, OPEN, Hole
from gate.syntax.trees import Span, operand, operands

_SEE_THROUGH = ("parenthesized_expression", "non_null_expression")
_TAGS = ("jsx_opening_element", "jsx_self_closing_element")
_BINDINGS = frozenset(
    {"named_expression", "assignment_expression", "augmented_assignment_expression"}
)
_LISTS = ("parameters", "formal_parameters", "argument_list")
_KEYED = ("keyword_argument", "pair", "jsx_attribute", "shorthand_property_identifier")


class Mask(NamedTuple):
    span: Span
    tokens: tuple[str, ...] = ()
    kept: Sequence[Node] = ()  # the parts of it that must stay as they are
    is_wild: bool = False


class Masked:
    def __init__(self, causes: Causes, version: Version, owner: str, is_head: bool) -> None:
        self._causes, self._version, self._owner, self._is_head = causes, version, owner, is_head
        self._tokenizer, self._graph = version.tokenizer, version.graph
        self.followed: set[str] = set()  # the names of what it follows
        self.wildcards: dict[str, list[list[str]]] = {}
        holes: list[Hole] = []
        for mask in sorted(self._masks(), key=lambda mask: mask.span[1] - mask.span[0]):
            inner = without_overlaps(
                [h for h in holes if (h.start, h.end) != mask.span or mask.kept]
            )
            parts = [self._tokenizer.tokens(*node.byte_range, inner) for node in mask.kept]
            tokens = (*mask.tokens, *(token for part in parts for token in part))
            if mask.is_wild:
                tokens = (f"\0*{len(self.wildcards)}",)
                self.wildcards[tokens[0]] = [_without_braces(part) for part in parts]
            holes = [*(h for h in holes if (h.start, h.end) != mask.span), Hole(*mask.span, tokens)]
        self.tokens = version.tokens(owner, masks=holes)

    def _masks(self) -> Iterator[Mask]:
        version, causes = self._version, self._causes
        for reference in version.facts.references:
            if reference.owner == self._owner:
                yield from self._reference(reference)
        own = (i for i in version.facts.imports if i.owner == self._owner and i.use != "call")
        for span, items in groupby(own, lambda item: (item.start, item.end)):
            values = {
                item: self._graph.names.evaluate(version.path, imported(item)) for item in items
            }
            left = {i: v for i, v in values.items() if not causes.is_removed(v, self._is_head)}
            moved = {item: causes.identity(value, self._is_head) for item, value in left.items()}
            if span not in version.linkage and (any(moved.values()) or left != values):
                self.followed.update(item.alias for item in values)
                names = (moved[i] or f"{i.module}:{i.name}:{i.alias}" for i in left)
                yield Mask(span, tuple(sorted(names)))

    def _reference(self, reference: Reference) -> Iterator[Mask]:
        causes, is_head, expr = self._causes, self._is_head, reference.expr
        values = self._graph.names.trace(self._version.path, expr)
        nodes = dict(zip(range(len(expr) - 1, 0, -1), self._chain(reference), strict=False))
        reached: dict[int, set[SymbolId]] = {}
        for use in self._graph.uses(self._version.path, reference):
            reached.setdefault(use.position, set()).add(causes.at_head(use.target, is_head))
        for position, node in nodes.items():
            targets, name = reached.get(position, set()), expr[position]
            value = values[position - 1] if position <= len(values) else UNKNOWN
            calls = [n for at, n in nodes.items() if at > position and facts.is_call(expr[at])]
            masks = list(self._fields(node, calls, targets))
            if causes.is_removed(value, is_head):
                masks.append(self._statement(node))
            elif token := causes.identity(value, is_head):
                is_qualified = all(isinstance(v, Module) for v in values[: position - 1])
                masks += _names(node, token, is_qualified, self._tokenizer.text(node))
            elif (
                name in causes.both_spellings
                and position > 1
                and self._is_known(expr, values, position)
            ):
                # A namesake of what was renamed must keep its name.
                yield Mask(
                    node.children[-1].byte_range if node.child_count else node.byte_range,
                    (f"={name}",),
                )
            is_guess = (
                position > 1 and isinstance(value, Unknown) and isinstance(values[-1], Unknown)
            )
            may_be_reshaped = causes.new_spelling.get(name, name) in causes.reshaped_methods
            if targets & causes.reshaped or (is_guess and may_be_reshaped):
                # A function's attribute may pass its arguments on; a class's is another method.
                passes_on = isinstance(value, Definition) and not self._graph.names.is_class(value)
                following = [
                    nodes.get(position + 1),
                    nodes.get(position + 2) if passes_on else None,
                ]
                masks += self._arguments(node, following, expr[position + 1 :])
            if targets & causes.awaited and position + 1 in nodes:
                masks.append(_awaited(nodes[position + 1]))
            if masks:
                self.followed.add(name if facts.is_name(name) else expr[1])
            yield from masks

    def _is_known(self, expr: facts.Expr, values: list[Value], position: int) -> bool:
        """Whether a step names a symbol of the repository, or something in an outside module."""
        if position <= len(values):
            return isinstance(values[position - 1], Definition)
        bound = self._version.facts.outline.members[""].get(expr[1], facts.OPAQUE)
        return (
            position == 2 and expr[0] == facts.NAME and bound[0] == facts.MODULE and len(bound) == 2
        )

    def _chain(self, reference: Reference) -> Iterator[Node]:
        """The node of each step of a reference, from the last step back to the first name."""
        node = self._version.node_of(reference)
        while node is not None:
            if node.type not in _SEE_THROUGH:
                yield node
            node = operand(node)

    def _arguments(
        self, node: Node, following: list[Node | None], steps: facts.Expr
    ) -> Iterator[Mask]:
        """Those of a call, a JSX tag, a generic type, or a call such as `task.delay(…)`."""
        outer = node.parent
        if outer is not None and outer.type in _TAGS:
            yield from (self._keeping_code(part) for part in operands(outer)[1:])
        elif outer is not None and outer.type == "generic_type":
            yield Mask(outer.byte_range, kept=[node])
        call = next(
            (n for n, step in zip(following, steps, strict=False) if facts.is_call(step)), None
        )
        for part in call.children[1:] if call else ():
            if part.type in self._tokenizer.ARGUMENTS:
                yield self._keeping_code(part)

    def _fields(self, node: Node, calls: list[Node], targets: set[SymbolId]) -> Iterator[Mask]:
        """Where a statement gives a value for a field or parameter that came, went or changed."""
        head_keys = self._causes.keys
        keys = {key for target in targets for key in head_keys.get(target, ())}
        for target in targets if head_keys else ():
            # A function may take, and a component be given, a type whose fields changed.
            named = self._graph.facts(target[0]).named.get(target[1], ())
            words = {word for symbol in named for word in re.findall(r"[\w$]+", symbol.signature)}
            keys.update(k for (_, name), found in head_keys.items() if name in words for k in found)
        pending = self._given_to(node, calls) if keys else []
        while pending:
            part = pending.pop()
            if (
                part.type in _KEYED
                and self._tokenizer.text(operand(part) or part).strip("'\"") in keys
            ):
                yield self._keeping_code(part)
            elif part.type not in self._tokenizer.ARGUMENTS:  # those are another call's
                pending += part.named_children

    def _given_to(self, node: Node, calls: list[Node]) -> list[Node]:
        """The code that supplies values to a function or type that is named here."""
        outer = node.parent
        if calls:
            return [part for call in calls for part in call.children[-1].named_children]
        if outer and (outer.type in _TAGS or outer.type in self._tokenizer.ARGUMENTS):
            return list(outer.named_children)  # as in `partial(f, key=…)`
        return [self._statement_around(node)] if self._version.is_in_type(node) else []

    def _keeping_code(self, node: Node) -> Mask:
        """Anything here may change, but not a function or an assignment that is written in it."""
        return Mask(
            node.byte_range, kept=_outermost(node, self._tokenizer.FUNCTION_LITERALS | _BINDINGS)
        )

    def _statement_around(self, node: Node) -> Node:
        while (
            node.parent
            and node.parent.type not in self._tokenizer.CONTAINERS
            and node.type not in ("decorator", "elif_clause")
            and node.parent.type != "else_clause"
        ):
            node = node.parent
        return node

    def _statement(self, reference: Node) -> Mask:
        statement, tokenizer = self._statement_around(reference), self._tokenizer
        own = self._version.facts.named.get(self._owner, [])
        if any(s.start >= statement.start_byte and s.end <= statement.end_byte for s in own):
            statement = reference = _part_of_definition(reference, own[0])
        nested = _outermost(
            statement, tokenizer.CONTAINERS | tokenizer.FUNCTION_LITERALS | {"elif_clause"}
        )
        bodies = [node.child_by_field_name("body") or node for node in nested]
        apart = [b for b in bodies if not b.start_byte <= reference.start_byte < b.end_byte]
        return Mask(statement.byte_range, kept=apart, is_wild=True)


def _part_of_definition(node: Node, symbol: Symbol) -> Node:
    """The statement is the symbol itself, so only its value, or a part of its header, may go."""
    in_header = node.end_byte <= symbol.body
    first, last = (symbol.start, symbol.body) if in_header else (symbol.body - 1, symbol.end)
    while node.parent and node.parent.start_byte > first and node.parent.end_byte <= last:
        if in_header and node.parent.type in _LISTS:
            break
        node = node.parent
    return node


def _names(node: Node, token: str, is_qualified: bool, text: str) -> Iterator[Mask]:
    """The places that spell a renamed symbol's name."""
    if node.type == "shorthand_property_identifier":  # its key stays as it was
        yield Mask(node.byte_range, (f"{OPEN}pair", text, ":", token, CLOSE))
        return
    yield Mask(
        (node if is_qualified or not node.child_count else node.children[-1]).byte_range, (token,)
    )
    element = node.parent.parent if node.parent and node.parent.type == _TAGS[0] else None
    if element and (closing := element.child_by_field_name("close_tag")):
        yield Mask(closing.byte_range)


def _awaited(call: Node) -> Mask:
    outer = call.parent
    is_awaited = outer is not None and outer.type in ("await", "await_expression")
    return Mask((outer if outer and is_awaited else call).byte_range, kept=[call])


def _outermost(node: Node, kinds: frozenset[str]) -> list[Node]:
    found, pending = [], node.named_children[::-1]
    while pending:
        part = pending.pop()
        if part.type in kinds:
            found.append(part)
        else:
            pending += part.named_children[::-1]
    return found


def _without_braces(body: list[str]) -> list[str]:
    return body[1:-1] if body[:1] == ["{"] else body
