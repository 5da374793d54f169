"""Which specs govern a change, and why."""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from gate import paths
from gate.errors import GateError
from gate.git.snapshot import Snapshot
from gate.specs.spec import SPEC_FILE, TASKS, Spec
from gate.text import did_you_mean


class NoSuchSpecError(GateError):
    """A spec that was named is on neither side."""


class Chosen(NamedTuple):
    spec: Spec  # as the head has it, or the base if the change deletes it
    reason: str
    source: Literal["base", "head"]
    earlier: Spec | None  # as the base has it


def read(snapshot: Snapshot, path: str) -> Spec | None:
    if path not in snapshot.entries:
        return None
    data = snapshot.read(path)
    if data is None:
        raise GateError(f"the spec {path} is a link, or over 5 MiB; make it a plain file")
    return _parse(path, data)


@lru_cache(maxsize=256)
def _parse(path: str, data: bytes) -> Spec:
    from gate.specs.native import read_spec

    return read_spec(path, data)


def task_specs(snapshot: Snapshot) -> list[str]:
    return sorted(
        path for path in snapshot.named(SPEC_FILE) if paths.parent(paths.parent(path)) == TASKS
    )


def given(wanted: Sequence[str], base: Snapshot, head: Snapshot) -> list[Chosen]:
    """The specs that a user named, each by its file or its folder."""
    chosen = {}
    for path in wanted:
        places = (path, paths.child(path, SPEC_FILE), f"{TASKS}/{path}/{SPEC_FILE}")
        file = next((p for side in (head, base) for p in places if p in side.entries), None)
        if file is None:
            raise NoSuchSpecError(_not_found(path, head))
        chosen[file] = _choose(file, "named on the command line", base, head)
    return [chosen[file] for file in sorted(chosen)]


def open_specs(snapshot: Snapshot) -> list[Spec]:
    specs = (read(snapshot, path) for path in task_specs(snapshot))
    return [spec for spec in specs if spec and spec.status == "open"]


def discover(
    base: Snapshot, head: Snapshot, baseline: Snapshot, branch: str | None, merged: Container[str]
) -> list[Chosen]:
    """The specs whose folders the change or its branch touches; else the branch's namesake.

    The files in `merged` come from another branch, and choose nothing.
    """
    known = sorted({*task_specs(head), *task_specs(base)})
    reasons: dict[str, str] = {}
    for start, reason in (
        (baseline, "the branch has touched its folder"),
        (base, "the change touches its folder"),
    ):
        reasons |= dict.fromkeys(_touched(known, start, head, merged), reason)
    chosen = _open(reasons, base, head)
    # A new spec that limits nothing must not push aside the one that the branch is named for.
    if any(entry.spec.has_scope or entry.spec.flaws for entry in chosen):
        return chosen
    name = branch or ""
    folders = {path: re.escape(paths.basename(paths.parent(path))) for path in known}
    named = [path for path in known if re.search(rf"(?<![^\W_]){folders[path]}(?![^\W_])", name)]
    for path in sorted(named, key=len)[-1:]:
        reasons.setdefault(path, "its folder is in the branch's name")
    return _open(reasons, base, head)


def _open(reasons: dict[str, str], base: Snapshot, head: Snapshot) -> list[Chosen]:
    chosen = [_choose(path, reason, base, head) for path, reason in sorted(reasons.items())]
    # A spec whose folder was renamed is chosen once, under its new name.
    renamed = {c.earlier.path for c in chosen if c.earlier and c.earlier.path != c.spec.path}
    return [
        c
        for c in chosen
        if c.spec.path not in renamed and not (c.earlier and c.earlier.status == "done")
    ]


def _touched(
    known: list[str], before: Snapshot, after: Snapshot, merged: Container[str]
) -> list[str]:
    differing = before.differing(after) if known else []
    changed = [path for path in differing if paths.is_within(path, TASKS) and path not in merged]
    found = []
    for path in known:
        inside = [file for file in changed if paths.is_within(file, paths.parent(path))]
        is_reformatted = inside == [path] and read(before, path) == read(after, path)
        found += [path] if inside and not is_reformatted else []
    return found


def _choose(path: str, reason: str, base: Snapshot, head: Snapshot) -> Chosen:
    spec, earlier = read(head, path), read(base, path)
    if spec is None:
        assert earlier is not None
        return Chosen(
            earlier, f"{reason}; the change deletes it, so the base's copy applies", "base", earlier
        )
    if earlier is None:
        gone = (read(base, old) for old in task_specs(base) if old not in head.entries)
        earlier = next((old for old in gone if old and old.words == spec.words), None)
    return Chosen(spec, reason, "head", earlier)


def _not_found(path: str, head: Snapshot) -> str:
    if head.revision.tree is None:
        side, way_out = "the working tree", "check the path"
    elif head.revision.commit is None:
        side, way_out = "the index", "stage it with `git add`"
    else:
        side, way_out = f"commit {head.revision.commit[:12]}", "commit it, or leave out --head"
    wanted = path if path.endswith(".md") else paths.child(path, SPEC_FILE)
    close = did_you_mean(wanted, task_specs(head), 1)
    return f"there is no spec at {path or '.'} in {side}; {way_out}" + (
        f", or {close}" if close else ""
    )
