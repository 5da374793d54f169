"""A release's evidence as a SLSA verification summary, and as in-toto test results."""

import hashlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from gate.evidence import statement
from gate.evidence.coverage import Survey, Terms
from gate.evidence.storage import Bundle
from gate.support.version import VERSION

SUMMARY_TYPE = "https://slsa.dev/verification_summary/v1"
TEST_RESULT_TYPE = "https://in-toto.io/attestation/test-result/v0.1"

Statement = dict[str, Any]


def summary(survey: Survey, terms: Terms, policy: bytes, inputs: Mapping[str, bytes]) -> Statement:
    """gate judges no SLSA level, so the levels are its own, as the format allows."""
    coverage, end = survey.coverage, survey.line.commits[-1]
    levels = ["GATE_COVERED_WITH_OVERRIDES" if coverage.counts["overridden"] else "GATE_COVERED"]
    levels += ["GATE_APPROVED"] if coverage.require_approval else []
    named = (w.bundle.predicate["repository"] for w in survey.witnesses[-1] if w.is_signed)
    name = next(filter(None, (*named, *terms.repositories)), None)
    resource = f"git+https://{quote(name)}@{end.id}" if name else f"urn:gate:commit:{end.id}"
    predicate = {
        "verifier": {"id": f"urn:gate:verifier:{VERSION}"},
        "timeVerified": terms.trust.now.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "resourceUri": resource,
        "policy": {"uri": "urn:gate:coverage:v1", "digest": _digest(policy)},
        "inputAttestations": [
            {"uri": f"file:{path}", "digest": _digest(data)} for path, data in inputs.items()
        ],
        "verificationResult": "PASSED" if coverage.passed else "FAILED",
        "verifiedLevels": levels if coverage.passed else ["FAILED"],
    }
    return _statement(SUMMARY_TYPE, {"gitCommit": end.id, "gitTree": end.tree}, predicate)


def test_result(bundle: Bundle, path: str, data: bytes) -> Statement | None:
    """A pass that was only claimed is a warning. A test that did not run has failed."""
    outcome, sealed = statement.outcome(bundle.predicate), bundle.predicate
    results: dict[str, set[str]] = {"failed": set(), "warned": set(), "passed": set()}

    def note(name: str, passed: bool, source: str) -> None:
        results["failed" if not passed else "warned" if source == "claimed" else "passed"].add(name)

    commands = [each for each in outcome.observations if each.counts]
    for command in commands:
        note(command.command, command.passed, command.source)
    for criterion in outcome.observed.criteria if outcome.observed else ():
        for test in criterion.tests:
            note(test.test, test.status == "passed", criterion.source)
    results["warned"] -= results["failed"]
    results["passed"] -= results["failed"] | results["warned"]
    if not any(results.values()):
        return None
    configuration = [{"name": path, "digest": _digest(data)}]
    configuration += [
        {"name": spec["path"], "digest": {"sha256": spec["sha256"]}}
        for spec in sealed["specs"]
        if spec["sha256"]
    ]
    predicate = {
        "result": next(word for word, names in results.items() if names).upper(),
        "configuration": configuration,
        **{f"{word}Tests": sorted(names) for word, names in results.items()},
    }
    # A claim may be of an earlier merge than the one that landed.
    trees = (outcome.observed.tree if outcome.observed else None, *(each.tree for each in commands))
    tree = next(filter(None, trees), bundle.tree("head"))
    commit = bundle.commit("head") if tree == bundle.tree("head") else None
    subject = {"gitTree": tree} | ({"gitCommit": commit} if commit else {})
    return _statement(TEST_RESULT_TYPE, subject, predicate)


def _statement(kind: str, digest: dict[str, str], predicate: dict[str, Any]) -> Statement:
    return {
        "_type": statement.STATEMENT_TYPE,
        "subject": [{"name": "head", "digest": digest}],
        "predicateType": kind,
        "predicate": predicate,
    }


def _digest(data: bytes) -> dict[str, str]:
    return {"sha256": hashlib.sha256(data).hexdigest()}
