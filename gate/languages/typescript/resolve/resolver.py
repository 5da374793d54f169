"""Module resolution as TypeScript, Node and bundlers do it, applied to a snapshot."""

import re
from collections.abc import Callable, Iterable, Sequence

from gate.git.snapshot import Snapshot
from gate.languages.typescript import DECLARATIONS, names
from gate.languages.typescript.resolve import manifests, reverse
from gate.languages.typescript.resolve.files import CODE, OUTSIDE, TYPED, Files
from gate.languages.typescript.resolve.manifests import Json, best_pattern
from gate.languages.typescript.resolve.tsconfig import split_package
from gate.support import paths
from gate.support.nested import table
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import Import, When
from gate.syntax.language import Absent, Affected, Located, Resolver, Spellings


class ScriptResolver(Resolver):
    """Finds the file that a TypeScript or JavaScript specifier names."""

    TYPE_IMPORT = "with `import type`"
    FUNCTIONS = word_set(
        """
        arrow_function function_declaration function_expression generator_function
        generator_function_declaration method_definition
        """
    )
    UNEVALUATED = word_set(
        """
        ambient_declaration export_specifier field_definition if_statement implements_clause
        interface_declaration nested_type_identifier public_field_definition try_statement
        type_alias_declaration type_annotation type_arguments type_identifier type_query
        """
    )

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._files = Files(snapshot)
        self._manifests, self._configs = self._files.manifests, self._files.configs
        self._located: dict[tuple[str, str], Located | Absent] = {}

    def locate(self, importer: str, specifier: str) -> Located | Absent:
        key = (importer, specifier)
        if key not in self._located:
            self._located[key] = self._locate(importer, specifier)
        return self._located[key]

    def target(self, importer: str, statement: Import) -> Located | Absent:
        found = self.locate(importer, statement.module)
        if isinstance(found, Located) and found.companion and statement.when == "type":
            return Located(found.companion)
        return found

    def when(self, importer: str, statement: Import, flags: Callable[[], int]) -> When:
        if importer.endswith(DECLARATIONS):
            return "type"
        if statement.use in ("always", "call") or not importer.endswith(TYPED):
            return statement.when
        options = self._configs.governing(importer).options
        keeps_statement = options.get("importsNotUsedAsValues") in ("preserve", "error")
        if options.get("verbatimModuleSyntax") or keeps_statement:
            return statement.when
        is_emitted = {
            "never": options.get("preserveValueImports"),
            "metadata": options.get("emitDecoratorMetadata"),
            "inline-type": False,
        }.get(statement.use, True)
        if not is_emitted or statement.when == "type":
            return "type"
        erased = facts.ERASED | (0 if options.get("isolatedModules") else facts.INLINED)
        return "type" if flags() & erased else statement.when

    def late_import(self, names: Sequence[str], is_required: bool, can_await: bool) -> str:
        has_hook = any(re.match("use[A-Z]", name) for name in names)  # it cannot follow an `await`
        return (
            "require" if is_required else "`await import()`" if can_await and not has_hook else ""
        )

    def compiler_options(self, path: str) -> Json:
        return self._configs.governing(path).options

    def config_files(self, folder: str) -> list[str]:
        return self._configs.files_behind(folder)

    def spellings(self, path: str) -> Spellings:
        return reverse.spellings(self._files, path)

    def affected(self, base: Snapshot, changed: Iterable[str]) -> Affected:
        return reverse.affected(Files(base), self._files, changed)

    def _locate(self, importer: str, specifier: str) -> Located | Absent:
        plain = specifier[:1] + re.split("[?#]", specifier[1:])[0]
        if not plain or plain.startswith("/") or re.match(r"[\w+-]+:|.*!", plain):
            return OUTSIDE  # a URL, a built-in, or something that only a bundler knows
        is_relative = re.match(r"\.\.?(/|$)", plain)
        found = self._relative(importer, plain) if is_relative else self._aliased(importer, plain)
        if isinstance(found, Absent) and self._files.frameworks.generates(importer, plain):
            return OUTSIDE
        if isinstance(found, Absent) or (plain == specifier and (found.path or "").endswith(CODE)):
            return found
        return found._replace(as_data=True)

    def _relative(self, importer: str, specifier: str) -> Located | Absent:
        place = paths.join(paths.parent(importer), specifier)
        only_folder = specifier.endswith(("/", "/.", "..")) or specifier == "."
        if found := self._files.find(place, importer.endswith(TYPED), only_folder):
            return found
        roots = self._configs.governing(importer).options.get("rootDirs", ())
        inner = (place[len(root) :].lstrip("/") for root in roots if paths.is_within(place, root))
        for other in (paths.join(root, inside) for inside in inner for root in roots):
            if found := self._files.find(other, importer.endswith(TYPED), only_folder):
                return found
        return self._files.absent(place, "`rootDirs` may supply it" if roots else "")

    def _aliased(self, importer: str, specifier: str) -> Located | Absent:
        config = self._configs.governing(importer)
        key, matched = best_pattern(config.aliases, specifier) or ("", "")
        aliased = [target.replace("*", matched) for target in config.aliases.get(key, ())]
        built_in = [] if aliased else self._files.frameworks.aliased(importer, specifier)
        if built_in is None:
            return OUTSIDE
        if built_in:
            aliased, key = built_in, specifier.partition("/")[0] + "/*"
        base = config.options.get("baseUrl")
        for place in (*aliased, *([] if base is None else [paths.join(base, specifier)])):
            found = self._files.find(paths.join("", place), importer.endswith(TYPED))
            if found := found or self._files.source_of(place):
                return found
        # No package has such a name, so only the alias could have supplied it.
        is_alias = aliased and re.match(r"(~~?|@@?|\$lib)(/|$)", specifier)
        installed = Absent() if is_alias else self._installed(importer, specifier)
        is_outside = isinstance(installed, Absent) and installed.provided and not aliased
        if not is_outside and self._is_taken_over(importer, specifier, key):
            return OUTSIDE
        if not (is_outside or aliased) and self._leads_elsewhere(importer, specifier, installed):
            return OUTSIDE
        if isinstance(installed, Located) or installed.provided or not aliased:
            return installed
        return self._files.absent(aliased[0])._replace(foreign=self._may_be_package(importer, key))

    def _is_taken_over(self, importer: str, specifier: str, mapped: str) -> bool:
        """Whether a bundler's alias does more than repeat what a tsconfig or a manifest says."""
        folder, base = (
            paths.parent(importer),
            self._configs.governing(importer).options.get("baseUrl"),
        )
        for name, places in self._files.bundlers.covering(importer, specifier):
            homes = [
                self._manifests.find(folder, split_package(specifier)[0]),
                None if base is None else paths.join(base, name),
                *(self._manifests.around(folder)[:1] if name.startswith("#") else ()),
            ]
            agrees = any(h is not None and paths.is_within(p, h) for h in homes for p in places)
            if not agrees and len(name) > len(mapped.partition("*")[0].rstrip("/")):
                return True
        return False

    def _leads_elsewhere(self, importer: str, specifier: str, installed: Located | Absent) -> bool:
        """Whether a bundler's alias gives another file than the package's own entry."""
        entry = installed.path if isinstance(installed, Located) else None
        found = {
            located.path
            for name, places in self._files.bundlers.covering(importer, specifier)
            for place in places
            if (located := self._files.find(place + specifier[len(name) :], True))
        }
        return bool(found) and entry not in found

    def _may_be_package(self, importer: str, alias: str) -> bool:
        """Whether what an alias fails to find could be installed under that name."""
        if re.match(r"@/|[~#$]", alias):
            return False
        scope, slash, _ = alias.partition("/")
        around = [self._manifests.at(f) for f in self._manifests.around(paths.parent(importer))]
        if not (scope.startswith("@") and slash and around):
            return True
        tables = (table(m.get(field)) for m in around for field in manifests.DEPENDENCY_FIELDS)
        return any(name.startswith(f"{scope}/") for names in tables for name in names)

    def _installed(self, importer: str, specifier: str) -> Located | Absent:
        folder = paths.parent(importer)
        if specifier.startswith("#"):
            own = next(iter(self._manifests.around(folder)), "")
            return self._mapped(
                importer, own, table(self._manifests.at(own).get("imports")), specifier
            )
        name, subpath = split_package(specifier)
        if name in names.NODE_MODULES:
            return OUTSIDE
        place = self._manifests.find(folder, name)
        if place is None:
            _, version = self._manifests.requirement(folder, name) or ("", "link:")
            return Absent(foreign=True, provided=not version.startswith(("workspace:", "link:")))
        if (exports := self._manifests.at(place).get("exports")) is not None:
            return self._mapped(importer, place, manifests.subpath_map(exports), subpath)
        inside = paths.join(place, subpath)
        found = self._files.find(inside, importer.endswith(TYPED), subpath == ".")
        return found or self._files.source_of(inside) or self._unbuilt(inside)

    def _mapped(
        self, importer: str, package: str, mapping: Json, specifier: str
    ) -> Located | Absent:
        targets = manifests.mapped_targets(mapping, specifier, importer.endswith((".cjs", ".cts")))
        places = [paths.join(package, target) for target in targets if target.startswith(".")]
        if places:
            return self._files.entry(places, importer.endswith(TYPED)) or self._unbuilt(places[0])
        if not targets:
            return Absent(foreign=True)
        # Only `imports` may name another package.
        is_package = specifier.startswith("#") and not targets[0].startswith("#")
        return self._installed(importer, targets[0]) if is_package else OUTSIDE

    def _unbuilt(self, place: str) -> Absent:
        """A package's entry point may be made by a build that gate cannot follow."""
        return self._files.absent(place)._replace(foreign=True)
