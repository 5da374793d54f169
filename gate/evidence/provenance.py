"""Where a sealed change came from. It is the sealer's word: no replay can vouch for it."""

from typing import Any, Literal

from gate.model import plain
from gate.support.disclosure import masked
from gate.support.records import record


@record
class CiRun:
    """The CI run that sealed a bundle."""

    url: str
    workflow: str | None = None  # its file and ref
    event: str | None = None
    actor: str | None = None


@record
class PullRequest:
    """The pull request that a step is the whole of. People are named by their logins."""

    number: int
    url: str
    title: str
    author: str | None  # None for a deleted account
    head: str | None = None  # its own last commit, for which the approvals stood
    contributors: tuple[str, ...] = ()  # who else wrote or committed its commits
    approvers: tuple[str, ...] | None = None  # None where they could not be learned
    merger: str | None = None

    def __str__(self) -> str:
        parts = [f"#{self.number} by {self.author or 'a deleted account'}"]
        if self.approvers is not None:
            parts.append(f"approved by {', '.join(self.approvers) or 'no one'}")
        return "; ".join([*parts, *([f"merged by {self.merger}"] if self.merger else [])])

    @property
    def independent_approvers(self) -> tuple[str, ...]:
        """Those who approved it, and had no hand in it."""
        authors = {name.casefold() for name in (self.author or "", *self.contributors)}
        return tuple(name for name in self.approvers or () if name.casefold() not in authors)


@record
class Provenance:
    """The CI run that sealed a step, and how the step came to be."""

    origin: Literal["pull-request", "direct-push", "unknown"]
    run: CiRun | None = None
    pull_request: PullRequest | None = None  # exactly when that is the origin
    reason: str = ""  # why something is unknown

    def __str__(self) -> str:
        if self.pull_request:
            return str(self.pull_request)
        if self.origin == "direct-push":
            return "pushed directly"
        return f"of unknown origin{': ' if self.reason else ''}{self.reason}"


def written(provenance: Provenance) -> dict[str, Any]:
    data: dict[str, Any] = plain(provenance) | {"reason": masked(plain(provenance.reason))}
    if request := data["pull_request"]:
        request["title"] = masked(request["title"])
    return data


def read(data: dict[str, Any]) -> Provenance:
    """`data` has passed the statement's schema. Fields of a later version are passed over."""

    def known(kind: type, row: dict[str, Any]) -> dict[str, Any]:
        fields = {name: row[name] for name in kind.__annotations__ if name in row}
        return {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}

    run, request = data.get("run"), data.get("pull_request")
    is_proposed = request and data["origin"] == "pull-request"
    return Provenance(
        data["origin"],
        CiRun(**known(CiRun, run)) if run else None,
        PullRequest(**known(PullRequest, data["pull_request"])) if is_proposed else None,
        data.get("reason", ""),
    )
