"""The audit that `gate ci` runs, and who overrode it."""

import getpass
from dataclasses import replace

from gate.audit.comparison import Proposal, Request
from gate.git.remote import Remote
from gate.git.repository import Repository
from gate.integrations.ci import events
from gate.integrations.ci.locate import Locator, merged_branch
from gate.model import Override
from gate.support.errors import GateError


def complete(repository: Repository, request: Request, remote: Remote | None) -> Request:
    """Add to a user's options what only the CI service knows."""
    locator = Locator(repository, remote)
    if request.proposal is None and (body := events.description()) is not None:
        request = replace(request, proposal=Proposal(body))
    if request.since is not None:
        since = request.since
        if remote:
            head = repository.resolve(request.head or "HEAD")
            since = locator.since(since, head)
            base = repository.merge_base(since, head)
            remote.fill([head, base, repository.fork_point(head)])
            locator.trace(base, head)
        return replace(request, since=since, branch=request.branch or events.branch())
    if request.staged:
        raise GateError(
            f"an event's change is already committed; with --staged, {events.GIVE_SINCE}"
        )
    event = events.present()
    found = locator.range(event, request.head and repository.resolve(request.head))
    if remote:
        remote.fill([found.base, found.head, found.fork])
        locator.trace(found.base, found.head)
    branch = request.branch or event.branch
    if branch is None or (event.kind == "push" and branch == repository.default_branch()):
        branch = merged_branch(repository, found.head) or branch
    return replace(request, range=found, branch=branch)


def override(repository: Repository, reason: str) -> Override:
    if not reason.strip():
        raise GateError("--override needs a reason, which the evidence keeps; give one")
    identity = repository.git.line("var", "GIT_COMMITTER_IDENT") or ""
    person = identity[: identity.rfind(">") + 1]
    return Override(reason.strip(), events.actor() or person or getpass.getuser())
