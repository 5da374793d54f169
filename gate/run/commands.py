"""Running a spec's `verify` commands, or an agent. Only a person's explicit flag leads here."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping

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
