"""`new-cycle`: an added import makes files load each other."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gate.audit.rules.cuts import cheapest_cut
from gate.audit.rules.inputs import Inputs
from gate.graph.cycles import cycles_from, shortest_path
from gate.graph.graph import Graph
from gate.graph.values import ImportEdge
from gate.model import Finding, Related, Severity
from gate.support import paths
from gate.support.text import counted

Edge = tuple[str, str]

_MOST_CANDIDATES = 50  # imports whose cycles are compared for the shortest


def check(inputs: Inputs) -> Iterator[Finding]:
    if any(inputs.head.language(p).resolution == "types" for p in inputs.suspects.files):
        from gate.audit.rules import unit_cycle

        yield from unit_cycle.check(inputs)
    files = [
        p for p in sorted(inputs.suspects.files) if inputs.head.language(p).resolution == "modules"
    ]
    fresh = [(path, target) for path in files for target in _fresh_targets(inputs, path)]
    cycles = cycles_from(inputs.head, (target for _, target in fresh), (path for path, _ in fresh))
    for cycle in cycles:
        if any(path in cycle and target in cycle for path, target in fresh):
            yield from _judge(inputs, cycle)


def _fresh_targets(inputs: Inputs, path: str) -> list[str]:
    return [
        t
        for t in inputs.head.loads(path)
        if _is_added(inputs, path, t) or _is_newly_by_name(inputs, path, t)
    ]


def _is_added(inputs: Inputs, path: str, target: str) -> bool:
    own = inputs.diff.base_path(path)
    if own is None:
        return True
    if inputs.diff.base_path(target) in inputs.base.loads(own):
        return False
    statement = inputs.head.loads(path)[target].statement
    return not inputs.was_hidden(path, statement.start, statement.end)


def _is_newly_by_name(inputs: Inputs, path: str, target: str) -> bool:
    """`from m import x` needs `m` to have finished, where `import m` does not."""
    own, old_target = inputs.diff.base_path(path), inputs.diff.base_path(target)
    return _by_name(inputs.head, path, target) is not None and (
        own is None or old_target is None or _by_name(inputs.base, own, old_target) is None
    )


def _by_name(graph: Graph, path: str, target: str) -> ImportEdge | None:
    if graph.key(path) is None or graph.language(path).has_exports:
        return None
    module = (
        paths.basename(paths.parent(target))
        if paths.stem(target) == "__init__"
        else paths.stem(target)
    )
    edges = (edge for edge in graph.loading(path) if edge.target == target)
    return next((edge for edge in edges if edge.statement.name not in ("", module)), None)


def _judge(inputs: Inputs, cycle: frozenset[str]) -> Iterator[Finding]:
    head, base_path = inputs.head, inputs.diff.base_path
    old = {path: own for path in cycle if (own := base_path(path))}
    group_of = {
        path: group for group in cycles_from(inputs.base, sorted(old.values())) for path in group
    }
    edges = [
        (path, target) for path in sorted(cycle) for target in head.loads(path) if target in cycle
    ]
    groups = {path: group_of.get(old.get(path, "")) for path in cycle}
    joining = [
        (p, t)
        for p, t in edges
        if _is_added(inputs, p, t) and (groups[p] is None or groups[p] != groups[t])
    ]
    earlier = {groups[path] for path in old}
    if len(earlier) != 1 or None in earlier:
        main = max(filter(None, earlier), key=lambda group: (len(group), min(group)), default=None)
        newcomers = {path for path in old if groups[path] != main or main is None}
        yield from _report(
            inputs, cycle, joining, newcomers, "error", "this import closes a cycle of {}"
        )
    elif len(old) < len(cycle):
        message = "this import brings a new file into an old cycle, by a loop of {}"
        yield from _report(inputs, cycle, joining, set(), "warning", message)
    else:
        by_name = [edge for edge in edges if _is_newly_by_name(inputs, *edge)]
        message = (
            "this import takes a name from a module that may be half loaded, in an old cycle of {}"
        )
        yield from _report(inputs, cycle, by_name, set(), "warning", message)


def _report(
    inputs: Inputs,
    cycle: frozenset[str],
    edges: list[Edge],
    newcomers: set[str],
    severity: Severity,
    message: str,
) -> Iterator[Finding]:
    head = inputs.head

    def preference(edge: Edge) -> tuple[bool, bool, bool]:
        path, target = edge
        is_direct = head.loads(path)[target].target == target
        return inputs.diff.base_path(path) is None, path not in inputs.diff.after, not is_direct

    loops = [
        (preference(edge), [edge[0], *shortest_path(head, edge[1], edge[0], cycle)])
        for edge in sorted(edges, key=preference)[:_MOST_CANDIDATES]
    ]
    if not loops:
        return
    # The loop shown should be one that takes in a file which was in no cycle before.
    _, loop = min(loops, key=lambda c: (c[0][0], newcomers.isdisjoint(c[1]), c[0], len(c[1]), c[1]))
    steps = [(path, target, head.loads(path)[target]) for path, target in pairwise(loop)]
    if not _is_added(inputs, *loop[:2]) and (named := _by_name(head, *loop[:2])):
        steps[0] = (loop[0], loop[1], named)
    related = []
    for index, (path, target, edge) in enumerate(steps):
        marks = ["added"] if not index or _is_added(inputs, path, target) else []
        marks += [f"runs {target} first"] if edge.target != target else []
        text = _statement_text(head, path, edge) + (f"  <- {'; '.join(marks)}" if marks else "")
        related.append(Related(path, edge.statement.line, text))
    hint = cheapest_cut(head, [(path, edge) for path, _, edge in steps])
    text = message.format(counted(len(steps), "file"))
    yield Finding("new-cycle", severity, loop[0], related[0].line, None, text, hint, tuple(related))


def _statement_text(graph: Graph, path: str, edge: ImportEdge) -> str:
    statement = edge.statement
    text = graph.text(path)[statement.start : statement.end].decode("utf-8", "replace")
    if statement.use == "call" or "\n" not in text:
        return graph.line(path, statement.line)
    whole = " ".join(text.split())
    return whole if len(whole) <= 80 else re.sub(r"([({]).*([)}])", r"\1…\2", whole)[:160]
