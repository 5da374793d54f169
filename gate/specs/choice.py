"""Which specs govern a change, and why."""

import re
from collections.abc import Container, Sequence
from typing import Literal, NamedTuple

from gate.git.snapshot import Snapshot
from gate.specs.homes import every_spec, in_folder, read
from gate.specs.spec import SPEC_FILE, TASKS, Spec
from gate.support import paths
from gate.support.errors import GateError
from gate.support.text import did_you_mean


class NoSuchSpecError(GateError):
    """A spec that was named is on neither side."""


class Chosen(NamedTuple):
    """A spec that governs a change, and why."""

    spec: Spec  # as the head has it, or the base if the change deletes it
    reason: str
    source: Literal["base", "head"]
    earlier: Spec | None  # as the base has it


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
        entry = _choose(file, "named on the command line", base, head)
        chosen[entry.spec.path] = entry
    return [chosen[file] for file in sorted(chosen)]


def open_specs(snapshot: Snapshot) -> list[Spec]:
    specs = (read(snapshot, path) for path in every_spec(snapshot))
    return [spec for spec in specs if spec and spec.status == "open"]


def discover(
    base: Snapshot,
    head: Snapshot,
    baseline: Snapshot,
    branch: str | None,
    merged: Container[str],
    running: str | None = None,
) -> list[Chosen]:
    """The specs whose folders the change or its branch touches; else the branch's namesake.

    The files in `merged` come from another branch, and choose nothing.
    """
    known = sorted({*every_spec(head), *every_spec(base)})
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
    chosen = _open(reasons, base, head)
    return chosen or _open(
        {running: "`run-task` has it open"} if running in known and running else {}, base, head
    )


def _open(reasons: dict[str, str], base: Snapshot, head: Snapshot) -> list[Chosen]:
    chosen = [_choose(path, reason, base, head) for path, reason in sorted(reasons.items())]
    # A spec whose folder was renamed is chosen once, under its new name.
    renamed = {c.earlier.path for c in chosen if c.earlier and c.earlier.path != c.spec.path}
    kept = {c.spec.path: c for c in chosen if c.spec.path not in renamed and not _was_done(c)}
    return list(kept.values())


def _was_done(entry: Chosen) -> bool:
    """Other tools have no status: a task list that is all ticked is done, until it grows."""
    spec, earlier = entry.spec, entry.earlier
    if earlier is None or earlier.status != "done":
        return False
    return spec.format == "gate" or {t.words for t in spec.tasks} <= {
        t.words for t in earlier.tasks
    }


def _touched(
    known: list[str], before: Snapshot, after: Snapshot, merged: Container[str]
) -> list[str]:
    differing = before.differing(after) if known else []
    changed = [path for path in differing if path not in merged]
    found = []
    for path in known:
        inside = [file for file in changed if paths.is_within(file, paths.parent(path))]
        is_only_text = inside and set(inside) <= set(in_folder(after, paths.parent(path)))
        is_reformatted = is_only_text and read(before, path) == read(after, path)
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
        gone = (read(base, old) for old in every_spec(base) if old not in head.entries)
        earlier = next((old for old in gone if old and _became(old, spec)), None)
    return Chosen(spec, reason, "head", earlier)


def _became(old: Spec, new: Spec) -> bool:
    """OpenSpec archives a change under its date and name."""
    name = re.escape(paths.basename(old.folder))
    is_archived = new.format == "openspec" and re.search(rf"/archive/[\d-]*{name}$", new.folder)
    return bool(is_archived) or old.words == new.words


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
