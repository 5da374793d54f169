"""The outcome of verifying a bundle."""

from dataclasses import dataclass
from typing import Any, Literal

from gate.model import plain

Status = Literal["passed", "failed", "not evaluated"]


@dataclass(frozen=True)
class Check:
    status: Status
    detail: str


@dataclass(frozen=True)
class Verification:
    """`passed` is the answer. `trusted` says that a given key signed the bundle."""

    passed: bool
    trusted: bool
    integrity: Check
    authenticity: Check
    binding: Check
    replay: Check
    verdict: Check

    @property
    def checks(self) -> dict[str, Check]:
        return {name: value for name, value in vars(self).items() if isinstance(value, Check)}

    def to_dict(self) -> dict[str, Any]:
        """The outcome as `--format json` prints it."""
        return {
            "schema": 1,
            "passed": self.passed,
            "trusted": self.trusted,
            "checks": plain(self.checks),
        }
