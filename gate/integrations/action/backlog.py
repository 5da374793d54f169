"""The commits that a run of the seal has to look at: those pushed, and those that others missed."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from gate.evidence import storage
from gate.git import history
from gate.git.history import Commit
from gate.integrations.action.job import Job, announce, given
from gate.integrations.ci import events
from gate.integrations.ci.ledger import Ledger, Standing
from gate.integrations.ci.locate import Locator
from gate.support.errors import GateError

_LOOK_BACK = (100, 1000)  # commits; the second only if the backlog may reach past the first
_EVENTS = ("push", "schedule", "workflow_dispatch")


class Backlog:
    """A branch's recent first-parent line, and how well each commit of it is sealed."""

    def __init__(self, job: Job) -> None:
        self._job, self._repository = job, job.repository
        self._locator = Locator(job.repository, job.remote)
        name, branch = os.environ.get("GITHUB_EVENT_NAME"), events.branch()
        event = events.present() if name == "push" else None
        branch = event.target if event else branch
        if name not in _EVENTS or branch is None:
            raise GateError(
                "`seal` mode is for a push to a branch, a schedule or a run by hand; see "
                "gate-seal.yml"
            )
        self.branch = branch
        default = events.text(events.github_payload(), "repository.default_branch")
        job.repository.known_default = default
        self.pushed = self._locator.range(event) if event else None
        self._head = self.pushed.head if self.pushed else self._locator.need("HEAD", "head")
        self._notes = storage.notes(job.repository)
        self._notes.pull(job.remote)
        self.line: list[str] = []
        self.standings: dict[str, Standing] = {}
        self._survey(event)

    def runs(self) -> Iterator[list[str]]:
        """Each unbroken run of commits that lack a whole seal, oldest first."""
        for is_due, run in groupby(self.line, lambda c: self.standings[c] < Standing.WHOLE):
            if is_due:
                yield list(run)

    def _survey(self, event: events.Event | None) -> None:
        ledger = self._recent()
        pushed = self._just_pushed(event)
        asked = self._since()
        # Each is a stretch of the one line, and they all end at the head.
        line = max(ledger.line, pushed, asked, key=len)
        if line is not ledger.line:
            ledger = Ledger(self._repository, line)
        job = self._job
        found = ledger.standings(lambda b: bool(b.envelope.signatures) or not job.signs)
        begun = (any(pair) for pair in zip(found, self._has_workflow(line), strict=True))
        first = next((place for place, has_begun in enumerate(begun) if has_begun), len(line))
        if first == len(line) and not (event or given("since")):
            announce("warning", "no recent commit is sealed; run this by hand, and give `since`")
        found[:first] = [Standing.WHOLE] * first  # these came before sealing began
        if asked:
            found[-len(asked) :] = ledger.standings(job.has_signed)[-len(asked) :]
        if pushed:  # so that running a failed job again does not turn it green
            found[-len(pushed) :] = [Standing.UNSEALED] * len(pushed)
        self.line = [commit.id for commit in line]
        self.standings = dict(zip(self.line, found, strict=True))

    def _recent(self) -> Ledger:
        repository = self._repository
        for count in _LOOK_BACK:
            if repository.is_shallow:
                done = self._job.remote.fetch(f"--depth={count + 1}", refs=[self._head])
                if done.status:
                    raise GateError(f"git could not fetch the branch's history: {done.errors}")
            fork = self._locator.fork(self._head, self.branch)
            own = (f"-{count}", self._head, *([f"^{fork}"] if fork else []))
            ledger = Ledger(repository, history.first_parents(repository, *own))
            if len(ledger.line) < count or any(0 in seal.places for seal in ledger.seals):
                break
            has_older_seals = not ledger.seals and self._notes.listing()
            if not (has_older_seals or self._has_workflow(ledger.line[:1])[0]):
                break
        return ledger

    def _has_workflow(self, commits: Sequence[Commit]) -> list[bool]:
        """Whether each holds the workflow that is running, and so should have been sealed by it."""
        ref = os.environ.get("GITHUB_WORKFLOW_REF", "")  # OWNER/REPOSITORY/PATH@REF
        found = re.match(r"[^/]+/[^/]+/(.+?\.ya?ml)@", ref)
        if not (found and commits):
            return [False] * len(commits)
        asked = "".join(f"{commit.id}:{found[1]}\n" for commit in commits)
        check = ("cat-file", "--batch-check=%(objecttype)")
        kinds = self._repository.git.attempt(*check, feed=os.fsencode(asked)).output.splitlines()
        return [kinds[place : place + 1] == [b"blob"] for place in range(len(commits))]

    def _just_pushed(self, event: events.Event | None) -> list[Commit]:
        if not (event and self.pushed and self.pushed.base):
            return []
        before = (event.base and self._repository.find(event.base)) or self.pushed.base
        self._job.remote.connect(before, self._head)
        return history.between(self._repository, before, self._head)

    def _since(self) -> list[Commit]:
        if not (since := given("since")):
            return []
        repository = self._repository
        if repository.find(since) is None:  # a runner's checkout has no tags
            self._job.remote.obtain(f"refs/tags/{since}:refs/tags/{since}")
        start = repository.resolve(self._locator.since(since, self._head))
        if not repository.is_ancestor(start, self._head):
            raise GateError(f"`since` is `{since}`, which is not in the history of {self.branch}")
        return history.between(repository, start, self._head)
