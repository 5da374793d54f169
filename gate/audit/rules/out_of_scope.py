"""`file-out-of-scope`, `symbol-out-of-scope` and `excluded-path`: creep."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gate.audit.diff.edit import Edit
from gate.audit.diff.keys import symbols_of
from gate.audit.rules.amending import or_add, or_edit
from gate.audit.rules.inputs import Inputs
from gate.audit.rules.wording import described, flow_list, quoted
from gate.audit.scope.declared import with_outer_names
from gate.model import Finding, Related
from gate.support.text import listed

_UNDO = "undo the edit"


def check(inputs: Inputs) -> Iterator[Finding]:
    by_file: dict[str, list[Edit]] = {}
    for edit in inputs.creep:
        by_file.setdefault(_place(inputs, edit), []).append(edit)
    for path, edits in by_file.items():
        yield _finding(inputs, path, _outermost(edits))


def _finding(inputs: Inputs, path: str, edits: Sequence[Edit]) -> Finding:
    scope, first = inputs.scope, edits[0]
    related = tuple(Related(edit.path, edit.line, described(edit)) for edit in edits[:20])
    line = first.line if first.path == path else None
    if found := scope.exclusion(path):
        message, place = "the spec excludes this file", f"{found.spec.path}:{found.grant.line}"
        hint = or_edit(inputs, _UNDO, f"take `{found.grant.glob}` out of `excludes` at {place}")
        return Finding("excluded-path", "error", path, line, None, message, hint, related)
    if (non_goal := scope.non_goal(path)) and (scope.is_inferred or not inputs.is_bounded):
        message = f"the spec rules `{non_goal.written}` out"
        hint = or_edit(inputs, _UNDO, f"drop the non-goal at {non_goal.document}:{non_goal.line}")
        return Finding("excluded-path", "warning", path, line, None, message, hint, related)
    if scope.is_inferred:
        message = "the spec does not name this file, and nothing ties it to the work"
        hint = or_edit(inputs, _UNDO, "name the file in the spec's plan or tasks")
        return Finding("file-out-of-scope", "warning", path, line, None, message, hint, related)
    hint = _hint(inputs, path, edits)
    if not scope.names_file(path):
        message = "the spec does not name this file"
        return Finding("file-out-of-scope", "error", path, line, None, message, hint, related)
    message, symbol = f"in this file the spec names only {listed(scope.symbols(path))}", first.name
    return Finding(
        "symbol-out-of-scope", "error", path, line, symbol or None, message, hint, related
    )


def _place(inputs: Inputs, edit: Edit) -> str:
    """For what moved between files, the end that is at fault."""
    files = edit.paths
    excluded = (path for path in files if inputs.scope.exclusion(path))
    unnamed = (path for path in files if not inputs.scope.names_file(path))
    return next(excluded, None) or next(unnamed, files[0])


def _outermost(edits: Sequence[Edit]) -> list[Edit]:
    """Without the members of what came, went or moved whole."""
    whole = [e for e in edits if e.kind in ("added", "removed", "moved", "renamed")]
    if any(not edit.name for edit in whole):
        return [edit for edit in whole if not edit.name]
    counts = Counter((edit.kind, edit.name) for edit in whole)
    kept = [
        edit
        for edit in edits
        # The edit itself is one of those that are counted.
        if sum(counts[edit.kind, outer] for outer in with_outer_names(edit.name)) < 2
    ]
    return sorted(kept, key=lambda edit: (edit.line or 0, edit.name))


def _hint(inputs: Inputs, path: str, edits: Sequence[Edit]) -> str:
    baseline = inputs.task.base
    if path not in baseline.snapshot.entries:
        lines = ["creates:", f"  - {quoted(path)}"]
    elif not all(edit.name for edit in edits):
        lines = ["touches:", f"  - {quoted(path)}"]
    else:
        lines, known = [], symbols_of(baseline, path).named
        names = [e.old.name if e.old and e.old.path == path else e.name for e in edits]
        for key, is_old in (("touches", True), ("creates", False)):
            if group := [name for name in names if (name in known) == is_old]:
                lines += [f"{key}:", f"  - {{file: {quoted(path)}, symbols: {flow_list(group)}}}"]
    return or_add(inputs, _UNDO, *lines)
