"""husky, from version 5. People edit `.husky/EVENT`; husky writes `.husky/_/` over and over."""

import os
import re
from collections.abc import Iterator
from functools import cached_property

from gate.integrations.install import files
from gate.integrations.install.edits import Step
from gate.integrations.install.managers.manager import Remedy
from gate.integrations.install.managers.scripts import Script, mode_remedy
from gate.integrations.install.origin import Origin
from gate.integrations.install.site import Site
from gate.support.text import from_bytes

_USUAL = ".husky"


class Husky:
    """The scripts in husky's folder."""

    name = "husky"

    def __init__(self, site: Site) -> None:
        self._site = site

    def is_used(self) -> bool:
        return self._folder is not None

    def lists_gate(self, event: str) -> bool:
        return self.is_used() and self._script(event).runs_gate()

    def remedy(self, event: str) -> Remedy | None:
        site = self._site
        is_direct = site.hooks_folder == self._folder  # as it was up to version 8
        if is_direct or (self._installed_folder() and os.path.exists(site.hook_file(event))):
            return mode_remedy(site, event)
        return Remedy("have husky install its hooks, as `npm install` does")

    def add(self, origin: Origin) -> Iterator[Step]:
        for event in files.HOOKS:
            yield self._script(event).add(files.shared_hook(event), may_join=True)

    def remove(self) -> Iterator[Step]:
        for event in files.HOOKS if self.is_used() else ():
            yield from self._script(event).remove()

    @cached_property
    def _folder(self) -> str | None:
        if installed := self._installed_folder():
            return installed
        # In a fresh clone only the committed files tell, and they may be in a package's folder.
        listing = self._site.git.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        found = re.findall(r"(?:^|\0)((?:[^\0/]+/)?\.husky)/[a-z-]+(?=\0)", from_bytes(listing))
        return self._site.path(min(found, key=len)) if found else None

    def _installed_folder(self) -> str | None:
        hooks = self._site.hooks_folder
        folder = os.path.dirname(hooks) if os.path.basename(hooks) == "_" else hooks
        has_runner = os.path.exists(os.path.join(folder, "_", "husky.sh"))
        is_huskys = has_runner or os.path.basename(folder) == _USUAL
        return folder if is_huskys and self._site.owns(folder) else None

    def _script(self, event: str) -> Script:
        path = os.path.join(self._folder or _USUAL, event)
        return Script(self._site, path, event, errexit=True)
