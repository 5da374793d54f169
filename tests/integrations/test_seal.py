"""The seal: what it takes for a step, what it says of its origin, and what it catches up on."""

import json
from datetime import UTC, datetime

import pytest

from gate.evidence import storage
from gate.git.repository import Repository
from gate.integrations.action import api, backlog
from tests.integrations.test_action import BRANCH, NOW, act, github, origin, pull

pytestmark = pytest.mark.thorough

__all__ = ["github", "origin"]

MERGED, BEFORE, AFTER = (f"2026-01-01T{hour}:00:00Z" for hour in (12, 10, 13))
WORKFLOW = ".github/workflows/gate-seal.yml"
ON_MAIN = {"GITHUB_REF": "refs/heads/main"}
ADOPTED = ON_MAIN | {"GITHUB_WORKFLOW_REF": f"acme/shop/{WORKFLOW}@refs/heads/main"}


def push(origin, github, files):
    before = origin.id()
    github.moved(before, origin.commit(files))
    return origin.id()


def merge(origin, github, *changes, branch="free", time=MERGED):
    """Land a pull request by ann: as a squash, or with several changes as a rebase."""
    before, number = origin.id(), len(github.commits) + 1
    head = origin.git("commit-tree", "-p", "HEAD", "-m", f"Work {number}", "HEAD^{tree}")
    commits = [origin.commit(files) for files in changes]
    landed = pull(origin, "main", number) | {"merged_at": MERGED, "merge_commit_sha": commits[-1]}
    landed |= {"head": {"sha": head, "ref": branch}, "user": {"login": "ann"}}
    github.commits[number] = [{"author": {"login": "ann"}, "committer": {"login": "web-flow"}}]
    github.landed |= {commit: [landed] for commit in commits}
    github.moved(before, commits[-1], "pr_merge", time)
    origin.git("update-ref", f"refs/pull/{number}/head", head)
    return landed


def seal(origin, github, before="HEAD^", **inputs):
    event = {"ref": "refs/heads/main", "before": origin.id(before), "after": origin.id()}
    return act(origin, github, "push", event, mode="seal", **inputs)


def by_hand(origin, github, event="workflow_dispatch", env=ON_MAIN, **inputs):
    return act(origin, github, event, {}, mode="seal", env=env, **inputs)


def sealed(origin, commit="HEAD"):
    """The predicates in the note for a commit."""
    with Repository(origin.path) as repository:
        kept = storage.in_notes(repository, [origin.id(f"{commit}^{{tree}}")])
        return [bundle.predicate for bundle in storage.collect(kept).bundles]


def origins(origin, commit="HEAD"):
    return sorted(each["provenance"]["origin"] for each in sealed(origin, commit))


def coverage(origin, start, *options):
    asked = ("evidence", "coverage", f"{start}..main", "--key", "../ci.pub", "--format", "json")
    done = origin.gate(*asked, *options)
    return [row["status"] for row in json.loads(done.stdout)["commits"]]


def review(login, state, commit, time=BEFORE):
    return {"user": {"login": login}, "state": state, "commit_id": commit, "submitted_at": time}


def test_only_approvals_that_stood_for_what_landed_are_kept(origin, github):
    head = merge(origin, github, {"a.py": "x = 2\n"})["head"]["sha"]
    github.commits[1] += [{"author": None, "committer": {"login": "helper"}}] * 2
    writers = ["good", "chatty", "won-over", "stale", "dismissed", "changed-mind", "late", "lead"]
    github.roles = dict.fromkeys(writers, "write") | {"lead": "release-lead"}
    github.custom_roles = {"release-lead": "write"}
    github.failures = {"GET collaborators/app": [404]}
    github.reviews[1] = [
        *(review(name, "APPROVED", head) for name in ("good", "chatty", "changed-mind", "lead")),
        *(review(name, "APPROVED", head) for name in ("visitor", "app")),
        review("won-over", "CHANGES_REQUESTED", head),
        review("stale", "APPROVED", "1" * 40),
        review("dismissed", "DISMISSED", head),
        review("chatty", "COMMENTED", head),
        review("changed-mind", "CHANGES_REQUESTED", head),
        review("won-over", "APPROVED", head),
        review("late", "APPROVED", head, AFTER),
        review("good", "CHANGES_REQUESTED", head, AFTER),
        review("", "APPROVED", head) | {"user": None},
    ]
    assert seal(origin, github).status == 0
    (found,) = (each["provenance"]["pull_request"] for each in sealed(origin))
    assert found["approvers"] == ["chatty", "good", "lead", "won-over"]
    assert (found["author"], found["contributors"], found["merger"]) == (
        "ann",
        ["helper"],
        "merger",
    )


