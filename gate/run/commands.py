"""Running a spec's `verify` commands, or an agent. Only a person's explicit flag leads here."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from typing import IO

from gate.support.text import to_bytes

_SECRETS = ("GATE_SIGNING_KEY", "GATE_KEY_PASSPHRASE", "GATE_INPUT_TOKEN")


def run(
    command: str,
    folder: str,
    seconds: float | None,
    feed: str = "",
    more: Mapping[str, str | None] = {},
    output: IO[bytes] | None = None,
) -> int | None:
    """The exit status, or None if time ran out. In `more`, None takes a variable away.

    It prints to stderr, apart from gate's results; or to `output`, and then nothing outlives it.
    """
    given = {**os.environ, **dict.fromkeys(_SECRETS), **more}
    environment = {name: value for name, value in given.items() if value is not None}
    # In a group of its own, so that whatever it starts can be stopped with it.
    with (
        ending_as_interrupt(),
        subprocess.Popen(
            command,
            shell=True,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=output or sys.stderr,
            stderr=output,
            start_new_session=True,
        ) as process,
    ):
        try:
            process.communicate(to_bytes(feed), seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.returncode is None or output:
                _stop(process)
                process.wait()
    return process.returncode


@contextlib.contextmanager
def ending_as_interrupt() -> Iterator[None]:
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
