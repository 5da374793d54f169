"""Which C and C++ files see each other, by their includes."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from gate.graph.index.words import declared_in
from gate.graph.sources import Sources
from gate.languages.c import INCLUDES, INCLUDES_FILE, SOURCE_ENDINGS
from gate.languages.c.resolve.includes import Includes, nearest
from gate.support import paths
from gate.support.text import from_bytes


class Files:
    """The graph of includes among C and C++ files."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.includes = Includes(sources.snapshot)
        self.direct = cache(self._direct)
        self.closure = cache(self._closure)
        self.includers = cache(self._includers)
        self.context = cache(self._context)

    def own(self, path: str) -> dict[str, Any]:
        return self._sources.facts(path).outline.own or {}

    def _direct(self, path: str) -> list[str]:
        found = (self.includes.locate(path, i.module) for i in self._sources.facts(path).imports)
        return [target for target in found if target]

    def _closure(self, path: str) -> dict[str, None]:
        """A file and all that it includes, nearest first."""
        seen, level = {path: None}, [path]
        while level:
            self._sources.load(level)
            fresh = (target for file in level for target in self.direct(file) if target not in seen)
            level = list(dict.fromkeys(fresh))
            seen |= dict.fromkeys(level)
        return seen

    def is_optional(self, user: str, path: str) -> bool:
        """Whether a file includes another only by way of some `#if`."""
        seen, pending = {user}, [user]
        while pending:
            file = pending.pop()
            sure = (i for i in self._sources.facts(file).imports if not i.guards)
            fresh = {t for i in sure if (t := self.includes.locate(file, i.module))} - seen
            seen |= fresh
            pending += fresh
        return path not in seen and path in self.closure(user)

    def outside(self, files: Iterable[str]) -> set[str]:
        """What some files include that gate cannot read."""
        found = set()
        for path in files:
            found |= {"#include"} if self.own(path).get("has_computed_include") else set()
            for item in self._sources.facts(path).imports:
                target = self.includes.locate(path, item.module)
                found |= set() if target and self._sources.key(target) else {item.module}
        return found

    def indexed(self, path: str) -> list[str | None]:
        """Where a file's includes lead, erring towards more. Nothing is parsed."""
        key = self._sources.key(path)
        words = declared_in(self._sources.store.words([key])[key]) if key else []
        written = sorted(from_bytes(word[1:]) for word in words if word[:1] == INCLUDES.encode())
        return [self.includes.locate(path, name.replace("\\", "/")) for name in written]

    def naming(self, path: str) -> list[str]:
        """The files that include one of this name, in whatever folder."""
        return self._sources.declaring(INCLUDES_FILE + paths.basename(path), "c")

    def _includers(self, path: str) -> list[str]:
        return [file for file in self.naming(path) if file != path and path in self.indexed(file)]

    def above(self, files: Sequence[str]) -> set[str]:
        """Some files, and all that include them."""
        seen, level = set(files), set(files)
        while level:
            level = {includer for file in level for includer in self.includers(file)} - seen
            seen |= level
        return seen

    def _context(self, path: str) -> list[str]:
        """What else a header sees in one source file that includes it."""
        chain = [path]
        while includers := [file for file in self.includers(chain[-1]) if file not in chain]:
            stem = paths.stem(chain[-1])
            chain.append(
                min(
                    nearest(path, includers),
                    key=lambda file: (paths.stem(file) != stem, file.endswith(SOURCE_ENDINGS)),
                )
            )
        return [file for file in self.closure(chain[-1]) if file not in self.closure(path)]
