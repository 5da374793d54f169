"""Writing a file of the user's."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from gate.support.errors import GateError


@contextmanager
def one_at_a_time(path: str) -> Iterator[None]:
    """Keep other gates from reading and rewriting a file meanwhile. Windows has no such lock."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def refuse_to_replace(path: str, inputs: Iterable[str | None]) -> None:
    """A slip of the hand must not cost a key, or a file that the command is reading."""
    if not os.path.isfile(path):
        return
    with open(path, "rb") as file:
        is_key = re.match(rb"\W*(BEGIN [A-Z ]+KEY|ssh-ed25519)", file.read(100))
    if is_key or any(
        other and os.path.exists(other) and os.path.samefile(path, other) for other in inputs
    ):
        raise GateError(f"{path} is a key, or an input of this command; write to another file")


def claim(path: str, what: str, is_own: Callable[[bytes], bool], most_bytes: int) -> None:
    """Refuse a place unless it is free, empty, or holds what gate wrote there before."""
    if os.path.isfile(path):
        with open(path, "rb") as file:
            data = file.read(most_bytes + 1)
        if is_own(data) if data else not os.path.islink(path):
            return
    elif not os.path.islink(path):
        return
    found = "a link to something other than" if os.path.islink(path) else "there, and is not"
    raise GateError(f"{path} is {found} gate's own {what}; write to another file, or remove it")


def is_plain_place(root: str, path: str) -> bool:
    """Whether a repository path leads through no link. A commit can aim one anywhere."""
    place = os.path.normpath(os.path.join(os.path.realpath(root), path))
    return os.path.normcase(os.path.realpath(place)) == os.path.normcase(place)


def write_whole(path: str, data: bytes, *, executable: bool = False) -> None:
    """Whoever reads the file sees the old content or the new, never a part."""
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise GateError(f"cannot write {path}: it is not a plain file; name one")
    # Not `tempfile`'s: on Windows, a file from one of its folders stays its owner's alone.
    folder = os.path.join(os.path.dirname(target), f".gate-{os.urandom(8).hex()}")
    draft = os.path.join(folder, ".git")  # a name that git passes over, if a kill leaves it
    is_new = not os.path.exists(target)
    try:
        try:
            os.makedirs(folder)
            opener = partial(os.open, mode=0o666 if is_new else 0o600)
            with open(draft, "xb", opener=opener) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if not is_new:
                shutil.copymode(target, draft)
            if executable:
                mode = os.stat(draft).st_mode
                os.chmod(draft, mode | (mode & 0o444) >> 2)
            os.replace(draft, target)
        finally:
            _remove(folder)
    except OSError as error:
        raise GateError(f"cannot write {path}: {error.strerror}; check the place") from error


def _remove(folder: str) -> None:
    try:
        shutil.rmtree(folder, ignore_errors=True)
    except KeyboardInterrupt:
        shutil.rmtree(folder, ignore_errors=True)
        raise
