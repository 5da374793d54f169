"""Resolution in reverse: how a file may be spelled, and which imports a change may redirect."""

from collections.abc import Iterable, Iterator

from gate.git.snapshot import Snapshot
from gate.languages.typescript import BUNDLER_CONFIG
from gate.languages.typescript.resolve import bundlers, manifests
from gate.languages.typescript.resolve.files import CODE, Files, without_extension
from gate.languages.typescript.resolve.frameworks import ALIAS_CONFIGS
from gate.languages.typescript.resolve.manifests import Json
from gate.support import paths
from gate.support.nested import strings, table
from gate.syntax.language import Affected, Located, Spellings

_RESOLUTION_FIELDS = ("name", "exports", "imports", "workspaces", *manifests.ENTRY_FIELDS)

_MANY_FILES = 100  # from here an index costs less than a search for each


def spellings(files: Files, path: str) -> Spellings:
    name = paths.basename(without_extension(path) if path.endswith(CODE) else path)
    words, folders = {name.partition(".")[0] or name}, set()
    if name in ("index", "index.vue"):
        words.add(paths.basename(paths.parent(path)))
        folders.add(paths.parent(path))
    for package in files.manifests.around(paths.parent(path)):
        if hidden := _entry_names(files, package, path):
            words |= hidden | {paths.basename(package)}
            folders.add(package)
    words.update(_alias_names(files, path))
    return Spellings(frozenset(words - {""}), frozenset(folders))


def _is_file(found: Located | None, path: str) -> bool:
    return found is not None and path in (found.path, found.companion)


def _alias_names(files: Files, path: str) -> Iterator[str]:
    """The `paths` keys that lead to a file without its name in them."""
    for config in files.configs.every():
        for key, targets in config.aliases.items():
            for prefix, star, rest in (target.partition("*") for target in targets):
                if star:
                    hides = "/" in rest and path.startswith(prefix)
                else:
                    hides = _is_file(files.find(prefix, True) or files.source_of(prefix), path)
                yield from [key.partition("*")[0]] if hides else []


def _entry_names(files: Files, package: str, path: str) -> set[str]:
    """The specifiers that a manifest gives to a file, in which its own name may not appear."""
    manifest = files.manifests.at(package)
    maps = {**manifests.subpath_map(manifest.get("exports")), **table(manifest.get("imports"))}
    keys = {"."} if _is_file(files.find(package, True, only_folder=True), path) else set()
    for key in maps:
        targets = manifests.mapped_targets(maps, key.replace("*", "\0"), commonjs=False)
        if "*" in key:
            hides = any("/" in target.partition("\0")[2] for target in targets)
        else:
            hides = any(
                _is_file(files.entry([paths.join(package, t)], True), path) for t in targets
            )
        keys.update([key] if hides else [])
    private = {key.partition("*")[0] for key in keys if key.startswith("#")}
    is_public = any(not key.startswith("#") for key in keys)
    return private | set(strings(manifest.get("name")) or [""] if is_public else [])


def affected(before: Files, after: Files, changed: Iterable[str]) -> Affected:
    words: set[str] = set()
    folders: set[str] = set()
    modules: set[str] = set()
    base, edits_json = before.snapshot, False
    changed = list(changed)
    index = _by_word(base) if len(changed) > _MANY_FILES else {}
    for path in changed:
        folder, name = paths.parent(path), paths.basename(path)
        edits_json = edits_json or name.endswith(".json")
        if BUNDLER_CONFIG.search(path):
            governed = bundlers.governed_by(path)
            aliases = set(before.bundlers.of(governed)) ^ set(after.bundlers.of(governed))
            folders.update([governed] if aliases else [])
        if name.startswith(ALIAS_CONFIGS):
            folders.add(folder)
        if name == "package.json":
            old, new = before.manifests.at(folder), after.manifests.at(folder)
            words |= {dependency for dependency, _ in _dependencies(old) ^ _dependencies(new)}
            came_or_went = (path in base.entries) != (path in after.snapshot.entries)
            if came_or_went or _entries(old) != _entries(new):
                folders.add(folder)
                words |= {*strings(old.get("name")), *strings(new.get("name"))}
                words.add(paths.basename(folder))
        elif name in manifests.WORKSPACE_FILES:
            if before.manifests.member_patterns(folder) != after.manifests.member_patterns(folder):
                folders.add(folder)
        elif path not in base.entries and path.endswith((*CODE, ".json")):
            config = after.configs.governing(path)
            has_fallbacks = any(len(targets) > 1 for targets in config.aliases.values())
            modules |= _rivals(base, path, has_fallbacks or "rootDirs" in config.options, index)
    if edits_json and before.configs.every() != after.configs.every():
        folders.add("")
    return Affected(frozenset(modules), frozenset(words - {""}), frozenset(folders))


def _rivals(base: Snapshot, path: str, anywhere: bool, index: dict[str, list[str]]) -> set[str]:
    """Base files that answered to a specifier which a new file may now answer to."""
    own = _specifier(path)
    word = paths.basename(own)
    alike = index.get(word, ()) if index else (file for file in base.entries if word in file)
    return {
        f
        for f in alike
        if _specifier(f) == own or (anywhere and paths.basename(_specifier(f)) == word)
    }


def _by_word(base: Snapshot) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for file in base.entries:
        found.setdefault(paths.basename(_specifier(file)), []).append(file)
    return found


def _specifier(file: str) -> str:
    bare = without_extension(file).removesuffix(".json").removesuffix(".vue")
    return bare.removesuffix("/index")


def _entries(manifest: Json) -> list[object]:
    major = "".join(strings(manifest.get("version"))).partition(".")[0]
    return [major, *map(manifest.get, _RESOLUTION_FIELDS)]


def _dependencies(manifest: Json) -> set[tuple[str, str]]:
    """Each dependency, with as much of its version as decides whether it is in the repository."""
    return {
        (name, version if ":" in version else version.lstrip("^~=").partition(".")[0])
        for field in manifests.DEPENDENCY_FIELDS
        for name, wanted in table(manifest.get(field)).items()
        for version in strings(wanted)
    }
