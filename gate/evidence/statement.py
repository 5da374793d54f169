"""The in-toto Statement that a bundle carries."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any, TypeVar

import rfc8785

from gate.evidence.envelope import MalformedError, conform, strict_json
from gate.model import (
    Change,
    ChosenSpec,
    Coverage,
    CriterionReport,
    CriterionResult,
    Finding,
    LinkedResult,
    Observation,
    Observed,
    Outcome,
    Override,
    Related,
    Report,
    Revision,
    Unasked,
    Uncovered,
)

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:gate:audit:v1"

Predicate = dict[str, Any]
T = TypeVar("T")


def build(predicate: Predicate) -> bytes:
    return rfc8785.dumps(
        {
            "_type": STATEMENT_TYPE,
            "subject": _subjects(predicate["report"]),
            "predicateType": PREDICATE_TYPE,
            "predicate": predicate,
        }
    )


def parse(payload: bytes) -> Predicate:
    """The predicate of a statement that is canonical, and agrees with itself."""
    document = strict_json(payload, "the payload")
    conform("statement", document, "the statement")
    predicate: Predicate = document["predicate"]
    report = predicate["report"]
    conform("report", report, "the report")
    if "analyser" in predicate:
        conform("analyser", predicate["analyser"], "the analyser")
    if "observed" in predicate:
        conform("observed", predicate["observed"], "the results")
    try:
        is_canonical = rfc8785.dumps(document) == payload
    except (ValueError, RecursionError):
        is_canonical = False
    if not is_canonical:
        raise MalformedError("the payload is not in RFC 8785 canonical form")
    revisions = (report["base"], report["head"], predicate["baseline"])
    if any(revision["tree"] is None for revision in revisions):
        raise MalformedError("it does not name the trees that were compared")
    # A schema's `$` lets a line break through, and these ids go to git.
    if any("\n" in (revision[key] or "") for revision in revisions for key in ("commit", "tree")):
        raise MalformedError("it names a commit or tree by something other than its id")
    digests = [subject["digest"] for subject in document["subject"]]
    if digests != [subject["digest"] for subject in _subjects(report)]:
        raise MalformedError("the subjects are not the report's head and the report's digest")
    severities = {finding["severity"] for finding in report["findings"]}
    verdict = "broken" if "error" in severities else "drift" if "warning" in severities else "held"
    if report["verdict"] != verdict:
        raise MalformedError(
            f"the report says `{report['verdict']}`, and its findings say `{verdict}`"
        )
    if predicate.get("override") and predicate["command"] != "ci":
        raise MalformedError(f"`{predicate['command']}` cannot be overridden")
    if predicate["passed"] != (passes_on_merit(predicate) or bool(predicate.get("override"))):
        raise MalformedError(f"`passed` disagrees with the verdict `{verdict}`")
    return predicate


def passes_on_merit(predicate: Predicate) -> bool:
    verdict: str = predicate["report"]["verdict"]
    holds = verdict == "held" or (verdict == "drift" and not predicate["options"]["strict"])
    commands = (_value(Observation, each) for each in predicate.get("observations", ()))
    criteria = observed(predicate["observed"]).criteria if "observed" in predicate else ()
    return holds and not any(c.fails for c in commands) and not any(c.fails for c in criteria)


def rests_on_a_run(predicate: Predicate) -> bool:
    """Whether it holds results that no replay can reproduce, so that only its signer vouches."""
    commands = (_value(Observation, each) for each in predicate.get("observations", ()))
    return "observed" in predicate or any(each.counts for each in commands)


def observed(data: dict[str, Any]) -> Observed:
    def criterion(item: dict[str, Any]) -> CriterionResult:
        tests = tuple(_value(LinkedResult, each) for each in item["tests"])
        return _value(CriterionResult, item, tests=tests)

    def coverage(item: dict[str, Any]) -> Coverage:
        uncovered = tuple(_value(Uncovered, e, lines=tuple(e["lines"])) for e in item["uncovered"])
        return _value(Coverage, item, uncovered=uncovered, unmeasured=tuple(item["unmeasured"]))

    lines = data["coverage"] and coverage(data["coverage"])
    return Observed(data["tree"], tuple(map(criterion, data["criteria"])), lines)


def is_of_nothing(predicate: Predicate) -> bool:
    return bool(predicate["report"]["base"]["tree"] == predicate["report"]["head"]["tree"])


def canonical_report(predicate: Predicate) -> bytes:
    """The bytes whose digest is the statement's second subject."""
    return rfc8785.dumps(predicate["report"])


def outcome(predicate: Predicate) -> Outcome:
    """The sealed run, to be shown. Fields that a later version added are passed over."""
    data, override = predicate["report"], predicate.get("override")

    def finding(item: dict[str, Any]) -> Finding:
        return _value(Finding, item, related=tuple(_value(Related, r) for r in item["related"]))

    report = Report(
        _value(Revision, data["base"]),
        _value(Revision, data["head"]),
        tuple(ChosenSpec(spec["path"], spec.get("reason", "")) for spec in data["specs"]),
        tuple(map(finding, data["findings"])),
        tuple(_value(Change, change) for change in data["changes"]),
        data.get("scope_checked", False),
        tuple(_unasked(data)),
        tuple(_value(CriterionReport, each) for each in data.get("criteria", ())),
    )
    observations = tuple(_value(Observation, each) for each in predicate.get("observations", ()))
    decision = override and _value(Override, override)
    results = observed(predicate["observed"]) if "observed" in predicate else None
    return Outcome(report, predicate["options"]["strict"], decision, observations, results)


def _unasked(report: dict[str, Any]) -> Iterator[Unasked]:
    """0.1.0 did not record them, but its findings and changes show them."""
    if "unasked" in report:
        yield from (_value(Unasked, each) for each in report["unasked"])
        return
    if any(f["rule"] == "incomplete" and f["severity"] != "note" for f in report["findings"]):
        yield Unasked("breakage", "some code could not be read", "mend it, and audit again")
    reasons = {change["reason"] for change in report["changes"]}
    if reasons and (not report["specs"] or "no spec limits this change" in reasons):
        yield Unasked("scope", "no spec bounded it", "audit it again under a spec")


def _value(kind: type[T], data: dict[str, Any], **given: object) -> T:
    known = {name: data[name] for name in kind.__annotations__ if name in data}
    return kind(**known | given)


def _subjects(report: dict[str, Any]) -> list[dict[str, Any]]:
    head = {"gitCommit": report["head"]["commit"], "gitTree": report["head"]["tree"]}
    return [
        {"name": "head", "digest": {kind: value for kind, value in head.items() if value}},
        {
            "name": "report.json",
            "digest": {"sha256": hashlib.sha256(rfc8785.dumps(report)).hexdigest()},
        },
    ]


def repository_name(url: str | None) -> str | None:
    """`host/path` for any spelling of a remote, without credentials. A local path names nothing."""
    found = re.fullmatch(
        r"(?:[a-z+]+://(?:[^/]*@)?(?P<host>[^/:]+)(?::\d+)?/|(?:[^/]*@)?(?P<bare>[\w.-]{2,}):(?!//)/?"
        r"|(?P<plain>\w[\w-]*\.[\w.-]+)/)(?P<path>[^?#]+?)(?:\.git)?/*(?:[?#].*)?",
        (url or "").strip(),
    )
    if not found:
        return None
    return f"{(found['host'] or found['bare'] or found['plain']).lower()}/{found['path']}"
