"""Fetching and pushing. An audit does neither; these run before or after one, when asked for."""

import base64
from collections.abc import Iterable

from gate.git.process import Result
from gate.git.repository import Repository
from gate.git.writer import Writer
from gate.support.errors import GateError
from gate.support.text import to_bytes

_FETCH = (
    *("fetch", "--quiet", "--no-tags", "--no-prune"),
    *("--no-recurse-submodules", "--no-write-fetch-head"),
)
# Settings such as `push.followTags` would send more than the one ref.
_PUSH = ("push", "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no")
_DEEPENINGS = ("--deepen=16", "--deepen=128", "--deepen=1024", "--unshallow")


class Remote:
    """A remote to fetch from and push to."""

    def __init__(self, repository: Repository, name: str = "origin") -> None:
        self.repository = repository
        self.name = name
        self._writer = Writer(repository, online=True)
        self._settings: list[str] = []
        self._secrets: dict[str, str] = {}

    def authorize(self, server: str, token: str) -> None:
        """Send a token to one server, without writing it to a file or a command line."""
        key = f"http.{server.rstrip('/')}/.extraheader"
        credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        variable = f"GATE_GIT_HEADER_{len(self._secrets)}"
        self._secrets[variable] = f"Authorization: Basic {credentials}"
        # The empty value drops a header that the checkout left: two would be refused.
        self._settings += ["-c", f"{key}=", f"--config-env={key}={variable}"]

    def fetch(self, *options: str, refs: list[str]) -> Result:
        # With a refmap such as `+refs/notes/*:refs/notes/*`, git would overwrite unpushed notes.
        return self._git(*_FETCH, "--refmap=", *options, "--end-of-options", self.name, *refs)

    def push(self, ref: str) -> Result:
        return self._git(*_PUSH, "--end-of-options", self.name, ref)

    def obtain(self, ref: str) -> Result:
        """Fetch a commit or a refspec: in a shallow clone, without its history."""
        return self.fetch(*(["--depth=1"] if self.repository.is_shallow else []), refs=[ref])

    def obtain_branch(self, name: str) -> str | None:
        ref, tracking = f"refs/heads/{name}", f"refs/remotes/{self.name}/{name}"
        listing = self._git("ls-remote", "--end-of-options", self.name, ref).output.split()
        tips = dict(zip(listing[1::2], listing[::2], strict=False))
        tip = tips.get(to_bytes(ref), b"").decode()
        # Fetching a commit that is here already, at depth 1, would cut off the history below it.
        if tip and self.repository.find(tip):
            self._writer.run("update-ref", tracking, tip)
        elif not tip or self.obtain(f"+{ref}:{tracking}").status:
            return None
        return self.repository.find(tracking)

    def fill(self, commits: Iterable[str | None]) -> None:
        """Fetch what a partial clone lacks of some commits' trees, in as few requests as may be."""
        git, wanted = self.repository.git, list(filter(None, commits))
        if git.line("config", "--bool", f"remote.{self.name}.promisor") != "true":
            return
        for _ in range(2):  # a tree comes without its blobs
            listing = git.run("rev-list", "--objects", "--no-walk", "--missing=print", *wanted)
            missing = b"".join(row[1:] + b"\n" for row in listing.split(b"\n") if row[:1] == b"?")
            options = ("-c", "fetch.negotiationAlgorithm=noop", *_FETCH, "--filter=blob:none")
            if missing and (done := self._git(*options, "--stdin", self.name, feed=missing)).status:
                raise GateError(f"git could not fetch files from {self.name}: {done.errors}")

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

    def _git(self, *arguments: str, feed: bytes = b"") -> Result:
        return self._writer.attempt(
            *self._settings, *arguments, environment=self._secrets, feed=feed
        )
