"""`cycles`: the load-time cycles that there are now, in the units that `new-cycle` uses."""

from collections.abc import Iterator
from dataclasses import dataclass

from gate.explore.query import roles
from gate.explore.query.asking import Limit, Page, ProductionOnly, Under, page
from gate.explore.query.codebase import Codebase
from gate.explore.query.values import Place
from gate.graph.cycles import cycles_from, shortest_path
from gate.graph.graph import Graph
from gate.graph.units import Units, units_of

_MOST_STARTS = 20  # units from which a short way round is sought


@dataclass(frozen=True)
class Turn:
    """An import by which one unit of a cycle depends on the next."""

    unit: str
    site: Place
    code: str


@dataclass(frozen=True)
class Cycle:
    units: str  # what its members are: files, packages, namespaces or modules
    members: Page[str]
    shortest: tuple[Turn, ...]  # a short way round

    def summary(self) -> str:
        way = " -> ".join(turn.unit for turn in (*self.shortest, self.shortest[0]))
        return f"{self.members.total:,} {self.units}: {way}"

    def lines(self) -> Iterator[str]:
        yield f"a cycle of {self.members.total:,} {self.units}"
        yield from (f"  {turn.site}  {turn.code}" for turn in self.shortest)
        if self.members.total > len(self.shortest):
            yield from (f"  {line}" for line in self.members.section("all of them"))


@dataclass(frozen=True)
class Cycles:
    cycles: Page[Cycle]

    def lines(self) -> Iterator[str]:
        for cycle in self.cycles.items:
            yield from cycle.lines()
        if self.cycles.truncated:
            yield f"… {self.cycles.total - len(self.cycles.items):,} more cycles; raise the limit"
        yield from [] if self.cycles.total else ["no cycles"]


def cycles(
    code: Codebase,
    path: Under = None,
    *,
    production_only: ProductionOnly = False,
    limit: Limit = 20,
) -> Cycles:
    """The import cycles that there are now, largest first. Use before moving code about."""
    files = roles.production(code, code.under(path), production_only)
    return Cycles(page(cycles_among(code.graph, files, limit), limit))


def cycles_among(graph: Graph, files: list[str], limit: int) -> list[Cycle]:
    """The cycles that hold one of some files."""
    families: dict[str, list[str]] = {}
    for file in files:
        if graph.language(file).resolves:
            families.setdefault(graph.language(file).family, []).append(file)
    found = []
    for members in families.values():
        language = graph.language(members[0])
        graph.load(members)
        units = units_of(graph, language)
        starts = {unit for unit in map(units.names.unit, members) if unit is not None}
        for group in cycles_from(units, sorted(starts)):
            if not group.isdisjoint(starts):
                named = sorted(map(units.names.unit_name, group))
                turns = _turns(graph, units, _way_round(units, group))
                found.append(Cycle(language.cycle_units, page(named, limit), turns))
    return sorted(found, key=lambda cycle: (-cycle.members.total, cycle.members.items))


def _way_round(graph: Units, group: frozenset[str]) -> list[str]:
    pairs = [
        (unit, other) for unit in sorted(group) for other in graph.loads(unit) if other in group
    ]
    mutual = [(unit, other) for unit, other in pairs if unit in graph.loads(other)]
    ways = (shortest_path(graph, b, a, group) for a, b in mutual[:1] or pairs[:_MOST_STARTS])
    way = min(ways, key=len)
    first = way.index(min(way))
    return way[first:] + way[:first]


def _turns(graph: Graph, units: Units, way: list[str]) -> tuple[Turn, ...]:
    turns = []
    for unit, following in zip(way, [*way[1:], way[0]], strict=True):
        _, _, file, edge = units.dependency(unit, following)
        line, name = edge.statement.line, units.names.unit_name(unit)
        turns.append(Turn(name, Place(file, line), graph.line(file, line)))
    return tuple(turns)
