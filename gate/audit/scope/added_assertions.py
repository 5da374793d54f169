"""Whether a test has only gained assertions, and the new local values that they check."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from gate.audit.diff.version import Version
from gate.syntax.tokens import Hole, words

_ASSERTION = (
    r"(?s)(await\s+|(async\s+)?with\s+)?([\w$]+(\(\))?(\.|::|->))*"
    r"((debug_|static_|prop_|ck_)?[aA]ssert|expect|require\.|verify\(|raises|warns"
    r"|(TEST_|BOOST_|CU_)?(ASSERT|EXPECT|CHECK|REQUIRE))"
    r"|[^\n;{]*\.([sS]hould\w*)\b"
    r"|if [^\n]*\{\s*\w+\.(Error|Fatal|Fail)\w*\([^{}]*\)\s*\}\Z"
)
_BINDING = r"(?:[\w<>\[\]:*&?]+\s+[*&]?)*?(\$?\w+(?:, *\w+)*)(?::[^=\n]+)?\s*:?=(?!=)"
# These change what the rest of the test, or other tests, do.
_SIDE_EFFECT = (
    r"(?i)\b(\w*(skip|xfail|patch|mock|stub|spy|assume|incomplete|inconclusive)\w*|setattr|exit"
    r"|exec|eval|return|expectException\w*|Assert \. (Pass|Ignore))\b(?<!dispatch)"
)


def only_gains_assertions(old: Version, new: Version, name: str) -> bool:
    before = old.tokens(name)
    taken = words(before) | {*old.facts.outline.members[""], *(i.alias for i in old.facts.imports)}
    earlier = Counter(_tokens(old, node) for node in _statements(old, name))
    added: list[Hole] = []
    has_assertion = False
    for node in _statements(new, name):
        found, text = _tokens(new, node), new.tokenizer.text(node)
        if earlier[found]:
            earlier[found] -= 1
            continue
        code = " ".join(token for token in found if token[0] not in "\0'")
        is_assertion, binding = re.match(_ASSERTION, text), re.match(_BINDING, text)
        is_fresh = binding and taken.isdisjoint(re.findall(r"\w+", binding[1]))
        is_inside = added and node.start_byte < added[-1].end
        if (is_assertion or is_fresh) and not (is_inside or re.search(_SIDE_EFFECT, code)):
            added.append(Hole(*node.byte_range))
            has_assertion |= bool(is_assertion)
    return has_assertion and new.tokens(name, masks=added) == before


def _tokens(version: Version, node: Node) -> tuple[str, ...]:
    return tuple(version.tokenizer.tokens(*node.byte_range))


def _statements(version: Version, name: str) -> Iterator[Node]:
    """Those in a symbol, at any depth, in the order of the text."""
    tokenizer = version.tokenizer
    for symbol in version.facts.named[name]:
        pending = [(tokenizer.node_at(symbol.start, symbol.end), False)]
        while pending:
            node, is_statement = pending.pop()
            if node.end_byte <= symbol.start or node.start_byte >= symbol.end:
                continue
            if is_statement and node.start_byte > symbol.start and not tokenizer.is_comment(node):
                yield node
            holds = node.type in tokenizer.CONTAINERS
            pending += [(child, holds) for child in reversed(node.named_children)]
