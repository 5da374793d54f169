"""Edits to TOML, by tomlkit."""

import difflib
import re
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable

from gate.integrations.install.settings.splice import Place


class TomlEditor:
    """One TOML text. Each method returns the text with one edit made."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._document = tomlkit.parse(text)

    def add(self, place: Place, members: dict[str, Any] | list[Any]) -> str:
        collection = self._at(place)
        is_inline = isinstance(collection, Array | InlineTable)
        if isinstance(members, list):
            for value in members:
                collection.append(_inline(value) if is_inline else value)
        else:
            for key, value in members.items():
                collection[key] = _inline(value) if is_inline else value
        return self._ending_as_before(self._document.as_string())

    def replace(self, place: Place, value: str) -> str:
        self._at(place[:-1])[place[-1]] = value
        return self._document.as_string()

    def remove(self, place: Place) -> str:
        """To tomlkit, the comments above a table belong to the one before, so they are put back."""
        del self._at(place[:-1])[place[-1]]
        old, new = self._text.splitlines(True), self._document.as_string().splitlines(True)
        kept = []
        matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
        for change, old_start, old_end, start, end in matcher.get_opcodes():
            if change != "equal":
                kept += re.findall(r"(?m)^[ \t]*#.*\n+", "".join(old[old_start:old_end]))
            kept += new[start:end]
        return self._ending_as_before("".join(kept))

    def _at(self, place: Place) -> Any:
        document: Any = self._document
        return reduce(getitem, place, document)

    def _ending_as_before(self, text: str) -> str:
        return text.rstrip("\n") + (self._text.removeprefix(self._text.rstrip("\n")) or "\n")


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value
