"""Facts and words by blob, in SQLite. Any trouble with it costs time and nothing else."""

import contextlib
import glob
import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, Literal

from gate import languages

Key = tuple[str, str]  # blob id and language

_FILE = "facts-1.sqlite3"  # the number is that of the table's layout
_BATCH = 400
_COLUMNS = {"facts": ("imports", "definitions", "refs"), "words": ("words",)}
_CREATE = """
CREATE TABLE IF NOT EXISTS {table} (
    blob TEXT, language TEXT, extractor TEXT, checksum INTEGER, {columns},
    PRIMARY KEY (extractor, blob, language)
)
"""

Table = Literal["facts", "words"]
Parts = tuple[bytes, ...]


def cache_path(common_dir: str) -> str:
    folder = os.environ.get("GATE_CACHE_DIR") or os.path.join(common_dir, "gate", "cache")
    return os.path.join(os.path.abspath(folder), _FILE)


def cache_files(common_dir: str) -> list[str]:
    """Every version's. The folder may be one that holds other things too."""
    folder = os.path.dirname(cache_path(common_dir))
    return sorted(glob.glob(os.path.join(glob.escape(folder), "facts-[0-9]*.sqlite3*")))


@cache
def extractor_version() -> str:
    """A digest of everything that facts depend on, so that no one has to remember to bump it."""
    digest = hashlib.sha256()
    for folder, inner, files in os.walk(os.path.dirname(languages.__file__)):
        inner[:] = sorted(name for name in inner if name != "__pycache__")
        for name in sorted(files):
            with open(os.path.join(folder, name), "rb") as file:
                digest.update(file.read())
    # The names of the `.dist-info` folders give the parser's versions far faster than metadata.
    grammars = find_spec("tree_sitter_language_pack")
    if grammars and grammars.origin:
        installed = os.listdir(os.path.dirname(os.path.dirname(grammars.origin)))
        digest.update(
            " ".join(sorted(n for n in installed if n.startswith("tree_sitter"))).encode()
        )
    return digest.hexdigest()[:16]


class Cache:
    def __init__(self, path: str) -> None:
        self.path = path
        self.fault: str | None = None  # why it cannot be used
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection is not None:
            with contextlib.suppress(sqlite3.Error):
                self._connection.close()
            self._connection = None

    def get(self, table: Table, keys: Sequence[Key]) -> dict[Key, Parts]:
        rows = self._select(table, ", ".join(("checksum", *_COLUMNS[table])), keys)
        return {row[:2]: row[3:] for row in rows if _is_whole(*row[2:])}

    def present(self, keys: Sequence[Key]) -> set[Key]:
        return {row[:2] for row in self._select("facts", "1", keys)} & set(keys)

    def put(self, table: Table, entries: Iterable[tuple[Key, Parts]]) -> None:
        version = extractor_version()
        rows = [(*key, version, _checksum(parts), *parts) for key, parts in entries]
        marks = ", ".join("?" * (4 + len(_COLUMNS[table])))
        self._write(f"INSERT OR REPLACE INTO {table} VALUES ({marks})", rows)

    def clear(self) -> None:
        for table in _COLUMNS:
            self._write(f"DELETE FROM {table}", [()])

    def _select(self, table: Table, columns: str, keys: Sequence[Key]) -> list[Any]:
        rows: list[Any] = []
        try:
            for start in range(0, len(keys), _BATCH):
                blobs = [blob for blob, _ in keys[start : start + _BATCH]]
                if connection := self._connect():
                    rows += connection.execute(
                        f"SELECT blob, language, {columns} FROM {table}"
                        f" WHERE extractor = ? AND blob IN ({','.join('?' * len(blobs))})",
                        (extractor_version(), *blobs),
                    )
        except (sqlite3.Error, OSError) as error:
            self._give_up(error)
        return rows

    def _write(self, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
        try:
            if rows and (connection := self._connect()):
                with connection:
                    connection.executemany(statement, rows)
        except (sqlite3.Error, OSError) as error:
            self._give_up(error)

    def _connect(self) -> sqlite3.Connection | None:
        if self._connection is None and self.fault is None:
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            self._connection = sqlite3.connect(self.path, timeout=10)
            # Each row has a checksum, so a write that a crash tore is only a miss.
            self._connection.execute("PRAGMA synchronous = OFF")
            for table, columns in _COLUMNS.items():
                self._connection.execute(_CREATE.format(table=table, columns=", ".join(columns)))
        return self._connection

    def _give_up(self, error: Exception) -> None:
        self.close()
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            with contextlib.suppress(OSError):
                os.remove(self.path)
                return  # it is made anew on next use
        self.fault = str(error)


def _checksum(parts: Iterable[bytes]) -> int:
    value = 0
    for part in parts:
        value = zlib.crc32(part, value)
    return value


def _is_whole(checksum: object, *parts: bytes) -> bool:
    return all(isinstance(part, bytes) for part in parts) and checksum == _checksum(parts)
