"""SARIF 2.1.0, within the limits of GitHub's code scanning."""

import gzip
import re
from typing import Any
from urllib.parse import quote

from gate.audit.rules import catalogue
from gate.model import Finding, Outcome, Related
from gate.reports import criteria
from gate.reports.digest import headline, help_lines, remedies
from gate.support.text import as_json, counted, to_bytes, visible
from gate.support.version import VERSION

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_MOST_RESULTS = 25_000
_MOST_GZIPPED_BYTES = 9_500_000  # of 10 MB: the uploader adds fingerprints
_MOST_RELATED = 100


def render(outcome: Outcome) -> str:
    findings = outcome.report.findings
    kept = min(len(findings), _MOST_RESULTS)  # the gravest come first
    while True:
        text = as_json(_log(outcome, kept))
        if (
            len(text) < _MOST_GZIPPED_BYTES
            or len(gzip.compress(text.encode())) < _MOST_GZIPPED_BYTES
        ):
            return text
        kept //= 2


def _log(outcome: Outcome, kept: int) -> dict[str, Any]:
    report, rules = outcome.report, catalogue.entries()
    invocation: dict[str, Any] = {"executionSuccessful": True}
    notifications = []
    if left := len(report.findings) - kept:
        message = f"{counted(left, 'more finding')} left out; --format json lists them"
        notifications.append({"level": "warning", "message": {"text": message}})
    notifications += [{"level": "note", "message": _message(text)} for text in remedies(report)]
    if notifications:
        invocation["toolExecutionNotifications"] = notifications
    index = {name: number for number, name in enumerate(rules)}
    driver = {
        "name": "gate",
        "semanticVersion": VERSION,
        "rules": [_rule(name, entry) for name, entry in rules.items()],
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "results": [_result(finding, index[finding.rule]) for finding in report.findings[:kept]],
        "properties": {
            "verdict": report.verdict,
            "headline": headline(outcome),
            "scope_checked": report.scope_checked,
            "criteria": [
                {
                    "spec": visible(row.criterion.spec),
                    "id": visible(row.criterion.id),
                    "standing": row.label,
                }
                for row in criteria.rows(outcome)
            ],
        },
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(name: str, entry: catalogue.Entry) -> dict[str, Any]:
    return {
        "id": name,
        "name": name.title().replace("-", ""),
        "shortDescription": {"text": entry.summary},
        "fullDescription": {"text": " ".join(entry.details.split("\n\n")[0].split())},
        "help": {"text": catalogue.as_text(name), "markdown": catalogue.section(entry)},
        "defaultConfiguration": {"level": entry.severity},
    }


def _result(finding: Finding, rule_index: int) -> dict[str, Any]:
    related = [
        {"id": number, **_location(row), "message": _message(row.message or row.path)}
        for number, row in enumerate(finding.related[:_MOST_RELATED], 1)
    ]
    location = _location(finding)
    if finding.symbol:
        location["logicalLocations"] = [{"fullyQualifiedName": visible(finding.symbol)}]
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": _message(visible(finding.message), *help_lines(finding)),
        "locations": [location],
        **({"relatedLocations": related} if related else {}),
        **({"properties": {"accepted": visible(finding.accepted)}} if finding.accepted else {}),
    }


def _location(place: Finding | Related) -> dict[str, Any]:
    artifact = {"uri": quote(to_bytes(place.path)), "uriBaseId": "%SRCROOT%"}
    # GitHub needs a region, even for a finding about a whole file.
    region = {"startLine": place.line or 1}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _message(*lines: str) -> dict[str, str]:
    """In a message, `[text](target)` would be a link, and `{0}` a placeholder."""
    text = "\n".join(map(visible, lines))
    if "](" in text:
        text = re.sub(r"([\\\[\]])", r"\\\1", text)
    return {"text": re.sub(r"\{\d+\}", r"{\g<0>}", text)}
