"""`init --all-workflows`, and what `doctor` says stands before a covered release."""

import json

import pytest
import yaml

from gate.integrations.install import files

ACTION = ("--action", f"acme/gate@{'1' * 40}")
ALL = ("init", "--all-workflows", *ACTION)
CHECK, TRUSTED, SEAL = files.WORKFLOWS
OWN = "name: 'CI: all+'\non: [pull_request]\njobs: {a: {steps: [{uses: acme/gate@v1}]}}\n"


def missing(repo):
    done = repo.gate("doctor", "--format", "json")
    rows = [row for row in json.loads(done.stdout)["checks"] if row["name"] == "release"]
    assert rows and done.returncode == 0
    return [row["detail"] for row in rows if row["status"] != "ok"]


def triggers(repo, path):
    return yaml.safe_load((repo.path / path).read_text())[True]


def test_init_writes_three_workflows_and_uninstall_takes_them_away(repo):
    repo.git("switch", "-qc", "trunk")
    repo.commit()
    repo.gate("init", "--action", files.UNSET_ACTION)
    assert missing(repo) == [
        "no workflow signs pull requests or seals what lands; run `gate init --all-workflows`"
    ]
    said = repo.gate("init", "--all-workflows", "--action", files.UNSET_ACTION).stdout
    assert all(w in said for w in ("keygen", "`gate/trusted (trunk)`", "lapses with its key"))
    repo.gate("init", *ACTION)
    assert all(ACTION[1] in (repo.path / path).read_text() for path in files.WORKFLOWS)
    assert triggers(repo, SEAL)["push"] == {"branches": ["trunk"]}
    (only,) = missing(repo)
    assert only.startswith("this clone has no seal of trunk")
    again = repo.gate(*ALL).stdout
    assert "wrote" not in again and "to do" not in again
    repo.write({TRUSTED: ("gate-override", "urgent")})
    repo.gate("uninstall", "--yes")
    assert [path.name for path in (repo.path / ".github/workflows").iterdir()] == [
        "gate-trusted.yml"
    ]
    assert "--all-workflows" in repo.refusal("init", "--hooks", "--all-workflows")


def test_the_trusted_job_follows_the_projects_own_check(repo):
    repo.commit({".github/workflows/ci.yml": OWN, SEAL: "name: another's\n"})
    assert f"{SEAL} is in the way" in repo.gate(*ALL).stdout
    assert not (repo.path / CHECK).exists() and (repo.path / SEAL).read_text().endswith("'s\n")
    assert triggers(repo, TRUSTED)["workflow_run"]["workflows"] == ["CI: all\\+"]
    assert missing(repo) == ["no workflow seals what lands; run `gate init --all-workflows`"]


def test_a_check_that_never_runs_for_a_pull_request_is_not_followed(repo):
    repo.commit({".github/workflows/ci.yml": OWN.replace("pull_request", "push")})
    repo.write({".github/workflows/odd.yml": "jobs: [", ".github/workflows/list.yml": "- a\n"})
    repo.gate(*ALL)
    assert (repo.path / CHECK).exists() and len(missing(repo)) == 1


def test_a_project_on_gitlab_gets_no_workflow(repo):
    repo.commit({".gitlab-ci.yml": "gate: {script: [gate ci --fetch]}\n"})
    assert "uses GitLab" in repo.gate(*ALL).stdout and not (repo.path / ".github").exists()
    assert "gate evidence store" in missing(repo)[0]


@pytest.mark.parametrize(
    ("path", "old", "new", "words"),
    [
        (SEAL, "signing-key:", "# signing-key:", "signs nothing"),
        (SEAL, "timestamp-url:", "# timestamp-url:", "lapses with its key"),
        (SEAL, "contents: write", "contents: read", "needs `contents: write`"),
        (SEAL, "[main]", "[master]", "does not run on a push to main"),
        (SEAL, "schedule:", "merge_group:", "no `schedule`"),
        (SEAL, "override-label:", "# override-label:", "sealed as failed"),
        (TRUSTED, "environment: gate", "", "any branch can read its key"),
        (TRUSTED, "workflows: [gate]", "workflows: [ci]", "never starts"),
    ],
)
def test_doctor_names_each_fault_of_a_workflow(repo, path, old, new, words):
    repo.write({each: files.content(each) for each in files.WORKFLOWS})
    repo.write({path: (old, new)})
    (fault,) = missing(repo)
    assert fault.startswith(path) and words in fault


def test_doctor_counts_the_commits_since_the_last_tag_that_lack_evidence(repo, tmp_path):
    def seal(*key, stamped=False):
        bundle = tmp_path / f"{repo.id()}.json"
        repo.gate("ci", "--since", "HEAD^", "--head", "HEAD", "--bundle", bundle, *key)
        if stamped:  # `doctor` does not judge a stamp
            envelope = json.loads(bundle.read_text())
            envelope["signatures"][0]["timestamps"] = ["AAAA"]
            bundle.write_text(json.dumps(envelope))
        assert repo.gate("evidence", "store", bundle).returncode == 0

    repo.commit({each: files.content(each) for each in files.WORKFLOWS})
    repo.gate("evidence", "keygen", "../ci")
    repo.commit({"a.txt": "0"})
    repo.git("tag", "v1")
    repo.commit({"a.txt": "1"})
    seal("--key", "../ci.key", stamped=True)
    assert missing(repo) == []
    unsealed = repo.commit({"a.txt": "2"})
    unsigned = repo.commit({"a.txt": "3"})
    seal()
    unstamped = repo.commit({"a.txt": "4"})
    seal("--key", "../ci.key")
    assert [row.partition(";")[0] for row in missing(repo)] == [
        f"1 commit (`{unsealed[:12]}`) has no seal",
        f"1 commit (`{unsigned[:12]}`) has no signature",
        f"1 commit (`{unstamped[:12]}`) has no timestamp",
    ]
    assert "`since: v1`" in missing(repo)[0]
