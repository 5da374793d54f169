"""A spec that governs a change, and those that a user names. See also `discovery.py`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gate.git.snapshot import Snapshot
from gate.specs import lifetime
from gate.specs.homes import every_spec, in_folder, read
from gate.specs.spec import SPEC_FILE, TASKS, Spec
from gate.support import paths
from gate.support.errors import GateError
from gate.support.text import did_you_mean


class NoSuchSpecError(GateError):
    """A spec that was named is on neither side."""


class Chosen(NamedTuple):
    """A spec that governs a change, and why."""

    spec: Spec  # as the head has it or, if the change deletes it, as it was
    reason: str
    source: Literal["base", "head", "history"]
    earlier: Spec | None  # as the base has it
    original: Spec | None = None  # the version that it may not ask less than
    is_merged: bool = False  # it was there before the task's branch
    is_late: bool = False  # it arrived beside a spec that already applied


def given(wanted: Sequence[str], base: Snapshot, head: Snapshot) -> list[Chosen]:
    """The specs that a user named, each by its file or its folder."""
    chosen = {}
    for path in wanted:
        places = (path, paths.child(path, SPEC_FILE), f"{TASKS}/{path}/{SPEC_FILE}")
        found = (
            p
            for side in (head, base)
            for p in (*in_folder(side, path), *places)
            if p in side.entries
        )
        file = next(found, None)
        if file is None:
            raise NoSuchSpecError(_not_found(path, head))
        entry = choose(file, "named on the command line", base, head)
        chosen[entry.spec.path] = entry
    return [chosen[file] for file in sorted(chosen)]


def open_specs(snapshot: Snapshot) -> list[Spec]:
    specs = (read(snapshot, path) for path in every_spec(snapshot))
    return [spec for spec in specs if spec and spec.status == "open"]


def choose(path: str, reason: str, base: Snapshot, head: Snapshot) -> Chosen:
    spec, earlier = read(head, path), read(base, path)
    if spec is None:
        assert earlier is not None
        return Chosen(
            earlier, f"{reason}; the change deletes it, so the base's copy applies", "base", earlier
        )
    return Chosen(spec, reason, "head", earlier or lifetime.predecessor(spec, base, head))


def _not_found(path: str, head: Snapshot) -> str:
    if head.revision.tree is None:
        side, way_out = "the working tree", "check the path"
    elif head.revision.commit is None:
        side, way_out = "the index", "stage it with `git add`"
    else:
        side, way_out = f"commit {head.revision.commit[:12]}", "commit it, or leave out --head"
    wanted = path if path.endswith(".md") else paths.child(path, SPEC_FILE)
    close = did_you_mean(wanted, every_spec(head), 1)
    return f"there is no spec at {path or '.'} in {side}; {way_out}" + (
        f", or {close}" if close else ""
    )
