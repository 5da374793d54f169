"""`files` and `recent`."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from gate.explore.query import roles
from gate.explore.query.asking import About, Limit, Page, ProductionOnly, Under, page, page_of
from gate.explore.query.codebase import Codebase
from gate.git.recent import latest
from gate.support.errors import GateError
from gate.support.text import did_you_mean
from gate.syntax.registry import every_language

LanguageName = Annotated[str | None, About("Only this language, such as python.", "NAME")]
Commits = Annotated[int, About("How many commits to look back.", "N", (0, 100_000))]


@dataclass(frozen=True)
class File:
    path: str
    language: str
    role: roles.Role
    symbols: int

    def __str__(self) -> str:
        return f"{self.path}  {self.language} {self.role}, {self.symbols:,} symbols"


@dataclass(frozen=True)
class Files:
    files: Page[File]

    def lines(self) -> Iterator[str]:
        return self.files.section("files", none="no source files")


@dataclass(frozen=True)
class Touched:
    path: str
    time: str  # in UTC: that of the commit, else of the file
    commit: str | None  # None where the change is not committed
    subject: str | None

    def __str__(self) -> str:
        why = f"{self.commit[:10]} {self.subject}" if self.commit else "not committed"
        return f"{self.time[:16].replace('T', ' ')}  {self.path}  {why}"


@dataclass(frozen=True)
class Recent:
    files: Page[Touched]

    def lines(self) -> Iterator[str]:
        return self.files.section("files, latest first", none="no source file has changed")


def files(
    code: Codebase,
    path: Under = None,
    *,
    language: LanguageName = None,
    production_only: ProductionOnly = False,
    limit: Limit = 200,
) -> Files:
    """The source files, with their language and role. Use to see what a folder holds."""
    graph, found = code.graph, roles.production(code, code.under(path), production_only)
    if language is not None:
        if (name := language.lower()) not in every_language():
            hint = did_you_mean(name, every_language()) or "`gate capabilities` lists them"
            raise GateError(f"gate knows no language `{language}`; {hint}")
        found = [file for file in found if graph.keys[file][1] == name]
    graph.load(found[:limit])

    def file(own: str) -> File:
        return File(own, graph.keys[own][1], roles.role(code, own), len(graph.facts(own).named))

    return Files(page_of(found, limit, file))


def recent(
    code: Codebase, path: Under = None, *, commits: Commits = 50, limit: Limit = 30
) -> Recent:
    """The source files that changed last, uncommitted ones first. Use to see where the work is."""
    wanted, git = set(code.under(path)), code.git
    edited = wanted
    if git is not None:
        edited = wanted.intersection(git.commit(git.head).differing(code.snapshot))
    times = {file: _modified(code, file) for file in edited}
    found = {
        file: Touched(file, _iso(times[file]), None, None)
        for file in sorted(edited, key=lambda file: (-times[file], file))
    }
    for touch in latest(git, git.head, commits) if git and git.head else ():
        if touch.path in wanted and touch.path not in found:
            found[touch.path] = Touched(touch.path, _iso(touch.time), touch.commit, touch.subject)
    return Recent(page(found.values(), limit))


def _modified(code: Codebase, path: str) -> float:
    try:
        return os.path.getmtime(os.path.join(code.root, path))
    except OSError:
        return 0  # it is staged, but outside a sparse checkout


def _iso(time: float) -> str:
    return datetime.fromtimestamp(min(int(time), 2**37), UTC).isoformat()
