"""What a question is asked of: the files as they are now, and their graph."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from gate.explore.query.ignoring import ignoring
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot
from gate.graph.graph import Graph
from gate.graph.index.cache import Key
from gate.graph.index.store import Store
from gate.specs.policy.config import load_policy
from gate.support import paths
from gate.support.errors import GateError
from gate.support.text import did_you_mean

if TYPE_CHECKING:
    from gate.explore.query.edges import Edges

T = TypeVar("T")


class Codebase:
    """One snapshot and its graph. It lives while the files stay the same, so it may cache."""

    def __init__(
        self, root: str, start: str, snapshot: Snapshot, store: Store, repository: Repository | None
    ) -> None:
        self.root = root
        self.start = start  # the folder from which a user's paths are read
        self.snapshot = snapshot
        self.store = store
        self.git = repository  # opened anew for each question, so that its HEAD is never stale
        self.related: Sequence[str] = ()  # other repositories, beyond those in the config
        self.policy = load_policy(snapshot)
        self.is_ignored = ignoring(snapshot, root)
        self.graph = self.graph_of(snapshot)
        self._kept: dict[Callable[[Codebase], object], object] = {}

    @property
    def repository(self) -> Repository:
        if self.git is None:
            raise GateError(f"this needs git, and {self.root} is not in a repository")
        return self.git

    @cached_property
    def edges(self) -> "Edges":
        from gate.explore.query.compiled import edges_of

        return edges_of(self)

    def graph_of(self, snapshot: Snapshot) -> Graph:
        """The graph of any snapshot, less what the present one excludes or ignores."""
        is_excluded, is_ignored = self.policy.is_excluded, self.is_ignored
        return Graph(snapshot, self.store, lambda path: is_excluded(path) or is_ignored(path))

    def audited_keys(self) -> dict[str, Key]:
        """The source files that an audit reads: it obeys no `.ignore` file."""
        return Graph(self.snapshot, self.store, self.policy.is_excluded).keys

    def once(self, compute: Callable[["Codebase"], T]) -> T:
        """A result that depends on the files alone."""
        if compute not in self._kept:
            self._kept[compute] = compute(self)
        return cast(T, self._kept[compute])

    def path(self, given: str) -> str:
        """The path that a user means, which need not exist. One from the root serves anywhere."""
        typed = given.replace("\\", "/")
        place = os.path.normpath(os.path.join(self.start, typed))
        inside = os.path.join(self.root, "")
        if not os.path.join(place, "").startswith(inside):
            place = os.path.realpath(place)  # the root itself may be reached through a link
        if not os.path.join(place, "").startswith(inside):
            raise GateError(f"{given} is outside the repository; give a path inside {self.root}")
        near, from_root = place[len(inside) :].replace(os.sep, "/"), paths.join("", typed)
        return from_root if near not in self.snapshot and from_root in self.snapshot else near

    def file(self, given: str) -> str:
        path = self.path(given)
        if path not in self.snapshot.entries:
            if path in self.snapshot:
                raise GateError(f"{given} is a folder; name a file in it")
            raise self._absent(given, path)
        return path

    def source_file(self, given: str) -> str:
        path = self.file(given)
        if self.graph.key(path) is None:
            raise GateError(
                f"{path} is not analysed: it is in no language that gate reads, or `exclude` or "
                "an `.ignore` file names it"
            )
        return path

    def under(self, given: str | None) -> list[str]:
        """The source files that a file, folder or glob covers; all of them for None."""
        path = "" if given is None else self.path(given)
        if path not in self.snapshot and not paths.has_wildcard(path):
            raise self._absent(given or "", path)
        if path not in self.snapshot and (fault := paths.glob_fault(path)):
            raise GateError(f"`{given}` cannot be used: {fault}")
        return [file for file in self.graph.keys if paths.matches(path, file, self.snapshot)]

    def _absent(self, given: str, path: str) -> GateError:
        alike = [*self.snapshot.named(paths.basename(path))] or self.snapshot.entries
        ending = [other for other in alike if other.endswith(f"/{path}")]
        hint = f"did you mean `{ending[0]}`?" if len(ending) == 1 else did_you_mean(path, alike)
        return GateError(f"there is no {given}; {hint or 'check the path, and that git sees it'}")
