"""Whether a maintainer's label overrides the audit of a pull request's present head."""

from datetime import datetime, timedelta
from typing import Any

from gate.integrations.action.api import Api
from gate.integrations.action.people import People
from gate.integrations.action.pulls import Pull
from gate.integrations.ci.events import text
from gate.model import Override

_EARLIEST, _LATEST = timedelta(seconds=-5), timedelta(minutes=5)
_AT_ONCE = timedelta(seconds=30)  # as when a pull request is opened with the label


def from_label(api: Api, people: People, pull: Pull, label: str) -> Override | str | None:
    """The override; or why a label that is there does not count; or None.

    Of a merged pull request, the labels that it had at its merge count.
    """
    is_there = label.lower() in pull.labels
    if not (label and (is_there or pull.merged_at)):
        return None
    changes = [
        event
        for event in api.each(f"issues/{pull.number}/events")
        if text(event, "event") in ("labeled", "unlabeled")
        and (text(event, "label.name") or "").lower() == label.lower()
        and pull.was_open_at(_time(event))
    ]
    last = max(reversed(changes), key=_time, default=None)
    if pull.merged_at and text(last, "event") != "labeled":
        return "it was added after the merge" if is_there else None
    person = text(last, "actor.login") if text(last, "event") == "labeled" else None
    if person is None:
        return "GitHub does not say who added it"
    if not people.may(person, "maintain"):
        return f"`{person}` added it, and is not a maintainer"
    # The label outlives a push. The run that adding it started shows which commit it was for.
    runs = api.each("actions/runs", "workflow_runs", head_sha=pull.head, event="pull_request")
    delays = sorted((_time(run) - _time(last), text(run, "actor.login") == person) for run in runs)
    is_started = any(is_theirs and _EARLIEST <= delay <= _LATEST for delay, is_theirs in delays)
    first, is_theirs = delays[0] if delays else (_LATEST, False)
    if not (is_started and first <= (_AT_ONCE if is_theirs else timedelta())):
        return "it was added for another commit; remove it, and add it again"
    return Override(f"the label {label} on pull request #{pull.number}", person)


def _time(item: Any) -> datetime:
    return datetime.fromisoformat(text(item, "created_at") or "1970-01-01T00:00:00Z")
