"""Writing a file of the user's."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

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


def write_whole(path: str, data: bytes, *, executable: bool = False) -> None:
    """Whoever reads the file sees the old content or the new, never a part."""
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise GateError(f"cannot write {path}: it is not a plain file; name one")
    try:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".gate-", dir=os.path.dirname(target)) as folder:
            draft = os.path.join(folder, ".git")  # a name that git passes over, if a kill leaves it
            with open(draft, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if os.path.exists(target):
                shutil.copymode(target, draft)
            if executable:
                mode = os.stat(draft).st_mode
                os.chmod(draft, mode | (mode & 0o444) >> 2)
            os.replace(draft, target)
    except OSError as error:
        raise GateError(f"cannot write {path}: {error.strerror}; check the place") from error
