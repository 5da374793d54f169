"""pre-commit and prek, whose configs have one shape, in YAML or in TOML."""

import os
from collections.abc import Iterator
from typing import Any

from gate.integrations.install import files
from gate.integrations.install.edits import Step
from gate.integrations.install.managers.manager import Remedy
from gate.integrations.install.origin import Origin
from gate.integrations.install.settings.document import Document
from gate.integrations.install.site import Site
from gate.specs.policy.automation import PRE_COMMIT_CONFIG

# As in .pre-commit-hooks.yaml.
_PUBLISHED = {
    "gate-check": ["pre-commit", "pre-merge-commit"],
    "gate-verify-spec": [],  # it audits no change
    "gate-push": ["pre-push"],
}
_OLD_STAGES = {"commit": "pre-commit", "merge-commit": "pre-merge-commit", "push": "pre-push"}
_OLD_MARKS = ("# Added by `gate init`.", "# End of gate's hooks.")  # 0.1.0 wrote these
_SKIP = ("ci", "skip")
# For a gate that no one else can fetch. It fails only where gate was set up and has gone.
_IF_INSTALLED = (
    'sh -c \'own=$(git config gate.path); gate=$(command -v "$own" || command -v gate); '
    '[ -z "$gate$own" ] || exec "${gate:-$own}" "$@"; echo gate is not installed here\' gate'
)


class Framework:
    """One config file of pre-commit or prek."""

    def __init__(self, site: Site, config: str) -> None:
        self._site, self._config, self._path = site, config, site.path(config)

    @property
    def name(self) -> str:
        is_preks = any(map(_is_preks, self._site.scripts("pre-commit")))
        return "prek" if is_preks or self._config != PRE_COMMIT_CONFIG else "pre-commit"

    def is_used(self) -> bool:
        return os.path.isfile(self._path)

    def lists_gate(self, event: str) -> bool:
        return self._lists_gate(Document(self._path), event)

    def remedy(self, event: str) -> Remedy | None:
        if any(map(self._is_read_by, self._site.scripts(event))):
            return None
        return Remedy(f"run `{self.name} install -t {' -t '.join(files.HOOKS)}`")

    def add(self, origin: Origin) -> Iterator[Step]:
        config, entry = Document(self._path), _entry(origin)
        # An entry that installs nothing for teammates gives way to a better one.
        lesser = (_entry(Origin()), _local("gate", language="system"))
        if any(repo in lesser and repo != entry for repo in config.items("repos")):
            self._take_out(config)
        if not self._lists_gate(config, "pre-commit"):
            config.extend(("repos",), [entry])
        to_do = ""
        if _entry(Origin()) in config.items("repos"):
            to_do = (
                f"for {self.name} to install gate for teammates, name gate's repository with "
                "`gate init --action OWNER/REPO@COMMIT`"
            )
        if self._config == PRE_COMMIT_CONFIG:  # pre-commit.ci has no room for gate, nor a history
            skipped = config.items(*_SKIP)
            config.extend(_SKIP, [id_ for id_ in self._gates_hooks(config) if id_ not in skipped])
        edit = config.edit()
        step = self._site.step(edit) if edit else Step("keep", self._config, "it lists gate")
        yield step._replace(to_do=step.to_do or to_do)

    def remove(self) -> Iterator[Step]:
        config = Document(self._path)
        self._take_out(config)
        if edit := config.edit():
            yield self._site.step(edit, "to take gate's hooks out")
        if self._gates_hooks(config):
            to_do = f"take gate's hooks out of {self._config}"
            yield Step("keep", self._config, "its hooks are not as `gate init` adds them", to_do)

    def _lists_gate(self, config: Document, event: str) -> bool:
        return any(event in stages for stages in self._gates_hooks(config).values())

    def _take_out(self, config: Document) -> None:
        listed = self._gates_hooks(config)
        for index, repo in reversed(list(enumerate(config.items("repos")))):
            if _is_as_added(repo):
                config.remove(("repos", index), keep=1)
                config.drop_comments(*_OLD_MARKS)
        gone = [id_ for id_ in listed if id_ not in self._gates_hooks(config)]
        for index, id_ in reversed(list(enumerate(config.items(*_SKIP)))):
            if id_ in gone:
                config.remove((*_SKIP, index))

    def _gates_hooks(self, config: Document) -> dict[str, list[str]]:
        """The id of each, with the events at which it audits."""
        found: dict[str, list[str]] = {}
        for index in range(len(config.items("repos"))):
            is_local = config.table("repos", index).get("repo") == "local"
            for number in range(len(config.items("repos", index, "hooks"))):
                hook = config.table("repos", index, "hooks", number)
                id_, stages = (
                    str(hook.get("id")),
                    config.items("repos", index, "hooks", number, "stages"),
                )
                if is_local and self._runs_gate(str(hook.get("entry", "")), hook.get("args")):
                    stages = stages or config.items("default_stages") or list(files.HOOKS)
                elif not is_local and id_ in _PUBLISHED:
                    stages = _PUBLISHED[id_] and (stages or _PUBLISHED[id_])
                else:
                    continue
                found.setdefault(id_, []).extend(_OLD_STAGES.get(str(s), s) for s in stages)
        return found

    def _runs_gate(self, entry: str, arguments: object) -> bool:
        words = map(str, arguments) if isinstance(arguments, list) else ()
        return self._site.runs_gate(" ".join([entry.replace(_IF_INSTALLED, "gate"), *words]))

    def _is_read_by(self, script: str) -> bool:
        if "hook-impl" not in script:
            return False
        if not _is_preks(script):
            return self._config == PRE_COMMIT_CONFIG
        return self._config == "prek.toml" or not os.path.isfile(self._site.path("prek.toml"))


def _is_preks(script: str) -> bool:
    return "hook-impl" in script and "PREK" in script


def _entry(origin: Origin) -> dict[str, Any]:
    if origin.url:
        hooks = [{"id": id_} for id_ in _PUBLISHED]
        return {"repo": origin.url, "rev": origin.revision, "hooks": hooks}
    if origin.requirement:
        return _local("gate", language="python", additional_dependencies=[origin.requirement])
    return _local(_IF_INSTALLED, language="system")


def _local(program: str, **how: object) -> dict[str, Any]:
    def hook(id_: str, name: str, command: str) -> dict[str, Any]:
        always = {"always_run": True, "pass_filenames": False, "verbose": True}
        entry = f"{program} hook {command}"
        return {"id": id_, "name": name, "entry": entry, **how, **always, "stages": _PUBLISHED[id_]}

    hooks = [hook("gate-check", "gate", "commit"), hook("gate-push", "gate push", "push")]
    return {"repo": "local", "hooks": hooks}


def _is_as_added(repo: dict[str, Any]) -> bool:
    """Whether `init` writes such an entry, or 0.1.0's did, for gate from any origin."""
    first = (repo.get("hooks") or [{}])[0]
    needs = first.get("additional_dependencies")
    requirement = needs[0] if needs and isinstance(needs, list) else ""
    return repo in (
        _entry(Origin(repo.get("repo", ""), repo.get("rev", ""))),
        _entry(Origin(requirement=requirement)),
        _local("gate", language="system"),
    )
