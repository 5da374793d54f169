"""`broken-call`: a call does not fit its target's signature."""

from collections.abc import Iterator

from gate.audit.rules.faults import folded, places
from gate.audit.rules.inputs import Inputs
from gate.audit.rules.proof import doubt_about_call
from gate.graph.signatures import Callee
from gate.model import Finding, Related
from gate.syntax import facts


def check(inputs: Inputs) -> Iterator[Finding]:
    head = inputs.head
    for group in folded(fault for fault in inputs.faults if isinstance(fault.cause, Callee)):
        judged = [
            (doubt_about_call(inputs, f, f.cause), f)
            for f in group[:20]
            if isinstance(f.cause, Callee)
        ]
        doubt, fault = min(judged, key=lambda pair: bool(pair[0]))
        assert isinstance(fault.cause, Callee)
        target = fault.cause.target
        definitions = [
            Related(target.path, s.line, s.signature) for s in head.names.symbols(target)[:5]
        ]
        related = places(head, group)
        old = inputs.diff.predecessors.get(target.key, target.key)
        was = [symbol.signature for symbol in inputs.base.facts(old.path).named.get(old.name, ())]
        hint = "pass what the signature asks for"
        if was and was[0] != definitions[0].message:
            hint = f"update the call, or keep the old form working; it was `{was[0]}`"
        what = f"this call of `{target.name}`"
        if fault.reference.guards & facts.BUILDS:
            what, hint = f"this use of `{target.name}`", "give the fields that it declares"
        yield Finding(
            "broken-call",
            "note" if doubt else "error",
            fault.path,
            related[0].line,
            fault.reference.owner or None,
            f"{what} {fault.misfit}" + (f", but {doubt}" if doubt else ""),
            hint,
            (*related, *definitions),
        )
