"""The targets of every call in a snapshot's Python and TypeScript."""

from collections.abc import Iterator

from gate.explore.flow.evaluation import Evaluator
from gate.explore.flow.values import Builtin, Container, Value, passed
from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.syntax import conventions
from gate.syntax.terms import NOTHING, Call, Site, Store

_ROUNDS = 5  # an argument is followed through one more call in each
_MAX_TARGETS = 8  # a call that may reach more than this is not resolved

Followed = dict[tuple[str, SymbolId], list[int]]  # lines, by caller's name and target


def followed_calls(graph: Graph) -> dict[str, Followed]:
    """The calls in each file. Any file may pass a function to any other, so all are read."""
    files = [path for path in graph.keys if graph.language(path).flow_reader]
    search = _Search(graph, files)
    sites = [(path, site) for path in files for site in search.members.flows(path).sites]
    stores = [store for path in files for store in search.members.flows(path).stores]
    for _ in range(_ROUNDS):
        search.memory.begin_round()
        stores = [store for store in stores if search.note_store(store)]
        sites = [placed for placed in sites if search.note_call(*placed)]
    followed: dict[str, Followed] = {path: {} for path in files}
    for path in files:
        for site in search.members.flows(path).sites:
            for target in search.targets.get(site, ()):
                followed[path].setdefault((site.owner, target), []).append(site.line)
    return followed


class _Search:
    """Learns what each call passes and reaches, and what each container is given.

    `note_store` and `note_call` say whether another round may tell more.
    """

    def __init__(self, graph: Graph, files: list[str]) -> None:
        evaluator = Evaluator(graph)
        self._graph, self._containers = graph, evaluator.containers
        self.memory, self.members = evaluator.memory, evaluator.members
        self.targets: dict[Site, list[SymbolId]] = {}
        self._tests = {path for path in files if conventions.is_test_code(path, graph.snapshot)}

    def note_store(self, store: Store) -> bool:
        reads = self.memory.provisional_reads
        for value in self.memory.values(store.container):
            if isinstance(value, Container):
                self.memory.store(value.items, store)
        return self.memory.provisional_reads != reads

    def note_call(self, path: str, site: Site) -> bool:
        reads = self.memory.provisional_reads
        callees = self.memory.values(site.call.callee)
        self.targets.pop(site, None)
        if len(callees) > _MAX_TARGETS:
            return False
        for callee in callees:
            self._note_arguments(path, callee, site.call)
        if callees and site.line:
            self.targets[site] = sorted({key for value in callees for key in self._symbols(value)})
        return self.memory.provisional_reads != reads

    def _note_arguments(self, path: str, callee: Value, call: Call) -> None:
        if isinstance(callee, Builtin):
            self._containers.note_change(callee, call)
        for closure in self.members.code_of(callee):
            # A test hands over stand-ins, and the code under test does not depend on those.
            if path in self._tests and closure.function.path not in self._tests:
                continue
            for parameter, argument in passed(closure, call).items():
                if parameter.declared is None and argument not in (NOTHING, parameter.default):
                    self.memory.arguments.setdefault(parameter, {})[argument] = None

    def _symbols(self, callee: Value) -> Iterator[SymbolId]:
        if cls := self.members.class_of(callee):
            yield cls.key
            if constructor := self._graph.callee(cls):
                yield constructor.target.key
        else:
            functions = (closure.function for closure in self.members.code_of(callee))
            yield from (
                SymbolId(function.path, function.name) for function in functions if function.name
            )
