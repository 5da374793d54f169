"""`status`, and the audits as the server offers them."""

import contextlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from click import unstyle

from gate.explore.history.companions import Companion
from gate.explore.query.asking import About, Limit
from gate.explore.query.codebase import Codebase
from gate.model import (
    Change,
    ChosenSpec,
    CriterionReport,
    Finding,
    Goal,
    Outcome,
    Place,
    Report,
    Revision,
    Unasked,
    Verdict,
    symbol_id,
)
from gate.support.text import counted

Since = Annotated[str | None, About("The base is where HEAD left this revision, not HEAD.", "REV")]
Staged = Annotated[bool, About("Audit what git is about to commit, not the files.")]
Spec = Annotated[str, About("A spec file or folder.", "PATH")]
Specs = Annotated[Sequence[str], About("Spec files or folders; else gate finds them.", "PATH")]


@dataclass(frozen=True)
class CacheState:
    path: str
    bytes: int
    error: str | None


@dataclass(frozen=True)
class Status:
    head: str | None
    files: int
    indexed: int
    languages: dict[str, int]
    cache: CacheState
    policy: str | None
    open_specs: tuple[str, ...]
    stale_specs: tuple[str, ...]  # those of them whose work is merged

    def lines(self) -> Iterator[str]:
        cache, languages = self.cache, self.languages.items()
        rows = {
            "head": self.head or "no commits yet",
            "sources": ", ".join(f"{count:,} {name}" for name, count in languages) or "none",
            "indexed": f"{self.indexed:,} of {counted(self.files, 'file')}",
            "cache": f"{cache.path} ({cache.error or f'{cache.bytes / 1e6:.1f} MB'})",
            "policy": self.policy or "the defaults",
            "open specs": ", ".join(self.open_specs) or "none",
        }
        if self.stale_specs:
            rows["stale specs"] = f"{', '.join(self.stale_specs)} (run `gate close-specs`)"
        return (f"{name:12}{value}" for name, value in rows.items())


@dataclass(frozen=True)
class Audited:
    """A report, with its longest lists cut. The verdict is that of the whole."""

    verdict: Verdict
    base: Revision
    head: Revision
    specs: tuple[ChosenSpec, ...]
    findings: tuple[Finding, ...]
    changes: tuple[Change, ...]
    truncated: bool
    scope_checked: bool
    unasked: tuple[Unasked, ...]
    criteria: tuple[CriterionReport, ...]

    def lines(self) -> Iterator[str]:
        from gate import reports

        shown = Report(
            self.base,
            self.head,
            self.specs,
            self.findings,
            self.changes,
            self.scope_checked,
            self.unasked,
            self.criteria,
        )
        *rest, last = unstyle(reports.render(Outcome(shown), "text")).splitlines()
        yield from rest
        yield f"{self.verdict}; the lists were cut, so raise the limit" if self.truncated else last


@dataclass(frozen=True)
class Checked(Audited):
    goals: tuple[Goal, ...]
    look_first: tuple[Place, ...]
    to_do: tuple[str, ...]  # before the work is done

    def lines(self) -> Iterator[str]:
        yield from (f"goal: {goal.text or goal.title}" for goal in self.goals)
        *rest, headline = super().lines()
        yield from rest
        for place in self.look_first:
            yield f"look first: {symbol_id(place.path, place.symbol)}: {'; '.join(place.reasons)}"
        yield from (f"to do: {each}" for each in self.to_do)
        yield headline


@dataclass(frozen=True)
class Verified(Audited):
    companions: tuple[Companion, ...]  # files that usually change with the spec's, and it omits

    def lines(self) -> Iterator[str]:
        yield from super().lines()
        yield from (f"history: the spec leaves out a usual companion: {c}" for c in self.companions)


def status(code: Codebase) -> Status:
    """Show the source files, the cache, the policy and the open specs. Use to get set up."""
    from gate.specs import choice
    from gate.tasks import stale

    keys, cache, size = list(code.audited_keys().values()), code.store.cache, 0
    present = cache.present(keys)
    with contextlib.suppress(OSError):
        size = os.path.getsize(cache.path)
    merged = stale.find(code.git, code.snapshot, code.graph_of) if code.git else ()
    return Status(
        code.git.head if code.git else None,
        len(keys),
        sum(key in present for key in keys),
        dict(sorted(Counter(language for _, language in keys).items())),
        CacheState(cache.path, size, cache.fault),
        code.policy.path,
        tuple(spec.path for spec in choice.open_specs(code.snapshot)),
        tuple(each.spec.path for each in merged),
    )


def check(
    code: Codebase,
    *,
    since: Since = None,
    staged: Staged = False,
    specs: Specs = (),
    limit: Limit = 100,
) -> Checked:
    """Audit the change so far: scope, breakage, criteria, what is left to do. Use after editing."""
    from gate.audit.comparison import Request
    from gate.audit.workspace import Workspace
    from gate.reports import attention, digest
    from gate.run.sequence import Options, Run

    request = Request("check", since, None, staged, _places(code, specs))
    with Workspace(code.start) as workspace:
        outcome = Run(workspace, Options(with_guide=True)).perform(request).outcome
    goals, to_do = outcome.guide.goals if outcome.guide else (), digest.to_do(outcome)
    cut = vars(_cut(outcome.report, limit))
    cut["truncated"] |= len(to_do) > limit
    return Checked(
        **cut, goals=goals, look_first=tuple(attention.places(outcome)), to_do=tuple(to_do[:limit])
    )


def verify_spec(code: Codebase, spec: Spec, *, since: Since = None, limit: Limit = 100) -> Verified:
    """Whether a spec agrees with the code. Use after writing a spec, and before starting on it."""
    from gate.audit import pipeline
    from gate.audit.workspace import Workspace
    from gate.explore.history import hints

    with Workspace(code.start) as workspace:
        report = pipeline.verify_spec(workspace, _places(code, [spec])[0], since)
        left_out = tuple(hints.for_spec(workspace, report))
    return Verified(**vars(_cut(report, limit)), companions=left_out)


def _places(code: Codebase, given: Sequence[str]) -> list[str]:
    return [os.path.join(code.root, code.path(path)) for path in given]


def _cut(report: Report, limit: int) -> Audited:
    findings = sorted(report.findings, key=lambda f: ("error", "warning", "note").index(f.severity))
    changes = sorted(report.changes, key=lambda change: change.scope != "creep")
    is_cut = max(len(findings), len(changes)) > limit
    kept = (
        (tuple(findings[:limit]), tuple(changes[:limit]))
        if is_cut
        else (report.findings, report.changes)
    )
    return Audited(
        report.verdict,
        report.base,
        report.head,
        report.specs,
        *kept,
        is_cut,
        report.scope_checked,
        report.unasked,
        report.criteria,
    )
