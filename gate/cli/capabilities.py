"""`capabilities`."""

from typing import TYPE_CHECKING, Any

import click

from gate.cli import terminal

if TYPE_CHECKING:
    from gate.languages.pack import Pack

_HEADINGS = ("language", "endings", "resolves", "cycles", "arguments", "tests")


@click.command()
@terminal.format_option()
def capabilities(output_format: str) -> None:
    """List the languages, and what is checked in each."""
    from gate.languages import every_pack

    packs = sorted(every_pack().values(), key=lambda pack: (pack.resolution == "none", pack.name))
    languages = [_describe(pack) for pack in packs]
    if output_format == "json":
        terminal.show_json({"schema": 1, "languages": languages})
        return
    rows = [_HEADINGS, *map(_row, languages)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    terminal.show("\n".join(lines) + "\n\nEach has symbols, the symbol diff and scope.\n")


def _describe(pack: "Pack") -> dict[str, Any]:
    from gate.languages import endings_of

    resolves = pack.resolution != "none"
    cycles = {"units": pack.cycle_units, "severity": "error" if pack.cycles_fail else "warning"}
    return {
        "name": pack.name,
        "extensions": endings_of(pack),
        "symbols": True,
        "scope": True,
        "resolution": pack.resolution,
        "imports": resolves,
        "calls": resolves,
        "cycles": cycles if resolves else None,
        "checks_arguments": resolves and pack.checks_arguments,
        "test_frameworks": list(pack.testing.frameworks),
    }


def _row(language: dict[str, Any]) -> tuple[str, ...]:
    cycles = language["cycles"]
    return (
        language["name"],
        " ".join(language["extensions"]),
        "imports, calls" if language["imports"] else "-",
        f"{cycles['units']} ({cycles['severity']})" if cycles else "-",
        "checked" if language["checks_arguments"] else "-",
        ", ".join(language["test_frameworks"]) or "-",
    )
