"""The paths that routes serve and that requests ask for, and whether one fits the other."""

import re
from functools import cached_property
from typing import NamedTuple

HOLE = "\0"  # stands for text that could not be read
ORIGIN = "\1"  # the same, where its name suggests the address of a server
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
ANY = "*"

# Each framework's spelling of a parameter, and the one that they become.
_REST, _OPTIONAL, _NUMBER, _UUID, _ONE = "{*}", "{?}", "{#}", "{=}", "{}"
_PARAMETER = re.compile(
    r"\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>/]*>|\[\[?[^][/]+\]\]?|(?<![^/.-]):\w+(?:\([^()]*\))?[?*+]?|\*+\w*"
)
_IS_REST = re.compile(r"^\{?\*|\.\.\.|^<path:|:path\}|:\.[*+]\}|^:\w+[*+]$")
_IS_NUMBER = re.compile(r"^<int:|:(int|long)\b|\\d\+|\[0-9\]\+")
_EXPRESSIONS = {
    _ONE: "[^/]+",
    _NUMBER: f"[-0-9{HOLE}]+",
    _UUID: f"[-0-9a-fA-F{HOLE}]+",
    _OPTIONAL: "[^/]*",
    _REST: ".*",
    HOLE: ".*",
}
_PIECE = re.compile(r"(/?(?:\{[*?#=]?\}|\0))")
_GROUP = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_LOCAL = re.compile(
    r"(?:https?:)?//(?:[\w\0\1-]+|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|[\w.-]+\.(?:localhost|test))"
    r"(?::[\d\0\1]*)?(?=/|$)"
)


class Asked(NamedTuple):
    """The path of a request, with a `HOLE` for each value that is put into it."""

    path: str
    has_base: bool = False  # an address that could not be read comes first, and may hold a prefix

    def __str__(self) -> str:
        return self.path.replace(HOLE, "{}") or "/"


class Pattern:
    """The paths that a route serves. Slashes at the end do not count."""

    def __init__(self, written: str, ignores_case: bool = False) -> None:
        self.written = "/" + "/".join(filter(None, written.replace(ORIGIN, HOLE).split("/")))
        self.key = _PARAMETER.sub(_parameter, self.written).rstrip("/")
        self.ignores_case = ignores_case
        self.is_read = HOLE not in self.key
        self.is_catch_all = self.key.endswith(_REST)

    def fits(self, path: str) -> bool:
        return self._expression.fullmatch(path) is not None

    def fits_end(self, path: str) -> bool:
        """Whether the path fits once some first segments of the pattern are put before it."""
        segments = self.key.split("/")
        starts = ("/".join(segments[:count]) for count in range(1, len(segments)))
        return any(self.fits(_PIECE.sub("/0", start) + path) for start in starts)

    @cached_property
    def rank(self) -> tuple[int, ...]:
        """Of two patterns that fit, the lower is the more exact."""
        return tuple(
            3 if _REST in each else 2 if _ONE in each else int("{" in each)
            for each in self.key.split("/")
        )

    @cached_property
    def words(self) -> list[str]:
        return re.findall(r"\w+", self.key, re.ASCII)

    @cached_property
    def _expression(self) -> re.Pattern[str]:
        pieces = []
        for piece in _PIECE.split(self.key):
            bare = piece.removeprefix("/")
            if bare not in _EXPRESSIONS:
                pieces.append(re.escape(piece))
            elif bare == piece or bare in (_ONE, _NUMBER, _UUID):
                pieces.append(piece.replace(bare, _EXPRESSIONS[bare]))
            else:
                pieces.append(f"(?:/{_EXPRESSIONS[bare]})?")
        return re.compile("".join(pieces), re.IGNORECASE if self.ignores_case else 0)


def _parameter(found: re.Match[str]) -> str:
    if _IS_REST.search(found[0]):
        return _REST
    if found[0] == "{$}":
        return ""
    if re.search(r"\?\}?$|^\{\w+=", found[0]):
        return _OPTIONAL
    if re.search(r"^<uuid:|:[gu]uid\b", found[0]):
        return _UUID
    return _NUMBER if _IS_NUMBER.search(found[0]) else _ONE


def from_regex(expression: str) -> str:
    """A route that is written as a regular expression, in the form of the others."""

    def parameter(group: re.Match[str]) -> str:
        if re.search(r"[>(]\.[*+]\)", group[0]):
            return "<path:rest>"
        return "<int:value>" if re.search(r"[>(](\\d|\[0-9\])[+{]", group[0]) else "<value>"

    text = _GROUP.sub(parameter, expression.removeprefix("^").removesuffix("$"))
    text = text.replace("/?", "/").replace("\\.", ".").replace("\\-", "-")
    return HOLE if re.search(r"[][\\*+?|{]", text) else text


def asked(url: str, is_relative: bool = False) -> Asked | None:
    """None for another host's URL, and for one whose path cannot be read."""
    url = re.sub(r"\{\w+\}", HOLE, re.split(r"[?#]", url)[0])
    has_base = url.startswith(f"{ORIGIN}/")
    if local := _LOCAL.match(url):
        url = url[local.end() :] or "/"
    elif "://" in url or url.startswith("//"):
        return None
    url = url[has_base:].replace(ORIGIN, HOLE)
    if not (url.startswith("/") or (is_relative and re.match(r"\w[^ ]*$", url))):
        return None
    segments = list(filter(None, url.split("/")))
    if segments and all(HOLE in segment for segment in segments):
        return None
    return Asked("".join(f"/{segment}" for segment in segments), has_base)


def method_in(word: str) -> str:
    """The method that a name such as `MapGet`, `getJson` or `Method.POST` holds; or ""."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", word)
    named = ("DELETE" if each == "del" else each.upper() for each in words)
    return next((each for each in named if each in METHODS), "")
