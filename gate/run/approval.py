"""Holding a task to its spec as the pre-flight saw it, which need not be in any commit."""

from dataclasses import replace

from gate.audit.comparison import Comparison
from gate.model import Finding, Report
from gate.specs import native
from gate.support.text import to_bytes

_MESSAGE = "this spec allows more than it did at the pre-flight"
_HINT = "undo the edit; or have whoever set the task approve it with `run-task --pre-only`"


def held_to(comparison: Comparison, approved: str) -> Comparison:
    """With the approved text in place of the baseline's."""
    (entry,) = comparison.chosen
    original = native.read_spec(entry.spec.format, entry.spec.path, to_bytes(approved))
    return replace(comparison, chosen=[entry._replace(original=original)])


def reworded(report: Report) -> Report:
    """An amendment is settled by another pre-flight, and not by a review."""
    return replace(report, findings=tuple(map(_reworded, report.findings)))


def _reworded(finding: Finding) -> Finding:
    if finding.rule != "spec-amended" or not finding.related:
        return finding
    _, waiver, reason = finding.message.partition(" (waived: ")
    return replace(finding, message=_MESSAGE + waiver + reason, hint=_HINT)
