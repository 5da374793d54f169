"""Fetching and pushing. An audit does neither; these run before or after one, when asked for."""

import base64
import os

from gate.errors import GateError
from gate.git.process import Result
from gate.git.repository import Repository

_FETCH = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head")
_DEEPENINGS = ("--deepen=16", "--deepen=128", "--deepen=1024", "--unshallow")


class Remote:
    def __init__(self, repository: Repository, name: str = "origin") -> None:
        self.repository = repository
        self.name = name
        self._settings = [("gc.auto", "0"), ("maintenance.auto", "false")]

    def authorize(self, server: str, token: str) -> None:
        """Send a token to one server, without writing it to a file or a command line."""
        key = f"http.{server.rstrip('/')}/.extraheader"
        credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        # The empty value drops a header that the checkout left: two would be refused.
        self._settings += [(key, ""), (key, f"Authorization: Basic {credentials}")]

    def fetch(self, *options: str, refs: list[str]) -> Result:
        return self._git(*_FETCH, *options, "--end-of-options", self.name, *refs)

    def push(self, ref: str) -> Result:
        return self._git("push", "--quiet", "--no-verify", "--end-of-options", self.name, ref)

    def obtain(self, ref: str) -> Result:
        """Fetch a commit or a refspec: in a shallow clone, without its history."""
        return self.fetch(*(["--depth=1"] if self.repository.is_shallow else []), refs=[ref])

    def obtain_branch(self, name: str) -> str | None:
        tracking = f"refs/remotes/{self.name}/{name}"
        failed = self.obtain(f"+refs/heads/{name}:{tracking}").status
        return None if failed else self.repository.find(tracking)

    def connect(self, one: str, other: str) -> None:
        """Deepen a shallow clone until it shows where two histories part."""
        for option in _DEEPENINGS:
            if self._is_connected(one, other):
                return
            if (result := self.fetch(option, refs=[one, other])).status:
                raise GateError(f"git could not fetch history from {self.name}: {result.errors}")

    def _is_connected(self, one: str, other: str) -> bool:
        repository = self.repository
        if not repository.is_shallow:
            return True
        base = repository.common_ancestor(one, other)
        if base is None:
            return False
        # Behind a cut above this ancestor there may be a nearer one.
        above = repository.git.run("rev-list", one, other, f"^{base}").decode().split()
        return repository.cuts().isdisjoint(above)

    def _git(self, *arguments: str) -> Result:
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        environment = {"GIT_CONFIG_COUNT": str(first + len(self._settings))}
        for index, (key, value) in enumerate(self._settings, first):
            environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        return self.repository.git.attempt(*arguments, environment=environment)
