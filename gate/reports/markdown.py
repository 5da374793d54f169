"""The report for a pull request's comment or a job's summary."""

from collections.abc import Iterable, Iterator
from html import escape

from gate.model import SCOPES, Outcome, Place, Related, Report
from gate.reports import attention, criteria
from gate.reports.criteria import Row
from gate.reports.digest import (
    OFFER,
    Cause,
    causes,
    cycle_steps,
    is_added,
    place_name,
    remedies,
    summary,
    uncovered_lines,
)
from gate.reports.markup import cell, code, fenced, mermaid_label, prose
from gate.support.paths import basename, parent
from gate.support.text import counted, shortened

COMMENT_BYTES = 64_000  # of 65,536 characters, leaving room for a footer
SUMMARY_BYTES = 1_000_000  # of 1 MiB

_MARKS = {"held": "✅", "drift": "⚠️", "broken": "❌"}
# By a reviewer's interest. Only what gate saw or read gets a tick.
_TONES = {"bad": "❌", "open": "⚠️", "claimed": "💬", "plain": "", "good": "✅"}
_FEW_CHANGES, _FEW_CRITERIA = 10, 3
_MOST_CRITERIA = 40
_MOST_TESTS = 3
_LONGEST_CRITERION, _LONGEST_REASON = 240, 400
_MOST_SPECS = 20
_MOST_PLACES = 25
_RESERVED_BYTES = 500  # for the table's frame and the counts of what was left out


