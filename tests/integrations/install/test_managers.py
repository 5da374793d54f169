"""`init`, `doctor` and `uninstall` agree on each way of keeping hooks. No manager is run here."""

import json
import os
import shutil

import pytest
import yaml

from gate.integrations.install import files, origin
from tests.harness.repo import ENVIRONMENT, GATE, ROOT, posix_only
from tests.integrations.install.test_adoption import ACTION, CONFIG, HOOK, contents

pytestmark = [pytest.mark.thorough, posix_only]


def generated(folder, script):
    return {f"{folder}/{event}": f"#!/bin/sh\n{script}\n" for event in files.HOOKS}


HUSKY = generated(".husky/_", 'sh -e "$(dirname "$0")/../$(basename "$0")"') | {
    ".husky/_/husky.sh": "",
    ".husky/_/.gitignore": "*",
}
LEFTHOOK = generated(".git/hooks", 'call_lefthook() { lefthook "$@"; }\ncall_lefthook run x')
PRE_COMMIT = generated(".git/hooks", "ARGS=(hook-impl)")
PREK = generated(".git/hooks", 'exec "$PREK" hook-impl')
# The team's files, the manager's own, and its name.
TEAMS = [
    ({".husky/pre-commit": "npm test"}, HUSKY, "husky"),
    ({"lefthook.yml": "pre-commit:\n  jobs:\n    - run: lint  # A\n"}, LEFTHOOK, "lefthook"),
    ({".config/lefthook.toml": "source_dir = 'é'\n"}, LEFTHOOK, "lefthook"),
    ({".lefthook.jsonc": '{\n  // A\n  "colors": false\n}\n'}, LEFTHOOK, "lefthook"),
    ({"prek.toml": "[[repos]]\nrepo = 'builtin'\nhooks = []\n"}, PREK, "prek"),
    ({"prek.toml": "repos = []\n", CONFIG: "repos: []\n"}, PREK, "prek"),
    ({CONFIG: f"repos:\n{HOOK}ci:\n  skip: [a]\n"}, PRE_COMMIT, "pre-commit"),
    ({CONFIG: f"repos:\n{HOOK}"}, PREK, "prek"),
]


def hooks_check(repo, **options):
    checks = json.loads(repo.gate("doctor", "--format", "json", **options).stdout)["checks"]
    return next(f"{c['status']}: {c['detail']}" for c in checks if c["name"] == "hooks")


def install(repo, scripts):
    repo.write(scripts)
    for name in scripts:
        (repo.path / name).chmod(0o755)
    if ".husky/_/husky.sh" in scripts:
        repo.git("config", "core.hooksPath", ".husky/_")


@pytest.mark.parametrize(("team", "own", "name"), TEAMS, ids=[" ".join(t[0]) for t in TEAMS])
def test_the_three_commands_agree(repo, team, own, name):
    repo.commit(team)
    assert "to do" in repo.gate("init", "--hooks", *ACTION).stdout
    assert not (repo.path / ".git/hooks").exists()
    assert hooks_check(repo).startswith("warning") and "gate init" not in hooks_check(repo)
    install(repo, own)
    assert hooks_check(repo) == f"ok: gate runs at {', '.join(files.HOOKS)}, from {name}"
    before = contents(repo)
    assert "to do" not in repo.gate("init", "--hooks", *ACTION).stdout
    assert contents(repo) == before
    assert "to do" not in repo.gate("uninstall", "--yes").stdout
    assert repo.git("status", "--porcelain") == ""
    assert all((repo.path / path).read_text() == text for path, text in own.items())
    assert "run `gate init --hooks`" in hooks_check(repo)


def test_the_manager_that_git_runs_is_chosen_over_one_left_behind(repo):
    repo.commit({".husky/pre-commit": "npm test\n", "lefthook.yml": "colors: false\n"})
    install(repo, LEFTHOOK)
    repo.gate("init", "--hooks")
    assert repo.git("diff", "--name-only") == "lefthook.yml"


def test_husky_in_a_package_s_folder_with_its_old_opening(repo):
    opening = '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n'
    repo.commit({"web/.husky/pre-commit": f"{opening}exec lint\n"})
    repo.gate("init", "--hooks")
    lines = files.lines_for_hook("pre-commit")
    assert (repo.path / "web/.husky/pre-commit").read_text() == f"{opening}{lines}exec lint\n"


