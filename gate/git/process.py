"""Running git, in bytes."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, NamedTuple

from gate.support.errors import GateError
from gate.support.text import from_bytes

_ENVIRONMENT = {
    "GIT_NO_REPLACE_OBJECTS": "1",  # local replacements would change what an id means
    "GIT_NO_LAZY_FETCH": "1",  # an audit never uses the network
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "LANGUAGE": "C",  # some of git's messages are read
    "LC_ALL": "C",
}

Environment = Mapping[str, str] | None


class Result(NamedTuple):
    """The exit status and output of one git command."""

    status: int
    output: bytes
    errors: str


class _Begun(NamedTuple):
    """A git command that was started before its result was needed."""

    process: "subprocess.Popen[bytes]"
    output: IO[bytes] | None  # where there is no pipe
    cleanup: ExitStack


class Git:
    """Runs git in one folder, with an environment that keeps its results reproducible."""

    def __init__(self, folder: str) -> None:
        if os.name == "nt":  # or a `git.exe` in the audited folder would be run
            os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112
        self._folder = folder
        self.environment = dict(_ENVIRONMENT)
        self._begun: dict[tuple[object, ...], _Begun] = {}

    def close(self) -> None:
        """Stop what was begun and never asked for."""
        while self._begun:
            self._begun.popitem()[1].cleanup.close()

    def allow_lazy_fetch(self) -> None:
        """Let a partial clone fetch what it lacks, as it would for `git diff`."""
        self.environment.pop("GIT_NO_LAZY_FETCH", None)

    @contextmanager
    def start(
        self, *arguments: str, environment: Environment = None, output: IO[bytes] | None = None
    ) -> Iterator["subprocess.Popen[bytes]"]:
        """A running git with its pipes open, stopped on leaving."""
        try:
            process = subprocess.Popen(
                ["git", *arguments],
                cwd=self._folder,
                env={**os.environ, **self.environment, **(environment or {})},
                stdin=subprocess.PIPE,
                stdout=output or subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except FileNotFoundError as error:
            if error.filename == self._folder:
                raise
            raise GateError("git was not found; install it and put it on PATH") from error
        try:
            yield process
        finally:
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                with suppress(OSError):
                    pipe.close()

    def begin(self, *arguments: str, environment: Environment = None) -> None:
        """Start now what will soon be run, so that git works while gate does something else.

        Running it then takes this result. It must read no input, and be safe to run twice.
        """
        call = _call(arguments, environment)
        if call not in self._begun:
            with ExitStack() as stack:
                output = _memory_file(stack)
                process = stack.enter_context(
                    self.start(*arguments, environment=environment, output=output)
                )
                self._begun[call] = _Begun(process, output, stack.pop_all())

    @contextmanager
    def expecting(self, *commands: tuple[str, ...]) -> Iterator[None]:
        """Begin some commands. An answer that is not asked for within would go stale."""
        try:
            for arguments in commands:
                self.begin(*arguments)
            yield
        finally:
            for arguments in commands:
                if unused := self._begun.pop(arguments, None):
                    unused.cleanup.close()

    def attempt(
        self, *arguments: str, environment: Environment = None, feed: bytes = b""
    ) -> Result:
        if begun := self._begun.pop(_call(arguments, environment), None):
            with begun.cleanup:
                output, errors = begun.process.communicate()
                if begun.output:
                    begun.output.seek(0)
                    output = begun.output.read()
            if begun.process.returncode in (0, 1):  # worse may be due to how it was begun
                return Result(begun.process.returncode, output, from_bytes(errors).strip())
        with self.start(*arguments, environment=environment) as process:
            output, errors = process.communicate(feed)
            return Result(process.returncode, output, from_bytes(errors).strip())

    def run(self, *arguments: str, environment: Environment = None, feed: bytes = b"") -> bytes:
        result = self.attempt(*arguments, environment=environment, feed=feed)
        if result.status and "promisor remote" in result.errors:
            raise GateError(
                "this partial clone lacks some git objects, and an audit does not fetch; run "
                "`git fetch --refetch --no-filter` or `gate ci --fetch`"
            )
        if result.status:
            raise GateError(f"git could not read the repository: {result.errors}")
        return result.output

    def line(self, *arguments: str) -> str | None:
        """What git prints, or None where it says no."""
        result = self.attempt(*arguments)
        return None if result.status else os.fsdecode(result.output).removesuffix("\n")


def _call(arguments: tuple[str, ...], environment: Environment) -> tuple[object, ...]:
    return *arguments, *(environment or {}).items()


def _memory_file(stack: ExitStack) -> IO[bytes] | None:
    """With a pipe, git would stop at 64 KiB until gate reads. Only Linux has these."""
    try:
        return stack.enter_context(open(os.memfd_create("git"), "rb"))
    except (AttributeError, OSError):
        return None
