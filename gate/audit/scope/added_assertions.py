"""Whether a test has only gained assertions, the local values that they check, or rows."""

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
    r"(?i)\breturn\b|\(\w+ *:=|(?<!client\.)\b((gtest_|importor)?skip\w*|xfail|patch(\.\w+)?|stub"
    r"|spy\w*|(?<=\.)mock|mock(Static|Return|Resolved|Implementation)\w*|assume\w+|markTest\w+|setattr"
    r"|_?exit|exec|eval|expectException\w*|Assert\.(Pass|Ignore|Inconclusive))\s*\("
)
_STRING = r""""(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"""
# What comes just before a table of cases, and a row that is an attribute of its own.
_TABLE = rb"(parametrize\([^][]*|\.each\(\s*|\]struct\s*\{[^{}]*\})\Z"
_ROW = rb"#?\[(InlineData|TestCase|DataRow|TestWith|case)\("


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
        code, binding = re.sub(_STRING, "", text), re.match(_BINDING, text)
        is_assertion = re.match(_ASSERTION, text) or _is_row(new, node)
        is_fresh = binding and taken.isdisjoint(re.findall(r"\w+", binding[1]))
        is_inside = added and node.start_byte < added[-1].end
        if (is_assertion or is_fresh) and not (is_inside or re.search(_SIDE_EFFECT, code)):
            added.append(Hole(*node.byte_range))
            has_assertion |= bool(is_assertion)
    return has_assertion and new.tokens(name, masks=added) == before


def _tokens(version: Version, node: Node) -> tuple[str, ...]:
    return tuple(version.tokenizer.tokens(*node.byte_range))


def _is_row(version: Version, node: Node) -> bool:
    if re.compile(_ROW).match(version.source, node.start_byte):
        return node.type in ("attribute_list", "attribute_item", "attribute_group")
    table = node.parent
    if table is None or table.type not in ("list", "array", "literal_value"):
        return False
    before = version.source[max(0, table.start_byte - 1000) : table.start_byte]
    return re.search(_TABLE, before) is not None


def _statements(version: Version, name: str) -> Iterator[Node]:
    """Those in a symbol, and the rows of its tables, at any depth, in the order of the text."""
    tokenizer = version.tokenizer
    for symbol in version.facts.named[name]:
        pending = [(tokenizer.node_at(symbol.start, symbol.end), False)]
        while pending:
            node, is_statement = pending.pop()
            if node.end_byte <= symbol.start or node.start_byte >= symbol.end:
                continue
            is_own = node.start_byte > symbol.start and not tokenizer.is_comment(node)
            if (is_statement and is_own) or _is_row(version, node):
                yield node
            holds = node.type in tokenizer.CONTAINERS
            pending += [(child, holds) for child in reversed(node.named_children)]
