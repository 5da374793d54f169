"""The libraries that a vcpkg or Conan manifest asks for."""

import re
from collections.abc import Iterator

from gate.graph.dependencies import Dependencies, Imported, Need, squeezed
from gate.graph.packaging import strings_in
from gate.support import paths
from gate.syntax import formats

_MANIFESTS = ("vcpkg.json", "conanfile.txt", "conanfile.py")
_CONDITION = re.compile(rb"(?m)^[ \t]*#[ \t]*(if(?!ndef \w+\s+#\s*define)|endif)")


class CDependencies(Dependencies):
    """Any header may be the system's, so only those in the catalogue are tied to a library."""

    FAMILY, SEPARATOR = "c", "/"

    def imported(self, path: str) -> Iterator[Imported]:
        text = self.graph.text(path)
        for each in self.graph.facts(path).imports if self._around(path) else ():
            marks = _CONDITION.findall(text, 0, each.start)
            is_conditional = marks.count(b"if") > marks.count(b"endif")
            yield Imported(each.module.strip("<>"), each.line, is_conditional)

    def need(self, path: str, imported: Imported) -> Need | None:
        name, around = imported.name, self._around(path)
        known = self.catalogue.package_with(name)
        if not (known and around) or any(f"/{p}".endswith(f"/{name}") for p in self._alike(name)):
            return None
        for manifest in around:
            if package := self.supplier(self.declared_in(manifest), name, _resembles):
                return Need(package, manifest, True)
        # The build may fetch it, or hold it as a submodule.
        builds = self.snapshot.ending("CMakeLists.txt", ".cmake", ".gitmodules", ".wrap")
        fetched = re.compile(rf"(?i)(_Declare\(|AddPackage\(|url\b)[^)\n]*{re.escape(known)}")
        if any(fetched.search(self.snapshot.text(build) or "") for build in builds):
            return None
        return Need(known, around[0], False)

    def declared_in(self, manifest: str) -> set[str]:
        if manifest.endswith(".json"):
            data = self.read(manifest, formats.json_object) or {}
            return set(strings_in([data.get("dependencies"), data.get("features")]))
        return set(re.findall(r"([\w.+-]+)/[\d\[{c]", self.snapshot.text(manifest) or ""))

    def _around(self, path: str) -> list[str]:
        files = (paths.child(f, name) for f in paths.ancestors(path) for name in _MANIFESTS)
        return [file for file in files if file in self.snapshot.entries]

    def _alike(self, header: str) -> Iterator[str]:
        return self.snapshot.named(paths.basename(header))


def _resembles(package: str, header: str) -> bool:
    return squeezed(package).startswith(squeezed(re.split("[/.]", header)[0]))


DEPENDENCIES = CDependencies
