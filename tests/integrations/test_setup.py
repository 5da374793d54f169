"""`gate setup`, and the hook that it adds."""

import json
import subprocess
import tomllib

import pytest
import yaml

from tests.harness.repo import ENVIRONMENT, GATE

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
    ],
)
def test_other_entries_are_kept_as_saved_and_backed_up(repo, setup, client, name, content):
    saved, file = f"{content}\n".replace("\n", "\r\n").encode("utf-8-sig"), repo.path / name
    repo.write({name: saved})
    file.chmod(0o600)
    assert "secret" not in setup(client)
    setup(client, "--write")
    backup = file.with_name(f"{file.name}.bak")
    assert (backup.read_bytes(), backup.stat().st_mode) == (saved, file.stat().st_mode)
    assert b'"serve"' in file.read_bytes() and "dry run" in setup(client, "--remove")
    setup(client, "--remove", "--write")
    assert file.read_bytes() == saved == backup.read_bytes()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"mcpServers": {', "line 1 column 17"),
        ('{\n// mine\n"mcpServers": {}}', "comments, which would be lost"),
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

    assert stop() is None
    repo.write({"b.py": "import a\n"})
    blocked = stop(stop_hook_active=False)
    assert blocked["decision"] == "block" and "error[new-cycle]" in blocked["reason"]
    assert list(stop(stop_hook_active=True)) == ["systemMessage"]
    setup("claude", "--remove", "--write")
    assert json.loads(settings.read_text()) == theirs
