"""A file as the grammar gets it: no comments, directives or text in strings, at the same offsets.

The branches of an `#if` follow each other as plain code. Where they cannot, because each holds
part of one statement, only one is kept.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gate.syntax.trees import Span

COMMENT = rb"/\*(?s:.*?)(?:\*/|\Z)|//(?>[^\\\n]|\\(?s:.)?)*+"
LITERAL = (
    rb'"(?:(?<=\bR")|(?<=\b[LuU]R")|(?<=\bu8R"))'
    rb'(?P<fence>[^\s()\\"]{0,16})\((?s:.*?)(?:\)(?P=fence)"|\Z)'
    rb'|"(?>[^"\\\n]|\\(?s:.))*+"'
    rb"|'(?:(?<![0-9A-Fa-f]')|(?<=u8')|(?<=case'))(?:[^'\\\n]|\\.){1,12}'"
)
_DIRECTIVE = rb"""#(?>[^\n\\/"']++|\\[ \t]*\n|%s|"(?>[^"\\\n]|\\(?s:.))*+"|'\\?.'|.)*+""" % COMMENT
_NOT_CODE = re.compile(b"|".join((COMMENT, LITERAL, _DIRECTIVE)))
_NOT_WORDS = re.compile(b"|".join((COMMENT, LITERAL, rb"\\[ \t]*\n")))
_KEYWORD = re.compile(rb"#\s*(\w*)")
_BLANKS = bytes(byte if byte == 10 else 32 for byte in range(256))
_ABSENT = re.compile(rb"#\s*(?:ifndef\s+|if\s*!\s*defined[\s(]+)(\w+)[\s)]*")
_CONSTANT = re.compile(rb"#\s*(?:el)?if[\s(]+(0|1|false|true)[\s)]*")


class Directive(NamedTuple):
    """One preprocessor line, with its continuations."""

    keyword: str
    start: int
    end: int
    code: bytes  # without its comments, and what its strings hold


@dataclass
class Preprocessed:
    """A file's code as the grammar gets it, and what was taken out."""

    code: bytes = b""
    directives: list[Directive] = field(default_factory=list)  # those that are not under `#if 0`
    conditional: list[Span] = field(default_factory=list)
    hidden: list[Span] = field(default_factory=list)  # branches that gave way to another
    guard: int | None = None  # where the include guard is defined


def blank(text: bytes) -> bytes:
    return text.translate(_BLANKS)


def _emptied(found: re.Match[bytes]) -> bytes:
    text = found[0]
    if text[0] not in b"\"'":
        return blank(text)
    if text[0] == ord("'"):
        return b"'c'".ljust(len(text))
    return b'""' + blank(text[2:]) if b"\n" in text else b'"%s"' % blank(text[2:])


@lru_cache(maxsize=4)
def preprocess(source: bytes) -> Preprocessed:
    directives: list[Directive] = []

    def hide(found: re.Match[bytes]) -> bytes:
        if found[0][0] == ord("#"):
            code = _NOT_WORDS.sub(_emptied, found[0])
            keyword = (_KEYWORD.findall(code) or [b""])[0].decode()
            directives.append(Directive(keyword, found.start(), found.end(), code))
        return _emptied(found)

    code = bytearray(_NOT_CODE.sub(hide, source))
    result, dead = Preprocessed(), []
    groups: list[list[Directive]] = []
    guard = _guard(directives, code)
    for directive in directives:
        if directive.keyword.startswith("if"):
            groups.append([directive])
        elif groups and directive.keyword.startswith(("el", "endif")):
            groups[-1].append(directive)
            if directive.keyword == "endif" and (group := groups.pop())[0] is not guard[0]:
                dead += _choose(group, code, result)
    result.code, result.guard = bytes(code), guard[1]
    result.directives = [d for d in directives if not any(a <= d.start < b for a, b in dead)]
    return result


def _guard(directives: list[Directive], code: bytearray) -> tuple[Directive | None, int | None]:
    """The `#ifndef` of an include guard, and the place of its `#define`."""
    opening = next((i for i, d in enumerate(directives) if d.keyword.startswith("if")), None)
    if opening is None or len(directives) < opening + 3:
        return None, None
    test, define, following = directives[opening : opening + 3]
    name, words = _ABSENT.fullmatch(test.code), define.code[1:].split()
    if not name or words[:2] != [b"define", name[1]] or words[2:] not in ([], [b"1"]):
        return None, None
    is_default = following.keyword == "endif" and not code[define.end : following.start].strip()
    return (None, None) if is_default or code[: test.start].strip() else (test, define.start)


def _choose(group: list[Directive], code: bytearray, result: Preprocessed) -> list[Span]:
    """Blank the branches of one `#if` that cannot be read. Returns those that are never taken."""
    live: list[Span] = []
    dead: list[Span] = []
    is_settled = False
    for index, directive in enumerate(group[:-1]):
        constant = _CONSTANT.fullmatch(directive.code)
        is_false = constant is not None and constant[1] in (b"0", b"false")
        (dead if is_false or is_settled else live).append((directive.end, group[index + 1].start))
        is_settled |= not is_false and (constant is not None or directive.keyword == "else")
    if len(live) > 1 or not is_settled:
        result.conditional += live
    hidden = _giving_way(live, code, group[0].start)
    result.hidden += hidden
    for start, end in (*dead, *hidden):
        code[start:end] = code[start:end].translate(_BLANKS)
    return dead


def _giving_way(branches: list[Span], code: bytearray, opening: int) -> list[Span]:
    """Where branches cannot follow each other, all but one."""
    texts = {span: text for span in branches if (text := code[span[0] : span[1]].strip())}
    if len(texts) < 2:
        return []
    pairs = ((text, pair) for text in texts.values() for pair in (b"{}", b"()"))
    if any(text.count(pair[0]) != text.count(pair[1]) for text, pair in pairs):
        return list(texts)[1:]  # another `#if` closes what the first branch opens
    is_governed = code[max(0, opening - 200) : opening].rstrip().endswith((b")", b"do"))
    are_whole = all(t[-1] in b";}," and not re.match(rb"else\b|[{=]", t) for t in texts.values())
    kept = max(texts, key=lambda span: texts[span].count(b";"))
    return [] if are_whole and not is_governed else [span for span in texts if span != kept]


def words_only(text: bytes) -> bytes:
    """Some source without its comments, and what its strings hold."""
    return _NOT_WORDS.sub(_emptied, text)
