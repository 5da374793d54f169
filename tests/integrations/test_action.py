"""What the action runs, in each mode, on a depth-1 checkout and against a stand-in for GitHub."""

import base64
import hashlib
import json
import re
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from gate.integrations.action import api
from gate.integrations.action.__main__ import main
from tests.harness import in_process
from tests.harness.bundles import statement_of
from tests.harness.github import TOKEN, GitHub, serving
from tests.harness.repo import ENVIRONMENT, SPEC, spec

pytestmark = pytest.mark.thorough

BRANCH = "001-task"
NAMES = count()
NOW = 1_800_000_000


@pytest.fixture
def github(monkeypatch):
    """The action's waits take no time: they move its clock on."""
    stand_in = GitHub()
    monkeypatch.setattr(api, "sleep", lambda seconds: stand_in.pauses.append(seconds))
    monkeypatch.setattr(api, "time", lambda: NOW + sum(stand_in.pauses))
    with serving(stand_in.respond) as stand_in.url:
        yield stand_in


@pytest.fixture
def origin(repo):
    repo.commit({"a.py": "x = 1\n", "b.py": "y = 1\n", SPEC: spec("touches: [a.py]")})
    repo.gate("evidence", "keygen", "../ci")
    return repo


def pull(origin, branch=BRANCH, number=1, target="main"):
    head = {"sha": origin.id(branch), "ref": branch, "label": f"fork:{branch}"}
    return {"number": number, "head": head, "base": {"ref": target}, "labels": []}


def propose(origin, github, files):
    origin.git("switch", "-qC", BRANCH, BRANCH if github.pulls else "main")
    origin.commit(files)
    origin.propose(BRANCH)
    github.pulls[:] = [pull(origin) | {"labels": github.pulls[0]["labels"] if github.pulls else []}]


def act(
    origin, github, event, payload, ref="main", prepare=None, env=None, own_process=False, **inputs
):
    runner = origin.checkout(ref, f"runner{next(NAMES)}")
    if prepare:
        prepare(runner)
    files = {name: Path(f"{runner.path}.{name}") for name in ("event", "output", "summary")}
    files["event"].write_text(json.dumps({"repository": {"default_branch": "main"}, **payload}))
    files["output"].touch()
    key = (origin.path.parent / "ci.key").read_text()
    environment = {
        "GITHUB_EVENT_NAME": event,
        "GITHUB_EVENT_PATH": str(files["event"]),
        "GITHUB_OUTPUT": str(files["output"]),
        "GITHUB_STEP_SUMMARY": str(files["summary"]),
        "GITHUB_API_URL": github.url,
        "GITHUB_SERVER_URL": github.url,
        "GITHUB_REPOSITORY": "acme/shop",
        "GITHUB_RUN_ID": "7",
        "RUNNER_TEMP": str(origin.path.parent),
        "GATE_SIGNING_KEY": key,
        **{f"GATE_INPUT_{k.upper()}": v for k, v in {"token": TOKEN, **inputs}.items()},
        **(env or {}),
    }
    if own_process:
        done = runner.run(sys.executable, "-I", "-m", "gate.integrations.action", env=environment)
    else:
        done = in_process.run(["action"], runner.path, ENVIRONMENT | environment, main=main)
    log = done.stdout + done.stderr
    assert "gate itself failed" not in log and "Traceback" not in log, log
    assert TOKEN not in log and key.split()[3] not in log
    outputs = dict(re.findall(r"(\w+)<<\w+\n(.*)\n", files["output"].read_text()))
    return SimpleNamespace(status=done.returncode, log=log, runner=runner, **outputs, **files)


def trusted(origin, github, branch=BRANCH, event="pull_request", head=None, **inputs):
    started = {
        "event": event,
        "conclusion": "success",  # what the pull request's own run says, which must not count
        "head_sha": head or origin.id(branch),
        "head_branch": branch,
        "head_repository": {"owner": {"login": "fork"}},
        "pull_requests": [],
    }
    return act(origin, github, "workflow_run", {"workflow_run": started}, mode="trusted", **inputs)


def states(github):
    return [status["state"] for status in github.statuses]


