"""Whether a working tree has changed, in under half the time that it takes to snapshot it.

`git status` runs on a private copy of the index, in which git keeps what it knows of untracked
folders. What it lists as different is then read, since a second edit leaves the list as it was.
"""

import hashlib
import os
import shutil
import stat
import weakref
from contextlib import suppress

from gate.git.blobs import MAX_BLOB_BYTES
from gate.git.repository import Repository
from gate.git.scratch import private_settings, unread_paths
from gate.git.temporary import make_folder, remove_folder

_STATUS = (
    *("-c", "core.untrackedCache=true", "-c", "status.showUntrackedFiles=normal"),
    *("status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty"),
)
_UNTRACKED = ("ls-files", "-z", "--others", "--exclude-standard", "--")
_MOST_FILES = 300


class Lookout:
    """Gives a digest of the working tree that changes when its files do."""

    def __init__(self) -> None:
        self._folder = make_folder()
        weakref.finalize(self, remove_folder, self._folder)
        self._copied: object = None
        self._begun: dict[str, str] | None = None

    def begin(self, repository: Repository) -> None:
        """Start on the next `sign`, which must be of the same repository."""
        self._begun = None
        with suppress(OSError):
            self._begun = self._environment(repository)
            repository.git.begin(*self._status(repository), environment=self._begun)

    def sign(self, repository: Repository) -> bytes | None:
        """The same for as long as the files are. None where only a snapshot can tell."""
        try:
            return self._sign(repository)
        except OSError:
            return None

    def _sign(self, repository: Repository) -> bytes | None:
        environment, self._begun = self._begun or self._environment(repository), None
        status = repository.git.attempt(*self._status(repository), environment=environment)
        remove_folder(os.path.join(self._folder, "lfs"))  # a server would pile up each version
        rows = os.fsdecode(status.output).split("\0")[:-1]
        files = [row[3:] for row in rows if row[1] != " "]
        if status.status or unread_paths(status) or len(files) > _MOST_FILES:
            return None
        # Before 2.37, git keeps that knowledge only if it need not list a new folder's files.
        if folders := [file for file in files if file.endswith("/")]:
            inner = os.fsdecode(repository.git.run(*_UNTRACKED, *folders)).split("\0")[:-1]
            files = [*(file for file in files if file not in folders), *inner]
        contents = [_content(os.path.join(repository.root, file)) for file in files[:_MOST_FILES]]
        if len(files) > _MOST_FILES or None in contents:
            return None
        return hashlib.sha256(ascii((self._copied, rows, files, contents)).encode()).digest()

    def _status(self, repository: Repository) -> tuple[str, ...]:
        return *private_settings(repository.git, self._folder), *_STATUS

    def _environment(self, repository: Repository) -> dict[str, str]:
        own = os.path.join(self._folder, "index")
        real = os.environ.get("GIT_INDEX_FILE") or os.path.join(repository.git_dir, "index")
        state = os.stat(real)
        mark = real, state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns
        if mark != self._copied or not os.path.exists(own):
            shutil.copy2(real, own)  # git compares each file's time with the index's own
            self._copied = mark
        return {"GIT_INDEX_FILE": own, "GIT_OPTIONAL_LOCKS": "1"}


def _content(path: str) -> object:
    try:
        state = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return ()
    if stat.S_ISLNK(state.st_mode):
        return os.readlink(path)
    if not stat.S_ISREG(state.st_mode):
        return None  # a submodule, or a repository within
    if state.st_size > MAX_BLOB_BYTES:  # it is never analysed
        return state.st_size, state.st_mtime_ns, state.st_ctime_ns
    with open(path, "rb") as file:
        return state.st_mode, hashlib.sha256(file.read()).digest()
