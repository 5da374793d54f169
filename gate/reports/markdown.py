"""The report for a pull request's comment or a job's summary."""

from collections.abc import Iterator

from gate.model import SCOPES, Change, Outcome, Related
from gate.reports.digest import (
    OFFER,
    Cause,
    causes,
    cycle_steps,
    is_added,
    place_name,
    remedies,
    summary,
)
from gate.reports.markup import cell, code, fenced, mermaid_label, prose
from gate.support.text import counted

COMMENT_BYTES = 64_000  # of 65,536 characters, leaving room for a footer
SUMMARY_BYTES = 1_000_000  # of 1 MiB

_MARKS = {"held": "✅", "drift": "⚠️", "broken": "❌"}
_MOST_SPECS = 20
_MOST_PLACES = 25
_RESERVED_BYTES = 500  # for the table's frame and the counts of what was left out


def render(outcome: Outcome, limit: int = COMMENT_BYTES) -> str:
    report = outcome.report
    blocks = list(_heading(outcome))
    room = limit - _RESERVED_BYTES - sum(map(_size, blocks))
    findings = len(report.findings)
    for cause in causes(report):
        block = "\n\n".join(_cause(cause))
        if _size(block) > room:
            blocks.append(f"**{counted(findings, 'more finding')} left out**; JSON lists them.")
            break
        blocks.append(block)
        room, findings = room - _size(block), findings - cause.size
    if report.changes:
        blocks += _changes(sorted(report.changes, key=lambda c: SCOPES.index(c.scope)), room)
    return "\n\n".join(blocks) + "\n"


def _heading(outcome: Outcome) -> Iterator[str]:
    report = outcome.report
    yield f"## {_MARKS[report.verdict]} gate: {report.verdict}"
    sentence = summary(outcome)
    yield f"{sentence[0].upper()}{sentence[1:]}."
    if override := outcome.override:
        yield f"> **Overridden** by {code(override.by)}: {code(override.reason)}"
    specs = [f"- Spec {code(s.path)}: {prose(s.reason)}" for s in report.specs[:_MOST_SPECS]]
    if len(report.specs) > _MOST_SPECS:
        specs.append(f"- and {counted(len(report.specs) - _MOST_SPECS, 'more spec')}")
    specs += [f"- Verify: {prose(str(each))}" for each in outcome.observations[:_MOST_SPECS]]
    specs += [f"- Help: {prose(remedy)}" for remedy in remedies(report)]
    if specs:
        yield "\n".join(specs)


def _cause(cause: Cause) -> Iterator[str]:
    yield f"**{cause.label.title()}** {code(cause.rule)}: {prose(cause.message)}"
    shown = cause.places[:_MOST_PLACES]
    width = min(max(len(place_name(place)) for place in shown), 60)
    rows = [f"{place_name(place):{width}}  {place.message}".rstrip() for place in shown]
    if len(cause.places) > len(shown):
        rows.append(f"and {len(cause.places) - len(shown):,} more")
    yield fenced(rows)
    if 0 < len(steps := cycle_steps(cause)) <= _MOST_PLACES:
        yield fenced(_cycle(steps), "mermaid")
    if cause.accepted:
        yield f"Reason: {prose(cause.accepted)}"
        return
    yield f"Help: {prose(cause.advice)}"
    if cause.example:
        yield fenced(cause.example[:_MOST_PLACES])
    if cause.accept_commands:
        yield OFFER.capitalize()
        yield fenced(cause.accept_commands[:_MOST_PLACES], "sh")


def _cycle(steps: list[Related]) -> Iterator[str]:
    yield "flowchart LR"
    for index, step in enumerate(steps):
        arrow = "==>|added|" if is_added(step) else "-->"
        yield f"  f{index}[{mermaid_label(step.path)}] {arrow} f{(index + 1) % len(steps)}"


def _changes(changes: list[Change], room: int) -> Iterator[str]:
    rows = ["| Scope | File | Symbol | Change | Why |", "|---|---|---|---|---|"]
    for change in changes:
        symbol = code(change.symbol) if change.symbol else ""
        cells = (change.scope, code(change.path), symbol, change.change, prose(change.reason))
        row = f"| {' | '.join(map(cell, cells))} |"
        if (room := room - _size(row)) < 0:
            break
        rows.append(row)
    yield f"<details><summary>{counted(len(changes), 'change')}, by scope</summary>"
    yield "\n".join(rows)
    if left := len(changes) - len(rows) + 2:
        yield f"{counted(left, 'more change')} left out; JSON lists them."
    yield "</details>"


def _size(block: str) -> int:
    return len(block.encode()) + 2
