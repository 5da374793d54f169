"""The formats that manifests are written in. Each parser raises a `ValueError` that says why."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from gate.support.limits import load_toml as toml

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

__all__ = ["ini", "json_list", "json_object", "lenient_json", "parsed", "toml", "xml", "yaml"]

T = TypeVar("T")

_STRING = r'"(?>[^"\\]|\\.)*+"?'
_LARGEST_JSON5 = 32 * 1024  # its parser reads some 20 KB a second
_LARGEST_YAML = 256 * 1024
_DEEPEST_YAML = 100
_TOO_DEEP = "it is nested too deeply"


def parsed(parse: Callable[[str], T], text: str | None) -> T | None:
    """None for what does not parse. `graph.manifests` finds such a file again, and reports it."""
    with suppress(ValueError):
        return None if text is None else parse(text)
    return None


def json_object(text: str) -> dict[str, Any]:
    return _table(_json(text))


def json_list(text: str) -> list[Any]:
    if not isinstance(found := _json(text), list):
        raise ValueError("it is not a JSON list")
    return found


def lenient_json(text: str) -> dict[str, Any]:
    """An object, with comments and trailing commas allowed, or nothing but comments."""
    with suppress(ValueError):
        return json_object(text)

    def blanked(found: re.Match[str]) -> str:  # so that an error keeps its place
        return found[1] or re.sub(r"[^\n]", " ", found[0])

    plain = re.sub(rf"(?s)({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", blanked, text)
    plain = re.sub(rf"(?s)({_STRING})|,(?=\s*+[\]}}])", blanked, plain)
    try:
        return json_object(plain.rstrip() or "{}")
    except ValueError:
        if len(text) <= _LARGEST_JSON5:
            import json5

            with suppress(ValueError, RecursionError):
                return _table(json5.loads(text))
        raise


def _json(text: str) -> Any:
    import json

    try:
        return json.loads(text)
    except ValueError as error:
        raise ValueError(f"it is not valid JSON: {_placed(error)}") from error
    except RecursionError as error:
        raise ValueError(_TOO_DEEP) from error


def _placed(error: ValueError) -> str:
    """Without Python's own words, which differ between its versions, as a report must not."""
    line = getattr(error, "lineno", None)
    return f"see line {line}" if line else "a number is too long"


def _table(found: Any) -> dict[str, Any]:
    if not isinstance(found, dict):
        raise ValueError("it is not a table of keys and values")
    return found


def ini(text: str) -> dict[tuple[str, str], str]:
    """Each value, by its section and key."""
    import configparser

    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        line = getattr(error, "lineno", None) or getattr(error, "errors", [[1]])[0][0]
        raise ValueError(f"it is not valid INI: see line {line}") from error
    return {(name, key): value for name in parser for key, value in parser[name].items()}


def xml(text: str) -> "Element":
    """The text is decoded already. HTML's entities, which Maven takes, stand for nothing."""
    from xml.etree import ElementTree

    if "<!ENTITY" in text:
        raise ValueError("it declares entities")
    plain = re.sub(r"^(\s*)<\?xml.*?\?>|&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z]\w*;", r"\1", text)
    try:
        return ElementTree.fromstring(plain)
    except ElementTree.ParseError as error:
        raise ValueError(f"it is not valid XML: see line {error.position[0]}") from error


def yaml(text: str) -> dict[str, Any]:
    """A table in which every scalar is a string."""
    import yaml as library

    if len(text) > _LARGEST_YAML:
        raise ValueError(f"it is over {_LARGEST_YAML // 1024} KiB")
    loader, depth = getattr(library, "CBaseLoader", library.BaseLoader), 0  # it expands no `<<`
    try:
        for event in library.parse(text, loader):  # libyaml builds nodes on the C stack
            depth += isinstance(event, library.CollectionStartEvent)
            depth -= isinstance(event, library.CollectionEndEvent)
            if depth > _DEEPEST_YAML:
                raise ValueError(_TOO_DEEP)
        return _table(library.load(text, loader) or {})
    except (library.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f": see line {mark.line + 1}" if mark else ""
        raise ValueError(f"it is not valid YAML{place}") from error
