"""JSON, YAML and TOML read as keys with values, without their layout or comments."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from gate.support import limits

Key = tuple[str, ...]  # the file as a whole is ()

_DEEPEST = 100
_STRING = r'"(?>[^"\\\n]|\\.)*+"'
_TOML_PART = rf"""(?:[\w-]+|{_STRING}|'[^'\n]*')"""
_TOML_TOKEN = (
    r'(?ms)"""(?>[^"\\]|\\.|"(?!""))*+"{3,5}|' + r"'''.*?'{3,5}|"
    rf"^[ \t]*(\[*)[ \t]*({_TOML_PART}(?>[ \t]*\.[ \t]*{_TOML_PART})*+)[ \t]*[=\]]"
    rf"|{_STRING}|'[^'\n]*'|(#[^\n]*)"
)
# Comments that a tool obeys, and those into which a template writes.
_DIRECTIVE = (
    r"(?i)^#(!|@|:|cloud-config|%|ps1)|\{[{%]|<%|\$imagepolicy|\$kpt|kpt-|@schema|\$schema"
    r"|^\W*(@package|\+[a-z]|(yamllint|eslint|hadolint|shellcheck|tflint|taplo|tombi|ansible-lint)"
    r"[ :-]+(disable|enable|ignore|format|lint|shell)|(renovate|zizmor|checkov|bridgecrew|trivy"
    r"|tfsec|ts|cfn-lint|kics-scan|gitleaks|pragma|fmt|yamlfmt|cspell|ratchet|poutine|vim) ?:)"
    r"|\b(noqa|nosec|nosemgrep|nosonar|(prettier|biome)-ignore|x-release-please|kics-scan"
    r"|yaml-language-server|keep-sorted)\b"
)
# Unquoted, each is more than a string to some reader of YAML 1.1 or 1.2.
_YAML_TYPED = r"(?i)|~|null|true|false|yes|no|on|off|y|n|<<|=|[-+.]*(\d[\w.:+ -]*|inf|nan)"


class Entry(NamedTuple):
    """What one key holds. A table's own keys are entries of their own."""

    line: int
    kind: str  # "table", "list" or "scalar", with any YAML anchor and tag
    items: tuple[str, ...] = ()  # a scalar's value, or a list's items, in a canonical spelling
    directives: tuple[str, ...] = ()

    def is_like(self, other: "Entry") -> bool:
        return self._replace(line=other.line) == other


class Document(NamedTuple):
    """A data file's keys, in the order of its text."""

    entries: dict[Key, Entry]
    is_ordered: bool = True  # the order of a table's keys may matter
    is_lenient: bool = False  # JSON that a strict reader refuses


class _Node(NamedTuple):
    """A parsed value. The children of a list have no names."""

    kind: str
    text: str
    children: list["_Child"]

    def spelling(self) -> str:
        inner = ", ".join(f"{child.name!r}: {child.node.spelling()}" for child in self.children)
        return f"{self.kind}({self.text!r}, {inner})"


class _Child(NamedTuple):
    """A value in a table or a list."""

    name: str
    line: int
    node: _Node


class _Comment(NamedTuple):
    """A comment, and where it begins in the text."""

    start: int
    text: str


@lru_cache(maxsize=16)
def parse(text: str, language: str) -> Document | None:
    """None for what does not parse, or gives one key twice."""
    try:
        return {"json": _json, "toml": _toml, "yaml": _yaml}[language](text.replace("\r\n", "\n"))
    except (ValueError, RecursionError):
        return None


def _json(text: str) -> Document:
    import json

    comments: list[_Comment] = []

    def blanked(found: re.Match[str]) -> str:
        if found[0][0] == "/":
            comments.append(_Comment(found.start(), found[0]))
        return found[1] or re.sub(r"[^\n]", " ", found[0])

    plain = re.sub(rf"({_STRING})|//[^\n]*|/\*(?s:.*?\*/|.*()\Z)", blanked, text)
    plain = re.sub(rf"({_STRING})|,(?=\s*+[\]}}])", blanked, plain)
    if any(each.text[1] == "*" and not each.text.endswith("*/") for each in comments):
        raise ValueError("a comment is not closed")
    breaks = _line_breaks(plain)
    named = (found for found in re.finditer(rf"{_STRING}(\s*:)?", plain) if found[1])
    lines = (bisect_right(breaks, found.start()) + 1 for found in named)

    def node(value: Any, depth: int) -> _Node:
        _check_depth(depth)
        if isinstance(value, tuple):
            pairs = [_Child(name, next(lines), node(each, depth + 1)) for name, each in value]
            return _Node("table", "", pairs)
        if isinstance(value, list):
            return _Node("list", "", [_Child("", 0, node(each, depth + 1)) for each in value])
        return _Node("scalar", repr(value), [])

    # A number is kept as it is written: a float would lose digits.
    value = json.loads(plain, object_pairs_hook=tuple, parse_float=str.encode, parse_int=str.encode)
    return Document(_entries(node(value, 0), text, comments), is_lenient=plain != text)


