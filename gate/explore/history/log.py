"""The commits that lead to one tip.

Git is asked for the commits every time. Only the costly part is kept, what differs between two
trees, and their ids fix that. So a rebase, a deepened clone or an edited mailmap needs no repair.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gate.explore.history.memo import Memo
from gate.git import log as git
from gate.git.log import Commit as Commit
from gate.git.log import Touch
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot

IGNORED_REVISIONS = ".git-blame-ignore-revs"

_SHALLOW = "this clone is shallow, so its history is partial; run `git fetch --unshallow`"
_BOT = re.compile(r"(?i)\[bot\]|^(dependabot|renovate|github.actions)\b")
_SHORTEST_ID = 7


class Person(NamedTuple):
    """An author, after `.mailmap`."""

    name: str
    email: str

    @property
    def is_bot(self) -> bool:
        return _BOT.search(self.name) is not None


class Log:
    """The commits behind one tip, and the files that each changed."""

    def __init__(
        self, repository: Repository, snapshot: Snapshot, tip: str | None, most: int | None = None
    ) -> None:
        """`snapshot` is the present, whose files the answers speak of."""
        self.repository, self.snapshot, self.tip = repository, snapshot, tip
        self.lacks_content = git.is_partial_clone(repository)
        self.commits = git.commits(repository, tip, most) if tip else {}
        # A commit at a shallow clone's edge seems to add every file; what it changed is unknown.
        self.cuts = {c for c in repository.cuts() if c in self.commits and repository.parents(c)}
        trees = {"": repository.empty_tree, **{c.id: c.tree for c in self.commits.values()}}
        pairs = [
            (commit, f"{before} {commit.tree}")
            for commit in self.commits.values()
            if len(commit.parents) < 2 and commit.id not in self.cuts
            if (before := trees.get(commit.parents[0] if commit.parents else ""))
        ]
        known = self.touches([pair for _, pair in pairs])
        for commit, pair in pairs:
            commit.touches.extend(known[pair])

    def touches(self, pairs: Sequence[str]) -> dict[str, list[Touch]]:
        """What differs in each pair of trees, which is written as `OLD NEW`."""
        reader = f"trees-1{'-exact' * self.lacks_content}"
        return Memo(self.repository.common_dir).through(
            reader, pairs, lambda unknown: git.touches(self.repository, unknown, self.lacks_content)
        )

    @property
    def partial(self) -> str | None:
        """Why there may be more than this."""
        return _SHALLOW if self.cuts else None

    def author(self, commit: Commit) -> Person:
        return self._people[commit.name, commit.email]

    @cached_property
    def _people(self) -> dict[tuple[str, str], Person]:
        written = Counter((commit.name, commit.email) for commit in self.commits.values())
        proper = git.mapped(self.repository, list(written), self.snapshot.text(".mailmap"))
        people = {key: Person(*person) for key, person in zip(written, proper, strict=True)}
        usual: dict[str, Person] = {}  # one address is one person, under their commonest name
        return {
            key: usual.setdefault(people[key].email.lower() or people[key].name, people[key])
            for key, _ in written.most_common()
        }

    @cached_property
    def ignored(self) -> set[str]:
        """The commits that the project says to pass over."""
        lists = [self.snapshot.text(IGNORED_REVISIONS) or ""]
        lists += git.configured_ignore_lists(self.repository)
        pattern = rf"(?m)^[ \t]*([0-9a-f]{{{_SHORTEST_ID},}})[ \t]*(?:#|$)"
        named = set(re.findall(pattern, "\n".join(lists).lower()))
        lengths = set(map(len, named))
        return {commit for length in lengths for commit in self.commits if commit[:length] in named}

    def work(self) -> Iterator[Commit]:
        """The commits that change files and are not ignored, newest first."""
        return (c for c in self.commits.values() if c.touches and c.id not in self.ignored)

    @cached_property
    def present_names(self) -> dict[str, dict[str, str]]:
        """By commit, what each file that it changed is called now. Deleted files are left out."""
        present = set(self.snapshot.entries)
        became: dict[str, str] = {}
        named: dict[str, dict[str, str]] = {}
        for commit in self.commits.values():
            files = named[commit.id] = {p: became.get(p, p) for _, p, _ in commit.touches}
            became.update((old, files[path]) for _, path, old in commit.touches if old)
        # A branch may go on editing a file under its old name, after the renaming on another.
        return {
            commit: {
                path: now
                for path, name in files.items()
                if (now := name if name in present else became.get(name, "")) in present
            }
            for commit, files in named.items()
        }
