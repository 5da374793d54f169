"""`profile`. It is apart from the other questions because it can write a file, and they cannot."""

import os

import click

from gate.cli import terminal
from gate.support.errors import GateError

_DATA = (".json", ".toml", ".yaml", ".yml", ".xml", ".ini", ".cfg", ".csv", ".lock", ".sh")


@click.command()
@click.option("--author", metavar="NAME", help="Only this person's commits, by name or e-mail.")
@click.option(
    "--write",
    "file",
    type=terminal.FILE,
    metavar="FILE",
    help="Put the page in this file, and keep all other text there.",
)
@terminal.format_option()
def profile(author: str | None, file: str | None, output_format: str) -> None:
    """Count how commits are written here. The page is one to hand an agent."""
    from gate.explore.history import page
    from gate.explore.query import asking
    from gate.explore.query.profile import profile as question
    from gate.explore.query.session import Session

    if file is not None:
        _refuse_all_but_prose(file)
    with Session(".", terminal.workspace) as session, session.now() as code:
        answer = question(code, author=author)
    if file is not None:
        page.write(file, answer.markdown)
        terminal.tell(f"wrote {file}")
    if output_format == "json":
        terminal.show_json(asking.as_data(answer))
    elif file is None:
        terminal.show(answer.markdown, is_document=True)


def _refuse_all_but_prose(file: str) -> None:
    """The page would break code or data, even though it replaces none of it."""
    from gate.support.disclosure import why_withheld
    from gate.syntax.registry import language_for

    target = os.path.realpath(file).replace(os.sep, "/")
    if language_for(target) or target.lower().endswith(_DATA) or why_withheld(target):
        raise GateError(f"{file} is for code, data or a key; name a Markdown file")
    if os.path.islink(file) and not os.path.exists(file):
        raise GateError(f"{file} is a link that leads to no file; name a Markdown file")
