"""`imports`, `imported-by`, `dependencies` and `dependents`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from gate.explore.query.asking import About, Depth, FilePath, Limit, Page, page
from gate.explore.query.codebase import Codebase
from gate.explore.query.importing import Imports
from gate.explore.query.values import Place
from gate.graph.values import ImportEdge
from gate.syntax.facts import When

RuntimeOnly = Annotated[bool, About("Follow only imports that take effect on load.")]


@dataclass(frozen=True)
class Import:
    path: str  # the file at the other end
    when: When
    site: Place

    def __str__(self) -> str:
        place = (
            str(self.site)
            if self.site.path == self.path
            else f"{self.path}  at line {self.site.line}"
        )
        return place + ("" if self.when == "runtime" else f" [{self.when}]")


@dataclass(frozen=True)
class Imported:
    path: str
    imports: Page[Import]
    outside: Page[str]  # as written; they lead to no file of the repository

    def lines(self) -> Iterator[str]:
        yield from self.imports.section(f"{self.path} imports", none="it imports no file here")
        yield from self.outside.section("from outside")


@dataclass(frozen=True)
class Importers:
    path: str
    importers: Page[Import]

    def lines(self) -> Iterator[str]:
        return self.importers.section(f"{self.path} is imported by", none="nothing imports it")


@dataclass(frozen=True)
class Linked:
    path: str
    distance: int
    via: str

    def __str__(self) -> str:
        return f"{self.distance}  {self.path}" + (f"  via {self.via}" if self.distance > 1 else "")


@dataclass(frozen=True)
class Closure:
    path: str
    files: Page[Linked]
    deeper: bool  # there are more beyond the depth

    def lines(self) -> Iterator[str]:
        yield from self.files.section("files, by distance", none="none")
        yield from ["there are more beyond the depth"] * self.deeper


def imports(code: Codebase, path: FilePath, *, limit: Limit = 100) -> Imported:
    """What a file imports, and when each import takes effect. Use before adding an import."""
    graph, file = code.graph, code.source_file(path)
    inside = (_import(edge.target, file, edge) for edge in code.once(Imports).out_of(file))
    followed = {edge.statement.start for edge in graph.imports(file)}
    outside = {s.module or s.name for s in graph.facts(file).imports if s.start not in followed}
    return Imported(file, page(inside, limit), page(sorted(outside - {""}), limit))


def imported_by(code: Codebase, path: FilePath, *, limit: Limit = 100) -> Importers:
    """The files that import a file. Use before moving or deleting it."""
    file = code.file(path)
    found = code.once(Imports).into([file])[file]
    ranked = sorted(found, key=lambda pair: (code.graph.is_test(pair[0], ""), pair[0]))
    return Importers(file, page((_import(user, user, edge) for user, edge in ranked), limit))


def dependencies(
    code: Codebase,
    path: FilePath,
    *,
    runtime_only: RuntimeOnly = False,
    depth: Depth = 100,
    limit: Limit = 100,
) -> Closure:
    """Every file that a file imports, directly or not. Use to see what it pulls in."""

    def onward(level: list[str]) -> Iterator[tuple[str, str, ImportEdge]]:
        code.graph.load(level)
        return ((f, edge.target, edge) for f in level for edge in code.once(Imports).out_of(f))

    return _closure(code.source_file(path), onward, runtime_only, depth, limit)


def dependents(
    code: Codebase,
    path: FilePath,
    *,
    runtime_only: RuntimeOnly = False,
    depth: Depth = 100,
    limit: Limit = 100,
) -> Closure:
    """Every file that imports a file, directly or not. Use to see how far a change can reach."""

    def onward(level: list[str]) -> Iterator[tuple[str, str, ImportEdge]]:
        found = code.once(Imports).into(level)
        return ((file, user, edge) for file in level for user, edge in found[file])

    return _closure(code.file(path), onward, runtime_only, depth, limit)


def _import(other: str, importer: str, edge: ImportEdge) -> Import:
    return Import(other, edge.when, Place(importer, edge.statement.line))


def _closure(
    start: str,
    onward: Callable[[list[str]], Iterable[tuple[str, str, ImportEdge]]],
    runtime_only: bool,
    depth: int,
    limit: int,
) -> Closure:
    seen, level, found = {start}, [start], list[Linked]()
    for distance in range(1, depth + 2):
        fresh: dict[str, str] = {}
        for via, file, edge in onward(level) if level else ():
            if file not in seen and (edge.when == "runtime" or not runtime_only):
                fresh.setdefault(file, via)
        level = sorted(fresh)
        seen.update(level)
        found += (Linked(file, distance, fresh[file]) for file in level if distance <= depth)
    return Closure(start, page(found, limit), bool(level))
