"""Frozen dataclasses that cost a fifth as much to define. A check defines some thirty of them.

`dataclass(frozen=True)` compiles six methods for each class. Here only `__init__` is compiled.
"""

from dataclasses import FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Only the type checker forbids assignment, so these are quick to make too."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or one is made from its signature, which is slow
    made: Any = dataclass(eq=False, repr=False)(cls)
    values = attrgetter(*(each.name for each in fields(made) if each.compare))

    def equal(self: T, other: object) -> Any:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    made.__eq__, made.__hash__, made.__repr__ = equal, lambda self: hash(values(self)), _shown
    return cast(type[T], made)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def public_record(cls: type[T]) -> type[T]:
    """For a value that users are given: assignment fails when it runs, too."""
    made: Any = record(cls)
    made.__setattr__, made.__delattr__ = _set_once, _refuse
    return cast(type[T], made)


def _shown(self: Any) -> str:
    parts = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(parts)})"


def _set_once(self: Any, name: str, value: object) -> None:
    if name in self.__dict__ or name not in self.__dataclass_fields__:
        _refuse(self, name)
    self.__dict__[name] = value


def _refuse(self: object, name: str) -> None:
    raise FrozenInstanceError(f"cannot change field {name!r}")
