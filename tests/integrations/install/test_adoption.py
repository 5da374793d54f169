"""`init`, `doctor`, `uninstall`, completion and colour."""

import json
import os
import subprocess

import pytest
import yaml

from tests.harness.repo import ENVIRONMENT, GATE, SPEC, Repo, blocking, posix_only, spec

ACTION = ("--action", f"acme/gate@{'1' * 40}")
WORKFLOW = ".github/workflows/gate.yml"
CONFIG = ".pre-commit-config.yaml"
HOOK = "  - repo: local\n    hooks: [{id: a, name: a, entry: 'true', language: system}]  # mine\n"


def contents(repo):
    paths = (path for path in repo.path.rglob("*") if path.is_file() and "cache" not in path.parts)
    return {path.relative_to(repo.path).as_posix(): path.read_bytes() for path in paths}


def diagnosis(repo):
    done = repo.gate("doctor", "--format", "json")
    result = json.loads(done.stdout)
    assert done.returncode == (not result["passed"])
    checks = (c for c in result["checks"] if c["name"] != "release")  # see test_release.py
    return {c["name"]: c["status"] for c in checks if c["status"] != "ok"}


def test_init_is_safe_to_run_twice_and_uninstall_undoes_it(repo):
    repo.commit({"a.py": "x = 1\n"})
    before = contents(repo)
    assert diagnosis(repo) == {"hooks": "warning", "ci": "warning"}
    assert repo.gate("init", *ACTION, cwd=".git/..").returncode == 0
    after = contents(repo)
    hooks = {f".git/hooks/pre-{name}" for name in ("commit", "merge-commit", "push")}
    assert after.keys() - before.keys() == {"gate.toml", ".gate/tasks/README.md", WORKFLOW, *hooks}
    assert f"uses: {ACTION[1]}\n".encode() in after[WORKFLOW]
    assert diagnosis(repo) == {} and repo.report("check")["verdict"] == "held"
    assert "wrote" not in repo.gate("init").stdout
    assert "dry run" in repo.gate("uninstall").stdout
    assert contents(repo) == after
    assert repo.gate("uninstall", "--yes").returncode == 0
    assert contents(repo) == before
    assert not any((repo.path / name).exists() for name in (".gate", ".github", ".git/gate"))


def test_uninstall_keeps_what_is_the_users(repo, tmp_path):
    repo.commit({"a.py": "x = 1\n"})
    repo.gate("init")
    repo.write({SPEC: spec("touches: [a.py]"), "gate.toml": "allow = ['a']\n"})
    repo.write({".git/hooks/pre-push": ("exec", "lint || exit\nexec")})
    repo.gate("evidence", "keygen", ".gate/ci")
    env = {"GATE_CACHE_DIR": str(repo.path / ".gate")}
    repo.gate("check", "--head", "HEAD", "--bundle", ".gate/audit.json", env=env)
    repo.gate("index", env=env)
    assert "take gate out of .git/hooks/pre-push" in repo.gate("uninstall", "--yes", env=env).stdout
    left = {
        path for path in contents(repo) if not path.startswith(".git/") or path.endswith("push")
    }
    assert left == {
        *("a.py", "gate.toml", SPEC, ".git/hooks/pre-push"),
        *(".gate/ci.key", ".gate/ci.pub", ".gate/audit.json"),
    }


def test_hooks_go_where_git_looks_and_overwrite_nothing(repo):
    repo.git("config", "core.hooksPath", "tools/hooks")
    repo.write({"tools/hooks/pre-push": "#!/bin/sh\nlint\n", "src/a.py": "import src.a.b.c\n"})
    said = repo.gate("init", "--hooks", cwd="src").stdout
    assert (repo.path / "tools/hooks/pre-push").read_text() == "#!/bin/sh\nlint\n"
    assert not (repo.path / "gate.toml").exists()
    repo.write({"src/a.py": "from src import b\nb.nothing()\n", "src/b.py": ""})
    repo.git("add", "--all")
    assert "dangling-reference" in repo.run("git", "commit", "-m", "First").stderr
    lines = said.partition("add this at the top of tools/hooks/pre-push:\n")[2]
    repo.write({"tools/hooks/pre-push": f"#!/bin/sh\n{lines}cat > ../refs\n"})
    (repo.path / "tools/hooks/pre-push").chmod(0o755)
    remote = Repo.create(repo.path.parent / "remote", "--bare").path
    repo.git("commit", "-qnm", "First")
    assert "dangling-reference" in repo.run("git", "push", remote, "main").stdout
    repo.write({"src/a.py": ""})
    repo.git("commit", "-qam", "Second")
    repo.git("push", "-q", remote, "main")
    assert (repo.path.parent / "refs").read_text().startswith("refs/heads/main ")


