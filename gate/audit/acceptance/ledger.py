"""Matching a report's findings with the acceptances that its change adds.

An acceptance counts only if it is new, the policy allows it, and it answers all that the finding
says. One that does not count changes nothing, and a note says why.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from gate.audit.acceptance import FOLDER, file, is_acceptance
from gate.audit.acceptance.file import Acceptance
from gate.audit.acceptance.permission import Permission
from gate.audit.acceptance.points import Point, points
from gate.audit.comparison import Comparison
from gate.audit.rules import engine
from gate.model import Finding, Report
from gate.support import paths, shell
from gate.support.disclosure import masked
from gate.support.text import did_you_mean, well_formed


class Answer:
    """An acceptance that counts, and the recorded points that it has yet to answer."""

    def __init__(self, source: str, acceptance: Acceptance) -> None:
        self.source, self.acceptance = source, acceptance
        self.left = Counter(acceptance.findings)
        self.is_used = False

    def is_about(self, finding: Finding) -> bool:
        own = self.acceptance
        return (own.rule, own.path) == (finding.rule, well_formed(finding.path))

    def takes(self, point: Point) -> bool:
        """Each recorded point is answered once, so that a second one like it is still asked."""
        if self.acceptance.symbol not in (None, point.symbol):
            return False
        if self.acceptance.findings and self.left[point.text] <= 0:
            return False
        self.left[point.text] -= 1
        self.is_used = True
        return True


class Ledger:
    """The acceptances of one run. With `approved`, only files with those blob ids count."""

    def __init__(
        self, comparison: Comparison, *, strict: bool, approved: Container[str] | None = None
    ) -> None:
        self._comparison, self._approved = comparison, approved
        self.permission = Permission(comparison, strict=strict)
        self._notes: list[Finding] = []
        self._answers = list(self._counting())

    def settle(self, report: Report, since: str | None, specs: Sequence[str]) -> Report:
        """The report with its accepted findings as notes, and a command on those that may be.

        `since` and `specs` are the run's own, which that command needs to see the same findings.
        """
        names_range = since is not None or report.head.commit is not None
        base = report.base.commit if names_range else None
        options = ["--since", base[:12]] if base else []
        sides = self._comparison
        if not specs and any(line.source == "pull request" for line in sides.history.lines):
            specs = [entry.spec.path for entry in sides.chosen]  # a clone cannot see that line
        options += [word for spec in specs for word in ("--spec", shell.operand(spec))]
        findings = [self._settled(finding, options) for finding in report.findings]
        self._note_unused(report.findings)
        findings += engine.apply(self._comparison.policy, self._notes)
        is_lenient = any(f.accepted for f in findings) and self.permission.is_default
        return replace(report, findings=engine.in_order(findings), _fails_strict=is_lenient)

    def unanswered(self, findings: Iterable[Finding]) -> list[Point]:
        return [p for f in findings for p in points(f) if self._answer(f, p) is None]

    def _settled(self, finding: Finding, options: list[str]) -> Finding:
        if finding.severity == "note":
            return finding
        if why := self.permission.refusal(finding):
            for answer in (each for each in self._answers if each.is_about(finding)):
                answer.is_used = True
                self._void(answer.source, f"the finding cannot be accepted: {why}")
            return finding
        answers = [self._answer(finding, point) for point in points(finding)]
        if all(answers):
            reasons = dict.fromkeys(each.acceptance.reason for each in answers if each)
            return replace(finding, severity="note", accepted=masked("; ".join(reasons)))
        if self._approved is not None:
            return finding
        return replace(finding, accept_command=_command(finding, options))

    def _answer(self, finding: Finding, point: Point) -> Answer | None:
        return next((a for a in self._answers if a.is_about(finding) and a.takes(point)), None)

    def _counting(self) -> Iterator[Answer]:
        sides = self._comparison
        head, base = sides.head, sides.base
        earlier = [sides.baseline, *(side.tip for side in sides.incoming)]
        if all(sides.baseline.blob(path) == head.blob(path) for path in head.below(FOLDER)):
            return
        old = [entry for side in earlier for entry in file.every(side)]
        for source, acceptance in file.every(head):
            blob = head.blob(source)
            if not is_acceptance(source) or any(side.blob(source) == blob for side in earlier):
                continue
            is_committed = base.blob(source) == blob  # by an earlier step of the task
            is_repeat = any(acceptance.repeats(other) for _, other in old)
            if is_repeat or any(source in side.entries for side in earlier):
                if not is_committed:
                    hint = "an acceptance is spent once; run `gate accept` for a new finding"
                    self._void(source, "an earlier change added this acceptance", hint)
            elif self._approved is not None and blob not in self._approved:
                hint = "whoever set the task can approve it with `run-task --pre-only`"
                self._void(source, "this acceptance was added after the pre-flight", hint)
            else:
                yield Answer(source, acceptance)

    def _note_unused(self, findings: Sequence[Finding]) -> None:
        """One that `gate accept` wrote, or an earlier step added, may answer another commit."""
        for answer in self._answers:
            own = answer.acceptance
            if answer.is_used or own.findings or answer.source in self._comparison.base.entries:
                continue
            problem, hint = no_match(own, findings)
            self._void(answer.source, problem, hint)

    def _void(self, source: str, message: str, hint: str = "") -> None:
        hint = hint or "delete this file, and do as the finding's help says"
        note = Finding("void-acceptance", "note", source, None, None, masked(message), masked(hint))
        self._notes.append(note)


def no_match(acceptance: Acceptance, findings: Sequence[Finding]) -> tuple[str, str]:
    """Why an acceptance answers none of these findings, and the nearest value that would."""
    rule, path = acceptance.rule, acceptance.path
    here = [f for f in findings if well_formed(f.path) == path]
    if own := [f for f in here if f.rule == rule]:
        if all(f.severity == "note" for f in own):
            what = "accepted already" if any(f.accepted for f in own) else "only a note"
            return f"`{rule}` in {path} is {what}", "it needs no acceptance"
        symbols = {point.symbol for f in own for point in points(f) if point.symbol}
        if acceptance.symbol in (None, *symbols):
            return f"`{rule}` in {path} is accepted already", "it needs no other acceptance"
        hint = did_you_mean(acceptance.symbol or "", symbols, 1) or "leave out the symbol"
        return f"no `{rule}` finding in {path} is about `{acceptance.symbol}`", hint
    files = [well_formed(f.path) for f in findings if f.rule == rule]
    others = sorted({f.rule for f in here if f.severity != "note"})
    hint = did_you_mean(path, files, 1) or (f"did you mean `{others[0]}`?" if others else "")
    if paths.has_wildcard(path) or any(paths.is_within(each, path) for each in files):
        return f"`{path}` is not one file", hint or "name each finding's own file"
    return f"the change has no `{rule}` finding in {path}", hint or "`gate check` lists them"


def _command(finding: Finding, options: list[str]) -> str:
    words = ["gate", "accept", finding.rule, shell.operand(finding.path)]
    if finding.symbol and all(point.symbol == finding.symbol for point in points(finding)):
        words += ["--symbol", finding.symbol]
    return shell.command(*words, *options, "--reason", file.PLACEHOLDER, encoding="ascii")
