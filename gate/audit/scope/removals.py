"""What has to go when a symbol is removed: its uses, and the code that is there only for them."""

from collections.abc import Iterator

from gate.audit.scope.marks import Marked
from gate.syntax import shapes
from gate.syntax.parts import Part

_CLAUSES = ("_clause", "_case", "_block")  # how the kinds end that continue a statement


class Removals:
    """Says of each part of the old code whether it may go, and what may be left of it."""

    def __init__(self, old: Marked, vanished: set[str]) -> None:
        """`vanished` are the names that the new code lacks."""
        self._old = old
        self.uses = dict(old.removed)
        self._holders: set[Part] = set()
        self._gone: dict[Part, bool] = {}
        for use in old.removed:
            self._holders.update(use.ancestors())
        for use in old.removed:
            binding = shapes.binding(statement := shapes.statement_around(use))
            name = binding and binding.name
            if name and name.text in vanished and self.is_gone(statement):
                self.add_variable(name)

    def add_variable(self, declared: Part) -> None:
        """A variable or parameter that goes takes its uses with it."""
        for name in self._old.code.names():
            if name.text == declared.text and not shapes.is_member(name):
                self.uses[shapes.qualified(name)] = name
                self._holders.update(name.ancestors())
        self._gone.clear()

    def is_gone(self, part: Part) -> bool:
        if part not in self._gone:
            is_touched = part in self.uses or part in self._holders
            self._gone[part] = is_touched and self._is_gone(part)
        return self._gone[part]

    def kept_of(self, use: Part) -> list[Part]:
        """What is written in a use, and is no part of it: earlier calls, a tag's content."""
        before = shapes.receiver(self.uses[use])
        lists = (p for p in before.walk() if p.kind in shapes.ARGUMENT_LISTS) if before else ()
        kept = [before] if before and any(map(shapes.items, lists)) else []
        kept += use.children[1:] if use.kind == "jsx_element" else []
        return [part for part in kept if not (self.is_gone(part) or shapes.is_inert(part))]

    def remains(self, part: Part) -> Iterator[list[Part]]:
        """Each way in which what a part holds may take its place."""
        if part not in self.uses and part not in self._holders:
            return
        if part in self.uses:
            yield self.kept_of(part) or [part]
            for function in shapes.outermost(part.children, shapes.FUNCTIONS):
                yield from (_statements(body) for body in function.children if body.is_block)
        elif part.kind in shapes.OPERATIONS | shapes.CHOICES and not _is_comparison(part):
            operands = part.children[::2]
            left = [operand for operand in operands if not self.is_gone(operand)]
            condition = operands[1] if part.has("if") else operands[0]
            if len(left) == 1 and not (part.kind in shapes.CHOICES and left == [condition]):
                yield left
            elif part.kind in shapes.CHOICES and len(left) < len(operands):
                yield from ([branch] for branch in left if branch is not condition)
        elif shapes.is_conditional(part) or shapes.is_enclosing(part):
            header, bodies = _split(part)
            if self._is_all_gone(header):
                yield from (_statements(body) for body in bodies)
            elif not header and bodies[1:] and all(map(self.is_gone, bodies[1:])):
                yield _statements(bodies[0])  # a `try` that is left with no handler
        elif part.kind == "expression_statement" or len(shapes.items(part)) == 1:
            for rest in self.remains(shapes.items(part)[0]):
                yield from [rest] if rest and all(map(shapes.is_statement, rest)) else []
                yield from [rest] if part.kind == "parenthesized_expression" else []

    def _is_gone(self, part: Part) -> bool:
        if part in self.uses:
            return not self.kept_of(part)
        if shapes.is_conditional(part) or shapes.is_enclosing(part):
            header, bodies = _split(part)
            if shapes.is_enclosing(part):
                return bool(bodies) and self.is_gone(bodies[0])
            is_only_branch = len(bodies) < 2 or part.kind in shapes.CASES
            return (is_only_branch and self._is_all_gone(header)) or (
                bool(bodies) and all(map(self.is_gone, bodies))
            )
        inner = shapes.items(part)
        if part.kind in shapes.FUNCTIONS:
            return self.is_gone(part.children[-1])
        if part.is_block:
            return all(map(self.is_gone, inner))
        if part.kind in shapes.COLLECTIONS | shapes.CHOICES:
            return self._is_all_gone(inner[1:] if part.kind in shapes.TAGS else inner)
        if part.kind in shapes.OPERATIONS and not _is_comparison(part):
            return self._is_all_gone(inner)
        first = next((child for child in inner if child.names()), part)
        is_led = part.kind in shapes.ASSIGNMENTS | shapes.ENTRIES or shapes.is_call(part)
        if is_led and first is not part and self.is_gone(first):
            return True
        if part in self._old.own_calls and any(map(shapes.is_call, self._uses_in(part))):
            return False  # it was given the result, and does work of its own
        others = [child for child in inner if not self.is_gone(child)]
        return len(others) < len(inner) and not any(
            child in self._holders or shapes.has_call(child) or child.is_block for child in others
        )

    def _is_all_gone(self, parts: list[Part]) -> bool:
        rest = [part for part in parts if not self.is_gone(part)]
        return len(rest) < len(parts) and all(map(shapes.is_inert, rest))

    def _uses_in(self, part: Part) -> Iterator[Part]:
        return (each for each in part.walk() if each in self.uses)


def _is_comparison(part: Part) -> bool:
    return part.kind == "comparison_operator" or part.has(*shapes.COMPARISONS)


def _split(statement: Part) -> tuple[list[Part], list[Part]]:
    """What decides whether a statement's bodies run, and those bodies."""
    header: list[Part] = []
    bodies: list[Part] = []
    for child in statement.children:
        is_body = child.is_block or child.kind.endswith(("else_clause", "elif_clause", "if_clause"))
        is_later = bool(header) and child.kind.endswith(("_statement", "if_expression"))
        if child.kind and (is_body or is_later or bodies):
            bodies.append(child)
        elif child.names():
            header.append(child)
    if statement.kind in shapes.CASES:
        return header[:1], [*header[1:], *bodies]
    is_loop = statement.has("in", "of", "as", ":") and statement.kind.startswith(("for", "enh"))
    # A loop's own variable goes with it.
    return (header[:1] if statement.has("as") else header[-1:]) if is_loop else header, bodies


def _statements(body: Part) -> list[Part]:
    """Those of a block, or of the block in an `else`."""
    while not body.is_block and body.kind.endswith(_CLAUSES) and body.children[0].text == "else":
        body = body.children[-1]
    return shapes.items(body) if body.is_block else [body]
