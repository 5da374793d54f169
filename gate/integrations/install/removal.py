"""`gate uninstall`. Only what gate wrote, and no one has edited, is removed."""

import contextlib
import os
from collections.abc import Iterator
from functools import partial

from gate.graph.index.cache import cache_files
from gate.integrations.install import files, managers
from gate.integrations.install.edits import Step, is_within
from gate.integrations.install.site import SHARED, Site
from gate.specs.policy import automation


def plan(site: Site) -> Iterator[Step]:
    steps = (step for manager in managers.every(site) for step in manager.remove())
    # Two managers may look in one folder.
    yield from {(step.action, step.subject): step for step in steps}.values()
    if site.setting("gate.path"):
        unset = partial(site.configure, "--unset-all", "gate.path")
        yield Step("remove", "gate.path", "from git's settings", apply=unset)
    if site.repository.has_working_tree:
        yield from _project_files(site)
    yield from _cache(site)


def _project_files(site: Site) -> Iterator[Step]:
    as_written = files.as_written(site.root)
    for path, is_unedited in as_written.items():
        if is_unedited:
            yield site.removal(site.path(path))
        elif path not in files.WORKFLOWS:
            yield Step("keep", path, "it holds your own text")
    for path in automation.workflows(site.repository.working_tree()):
        if not as_written.get(path):
            to_do = "take gate out of the workflows that were kept, and of the required checks"
            yield Step("keep", path, "it runs gate", to_do)


def _cache(site: Site) -> Iterator[Step]:
    own = os.path.join(site.repository.common_dir, "gate")

    def remove(path: str) -> None:
        os.remove(path)
        with contextlib.suppress(OSError):
            while is_within(path := os.path.dirname(path), own):
                os.rmdir(path)

    for path in cache_files(site.repository.common_dir):
        if site.owns(path):
            yield Step("remove", site.shown(path), apply=partial(remove, path))
        else:
            yield Step("keep", f"the cache in {os.path.dirname(path)}", SHARED)
            return
