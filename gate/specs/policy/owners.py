"""CODEOWNERS, as GitHub reads it: the last pattern that matches decides."""

import re

from gate.git.snapshot import Snapshot
from gate.support import paths

LOCATIONS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")


class Owners:
    """The owners of each path, by a snapshot's CODEOWNERS."""

    def __init__(self, snapshot: Snapshot) -> None:
        text = next(filter(None, map(snapshot.text, LOCATIONS)), "")
        self.entries: list[tuple[str, tuple[str, ...]]] = []
        for line in text.split("\n"):
            pattern, *owners = re.findall(r"(?:\\.|\S)+", re.sub(r"(^|\s)#.*", "", line)) or [""]
            if pattern and not pattern.startswith(("!", "[", "^[")):
                self.entries.append((pattern.replace("\\ ", " "), tuple(owners)))

    def of(self, path: str) -> tuple[str, ...]:
        return next((who for pattern, who in reversed(self.entries) if _covers(pattern, path)), ())


def _covers(pattern: str, path: str) -> bool:
    bare = pattern.strip("/")
    is_anchored = "/" in pattern.rstrip("/")
    glob = (f"/{bare}" if paths.has_wildcard(bare) else bare) if is_anchored else f"**/{bare}"
    # Unlike in `.gitignore`, `docs/*` does not reach into subfolders.
    if pattern.endswith("/*") and paths.matches(glob, paths.parent(path)):
        return False
    return paths.glob_fault(bare) is None and paths.matches(glob, path)