def test_an_api_that_fails_approves_nothing_and_a_later_run_asks_again(origin, github):
    head = merge(origin, github, {"a.py": "x = 2\n"})["head"]["sha"]
    github.roles, github.reviews[1] = {"bo": "write"}, [review("bo", "APPROVED", head)]
    paths = ("pulls/1$", "pulls/1/commits", "pulls/1/reviews", "collaborators")
    github.failures = {f"GET {path}": [403] for path in paths}  # each run meets the next
    assert "is not whole" in seal(origin, github).log
    assert all("no step is due" in by_hand(origin, github).log for _ in paths[1:])
    (source,) = (each["provenance"] for each in sealed(origin))
    assert source["pull_request"]["approvers"] is None and "403" in source["reason"]
    by_hand(origin, github)
    assert ["bo"] in [each["provenance"]["pull_request"]["approvers"] for each in sealed(origin)]


def test_coverage_takes_the_seals_approvals_and_not_an_authors_own(origin, github):
    github.roles = dict.fromkeys(("ann", "bo", "cy"), "write")
    for number, reviewers in enumerate((["bo"], ["ann", "cy"]), 1):
        head = merge(origin, github, {"a.py": f"x = {number + 1}\n"})["head"]["sha"]
        github.reviews[number] = [review(login, "APPROVED", head) for login in reviewers]
    github.commits[2].append({"author": {"login": "cy"}})
    seal(origin, github, "HEAD~2")
    asked = ("evidence", "coverage", "--key", "../ci.pub", "--require-approval")
    spans = ("HEAD~2..HEAD^", "HEAD^..HEAD")
    assert [origin.gate(*asked, span).returncode for span in spans] == [0, 1]
    assert coverage(origin, "HEAD~2") == ["covered"] * 2


def test_commits_that_github_does_not_list_leave_the_approvers_unknown(origin, github):
    merge(origin, github, {"a.py": "x = 2\n"})["commits"] = 251
    seal(origin, github)
    assert sealed(origin)[0]["provenance"]["pull_request"]["approvers"] is None


def test_a_merge_that_someone_pushed_is_not_what_was_approved(origin, github):
    merge(origin, github, {"a.py": "x = 2\n"})
    github.activity[0]["activity_type"] = "push"
    forwarded = merge(origin, github, {"a.py": "x = 3\n"})
    github.activity[0]["activity_type"], forwarded["head"]["sha"] = "push", origin.id()
    seal(origin, github, "HEAD~2")
    assert origins(origin, "HEAD^") + origins(origin) == ["direct-push", "pull-request"]


def test_a_layer_of_a_stack_is_a_step(origin, github):
    layer = merge(origin, github, {"a.py": "x = 2\n"})
    layer |= {"base": {"ref": "lower"}, "stack": {"base": {"ref": "main"}}}
    seal(origin, github)
    assert origins(origin) == ["pull-request"]


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ([("labeled", BEFORE)], "overridden"),
        ([("labeled", BEFORE), ("unlabeled", AFTER)], "overridden"),
        ([("labeled", BEFORE), ("unlabeled", BEFORE)], "failed"),
        ([("labeled", AFTER)], "failed"),
    ],
)
def test_an_override_follows_its_pull_request(origin, github, changes, status):
    landed = merge(origin, github, {"b.py": "y = 2\n"}, branch=BRANCH)
    landed["labels"] = [{"name": "urgent"}] * (changes[-1][0] == "labeled")
    github.roles = {"owner": "admin"}
    for event, time in changes:
        done = {"actor": {"login": "owner"}, "created_at": time}
        github.events.append(done | {"event": event, "label": {"name": "urgent"}})
        github.runs.append(done | {"head_sha": landed["head"]["sha"]})
    assert seal(origin, github, override_label="urgent").status == (status == "failed")
    assert coverage(origin, "HEAD^") == [status]


def test_a_list_that_is_still_empty_is_waited_for(origin, github, monkeypatch):
    def wait(seconds):
        github.pauses.append(seconds)
        if len(github.pauses) == 2:
            github.landed, github.activity = late

    merge(origin, github, {"b.py": "y = 2\n"}, branch=BRANCH)
    late, github.landed, github.activity = (github.landed, github.activity), {}, []
    monkeypatch.setattr(api, "sleep", wait)
    assert seal(origin, github).status == 1  # under its branch's spec
    assert origins(origin) == ["pull-request"] and github.pauses == [5, 10]


def test_a_direct_push_is_known_by_the_log_with_no_wait(origin, github):
    for n in (2, 3):
        push(origin, github, {"a.py": f"x = {n}\n"})
    seal(origin, github, "HEAD~2")
    assert origins(origin, "HEAD^") + origins(origin) == ["direct-push"] * 2
    assert github.pauses == []


@pytest.mark.parametrize("trouble", ["no log", "silent log", "merged", "refused"])
def test_a_list_that_stays_empty_is_no_direct_push(origin, github, trouble):
    merge(origin, github, {"a.py": "x = 2\n"})
    whole = github.landed, github.activity
    github.landed = {}
    github.activity = {"no log": None, "silent log": []}.get(trouble, github.activity)
    github.failures = {"GET commits": [403] * (trouble == "refused")}
    assert seal(origin, github).status == 0 and origins(origin) == ["unknown"]
    if trouble == "no log":
        assert "no step is due" in by_hand(origin, github).log and sum(github.pauses) == 120
    github.landed, github.activity = whole
    by_hand(origin, github)
    assert origins(origin) == ["pull-request", "unknown"]


