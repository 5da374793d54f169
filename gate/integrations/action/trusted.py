"""`trusted` mode: audit a pull request from a workflow that it cannot edit, and report on it.

The event says only which commit to look at. Everything else comes from GitHub's API and from git
objects, and nothing of the pull request's is checked out. Its test results are carried as claims.
"""

import contextlib
import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gate import reports
from gate.audit.comparison import Request
from gate.evidence.provenance import Provenance
from gate.git import history
from gate.git.ranges import Range
from gate.integrations.action import overrides, pulls
from gate.integrations.action.carried import Carrier
from gate.integrations.action.job import Audited, Job, announce, given, log
from gate.integrations.action.pulls import Pull
from gate.integrations.action.trial import Trial
from gate.integrations.ci import events
from gate.integrations.ci.locate import Locator
from gate.model import Override
from gate.reports import digest, markup
from gate.support.disclosure import message_for_others
from gate.support.errors import GateError


class _Judged(NamedTuple):
    """A pull request's audit, and what else its status and comment must say."""

    result: Audited
    label_fault: str | None = None  # why its override label does not count
    failing_below: int | None = None  # the number of a lower layer of its stack that fails


def run(job: Job) -> int:
    """The status carries the verdict, so the job fails only if it could not give one."""
    if os.environ.get("GITHUB_EVENT_NAME") != "workflow_run":
        raise GateError("`trusted` mode is for a `workflow_run` event; see gate-trusted.yml")
    payload = events.github_payload()
    started = payload.get("workflow_run")
    job.repository.known_default = events.text(payload, "repository.default_branch")
    head = events.commit_id(events.text(started, "head_sha"))
    branch, event = events.text(started, "head_branch"), events.text(started, "event")
    if head is None or branch is None:
        raise GateError("the event names no commit; see gate-trusted.yml")
    results, run_id = [], events.field(started, "id")
    if event == "merge_group" and (entry := pulls.queued(branch)):
        pull = pulls.by_number(job.api, entry.number)
        results.append(
            _report(job, pull, head, partial(_queued, job, run_id, pull, entry.base, head))
        )
    elif event == "pull_request":
        owner = events.text(started, "head_repository.owner.login") or ""
        for pull in pulls.open_at(job.api, owner, branch, head):
            results.append(_report(job, pull, head, partial(_proposed, job, run_id, pull)))
    if results:
        job.conclude(results)
    else:
        announce("notice", f"audited nothing: no open pull request has the head {head[:12]}")
    return 0


def _report(job: Job, pull: Pull, commit: str, judge: Callable[[], _Judged]) -> Audited:
    status = partial(pulls.post_status, job.api, commit, pull.trunk)
    status("pending", "auditing")
    try:
        result, label_fault, failing_below = judge()
    except Exception as error:
        with contextlib.suppress(GateError):
            status("error", f"could not run: {message_for_others(str(error), job.repository.root)}")
        raise
    outcome = result.outcome
    log(reports.render(outcome, "text"))
    description = digest.one_line(outcome)
    if outcome.override:
        description = f"overridden by {outcome.override.by}; {description}"
    if failing_below:
        description = f"#{failing_below}, below it in the stack, fails; {description}"
    status("success" if outcome.passed and not failing_below else "failure", description)
    comment = reports.render(outcome, "markdown")
    if label_fault and not outcome.passed:
        comment += f"\nThe override label does not count: {markup.prose(label_fault)}.\n"
    if failing_below:
        comment += (
            f"\nIts status fails, since #{failing_below} would land with it. Once that passes, "
            "run this job again.\n"
        )
    try:
        pulls.keep_comment(job.api, pull, comment)
    except GateError as error:  # a locked conversation must not undo the verdict
        announce("warning", f"the comment was not posted: {error}")
    return result


def _audit(job: Job, run_id: object, pull: Pull, step: Range) -> _Judged:
    """Without a run, its results are looked for in all of the pull request's."""
    label = overrides.from_label(job.api, job.people, pull, given("override-label"))
    carrier = Carrier(job, pull, step.head)
    result = job.audit(
        Request(range=step, branch=pull.branch, proposal=pull.proposal),
        label if isinstance(label, Override) else None,
        carrier.from_its_runs if run_id is None else partial(carrier.from_run, run_id),
        Provenance("pull-request", pull_request=pull.described),
    )
    return _Judged(result, label if isinstance(label, str) else None)


def _proposed(job: Job, run_id: object, pull: Pull) -> _Judged:
    """The status is good for the trunk, so it answers for every layer that the commit holds."""
    trial, failing = Trial(job.remote, pull.trunk), None
    for layer in pulls.below(job.api, pull):
        step = trial.add(layer)
        if not (failing or _audit(job, None, layer, step).result.outcome.passed):
            failing = layer.number
    return _audit(job, run_id, pull, trial.add(pull))._replace(failing_below=failing)


def _queued(job: Job, run_id: object, pull: Pull, base: str, head: str) -> _Judged:
    """The base comes from a branch's name, so it is checked."""
    repository, locator = job.repository, Locator(job.repository, job.remote)
    job.remote.connect(locator.need(base, "base"), locator.need(head, "head"))
    commits = history.between(repository, base, head)
    if not commits or repository.parents(commits[0].id)[:1] != [base]:
        raise GateError(
            f"the queued commit {head[:12]} does not build on {base[:12]}; queue it again"
        )
    return _audit(job, run_id, pull, Range(base, head, locator.fork(head, pull.trunk)))
