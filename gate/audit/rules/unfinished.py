"""`unfinished`: something that the spec declares shows no change."""

import re
from collections.abc import Iterator

from gate.audit.diff.edit import Edit
from gate.audit.rules.inputs import Inputs
from gate.audit.scope.declared import candidates, files_of, is_nested, locate
from gate.audit.scope.naming import Naming
from gate.model import Finding
from gate.specs import homes
from gate.specs.spec import Grant, Mention, Named, Spec
from gate.support import paths
from gate.support.text import listed
from gate.syntax.registry import language_for

_ONLY_LOOKS = re.compile(
    r"(?i)(\w*\d\w* |P )*"
    r"(verify|run|check|confirm|review|validate|read|inspect|audit|ensure|investigate)\b"
)


def check(inputs: Inputs) -> Iterator[Finding]:
    for spec in inputs.scope.specs:
        if inputs.only_specs:
            message = "nothing but specs has changed, so this one was only verified"
            yield Finding(
                "unfinished",
                "note",
                spec.path,
                None,
                None,
                message,
                "audit it again after the work",
            )
            continue
        yield from _ticked(inputs, spec)
        for line, symbol, message in () if spec.is_inferred else _undone(inputs, spec):
            yield Finding(
                "unfinished",
                "warning",
                spec.path,
                line,
                symbol,
                message,
                "do it, or take it out of the spec",
            )


def _ticked(inputs: Inputs, spec: Spec) -> Iterator[Finding]:
    """Tasks that the work ticks, and none of whose files it changes."""
    ticked = [task for task in spec.tasks if task.is_ticked]
    if not ticked:
        return
    baseline, changed = inputs.task.base, inputs.task.paths
    earlier = homes.read(baseline.snapshot, spec.path) or next(
        (
            c.earlier
            for c in inputs.chosen
            if c.spec.path == spec.path and inputs.task is inputs.diff
        ),
        None,
    )
    known = {task.words for task in earlier.tasks if task.is_ticked} if earlier else set()
    naming = Naming(spec, (baseline, inputs.head), changed)
    for task in (
        task for task in ticked if task.words not in known and not _ONLY_LOOKS.match(task.words)
    ):
        own = [
            m
            for m in spec.mentions
            if (m.document, m.task, m.role) == (task.document, task.line, "grants")
        ]
        places = [p for m in own for p in (naming.places if m.kind == "path" else naming.files)(m)]
        if any(paths.is_within(path, place) for place in places for path in changed):
            continue
        named = [m.text for m in own if _is_a_file(naming, m, spec)]
        if named:
            message = f"this task is ticked, and {listed(dict.fromkeys(named))} shows no change"
            hint = "do it, or untick it"
            yield Finding("unfinished", "warning", task.document, task.line, None, message, hint)


def _is_a_file(naming: Naming, mention: Mention, spec: Spec) -> bool:
    if mention.kind == "symbol":
        return (
            mention.is_code
            and mention.text[0].isupper()
            and "." in mention.text
            and bool(naming.files(mention, anywhere=True))
        )
    places = naming.places(mention)
    is_promised = (
        not naming.exists(mention)
        and "/" in mention.text
        and language_for(mention.text) is not None
    )
    return is_promised or any(naming.is_file(path) and not spec.owns(path) for path in places)


def _undone(inputs: Inputs, spec: Spec) -> Iterator[tuple[int, str | None, str]]:
    baseline, head = inputs.task.base, inputs.head
    for grant in spec.grants:
        edits = [
            edit
            for edit in inputs.task.edits
            if any(
                paths.matches(grant.pattern, key[0], inputs.scope)
                for key in (edit.old, edit.new)
                if key
            )
        ]
        if grant.key == "touches" and not files_of(grant, baseline.snapshot):
            continue  # `missing-file` says so
        if not edits and not grant.symbols:
            verb = "shows no change" if files_of(grant, head.snapshot) else "was not created"
            yield grant.line, None, f"`{grant.pattern}` in `{grant.key}` {verb}"
        for symbol in grant.symbols:
            if not _shows_change(inputs, grant, symbol, edits):
                verb = "was not created" if grant.key == "creates" else "shows no change"
                yield symbol.line, symbol.name, f"`{symbol.name}` in {grant.pattern} {verb}"
    for entry in spec.breaking:
        keys = locate(entry, spec, baseline)
        if keys and all(name in head.facts(path).named for path, name in keys):
            is_alias = entry.to and any(candidates(head.facts(path), entry.to) for path, _ in keys)
            if not is_alias:
                yield (
                    entry.line,
                    entry.name,
                    f"`{entry.name}` was not {'renamed' if entry.to else 'removed'}",
                )


def _shows_change(inputs: Inputs, grant: Grant, symbol: Named, edits: list[Edit]) -> bool:
    graph = inputs.head if grant.key == "creates" else inputs.task.base
    named = {
        (p, n)
        for p in files_of(grant, graph.snapshot)
        for n in candidates(graph.facts(p), symbol.name)
    }
    if any(edit.unread for edit in edits):
        return True
    if not named and grant.key == "touches":
        return any(map(graph.key, files_of(grant, graph.snapshot)))  # `missing-symbol` says so
    keys = [key for edit in edits for key in (edit.old, edit.new) if key]
    return any(path == key[0] and is_nested(key[1], name) for path, name in named for key in keys)
