"""What was read from a pair of trees or a document, by its id, in SQLite.

An id names the same content for ever, so no row goes stale, and two runs can only write the same
thing. Any trouble with the file costs time and nothing else.
"""

import marshal
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any, TypeVar

from gate.graph.index.folder import cache_folder

T = TypeVar("T")

_FILE = "history-1.sqlite3"  # the number is that of the table's layout
_BATCH = 900
_CREATE = """
CREATE TABLE IF NOT EXISTS memo (
    reader TEXT, id TEXT, checksum INTEGER, value BLOB, PRIMARY KEY (reader, id)
)
"""


class Memo:
    """A cache of values by content id."""

    def __init__(self, common_dir: str | None) -> None:
        """Outside a repository nothing is kept."""
        self._path = common_dir and os.path.join(cache_folder(common_dir), _FILE)

    def through(
        self, reader: str, ids: Sequence[str], read: Callable[[list[str]], Mapping[str, T]]
    ) -> dict[str, T]:
        """The value of each id. `read` gives those not yet known, as plain tuples and strings."""
        found: dict[str, T] = self._get(reader, ids) if self._path and ids else {}
        if unknown := [each for each in ids if each not in found]:
            fresh = read(unknown)
            if self._path:
                self._put(reader, fresh)
            found.update(fresh)
        return found

    def _get(self, reader: str, ids: Sequence[str]) -> dict[str, Any]:
        found = {}
        with suppress(sqlite3.Error, OSError, UnicodeError), self._connection() as connection:
            for start in range(0, len(ids), _BATCH):
                batch = ids[start : start + _BATCH]
                for key, checksum, value in connection.execute(
                    "SELECT id, checksum, value FROM memo"
                    f" WHERE reader = ? AND id IN ({','.join('?' * len(batch))})",
                    (reader, *batch),
                ):
                    if (type(key), type(value)) == (str, bytes) and checksum == _checksum(
                        key, value
                    ):
                        found[key] = marshal.loads(value)
        return found

    def _put(self, reader: str, values: Mapping[str, Any]) -> None:
        packed = ((key, marshal.dumps(values[key], 4)) for key in sorted(values))
        rows = [(reader, key, _checksum(key, value), value) for key, value in packed]
        with suppress(sqlite3.Error, OSError, UnicodeError), self._connection() as connection:
            connection.executemany("INSERT OR REPLACE INTO memo VALUES (?, ?, ?, ?)", rows)
            connection.commit()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        assert self._path
        os.makedirs(os.path.dirname(self._path), exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=5)) as connection:
                connection.execute("PRAGMA synchronous = OFF")  # a torn row fails its checksum
                connection.execute(_CREATE)
                yield connection
        except (sqlite3.Error, UnicodeError) as error:
            passing = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_READONLY_DBMOVED")
            if not getattr(error, "sqlite_errorname", "").startswith(passing):
                os.remove(self._path)  # it is made anew on next use
            raise


def _checksum(key: str, value: bytes) -> int:
    return zlib.crc32(key.encode() + value)
