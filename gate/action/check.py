"""`check` mode: audit the change that started this workflow."""

import os

from gate import reports
from gate.action import pulls
from gate.action.job import Job, announce, given, log
from gate.ci import request as ci_request
from gate.comparison import Request
from gate.errors import GateError


def run(job: Job) -> int:
    since = given("since") or None
    # The head is a commit: earlier steps may have left files in the working tree.
    request = Request(since=since, head=since and "HEAD", branch=_queued_branch(job))
    result = job.audit(ci_request.complete(job.repository, request, job.remote))
    log(reports.render(result.outcome, "github"))
    return 0 if job.conclude([result]) else 1


def _queued_branch(job: Job) -> str | None:
    """A merge queue renames the branch, whose own name may choose its spec."""
    entry = pulls.queued(os.environ.get("GITHUB_REF"))
    try:
        return entry and pulls.by_number(job.api, entry.number).branch
    except GateError as error:
        announce("warning", f"the pull request's branch name chose no spec: {error}")
        return None
