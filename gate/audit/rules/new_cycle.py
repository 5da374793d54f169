"""`new-cycle`: an added import makes files, packages or namespaces depend on each other."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from gate.audit.rules.cuts import cheapest_dependency, cheapest_import
from gate.audit.rules.inputs import Inputs
from gate.audit.rules.unread_manifests import unless_revealed
from gate.graph.cycles import cycles_from, shortest_path
from gate.graph.graph import Graph
from gate.graph.timing import read_on_load
from gate.graph.units import Dependency, units_of
from gate.graph.values import ImportEdge
from gate.model import Finding, Related, Severity
from gate.support.text import counted, listed
from gate.syntax.language import Language

Cycle = frozenset[str]
Groups = dict[str, Cycle | None]  # for each unit of a cycle, the one that it was in at the base

_MOST_CANDIDATES = 50  # imports whose cycles are compared for the shortest


def check(inputs: Inputs) -> Iterator[Finding]:
    families: dict[str, list[str]] = {}
    for path in sorted(inputs.suspects.thorough | inputs.suspects.relinked):
        if (language := inputs.head.language(path)).resolves:
            families.setdefault(language.family, []).append(path)
    for files in families.values():
        language = inputs.head.language(files[0])
        kind = _LoadCycles if language.import_style.runs_code else _Cycles
        yield from (unless_revealed(inputs, f) for f in kind(inputs, language).check(files))


class _Cycles:
    """Finds the cycles that a change makes among one language's units."""

    def __init__(self, inputs: Inputs, language: Language) -> None:
        self._inputs, self._diff, self._language = inputs, inputs.diff, language
        self._base, self._head = units_of(inputs.base, language), units_of(inputs.head, language)

    def check(self, files: list[str]) -> Iterator[Finding]:
        every = (
            Dependency(self._head.names.unit(path) or "", target, path, edge)
            for path in files
            for target, edge in self._head.leaving(path).items()
        )
        fresh = list(filter(self._is_fresh, every))
        for cycle in cycles_from(self._head, (d.target for d in fresh), (d.unit for d in fresh)):
            if inside := [d for d in fresh if d.unit in cycle and d.target in cycle]:
                yield from self._judge(cycle, inside)

    def _is_fresh(self, dependency: Dependency) -> bool:
        return self._is_added(dependency)

    def _is_added(self, dependency: Dependency) -> bool:
        base, statement = self._base, dependency.edge.statement
        unit, target = self._earlier(dependency.unit), self._earlier(dependency.target)
        if unit is not None and target is not None and unit != target:
            # The file's own past mostly settles it, and spares reading the rest of its unit.
            own = self._diff.base_path(dependency.path) or ""
            stayed = base.graph.key(own) and base.names.unit(own) == unit
            if (stayed and target in base.leaving(own)) or target in base.loads(unit):
                return False
        return not self._inputs.was_hidden(dependency.path, statement.start, statement.end)

    def _earlier(self, unit: str) -> str | None:
        """What a unit was at the base: itself, or the one whose files were all moved to make it."""
        before, after = self._base.names, self._head.names
        if before.files_in(unit):
            return unit
        origins = sorted(filter(None, map(self._diff.base_path, after.files_in(unit))))
        homes = Counter(before.unit(path) for path in origins if self._base.graph.key(path))
        return next(
            (u for u, _ in homes.most_common() if u is not None and not after.files_in(u)), None
        )

    def _groups(self, inside: list[Dependency]) -> Groups:
        earlier = {unit: self._earlier(unit) for d in inside for unit in (d.unit, d.target)}
        starts = sorted({old for old in earlier.values() if old is not None})
        group_of: dict[str | None, Cycle] = {
            unit: group for group in cycles_from(self._base, starts) for unit in group
        }
        return {unit: group_of.get(old) for unit, old in earlier.items()}

    def _joining(self, inside: list[Dependency], groups: Groups) -> list[Dependency]:
        """The added dependencies between units that were not in one cycle already."""
        apart = (d for d in inside if groups[d.unit] is None or groups[d.unit] != groups[d.target])
        return list(filter(self._is_added, apart))

    def _loop(
        self, cycle: Cycle, candidates: list[Dependency], newcomers: Collection[str] = ()
    ) -> list[Dependency]:
        """The way round to show. It should take in a unit that was in no cycle before."""

        def preference(d: Dependency) -> tuple[bool, bool, bool]:
            is_direct = self._head.names.unit(d.edge.target) == d.target
            is_new = self._diff.base_path(d.path) is None
            return is_new, d.path not in self._diff.after, not is_direct

        def rank(d: Dependency) -> tuple[object, ...]:
            way, preferred = ways[d], preference(d)
            is_old = not any(unit in newcomers for unit in way)
            return preferred[0], is_old, preferred, len(way), d.unit, way, d.path

        best = sorted(candidates, key=preference)[:_MOST_CANDIDATES]
        ways = {d: shortest_path(self._head, d.target, d.unit, cycle) for d in best}
        first = min(ways, key=rank)
        added = {(d.unit, d.target): d for d in candidates}
        rest = (added.get(pair) or self._head.dependency(*pair) for pair in pairwise(ways[first]))
        return [first, *rest]

    def _judge(self, cycle: Cycle, inside: list[Dependency]) -> Iterator[Finding]:
        head = self._head
        if not (joining := self._joining(inside, self._groups(inside))):
            return
        loop = self._loop(cycle, joining)
        related = [
            _related(d, head.graph.line(d.path, d.edge.statement.line), ["added"] * (d in joining))
            for d in loop
        ]
        members = listed(head.names.unit_name(d.unit) for d in loop)
        message = f"this closes a cycle of {len(loop)} {self._language.cycle_units}: {members}"
        severity: Severity = "error" if self._language.cycles_fail else "warning"
        if not head.names.built_together([d.path for d in loop]):
            severity, message = "note", f"{message}, but no build holds all of these files"
        yield _finding(severity, message, cheapest_dependency(head, loop), related)


