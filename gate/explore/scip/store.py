"""A compiler's edges, kept beside the cache. Each holds only while both its files are unchanged."""

import contextlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gate.explore.edges import Edge
from gate.graph.graph import Graph
from gate.graph.index.cache import Cache
from gate.model import SymbolId
from gate.support.errors import GateError
from gate.support.text import from_bytes, to_bytes

_FILE = "scip-2.sqlite3"  # the number is that of the tables' layout
_TABLES = """
CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY, home, path, blob, tool, UNIQUE (path, blob)
);
CREATE TABLE IF NOT EXISTS edges (
    file, line, kind, source_path, source, target_path, target_blob, target
);
CREATE INDEX IF NOT EXISTS edges_from ON edges (file);
CREATE INDEX IF NOT EXISTS edges_to ON edges (target_path, target);
CREATE TABLE IF NOT EXISTS settled (file, line, name, type, PRIMARY KEY (file, line, name, type));
"""
_EDGES = """
SELECT path, blob, line, kind, source_path, source, target_path, target_blob, target
FROM edges JOIN files ON file = id
"""
_SETTLED = "SELECT line, name, type FROM settled JOIN files ON file = id"


def compiler_edge(kind: str, source: SymbolId, target: SymbolId, path: str, line: int) -> Edge:
    return Edge(kind, source, target, "resolved", "scip", path, line)


class Indexed(NamedTuple):
    """What an index gave for one file."""

    path: str
    edges: Sequence[Edge]
    settled: Sequence[tuple[int, str, str]]  # other packages' members: line, name and type


def file_of(cache: Cache) -> str:
    return os.path.join(os.path.dirname(cache.path), _FILE)


def stamp(cache: Cache) -> tuple[int, ...]:
    """Changes whenever the edges do; empty if there are none."""
    try:
        state = os.stat(file_of(cache))
    except OSError:
        return ()
    return state.st_ino, state.st_size, state.st_mtime_ns


def forget(cache: Cache) -> None:
    with contextlib.suppress(OSError):
        os.remove(file_of(cache))


def save(graph: Graph, home: str, tool: str, files: Sequence[Indexed]) -> None:
    """All or nothing. What other indexes gave for other files, or other repositories, stays."""
    file = file_of(graph.store.cache)
    for is_retry in (False, True):
        try:
            os.makedirs(os.path.dirname(file), exist_ok=True)
            with contextlib.closing(sqlite3.connect(file, timeout=60)) as database:
                database.executescript(_TABLES)
                with database:
                    for each in files:
                        _replace(database, graph, to_bytes(home), to_bytes(tool), each)
            return
        except (sqlite3.Error, OSError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if is_retry or not name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise GateError(
                    f"cannot write {file}: {error}; set GATE_CACHE_DIR to another folder"
                ) from error
            forget(graph.store.cache)


def _replace(
    database: sqlite3.Connection, graph: Graph, home: bytes, tool: bytes, indexed: Indexed
) -> None:
    path, blob = to_bytes(indexed.path), graph.snapshot.blob(indexed.path)
    earlier = "SELECT id FROM files WHERE path = ? AND (blob = ? OR home = ?)"
    for table, column in (("edges", "file"), ("settled", "file"), ("files", "id")):
        database.execute(f"DELETE FROM {table} WHERE {column} IN ({earlier})", (path, blob, home))
    added = database.execute(
        "INSERT INTO files VALUES (NULL, ?, ?, ?, ?)", (home, path, blob, tool)
    )
    file = added.lastrowid
    rows = (
        (
            *(file, line, kind, *map(to_bytes, source)),
            *(to_bytes(target.path), graph.snapshot.blob(target.path), to_bytes(target.name)),
        )
        for kind, source, target, *_, line in indexed.edges
    )
    database.executemany("INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    names = ((file, line, to_bytes(name), to_bytes(of)) for line, name, of in indexed.settled)
    database.executemany("INSERT INTO settled VALUES (?, ?, ?, ?)", names)


class Compiled:
    """The stored edges that hold for one snapshot. Any trouble in reading them gives none."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._file = graph, file_of(graph.store.cache)
        self.stamp = stamp(graph.store.cache)
        self._within: dict[str, list[Edge]] = {}
        self._lines: dict[str, dict[int, list[SymbolId]]] = {}
        self._settled: dict[str, dict[tuple[int, str], set[str]]] = {}

    def files(self) -> dict[str, str]:
        """The files that are as they were indexed, each with its indexer."""
        rows = self._select("SELECT path, blob, tool FROM files")
        return {from_bytes(p): from_bytes(tool) for p, blob, tool in rows if self._holds(p, blob)}

    def everything(self) -> list[Edge]:
        return self._edges(self._select(_EDGES))

    def within(self, path: str) -> list[Edge]:
        if path not in self._within:
            self._within[path] = self._edges(
                self._select(f"{_EDGES} WHERE path = ?", [(to_bytes(path),)])
            )
        return self._within[path]

    def named_on(self, path: str, line: int) -> list[SymbolId]:
        if path not in self._lines:
            lines = self._lines[path] = {}
            for edge in self.within(path):
                lines.setdefault(edge.line, []).append(edge.target)
        return self._lines[path].get(line, [])

    def into(self, targets: Iterable[SymbolId]) -> list[Edge]:
        keys = [tuple(map(to_bytes, target)) for target in targets]
        return self._edges(self._select(f"{_EDGES} WHERE target_path = ? AND target = ?", keys))

    def outside_types(self, path: str, line: int, name: str) -> set[str]:
        """The types, in other packages, whose member of that name a line uses."""
        if path not in self._settled:
            rows = self._select(
                f"{_SETTLED} WHERE path = ? AND blob = ?",
                [(to_bytes(path), self._graph.snapshot.blob(path))],
            )
            found = self._settled[path] = {}
            for number, member, owner in rows:
                found.setdefault((number, from_bytes(member)), set()).add(from_bytes(owner))
        return self._settled[path].get((line, name), set())

    def _edges(self, rows: Iterable[Any]) -> list[Edge]:
        return sorted(
            compiler_edge(
                kind,
                SymbolId(from_bytes(source_path), from_bytes(source)),
                SymbolId(from_bytes(home), from_bytes(target)),
                from_bytes(path),
                line,
            )
            for path, blob, line, kind, source_path, source, home, home_blob, target in rows
            if self._holds(path, blob) and self._holds(home, home_blob)
        )

    def _holds(self, path: bytes, blob: str) -> bool:
        key = self._graph.keys.get(from_bytes(path))
        return key is not None and key[0] == blob

    def _select(self, query: str, keys: Sequence[tuple[object, ...]] = ((),)) -> Iterator[Any]:
        if self.stamp and os.path.exists(self._file):
            with (
                contextlib.suppress(sqlite3.Error),
                contextlib.closing(sqlite3.connect(self._file, timeout=10)) as database,
            ):
                for key in keys:
                    yield from database.execute(query, key).fetchall()
