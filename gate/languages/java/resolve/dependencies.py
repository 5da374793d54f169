"""The artifacts that Maven and Gradle builds depend on."""

import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element

from gate.graph.dependencies import FOR_TESTS, Dependencies, Imported, Need, for_tests, squeezed
from gate.graph.graph import Graph
from gate.languages.java.resolve.modules import POM, Modules
from gate.support import paths
from gate.support.nested import strings, table
from gate.syntax import formats

_BUILDS = (POM, "build.gradle", "build.gradle.kts")
_UNKNOWN = "?:?"  # stands for what a parent, a plugin or a program may add
_COORDINATES = re.compile(
    r"""["']([\w.-]+):([\w.-]+)[:"']"""
    r"""|group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)"""
)
_PLAIN_PLUGINS = re.compile(
    r"java|application|jacoco|maven-publish|org\.springframework|io\.spring"
)


class JavaDependencies(Dependencies):
    """An import names no artifact, so it takes the catalogue, or a like name, to tie the two."""

    FAMILY = "java"

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self._modules = Modules(graph.snapshot)
        self._declared = cache(self._read_build)

    def imported(self, path: str) -> Iterator[Imported]:
        own = (self.graph.facts(path).outline.spaces or {}).get("", "").split(".")[:2]
        for each in super().imported(path):
            package = re.split(r"\.[A-Z]", each.name)[0]
            is_ours = package.split(".")[:2] == own
            if not (package.startswith("java.") or is_ours) or (
                is_ours and self.catalogue.package_with(package)
            ):
                yield Imported(package, each.line, is_for_tests="src/main/" not in path)

    def need(self, path: str, imported: Imported) -> Need | None:
        name, home = imported.name, self._modules.home(path)
        if home is None or self.catalogue.is_ambient(name) or not re.search(r"(^|/)src/", path):
            return None
        folders = dict.fromkeys((*paths.ancestors(path), *sorted(self._modules.seen_from(home))))
        files = (paths.child(folder, build) for folder in folders for build in _BUILDS)
        builds = [file for file in files if file in self.snapshot.entries]
        declared: set[str] = set()
        for build in builds:
            usable = {
                each.removesuffix(FOR_TESTS)
                for each in self._declared(build)
                if imported.is_for_tests or not each.endswith(FOR_TESTS)
            }
            if package := self.supplier(usable, name, self._resembles):
                return Need(package, build, True)
            declared |= usable
        if self._may_be_own(name) or not any(map(self._declared, builds)):
            return None
        known = self.catalogue.package_with(name)
        own = {module.name for module in self._modules.all.values()}
        outside = (each for each in declared if each.partition(":")[2] not in own)
        is_closed = all(map(self.catalogue.knows, outside)) and not self._modules.generates(path)
        package = (known or name).rstrip("*:-")
        is_sure = is_closed or bool(known and _UNKNOWN not in declared)
        is_for_tests = bool(
            self.supplier(for_tests(self._declared(builds[0])), name, self._resembles)
        )
        return Need(package, builds[0], False, not known, is_sure, is_for_tests)

    def declared_in(self, manifest: str) -> set[str]:
        return self._declared(manifest) - {_UNKNOWN}

    def _resembles(self, package: str, name: str) -> bool:
        """An artifact's packages mostly begin with its group, or hold its own name."""
        group, _, artifact = package.partition(":")
        if self.catalogue.knows(package) and self.catalogue.package_with(name):
            return False
        is_named = len(artifact) > 3 and squeezed(artifact) in squeezed(name)
        return is_named or f"{name}.".startswith(f"{group}.")

    def _may_be_own(self, name: str) -> bool:
        """By the repository's source in any language, or by a jar that it holds."""
        tail = "/" + name.replace(".", "/")
        folders = self.snapshot.folders_named(paths.basename(tail))
        jars = (jar for jar in self.snapshot.ending(".jar") if "wrapper" not in jar)
        return any(f"/{folder}".endswith(tail) for folder in folders) or any(jars)

    def _read_build(self, build: str) -> set[str]:
        if paths.basename(build) == POM:
            root = self.read(build, formats.xml)
            return set() if root is None else set(self._in_pom(root))
        return set(self._in_gradle(build))

    def _in_pom(self, root: Element) -> Iterator[str]:
        own = {module.name for module in self._modules.all.values()}
        parent = (root.findtext("{*}parent/{*}artifactId") or "").strip()
        if parent and parent not in own and parent != "spring-boot-starter-parent":
            yield _UNKNOWN
        for place in ("{*}dependencies/*", "{*}profiles/*/{*}dependencies/*"):
            for item in root.iterfind(place):
                group, artifact, scope = (
                    (item.findtext(f"{{*}}{tag}") or "").strip()
                    for tag in ("groupId", "artifactId", "scope")
                )
                yield f"{group}:{artifact}" + (FOR_TESTS if scope == "test" else "")

    def _in_gradle(self, build: str) -> Iterator[str]:
        text = re.sub(r"(?m)^\s*//.*", "", self.snapshot.text(build) or "")
        plugins = re.findall(r"""\b(?:id|alias|apply)\b[ (]+(?:plugin: *)?["']?([\w.-]+)""", text)
        if not all(map(_PLAIN_PLUGINS.match, plugins)):
            yield _UNKNOWN
            yield from ["org.projectlombok:lombok"] if "lombok" in "".join(plugins) else []
        for line in text.split("\n"):
            group = FOR_TESTS if re.match(r"\s*test(Impl|Compile|Runtime)", line) else ""
            found = [f"{a or c}:{b or d}" for a, b, c, d in _COORDINATES.findall(line)]
            for alias in re.findall(r"\blibs\.(?!plugins|versions)([\w.]+)", line):
                found += self._in_catalogs(build, alias)
            is_listed = re.match(r"\s*\w*([iI]mplementation|[aA]pi|[cC]ompile(Only)?)\b", line)
            if is_listed and not found and "project" not in line:
                found = [_UNKNOWN]
            yield from (each + group for each in found)

    def _in_catalogs(self, build: str, alias: str) -> list[str]:
        found = []
        for folder in paths.ancestors(build):
            data = self.read(paths.child(folder, "gradle/libs.versions.toml"), formats.toml)
            bundles = {f"bundles{squeezed(k)}": v for k, v in table(data, "bundles").items()}
            wanted = set(map(squeezed, strings(bundles.get(squeezed(alias), alias))))
            for key, entry in table(data, "libraries").items():
                parts = [*strings(entry, "group"), *strings(entry, "name")]
                written = ":".join([*strings(entry), *strings(entry, "module"), *parts])
                found += [":".join(written.split(":")[:2])] if squeezed(key) in wanted else []
        return found or [_UNKNOWN]


DEPENDENCIES = JavaDependencies
