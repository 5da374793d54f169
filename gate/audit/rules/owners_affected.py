"""`owners-affected`: a changed signature is used by code that others own."""

from collections.abc import Iterator

from gate.audit.rules.blast import altered, untouched_users
from gate.audit.rules.inputs import Inputs
from gate.model import Finding, Related
from gate.specs.policy.owners import Owners
from gate.support.text import listed


def check(inputs: Inputs) -> Iterator[Finding]:
    edits = [edit for edit in altered(inputs) if edit.reshaped]
    if not edits or inputs.policy.severity.get("owners-affected") == "off":
        return
    owners = Owners(inputs.base.snapshot)
    if not owners.entries:
        return
    changed = set(inputs.diff.paths)
    for edit in edits:
        reached = [
            (p, line)
            for (p, _), line in untouched_users(inputs, edit).items()
            if p not in changed and owners.of(p)
        ]
        if who := sorted({owner for path, _ in reached for owner in owners.of(path)}):
            first = dict(reversed(reached))
            related = tuple(
                Related(p, first[p], f"owned by {' '.join(owners.of(p))}")
                for p in sorted(first)[:10]
            )
            message = (
                f"the new signature of `{edit.name}` reaches code that {listed(who)} "
                "must answer for"
            )
            hint = (
                f"ask {' '.join(who)} for a review: "
                "no file of theirs needs to change for this to affect them"
            )
            yield Finding(
                "owners-affected", "note", edit.path, edit.line, edit.name, message, hint, related
            )
