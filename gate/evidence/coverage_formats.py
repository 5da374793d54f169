"""Coverage as text, JSON, CSV and HTML."""

import csv
import io
import re
from dataclasses import astuple, fields

from click import style

from gate.evidence.coverage import Coverage, Row
from gate.support.text import as_json, counted, printable

_COLOURS = {"covered": "green", "unchanged": None, "overridden": "yellow"}


def render(coverage: Coverage, output_format: str) -> str:
    if output_format == "json":
        return as_json(coverage.to_dict())
    if output_format == "html":
        from gate.reports import pages

        return pages.fill("coverage.html", coverage=coverage, summary=_summary(coverage))
    return _csv(coverage) if output_format == "csv" else _text(coverage)


def _summary(coverage: Coverage) -> str:
    counts = ", ".join(f"{count:,} {status}" for status, count in coverage.counts.items() if count)
    return f"{counted(len(coverage.commits), 'commit')} ({counts})"


def _text(coverage: Coverage) -> str:
    lines = []
    for row in coverage.commits:
        status = style(f"{row.status:10}", fg=_COLOURS.get(row.status, "red"))
        lines.append(f"{row.commit[:12]}  {status}  {printable(row.subject)}")
        if row.status in ("overridden", "failed", "untrusted"):
            lines.append(f"{'':26}{printable(row.detail)}")
    lines += [printable(f"passed over {fault}") for fault in coverage.unreadable]
    word = style("complete", fg="green") if coverage.passed else style("incomplete", fg="red")
    return "\n".join([*lines, f"{word}: {_summary(coverage)}"]) + "\n"


def _csv(coverage: Coverage) -> str:
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_ALL)
    writer.writerow(field.name for field in fields(Row))
    writer.writerows(map(_cell, astuple(row)) for row in coverage.commits)
    return output.getvalue()


def _cell(value: str | None) -> str:
    """A spreadsheet runs what begins like a formula, and may be set to split cells at `;`."""
    return re.sub(
        r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])", r"\1'", printable(value or "")
    )
