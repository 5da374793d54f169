"""Where PHP's classes, functions and constants are declared."""

import re
from functools import cache
from typing import TYPE_CHECKING

from gate.graph.sources import Sources
from gate.graph.values import BOUND, UNKNOWN, Definition, Value
from gate.languages import php
from gate.languages.php.names import CLASS, Name
from gate.languages.php.native import is_native
from gate.languages.php.resolve.composer import Composer
from gate.support import paths
from gate.syntax import conventions

if TYPE_CHECKING:
    from gate.languages.php.resolve.lookup import PhpLookup


_STAND_INS = re.compile(r"(?i)(^|[/._-])(stubs?|ide_helper\w*|phpstorm)[/.]")


class Globals:
    """Finds the file that declares a class, function or constant, choosing among namesakes."""

    def __init__(self, lookup: "PhpLookup", sources: Sources, composer: Composer) -> None:
        self._lookup = lookup
        self._sources = sources
        self._composer = composer
        self._places = cache(self._declarations)
        self.is_test_or_stub = cache(self._is_test_or_stub)

    def files(self, space: str) -> list[str]:
        return self._sources.declaring(php.NAMESPACE + space.lower(), "php")

    def _is_test_or_stub(self, path: str) -> bool:
        is_test = conventions.is_test_code(path, self._sources.snapshot)
        return is_test or _STAND_INS.search(path) is not None

    def find(self, user: str, name: Name) -> Value | None:
        places = self._places(name.kind, name.full)
        if user in places:
            return Definition(user, places[user])
        if not places:
            return None
        ranked = sorted(((self._rank(user, name, p) if len(places) > 1 else ()), p) for p in places)
        (best, path), *others = ranked
        if self._is_stand_in(user, name, path):
            return UNKNOWN
        return BOUND if any(rank == best for rank, _ in others) else Definition(path, places[path])

    def _declarations(self, kind: str, full: str) -> dict[str, str]:
        name = Name(kind, full)
        files = self._sources.declaring(name.leaf.lower(), "php")
        if name.space and files:
            files = sorted(set(files) & set(self.files(name.space)))
        self._sources.load(files)
        return {
            p: symbol for p in files if (symbol := self._lookup.own(p, "declared").get(name.key))
        }

    def _rank(self, user: str, name: Name, path: str) -> tuple[int, ...]:
        is_included = any(edge.target == path for edge in self._lookup.includes(user))
        shared = sum(paths.is_within(path, folder) for folder in paths.ancestors(user))
        return not is_included, self._composer.rank(user, name.full, path), -shared

    def _is_stand_in(self, user: str, name: Name, path: str) -> bool:
        """A polyfill, a stub for an editor or a fake for tests is not what the product runs."""
        if not name.space and is_native(name.kind, name.leaf):
            is_polyfill = name.leaf in self._sources.facts(path).outline.probes
            if is_polyfill or name.kind == CLASS:
                return True
        is_aside = self.is_test_or_stub(path) and not self.is_test_or_stub(user)
        return is_aside and (name.kind != CLASS or not self._composer.claiming(name.full))
