"""Results to stdout, and progress to stderr."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gate.model import plain

if TYPE_CHECKING:
    from gate.workspace import Workspace

F = TypeVar("F", bound=Callable[..., Any])

_LONG_WORK = 200  # files


def format_option(*formats: str) -> Callable[[F], F]:
    choice = click.Choice(formats or ("text", "json"))
    return click.option(
        "--format", "output_format", type=choice, default="text", help="How to print the result."
    )


def show(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console may not have every character, and JSON is the same bytes on every system.
        sys.stdout.reconfigure(errors="backslashreplace", newline="\n")
    click.echo(text, nl=False, color=False if os.environ.get("NO_COLOR") else None)


def show_json(data: object) -> None:
    show(json.dumps(plain(data), indent=2) + "\n")


@contextmanager
def workspace() -> Iterator["Workspace"]:
    """The present repository, with a progress bar for long parsing when stderr is a terminal."""
    from gate.workspace import Workspace

    with ExitStack() as bars:
        advance: list[Callable[[int], None]] = []

        def progress(done: int, total: int) -> None:
            if total >= _LONG_WORK and not advance:
                advance.append(bars.enter_context(_bar(total)))
            if advance and done == total:
                advance.clear()
                bars.close()
            elif advance and done % 25 == 0:
                advance[0](done)

        with Workspace(".", progress if sys.stderr.isatty() else None) as opened:
            yield opened


@contextmanager
def _bar(total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Parsing", total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)
