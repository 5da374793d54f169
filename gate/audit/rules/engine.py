"""Running the rules, and applying the policy's severities and waivers to what they find."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from typing import cast

from gate.audit.rules import faults, incomplete, new_cycle, reach
from gate.audit.rules.inputs import Inputs, SpecInputs
from gate.model import Finding, Severity
from gate.specs.policy.config import Policy
from gate.support import paths
from gate.syntax import conventions

_ORDER = ("error", "warning", "note")
_NOTES_BY_DEFAULT = frozenset({"owners-affected"})
_SPEC_RULES = ("spec_form", "spec_names", "snapshot_drift", "spec_prose")


def _run(modules: Iterable[str], *arguments: object) -> Iterator[Finding]:
    """Rules are imported only when they could fire, since start-up is most of a hook's time."""
    for name in modules:
        yield from import_module(f"gate.audit.rules.{name}").check(*arguments)


def verify(inputs: SpecInputs) -> Iterator[Finding]:
    return _run(_SPEC_RULES[:1] if inputs.spec.flaws else _SPEC_RULES, inputs)


def audit(inputs: Inputs) -> Iterator[Finding]:
    for rule in (new_cycle, incomplete, reach):
        yield from rule.check(inputs)
    if found := faults.introduced(inputs):
        yield from _run(("dangling_reference", "broken_call"), inputs, found)
    for chosen in inputs.chosen:
        if chosen.source == "head":
            yield from verify(
                SpecInputs(chosen.spec, inputs.task.base, inputs.only_specs, inputs.head)
            )
    policy, head = inputs.policy, inputs.head.snapshot
    could_fire = {
        **dict.fromkeys(
            ("out_of_scope", "undeclared_removal", "unfinished", "spec_growth", "false_claim"),
            inputs.chosen,
        ),
        "unit_cycle": any(
            inputs.head.language(p).resolution == "types" for p in inputs.suspects.files
        ),
        "test_weakened": any(conventions.may_hold_tests(path, head) for path in inputs.diff.paths),
        "spec_required": policy.require_spec,
        "import_denied": policy.deny or policy.layers,
        "policy_changed": inputs.command == "ci",
    }
    yield from _run((name for name, could in could_fire.items() if could), inputs)


def apply(policy: Policy, findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return in_order({_weighed(policy, f) for f in findings if policy.severity.get(f.rule) != "off"})


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(
        sorted(
            findings,
            key=lambda f: (
                _ORDER.index(f.severity),
                f.rule,
                f.path,
                f.line or 0,
                f.message,
                repr(f),
            ),
        )
    )


def _weighed(policy: Policy, finding: Finding) -> Finding:
    # A finding without proof stays a note, whatever the rule's severity.
    if finding.severity == "note" and finding.rule not in _NOTES_BY_DEFAULT:
        return finding
    for waiver in policy.waive:
        if waiver.rule == finding.rule and paths.matches(waiver.path, finding.path):
            return replace(
                finding, severity="note", message=f"{finding.message} (waived: {waiver.reason})"
            )
    return replace(
        finding, severity=cast(Severity, policy.severity.get(finding.rule, finding.severity))
    )
