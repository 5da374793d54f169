"""`accept`."""

import os

import click

from gate.cli import terminal
from gate.cli.terminal import FILE
from gate.support import shell


@click.command()
@click.argument("rule")
@click.argument("path", type=FILE)
@click.option("--reason", required=True, metavar="TEXT", help="Why it is right, for the reviewer.")
@click.option("--symbol", metavar="NAME", help="Accept only what is said of this symbol.")
@click.option("--since", metavar="REV", help="The base of the run that had the finding.")
@click.option(
    "--spec", "specs", type=FILE, metavar="PATH", multiple=True, help="That run's spec; repeatable."
)
def accept(
    rule: str, path: str, reason: str, symbol: str | None, since: str | None, specs: tuple[str, ...]
) -> None:
    """Answer a finding, in a file that goes with the change."""
    with terminal.workspace() as workspace:
        from gate.audit.acceptance.file import Acceptance
        from gate.run import accepting

        written = accepting.accept(workspace, Acceptance(rule, path, reason, symbol), since, specs)
        place = os.path.relpath(os.path.join(workspace.repository.root, written.path))
    terminal.show_line(f"accepted {rule} in {written.acceptance.path}:")
    for point in written.acceptance.findings:
        terminal.show_line(f"  {point}")
    add = shell.command("git", "add", place.replace(os.sep, "/"))
    terminal.show_line(f"It counts for the change that adds it: run `{add}`")
