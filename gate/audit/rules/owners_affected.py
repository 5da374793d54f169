"""`owners-affected`: a changed signature is used by code that others own."""

from collections.abc import Iterator

from gate.audit.rules.blast import altered, untouched_users
from gate.audit.rules.inputs import Inputs
from gate.model import Finding, Related
from gate.specs.policy.owners import Owners
from gate.support.text import listed

_WHY = "no file of theirs needs to change for this to affect them"


def check(inputs: Inputs) -> Iterator[Finding]:
    edits = [edit for edit in altered(inputs) if edit.reshaped]
    if not edits or inputs.policy.severity.get("owners-affected") == "off":
        return
    owners = Owners(inputs.base.snapshot)
    if not owners.entries:
        return
    changed = set(inputs.diff.paths)
    for edit in edits:
        lines: dict[str, int] = {}  # the first use in each untouched file that has an owner
        for user, use in untouched_users(inputs, edit).items():
            if user.path not in changed and owners.of(user.path):
                lines.setdefault(user.path, use)
        if who := sorted({owner for path in lines for owner in owners.of(path)}):
            related = tuple(
                Related(path, lines[path], f"owned by {' '.join(owners.of(path))}")
                for path in sorted(lines)[:10]
            )
            path, line, name = edit.path, edit.line, edit.name
            message = (
                f"the new signature of `{name}` reaches code that {listed(who)} must answer for"
            )
            hint = f"ask {' '.join(who)} for a review: {_WHY}"
            yield Finding("owners-affected", "note", path, line, name, message, hint, related)
