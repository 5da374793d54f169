"""`radius-exceeded`: more unchanged code uses the change than the policy allows."""

from collections.abc import Iterator

from gate.audit.rules.blast import altered, untouched_users
from gate.audit.rules.inputs import Inputs
from gate.model import Finding, Related
from gate.support.text import counted


def check(inputs: Inputs) -> Iterator[Finding]:
    edits, limit = altered(inputs), inputs.policy.max_blast_radius or 0
    users = {
        e: {u for u in untouched_users(inputs, e) if not inputs.head.is_test(*u)} for e in edits
    }
    total = len(set().union(*users.values()))
    if total <= limit:
        return
    widest = sorted((e for e in edits if users[e]), key=lambda e: (-len(users[e]), e.key))[:10]
    related = tuple(
        Related(e.path, e.line, f"`{e.name}` is used by {counted(len(users[e]), 'other')}")
        for e in widest
    )
    path, line, name = widest[0].path, widest[0].line, widest[0].name
    count = counted(total, "unchanged symbol")
    message = f"the change reaches {count}, and `max_blast_radius` is {limit}"
    hint = f"split the change, or put the new behaviour beside `{name}` and move its users in steps"
    yield Finding("radius-exceeded", "error", path, line, name, message, hint, related)
