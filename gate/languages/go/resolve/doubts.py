"""Why a fault in Go may be none: no build has the file, or a generator supplies the name."""

from typing import TYPE_CHECKING

from gate.graph.signatures import Callee
from gate.graph.values import Definition, Missing, Module, Object, Value
from gate.languages.go import headers
from gate.languages.go.resolve.packages import is_passed_over
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Reference

if TYPE_CHECKING:
    from gate.languages.go.resolve.lookup import GoLookup


class Doubts:
    """Gives the reason why a faulty reference in one file may compile all the same."""

    def __init__(self, base: "GoLookup", head: "GoLookup", path: str) -> None:
        self._head, self._path = head, path
        self._packages, self._old_packages = head.packages, base.packages

    def about(self, use: Reference, cause: Missing | Callee, before: Value | None) -> str:
        path, header = self._path, self._packages.header(self._path)
        if is_passed_over(path):
            return "the go command passes over this file"
        if before is None and headers.needs_another_compiler(header.constraint):
            return "only another compiler builds this file, with a library of its own"
        if not isinstance(cause, Missing):
            return ""
        if before is None and not self._packages.is_built(path):
            return "it may be built with other files that are ignored"
        if isinstance(before, Module) and facts.is_named(use.expr):
            return (
                "an import may bind that name" if self._head.file_imports.has_unnamed(path) else ""
            )
        # A generator that is asked for the same as before does not replace handwritten code.
        was_handwritten = (
            isinstance(before, Definition)
            and not self._old_packages.header(before.path).is_generated
        )
        for folder in self._searched(cause) if facts.root(use.expr) != facts.MODULE else ():
            found = self._packages.generators(folder)
            if found and not (was_handwritten and found == self._old_packages.generators(folder)):
                return f"{next(iter(found))} may generate it"
        return ""

    def _searched(self, missing: Missing) -> list[str]:
        """The folders in which a name was looked for."""
        holder, path, imports = missing.container, self._path, self._head.file_imports
        if isinstance(holder, Object | Definition):
            classes = self._head.lineage(holder.path, holder.name).classes
            return [paths.parent(entry.path) for entry in classes if entry]
        if holder is not None and holder.located.folders != (paths.parent(path),):
            return list(holder.located.folders)
        sources = (imports.target(path, specifier) for specifier in imports.dotted(path))
        others = [source.located.folders[0] for source in sources if isinstance(source, Module)]
        return [paths.parent(path), *others]
