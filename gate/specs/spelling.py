"""Telling paths and symbols from the words around them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal["path", "symbol"]

_SPAN = re.compile(r"(`+)(.+?)\1")
_URL = re.compile(r"\b[a-z][a-z0-9+]*://\S+")
_PATH_PART = (
    r"(?:[A-Za-z0-9À-ɏ_.*@+$~/\\-]|\{[\w.,/ -]+\}|\[\[?[\w.]+\]\]?(?=[/\\.])|\([\w.-]+\)(?=[/\\]))"
)
_BARE = re.compile(rf"{_PATH_PART}+")
_LOCATION = re.compile(r"(:L?\d+([-\u2013,:]L?\d+)*|#[\w-]+|::.*|:[A-Za-z_][\w.()]*)$")
_ENDING = re.compile(
    r"[\w\])*}]\.[A-Za-z][A-Za-z0-9]{0,9}$|(^|/)\.[a-z][\w.-]+$|(Docker|Make|Gem)file$"
)
_SYMBOL = re.compile(
    r"[@<*&]*((?:[A-Za-z_$][\w$]*(?:\.|::|#|->))*[A-Za-z_$][\w$]*)(\(.*|<.*| ?/?>|:.*| ?=.*)?"
)
_COMPOUND = re.compile(r"[a-z0-9][A-Z]|[A-Za-z0-9]_[A-Za-z]")
_HYPHENATED = re.compile(r"[a-z0-9]+(-[a-z0-9]+)+")  # it may be a file's name, without the ending
_COMMAND = re.compile(
    r"(?<![\w./-])(pytest|python3?|pip|uv|poetry|tox|ruff|mypy|npm|npx|pnpm|yarn|bun|node|tsc|eslint"
    r"|vitest|jest|cargo|mvn|gradle|dotnet|docker|bash|sh|git|grep|rg|curl|go (test|run|build|vet))"
    r"( +(-\S+|run|test|exec|check|\S*[/.]\S+))+"
)


class Found(NamedTuple):
    """A path or a symbol, with its span in a line."""

    start: int
    end: int
    kind: Kind
    text: str


def names_in(line: str) -> Iterator[Found]:
    line = _URL.sub(_blank, line)
    spans = list(_SPAN.finditer(line))
    found = [Found(*span.span(), *name) for span in spans for name in _in_code(span[2])]
    for word in _BARE.finditer(_COMMAND.sub(_blank, _SPAN.sub(_blank, line))):
        text = word[0].rstrip(".")
        if emphasized := re.fullmatch(r"([*_]+)(.+?)\1|\*\*(.+)|(.+\w)\*\*", text):
            text = emphasized[2] or emphasized[3] or emphasized[4]
        if (
            _ENDING.search(text)
            or (re.search(r"\w[/\\]", text) and text.count("/") + text.count("\\") > 1)
            or text.endswith("/")
        ):
            found += [Found(*word.span(), "path", path) for path in alternatives(text)]
        is_telling = _COMPOUND.search(text) or re.match(r"[A-Z]\w+\.\w", text)
        if (is_telling and _SYMBOL.fullmatch(text)) or _HYPHENATED.fullmatch(text):
            found.append(Found(*word.span(), "symbol", text))
    yield from sorted(found)


def _in_code(text: str) -> Iterator[tuple[Kind, str]]:
    """`cart.total` may be a file or a method, and only the repository can say which."""
    text = text.strip()
    path = _LOCATION.sub("", text)
    is_spaced = " " in re.sub(r"\{.*?\}", "", path)
    if is_spaced and re.fullmatch(r"\w[\w.-]*/[\w ./-]+\.\w+", path):
        is_spaced = False  # a name with a space in it, and no command
    if (
        not is_spaced
        and re.fullmatch(r"[\w.*@+$~/\\{},\[\]() -]+", path)
        and "(" not in re.sub(r"\([\w.-]+\)/", "", path)
    ):
        is_path = "/" in path or "\\" in path or _ENDING.search(path)
        yield from (("path", each) for each in alternatives(path) if is_path)
    if symbol := _SYMBOL.fullmatch(text.rpartition("::")[2] if "/" in text else text):
        yield "symbol", re.sub(r"::|#|->", ".", symbol[1])
    elif _HYPHENATED.fullmatch(text):
        yield "symbol", text


def is_entry(name: str) -> bool:
    return bool(re.fullmatch(r"[\w.*@+$/\\{},\[\]()-]+", name) and re.search(r"\w|^\./?$", name))


def alternatives(path: str) -> list[str]:
    """`a/{b,c}.py` is two paths."""
    found = [path.replace("\\_", "_").replace("\\", "/")]
    for _ in range(3):
        groups = ((each, re.search(r"\{([^{}]*,[^{}]*)\}", each)) for each in found)
        found = [
            each[: group.start()] + choice.strip() + each[group.end() :] if group else each
            for each, group in groups
            for choice in (group[1].split(",") if group else [""])
        ][:64]
    return found


def is_compound(word: str) -> bool:
    """Whether a word is made of several, as a name in code is and an ordinary word is not."""
    return _COMPOUND.search(word) is not None


def parts(name: str) -> list[str]:
    """The words of a name, in any style of case."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", name).lower())


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