def test_init_keeps_the_policy_and_workflow_that_a_project_has(repo):
    repo.write({"pyproject.toml": "[tool.gate]\n", ".github/workflows/a.yml": "run: gate ci\n"})
    repo.gate("init")
    assert not (repo.path / "gate.toml").exists() and not (repo.path / WORKFLOW).exists()
    assert "OWNER/REPOSITORY@COMMIT" in repo.refusal("init", "--action", "acme")


@pytest.mark.parametrize(
    "config",
    [
        f"# Ours\nrepos:  # all\n{HOOK}fail_fast: true\n",
        "\ufeff" + f"repos:\n{HOOK}".replace("\n  ", "\n").replace("\n", "\r\n"),
        "repos: []\n",
        '{"repos": []}',
    ],
    ids=["commented", "windows", "empty", "json"],
)
@pytest.mark.parametrize("source", [(), ACTION], ids=["local", "remote"])
def test_init_joins_the_framework_and_uninstall_leaves_every_other_byte(repo, config, source):
    repo.write({CONFIG: config.encode()})
    for _ in range(2):
        assert "pre-commit install -t" in repo.gate("init", *source).stdout
    repos = yaml.safe_load((repo.path / CONFIG).read_bytes())["repos"]
    assert repos[-1]["hooks"][0]["id"] == "gate-check"
    assert repos[:-1] == yaml.safe_load(config)["repos"]
    env = {"PRE_COMMIT_HOME": str(repo.path.parent / "home")}
    assert repo.run("pre-commit", "validate-config", CONFIG, env=env).returncode == 0
    assert not (repo.path / ".git/hooks/pre-commit").exists()
    repo.gate("uninstall", "--yes")
    assert (repo.path / CONFIG).read_bytes() == config.encode()


def test_the_config_that_init_writes_does_not_hide_a_later_one(repo):
    repo.commit({"a.py": ""})
    repo.gate("init")
    repo.write({"pyproject.toml": "[tool.gate]\nrequire_spec = ['a.py']\n", "a.py": "x = 1\n"})
    assert ("spec-required", "a.py") in blocking(repo.report("check"))
    assert "config" not in diagnosis(repo)
    repo.write({"gate.toml": "allow = []\n"})
    assert "config" in diagnosis(repo)


@posix_only
def test_doctor_names_each_fault(repo, tmp_path):
    repo.commit()
    repo.commit()
    repo.gate("init", "--action", f"OWNER/gate@{'0' * 40}")
    repo.gate("evidence", "keygen", "ci")
    repo.write({".git/info/exclude": None})
    repo.write({"gate.toml": "alow = []\n", SPEC: "---\ntouches: [\n---\n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o644)
    assert diagnosis(repo) == {
        **dict.fromkeys(("config", "specs", "hooks"), "error"),
        **dict.fromkeys(("ci", "keys"), "warning"),
    }
    repo.gate("init", *ACTION)
    assert diagnosis(repo).keys() == {"config", "specs", "keys"}
    assert diagnosis(repo.clone("shallow", "--depth=1"))["history"] == "warning"
    assert diagnosis(Repo(tmp_path)) == {"repository": "error"}


def test_completion(repo):
    def offered(words):
        env = {"COMP_WORDS": f"gate {words}", "COMP_CWORD": str(len(words.split()))}
        return repo.gate(env=env | {"_GATE_COMPLETE": "bash_complete"}).stdout.split()

    assert offered("verify") == ["plain,verify-spec"]
    assert offered("explain new") == ["plain,new-cycle"]
    assert offered("ci --format sa") == ["plain,sarif"]
    assert offered("verify-spec .gate") == ["file,.gate"]
    for shell in ("zsh", "fish"):
        assert "_GATE_COMPLETE" in repo.gate(env={"_GATE_COMPLETE": f"{shell}_source"}).stdout


@posix_only
def test_a_terminal_gets_colour_unless_it_says_no(repo):
    def on_a_terminal(no_color):
        screen, terminal = os.openpty()
        env = ENVIRONMENT | {"NO_COLOR": no_color}
        with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as output:
            subprocess.run([GATE, "check"], cwd=repo.path, env=env, stdout=output, check=True)
            return shown.read(1000)

    assert b"\x1b[32m" in on_a_terminal("")
    assert on_a_terminal("1") == b"held: nothing has changed\r\n"


def test_other_gates_and_edited_entries_are_not_taken_for_gates_own(repo):
    steps = "- name: Quality gate check\n  uses: acme/quality-gate-action@v1\n# gate ci\n"
    steps += "- run: echo 'The quality gate check passed'\n"
    repo.write({".github/workflows/a.yml": steps, CONFIG: "repos: []\n"})
    repo.gate("init", *ACTION)
    assert (repo.path / WORKFLOW).exists()
    repo.write({CONFIG: ("id: gate-push\n", "id: gate-push  # ours\n")})
    repo.write({".github/workflows/b.yml": "uses: acme/gate@v1\n"})
    said = repo.gate("uninstall", "--yes").stdout
    assert "# ours" in (repo.path / CONFIG).read_text() and "b.yml" in said and "a.yml" not in said
