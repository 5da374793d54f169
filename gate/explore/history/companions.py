"""Which files change together."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from gate.explore.history.log import Log
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot
from gate.support.errors import GateError

BULK = 30  # a commit of more files is a sweep, and says nothing of what belongs together

# A usual companion is in this many, and this share, of a file's latest commits.
_LATEST, _OFTEN, _USUALLY = 20, 4, 0.75
LOOK_BACK = 5000  # commits, so that a hint costs little in any repository
_MOST_HINTS = 5


@dataclass(frozen=True)
class Companion:
    """`path` changed in `together` of the `commits` that changed `of`."""

    path: str
    of: str
    together: int
    commits: int
    latest: str  # the last commit that changed both

    def __str__(self) -> str:
        return (
            f"{self.path} changed in {self.together} of the last {self.commits} commits to "
            f"{self.of}, most lately {self.latest[:10]}"
        )


class CoChanges:
    """The files that each commit changed together, sweeps aside."""

    def __init__(self, log: Log) -> None:
        self.files = {
            commit.id: set(log.present_names[commit.id].values())
            for commit in log.work()
            if len(commit.touches) <= BULK
        }

    @cached_property
    def commits(self) -> dict[str, list[str]]:
        """Each file's, newest first."""
        found: dict[str, list[str]] = {}
        for commit, files in self.files.items():
            for path in files:
                found.setdefault(path, []).append(commit)
        return found

    def within(self, commits: Iterable[str], of: str, own: Collection[str]) -> list[Companion]:
        """The files of these commits, less `own`, commonest first."""
        counted = [commit for commit in commits if commit in self.files]
        together = Counter(path for commit in counted for path in self.files[commit])
        latest = {path: commit for commit in reversed(counted) for path in self.files[commit]}
        ranked = sorted((-count, path) for path, count in together.items() if path not in own)
        return [Companion(path, of, -less, len(counted), latest[path]) for less, path in ranked]

    def usual(self, path: str) -> Iterator[Companion]:
        for found in self.within(self.commits.get(path, [])[:_LATEST], path, [path]):
            if found.together >= max(_OFTEN, _USUALLY * found.commits):
                yield found

    def left_out(self, changed: Collection[str]) -> list[Companion]:
        """The usual companions of some files that are not among them, surest first."""
        found = [c for path in sorted(changed) for c in self.usual(path) if c.path not in changed]
        best: dict[str, Companion] = {}
        for each in sorted(found, key=lambda c: (-c.together / c.commits, -c.together, c.path)):
            best.setdefault(each.path, each)
        return list(best.values())


def left_out(
    repository: Repository,
    snapshot: Snapshot,
    tip: str | None,
    changed: Collection[str],
    is_settled: Callable[[str], bool] = lambda _: False,
) -> list[Companion]:
    """A hint for a change or a spec, so history that cannot be read only means none.

    `snapshot` holds the files under the names that `changed` uses.
    """
    with suppress(GateError):
        if changed and tip:
            found = CoChanges(Log(repository, snapshot, tip, LOOK_BACK)).left_out(set(changed))
            return [each for each in found if not is_settled(each.path)][:_MOST_HINTS]
    return []
