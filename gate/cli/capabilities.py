"""`capabilities`."""

from typing import TYPE_CHECKING, Any

import click

from gate.cli import terminal

if TYPE_CHECKING:
    from gate.syntax.language import Language

_HEADINGS = ("language", "endings", "resolves", "cycles", "arguments", "tests")


@click.command()
@terminal.format_option()
def capabilities(output_format: str) -> None:
    """List the languages, and what is checked in each."""
    from gate.syntax.registry import every_language

    languages = sorted(
        every_language().values(),
        key=lambda language: (language.resolution == "none", language.name),
    )
    described = [_describe(language) for language in languages]
    if output_format == "json":
        terminal.show_json({"schema": 1, "languages": described})
        return
    rows = [_HEADINGS, *map(_row, described)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    terminal.show("\n".join(lines) + "\n\nEach has symbols, the symbol diff and scope.\n")


def _describe(language: "Language") -> dict[str, Any]:
    from gate.syntax.registry import endings_of

    resolves = language.resolution != "none"
    cycles = {
        "units": language.cycle_units,
        "severity": "error" if language.cycles_fail else "warning",
    }
    return {
        "name": language.name,
        "extensions": endings_of(language),
        "symbols": True,
        "scope": True,
        "resolution": language.resolution,
        "imports": resolves,
        "calls": resolves,
        "cycles": cycles if resolves else None,
        "checks_arguments": resolves and language.checks_arguments,
        "test_frameworks": list(language.testing.frameworks),
    }


def _row(row: dict[str, Any]) -> tuple[str, ...]:
    cycles = row["cycles"]
    return (
        row["name"],
        " ".join(row["extensions"]),
        "imports, calls" if row["imports"] else "-",
        f"{cycles['units']} ({cycles['severity']})" if cycles else "-",
        "checked" if row["checks_arguments"] else "-",
        ", ".join(row["test_frameworks"]) or "-",
    )
