"""The steps of a repository's GitHub workflows that use gate's action, and how each is set up."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

import yaml

from gate.git.snapshot import Snapshot
from gate.integrations.ci.events import field, text

_WORKFLOW = re.compile(r"\.github/workflows/[^/]+\.ya?ml")
_GATE = re.compile(r"/gate(?:@|$)")
_RUNS_CI = re.compile(r"(?<![\w-])gate\s+ci\b")


class Use(NamedTuple):
    """One step that runs gate, with what it has from its job and its workflow."""

    path: str
    workflow: str  # the name by which `workflow_run` knows it
    mode: str
    events: Mapping[str, Any]
    inputs: Mapping[str, Any]
    permissions: Any
    has_environment: bool

    def may(self, scope: str, level: str) -> bool:
        """Without `permissions`, it is the repository's settings that say."""
        given = self.permissions
        if given is None:
            return True
        granted = given.get(scope) if isinstance(given, dict) else str(given).removesuffix("-all")
        return granted in (level, "write")

    def names(self, event: str, key: str, name: str) -> bool:
        """Whether an event starts it, and that event's filter lets a name through."""
        patterns = _as_list(field(self.events.get(event), key) or "*")
        return event in self.events and any(
            name == p.replace("\\", "") or fnmatchcase(name, p) for p in patterns
        )


def in_workflows(snapshot: Snapshot) -> list[Use]:
    paths = sorted(filter(_WORKFLOW.fullmatch, snapshot.entries))
    return [use for path in paths for use in _read(path, snapshot.text(path) or "")]


def _read(path: str, source: str) -> Iterator[Use]:
    try:
        document = yaml.load(source, yaml.BaseLoader)  # all is text, so `on` is not True
    except (yaml.YAMLError, RecursionError):
        return
    on, jobs = field(document, "on"), field(document, "jobs")
    events = on if isinstance(on, dict) else dict.fromkeys(_as_list(on))
    for job in jobs.values() if isinstance(jobs, dict) else ():
        steps = field(job, "steps")
        for step in steps if isinstance(steps, list) else ():
            action, mode = text(step, "uses") or "", text(step, "with.mode") or "check"
            # A copy of the action may have another name.
            is_copy = action and (text(step, "id") == "gate" or mode in ("trusted", "seal"))
            if is_copy or _GATE.search(action) or _RUNS_CI.search(text(step, "run") or ""):
                yield Use(
                    path,
                    text(document, "name") or path,
                    mode,
                    events,
                    inputs if isinstance(inputs := field(step, "with"), dict) else {},
                    job.get("permissions", document.get("permissions")),
                    bool(job.get("environment")),
                )


def _as_list(value: object) -> list[str]:
    return [
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)
    ]
