"""`gate setup`: where each coding agent keeps its MCP servers, and gate's entry there."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping
from functools import partial
from typing import Any

from gate.git.repository import NoRepository, Repository
from gate.integrations.install import origin
from gate.integrations.install.settings import Edit, Settings, edited
from gate.support.errors import GateError

_NAME = "gate"
_RUNS_GATE = re.compile(r"\bgate(-audit)?\b.*\bserve\b")
_RUNS_HOOK = re.compile(r"\bgate\b.* hook stop\b")
_BLOCK = {"name": _NAME, "version": "0.0.1", "schema": "v1"}  # heads a file of Continue's


def plan(client: str, *, user: bool, remove: bool, hook: bool, file: str | None) -> list[Edit]:
    """Every edit is worked out before any is made."""
    program = _program(user)
    path = os.path.abspath(file) if file else _servers_file(client, user)
    entry: dict[str, Any] = {"command": program, "args": ["serve"]}
    if client in ("claude", "cursor"):
        entry = {"type": "stdio", **entry}
    if client == "cursor":
        entry["args"].append("${workspaceFolder}")  # Cursor need not start it in the project
    key = "mcp_servers" if client == "codex" else "mcpServers"
    change = _in_list if client == "continue" else partial(_in_table, key)
    purpose = "to take gate out" if remove else "to add"
    edits = [edited(path, partial(change, path, None if remove else entry), purpose)]
    if client == "claude" and (hook or remove):
        folder = _home("CLAUDE_CONFIG_DIR", ".claude") if user else os.path.join(_root(), ".claude")
        path = os.path.join(folder, "settings.json")
        command = None if remove else f"{shlex.quote(program)} hook stop"
        edits.append(edited(path, partial(_stop_hook, path, command), purpose))
    return [edit for edit in edits if edit]


def _servers_file(client: str, user: bool) -> str:
    if client in ("claude", "generic") and not user:
        return os.path.join(_root(), ".mcp.json")
    if client == "generic":
        raise GateError("gate cannot know where this client keeps its servers; name it with --file")
    if client == "claude":
        return os.path.join(_home("CLAUDE_CONFIG_DIR", ""), ".claude.json")
    variable, *names = {
        "cursor": ("", "mcp.json"),
        "codex": ("CODEX_HOME", "config.toml"),
        "continue": ("CONTINUE_GLOBAL_DIR", "mcpServers", f"{_NAME}.yaml"),
    }[client]
    folder = _home(variable, f".{client}") if user else os.path.join(_root(), f".{client}")
    return os.path.join(folder, *names)


def _home(variable: str, usual: str) -> str:
    return os.path.abspath(os.environ.get(variable) or os.path.expanduser(os.path.join("~", usual)))


def _root() -> str:
    try:
        with Repository() as repository:
            return repository.root
    except NoRepository:
        return os.getcwd()


def _program(user: bool) -> str:
    """A project's file is shared, so there the bare name is best, if it leads to this gate."""
    own, found = origin.program(), shutil.which(_NAME)
    is_on_path = own and found and os.path.samefile(own, found)
    return _NAME if own is None or (is_on_path and not user) else own


def _in_table(key: str, path: str, entry: Settings | None, settings: Settings) -> None:
    servers = _part(settings, key, {}, path)
    present = servers.get(_NAME)
    if present is not None and not _is_ours(present):
        if entry is None:
            return
        raise GateError(f"{path} has another server named `{_NAME}`; rename that one")
    if entry is None and present is not None:
        del servers[_NAME]
        _put(settings, key, servers)
    elif entry is not None and (present is None or _is_stale(present)):
        if key in settings:
            servers[_NAME] = {**(present or {}), **entry}
        else:
            settings[key] = {_NAME: entry}


def _in_list(path: str, entry: Settings | None, settings: Settings) -> None:
    servers = _part(settings, "mcpServers", [], path)
    ours = [server for server in servers if _is_ours(server)]
    if entry is not None and ours and not any(map(_is_stale, ours)):
        return
    others = [server for server in servers if server not in ours]
    if entry is not None:
        settings.update({key: value for key, value in _BLOCK.items() if key not in settings})
        settings["mcpServers"] = [*others, {"name": _NAME, **(ours[0] if ours else {}), **entry}]
    elif ours:
        _put(settings, "mcpServers", others)
        if settings == _BLOCK:
            settings.clear()


def _stop_hook(path: str, command: str | None, settings: Settings) -> None:
    hooks = _part(settings, "hooks", {}, path)
    groups = _part(hooks, "Stop", [], path)
    ours = [
        (group, each)
        for group in groups
        if isinstance(group, dict)
        for each in _part(group, "hooks", [], path)
        if isinstance(each, dict) and _RUNS_HOOK.search(str(each.get("command")))
    ]
    if command and not ours:
        groups.append({"hooks": [{"type": "command", "command": command}]})
    elif command or not ours:
        return
    for group, each in ours:
        group["hooks"].remove(each)
        if not group["hooks"]:
            groups.remove(group)
    _put(hooks, "Stop", groups)
    _put(settings, "hooks", hooks)


def _part(settings: Settings, key: str, empty: Any, path: str) -> Any:
    value = settings.get(key, empty)
    if not isinstance(value, Mapping if isinstance(empty, dict) else list):
        wanted = "a set of keys and values" if isinstance(empty, dict) else "a list"
        raise GateError(f"cannot edit {path}: its `{key}` is not {wanted}; correct it")
    return value


def _put(settings: Settings, key: str, value: Any) -> None:
    if not value:
        settings.pop(key, None)
    elif settings.get(key) != value:
        settings[key] = value


def _is_ours(server: object) -> bool:
    if not isinstance(server, Mapping):
        return False
    return bool(_RUNS_GATE.search(f"{server.get('command')} {server.get('args')}"))


def _is_stale(server: Mapping[str, Any]) -> bool:
    """Whether it names a gate that has gone. One that works is left as its owner has it."""
    command = str(server.get("command"))
    return os.path.isabs(command) and not os.path.exists(command)
