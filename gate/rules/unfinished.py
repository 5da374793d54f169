"""`unfinished`: something that the spec declares shows no change."""

from collections.abc import Iterator

from gate import paths
from gate.diff.edit import Edit
from gate.model import Finding
from gate.rules.inputs import Inputs
from gate.scope.declared import candidates, files_of, is_nested, locate
from gate.specs.spec import Grant, Named, Spec


def check(inputs: Inputs) -> Iterator[Finding]:
    if inputs.command == "check":
        return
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
        for line, symbol, message in _undone(inputs, spec):
            yield Finding(
                "unfinished",
                "warning",
                spec.path,
                line,
                symbol,
                message,
                "do it, or take it out of the spec",
            )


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
