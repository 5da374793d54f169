"""`gate map`: a project's components, and how they lean on each other."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from gate.explore.query import diagrams, labels, roles
from gate.explore.query.asking import About, Limit, Page, ProductionOnly, Under, page, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.components import component_of
from gate.explore.query.cycles import Cycle, cycles_among
from gate.explore.query.entry_points import entry_points
from gate.explore.query.importing import Imports
from gate.explore.query.values import Symbol, describe
from gate.graph.packaging import EntryKind
from gate.support.text import counted

_KINDS: tuple[EntryKind, ...] = ("command", "package", "main", "plugin", "labelled", "handler")
_MOST_MEMBERS = 10

Levels = Annotated[
    int | None, About("Components are folders this deep; else gate chooses.", "N", (1, 100))
]


@dataclass(frozen=True)
class Component:
    name: str
    role: roles.Role  # that of most of its files
    files: int
    symbols: int
    languages: tuple[str, ...]

    def __str__(self) -> str:
        size = f"{counted(self.files, 'file')}, {counted(self.symbols, 'symbol')}"
        role = "" if self.role == "source" else f" [{self.role}]"
        return f"{self.name}  {size}; {', '.join(self.languages)}{role}"


@dataclass(frozen=True)
class Dependency:
    source: str
    target: str
    imports: int  # pairs of files

    def __str__(self) -> str:
        return f"{self.source} -> {self.target}  {counted(self.imports, 'import')}"


@dataclass(frozen=True)
class EntryPoint:
    symbol: Symbol
    kind: EntryKind
    labels: tuple[str, ...]  # from the config

    def __str__(self) -> str:
        return f"{', '.join(self.labels) or self.kind:<7}  {self.symbol.label}"


@dataclass(frozen=True)
class HotSpot:
    symbol: Symbol
    files: int  # others that use it

    def __str__(self) -> str:
        return f"{self.symbol.label}  used by {counted(self.files, 'file')}"


@dataclass(frozen=True)
class Map:
    path: str
    components: Page[Component]  # those that use the others come first
    dependencies: Page[Dependency]  # among the components that are listed
    entry_points: Page[EntryPoint]
    hot_spots: Page[HotSpot]
    cycles: Page[Cycle]

    def lines(self) -> Iterator[str]:
        yield from self.components.section("components", none="no source files")
        yield from self.dependencies.section("dependencies")
        yield from self.entry_points.section("entry points")
        yield from self.hot_spots.section("hot spots")
        yield from self.cycles.section("cycles", Cycle.summary, "no cycles")

    def as_mermaid(self) -> str:

        return diagrams.mermaid(self._chart())

    def as_html(self) -> str:
        from gate.reports.pages import fill

        return fill("map.html", map=self, chart=self._chart(), diagrams=diagrams)

    def _chart(self) -> diagrams.Chart:

        return diagrams.Chart(
            {each.name: counted(each.files, "file") for each in self.components.items},
            {(each.source, each.target): each.imports for each in self.dependencies.items},
            self.components.truncated or self.dependencies.truncated,
        )


def project_map(
    code: Codebase,
    path: Under = None,
    *,
    production_only: ProductionOnly = False,
    depth: Levels = None,
    limit: Limit = 25,
) -> Map:
    """Components, their dependencies, entry points, hot spots and cycles. Use to get oriented."""
    graph = code.graph
    files = roles.production(code, code.under(path), production_only)
    graph.load(files)
    component = component_of(files, roles.production(code, files), depth)
    members: dict[str, list[str]] = {}
    for file, name in component.items():
        members.setdefault(name, []).append(file)
    parts = [_component(code, name, own) for name, own in sorted(members.items())]
    parts.sort(key=lambda part: (roles.ORDER.index(part.role), -part.symbols))
    listed = {part.name: part for part in parts[:limit]}
    weights = Counter(
        (component[file], component[edge.target])
        for file in files
        for edge in code.once(Imports).out_of(file)
        if component[file] in listed and component.get(edge.target) in listed
        if component[file] != component[edge.target]
    )
    layered = tuple(listed[name] for name in _layered(list(listed), weights))
    strongest = sorted(weights.items(), key=lambda pair: (-pair[1], pair[0]))
    return Map(
        code.path(path or code.root) or ".",
        Page(layered, len(parts), len(parts) > limit),
        page((Dependency(*ends, count) for ends, count in strongest), limit * 8),
        _entry_points(code, set(files), limit),
        _hot_spots(code, set(files), production_only, limit),
        page(cycles_among(graph, files, _MOST_MEMBERS), limit),
    )


def _component(code: Codebase, name: str, files: list[str]) -> Component:
    graph = code.graph
    languages = Counter(graph.keys[file][1] for file in files)
    ((role, _),) = Counter(roles.role(code, file) for file in files).most_common(1)
    symbols = sum(len(graph.facts(file).named) for file in files)
    return Component(name, role, len(files), symbols, tuple(n for n, _ in languages.most_common(3)))


def _layered(names: list[str], weights: Counter[tuple[str, str]]) -> Iterator[str]:
    """An order in which few imports point back: next comes what the rest use least."""
    left = sorted(names)

    def used_share(name: str) -> tuple[float, int]:
        incoming = sum(weights[other, name] for other in left)
        outgoing = sum(weights[name, other] for other in left)
        return (incoming / (incoming + outgoing) if incoming + outgoing else 1), -outgoing

    while left:
        first = min(left, key=used_share) if len(left) <= 200 else left[0]
        left.remove(first)
        yield first


def _entry_points(code: Codebase, files: set[str], limit: int) -> Page[EntryPoint]:
    kinds = code.once(entry_points)
    nodes = sorted(
        (node for node in kinds if node.path in files and not code.graph.is_test(*node)),
        key=lambda node: (roles.role(code, *node) != "source", _KINDS.index(kinds[node]), node),
    )
    return page_of(
        nodes, limit, lambda n: EntryPoint(describe(code.graph, n), kinds[n], labels.of(code, n))
    )


def _hot_spots(code: Codebase, files: set[str], production_only: bool, limit: int) -> Page[HotSpot]:
    others = set(roles.production(code, list(code.graph.keys), production_only))
    counts = {
        node: len(
            {link.path for link in links if link.confidence == "resolved"} & others - {node.path}
        )
        for node, links in code.edges.everything.items()
        if node.path in files
    }
    ranked = sorted(
        (node for node in counts if counts[node]), key=lambda node: (-counts[node], node)
    )
    return page_of(ranked, limit, lambda node: HotSpot(describe(code.graph, node), counts[node]))
