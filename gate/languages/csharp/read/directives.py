"""Reading every branch of an `#if`. The grammar alone would pass over all but the first."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gate.support.text import from_bytes
from gate.syntax import trees
from gate.syntax.trees import Parsed, Span

_TEXT = (
    rb"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|'(?:\\.|[^'\\\n])'"
    rb'|(?P<quotes>"{3,})(?s:.*?)(?:(?P=quotes)|\Z)|@\$?"(?:""|[^"])*"?|"(?:\\.|[^"\\\n])*"?'
)
_DIRECTIVE = re.compile(rb"^[ \t]*(?P<line>#[ \t]*(?P<word>\w*)(?P<rest>[^\n]*))|" + _TEXT, re.M)
_BLANK = bytes(byte if byte == 10 else 32 for byte in range(256))
_LONGEST_CONDITION, _LOOK_BACK = 500, 600
# The grammar takes these for keywords even where they are names.
_AS_NAME = re.compile(rb"\ba(?=(?:sync|wait)\s*[),;.:=?&|\]])")
_LATER_BRANCHES = (b"elif", b"else")


class Branch(NamedTuple):
    """The text under one `#if`, `#elif` or `#else`."""

    start: int
    end: int
    condition: str  # for an `#else`, the opposite of the one before
    group: int  # where its `#if` stands


class Conditionals:
    """The branches of a parsed file, and those of them that the grammar was not shown."""

    def __init__(self, parsed: Parsed) -> None:
        self._source = parsed.source
        self._branches = scan(parsed.source)[1] if parsed.masked else []
        self._unread = sorted({(b.start, b.end) for b in self._branches} & set(parsed.masked))

    def is_conditional(self, start: int, end: int) -> bool:
        """Whether some of a range is there in only some builds."""
        return any(start < branch.start < end for branch in self._branches)

    def hides(self, start: int, end: int) -> bool:
        """Whether a branch that was not read begins in a range."""
        return any(start <= at < end for at, _ in self._unread)

    def notes(self) -> dict[str, Any]:
        """What the lookup needs to know of them, for `Outline.own`."""
        hidden = b" ".join(self._source[start:end] for start, end in self._unread)
        text = from_bytes(self._source) if self._branches else ""
        return {
            "conditions": [(b.start, b.end, b.condition) for b in self._branches],
            "defines": re.findall(r"(?m)^\s*#\s*define\s+(\w+)", text),
            "unread": sorted(set(re.findall(r"\w+", from_bytes(hidden)))),
        }


def parse(source: bytes) -> Parsed:
    """Parse with the directives masked, and with as few of the branches as will do."""
    lines, branches = scan(source)
    dead = [(b.start, b.end) for b in branches if b.condition.lower() in ("false", "0", "!(true)")]
    attempts = []
    for unread in _choices(source, [b for b in branches if (b.start, b.end) not in dead]):
        masked, text = sorted([*lines, *dead, *unread]), bytearray(_AS_NAME.sub(b"_", source))
        for start, end in masked:
            text[start:end] = source[start:end].translate(_BLANK)
        root = trees.parser_for("csharp").parse(trees.decodable(bytes(text))).root_node
        attempts.append(Parsed(source, root, tuple(masked)))
        if not root.has_error:
            return attempts[-1]
    return min(attempts, key=_damaged_bytes)


def _damaged_bytes(parsed: Parsed) -> int:
    return sum(end - start for start, end in trees.damage(parsed.root, frozenset({"block"})))


def scan(source: bytes) -> tuple[list[Span], list[Branch]]:
    """Every directive, and the branches that they make."""
    lines: list[Span] = []
    branches: list[Branch] = []
    opened: list[Branch] = []
    for found in _DIRECTIVE.finditer(source) if b"#" in source else ():
        if found["line"] is None:
            continue
        word, start = found["word"], found.start("line")
        # A comment after it is left to be read as one.
        is_message = word in (b"", b"region", b"endregion", b"error", b"warning", b"line")
        rest = found["rest"] if is_message else found["rest"].partition(b"//")[0]
        lines.append((start, found.start("rest") + len(rest)))
        group, condition = start, rest.strip().decode(errors="replace")
        if opened and word in (*_LATER_BRANCHES, b"endif"):
            branches.append(opened.pop()._replace(end=start))
            group, condition = branches[-1].group, condition or f"!({branches[-1].condition})"
        if word in (b"if", *_LATER_BRANCHES):
            opened.append(Branch(found.end(), len(source), condition[:_LONGEST_CONDITION], group))
    return lines, sorted(branches + opened)


def _choices(source: bytes, branches: list[Branch]) -> Iterator[list[Span]]:
    """Which branches to leave out: the rivals of a fragment; none; then all but the first."""
    firsts = {branch.group: branch for branch in reversed(branches)}
    later = [branch for branch in branches if firsts[branch.group] != branch]
    shared = {branch.group for branch in later}
    split = {
        b.group for b in branches if b.group in shared and _is_fragment(source[b.start : b.end])
    }
    split |= {group for group in shared if _interrupts(source, group)}
    tried = []
    for groups in (split, set(), shared):
        if groups not in tried:
            tried.append(groups)
            yield [(branch.start, branch.end) for branch in later if branch.group in groups]


def _is_fragment(text: bytes) -> bool:
    """Whether it is less than whole statements, members, attributes or entries of a list."""
    code = _bare(text)
    is_balanced = all(code.count(pair[:1]) == code.count(pair[1:]) for pair in (b"()", b"{}"))
    continues = code.startswith((b"=", b".", b"?", b":", b"else"))
    return continues or not is_balanced or code[-1:] not in b";}],"


def _interrupts(source: bytes, at: int) -> bool:
    """Whether the code before a place is in the middle of a statement."""
    start = source.rfind(b"\n", 0, max(0, at - _LOOK_BACK)) + 1
    return _bare(source[max(start, at - 2 * _LOOK_BACK) : at])[-1:] not in b";{}],(:"


def _bare(text: bytes) -> bytes:
    """Code without its comments and directives, and with a digit for each string."""
    return _DIRECTIVE.sub(lambda m: b"" if m[0].lstrip()[:1] in b"#/" else b"0", text).strip()
