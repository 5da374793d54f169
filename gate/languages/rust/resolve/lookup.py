"""Rust: its names, what its files depend on, and where a change may reach."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Self

from gate.graph.members import Site, Want
from gate.graph.signatures import Callee
from gate.graph.values import UNKNOWN, Definition, Missing, Module, Object, Value
from gate.languages.rust import EXTERN, GLOBAL, IN_PATH, IN_USE, LOOSE, MACRO
from gate.languages.rust.known import STANDARD_CRATES, STANDARD_TRAITS
from gate.languages.rust.resolve.names import Space, place_of, space_for
from gate.languages.rust.resolve.typing_rules import RustCalls, RustTypeMembers
from gate.languages.rust.resolve.values import RustValues
from gate.support import paths
from gate.syntax import conventions, facts
from gate.syntax.facts import Expr
from gate.syntax.language import Affected

_EVERYTHING = Affected(folders=frozenset([""]))


class RustLookup(RustValues):
    MEMBERS = RustTypeMembers
    CALLS = RustCalls
    PASSES_IMPORTS_ON = True

    def name(self, site: Site, name: str, want: Want) -> Value:
        how = site.space
        space: Space = "type" if how in (IN_PATH, GLOBAL) else space_for(want)
        space = "macro" if how == MACRO else space
        found = self.paths.unqualified((site.path, site.container), name, space, how)
        may_be_local = how == LOOSE or not (want.call or name[:1].isupper())
        if isinstance(found, Missing) and may_be_local:
            return Missing(name, None, found.doubt, foreign=True)
        return found

    def root(
        self, site: Site, expr: Expr, want: Want, arguments: Sequence[Value], receiver: Value | None
    ) -> Value:
        if site.space == IN_USE:
            # An import's first name is never what the import itself binds.
            scope = (site.path, site.container)
            for item in self.paths.imports(scope, expr[1]):
                if item.expr == expr and len(expr) == 2:
                    return self.paths.follow(site.path, item, "any")
            want = Want("type") if expr[2:] else want
        return super().root(site, expr, want, arguments, receiver)

    def module(self, site: Site, specifier: str) -> Value:
        return self.paths.declared(site.path, specifier.replace("/", "."))

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        return self.paths.within((site.path, site.container), module, name, space_for(want))

    def step(self, site: Site, value: Value, name: str, want: Want) -> Value:
        if isinstance(value, Definition) and not self.is_container(value):
            aliased = self.instance(value, ())
            if not isinstance(aliased, Object):
                return UNKNOWN
        return super().step(site, value, name, want)

    def import_name(self, path: str, expr: Expr, alias: str, use: str) -> str:
        """Like a glob, a trait brings in its methods without their being named."""
        value = self.evaluate(path, expr)
        if isinstance(value, Definition | Module):
            is_trait = isinstance(value, Definition) and self._is_trait(value)
        elif expr[1] in STANDARD_CRATES:
            is_trait = expr[-1] in STANDARD_TRAITS or expr[-1].endswith("Ext")
        else:
            is_trait = expr[-1][:1].isupper() and not expr[-1].isupper()
        found = self.sources.facts(path)
        is_named = any(r.expr[1] == alias for r in found.references if facts.is_named(r.expr))
        return "*" if is_trait and not is_named and use != "export" else alias

    def names_in(self, module: Module) -> Iterable[str]:
        return self.table(module.located.path or "", "")

    def depended_on(self, path: str, expr: Expr, written: int) -> Iterable[str]:
        """The file of the last module that a path names."""
        if expr[0] == facts.MODULE:
            return self.crates.files(path, expr[1].replace("/", "."))
        if not facts.is_named(expr) or facts.place_of(expr[0])[0] in ("", LOOSE, MACRO):
            return ()
        size = 1 + len(list(takewhile(facts.is_name, expr[1:])))
        values = self.trace(path, expr[: size + 1])[: size - 1]
        modules = [place_of(value) for value in values if self._is_module(value)]
        return [module[0] for module in modules[-1:] if module]

    def _is_module(self, value: Value) -> bool:
        symbols = self.symbols(value) if isinstance(value, Definition) else ()
        return isinstance(value, Module) or any(symbol.kind == "module" for symbol in symbols)

    def doubt(
        self,
        base: Self,
        path: str,
        use: facts.Reference,
        cause: Missing | Callee,
        before: Value | None,
        position: int,
    ) -> str:
        """A method that goes may give way to that of another crate's trait."""
        is_member = isinstance(cause, Missing) and isinstance(cause.container, Object | Definition)
        if not is_member or not facts.is_call("".join(use.expr[position + 1 :][:1])):
            return ""
        old, new = (
            {name for name, is_wide in side._outside_names(path).items() if is_wide}
            for side in (base, self)
        )
        return f"`{min(new - old)}`, which is now imported, may supply it" if new - old else ""

    def unit(self, path: str) -> str | None:
        """A crate's root is in none, or its `mod` lines would close a cycle with every module."""
        way = next(self.crates.ancestry(path), None)
        if not way or self.crates.own(path).is_for_tests:
            return None
        root, module = way[-1]
        is_test = conventions.is_test_code(root, self.sources.snapshot) and "src" not in (
            paths.basename(folder) for folder in paths.ancestors(root)
        )
        if is_test or any(self.crates.is_for_tests(*place) for place in way):
            return None
        return f"{root}\0{module.partition('.')[0]}"

    def files_in(self, unit: str) -> Sequence[str]:
        root, _, module = unit.partition("\0")
        return [path for path in sorted(self.crates.below(root, module)) if self.unit(path) == unit]

    def unit_name(self, unit: str) -> str:
        return unit.partition("\0")[2]

    # Where a change may reach.

    def affected(self, base: Self, changed: Sequence[str]) -> Affected:
        for folder in map(paths.parent, filter(self.language.settings.search, changed)):
            below = map(paths.parent, self.sources.snapshot.named("Cargo.toml"))
            folders = {folder, *(other for other in below if paths.is_within(other, folder))}
            if any(base.crates.packages.at(f) != self.crates.packages.at(f) for f in folders):
                return _EVERYTHING
        files: set[str] = set()
        words: set[str] = set()
        for path in (path for path in changed if path.endswith(".rs")):
            if base._reaching_far(path) != self._reaching_far(path) and base.sources.key(path):
                return _EVERYTHING
            for side, other in ((base, self), (self, base)):
                files.update(side._replaced_files(other, path))
                words.update(side._changed_words(other, path))
        for path in files:
            is_in_both = base.sources.key(path) and self.sources.key(path)
            if is_in_both and base.crates.roots(path) != self.crates.roots(path):
                words.update(name for impl in self.impls_in(path) for name in impl.members)
        return Affected(frozenset(filter(self.sources.key, files)), frozenset(words))

    def _reaching_far(self, path: str) -> object:
        """What can change the meaning of any name in any other file."""
        imports = self.sources.facts(path).imports
        return (
            [(i.owner, i.expr) for i in imports if i.alias == "*" and i.use == "export"],
            [(i.alias, i.expr) for i in imports if facts.place_of(i.expr[0])[0] == EXTERN],
            [
                (
                    impl.target,
                    [s.value for s in self.symbols(Definition(path, f"{impl.name}.Target"))],
                )
                for impl in self.impls_in(path)
                if impl.trait[-1:] == ("Deref",)
            ],
        )

    def _replaced_files(self, other: Self, path: str) -> Iterator[str]:
        """The files whose place in the module tree, or whose inherited globs, may differ."""
        own, theirs = self.crates.own(path), other.crates.own(path)
        if self.sources.key(path) and not other.sources.key(path):
            yield from (parent for parent, _ in self.crates.parents(path))
            yield from self.crates.below(path)
        for module in own.files:
            is_same = own.files[module] == theirs.files.get(module) and (
                self.crates.files(path, module) == other.crates.files(path, module)
                and self.crates.is_for_tests(path, module)
                == other.crates.is_for_tests(path, module)
            )
            yield from () if is_same else self.crates.below(path, module)
        kept = {(item.owner, item.expr) for item in other.sources.facts(path).imports}
        for item in self.sources.facts(path).imports:
            if item.alias == "*" and (item.owner, item.expr) not in kept:
                yield from self.crates.below(path, item.owner)

    def _changed_words(self, other: Self, path: str) -> Iterator[str]:
        found, theirs = self.sources.facts(path), other.sources.facts(path)
        kept = {(impl.target, impl.trait) for impl in other.impls_in(path)}
        for impl in self.impls_in(path):
            if (impl.target, impl.trait) not in kept and (trait := self.trait(impl)):
                classes = filter(None, self.lineage(*trait.key).classes)
                yield from (member for entry in classes for member in self.table(*entry))
        # A scope's table holds only one of the things that share a name, and not who may see it.
        imports = {(item.owner, item.alias, item.expr, item.use) for item in theirs.imports}
        for item in found.imports:
            is_new = (item.owner, item.alias, item.expr, item.use) not in imports
            yield from (
                [item.alias] if is_new and item.alias in other.table(path, item.owner) else []
            )
        for symbol in found.symbols:
            rivals = theirs.named.get(symbol.name, ()) if symbol.kind == "struct" else ()
            if symbol.parameters and rivals and symbol.bases[-1:] != rivals[0].bases[-1:]:
                yield from (position for position, _, _ in symbol.parameters)


LOOKUP = RustLookup
