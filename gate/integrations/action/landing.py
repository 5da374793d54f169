"""`seal` mode: audit each step that a push landed on a branch, and keep the bundles in notes."""

from collections.abc import Iterator
from itertools import groupby

from gate import reports
from gate.audit.comparison import Request
from gate.evidence import storage
from gate.git import history
from gate.git.ranges import Range
from gate.integrations.action import pulls
from gate.integrations.action.carried import Carrier
from gate.integrations.action.job import Job, announce, log
from gate.integrations.ci import events
from gate.integrations.ci.locate import Locator, merged_branch
from gate.support.errors import GateError


def run(job: Job) -> int:
    event = events.present()
    if event.kind != "push" or event.target is None:
        raise GateError("`seal` mode is for a push to a branch; see gate-seal.yml")
    results = []
    for request, carrier in _steps(job, event, event.target):
        results.append(
            result := job.audit(request, None, carrier.from_any_run if carrier else None)
        )
        log(reports.render(result.outcome, "text"))
        storage.store(job.repository, result.bundle)
    if not results:
        announce("notice", "sealed nothing: the push added no commit")
        return 0
    passed = job.conclude(results)
    storage.notes(job.repository).push(job.remote)
    return 0 if passed else 1


def _steps(job: Job, event: events.Event, branch: str) -> Iterator[tuple[Request, Carrier | None]]:
    """A pull request is one step, however it landed. So is a run of commits pushed directly."""
    repository, locator = job.repository, Locator(job.repository, job.remote)
    pushed = locator.range(event)
    if pushed.base is None:
        yield Request(range=pushed), None
        return
    before = (event.base and repository.find(event.base)) or pushed.base
    job.remote.connect(before, pushed.head)
    commits = [commit.id for commit in history.between(repository, before, pushed.head)]
    for pull, run_of_commits in groupby(commits, lambda c: pulls.that_landed(job.api, c, branch)):
        step = list(run_of_commits)
        base = next((locator.need(parent, "base") for parent in repository.parents(step[0])), None)
        name = pull.branch if pull else merged_branch(repository, step[-1]) or branch
        request = Request(range=Range(base, step[-1]), branch=name, proposal=pull and pull.proposal)
        yield request, Carrier(job, pull, step[-1]) if pull else None
