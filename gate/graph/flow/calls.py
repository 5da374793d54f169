"""The targets of every call in a snapshot's Python and TypeScript."""

from collections.abc import Iterator

from gate.graph.flow.evaluation import Evaluation
from gate.graph.flow.values import Builtin, Container, Value, passed
from gate.graph.graph import Graph
from gate.languages.terms import NOTHING, Site, Store

_ROUNDS = 5  # an argument is followed through one more call in each
_MAX_TARGETS = 8  # a call that may reach more than this is not resolved


Followed = dict[tuple[str, tuple[str, str]], list[int]]  # lines, by caller's name and target


def followed_calls(graph: Graph) -> dict[str, Followed]:
    """The calls in each file. Any file may pass a function to any other, so all are read."""
    evaluation = Evaluation(graph)
    files = [path for path in graph.keys if graph.pack(path).resolution == "modules"]
    sites = [site for path in files for site in evaluation.flows(path).sites]
    stores = [store for path in files for store in evaluation.flows(path).stores]
    targets: dict[Site, list[tuple[str, str]]] = {}
    for _ in range(_ROUNDS):
        evaluation.begin_round()
        stores = [store for store in stores if _note_store(evaluation, store)]
        sites = [site for site in sites if _note_call(evaluation, site, targets)]
    followed: dict[str, Followed] = {path: {} for path in files}
    for path in files:
        for site in evaluation.flows(path).sites:
            for target in targets.get(site, ()):
                followed[path].setdefault((site.owner, target), []).append(site.line)
    return followed


def _note_store(evaluation: Evaluation, store: Store) -> bool:
    """Says whether another round may tell more."""
    reads = evaluation.unsettled_reads
    for value in evaluation.values(store.container):
        if isinstance(value, Container):
            evaluation.stored.setdefault(value.items, {})[store] = None
    return evaluation.unsettled_reads != reads


def _note_call(
    evaluation: Evaluation, site: Site, targets: dict[Site, list[tuple[str, str]]]
) -> bool:
    """Says whether another round may tell more."""
    reads = evaluation.unsettled_reads
    callees = evaluation.values(site.call.callee)
    targets.pop(site, None)
    if len(callees) > _MAX_TARGETS:
        return False
    for callee in callees:
        if isinstance(callee, Builtin):
            evaluation.note_change(callee, site.call)
        for closure in evaluation.code_of(callee):
            for parameter, argument in passed(closure, site.call).items():
                if parameter.declared is None and argument not in (NOTHING, parameter.default):
                    evaluation.arguments.setdefault(parameter, {})[argument] = None
    if callees and site.line:
        targets[site] = sorted({key for value in callees for key in _symbols(evaluation, value)})
    return evaluation.unsettled_reads != reads


def _symbols(evaluation: Evaluation, callee: Value) -> Iterator[tuple[str, str]]:
    if cls := evaluation.class_of(callee):
        yield cls.key
        if constructor := evaluation.graph.callee(cls):
            yield constructor.target.key
    else:
        functions = (closure.function for closure in evaluation.code_of(callee))
        yield from ((function.path, function.name) for function in functions if function.name)
