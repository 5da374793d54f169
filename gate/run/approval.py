"""Holding a task to its spec as the pre-flight saw it, which need not be in any commit."""

from collections.abc import Iterator
from dataclasses import replace

from gate.audit.rules import engine
from gate.audit.rules.spec_growth import widenings
from gate.model import Finding, Related, Report
from gate.specs import native
from gate.specs.policy.config import Policy
from gate.specs.spec import Spec
from gate.support.text import to_bytes


def judged(report: Report, spec: Spec, approved: str, policy: Policy) -> Report:
    """The report, with `spec-amended` going by the approved text and not by the baseline's."""
    if spec.flaws:
        return report
    earlier = native.read_spec(spec.format, spec.path, to_bytes(approved))
    findings = [
        f for f in report.findings if f.rule != "spec-amended" or policy.require_approved_spec
    ]
    if looser := tuple(_loosenings(spec, earlier)):
        message = "this spec allows more than it did at the pre-flight"
        hint = "undo the edit; or have whoever set the task approve it with `run-task --pre-only`"
        line = looser[0].line
        found = Finding("spec-amended", "warning", spec.path, line, None, message, hint, looser)
        findings += engine.apply(policy, [found])
    return replace(report, findings=engine.in_order(findings))


def _loosenings(spec: Spec, earlier: Spec) -> Iterator[Related]:
    yield from widenings(spec, earlier)
    for command in earlier.verify:
        if command not in spec.verify:
            yield Related(spec.path, None, f"`verify` loses `{command}`")
    if earlier.mode == "strict" != spec.mode:
        yield Related(spec.path, None, "it is no longer strict")
