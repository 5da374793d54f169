"""The cache's folder: which of the files in it are gate's, and how large they may grow."""

import os
import re
from contextlib import suppress
from typing import NamedTuple

from gate.support.errors import GateError

_DEFAULT_MEGABYTES = 1000
# The number is that of the file's layout. The folder may be one that holds other things too.
_OURS = re.compile(r"(facts|history|scip)-(\d+)\.sqlite3(?:-journal|-wal|-shm)?")


class _File(NamedTuple):
    """One of gate's files in the cache's folder."""

    path: str
    kind: str
    layout: int
    size: int


def cache_folder(common_dir: str) -> str:
    folder = os.environ.get("GATE_CACHE_DIR") or os.path.join(common_dir, "gate", "cache")
    return os.path.abspath(folder)


def size_limit() -> int:
    """In bytes."""
    given = os.environ.get("GATE_CACHE_MB", "").strip() or str(_DEFAULT_MEGABYTES)
    if not (given.isdecimal() and len(given) < 10 and int(given)):
        raise GateError(f"GATE_CACHE_MB is `{given}`; make it a whole number of megabytes, from 1")
    return int(given) * 1_000_000


def files_in(folder: str) -> list[str]:
    """Every version's."""
    return [file.path for file in _listing(folder)]


def make_room(path: str, limit: int) -> int:
    """Remove what has to go from beside the facts file. Returns the bytes that this may take.

    A file goes once a later layout has taken its place. When the folder is too full, the others
    keep a quarter of it between them, and the largest goes first.
    """
    files = _listing(os.path.dirname(path))
    latest = {file.kind: file.layout for file in sorted(files, key=lambda file: file.layout)}
    others: list[_File] = []
    for file in (file for file in files if not file.path.startswith(path)):
        if file.layout < latest[file.kind]:
            _remove(file)
        else:
            others.append(file)
    own = sum(file.size for file in files if file.path == path)
    others.sort(key=lambda file: file.size)
    while (taken := sum(file.size for file in others)) > max(limit - own, limit // 4):
        _remove(others.pop())
    return limit - taken


def _listing(folder: str) -> list[_File]:
    found = []
    with suppress(OSError):
        for name in sorted(os.listdir(folder)):
            if named := _OURS.fullmatch(name):
                path = os.path.join(folder, name)
                with suppress(OSError):  # another gate has just removed it
                    found.append(_File(path, named[1], int(named[2]), os.path.getsize(path)))
    return found


def _remove(file: _File) -> None:
    with suppress(OSError):
        os.remove(file.path)
