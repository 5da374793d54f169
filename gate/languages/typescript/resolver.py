"""Module resolution as TypeScript, Node and bundlers do it, applied to a snapshot."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from gate import paths
from gate.git.snapshot import Snapshot
from gate.languages import facts
from gate.languages.facts import Import, When
from gate.languages.pack import Absent, Located, Spellings, Unsettled
from gate.languages.typescript import manifests, names, tsconfig
from gate.languages.typescript.manifests import Manifests, best_pattern, strings, table
from gate.languages.typescript.tsconfig import Config, Configs

_TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
_CODE = (*_TYPESCRIPT, ".js", ".jsx", ".mjs", ".cjs")
_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
_COMPILED_FROM = {
    ".js": (".ts", ".tsx"),
    ".jsx": (".tsx", ".ts"),
    ".mjs": (".mts",),
    ".cjs": (".cts",),
}
_TRIED_BY_TYPESCRIPT = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json")
_TRIED_BY_NODE = (".js", ".jsx", ".json", ".ts", ".tsx", ".mjs", ".mts", ".cjs", ".cts")
_EXTENSION = re.compile(r"(\.d)?\.[cm]?[jt]sx?$")
_OUTPUT = re.compile(r"(dist|lib|build|out|esm|cjs|es)(/(esm|cjs|es|mjs|types|commonjs|src))?/")
_UNCOMMITTED = re.compile(
    r"(^|/)(dist|build|out|node_modules|gen|_*generated_*|[+$]types|\.[a-z][\w-]*)(/|$)"
    r"|\.(gen|generated|node|wasm)(\.|$)"
)
_RESOLUTION_FIELDS = (
    "name",
    "version",
    "exports",
    "imports",
    "workspaces",
    *manifests.ENTRY_FIELDS,
)
_OUTSIDE = Absent(foreign=True, provided=True)


class ScriptResolver:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._files = snapshot.entries
        self._manifests = Manifests(snapshot)
        self._configs = Configs(snapshot, self._manifests)
        self._located: dict[tuple[str, str], Located | Absent] = {}

    def locate(self, importer: str, specifier: str) -> Located | Absent:
        key = (importer, specifier)
        if key not in self._located:
            self._located[key] = self._locate(importer, specifier)
        return self._located[key]

    def submodule(self, package: Located, name: str) -> Located | Absent:
        return Absent()

    def target(self, importer: str, statement: Import) -> Located | Absent:
        found = self.locate(importer, statement.module)
        if isinstance(found, Located) and found.companion and statement.when == "type":
            return Located(found.companion)
        return found

    def also_loaded(self, importer: str, target: str) -> Sequence[str]:
        return ()

    def when(self, importer: str, statement: Import, flags: Callable[[], int]) -> When:
        if importer.endswith(_DECLARATIONS):
            return "type"
        if statement.use in ("always", "call") or not importer.endswith(_TYPESCRIPT):
            return statement.when
        options = self._configs.governing(importer).options
        keeps_statement = options.get("importsNotUsedAsValues") in ("preserve", "error")
        if options.get("verbatimModuleSyntax") or keeps_statement:
            return statement.when
        use = statement.use
        if use == "never" and options.get("preserveValueImports"):
            use = "value"
        if use == "metadata" and options.get("emitDecoratorMetadata"):
            use = "export"
        if use not in ("value", "export") or statement.when == "type":
            return "type"
        erased = facts.ERASED | (0 if options.get("isolatedModules") else facts.INLINED)
        return "type" if flags() & erased else statement.when

    def _locate(self, importer: str, specifier: str) -> Located | Absent:
        plain = specifier[:1] + re.split("[?#]", specifier[1:])[0]
        if not plain or plain.startswith("/") or re.match(r"[\w+-]+:|.*!", plain):
            return _OUTSIDE  # a URL, a built-in, or something that only a bundler knows
        if re.match(r"\.\.?(/|$)", plain):
            found = self._relative(importer, plain)
        else:
            found = self._aliased(importer, plain)
        if isinstance(found, Located) and (
            plain != specifier or not (found.path or "").endswith(_CODE)
        ):
            return found._replace(as_data=True)
        return found

    def _relative(self, importer: str, specifier: str) -> Located | Absent:
        place = paths.join(paths.parent(importer), specifier)
        if paths.escapes(place):
            return _OUTSIDE
        only_folder = specifier.endswith(("/", "/.", "..")) or specifier == "."
        if found := self._find(importer, place, only_folder):
            return found
        roots = self._configs.governing(importer).options.get("rootDirs", ())
        for root in (root for root in roots if paths.is_within(place, root)):
            for other in roots:
                inside = place[len(root) :].lstrip("/")
                if found := self._find(importer, paths.join(other, inside), only_folder):
                    return found
        return self._absent(place, "`rootDirs` may supply it" if roots else "")

    def _aliased(self, importer: str, specifier: str) -> Located | Absent:
        config = self._configs.governing(importer)
        match = best_pattern(config.aliases, specifier)
        aliased = [t.replace("*", match[1]) for t in config.aliases[match[0]]] if match else []
        base = config.options.get("baseUrl")
        for place in (*aliased, *([] if base is None else [paths.join(base, specifier)])):
            if found := self._find(importer, paths.join("", place)) or self._source_of(
                importer, place
            ):
                return found
        found_by_node = self._installed(importer, specifier)
        if isinstance(found_by_node, Absent) and not found_by_node.provided and match and aliased:
            # A pattern that no package could be named by leaves nowhere else to look.
            is_private = re.match(r"(@/|[~#$])", match[0]) or (
                match[0].startswith("@")
                and match[0].count("/") == 1
                and not self._may_be_published(importer, specifier)
            )
            return self._absent(aliased[0])._replace(foreign=not is_private)
        return found_by_node

    def _may_be_published(self, importer: str, specifier: str) -> bool:
        """Whether some dependency shares the specifier's scope, or none are written down."""
        scope = specifier.partition("/")[0] + "/"
        around = [self._manifests.at(f) for f in self._manifests.around(paths.parent(importer))]
        return not around or any(
            name.startswith(scope)
            for manifest in around
            for field in manifests.DEPENDENCY_FIELDS
            for name in table(manifest.get(field))
        )

    def _installed(self, importer: str, specifier: str) -> Located | Absent:
        folder = paths.parent(importer)
        if specifier.startswith("#"):
            for own in self._manifests.around(folder)[:1]:
                return self._mapped(
                    importer, own, table(self._manifests.at(own).get("imports")), specifier
                )
            return Absent(foreign=True)
        name, subpath = tsconfig.split_package(specifier)
        if name in names.NODE_MODULES:
            return _OUTSIDE
        place = self._manifests.find(folder, name)
        if place is None:
            is_required = self._manifests.requirement(folder, name) is not None
            return Absent(foreign=True, provided=is_required and self._is_published(folder, name))
        manifest = self._manifests.at(place)
        if manifest.get("exports") is not None:
            return self._mapped(
                importer, place, manifests.subpath_map(manifest["exports"]), subpath
            )
        inside = paths.join(place, subpath)
        found = self._find(importer, inside, subpath == ".") or self._source_of(importer, inside)
        return found or self._absent(inside)._replace(foreign=True)

    def _is_published(self, folder: str, name: str) -> bool:
        _, version = self._manifests.requirement(folder, name) or ("", "")
        return not version.startswith(("workspace:", "link:"))

    def _mapped(
        self, importer: str, package: str, mapping: manifests.Json, specifier: str
    ) -> Located | Absent:
        commonjs = importer.endswith((".cjs", ".cts"))
        targets = manifests.mapped_targets(mapping, specifier, commonjs)
        places = [paths.join(package, target) for target in targets if target.startswith(".")]
        if targets and not places:
            return _OUTSIDE if targets[0].startswith("#") else self._installed(importer, targets[0])
        found = self._entry(importer, places)
        return found or (self._absent(places[0]) if places else Absent())._replace(foreign=True)

    def _entry(self, importer: str, places: Sequence[str]) -> Located | None:
        """The first entry point that is there, or whose source is; a declaration comes last."""
        found = [
            located
            for place in places
            if (
                located := self._file(importer, place)
                or self._index(importer, place)
                or self._source_of(importer, place)
            )
        ]
        code = (located for located in found if not (located.path or "").endswith(_DECLARATIONS))
        return next(code, found[0] if found else None)

    def _find(self, importer: str, place: str, only_folder: bool = False) -> Located | None:
        found = None if only_folder else self._file(importer, place)
        if found or place not in self._snapshot.folders:
            return found
        manifest = self._manifests.at(place)
        entries = [e for key in manifests.ENTRY_FIELDS for e in strings(manifest.get(key))]
        places = [paths.join(place, entry) for entry in entries]
        return self._entry(importer, places) or self._index(importer, place)

    def _index(self, importer: str, folder: str) -> Located | None:
        return self._file(importer, paths.child(folder, "index"))

    def _file(self, importer: str, place: str) -> Located | None:
        typed = importer.endswith(_TYPESCRIPT)
        bare, dot, ending = place.rpartition(".")
        sources = [bare + source for source in _COMPILED_FROM.get(dot + ending, ())]
        candidates = [*sources, place] if typed else [place, *sources]
        if sources and ending == "js":
            candidates.append(f"{bare}.jsx")
        candidates += [
            place + added for added in (_TRIED_BY_TYPESCRIPT if typed else _TRIED_BY_NODE)
        ]
        path = next((candidate for candidate in candidates if candidate in self._files), None)
        described = path if path and not path.endswith(_TYPESCRIPT) else place
        stem = _EXTENSION.sub("", described)
        declaration = next((stem + end for end in _DECLARATIONS if stem + end in self._files), None)
        if path is None:
            return Located(declaration) if declaration else None
        return Located(path, companion=None if path.endswith(_TYPESCRIPT) else declaration)

    def _source_of(self, importer: str, place: str) -> Located | None:
        """The source that an uncommitted build output stands for."""
        for package in self._manifests.around(paths.parent(place))[:1] or [""]:
            for source in self._likely_sources(package, _EXTENSION.sub("", place)):
                found = self._file(".ts", source) or self._index(".ts", source)
                if found:
                    return found
        return None

    def _likely_sources(self, package: str, output: str) -> Iterator[str]:
        for config in self._package_configs(package):
            for key in ("outDir", "declarationDir"):
                built = config.options.get(key)
                if built and built != package and paths.is_within(output, built):
                    declared = config.options.get("rootDir")
                    roots = (
                        [paths.child(package, "src"), package] if declared is None else [declared]
                    )
                    yield from (paths.child(root, output[len(built) + 1 :]) for root in roots)
        inside = output[len(package) :].lstrip("/")
        if built_by_name := _OUTPUT.match(inside):
            for rest in dict.fromkeys((inside[built_by_name.end() :], inside.partition("/")[2])):
                yield from (paths.join(package, f"{root}/{rest}") for root in ("src", "source"))

    def _package_configs(self, package: str) -> list[Config]:
        built = paths.child(package, "tsconfig.build.json")
        extra = [self._configs.load(built)] if built in self._files else []
        return [*extra, *self._configs.in_folder(package)]

    def _absent(self, place: str, doubt: str = "") -> Absent:
        if paths.escapes(place) or any(
            f in self._snapshot.links for f in (place, *paths.ancestors(place))
        ):
            return _OUTSIDE
        stem = _EXTENSION.sub("", place)
        listing = self._snapshot.folders
        prefix = paths.basename(stem) + "."
        variants = [n for n in listing.get(paths.parent(stem), ()) if n.startswith(prefix)]
        variants += [n for n in listing.get(stem, ()) if n.startswith("index.")]
        if any(
            re.search(
                r"^[^.]+\.(ios|android|native|web|browser|node)\.|\.(vue|svelte|coffee|res|astro|mdx|d\.\w+\.ts)$",
                n,
            )
            for n in variants
        ):
            return _OUTSIDE  # a bundler's own extensions and platform suffixes
        if _UNCOMMITTED.search(place):
            doubt = doubt or "files so named are often generated"
        return Absent((place, f"{stem}.ts", f"{stem}.js", f"{stem}/index.js"), doubt)

    def spellings(self, path: str) -> Spellings:
        name = _EXTENSION.sub("", paths.basename(path))
        words, folders = {name if name != paths.basename(path) else paths.stem(path) or name}, set()
        if name == "index":
            words.add(paths.basename(paths.parent(path)))
            folders.add(paths.parent(path))
        for package in self._manifests.around(paths.parent(path)):
            if hidden := self._entry_names(package, path):
                words |= hidden | {paths.basename(package)}
                folders.add(package)
        for config in self._all_configs():
            for key, targets in config.aliases.items():
                for target in targets:
                    prefix, star, rest = target.partition("*")
                    hides = (
                        "/" in rest
                        if star
                        else self._find(path, target) is not None
                        and paths.is_within(_EXTENSION.sub("", path), _EXTENSION.sub("", target))
                    )
                    if hides and path.startswith(_EXTENSION.sub("", prefix)):
                        words.add(key.partition("*")[0])
        return Spellings(frozenset(words - {""}), frozenset(folders))

    def _entry_names(self, package: str, path: str) -> set[str]:
        """The specifiers that a manifest gives to a file, in which its own name may not appear."""
        manifest = self._manifests.at(package)
        maps = {**manifests.subpath_map(manifest.get("exports")), **table(manifest.get("imports"))}
        found = set()
        if (main := self._find(path, package, True)) and path in (main.path, main.companion):
            found.add(".")
        for key in maps:
            if "*" in key:
                targets = manifests.mapped_targets(maps, key.replace("*", "\0"), False)
                if any("/" in target.partition("\0")[2] for target in targets):
                    found.add(key)
            elif any(
                (entry := self._entry(path, [paths.join(package, target)]))
                and path in (entry.path, entry.companion)
                for target in manifests.mapped_targets(maps, key, False)
            ):
                found.add(key)
        own = strings(manifest.get("name"))
        return {
            name
            for key in found
            for name in ([key.partition("*")[0]] if key[0] == "#" else own or [key])
        }

    def _all_configs(self) -> list[Config]:
        folders = {paths.parent(path) for path in self._snapshot.named(*tsconfig.NAMES)}
        return [config for folder in sorted(folders) for config in self._configs.in_folder(folder)]

    def unsettled(self, base: Snapshot, changed: Iterable[str]) -> Unsettled:
        before = ScriptResolver(base)
        words: set[str] = set()
        folders: set[str] = set()
        modules: set[str] = set()
        configs_changed = False
        for path in changed:
            folder, name = paths.parent(path), paths.basename(path)
            if name == "package.json":
                old, new = before._manifests.at(folder), self._manifests.at(folder)
                words |= _changed_dependencies(old, new)
                if (path in base.entries) != (path in self._files) or _entries(old) != _entries(
                    new
                ):
                    folders.add("" if old.get("workspaces") != new.get("workspaces") else folder)
                    words |= {
                        *strings(old.get("name")),
                        *strings(new.get("name")),
                        paths.basename(folder),
                    }
            elif name in manifests.WORKSPACE_FILES:
                if before._manifests.member_patterns(folder) != self._manifests.member_patterns(
                    folder
                ):
                    folders.add(folder)
            elif path not in base.entries and path.endswith((*_CODE, ".json")):
                modules |= _rivals(base, path, self._has_fallbacks(path))
            configs_changed = configs_changed or name.endswith(".json")
        if configs_changed and before._all_configs() != self._all_configs():
            folders.add("")
        return Unsettled(frozenset(modules), frozenset(words - {""}), frozenset(folders))

    def _has_fallbacks(self, path: str) -> bool:
        config = self._configs.governing(path)
        several = any(len(targets) > 1 for targets in config.aliases.values())
        return several or "rootDirs" in config.options


