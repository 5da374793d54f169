"""What a change does to the uses that other repositories make of this one."""

from collections.abc import Container
from typing import Literal, NamedTuple, get_args

from gate.audit.diff.symbols import Diff
from gate.explore.related.join import Joiner, Match
from gate.explore.related.keys import CALL, Requirement
from gate.explore.related.provides import provision
from gate.model import symbol_id

# The gravest first. `replaced` is a name that now leads to another definition.
Effect = Literal["removed", "signature", "replaced", "body", "indirect"]
ORDER: tuple[Effect, ...] = get_args(Effect)

# An import minds only that its name is there, and an override only its shape.
_MINDS = {"imports": ("removed",), "overrides": ("removed", "signature")}


class Affected(NamedTuple):
    """What a change does to one use, and through which symbol."""

    effect: Effect
    id: str


class Effects:
    """Follows each use on both sides, so a move that keeps the old name working is no removal."""

    def __init__(self, diff: Diff, reached: Container[str]) -> None:
        self._base, self._head = Joiner(provision(diff.base)), Joiner(provision(diff.head))
        self._graph, self._reached = diff.head, reached
        self._edits = {symbol_id(*edit.new): edit for edit in diff.edits if edit.new}
        self.ecosystems = self._base.ecosystems

    def on(self, use: Requirement) -> Affected | None:
        before = self._base.match(use)
        if before is None or not self._base.is_named_by(use, before):
            return None
        found = self._effect(use, before, self._head.match(use))
        return found if found and found.effect in _MINDS.get(use.kind, ORDER) else None

    def _effect(self, use: Requirement, before: Match, after: Match | None) -> Affected | None:
        if after is None or after.status != "provided":
            path, _, name = before.ids[0].partition("::")
            # A function on the way may only have stopped saying what it returns.
            is_lost = CALL in use.symbol and name in self._graph.facts(path).named
            return None if is_lost else Affected("removed", before.ids[0])
        found = []
        for id in (id for id in after.ids if "::" in id):
            edit = self._edits.get(id)
            was = symbol_id(*edit.old) if edit and edit.old else id
            if edit and edit.reshaped:
                found.append(Affected("signature", id))
            elif was not in before.ids:
                found.append(Affected("replaced", id))
            elif edit and edit.rewritten:
                found.append(Affected("body", id))
            elif id in self._reached:
                found.append(Affected("indirect", id))
        # A class that has lost its constructor is called differently.
        found += [Affected("signature", id) for id in before.ids[len(after.ids) :]]
        return min(found, key=lambda each: ORDER.index(each.effect), default=None)
