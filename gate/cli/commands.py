"""Every command, and the module that has it. A run loads only its own."""

from importlib import import_module

import click

_MODULES = {
    "audits": ("check", "verify-spec", "audit-spec", "ci"),
    "accept": ("accept",),
    "graph": ("index", "watch", "export"),
    "query": ("query",),
    "agents": ("serve", "setup"),
    "adoption": ("init", "doctor", "uninstall"),
    "tasks": ("new-spec", "run-task", "close-specs"),
    "capabilities": ("capabilities",),
    "evidence": ("evidence",),
    "explain": ("explain",),
    "hook": ("hook",),
    "profile": ("profile",),
}
_QUESTIONS = ("history", "impact", "map", "note", "status", "why")  # see `query/catalogue.py`
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


class Commands(click.Group):
    """A group that imports each command only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted((*_HOMES, *_QUESTIONS))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _QUESTIONS:
            from gate.cli.query import command_for

            return command_for(cmd_name)
        if cmd_name not in _HOMES:
            return None
        module = import_module(f"gate.cli.{_HOMES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if not (name.startswith("-") or ctx.resilient_parsing or self.get_command(ctx, name)):
            from gate.support.text import did_you_mean

            hint = did_you_mean(name, self.list_commands(ctx))
            ctx.fail(f"No such command {name!r}" + (f"; {hint}" if hint else "."))
        return super().resolve_command(ctx, args)
