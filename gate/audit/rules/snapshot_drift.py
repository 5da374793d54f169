"""`snapshot-drift` and `blast-radius`: what a spec recorded of a symbol, and its callers."""

import re
from collections.abc import Iterator

from gate.audit.rules.inputs import SpecInputs
from gate.audit.rules.spec_names import matches
from gate.audit.rules.wording import quoted
from gate.audit.scope.declared import locate
from gate.graph.users import callers
from gate.model import Finding, Related, Severity, SymbolId
from gate.specs.spec import Breaking, Named
from gate.support.text import counted

_MANY_CALLERS = 30


def _recorded(inputs: SpecInputs) -> Iterator[tuple[Named, list[SymbolId]]]:
    spec, graph = inputs.spec, inputs.graph
    for grant in (grant for grant in spec.grants if grant.key == "touches"):
        yield from ((named, matches(graph, grant, named)) for named in grant.symbols)
    yield from ((named, locate(Breaking(named.name), spec, graph)) for named in spec.snapshots)


def check(inputs: SpecInputs) -> Iterator[Finding]:
    graph, path = inputs.graph, inputs.spec.path
    for named, found in _recorded(inputs):
        if not found and named in inputs.spec.snapshots:
            message, hint = f"there is no `{named.name}`", "take the snapshot again"
            yield Finding("missing-symbol", "error", path, named.line, named.name, message, hint)
        distinct = {graph.names.declarations(*key)[0] for key in found}
        if len(distinct) > 1 and any(named is each for each in inputs.spec.snapshots):
            message = f"`{named.name}` names {len(distinct)} symbols, so it cannot be checked"
            hint = "name its class too, or list its file under `touches`"
            yield Finding("ambiguous-symbol", "error", path, named.line, named.name, message, hint)
        if len(found) != 1:
            continue
        symbols = graph.facts(found[0][0]).named[found[0][1]]
        related = tuple(
            Related(found[0][0], symbol.line, symbol.signature) for symbol in symbols[:5]
        )
        if named.signature and essence(named.signature) not in {
            essence(s.signature) for s in symbols
        }:
            severity: Severity = "error" if inputs.before_work else "warning"
            message = f"the signature of `{named.name}` is not `{named.signature}`"
            hint = (
                "check that the plan still holds, then write:\nsignature: "
                f"{quoted(symbols[-1].signature)}"
            )
            yield Finding(
                "snapshot-drift", severity, path, named.line, named.name, message, hint, related
            )
        if named.callers is None and not inputs.before_work:
            continue
        count = len(callers(graph, found[0]))
        if named.callers not in (None, count):
            message = f"`{named.name}` has {counted(count, 'caller')}, not {named.callers}"
            hint = f"check that the plan still holds, then write:\ncallers: {count}"
            yield Finding(
                "snapshot-drift",
                "warning",
                path,
                named.line,
                named.name,
                message,
                hint,
                related,
            )
        if inputs.before_work and count > _MANY_CALLERS:
            message = f"`{named.name}` has {counted(count, 'caller')}"
            hint = "keep its signature and behaviour compatible, or split the task"
            yield Finding(
                "blast-radius", "warning", path, named.line, named.name, message, hint, related
            )


def essence(signature: str) -> str:
    """A signature without its layout, quote style or the way it is exported."""
    signature = re.sub(r"(?m)^\s*(@|#\[).*\n", "", signature)  # Mastermind records decorators too
    text = re.sub(r"^\s*(export\s+)?(default\s+)?", "", signature).replace("'", '"')
    return (
        re.sub(r",(?=[)\]>}])|;(?=\})", "", "".join(text.split())).removesuffix("=>").rstrip(":;{")
    )
