"""The quick way past jsonschema gives jsonschema's answer."""

import copy
import random

import pytest
from jsonschema import Draft202012Validator

from gate import schemas
from gate.schemas.quick import is_surely_valid

SAMPLES = {
    "config": {
        "exclude": ["vendor/**"],
        "require_approved_spec": True,
        "max_blast_radius": 3,
        "severity": {"new-cycle": "warning"},
        "deny": [{"from": "a", "to": "b", "reason": "c"}],
        "waive": [{"rule": "new-cycle", "path": "a", "reason": "b"}],
    },
    "spec": {
        "title": "A",
        "mode": "strict",
        "touches": ["a", {"file": "b", "symbols": ["c", {"name": "d", "callers": 0}]}],
        "breaking_changes": {
            "removed_symbols": ["a"],
            "renamed_symbols": [{"from": "a", "to": "b"}],
        },
        "verify": ["a", {"cmd": "b"}],
    },
}
ODD = [None, True, -1, 0, 1.5, "", " ", "x", "off", [], [""], [1], {}, {"x": 1}, {"file": "a"}]


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from containers(inner)


@pytest.mark.parametrize("name", SAMPLES)
def test_it_agrees_with_jsonschema_on_altered_data(name):
    schema, chance, answers = schemas.load(name), random.Random(0), []
    validator = Draft202012Validator(schema)
    assert is_surely_valid(schema, SAMPLES[name]), "teach it the schema's new keyword"
    for _ in range(600):
        data = copy.deepcopy(SAMPLES[name])
        holder = chance.choice(list(containers(data)))
        keys = [*holder, "other"] if isinstance(holder, dict) else range(len(holder))
        key = chance.choice(keys)
        holder[key] = chance.choice(ODD)
        if chance.random() < 0.2:
            del holder[key]
        answers.append(validator.is_valid(data))
        assert is_surely_valid(schema, data) == answers[-1], data
    assert {True, False} == set(answers)


def test_an_unknown_keyword_is_never_passed():
    assert not is_surely_valid({"not": {"type": "string"}}, "text")
