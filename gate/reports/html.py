"""One self-contained page for a reviewer."""

from collections import Counter
from dataclasses import replace

from gate.model import Finding, Outcome
from gate.reports import attention, criteria, digest, drawings, pages
from gate.reports.review.values import Review

_MOST_CAUSES = 300


def render(outcome: Outcome, review: Review | None = None) -> str:
    report = outcome.report
    if review and review.withheld:
        findings = tuple(_unquoted(finding, review.withheld) for finding in report.findings)
        report = replace(report, findings=findings)
    files = review.files if review else []
    anchors: dict[tuple[str, int | None], str] = {}
    for index, file in enumerate(files):
        anchors[file.path, None] = anchors[file.previous or file.path, None] = f"f{index}"
        numbers = (line.new for hunk in file.hunks for line in hunk if line.new)
        anchors |= {(file.path, number): f"f{index}l{number}" for number in numbers}
    remarks: dict[str, list[Finding]] = {}
    for finding in report.findings:
        if anchor := anchors.get((finding.path, finding.line), anchors.get((finding.path, None))):
            remarks.setdefault(anchor, []).append(finding)
    causes = digest.causes(report)
    return pages.fill(
        "report.html",
        outcome=outcome,
        report=report,
        review=review,
        goals=outcome.guide.goals if outcome.guide else (),
        criteria=criteria.rows(outcome),
        places=attention.places(replace(outcome, report=report)),
        causes=causes[:_MOST_CAUSES],
        left_out=sum(cause.size for cause in causes[_MOST_CAUSES:]),
        scopes=Counter(change.scope for change in report.changes),
        anchors=anchors,
        remarks=remarks,
        radius=drawings.radius(review) if review and review.affected else None,
        digest=digest,
        drawings=drawings,
    )


def _unquoted(finding: Finding, withheld: frozenset[str]) -> Finding:
    """A row that has a line's number may have its text."""
    rows = (
        replace(row, message="") if row.line and row.path in withheld else row
        for row in finding.related
    )
    return replace(finding, related=tuple(rows))
