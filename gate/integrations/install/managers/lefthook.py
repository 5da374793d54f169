"""lefthook. People edit its config; lefthook writes git's hooks over and over."""

import os
from collections.abc import Iterator
from typing import Any

from gate.integrations.install import files
from gate.integrations.install.edits import Step
from gate.integrations.install.managers.manager import Remedy
from gate.integrations.install.managers.scripts import Script
from gate.integrations.install.origin import Origin
from gate.integrations.install.settings.document import Document
from gate.integrations.install.site import Site

_CONFIGS = [
    f"{stem}{scope}.{extension}"
    for scope in ("", "-local")
    for extension in ("yml", "yaml", "json", "jsonc", "toml")
    for stem in ("lefthook", ".lefthook", ".config/lefthook")
]
# A script, since lefthook skips a `run` for a push that only deletes, or is of another branch.
_SCRIPT = "gate.sh"


class Lefthook:
    """lefthook's config, and the scripts that it names."""

    name = "lefthook"

    def __init__(self, site: Site) -> None:
        self._site = site
        self._paths = [path for path in map(site.path, _CONFIGS) if os.path.isfile(path)]

    def is_used(self) -> bool:
        return bool(self._paths)

    def lists_gate(self, event: str) -> bool:
        return any(self._lists_gate(Document(path), event) for path in self._paths)

    def remedy(self, event: str) -> Remedy | None:
        is_installed = any("lefthook run" in script for script in self._site.scripts(event))
        return None if is_installed else Remedy("run `lefthook install`")

    def add(self, origin: Origin) -> Iterator[Step]:
        config = Document(self._paths[0])
        for event in files.HOOKS:
            if not self._lists_gate(config, event):
                if self._site.owns(config.path):
                    script = self._script(config, event, _SCRIPT)
                    yield script.add(files.shared_hook(event), may_join=False)
                if _SCRIPT not in config.table(event, "scripts"):
                    config.put((event, "scripts", _SCRIPT), _entry(event))
        edit = config.edit()
        yield self._site.step(edit) if edit else Step("keep", self._site.shown(config.path))

    def remove(self) -> Iterator[Step]:
        for config in map(Document, self._paths):
            shown = self._site.shown(config.path)
            for event in files.HOOKS if self._site.owns(config.path) else ():
                script = self._script(config, event, _SCRIPT)
                if script.is_gates() and config.table(event, "scripts", _SCRIPT) == _entry(event):
                    config.remove((event, "scripts", _SCRIPT))
                    yield from script.remove()
            if edit := config.edit():
                emptied = edit._replace(after=edit.after or b"{}\n")  # the file is the team's
                yield self._site.step(emptied, "to take gate's hooks out")
            if any(self._lists_gate(config, event) for event in files.HOOKS):
                remark = "it runs gate in a way of your own"
                yield Step("keep", shown, remark, f"take gate out of {shown}")

    def _lists_gate(self, config: Document, event: str) -> bool:
        return any(
            self._script(config, event, str(job["script"])).runs_gate()
            if "script" in job
            else self._site.runs_gate(str(job.get("run", "")))
            for job in _jobs(config.table(event))
        )

    def _script(self, config: Document, event: str, name: str) -> Script:
        is_local = "-local." in os.path.basename(config.path)
        key, usual = (
            ("source_dir_local", ".lefthook-local") if is_local else ("source_dir", ".lefthook")
        )
        folder = config.values.get(key) or usual
        return Script(self._site, self._site.path(f"{folder}/{event}/{name}"), event)


def _entry(event: str) -> dict[str, Any]:
    return {"runner": "sh", **({"use_stdin": True} if event == "pre-push" else {})}


def _jobs(node: Any) -> Iterator[dict[str, Any]]:
    """A hook's commands, scripts and jobs, with those of its groups, unless they are skipped."""
    if not isinstance(node, dict) or node.get("skip") is True:
        return
    yield node
    inner = [node.get("group")]
    if isinstance(jobs := node.get("jobs"), list):
        inner += jobs
    if isinstance(commands := node.get("commands"), dict):
        inner += commands.values()
    if isinstance(scripts := node.get("scripts"), dict):
        inner += [{**job, "script": name} for name, job in scripts.items() if isinstance(job, dict)]
    for each in inner:
        yield from _jobs(each)
