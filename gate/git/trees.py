"""One file of many commits, without listing their trees."""

import re
from functools import lru_cache

from gate.git.repository import Repository
from gate.support.text import to_bytes


class Trees:
    """Looks a path up in many trees, reading only the folders on its way."""

    def __init__(self, repository: Repository) -> None:
        self._blobs = repository.blobs
        self._entry = re.compile(
            rb"(?s)([0-7]+) ([^\0]+)\0(.{%d})" % (len(repository.empty_tree) // 2)
        )
        self._listing = lru_cache(maxsize=512)(self._list)

    def blob(self, tree: str, path: str) -> str | None:
        """The blob id of a regular file."""
        mode = b"40000"
        for name in to_bytes(path).split(b"/"):
            entry = self._listing(tree).get(name) if mode.endswith(b"40000") else None
            if entry is None:
                return None
            mode, tree = entry[0], entry[1].hex()
        return tree if mode.startswith(b"100") else None

    def _list(self, tree: str) -> dict[bytes, tuple[bytes, bytes]]:
        rows = self._entry.findall(self._blobs.read(tree) or b"")
        return {name: (mode, target) for mode, name, target in rows}
