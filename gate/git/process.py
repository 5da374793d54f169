"""Running git, in bytes, through GitPython's command layer.

Its object layer is never used: that gives wrong answers for temporary indexes, SHA-256
repositories and file names that are not UTF-8.
"""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from gate.errors import GateError
from gate.text import from_bytes

_ENVIRONMENT = {
    "GIT_NO_REPLACE_OBJECTS": "1",  # local replacements would change what an id means
    "GIT_NO_LAZY_FETCH": "1",  # an audit never uses the network
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
}


class Result(NamedTuple):
    status: int
    output: bytes
    errors: str


class Git:
    def __init__(self, folder: str) -> None:
        try:
            from git.cmd import Git as Commands
        except ImportError as error:
            raise GateError("git was not found; install it and put it on PATH") from error
        self._commands = Commands(folder)
        self.environment = dict(_ENVIRONMENT)

    def allow_lazy_fetch(self) -> None:
        """Let a partial clone fetch what it lacks, as it would for `git diff`."""
        self.environment.pop("GIT_NO_LAZY_FETCH", None)

    @contextmanager
    def start(
        self, *arguments: str, environment: Mapping[str, str] | None = None
    ) -> Iterator["subprocess.Popen[bytes]"]:
        """A running git with all three pipes open, stopped on leaving."""
        execute: Any = self._commands.execute
        running = execute(
            [self._commands.GIT_PYTHON_GIT_EXECUTABLE, *arguments],
            istream=subprocess.PIPE,
            as_process=True,
            env={**self.environment, **(environment or {})},
        )
        try:
            yield running.proc
        finally:
            running.proc.kill()
            running.proc.wait()

    def attempt(
        self, *arguments: str, environment: Mapping[str, str] | None = None, feed: bytes = b""
    ) -> Result:
        with self.start(*arguments, environment=environment) as process:
            output, errors = process.communicate(feed)
            return Result(process.returncode, output, from_bytes(errors).strip())

    def run(
        self, *arguments: str, environment: Mapping[str, str] | None = None, feed: bytes = b""
    ) -> bytes:
        result = self.attempt(*arguments, environment=environment, feed=feed)
        if result.status:
            raise GateError(f"git could not read the repository: {result.errors}")
        return result.output

    def line(self, *arguments: str) -> str | None:
        """What git prints, or None where it says no."""
        result = self.attempt(*arguments)
        return None if result.status else os.fsdecode(result.output).removesuffix("\n")
