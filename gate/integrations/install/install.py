"""`gate init`. It only ever adds: whatever is there already is kept."""

import os
import textwrap
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gate.git.repository import Repository
from gate.integrations.install import files, framework, origin
from gate.integrations.install.origin import Origin
from gate.specs.policy import automation, config
from gate.specs.policy.automation import PRE_COMMIT_CONFIG
from gate.support.errors import GateError
from gate.support.files import write_whole
from gate.support.text import from_bytes, to_bytes

_SHARED = "all your repositories share one folder of hooks"


class Step(NamedTuple):
    """One thing that `init` or `uninstall` did or would do, as the user is told it."""

    action: Literal["wrote", "updated", "kept", "skipped", "remove", "edit"]
    subject: str
    remark: str = ""
    to_do: str = ""  # what is left for the user


def everything(repository: Repository, source: Origin | None) -> Iterator[Step]:
    if not repository.has_working_tree:
        raise GateError("there is no working tree here; run `gate init` in a checkout")
    root = repository.root
    pyproject = files.read(os.path.join(root, config.PYPROJECT)) or ""
    if config.settings(config.PYPROJECT, pyproject) is None:
        yield _create(root, config.CONFIG, files.content(config.CONFIG))
    else:  # a gate.toml would take its place
        yield Step("kept", config.PYPROJECT, "it holds the policy")
    yield _create(root, files.TASKS_README, files.content(files.TASKS_README))
    if os.path.isfile(os.path.join(root, PRE_COMMIT_CONFIG)):
        yield _join_framework(repository, source)
    elif _shares_hooks(repository):
        to_do = "run `gate init --hooks` if every repository should run gate"
        yield Step("skipped", "the hooks", _SHARED, to_do)
    else:
        yield from hooks(repository)
    yield _workflow(repository, source)


def hooks(repository: Repository) -> Iterator[Step]:
    folder = repository.hooks_folder()
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise GateError(f"core.hooksPath is {folder}, which is not a folder; unset it first")
    for name in files.HOOKS:
        path = os.path.join(folder, name)
        shown, script = shown_path(repository, path), files.read(path) or ""
        if not os.path.lexists(path):
            write_whole(path, files.hook(name).encode(), executable=True)
            yield Step("wrote", shown)
        elif script == files.hook(name) and not os.access(path, os.X_OK):
            write_whole(path, script.encode(), executable=True)
            yield Step("updated", shown, "it was not executable")
        elif files.calls_gate(script):
            yield Step("kept", shown, "it runs gate")
        elif files.is_frameworks(script):
            to_do = "list gate-check, gate-verify-spec and gate-push in the framework's config"
            yield Step("kept", shown, "it is the pre-commit framework's", to_do)
        else:
            to_do = f"add this at the top of {shown}:\n{files.call_from_another_hook(name)}"
            yield Step("kept", shown, "it is not gate's, and does not run gate", to_do)
    if _shares_hooks(repository):
        to_do = "keep gate on PATH: a commit in any repository now runs it"
        yield Step("kept", "core.hooksPath", _SHARED, to_do)
    if program := origin.program():
        repository.git.run("config", "--local", "gate.path", program)


def _shares_hooks(repository: Repository) -> bool:
    setting = repository.git.line("config", "--show-scope", "--get", "core.hooksPath") or ""
    is_outside = not repository.hooks_folder().startswith(os.path.join(repository.root, ""))
    return is_outside and setting.startswith(("global", "system"))


def shown_path(repository: Repository, path: str) -> str:
    inside = path.removeprefix(os.path.join(repository.root, ""))
    return inside.replace(os.sep, "/")


def _create(root: str, path: str, content: str) -> Step:
    if os.path.lexists(os.path.join(root, path)):
        return Step("kept", path)
    write_whole(os.path.join(root, path), content.encode())
    return Step("wrote", path)


def _join_framework(repository: Repository, source: Origin | None) -> Step:
    path = os.path.join(repository.root, PRE_COMMIT_CONFIG)
    scripts = (files.read(os.path.join(repository.hooks_folder(), name)) for name in files.HOOKS)
    is_installed = all(files.is_frameworks(script or "") for script in scripts)
    to_do = "" if is_installed else f"run `{framework.INSTALL}`"
    with open(path, "rb") as file:
        text = from_bytes(file.read())
    if framework.hook_ids(text):
        return Step("kept", PRE_COMMIT_CONFIG, "it runs gate", to_do)
    if added := framework.with_entry(text, source):
        write_whole(path, to_bytes(added))
        return Step("updated", PRE_COMMIT_CONFIG, "", to_do)
    block = textwrap.indent(framework.entry(source), "  ").rstrip()
    to_do = f"add this under `repos:` in {PRE_COMMIT_CONFIG}:\n{block}"
    return Step("kept", PRE_COMMIT_CONFIG, "it could not be added to safely", to_do)


def _workflow(repository: Repository, source: Origin | None) -> Step:
    snapshot, root = repository.working_tree(), repository.root
    action = source and source.action
    content = files.content(files.WORKFLOW).replace(
        files.UNSET_ACTION, action or files.UNSET_ACTION
    )
    is_unset = files.read(os.path.join(root, files.WORKFLOW)) == files.content(files.WORKFLOW)
    to_do = "" if action else "name gate's repository, with `gate init --action OWNER/REPO@COMMIT`"
    if is_unset and action:
        write_whole(os.path.join(root, files.WORKFLOW), content.encode())
        return Step("updated", files.WORKFLOW)
    for path in automation.workflows(snapshot):
        return Step("kept", path, "it runs gate", to_do if is_unset else "")
    if ".gitlab-ci.yml" in snapshot and ".github" not in snapshot:
        to_do = "add a job that runs `gate ci --fetch` to .gitlab-ci.yml"
        return Step("skipped", files.WORKFLOW, "this project uses GitLab", to_do)
    return _create(root, files.WORKFLOW, content)._replace(to_do=to_do)