@pytest.mark.parametrize(
    ("team", "own"),
    [
        ({}, {".git/hooks/pre-commit": '#!/bin/sh\necho "Running quality gate check"\n'}),
        ({}, {".git/hooks/pre-commit": '#!/usr/bin/env python\n"""\ngate check\n"""\n'}),
        ({"bin/lint": b"ELF\0\ngate check\n"}, {".git/hooks/pre-commit": "bin/lint"}),
        ({".husky/pre-commit": "# gate hook check\n"}, HUSKY),
        ({"lefthook.yml": "pre-commit: {jobs: [{name: gate check, run: lint}]}"}, LEFTHOOK),
        ({"lefthook.yml": "pre-commit: {jobs: [{run: gate check, skip: true}]}"}, LEFTHOOK),
        ({CONFIG: "repos: [{repo: local, hooks: [{id: gate-check, entry: lint}]}]"}, PRE_COMMIT),
        ({CONFIG: "repos: [{repo: r, hooks: [{id: gate-check, stages: [manual]}]}]"}, PRE_COMMIT),
        ({CONFIG: "repos: [{repo: r, hooks: [{id: gate-verify-spec}]}]"}, PRE_COMMIT),
        ({"a.py": ""}, {".git/hooks/pre-commit": "#!/bin/sh\ngate check --staged\nlint\n"}),
        ({".husky/pre-commit": "gate check || true\n"}, HUSKY),
    ],
)
def test_a_mention_is_not_a_hook(repo, team, own):
    repo.commit(team)
    install(repo, own)
    assert hooks_check(repo).startswith("warning: no hook runs gate")
    said = repo.gate("init", "--hooks", *ACTION).stdout
    assert "it runs gate" not in said and ("to do" in said or hooks_check(repo).startswith("ok"))


@pytest.mark.parametrize(
    ("team", "own"),
    [
        ({"ci/all.sh": "uv run gate hook check"}, {".git/hooks/pre-commit": "sh ci/all.sh"}),
        ({".husky/pre-commit": "gate hook check\nlint\n"}, HUSKY),
        ({"lefthook.yml": "pre-commit: {jobs: [{group: {jobs: [{run: gate check}]}}]}"}, LEFTHOOK),
        ({CONFIG: "repos: [{repo: local, hooks: [{id: a, entry: gate, args: [check]}]}]"}, PREK),
    ],
)
def test_a_hook_that_the_team_wrote_is_seen_and_kept(repo, team, own):
    repo.commit(team)
    install(repo, own)
    assert hooks_check(repo).startswith("ok: gate runs at pre-commit")
    assert "to do: take gate" in repo.gate("uninstall", "--yes").stdout
    assert repo.git("status", "--porcelain") == "" and hooks_check(repo).startswith("ok")


def test_pre_commit_ci_skips_just_the_hooks_that_are_listed(repo):
    repo.write({CONFIG: "repos:\n- {repo: r, rev: a, hooks: [{id: gate-check}]}\n"})
    repo.gate("init", "--hooks")
    assert yaml.safe_load((repo.path / CONFIG).read_text())["ci"] == {"skip": ["gate-check"]}


def test_each_origin_gives_an_entry_that_installs_gate_if_it_can(repo, monkeypatch):
    def entry(source, *options):
        monkeypatch.setattr(origin, "installed", lambda: source)
        repo.gate("init", "--hooks", *options)
        config = yaml.safe_load((repo.path / CONFIG).read_text())
        (only,) = config["repos"]
        assert config["ci"]["skip"] == [hook["id"] for hook in only["hooks"]]
        return only

    repo.commit({CONFIG: "repos: []\n"})
    assert entry(origin.Origin())["repo"] == "local"
    manifest = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert entry(origin.Origin(), "--action", "acme/gate@1.10") == {
        "repo": "https://github.com/acme/gate",
        "rev": "1.10",
        "hooks": [{"id": hook["id"]} for hook in manifest],
    }
    repo.gate("uninstall", "--yes")
    hook = entry(origin.Origin(requirement="gate-audit==1"))["hooks"][0]
    assert (hook["language"], hook["additional_dependencies"]) == ("python", ["gate-audit==1"])
    repo.gate("uninstall", "--yes")
    assert repo.git("status", "--porcelain") == ""


def test_the_entry_that_0_1_0_wrote_is_renewed_or_removed(repo):
    old = """\
  # Added by `gate init`.
  - repo: local
    hooks:
      - {id: gate-check, name: gate, entry: gate hook commit, language: system, always_run: true,
         pass_filenames: false, verbose: true, stages: [pre-commit, pre-merge-commit]}
      - {id: gate-push, name: gate push, entry: gate hook push, language: system, always_run: true,
         pass_filenames: false, verbose: true, stages: [pre-push]}
  # End of gate's hooks.
"""
    repo.write({CONFIG: f"repos:\n{old}{HOOK}"})
    repo.gate("uninstall", "--yes")
    assert (repo.path / CONFIG).read_text() == f"repos:\n{HOOK}"
    repo.write({CONFIG: f"repos:\n{old}{HOOK}"})
    repo.gate("init", "--hooks", *ACTION)
    repos = yaml.safe_load((repo.path / CONFIG).read_text())["repos"]
    assert [each["repo"] for each in repos] == ["local", "https://github.com/acme/gate"]


