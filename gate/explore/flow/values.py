"""What a term may turn out to be, beyond the graph's own modules, classes and objects."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from gate.graph.values import Definition, Module, Object
from gate.syntax.terms import Call, Function, Items, Key, Parameter, Term


@dataclass(frozen=True, slots=True)
class Closure:
    """A function as a value."""

    function: Function
    frame: Frame | None  # the call in which it was made
    receiver: Object | Definition | None = None  # what its first parameter is bound to


@dataclass(frozen=True, slots=True)
class Container:
    """A list, map, object literal or promise, with the call in which it was made."""

    items: Items
    frame: Frame | None


@dataclass(frozen=True, slots=True)
class Builtin:
    """A method of a container."""

    container: Container
    name: str


@dataclass(eq=False, slots=True)
class Frame:
    """One call, whose result is worked out from its own arguments and no other call's."""

    callee: Closure
    arguments: dict[Parameter, Term]
    caller: Frame | None
    depth: int


Value = Module | Definition | Object | Closure | Container | Builtin | Key
Values = tuple[Value, ...]


def distinct(values: Iterable[Value]) -> Values:
    return tuple(dict.fromkeys(values))


def passed(callee: Closure, call: Call) -> dict[Parameter, Term]:
    """The argument that each parameter gets."""
    parameters = callee.function.parameters[callee.receiver is not None :]
    ordered = (p for p in parameters if p.kind in ("positional", "either"))
    given = dict(zip(ordered, call.arguments, strict=False))
    for parameter in parameters:
        if parameter.name in call.keywords:
            given[parameter] = call.keywords[parameter.name]
        elif not call.is_spread:
            given.setdefault(parameter, parameter.default)
    return given
