"""One result, as a runner wrote it."""

from typing import Literal, NamedTuple

Status = Literal["passed", "failed", "errored", "skipped"]  # "errored" is outside the test's body


class Case(NamedTuple):
    """One run of a test, or of one of its rows, by the runner's name for it."""

    suite: str
    classname: str
    name: str
    status: Status
    message: str = ""
    file: str = ""
    batch: tuple[str, int] = ("", 0)  # the results file, and the suite's place in it
    is_retried: bool = False
