"""The trusted job, on GitHub as its documentation has it."""

import json
import shutil
from pathlib import Path

import pytest

from gate.integrations.action.api import Api
from tests.harness.github import TOKEN
from tests.harness.repo import ENVIRONMENT, posix_only
from tests.integrations.test_action import (
    BRANCH,
    NOW,
    act,
    github,
    origin,
    propose,
    pull,
    states,
    trusted,
)

pytestmark = pytest.mark.thorough

__all__ = ["github", "origin"]

LIMITED = {"X-RateLimit-Remaining": 0}


def predicate(run):
    return json.loads(Path(run.predicate).read_text())


def stack(origin, github, *layers):
    """Each layer is a branch and its files. GitHub merges each onto the merge below it."""
    target = onto = "main"
    for number, (branch, files) in enumerate(layers, 1):
        origin.git("switch", "-qc", branch, target)
        origin.commit(files)
        origin.git("branch", "-f", "onto", onto)
        onto = origin.propose(branch, number, "onto")
        origin.git("switch", "-q", "main")
        layer = pull(origin, branch, number, target) | {"stack": {"base": {"ref": "main"}}}
        layer["head"]["label"] = f"acme:{branch}"
        github.pulls.append(layer)
        target = branch


def top(origin, github):
    head = github.pulls[-1]["head"]
    started = {"event": "pull_request", "head_sha": head["sha"], "head_branch": head["ref"]}
    started["head_repository"] = {"owner": {"login": "acme"}}
    return act(origin, github, "workflow_run", {"workflow_run": started}, mode="trusted")


def test_a_stacked_pull_request_gets_the_status_that_its_trunk_requires(origin, github):
    stack(origin, github, (BRANCH, {"a.py": "x = 2\n"}), ("upper", {"c.py": "z = 1\n"}))
    run = top(origin, github)
    assert [(s["context"], s["state"], s["commit"]) for s in github.statuses[1:]] == [
        ("gate/trusted (main)", "success", origin.id("upper"))
    ], run.log
    assert predicate(run)["report"]["base"]["commit"] == origin.id("refs/pull/1/merge")
    origin.commit({"d.py": ""})  # both of GitHub's merges are now stale
    report = predicate(top(origin, github))["report"]
    assert states(github)[-1] == "success"
    assert {change["path"] for change in report["changes"]} == {"c.py"}
    del github.pulls[0]
    assert "no open pull request from 001-task" in top(origin, github).log
    assert states(github)[-1] == "error"


def test_a_stacks_status_answers_for_the_layers_below(origin, github):
    stack(origin, github, (BRANCH, {"b.py": "y = 2\n"}), ("upper", {"c.py": "z = 1\n"}))
    top(origin, github)
    assert states(github) == ["pending", "failure"]
    assert github.statuses[-1]["description"].startswith("#1, below it in the stack, fails")


def test_a_branch_on_another_that_is_no_stack_gets_no_status_for_the_trunk(origin, github):
    stack(origin, github, (BRANCH, {"b.py": "y = 2\n"}), ("upper", {"c.py": "z = 1\n"}))
    github.pulls[1]["stack"] = None
    run = top(origin, github)
    assert github.statuses[-1]["context"] == f"gate/trusted ({BRANCH})"
    assert run.status == 0, run.log


def test_a_stale_trial_merge_is_never_signed(origin, github):
    propose(origin, github, {"c.py": "from b import y\n"})
    origin.git("branch", "-m", BRANCH, "free")
    github.pulls[:] = [pull(origin, "free")]
    fresh = predicate(trusted(origin, github, "free"))["report"]
    assert fresh["head"]["commit"] == origin.id("refs/pull/1/merge")
    origin.commit({"b.py": "w = 1\n"})  # GitHub does not merge again for this
    run = trusted(origin, github, "free")
    assert states(github)[1::2] == ["success", "failure"] and "dangling-reference" in run.log
    report = predicate(run)["report"]
    origin.propose("free")
    assert report["base"]["commit"] == origin.id("main")
    assert report["head"]["tree"] == origin.id("refs/pull/1/merge^{tree}")
    verify = ("evidence", "verify", run.bundle, "--key", "../ci.pub", "--replay", "--any-verdict")
    assert origin.gate(*verify).returncode == 0


@posix_only
def test_a_git_that_cannot_merge_signs_nothing_stale(origin, github, tmp_path):
    propose(origin, github, {"a.py": "x = 2\n"})
    origin.commit({"c.py": ""})
    refusal = 'case " $* " in *" merge-tree "*) echo usage >&2; exit 129;; esac'
    origin.write({"../old/git": f'#!/bin/sh\n{refusal}\nexec "{shutil.which("git")}" "$@"\n'})
    (tmp_path / "old/git").chmod(0o755)
    run = trusted(origin, github, env={"PATH": f"{tmp_path / 'old'}:{ENVIRONMENT['PATH']}"})
    assert states(github) == ["pending", "error"] and "git 2.38 or later" in run.log
    assert run.output.read_text() == ""


