"""Running a spec's `verify` commands, or an agent. Only a person's explicit flag leads here."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping

from gate.audit.comparison import Comparison
from gate.git.repository import Repository
from gate.model import Observation
from gate.specs import executor
from gate.specs.spec import REPORT_FILE
from gate.support.errors import GateError
from gate.support.text import to_bytes

_SECRETS = ("GATE_SIGNING_KEY", "GATE_KEY_PASSPHRASE")


def run(
    command: str, folder: str, seconds: float | None, feed: str = "", more: Mapping[str, str] = {}
) -> int | None:
    """The exit status, or None if time ran out. Its output goes to stderr, apart from results."""
    environment = {k: v for k, v in os.environ.items() if k not in _SECRETS} | dict(more)
    # In a group of its own, so that whatever it starts can be stopped with it.
    with (
        _ending_as_interrupt(),
        subprocess.Popen(
            command,
            shell=True,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=sys.stderr,
            start_new_session=True,
        ) as process,
    ):
        try:
            process.communicate(to_bytes(feed), seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.returncode is None:
                _stop(process)
    return process.returncode


@contextlib.contextmanager
def _ending_as_interrupt() -> Iterator[None]:
    """So that the command does not outlive a gate that is told to end, or loses its terminal."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def observe(
    repository: Repository, comparison: Comparison, seconds: float
) -> Iterator[Observation]:
    specs = [entry.spec for entry in comparison.chosen]
    differing = repository.working_tree().differing(comparison.head)
    # Git may ignore a spec's own files, and no command's result rests on them.
    if not all(any(spec.owns(path) for spec in specs) for path in differing):
        raise GateError(
            "--run-verify runs in the working tree, and that is not the head; check the head out"
        )
    wanted = dict.fromkeys(command for spec in specs for command in spec.verify)
    if not wanted:
        print("gate: --run-verify ran nothing: the spec has no `verify` command", file=sys.stderr)
    for command in wanted:
        status = run(command, repository.root, seconds)
        yield Observation(command, "observed", status == 0, status)


def claimed(comparison: Comparison) -> Iterator[Observation]:
    for spec in (entry.spec for entry in comparison.chosen if comparison.command != "check"):
        path = spec.beside(REPORT_FILE)
        is_new = comparison.head.blob(path) != comparison.baseline.blob(path)
        report = executor.read(comparison.head, spec) if is_new else None
        for _, row in report.verifications if report else ():
            status = row.get("observed", {}).get("exit_code")
            yield Observation(row["cmd"], "claimed", row["result"] == "pass", status)
