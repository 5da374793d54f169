"""One run of the gate: compare, audit, observe, seal.

The report is a pure function of git objects, and is finished before any command runs. Whatever
rests on running something is an observation, which stands beside the report in the outcome.
Each step imports what it needs, so that a plain check loads neither the last two nor their
libraries.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from gate.audit import acceptance
from gate.audit.comparison import Comparison, Request, compare
from gate.audit.masking import masked_report
from gate.audit.workspace import Workspace
from gate.model import Outcome, Override, Report
from gate.run import unseen
from gate.run.checks import Checks
from gate.support.errors import GateError
from gate.support.records import record

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    from gate.audit.rules.inputs import Inputs
    from gate.evidence.envelope import Envelope
    from gate.evidence.provenance import Provenance
    from gate.reports.review.values import Review


_NO_CHECKS = Checks()


@record
class Sealing:
    """How a bundle is signed. Without a key, it is not."""

    key: "Ed25519PrivateKey | None" = None
    timestamp_url: str | None = None
    provenance: "Provenance | None" = None


@record
class Options:
    """What a run does with the change that its `Request` names, in the order of the steps."""

    audits_change: bool = True
    verifies_specs: bool = False  # those that the change adds or edits
    approved_spec: str = ""  # the text of a task's spec, as its pre-flight saw it
    approved_acceptances: tuple[str, ...] | None = None  # the blob ids of those that it saw
    with_guide: bool = False  # also gather the specs' goals, and reasons to look at a place
    with_review: bool = False  # that, and all else that the HTML page shows
    checks: Checks = _NO_CHECKS
    strict: bool = False
    override: Override | None = None
    overrides_only_failure: bool = False  # a run that passes anyway does not record it
    sealing: Sealing | None = None


@record
class Result:
    """What a run leaves for its caller to print or to store."""

    comparison: Comparison
    outcome: Outcome
    review: "Review | None"
    bundle: "Envelope | None"


class Run:
    """The sequence behind the command line, the hooks, the action, tasks and the Python API."""

    def __init__(
        self,
        workspace: Workspace,
        options: Options | None = None,
        warn: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._workspace, self._repository = workspace, workspace.repository
        self._options, self._warn = options or Options(), warn

    def perform(self, request: Request) -> Result:
        if self._options.sealing:
            request = replace(request, committed=True)
            if self._options.sealing.key and request.command == "ci":
                self._options.checks.refuse_beside_key()
        comparison = compare(self._repository, request)
        for notice in unseen.notices(self._repository.root, comparison):
            self._warn(notice)
        report, inputs = self._audit(comparison)
        report = acceptance.settled(
            masked_report(report),
            comparison,
            strict=self._options.strict,
            since=request.since,
            specs=[self._repository.relative(path) for path in request.specs],
            approved=self._options.approved_acceptances,
        )
        outcome = self._decide(self._observe(comparison, inputs, report))
        if inputs and (self._options.with_guide or self._options.with_review):
            from gate.reports.review.guide import guide

            outcome = replace(outcome, guide=guide(inputs))
        review = self._review(inputs)
        return Result(comparison, outcome, review, self._seal(request, comparison, outcome))

    def _audit(self, comparison: Comparison) -> "tuple[Report, Inputs | None]":
        options, workspace = self._options, self._workspace
        if options.audits_change:  # a thread parses while the rules are imported
            workspace.parse_ahead(comparison.base, comparison.head, comparison.policy)
        from gate.audit import pipeline

        if not options.audits_change:
            return pipeline.verify_changed_specs(workspace, comparison), None
        if options.approved_spec:
            from gate.run import approval

            comparison = approval.held_to(comparison, options.approved_spec)
        report, inputs = pipeline.audit(workspace, comparison)
        if options.approved_spec:
            report = approval.reworded(report)
        if options.verifies_specs:
            report = _merged(report, pipeline.verify_changed_specs(workspace, comparison))
        return report, inputs

    def _observe(self, comparison: Comparison, inputs: "Inputs | None", report: Report) -> Outcome:
        checks, outcome = self._options.checks, Outcome(report, self._options.strict)
        if (
            comparison.command == "check"
            or not inputs
            or (checks.is_empty and not comparison.chosen)
        ):
            return outcome
        from gate.run.observer import Observer

        observer = Observer(self._repository, comparison, inputs, report, checks, self._warn)
        return replace(outcome, observations=observer.commands, observed=observer.observed())

    def _decide(self, outcome: Outcome) -> Outcome:
        options = self._options
        if options.override is None or (outcome.passed and options.overrides_only_failure):
            return outcome
        from gate.support.disclosure import masked

        reason = masked(options.override.reason)
        return replace(outcome, override=replace(options.override, reason=reason))

    def _review(self, inputs: "Inputs | None") -> "Review | None":
        if inputs is None or not self._options.with_review:
            return None
        from gate.reports.review.gather import gather

        head = inputs.head.snapshot
        if head.revision.tree is not None:
            return gather(inputs, ())
        changed = {new for _, new in inputs.diff.files if new}
        return gather(inputs, changed - self._repository.tracked())

    def _seal(
        self, request: Request, comparison: Comparison, outcome: Outcome
    ) -> "Envelope | None":
        if (sealing := self._options.sealing) is None:
            return None
        from gate.evidence import keys, seal

        bundle = seal.seal(self._repository, request, comparison, outcome, sealing.provenance)
        if sealing.key is None:
            return bundle
        signature = keys.signature(bundle, sealing.key)
        if sealing.timestamp_url:
            from gate.evidence import timestamps

            try:
                stamp = timestamps.stamp(signature.value, sealing.timestamp_url)
                signature = signature._replace(timestamps=(stamp,))
            except GateError as error:  # someone else's outage must not stop every merge
                self._warn(f"the signature has no timestamp: {error}")
        return bundle.with_signatures([signature])


def _merged(audited: Report, verified: Report) -> Report:
    """Where both speak of one line of a spec, verifying is the stricter."""
    from gate.audit.rules import engine

    findings = {
        (f.rule, f.path, f.line, f.message): f for f in audited.findings + verified.findings
    }
    return replace(audited, findings=engine.in_order(findings.values()))
