"""The names that `gate` exports."""

import pytest

import gate
from tests.harness.repo import SPEC, spec


def test_the_api(repo, tmp_path):
    repo.branch(
        {"a.py": "x = 1", "b.py": "y = 1"},
        {"a.py": "x = 2", "b.py": "y = 2", SPEC: spec("touches: [a.py]")},
    )
    report = gate.check(repo.path, since="main", head="HEAD", specs=[SPEC])
    assert report.to_dict() == repo.report(
        "check", "--since", "main", "--head", "HEAD", "--spec", SPEC
    )
    assert (report.verdict, report.passes(), report.findings[0].path) == ("broken", False, "b.py")
    assert gate.verify_spec(SPEC, repo.path).verdict == "held"
    repo.gate("evidence", "keygen", "../ci")
    repo.gate("check", "--since", "main", "--bundle", "../audit.json", "--key", "../ci.key")
    assert gate.verify_bundle(
        tmp_path / "audit.json", keys=[tmp_path / "ci.pub"], any_verdict=True
    ).passed
    with pytest.raises(gate.GateError, match="unknown revision"):
        gate.check(repo.path, since="nope")
