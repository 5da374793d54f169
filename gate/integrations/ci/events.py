"""The event that started a job, on GitHub Actions or GitLab CI."""

import json
import os
import re
from dataclasses import dataclass
from typing import Any, Literal

from gate.git.ranges import is_null
from gate.support.errors import GateError
from gate.support.text import decode

GIVE_SINCE = "give the branch that the change is for, as in --since origin/main"


class NoChangeError(GateError):
    """The event is of a kind that names no change, such as a schedule."""


@dataclass(frozen=True)
class Event:
    """The change that a CI service asks about.

    A `proposal` names its target's tip; a `step` names the very commit that it builds on.
    """

    kind: Literal["proposal", "step", "push"]
    base: str | None
    head: str | None  # None for the commit that is checked out
    branch: str | None
    target: str | None  # the branch that the change is for
    default_branch: str | None
    trial_merge: str | None = None  # the commit in which the service merged a proposal
    forced: bool = False


def present() -> Event:
    if name := os.environ.get("GITHUB_EVENT_NAME"):
        return _github(name, github_payload())
    if os.environ.get("GITLAB_CI") or os.environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA"):
        return _gitlab()
    raise GateError(f"`ci` found no GitHub or GitLab event here; {GIVE_SINCE}")


def branch() -> str | None:
    """The branch under test, which a runner's detached checkout does not show."""
    names = ("GITHUB_HEAD_REF", "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", "CI_COMMIT_BRANCH")
    return _first(*names) or _branch(os.environ.get("GITHUB_REF"))


def description() -> str | None:
    """The body of the pull or merge request under test, if this job is for one."""
    if os.environ.get("CI_MERGE_REQUEST_IID") or _first("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"):
        body = os.environ.get("CI_MERGE_REQUEST_DESCRIPTION", "")
        is_cut = os.environ.get("CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED") == "true"
        return body.rpartition("\n")[0] if is_cut else body  # half a name may be another spec's
    if os.environ.get("GITHUB_EVENT_NAME", "").startswith("pull_request"):
        is_here = os.path.isfile(os.environ.get("GITHUB_EVENT_PATH", ""))  # a container may lack it
        return (is_here and text(github_payload(), "pull_request.body")) or ""
    return None


def actor() -> str | None:
    return _first("GITHUB_TRIGGERING_ACTOR", "GITHUB_ACTOR", "GITLAB_USER_LOGIN")


def run_url() -> str | None:
    server, name, run = (_first(f"GITHUB_{key}") for key in ("SERVER_URL", "REPOSITORY", "RUN_ID"))
    return f"{server}/{name}/actions/runs/{run}" if server and name and run else None


def github_payload() -> dict[str, Any]:
    path = os.environ.get("GITHUB_EVENT_PATH")
    if not path:
        raise GateError(f"GITHUB_EVENT_PATH is not set; {GIVE_SINCE}")
    try:
        with open(path, "rb") as file:
            payload = json.loads(decode(file.read()))
    except (OSError, ValueError, RecursionError) as error:
        raise GateError(f"cannot read the event in {path}: {error}; {GIVE_SINCE}") from error
    if not isinstance(payload, dict):
        raise GateError(f"the event in {path} is not a JSON object; {GIVE_SINCE}")
    return payload


def field(data: Any, place: str) -> Any:
    """The value at a dotted place in some JSON, or None."""
    for key in place.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def text(data: Any, place: str) -> str | None:
    value = field(data, place)
    return value if isinstance(value, str) and value else None


def commit_id(value: str | None) -> str | None:
    """What an event names goes to git, so it must be an id and nothing else."""
    if not value or is_null(value):
        return None
    if not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", value):
        raise GateError(f"the event names `{value[:80]}`, which is not a commit id; {GIVE_SINCE}")
    return value


def _github(name: str, payload: dict[str, Any]) -> Event:
    default = text(payload, "repository.default_branch")
    if name.startswith("pull_request"):
        pull = payload.get("pull_request")
        head = commit_id(text(pull, "head.sha"))
        is_checked_out = name != "pull_request_target"
        if head is None and not is_checked_out:
            raise GateError(f"the event names no head commit; {GIVE_SINCE}")
        return Event(
            "proposal",
            commit_id(text(pull, "base.sha")),
            head,
            text(pull, "head.ref") or branch(),
            text(pull, "base.ref") or _first("GITHUB_BASE_REF"),
            default,
            _first("GITHUB_SHA") if is_checked_out else None,
        )
    if name == "merge_group":
        group = payload.get("merge_group")
        base, head = (commit_id(text(group, key)) for key in ("base_sha", "head_sha"))
        return Event("step", base, head, None, _branch(text(group, "base_ref")), default)
    if name == "push":
        if payload.get("deleted"):
            raise GateError("this push deletes a branch, and has nothing to audit; skip the job")
        before, after = (commit_id(text(payload, key)) for key in ("before", "after"))
        if "before" not in payload:
            raise GateError(f"the event does not say what was pushed; {GIVE_SINCE}")
        pushed = _branch(text(payload, "ref") or os.environ.get("GITHUB_REF"))
        is_forced = bool(payload.get("forced"))
        return Event("push", before, after, pushed, pushed, default, forced=is_forced)
    raise NoChangeError(f"a `{name}` event names no change to audit; {GIVE_SINCE}")


def _gitlab() -> Event:
    head, default = commit_id(_first("CI_COMMIT_SHA")), _first("CI_DEFAULT_BRANCH")
    target = _first("CI_MERGE_REQUEST_TARGET_BRANCH_NAME")
    # The first is set only where the pipeline tests a merged result.
    base = _first("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_DIFF_BASE_SHA")
    if base or target:
        return Event(
            "step" if base else "proposal", commit_id(base), head, branch(), target, default
        )
    if _first("CI_PIPELINE_SOURCE") == "push":
        before = commit_id(_first("CI_COMMIT_BEFORE_SHA"))
        # GitLab does not say whether a push was forced.
        return Event("push", before, head, branch(), branch(), default, forced=True)
    raise GateError(f"this pipeline is not for a merge request or a push; {GIVE_SINCE}")


def _first(*variables: str) -> str | None:
    return next(filter(None, map(os.environ.get, variables)), None)


def _branch(ref: str | None) -> str | None:
    return ref.removeprefix("refs/heads/") if ref and ref.startswith("refs/heads/") else None
