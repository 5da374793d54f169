"""`policy-changed`: the change edits what judges it."""

from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs
from gate.git.snapshot import Snapshot
from gate.model import Finding
from gate.specs.policy import automation, config, owners

_HINT = "have the owners of the policy review it; this run used the base's policy"


def check(inputs: Inputs) -> Iterator[Finding]:
    base, head = inputs.base.snapshot, inputs.head.snapshot
    broken = inputs.config_errors.get("head")
    if broken:
        message = f"the head's config does not load: {broken.problem}"
        yield Finding(
            "policy-changed", "error", broken.path, broken.line, None, message, broken.hint
        )
    if unusable := inputs.config_errors.get("base"):
        message = f"the base's config does not load, so the defaults applied: {unusable.problem}"
        yield Finding(
            "policy-changed", "note", unusable.path, None, None, message, "merge a repair soon"
        )
    for path in inputs.diff.paths:
        if (what := _governs(path, base, head)) and not (broken and broken.path == path):
            yield Finding(
                "policy-changed", "warning", path, None, None, f"the change edits {what}", _HINT
            )


def _governs(path: str, base: Snapshot, head: Snapshot) -> str | None:
    if path == config.CONFIG or (path == config.PYPROJECT and _table(base) != _table(head)):
        return "gate's policy"
    if path in owners.LOCATIONS:
        return "who must review changes"
    if any(automation.runs_gate(path, side) for side in (base, head)):
        return "a workflow that runs gate"
    return None


def _table(snapshot: Snapshot) -> object:
    try:
        return config.settings(config.PYPROJECT, snapshot.text(config.PYPROJECT) or "")
    except config.ConfigError as error:
        return error.problem
