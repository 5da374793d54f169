"""`profile`. It is apart from the other questions because it can write a file, and they cannot."""

import click

from gate.cli import terminal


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

    with Session(".", terminal.workspace) as session, session.now() as code:
        answer = question(code, author=author)
    if file is not None:
        page.write(file, answer.markdown)
        terminal.tell(f"wrote {file}")
    if output_format == "json":
        terminal.show_json(asking.as_data(answer))
    elif file is None:
        terminal.show(answer.markdown, is_document=True)
