"""A release as a line of commits, and the runs of them that a bundle is about."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gate.evidence.storage import Bundle
from gate.git import history
from gate.git.repository import Repository
from gate.git.trees import Trees
from gate.specs.policy.config import CONFIG, PYPROJECT, ConfigError, settings
from gate.support.errors import GateError
from gate.support.text import decode

_LOOK_BACK = 1000  # commits before the range at which a step may begin


class Line:
    """The first-parent commits of a range, after some that came before it. A step is a `range`."""

    def __init__(self, repository: Repository, span: str) -> None:
        self.start, self.end = _ends(repository, span)
        within = history.between(repository, self.start, self.end)
        if not within:
            raise GateError(
                f"`{span}` holds no commit; give the older revision first, as in v1.0..v1.1"
            )
        earlier = history.first_parents(repository, "--skip=1", f"-{_LOOK_BACK}", within[0].id)
        self.commits, self.first = [*earlier, *within], len(earlier)
        is_rooted = not repository.parents(self.commits[0].id)
        # `trees[i]` is the state before `commits[i]`.
        self.trees = [repository.empty_tree if is_rooted else "", *(c.tree for c in self.commits)]
        self.policy_objects: set[str] = set()  # those that `changes_policy` has read
        self._after = {commit.id: index for index, commit in enumerate(self.commits, 1)}
        self._places = defaultdict[str, list[int]](list)
        for index, tree in enumerate(self.trees):
            self._places[tree].append(index)
        self._repository, self._files = repository, Trees(repository)
        self._settings: dict[tuple[str, str], Any] = {}

    def is_change(self, index: int) -> bool:
        return self.trees[index] != self.trees[index + 1]

    def steps(self, bundle: Bundle) -> list[range]:
        """Those that end within the range."""
        is_change = bundle.tree("base") != bundle.tree("head")
        found = dict.fromkeys(self._runs(bundle)) if is_change else ()
        return [step for step in found if step.stop > self.first]

    def _runs(self, bundle: Bundle) -> Iterator[range]:
        """The shortest that lead from the bundle's base tree to its head tree.

        A longer one would take in a change and its revert, which the bundle never saw.
        """
        base, head = bundle.tree("base"), bundle.tree("head")
        a, b = (self._after.get(bundle.commit(side) or "") for side in ("base", "head"))
        if a and b and a < b and (self.trees[a], self.trees[b]) == (base, head):
            yield range(a, b)  # it names the very commits
        starts, last = self._places.get(base, []), -1
        for stop in self._places.get(head, ()):
            before = bisect_left(starts, stop)
            if before and starts[before - 1] > last:
                yield range(starts[before - 1], stop)
            last = stop

    def is_elsewhere(self, bundle: Bundle, step: range) -> bool:
        """Whether it was sealed for another commit of the line, that made the same change."""
        return self._after.get(bundle.commit("head") or "", step.stop) != step.stop

    def changes_policy(self, step: range) -> bool:
        """Whether a commit of the step was made under a policy that its base does not have."""
        if len(step) == 1:
            return False
        first, *others = (self._policy(self.trees[index]) for index in step)
        return any(other != first for other in others)

    def _policy(self, tree: str) -> list[Any]:
        """The settings alone: most edits to a `pyproject.toml` have no bearing on gate."""
        self.policy_objects.add(tree)
        blobs = {path: self._files.blob(tree, path) for path in (CONFIG, PYPROJECT)}
        return [(blob and self._table(path, blob)) or None for path, blob in blobs.items()]

    def _table(self, path: str, blob: str) -> Any:
        if (path, blob) not in self._settings:
            self.policy_objects.add(blob)
            data = self._repository.blobs.read(blob)
            try:
                self._settings[path, blob] = blob if data is None else settings(path, decode(data))
            except ConfigError:
                self._settings[path, blob] = blob
        return self._settings[path, blob]


def _ends(repository: Repository, span: str) -> tuple[str | None, str]:
    if "..." in span:
        raise GateError(f"`{span}` has three dots; give a range as in v1.0..v1.1")
    if ".." not in span:
        return None, repository.resolve(span)
    start, _, end = span.partition("..")
    return repository.resolve(start or "HEAD"), repository.resolve(end or "HEAD")