def test_a_failure_that_the_pull_request_may_clear_is_not_sealed(origin, github):
    origin.commit({"gate.toml": "require_spec = ['a.py']\n", WORKFLOW: ""})
    seal(origin, github, env=ADOPTED)
    merge(origin, github, {"a.py": "x = 2\n"}, branch=BRANCH, time=datetime.now(UTC).isoformat())
    late, github.landed = github.landed, {}
    run = seal(origin, github)
    assert run.status == 2 and "left for the next run" in run.log and sealed(origin) == []
    github.landed = late
    assert by_hand(origin, github, "schedule").status == 0
    assert coverage(origin, "HEAD^") == ["covered"]


def test_it_catches_up_on_pushes_that_started_no_workflow(origin, github, monkeypatch):
    monkeypatch.setattr(backlog, "_LOOK_BACK", (2, 20))
    start = push(origin, github, {"c.txt": "before gate"})
    push(origin, github, {WORKFLOW: ""})  # its own run failed
    merge(origin, github, {"a.py": "x = 2\n"}, {"a.py": "x = 3\n"})  # by a bot
    merge(origin, github, {"a.py": "x = 4\n"})
    assert seal(origin, github, env=ADOPTED).status == 0
    assert coverage(origin, f"{start}^") == [*["covered"] * 4, "gap"]
    merge(origin, github, {"a.py": "x = 5\n"})
    by_hand(origin, github, "schedule", ADOPTED)
    assert [len(sealed(origin, f"HEAD~{n}")) for n in range(5)] == [1, 1, 1, 0, 1]
    asked = len(github.asked)
    assert "no step is due" in by_hand(origin, github, env=ADOPTED).log
    assert len(github.asked) == asked


def test_it_can_be_run_by_hand_from_a_tag(origin, github):
    origin.git("tag", "v1")
    merge(origin, github, {"a.py": "x = 2\n"}, {"a.py": "x = 3\n"})
    push(origin, github, {"a.py": "x = 4\n"})
    assert "give `since`" in by_hand(origin, github).log
    partial = by_hand(origin, github, since=origin.id("HEAD~2"))
    assert partial.status == 2 and "only part of pull request #1" in partial.log
    assert by_hand(origin, github, since="v1").status == 0
    assert coverage(origin, "v1") == ["covered"] * 3 and len(sealed(origin)) == 1
    origin.gate("evidence", "keygen", "../new")
    rotated = ON_MAIN | {"GATE_SIGNING_KEY": (origin.path.parent / "new.key").read_text()}
    assert "no step is due" in by_hand(origin, github, env=rotated).log
    assert "no step is due" not in by_hand(origin, github, env=rotated, since="v1").log
    origin.git("branch", "aside", origin.git("commit-tree", "-p", "v1", "-m", "A", "v1^{tree}"))
    for since, words in (("v9", "unknown revision"), ("aside", "not in the history of main")):
        run = by_hand(origin, github, since=since)
        assert run.status == 2 and words in run.log


def test_a_long_seal_keeps_what_it_has_done(origin, github, monkeypatch):
    start, notes, was_pushed = origin.id(), origin.path / ".git/refs/notes/gate", []
    monkeypatch.setattr(api, "sleep", lambda _: was_pushed.append(notes.exists()))
    for n in (2, 3, 4):
        merge(origin, github, {"a.py": f"x = {n}\n"})
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": NOW + 3000}
    github.failures = {"GET pulls/2/reviews": [429], "GET pulls/3/reviews": [(403, spent)]}
    run = seal(origin, github, start)
    assert run.status == 2 and "rate limit" in run.log and was_pushed == [True]
    assert coverage(origin, start) == ["gap", "covered", "covered"]
    assert by_hand(origin, github).status == 0
    assert coverage(origin, start) == ["covered"] * 3 and len(sealed(origin, "HEAD^")) == 1


def test_a_failed_job_that_is_run_again_fails_again(origin, github):
    merge(origin, github, {"b.py": "y = 2\n"}, branch=BRANCH)
    assert [seal(origin, github).status for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(("kind", "truth"), [("push", "direct-push"), ("pr_merge", "pull-request")])
def test_a_log_that_fails_approves_no_merge(origin, github, kind, truth):
    merge(origin, github, {"a.py": "x = 2\n"})
    github.activity[0]["activity_type"], github.failures = kind, {"GET activity": [403]}
    assert seal(origin, github).status == 0 and origins(origin) == ["unknown"]
    by_hand(origin, github)
    assert origins(origin) == [truth, "unknown"]


def test_a_server_with_no_log_still_knows_a_pull_request(origin, github):
    merge(origin, github, {"a.py": "x = 2\n"})
    github.failures = {"GET activity": [404]}
    assert seal(origin, github).status == 0 and origins(origin) == ["pull-request"]
