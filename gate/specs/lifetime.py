"""A spec's life as trees show it: when its work begins, where it moves, and when it is over."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gate.git.snapshot import Snapshot
from gate.specs import homes
from gate.specs.spec import RELEASE_FILE, Spec, is_document, is_record
from gate.support import paths

# Spec tools and agents write these while they plan.
_PLANNING = re.compile(
    r"(.*/)?(\.(specify|kiro|claude|cursor|codex|gemini|windsurf|mastermind)/.*|openspec/.*"
    r"|(AGENTS|CLAUDE|GEMINI|QWEN|CONTEXT|copilot-instructions)\.md|\.gitignore)"
    r"|\.gate/.*|\.github/(prompts|agents)/.*"
)


def place_of(path: str, wanted: Sequence[str] = ()) -> str | None:
    """The folder of the spec that a file is in; or the file, if it was named as a spec."""
    if "specs/" in path or "/tasks/" in path or "openspec/" in path:
        folders = [folder for folder in paths.ancestors(path) if homes.home_of(folder)]
        if folders:
            return folders[-1]
    return path if path in wanted or (is_document(path) and paths.parent(path) in wanted) else None


def has_work(changed: Iterable[str], wanted: Sequence[str] = ()) -> bool:
    """Whether some changed files are more than planning."""
    return not all(place_of(p, wanted) or is_record(p) or _PLANNING.fullmatch(p) for p in changed)


def slug(folder: str) -> str:
    """A folder's name without its number or date."""
    return re.sub(r"^(\d+[-_])+", "", paths.basename(folder))


def predecessor(spec: Spec, before: Snapshot, after: Snapshot) -> Spec | None:
    """The spec that this one was, before its folder was renamed or archived."""
    return next((old for old in _only_in(before, after) if _became(old, spec)), None)


def successor(spec: Spec, before: Snapshot, after: Snapshot) -> Spec | None:
    return next((new for new in _only_in(after, before) if _became(spec, new)), None)


def is_delivered(spec: Spec, snapshot: Snapshot) -> bool:
    """Whether a tree already has the spec's release note, or every file that it is to create."""
    new = [grant.pattern for grant in spec.grants if grant.key == "creates" and not grant.symbols]
    has_all = bool(new) and all(path in snapshot.entries for path in new)
    return has_all or spec.beside(RELEASE_FILE) in snapshot.entries


def _only_in(snapshot: Snapshot, other: Snapshot) -> Iterator[Spec]:
    alone = (path for path in homes.every_spec(snapshot) if path not in other.entries)
    return filter(None, (homes.read(snapshot, path) for path in alone))


def _became(old: Spec, new: Spec) -> bool:
    """OpenSpec archives a change under its date and name, and a clash has one renumbered."""
    if old.path == new.path:
        return False
    is_namesake = old.format == new.format and slug(old.folder) == slug(new.folder)
    is_archived = new.format == "openspec" and "/archive/" in new.folder
    return old.words == new.words or (is_namesake and (is_archived or old.status == "open"))
