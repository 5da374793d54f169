"""Repository paths and the patterns that select them. The root folder is the empty string."""

import posixpath
import re
import warnings
from collections.abc import Callable, Container, Iterator
from functools import lru_cache

_WILDCARD = re.compile(r"[*?\[]")
_STAR = "[^/]*"  # as pathspec writes it
_LONGEST_GLOB = 4096
_MOST_DOUBLE_STARS = 8


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def basename(path: str) -> str:
    return path.rpartition("/")[2]


def stem(path: str) -> str:
    """The file name up to its first dot."""
    return basename(path).partition(".")[0]


def child(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def ancestors(path: str) -> Iterator[str]:
    """The folders above `path`, nearest first, ending with the root."""
    while path:
        path = parent(path)
        yield path


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def join(folder: str, relative: str) -> str:
    """`relative` seen from `folder`. See `escapes` for results outside the repository."""
    joined = posixpath.normpath(posixpath.join(folder, relative))
    return "" if joined == "." else joined


def escapes(path: str) -> bool:
    return path == ".." or path.startswith(("../", "/")) or path[1:3] == ":/"


def as_typed(text: str) -> str:
    """A path as a person wrote it: backslashes, `./` and a leading slash mean nothing."""
    return join("", text.strip().replace("\\", "/").lstrip("/"))


def has_wildcard(pattern: str) -> bool:
    return _WILDCARD.search(pattern) is not None


def glob_fault(pattern: str) -> str | None:
    """Why a pattern cannot be used, if it cannot."""
    if escapes(pattern):
        return "it lies outside the repository"
    if len(pattern) > _LONGEST_GLOB:
        return f"it is over {_LONGEST_GLOB:,} characters"
    if pattern.split("/").count("**") > _MOST_DOUBLE_STARS:
        return f"it has `**` over {_MOST_DOUBLE_STARS} times"
    if pattern.startswith("!"):
        return "`!` does not negate here; list what should match"
    if re.search(r"\{[^{}]*,[^{}]*\}", pattern):
        return "git-style globs have no `{a,b}`; list each pattern"
    if re.search(r"\[:[a-z]+:\]", pattern):
        return "named classes are not supported; write a range, as in `[0-9]`"
    if pattern.count("[") > pattern.count("]"):
        return "it has a `[` with no `]`"
    try:
        _compiled(pattern)
    except (ValueError, re.error) as error:
        return str(error)
    return None


def matches(pattern: str, path: str, existing: Container[str] = ()) -> bool:
    """Whether a file, folder or git-style glob covers `path`. A path that exists is literal."""
    if is_within(path, pattern):
        return True
    return pattern not in existing and _compiled(pattern)(path)


@lru_cache(maxsize=4096)
def _compiled(pattern: str) -> Callable[[str], bool]:
    if not has_wildcard(pattern):
        return lambda path: False
    # Brackets are as often a route's folder (`app/[id]/**`) as a character class.
    readings = {pattern, re.sub(r"([\[\]])", r"\\\1", pattern)}
    if re.search(r"(^|/)\[[^/]*\](/|$)", pattern):
        readings.discard(pattern)
    from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern

    found = (GitIgnoreBasicPattern(re.sub("^#", r"\\#", text)).regex for text in readings)
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # of `[[` and `--`
        regexes = [without_backtracking(regex) for regex in found if regex]
    # Git's `*` matches a line break in a name; a regular expression's dot does not.
    return lambda path: any(regex.search(path.replace("\n", "\0")) for regex in regexes)


def without_backtracking(regex: re.Pattern[str]) -> re.Pattern[str]:
    """A glob's expression, in which `*a*a*a…` does not take exponential time.

    Of the text between two stars in one name, the first occurrence is as good as any other.
    """
    if regex.pattern.count(_STAR) < 3 and "[^" not in regex.pattern.replace("[^/]", ""):
        return regex
    star, bracket = re.escape(_STAR), r"\[\^?\]?(?>[^\]\\]|\\.)*+\]"
    # In git, a class never matches a slash.
    text = re.sub(
        rf"\\.|\[\^/\]|({bracket})", lambda m: m[0] + "(?<!/)" * bool(m[1]), regex.pattern
    )
    one = rf"\\[^/]|{bracket}(?!\*)|\(\?<!/\)|[^\\/()\[|$]"
    between = rf"{star}((?>{one})*+)(?={star})|{one}"
    return re.compile(
        re.sub(between, lambda m: m[0] if m[1] is None else f"(?>{_STAR}?{m[1]})", text)
    )
