"""The results that a pull request's job left in its artifact. They are read, and never trusted."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from gate.evidence.envelope import MalformedError
from gate.integrations.action.api import ApiError, RateLimitError
from gate.integrations.action.job import Job, announce, given
from gate.integrations.action.pulls import Pull
from gate.integrations.ci.events import field, text
from gate.integrations.ci.locate import Locator
from gate.run import claims
from gate.run.claims import Claims
from gate.support import limits
from gate.support.errors import GateError

_MOST_RUNS = 30
_LARGEST_CLAIM = 10 * limits.MIB
_REFUSED = (401, 403, 404, 410)


class Carrier:
    """Finds what is claimed of one pull request, which is audited at `head`."""

    def __init__(self, job: Job, pull: Pull, head: str) -> None:
        self._job, self._pull, self._head = job, pull, head

    def from_run(self, run: object) -> Claims | None:
        return self._unless_refused([run])

    def from_its_runs(self) -> Claims | None:
        return self._unless_refused(self._runs())

    def _unless_refused(self, runs: Iterable[object]) -> Claims | None:
        """An outage must not hide a failure, so only a lack of access is passed over."""
        try:
            return self._first(runs)
        except ApiError as error:
            if error.status not in _REFUSED:
                raise
            announce("warning", f"the pull request's results were not read: {error}")
            return None

    def from_any_run(self) -> Claims | None:
        """What has landed must be sealed, with its results or without."""
        try:
            return self._first(self._runs())
        except RateLimitError:  # the next run will have them
            raise
        except GateError as error:
            announce("warning", f"the pull request's results were not read: {error}")
            return None

    def _runs(self) -> Iterator[object]:
        """The merge queue's, which tested just what landed, and then the latest."""
        for commit, event in ((self._head, "merge_group"), (self._pull.head, "pull_request")):
            runs = self._job.api.each("actions/runs", "workflow_runs", head_sha=commit, event=event)
            ids = [each for run in runs if isinstance(each := field(run, "id"), int)]
            yield from sorted(ids, reverse=True)[:_MOST_RUNS]

    def _first(self, runs: Iterable[object]) -> Claims | None:
        api, name = self._job.api, given("results-artifact") or "gate"
        for run in (each for each in runs if isinstance(each, int)):
            listed = api.each(f"actions/runs/{run}/artifacts", "artifacts", name=name)
            kept = (a for a in listed if text(a, "name") == name and not field(a, "expired"))
            ids = [each for artifact in kept if isinstance(each := field(artifact, "id"), int)]
            if ids:  # a job that is run again leaves another
                archive = api.download(f"actions/artifacts/{max(ids)}/zip", limits.RESULTS_BYTES)
                if found := _unpacked(archive, name):
                    return found if self._is_bound(found) else None
        return None

    def _is_bound(self, found: Claims) -> bool:
        """They must be of the audited tree, or of an earlier merge of the same head."""
        repository = self._job.repository
        if found.tree == repository.find(self._head, "tree"):
            return True
        try:
            tested = found.commit and Locator(repository, self._job.remote).need(
                found.commit, "test"
            )
        except GateError:
            tested = None
        is_whole = tested and repository.find(tested, "tree") == found.tree
        if tested and is_whole and self._pull.head in (tested, *repository.parents(tested)[1:]):
            return True
        announce(
            "warning", f"the results do not count: they are of another tree, {found.tree[:12]}"
        )
        return False


def _unpacked(archive: bytes, name: str) -> Claims | None:
    """Nothing of the archive is written to disk."""
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            members = [each for each in files.namelist() if each.endswith(claims.ENDING)]
            if len(members) > 1:
                raise MalformedError("it holds the results of several audits")
            if not members:
                return None
            with files.open(members[0]) as file:
                data = file.read(_LARGEST_CLAIM + 1)
        if len(data) > _LARGEST_CLAIM:
            raise MalformedError(f"its results are over {_LARGEST_CLAIM // limits.MIB} MiB")
        return claims.parse(data)
    except (MalformedError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise GateError(
            f"the artifact `{name}` cannot be read: {error}; run its job again"
        ) from error
