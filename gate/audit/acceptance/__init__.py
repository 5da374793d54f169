"""Acceptances: files in which an author answers a finding, in the change that causes it."""

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING

from gate.model import Report

if TYPE_CHECKING:
    from gate.audit.comparison import Comparison

FOLDER = ".gate/accepted"


def is_acceptance(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    return folder == FOLDER and name.endswith(".toml")


def settled(
    report: Report,
    comparison: "Comparison",
    *,
    strict: bool,
    since: str | None,
    specs: Sequence[str],
    approved: Container[str] | None = None,
) -> Report:
    """The last step of every audit. A clean one does not load the ledger."""
    if not (report.findings or any(is_acceptance(change.path) for change in report.changes)):
        return report
    from gate.audit.acceptance.ledger import Ledger

    return Ledger(comparison, strict=strict, approved=approved).settle(report, since, specs)
