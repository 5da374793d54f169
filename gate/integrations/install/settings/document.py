"""A settings file in JSON, YAML or TOML."""

import codecs
import json
import tomllib
from collections.abc import Callable
from functools import reduce
from operator import getitem
from typing import Any

import json5
import yaml
from tomlkit.exceptions import TOMLKitError

from gate.integrations.install.edits import Edit, read_bytes
from gate.integrations.install.settings.splice import Place, Splicer
from gate.integrations.install.settings.toml import TomlEditor
from gate.support.errors import GateError
from gate.support.text import encoding_of


class Uneditable(GateError):
    """A settings file that does not parse, or that an edit would harm."""

    def __init__(self, path: str, cause: object) -> None:
        super().__init__(f"{path}: {cause}; correct it, and run this again")


class Document:
    """A settings file, edited in memory. Each edit is read back, and must change nothing else."""

    def __init__(self, path: str, *, blank: bool = False) -> None:
        self.path = path
        self._is_toml = path.endswith(".toml")
        self._is_json = not path.endswith((".toml", ".yaml", ".yml"))
        self._before = None if blank else read_bytes(path)
        data = self._before or b""
        self._encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else encoding_of(data)
        text = data.decode(self._encoding)
        self._newline = "\r\n" if 0 < text.count("\r\n") == text.count("\n") else "\n"
        text = text.replace(self._newline, "\n")
        self._lacks_last_newline = bool(text) and not text.endswith("\n")
        text += "\n" * self._lacks_last_newline
        self.text = self._original = "{}\n" if self._is_json and not text.strip() else text
        try:
            self.values = self._load(self.text)
        except (ValueError, yaml.YAMLError, RecursionError) as error:
            raise Uneditable(path, str(error).replace("<string>:", "line ")) from error

    def table(self, *place: str | int) -> dict[str, Any]:
        """The keys and values at a place; none where there is no such place."""
        return dict(self._collection(place, dict, "a set of keys and values"))

    def items(self, *place: str | int) -> list[Any]:
        return list(self._collection(place, list, "a list"))

    def put(self, place: Place, value: Any) -> None:
        """Add a key, with the tables that lead to it."""
        self._add(place[:-1], {str(place[-1]): value})

    def extend(self, place: Place, values: list[Any]) -> None:
        if values:
            self._add(place, values)

    def replace(self, place: Place, value: str) -> None:
        expected = _copy(self.values)
        _at(expected, place[:-1])[place[-1]] = value
        self._accept(lambda: self._editor().replace(place, value), expected)

    def remove(self, place: Place, keep: int = 0) -> None:
        """Remove a value, and what held nothing else, but for the first `keep` steps to it."""
        while len(place) > keep + 1 and len(_at(self.values, place[:-1])) == 1:
            place = place[:-1]
        expected = _copy(self.values)
        holder = _at(expected, place[:-1])
        del holder[place[-1]]
        if self._is_toml and place[:-1] and holder == []:  # `[[a]]` cannot spell an empty list
            self.remove(place[:-1])
            self.put(place[:-1], [])
        else:
            self._accept(lambda: self._editor().remove(place), expected)

    def drop_comments(self, *comments: str) -> None:
        lines = [line for line in self.text.splitlines(True) if line.strip() not in comments]
        self._accept(lambda: "".join(lines), self.values)

    def edit(self) -> Edit | None:
        """None where nothing has changed. A file that is left with nothing in it is removed."""
        if self.text == self._original:
            return None
        text = self.text.removesuffix("\n" * self._lacks_last_newline)
        data = text.replace("\n", self._newline).encode(self._encoding)
        return Edit(self.path, self._before, None if text.strip() in ("", "{}") else data)

    def _collection(self, place: Place, kind: type, wanted: str) -> Any:
        if not place:
            return self.values
        *above, last = place
        value = self.items(*above)[last] if isinstance(last, int) else self.table(*above).get(last)
        if value is not None and not isinstance(value, kind):
            raise Uneditable(self.path, f"its `{'.'.join(map(str, place))}` is not {wanted}")
        return value or ()

    def _add(self, place: Place, members: dict[str, Any] | list[Any]) -> None:
        present = self.table(*place) if isinstance(members, dict) else self.items(*place)
        if place and isinstance(place[-1], str) and place[-1] not in self.table(*place[:-1]):
            self.put(place, members)
            return
        whole = {**present, **members} if isinstance(members, dict) else [*present, *members]  # type: ignore[dict-item]
        expected: Any = _copy(self.values) if place else whole
        if place:
            _at(expected, place[:-1])[place[-1]] = whole
        self._accept(lambda: self._editor().add(place, members), expected)

    def _editor(self) -> Splicer | TomlEditor:
        return TomlEditor(self.text) if self._is_toml else Splicer(self.text, is_json=self._is_json)

    def _accept(self, edited: Callable[[], str], expected: Any) -> None:
        cause = "gate's entry cannot change alone there, as happens with a YAML alias"
        try:
            text = edited()
            values = self._load(text)
        except (LookupError, ValueError, TOMLKitError, yaml.YAMLError) as error:
            raise Uneditable(self.path, cause) from error
        if values != expected:
            raise Uneditable(self.path, cause)
        self.text, self.values = text, values

    def _load(self, text: str) -> dict[str, Any]:
        if self._is_toml:
            return tomllib.loads(text)
        values = _load_json(text) if self._is_json else yaml.safe_load(text)
        if not isinstance(values, dict | None):
            raise ValueError("it is not a set of keys and values")
        return _copy(values or {})  # type: ignore[no-any-return]


def _load_json(text: str) -> Any:
    try:  # json5 would take seconds over a large ~/.claude.json
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError:
        return json5.loads(text, object_pairs_hook=_without_repeats)


def _without_repeats(pairs: Any) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"it has the key `{key}` twice")
        data[key] = value
    return data


def _at(values: Any, place: Place) -> Any:
    return reduce(getitem, place, values)


def _copy(value: Any) -> Any:
    """Unlike `deepcopy`, this parts what a YAML alias joins."""
    if isinstance(value, dict):
        return {key: _copy(each) for key, each in value.items()}
    return list(map(_copy, value)) if isinstance(value, list) else value
