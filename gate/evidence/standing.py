"""What the bundles of one commit come to. No I/O happens here.

Invariants:
- No pass outranks a believed failure, however its run was cut or its spec chosen. An override does.
- Provenance counts only under a trusted signature, and for the commits that it was sealed for.
- Where trusted bundles disagree on approval, the least stands.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from gate.evidence.provenance import Provenance
from gate.evidence.storage import Bundle

Status = Literal[
    "covered", "unchanged", "overridden", "failed", "not evaluated", "untrusted", "gap"
]
STATUSES: tuple[Status, ...] = get_args(Status)
Approval = Literal["none", "self-approved", "approved", "unknown"]  # the least comes first


class Witness(NamedTuple):
    """One bundle, as evidence for one step."""

    bundle: Bundle
    step: range
    status: Status
    detail: str
    is_signed: bool = False  # by enough trusted keys, and not shown to be false
    is_bad_news: bool = False  # its run did not pass on its merits, and that is believed
    provenance: Provenance | None = None
    is_landing: bool = False  # its provenance is of the very commit that ends the step

    @property
    def overrides(self) -> bool:
        is_recorded = self.is_signed and bool(self.bundle.predicate.get("override"))
        return is_recorded and self.status in ("covered", "overridden")

    @property
    def approval(self) -> Approval:
        if not (self.provenance and self.is_landing):
            return "unknown"
        request = self.provenance.pull_request
        if request is None:
            return "none" if self.provenance.origin == "direct-push" else "unknown"
        if request.approvers is None or request.merger is None:
            return "unknown"
        if request.independent_approvers:
            return "approved"
        return "self-approved" if request.approvers else "none"


def deciding(witnesses: Sequence[Witness]) -> Witness:
    ordered = sorted(witnesses, key=lambda w: (len(w.step), not w.is_landing, not w.provenance))
    landed = [w for w in ordered if w.approval != "unknown" and w.status != "untrusted"]
    if landed:  # a failure over several steps that landed apart is a failure of none of them
        most = len(landed[0].step)
        ordered = [w for w in ordered if len(w.step) <= most or w.provenance]
    if bad := [w for w in ordered if w.is_bad_news]:
        if override := next((w for w in ordered if w.overrides), None):
            return override._replace(status="overridden", detail=_override(override))
        # An override that only another gate can replay is neither granted nor denied.
        undecided = (w for w in ordered if w.status == "not evaluated" and w.is_signed)
        waiting = next((w for w in undecided if w.bundle.predicate.get("override")), None)
        return waiting or min(bad, key=lambda w: w.status != "failed")
    return min(ordered, key=lambda w: STATUSES.index(w.status))


def on_origin(witnesses: Sequence[Witness]) -> Witness | None:
    """The one whose provenance stands."""
    order = get_args(Approval)
    return min(
        (w for w in witnesses if w.provenance),
        key=lambda w: (order.index(w.approval), not (w.provenance and w.provenance.pull_request)),
        default=None,
    )


def _override(witness: Witness) -> str:
    if witness.status == "overridden":
        return witness.detail
    override = witness.bundle.predicate["override"]
    return f"an earlier failure was overridden by {override['by']} ({override['reason']})"
