"""A report without the credentials that its findings quote."""

from dataclasses import replace

from gate.model import CriterionReport, Finding, Report


def masked_report(report: Report) -> Report:
    """Findings quote lines and signatures. The result still depends on git objects alone."""
    return replace(
        report,
        findings=tuple(map(_masked_finding, report.findings)),
        criteria=tuple(map(_masked_criterion, report.criteria)),
    )


def _masked_criterion(criterion: CriterionReport) -> CriterionReport:
    from gate.support.disclosure import masked

    text, reason = masked(criterion.text), masked(criterion.reason)
    return replace(criterion, text=text, reason=reason, checks=tuple(map(masked, criterion.checks)))


def _masked_finding(finding: Finding) -> Finding:
    from gate.support.disclosure import masked

    related = tuple(replace(row, message=masked(row.message)) for row in finding.related)
    message, hint = masked(finding.message), masked(finding.hint)
    return replace(finding, message=message, hint=hint, related=related)
