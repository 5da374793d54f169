"""What it proves that no PHP file declares a name, or that an included file is not there."""

import re
from functools import cache, cached_property
from typing import TYPE_CHECKING

from gate.graph.sources import Sources
from gate.graph.values import Missing, Module
from gate.languages import php
from gate.languages.php.names import CLASS, CONSTANT, Name
from gate.languages.php.resolve.composer import Composer, is_named_for
from gate.languages.php.resolve.globals import Globals
from gate.support import paths
from gate.support.text import from_bytes, to_bytes
from gate.syntax.language import Located

if TYPE_CHECKING:
    from gate.languages.php.resolve.lookup import PhpLookup


_OTHER_SOURCE = (".inc", ".module", ".install", ".theme", ".profile", ".php5", ".php7")
_OUTPUT = re.compile(r"(?i)\b(cached?|generated|compiled|build|dist|storage|tmp|var|local)\b")


class Absence:
    """Explains a name or file that is not found: where it should be, and why it may yet exist."""

    def __init__(
        self, lookup: "PhpLookup", sources: Sources, composer: Composer, globals: Globals
    ) -> None:
        self._lookup = lookup
        self._sources = sources
        self._composer = composer
        self._globals = globals
        self._explained = cache(self._explain)

    def of_name(self, user: str, name: Name) -> Missing:
        composer = self._composer
        doubt, expected, is_ours = self._explained(name.kind, name.full)
        if not is_ours and name.space and not composer.relatives(name.full) and not expected:
            # With no autoloader to go by, a namespace is ours if our own code is in it.
            is_near = (
                self._lookup.site(user, "").space.partition("\\")[0]
                == name.space.partition("\\")[0]
            )
            is_ours = is_near and not all(
                map(self._globals.is_test_or_stub, self._globals.files(name.space))
            )
        holder = namespace(name.space or "the global namespace")
        return Missing(name.leaf, holder, doubt, not is_ours or bool(doubt), expected)

    def _explain(self, kind: str, full: str) -> tuple[str, tuple[str, ...], bool]:
        """Why it may exist all the same, where it would be, and whether only we could supply it."""
        composer, name = self._composer, Name(kind, full)
        owners = composer.claiming(name.full)
        expected = tuple(
            p for f in owners for p in composer.expected(name.full, f) if not paths.escapes(p)
        )
        relatives = composer.relatives(name.full)
        is_declared = bool(self._globals.files(name.space))
        is_ours = bool(expected) and (not relatives or is_declared)
        namesake = next((p for p in relatives if is_named_for(p, name.full)), None)
        if namesake and not is_declared:
            return f"the package `{namesake}` may supply it", expected, False
        doubt = self._elsewhere(name) or next(filter(None, map(self._hidden, expected)), "")
        return doubt, expected, is_ours and not namesake

    def _elsewhere(self, name: Name) -> str:
        sources, leaf = self._sources, name.leaf
        defines = rb"""define\s*\([^,]{0,200}%s['"]""" % re.escape(to_bytes(leaf))
        is_made = re.compile(defines if name.kind == CONSTANT else rb"\beval\s*\(").search
        for path in sources.declaring(leaf.lower(), "php"):
            is_near = (
                not name.space or name.kind == CONSTANT or path in self._globals.files(name.space)
            )
            # A syntax error may have cost a file its namespace.
            is_mapped = paths.stem(path) == leaf
            if (is_near or is_mapped) and sources.damage(path, leaf):
                return f"part of {path} could not be parsed"
            if is_near and (sources.facts(path).outline.skipped or is_made(sources.text(path))):
                return f"{path} may define it"
        for path in sources.containing([leaf], sources.declaring(php.ALIASES, "php")):
            if name.kind == CLASS and not {leaf, "*"}.isdisjoint(self._lookup.own(path, "aliases")):
                return f"{path} may make it an alias"
        unread = self._unread.get(leaf.lower())
        return f"{unread} may define it" if unread else ""

    @cached_property
    def _unread(self) -> dict[str, str]:
        """What is declared by PHP source that is excluded, or has another ending."""
        snapshot, found = self._sources.snapshot, {}
        for path in sorted(snapshot.entries):
            if path.endswith(".php") and not self._sources.key(path):
                found[paths.stem(path).lower()] = path
            elif path.endswith(_OTHER_SOURCE):
                source = snapshot.read(path) or b""
                declared = self._lookup.language.declares(source) if b"<?php" in source else ()
                found |= dict.fromkeys(map(from_bytes, declared), path)
        return found

    def _hidden(self, path: str) -> str:
        links = self._sources.snapshot.links
        link = next((p for p in (path, *paths.ancestors(path)) if p in links), None)
        return f"it may lie behind {link}" if link else ""

    def of_file(self, user: str, expected: tuple[str, ...], searched: str) -> Missing:
        """`searched` is the path as written, if PHP looks for it along the include path."""
        snapshot, path = self._sources.snapshot, expected[0]
        doubt = self._hidden(path)
        if searched and next(snapshot.named(searched), None):
            doubt = doubt or "another file of that name may be on the include path"
        # A file beside `config.php.dist` or `config.sample.php` is made by whoever installs it.
        template = re.compile(rf"{re.escape(paths.stem(path))}\b.*\b(dist|sample|example|in)\b")
        for name in filter(template.match, sorted(snapshot.folders.get(paths.parent(path), ()))):
            doubt = doubt or f"it may be made from {name}"
        may_be_written = self._globals.is_test_or_stub(user) or _OUTPUT.search(path) is not None
        return Missing(path, None, doubt, may_be_written or bool(searched), expected)


def namespace(name: str) -> Module:
    return Module(Located(name=name), "php")
