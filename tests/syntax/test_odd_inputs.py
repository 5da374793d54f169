"""Inputs that once made a reader crash or warn. `benchmarks/fuzz.py` looks for more."""

import pytest

from tests.harness.repo import SPEC, spec

SPECS = {
    "a character past Unicode": (r'title: "\U00110000"', "invalid-spec"),
    "a character past an int": (r'title: "\UFFFFFFFF"', "invalid-spec"),
    "a long version": ("%YAML 1." + "9" * 5000, "invalid-spec"),
    "half a surrogate pair": (r'breaking_changes: {removed_symbols: ["\ud800"]}', "missing-symbol"),
    "a named class": ('touches: ["[[:alpha:]].py"]', "invalid-spec"),
}


@pytest.mark.parametrize(("front", "rule"), SPECS.values(), ids=SPECS)
def test_specs(repo, front, rule):
    repo.commit({"a.py": "x = 1", SPEC: spec(front)})
    assert [finding["rule"] for finding in repo.report("verify-spec", SPEC)["findings"]] == [rule]


def test_a_key_that_reads_like_a_place(repo):
    repo.commit({"gate.toml": '["line 99"]\n["line 99"]\n'})
    assert "gate.toml:2: it is not valid TOML" in repo.refusal("check")


def test_a_glob_that_python_would_warn_of(repo):
    repo.commit({"gate.toml": 'exclude = ["x[[a]]*.py", "y[a&&b]*.py"]'})
    done = repo.gate("check")
    assert (done.returncode, done.stderr) == (0, "")
