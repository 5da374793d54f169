"""`new-cycle`, where the units are packages, namespaces or headers."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from gate.audit.rules.inputs import Inputs
from gate.graph.cycles import cycles_from, shortest_path
from gate.graph.units import Step, Units
from gate.model import Finding, Related, Severity
from gate.support.text import listed
from gate.syntax.language import Language

Fresh = tuple[str, str, Step]  # a unit, another that it newly depends on, and where

_MOST_CANDIDATES = 50  # imports whose cycles are compared for the shortest


def check(inputs: Inputs) -> Iterator[Finding]:
    families: dict[str, list[str]] = {}
    for path in sorted(inputs.suspects.thorough | inputs.suspects.relinked):
        if inputs.head.language(path).resolution == "types":
            families.setdefault(inputs.head.language(path).family, []).append(path)
    for files in families.values():
        yield from _Cycles(inputs, inputs.head.language(files[0])).check(files)


class _Cycles:
    def __init__(self, inputs: Inputs, language: Language) -> None:
        self._inputs, self._language = inputs, language
        self._base, self._head = Units(inputs.base, language), Units(inputs.head, language)

    def check(self, files: list[str]) -> Iterator[Finding]:
        fresh = [found for path in files for found in self._fresh(path)]
        for cycle in cycles_from(self._head, (target for _, target, _ in fresh)):
            inside = [
                (unit, target, step) for unit, target, step in fresh if {unit, target} <= cycle
            ]
            earlier = (self._earlier(unit) for found in inside for unit in found[:2])
            old = cycles_from(self._base, sorted({unit for unit in earlier if unit is not None}))
            joining = [
                found
                for found in inside
                if not any(set(map(self._earlier, found[:2])) <= group for group in old)
            ]
            if joining:
                yield self._finding(cycle, joining)

    def _fresh(self, path: str) -> Iterator[Fresh]:
        unit = self._head.lookup.unit(path) or ""
        own = self._inputs.diff.base_path(path)
        for target, step in self._head.leaving(path).items():
            before, old_target = self._earlier(unit), self._earlier(target)
            if before is not None and old_target is not None and before != old_target:
                # The file's own past mostly settles it, and spares reading the rest of its unit.
                stayed = own and self._base.graph.key(own) and self._base.lookup.unit(own) == before
                if stayed and old_target in self._base.leaving(own or ""):
                    continue
                if old_target in self._base.loads(before):
                    continue
            if not self._inputs.was_hidden(path, step[1].statement.start, step[1].statement.end):
                yield unit, target, step

    def _earlier(self, unit: str) -> str | None:
        """What a unit was at the base: itself, or the one whose files were all moved to make it."""
        base, diff = self._base, self._inputs.diff
        if base.lookup.files_in(unit):
            return unit
        origins = filter(None, map(diff.base_path, self._head.lookup.files_in(unit)))
        homes = Counter(base.lookup.unit(path) for path in sorted(origins) if base.graph.key(path))
        gone = (u for u, _ in homes.most_common() if u is not None)
        return next((u for u in gone if not self._head.lookup.files_in(u)), None)

    def _finding(self, cycle: frozenset[str], joining: list[Fresh]) -> Finding:
        head, diff, name = self._head, self._inputs.diff, self._head.lookup.unit_name

        def preference(found: Fresh) -> tuple[bool, bool]:
            return diff.base_path(found[2][0]) is None, found[2][0] not in diff.after

        loops = [
            (preference(found), [found[0], *shortest_path(head, found[1], found[0], cycle)], found)
            for found in sorted(joining, key=preference)[:_MOST_CANDIDATES]
        ]
        _, loop, first = min(loops, key=lambda c: (c[0], len(c[1]), c[1], c[2][2][0]))
        added = {(unit, target): step for unit, target, step in (*joining, first)}
        steps = [added.get(pair) or head.loads(pair[0])[pair[1]] for pair in pairwise(loop)]
        related = tuple(
            Related(
                path,
                edge.statement.line,
                head.graph.line(path, edge.statement.line)
                + ("  <- added" if pair in added else ""),
            )
            for pair, (path, edge) in zip(pairwise(loop), steps, strict=True)
        )
        units = self._language.cycle_units
        message = f"this closes a cycle of {len(steps)} {units}: {listed(map(name, loop[:-1]))}"
        severity: Severity = "error" if self._language.cycles_fail else "warning"
        if not head.lookup.built_together([path for path, _ in steps]):
            severity, message = "note", f"{message}, but no build holds all of these files"
        return Finding(
            "new-cycle",
            severity,
            related[0].path,
            related[0].line,
            None,
            message,
            self._advice(loop),
            related,
        )

    def _advice(self, loop: list[str]) -> str:
        """The dependency that the fewest files hold up is the cheapest to cut."""
        head, name = self._head, self._head.lookup.unit_name
        holders = [
            (
                [p for p in sorted(head.lookup.files_in(unit)) if target in head.leaving(p)],
                unit,
                target,
            )
            for unit, target in pairwise(loop)
        ]
        files, unit, target = min(holders, key=lambda holder: len(holder[0]))
        if files == [unit]:
            return f"declare in {unit} what it needs from {target}, or move that to a new header"
        return (
            f"`{name(unit)}` needs `{name(target)}` only in {listed(files, limit=3)}; move what "
            "that uses to where both can reach it, or pass it in"
        )
