"""Writing a file of the user's."""

import os
import shutil
import tempfile

from gate.errors import GateError


def write_whole(path: str, data: bytes, *, executable: bool = False) -> None:
    """Whoever reads the file sees the old content or the new, never a part."""
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise GateError(f"cannot write {path}: it is not a plain file; name one")
    try:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".gate-", dir=os.path.dirname(target)) as folder:
            draft = os.path.join(folder, "draft")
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
