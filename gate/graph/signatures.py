"""What a call must look like, and whether one does."""

from typing import NamedTuple

from gate.graph.evaluator import Evaluator
from gate.graph.values import Definition, Object, Value
from gate.model import SymbolId
from gate.support.text import counted, listed
from gate.syntax import facts
from gate.syntax.facts import Call, Parameter, Symbol

Parameters = tuple[Parameter, ...]


class Callee(NamedTuple):
    """The code that a call runs."""

    target: Definition
    overloads: tuple[Parameters, ...]  # as the caller sees them, without the receiver
    doubt: str  # why another signature may apply


def callee_of(names: Evaluator, value: Value, constructors: tuple[str, ...]) -> Callee | None:
    """None where nothing is known of the arguments that the value takes."""
    if isinstance(value, Object) and value.how == "super":  # `super(…)` in a constructor
        return _constructor(names, Definition(value.path, value.name), constructors, skip=1)
    if not isinstance(value, Definition):
        return None
    found = [symbol for symbol in names.symbols(value) if not symbol.flags & facts.ERASED]
    if found and all(symbol.kind == "class" for symbol in found):
        return _constructor(names, value, constructors) if len(found) == 1 else None
    if not found or any(symbol.kind not in facts.CALLABLE_KINDS for symbol in found):
        return None
    on_instance = isinstance(value.through, Object) and value.through.how != "class"
    return function_callee(value, found, on_instance)


def function_callee(target: Definition, found: list[Symbol], on_instance: bool) -> Callee:
    overloads = []
    for symbol in [s for s in found if s.flags & facts.OVERLOAD] or found:
        parameters = symbol.parameters or ()
        is_bound = symbol.flags & facts.RECEIVER and (
            on_instance or symbol.flags & facts.CLASS_BOUND
        )
        takes_receiver = is_bound and parameters and parameters[0][1] != "rest"
        overloads.append(parameters[1:] if takes_receiver else parameters)
    is_wrapped = any(symbol.flags & facts.WRAPPED for symbol in found)
    doubt = (
        f"a decorator or declared type may change what `{target.name}` takes" if is_wrapped else ""
    )
    return Callee(target, tuple(overloads), doubt)


def _constructor(
    names: Evaluator, cls: Definition, constructors: tuple[str, ...], skip: int = 0
) -> Callee | None:
    classes = names.lineage(*cls.key).classes[skip:]
    doubt = ""
    for index, entry in enumerate(classes):
        if entry is None:
            return None
        flags = names.flags(Definition(*entry))
        if flags & facts.WRAPPED:
            doubt = doubt or f"a decorator or metaclass may change what `{entry[1]}` takes"
        members = names.members_of(*entry)
        if own := [members[name] for name in constructors if name in members]:
            target = Definition(entry[0], own[0][1])
            found = names.symbols(target) if own[0][0] == facts.SYMBOL else []
            if not found or any(symbol.kind != "method" for symbol in found):
                return None
            given = facts.RECEIVER if target.name.endswith(".__new__") else 0
            callee = function_callee(
                target, [s._replace(flags=s.flags | given) for s in found], True
            )
            return callee._replace(doubt=doubt or callee.doubt)
        if flags & facts.RECORD:
            fields = _fields(names, classes[index:])
            return None if fields is None else Callee(Definition(*entry), (fields,), doubt)
    return Callee(cls, ((),), doubt) if classes else None


def _fields(names: Evaluator, classes: tuple[SymbolId | None, ...]) -> Parameters | None:
    """The parameters of a constructor that is generated from fields."""
    fields: dict[str, Parameter] = {}
    for entry in reversed(classes):
        flags = names.flags(Definition(*entry)) if entry else facts.WRAPPED
        if entry is None or flags & facts.WRAPPED:
            return None
        for name, expr in names.members_of(*entry).items() if flags & facts.RECORD else ():
            symbols = (
                names.symbols(Definition(entry[0], expr[1])) if expr[0] == facts.SYMBOL else []
            )
            for symbol in symbols:
                if symbol.kind in ("field", "constant") and symbol.parameters:
                    _, kind, optional = symbol.parameters[0]
                    fields[name] = Parameter(
                        name, kind, optional or name in fields or len(symbols) > 1
                    )
    return None if any(kind == "rest" for _, kind, _ in fields.values()) else tuple(fields.values())


def misfit(callee: Callee, call: Call) -> str | None:
    """Why a call fits no overload; None if it fits one, or might."""
    faults = [_misfit(parameters, call) for parameters in callee.overloads]
    if not all(faults):
        return None
    return faults[0] if len(set(faults)) == 1 else f"fits none of its {len(faults)} signatures"


def _misfit(parameters: Parameters, call: Call) -> str | None:
    kinds = {kind for _, kind, _ in parameters}
    ordered = [p for p in parameters if p[1] in ("positional", "either")]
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
            *(p for p in parameters if p[1] == "keyword"),
        )
        if not optional
        and not (kind != "keyword" and call.spread)
        and not (kind != "positional" and (call.spread_keywords or name in call.keywords))
    ]
    return f"does not pass {listed(absent)}" if absent else None
