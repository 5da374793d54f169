"""The report for a terminal: what, where, why, and the way out. Colour is stripped for pipes."""

from collections.abc import Iterator
from itertools import groupby

from click import style

from gate.model import Outcome
from gate.reports import criteria
from gate.reports.digest import OFFER, Cause, causes, place_name, remedies, summary, uncovered_lines
from gate.support.text import printable

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_VERDICT_COLOURS = {"broken": "red", "drift": "yellow", "held": "green"}
_MOST_CAUSES = 20  # of one rule and severity
_MOST_PLACES = 25
_WIDEST_PLACE = 60


def render(outcome: Outcome) -> str:
    report = outcome.report
    blocks = list(_blocks(causes(report)))
    closing = [printable(f"spec: {spec.path} ({spec.reason})") for spec in report.specs]
    closing += map(printable, test_lines(outcome))
    closing += [printable(f"verify: {each}") for each in outcome.observations]
    closing += [printable(f"help: {remedy}") for remedy in remedies(report)]
    verdict = style(report.verdict, fg=_VERDICT_COLOURS[report.verdict], bold=True)
    closing.append(f"{verdict}: {summary(outcome)}")
    if outcome.override:
        closing.append(printable(f"overridden by {outcome.override.by}: {outcome.override.reason}"))
    return "\n\n".join([*blocks, "\n".join(closing)]) + "\n"


def test_lines(outcome: Outcome) -> Iterator[str]:
    """The criteria that something stands for, and the changed lines that no test ran."""
    for row in criteria.rows(outcome):
        if row.criterion.status != "unlinked" or row.remark:
            source = f" ({row.source})" if row.tone in ("good", "bad") else ""
            said = "; ".join(filter(None, (", ".join(row.evidence), row.remark)))
            yield f"criterion {row.criterion.id}: {row.label}{source}: {said}"
    if coverage := outcome.observed and outcome.observed.coverage:
        yield f"coverage: {coverage}"
        yield from (f"  {line}" for line in uncovered_lines(coverage))


def _blocks(found: list[Cause]) -> Iterator[str]:
    for _, group in groupby(found, lambda cause: (cause.label, cause.rule)):
        alike = list(group)
        yield from ("\n".join(_block(cause)) for cause in alike[:_MOST_CAUSES])
        if left := sum(cause.size for cause in alike[_MOST_CAUSES:]):
            yield f"{_label(alike[0])}: and {left:,} more; --format json lists them"


def _label(cause: Cause) -> str:
    return style(f"{cause.label}[{cause.rule}]", fg=_COLOURS[cause.severity], bold=True)


def _block(cause: Cause) -> Iterator[str]:
    yield _label(cause) + style(f": {printable(cause.message)}", bold=True)
    names = [printable(place_name(place)) for place in cause.places[:_MOST_PLACES]]
    width = min(max(map(len, names)), _WIDEST_PLACE)
    for name, place in zip(names, cause.places, strict=False):
        yield f"  {name:{width}}  {printable(place.message)}".rstrip()
    if len(cause.places) > _MOST_PLACES:
        yield f"  and {len(cause.places) - _MOST_PLACES:,} more; --format json lists them"
    if cause.accepted:
        yield f"  {style('reason', bold=True)}: {printable(cause.accepted)}"
        return
    yield f"  {style('help', fg='green', bold=True)}: {printable(cause.advice)}"
    yield from (f"      {printable(line)}" for line in cause.example)
    if cause.accept_commands:
        yield f"  {OFFER}"
        yield from (f"      {printable(line)}" for line in cause.accept_commands[:_MOST_PLACES])
