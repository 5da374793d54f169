"""The first release that holds a commit, by the tags."""

import re
from functools import cached_property

from gate.explore.history.log import Log
from gate.git import log as git
from gate.support import paths

# `v1.2`, `1.2.0rc1`, `create-app@1.2.0`, `tools/v1.2.0`
_VERSION = re.compile(r"(?:(.*?)[-@/_])?(?:[vV]\d+(?:[._]\d+)*|\d+(?:[._]\d+)+)(.*)")
_EARLY = re.compile(r"(?i)^[-._]?(a|b|m)\d|alpha|beta|rc|pre|dev|next|canary|nightly|snapshot")


class Releases:
    """Tells which tag first held a commit."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self.tags = git.tags(log.repository)
        self._versions = {tag: found for tag in self.tags if (found := _VERSION.fullmatch(tag))}
        self._firsts: dict[frozenset[str], dict[str, str]] = {}

    def first(self, commit: str, path: str = "") -> str | None:
        """Where packages are tagged apart, `path` chooses whose releases count."""
        series = self._series_of(path)
        if series not in self._firsts:
            self._firsts[series] = self._label(series)
        return self._firsts[series].get(commit)

    def _series_of(self, path: str) -> frozenset[str]:
        every, packages = self._series
        own = [series for series in packages if f"/{paths.basename(series)}/" in f"/{path}"]
        if own:
            return frozenset([max(own, key=lambda s: (f"/{s}/" in f"/{path}", len(s), s))])
        return every - packages or every

    @cached_property
    def _series(self) -> tuple[frozenset[str], frozenset[str]]:
        """What the tags have before their versions; and those of them that name a folder."""
        every = frozenset(found[1] or "" for found in self._versions.values())
        touches = (t for c in self._log.commits.values() for t in c.touches) if any(every) else ()
        folders = {name for path in {t[1] for t in touches} for name in path.split("/")[:-1]}
        return every, frozenset(series for series in every if paths.basename(series) in folders)

    @cached_property
    def _ancestry(self) -> dict[str, list[str]]:
        return git.tagged_ancestry(self._log.repository) if self._versions else {}

    def _label(self, series: frozenset[str]) -> dict[str, str]:
        age = {commit: place for place, commit in enumerate(self._ancestry)}
        # A pre-release counts only for what no final release holds yet.
        ordered = sorted(
            (bool(_EARLY.search(found[2])), -age[self.tags[tag]], -len(tag), tag)
            for tag, found in self._versions.items()
            if self.tags[tag] in age and (found[1] or "") in series
        )
        firsts: dict[str, str] = {}
        for *_, tag in ordered:
            pending = [self.tags[tag]]
            while pending:
                if (commit := pending.pop()) not in firsts:
                    firsts[commit] = tag
                    pending += self._ancestry[commit]
        return firsts
