"""`gate setup`: where each coding agent keeps its MCP servers, and gate's entry there."""

import os
import shlex
import shutil
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from gate.git.repository import NoRepository, Repository
from gate.integrations.install import origin, shell
from gate.integrations.install.edits import Edit, is_within
from gate.integrations.install.settings.document import Document
from gate.integrations.install.settings.splice import Place
from gate.support.errors import GateError
from gate.support.text import from_bytes, to_bytes, well_formed

Entry = dict[str, Any]

_NAME = "gate"
_BLOCK = {"name": _NAME, "version": "0.0.1", "schema": "v1"}  # heads a file of Continue's
_STOP = ("hooks", "Stop")


class Proposal(NamedTuple):
    """An edit to one of a client's files."""

    edit: Edit
    entry: str  # only gate's own part is ever shown, since the rest may hold secrets


def plan(client: str, *, user: bool, remove: bool, hook: bool, file: str | None) -> list[Proposal]:
    """Every edit is worked out before any is made."""
    program = _program(user)
    entry: Entry = {"command": program, "args": ["serve"]}
    if client in ("claude", "cursor"):
        entry = {"type": "stdio", **entry}
    if client == "cursor":
        entry["args"].append("${workspaceFolder}")  # Cursor need not start it in the project
    key = "mcp_servers" if client == "codex" else "mcpServers"
    change = _in_list if client == "continue" else partial(_in_table, key)
    path = os.path.abspath(file) if file else _servers_file(client, user)
    proposals = [_propose(path, partial(change, None if remove else entry), user or bool(file))]
    if client == "claude" and (hook or remove):
        folder = _home("CLAUDE_CONFIG_DIR", ".claude") if user else os.path.join(_root(), ".claude")
        stop = partial(_stop_hook, None if remove else f"{shlex.quote(program)} hook stop")
        proposals.append(_propose(os.path.join(folder, "settings.json"), stop, user))
    return [proposal for proposal in proposals if proposal]


def _propose(path: str, change: Callable[[Document], None], is_named: bool) -> Proposal | None:
    document, alone = Document(path), Document(path, blank=True)
    change(document)
    edit = document.edit()
    if edit is None:
        return None
    if not is_named and not _is_projects(path):
        raise GateError(
            f"{os.path.realpath(path)} is not this project's alone; "
            "give --user for your own settings, or name a file of servers with --file"
        )
    change(alone)
    return Proposal(edit, alone.text if alone.values else "")


def _is_projects(path: str) -> bool:
    """In the home folder, a project's settings are the user's own."""
    root, home = _root(), os.path.expanduser("~")
    return is_within(path, root) and os.path.realpath(root) != os.path.realpath(home)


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
    # The client reads the path as UTF-8, whatever this locale is.
    path = from_bytes(os.fsencode(own or _NAME))
    return _NAME if (is_on_path and not user) or well_formed(path) != path else path


def _in_table(key: str, entry: Entry | None, document: Document) -> None:
    present = document.table(key).get(_NAME)
    if present is not None:
        _settle(document, (key, _NAME), entry)
    elif entry is not None:
        document.put((key, _NAME), entry)


def _in_list(entry: Entry | None, document: Document) -> None:
    servers = document.items("mcpServers")
    for index, server in enumerate(servers):
        if isinstance(server, dict) and server.get("name") == _NAME:
            _settle(document, ("mcpServers", index), entry)
            for key in _BLOCK if document.values == _BLOCK else ():
                document.remove((key,))
            return
    if entry is not None and not any(map(_serves_gate, servers)):
        for key, value in _BLOCK.items() if not document.values else ():
            document.put((key,), value)
        document.extend(("mcpServers",), [{"name": _NAME, **entry}])


def _settle(document: Document, place: Place, entry: Entry | None) -> None:
    """Deal with the server that has gate's name. One that works is left as its owner has it."""
    server = document.table(*place)
    if not _serves_gate(server):
        if entry is not None:
            raise GateError(f"{document.path} has another server named `{_NAME}`; rename that one")
    elif entry is None:
        document.remove(place)
    elif _has_gone(str(server["command"])):
        document.replace((*place, "command"), entry["command"])


def _stop_hook(command: str | None, document: Document) -> None:
    """A command that does more than run gate is someone's own, and is never changed."""
    is_set = False
    for group in reversed(range(len(document.items(*_STOP)))):
        for index in reversed(range(len(document.items(*_STOP, group, "hooks")))):
            place = (*_STOP, group, "hooks", index)
            present = list(shell.commands(str(document.table(*place).get("command", ""))))
            if not any(_runs(words, "hook", "stop") for words in present):
                continue
            is_set = True
            is_only_gate = len(present) == 1 and "stop" in present[0]
            if is_only_gate and command is None:
                document.remove(place)
            elif is_only_gate and command and _has_gone(present[0][0]):
                rest = shlex.join(present[0][3:])
                document.replace((*place, "command"), f"{command} {rest}".strip())
    if command and not is_set:
        document.extend(_STOP, [{"hooks": [{"type": "command", "command": command}]}])


def _serves_gate(server: object) -> bool:
    if not isinstance(server, dict) or not isinstance(arguments := server.get("args"), list):
        return False
    return _runs([str(word) for word in (server.get("command"), *arguments)], "serve")


def _runs(words: shell.Words, *command: str) -> bool:
    return any(tuple(given[: len(command)]) == command for given in shell.gate_arguments(words))


def _has_gone(program: str) -> bool:
    is_gate = shell.program_name(program) == _NAME and os.path.isabs(program)
    return is_gate and not os.path.exists(to_bytes(program))
