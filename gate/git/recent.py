"""The files that the latest commits changed."""

from collections.abc import Iterator
from typing import NamedTuple

from gate.git.repository import Repository
from gate.support.text import from_bytes


class Touch(NamedTuple):
    """One commit's change to one file."""

    path: str
    commit: str
    time: int
    subject: str


def latest(repository: Repository, head: str, commits: int) -> Iterator[Touch]:
    """Newest first. Plumbing is used, since local settings change what `git log` prints."""
    ids = repository.git.run("rev-list", "--no-merges", f"--max-count={commits}", head, "--")
    listing = repository.git.run(
        *("diff-tree", "--stdin", "--root", "-r", "-z", "--name-only", "--no-renames"),
        *("--encoding=UTF-8", "--format=%x00%x00%H %ct %s"),
        feed=ids,
    )
    for block in filter(None, (b.strip("\0") for b in from_bytes(listing).split("\0\0"))):
        header, _, names = block.partition("\0")
        commit, time, subject = header.split(" ", 2)
        for path in names.removeprefix("\n").split("\0"):
            yield Touch(path, commit, int(time), subject)
