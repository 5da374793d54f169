"""Editing another program's settings file, and keeping all else in it."""

import codecs
import json
import os
import re
import shutil
from collections.abc import Callable, MutableMapping
from itertools import count
from typing import Any, NamedTuple

import tomlkit
import yaml
from tomlkit.exceptions import TOMLKitError

from gate.support.errors import GateError
from gate.support.files import write_whole
from gate.support.text import decode, wide_encoding

Settings = MutableMapping[str, Any]


class Edit(NamedTuple):
    """A planned change to one settings file."""

    path: str
    before: bytes | None
    after: bytes | None
    purpose: str
    entry: str  # only gate's own part is ever shown, since the rest may hold secrets

    def apply(self) -> str | None:
        """Returns where the old content is kept."""
        if _read(self.path) != self.before:
            raise GateError(f"{self.path} has just been changed by something else; run this again")
        backup = None if self.before is None else self._back_up()
        if self.after is None:
            os.remove(self.path)
        else:
            write_whole(self.path, self.after)
        return backup

    def _back_up(self) -> str:
        names = (f"{self.path}.bak{f'.{number}' if number else ''}" for number in count())
        backup = next(name for name in names if not os.path.lexists(name))
        with open(backup, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(self.before or b"")
        shutil.copymode(self.path, backup)
        return backup


def edited(path: str, change: Callable[[Settings], None], purpose: str) -> Edit | None:
    """None where the change changes nothing. A file that it leaves empty is removed."""
    before = _read(path)
    text = decode(before or b"")
    settings = _parse(path, text)
    unchanged = _dump(path, settings, text)
    change(settings)
    changed = _dump(path, settings, text)
    if changed == unchanged:
        return None
    alone = _parse(path, "")
    change(alone)
    is_empty = changed.strip() in ("", "{}") and not os.path.islink(path)
    after = None if is_empty else _saved_like(before or b"", changed)
    return Edit(path, before, after, purpose, _dump(path, alone, "") if alone else "")


def _read(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return None


def _parse(path: str, text: str) -> Settings:
    try:
        if path.endswith(".toml"):
            return tomlkit.parse(text)
        if path.endswith((".yaml", ".yml")):
            if re.search(r"(?m)(^|\s)#", text):
                raise ValueError("it has comments, which would be lost")
            data = yaml.safe_load(text) or {}
        else:
            data = json.loads((text.strip() and text) or "{}", object_pairs_hook=_without_repeats)
        if not isinstance(data, dict):
            raise ValueError("it is not a set of keys and values")
    except (ValueError, TOMLKitError, yaml.YAMLError, RecursionError) as error:
        has_comments = isinstance(error, json.JSONDecodeError) and text[error.pos :].startswith("/")
        cause = "it has comments, which would be lost" if has_comments else error
        raise GateError(
            f"cannot edit {path}: {cause}; correct it, or add by hand the entry that "
            "`gate setup` shows for a --file that does not exist"
        ) from error
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"it has the key `{key}` twice")
        data[key] = value
    return data


def _dump(path: str, settings: Settings, old: str) -> str:
    if path.endswith(".toml"):
        return tomlkit.dumps(settings).rstrip("\n") + "\n"
    if path.endswith((".yaml", ".yml")):
        return yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)
    indent = re.search(r'\n([ \t]+)"', old)
    return json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"


def _saved_like(old: bytes, text: str) -> bytes:
    encoding = wide_encoding(old) or ("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8")
    is_crlf = "\r\n" in old.decode(encoding, "replace")
    return text.replace("\n", "\r\n" if is_crlf else "\n").encode(encoding, "backslashreplace")
