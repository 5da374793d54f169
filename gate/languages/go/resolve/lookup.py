"""How Go finds a name: the file's imports, its package, then the packages imported with a dot."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

from gate.graph.evaluator import Binary
from gate.graph.lookup import Lookup
from gate.graph.manifests import ManifestKind
from gate.graph.members import Site, Want, is_loose
from gate.graph.signatures import Callee
from gate.graph.sources import Sources
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Module, Object, Value
from gate.languages.go import FIELD_KEYS, KEYS, MAKERS, RANGE_KEY, RANGE_VALUE, headers
from gate.languages.go.modules import check_module, check_syntax
from gate.languages.go.read import spreads
from gate.languages.go.resolve.calls import GoCalls
from gate.languages.go.resolve.changes import Changes
from gate.languages.go.resolve.declarations import Declarations
from gate.languages.go.resolve.doubts import Doubts
from gate.languages.go.resolve.imports import Imports
from gate.languages.go.resolve.members import GoMembers, loosened
from gate.languages.go.resolve.packages import Packages, is_passed_over
from gate.support import paths
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import Call, Expr, Reference
from gate.syntax.language import Affected, Language

_BUILT_IN = word_set(
    """
    append cap clear close complex copy delete false imag iota len make max min new panic print
    println real recover true
    """
)
_MADE = Foreign("(made)")  # what `new` returns, until the next step names its type
_PACKAGE_KEYS = Foreign("(keys)")
# By type: which of its type arguments each variable of a `range` holds.
_RANGES = {
    "[]": {RANGE_VALUE: 0},
    "map": {RANGE_KEY: 0, RANGE_VALUE: 1},
    "chan": {RANGE_KEY: 0},
    "iter.Seq": {RANGE_KEY: 0},
    "iter.Seq2": {RANGE_KEY: 0, RANGE_VALUE: 1},
}


class GoLookup(Lookup):
    """Finds what names mean in Go, and what its files depend on."""

    MANIFESTS = (ManifestKind(("go.mod",), check_module), ManifestKind(("go.work",), check_syntax))
    MEMBERS, CALLS = GoMembers, GoCalls
    DEPENDS_BY_USE = False
    FOREIGN_RESULTS: ClassVar[dict[str, str]] = {
        "sync/atomic.Pointer.Load": "0",
        "sync/atomic.Pointer.Swap": "0",
    }
    members: GoMembers

    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self.packages = Packages(sources)
        self.declared = Declarations(sources, self.packages)
        self.file_imports = Imports(sources, self.packages)

    def test_binaries(self, path: str) -> Sequence[Binary]:
        modules, folder = self.file_imports.modules, paths.parent(path)
        inner = folder.removeprefix(modules.home(folder) or "").lstrip("/")
        return [Binary(modules.import_path(folder), (), (f"./{inner}",))]

    # Names.

    def name(self, site: Site, name: str, want: Want) -> Value:
        path, files = site.path, self.packages.beside(site.path, site.path)
        if name in self.file_imports.qualifiers(path) and not self.declared.member(path, "", name):
            return self.file_imports.qualifiers(path)[name]
        if name in _BUILT_IN:
            # Nearly every file holds these words, so only the likely ones are read.
            found = self.declared.top(path, (path, *self.packages.declaring(name, files)), name)
            return found or (Foreign("func", (_MADE,)) if name in MAKERS else BOUND)
        if found := self.declared.top(path, files, name):
            return found
        doubt = "cgo may supply it" if name.startswith(("_C", "_cgo")) else ""
        for specifier in self.file_imports.dotted(path) if name[:1].isupper() else ():
            source = self.module(site, specifier)
            other = self.step(site, source, name, want)
            if isinstance(other, Definition):
                return other
            is_unsure = not isinstance(other, Missing) or other.doubt or other.expected
            doubt = doubt or (f"`{specifier}` may supply it" if is_unsure else "")
        folder = paths.parent(path)
        holder = (
            None if want.kind == "value" and name.islower() else self.file_imports.package(folder)
        )
        is_foreign = bool(doubt) or (not want.call and self.file_imports.has_unnamed(path))
        return self.declared.missing(Missing(name, holder, doubt, is_foreign), folder, files)

    def module(self, site: Site, specifier: str) -> Value:
        return self.file_imports.target(site.path, specifier)

    def import_name(self, path: str, expr: Expr, alias: str, use: str) -> str:
        if use != "implied":
            return alias
        return self.file_imports.implied_name(path, facts.subject(expr), alias)

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        if not module.located.folders:
            return Foreign(f"{module.located.name}.{name}")
        (folder,) = module.located.folders
        files = self.packages.seen_from(
            site.path, folder, self.file_imports.package_name(site.path, folder)
        )
        found = self.declared.top(site.path, files, name) if name[:1].isupper() else None
        return found or self.declared.missing(Missing(name, module), folder, files)

    def foreign_member(self, site: Site, holder: Foreign, name: str, want: Want) -> Value:
        if holder == _PACKAGE_KEYS:
            return self.name(site, name, want)
        kind, *fields = holder.name.split(" ")
        if kind == "struct" and name in fields:
            return holder.arguments[fields.index(name)]
        return super().foreign_member(site, holder, name, want)

    def own_class(self, path: str, name: str) -> Value:
        if name in self.sources.facts(path).named:
            return Definition(path, name)
        return self.top(path, name)

    # Values.

    def is_type(self, value: Value) -> bool:
        found = self.symbols(value) if isinstance(value, Definition) else ()
        return any(symbol.kind in ("struct", "interface", "type") for symbol in found)

    def instance(self, value: Value, arguments: tuple[Value, ...]) -> Value:
        if value == _MADE:
            return next(iter(arguments), UNKNOWN)  # an expression may be cut off before them
        if isinstance(value, Foreign):
            return Foreign(value.name, value.arguments or arguments)
        made = super().instance(value, arguments)
        return (
            loosened(made)
            if isinstance(value, Definition) and self.declared.variants(value)
            else made
        )

    def element(self, value: Value) -> Value:
        if isinstance(value, Definition):
            return value  # a generic function or type, given its arguments
        shape = self.members.underlying(value)
        is_channel = isinstance(shape, Foreign) and shape.name == "chan"
        return _ranged(shape, RANGE_KEY if is_channel else RANGE_VALUE)

    def item(self, value: Value, index: int) -> Value:
        step, shape = facts.item_step(index), self.members.underlying(value)
        name = shape.name if isinstance(shape, Foreign) else ""
        if step in (KEYS, FIELD_KEYS):
            if name in ("[]", "map"):
                return _PACKAGE_KEYS if step == KEYS else UNKNOWN
            return value if isinstance(shape, Object) else UNKNOWN
        if step in (RANGE_KEY, RANGE_VALUE):
            return _ranged(shape, step)
        return super().item(shape, index) if name == "tuple" else UNKNOWN

    def contents(self, value: Value) -> Value:
        return self.hedged(value, super().contents(value))

    def hedged(self, source: Value, value: Value) -> Value:
        """What a declaration gives, if another build or another type could give something else."""
        if not isinstance(source, Definition) or value is source:
            return value
        written = {
            s.value for d in (source, *self.declared.variants(source)) for s in self.symbols(d)
        }
        return loosened(value) if is_loose(source.through) or len(written) > 1 else value

    def checked(self, path: str, expr: Expr) -> list[Value]:
        """`f(g())` is judged only where `g` is known to give one result."""
        values = self.trace(path, expr)
        for at, step in enumerate(facts.steps(expr)[: len(values)]):
            if (inner := spreads.passed(step)) and not self.calls.fits(values[at], Call.of(step)):
                given = self.evaluate(path, inner)
                is_single = isinstance(given, Object | Foreign) and given.name != "tuple"
                values[at] = values[at] if is_single else BOUND
        return values

    # Dependencies, and what a change affects.

    def depended_on(self, path: str, expr: Expr, written: int) -> Iterable[str]:
        value = self.evaluate(path, expr)
        return self.packages.product(value.located.folders[0]) if isinstance(value, Module) else ()

    def names_in(self, module: Module) -> Iterable[str]:
        files = (
            path for folder in module.located.folders for path in self.packages.product(folder)
        )
        return (
            n for path in files for n in self.table(path, "") if self.declared.member(path, "", n)
        )

    def built_together(self, files: Sequence[str]) -> bool:
        return headers.can_meet([self.packages.header(path).constraint for path in files])

    def unit(self, path: str) -> str | None:
        folder = paths.parent(path)
        return (
            folder if path in self.packages.product(folder) and not is_passed_over(path) else None
        )

    def files_in(self, unit: str) -> Sequence[str]:
        return [path for path in self.packages.product(unit) if not is_passed_over(path)]

    def unit_name(self, unit: str) -> str:
        return self.file_imports.modules.import_path(unit)

    def affected(self, base: Self, changed: Sequence[str]) -> Affected:
        return Changes(base, self).affected(changed)

    def doubt(
        self,
        base: Self,
        path: str,
        use: Reference,
        cause: Missing | Callee,
        before: Value | None,
        position: int,
    ) -> str:
        return Doubts(base, self, path).about(use, cause, before)


def _ranged(shape: Value, step: str) -> Value:
    if not isinstance(shape, Foreign):
        return UNKNOWN
    index = _RANGES.get(shape.name, {}).get(step)
    return UNKNOWN if index is None or index >= len(shape.arguments) else shape.arguments[index]
