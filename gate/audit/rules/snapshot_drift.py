"""`snapshot-drift` and `blast-radius`: what a spec recorded of a symbol, and its callers."""

import re
from collections.abc import Iterator

from gate.audit.rules.inputs import SpecInputs
from gate.audit.rules.wording import quoted
from gate.audit.scope.declared import locate, matches
from gate.graph.users import callers
from gate.model import Finding, Related, Severity, SymbolId
from gate.specs.spec import Breaking, Named, Spec
from gate.support.text import counted

_MANY_CALLERS = 30
_RECHECK = "check that the plan still holds, then write:\n"


def check(inputs: SpecInputs) -> Iterator[Finding]:
    spec, graph, path = inputs.spec, inputs.graph, inputs.spec.path
    for grant in spec.touches:
        for named in grant.symbols:
            yield from _drift(inputs, named, matches(graph, grant, named))
    for named in spec.snapshots:
        found = locate(Breaking(named.name), spec, graph)
        distinct = {graph.names.declarations(*each)[0] for each in found}
        if len(distinct) > 1:
            message = f"`{named.name}` names {len(distinct)} symbols, so it cannot be checked"
            hint = "name its class too, or list its file under `touches`"
            yield Finding("ambiguous-symbol", "error", path, named.line, named.name, message, hint)
        yield from _drift(inputs, named, found)


def _drift(inputs: SpecInputs, named: Named, found: list[SymbolId]) -> Iterator[Finding]:
    path, line, name = inputs.spec.path, named.line, named.name
    if not found and named in inputs.spec.snapshots:
        message, hint = f"there is no `{name}`", "take the snapshot again"
        yield Finding("missing-symbol", "error", path, line, name, message, hint)
    if len(found) != 1 or not inputs.graph.key(found[0].path):
        return
    (target,) = found
    symbols = inputs.graph.facts(target.path).named[target.name]
    related = tuple(Related(target.path, symbol.line, symbol.signature) for symbol in symbols[:5])
    signatures = {essence(symbol.signature) for symbol in symbols}
    if named.signature and essence(named.signature) not in signatures:
        severity: Severity = "error" if inputs.before_work else "warning"
        message = f"the signature of `{name}` is not `{named.signature}`"
        hint = f"{_RECHECK}signature: {quoted(symbols[-1].signature)}"
        yield Finding("snapshot-drift", severity, path, line, name, message, hint, related)
    if not inputs.before_work:
        return
    count = len(callers(inputs.graph, target))
    has = f"`{name}` has {counted(count, 'caller')}"
    if named.callers not in (None, count) and not _was_counted(inputs.counted, named):
        message, hint = f"{has}, not {named.callers}", f"{_RECHECK}callers: {count}"
        yield Finding("snapshot-drift", "warning", path, line, name, message, hint, related)
    if inputs.before_work and count > _MANY_CALLERS:
        hint = "keep its signature and behaviour compatible, or split the task"
        yield Finding("blast-radius", "warning", path, line, name, has, hint, related)


def _was_counted(spec: Spec | None, named: Named) -> bool:
    """The baseline moves with each merge or rebase, so only others' work can alter a count."""
    return spec is not None and any(
        named in names for names in (spec.snapshots, *(grant.symbols for grant in spec.touches))
    )


def essence(signature: str) -> str:
    """A signature without its layout, quote style or the way it is exported."""
    signature = re.sub(r"(?m)^\s*(@|#\[).*\n", "", signature)  # Mastermind records decorators too
    text = re.sub(r"^\s*(export\s+)?(default\s+)?", "", signature).replace("'", '"')
    return (
        re.sub(r",(?=[)\]>}])|;(?=\})", "", "".join(text.split())).removesuffix("=>").rstrip(":;{")
    )
