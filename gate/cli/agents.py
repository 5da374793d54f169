"""`serve` and `setup`."""

import os

import click

from gate.cli import terminal
from gate.cli.query import related_option
from gate.support.errors import GateError

_CLIENTS = ("claude", "cursor", "codex", "continue", "generic")
_INSTALL_EXTRA = 'pip install "gate-audit[mcp]"'  # cmd.exe knows no single quotes


@click.command()
@click.argument("folder", type=terminal.FILE, default=".")
@related_option
def serve(folder: str, related: tuple[str, ...]) -> None:
    """Offer the queries and audits to agents, over MCP on stdio."""
    from gate.explore.query.session import Session

    if not os.path.isdir(folder):
        raise GateError(f"{folder} is not a folder; name the project's")
    try:
        from gate.explore.server import stdio
    except ImportError as error:
        raise GateError(f"`gate serve` needs an extra ({error}); run: {_INSTALL_EXTRA}") from error
    stdio.serve(Session(folder, related=related))


@click.command()
@click.argument("client", type=click.Choice(_CLIENTS))
@click.option("--user", is_flag=True, help="For all of your projects, not this one.")
@click.option("--write", is_flag=True, help="Do it. Without this, nothing is changed.")
@click.option("--remove", is_flag=True, help="Take out what `setup` added.")
@click.option("--hook", is_flag=True, help="For claude: also run `check` when the agent stops.")
@click.option("--file", type=terminal.FILE, metavar="FILE", help="Edit this file of servers.")
def setup(client: str, user: bool, write: bool, remove: bool, hook: bool, file: str | None) -> None:
    """Register the MCP server with a coding agent."""
    from importlib.util import find_spec

    from gate.integrations.install import clients

    if hook and client != "claude":
        raise GateError("--hook is for `gate setup claude` only")
    edits = clients.plan(client, user=user, remove=remove, hook=hook, file=file)
    for edit, entry in edits:
        verb = "remove" if edit.after is None else "create" if edit.before is None else "edit"
        if write:
            edit.apply()
            terminal.show_line(f"{verb.removesuffix('e')}ed {edit.path}")
        else:
            purpose = "to take gate out" if remove else "to add"
            terminal.show_line(f"would {verb} {edit.path}, {purpose}")
            for line in entry.splitlines():
                terminal.show_line(f"  {line}")
    if not edits:
        terminal.show_line("there is nothing to remove" if remove else "it is set up already")
    elif not write:
        terminal.show_line("this was a dry run; --write does it")
    if not remove and find_spec("mcp") is None:
        terminal.tell(f"the server needs an extra; run: {_INSTALL_EXTRA}")
