"""The flat form of a config: a row for each key, whatever the file's format."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

INHERITED = "extends"  # the key of what a config takes from elsewhere
_MOST_ITEMS = 50_000  # YAML aliases can spell far more than the file holds


class Unreadable(ValueError):
    """A config that does not parse."""

    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem)
        self.line = line


class Computed(NamedTuple):
    """A value that only running the config would give."""

    text: str


Scalar = str | int | float | bool | Computed


class Item(NamedTuple):
    """A key, with its parts joined by spaces, and its values."""

    key: str
    values: tuple[Scalar, ...]
    scope: str = ""  # the files or the profile that it is limited to


def joined(prefix: str, part: object) -> str:
    return f"{prefix} {str(part).replace(' ', '_')}".lstrip()


def flattened(data: object, scope_keys: Collection[str]) -> list[Item]:
    """In a list, a table that has one of `scope_keys` applies only to what that key names."""
    items: list[Item] = []
    for item in _walk(data, "", "", scope_keys):
        items.append(item)
        if len(items) > _MOST_ITEMS:
            raise Unreadable(f"it has over {_MOST_ITEMS:,} values")
    return items


def _walk(data: object, key: str, scope: str, scope_keys: Collection[str]) -> Iterator[Item]:
    if isinstance(data, dict):
        if not data:
            yield Item(key, (), scope)
        for part, value in data.items():
            yield from _walk(value, joined(key, part), scope, scope_keys)
    elif isinstance(data, list):
        scalars = tuple(each for each in data if isinstance(each, Scalar))
        if scalars or not data:
            yield Item(key or INHERITED, scalars, scope)
        for each in data:
            if isinstance(each, dict):
                named = next((each[name] for name in scope_keys if name in each), scope)
                for inner in named if isinstance(named, list) else [named]:
                    yield from _walk(each, key, str(inner), scope_keys)
            elif isinstance(each, list):
                yield from _walk(each, key, scope, scope_keys)
    else:
        yield Item(key or INHERITED, (data,) if isinstance(data, Scalar) else (), scope)


def line_of(text: str, *words: str) -> int | None:
    """The line of the last of `words` that is found, each after the one before."""
    at = -1
    for word in filter(None, words):
        found = text.find(word, max(at, 0))
        at = found if found >= 0 else at
    return text.count("\n", 0, at) + 1 if at >= 0 else None
