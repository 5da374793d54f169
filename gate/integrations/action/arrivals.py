"""How the commits of a branch came to be on it: by which pull request, or by a direct push."""

from collections.abc import Container, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby, islice
from typing import NamedTuple

from gate.integrations.action import pulls
from gate.integrations.action.api import Api, ApiError, RateLimitError
from gate.integrations.action.pulls import Pull
from gate.integrations.ci.events import text

_PUSHES = ("push", "force_push", "branch_creation")
_PAUSES = (5, 10, 15, 30, 60)  # seconds; one job goes through them once
_STILL_NEW = timedelta(days=1)
_MOST_UPDATES = 2000


class Update(NamedTuple):
    """One move of the branch, from the repository's activity log."""

    after: str
    is_push: bool
    time: datetime


class Arrival(NamedTuple):
    """What GitHub says of how a commit landed."""

    pull: Pull | None = None
    update: Update | None = None  # None unless it tells two steps apart
    doubt: str = ""  # why it is not known
    may_clear: bool = False  # whether a later run should know more


class Step(NamedTuple):
    """Commits that landed together, oldest first."""

    commits: list[str]
    arrival: Arrival


class Arrivals:
    """Divides one first-parent line of a branch into steps."""

    def __init__(self, api: Api, branch: str, line: Sequence[str], awaited: Container[str]) -> None:
        """`awaited` holds the commits that an earlier run has waited for already."""
        self._awaited = awaited
        self._api, self._branch, self._line = api, branch, line
        self._places = {commit: place for place, commit in enumerate(line)}
        self._pauses = iter(_PAUSES)
        self._updates: dict[str, Update] | None = None
        self._log_fault = ""

    def steps(self, commits: Sequence[str]) -> Iterator[Step]:
        """`commits` follow one another, and come after those of any earlier call."""
        found = ((commit, self._arrival(commit)) for commit in commits)
        for arrival, run in groupby(found, lambda pair: pair[1]):
            yield Step([commit for commit, _ in run], arrival)

    def pull_of(self, commit: str) -> Pull | None:
        return pulls.that_landed(self._api, commit, self._branch)

    def _arrival(self, commit: str) -> Arrival:
        """GitHub lists the pull request some time after its merge, so none proves nothing."""
        while True:
            update = self._update(commit)
            pushed = update if update and update.is_push else None
            try:
                pull = self.pull_of(commit)
            except RateLimitError:
                raise
            except ApiError as error:
                doubt = f"GitHub did not list its pull requests (status {error.status or 'none'})"
                return Arrival(None, update, "" if pushed else doubt, not pushed)
            if pull and self._log_fault:  # only the log shows a merge that someone pushed
                return Arrival(pull, None, self._log_fault, may_clear=True)
            if pull or pushed:
                return Arrival(pull, pushed)
            is_new = update is not None and datetime.now(UTC) - update.time < _STILL_NEW
            is_worth_waiting = (is_new or update is None) and commit not in self._awaited
            seconds = next(self._pauses, None) if is_worth_waiting else None
            if seconds is None:
                said = "that it was merged" if update else "nothing of it"
                doubt = f"GitHub lists no pull request for it, and the branch's log says {said}"
                return Arrival(None, update, doubt, is_new)
            self._api.pause(seconds)
            if update is None:
                self._updates = None

    def _update(self, commit: str) -> Update | None:
        if self._updates is None:
            self._updates = self._read_log(self._places[commit])
        return self._updates.get(commit)

    def _read_log(self, earliest: int) -> dict[str, Update]:
        """The log runs backwards, so the update that first brought a commit has the last word."""
        found: dict[str, Update] = {}
        self._log_fault = ""
        entries = self._api.each("activity", ref=f"refs/heads/{self._branch}")
        try:
            for entry in islice(entries, _MOST_UPDATES):
                after, before = (text(entry, side) or "" for side in ("after", "before"))
                if after not in self._places:
                    continue
                is_push = text(entry, "activity_type") in _PUSHES
                update = Update(after, is_push, pulls.moment(entry, "timestamp"))
                brought = self._line[self._places.get(before, -1) + 1 : self._places[after] + 1]
                found |= dict.fromkeys(brought, update)
                if self._places.get(before, self._places[after]) < earliest:
                    break
        except RateLimitError:
            raise
        except ApiError as error:
            if error.status != 404:  # an older Enterprise Server has no such log
                status = error.status or "none"
                self._log_fault = f"GitHub did not give the branch's log (status {status})"
            return {}
        return found
