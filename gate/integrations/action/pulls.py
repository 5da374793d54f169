"""Pull requests: finding them, and reporting on them."""

import re
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from gate.audit.comparison import Proposal
from gate.evidence.provenance import PullRequest
from gate.integrations.action.api import Api, ApiError
from gate.integrations.ci.events import commit_id, field, run_url, text

_MARKER = "<!-- gate -->"
_QUEUED = re.compile(r"(?:refs/heads/)?gh-readonly-queue/(.+)/pr-(\d+)-([0-9a-f]+)")


class Pull(NamedTuple):
    """A pull request, as GitHub's API describes it."""

    number: int
    head: str
    branch: str
    target: str
    labels: frozenset[str]
    body: str
    trunk: str  # the branch whose rules it must meet: its target, or the base of its stack
    url: str
    title: str
    author: str | None
    merged_at: datetime | None
    landed_as: str | None  # the last commit that its merge put on the branch

    @property
    def described(self) -> PullRequest:
        return PullRequest(self.number, self.url, self.title, self.author, self.head)

    def was_open_at(self, time: datetime) -> bool:
        return self.merged_at is None or time <= self.merged_at

    @property
    def proposal(self) -> Proposal:
        return Proposal(self.body, self.head)


class Queued(NamedTuple):
    """A pull request's entry in a merge queue."""

    target: str
    number: int
    base: str


def queued(branch: str | None) -> Queued | None:
    """What the name of a merge queue's branch says."""
    found = _QUEUED.fullmatch(branch or "")
    return found and Queued(found[1], int(found[2]), commit_id(found[3]) or "")


def by_number(api: Api, number: int) -> Pull:
    return parse(api.get(f"pulls/{number}"))


def open_at(api: Api, owner: str, branch: str, head: str) -> list[Pull]:
    """An event's own list of pull requests is empty for forks."""
    found = map(parse, api.each("pulls", state="open", head=f"{owner}:{branch}"))
    return [pull for pull in found if pull.head == head]


def that_landed(api: Api, commit: str, target: str) -> Pull | None:
    merged = (
        parse(item) for item in api.each(f"commits/{commit}/pulls") if text(item, "merged_at")
    )
    return next((pull for pull in merged if pull.trunk == target), None)


def below(api: Api, pull: Pull) -> list[Pull]:
    """The layers of a stack that would land with this one, from the bottom up."""
    layers = [pull]
    while (top := layers[0]).target != pull.trunk:
        found = map(parse, api.each("pulls", state="open", head=f"{api.owner}:{top.target}"))
        lower = next((each for each in found if each.trunk == pull.trunk), None)
        if lower is None or lower.number in {layer.number for layer in layers}:
            raise ApiError(
                None, f"the stack has no open pull request from {top.target}; rebase the stack"
            )
        layers.insert(0, lower)
    return layers[:-1]


def moment(data: Any, place: str) -> datetime:
    """A time that is absent or unreadable comes after every other."""
    try:
        return datetime.fromisoformat(text(data, place) or "").astimezone(UTC)
    except ValueError:
        return datetime.max.replace(tzinfo=UTC)


def parse(data: Any) -> Pull:
    number, head = field(data, "number"), commit_id(text(data, "head.sha"))
    branch, target = text(data, "head.ref"), text(data, "base.ref")
    if not (isinstance(number, int) and head and branch and target):
        raise ApiError(None, "GitHub's answer is not a pull request; run it again")
    labels = frozenset((text(label, "name") or "").lower() for label in data.get("labels") or ())
    is_merged = bool(text(data, "merged_at"))
    return Pull(
        number,
        head,
        branch,
        target,
        labels,
        body=text(data, "body") or "",
        trunk=text(data, "stack.base.ref") or target,
        url=text(data, "html_url") or "",
        title=text(data, "title") or "",
        author=text(data, "user.login"),
        merged_at=moment(data, "merged_at") if is_merged else None,
        landed_as=text(data, "merge_commit_sha") if is_merged else None,
    )


def post_status(
    api: Api,
    commit: str,
    target: str,
    state: Literal["pending", "success", "failure", "error"],
    description: str,
) -> None:
    """A status belongs to a commit, so its name says which branch's policy it was judged by."""
    plain = description.encode("ascii", "replace").decode()
    body = {"state": state, "context": f"gate/trusted ({target})", "description": plain[:140]}
    link = {"target_url": url} if (url := run_url()) else {}
    api.write("POST", f"statuses/{commit}", body | link, repeatable=True)


def keep_comment(api: Api, pull: Pull, markdown: str) -> None:
    link = f" [The page for reviewers, and the bundle]({url})." if (url := run_url()) else ""
    body = {"body": f"{_MARKER}\n{markdown}\n<sub>For {pull.head}.{link}</sub>\n"}
    for comment in api.each(f"issues/{pull.number}/comments"):
        # Anyone can write the marker.
        if (text(comment, "body") or "").startswith(_MARKER) and (
            text(comment, "user.type") == "Bot" or text(comment, "user.login") == api.own_login()
        ):
            api.write("PATCH", f"issues/comments/{int(comment['id'])}", body, repeatable=True)
            return
    api.write("POST", f"issues/{pull.number}/comments", body, repeatable=False)
