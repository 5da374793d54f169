"""The frozen values that pass between the stages, and out to users."""

from typing import Any, Literal, NamedTuple

from gate.support.records import public_record, record
from gate.support.text import well_formed

Severity = Literal["error", "warning", "note"]
Verdict = Literal["held", "drift", "broken"]
ChangeKind = Literal["added", "removed", "renamed", "moved", "signature", "body", "cosmetic"]
ScopeKind = Literal["declared", "cosmetic", "follow-on", "allowed", "creep"]

SCOPES = ("creep", "declared", "follow-on", "allowed", "cosmetic")  # by a reviewer's interest
REPORT_SCHEMA = 1


class SymbolId(NamedTuple):
    """A symbol's place: its file, and its lexical name, which is "" for the file itself."""

    path: str
    name: str


@public_record
class Revision:
    """One side of a comparison. The index has no commit; the working tree has neither."""

    commit: str | None
    tree: str | None


@public_record
class Related:
    """Another place that explains a finding."""

    path: str
    line: int | None
    message: str


@public_record
class Finding:
    """One thing that a rule reports: what, where, and the way out."""

    rule: str
    severity: Severity
    path: str
    line: int | None
    symbol: str | None
    message: str
    hint: str
    related: tuple[Related, ...] = ()


@public_record
class Change:
    """A changed symbol, or a file's code outside any symbol when `symbol` is None."""

    path: str
    symbol: str | None
    change: ChangeKind
    scope: ScopeKind
    reason: str
    line: int | None = None
    previous: str | None = None  # the id that a renamed or moved thing had


@public_record
class ChosenSpec:
    """A spec that applied to the change, and why."""

    path: str
    reason: str


@public_record
class Report:
    """The result of an audit, which depends on git objects alone."""

    base: Revision
    head: Revision
    specs: tuple[ChosenSpec, ...]
    findings: tuple[Finding, ...]
    changes: tuple[Change, ...]

    @property
    def verdict(self) -> Verdict:
        severities = {finding.severity for finding in self.findings}
        if "error" in severities:
            return "broken"
        return "drift" if "warning" in severities else "held"

    def passes(self, *, strict: bool = False) -> bool:
        return self.verdict == "held" or (self.verdict == "drift" and not strict)

    def to_dict(self) -> dict[str, Any]:
        """The report as `--format json` prints it."""
        return {"schema": REPORT_SCHEMA, "verdict": self.verdict, **plain(self)}


@record
class Override:
    """A maintainer's decision to let a change through, whatever its verdict."""

    reason: str
    by: str


@record
class Observation:
    """The result of one of a spec's `verify` commands: as gate saw it, or as a report claims it."""

    command: str
    source: Literal["observed", "claimed"]
    passed: bool
    exit_code: int | None = None  # None where it ran out of time, or none was claimed

    def __str__(self) -> str:
        if self.source == "claimed":
            return f"`{self.command}` is claimed to {'pass' if self.passed else 'fail'}"
        failure = "ran out of time" if self.exit_code is None else f"exited with {self.exit_code}"
        return f"`{self.command}` {'passed' if self.passed else failure}"


@record
class Outcome:
    """A report, and what the run made of it."""

    report: Report
    strict: bool = False
    override: Override | None = None
    observations: tuple[Observation, ...] = ()

    @property
    def passed(self) -> bool:
        ran_well = all(each.passed for each in self.observations if each.source == "observed")
        return self.override is not None or (self.report.passes(strict=self.strict) and ran_well)


def plain(value: Any) -> Any:
    """A value as JSON data."""
    if isinstance(value, str):
        return well_formed(value)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return plain(vars(value)) if hasattr(value, "__dataclass_fields__") else value


def symbol_id(path: str, name: str | None) -> str:
    return f"{path}::{name}" if name else path
