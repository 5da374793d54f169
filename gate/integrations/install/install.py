"""`gate init`. It only ever adds: whatever is there already is kept."""

import os
from collections.abc import Iterator, Sequence
from functools import partial

from gate.integrations.install import files, managers, origin, recommended
from gate.integrations.install.edits import Step
from gate.integrations.install.origin import Origin
from gate.integrations.install.site import Site
from gate.integrations.install.workflows import Workflows
from gate.specs.policy import config
from gate.support.errors import GateError


def everything(
    site: Site, source: Origin, owners: Sequence[str] = (), *, all_workflows: bool = False
) -> Iterator[Step]:
    """With `owners`, the policy is the recommended one."""
    if not site.repository.has_working_tree:
        raise GateError("there is no working tree here; run `gate init` in a checkout")
    pyproject = files.read(site.path(config.PYPROJECT)) or ""
    has_own = os.path.lexists(site.path(config.CONFIG))
    if owners:
        yield from recommended.steps(site, owners)
    elif has_own or config.settings(config.PYPROJECT, pyproject) is None:
        yield site.creation(site.path(config.CONFIG), files.content(config.CONFIG))
    else:
        yield Step("keep", config.PYPROJECT, "it holds the policy")
    yield site.creation(site.path(files.TASKS_README), files.content(files.TASKS_README))
    yield from hooks(site, source)
    yield from Workflows(site, source).steps(all_workflows)


def hooks(site: Site, source: Origin) -> Iterator[Step]:
    manager = managers.chosen(site)
    steps = list(manager.add(source))
    yield from steps
    for event in files.HOOKS:
        if (remedy := manager.remedy(event)) and not any(
            step.apply and step.subject == site.shown(site.hook_file(event)) for step in steps
        ):
            yield Step("keep", "", to_do=remedy.advice)
    program = origin.program()
    if program and site.setting("gate.path") != program:
        record = partial(site.configure, "--replace-all", "gate.path", program)
        yield Step("write", "gate.path", "in git's settings", apply=record)
