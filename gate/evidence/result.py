"""The outcome of verifying a bundle."""

from typing import Any, Literal, NamedTuple

from gate.model import plain
from gate.support.errors import GateError
from gate.support.records import public_record

Status = Literal["passed", "failed", "not evaluated"]


@public_record
class Check:
    """The result of one of the five checks of a bundle."""

    status: Status
    detail: str


class UnconfirmedError(GateError):
    """The repository can neither bear a bundle's claim out, nor contradict it."""


class Replayed(NamedTuple):
    """The result of computing a sealed report again."""

    check: Check
    differences: tuple[str, ...] = ()
    confirmed: frozenset[str] = frozenset()  # ids that history bore out, if it did the baseline
    is_undecided: bool = False  # it differs, and another analyser sealed it
    needs_results: bool = False  # the policy lets it pass only on the results of its tests


@public_record
class Verification:
    """The result of verifying a bundle.

    `passed` is the answer. `trusted` says that given keys, or a replay, vouch for it.
    """

    passed: bool
    trusted: bool
    integrity: Check
    authenticity: Check
    binding: Check
    replay: Check
    verdict: Check
    differences: tuple[str, ...] = ()  # between the sealed report and its replay
    undecided: bool = False  # nothing failed, but only the gate that sealed it can replay it

    @property
    def checks(self) -> dict[str, Check]:
        return {name: value for name, value in vars(self).items() if isinstance(value, Check)}

    def to_dict(self) -> dict[str, Any]:
        """The outcome as `--format json` prints it."""
        return {
            "schema": 1,
            "passed": self.passed,
            "trusted": self.trusted,
            "undecided": self.undecided,
            "checks": plain(self.checks),
            "differences": plain(self.differences),
        }
