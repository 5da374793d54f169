"""Who may do what in a repository, and who wrote, approved and merged a pull request."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal
from urllib.parse import quote

from gate.evidence.provenance import PullRequest
from gate.integrations.action.api import Api, ApiError
from gate.integrations.action.pulls import Pull, moment
from gate.integrations.ci.events import field, text

Permission = Literal["push", "maintain"]

_ROLES_WITH = {"push": ("write", "maintain", "admin"), "maintain": ("maintain", "admin")}
_DECISIONS = ("APPROVED", "CHANGES_REQUESTED", "DISMISSED")  # a comment changes nothing
_GITHUB_ITSELF = "web-flow"


class People:
    """The people of one repository. Each one's access is asked for once."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._access: dict[str, Any] = {}

    def may(self, login: str, permission: Permission) -> bool:
        """A custom role has a name of its own, and the permissions of the role that it extends."""
        if login not in self._access:
            try:
                found = self._api.get(f"collaborators/{quote(login, safe='')}/permission")
            except ApiError as error:
                if error.status != 404:  # which is the answer for an app, or a deleted account
                    raise
                found = None
            self._access[login] = found
        access = self._access[login]
        if isinstance(granted := field(access, f"user.permissions.{permission}"), bool):
            return granted
        return any(text(access, k) in _ROLES_WITH[permission] for k in ("role_name", "permission"))

    def behind(self, pull: Pull) -> PullRequest:
        """A merged pull request, as it stood at its merge. It is read whole, or not at all."""
        details = self._api.get(f"pulls/{pull.number}")
        commits = list(self._api.each(f"pulls/{pull.number}/commits"))
        if len(commits) != field(details, "commits"):  # it lists 250 at most
            raise ApiError(None, f"GitHub lists only {len(commits)} of its commits")
        hands = {text(c, f"{role}.login") for c in commits for role in ("author", "committer")}
        return replace(
            pull.described,
            contributors=tuple(sorted(filter(None, hands - {pull.author, _GITHUB_ITSELF}))),
            approvers=tuple(sorted(self._approvers(pull))),
            merger=text(details, "merged_by.login") or "ghost",  # GitHub's name for the deleted
        )

    def _approvers(self, pull: Pull) -> Iterator[str]:
        last = {
            login: review
            for review in self._api.each(f"pulls/{pull.number}/reviews")  # oldest first
            if (login := text(review, "user.login"))
            and text(review, "state") in _DECISIONS
            and pull.was_open_at(moment(review, "submitted_at"))
        }
        for login, review in last.items():
            stands = text(review, "state") == "APPROVED" and text(review, "commit_id") == pull.head
            if stands and self.may(login, "push"):
                yield login
