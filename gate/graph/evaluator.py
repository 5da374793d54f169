"""What every family of languages must answer about names, and what they answer alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar, cast

from gate.graph.sources import Sources
from gate.graph.values import UNKNOWN, Definition, Object, Value
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Expr, Symbol

T = TypeVar("T")

_MAX_DEPTH = 60


class Lineage(NamedTuple):
    """A class and its ancestors, in the order that members are looked up."""

    classes: tuple[SymbolId | None, ...]  # None stands for a base that is not known
    doubt: str  # why it may have more members than those
    outside: tuple[str, ...] = ()  # bases from outside whose members are known


class Memo:
    """Remembers answers, and cuts off questions that lead back to themselves."""

    def __init__(self) -> None:
        self.known: dict[Hashable, object] = {}
        self._active: set[Hashable] = set()
        self._cuts = 0

    def once(self, key: Hashable, compute: Callable[[], T], on_cycle: T) -> T:
        if key in self.known:
            return cast(T, self.known[key])
        if key in self._active or len(self._active) > _MAX_DEPTH:
            self._cuts += 1
            return on_cycle
        cuts = self._cuts
        self._active.add(key)
        value = compute()
        self._active.remove(key)
        # A result that was cut short depends on where the question began, so it is not kept.
        if cuts == self._cuts:
            self.known[key] = value
        return value


class Evaluator(ABC):
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.memo = Memo()

    @abstractmethod
    def trace(self, path: str, expr: Expr) -> list[Value]:
        """The value at each of `expr[1:]`, ending early at one that is unknown or missing."""

    @abstractmethod
    def stored(self, value: Value) -> Value:
        """What a variable or property holds; anything else is itself."""

    @abstractmethod
    def result(self, callee: Value) -> Value:
        """What calling something gives."""

    @abstractmethod
    def member(self, user: str, value: Value, name: str) -> Value:
        """An attribute of a value, as code in the file `user` would get it."""

    @abstractmethod
    def top(self, path: str, name: str) -> Value:
        """A name in a file's top scope."""

    @abstractmethod
    def lineage(self, path: str, name: str) -> Lineage: ...

    def checked(self, path: str, expr: Expr) -> list[Value]:
        """`trace`, as faults are judged: a name may be declared, and yet be defined nowhere."""
        return self.trace(path, expr)

    def evaluate(self, path: str, expr: Expr) -> Value:
        values = self.trace(path, expr)
        return values[-1] if len(values) == len(expr) - 1 else UNKNOWN

    def symbols(self, definition: Definition | Object) -> list[Symbol]:
        return self.sources.facts(definition.path).named.get(definition.name, [])

    def flags(self, value: Value) -> int:
        """The flags that all of a symbol's definitions share."""
        shared = -1
        for symbol in self.symbols(value) if isinstance(value, Definition) else ():
            shared &= symbol.flags
        return max(shared, 0)

    def is_class(self, value: Value) -> bool:
        found = self.symbols(value) if isinstance(value, Definition) else ()
        return bool(found) and all(symbol.kind in facts.CLASS_KINDS for symbol in found)

    def provider(self, lineage: Lineage, name: str) -> SymbolId | None:
        """The first class in the repository that has a member."""
        return next((c for c in lineage.classes if c and name in self.members_of(*c)), None)

    def members_of(self, path: str, name: str) -> dict[str, Expr]:
        return self.sources.facts(path).outline.members.get(name, {})
