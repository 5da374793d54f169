"""What coverage says of one commit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gate.evidence import analyser, standing, statement
from gate.evidence.provenance import Provenance
from gate.evidence.standing import Approval, Status, Witness
from gate.evidence.steps import Line
from gate.model import Override


@dataclass(frozen=True)
class Criterion:
    """One of a step's criteria, and what its tests showed if a trusted key says so."""

    spec: str
    id: str
    text: str
    status: str
    outcome: str | None

    def __str__(self) -> str:
        return f"{self.id} {self.outcome or self.status}"


@dataclass(frozen=True)
class Accepted:
    """A finding that a step's author answered."""

    rule: str
    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.rule} in {self.path} ({self.reason})"


@dataclass(frozen=True)
class Row:
    """One commit of a release, and what the evidence says of it."""

    commit: str
    date: str
    author: str
    subject: str
    status: Status
    detail: str
    verdict: str | None = None
    step_end: str | None = None  # the commit whose tree was audited
    bundle: str | None = None
    approval: Approval | None = None  # None where it changes nothing
    provenance: Provenance | None = None
    specs: tuple[str, ...] = ()
    criteria: tuple[Criterion, ...] = ()
    accepted: tuple[Accepted, ...] = ()
    override: Override | None = None
    analyser: str | None = None


def of(line: Line, index: int, witnesses: Sequence[Witness]) -> Row:
    commit = line.commits[index]
    described = (commit.id, commit.date, commit.author, commit.subject)
    if not line.is_change(index):
        return Row(*described, "unchanged", "it changes no file")
    if not witnesses:
        return Row(*described, "gap", "no `ci` bundle covers this step", approval="unknown")
    chief, origin = standing.deciding(witnesses), standing.on_origin(witnesses)
    predicate = chief.bundle.predicate
    row = Row(
        *described,
        chief.status,
        chief.detail,
        step_end=line.commits[chief.step[-1]].id,
        bundle=chief.bundle.source,
        approval=origin.approval if origin else "unknown",
        provenance=origin.provenance if origin else None,
    )
    if chief.status == "untrusted" or (chief.status == "not evaluated" and not chief.is_signed):
        return row
    outcome, tested = statement.outcome(predicate), with_results(chief, witnesses)
    observed = tested and statement.outcome(tested.bundle.predicate).observed

    def label(spec: str, criterion: str) -> str | None:
        result = observed.of(spec, criterion) if observed else None
        return result.label if result else None

    report = outcome.report
    return replace(
        row,
        verdict=report.verdict,
        specs=tuple(spec["path"] for spec in predicate["specs"]),
        criteria=tuple(
            Criterion(c.spec, c.id, c.text, c.status, label(c.spec, c.id)) for c in report.criteria
        ),
        accepted=tuple(Accepted(f.rule, f.path, f.accepted) for f in report.findings if f.accepted),
        override=outcome.override if chief.status == "overridden" else None,
        analyser=str(analyser.sealed(predicate)),
    )


def with_results(chief: Witness, witnesses: Sequence[Witness]) -> Witness | None:
    """The job that ran a step's tests need not be the one that sealed it as it landed."""
    same = (w for w in (chief, *witnesses) if w.is_signed and w.step == chief.step)
    return next((w for w in same if statement.rests_on_a_run(w.bundle.predicate)), None)
