"""gate's part in a hook script, for the managers that keep hooks as scripts."""

import os
import re
from collections.abc import Iterator

from gate.integrations.install import files, shell
from gate.integrations.install.edits import Edit, Step, read_bytes
from gate.integrations.install.managers.manager import Remedy
from gate.integrations.install.site import SHARED, Site

# husky up to version 8 runs the script again from its own line, so that comes first.
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?(?:#!.*\n)?(?:(?:[ \t\r]*\n|#.*\n)*\. .*husky\.sh.*\n)?")


class Script:
    """The script that is run at one event, whether or not it exists."""

    def __init__(self, site: Site, path: str, event: str, *, errexit: bool = False) -> None:
        self._site, self._path, self._event = site, path, event
        self._errexit = errexit  # whether the manager runs it with `sh -e`
        self.shown = site.shown(path)
        self.text = files.read(path) or ""

    def runs_gate(self) -> bool:
        return self._site.runs_gate(self.text, errexit=self._errexit)

    def is_gates(self) -> bool:
        return self.text in (files.hook(self._event), files.shared_hook(self._event))

    def add(self, whole: str, *, may_join: bool) -> Step:
        """Write it `whole` if there is none. Someone's own gains gate's lines if it `may_join`."""
        path, lines = self._path, files.lines_for_hook(self._event)
        if not os.path.lexists(path):
            return self._site.creation(path, whole, executable=True)
        is_link = os.path.islink(path)
        if self.is_gates() and not is_link and not os.access(path, os.X_OK):
            data = read_bytes(path)
            return self._site.step(Edit(path, data, data, True), "it was not executable")
        if self.runs_gate():
            return Step("keep", self.shown, "it runs gate")
        if not shell.is_shell(self.text):
            to_do = f"have {self.shown} run `gate {files.HOOKS[self._event]}`"
            return Step("keep", self.shown, "it is not a shell script", to_do)
        if is_link or not may_join:
            lacks = "it does not run gate, or ignores its failure"
            remark = f"it is a link, and {SHARED}" if is_link else lacks
            to_do = f"add this at the top of {self.shown}:\n{lines.rstrip()}"
            return Step("keep", self.shown, remark, to_do)
        # At the top, since the script may end in `exec` or `exit`.
        data = read_bytes(path) or b""
        opening = _OPENING.match(data)
        start = opening.end() if opening else 0
        return self._site.step(Edit(path, data, data[:start] + lines.encode() + data[start:]))

    def remove(self) -> Iterator[Step]:
        if self.is_gates():
            yield self._site.removal(self._path)
            return
        lines = files.lines_for_hook(self._event)
        rest = self.text
        if lines in self.text and not os.path.islink(self._path):
            data = read_bytes(self._path) or b""
            pattern = rb"\r?\n".join(map(re.escape, lines.encode().split(b"\n")))
            edit = Edit(self._path, data, re.sub(pattern, b"", data))
            yield self._site.step(edit, "to take gate's lines out")
            rest = self.text.replace(lines, "")
        if self._site.runs_gate(rest):
            yield Step(
                "keep", self.shown, "it is not only gate's", f"take gate out of {self.shown}"
            )


def mode_remedy(site: Site, event: str) -> Remedy | None:
    """The command has no path in it, so it can be pasted in any folder and any locale."""
    path = site.hook_file(event)
    if not os.path.exists(path) or os.access(path, os.X_OK):
        return None
    command = f'chmod +x "$(git rev-parse --git-path hooks)/{event}"'
    return Remedy(f"run `{command}`, or git passes over that hook", is_fault=True)
