"""`index`, `watch` and `export`."""

import contextlib
import json
import sys
from itertools import chain

import click

from gate.cli import terminal
from gate.model import plain
from gate.support.errors import GateError
from gate.support.text import counted


@click.command()
@click.option("--force", is_flag=True, help="Empty the cache first.")
@click.option(
    "--scip",
    type=terminal.FILE,
    metavar="FILE",
    multiple=True,
    help="Take edges for queries from a compiler's SCIP index; repeatable.",
)
@terminal.format_option()
def index(force: bool, scip: tuple[str, ...], output_format: str) -> None:
    """Parse every source file ahead of time. Never required."""
    from gate.explore.query.session import Session
    from gate.explore.query.warming import warm
    from gate.explore.scip import loading, store

    with Session(".", terminal.workspace) as session, session.now() as code:
        files, parsed = (0, 0) if force else warm(code)
        indexes = [loading.read(code.graph, file) for file in scip]  # a bad one must cost nothing
        if force:
            code.store.cache.clear()
            store.forget(code.store.cache)
            files, parsed = warm(code)
        read = [each.save(code.graph, code.root) for each in indexes]
    if output_format == "json":
        terminal.show_json({"schema": 1, "files": files, "parsed": parsed, "scip": read})
    else:
        for line in (_indexed(files, parsed), *read):
            terminal.show_line(str(line))


@click.command()
def watch() -> None:
    """Keep the cache warm as files change, until interrupted. Never required."""
    from gate.explore.query import warming
    from gate.explore.query.session import Session

    with contextlib.suppress(KeyboardInterrupt), Session(".", terminal.workspace) as session:
        for number, result in enumerate(warming.watch(session)):
            if isinstance(result, GateError):
                terminal.tell(str(result))
            elif result[1] or not number:
                terminal.show_line(_indexed(*result))


def _indexed(files: int, parsed: int) -> str:
    return f"indexed {counted(files, 'file')}; {parsed:,} needed parsing"


@click.command()
@click.option("--head", metavar="REV", help="Export this commit, not the working tree.")
@click.option(
    "--with",
    "layers",
    type=click.Choice(("history", "documents", "scip")),
    multiple=True,
    help="Add the commits, the specs and decision records, or a compiler's edges; repeatable.",
)
def export(head: str | None, layers: tuple[str, ...]) -> None:
    """Print the whole graph, one JSON record a line."""
    from gate.explore.export.layers import added_records
    from gate.explore.export.overlays import sharpened, with_reach
    from gate.explore.export.records import records
    from gate.specs.policy.config import load_policy

    with terminal.workspace() as workspace:
        snapshot = workspace.repository.current(head)
        added = added_records(workspace, snapshot, layers)
        graph = workspace.graph(snapshot, policy := load_policy(snapshot))
        own = sharpened(records(graph), graph) if "scip" in layers else records(graph)
        for record in chain(with_reach(own, graph, policy), added):
            sys.stdout.buffer.write(json.dumps(plain(record)).encode() + b"\n")
