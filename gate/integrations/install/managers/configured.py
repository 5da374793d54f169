"""Hooks that are named in git's config, which recent versions of git run."""

from collections.abc import Iterator
from functools import partial

from gate.integrations.install import files
from gate.integrations.install.edits import Step
from gate.integrations.install.managers.manager import Remedy
from gate.integrations.install.origin import Origin
from gate.integrations.install.site import Site

_WHERE = "in git's settings"


class Configured:
    """The `hook.NAME` sections of git's config."""

    name = "git's config"

    def __init__(self, site: Site) -> None:
        self._site = site

    def is_used(self) -> bool:
        """They also serve where the folder of hooks is shared, since they are this clone's own."""
        site = self._site
        if any(hook.is_local for hook in site.configured_hooks):
            return True
        return not site.owns(site.hooks_folder) and site.reads_hooks_from_config

    def lists_gate(self, event: str) -> bool:
        hooks = self._site.configured_hooks
        return any(event in hook.events and self._site.runs_gate(hook.command) for hook in hooks)

    def remedy(self, event: str) -> Remedy | None:
        return None

    def add(self, origin: Origin) -> Iterator[Step]:
        for event in files.HOOKS:
            section = _section(event)
            if any(map(self._site.runs_gate, self._site.scripts(event))):
                yield Step("keep", f"the {event} hook", "it runs gate")
            elif self._site.setting(f"{section}.command"):
                yield Step("keep", section, "it is turned off, or is not gate's")
            else:
                yield Step("write", section, _WHERE, apply=partial(self._write, event))

    def remove(self) -> Iterator[Step]:
        site = self._site
        own = [e for e in files.HOOKS if site.setting(f"{_section(e)}.command") == _command(e)]
        for section in map(_section, own):
            remove = partial(site.configure, "--remove-section", section)
            yield Step("remove", section, _WHERE, apply=remove)
        for hook in site.configured_hooks:
            section = f"hook.{hook.name}"
            if section not in map(_section, own) and site.runs_gate(hook.command):
                to_do = f"take {section} out of git's settings" if hook.is_local else ""
                yield Step("keep", section, "`gate init` did not write it", to_do)

    def _write(self, event: str) -> None:
        self._site.configure(f"{_section(event)}.command", _command(event))
        self._site.configure(f"{_section(event)}.event", event)


def _section(event: str) -> str:
    return f"hook.gate-{event}"


def _command(event: str) -> str:
    """Git appends the hook's arguments, which the last `:` takes."""
    find = 'gate=$(git config --get gate.path); [ -x "$gate" ] || gate=gate'
    return f'{find}; exec "$gate" {files.HOOKS[event]}; :'
