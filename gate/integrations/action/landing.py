"""`seal` mode: audit each step that has landed on a branch, and keep the bundles in notes."""

import math
import time
from dataclasses import replace

from gate import reports
from gate.audit.comparison import Request
from gate.evidence import storage
from gate.evidence.provenance import Provenance
from gate.git.ranges import Range
from gate.integrations.action import overrides
from gate.integrations.action.api import ApiError, RateLimitError
from gate.integrations.action.arrivals import Arrivals, Step
from gate.integrations.action.backlog import Backlog
from gate.integrations.action.carried import Carrier
from gate.integrations.action.job import Audited, Job, announce, given, log
from gate.integrations.action.pulls import Pull
from gate.integrations.ci.ledger import Standing
from gate.integrations.ci.locate import Locator, merged_branch
from gate.model import Override
from gate.support.errors import GateError

_SECONDS_UNPUSHED = 30  # the most work that a cancelled job loses, beside the step in hand


def run(job: Job) -> int:
    return Landing(job).seal()


class Landing:
    """One run of the seal. It goes from the oldest step on, and pushes the notes as it goes."""

    def __init__(self, job: Job) -> None:
        self._job, self._repository = job, job.repository
        self._backlog = Backlog(job)
        self._results: list[Audited] = []
        self._pushed_at, self._unpushed = -math.inf, False
        self._is_complete = True

    def seal(self) -> int:
        try:
            self._seal_all()
        except RateLimitError as error:
            self._leave("the rest", error)
        finally:
            passed = not self._results or self._job.conclude(self._results)
            self._push()
        if not self._is_complete:
            return 2
        if not self._results:
            announce("notice", "sealed nothing: no step is due")
        return 0 if passed else 1

    def _seal_all(self) -> None:
        backlog = self._backlog
        if backlog.pushed and backlog.pushed.base is None:  # the branch's first push
            request = Request(range=backlog.pushed)
            self._keep(self._job.audit(request, source=Provenance("direct-push")))
            return
        awaited = {commit for commit, standing in backlog.standings.items() if standing}
        arrivals = Arrivals(self._job.api, backlog.branch, backlog.line, awaited)
        for commits in backlog.runs():
            for step in arrivals.steps(commits):
                try:
                    result = self._audit(step, arrivals)
                except RateLimitError:
                    raise
                except GateError as error:  # one step must not hold up those after it
                    self._leave(step.commits[-1][:12], error)
                else:
                    if result:
                        self._keep(result)

    def _audit(self, step: Step, arrivals: Arrivals) -> Audited | None:
        """None where the notes know as much already."""
        job, pull, head = self._job, step.arrival.pull, step.commits[-1]
        locator = Locator(self._repository, job.remote)
        parents = self._repository.parents(step.commits[0])
        base = locator.need(parents[0], "base") if parents else None
        source, override = self._source(step, base, arrivals), None
        if pull and source.pull_request:
            source, override = self._decisions(pull, source)
        if Standing.of(source) <= min(self._backlog.standings[c] for c in step.commits):
            return None
        name = pull.branch if pull else merged_branch(self._repository, head)
        request = Request(
            range=Range(base, head),
            branch=name or self._backlog.branch,
            proposal=pull and pull.proposal,
        )
        claimed = Carrier(job, pull, head).from_any_run if pull else None
        result = job.audit(request, override, claimed, source)
        if step.arrival.may_clear and not result.outcome.passed:
            # Its pull request may choose another spec, and no later pass outranks a failure.
            raise GateError(f"{source.reason}, and without that it does not pass")
        if source.reason:
            announce("warning", f"the provenance of {head[:12]} is not whole: {source.reason}")
        return result

    def _source(self, step: Step, base: str | None, arrivals: Arrivals) -> Provenance:
        pull, pushed, doubt, _ = step.arrival
        head = step.commits[-1]
        if doubt:
            return Provenance("unknown", reason=doubt)
        # A merge that someone made and pushed may hold anything, though it closes a pull request.
        if pull is None or (pushed and head != pull.head):
            return Provenance("direct-push")
        is_single = len(self._repository.parents(step.commits[0])) == 1
        below = arrivals.pull_of(base) if base and is_single else None
        is_last = pull.landed_as in (None, head)
        if (below and below.number == pull.number) or (
            not is_last and pull.landed_as in self._backlog.standings
        ):
            raise GateError(f"it is only part of pull request #{pull.number}")
        if not is_last:
            return Provenance("unknown", reason=f"#{pull.number} was merged as another commit")
        return Provenance("pull-request", pull_request=pull.described)

    def _decisions(self, pull: Pull, source: Provenance) -> tuple[Provenance, Override | None]:
        """Its approvals and its override. What cannot be read is left for a later run."""
        job, faults, label = self._job, [], None
        try:
            source = replace(source, pull_request=job.people.behind(pull))
        except RateLimitError:
            raise
        except ApiError as error:
            faults.append(f"its approvals could not be read: {error}")
        try:
            label = overrides.from_label(job.api, job.people, pull, given("override-label"))
        except RateLimitError:
            raise
        except ApiError as error:
            faults.append(f"its override label could not be read: {error}")
        if isinstance(label, str):
            announce("warning", f"the override label on #{pull.number} does not count: {label}")
        override = label if isinstance(label, Override) else None
        return replace(source, reason="; ".join(faults)), override

    def _keep(self, result: Audited) -> None:
        log(reports.render(result.outcome, "text"))
        storage.store(self._repository, result.bundle)
        self._results.append(result)
        self._unpushed = True
        if time.monotonic() - self._pushed_at > _SECONDS_UNPUSHED:
            self._push()

    def _push(self) -> None:
        if self._unpushed:
            storage.notes(self._repository).push(self._job.remote)
            self._pushed_at, self._unpushed = time.monotonic(), False

    def _leave(self, what: str, error: GateError) -> None:
        self._is_complete = False
        announce("error", f"{what} is left for the next run: {error}")
