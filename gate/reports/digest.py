"""What every format for people says: the findings by cause, and a line that sums them up."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gate.model import Finding, Outcome, Related, Report, Severity
from gate.support.text import counted


class Cause(NamedTuple):
    """Findings of one cause, in however many files, as one."""

    severity: Severity
    rule: str
    message: str
    places: list[Related]
    advice: str
    example: list[str]  # lines to paste
    size: int  # in findings


def causes(report: Report) -> list[Cause]:
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in report.findings:
        # Two cycles can be described alike and have nothing in common.
        cycle = finding.path if finding.rule == "new-cycle" else ""
        key = (finding.severity, finding.rule, finding.message, finding.hint, cycle)
        groups.setdefault(key, []).append(finding)
    return [_fold(findings) for findings in groups.values()]


def _fold(findings: Sequence[Finding]) -> Cause:
    first = findings[0]
    places = list(dict.fromkeys(place for finding in findings for place in _places(finding)))
    if len(findings) > 1:  # a place that they all point to comes last
        places.sort(key=lambda place: all(place in finding.related for finding in findings))
    advice, *example = first.hint.split("\n")
    return Cause(first.severity, first.rule, first.message, places, advice, example, len(findings))


def _places(finding: Finding) -> list[Related]:
    is_shown = any(row.path == finding.path for row in finding.related)
    return [*([] if is_shown else [Related(finding.path, finding.line, "")]), *finding.related]


def place_name(place: Related | Finding) -> str:
    return f"{place.path}:{place.line}" if place.line else place.path


def summary(outcome: Outcome) -> str:
    """What follows the verdict. It holds no text of the user's."""
    report = outcome.report
    counts = Counter(finding.severity for finding in report.findings)
    parts = [", ".join(counted(counts[s], s) for s in ("error", "warning", "note") if counts[s])]
    if report.changes:
        files = counted(len({change.path for change in report.changes}), "file")
        scopes = Counter(change.scope for change in report.changes)
        split = ", ".join(f"{count:,} {scope}" for scope, count in sorted(scopes.items()))
        parts.append(
            f"{counted(len(report.changes), 'change')} in {files}"
            + (f" ({split})" if report.specs else "")
        )
    elif not report.specs:
        parts.append("nothing has changed")
    if failed := [o for o in outcome.observations if o.source == "observed" and not o.passed]:
        parts.append(f"but {counted(len(failed), 'verify command')} failed")
    if outcome.strict and report.verdict == "drift":
        parts.append("--strict fails on warnings")
    return "; ".join(filter(None, parts)) or "no findings"


def cycle_steps(cause: Cause) -> list[Related]:
    """The imports of a new cycle, each leading to the next one's file; else nothing."""
    return cause.places if cause.rule == "new-cycle" and len(cause.places) > 1 else []


def is_added(step: Related) -> bool:
    return "  <- added" in step.message