def _toml(text: str) -> Document:
    value = limits.load_toml(text)
    breaks, comments = _line_breaks(text), []
    lines: dict[Key, int] = {}
    table: Key = ()
    for found in re.finditer(_TOML_TOKEN, text):
        if found[3]:
            comments.append(_Comment(found.start(), found[3]))
        elif found[2] and bool(found[1]) == found[0].endswith("]"):
            parts = tuple(part.strip("\"'") for part in re.findall(_TOML_PART, found[2]))
            key = parts if found[1] else table + parts
            table = parts if found[1] else table
            for size in range(1, len(key) + 1):
                lines.setdefault(key[:size], bisect_right(breaks, found.start()) + 1)

    def node(value: Any, key: Key, line: int) -> _Node:
        _check_depth(len(key))
        if isinstance(value, dict):
            at = {name: lines.get((*key, name), line) for name in sorted(value)}
            pairs = [_Child(n, at[n], node(value[n], (*key, n), at[n])) for n in at]
            return _Node("table", "", pairs)
        if isinstance(value, list):
            return _Node("list", "", [_Child("", 0, node(v, (*key, ""), line)) for v in value])
        return _Node("scalar", repr(value), [])

    return Document(_entries(node(value, (), 1), text, comments), is_ordered=False)


def _yaml(text: str) -> Document:
    """From events, so that no alias is expanded: an anchor's edit is made in one place."""
    import yaml

    try:
        events = list(yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except yaml.YAMLError as error:
        raise ValueError("it is not YAML") from error
    stream: Iterator[Any] = (
        event for event in events if isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent)
    )

    def node(event: Any, depth: int) -> _Node:
        _check_depth(depth)
        if isinstance(event, yaml.AliasEvent):
            return _Node("scalar", f"*{event.anchor}", [])
        marks = f" &{event.anchor} {event.tag}" if event.anchor or event.tag else ""
        if isinstance(event, yaml.ScalarEvent):
            is_typed = not event.style and re.fullmatch(_YAML_TYPED, event.value)
            return _Node(f"scalar{marks}", event.value if is_typed else f"'{event.value}", [])
        is_table, children = isinstance(event, yaml.MappingStartEvent), []
        for inner in stream:
            if issubclass(type(inner), yaml.CollectionEndEvent):
                break
            if is_table and (not hasattr(inner, "value") or inner.anchor or inner.tag):
                raise ValueError("a key is not plain text")
            name, value = (inner.value, next(stream)) if is_table else ("", inner)
            children.append(_Child(name, inner.start_mark.line + 1, node(value, depth + 1)))
        return _Node(f"{'table' if is_table else 'list'}{marks}", "", children)

    documents = [
        _Child(str(number), event.start_mark.line + 1, node(event, 0))
        for number, event in enumerate(stream, 1)
    ]
    root = documents[0].node if len(documents) == 1 else _Node("table", "", documents)
    values = "\n".join(event.value for event in events if isinstance(event, yaml.ScalarEvent))
    marked = (_Comment(found.start(), found[0]) for found in re.finditer(r"(?<!\S)#.*", text))
    comments = [c for c in marked if re.search(_DIRECTIVE, c.text) and c.text not in values]
    return Document(_entries(root, text, comments))


def _check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise ValueError("it is nested too deeply")


def _line_breaks(text: str) -> list[int]:
    return [found.start() for found in re.finditer("\n", text)]


def _entries(root: _Node, text: str, comments: list[_Comment]) -> dict[Key, Entry]:
    entries: dict[Key, Entry] = {}

    def add(key: Key, line: int, node: _Node) -> None:
        if key in entries:
            raise ValueError("a key is given twice")
        is_table = node.kind.startswith("table")
        items = () if is_table else (node.text, *(c.node.spelling() for c in node.children))
        entries[key] = Entry(line, node.kind, items)
        for child in node.children if is_table else ():
            add((*key, child.name), child.line, child.node)

    add((), 0, root)
    obeyed = [each for each in comments if re.search(_DIRECTIVE, each.text)]
    for key, comment in _owners(entries, text, obeyed) if obeyed else ():
        entries[key] = entries[key]._replace(directives=(*entries[key].directives, comment))
    return entries


def _owners(
    entries: dict[Key, Entry], text: str, comments: list[_Comment]
) -> Iterator[tuple[Key, str]]:
    """A comment is about the key on its line, or on the next, or else the one that holds it."""
    keys = sorted(entries, key=lambda key: entries[key].line)
    starts, breaks = [entries[key].line for key in keys], _line_breaks(text)
    rows = text.split("\n")
    code = [row for row, each in enumerate(rows, 1) if not re.match(r"\s*(#|//|/\*|$)", each)]
    following = dict(pairwise([0, *code]))
    for comment in comments:
        line = bisect_right(breaks, comment.start) + 1
        before = code[at - 1] if (at := bisect_right(code, line)) else 0
        about = line if before == line else following.get(before, line)
        key = keys[bisect_right(starts, about) - 1] if before else ()
        # Within a list, its line says which item it is about.
        is_inside = key and entries[key].line != about
        yield key, "".join((comment.text + (rows[about - 1] if is_inside else "")).split())
