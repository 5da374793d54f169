"""The commits that an event means, fetched if that is allowed. A missing one is never a pass."""

import re

from gate.git import ranges, spans
from gate.git.ranges import Range
from gate.git.remote import Remote
from gate.git.repository import INTEGRATION_BRANCH, Repository
from gate.integrations.ci.events import GIVE_SINCE, Event
from gate.support.errors import GateError

_FETCH_IT = (
    "add --fetch, or check out the history (on GitHub, `fetch-depth: 0`; on GitLab, `GIT_DEPTH: 0`)"
)


def merged_branch(repository: Repository, commit: str) -> str | None:
    """The branch that GitHub's or GitLab's merge commit says it merged."""
    message = repository.git.line("log", "-1", "--no-show-signature", "--format=%s", commit) or ""
    found = re.match(r"Merge (?:pull request #\d+ from [^/\s]+/|branch ')([^\s']+)", message)
    return found[1] if found else None


class Locator:
    """Finds the base and head of a CI event in this clone, or fetches them."""

    def __init__(self, repository: Repository, remote: Remote | None) -> None:
        self._repository = repository
        self._remote = remote

    def range(self, event: Event, head: str | None = None) -> Range:
        """`head` is a commit to audit in place of the event's own."""
        repository = self._repository
        repository.known_default = event.default_branch
        if event.kind == "proposal" and head is None and (merge := self._trial_merge(event)):
            base, head = self.need(repository.parents(merge)[0], "base"), merge
            return Range(base, head, self.fork(head, event.target))
        head = head or self.need(event.head or "HEAD", "head")
        if event.kind == "push":
            return self._pushed(event, head)
        base = self._step(event, head) if event.kind == "step" else self._proposed(event, head)
        return Range(base, head, self.fork(head, event.target))

    def need(self, commit: str, role: str) -> str:
        """A commit that the audit cannot do without."""
        found = self._repository.find(commit)
        if found is None and self._remote:
            result = self._remote.obtain(commit)
            found = self._repository.find(commit)
            if found is None:
                raise GateError(
                    f"the {role} {commit[:12]} could not be fetched ({result.errors}); check that "
                    f"the job may read the repository, or {GIVE_SINCE}"
                )
        if found is None:
            raise GateError(f"the {role} {commit[:12]} is not in this clone; {_FETCH_IT}")
        return found

    def since(self, revision: str, head: str) -> str:
        """Fetch what `--since` needs. Returns a revision that this clone knows it by."""
        repository, remote = self._repository, self._remote
        if remote and repository.find(revision) is None:
            if re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", revision):
                self.need(revision, "base")
            elif remote.obtain_branch(name := revision.removeprefix("origin/")):
                revision = f"origin/{name}"
        self._connect(repository.resolve(revision), head)
        return revision

    def fork(self, head: str, target: str | None) -> str | None:
        """Where a change for another branch than the default one left that."""
        repository = self._repository
        default = repository.default_branch()
        if default is None or target in (default, INTEGRATION_BRANCH):
            return None
        if self._remote and (tip := self._remote.obtain_branch(default)):
            self._connect(tip, head)
        return repository.fork_point(head)

    def trace(self, base: str | None, tip: str) -> None:
        """Fetch a change's own commits. They name its specs, and hold their early versions."""
        if not (self._remote and base):
            return
        span = spans.between(self._repository, base, tip)
        if not span.is_whole:
            self._connect(base, tip)
            span = spans.between(self._repository, base, tip)
        if len(span.commits) > 1:
            self._remote.fill({c for commit in span.commits for c in (commit.id, *commit.parents)})

    def _trial_merge(self, event: Event) -> str | None:
        """Its first parent is the base. The event's own `base.sha` can be stale."""
        head = self._repository.head
        parents = self._repository.parents(head) if head and head != event.head else []
        is_trial = len(parents) == 2 and (parents[1] == event.head or head == event.trial_merge)
        return head if is_trial else None

    def _proposed(self, event: Event, head: str) -> str:
        repository, tip = self._repository, None
        if event.target and self._remote:
            tip = self._remote.obtain_branch(event.target)
        elif event.target:
            tip = repository.find(f"refs/remotes/origin/{event.target}")
        if tip:
            self._connect(tip, head)
        base = repository.common_ancestor(head, tip, event.base and repository.find(event.base))
        if base and (base != head or not event.base):
            return base
        # The target is not here, or has taken the change in since the event.
        return self._parting(self.need(self._named_base(event), "base"), head)

    def _step(self, event: Event, head: str) -> str:
        base = self.need(self._named_base(event), "base")
        # A shallow clone cannot confirm that the head builds on it, and the service has said so.
        return base if self._repository.is_shallow else self._parting(base, head)

    def _pushed(self, event: Event, head: str) -> Range:
        repository = self._repository
        default = repository.default_branch()
        is_integration = event.target == INTEGRATION_BRANCH and event.base is not None
        if default is None or event.target == default or is_integration:
            if event.base is None:
                return Range(None, head)
            if event.forced:
                return Range(self._parting(self.need(event.base, "old tip"), head), head)
            return Range(self._step(event, head), head)
        fork = self.fork(head, event.target)
        if event.base and self._remote and repository.find(event.base) is None:
            self._remote.obtain(event.base)  # after a forced push it may be gone
        before = event.base and repository.find(event.base)
        if before:
            self._connect(before, head)
        found = ranges.pushed(repository, before, head, None if before and fork == head else fork)
        is_orphan = repository.find(f"refs/remotes/origin/{default}") and not repository.is_shallow
        if found.base or is_orphan:
            return found
        if before and not event.forced:
            return Range(self._step(event, head), head)
        raise GateError(f"this clone does not show where the branch left {default}; {_FETCH_IT}")

    def _named_base(self, event: Event) -> str:
        if event.base is None:
            raise GateError(f"the event names no base that this clone has; {GIVE_SINCE}")
        return event.base

    def _parting(self, tip: str, head: str) -> str:
        self._connect(tip, head)
        base = self._repository.common_ancestor(tip, head)
        if base is None:
            way_out = _FETCH_IT if self._repository.is_shallow else GIVE_SINCE
            raise GateError(f"{tip[:12]} and the head have no commit in common here; {way_out}")
        return base

    def _connect(self, one: str, other: str) -> None:
        if self._remote:
            self._remote.connect(one, other)
