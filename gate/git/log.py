"""Commits with the files that they change, tags, and the mailmap.

All of it comes from plumbing, whose output no local setting alters. Revisions here are commit
ids, never a user's text.
"""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate.git.process import FILL_CLONE
from gate.git.repository import Repository
from gate.support.errors import GateError
from gate.support.text import decode, from_bytes, to_bytes

# Git's status letter, the path, and the path that a renamed file had. Plain tuples: there are many.
Touch = tuple[str, str, str]


class Commit(NamedTuple):
    """A commit with its author, its message and the files that it changed."""

    id: str
    parents: list[str]
    tree: str
    name: str  # the author's, before the mailmap
    email: str
    date: str
    message: str
    touches: list[Touch]  # for whoever compares its trees to fill; a merge has none

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()


_DIFF = ("diff-tree", "--stdin", "-r", "-z", "-l1000", "--ignore-submodules=none")
_BUFFERED = {"GIT_FLUSH": "0"}


def is_partial_clone(repository: Repository) -> bool:
    settings = r"^(remote\..*\.promisor|extensions\.partialclone)$"
    return repository.git.line("config", "--get-regexp", settings) is not None


def commits(repository: Repository, tip: str, most: int | None = None) -> dict[str, Commit]:
    """Newest first. Without `most`, none comes before a child of its own."""
    listing = repository.git.run(
        *("rev-list", "--no-commit-header", "--encoding=UTF-8"),
        "--format=%H%n%P%n%T%n%an%n%ae%n%as%n%B%x00",
        *(f"--max-count={most}" if most else "--date-order", tip, "--"),
        environment=_BUFFERED,
    )
    rows = (entry.split("\n", 6) for entry in from_bytes(listing).split("\0\n")[:-1])
    return {
        commit: Commit(commit, parents.split(), tree, name, email, day, message.strip(), [])
        for commit, parents, tree, name, email, day, message in rows
    }


def tagged_ancestry(repository: Repository) -> dict[str, list[str]]:
    """The parents of all that the tags lead to, newest first."""
    listing = repository.git.run(
        "rev-list", "--parents", "--date-order", "--tags", "--", environment=_BUFFERED
    )
    return {row[0]: row[1:] for row in map(str.split, listing.decode().splitlines())}


def touches(repository: Repository, pairs: Sequence[str], exact: bool) -> dict[str, list[Touch]]:
    """What differs in each pair of trees, which is written as `OLD NEW`.

    With `exact`, only unchanged files count as renamed, which needs no file's content.
    """
    fields = iter(_each(repository, pairs, "-M100%" if exact else "-M", "--name-status"))
    found: dict[str, list[Touch]] = {}
    changes: list[Touch] = []
    for status in fields:
        if "\n" in status:  # git repeats each pair on a line of its own
            *begun, status = status.split("\n")
            for pair in begun:
                changes = found[pair] = []
        if status[:1] == "R":
            old = next(fields)
            changes.append(("R", next(fields), old))
        elif status:
            changes.append((status, next(fields), ""))
    if len(found) < len(set(pairs)):
        raise GateError(
            "this clone lacks the trees of some commits. If it is a partial clone, "
            f"{FILL_CLONE}; otherwise run `git fsck`"
        )
    return found


def changed_lines(repository: Repository, ids: Sequence[str]) -> list[int]:
    """How many lines each commit adds and removes."""
    fields = iter(_each(repository, ids, "--root", "--always", "-M", "--numstat")[:-1])
    totals: list[int] = []
    for field in fields:
        if "\t" not in field:
            totals.append(0)
            continue
        added, removed, path = field.split("\t", 2)
        totals[-1] += int(added) + int(removed) if added.isdigit() else 0
        if not path:  # it was renamed, and both its paths follow
            next(fields), next(fields)
    return totals


def _each(repository: Repository, lines: Sequence[str], *options: str) -> list[str]:
    feed = "".join(f"{line}\n" for line in lines).encode()
    listing = repository.git.run(*_DIFF, *options, feed=feed, environment=_BUFFERED)
    return from_bytes(listing).split("\0")


def tags(repository: Repository) -> dict[str, str]:
    """What each tag leads to in the end."""
    listing = from_bytes(repository.git.attempt("show-ref", "--tags", "--dereference").output)
    rows = (row.split(" ", 1) for row in listing.split("\n")[:-1])
    return {ref.removeprefix("refs/tags/").removesuffix("^{}"): target for target, ref in rows}


def mapped(
    repository: Repository, people: Sequence[tuple[str, str]], mailmap: str | None
) -> Iterator[tuple[str, str]]:
    """Names and e-mails through the mailmap. Git reads the tree's only if it is plain UTF-8."""
    feed = "".join(f"{_bare(name)} <{_bare(email)}>\n" for name, email in people)
    with tempfile.TemporaryDirectory(prefix="gate-") as folder:
        settings: tuple[str, ...] = ()
        if mailmap and repository.git.line("config", "--get", "mailmap.file") is None:
            with open(os.path.join(folder, "mailmap"), "wb") as file:
                file.write(to_bytes(mailmap))
            settings = ("-c", f"mailmap.file={file.name}")
        listing = repository.git.run(
            *settings, "check-mailmap", "--stdin", feed=to_bytes(feed), environment=_BUFFERED
        )
    for row in from_bytes(listing).split("\n")[:-1]:
        name, _, email = row.rpartition("<")
        yield name.strip(), email.removesuffix(">")


def _bare(text: str) -> str:
    return re.sub(r"[<>\r\n]", "", text)


def configured_ignore_lists(repository: Repository) -> Iterator[str]:
    """The text of each file that `blame.ignoreRevsFile` names."""
    named = repository.git.line("config", "--type=path", "--get-all", "blame.ignoreRevsFile")
    for name in (named or "").split("\n"):
        if os.path.isfile(path := os.path.join(repository.root, name)):
            with open(path, "rb") as file:
                yield decode(file.read())
