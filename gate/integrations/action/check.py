"""`check` mode: audit the change that started this workflow."""

import os

from gate import reports
from gate.audit.comparison import Request
from gate.evidence.provenance import Provenance
from gate.integrations.action import pulls
from gate.integrations.action.api import ApiError
from gate.integrations.action.job import Job, announce, given, log
from gate.integrations.ci import events
from gate.integrations.ci import request as ci_request
from gate.integrations.ci.events import NoChangeError
from gate.support.errors import GateError


def run(job: Job) -> int:
    pull = _queued(job)
    request = Request(branch=pull.branch, proposal=pull.proposal) if pull else Request()
    try:
        request = ci_request.complete(job.repository, request, job.remote)
    except NoChangeError:
        if not given("since"):
            raise
        # The head is a commit: earlier steps may have left files in the working tree.
        request = Request(since=given("since"), head="HEAD")
        request = ci_request.complete(job.repository, request, job.remote)
    pull = pull or _proposed()
    source = pull and Provenance("pull-request", pull_request=pull.described)
    result = job.audit(request, source=source)
    log(reports.render(result.outcome, "github"))
    return 0 if job.conclude([result]) else 1


def _proposed() -> pulls.Pull | None:
    if not os.environ.get("GITHUB_EVENT_NAME", "").startswith("pull_request"):
        return None
    try:
        return pulls.parse(events.github_payload().get("pull_request"))
    except ApiError:  # an event written by hand, as for `act`, may say less
        return None


def _queued(job: Job) -> pulls.Pull | None:
    """A merge queue renames the branch and has no body, and either may choose a spec."""
    entry = pulls.queued(os.environ.get("GITHUB_REF"))
    try:
        return entry and pulls.by_number(job.api, entry.number)
    except GateError as error:
        announce("warning", f"the pull request's branch name and body chose no spec: {error}")
        return None
