"""`gate setup`, and the hook that it adds."""

import json
import subprocess
import tomllib

import pytest
import yaml

from tests.harness.repo import ENVIRONMENT, GATE, posix_only

SERVE = {"command": "gate", "args": ["serve"]}
OTHER = {"command": "other", "env": {"TOKEN": "secret"}}


@pytest.fixture
def setup(repo, tmp_path):
    unset = dict.fromkeys(("CLAUDE_CONFIG_DIR", "CODEX_HOME", "CONTINUE_GLOBAL_DIR"), "")
    env = {"HOME": str(tmp_path / "home"), "USERPROFILE": str(tmp_path / "home"), **unset}

    def run(*arguments):
        done = repo.gate("setup", *arguments, env=env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize(
    ("client", "name", "users", "read", "expected"),
    [
        (
            "claude",
            ".mcp.json",
            ".claude.json",
            json.loads,
            {"mcpServers": {"gate": {"type": "stdio", **SERVE}}},
        ),
        (
            "cursor",
            ".cursor/mcp.json",
            ".cursor/mcp.json",
            json.loads,
            {
                "mcpServers": {
                    "gate": {"type": "stdio", **SERVE, "args": ["serve", "${workspaceFolder}"]}
                }
            },
        ),
        (
            "codex",
            ".codex/config.toml",
            ".codex/config.toml",
            tomllib.loads,
            {"mcp_servers": {"gate": SERVE}},
        ),
        (
            "continue",
            ".continue/mcpServers/gate.yaml",
            ".continue/mcpServers/gate.yaml",
            yaml.safe_load,
            {
                "name": "gate",
                "version": "0.0.1",
                "schema": "v1",
                "mcpServers": [{"name": "gate", **SERVE}],
            },
        ),
    ],
)
def test_each_client_s_format(repo, setup, tmp_path, client, name, users, read, expected):
    file = repo.path / name
    assert "dry run" in setup(client) and not file.exists()
    setup(client, "--write")
    assert read(file.read_text()) == expected
    assert setup(client, "--write") == "it is set up already\n"
    setup(client, "--remove", "--write")
    assert not file.exists()
    setup(client, "--user", "--write")
    assert GATE.as_posix() in (tmp_path / "home" / users).read_text()


@pytest.mark.parametrize(
    ("client", "name", "content"),
    [
        (
            "generic",
            ".mcp.json",
            json.dumps({"mcpServers": {"a": OTHER}, "é": 1}, indent=4, ensure_ascii=False),
        ),
        (
            "codex",
            ".codex/config.toml",
            '# mine\nmodel = "secret"\n\n[mcp_servers.a]  # old\ncommand = "a"',
        ),
        ("cursor", ".cursor/mcp.json", '{\n  // mine\n  "key": "secret", /* too */\n}'),
        (
            "continue",
            ".continue/mcpServers/gate.yaml",
            "version: 1.10  # secret\nmcpServers:\n- name: db\n  env: {A: 0123, B: NO, C: 12:30}",
        ),
    ],
)
def test_other_entries_are_kept_as_saved(repo, setup, client, name, content):
    saved, file = f"{content}\n".replace("\n", "\r\n").encode("utf-8-sig"), repo.path / name
    repo.write({name: saved, ".git/info/exclude": name})
    file.chmod(0o600)
    mode = file.stat().st_mode
    assert "secret" not in setup(client)
    setup(client, "--write")
    assert file.stat().st_mode == mode and repo.git("status", "--porcelain", "-uall") == ""
    assert b"serve" in file.read_bytes() and "dry run" in setup(client, "--remove")
    setup(client, "--remove", "--write")
    assert file.read_bytes() == saved


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"mcpServers": {', "end of input"),
        ('{"mcpServers": {}, "mcpServers": {}}', "twice"),
        ('{"mcpServers": []}', "is not a set of keys"),
        (json.dumps({"mcpServers": {"gate": OTHER}}), "another server named `gate`"),
    ],
)
def test_a_file_that_cannot_be_edited_whole_is_left(repo, content, words):
    repo.write({".mcp.json": content})
    assert words in repo.refusal("setup", "claude", "--write", "--hook")
    assert sorted(path.name for path in repo.path.iterdir()) == [".git", ".mcp.json"]
    assert (repo.path / ".mcp.json").read_text() == content