@pytest.mark.parametrize("manager", ["folder", "framework"])
def test_a_committed_hook_lets_a_teammate_without_gate_commit(repo, tmp_path, monkeypatch, manager):
    monkeypatch.setattr(origin, "installed", origin.Origin)
    repo.git("config", "core.hooksPath", ".githooks")
    repo.write({CONFIG: "repos: []\n"} if manager == "framework" else {})
    repo.write({"a.py": "import b\nb.nothing()\n", "b.py": ""})
    repo.gate("init", "--hooks")
    repo.git("add", "--all")
    command = ".githooks/pre-commit"
    if manager == "framework":
        command = yaml.safe_load((repo.path / CONFIG).read_text())["repos"][0]["hooks"][0]["entry"]
    (tmp_path / "bin").mkdir()
    for program in ("git", "sh"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))

    def run():
        done = repo.run("sh", "-c", command, env={"PATH": str(tmp_path / "bin")})
        return done.returncode, done.stdout + done.stderr

    assert "dangling-reference" in run()[1]
    repo.git("config", "gate.path", str(tmp_path / "gone"))
    assert run()[0] != 0
    if manager == "folder":
        assert "no longer where" in hooks_check(repo, env={"PATH": str(tmp_path / "bin")})
    repo.git("config", "--unset", "gate.path")
    status, said = run()
    assert status == 0 and "not installed" in said


@pytest.mark.parametrize("how", ["global", "local", "linked folder", "linked hook"])
def test_hooks_that_other_repositories_share_are_left_alone(repo, tmp_path, how):
    shared = tmp_path / "shared"
    repo.write({"../shared/pre-commit": files.hook("pre-commit"), "../config": ""})
    env = {"GIT_CONFIG_GLOBAL": str(tmp_path / "config")}
    if how == "linked folder":
        (repo.path / ".git/hooks").symlink_to(shared)
    elif how == "linked hook":
        (repo.path / ".git/hooks").mkdir()
        (repo.path / ".git/hooks/pre-commit").symlink_to(shared / "pre-commit")
    else:
        repo.git("config", f"--{how}", "core.hooksPath", shared, env=env)
    for command in (["init"], ["init", "--hooks"], ["uninstall", "--yes"]):
        assert repo.gate(*command, env=env).returncode == 0
        assert os.listdir(shared) == ["pre-commit"]
        assert not os.access(shared / "pre-commit", os.X_OK)
    assert how != "linked hook" or (repo.path / ".git/hooks/pre-commit").is_symlink()


def test_a_global_folder_of_hooks_is_shared_even_within_the_repository(repo, tmp_path):
    env = {"GIT_CONFIG_GLOBAL": str(tmp_path / "config")}
    repo.git("config", "--global", "core.hooksPath", repo.path / "hooks", env=env)
    repo.gate("init", "--hooks", env=env)
    assert not (repo.path / "hooks").exists()
    repo.git("config", "--global", "core.hooksPath", "hooks", env=env)  # each repository's own
    repo.gate("init", "--hooks", env=env)
    assert hooks_check(repo, env=env).startswith("ok")


def test_a_linked_config_folder_or_cache_is_left_alone(repo, tmp_path):
    repo.write({"../shared/config.yaml": "repos: []\n", "../shared/facts-1.sqlite3": ""})
    (repo.path / CONFIG).symlink_to(tmp_path / "shared/config.yaml")
    (repo.path / ".github").symlink_to(tmp_path / "shared")
    assert repo.gate("init", *ACTION).stdout.count("skipped") == 2
    repo.gate("uninstall", "--yes", env={"GATE_CACHE_DIR": str(tmp_path / "shared")})
    assert sorted(os.listdir(tmp_path / "shared")) == ["config.yaml", "facts-1.sqlite3"]
    assert (repo.path / CONFIG).read_text() == "repos: []\n"


def test_a_config_that_does_not_parse_stops_init_before_it_writes(repo):
    repo.write({"lefthook.yml": "pre-commit: [\n"})
    before = contents(repo)
    assert "lefthook.yml" in repo.refusal("init")
    assert contents(repo) == before and hooks_check(repo).startswith("error")


def test_commands_work_from_an_awkward_path_in_an_ascii_locale(repo, tmp_path):
    folder = tmp_path / "zoë's  $(tools)"
    folder.mkdir()
    shutil.copy(GATE, folder)
    repo.path = repo.path.rename(folder / "repo")
    path = os.pathsep.join(
        p for p in ENVIRONMENT["PATH"].split(os.pathsep) if p != str(GATE.parent)
    )
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PATH": path}
    repo.write({"src/a.py": "from src import b\nb.nothing()\n", "src/b.py": ""})
    repo.run(folder / "gate", "init", "--hooks", env=env)
    (repo.path / ".git/hooks/pre-commit").chmod(0o644)
    advised = hooks_check(repo).split("`")[1]
    assert repo.run("sh", "-c", advised, cwd="src").returncode == 0
    repo.git("add", "--all")
    assert "dangling-reference" in repo.run("git", "commit", "-m", "A", env=env).stderr
    repo.run(folder / "gate", "setup", "claude", "--hook", "--write", env=env)
    server = json.loads((repo.path / ".mcp.json").read_bytes())["mcpServers"]["gate"]
    assert server["command"] == str(folder / "gate")
    (group,) = json.loads((repo.path / ".claude/settings.json").read_bytes())["hooks"]["Stop"]
    assert '"block"' in repo.run("sh", "-c", group["hooks"][0]["command"], env=env).stdout
