"""Changes that are worked out in full before any is made."""

import os
from collections.abc import Callable
from typing import Literal, NamedTuple

from gate.support.errors import GateError
from gate.support.files import write_whole


class Edit(NamedTuple):
    """A planned change to one file. None stands for no file."""

    path: str
    before: bytes | None
    after: bytes | None
    executable: bool = False

    def apply(self) -> None:
        if read_bytes(self.path) != self.before:
            raise GateError(f"{self.path} has just been changed by something else; run this again")
        if self.after is not None:
            write_whole(self.path, self.after, executable=self.executable)
        elif os.path.islink(self.path):  # the link is someone's, and must lead somewhere
            write_whole(self.path, b"" if self.path.endswith(".toml") else b"{}\n")
        else:
            os.remove(self.path)


class Step(NamedTuple):
    """One thing that `init` or `uninstall` would do, as the user is told it."""

    action: Literal["write", "edit", "remove", "keep", "skip"]
    subject: str
    remark: str = ""
    to_do: str = ""  # what is left for the user
    apply: Callable[[], object] | None = None


def read_bytes(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return None


def is_within(path: str, folder: str) -> bool:
    """Whether a path is in a folder once all links are followed."""
    inside, outside = (os.path.normcase(os.path.realpath(each)) for each in (path, folder))
    return os.path.join(inside, "").startswith(os.path.join(outside, ""))
