"""`spec-required`: a file that needs a spec changes without one."""

from collections.abc import Iterator

from gate.audit.acceptance import is_acceptance
from gate.audit.rules.amending import or_add
from gate.audit.rules.inputs import Inputs
from gate.audit.rules.wording import quoted
from gate.audit.scope.judge import MERGED
from gate.model import Finding
from gate.specs.policy.config import first_match
from gate.specs.spec import TASKS, is_document


def check(inputs: Inputs) -> Iterator[Finding]:
    scopes: dict[str, set[str]] = {}
    for edit, judgement in inputs.judged.items():
        for path in edit.paths if judgement is not MERGED else ():
            scopes.setdefault(path, set()).add(judgement.scope)
    for path in sorted(p for p, found in scopes.items() if found - {"cosmetic"} != {"follow-on"}):
        pattern = first_match(inputs.policy.require_spec, path, inputs.scope)
        is_spec = path.startswith(f"{TASKS}/") and is_document(path)
        if pattern is None or is_spec or is_acceptance(path) or inputs.scope.names_file(path):
            continue
        key = "touches" if path in inputs.task.base.snapshot.entries else "creates"
        message = f"changes to `{pattern or '**'}` need a spec that declares them"
        entry = f"{key}:\n  - {quoted(path)}"
        hint = f"add this to a new spec, {TASKS}/NNN-name/spec.md:\n{entry}"
        hint = or_add(inputs, "undo the edit", entry) if inputs.chosen else hint
        yield Finding("spec-required", "error", path, None, None, message, hint)
