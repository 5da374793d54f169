"""The report for a terminal: what, where, why, and the way out. Colour is stripped for pipes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from click import style

from gate.model import Finding, Related, Report
from gate.text import counted, printable

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_VERDICT_COLOURS = {"broken": "red", "drift": "yellow", "held": "green"}
_MOST_PLACES = 25
_WIDEST_PLACE = 60


def render(report: Report, *, strict: bool) -> str:
    causes: dict[tuple[str, ...], list[Finding]] = {}
    for finding in report.findings:
        cause = (finding.severity, finding.rule, finding.message, finding.hint)
        # Two cycles can be described alike and have nothing in common.
        causes.setdefault((*cause, finding.path if finding.rule == "new-cycle" else ""), []).append(
            finding
        )
    blocks = ["\n".join(_block(findings)) for findings in causes.values()]
    specs = [printable(f"spec: {spec.path} ({spec.reason})") for spec in report.specs]
    return "\n\n".join([*blocks, "\n".join([*specs, _summary(report, strict)])]) + "\n"


def _block(findings: Sequence[Finding]) -> Iterator[str]:
    """Findings of one cause, in however many files, as one."""
    first = findings[0]
    label = style(f"{first.severity}[{first.rule}]", fg=_COLOURS[first.severity], bold=True)
    yield label + style(f": {printable(first.message)}", bold=True)
    rows = list(dict.fromkeys(row for finding in findings for row in _rows(finding)))
    if len(findings) > 1:  # a place that they all point to comes last
        rows.sort(key=lambda row: all(row in finding.related for finding in findings))
    places = [
        printable(f"{row.path}:{row.line}" if row.line else row.path) for row in rows[:_MOST_PLACES]
    ]
    width = min(max(map(len, places)), _WIDEST_PLACE)
    for place, row in zip(places, rows, strict=False):
        yield f"  {place:{width}}  {printable(row.message)}".rstrip()
    if len(rows) > _MOST_PLACES:
        yield f"  and {len(rows) - _MOST_PLACES:,} more; --format json lists them"
    advice, *example = first.hint.split("\n")
    yield f"  {style('help', fg='green', bold=True)}: {printable(advice)}"
    yield from (f"      {printable(line)}" for line in example)


def _rows(finding: Finding) -> list[Related]:
    is_shown = any(row.path == finding.path for row in finding.related)
    return [*([] if is_shown else [Related(finding.path, finding.line, "")]), *finding.related]


def _summary(report: Report, strict: bool) -> str:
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
    if strict and report.verdict == "drift":
        parts.append("--strict fails on warnings")
    verdict = style(report.verdict, fg=_VERDICT_COLOURS[report.verdict], bold=True)
    return f"{verdict}: {'; '.join(filter(None, parts)) or 'no findings'}"
