"""What a repository offers: its modules, and the shape of all that can be reached from them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from gate.explore.related.keys import ECOSYSTEMS, Ecosystem, is_go
from gate.explore.related.modules import offered_modules
from gate.graph.graph import Graph
from gate.graph.lookup import Lookup
from gate.graph.values import (
    BOUND,
    Definition,
    Foreign,
    Missing,
    Module,
    Object,
    Pending,
    Value,
    exists,
)
from gate.model import symbol_id
from gate.syntax import facts

_FAMILIES = {ecosystem: family for family, ecosystem in ECOSYSTEMS.items()}


@dataclass(frozen=True)
class Shape:
    """Where each step from a module or symbol leads, by id."""

    members: Mapping[str, str] = field(default_factory=dict)
    bases: tuple[str, ...] = ()  # in the order that members are looked up
    holds: str | None = None  # the class, function or module that a variable stands for
    returns: tuple[str | None, ...] = ()  # the class of each result of a call
    constructor: str | None = None
    open: bool = False  # a module that may have names which are not written in it


class Entry(NamedTuple):
    """Where an offered module lies."""

    package: str
    id: str  # a file; in Go, a folder


class Provision(NamedTuple):
    """The modules that a repository offers, and a way to their shapes."""

    modules: Mapping[tuple[Ecosystem, str], Entry]
    shape: Callable[[str], Shape]  # of an id that `modules`, or another shape, has given

    def shapes(self) -> Iterator[tuple[str, Shape]]:
        """All that can be reached, which takes reading it all."""
        pending = sorted({entry.id for entry in self.modules.values()})
        seen = set(pending)
        for each in pending:
            yield each, (shape := self.shape(each))
            onward = {*shape.members.values(), *shape.bases, shape.holds, *shape.returns}
            pending += sorted(fresh := {other for other in onward if other} - seen)
            seen |= fresh


def provision(graph: Graph) -> Provision:
    """A file is parsed only when a shape in it is asked for."""
    shapes = _Shapes(graph)
    modules = {
        (ecosystem, module): Entry(package, shapes.known(Module(located, _FAMILIES[ecosystem])))
        for (ecosystem, module), (package, _, located) in offered_modules(graph).items()
    }
    return Provision(modules, cache(shapes.of))


class _Shapes:
    """Works out the shape of each module and symbol from the graph."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._names = graph, graph.names
        self._values: dict[str, Value] = {}

    def known(self, value: Value, otherwise: str = "") -> str:
        """A value's id. `otherwise` is that of a name with no definition of its own."""
        if isinstance(value, Module) and (value.located.path or value.located.folders):
            otherwise = value.located.path or value.located.folders[0] or "."
        elif isinstance(value, Definition):
            otherwise = symbol_id(*value.key)
            # Seen from an instance of its own class, whichever way it was first reached.
            owner = value.name.rpartition(".")[0]
            if value.through and not is_go(self._graph, value.path):
                value = Definition(*value.key, Object(value.path, owner, "declared"))
        self._values.setdefault(otherwise, value)
        return otherwise

    def of(self, id: str) -> Shape:
        names, value = self._names, self._values[id]
        if isinstance(value, Module):
            return self._module(value)
        stored = names.stored(value)
        if not isinstance(stored, Definition) or symbol_id(*stored.key) != id:
            return Shape(holds=self._type(stored))
        symbols = names.symbols(stored)
        if any(symbol.kind in facts.CALLABLE_KINDS for symbol in symbols):
            result = names.result(stored)
            is_tuple = isinstance(result, Foreign) and result.name == "tuple"
            results = result.arguments if is_tuple and isinstance(result, Foreign) else (result,)
            types = tuple(map(self._type, results))
            return Shape(returns=types if any(types) else ())
        lookup = names.of(stored.path)
        if isinstance(lookup, Lookup) and not names.is_class(stored):
            return Shape(holds=self._type(lookup.instance(stored, ())))  # an alias
        return self._class(stored, id)

    def _type(self, value: Value) -> str | None:
        value = value.result if isinstance(value, Pending) else value
        value = Definition(value.path, value.name) if isinstance(value, Object) else value
        return self.known(value) or None if isinstance(value, Definition | Module) else None

    def _class(self, cls: Definition, id: str) -> Shape:
        names, members = self._names, {}
        in_go = is_go(self._graph, cls.path)
        for name, expr in sorted(names.members_of(*cls.key).items()):
            if not in_go:
                value = names.evaluate(cls.path, expr)
                is_own = isinstance(value, Definition) and expr[0] == facts.SYMBOL
                value = Definition(cls.path, expr[1], cls) if is_own and not expr[2:] else value
                members[name] = self.known(value, f"{id}.{name}")
            elif name[:1].isupper():
                value = names.member(cls.path, Object(*cls.key, "declared"), name)
                members[name] = self.known(value, f"{id}.{name}")
        ancestors = filter(None, names.lineage(*cls.key).classes[1:])
        is_class = names.is_class(cls)
        callee = self._graph.callee(cls) if is_class and not in_go else None
        is_constructed = callee and callee.target.key != cls.key
        return Shape(
            members,
            tuple(self.known(Definition(*entry)) for entry in ancestors),
            returns=(id,) if is_class else (),
            constructor=symbol_id(*callee.target.key) if callee and is_constructed else None,
        )

    def _module(self, module: Module) -> Shape:
        names, located = self._names, module.located
        if module.family == "go":
            files = self._graph.snapshot.folders.get(located.folders[0], ())
            user = next(f"{located.folders[0]}/{f}".lstrip("/") for f in files if f.endswith(".go"))
            offered = {name for name in names.of(user).names_in(module) or () if name[:1].isupper()}
        elif located.path and self._graph.key(located.path):
            user = located.path
            offered = names.modules.names(user)
            if module.family == "typescript":
                offered |= {"default"} | names.modules.names(located.companion or user)
        else:
            return Shape(open=True)
        values = {name: names.member(user, module, name) for name in sorted(offered)}
        members = {
            name: self.known(value, symbol_id(user, name))
            for name, value in values.items()
            if exists(value) and not (value is BOUND and self._is_dangling(user, name))
        }
        whole = members.pop(facts.WHOLE_MODULE, None)
        return Shape(members, holds=whole, open=bool(whole) or self._is_open(module, user))

    def _is_dangling(self, path: str, name: str) -> bool:
        """Whether a name is passed on from a module that does not have it."""
        seen = set()
        while (path, name) not in seen and (bound := self._names.modules.offered(path).get(name)):
            seen.add((path, name))
            if bound[0] == facts.NAME:
                bound = self._graph.facts(path).outline.members[""].get(bound[1], bound)
            *before, last = self._names.trace(path, bound)
            if isinstance(last, Missing):
                return not last.foreign and bound[0] in (facts.MODULE, facts.REQUIRE)
            if not (before and isinstance(before[-1], Module) and before[-1].located.path):
                break
            path, name = before[-1].located.path, bound[-1]
        return False

    def _is_open(self, module: Module, path: str) -> bool:
        if module.family == "go":
            return False
        outline, modules = self._graph.facts(path).outline, self._names.modules
        return bool(outline.damage or modules.doubt(path) or modules.through_stars(path, "?")[1])