@pytest.mark.parametrize("merge", ["of an older head", "into a laxer branch", "absent"])
def test_the_present_head_is_judged_under_the_present_target(origin, github, merge):
    propose(origin, github, {"a.py": "x = 2\n"})
    origin.git("switch", "-q", BRANCH)
    origin.commit({"b.py": "y = 2\n"})
    origin.git("switch", "-qc", "lax", "main")
    origin.commit({"gate.toml": "allow = ['**']\n"})
    if merge == "into a laxer branch":
        origin.propose(BRANCH, target="lax")
    elif merge == "absent":
        origin.git("update-ref", "-d", "refs/pull/1/merge")
    github.pulls[:] = [pull(origin)]
    assert "file-out-of-scope" in trusted(origin, github).log and states(github)[-1] == "failure"


def test_the_bundle_names_the_run_and_the_pull_request_and_no_approver_yet(origin, github):
    propose(origin, github, {"a.py": "x = 2\n"})
    github.pulls[0] |= {"title": "Two", "html_url": "https://x.test/1", "user": {"login": "ann"}}
    workflow = "acme/shop/.github/workflows/gate.yml@refs/heads/main"
    env = {"GITHUB_WORKFLOW_REF": workflow, "GITHUB_RUN_ATTEMPT": "2", "GITHUB_ACTOR": "ann"}
    event = {"pull_request": github.pulls[0]}
    for name, run in (
        ("workflow_run", trusted(origin, github, env=env)),
        ("pull_request", act(origin, github, "pull_request", event, "refs/pull/1/merge", env=env)),
    ):
        source = predicate(run)["provenance"]
        url = f"{github.url}/acme/shop/actions/runs/7/attempts/2"
        assert source["run"] == {"url": url, "workflow": workflow, "event": name, "actor": "ann"}
        assert source["pull_request"] == {
            "number": 1,
            "url": "https://x.test/1",
            "title": "Two",
            "author": "ann",
            "head": origin.id(BRANCH),
            "contributors": [],
            "approvers": None,
            "merger": None,
        }


def test_a_key_that_is_asked_for_and_empty_is_a_failure(origin, github):
    propose(origin, github, {"a.py": "x = 2\n"})
    for mode in ("check", "trusted", "seal"):
        run = act(origin, github, "push", {}, mode=mode, env={"GATE_SIGNING_KEY": " \n"})
        assert run.status == 2 and "`signing-key` is empty" in run.log
    ci = ("ci", "--since", "main", "--head", BRANCH, "--bundle", "../b.json")
    assert "set, and empty" in origin.refusal(*ci, env={"GATE_SIGNING_KEY": ""})
    unsigned = trusted(origin, github, env={"GATE_SIGNING_KEY": "none"})
    assert json.loads(Path(unsigned.bundle).read_text())["signatures"] == []


def test_rate_limits_are_waited_out(origin, github):
    propose(origin, github, {"a.py": "x = 2\n"})
    secondary = (403, {}, "You have exceeded a secondary rate limit.")
    github.failures = {
        "GET pulls": [(403, LIMITED | {"X-RateLimit-Reset": NOW + 99})],
        "POST statuses": [secondary, (429, {})],
        "POST issues": [(403, {"Retry-After": 7})],
    }
    assert trusted(origin, github).status == 0
    assert github.pauses == [100, 60, 120, 7]
    assert states(github) == ["pending", "success"] and len(github.comments) == 1


def test_the_last_request_of_a_budget_delays_the_next(github):
    github.failures = {"GET first": [(200, LIMITED | {"X-RateLimit-Reset": NOW + 9})]}
    client = Api(github.url, "acme/shop", TOKEN)
    client.get("first")
    assert github.pauses == []
    assert list(client.each("activity")) == [] and github.pauses == [10]


@pytest.mark.parametrize(("extends", "state"), [("maintain", "success"), ("write", "failure")])
def test_a_custom_role_counts_by_its_permissions(origin, github, extends, state):
    github.roles, github.custom_roles = {"ann": "release-lead"}, {"release-lead": extends}
    propose(origin, github, {"b.py": "y = 2\n"})
    done = {"actor": {"login": "ann"}, "created_at": "2026-01-01T10:00:00Z"}
    github.events.append(done | {"event": "labeled", "label": {"name": "urgent"}})
    github.runs.append(done | {"head_sha": origin.id(BRANCH)})
    github.pulls[0]["labels"] = [{"name": "urgent"}]
    trusted(origin, github, override_label="urgent")
    assert states(github)[-1] == state


def test_a_container_job_on_enterprise_server(origin, github, tmp_path):
    """The checkout is another user's, and the API is below a path of the server."""
    propose(origin, github, {"a.py": "x = 2\n"})
    github.comments += [{"id": n, "body": ""} for n in range(3)]
    config = tmp_path / 'the "user\'s" config'
    listing = f"[safe]\ndirectory = {origin.path}\ndirectory = {origin.path}/.git\n"
    config.write_text(listing)
    env = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_GLOBAL": str(config)}
    env["GITHUB_API_URL"] = f"{github.url}/api/v3"
    elsewhere = trusted(origin, github, env=env | {"GITHUB_WORKSPACE": str(origin.path)})
    assert elsewhere.status == 2 and "safe.directory" in elsewhere.log
    run = trusted(origin, github, env=env | {"GITHUB_WORKSPACE": str(tmp_path)})
    assert (run.status, states(github)[-1], len(github.comments)) == (0, "success", 4), run.log
    assert config.read_text() == listing
