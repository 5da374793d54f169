"""`gate init`. It only ever adds: whatever is there already is kept."""

import os
from collections.abc import Iterator, Sequence
from functools import partial

from gate.integrations.install import files, managers, origin, recommended
from gate.integrations.install.edits import Edit, Step, read_bytes
from gate.integrations.install.origin import Origin
from gate.integrations.install.site import Site
from gate.specs.policy import automation, config
from gate.support.errors import GateError


def everything(site: Site, source: Origin, owners: Sequence[str] = ()) -> Iterator[Step]:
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
    yield _workflow(site, source)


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


def _workflow(site: Site, source: Origin) -> Step:
    snapshot, path = site.repository.working_tree(), site.path(files.WORKFLOW)
    action, unset = source.action, files.content(files.WORKFLOW)
    content = unset.replace(files.UNSET_ACTION, action or files.UNSET_ACTION)
    is_unset = files.read(path) == unset
    to_do = "" if action else "name gate's repository, with `gate init --action OWNER/REPO@COMMIT`"
    if is_unset and content != unset:
        return site.step(Edit(path, read_bytes(path), content.encode()))
    for workflow in automation.workflows(snapshot):
        return Step("keep", workflow, "it runs gate", to_do if is_unset else "")
    if ".gitlab-ci.yml" in snapshot and ".github" not in snapshot:
        to_do = "add a job that runs `gate ci --fetch` to .gitlab-ci.yml"
        return Step("skip", files.WORKFLOW, "this project uses GitLab", to_do)
    step = site.creation(path, content)
    return step._replace(to_do=step.to_do or to_do)
