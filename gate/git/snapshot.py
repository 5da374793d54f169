"""A snapshot: every path of one tree, with its blob."""

from collections.abc import Iterator
from functools import cached_property

from gate import paths
from gate.git.blobs import Blobs
from gate.model import Revision
from gate.text import decode

SYMLINK = "120000"
SUBMODULE = "160000"

# Mode and object id. A plain tuple, since a large tree has a great many.
Entry = tuple[str, str]


class Snapshot:
    def __init__(
        self, revision: Revision, tree: str, entries: dict[str, Entry], blobs: Blobs
    ) -> None:
        self.revision = revision
        self.tree = tree  # the working tree has one too, though reports do not show it
        self.entries = entries
        self.blobs = blobs

    def __contains__(self, path: object) -> bool:
        """Whether the path is a file or a folder."""
        return path in self.entries or path in self.folders

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """Every folder, with the names of the files directly in it."""
        listing: dict[str, list[str]] = {"": []}
        for path in self.entries:
            folder, _, name = path.rpartition("/")
            listing.setdefault(folder, []).append(name)
        for folder in list(listing):
            while (folder := paths.parent(folder)) not in listing:
                listing[folder] = []
        return listing

    @cached_property
    def links(self) -> frozenset[str]:
        """Symlinks and submodules: what lies behind them is not in the snapshot."""
        return frozenset(path for path, (mode, _) in self.entries.items() if mode > "100755")

    def blob(self, path: str) -> str | None:
        """The blob id of a regular file."""
        entry = self.entries.get(path)
        return None if entry is None or entry[0] in (SYMLINK, SUBMODULE) else entry[1]

    def read(self, path: str) -> bytes | None:
        """A regular file's content; None if there is no such file, or it is too large."""
        blob = self.blob(path)
        return None if blob is None else self.blobs.read(blob)

    def text(self, path: str) -> str | None:
        data = self.read(path)
        return None if data is None else decode(data)

    def named(self, *names: str) -> Iterator[str]:
        """The files with one of these names, in any folder."""
        endings = tuple(f"/{name}" for name in names)
        return (path for path in self.entries if path.endswith(endings) or path in names)

    def below(self, folder: str) -> list[str]:
        prefix = paths.child(folder, "")
        return [path for path in self.entries if path.startswith(prefix)]

    def differing(self, other: "Snapshot") -> list[str]:
        """The paths that the two snapshots do not have alike."""
        if self.tree == other.tree:
            return []
        theirs = other.entries
        found = [path for path, entry in self.entries.items() if theirs.get(path) != entry]
        return sorted([*found, *(theirs.keys() - self.entries.keys())])
