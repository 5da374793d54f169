"""Open specs whose work the default branch already has."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gate.audit.diff.symbols import Diff
from gate.audit.scope.declared import Declared
from gate.git import spans
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot
from gate.graph.graph import Graph
from gate.specs import choice, homes, lifetime
from gate.specs.history import lines_in
from gate.specs.names import Names
from gate.specs.spec import Spec
from gate.support import paths


class Stale(NamedTuple):
    """An open spec, and the commit of the default branch that finished its work."""

    spec: Spec
    commit: str


class _Landing(NamedTuple):
    """One step of the default branch."""

    commit: spans.Commit
    changed: Sequence[str]


def find(
    repository: Repository, files: Snapshot, graph_of: Callable[[Snapshot], Graph]
) -> Iterator[Stale]:
    """Those of gate's own format that are open in `files`. Other tools close their own."""
    specs = [s for s in choice.open_specs(files) if s.format == "gate" and not s.flaws]
    tip = specs and repository.head and repository.fork_point(repository.head)
    if not tip:
        return
    merged = repository.commit(tip)
    # One that this branch has changed is still being worked on.
    specs = [spec for spec in specs if homes.read(merged, spec.path) == spec]
    if specs:
        trunk = _Trunk(repository, tip, specs, graph_of)
        yield from (Stale(spec, commit) for spec in specs if (commit := trunk.finish_of(spec)))


class _Trunk:
    """The default branch's steps since the first of some specs arrived."""

    def __init__(
        self,
        repository: Repository,
        tip: str,
        specs: Sequence[Spec],
        graph_of: Callable[[Snapshot], Graph],
    ) -> None:
        self._repository, self._graph_of, self._tip = repository, graph_of, repository.commit(tip)
        self._names = Names(homes.every_spec(self._tip), lambda path: True)
        edits = repository.git.run(
            "rev-list", "--first-parent", tip, "--", *(s.path for s in specs)
        )
        first, cuts = edits.split()[-1].decode(), repository.cuts()
        start = None if first in cuts else next(iter(repository.parents(first)), None)
        commits = spans.between(repository, start, tip, "--first-parent").commits
        known = [commit for commit in commits if commit.id not in cuts]
        changed = spans.changed_paths(repository, known, merges=True)
        self._steps = [_Landing(commit, changed.get(commit.id, ())) for commit in commits]

    def finish_of(self, spec: Spec) -> str | None:
        """The step after which every file that the spec declares had changed for its sake."""
        arrival = next((n for n, step in enumerate(self._steps) if spec.path in step.changed), 0)
        left = {grant.pattern for grant in spec.grants}
        for step in self._steps[arrival:]:
            done = {each for each in left if any(paths.matches(each, p) for p in step.changed)}
            if (left and not done) or not lifetime.has_work(step.changed):
                continue
            if self._is_named(spec, step) or (done == left and self._is_its_work(spec, step)):
                left -= done
                if not left and self._is_complete(spec):
                    return step.commit.id
        return None

    def _is_named(self, spec: Spec, step: _Landing) -> bool:
        """By its folder, a `Spec:` line, or the branch's name in a merge's subject."""
        if any(paths.is_within(path, spec.folder) for path in step.changed):
            return True
        commit, names = step.commit, self._names
        subject, messages = commit.message.partition("\n")[0], [commit.message]
        if commit.parents[1:]:
            if spec.path == (names.by_folder(subject) or names.by_slug(subject)):
                return True
            merged = spans.between(self._repository, commit.parents[0], commit.id).commits
            messages = [each.message for each in merged]
        lines = (line for message in messages for line in lines_in(message, "commit"))
        return spec.path in map(names.by_line, lines)

    def _is_its_work(self, spec: Spec, step: _Landing) -> bool:
        """A squash may name no spec. One whole file's change, though, could be anyone's."""
        is_telling = len(spec.grants) > 1 or any(
            g.symbols or g.key == "creates" for g in spec.grants
        )
        if not (is_telling or spec.breaking):
            return False
        sides = (step.commit.parents[0], step.commit.id)
        before, after = (self._graph_of(self._repository.commit(side)) for side in sides)
        scope = Declared([spec], before, after)
        edits = [edit for edit in Diff(before, after).edits if edit.kind != "cosmetic"]
        names = {symbol.name for grant in spec.grants for symbol in grant.symbols}
        reasons = " ".join(filter(None, map(scope.reason, edits)))
        return bool(reasons) and all(f"`{name}`" in reasons for name in names)

    def _is_complete(self, spec: Spec) -> bool:
        """Its tasks are ticked, and what it removes is gone. A renamed symbol may keep an alias."""
        if any(each.kind == "task" and not each.is_met for each in spec.statements):
            return False
        graph = self._graph_of(self._tip)
        remaining = Declared([spec], graph, graph).breaking.values() if spec.breaking else ()
        return not any(entry.to is None for entry in remaining)
