"""Chosen objects in one file, and a throwaway repository that holds only those.

git names each object by its hash as it reads such a file, so a commit's id vouches for all of them.
"""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from gate.git.repository import Repository
from gate.support.errors import GateError
from gate.support.text import from_bytes


def write(repository: Repository, path: str, objects: Iterable[str], *, reachable: bool) -> None:
    """With `reachable`, all that the objects lead to goes in as well."""
    arguments = ("pack-objects", "--quiet", "--stdout", *(["--revs"] if reachable else []))
    with open(path, "xb") as file, repository.git.start(*arguments, output=file) as process:
        errors = process.communicate("".join(f"{name}\n" for name in objects).encode())[1]
        if process.returncode:
            raise GateError(f"git could not pack the history: {from_bytes(errors).strip()}")


@contextmanager
def unpacked(path: str, tip: str, cuts: Iterable[str]) -> Iterator[str]:
    """The folder of a repository whose branch is at `tip`, and which is shallow at `cuts`."""
    kind = "sha1" if len(tip) == 40 else "sha256"
    files = {
        "HEAD": "ref: refs/heads/main\n",
        "config": f"[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = {kind}\n",
        "refs/heads/main": f"{tip}\n",
        "shallow": "".join(f"{cut}\n" for cut in cuts),
    }
    with tempfile.TemporaryDirectory() as folder:
        # Not `git init`, which runs templates, and obeys a `GIT_DIR` that names another repository.
        git_dir = os.path.join(os.path.realpath(folder), ".git")
        for name in ("refs/heads", "objects/pack"):
            os.makedirs(os.path.join(git_dir, name))
        for name, text in files.items():
            if text:
                with open(os.path.join(git_dir, name), "xb") as file:
                    file.write(text.encode())
        pack = os.path.join(git_dir, "objects", "pack", "pack-history.pack")
        try:
            shutil.copyfile(path, pack)
        except OSError as error:
            raise GateError(f"cannot read {path}: {error.strerror}; ask for it again") from error
        with Repository(folder) as repository:
            if not os.path.samefile(repository.git_dir, git_dir):
                raise GateError("GIT_DIR names another repository; unset it")
            done = repository.git.attempt("index-pack", pack)
        if done.status:
            raise GateError(f"{path} is damaged: {done.errors}; ask for it again")
        yield folder
