"""What `run-task` remembers of a task. It cannot be rebuilt, so it is kept apart from the cache."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Literal

from gate.git.repository import Repository
from gate.support import paths
from gate.support.errors import GateError
from gate.support.records import record
from gate.support.text import to_bytes

_SCHEMA = 1


@record
class State:
    """How far `run-task` has come with one spec."""

    spec: str
    baseline: str  # a commit
    branch: str | None
    iterations: int
    # `handed-off` until an audit holds; `executing` until the command that does the work ends.
    phase: Literal["executing", "handed-off", "done"]
    order: int  # the latest task has the highest
    approved: str = ""  # the spec's text at the pre-flight, where it may declare a scope
    acceptances: Sequence[str] = ()  # the blob ids of those that it saw

    def is_among(self, wanted: Sequence[str]) -> bool:
        folder = paths.parent(self.spec)
        return not {self.spec, folder, paths.basename(folder)}.isdisjoint(wanted)


def load(repository: Repository, spec: str) -> State | None:
    path = _path(repository, spec)
    return _read(path) if os.path.exists(path) else None


def save(repository: Repository, state: State) -> None:
    from gate.support.files import write_whole

    text = json.dumps({"schema": _SCHEMA, **asdict(state)}, indent=2) + "\n"
    write_whole(_path(repository, state.spec), text.encode())


def every(repository: Repository) -> list[State]:
    """The latest first. One that cannot be read is reported when its own task is run."""
    folder, found = os.path.dirname(_path(repository, "")), []
    for name in os.listdir(folder) if os.path.isdir(folder) else ():
        try:
            found.append(_read(os.path.join(folder, name)))
        except GateError:
            continue
    return sorted(found, key=lambda state: (-state.order, state.spec))


def open_task(repository: Repository, tip: str, branch: str | None) -> State | None:
    """A task that was begun on the default branch goes on in a branch made from it."""
    for state in every(repository):
        is_here = state.phase != "done" and state.branch in (branch, repository.default_branch())
        if is_here and repository.is_ancestor(state.baseline, tip):
            return state
    return None


def _path(repository: Repository, spec: str) -> str:
    name = hashlib.sha256(to_bytes(spec)).hexdigest()[:16]
    return os.path.join(repository.git_dir, "gate", "tasks", f"{name}.json")


def _read(path: str) -> State:
    try:
        with open(path, "rb") as file:
            data = json.load(file)
        data = {"approved": "", "acceptances": [], **data}
        state = State(**{name: data[name] for name in State.__annotations__})
        counts = (state.iterations, state.order)
        is_sound = all(type(n) is int for n in counts) and type(state.approved) is str
        is_sound &= type(state.acceptances) is list
        if not (is_sound and re.fullmatch("[0-9a-f]+", state.baseline)):
            raise ValueError("a field is of the wrong kind")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise GateError(f"the task's state in {path} cannot be read; use --reset") from error
    return state
