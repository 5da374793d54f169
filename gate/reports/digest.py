"""What every format for people says: the findings by cause, and a line that sums them up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gate.model import (
    Coverage,
    CriterionReport,
    CriterionResult,
    Finding,
    Outcome,
    Place,
    Related,
    Report,
    Severity,
    Unasked,
    symbol_id,
)
from gate.support.text import counted, printable

OFFER = "or accept it, with a reason of your own for the reviewer:"

_MOST_UNCOVERED = 25
_NOT_ASKED = {
    "breakage": "breakage not fully checked",
    "scope": "scope not checked",
    "criteria": "criteria not checked",
}


class Cause(NamedTuple):
    """Findings of one cause, in however many files, as one."""

    severity: Severity
    rule: str
    message: str
    places: list[Related]
    advice: str
    example: list[str]  # lines to paste
    size: int  # in findings
    accepted: str | None
    accept_commands: list[str]
    symbol: str | None

    @property
    def label(self) -> str:
        return "accepted" if self.accepted else self.severity


def causes(report: Report) -> list[Cause]:
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in report.findings:
        # Two cycles can be described alike and have nothing in common.
        cycle = finding.path if finding.rule == "new-cycle" else ""
        key = (
            finding.severity,
            finding.rule,
            finding.message,
            finding.hint,
            cycle,
            finding.accepted or "",
        )
        groups.setdefault(key, []).append(finding)
    return [_fold(findings) for findings in groups.values()]


def _fold(findings: Sequence[Finding]) -> Cause:
    first = findings[0]
    places = list(dict.fromkeys(place for finding in findings for place in _places(finding)))
    if len(findings) > 1:  # a place that they all point to comes last
        places.sort(key=lambda place: all(place in finding.related for finding in findings))
    advice, *example = first.hint.split("\n")
    commands = list(dict.fromkeys(f.accept_command for f in findings if f.accept_command))
    return Cause(
        first.severity,
        first.rule,
        first.message,
        places,
        advice,
        example,
        len(findings),
        first.accepted,
        commands,
        first.symbol if places[0].path == first.path else None,
    )


def _places(finding: Finding) -> list[Related]:
    is_shown = any(row.path == finding.path for row in finding.related)
    return [*([] if is_shown else [Related(finding.path, finding.line, "")]), *finding.related]


def place_name(place: Related | Finding | Place) -> str:
    return f"{place.path}:{place.line}" if place.line else place.path


def help_lines(finding: Finding) -> list[str]:
    """What settles one finding or, if it is settled, the author's reason."""
    if finding.accepted:
        return [f"accepted: {finding.accepted}"]
    offer = [OFFER, finding.accept_command] if finding.accept_command else []
    return [*f"help: {finding.hint}".split("\n"), *offer]


def remedies(report: Report) -> list[str]:
    """How to have each question asked that was not."""
    return [f"to have {each.question} checked, {each.hint}" for each in report.unasked]


def to_do(outcome: Outcome) -> list[str]:
    """What stands between the change and a clean final audit."""
    found = (c for c in causes(outcome.report) if c.severity != "note" or c.rule == "placeholder")
    steps = [f"{place_name(c.places[0])}: {c.message}: {c.advice}" for c in found if not c.accepted]
    return [*steps, *(outcome.guide.left_to_do if outcome.guide else ())]


def headline(outcome: Outcome) -> str:
    return f"{outcome.report.verdict}: {summary(outcome)}"


def one_line(outcome: Outcome) -> str:
    """For a commit status, or a hook that has no finding to show."""
    return "; ".join([headline(outcome), *remedies(outcome.report)])


def summary(outcome: Outcome) -> str:
    """What follows the verdict. It holds no text of the user's."""
    report = outcome.report
    counts = Counter("accepted finding" if f.accepted else f.severity for f in report.findings)
    kinds = ("error", "warning", "accepted finding", "note")
    parts = [", ".join(counted(counts[kind], kind) for kind in kinds if counts[kind])]
    parts += _answers(report)
    results = outcome.observed.criteria if outcome.observed else ()
    parts.append(_outcomes(each for each in results if not each.fails))
    if report.changes:
        files = counted(len({change.path for change in report.changes}), "file")
        parts.append(f"{counted(len(report.changes), 'change')} in {files}")
    elif not report.specs:
        parts.append("nothing has changed")
    failures = [_outcomes((each for each in results if each.fails), True), *_failed(outcome)]
    if any(failures):
        parts.append(f"but {', '.join(filter(None, failures))}")
    if outcome.strict and report.verdict == "drift":
        parts.append("--strict fails on warnings")
    return "; ".join(filter(None, parts)) or "no findings"


def _outcomes(results: Iterable[CriterionResult], with_noun: bool = False) -> str:
    counts = sorted(Counter(each.label for each in results).items(), reverse=True)
    nouns = {True: " criterion", False: " criteria"} if with_noun else {True: "", False: ""}
    return ", ".join(f"{count:,}{nouns[count == 1]} {label}" for label, count in counts)


def _failed(outcome: Outcome) -> Iterator[str]:
    for source, count in Counter(o.source for o in outcome.observations if o.fails).items():
        yield f"{counted(count, 'verify command')} {'claimed ' * (source == 'claimed')}failed"


def _answers(report: Report) -> Iterator[str]:
    """A clause for each question that the verdict alone leaves open, in the order of asking."""
    yield from (_not_asked(each) for each in report.unasked if each.question != "criteria")
    if creep := sum(change.scope == "creep" for change in report.changes):
        yield f"{creep:,} out of scope"
    elif report.scope_checked and report.changes:
        yield "in scope"
    yield from (_not_asked(each) for each in report.unasked if each.question == "criteria")
    if report.criteria:
        yield _tested(report.criteria)


def _not_asked(each: Unasked) -> str:
    words = _NOT_ASKED.get(each.question, "a question not asked")
    return f"{words} ({printable(each.reason)})"  # a bundle may come from anyone


def _tested(criteria: Sequence[CriterionReport]) -> str:
    counts, total = Counter(each.status for each in criteria), len(criteria)
    linked, manual = counts["linked"], counts["manual"]
    noun = "criterion" if total == 1 else "criteria"
    verb = "has" if 1 in (linked, total) else "have"
    rest = f", {manual:,} {'is' if manual == 1 else 'are'} manual" if manual else ""
    return f"{linked:,} of {total:,} {noun} {verb} a test{rest}"


def uncovered_lines(coverage: Coverage) -> list[str]:
    """The symbols with changed lines that no test ran, and the files that were not measured."""
    lines = [
        f"{symbol_id(each.path, each.symbol)}: not run: {', '.join(map(str, each.lines))}"
        for each in coverage.uncovered
    ]
    lines += [f"{path}: not measured" for path in coverage.unmeasured]
    left = len(lines[_MOST_UNCOVERED:])
    return [*lines[:_MOST_UNCOVERED], *[f"and {left:,} more"] * bool(left)]


def cycle_steps(cause: Cause) -> list[Related]:
    """The imports of a new cycle, each leading to the next one's file; else nothing."""
    return cause.places if cause.rule == "new-cycle" and len(cause.places) > 1 else []


def is_added(step: Related) -> bool:
    return "  <- added" in step.message
