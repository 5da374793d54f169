"""What a user asks to have run, or read, beside the audit."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from gate.support.errors import GateError
from gate.support.records import record

if TYPE_CHECKING:
    from gate.run.claims import Claims

SECONDS = 600


@record
class Checks:
    """The sources of a run's observations. By default there are none."""

    verify_timeout: float | None = None  # seconds for each `verify` command; None runs none
    prove_timeout: float | None = None  # seconds for each run of a test file; None runs none
    results: Sequence[str] = ()  # files and globs
    coverage: Sequence[str] = ()
    claims: "Callable[[], Claims | None] | None" = None  # asked only if there is a use for them
    progress: Callable[[str], None] | None = None  # where it is not shown as warnings are

    @property
    def runs_code(self) -> bool:
        return self.verify_timeout is not None or self.prove_timeout is not None

    @property
    def is_empty(self) -> bool:
        return not (self.runs_code or self.results or self.coverage)

    def refuse_beside_key(self) -> None:
        """In CI the change is a stranger's, and its code could read the key from this process."""
        if self.runs_code:
            raise GateError(
                "--prove and --run-verify run the change's code, which could take the signing "
                "key; run them in a job that has no key, and sign in another"
            )
