"""Repository paths and the patterns that select them. The root folder is the empty string."""

import posixpath
import re
from collections.abc import Callable, Container, Iterator
from functools import lru_cache

_WILDCARD = re.compile(r"[*?\[]")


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
    if pattern.startswith("!"):
        return "`!` does not negate here; list what should match"
    if re.search(r"\{[^{}]*,[^{}]*\}", pattern):
        return "git-style globs have no `{a,b}`; list each pattern"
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

    regexes = [GitIgnoreBasicPattern(re.sub("^#", r"\\#", text)).regex for text in readings]
    # Git's `*` matches a line break in a name; a regular expression's dot does not.
    return lambda path: any(regex and regex.search(path.replace("\n", "\0")) for regex in regexes)
