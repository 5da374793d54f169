"""Files that were meant as a spec or as the config, and that gate does not take for one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gate.git.snapshot import Snapshot
from gate.specs import homes
from gate.specs.policy.config import CONFIG, PYPROJECT, Policy, may_have_table
from gate.specs.spec import AUDIT_FILE, LESSONS, RELEASE_FILE, REPORT_FILE, SPEC_FILE, TASKS
from gate.support import paths
from gate.syntax.conventions import is_sample

# Patterns are compiled where they are used: most checks need none of them.
_CONFIG_FOLDERS = ("", ".gate", ".github", ".gitlab", ".config", "config")
_CONFIG_NAME = r"(?i)\.?gate([-_.]?(config|audit|rc))?(\.(to?ml|ya?ml|json|ini|cfg|conf|txt))*\s*"
_OWN_CONFIG_NAME = r"(?i)(config|policy|settings)\.(toml|ya?ml|json)"
_SETTING = (
    r"""(?m)(^|[{\[.])[ \t"']*(exclude|allow|require_\w+|layers|max_blast_radius|severity|deny"""
    r"""|waive|accept|generated|test_command)["']?[ \t]*[=:\].]"""
)
_TABLE = r"(?im)^[ \t]*\[+(tools?[.:])?gate([-_]audit)?[\].]"
_HOME_WORDS = ("/.gate", "/gate/tasks/", "/specs/", "/openspec/", "/.mastermind/")
_SPEC_NAME = r"(?i)(spec(s|ification)?|task)(\.(md|markdown|mdx|txt|ya?ml))*\s*"
_SPEC_TEXT = r"(?im)^(touches|creates|excludes|breaking_changes):|^#+ *acceptance criteria"
_NOT_SPECS = ("README.md", REPORT_FILE, AUDIT_FILE, RELEASE_FILE, LESSONS)


class Stray(NamedTuple):
    """A file that was passed over, why, and how to have it read."""

    path: str
    message: str
    hint: str


def configs(snapshot: Snapshot, policy: Policy, changed: Iterable[str]) -> Iterator[Stray]:
    """Those that speak for the whole repository, and those in the folders above what changed."""
    above = {folder for path in changed for folder in paths.ancestors(path)} - {*_CONFIG_FOLDERS}
    nested = (paths.child(folder, name) for folder in above for name in (CONFIG, PYPROJECT))
    near = (
        paths.child(folder, name)
        for folder in _CONFIG_FOLDERS
        for name in snapshot.folders.get(folder, ())
        if _is_named_like_a_config(folder, name)
    )
    for path in sorted({*near, *filter(snapshot.blob, nested)} - {CONFIG, PYPROJECT}):
        if is_sample(path) or policy.is_excluded(path):
            continue
        is_shared = paths.basename(path) == PYPROJECT
        if _has_table(snapshot, path) if is_shared else _says(snapshot, path, _SETTING):
            message = f"this config was not applied: gate reads only {policy.path or CONFIG}"
            yield Stray(path, f"{message}, at the repository's root", _move_settings(policy))
    yield from _tables(snapshot, policy)


def _is_named_like_a_config(folder: str, name: str) -> bool:
    if "gate" in name.lower():
        return name == CONFIG or bool(re.fullmatch(_CONFIG_NAME, name))
    return folder == ".gate" and bool(re.fullmatch(_OWN_CONFIG_NAME, name))


def _tables(snapshot: Snapshot, policy: Policy) -> Iterator[Stray]:
    """gate's table in a file that tools share."""
    if _has_table(snapshot, PYPROJECT) and policy.path != PYPROJECT:
        if PYPROJECT in snapshot.entries and not snapshot.blob(PYPROJECT):
            reason = "the file is a link"
        else:
            reason = f"{CONFIG} takes its place" if policy.path else "it is not `[tool.gate]`"
        message = f"gate's table here was not applied: {reason}"
        yield Stray(PYPROJECT, message, _move_settings(policy))
    for path in ("setup.cfg", "tox.ini"):
        if _has_table(snapshot, path):
            message = f"gate's section here was not applied: gate does not read {path}"
            yield Stray(path, message, _move_settings(policy))


def _move_settings(policy: Policy) -> str:
    place = f"`[tool.gate]` in {PYPROJECT}" if policy.path == PYPROJECT else CONFIG
    return f"move its settings to {place}, at the repository's root"


def _has_table(snapshot: Snapshot, path: str) -> bool:
    file = snapshot.followed(path)
    # Without the zero bytes of UTF-16, this needs no decoding.
    if b"gate" not in (snapshot.read(file) or b"").replace(b"\0", b"").lower():
        return False
    text = snapshot.text(file) or ""
    return (may_have_table(text) or bool(re.search(_TABLE, text))) and _says(
        snapshot, file, _SETTING
    )


def _says(snapshot: Snapshot, path: str, pattern: str) -> bool:
    return bool(re.search(pattern, snapshot.text(snapshot.followed(path)) or ""))


def has_specs(snapshot: Snapshot) -> bool:
    return any(_spec(snapshot, path) for path in _in_own_folder(snapshot))


def specs(snapshot: Snapshot, changed: Sequence[str], branch: str | None) -> Iterator[Stray]:
    """Those that would have applied: the change touches them, or the branch has their name."""
    own = _in_own_folder(snapshot)
    named = [path for path in own if branch and _is_named_in(branch, path)]
    hiding = [path for path in own if path in (".gate", TASKS)]  # a link hides every spec
    for path in sorted({*changed, *named, *hiding}):
        if path in snapshot.entries and (stray := _spec(snapshot, path)):
            yield stray


def _in_own_folder(snapshot: Snapshot) -> list[str]:
    return [".gate"] if ".gate" in snapshot.entries else snapshot.below(".gate")


def _is_named_in(branch: str, path: str) -> bool:
    name = _task_name(path)
    return name in branch and bool(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", branch))


def _task_name(path: str) -> str:
    folder, stem = paths.parent(path), paths.stem(path)
    is_loose = paths.basename(folder).lower() in (".gate", "tasks", "task", "specs", "spec")
    return (stem if is_loose else paths.basename(folder)) or "NNN-name"


def _spec(snapshot: Snapshot, path: str) -> Stray | None:
    lowered = f"/{path.lower()}"
    if not any(word in lowered for word in _HOME_WORDS) or is_sample(path):
        return None
    folder, name = paths.parent(path), paths.basename(path)
    is_a_home = path in (".gate", TASKS) or ("." not in name and homes.home_of(path))
    if is_a_home and not snapshot.blob(path):
        message = "no spec here was read: it is a link or a submodule"
        return Stray(path, message, "make it a plain folder")
    home = homes.home_of(folder)
    if home and name in home.documents:
        return _unread_part(snapshot, path) if len(home.documents) > 1 else None
    if home and home.format != "gate":
        meant = f"{paths.stem(name).lower()}.md"
        is_meant = meant in home.documents and name.lower().endswith((".md", ".markdown", ".txt"))
        return _misplaced(snapshot, path, paths.child(folder, meant)) if is_meant else None
    is_near_home = "/.gate/" in lowered or lowered.startswith(("/gate/tasks/", "/.gates/"))
    if not is_near_home or f"/{path}".endswith(_NOT_SPECS):
        return None
    if any(homes.in_folder(snapshot, outer) for outer in paths.ancestors(path)):
        return None  # it is one of a spec's other documents
    is_text = name.lower().endswith((".md", ".markdown", ".mdx", ".txt"))
    is_named = "/.gate/" in lowered and re.fullmatch(_SPEC_NAME, name)
    if not (is_named or (is_text and _says(snapshot, path, _SPEC_TEXT))):
        return None
    if _says(snapshot, path, r"""(?m)^status: *["']?done\b"""):
        return None
    task = _task_name(path)
    task = "NNN-name" if re.fullmatch(_SPEC_NAME, task) else task
    return _misplaced(snapshot, path, f"{TASKS}/{task}/{SPEC_FILE}")


def _unread_part(snapshot: Snapshot, path: str) -> Stray | None:
    """What is passed over in a document of a tool that has only prose."""
    if not snapshot.blob(path):
        return Stray(path, "this part of a spec was not read: it is a link", "make it a plain file")
    if not _says(snapshot, path, r"\A---\n((?!---).*\n)*(touches|creates|excludes):"):
        return None
    message = "the scope in this frontmatter was not applied: here a spec is read as another tool's"
    return Stray(path, message, f"move it to {TASKS}/{_task_name(path)}/{SPEC_FILE}")


def _misplaced(snapshot: Snapshot, path: str, meant: str) -> Stray | None:
    if meant in snapshot.entries:
        return None
    message = "this was not read as a spec, so it bounds nothing"
    return Stray(path, message, f"move it to {meant}")
