"""Finding the strings that a row describes, in one file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.audit.strings.table import Row
from gate.graph.graph import Graph
from gate.support import paths
from gate.support.text import from_bytes, to_bytes

_REMARK = rb"(?m)^[ \t]*[#;].*|[ \t]#[ \t].*|<!--(?s:.*?)-->"
_NOT_CODE = r"comment|content|fragment|heredoc|nowdoc|^text$|raw_string"
_BRACKET = rb"[()]"


class Mention(NamedTuple):
    """A string that names code."""

    row: Row
    path: str
    start: int  # of the whole match
    at: int  # of the name
    name: str
    member: str
    scope: str
    holder: tuple[int, int] | None

    @property
    def identity(self) -> tuple[object, ...]:
        """What stays the same when the text around it moves."""
        return self.row.pattern, self.name, self.member, self.scope


def applies(row: Row, family: str, graph: Graph, path: str) -> bool:
    if not row.files:
        return graph.key(path) is not None and graph.language(path).family == family
    folder = f"/{paths.parent(path)}/"
    return any(
        folder.endswith(f"/{end}") if end.endswith("/") else path.endswith(end)
        for end in row.files.split()
    )


def text_of(graph: Graph, path: str) -> bytes:
    return graph.text(path) if graph.key(path) else to_bytes(graph.snapshot.text(path) or "")


def mentions_in(graph: Graph, path: str, row: Row) -> Iterator[Mention]:
    text = text_of(graph, path)
    if row.sign and not any(to_bytes(word) in text for word in row.sign.split()):
        return
    if not graph.key(path):
        text = re.sub(_REMARK, lambda found: b" " * len(found[0]), text)
    regions = [m.span() for m in re.finditer(to_bytes(row.within), text)] if row.within else None
    pattern = re.compile(to_bytes(row.pattern))
    for first, last in [(0, len(text))] if regions is None else regions:
        for found in pattern.finditer(text, first, last):
            if row.unless and re.search(to_bytes(row.unless), _rest_of_call(text, found.end())):
                continue
            groups = {key: from_bytes(value or b"") for key, value in found.groupdict().items()}
            name, member, scope = (groups.get(key, "") for key in ("name", "member", "scope"))
            holder = found.span("holder") if groups.get("holder") else None
            yield Mention(
                row, path, found.start(), found.start("name"), name, member, scope, holder
            )


def is_code(graph: Graph, mention: Mention) -> bool:
    """False in a comment, in another string, or where the file does not parse."""
    if not graph.key(mention.path):
        return True
    outline, start = graph.facts(mention.path).outline, mention.start
    if outline.skipped or any(first <= start < last for first, last in outline.damage):
        return False
    node = graph.parsed(mention.path).root.descendant_for_byte_range(start, start + 1)
    if node is None or mention.row.in_comments:
        return node is not None and "comment" in node.type
    return not re.search(_NOT_CODE, node.type)


def _rest_of_call(text: bytes, start: int) -> bytes:
    depth = 1
    for bracket in re.compile(_BRACKET).finditer(text, start):
        depth += 1 if bracket[0] == b"(" else -1
        if not depth:
            return text[start : bracket.start()]
    return b""
