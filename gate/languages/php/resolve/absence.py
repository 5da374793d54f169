"""What it proves that no PHP file declares a name, or that an included file is not there."""

import re
from functools import cache, cached_property
from typing import Self

from gate.graph.signatures import Callee
from gate.graph.sources import Sources
from gate.graph.values import Definition, Missing, Module, Value
from gate.languages import php
from gate.languages.php.names import CLASS, CONSTANT, Name
from gate.languages.php.resolve.composer import Composer, is_named_for
from gate.languages.php.resolve.members import PhpMembers
from gate.support import paths
from gate.support.text import from_bytes, to_bytes
from gate.syntax import conventions, facts
from gate.syntax.facts import Reference
from gate.syntax.language import Language, Located

_OTHER_SOURCE = (".inc", ".module", ".install", ".theme", ".profile", ".php5", ".php7")
_OUTPUT = re.compile(r"(?i)\b(cached?|generated|compiled|build|dist|storage|tmp|var|local)\b")
_STAND_INS = re.compile(r"(?i)(^|[/._-])(stubs?|ide_helper\w*|phpstorm)[/.]")
_TEST_DATA = re.compile(r"(?i)(^|/)tests?/(.*/)?(data|_files|fixtures?)/")
_OWN_ROOTS = (facts.SELF, facts.CLASS, facts.SUPER, facts.SYMBOL)


class PhpAbsence(PhpMembers):
    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self._composer = Composer(sources.snapshot)
        self._absence, self._is_aside = cache(self._explain), cache(self._stands_aside)

    def doubt(
        self,
        base: Self,
        path: str,
        use: Reference,
        cause: Missing | Callee,
        before: Value | None,
        position: int,
    ) -> str:
        if _is_vendored(path):
            return "it is in a dependency's own code"
        is_global = isinstance(cause, Missing) and isinstance(cause.container, Module)
        if before is None and is_global and self.sources.facts(path).outline.damage:
            return f"part of {path} could not be parsed"
        if before is None:
            closures = self.own(path, "closures") if use.expr[0] in _OWN_ROOTS else ()
            if any(start <= use.start < end for start, end in closures):
                return "a closure may be bound to another object"
            return "test data may be broken on purpose" if _TEST_DATA.search(path) else ""
        if not (is_global and isinstance(cause, Missing) and isinstance(before, Definition)):
            return ""
        if _is_vendored(before.path):
            return "Composer may install it"
        name, added = Name.of(use.expr), self._composer.outside - base._composer.outside
        is_left = name and cause.foreign and not self._files(name.space)
        return f"`{min(added)}`, which is now required, may supply it" if added and is_left else ""

    def _stands_aside(self, path: str) -> bool:
        is_test = conventions.is_test_code(path, self.sources.snapshot)
        return is_test or _STAND_INS.search(path) is not None

    def _files(self, space: str) -> list[str]:
        return self.sources.declaring(php.NAMESPACE + space.lower(), "php")

    def _absent(self, user: str, name: Name) -> Missing:
        composer = self._composer
        doubt, expected, is_ours = self._absence(name.kind, name.full)
        if not is_ours and name.space and not composer.relatives(name.full) and not expected:
            # With no autoloader to go by, a namespace is ours if our own code is in it.
            is_near = self.site(user, "").space.partition("\\")[0] == name.space.partition("\\")[0]
            is_ours = is_near and not all(map(self._is_aside, self._files(name.space)))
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
        is_declared = bool(self._files(name.space))
        is_ours = bool(expected) and (not relatives or is_declared)
        namesake = next((p for p in relatives if is_named_for(p, name.full)), None)
        if namesake and not is_declared:
            return f"the package `{namesake}` may supply it", expected, False
        doubt = self._elsewhere(name) or next(filter(None, map(self._hidden, expected)), "")
        return doubt, expected, is_ours and not namesake

    def _elsewhere(self, name: Name) -> str:
        sources, leaf = self.sources, name.leaf
        defines = rb"""define\s*\([^,]{0,200}%s['"]""" % re.escape(to_bytes(leaf))
        is_made = re.compile(defines if name.kind == CONSTANT else rb"\beval\s*\(").search
        for path in sources.declaring(leaf.lower(), "php"):
            is_near = not name.space or name.kind == CONSTANT or path in self._files(name.space)
            # A syntax error may have cost a file its namespace.
            is_mapped = paths.stem(path) == leaf
            if (is_near or is_mapped) and sources.damage(path, leaf):
                return f"part of {path} could not be parsed"
            if is_near and (sources.facts(path).outline.skipped or is_made(sources.text(path))):
                return f"{path} may define it"
        for path in sources.containing([leaf], sources.declaring(php.ALIASES, "php")):
            if name.kind == CLASS and not {leaf, "*"}.isdisjoint(self.own(path, "aliases")):
                return f"{path} may make it an alias"
        unread = self._unread.get(leaf.lower())
        return f"{unread} may define it" if unread else ""

    @cached_property
    def _unread(self) -> dict[str, str]:
        """What is declared by PHP source that is excluded, or has another ending."""
        snapshot, found = self.sources.snapshot, {}
        for path in sorted(snapshot.entries):
            if path.endswith(".php") and not self.sources.key(path):
                found[paths.stem(path).lower()] = path
            elif path.endswith(_OTHER_SOURCE):
                source = snapshot.read(path) or b""
                declared = self.language.declares(source) if b"<?php" in source else ()
                found |= dict.fromkeys(map(from_bytes, declared), path)
        return found

    def _hidden(self, path: str) -> str:
        links = self.sources.snapshot.links
        link = next((p for p in (path, *paths.ancestors(path)) if p in links), None)
        return f"it may lie behind {link}" if link else ""

    def _absent_file(self, user: str, expected: tuple[str, ...], searched: str) -> Missing:
        """`searched` is the path as written, if PHP looks for it along the include path."""
        snapshot, path = self.sources.snapshot, expected[0]
        doubt = self._hidden(path)
        if searched and next(snapshot.named(searched), None):
            doubt = doubt or "another file of that name may be on the include path"
        # A file beside `config.php.dist` or `config.sample.php` is made by whoever installs it.
        template = re.compile(rf"{re.escape(paths.stem(path))}\b.*\b(dist|sample|example|in)\b")
        for name in filter(template.match, sorted(snapshot.folders.get(paths.parent(path), ()))):
            doubt = doubt or f"it may be made from {name}"
        may_be_written = self._is_aside(user) or _OUTPUT.search(path) is not None
        return Missing(path, None, doubt, may_be_written or bool(searched), expected)


def namespace(name: str) -> Module:
    return Module(Located(name=name), "php")


def _is_vendored(path: str) -> bool:
    return "vendor" in path.split("/")
