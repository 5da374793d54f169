"""CODEOWNERS, as GitHub and GitLab read it: in each section, the last match decides."""

import re
from typing import NamedTuple

from gate.git.snapshot import Snapshot
from gate.support import paths

_GITHUB, _GITLAB = ".github/CODEOWNERS", ".gitlab/CODEOWNERS"
LOCATIONS = (_GITHUB, "CODEOWNERS", "docs/CODEOWNERS", _GITLAB)

# `^[Name][2] @owner`: whether it is optional, its name, the approvals it needs, its default owners.
_HEADING = re.compile(r"\^?\[([^\]]+)\](?:\[[^\]]*\])?(?:\s+(.*))?")


class Entry(NamedTuple):
    """One line of CODEOWNERS."""

    section: str  # in lower case; "" above the first heading
    pattern: str
    owners: tuple[str, ...]
    is_exclusion: bool


class Owners:
    """The owners of each path, by a snapshot's CODEOWNERS."""

    def __init__(self, snapshot: Snapshot) -> None:
        place = next(filter(snapshot.blob, LOCATIONS), _GITHUB)
        self.entries: list[Entry] = []
        section, defaults = "", list[str]()
        for line in (snapshot.text(place) or "").split("\n"):
            line = re.sub(r"(^|\s)#.*", "", line).strip()
            if heading := _HEADING.fullmatch(line):
                if place != _GITHUB:
                    section, defaults = heading[1].strip().lower(), (heading[2] or "").split()
            elif line:
                written, *owners = re.findall(r"(?:\\.|\S)+", line)
                pattern = re.sub(r"\\([ #])", r"\1", written.removeprefix("!"))
                self.entries.append(
                    Entry(section, pattern, tuple(owners or defaults), written.startswith("!"))
                )
        # Both hosts read the file at the root and in docs/, and they anchor patterns differently.
        self._is_gitlab = place == _GITLAB or (
            place != _GITHUB and (bool(section) or ".gitlab-ci.yml" in snapshot.entries)
        )

    def of(self, path: str) -> tuple[str, ...]:
        covering = [entry for entry in self.entries if self._covers(entry.pattern, path)]
        last = {entry.section: entry.owners for entry in covering if not entry.is_exclusion}
        excluded = {entry.section for entry in covering if entry.is_exclusion and self._is_gitlab}
        owners = (owner for section in last if section not in excluded for owner in last[section])
        return tuple(dict.fromkeys(owners))

    def _covers(self, pattern: str, path: str) -> bool:
        bare = pattern.strip("/")
        is_anchored = pattern.startswith("/") or ("/" in bare and not self._is_gitlab)
        glob = (f"/{bare}" if paths.has_wildcard(bare) else bare) if is_anchored else f"**/{bare}"
        # Unlike in `.gitignore`, `docs/*` does not reach into subfolders.
        if pattern.endswith("/*") and paths.matches(glob, paths.parent(path)):
            return False
        within = paths.parent(path) if pattern.endswith("/") else path
        return paths.glob_fault(bare) is None and paths.matches(glob, within)
