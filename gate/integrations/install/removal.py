"""`gate uninstall`. Only what gate wrote, and no one has edited, is removed."""

import contextlib
import os
from collections.abc import Callable, Iterator
from functools import partial

from gate.git.repository import Repository
from gate.graph.index.cache import cache_files
from gate.integrations.install import files, framework
from gate.integrations.install.install import Step, shown_path
from gate.specs.policy import automation
from gate.specs.policy.automation import PRE_COMMIT_CONFIG
from gate.support.files import write_whole
from gate.support.text import from_bytes, to_bytes

Action = Callable[[], object] | None


def plan(repository: Repository) -> Iterator[tuple[Step, Action]]:
    def removing(path: str) -> tuple[Step, Action]:
        return Step("remove", shown_path(repository, path)), partial(_remove, repository, path)

    for name in files.HOOKS:
        path = os.path.join(repository.hooks_folder(), name)
        # The framework moves a hook that it finds aside, and goes on running it.
        for place in (path, f"{path}.legacy"):
            script = files.read(place) or ""
            if script == files.hook(name):
                yield removing(place)
            elif files.calls_gate(script):
                shown = shown_path(repository, place)
                yield (
                    Step("kept", shown, "it is not only gate's", f"take gate out of {shown}"),
                    None,
                )
    if repository.git.line("config", "--local", "--get", "gate.path"):
        unset = partial(repository.git.run, "config", "--local", "--unset-all", "gate.path")
        yield Step("remove", "gate.path", "from git's settings"), unset
    if repository.has_working_tree:
        yield from _leave_framework(os.path.join(repository.root, PRE_COMMIT_CONFIG))
        for path, is_unedited in files.as_written(repository.root).items():
            if is_unedited:
                yield removing(os.path.join(repository.root, path))
            elif path != files.WORKFLOW:
                yield Step("kept", path, "it holds your own text"), None
        for path in automation.workflows(repository.working_tree()):
            if not files.as_written(repository.root).get(path):
                to_do = "take gate out of the workflows that were kept, and of the required checks"
                yield Step("kept", path, "it runs gate", to_do), None
    yield from map(removing, cache_files(repository.common_dir))


def _leave_framework(path: str) -> Iterator[tuple[Step, Action]]:
    if not framework.hook_ids(files.read(path) or ""):
        return
    with open(path, "rb") as file:
        rest = framework.without_entry(from_bytes(file.read()))
    if rest is None:
        to_do = f"take gate's hooks out of {PRE_COMMIT_CONFIG}"
        yield (
            Step("kept", PRE_COMMIT_CONFIG, "its hooks are not as `gate init` adds them", to_do),
            None,
        )
    else:
        step = Step("edit", PRE_COMMIT_CONFIG, "to take gate's hooks out")
        yield step, partial(write_whole, path, to_bytes(rest))


def _remove(repository: Repository, path: str) -> None:
    os.remove(path)
    folder = os.path.dirname(path)
    # The folders that gate makes go too, once they are empty.
    made = (
        *(os.path.join(repository.root, name) for name in (".gate", ".github")),
        os.path.join(repository.common_dir, "gate"),
    )
    with contextlib.suppress(OSError):
        while folder.startswith(made):
            os.rmdir(folder)
            folder = os.path.dirname(folder)
