"""Matching tokens against a pattern in which some statements may have been replaced."""

from collections.abc import Mapping, Sequence

from gate.support.text import word_set
from gate.syntax.tokens import CLOSE, OPEN

Tokens = Sequence[str]

# How the kinds of node that have a body begin, in any grammar.
_HAS_BODY = tuple(
    OPEN + kind
    for kind in word_set(
        """
        if_ for_statement for_in_statement while_ try_ with_ match_ switch_ do_ function
        generator_function arrow_ lambda class method_
        """
    )
)


def fits(pattern: Tokens, tokens: Tokens, wildcards: Mapping[str, list[list[str]]]) -> bool:
    """A wildcard is a statement, given with the bodies nested in it.

    It may go; or give way to one of its bodies; or to another statement with the same bodies.
    """
    positions = {0}
    for wanted in pattern:
        if wanted in wildcards:
            positions |= {end for at in positions for end in _ends(tokens, at, wildcards[wanted])}
        else:
            positions = {at + 1 for at in positions if at < len(tokens) and tokens[at] == wanted}
            if not positions:
                return False
    return len(tokens) in positions


def _ends(tokens: Tokens, start: int, bodies: list[list[str]]) -> list[int]:
    ends = [start + len(body) for body in bodies if list(tokens[start : start + len(body)]) == body]
    end = _after_one(tokens, start)
    rest = list(tokens[start:end])
    for body in bodies:
        at = next((i for i in range(len(rest)) if rest[i : i + len(body)] == body), None)
        if at is None:
            return ends
        # Nothing may be slipped into a body, before or after what it held.
        before, after = rest[at - 1 : at], "".join(rest[at + len(body) :][:1])
        if before == [CLOSE] or (after.startswith(OPEN) and "_clause" not in after):
            return ends
        del rest[at : at + len(body)]
    has_more_bodies = sum(token.startswith(_HAS_BODY) for token in rest) > len(bodies)
    return ends if has_more_bodies else [*ends, end]


def _after_one(tokens: Tokens, start: int) -> int:
    """Where the statement or expression that begins at `start` ends."""
    if start >= len(tokens) or tokens[start] == CLOSE:
        return start
    depth = 0
    for index in range(start, len(tokens)):
        depth += tokens[index].startswith(OPEN) - (tokens[index] == CLOSE)
        if depth <= 0:
            return index + 1
    return start
