"""Keeping the edits to a data file's keys few enough to read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gate.audit.diff.edit import Edit
from gate.audit.diff.keys import MOST_KEYS
from gate.model import ScopeKind

if TYPE_CHECKING:
    from gate.audit.scope.judge import Judgement


def summarised(judged: Mapping[Edit, "Judgement"]) -> dict[Edit, "Judgement"]:
    groups: dict[tuple[Edit, ScopeKind], list[Edit]] = {}
    for edit, judgement in judged.items():
        groups.setdefault((edit.part_of or edit, judgement.scope), []).append(edit)
    kept = {}
    for (whole, _), edits in groups.items():
        outermost = list(_outermost(edits))
        if len(outermost) > MOST_KEYS:
            kept[replace(whole, line=edits[0].line)] = judged[edits[0]]
        else:
            kept |= {edit: judged[edit] for edit in outermost}
    return kept


def _outermost(edits: Sequence[Edit]) -> Iterator[Edit]:
    """Without the keys of a table that came or went whole. They come straight after it."""
    outer = None
    for edit in edits:
        if not (outer and edit.kind == outer.kind and edit.name.startswith(f"{outer.name}.")):
            outer = edit if edit.kind in ("added", "removed") else None
            yield edit
