"""Whether an edit to code that did not parse before it, either, could break anything."""

import re

from gate.audit.diff.version import Version
from gate.support.text import from_bytes

_PROSE = re.compile(rb"""//[^\n]*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.){1,4}'""")
_NAME = re.compile(rb"\b[A-Za-z_]\w*")
_PUNCTUATION = re.compile(rb"(?:\b(\w+)\s*)?\(\s*((?:void\s*)?\))?|[),]")


def is_harmless(old: Version, new: Version) -> bool:
    if not old.facts.outline.damage or len(new.facts.outline.damage) > len(
        old.facts.outline.damage
    ):
        return False
    before, after = (_PROSE.sub(b"0", version.source) for version in (old, new))
    if _imbalance(before) != _imbalance(after):
        return False
    was, now = _shapes(before), _shapes(after)
    old_unread, new_unread = (_shapes(_PROSE.sub(b"0", _unread(v))) for v in (old, new))
    if new_unread - was:
        return False
    lost = {from_bytes(name) for name, _ in old_unread - now}
    graph = new.graph
    return not set(graph.containing(lost, graph.family(new.language.family))) - {new.path}


def _unread(version: Version) -> bytes:
    return b"\n".join(version.source[start:end] for start, end in version.facts.outline.damage)


def _imbalance(code: bytes) -> list[int]:
    return [code.count(pair[:1]) - code.count(pair[1:]) for pair in (b"()", b"[]", b"{}")]


def _shapes(code: bytes) -> set[tuple[bytes, int | None]]:
    """Each name, and each with the number of arguments or parameters that follow it."""
    shapes: set[tuple[bytes, int | None]] = {(name, None) for name in _NAME.findall(code)}
    names: list[bytes] = []
    counts: list[int] = []
    for found in _PUNCTUATION.finditer(code):
        if found[2]:
            shapes.add((found[1] or b"", 0))
        elif b"(" in found[0]:
            names.append(found[1] or b"")
            counts.append(1)
        elif counts and found[0] == b",":
            counts[-1] += 1
        elif counts:
            shapes.add((names.pop(), counts.pop()))
    return {shape for shape in shapes if shape[0]}
