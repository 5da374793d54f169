"""What is known of a spec's `verify` commands: as gate runs them, or as a report claims."""

import os
from collections.abc import Iterable, Iterator

from gate.audit.comparison import Comparison
from gate.git.repository import Repository
from gate.model import Observation
from gate.run import commands
from gate.specs import executor
from gate.specs.spec import REPORT_FILE
from gate.support.errors import GateError


def verified(
    repository: Repository, comparison: Comparison, seconds: float, outputs: Iterable[str]
) -> Iterator[Observation]:
    """`outputs` are files of results, which an earlier step may have left in the working tree."""
    specs = [entry.spec for entry in comparison.chosen]
    differing = repository.working_tree().differing(comparison.head)
    left = set(map(os.path.realpath, outputs))
    differing = [p for p in differing if os.path.normpath(f"{repository.root}/{p}") not in left]
    # Git may ignore a spec's own files, and no command's result rests on them.
    if not all(any(spec.owns(path) for spec in specs) for path in differing):
        raise GateError(
            "--run-verify runs in the working tree, and that is not the head; check the head out"
        )
    for command in dict.fromkeys(command for spec in specs for command in spec.verify):
        status = commands.run(command, repository.root, seconds)
        yield Observation(command, "observed", status == 0, status)


def claimed(comparison: Comparison) -> Iterator[Observation]:
    for spec in (entry.spec for entry in comparison.chosen):
        path = spec.beside(REPORT_FILE)
        is_new = comparison.head.blob(path) != comparison.baseline.blob(path)
        report = executor.read(comparison.head, spec) if is_new else None
        for _, row in report.verifications if report else ():
            status = row.get("observed", {}).get("exit_code")
            yield Observation(row["cmd"], "claimed", row["result"] == "pass", status)
