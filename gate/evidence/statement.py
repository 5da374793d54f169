"""The in-toto Statement that a bundle carries."""

import hashlib
import re
from typing import Any

import rfc8785

from gate.evidence.envelope import MalformedError, conform, strict_json

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:gate:audit:v1"

Predicate = dict[str, Any]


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
    try:
        is_canonical = rfc8785.dumps(document) == payload
    except (ValueError, RecursionError):
        is_canonical = False
    if not is_canonical:
        raise MalformedError("the payload is not in RFC 8785 canonical form")
    if report["head"]["tree"] is None:
        raise MalformedError("the report names no head tree")
    digests = [subject["digest"] for subject in document["subject"]]
    if digests != [subject["digest"] for subject in _subjects(report)]:
        raise MalformedError("the subjects are not the report's head and the report's digest")
    severities = {finding["severity"] for finding in report["findings"]}
    verdict = "broken" if "error" in severities else "drift" if "warning" in severities else "held"
    if report["verdict"] != verdict:
        raise MalformedError(
            f"the report says `{report['verdict']}`, and its findings say `{verdict}`"
        )
    if predicate["passed"] != (
        verdict == "held" or (verdict == "drift" and not predicate["options"]["strict"])
    ):
        raise MalformedError(f"`passed` disagrees with the verdict `{verdict}`")
    return predicate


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
