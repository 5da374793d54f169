"""Which findings the policy lets an author accept."""

from gate.audit.comparison import Comparison
from gate.git.snapshot import Snapshot
from gate.model import Finding
from gate.specs.policy.config import ConfigError, Policy, load_policy

# They say that the gate itself was changed, or could not see.
_ONLY_IF_LISTED = ("policy-changed", "spec-amended", "incomplete")


class Permission:
    """The consent of the policy in force and, where that is the head's, of the earlier ones."""

    def __init__(self, comparison: Comparison, *, strict: bool) -> None:
        self._policy, self._strict = comparison.policy, strict
        sides = () if comparison.command == "ci" else {comparison.base, comparison.baseline}
        self._earlier = [_policy_of(side) for side in sides]

    def refusal(self, finding: Finding) -> str | None:
        """Why an error or a warning may not be accepted, if it may not."""
        if why := self._refusal(self._policy, finding):
            return why
        if any(self._refusal(policy, finding) for policy in self._earlier):
            return "only this change's own edit to the policy allows that"
        return None

    @property
    def is_default(self) -> bool:
        """Whether what may be accepted depends on `--strict`."""
        return any(policy.accept is None for policy in (self._policy, *self._earlier))

    def _refusal(self, policy: Policy, finding: Finding) -> str | None:
        rule = finding.rule
        unlisted = f"the policy's `accept` does not list `{rule}`"
        if policy.accept is not None or rule in _ONLY_IF_LISTED:
            return None if rule in (policy.accept or ()) else unlisted
        was, now = policy.severity.get(rule), self._policy.severity.get(rule)
        may_be_lowered = now is not None and was is None
        if "error" in (finding.severity, was) or may_be_lowered:
            return f"it is an error, and {unlisted}"
        return f"it fails under --strict, and {unlisted}" if self._strict else None


def _policy_of(snapshot: Snapshot) -> Policy:
    try:
        return load_policy(snapshot)
    except ConfigError:
        return Policy()
