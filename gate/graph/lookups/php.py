"""How PHP finds a class, a function or a constant by its full name, and a file by its path."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Self

from gate import paths
from gate.graph.lookups.php_members import MAY_BE_ANOTHER, PhpMembers
from gate.graph.lookups.php_spellings import other_spellings
from gate.graph.sources import Sources
from gate.graph.typed_members import Site, Want
from gate.graph.values import BOUND, UNKNOWN, Definition, ImportEdge, Missing, Module, Object, Value
from gate.languages import conventions, facts, php
from gate.languages.facts import Import
from gate.languages.pack import Located, Pack, Unsettled
from gate.languages.php import names
from gate.languages.php.composer import Composer, is_named_for
from gate.languages.php.names import CLASS, HERE, Name
from gate.languages.php.native import is_native

_OTHER_SOURCE = (".inc", ".module", ".install", ".theme", ".profile", ".php5", ".php7")
_INCLUDES = ("require", "require_once", "include", "include_once")
_OUTPUT = re.compile(r"(?i)\b(cached?|generated|compiled|build|dist|storage|tmp|var|local)\b")
_STAND_INS = re.compile(r"(?i)(^|[/._-])(stubs?|ide_helper\w*|phpstorm)[/.]")


class PhpLookup(PhpMembers):
    def __init__(self, sources: Sources, pack: Pack) -> None:
        super().__init__(sources, pack)
        self._composer = Composer(sources.snapshot)
        self._places, self._absence = cache(self._declarations), cache(self._explain)
        self._is_aside = cache(self._stands_aside)

    def name(self, site: Site, name: str, want: Want) -> Value:
        if "/" not in site.space:  # asked from outside the code, as of a name that is imported
            return self._top(site, name)
        full = Name.placed(site.space, site.container)
        if full.kind == names.THIS:
            return Object(site.path, name, "self", MAY_BE_ANOTHER)
        return self._part(site.path, full, full.full.count("\\") + 2 - full.written)

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        if "/" not in site.space:
            return UNKNOWN
        full = Name.placed(site.space, site.container)
        return self._part(site.path, full, module.located.name.count("\\") + 2)

    def _top(self, site: Site, name: str) -> Value:
        if expr := self.table(site.path, "").get(name):
            return self.imported(site.path, expr)
        return self._declared(site.path, Name(CLASS, names.within(site.space, name))) or UNKNOWN

    def _part(self, user: str, name: Name, count: int) -> Value:
        """What the first parts of a name are: a namespace, until they are all there."""
        parts = name.full.split("\\")
        if count < len(parts):
            return _namespace("\\".join(parts[:count]))
        found = self._declared(user, name)
        if found is None and name.manner == names.BARE:
            name = name._replace(full=name.leaf)
            found = self._declared(user, name)
        if found is not None:
            return found
        if name.manner == names.DOCUMENTED or (not name.space and is_native(name.kind, name.leaf)):
            return UNKNOWN
        if name.manner == names.IMPORTED and self._is_used(user, name):
            return UNKNOWN  # it is reported where it fails
        return self._absent(user, name)

    def _is_used(self, user: str, name: Name) -> bool:
        named, prefix = self.own(user, "named"), f" {name.full.lower()}\\"
        return (
            name.key in named or any(prefix in key for key in named) or bool(self._files(name.full))
        )

    def _declared(self, user: str, name: Name) -> Value | None:
        places = self._places(name.kind, name.full)
        if user in places:
            return Definition(user, places[user])
        if not places:
            return None
        ranked = sorted(((self._rank(user, name, p) if len(places) > 1 else ()), p) for p in places)
        path = ranked[0][1]
        if self._only_stands_in(user, name, path):
            return UNKNOWN
        return (
            BOUND if ranked[1:] and ranked[0][0] == ranked[1][0] else Definition(path, places[path])
        )

    def _declarations(self, kind: str, full: str) -> dict[str, str]:
        name = Name(kind, full)
        files = self.sources.declaring(name.leaf.lower(), "php")
        if name.space and files:
            files = sorted(set(files) & set(self._files(name.space)))
        self.sources.load(files)
        return {p: symbol for p in files if (symbol := self.own(p, "declared").get(name.key))}

    def _rank(self, user: str, name: Name, path: str) -> tuple[int, ...]:
        is_included = any(edge.target == path for edge in self._includes(user))
        shared = sum(paths.is_within(path, folder) for folder in paths.ancestors(user))
        return not is_included, self._composer.rank(user, name.full, path), -shared

    def _only_stands_in(self, user: str, name: Name, path: str) -> bool:
        """A polyfill, a stub for an editor or a fake for tests is not what the product runs."""
        if not name.space and is_native(name.kind, name.leaf):
            is_polyfill = name.leaf in self.sources.facts(path).outline.probes
            if is_polyfill or name.kind == CLASS:
                return True
        is_aside = self._is_aside(path) and not self._is_aside(user)
        return is_aside and (name.kind != CLASS or not self._composer.claiming(name.full))

    def _stands_aside(self, path: str) -> bool:
        is_test = conventions.is_test_code(path, self.sources.snapshot)
        return is_test or _STAND_INS.search(path) is not None

    def _files(self, space: str) -> list[str]:
        return self.sources.declaring(php.NAMESPACE + space.lower(), "php")

    # Names that nothing declares.

    def _absent(self, user: str, name: Name) -> Missing:
        composer = self._composer
        doubt, expected, is_ours = self._absence(name.kind, name.full)
        if not is_ours and name.space and not composer.relatives(name.full) and not expected:
            # With no autoloader to go by, a namespace is ours if our own code is in it.
            is_near = self.site(user, "").space.partition("\\")[0] == name.space.partition("\\")[0]
            is_ours = is_near and not all(map(self._is_aside, self._files(name.space)))
        holder = _namespace(name.space or "the global namespace")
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
        for path in sources.declaring(leaf.lower(), "php"):
            if name.space and path not in self._files(name.space) and name.kind != names.CONSTANT:
                continue
            outline = sources.facts(path).outline
            made = (
                rb"\beval\s*\("
                if name.kind != names.CONSTANT
                else rb"define\s*\([^,]*%s['\"]" % leaf.encode()
            )
            if outline.skipped or sources.damage(path, leaf) or re.search(made, sources.text(path)):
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
            elif path.endswith(_OTHER_SOURCE) and b"<?php" in (
                source := snapshot.read(path) or b""
            ):
                found |= {
                    word.decode(errors="replace"): path for word in self.pack.declares(source)
                }
        return found

    def _hidden(self, path: str) -> str:
        links = self.sources.snapshot.links
        link = next((p for p in (path, *paths.ancestors(path)) if p in links), None)
        return f"it may lie behind {link}" if link else ""

    def names_in(self, module: Module) -> Iterable[str]:
        return map(paths.stem, self._files(module.located.name))

    # Files.

    def module(self, site: Site, specifier: str) -> Value:
        """A path that is not fixed to the file's folder depends on where PHP was started."""
        folder, is_fixed = paths.parent(site.path), specifier.startswith(HERE)
        relative = f".{specifier.removeprefix(HERE)}" if is_fixed else specifier
        options = [
            paths.join(start, relative) for start in ([folder] if is_fixed else [folder, ""])
        ]
        expected = tuple(path for path in options if not paths.escapes(path))
        if found := next((p for p in expected if p in self.sources.snapshot.entries), None):
            return Module(Located(found), "php")
        if not expected or "vendor" in expected[0].split("/"):
            return UNKNOWN
        doubt = self._hidden(expected[0])
        if not is_fixed and next(self.sources.snapshot.named(relative), None):
            doubt = doubt or "another file of that name may be on the include path"
        # A file beside `config.php.dist` or `config.sample.php` is made by whoever installs it.
        beside = self.sources.snapshot.folders.get(paths.parent(expected[0]), ())
        template = re.compile(
            rf"{re.escape(paths.stem(expected[0]))}\b.*\b(dist|sample|example|in)\b"
        )
        doubt = doubt or next(
            (f"it may be made from {n}" for n in sorted(beside) if template.match(n)), ""
        )
        may_be_written = self._is_aside(site.path) or _OUTPUT.search(expected[0]) is not None
        return Missing(expected[0], None, doubt, may_be_written or not is_fixed, expected)

    def _includes(self, path: str) -> Iterator[ImportEdge]:
        for item in self.sources.facts(path).imports:
            found = self.evaluate(path, item.expr) if item.expr[0] == facts.MODULE else None
            if isinstance(found, Module) and found.located.path:
                yield ImportEdge(found.located.path, item.when, item)

    def imports(self, path: str) -> Iterator[ImportEdge]:
        uses = [(Name.of(item.expr), item) for item in self.sources.facts(path).imports]
        for kind, full, owner, line, start, end, guards in self.own(path, "named").values():
            statement = Import(full, "", "", line, start, end, "runtime", guards, owner, "call")
            uses.append((Name(kind, full), statement))
        uses.sort(key=lambda use: use[1].start)
        for name, statement in uses:
            is_edge = name and (name.kind == CLASS or name.manner == names.IMPORTED)
            found = self._declared(path, name) if name and is_edge else None
            if isinstance(found, Definition) and found.path != path:
                yield ImportEdge(found.path, "runtime", statement)
        yield from (edge for edge in self._includes(path) if edge.target != path)

    def unit(self, path: str) -> str | None:
        """Code outside any namespace is mostly scripts, which tie everything together."""
        return None if self._is_aside(path) else self.site(path, "").space or None

    def files_in(self, unit: str) -> Sequence[str]:
        files = self._files(unit)
        self.sources.load(files)
        return [path for path in files if self.unit(path) == unit]

    def unsettled(self, base: Self, changed: Sequence[str]) -> Unsettled:
        old, new = base.sources.snapshot, self.sources.snapshot
        words = {paths.basename(p) for p in changed if (p in old.entries) != (p in new.entries)}
        includers = self.sources.containing(_INCLUDES, self.sources.family("php")) if words else []
        modules = set(self.sources.containing(words, includers))
        modules |= other_spellings(base.sources, self.sources, changed)
        words = set()
        for path in filter(base.sources.key, changed):
            before, after = base.own(path, "adapted"), self.own(path, "adapted")
            if before != after:
                owners = {*before, *after}
                tables = (side.table(path, owner) for side in (base, self) for owner in owners)
                words |= {n for table in tables for n, e in table.items() if e[0] != facts.SYMBOL}
        if any(map(self.pack.settings.search, changed)):
            before, after = (
                {f: p[:2] for f, p in side._composer.packages.items()} for side in (base, self)
            )
            if before != after:
                return Unsettled(folders=frozenset([""]))
        return Unsettled(frozenset(modules), frozenset(words))


def _namespace(name: str) -> Module:
    return Module(Located(name=name), "php")


LOOKUP = PhpLookup
