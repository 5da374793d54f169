"""Coverage as text, JSON, CSV and HTML."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from click import style

from gate.evidence.coverage import Coverage
from gate.evidence.rows import Row
from gate.support.text import as_json, counted, printable

_COLOURS = {"covered": "green", "unchanged": None, "overridden": "yellow"}
_PLAIN_COLUMNS = (
    *("commit", "date", "author", "subject", "status", "detail", "verdict", "step_end", "bundle"),
    "approval",
)
_APPROVALS = {
    "none": "no one approved it",
    "self-approved": "only its own authors approved it",
    "unknown": "no trusted bundle says who approved it",
}


def render(coverage: Coverage, output_format: str) -> str:
    if output_format == "json":
        return as_json(coverage.to_dict())
    if output_format == "html":
        from gate.reports import pages

        values = {"summary": _summary(coverage), "approvals": _APPROVALS}
        return pages.fill("coverage.html", coverage=coverage, **values)
    return _csv(coverage) if output_format == "csv" else _text(coverage)


def _summary(coverage: Coverage) -> str:
    counts = ", ".join(f"{count:,} {status}" for status, count in coverage.counts.items() if count)
    unapproved = sum(map(coverage.lacks_approval, coverage.commits))
    approval = f"; {unapproved:,} not approved" if unapproved else ""
    return f"{counted(len(coverage.commits), 'commit')} ({counts}){approval}"


def _text(coverage: Coverage) -> str:
    lines = []
    for row in coverage.commits:
        status = style(f"{row.status:10}", fg=_COLOURS.get(row.status, "red"))
        lines.append(f"{row.commit[:12]}  {status}  {printable(row.subject)}")
        lines += [f"{'':26}{printable(fact)}" for fact in _facts(coverage, row)]
    lines += [printable(f"passed over {fault}") for fault in coverage.unreadable]
    lines += [printable(f"the folder is rejected: {fault}") for fault in coverage.faults]
    word = style("complete", fg="green") if coverage.passed else style("incomplete", fg="red")
    return "\n".join([*lines, f"{word}: {_summary(coverage)}"]) + "\n"


def _facts(coverage: Coverage, row: Row) -> Iterator[str]:
    if row.status not in ("covered", "unchanged", "gap"):
        yield row.detail
    if row.approval == "self-approved" or coverage.lacks_approval(row):
        yield _APPROVALS[row.approval or "unknown"]
    if row.step_end != row.commit:
        return  # the rest is said once for a step
    if row.provenance:
        yield str(row.provenance)
    for spec in row.specs:
        criteria = _joined(each for each in row.criteria if each.spec == spec)
        yield f"{spec}: {criteria}" if criteria else spec
    yield from (f"accepted {each}" for each in row.accepted)


def _csv(coverage: Coverage) -> str:
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_ALL)
    table = list(map(_columns, coverage.commits))
    writer.writerow(table[0])
    writer.writerows(map(_cell, columns.values()) for columns in table)
    return output.getvalue()


def _columns(row: Row) -> dict[str, str | None]:
    source = row.provenance
    request, run = (source.pull_request, source.run) if source else (None, None)
    return {name: getattr(row, name) for name in _PLAIN_COLUMNS} | {
        "origin": source.origin if source else None,
        "pull_request": request.url if request else None,
        "title": request.title if request else None,
        "opened_by": request.author if request else None,
        "approvers": _joined(request.approvers or ()) if request else None,
        "merged_by": request.merger if request else None,
        "run": run.url if run else None,
        "specs": _joined(row.specs),
        "criteria": _joined(row.criteria),
        "accepted": _joined(row.accepted),
        "override": f"{row.override.by}: {row.override.reason}" if row.override else None,
        "analyser": row.analyser,
    }


def _joined(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _cell(value: str | None) -> str:
    """A spreadsheet runs what begins like a formula, and may be set to split cells at `;`."""
    return re.sub(
        r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])", r"\1'", printable(value or "")
    )
