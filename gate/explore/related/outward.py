"""Following an expression to the point where it leaves the repository."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gate.explore.related.keys import CALL, is_go, steps_of
from gate.graph.graph import Graph
from gate.graph.values import Definition, Foreign, Missing, Module, Object, Unknown, Value
from gate.languages.go import FIELD_KEYS, KEYS, RANGE_KEY, RANGE_VALUE
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Expr

_DEEPEST = 12
_IMPORTS = (facts.MODULE, facts.REQUIRE)


class Outside(NamedTuple):
    """A name in another package: a module, and the steps from it."""

    module: str
    steps: tuple[str, ...]
    is_starred: bool = False  # a star import may supply it, or may not
    is_instance: bool = False  # a value of what the steps name, or one that they gave


class Outward:
    """Works out what expressions stand for in other packages."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._names = graph, graph.names
        self._found: dict[tuple[str, Expr], tuple[Outside, ...]] = {}
        self._bases: dict[SymbolId, list[Outside]] = {}
        self._depth = 0

    def of(self, path: str, expr: Expr) -> tuple[Outside, ...]:
        """What an expression stands for elsewhere: several, if any base or star may supply it."""
        if (path, expr) not in self._found:
            if self._depth >= _DEEPEST or expr[0] == facts.OPAQUE[0]:
                return ()
            self._found[path, expr] = ()  # for a name that is defined by itself
            self._depth += 1
            self._found[path, expr] = tuple(dict.fromkeys(self._follow(path, expr)))
            self._depth -= 1
        return self._found[path, expr]

    def bases(self, path: str, name: str) -> list[Outside]:
        """The outside classes that a class inherits from, at any remove."""
        if (path, name) not in self._bases:
            self._bases[SymbolId(path, name)] = [
                outside
                for entry in filter(None, self._names.lineage(path, name).classes)
                for symbol in self._graph.facts(entry.path).named.get(entry.name, ())
                for base in symbol.bases
                for outside in self.of(entry.path, base)
            ]
        return self._bases[SymbolId(path, name)]

    def _follow(self, path: str, expr: Expr) -> Iterator[Outside]:
        in_go = is_go(self._graph, path)
        if expr[0] == facts.NAME and not in_go:
            bound = self._graph.facts(path).outline.members[""].get(expr[1])
            if bound and bound[0] in _IMPORTS:
                expr = (*bound, *expr[2:])
        values = self._names.trace(path, expr)
        if in_go and (found := self._go_foreign(expr, values)):
            yield from found
            return
        # `values[n]` is that of `expr[n + 1]`.
        at = next((n for n, v in enumerate(values) if isinstance(v, Unknown | Missing)), None)
        if at is None:
            return
        if expr[0] in _IMPORTS and all(map(_is_shared, values[:at])):
            if not expr[1].startswith((".", "/", "#")) and not _is_broken(values[at]):
                yield from _then([Outside(expr[1], ())], expr[2:])
        elif at:
            yield from _then(self._step(values[at - 1], expr[at + 1]), expr[at + 2 :])
        elif facts.is_named(expr):
            yield from _then(self._top(path, expr[1]), expr[2:])

    def _go_foreign(self, expr: Expr, values: list[Value]) -> list[Outside]:
        """Go's lookup keeps the names of outside types, and carries them through its own."""
        for at in reversed(range(len(values))):
            value = self._names.stored(values[at])
            if isinstance(value, Module) and not value.located.folders:
                return _then([Outside(value.located.name, ())], expr[at + 2 :])
            if isinstance(value, Foreign) and "." in value.name and " " not in value.name:
                module, _, name = value.name.rpartition(".")
                return _then([Outside(module, (name,))], expr[at + 2 :])
            if not isinstance(value, Unknown | Missing):
                break
        return []

    def _top(self, path: str, name: str) -> list[Outside]:
        """A name that a file does not bind may come from its star imports."""
        found = self._graph.facts(path)
        if is_go(self._graph, path):
            dotted = [item.module for item in found.imports if item.alias == "*"]
            return [Outside(module, (name,), True) for module in dotted if name[:1].isupper()]
        is_own = (
            name in found.outline.members[""] or name in self._graph.language(path).ambient_names
        )
        return [] if is_own or found.outline.exports is not None else self._starred(path, name)

    def _starred(self, path: str, name: str) -> list[Outside]:
        stars = self._graph.facts(path).outline.stars
        found = (each for star in stars for each in self.of(path, (facts.MODULE, star, name)))
        return [each._replace(is_starred=True) for each in found]

    def _step(self, value: Value, step: str) -> list[Outside]:
        """Where one step leads from a value in the repository, if gate lost it there."""
        stored = self._names.stored(value)
        if isinstance(stored, Module) and stored.located.path and facts.is_name(step):
            bound = self._names.modules.offered(stored.located.path).get(step)
            home = stored.located.path
            return list(self.of(home, bound)) if bound else self._starred(home, step)
        if isinstance(stored, Object) or self._names.is_class(stored):
            assert isinstance(stored, Object | Definition)
            return self._member(stored, step) if facts.is_name(step) else []
        source = stored if isinstance(stored, Definition) else value
        symbols = self._names.symbols(source) if isinstance(source, Definition) else []
        if not isinstance(source, Definition) or not symbols:
            return []
        symbol = symbols[0]
        written = self.of(source.path, symbol.value)
        if symbol.kind in facts.CALLABLE_KINDS and not symbol.flags & facts.PROPERTY:
            return list(written) if facts.is_call(step) else []
        is_instance = symbol.value[-1] == facts.INSTANCE
        return [] if is_instance and facts.is_call(step) else _then(written, (step,))

    def _member(self, holder: Object | Definition, name: str) -> list[Outside]:
        classes = self._names.lineage(holder.path, holder.name).classes
        skipped = int(isinstance(holder, Object) and holder.how == "super")
        for entry in classes[skipped:]:
            if entry is None:
                break
            if (bound := self._names.members_of(*entry).get(name)) is not None:
                return list(self.of(entry.path, bound))
        return _then(self.bases(holder.path, holder.name), (name,))


def outside_type_arguments(expr: Expr) -> Iterator[int]:
    """The positions of an expression's own steps."""
    depth = 0
    for at, step in enumerate(expr):
        depth += step == facts.OPEN_ARGUMENTS
        yield from [] if depth else [at]
        depth -= step == facts.CLOSE_ARGUMENTS


def _is_shared(value: Value) -> bool:
    """A Python namespace package, to which other repositories may add."""
    return isinstance(value, Module) and value.located.shared


def _is_broken(value: Value) -> bool:
    return isinstance(value, Missing) and not value.foreign


def _then(starts: Iterable[Outside], rest: Expr) -> list[Outside]:
    """Go on from somewhere outside. A step that no key can spell ends the trail."""
    steps: list[str] = []
    previous = ""
    for step in (rest[at] for at in outside_type_arguments(rest)):
        if facts.is_call(step) and previous != facts.INSTANCE:
            steps.append(CALL)
        elif facts.is_name(step) and steps_of(step) == [step]:
            steps.append(step)
        elif step in (facts.INSTANCE, facts.AWAIT, KEYS, FIELD_KEYS):
            pass
        elif step[:1] == facts.ITEM and step not in (RANGE_KEY, RANGE_VALUE):
            steps.append(f"[{step[1:]}]")
        else:
            return []
        previous = step
    if not previous:
        return list(starts)
    is_instance = not facts.is_name(previous)
    return [s._replace(steps=(*s.steps, *steps), is_instance=is_instance) for s in starts]
