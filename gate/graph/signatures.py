"""What a call must look like, and whether one does."""

from typing import NamedTuple

from gate.graph.values import Definition
from gate.support.text import counted, listed
from gate.syntax import facts
from gate.syntax.facts import Call, Parameter, Symbol

Parameters = tuple[Parameter, ...]


class Callee(NamedTuple):
    """The code that a call runs."""

    target: Definition
    overloads: tuple[Parameters, ...]  # as the caller sees them, without the receiver
    doubt: str  # why another signature may apply


def function_callee(target: Definition, found: list[Symbol], on_instance: bool) -> Callee:
    overloads = []
    for symbol in [s for s in found if s.flags & facts.OVERLOAD] or found:
        parameters = symbol.parameters or ()
        is_bound = symbol.flags & facts.RECEIVER and (
            on_instance or symbol.flags & facts.CLASS_BOUND
        )
        takes_receiver = is_bound and parameters and parameters[0].kind != "rest"
        overloads.append(parameters[1:] if takes_receiver else parameters)
    is_wrapped = any(symbol.flags & facts.WRAPPED for symbol in found)
    doubt = (
        f"a decorator or declared type may change what `{target.name}` takes" if is_wrapped else ""
    )
    return Callee(target, tuple(overloads), doubt)


def misfit(callee: Callee, call: Call) -> str | None:
    """Why a call fits no overload; None if it fits one, or might."""
    faults = [_misfit(parameters, call) for parameters in callee.overloads]
    if not all(faults):
        return None
    return faults[0] if len(set(faults)) == 1 else f"fits none of its {len(faults)} signatures"


def _misfit(parameters: Parameters, call: Call) -> str | None:
    kinds = {kind for _, kind, _ in parameters}
    ordered = [p for p in parameters if p.kind in ("positional", "either")]
    if call.positional > len(ordered) and "rest" not in kinds:
        return (
            f"passes {counted(call.positional, 'positional argument')}, and it takes {len(ordered)}"
        )
    nameable = {name for name, kind, _ in parameters if kind in ("either", "keyword")}
    if "keywords" not in kinds and (unknown := [k for k in call.keywords if k not in nameable]):
        return f"passes {listed(unknown)}, which it does not take"
    filled = ordered[: call.positional]
    if twice := [name for name, kind, _ in filled if kind == "either" and name in call.keywords]:
        return f"passes {listed(twice)} twice"
    absent = [
        name
        for name, kind, optional in (
            *ordered[call.positional :],
            *(p for p in parameters if p.kind == "keyword"),
        )
        if not optional
        and not (kind != "keyword" and call.spread)
        and not (kind != "positional" and (call.spread_keywords or name in call.keywords))
    ]
    return f"does not pass {listed(absent)}" if absent else None
