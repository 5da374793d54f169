"""Annotations, as GitHub Actions' workflow commands."""

from collections.abc import Iterator

from gate.model import Finding, Outcome
from gate.reports.digest import headline, help_lines, place_name, remedies
from gate.reports.text import test_lines
from gate.support.text import counted, printable, visible

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_MOST_OF_A_LEVEL = 10  # GitHub drops the rest of a step's annotations without a word
_MOST_RELATED = 10


def render(outcome: Outcome) -> str:
    report = outcome.report
    lines: list[str] = []
    for severity in _LEVELS:
        lines += _level([f for f in report.findings if f.severity == severity], severity)
    lines += [printable(f"spec: {spec.path} ({spec.reason})") for spec in report.specs]
    lines += map(printable, test_lines(outcome))
    lines += [printable(f"help: {remedy}") for remedy in remedies(report)]
    lines.append(headline(outcome))
    if outcome.override:
        lines.append(printable(f"overridden by {outcome.override.by}: {outcome.override.reason}"))
    return "\n".join(lines) + "\n"


def command(level: str, message: str, **properties: str) -> str:
    listed = ",".join(f"{name}={_property(value)}" for name, value in properties.items())
    data = "%0A".join(_data(line) for line in message.split("\n"))
    return f"::{level}{f' {listed}' if listed else ''}::{data}"


def _level(findings: list[Finding], severity: str) -> Iterator[str]:
    shown = len(findings) if len(findings) <= _MOST_OF_A_LEVEL else _MOST_OF_A_LEVEL - 1
    yield from map(_annotation, findings[:shown])
    if left := len(findings) - shown:
        message = f"{counted(left, f'more {severity}')} left out; the other formats list them"
        yield command(_LEVELS[severity], message, title="gate")


def _annotation(finding: Finding) -> str:
    related = [visible(f"{place_name(row)}  {row.message}") for row in finding.related]
    if len(related) > _MOST_RELATED:
        related[_MOST_RELATED:] = [f"and {len(related) - _MOST_RELATED:,} more"]
    message = "\n".join([visible(finding.message), *related, *help_lines(finding)])
    line = {"line": str(finding.line)} if finding.line else {}
    title = f"gate {finding.rule}"
    return command(_LEVELS[finding.severity], message, file=finding.path, **line, title=title)


def _data(text: str) -> str:
    return visible(text).replace("%", "%25").replace("##[", "##\\x5b")


def _property(text: str) -> str:
    lines = ("%0D".join(map(_data, line.split("\r"))) for line in text.split("\n"))
    return "%0A".join(lines).replace(":", "%3A").replace(",", "%2C")
