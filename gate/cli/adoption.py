"""`init`, `doctor` and `uninstall`."""

from typing import TYPE_CHECKING

import click

from gate.cli import terminal
from gate.support.errors import GateError
from gate.support.text import printable

if TYPE_CHECKING:
    from gate.integrations.install.edits import Step

_COLOURS = {"ok": "green", "warning": "yellow", "error": "red"}
_DONE = {
    "write": "wrote",
    "edit": "updated",
    "remove": "removed",
    "keep": "kept",
    "skip": "skipped",
}
_PLANNED = _DONE | {"edit": "would edit", "remove": "would remove"}


@click.command()
@click.option("--hooks", is_flag=True, help="Only add the hooks.")
@click.option("--action", metavar="OWNER/REPO@COMMIT", help="Where on GitHub to get gate from.")
@click.option(
    "--recommended",
    "is_recommended",
    is_flag=True,
    help="Set the policy for a team with coding agents.",
)
@click.option(
    "--owner",
    "owners",
    metavar="@NAME",
    multiple=True,
    help="Who reviews that policy, and acceptances; repeatable.",
)
@click.option(
    "--all-workflows",
    is_flag=True,
    help="Also add the workflows that sign each pull request and seal what lands.",
)
def init(
    hooks: bool,
    action: str | None,
    all_workflows: bool,
    is_recommended: bool,
    owners: tuple[str, ...],
) -> None:
    """Add a config, a tasks folder, hooks and a workflow. Nothing is overwritten."""
    from gate.git.repository import Repository
    from gate.integrations.install import install, origin, recommended
    from gate.integrations.install.site import Site
    from gate.specs.policy.config import CONFIG

    if (hooks and is_recommended) or (owners and not is_recommended):
        raise GateError("--recommended and --owner go together, and not with --hooks")
    if hooks and all_workflows:
        raise GateError("--hooks adds no workflow; give it or --all-workflows")
    if is_recommended:
        recommended.check_owners(owners)
    source = origin.installed() if action is None else origin.named(action)
    with Repository() as repository:
        site = Site(repository)
        plan = (
            install.hooks(site, source)
            if hooks
            else install.everything(site, source, owners, all_workflows=all_workflows)
        )
        _carry_out(steps := list(plan), _DONE)
    if not owners and any((step.action, step.subject) == ("write", CONFIG) for step in steps):
        terminal.tell(recommended.OFFER)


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
    from gate.integrations.install.site import Site

    with Repository() as repository:
        steps = list(removal.plan(Site(repository)))
        if yes:
            _carry_out(steps, _DONE | {"edit": "edited"})
        else:
            _carry_out([step._replace(apply=None) for step in steps], _PLANNED)
    if not any(step.apply for step in steps):
        terminal.show_line("there is nothing to remove")
    elif not yes:
        terminal.show_line("this was a dry run; `gate uninstall --yes` does it")


def _carry_out(steps: list["Step"], words: dict[str, str]) -> None:
    for step in steps:
        if step.apply:
            step.apply()
        if step.subject:
            remark = f" ({step.remark})" if step.remark else ""
            terminal.show_line(f"{words[step.action]} {step.subject}{remark}")
    for task in dict.fromkeys(step.to_do for step in steps if step.to_do):
        lines = "\n".join(map(printable, task.split("\n")))
        terminal.show(f"{click.style('to do', fg='yellow', bold=True)}: {lines}\n")