class _LoadCycles(_Cycles):
    """Where imports run code, it also matters who joins an old cycle, and what is taken in one."""

    def _is_fresh(self, dependency: Dependency) -> bool:
        return self._is_added(dependency) or self._is_newly_by_name(dependency)

    def _earlier(self, unit: str) -> str | None:
        return self._diff.base_path(unit)

    def _is_newly_by_name(self, dependency: Dependency) -> bool:
        if _by_name(self._head.graph, dependency.path, dependency.target) is None:
            return False
        own, target = self._earlier(dependency.path), self._earlier(dependency.target)
        return own is None or target is None or _by_name(self._base.graph, own, target) is None

    def _judge(self, cycle: Cycle, inside: list[Dependency]) -> Iterator[Finding]:
        head = self._head
        every = [head.dependency(p, t) for p in sorted(cycle) for t in head.loads(p) if t in cycle]
        groups, old = self._groups(every), list(filter(self._earlier, cycle))
        earlier = {groups[path] for path in old}
        candidates, newcomers = self._joining(every, groups), set[str]()
        severity: Severity = "warning"
        if len(earlier) != 1 or None in earlier:
            main = max(filter(None, earlier), key=lambda g: (len(g), min(g)), default=None)
            newcomers = {path for path in old if groups[path] != main or main is None}
            if main is None:
                severity, effect = "error", "closes a cycle"
            elif read := self._read_on_load(every, candidates, newcomers):
                severity, effect = "error", f"joins an old cycle, while {read}, by a loop"
            else:
                effect = "joins an old cycle, by a loop"
        elif len(old) < len(cycle):
            effect = "brings a new file into an old cycle, by a loop"
            if read := self._read_on_load(every, candidates, set()):
                severity, effect = (
                    "error",
                    f"brings a new file into an old cycle, while {read}, by a loop",
                )
        else:
            candidates = list(filter(self._is_newly_by_name, every))
            effect = "takes a name from a module that may be half loaded, in an old cycle"
        if candidates:
            loop = self._loop(cycle, candidates, newcomers)
            yield self._report(
                severity, f"this import {effect} of {counted(len(loop), 'file')}", loop
            )

    def _read_on_load(
        self, every: list[Dependency], added: list[Dependency], newcomers: set[str]
    ) -> str:
        """Says who reads a name that the new loop may leave unset. Older reads prove nothing."""
        for d in (*added, *(d for d in every if {d.path, d.target} & newcomers)):
            if name := read_on_load(self._head.graph, d.path, d.target):
                return f"{d.path} reads `{name}` on load"
        return ""

    def _report(self, severity: Severity, message: str, loop: list[Dependency]) -> Finding:
        graph, first = self._head.graph, loop[0]
        if not self._is_added(first) and (named := _by_name(graph, first.path, first.target)):
            loop = [first._replace(edge=named), *loop[1:]]
        related = []
        for d in loop:
            marks = ["added"] if d is loop[0] or self._is_added(d) else []
            marks += [f"runs {d.target} first"] if d.edge.target != d.target else []
            related.append(_related(d, _statement_text(graph, d.path, d.edge), marks))
        return _finding(severity, message, cheapest_import(graph, loop), related)


def _by_name(graph: Graph, path: str, target: str) -> ImportEdge | None:
    """An import that needs `target` to have finished loading."""
    edges = (edge for edge in graph.loading(path) if edge.target == target)
    return next((e for e in edges if graph.resolver(path).needs_loaded(target, e.statement)), None)


def _related(dependency: Dependency, code: str, marks: list[str]) -> Related:
    text = f"{code}  <- {'; '.join(marks)}" if marks else code
    return Related(dependency.path, dependency.edge.statement.line, text)


def _finding(severity: Severity, message: str, hint: str, related: list[Related]) -> Finding:
    path, line = related[0].path, related[0].line
    return Finding("new-cycle", severity, path, line, None, message, hint, tuple(related))


def _statement_text(graph: Graph, path: str, edge: ImportEdge) -> str:
    statement = edge.statement
    text = graph.text(path)[statement.start : statement.end].decode("utf-8", "replace")
    if statement.use == "call" or "\n" not in text:
        return graph.line(path, statement.line)
    whole = " ".join(text.split())
    return whole if len(whole) <= 80 else re.sub(r"([({]).*([)}])", r"\1…\2", whole)[:160]
