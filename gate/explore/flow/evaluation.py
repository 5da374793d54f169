"""The values of each kind of term."""

from collections.abc import Iterable, Iterator

from gate.explore.flow.containers import Containers
from gate.explore.flow.members import Members
from gate.explore.flow.memory import Memory
from gate.explore.flow.values import Builtin, Closure, Container, Frame, Value
from gate.graph.graph import Graph
from gate.graph.values import Definition, Object
from gate.syntax.terms import (
    Attribute,
    Call,
    Constant,
    Derivation,
    Derived,
    Either,
    Expected,
    Fact,
    Function,
    Index,
    Items,
    Name,
    Narrowed,
    Parameter,
    Slice,
    Term,
)

_MAX_CALLERS = 60


class Evaluator:
    """Works out what a term may stand for. Ask through `memory`, which bounds the work."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.memory = Memory(self._evaluate)
        self.containers = Containers(self.memory)
        self.members = Members(graph, self.memory, self.containers)
        self._values = self.memory.values

    def _evaluate(self, term: Term, frame: Frame | None) -> Iterable[Value]:
        values, members = self._values, self.members
        match term:
            case Attribute(of, name):
                return (v for holder in values(of, frame) for v in members.attribute(holder, name))
            case Name(scope, name, otherwise):
                bound = scope.find(name)
                return values(bound, frame) if bound else values(otherwise)
            case Fact(path, expr):
                if frame:
                    return values(term)
                return members.from_graph(self._graph.names.evaluate(path, expr))
            case Either(options):
                return (value for option in options for value in values(option, frame))
            case Parameter():
                return self._parameter(term, frame)
            case Call(callee):
                return (v for f in values(callee, frame) for v in members.result(f, term, frame))
            case Function():
                return (Closure(term, frame),)
            case Items():
                return (Container(term, frame),)
            case Constant(value):
                return (value,)
            case Derived(how, of):
                return (v for whole in values(of, frame) for v in self._derived(how, whole))
            case Index():
                return self._index(term, frame)
            case Slice(of, start, stop):
                wholes = (whole for whole in values(of, frame) if isinstance(whole, Container))
                return (self.containers.sliced(whole, start, stop) for whole in wholes)
            case Narrowed():
                return self._narrowed(term, frame)
            case Expected():
                return self._expected(term, frame)
        return ()

    def _parameter(self, parameter: Parameter, frame: Frame | None) -> Iterable[Value]:
        own = frame
        while own and own.callee.function is not parameter.function:
            own = own.callee.frame
        if own and parameter.is_receiver and own.callee.receiver:
            return (own.callee.receiver,)
        if parameter.declared is not None:
            return self._values(parameter.declared, frame)
        if own:
            given = own.arguments.get(parameter)
            return self._values(given, own.caller) if given else ()
        self.memory.provisional_reads += 1
        terms = self.memory.arguments.get(parameter, {})
        if len(terms) > _MAX_CALLERS:
            return self._values(parameter.default)
        found = [value for term in (parameter.default, *terms) for value in self._values(term)]
        # Code that is handed objects of several classes tends to tell them apart before it calls.
        classes = {(value.path, value.name) for value in found if isinstance(value, Object)}
        return [value for value in found if len(classes) == 1 or not isinstance(value, Object)]

    def _derived(self, how: Derivation, whole: Value) -> Iterable[Value]:
        kind = whole.items.kind if isinstance(whole, Container) else None
        match how, whole:
            case "instance", _:
                return self.members.instance(whole)
            case "class", Object(path, name):
                return (Definition(path, name),)
            case "raised", _:
                return self.members.code_of(whole) if self.members.class_of(whole) else ()
            case "bound", Closure():
                return (whole,)
            case "result", _:
                return self.members.result(whole)
            case "awaited", Container() if kind == "promise":
                return self.containers.item(whole, ())
            case "awaited", _:
                return (whole,)
            case "entered", Container() if kind == "manager":
                return self.containers.item(whole, ())
            case "entered", Object():
                entered = self.members.special_result(whole, "__enter__", "__aenter__")
                return (v for value in entered for v in self._derived("awaited", value))
            case "element", Container():
                return self.containers.elements(whole)
            case "element", Object():
                return self._iterated(whole)
            case "reordered", Container():
                return (self.containers.reordered(whole),)
        return ()

    def _iterated(self, whole: Object) -> Iterator[Value]:
        for iterator in self.members.special_result(whole, "__iter__", "__aiter__"):
            if isinstance(iterator, Container):
                yield from self.containers.elements(iterator)
            for value in self.members.special_result(iterator, "__next__", "__anext__"):
                yield from self._derived("awaited", value)

    def _index(self, term: Index, frame: Frame | None) -> Iterator[Value]:
        for whole in self._values(term.of, frame):
            if isinstance(whole, Container):
                yield from self.containers.item(whole, self._values(term.key, frame))
            elif isinstance(whole, Object) and self._graph.language(whole.path).has_exports:
                for key in self._values(term.key, frame):
                    yield from self.members.attribute(whole, key) if isinstance(key, str) else ()
            elif isinstance(whole, Object):
                yield from self.members.special_result(whole, "__getitem__")

    def _narrowed(self, term: Narrowed, frame: Frame | None) -> Iterable[Value]:
        classes = self._values(term.cls, frame)
        kept = [
            value
            for value in self._values(term.of, frame)
            if any(self.members.descends(value, cls) for cls in classes) == term.holds
        ]
        return kept or (classes if term.holds else ())

    def _expected(self, term: Expected, frame: Frame | None) -> Iterator[Value]:
        for function in self._values(term.function, frame):
            if isinstance(function, Builtin):
                # A container's method stands for the type of its own callback.
                yield from (
                    self.containers.visited(function, term.position) if term.is_own else (function,)
                )
            for closure in self.members.code_of(function):
                for parameter in closure.function.parameters[term.position : term.position + 1]:
                    if parameter.declared and parameter.kind != "rest":
                        yield from self._values(parameter.declared, closure.frame)
