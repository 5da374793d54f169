"""Changing a repository and reaching its remotes, through GitPython.

Only its command wrapper, `repo.git`, is used. Its object layer misreads SHA-256 and reftable
repositories, newer index formats, and names that are not UTF-8.
"""

import subprocess
from functools import cached_property
from typing import TYPE_CHECKING

from gate.git.process import OFFLINE, Environment, Result
from gate.git.repository import Repository
from gate.support.errors import GateError
from gate.support.text import from_bytes

if TYPE_CHECKING:
    import git


class Writer:
    """Runs the git commands whose effects last, with none of the repository's hooks."""

    def __init__(self, repository: Repository, *, online: bool = False) -> None:
        self._repository = repository
        self._online = online

    @cached_property
    def _git(self) -> "git.Git":
        import git  # slow, and a check has no use for it

        reader = self._repository.git
        # What is written must outlast the scratch store that the reader may be using.
        dropped = {"GIT_OBJECT_DIRECTORY", *(OFFLINE if self._online else ())}
        wrapper = git.Git(self._repository.root)
        wrapper.update_environment(
            **{name: value for name, value in reader.environment.items() if name not in dropped}
        )
        return wrapper

    def attempt(
        self, *arguments: str, environment: Environment = None, feed: bytes = b""
    ) -> Result:
        reader = self._repository.git
        running = self._git.execute(
            [*reader.program, *reader.without_hooks, *arguments],
            as_process=True,
            istream=subprocess.PIPE,
            env=environment,
        )
        try:
            output, errors = running.communicate(feed)
        finally:
            running.terminate()  # if gate was interrupted; git then removes its locks
        return Result(running.returncode, output, from_bytes(errors).strip())

    def run(self, *arguments: str, environment: Environment = None, feed: bytes = b"") -> bytes:
        result = self.attempt(*arguments, environment=environment, feed=feed)
        if result.status:
            raise GateError(f"git could not write to the repository: {result.errors}")
        return result.output