def render(outcome: Outcome, limit: int = COMMENT_BYTES) -> str:
    """The goal, the criteria and where to look. All else is folded, and is what gets cut."""
    report, rows, places = outcome.report, criteria.rows(outcome), attention.places(outcome)
    sentence = summary(outcome)
    sentence = f"{sentence[0].upper()}{sentence[1:]}."
    mark = _MARKS[report.verdict if outcome.passed else "broken"]
    blocks = [f"## {mark} gate: {report.verdict}", *_within(_goals(outcome), limit // 8)]
    table = list(_criteria(rows, limit // 3))
    details = list(_within(_context(outcome), limit // 8))
    if blocks[1:] and not places and _is_plain(outcome, rows):
        label, details = escape(sentence, quote=False), [*table, *details]
    else:
        label = _contents(outcome)
        blocks += [sentence, *_override(outcome), *table, *_within(_places(places), limit // 4)]
    room = limit - _RESERVED_BYTES - sum(map(_size, (*blocks, label, *details)))
    findings = list(_findings(report, room))
    details += [*findings, *_changes(report, room - sum(map(_size, findings)))]
    if details:
        blocks += [f"<details><summary>{label}</summary>", *details, "</details>"]
    return "\n\n".join(blocks) + "\n"


def _is_plain(outcome: Outcome, rows: list[Row]) -> bool:
    """Whether a change is small, and the headline says all that there is to say of it."""
    report = outcome.report
    is_small = len(report.changes) <= _FEW_CHANGES and len(rows) <= _FEW_CRITERIA
    is_met = all(row.criterion.status == "linked" and not row.remark for row in rows)
    return is_small and is_met and outcome.passed and not (outcome.override or report.findings)


def _contents(outcome: Outcome) -> str:
    report = outcome.report
    parts = [counted(len(report.findings), "finding")] if report.findings else []
    parts += [f"{counted(len(report.changes), 'change')}, by scope"] if report.changes else []
    return " and ".join(parts) or "Details"


def _within(blocks: Iterable[str], room: int) -> Iterator[str]:
    for block in blocks:
        if (room := room - _size(block)) < 0:
            return
        yield block


def _goals(outcome: Outcome) -> Iterator[str]:
    for goal in outcome.guide.goals[:_MOST_SPECS] if outcome.guide else ():
        title = f"{prose(goal.title.rstrip('.'))}. " if goal.title and goal.text else ""
        yield f"**Goal:** {title}{prose(goal.text or goal.title)}"


def _override(outcome: Outcome) -> Iterator[str]:
    if override := outcome.override:
        yield f"> **Overridden** by {code(override.by)}: {code(override.reason)}"


def _criteria(rows: list[Row], room: int) -> Iterator[str]:
    """Where not all fit, those that need an eye are kept."""
    if not rows:
        return
    is_mixed = len({row.criterion.spec for row in rows}) > 1
    if len(rows) > _MOST_CRITERIA:
        rows = sorted(rows, key=lambda row: list(_TONES).index(row.tone))
    lines = list(_within((_criterion(row, is_mixed) for row in rows[:_MOST_CRITERIA]), room))
    yield "\n".join(["| Criterion | Test | Outcome |", "|---|---|---|", *lines])
    if left := len(rows) - len(lines):
        yield f"{left:,} more left out; JSON lists them."


def _criterion(row: Row, with_spec: bool) -> str:
    criterion = row.criterion
    name = f"{basename(parent(criterion.spec))}#{criterion.id}" if with_spec else criterion.id
    tests = [code(each) for each in row.evidence[:_MOST_TESTS]]
    tests += [f"and {left:,} more"] if (left := len(row.evidence[_MOST_TESTS:])) else []
    words = f"{_TONES[row.tone]} {row.label}".strip() + (f" ({row.source})" if row.source else "")
    cells = (
        f"{code(name)} {prose(shortened(row.text, _LONGEST_CRITERION))}",
        ", ".join(tests),
        f"{words}: {prose(row.remark)}" if row.remark else words,
    )
    return f"| {' | '.join(map(cell, cells))} |"


def _places(places: list[Place]) -> Iterator[str]:
    if places:
        yield "**Look here first**"
    for number, place in enumerate(places, 1):
        symbol = f" {code(place.symbol)}" if place.symbol else ""
        reasons = "; ".join(prose(shortened(each, _LONGEST_REASON)) for each in place.reasons)
        yield f"{number}. {code(place_name(place))}{symbol}: {reasons}"


def _context(outcome: Outcome) -> Iterator[str]:
    report = outcome.report
    lines = [f"- Spec {code(s.path)}: {prose(s.reason)}" for s in report.specs[:_MOST_SPECS]]
    if len(report.specs) > _MOST_SPECS:
        lines.append(f"- and {counted(len(report.specs) - _MOST_SPECS, 'more spec')}")
    lines += [f"- Verify: {prose(str(each))}" for each in outcome.observations[:_MOST_SPECS]]
    lines += [f"- Help: {prose(remedy)}" for remedy in remedies(report)]
    if lines:
        yield "\n".join(lines)
    if coverage := outcome.observed and outcome.observed.coverage:
        yield f"Coverage: {coverage}."
        yield from [fenced(rows)] if (rows := uncovered_lines(coverage)) else []


def _findings(report: Report, room: int) -> Iterator[str]:
    left = len(report.findings)
    for cause in causes(report):
        block = "\n\n".join(_cause(cause))
        if (room := room - _size(block)) < 0:
            yield f"**{counted(left, 'more finding')} left out**; JSON lists them."
            return
        yield block
        left -= cause.size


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


def _changes(report: Report, room: int) -> Iterator[str]:
    changes = sorted(report.changes, key=lambda change: SCOPES.index(change.scope))
    if not changes:
        return
    rows = ["| Scope | File | Symbol | Change | Why |", "|---|---|---|---|---|"]
    for change in changes:
        symbol = code(change.symbol) if change.symbol else ""
        cells = (change.scope, code(change.path), symbol, change.change, prose(change.reason))
        row = f"| {' | '.join(map(cell, cells))} |"
        if (room := room - _size(row)) < 0:
            break
        rows.append(row)
    yield "\n".join(rows)
    if left := len(changes) - len(rows) + 2:
        yield f"{counted(left, 'more change')} left out; JSON lists them."


def _size(block: str) -> int:
    return len(block.encode()) + 2
