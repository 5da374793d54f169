"""`explain`."""

import click

from gate.cli import terminal


@click.command()
@click.argument("rule", required=False)
def explain(rule: str | None) -> None:
    """Say what a rule means and how to satisfy it, or list the rules."""
    from gate.rules import catalogue

    terminal.show(catalogue.as_text(rule) if rule else catalogue.listing())
