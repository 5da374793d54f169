"""GitLab pipelines, with their local includes and templates."""

from collections.abc import Iterator
from typing import Any

from gate.audit.guards.formats.documents import Documents
from gate.audit.guards.runs.conditions import can_hold
from gate.audit.guards.runs.step import (
    CI,
    ON_DEMAND,
    ON_EVERY_CHANGE,
    Entry,
    Mask,
    Step,
    Trigger,
    members,
    strings,
    table,
    text,
    variables,
)
from gate.support import paths

FILE = ".gitlab-ci.yml"
_NOT_JOBS = {"default", "include", "stages", "variables", "workflow"}
_NOT_BY_ITSELF = ("manual", "never", "on_failure")
_NOT_FOR_CHANGES = {"tags", "schedules", "web", "triggers", "api"}


def entries(documents: Documents) -> Iterator[Entry]:
    jobs: dict[str, dict[str, Any]] = {}
    homes: dict[str, str] = {}
    pending, seen = [FILE], {FILE}
    while pending:
        path = pending.pop(0)
        data = table(documents.data(path))
        for name, job in data.items():
            jobs[name] = table(job) | jobs.get(name, {})
            homes.setdefault(name, path)
        for each in members(data.get("include")):
            local = text(each) or text(table(each).get("local"))
            if not local or "//" in local or "*" in local:
                name = " ".join(strings(list(table(each).values()))) or local
                yield Entry(CI, path, "include", [Step(path, uses=name)])
            elif (included := paths.as_typed(local)) not in seen:
                seen.add(included)
                pending.append(included)
    pipeline = _mask(jobs.get("workflow", {}), FILE)
    for name, path in homes.items():
        if name not in _NOT_JOBS and not name.startswith("."):
            job = jobs.get("default", {}) | _extended(jobs, name)
            environment = variables(jobs.get("variables")) | variables(job.get("variables"))
            script = "\n".join(strings(job.get("before_script")) + strings(job.get("script")))
            mask = pipeline or _mask(job, path)
            step = Step(path, script, pipefail=True, mask=mask, environment=environment)
            yield Entry(CI, path, name, [step], _trigger(job))


def _extended(jobs: dict[str, dict[str, Any]], name: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    pending, seen = [name], set()
    while pending:
        each = pending.pop()
        if each not in seen:
            seen.add(each)
            found = jobs.get(each, {}) | found
            pending += strings(jobs.get(each, {}).get("extends"))
    return found


def _mask(job: dict[str, Any], path: str) -> Mask | None:
    """Why no way of adding the job starts it by itself, with its failure counted."""
    reasons = []
    for rule in map(table, members(job.get("rules")) or [{}]):
        own = job | rule
        if (when := text(own.get("when"))) in _NOT_BY_ITSELF:
            reasons.append(Mask(f"`when: {when}` keeps it from running", path, (f"when: {when}",)))
        elif text(own.get("allow_failure")).lower() == "true" or "1" in _allowed_codes(own):
            reasons.append(Mask("`allow_failure` hides its failure", path, ("allow_failure",)))
        else:
            return None
        if not {"if", "changes", "exists"} & set(rule):
            break
    return reasons[-1]


def _allowed_codes(job: dict[str, Any]) -> list[str]:
    return strings(table(job.get("allow_failure")).get("exit_codes"))


def _trigger(job: dict[str, Any]) -> Trigger:
    only = strings(table(job.get("only")).get("refs") or job.get("only"))
    if only and _NOT_FOR_CHANGES.issuperset(only):
        return Trigger(ON_DEMAND, f"`{', '.join(only)}`")
    rules = [table(rule) for rule in members(job.get("rules"))]
    conditions = [text(rule.get("if")) for rule in rules if rule.get("when") != "never"]
    events = ("push", "merge_request_event")
    if conditions and not any(can_hold(each, event) for each in conditions for event in events):
        return Trigger(ON_DEMAND, f"`{conditions[0]}`")
    return Trigger(ON_EVERY_CHANGE, "every change")