def test_the_stop_hook_sends_an_agent_back_once(repo, setup, tmp_path):
    theirs = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}
    repo.commit({".claude/settings.json": json.dumps(theirs), "a.py": "import b\n", "b.py": ""})
    setup("claude", "--hook", "--write")
    settings = repo.path / ".claude/settings.json"
    _, ours = json.loads(settings.read_text())["hooks"]["Stop"]

    def stop(**event):
        given = json.dumps({"hook_event_name": "Stop", "cwd": str(repo.path), **event}).encode()
        command = ours["hooks"][0]["command"]
        printed = subprocess.check_output(
            command, shell=True, input=given, cwd=tmp_path, env=ENVIRONMENT
        )
        return json.loads(printed or "null")

    (said,) = stop().items()
    assert said[0] == "systemMessage" and "held: scope not checked" in said[1]
    repo.write({"b.py": "import a\n"})
    blocked = stop(stop_hook_active=False)
    assert blocked["decision"] == "block" and "error[new-cycle]" in blocked["reason"]
    assert list(stop(stop_hook_active=True)) == ["systemMessage"]
    setup("claude", "--remove", "--write")
    assert json.loads(settings.read_text()) == theirs


def stop_hooks(*commands):
    hooks = [{"type": "command", "command": command} for command in commands]
    return json.dumps({"hooks": {"Stop": [{"hooks": hooks}]}})


def test_only_gates_own_entries_are_removed(repo, setup):
    theirs = {
        "config.yaml": """mcpServers:
- {name: api, command: npx, args: ["@acme/api-gate", serve]}
- {name: other project, command: gate, args: [serve, ../other]}
""",
        ".mcp.json": json.dumps(
            {"mcpServers": {"gate": {"command": "api-gate", "args": ["serve"]}}}
        ),
        ".claude/settings.json": stop_hooks(
            "./quality-gate hook stop",
            "echo gate hook stop",
            "lint && gate hook stop",
            "sh -c 'lint; gate hook stop'",
        ),
    }
    repo.commit(theirs)
    setup("continue", "--file", "config.yaml", "--remove", "--write")
    setup("claude", "--remove", "--write")
    assert repo.git("status", "--porcelain") == ""


@posix_only
def test_a_gate_that_has_gone_is_replaced_and_the_rest_of_its_entry_kept(repo, setup):
    server = {"command": "/gone/gate", "args": ["serve", "src"], "env": {"A": "1"}}
    repo.write({".mcp.json": json.dumps({"mcpServers": {"gate": server}})})
    repo.write({".claude/settings.json": stop_hooks("/gone/gate hook stop --strict")})
    setup("claude", "--hook", "--write")
    now = json.loads((repo.path / ".mcp.json").read_text())
    assert now["mcpServers"]["gate"] == server | {"command": "gate"}
    assert (repo.path / ".claude/settings.json").read_text() == stop_hooks(
        "gate hook stop --strict"
    )


@posix_only
def test_a_project_s_setup_leaves_the_user_s_own_settings(repo, setup, tmp_path):
    setup("claude", "--user", "--hook", "--write")
    home = tmp_path / "home"
    before = (home / ".claude/settings.json").read_text()
    (repo.path / ".claude").symlink_to(home / ".claude")
    for folder in (repo.path, home):
        said = repo.refusal(
            "setup", "claude", "--remove", "--write", cwd=folder, env={"HOME": str(home)}
        )
        assert "--user" in said and (home / ".claude/settings.json").read_text() == before
