"""`gate doctor`: whatever would keep gate from running here, or from being run."""

import os
import platform
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from gate.audit.workspace import Workspace
from gate.evidence import keys
from gate.git.snapshot import Snapshot
from gate.graph.index.cache import Key
from gate.integrations.install import files, managers
from gate.integrations.install.managers.manager import Remedy
from gate.integrations.install.release import Release
from gate.integrations.install.site import Site
from gate.specs import choice
from gate.specs.policy import automation, config
from gate.specs.policy.config import PYPROJECT
from gate.support.errors import GateError
from gate.support.text import counted, listed
from gate.support.version import VERSION
from gate.syntax import trees
from gate.syntax.registry import every_language

Status = Literal["ok", "warning", "error"]
Answer = tuple[Status, str]

_OLDEST_GIT = (2, 34)


@dataclass(frozen=True)
class Diagnosis:
    """The result of one of `doctor`'s checks."""

    name: str
    status: Status
    detail: str


def examine() -> Iterator[Diagnosis]:
    yield Diagnosis("gate", "ok", f"{VERSION}, on Python {platform.python_version()}")
    yield _ask("grammars", _grammars)
    try:
        with Workspace() as workspace:
            snapshot = workspace.repository.current()
            for check in (_git, _history, _config, _specs, _hooks, _ci, _cache, _keys):
                yield _ask(check.__name__[1:], check, workspace, snapshot)
            yield from _release(workspace, snapshot)
    except GateError as error:
        yield Diagnosis("repository", "error", str(error))


def _ask(name: str, check: Callable[..., Answer], *arguments: object) -> Diagnosis:
    try:
        return Diagnosis(name, *check(*arguments))
    except GateError as error:
        return Diagnosis(name, "error", str(error))


def _grammars() -> Answer:
    for name, language in every_language().items():
        try:
            trees.parse(language, b"")
        except (ImportError, LookupError, OSError, ValueError) as error:
            return "error", f"the grammar for {name} does not load ({error}); install gate again"
    return "ok", f"{len(every_language())} load"


def _git(workspace: Workspace, _: Snapshot) -> Answer:
    said = workspace.repository.git.line("--version") or ""
    if tuple(map(int, re.findall(r"\d+", said)[:2])) < _OLDEST_GIT:
        return "error", f"{said} is too old; install 2.34 or later"
    return "ok", said


def _history(workspace: Workspace, _: Snapshot) -> Answer:
    repository = workspace.repository
    if repository.head is None:
        return "ok", "there are no commits yet"
    if repository.is_shallow:
        return "warning", "the clone is shallow, and may lack a base; run `git fetch --unshallow`"
    if default := repository.default_branch():
        return "ok", f"the default branch is {default}"
    return "warning", (
        "no default branch was found, so a task cannot span commits; "
        "run `git remote set-head origin --auto`"
    )


def _config(_: Workspace, snapshot: Snapshot) -> Answer:
    path = config.load_policy(snapshot).path
    if path == config.CONFIG and config.settings(PYPROJECT, snapshot.text(PYPROJECT) or ""):
        return "warning", f"{path} hides [tool.gate] in {PYPROJECT}; keep the policy in one"
    return "ok", f"{path} loads" if path else "there is none, so the defaults apply"


def _specs(_: Workspace, snapshot: Snapshot) -> Answer:
    specs = choice.open_specs(snapshot)
    if flawed := [spec.path for spec in specs if spec.flaws]:
        return "error", f"{listed(flawed)} cannot be read; `gate verify-spec` says why"
    return "ok", counted(len(specs), "open spec")


def _hooks(workspace: Workspace, _: Snapshot) -> Answer:
    site = Site(workspace.repository)
    running: dict[str, str] = {}
    remedies: dict[str, Remedy] = {}
    for manager in managers.every(site):
        for event in filter(manager.lists_gate, files.HOOKS):
            if remedy := manager.remedy(event):
                remedies.setdefault(event, remedy)
            else:
                running.setdefault(event, manager.name)
    for event, remedy in remedies.items():
        if remedy.is_fault and event not in running:
            return "error", f"gate does not run at {event}; {remedy.advice}"
    if "pre-commit" not in running:
        remedy = remedies.get("pre-commit", Remedy("run `gate init --hooks`"))
        return "warning", f"no hook runs gate at a commit; {remedy.advice}"
    recorded = site.setting("gate.path")
    if recorded and not (shutil.which(recorded) or shutil.which("gate")):
        return "error", "gate is no longer where the hooks look for it; run `gate init --hooks`"
    events = ", ".join(event for event in files.HOOKS if event in running)
    return "ok", f"gate runs at {events}, from {' and '.join(dict.fromkeys(running.values()))}"


def _ci(_: Workspace, snapshot: Snapshot) -> Answer:
    workflows = automation.workflows(snapshot)
    if unset := [path for path in workflows if files.UNSET_ACTION in (snapshot.text(path) or "")]:
        return "warning", f"{listed(unset)} must name gate's repository and commit in `uses:`"
    if not workflows:
        return "warning", "no workflow runs gate, and a hook can be skipped; run `gate init`"
    return "ok", f"gate runs in {', '.join(workflows)}"


def _release(workspace: Workspace, snapshot: Snapshot) -> Iterator[Diagnosis]:
    """A row for each thing that stands between this repository and a covered release."""
    release = Release(workspace.repository, snapshot)
    try:
        missing = list(release.missing())
    except GateError as error:
        missing = [str(error)]
    yield from (Diagnosis("release", "warning", each) for each in missing)
    if not missing:
        yield Diagnosis("release", "ok", release.summary())


def _cache(workspace: Workspace, _: Snapshot) -> Answer:
    cache = workspace.cache
    folder = os.path.dirname(cache.path)
    cache.present([Key("", "")])
    if fault := cache.fault or (not os.access(folder, os.W_OK) and "it is read-only"):
        return "warning", f"every run starts cold ({folder}: {fault}); set GATE_CACHE_DIR"
    return "ok", folder


def _keys(_: Workspace, snapshot: Snapshot) -> Answer:
    exposed = [
        path
        for path in sorted(snapshot.entries)
        if path.endswith(".key")
        and f"{path.removesuffix('.key')}.pub" in snapshot.entries
        and "PRIVATE KEY" in (snapshot.text(path) or "")
    ]
    if exposed:
        return "warning", f"git does not ignore the private key {listed(exposed)}; move it out"
    if key := keys.signing_key(None):
        return "ok", f"{keys.KEY_VARIABLE} holds key {keys.key_id(key.public_key())[:16]}"
    return "ok", f"{keys.KEY_VARIABLE} is not set"
