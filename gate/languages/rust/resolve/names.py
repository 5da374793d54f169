"""How Rust finds a name: in blocks, the module, its globs, other crates, then the prelude."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from gate.graph.members import Site, Want
from gate.graph.sources import Sources
from gate.graph.values import BOUND, UNKNOWN, Definition, Missing, Module, Value
from gate.languages.rust import EXTERN, GLOBAL, IN_USE, MACRO, VISIBLE
from gate.languages.rust.known import PRELUDE, STANDARD_CRATES
from gate.languages.rust.resolve.crates import Crates, Place
from gate.languages.rust.resolve.macros import Macros
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Import, Symbol
from gate.syntax.language import Located

# One name may be a type, a value and a macro. With "any", a type or a module comes first.
Space = Literal["type", "value", "macro", "any"]

_TYPES = facts.CLASS_KINDS | {"module", "type", "variant"}
FROM_A_DEPENDENCY = "a dependency may supply it"
_DEEPEST = 30


class Glob(NamedTuple):
    """A `use …::*`, and the module or enum that it leads to."""

    statement: Import
    source: Value


class Paths:
    """Resolves the names of a path, through imports and globs."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.crates = Crates(sources)
        self.macros = Macros(sources, self.crates)
        self.imports = cache(self._imports)
        self._is_inside = cache(self.crates.is_inside)
        self._globs: dict[Place, list[Glob]] = {}
        self._following: list[tuple[str, Import, Space]] = []
        self._followed: dict[tuple[str, Import, Space], Value] = {}
        self._unfinished = 0  # scopes whose globs are being resolved

    def unqualified(self, place: Place, name: str, space: Space, how: str) -> Value:
        path = place.path
        if how == EXTERN:
            return self._root(path) if name == "self" else self._crate(path, name) or BOUND
        if name in ("crate", "self", "super"):
            module = as_value(self._scopes(place)[-1])
            return self._root(path) if name == "crate" else self.within(place, module, name, space)
        package = self.crates.package(path)
        scopes = [] if how == GLOBAL else self._scopes(place)
        if how in (IN_USE, GLOBAL) and package and package.is_2015:
            scopes.insert(0, Place(self.crates.roots(path)[0], ""))
        for scope in scopes:
            if (found := self._own(scope, name, space, scope)) is not None:
                return found
            # In an import, a glob may not hide a crate.
            if how == IN_USE and space == "type" and (crate := self._extern(path, name)):
                return crate
            if (found := self._globbed(scope, name, space)) is not None:
                return found
        if space in ("type", "any") and (crate := self._extern(path, name)):
            return crate
        if space == "macro" or (how == IN_USE and space == "any" and self.macros.files(name)):
            return self._macro(path, name)
        if name in PRELUDE:
            return BOUND
        doubt = self._doubt(scopes, name) or self._dependency(path, name)
        is_sure = how != IN_USE and (space == "value" or name[:1].isupper())
        return Missing(name, None, doubt, foreign=bool(doubt) or not is_sure)

    def within(self, viewer: Place, module: Value, name: str, space: Space) -> Value:
        """A name in a module, or a variant of an enum."""
        place = place_of(module)
        if place is None:
            return UNKNOWN
        if name == "self":
            return module
        if name == "super":
            return self._parent(place)
        found = self._own(place, name, space, None) or self._globbed(place, name, space)
        if found is not None:
            return found
        doubt = self._doubt([place], name)
        if len(self.crates.roots(viewer.path)) > 1 and place.path in self.crates.roots(viewer.path):
            doubt = doubt or f"{viewer.path} is part of several crates"
        holder = module if isinstance(module, Module | Definition) else None
        return Missing(name, holder, doubt, foreign=bool(doubt))

    def declared(self, path: str, module: str) -> Value:
        """What `mod name;` stands for."""
        files, snapshot = self.crates.files(path, module), self._sources.snapshot
        if files:
            return as_value(Place(files[0], "")) if len(files) == 1 else BOUND
        expected = tuple(file for form in self.crates.expected(path, module) for file in form)
        is_unseen = any(
            paths.escapes(file) or not snapshot.links.isdisjoint(paths.ancestors(file))
            for file in expected
        )
        if is_unseen or not expected or not self.crates.roots(path):
            return UNKNOWN
        package, doubt = self.crates.package(path), ""
        if package and paths.child(package.folder, "build.rs") in snapshot.entries:
            script = snapshot.text(paths.child(package.folder, "build.rs")) or ""
            is_named = paths.basename(expected[0]) in script or "out_dir(" in script
            doubt = "the build script may write it" if is_named else ""
        return Missing(module.rpartition(".")[2], None, doubt, expected=expected)

    def follow(self, path: str, item: Import, space: Space) -> Value:
        """What an import names."""
        if facts.root(item.expr) == facts.MODULE:
            return self.declared(path, facts.subject(item.expr).replace("/", "."))
        if (path, item, space) in self._followed:
            return self._followed[path, item, space]
        if len(self._following) > _DEEPEST or (path, item, space) in self._following:
            return UNKNOWN
        (how, holder), (first, *rest) = (
            facts.place_of(facts.root(item.expr)),
            facts.parts(item.expr),
        )
        self._following.append((path, item, space))
        value = self.unqualified(Place(path, holder), first, "type" if rest else space, how)
        for index, name in enumerate(rest, 1):
            if isinstance(value, Missing) and not value.foreign:
                break
            value = self.within(Place(path, holder), value, name, "type" if rest[index:] else space)
        key = self._following.pop()
        if value is not UNKNOWN and value is not BOUND and not self._unfinished:
            self._followed[key] = value
        return value

    def globs(self, place: Place) -> list[Glob]:
        if place not in self._globs:
            # One glob's path may begin with a name that another brings in.
            found = self._globs[place] = [Glob(i, UNKNOWN) for i in self.imports(place, "*")]
            following, self._following = self._following, []
            self._unfinished += 1
            for index, (item, _) in [*enumerate(found)] * 2:
                if place_of(found[index].source) is None:
                    found[index] = Glob(item, self.follow(place.path, item, "type"))
            self._unfinished -= 1
            self._following = following
        return self._globs[place]

    def visible_globs(self, start: Place) -> Iterator[tuple[Place, Glob]]:
        """The globs that bring names into a scope, directly or not, each with its own scope."""
        pending, seen = [(start, start)], {start}
        while pending:
            viewer, place = pending.pop(0)
            for glob in self.globs(place):
                if glob.statement.use != "always" or self._is_inside(viewer, place):
                    yield place, glob
                    if (source := place_of(glob.source)) and source not in seen:
                        seen.add(source)
                        pending.append((place, source))

    def _imports(self, place: Place, alias: str) -> list[Import]:
        every = self._sources.facts(place.path).imports
        return [item for item in every if item.alias == alias and item.owner == place.name]

    def _own(self, place: Place, name: str, space: Space, viewer: Place | None) -> Value | None:
        """What a scope defines or imports by name. A `viewer` gets only what it may see."""
        path, holder = place
        found = self._sources.facts(path)
        if name not in found.outline.members.get(holder, ()):
            return self._exported_macro(place, name, space)
        if space == "any" and (found_type := self._own(place, name, "type", viewer)):
            return found_type
        sees_all = viewer is None or self._is_inside(viewer, place)
        full = f"{holder}.{name}" if holder else name
        symbols = [s for s in found.named.get(full, ()) if sees_all or s.flags & VISIBLE]
        values: list[Value] = [Definition(path, full)] if _is_in(symbols, space) else []
        # One name stands for all the blocks of a function, and for a module's `cfg` alternatives.
        is_merged = [symbol.kind for symbol in found.named.get(holder, ())] not in ([], ["module"])
        is_conditional = is_merged or (holder, name) in self.crates.own(path).conditional
        has_outside = False
        for item in self.imports(place, name):
            is_module = facts.root(item.expr) == facts.MODULE
            if (values and not is_conditional) or self._is_following(path, item):
                continue
            if (is_module and space in ("value", "macro")) or not (
                sees_all or item.use != "always"
            ):
                continue
            value = self.follow(path, item, space)
            if isinstance(value, Definition | Module):
                values.append(value)
            elif not self._is_of_another_space(path, item, value, space):
                has_outside = True
        if len(set(values)) > 1 or (has_outside and (is_conditional or not values)):
            return BOUND
        return values[0] if values else self._exported_macro(place, name, space)

    def _exported_macro(self, place: Place, name: str, space: Space) -> Value | None:
        return self.macros.exported(place, name) if space in ("macro", "any") else None

    def _is_following(self, path: str, item: Import) -> bool:
        """An import's own path never leads through it."""
        return bool(self._following) and self._following[-1][:2] == (path, item)

    def _is_of_another_space(self, path: str, item: Import, value: Value, space: Space) -> bool:
        if not isinstance(value, Missing) or space == "any":
            # `use serde_json::json` does not hide a crate, nor does `use log::log`.
            return space == "type" and self._extern(path, item.alias) not in (None, BOUND)
        return isinstance(self.follow(path, item, "any"), Definition | Module)

    def _globbed(self, start: Place, name: str, space: Space) -> Value | None:
        values: list[Value] = []
        for viewer, glob in self.visible_globs(start):
            if (source := place_of(glob.source)) is None:
                continue
            found = self._own(source, name, space, viewer)
            # What a module has by name hides what its own globs bring.
            if found is not None and (not values or viewer == start):
                values.append(found)
        return None if not values else values[0] if len(set(values)) == 1 else BOUND

    def _doubt(self, scopes: list[Place], name: str) -> str:
        places = list(scopes)
        for _, glob in (found for scope in scopes for found in self.visible_globs(scope)):
            is_broken = isinstance(glob.source, Missing) and not glob.source.foreign
            if source := place_of(glob.source):
                places.append(source)
            elif not is_broken and name != facts.subject(glob.statement.expr):
                return f"`{'::'.join(facts.parts(glob.statement.expr))}::*` may supply it"
        for place in places:
            if doubt := self.crates.doubt(place.path):
                return doubt
            if self._sources.facts(place.path).outline.skipped:
                return f"{place.path} is not analysed"
            if doubt := self.macros.supplying_name(place, name) or self._sources.damage(
                place.path, name
            ):
                return doubt
        return ""

    def _dependency(self, path: str, name: str) -> str:
        """A library's name may differ a little from its package's."""
        package, squeezed = self.crates.package(path), name.replace("_", "")
        if package is None:
            return "it may be another crate" if name.islower() else ""
        outside = (key for key, found in package.dependencies.items() if found.folder is None)
        is_alike = name.islower() and any(squeezed in key.replace("_", "") for key in outside)
        return FROM_A_DEPENDENCY if is_alike else ""

    def _scopes(self, place: Place) -> list[Place]:
        """The functions around a place, and then its module."""
        path, holder = place
        named, found = self._sources.facts(path).named, []
        while holder:
            kinds = {symbol.kind for symbol in named.get(holder, ())}
            if "module" in kinds:
                break
            found += [Place(path, holder)] if kinds & {"function", "method", "constant"} else []
            holder = holder.rpartition(".")[0]
        return [*found, Place(path, holder)]

    def _parent(self, module: Place) -> Value:
        around = [module] if module.name else self.crates.parents(module.path)
        found = {self._scopes(Place(path, name.rpartition(".")[0]))[-1] for path, name in around}
        return as_value(min(found)) if len(found) == 1 else UNKNOWN

    def _root(self, path: str) -> Value:
        roots = self.crates.roots(path)
        return as_value(Place(roots[0], "")) if roots else UNKNOWN

    def _crate(self, path: str, name: str) -> Value | None:
        library = self.crates.library(path, name)
        if library:
            return as_value(Place(library, ""))
        return BOUND if library == "" or name in STANDARD_CRATES else None

    def _extern(self, path: str, name: str) -> Value | None:
        """A crate that all modules see: a dependency, or what the root calls one."""
        for root in self.crates.roots(path)[:1]:
            for item in self.imports(Place(root, ""), name):
                if facts.place_of(facts.root(item.expr))[0] == EXTERN:
                    return self.unqualified(
                        Place(root, ""), facts.subject(item.expr), "type", EXTERN
                    )
        return self._crate(path, name)

    def _macro(self, path: str, name: str) -> Value:
        if (found := self.macros.unqualified(path, name)) is not None:
            return found
        roots = (self._sources.facts(root) for root in self.crates.roots(path))
        is_open = any(
            facts.place_of(facts.root(i.expr))[0] == EXTERN for r in roots for i in r.imports
        )
        doubt = "another crate may supply it" if is_open else self._doubt([Place(path, "")], name)
        return Missing(name, None, doubt, foreign=True)


def space_for(want: Want) -> Space:
    return "value" if want.call else "type" if want.kind == "type" else "any"


def as_value(place: Place) -> Value:
    return Definition(*place) if place.name else Module(Located(place.path), "rust")


def place_at(site: Site) -> Place:
    return Place(site.path, site.container)


def place_of(value: Value) -> Place | None:
    if isinstance(value, Module):
        return Place(value.located.path or "", "")
    return value.key if isinstance(value, Definition) else None


def _is_in(symbols: list[Symbol], space: Space) -> bool:
    kinds = {symbol.kind for symbol in symbols} - {"impl", "method", "field"}
    if space == "value":
        return bool(kinds - {"module", "macro", "enum", "trait"})
    return bool(kinds & _TYPES if space == "type" else kinds & {MACRO} if space == MACRO else kinds)
