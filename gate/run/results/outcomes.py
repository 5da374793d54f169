"""From the results of a criterion's tests and checks to its outcome."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from gate.model import CriterionReport, CriterionResult, LinkedResult, Observation, Source

_BY_WEAKNESS: tuple[Source, ...] = ("claimed", "reported", "observed")


class Sourced(NamedTuple):
    """A test's result, and who says so."""

    result: LinkedResult
    source: Source


def better(seen: LinkedResult | None, read: LinkedResult | None) -> Sourced | None:
    """Of gate's own run and the project's, a failure counts first, and then one that ran."""
    known = [Sourced(seen, "observed")] if seen else []
    known += [Sourced(read, "reported")] if read else []
    order = ("failed", "passed", "skipped", "missing")
    return min(known, key=lambda each: order.index(each.result.status), default=None)


def of(
    criterion: CriterionReport,
    tests: Mapping[str, Sourced],
    commands: Sequence[Observation],
    is_required: bool,
) -> CriterionResult | None:
    """None where nothing was run for it, and nothing had to be."""
    checks = {each.command: _of_command(each) for each in commands if each.counts}
    known = {**checks, **tests}
    kinds = (criterion.tests, criterion.checks)
    names = [name for kind in kinds if is_required or known.keys() & kind for name in kind]
    if not names:
        return None
    lacking = "has no result" + (", and the policy has `require_results`" if is_required else "")
    rows = [known.get(n) or Sourced(LinkedResult(n, "missing", lacking), "reported") for n in names]
    results = [row.result for row in rows]
    outcome, reason = _judged(results)
    source = min((row.source for row in rows), key=_BY_WEAKNESS.index)
    return CriterionResult(criterion.spec, criterion.id, outcome, source, tuple(results), reason)


def _of_command(command: Observation) -> Sourced:
    result = LinkedResult(command.command, "passed" if command.passed else "failed")
    return Sourced(result, command.source)


def _judged(
    results: Sequence[LinkedResult],
) -> tuple[Literal["proved", "passed", "failed", "not-run"], str]:
    for each in results:
        if each.status == "failed":
            return "failed", f"`{each.test}` failed{f': {each.message}' if each.message else ''}"
    for each in results:
        if each.status == "skipped":
            return (
                "not-run",
                f"`{each.test}` was skipped{f': {each.message}' if each.message else ''}",
            )
        if each.status == "missing":
            return "not-run", _said([each])
    if any(each.baseline == "failed" for each in results):
        return "proved", _said([each for each in results if each.baseline == "failed"])
    if unloaded := [each for each in results if each.baseline == "not-loaded"]:
        return "proved", _said(unloaded)
    if all(each.baseline == "passed" for each in results):
        return (
            "passed",
            f"its {'tests pass' if results[1:] else 'test passes'} without the work too",
        )
    return "passed", _said(results)


def _said(results: Sequence[LinkedResult]) -> str:
    return next((f"`{each.test}` {each.message}" for each in results if each.message), "")
