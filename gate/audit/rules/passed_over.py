"""`incomplete`, for a spec or a config that was not applied."""

from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs
from gate.model import Finding
from gate.specs import strays


def check(inputs: Inputs) -> Iterator[Finding]:
    found = list(inputs.stray_specs)
    if "head" not in inputs.config_errors:
        found += strays.configs(inputs.head.snapshot, inputs.head_policy, inputs.diff.paths)
    for path, message, hint in found:
        yield Finding("incomplete", "warning", path, None, None, message, hint)
