"""Picking values out of parsed JSON or TOML, which may have any shape."""

from typing import Any


def value_at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def table(data: Any, *keys: str) -> dict[str, Any]:
    found = value_at(data, *keys)
    return found if isinstance(found, dict) else {}


def strings(data: Any, *keys: str) -> list[str]:
    """One string, or those of a list."""
    found = value_at(data, *keys)
    return [s for s in (found if isinstance(found, list) else [found]) if isinstance(s, str)]
