"""The blast radius of a change: the unchanged code that uses what it alters."""

from gate.audit.diff.edit import Edit
from gate.audit.rules.inputs import Inputs
from gate.graph.users import users
from gate.model import SymbolId
from gate.syntax import facts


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
