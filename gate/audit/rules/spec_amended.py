"""`spec-amended`: the change rewrites its own terms."""

from collections.abc import Iterator, Sequence

from gate.audit.diff.edit import Edit
from gate.audit.rules.inputs import Inputs
from gate.audit.scope.declared import Declared
from gate.audit.scope.judge import judge
from gate.model import Finding, Related
from gate.specs import lifetime
from gate.specs.choice import Chosen
from gate.specs.spec import Grant, Spec
from gate.support import paths

_MOST_SHOWN = 20


def check(inputs: Inputs) -> Iterator[Finding]:
    for entry in (*inputs.chosen, *inputs.bystanders):
        spec, original = entry.spec, entry.original
        if entry.source != "head":
            yield from _deletion(inputs, entry)
        elif original and original is not spec and not (spec.flaws or original.flaws):
            yield from _amendment(inputs, entry, original)
        elif inputs.is_history_cut and not entry.earlier and not inputs.only_specs:
            message = "this clone is too shallow to show how the spec stood when the work began"
            hint = "run `gate ci --fetch`, or check out the history (on GitHub, `fetch-depth: 0`)"
            yield Finding("incomplete", "warning", spec.path, None, None, message, hint)
    if inputs.is_bounded and any(entry.is_late for entry in inputs.chosen):
        yield from _second_specs(inputs)


def _deletion(inputs: Inputs, entry: Chosen) -> Iterator[Finding]:
    spec = entry.spec
    is_tidying = entry not in inputs.chosen and lifetime.is_delivered(
        spec, inputs.task.base.snapshot
    )
    if not (inputs.only_specs or is_tidying):
        message = "the change deletes this spec while it is open"
        hint = "keep it, and set `status: done`" if spec.format == "gate" else "keep it"
        yield Finding("spec-amended", "warning", spec.path, None, None, message, hint)


def _amendment(inputs: Inputs, entry: Chosen, original: Spec) -> Iterator[Finding]:
    from gate.specs import amendments

    spec = entry.spec
    wider = [*amendments.widenings(spec, original), *_in_prose(inputs, spec, original)]
    less = list(amendments.lessenings(spec, original))
    if not (wider or less):
        return
    when = "" if original is entry.earlier else ", after the work began"
    if wider:
        message = f"the change widens this spec{when}"
        hint = "undo this edit to the spec, or have it merged on its own before the work"
    else:
        message = f"the change has this spec ask for less{when}"
        hint = "put that back, or have the smaller task reviewed on its own, before the work"
    if wider and inputs.policy.require_approved_spec:
        hint = "only the base's copy grants scope; get this one merged first"
    first = (wider or less)[0]
    line = first.line if first.path == spec.path else None
    related = (*wider, *less[:_MOST_SHOWN])
    yield Finding("spec-amended", "warning", spec.path, line, None, message, hint, related)


def _in_prose(inputs: Inputs, spec: Spec, original: Spec) -> Iterator[Related]:
    """Naming a file is no gain where the old words would have let it change anyway."""
    if original.has_scope or (not spec.has_scope and _said(spec) == _said(original)):
        return
    from gate.audit.scope.inferred import is_source, with_scope

    touched = sorted({*inputs.task.paths, *inputs.diff.paths})
    old, new = (with_scope(v, inputs.task.base, inputs.head, touched) for v in (original, spec))
    if not old.has_scope:
        return
    if not new.has_scope:
        yield Related(spec.path, 1, "it no longer names any code")
        return
    before, now = (Declared([each], inputs.task.base, inputs.head) for each in (old, new))
    creep = {path for edit in _creep(inputs, before) for path in edit.paths}
    for grant in new.grants:
        is_used = any(paths.matches(grant.pattern, path) for path in creep)
        is_kept_for_later = grant.pattern not in touched and is_source(grant.pattern)
        if is_used or (is_kept_for_later and not before.grants(grant.pattern)):
            yield Related(grant.document or spec.path, grant.line, f"it gains `{_name(grant)}`")
    # Prose also ties files in, by their words.
    if tied := {path for path in creep if not (now.grants(path) or before.non_goal(path))}:
        for path in sorted(tied - {path for edit in _creep(inputs, now) for path in edit.paths}):
            yield Related(path, None, "only the new wording ties this file to the work")
    for grant in old.non_goals:
        if not (now.non_goal(grant.pattern) or now.exclusion(grant.pattern)):
            yield Related(spec.path, None, f"it no longer rules out `{_name(grant)}`")


def _said(spec: Spec) -> tuple[set[tuple[str, str]], list[str]]:
    """Its names and its words, ticks aside."""
    words = [word for word in spec.words if word not in ("[x]", "[X]", "x", "X")]
    return {(mention.text, mention.role) for mention in spec.mentions}, words


def _name(grant: Grant) -> str:
    return grant.pattern or grant.written


def _second_specs(inputs: Inputs) -> Iterator[Finding]:
    late = {entry.spec.path for entry in inputs.chosen if entry.is_late}
    first = [spec for spec in inputs.scope.specs if spec.path not in late and spec.has_scope]
    seconds = [spec for spec in inputs.scope.specs if spec.path in late]
    if not (first and seconds):
        return
    baseline, head = inputs.task.base, inputs.head
    creep = _creep(inputs, Declared(first, baseline, head))
    for spec in seconds:
        own = Declared([spec], baseline, head)
        granted = [e for e in creep if own.reason(e) and inputs.judged[e].scope == "declared"]
        if places := {edit.path: edit.line for edit in reversed(granted)}:
            message = f"only this new spec grants some edits, and {first[0].path} already applied"
            hint = "make them in a change of their own, or have this spec merged first"
            rows = (
                Related(p, line, "outside the first spec") for p, line in sorted(places.items())
            )
            related = tuple(rows)[:_MOST_SHOWN]
            yield Finding("spec-amended", "warning", spec.path, None, None, message, hint, related)


def _creep(inputs: Inputs, scope: Declared) -> Sequence[Edit]:
    """What would be creep under another scope."""
    entries = (*inputs.chosen, *inputs.bystanders)
    specs = [spec for entry in entries for spec in (entry.spec, entry.earlier) if spec]
    judged = judge(inputs.diff, inputs.task, scope, specs, inputs.policy, True)
    return [edit for edit, judgement in judged.items() if judgement.scope == "creep"]
