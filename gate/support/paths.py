"""Repository paths and the patterns that select them. The root folder is the empty string."""

import posixpath
import re
from collections.abc import Container, Iterator
from functools import lru_cache

_WILDCARD = re.compile(r"[*?\[]")
_BRACKETED_NAME = re.compile(r"(^|/)\[[^/]*\](/|$)")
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


def as_pattern(text: str) -> str:
    """As `as_typed`, but a glob keeps the slashes that tie it to the root, or to folders."""
    pattern, written = as_typed(text), text.strip().replace("\\", "/")
    if "*" not in pattern and "?" not in pattern:
        return pattern
    is_rooted = written.startswith(("/", "./")) and "/" not in pattern and pattern != "**"
    return "/" * is_rooted + pattern + "/" * written.endswith("/")


def fixed_part(pattern: str) -> str:
    """The names before the first that has a wildcard."""
    found = _WILDCARD.search(pattern)
    return parent(pattern[: found.start()]).lstrip("/") if found else pattern


def longest_literal(pattern: str) -> str:
    """Some text that every path which a pattern covers must hold."""
    return max(re.split(r"[*?/]", pattern.partition("[")[0]), key=len)


def has_wildcard(pattern: str) -> bool:
    return _WILDCARD.search(pattern) is not None


def glob_fault(pattern: str) -> str | None:
    """Why a pattern cannot be used, if it cannot."""
    if escapes(pattern.removeprefix("/") if has_wildcard(pattern) else pattern):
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
    for members in (
        () if _BRACKETED_NAME.search(pattern) else re.findall(r"\[[!^]?([^]/]+)", pattern)
    ):
        for first, last in re.findall("(.)-(.)", members):
            if first > last:
                return f"bad character range {first}-{last}"
    return None


def matches(pattern: str, path: str, existing: Container[str] = ()) -> bool:
    """Whether a file, folder or git-style glob covers `path`. A path that exists is literal.

    `existing` has a submodule as `PATH/`. It is a folder, and stands for all that is in it.
    """
    if is_within(path, pattern):
        return True
    return any(glob.covers(path, existing) for glob in _readings(pattern)) and (
        pattern not in existing
    )


class _Glob:
    """A git-style glob. `fnmatch` takes each name, since no number of stars makes it slow."""

    def __init__(self, pattern: str) -> None:
        from fnmatch import translate

        parts = pattern.removeprefix("/").split("/")
        if "/" not in pattern.removesuffix("/"):  # it matches at any depth
            parts.insert(0, "**")
        if not parts[-1] and parts[-2:-1] == ["**"]:  # every folder there, and no file
            parts[-2:] = ["**", "*", ""]
        self._takes_a_folder = parts[-1] in ("", "*", "**")
        if self._takes_a_folder:
            parts[-1] = "*"
        self._parts = [None if p == "**" else re.compile(translate(p)) for p in parts]

    def covers(self, path: str, existing: Container[str]) -> bool:
        names, taken = path.split("/"), [0]  # the numbers of names that the parts so far can match
        for number, part in enumerate(self._parts, 1):
            if number == len(self._parts) and self._takes_a_folder and taken == [len(names)]:
                return f"{path}/" in existing
            if part is None:
                taken = list(range(taken[0], len(names)))
            else:
                taken = [n + 1 for n in taken if n < len(names) and part.match(names[n])]
            if not taken:
                return False
        return bool(path)


@lru_cache(maxsize=4096)
def _readings(pattern: str) -> list[_Glob]:
    """Brackets are as often a route's folder (`app/[id]/**`) as a character class."""
    if not has_wildcard(pattern):
        return []
    pattern = pattern.rstrip()
    # `fnmatch` has no backslash, and only `!` negates a class.
    as_class = re.sub(r"\\.", _literal, pattern.replace("[^", "[!"))
    as_folder = re.sub(r"\[|\\.", _literal, pattern)
    texts = {as_folder} if _BRACKETED_NAME.search(pattern) else {as_folder, as_class}
    return [_Glob(text) for text in texts]


def _literal(found: re.Match[str]) -> str:
    return _WILDCARD.sub(r"[\g<0>]", found[0][-1])
