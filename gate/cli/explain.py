"""`explain`."""

import click

from gate.cli import terminal


def _rules(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from gate.audit.rules import catalogue

    return [name for name in catalogue.entries() if name.startswith(typed)]


@click.command()
@click.argument("rule", required=False, shell_complete=_rules)
def explain(rule: str | None) -> None:
    """Say what a rule means, or list the rules."""
    from gate.audit.rules import catalogue

    terminal.show(catalogue.as_text(rule) if rule else catalogue.listing())
