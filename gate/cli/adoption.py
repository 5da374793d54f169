"""`init`, `doctor` and `uninstall`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from gate.cli import terminal
from gate.support.text import printable

if TYPE_CHECKING:
    from gate.integrations.install.install import Step

_COLOURS = {"ok": "green", "warning": "yellow", "error": "red"}


@click.command()
@click.option("--hooks", is_flag=True, help="Only install the plain git hooks.")
@click.option("--action", metavar="OWNER/REPO@COMMIT", help="Where on GitHub to get gate from.")
def init(hooks: bool, action: str | None) -> None:
    """Add a config, a tasks folder, hooks and a workflow. Nothing is overwritten."""
    from gate.git.repository import Repository
    from gate.integrations.install import install, origin

    source = origin.installed() if action is None else origin.named(action)
    with Repository() as repository:
        _show(install.hooks(repository) if hooks else install.everything(repository, source), {})


@click.command()
@terminal.format_option()
def doctor(output_format: str) -> int:
    """Check that gate can run here, and that something runs it."""
    from gate.integrations.install.doctor import examine

    checks = list(examine())
    passed = all(check.status != "error" for check in checks)
    if output_format == "json":
        terminal.show_json({"schema": 1, "passed": passed, "checks": checks})
    else:
        for check in checks:
            status = click.style(f"{check.status:9}", fg=_COLOURS[check.status])
            terminal.show(f"{check.name:12}{status}{printable(' '.join(check.detail.split()))}\n")
    return 0 if passed else 1


@click.command()
@click.option("--yes", is_flag=True, help="Do it. Without this, nothing is changed.")
def uninstall(yes: bool) -> None:
    """Remove what `gate init` added, and the cache. Specs, keys and bundles stay."""
    from gate.git.repository import Repository
    from gate.integrations.install import removal

    with Repository() as repository:
        plan = list(removal.plan(repository))
        actions = [action for _, action in plan if action]
        for action in actions if yes else ():
            action()
    done, planned = ("removed", "edited"), ("would remove", "would edit")
    words = dict(zip(("remove", "edit"), done if yes else planned, strict=True))
    _show((step for step, _ in plan), words)
    if not actions:
        terminal.show_line("there is nothing to remove")
    elif not yes:
        terminal.show_line("this was a dry run; `gate uninstall --yes` does it")


def _show(steps: Iterable["Step"], words: dict[str, str]) -> None:
    to_do = []
    for step in steps:
        remark = f" ({step.remark})" if step.remark else ""
        terminal.show_line(f"{words.get(step.action, step.action)} {step.subject}{remark}")
        to_do.append(step.to_do)
    for task in dict.fromkeys(filter(None, to_do)):
        lines = "\n".join(map(printable, task.split("\n")))
        terminal.show(f"{click.style('to do', fg='yellow', bold=True)}: {lines}\n")
