"""`spec-not-chosen`: a `Spec:` line, or a branch's name, does not pick out one open spec."""

from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs
from gate.model import Finding


def check(inputs: Inputs) -> Iterator[Finding]:
    for severity, path, message, hint in inputs.unresolved:
        yield Finding("spec-not-chosen", severity, path, None, None, message, hint)
