"""From `init` to `uninstall`, with each hook manager itself. `.ci/run` installs them."""

import json
import os
import re
from typing import NamedTuple

import pytest
import yaml

from tests.harness.repo import ENVIRONMENT, ROOT, Repo, needs, posix_only, tool
from tests.integrations.install.test_managers import hooks_check

OURS = "sh -c 'echo ran >> ../ours'"
LOCAL = {"id": "ours", "name": "ours", "entry": OURS, "language": "system", "always_run": True}
STAGES = ("-t", "pre-commit", "-t", "pre-merge-commit", "-t", "pre-push")
YAML = {
    ".pre-commit-config.yaml": f"# Ours\nrepos:\n- {{repo: local, hooks: [{json.dumps(LOCAL)}]}}\n"
}
TOML = {
    "prek.toml": f"""
        [[repos]]  # ours
        repo = "local"
        hooks = [{{id = "a", name = "a", entry = "{OURS}", language = "system", always_run = true}}]
        """
}
CONFIGURED = {"team.gitconfig": f'[hook "ours"]\nevent = pre-commit\ncommand = {OURS}\n'}


class Team(NamedTuple):
    """A team's committed files, and the command that has git run them."""

    files: dict
    install: tuple
    needs_new_git: bool = False


TEAMS = {
    "husky": Team({".husky/pre-commit": f"exec {OURS}\n"}, ("husky",)),
    "lefthook": Team(
        {"lefthook.yml": f"pre-commit:  # ours\n  jobs:\n    - run: {OURS}\n"},
        ("lefthook", "install"),
    ),
    "pre-commit": Team(YAML, ("pre-commit", "install", *STAGES)),
    "prek": Team(TOML, ("prek", "install", *STAGES)),
    "prek in git's config": Team(YAML, ("prek", "install", "--scope", "repo", *STAGES), True),
    "git's config": Team(CONFIGURED, ("git", "config", "include.path", "../team.gitconfig"), True),
}


def with_new_git():
    """It is kept off PATH, so that the other tests run the system's."""
    folder = ROOT / ".tools" / "git" / "bin"
    needs((folder / "git").exists(), "a git that runs hooks from its config")
    return {"PATH": f"{folder}{os.pathsep}{ENVIRONMENT['PATH']}"}


def published_gate(tmp_path):
    """gate's manifest, where `--action acme/gate` leads. It runs the installed gate."""
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    manifest = json.dumps([hook | {"language": "system"} for hook in hooks])
    source = Repo.create(tmp_path / "gate")
    commit = source.commit({".pre-commit-hooks.yaml": manifest})
    return f"acme/gate@{commit}", {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{source.path.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/acme/gate",
    }


@posix_only
@pytest.mark.parametrize("name", TEAMS)
@pytest.mark.thorough
def test_gate_blocks_outlasts_a_reinstall_and_leaves_no_trace(repo, tmp_path, name):
    team = TEAMS[name]
    tool(team.install[0])
    action, env = published_gate(tmp_path)
    env |= with_new_git() if team.needs_new_git else {}
    env |= dict.fromkeys(("HOME", "PRE_COMMIT_HOME", "PREK_HOME"), str(tmp_path / "home"))

    def run(*command, passes=True):
        done = repo.run(*command, env=env)
        assert (done.returncode == 0) == passes, done.stdout + done.stderr
        return done.stdout + done.stderr

    def is_blocked(*command):
        return "error[" in run("git", *command, passes=False)

    repo.commit(team.files | {"a.py": "import b\nb.f()\n", "b.py": "def f(): ...\n"})
    start = repo.id()
    repo.git("remote", "add", "origin", Repo.create(tmp_path / "remote", "--bare").path)
    repo.git("push", "-qu", "origin", "main")
    run(*team.install)
    assert repo.gate("init", "--action", action, env=env).returncode == 0
    repo.git("add", "--all")
    run("git", "commit", "-m", "Adopt gate")
    assert (tmp_path / "ours").exists()
    repo.git("push", "-q", "--no-verify")

    repo.git("rm", "-q", "b.py")  # managers like to skip a change that only deletes
    assert is_blocked("commit", "-m", "Break")
    run(*team.install)
    assert is_blocked("commit", "-m", "Break")
    assert hooks_check(repo, env=env).startswith("ok: gate runs at pre-commit, pre-merge-commit, p")
    repo.git("commit", "-qnm", "Break")
    assert is_blocked("push")

    assert "to do" not in repo.gate("uninstall", "--yes", env=env).stdout
    (tmp_path / "ours").unlink()
    repo.git("add", "--all")
    run("git", "commit", "-m", "Leave gate")
    run("git", "push")
    assert (tmp_path / "ours").exists()
    assert repo.git("diff", "--name-only", start) == "b.py"
    assert not re.search(r"(?m)^(hook\.)?gate", repo.git("config", "--local", "--list"))


@posix_only
@pytest.mark.thorough
def test_with_a_shared_folder_of_hooks_a_new_git_gets_them_in_its_config(repo, tmp_path):
    repo.write({"../config": f"[core]\nhooksPath = {tmp_path / 'hooks'}\n"})
    env = with_new_git() | {"GIT_CONFIG_GLOBAL": str(tmp_path / "config")}
    repo.gate("init", "--hooks", env=env)
    assert hooks_check(repo, env=env).endswith("from git's config")
    repo.git("config", "hook.gate-pre-commit.enabled", "no")
    assert hooks_check(repo, env=env).startswith("warning")
    assert not (tmp_path / "hooks").exists()
