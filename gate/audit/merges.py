"""In a merge, telling the committer's own work from what the sides bring.

A finding counts only if it is new against every parent. So a call that one side adds to a function
which the other removes is caught, and nothing that either side already had is.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gate.audit.comparison import Comparison, Incoming
from gate.audit.diff.edit import Edit
from gate.audit.diff.symbols import Diff
from gate.audit.rules import faults
from gate.audit.rules.inputs import Inputs
from gate.graph.graph import Graph
from gate.model import Finding, SymbolId
from gate.specs import homes
from gate.specs.choice import Chosen
from gate.specs.spec import Spec

_DANGLING = "dangling-reference"


def seen_from(side: Incoming, comparison: Comparison) -> Comparison:
    """The same merge, with an incoming side as its base."""
    chosen, bystanders = (
        [_with_copy(entry, homes.read(side.tip, entry.spec.path)) for entry in entries]
        for entries in (comparison.chosen, comparison.bystanders)
    )
    ours = Incoming(comparison.base, side.ancestor)
    others = [ours if other is side else other for other in comparison.incoming]
    return replace(comparison, base=side.tip, incoming=others, chosen=chosen, bystanders=bystanders)


def _with_copy(entry: Chosen, earlier: Spec | None) -> Chosen:
    return entry._replace(earlier=earlier, original=earlier)


def brought(edits: Iterable[Edit], diff: Diff, sides: Sequence[tuple[Graph, Graph]]) -> set[Edit]:
    """The edits that are as another side has them, or that join the work of several sides.

    Each side is given as its tip, and the last ancestor that it shares with the base.
    """
    differing = [_symbols(Diff(tip, diff.head).edits) for tip, _ in sides]
    work = [
        _symbols(Diff(ancestor, tip).edits) for tip, ancestor in (*sides, (diff.base, sides[0][1]))
    ]
    return {
        edit
        for edit in edits
        if not all(_is_among(edit, each) for each in differing)
        or sum(_is_among(edit, each) for each in work) > 1
    }


def new_against_all(views: Sequence[tuple[Inputs, Sequence[Finding]]]) -> list[Finding]:
    """The findings that no parent had, given the audit from each, the base's first.

    A fault may be placed differently from each, as a cycle's added import is. And only a parent
    that had a module can tell its import from that of an installed package.
    """
    seen = [
        {place for finding in findings for place in _places(finding)}
        | {
            (_DANGLING, fault.path, fault.reference.line)
            for fault in faults.introduced(inputs, unproved=True)
        }
        for inputs, findings in views
    ]
    kept: list[Finding] = []
    for index, (_, findings) in enumerate(views):
        taken = {place for finding in kept for place in _places(finding)}
        for finding in findings:
            places = _places(finding)
            is_wanted = not index or (finding.rule == _DANGLING and places.isdisjoint(taken))
            kept += [finding] if is_wanted and all(places & each for each in seen) else []
    return kept


def _symbols(edits: Iterable[Edit]) -> set[SymbolId]:
    return {end for edit in edits for end in edit.ends}


def _is_among(edit: Edit, changed: set[SymbolId]) -> bool:
    if edit.unread:  # it stands for every symbol in its file
        return any(symbol.path in edit.paths for symbol in changed)
    return not changed.isdisjoint(edit.ends)


def _places(finding: Finding) -> set[tuple[str, str, int | None]]:
    if finding.rule == "new-cycle":
        return {(finding.rule, step.path, step.line) for step in finding.related}
    lines = {row.line for row in finding.related if row.path == finding.path} | {finding.line}
    return {(finding.rule, finding.path, line) for line in lines}
