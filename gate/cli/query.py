"""The questions of `gate.explore.query` as commands, made from their signatures."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import click

from gate.cli import terminal
from gate.cli.commands import Commands
from gate.explore.query import asking
from gate.explore.query.catalogue import BY_COMMAND
from gate.support.errors import COULD_NOT_RUN, GateError
from gate.support.text import printable

related_option = click.option(
    "--related",
    type=terminal.FILE,
    metavar="PATH",
    multiple=True,
    help="Another repository's checkout or export; repeatable.",
)


def command_for(name: str) -> click.Command:
    question = BY_COMMAND[name].load()
    given = asking.parameters(question)

    def run(output_format: str, related: Sequence[str] = (), **values: Any) -> int:
        values |= {p.name: " ".join(values[p.name]) for p in given if p.about.is_phrase}
        return _answer(question, values, output_format, related)

    summary = inspect.getdoc(question) or ""
    command = click.Command(
        name.rpartition(" ")[2],
        callback=run,
        context_settings={"ignore_unknown_options": BY_COMMAND[name].takes_dashes},
        params=[_parameter(parameter) for parameter in given],
        help="\n\n".join(
            [summary, *(f"{_metavar(p)}: {p.about.help}" for p in given if not p.is_option)]
        ),
        short_help=summary.partition(". ")[0].removesuffix(".") + ".",
    )
    command = related_option(command) if BY_COMMAND[name].reads_related else command
    return terminal.format_option("text", "json", *asking.formats(question))(command)


def _answer(
    question: Callable[..., asking.Answer],
    values: dict[str, Any],
    form: str,
    related: Sequence[str],
) -> int:
    from gate.explore.query.naming import Ambiguous
    from gate.explore.query.session import Session

    try:
        early = click.get_current_context().obj
        opener = (lambda: nullcontext(early)) if early else terminal.workspace
        with Session(".", opener, related) as session:
            answer = session.ask(question, values)
    except Ambiguous as error:
        if form == "json":
            terminal.show_json({"schema": asking.ANSWER_SCHEMA, "candidates": error.candidates})
        terminal.tell(f"error: {error.headline}")
        for line in () if form == "json" else error.lines():
            click.echo(printable(line), err=True)
        return COULD_NOT_RUN
    if form == "json":
        terminal.show_json(asking.as_data(answer))
    elif form == "text":
        terminal.show("".join(f"{printable(line)}\n" for line in answer.lines()))
    else:
        terminal.show(getattr(answer, f"as_{form}")(), is_document=True)
    return 0


def _metavar(parameter: asking.Parameter) -> str:
    return parameter.about.metavar or parameter.name.upper()


def _parameter(parameter: asking.Parameter) -> click.Parameter:
    kind, about, name = parameter.kind, parameter.about, parameter.name
    if get_origin(kind) in (Union, UnionType):
        (kind,) = (each for each in get_args(kind) if each is not NoneType)
    is_many = get_origin(kind) is Sequence
    kind = get_args(kind)[0] if is_many else kind
    is_required = parameter.default is asking.REQUIRED
    settings: dict[str, Any] = {"required": True} if is_required else {"default": parameter.default}
    if get_origin(kind) is Literal:
        settings["type"] = click.Choice(get_args(kind))
    elif kind is not bool:
        settings["type"] = terminal.FILE if about.metavar in ("FILE", "PATH") else kind
    if not parameter.is_option:
        if is_many or about.is_phrase:
            settings.pop("default", None)
            settings["nargs"] = -1
        shown = _metavar(parameter) + "..." * ("nargs" in settings)
        return click.Argument([name], metavar=shown if is_required else f"[{shown}]", **settings)
    return click.Option(
        [f"--{(name.removesuffix('s') if is_many else name).replace('_', '-')}", name],
        help=about.help,
        metavar=about.metavar,
        is_flag=kind is bool or None,
        multiple=is_many,
        show_default=kind is int and parameter.default is not None,
        **settings,
    )


class _Queries(Commands):
    """The `query` group, whose commands are made when they are asked for."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Git looks at the files while the question is imported. It will meet any error again."""
        if not ctx.resilient_parsing and {"-h", "--help"}.isdisjoint(args):
            with suppress(GateError):
                ctx.obj = ctx.with_resource(terminal.workspace(expect="working tree"))
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name.removeprefix("query ") for name in BY_COMMAND if name.startswith("query ")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = f"query {cmd_name}"
        return command_for(name) if name in BY_COMMAND else None


query = _Queries("query", help="Ask about symbols, calls, imports and changes.")
