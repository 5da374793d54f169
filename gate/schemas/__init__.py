"""The shipped JSON Schemas, each the one definition of its format, and checks against them."""

import os
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from gate.support.text import did_you_mean, listed

Place = tuple[str | int, ...]

_MOST_FAULTS = 100
_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "object": "a set of keys and values",
    "string": "text",
}


class Fault(NamedTuple):
    """One way in which data breaks its schema, and how to mend it."""

    place: Place
    message: str
    hint: str


@cache
def load(name: str) -> dict[str, Any]:
    import json

    with open(os.path.join(os.path.dirname(__file__), f"{name}.schema.json"), "rb") as file:
        schema: dict[str, Any] = json.load(file)
    return schema


def faults(name: str, data: object) -> list[Fault]:
    """What is wrong with some data, in words for whoever wrote it."""
    from gate.schemas.quick import is_surely_valid

    if is_surely_valid(load(name), data):
        return []
    from jsonschema import Draft202012Validator

    errors = Draft202012Validator(load(name)).iter_errors(data)
    found = set(islice((fault for error in errors for fault in _explain(error)), _MOST_FAULTS))
    return sorted(found, key=lambda fault: (spelled(fault.place), fault.message))


def spelled(place: Place) -> str:
    return "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in place).removeprefix(".")


def _explain(error: Any) -> Iterator[Fault]:
    from json import dumps

    place, value, expected = tuple(error.absolute_path), error.instance, error.validator_value
    subject = f"`{spelled(place)}`" if place else "the whole"
    if error.validator == "additionalProperties":
        known = error.schema["properties"]
        for key in sorted(value.keys() - known.keys()):
            hint = did_you_mean(key, known, 1) or f"the keys here are {listed(known, limit=20)}"
            yield Fault((*place, key), f"unknown key `{key}`", hint)
    elif error.validator == "required":
        for key in (key for key in expected if key not in value):
            yield Fault(place, f"{subject} has no `{key}`", f"add `{key}`")
    elif error.validator == "enum":
        noun = error.schema.get("title", "value")
        hint = did_you_mean(str(value), expected, 1) or f"use {listed(expected, 'or', 40)}"
        is_key = "propertyNames" in error.absolute_schema_path
        yield Fault((*place, value) if is_key else place, f"unknown {noun} `{value}`", hint)
    elif error.validator == "type":
        wanted = " or ".join(
            _TYPES[t] for t in ([expected] if isinstance(expected, str) else expected)
        )
        example = error.schema.get("examples", [None])[0]
        hint = f"for example: {dumps(example)}" if example else f"make it {wanted}"
        yield Fault(place, f"{subject} must be {wanted}", hint)
    elif error.validator == "const":
        yield Fault(place, f"{subject} is `{str(value)[:100]}`, not `{expected}`", "correct it")
    elif error.validator == "maxItems":
        yield Fault(place, f"{subject} has over {expected} entries", "shorten it")
    elif error.validator in ("minLength", "minItems") or expected == r"\S":
        yield Fault(place, f"{subject} is empty", "fill it in")
    else:
        yield Fault(place, f"{subject} is not valid: {error.message[:200]}", "correct it")
