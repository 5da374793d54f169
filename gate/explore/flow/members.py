"""The attributes of modules, classes and objects, and the results of calls."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gate.explore.flow.containers import Containers
from gate.explore.flow.memory import Memory
from gate.explore.flow.values import Builtin, Closure, Container, Frame, Value, passed
from gate.graph import values as known
from gate.graph.graph import Graph
from gate.graph.values import Definition, Module, Object
from gate.model import SymbolId
from gate.syntax import facts, trees
from gate.syntax.flow_reader import FlowWalker
from gate.syntax.terms import STATIC, Attribute, Call, Flows, Term

_MAX_CALLS = 5  # in a chain of results
_NO_ARGUMENTS = Call(Term(), [], {}, is_spread=True)


class Members:
    """Looks up attributes, and works out what calling a value gives."""

    def __init__(self, graph: Graph, memory: Memory, containers: Containers) -> None:
        self._graph, self._names = graph, graph.names
        self._values = memory.values
        self._containers = containers
        self._flows: dict[str, Flows] = {}
        self._frames: dict[tuple[Closure, Call, Frame | None], Frame] = {}
        self._inherited: dict[tuple[Term, str], Term] = {}

    def flows(self, path: str) -> Flows:
        if path not in self._flows:
            self._flows[path] = _read_flows(self._graph, path)
        return self._flows[path]

    def from_graph(self, value: known.Value) -> Iterator[Value]:
        if isinstance(value, Module | Object):
            yield value
        elif isinstance(value, Definition):
            kinds = {symbol.kind for symbol in self._names.symbols(value)}
            if kinds & {"class", "interface", "type", "namespace"}:
                yield Definition(*value.key)
            if "class" not in kinds and (term := self.flows(value.path).values.get(value.name)):
                yield from self._values(term)

    def attribute(self, value: Value, name: str) -> Iterable[Value]:
        if isinstance(value, Module):
            user = self._graph.family(value.family)[0]  # any will do: only its language counts
            return self.from_graph(self._names.member(user, value, name))
        if isinstance(value, Container):
            if value.items.kind == "object":
                return self._containers.item(value, (name,))
            return (Builtin(value, name),)
        if not isinstance(value, Definition | Object):
            return ()
        if self._graph.language(value.path).has_exports:
            return self._script_member(value, name)
        return self._python_member(value, name)

    def _script_member(self, holder: Definition | Object, name: str) -> Iterator[Value]:
        symbols = self._names.symbols(holder)
        if isinstance(holder, Definition) and any(s.kind == "namespace" for s in symbols):
            yield from self.from_graph(self._names.member(holder.path, holder, name))
        key = name if _is_instance(holder) else STATIC + name
        classes = [entry for entry in self._classes(holder) if entry]
        for path, cls in classes:
            flows = self.flows(path)
            tables = (flows.members.get(cls), flows.attributes.get(cls))
            if terms := [table.bound[key] for table in tables if table and key in table.bound]:
                # The compiler goes by a member's declaration, whatever is assigned to it.
                for term in terms[:1] if self._graph.language(path).checks_members else terms:
                    for value in self._values(term):
                        yield from self._read(value)
                return
        for path, cls in classes if _is_instance(holder) else ():
            for base in self.flows(path).extended.get(cls, ()):
                yield from self._values(
                    self._inherited.setdefault((base, name), Attribute(base, name))
                )

    def _python_member(self, holder: Definition | Object, name: str) -> Iterator[Value]:
        classes = self._classes(holder)
        declared: Term | None = None
        # A base that gate cannot see may have the member itself.
        for entry in classes:
            table = self.flows(entry.path).members.get(entry.name) if entry else None
            if table is None or (declared := table.bound.get(name)):
                break
        found = [self._bound(value, holder) for value in self._values(declared)] if declared else []
        is_computed = any(isinstance(v, Closure) and v.function.is_getter for v in found)
        for value in found:
            is_descriptor = isinstance(value, Object) and self._has(value, "__get__")
            if not is_descriptor and (_is_instance(holder) or not is_computed):
                yield from self._read(value)
        if is_computed or (isinstance(holder, Object) and holder.how == "super"):
            return
        for path, cls in filter(None, classes):
            assigned = self.flows(path).attributes.get(cls)
            if assigned and name in assigned.bound:
                yield from self._values(assigned.bound[name])
                return

    def _classes(self, holder: Definition | Object) -> tuple[SymbolId | None, ...]:
        is_super = isinstance(holder, Object) and holder.how == "super"
        return self._names.lineage(holder.path, holder.name).classes[is_super:]

    def _has(self, holder: Object, name: str) -> bool:
        return self._names.provider(self._names.lineage(holder.path, holder.name), name) is not None

    def _bound(self, value: Value, holder: Definition | Object) -> Value:
        if not isinstance(value, Closure) or value.receiver or value.function.binds == "nothing":
            return value
        if value.function.binds == "class":
            return replace(value, receiver=Definition(holder.path, holder.name))
        if _is_instance(holder):
            return replace(value, receiver=Object(holder.path, holder.name, "declared"))
        return value

    def _read(self, value: Value) -> Iterable[Value]:
        is_getter = isinstance(value, Closure) and value.function.is_getter
        return self.result(value) if is_getter else (value,)

    def special_result(self, value: Value, *methods: str) -> Iterator[Value]:
        """What the first of some methods, such as `__enter__`, gives for an object."""
        if isinstance(value, Object) and _is_instance(value):
            name = next((method for method in methods if self._has(value, method)), None)
            for method in self.attribute(value, name) if name else ():
                yield from self.result(method) if isinstance(method, Closure) else ()

    def result(
        self, callee: Value, call: Call = _NO_ARGUMENTS, frame: Frame | None = None
    ) -> Iterator[Value]:
        if isinstance(callee, Builtin):
            yield from self._containers.builtin_result(callee, call, frame)
        elif cls := self.class_of(callee):
            yield Object(*cls.key, "declared")
        else:
            for closure in self.code_of(callee):
                depth = max(f.depth if f else 0 for f in (frame, closure.frame)) + 1
                if depth <= _MAX_CALLS:
                    key = (closure, call, frame)
                    if key not in self._frames:
                        self._frames[key] = Frame(closure, passed(closure, call), frame, depth)
                    yield from self._values(closure.function.result, self._frames[key])

    def class_of(self, value: Value) -> Definition | None:
        """The class that a value is, if it is one."""
        if isinstance(value, Object) and value.how == "class":
            return Definition(value.path, value.name)
        if isinstance(value, Definition):
            return value if any(s.kind == "class" for s in self._names.symbols(value)) else None
        return None

    def code_of(self, callee: Value) -> list[Closure]:
        """The functions that get a call's arguments."""
        found: Iterable[Value] = (callee,)
        if isinstance(callee, Definition | Object):
            constructor = self._graph.language(callee.path).constructors[0]
            if cls := self.class_of(callee):
                found = self.attribute(Object(*cls.key, "declared"), constructor)
            elif isinstance(callee, Object):
                found = self.attribute(callee, constructor if callee.how == "super" else "__call__")
        return [value for value in found if isinstance(value, Closure)]

    def instance(self, value: Value) -> Iterator[Value]:
        """A value of the type that `value` is."""
        if cls := self.class_of(value):
            yield Object(*cls.key, "declared")
        elif isinstance(value, Definition):
            if alias := self.flows(value.path).aliases.get(value.name):
                yield from self._values(alias)
            elif any(s.kind in facts.CLASS_KINDS for s in self._names.symbols(value)):
                yield Object(*value.key, "declared")

    def descends(self, value: Value, cls: Value) -> bool:
        if not isinstance(value, Object) or not isinstance(cls, Object):
            return False
        return (cls.path, cls.name) in self._names.lineage(value.path, value.name).classes


def _read_flows(graph: Graph, path: str) -> Flows:
    found = graph.facts(path)
    if graph.key(path) is None or found.outline.skipped:
        return Flows()
    language, source = graph.language(path), graph.text(path)
    if language.flow_reader is None:
        return Flows()
    reader = language.flow_reader(FlowWalker(path, source, found))
    return reader.read(trees.parse(language, source).root)


def _is_instance(holder: Definition | Object) -> bool:
    return isinstance(holder, Object) and holder.how != "class"
