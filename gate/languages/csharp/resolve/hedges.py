"""Marking a value as less than sure, so that no fault is proved by it."""

from dataclasses import replace

from gate.graph.values import Definition, Foreign, Object, Value


def loose(value: Value) -> Value:
    """A value whose type may be another than the one that is declared."""
    if isinstance(value, Foreign):
        return Foreign(value.name, tuple(map(loose, value.arguments)))
    return replace(value, how="bound") if isinstance(value, Object) else value


def unsure(member: Value) -> Value:
    """A method that another may stand in for, so that neither its call nor its result is proof."""
    if isinstance(member, Definition) and isinstance(member.through, Object):
        return replace(member, through=replace(member.through, how="bound"))
    return member


def perhaps_hidden(cls: Definition) -> Definition:
    """Mark a type whose name may be meant for an inherited member that gate cannot see."""
    return replace(cls, through=Definition(*cls.key))


def may_be_hidden(value: Value) -> bool:
    return isinstance(value, Definition) and value == perhaps_hidden(value)
