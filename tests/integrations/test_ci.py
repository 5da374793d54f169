"""`gate ci`: the range of each event, in full and shallow clones."""

import json

import pytest

from tests.harness.bundles import statement_of
from tests.harness.repo import SPEC, blocking, spec

ZEROS = "0" * 40
CREEP = [("file-out-of-scope", "b.py")]


def github(repo, name, **payload):
    path = repo.path.parent / "event.json"
    path.write_text(json.dumps({"repository": {"default_branch": "main"}, **payload}))
    return {"GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": str(path)}


def pull_request(repo, name="pull_request", head="001-task", target="main"):
    sides = {
        "base": {"sha": repo.id("start"), "ref": target},  # stale, as GitHub's can be
        "head": {"sha": repo.id(head), "ref": head},
    }
    return github(repo, name, pull_request=sides)


@pytest.fixture
def origin(repo):
    """A branch with creep, named for its spec, and a main that has moved on."""
    repo.commit({"a.py": "x = 1\n", "b.py": "y = 1\n", SPEC: spec("touches: [a.py]")})
    repo.git("tag", "start")
    repo.git("switch", "-qc", "001-task")
    repo.commit({"a.py": "x = 2\n"})
    repo.commit({"b.py": "y = 2\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"other.py": "z = 1\n"})
    return repo


def test_a_pull_request_at_depth_one_fetches_its_base_and_its_own_commits(origin):
    runner, env = origin.checkout(origin.propose("001-task")), pull_request(origin)
    assert "--fetch" in runner.refusal("ci", env=env)
    report = runner.report("ci", "--fetch", "--changed-only", env=env)
    assert (blocking(report), report["base"]["commit"]) == (CREEP, origin.id("main"))
    runner.git("cat-file", "-e", origin.id("001-task^"))
    full = origin.clone("full")
    full.git("fetch", "-q", "origin", "refs/pull/1/merge")
    full.git("checkout", "-q", "FETCH_HEAD")
    assert full.report("ci", "--fetch", env=env) == report
    assert full.git("rev-parse", "--is-shallow-repository") == "false"


@pytest.mark.parametrize(
    ("event", "ref"), [("pull_request", "001-task"), ("pull_request_target", "main")]
)
def test_a_pull_request_whose_merge_is_not_checked_out(origin, event, ref):
    origin.git("switch", "-q", "001-task")
    origin.git("merge", "-q", "--no-edit", "main")
    for _ in range(18):
        origin.commit()
    runner, env = origin.checkout(ref), pull_request(origin, event)
    assert "--fetch" in runner.refusal("ci", env=env)
    report = runner.report("ci", "--fetch", env=env)
    assert (blocking(report), report["head"]["commit"]) == (CREEP, origin.id("001-task"))


def test_a_pull_request_that_has_since_been_merged_is_still_audited(origin):
    origin.git("merge", "-q", "--no-edit", "001-task")
    clone = origin.clone("full", "-b", "001-task")
    assert blocking(clone.report("ci", env=pull_request(origin))) == CREEP


def test_a_stacked_pull_request_keeps_its_tasks_spec(repo):
    repo.commit({"a.py": "def f(): ...\n", "b.py": "y = 1\n"})
    repo.git("tag", "start")
    repo.git("switch", "-qc", "first")
    repo.commit({SPEC: spec("breaking_changes: {removed_symbols: [f]}"), "a.py": ""})
    repo.git("switch", "-qc", "second")
    repo.commit({"b.py": "y = 2\n"})
    runner = repo.checkout(repo.propose("second", target="first"))
    env = pull_request(repo, head="second", target="first")
    assert blocking(runner.report("ci", "--fetch", env=env)) == CREEP


def test_a_merge_group(origin):
    base = origin.id()
    origin.git("switch", "-qc", "queue")
    origin.git("merge", "-q", "-m", "Merge pull request #1 from acme/001-task", "001-task")
    group = {"base_sha": base, "head_sha": origin.id(), "base_ref": "refs/heads/main"}
    env = github(origin, "merge_group", merge_group=group)
    report = origin.checkout("queue").report("ci", "--fetch", env=env)
    assert (blocking(report), report["base"]["commit"]) == (CREEP, base)


@pytest.mark.parametrize(
    ("before", "base"), [("001-task^", "001-task^"), (ZEROS, "start"), ("1" * 40, "start")]
)
def test_a_push_to_a_branch(origin, before, base):
    pushed = {"before": origin.id(before), "after": origin.id("001-task")}
    env = github(origin, "push", ref="refs/heads/001-task", **pushed)
    runner = origin.checkout("001-task")
    assert "--fetch" in runner.refusal("ci", env=env)
    report = runner.report("ci", "--fetch", env=env)
    assert (blocking(report), report["base"]["commit"]) == (CREEP, origin.id(base))
    assert origin.clone("full").report("ci", env=env) == report


def test_a_push_to_the_default_branch(origin):
    before = origin.id()
    origin.commit({"a.py": "import b\n"})
    after = origin.commit({"b.py": "import a\n"})
    runner = origin.checkout("main")

    def push(before, **more):
        return github(origin, "push", ref="refs/heads/main", before=before, after=after, **more)

    for repo in (runner, origin):
        for old_tip, base in ((before, before), (ZEROS, None)):
            report = repo.report("ci", "--fetch", env=push(old_tip))
            assert (report["findings"][0]["rule"], report["base"]["commit"]) == ("new-cycle", base)
    forced = runner.report("ci", "--fetch", env=push(origin.id("001-task"), forced=True))
    assert forced["base"]["commit"] == origin.id("start")
    assert "could not be fetched" in runner.refusal("ci", "--fetch", env=push("1" * 40))


@pytest.mark.parametrize("is_merged_result", [False, True])
def test_a_gitlab_merge_request(origin, is_merged_result):
    ref = origin.propose("001-task") if is_merged_result else "001-task"
    env = {
        "GITLAB_CI": "true",
        "CI_COMMIT_SHA": origin.id(ref),
        "CI_DEFAULT_BRANCH": "main",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": origin.id("start"),
        "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": origin.id("main") if is_merged_result else "",
        "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME": "001-task",
        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main",
    }
    assert blocking(origin.checkout(ref).report("ci", "--fetch", env=env)) == CREEP


def test_since_serves_anywhere(origin):
    runner, env = origin.checkout("001-task"), {"GITHUB_HEAD_REF": "001-task"}
    assert blocking(runner.report("ci", "--since", "origin/main", "--fetch", env=env)) == CREEP


def test_an_event_that_names_no_range_is_never_a_pass(origin):
    assert "--since" in origin.refusal("ci")
    for name, payload in (
        ("schedule", {}),
        ("push", {}),
        ("push", {"before": "--upload-pack=touch x", "after": origin.id()}),
        ("merge_group", {"merge_group": []}),
        ("pull_request", {}),
        ("pull_request_target", {"pull_request": {"base": {"sha": origin.id()}}}),
    ):
        assert "--since" in origin.refusal("ci", env=github(origin, name, **payload))
    env = github(origin, "push")
    (origin.path.parent / "event.json").write_text("{")
    assert "cannot read the event" in origin.refusal("ci", env=env)


def test_all_specs_verifies_those_that_the_change_outdates(repo):
    specs = {
        SPEC: spec("touches: [{file: a.py, symbols: [f]}]"),
        ".gate/tasks/002-old/spec.md": spec("status: done\ntouches: [gone.py]"),
    }
    assert repo.audit(specs | {"a.py": "def f(): ...\n"}, {"a.py": ""}, "ci")["verdict"] == "held"
    assert blocking(repo.report("ci", "--since", "main", "--all-specs")) == [
        ("missing-symbol", SPEC)
    ]


def test_an_override_passes_and_the_bundle_keeps_the_truth(origin, tmp_path):
    command = ("ci", "--since", "main", "--head", "001-task", "--bundle-dir", "../bundles")
    origin.gate("evidence", "keygen", "../ci")
    assert "needs a reason" in origin.refusal(*command, "--override", " ")
    for env, person in (({}, "Test <test@example.com>"), ({"GITHUB_ACTOR": "owner"}, "owner")):
        done = origin.gate(*command, "--override", "Outage", "--key", "../ci.key", env=env)
        assert done.returncode == 0 and f"overridden by {person}: Outage" in done.stdout
    (bundle,) = (tmp_path / "bundles").iterdir()
    sealed = statement_of(bundle)["predicate"]
    assert (sealed["report"]["verdict"], sealed["passed"]) == ("broken", True)
    assert sealed["override"] == {"reason": "Outage", "by": "owner"}
    verified = origin.gate("evidence", "verify", bundle, "--key", "../ci.pub")
    assert verified.returncode == 0 and "overridden by owner (Outage)" in verified.stdout
    assert "unknown revision" in origin.refusal("ci", "--since", "gone", "--override", "Outage")


def test_fetching_fills_a_partial_clone_and_cuts_no_history(origin):
    origin.git("config", "uploadpack.allowFilter", "true")
    origin.git("switch", "-q", "001-task")
    origin.git("rebase", "-q", "main")
    clone = origin.clone("partial", "--depth=20", "--filter=blob:none")
    commits = clone.git("rev-list", "HEAD")
    env = github(origin, "push", ref="refs/heads/001-task", before=ZEROS, after=origin.id())
    assert blocking(clone.report("ci", "--fetch", env=env)) == CREEP
    shallow = origin.clone("shallow", "--depth=3")
    shallow.report("ci", "--fetch", env=env)
    assert shallow.git("rev-list", "HEAD").split() == commits.split()[:3]
    origin.git("switch", "-q", "--orphan", "pages")
    env = github(origin, "push", ref="refs/heads/pages", before=ZEROS, after=origin.commit())
    assert origin.clone("full").report("ci", env=env)["base"]["commit"] is None


def test_a_pull_requests_body_names_its_spec(origin):
    origin.git("branch", "patch-1", "001-task")
    runner = origin.checkout(origin.propose("patch-1"))
    sides = {"base": {"ref": "main"}, "head": {"sha": origin.id("patch-1"), "ref": "patch-1"}}
    for body, expected in ((None, []), ("Fees.\r\n\r\nSpec: 001-task\r\n", CREEP)):
        env = github(origin, "pull_request", pull_request=sides | {"body": body})
        assert blocking(runner.report("ci", "--fetch", env=env)) == expected
    env = {"CI_MERGE_REQUEST_IID": "1", "CI_MERGE_REQUEST_DESCRIPTION": "Spec: task"}
    assert blocking(origin.report("ci", "--since", "main", "--head", "patch-1", env=env)) == CREEP
    env["CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED"] = "true"
    assert origin.report("ci", "--since", "main", "--head", "patch-1", env=env)["specs"] == []


def test_a_specs_first_version_is_fetched_or_said_to_be_missing(repo):
    old = [("main", {"a.py": f"x = {n}\n", "b.py": "y = 1\n"}) for n in range(20)]
    work = {"a.py": "x = -1\n", "b.py": "y = 2\n", SPEC: spec("touches: [a.py, b.py]")}
    repo.load(*old, ("001-task", {SPEC: spec("touches: [a.py]")}), ("001-task", work))
    repo.git("tag", "start", "main")
    runner, env = repo.checkout(repo.propose("001-task")), pull_request(repo)
    runner.git("fetch", "-q", "--depth=2", "origin", "refs/pull/1/merge")
    assert blocking(runner.report("ci", env=env)) == [("incomplete", SPEC)]
    assert blocking(runner.report("ci", "--fetch", env=env)) == [("spec-amended", SPEC)]
    assert runner.git("rev-parse", "--is-shallow-repository") == "true"