def test_check_mode_gives_annotations_a_summary_and_files(origin, github):
    propose(
        origin, github, {"a.py": "x = 2\n", "b.py": b"\ny = 2\n", "gate/__init__.py": "1 / 0\n"}
    )
    event = {"pull_request": github.pulls[0]}
    run = act(
        origin, github, "pull_request", event, "refs/pull/1/merge", own_process=True, since="HEAD"
    )
    assert (run.status, run.verdict, run.passed) == (1, "broken", "false")
    assert "::error file=b.py,line=2,title=gate file-out-of-scope::" in run.log
    assert "gate: broken" in run.summary.read_text("utf-8")
    assert json.loads(Path(run.sarif).read_text())["runs"][0]["results"]
    assert 'id="verdict">Broken' in Path(run.html).read_text("utf-8")
    statement = statement_of(Path(run.bundle))
    digest = hashlib.sha256(Path(run.report).read_bytes()).hexdigest()
    assert statement["subject"][1]["digest"] == {"sha256": digest}
    assert statement["predicate"] == json.loads(Path(run.predicate).read_text())
    verify = ("evidence", "verify", run.bundle, "--key", "../ci.pub", "--replay", "--any-verdict")
    assert origin.gate(*verify).returncode == 0
    assert github.credentials == [] and run.runner.git("status", "--porcelain") == ""


def test_bad_inputs_and_a_missing_base_are_status_2(origin, github):
    for inputs, words in (
        ({"mode": "trust"}, "use check, trusted or seal"),
        ({"strict": "yes"}, "true or false"),
        ({"mode": "trusted"}, "workflow_run"),
        ({"since": "$(touch x)"}, "unknown revision"),
    ):
        run = act(origin, github, "schedule", {}, **inputs)
        assert run.status == 2 and words in run.log and run.output.read_text() == ""


def test_the_token_is_sent_once_and_only_to_github(origin, github):
    def to(url):
        def prepare(runner):
            runner.git("remote", "set-url", "origin", f"{url}/acme/shop")
            runner.git("config", f"http.{github.url}/.extraheader", "Authorization: left over")

        event = {"ref": "refs/heads/main", "before": "1" * 40, "after": origin.id()}
        assert act(origin, github, "push", event, prepare=prepare).status == 2

    to(github.url)
    secret = base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()
    assert github.credentials == [[f"Basic {secret}"]]
    other = GitHub()
    with serving(other.respond) as url:
        to(url)
    assert other.credentials == [None]


def test_trusted_mode_posts_its_own_verdict_and_keeps_one_comment(origin, github):
    person = {"type": "User", "login": "visitor"}
    github.comments += [{"id": n, "body": "<!-- gate --> held", "user": person} for n in range(5)]
    propose(origin, github, {"a.py": "x = 2\n", "b.py": "y = 2\n", "gate.toml": "allow = ['**']\n"})
    run = trusted(origin, github)
    assert (run.status, run.verdict, states(github)) == (0, "broken", ["pending", "failure"])
    assert github.statuses[-1]["commit"] == origin.id(BRANCH)
    assert github.statuses[-1]["context"] == "gate/trusted (main)"
    assert run.runner.id() == origin.id("main") and not (run.runner.path / "gate.toml").exists()
    assert "file-out-of-scope" in github.comments[5]["body"]
    propose(origin, github, {"b.py": "y = 1\n", "gate.toml": None})
    github.failures = {"POST statuses": [502], "GET issues": [429]}
    run = trusted(origin, github)
    assert states(github)[2:] == ["pending", "success"]
    assert len(github.comments) == 6 and "gate: held" in github.comments[5]["body"]
    assert {comment["body"] for comment in github.comments[:5]} == {"<!-- gate --> held"}
    assert origin.gate("evidence", "verify", run.bundle, "--key", "../ci.pub").returncode == 0


def test_trusted_mode_never_passes_what_it_could_not_audit(origin, github):
    propose(origin, github, {"a.py": "x = 2\n"})
    outdated = trusted(origin, github, head=origin.id("main"))
    assert (outdated.status, states(github)) == (0, []) and "audited nothing" in outdated.log
    origin.git("switch", "-q", "main")
    origin.commit({"a.py": "x = 3\n"})
    conflicted = trusted(origin, github)
    assert (conflicted.status, states(github)) == (2, ["pending", "error"])
    assert "resolve any conflict" in conflicted.log


def test_trouble_with_the_api(origin, github):
    propose(origin, github, {"a.py": "x = 2\n"})
    github.failures = {"POST statuses": [403]}
    refused = trusted(origin, github)
    assert refused.status == 2 and "403 (Trouble); check the job's `permissions`" in refused.log
    github.failures = {"POST issues": [502]}
    uncommented = trusted(origin, github)
    assert (uncommented.status, states(github)[-1], github.comments) == (0, "success", [])
    assert "::warning" in uncommented.log
    github.comments += [{"id": n, "body": ""} for n in range(3)]
    other = GitHub()
    with serving(other.respond) as github.next_page_url:
        assert "on another server" in trusted(origin, github).log
    assert other.credentials == []


