"""A private temporary folder, without `tempfile` and `shutil`, which are slow to import."""

import atexit
import os
from contextlib import suppress

# An interruption can come just as a folder is made, or while it is being removed.
_unremoved: set[str] = set()


def make_folder() -> str:
    if os.name == "posix":
        place = next(filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP"))), "/tmp")
        folder = os.path.abspath(os.path.join(place, f"gate-{os.urandom(8).hex()}"))
        _unremoved.add(folder)
        atexit.unregister(_remove_the_rest)
        atexit.register(_remove_the_rest)
        with suppress(OSError):
            os.mkdir(folder, 0o700)
            return folder
    import tempfile

    return tempfile.mkdtemp(prefix="gate-")


def _remove_the_rest() -> None:
    for folder in list(_unremoved):
        remove_folder(folder)


def remove_folder(folder: str) -> None:
    # Moved first, since a git that was interrupted as it started may still be writing there.
    moved = f"{folder}-old"
    with suppress(OSError):
        os.rename(folder, moved)
    for place, _, files in (*os.walk(moved, topdown=False), *os.walk(folder, topdown=False)):
        for path in (os.path.join(place, name) for name in files):
            with suppress(OSError):
                if os.name == "nt":  # git makes its objects read-only
                    os.chmod(path, 0o600)
                os.remove(path)
        with suppress(OSError):
            os.rmdir(place)
    _unremoved.discard(folder)
