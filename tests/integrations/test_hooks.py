"""Real commits and pushes, under the pre-commit framework and under the plain hooks."""

import json

import pytest
import yaml

from tests.harness.repo import ROOT, SPEC, Repo, blocking, spec

pytestmark = pytest.mark.thorough

MANIFEST = ROOT / ".pre-commit-hooks.yaml"
BASE = {
    "a.py": "def f():\n    return 1\n\n\ndef g():\n    return 2\n",
    "b.py": "from a import f\n\n\ndef use():\n    return f()\n",
    "c.py": "def other():\n    return 3\n",
}
BREAK = {"a.py": ("def f(", "def renamed(")}
CREEP = {"c.py": ("3", "4")}


class Hooked(Repo):
    kind = "plain"

    def run(self, *argv, env=None, **options):
        home = {"PRE_COMMIT_HOME": str(self.path.parent / "home")}
        return super().run(*argv, env=home | (env or {}), **options)

    def install(self):
        if self.kind == "plain":
            assert self.gate("init", "--hooks").returncode == 0
            return
        # The installed gate stands in for the one that pre-commit would install.
        hooks = [hook | {"language": "system"} for hook in yaml.safe_load(MANIFEST.read_text())]
        config = self.path.parent / "config.yaml"
        config.write_text(json.dumps({"repos": [{"repo": "local", "hooks": hooks}]}))
        stages = ("-t", "pre-commit", "-t", "pre-merge-commit", "-t", "pre-push")
        assert self.run("pre-commit", "install", "-c", config, *stages).returncode == 0

    def commit(self, files=None):
        """For setting the scene, past the hooks."""
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "-qnm", "Step", "--allow-empty")

    def accepts(self, *arguments, **options):
        done = self.run("git", *arguments, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def refuses(self, rule, *arguments, **options):
        done = self.run("git", *arguments, **options)
        said = done.stdout + done.stderr
        assert done.returncode != 0 and f"error[{rule}]" in said, said
        return said

    def stage(self, files):
        self.write(files)
        self.git("add", "--all")

    def publish(self):
        Repo.create(self.path.parent / "remote", "--bare")
        self.git("remote", "add", "origin", self.path.parent / "remote")

    def framework(self, *arguments):
        done = self.run("pre-commit", "run", "-c", self.path.parent / "config.yaml", *arguments)
        return done.returncode, done.stdout


def hooked_repo(tmp_path, kind):
    repo = Hooked.create(tmp_path / "repo")
    repo.kind = kind
    repo.install()
    return repo


@pytest.fixture(params=[pytest.param("plain", marks=pytest.mark.measured), "framework"])
def hooked(tmp_path, request):
    return hooked_repo(tmp_path, request.param)


def start_task(repo):
    repo.commit(BASE)
    repo.git("switch", "-qc", "work")
    repo.commit({SPEC: spec("touches: [{file: a.py, symbols: [g]}]"), "a.py": ("2", "20")})


def test_the_manifest(repo, tmp_path):
    env = {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    assert repo.run("pre-commit", "validate-manifest", MANIFEST, env=env).returncode == 0
    ids = [hook["id"] for hook in yaml.safe_load(MANIFEST.read_text())]
    assert ids == ["gate-check", "gate-verify-spec", "gate-push"]


def test_a_first_commit(hooked):
    hooked.stage(BASE | {"a.py": "x = 1\n"})
    hooked.refuses("dangling-reference", "commit", "-m", "First")
    hooked.stage(BASE)
    said = hooked.accepts("commit", "-qm", "First")
    assert said.count("gate: held: scope not checked (no spec applies)") == 1
    assert hooked.kind == "framework" or said.count("\n") == 1


def test_only_what_is_being_committed_counts(hooked):
    hooked.commit(BASE)
    hooked.stage(BREAK)
    hooked.write({"b.py": BASE["b.py"].replace(" f", " renamed")})
    hooked.refuses("dangling-reference", "commit", "-m", "Half staged")
    hooked.git("reset", "-q")
    hooked.refuses("dangling-reference", "commit", "-m", "One path", "a.py")
    hooked.accepts("commit", "-am", "Both")
    hooked.stage(CREEP)
    hooked.write({"a.py": "x = 1\n"})
    hooked.refuses("dangling-reference", "commit", "-am", "All")
    hooked.accepts("commit", "-m", "The sound half")


def test_a_commit_that_only_deletes(hooked):
    hooked.commit(BASE)
    hooked.git("rm", "-q", "a.py")
    hooked.refuses("dangling-reference", "commit", "-m", "Delete")


def test_a_linked_worktree_from_a_subfolder(hooked):
    hooked.commit(BASE | {"docs/note.md": "Hello\n"})
    hooked.git("worktree", "add", "-q", "../linked")
    linked = Hooked(hooked.path.parent / "linked")
    linked.stage(BREAK)
    linked.refuses("dangling-reference", "commit", "-m", "Rename", cwd="docs")
    linked.write({"b.py": BASE["b.py"].replace(" f", " renamed")})
    linked.accepts("commit", "-am", "Rename", cwd="docs")


def test_warnings_are_seen_and_an_amendment_may_undo_creep(hooked):
    hooked.commit(BASE | {"test_a.py": "import a\n\n\ndef test_f():\n    assert a.f()\n"})
    hooked.stage({"test_a.py": None})
    assert "warning[test-weakened]" in hooked.accepts("commit", "-m", "Drop")
    start_task(hooked)
    hooked.commit(CREEP)
    hooked.stage({"c.py": BASE["c.py"]})
    hooked.accepts("commit", "--amend", "--allow-empty", "-m", "Undo")


def test_a_staged_spec_is_verified_against_the_tasks_baseline(hooked):
    start_task(hooked)
    snapshot = "touches: [{file: a.py, symbols: [{name: g, signature: 'def g(%s)'}]}]"
    hooked.commit({"a.py": ("g()", "g(x)")})
    hooked.stage({SPEC: spec(snapshot % "x")})
    hooked.refuses("snapshot-drift", "commit", "-m", "Record")
    hooked.stage({SPEC: spec(snapshot % "")})
    hooked.accepts("commit", "-m", "Record")


def test_in_a_merge_only_the_committers_own_work_is_judged(hooked):
    start_task(hooked)
    hooked.git("switch", "-q", "main")
    theirs = {
        "a.py": ("2", "200"),
        "x.py": "import y\n",
        "y.py": "import x\n",
        ".gate/tasks/002-other/spec.md": spec("touches: [b.py, c.py]"),
    }
    hooked.commit(theirs | CREEP)
    hooked.git("switch", "-q", "work")
    assert hooked.run("git", "merge", "main").returncode == 1
    hooked.stage({"a.py": BASE["a.py"].replace("2", "220"), "b.py": ("f()", "f() + 1")})
    said = hooked.refuses("file-out-of-scope", "commit", "-m", "Merge")
    assert "b.py" in said and "c.py" not in said and "new-cycle" not in said
    hooked.stage({"b.py": BASE["b.py"]})
    assert "error" not in hooked.accepts("commit", "-m", "Merge")


def test_a_clean_merge_is_checked_for_what_neither_side_had(hooked):
    hooked.commit(BASE)
    for branch, files in {"remove": {"a.py": ("def g(", "def h(")}, "tidy": CREEP}.items():
        hooked.git("switch", "-qc", branch, "main")
        hooked.commit(files)
    hooked.git("switch", "-qc", "work", "main")
    hooked.commit({SPEC: spec("creates: [d.py]"), "d.py": "from a import g\n"})
    hooked.accepts("merge", "--no-edit", "tidy")
    hooked.refuses("dangling-reference", "merge", "--no-edit", "remove")
    hooked.stage({"d.py": "from a import h\n"})
    hooked.accepts("commit", "-m", "Merge")


def test_merges_of_every_shape(repo):
    policy = {"gate.toml": "require_spec = ['c.py', 'log.md']\n", "log.md": "a\n\n\n\nz\n"}
    repo.commit(BASE | policy)
    sides = {
        "one": {"log.md": ("a", "one"), "b.py": "import d\n", "d.py": ""},
        "two": CREEP | {"log.md": ("z", "two"), "a.py": "import b\n"},
    }
    for name, files in sides.items():
        repo.git("switch", "-qc", name, "main")
        repo.commit(files)
    repo.git("switch", "-q", "one")
    repo.git("merge", "--no-commit", "two")
    report = repo.report("check", "--staged")
    assert blocking(report) == []
    assert {change["reason"] for change in report["changes"]} == {"it comes with the merge"}
    assert "merge is under way" in repo.refusal("check", "--staged", "--bundle", "../audit.json")
    repo.write({"d.py": "import a\n"})
    assert [rule for rule, _ in blocking(repo.report("check"))] == ["new-cycle"]
    repo.git("reset", "-q", "--hard")
    repo.git("switch", "-q", "main")
    repo.commit({"e.py": ""})
    repo.git("merge", "--no-commit", "one", "two")
    assert blocking(repo.report("check", "--staged")) == []


def test_pushes(hooked):
    hooked.publish()
    start_task(hooked)
    hooked.accepts("push", "-q", "origin", "main")
    hooked.accepts("push", "-q", "origin", "work")
    hooked.commit(CREEP)
    hooked.git("switch", "-q", "main")  # what is pushed need not be checked out
    assert "pushing work" in hooked.refuses("file-out-of-scope", "push", "origin", "work")
    hooked.commit(BREAK)
    hooked.refuses("dangling-reference", "push", "origin", "main")
    hooked.git("tag", "v1", "main^")
    hooked.accepts("push", "-q", "origin", "v1", ":work")


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_a_push_does_not_answer_for_what_main_gained(hooked, how):
    hooked.publish()
    start_task(hooked)
    hooked.git("switch", "-q", "main")
    hooked.commit(CREEP)
    hooked.git("push", "-q", "--no-verify", "origin", "main", "work")
    hooked.git("switch", "-q", "work")
    hooked.git(how, "--no-verify", "main")
    hooked.accepts("push", "-qf", "origin", "work")


def test_a_whole_history_is_pushed_under_no_spec(hooked):
    hooked.publish()
    hooked.commit(BASE | {SPEC: spec("touches: [a.py]")})
    hooked.commit(BREAK)
    hooked.refuses("dangling-reference", "push", "origin", "main")
    hooked.commit(BASE)
    hooked.accepts("push", "-q", "origin", "main")


@pytest.mark.measured
def test_running_the_framework_by_hand(tmp_path):
    repo = hooked_repo(tmp_path, "framework")
    repo.commit(BASE)
    status, said = repo.framework("--all-files")
    assert status == 0 and "checked nothing" in said
    start_task(repo)
    repo.commit(CREEP)
    status, said = repo.framework("--all-files")
    assert status == 1 and "checked against main" in said and "file-out-of-scope" in said
    repo.git("switch", "-q", "main")
    repo.commit({"b.py": ""})  # the range has three dots, so this is no part of it
    assert repo.framework("--from-ref", "main", "--to-ref", "work^")[0] == 0
    status, said = repo.framework("--from-ref", "main", "--to-ref", "work")
    assert status == 1 and "c.py" in said


def test_a_push_as_the_framework_describes_it(repo):
    repo.branch(BASE, BREAK)
    repo.git("switch", "-q", "main")
    pushed = {"PRE_COMMIT_LOCAL_BRANCH": "refs/heads/work", "PRE_COMMIT_FROM_REF": repo.id()}
    done = repo.gate("hook", "push", env=pushed)
    assert done.returncode == 1 and "dangling-reference" in done.stdout + done.stderr
    tag = {"PRE_COMMIT_REMOTE_BRANCH": "refs/tags/v1"}
    assert repo.gate("hook", "push", env=pushed | tag).returncode == 0


def test_a_plain_hook_that_cannot_find_gate_says_so(tmp_path):
    repo = hooked_repo(tmp_path, "plain")
    bare_path = {"PATH": repo.git("--exec-path")}
    repo.stage(BASE)
    repo.accepts("commit", "-m", "As from an editor", env=bare_path)
    repo.git("config", "gate.path", "gone")
    done = repo.run("git", "commit", "--allow-empty", "-m", "Again", env=bare_path)
    assert done.returncode == 1 and "gate was not found" in done.stderr


@pytest.mark.parametrize("order", [("user", "remover"), ("remover", "user")])
def test_a_merge_that_strands_an_import_of_a_whole_module(repo, order):
    repo.commit({"k.py": "k = 1\n"})
    for name, files in {"user": {"u.py": "from k import k\n"}, "remover": {"k.py": None}}.items():
        repo.git("switch", "-qc", name, "main")
        repo.commit(files)
    repo.git("switch", "-q", order[0])
    repo.git("merge", "--no-commit", order[1])
    assert blocking(repo.report("check", "--staged")) == [("dangling-reference", "u.py")]


@pytest.mark.measured
def test_pushes_among_other_branches(tmp_path):
    repo = hooked_repo(tmp_path, "plain")
    repo.publish()
    start_task(repo)
    repo.git("switch", "-qc", "shared", "main")
    repo.commit(CREEP)
    repo.git("push", "-q", "--no-verify", "origin", "main", "work", "shared")
    repo.git("switch", "-q", "work")
    repo.accepts("merge", "--no-edit", "shared")
    repo.accepts("push", "-q", "origin", "work")
    repo.git("switch", "-qc", "develop", "work")
    repo.git("switch", "-qc", "typo")  # the task that develop took in is not this branch's
    repo.stage({"b.py": ("f()", "f() + 1")})
    repo.accepts("commit", "-m", "Mend")
    repo.git("switch", "-q", "main")
    repo.commit(BREAK)
    repo.git("switch", "-qc", "rider")
    repo.refuses("dangling-reference", "push", "origin", "rider")


@pytest.mark.measured
def test_a_new_branch_where_no_default_one_is_known(tmp_path):
    repo = hooked_repo(tmp_path, "plain")
    repo.publish()
    repo.git("switch", "-qc", "stable")
    repo.commit(BASE | {"x.py": "import y\n", "y.py": "import x\n"})
    repo.git("push", "-q", "--no-verify", "origin", "stable")
    repo.git("switch", "-qc", "work")
    repo.commit(CREEP)
    repo.accepts("push", "-q", "origin", "work")
