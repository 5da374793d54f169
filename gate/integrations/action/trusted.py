"""`trusted` mode: audit a pull request from a workflow that it cannot edit, and report on it.

The event says only which commit to look at. Everything else comes from GitHub's API and from git
objects, and nothing of the pull request's is checked out. Its test results are carried as claims.
"""

import contextlib
import os
from collections.abc import Callable
from functools import partial

from gate import reports
from gate.audit.comparison import Request
from gate.git import history
from gate.git.ranges import Range
from gate.integrations.action import overrides, pulls
from gate.integrations.action.carried import Carrier
from gate.integrations.action.job import Audited, Job, announce, given, log
from gate.integrations.action.pulls import Pull
from gate.integrations.ci import events
from gate.integrations.ci.locate import Locator
from gate.model import Override
from gate.reports import digest, markup
from gate.support.disclosure import message_for_others
from gate.support.errors import GateError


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
    results, report = [], partial(_report, job, events.field(started, "id"))
    if event == "merge_group" and (entry := pulls.queued(branch)):
        pull = pulls.by_number(job.api, entry.number)
        results.append(report(pull, head, partial(_queue_step, job, entry.base, head)))
    elif event == "pull_request":
        owner = events.text(started, "head_repository.owner.login") or ""
        for pull in pulls.open_at(job.api, owner, branch, head):
            results.append(report(pull, head, partial(_trial_merge, job, pull)))
    if results:
        job.conclude(results)
    else:
        announce("notice", f"audited nothing: no open pull request has the head {head[:12]}")
    return 0


def _report(
    job: Job, run_id: object, pull: Pull, commit: str, locate: Callable[[], tuple[str, str]]
) -> Audited:
    status = partial(pulls.post_status, job.api, commit, pull.target)
    status("pending", "auditing")
    try:
        base, head = locate()
        fork = Locator(job.repository, job.remote).fork(head, pull.target)
        label = overrides.from_label(job.api, pull, given("override-label"))
        request = Request(range=Range(base, head, fork), branch=pull.branch, proposal=pull.proposal)
        claimed = partial(Carrier(job, pull, head).from_run, run_id)
        result = job.audit(request, label if isinstance(label, Override) else None, claimed)
    except Exception as error:
        with contextlib.suppress(GateError):
            status("error", f"could not run: {message_for_others(str(error), job.repository.root)}")
        raise
    outcome = result.outcome
    log(reports.render(outcome, "text"))
    description = digest.one_line(outcome)
    if outcome.override:
        description = f"overridden by {outcome.override.by}; {description}"
    status("success" if outcome.passed else "failure", description)
    comment = reports.render(outcome, "markdown")
    if isinstance(label, str) and not outcome.passed:
        comment += f"\nThe override label does not count: {markup.prose(label)}.\n"
    try:
        pulls.keep_comment(job.api, pull, comment)
    except GateError as error:  # a locked conversation must not undo the verdict
        announce("warning", f"the comment was not posted: {error}")
    return result


def _trial_merge(job: Job, pull: Pull) -> tuple[str, str]:
    """GitHub's merge of the pull request, once it is shown to be of this head into this target."""
    repository, remote, ref = job.repository, job.remote, f"refs/gate/pull/{pull.number}"
    fetched = remote.obtain(f"+refs/pull/{pull.number}/merge:{ref}")
    merge = None if fetched.status else repository.find(ref)
    tip = remote.obtain_branch(pull.target)
    parents = repository.parents(merge) if merge else []
    if merge and tip and parents[1:] == [pull.head]:
        base = Locator(repository, remote).need(parents[0], "base")
        remote.connect(base, tip)
        if repository.is_ancestor(base, tip):
            return base, merge
    raise GateError(
        f"GitHub has no merge of {pull.head[:12]} into {pull.target}; resolve any conflict, or run "
        "this again"
    )


def _queue_step(job: Job, base: str, head: str) -> tuple[str, str]:
    """The base comes from a branch's name, so it is checked."""
    repository, locator = job.repository, Locator(job.repository, job.remote)
    job.remote.connect(locator.need(base, "base"), locator.need(head, "head"))
    commits = history.between(repository, base, head)
    if not commits or repository.parents(commits[0].id)[:1] != [base]:
        raise GateError(
            f"the queued commit {head[:12]} does not build on {base[:12]}; queue it again"
        )
    return base, head
