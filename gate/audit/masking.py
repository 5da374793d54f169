"""A report without the credentials that its findings quote."""

from dataclasses import replace

from gate.model import Finding, Report
from gate.support.disclosure import masked


def masked_report(report: Report) -> Report:
    """Findings quote lines and signatures. The result still depends on git objects alone."""
    return replace(report, findings=tuple(map(_masked_finding, report.findings)))


def _masked_finding(finding: Finding) -> Finding:
    related = tuple(replace(row, message=masked(row.message)) for row in finding.related)
    message, hint = masked(finding.message), masked(finding.hint)
    return replace(finding, message=message, hint=hint, related=related)
