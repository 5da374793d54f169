"""A snapshot of a folder that is no repository. Nothing is written in it."""

import hashlib
import os
import sys
from collections.abc import Iterator, Sequence

from gate.explore.query import ignoring
from gate.git import ignored
from gate.git.blobs import MAX_BLOB_BYTES, Blobs
from gate.git.snapshot import SYMLINK, Entry, Snapshot
from gate.model import Revision
from gate.support import paths
from gate.support.errors import GateError
from gate.syntax.registry import language_for

_MOST_FILES = 200_000
_NEVER_SOURCE = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__", ".tox"})


class _Files(Blobs):
    """Blobs that are read from where they lie."""

    def __init__(self) -> None:
        self.places: dict[str, tuple[str, bool]] = {}  # each file, and whether its id is a digest

    def close(self) -> None:
        pass

    def read(self, blob: str) -> bytes | None:
        file, is_digest = self.places[blob]
        data = _content(file)
        # Facts are cached under the id for good, so they must be those of the very same bytes.
        if is_digest and (data is None or _blob_id(data) != blob):
            raise GateError(f"{file} changed while it was being read; ask again")
        return data

    def read_many(self, blobs: Sequence[str]) -> Iterator[bytes | None]:
        return map(self.read, blobs)


def cache_home() -> str:
    """Stands where a git folder would. Facts go by content, so all folders share it."""
    home = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return home or os.path.expanduser(os.path.join("~", ".cache"))


def snapshot_of(root: str) -> Snapshot:
    blobs, entries = _Files(), dict[str, Entry]()
    for path, found in _walk(root):
        data = _content(found.path) if language_for(path) and not found.is_symlink() else None
        if data is None:
            state = found.stat(follow_symlinks=False)
            stamp = (found.path, state.st_size, state.st_mtime_ns, state.st_ctime_ns)
            blob = _blob_id(ascii(stamp).encode(), "file")
        else:
            blob = _blob_id(data)
        blobs.places[blob] = found.path, data is not None
        entries[path] = (SYMLINK if found.is_symlink() else "100644", blob)
        if len(entries) > _MOST_FILES:
            raise GateError(f"{root} holds over {_MOST_FILES:,} files; run gate in a project")
    tree = _blob_id(ascii(entries).encode(), "tree")
    return Snapshot(Revision(None, None), tree, entries, blobs)


def _walk(root: str) -> Iterator[tuple[str, "os.DirEntry[str]"]]:
    rules: dict[str, ignored.Rules] = {}
    pending = [""]
    while pending:
        folder = pending.pop()
        try:
            listing = {found.name: found for found in os.scandir(os.path.join(root, folder))}
        except OSError:
            continue  # unreadable, or gone since it was listed
        if folder and listing.keys() & {"pyvenv.cfg", "CACHEDIR.TAG", "conda-meta"}:
            continue
        if own := [listing[name].path for name in (".gitignore", ".ignore") if name in listing]:
            rules[folder] = ignored.rules_of("\n".join(map(ignoring.text_of, own)))
        for name, found in sorted(listing.items()):
            path, is_folder = paths.child(folder, name), found.is_dir(follow_symlinks=False)
            if name in _NEVER_SOURCE or (rules and ignored.is_named(rules, path, is_folder)):
                continue
            if is_folder:
                pending.append(path)
            elif found.is_symlink() or found.is_file():
                yield path, found


def _content(file: str) -> bytes | None:
    try:
        with open(file, "rb") as opened:
            is_too_large = os.fstat(opened.fileno()).st_size > MAX_BLOB_BYTES
            return None if is_too_large else opened.read()
    except OSError:
        return None


def _blob_id(data: bytes, kind: str = "blob") -> str:
    header = f"{kind} {len(data)}\0".encode()
    return hashlib.sha1(header + data, usedforsecurity=False).hexdigest()