def _rivals(base: Snapshot, path: str, anywhere: bool) -> set[str]:
    """Base files that answered to a specifier which a new file may now answer to."""
    stem = _EXTENSION.sub("", path).removesuffix(".json").removesuffix("/index")
    word = paths.basename(stem)
    stems = {
        p: _EXTENSION.sub("", p).removesuffix(".json").removesuffix("/index")
        for p in base.entries
        if word in p
    }
    return {p for p, s in stems.items() if s == stem or (anywhere and paths.basename(s) == word)}


def _entries(manifest: manifests.Json) -> list[object]:
    major = "".join(strings(manifest.get("version"))).partition(".")[0]
    return [major if key == "version" else manifest.get(key) for key in _RESOLUTION_FIELDS]


def _changed_dependencies(old: manifests.Json, new: manifests.Json) -> set[str]:
    """Dependencies that came, went, or changed in a way that could move them in or out."""

    def shapes(manifest: manifests.Json) -> set[tuple[str, str]]:
        return {
            (name, version if ":" in version else version.lstrip("^~=").partition(".")[0])
            for field in manifests.DEPENDENCY_FIELDS
            for name, wanted in table(manifest.get(field)).items()
            for version in strings(wanted)
        }

    return {name for name, _ in shapes(old) ^ shapes(new)}
