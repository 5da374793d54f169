"""`radius-exceeded` and `owners-affected`: how far a change reaches into untouched code."""

from collections.abc import Iterator

from gate.audit.diff.edit import Edit
from gate.audit.rules.inputs import Inputs
from gate.graph.users import users
from gate.model import Finding, Related, SymbolId
from gate.specs.policy.owners import Owners
from gate.support.text import counted, listed
from gate.syntax import facts


def check(inputs: Inputs) -> Iterator[Finding]:
    edits = altered(inputs)
    if inputs.policy.max_blast_radius is not None:
        yield from _radius(inputs, edits, inputs.policy.max_blast_radius)
    reshaped = [edit for edit in edits if edit.reshaped]
    if reshaped and inputs.policy.severity.get("owners-affected") != "off":
        yield from _owners(inputs, reshaped)


def altered(inputs: Inputs) -> list[Edit]:
    """The edits to old symbols that other code may depend on."""
    edits = (e for e in inputs.diff.edits if e.name and e.old and e.new and e.rewritten)
    return [e for e in edits if not inputs.head.is_test(*e.key)]


def untouched_users(inputs: Inputs, edit: Edit) -> dict[SymbolId, int]:
    """The unchanged symbols that use a changed one, each with a line at which it does."""
    path, name = edit.key
    named = inputs.head.facts(path).named
    while named[name][0].flags & facts.LOCAL and named[name][0].parent:
        name = named[name][0].parent
    changed = {other.new for other in inputs.diff.edits if other.kind != "cosmetic"}
    found: dict[SymbolId, int] = {}
    for file, reference, _ in users(inputs.head, SymbolId(path, name)):
        if (file, reference.owner) not in changed:
            found.setdefault(SymbolId(file, reference.owner), reference.line)
    return found


def _radius(inputs: Inputs, edits: list[Edit], limit: int) -> Iterator[Finding]:
    reach = {
        e: {u for u in untouched_users(inputs, e) if not inputs.head.is_test(*u)} for e in edits
    }
    total = len(set().union(*reach.values()))
    if total > limit:
        widest = sorted((e for e in edits if reach[e]), key=lambda e: (-len(reach[e]), e.key))[:10]
        related = tuple(
            Related(e.path, e.line, f"`{e.name}` is used by {counted(len(reach[e]), 'other')}")
            for e in widest
        )
        message = (
            f"the change reaches {counted(total, 'unchanged symbol')}, "
            f"and `max_blast_radius` is {limit}"
        )
        hint = (
            f"split the change, or put the new behaviour beside `{widest[0].name}` and move its "
            "users in steps"
        )
        yield Finding(
            "radius-exceeded",
            "error",
            widest[0].path,
            widest[0].line,
            widest[0].name,
            message,
            hint,
            related,
        )


def _owners(inputs: Inputs, edits: list[Edit]) -> Iterator[Finding]:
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