def test_a_label_overrides_only_from_a_maintainer_and_for_the_commit_that_they_saw(origin, github):
    def label(login, time):
        done = {"actor": {"login": login}, "created_at": f"2026-01-01T{time}:00Z"}
        github.events.append(done | {"event": "labeled", "label": {"name": "urgent"}})
        github.runs.append(done | {"head_sha": origin.id(BRANCH)})
        github.pulls[0]["labels"] = [{"name": "urgent"}]

    def state():
        run = trusted(origin, github, override_label="urgent")
        return states(github)[-1], json.loads(Path(run.predicate).read_text())["override"]

    github.roles = {"helper": "triage", "owner": "maintain"}
    github.events += [{"event": "assigned"}] * 3
    propose(origin, github, {"b.py": "y = 2\n"})
    label("helper", "10:00")
    assert state() == ("failure", None) and "not a maintainer" in github.comments[0]["body"]
    label("owner", "11:00")
    assert state() == ("success", {"by": "owner", "reason": "the label urgent on pull request #1"})
    event = {"pull_request": github.pulls[0]}
    plain = act(origin, github, "pull_request", event, "refs/pull/1/merge", override_label="urgent")
    assert plain.status == 1
    propose(origin, github, {"b.py": "y = 3\n"})
    for login, minute in (("visitor", 1), ("owner", 3)):  # the push, and then an edit of the title
        started = {"actor": {"login": login}, "created_at": f"2026-01-01T11:0{minute}:00Z"}
        github.runs.append(started | {"head_sha": origin.id(BRANCH)})
    assert state() == ("failure", None) and "another commit" in github.comments[0]["body"]


def test_a_queued_pull_request_is_judged_under_its_own_branchs_spec(origin, github):
    propose(origin, github, {"b.py": "y = 2\n"})
    queue = f"gh-readonly-queue/main/pr-1-{origin.id('main')}"
    origin.git("branch", queue, "refs/pull/1/merge")
    trusted(origin, github, queue, "merge_group")
    assert (states(github)[-1], github.statuses[-1]["commit"]) == ("failure", origin.id(queue))
    group = {"base_sha": origin.id("main"), "head_sha": origin.id(queue)}
    env = {"GITHUB_REF": f"refs/heads/{queue}"}
    assert act(origin, github, "merge_group", {"merge_group": group}, queue, env=env).status == 1


def test_seal_mode_covers_each_landing_under_its_pull_requests_spec(origin, github):
    def land(commits, branch):
        merged = pull(origin, "main", len(github.landed)) | {"merged_at": "2026-01-01T00:00:00Z"}
        merged["head"]["ref"] = branch
        github.landed |= {commit: [merged] for commit in commits}

    start = origin.id()
    land([origin.commit({"a.py": f"x = {n}\n"}) for n in (2, 3)], BRANCH)  # rebased
    origin.commit({"c.py": "z = 1\n"})  # pushed directly
    land([origin.commit({"b.py": "y = 2\n"})], f"{BRANCH}-more")  # squashed, with creep
    event = {"ref": "refs/heads/main", "before": start, "after": origin.id()}
    run = act(origin, github, "push", event, mode="seal")
    assert (run.status, run.verdict) == (1, "broken"), run.log
    coverage = ("evidence", "coverage", f"{start}..main", "--key", "../ci.pub", "--replay")
    rows = json.loads(origin.gate(*coverage, "--format", "json").stdout)["commits"]
    assert [row["status"] for row in rows] == ["failed", "covered", "covered", "covered"]
    assert rows[3]["step_end"] == rows[2]["commit"]


def test_a_body_and_a_squashed_branch_count_in_the_trusted_job_and_the_seal(origin, github):
    start, second = origin.id(), ".gate/tasks/002-more/spec.md"
    origin.git("switch", "-qc", "patch-1")
    origin.commit({second: spec("touches: [a.py]")})
    origin.commit({second: spec("touches: [a.py, '*.md']"), "a.py": "x = 2\n", "c.md": ""})
    origin.propose("patch-1")
    github.pulls[:] = [pull(origin, "patch-1") | {"body": "Spec: 001-task"}]
    checked = trusted(origin, github, "patch-1")
    origin.git("merge", "-q", "--squash", "patch-1")
    origin.git("commit", "-qm", "Squashed")
    origin.git("update-ref", "refs/pull/1/head", "patch-1")
    origin.git("branch", "-qD", "patch-1")
    github.landed[origin.id()] = [github.pulls[0] | {"merged_at": "2026-01-01T00:00:00Z"}]
    event = {"ref": "refs/heads/main", "before": start, "after": origin.id()}
    for run in (checked, act(origin, github, "push", event, mode="seal")):
        report = json.loads(Path(run.report).read_text())
        assert report["specs"][0] == {"path": SPEC, "reason": "the pull request names it"}
        assert "after the work began" in run.log
    coverage = ("evidence", "coverage", f"{start}..main", "--key", "../ci.pub", "--replay")
    assert origin.gate(*coverage).returncode == 0
