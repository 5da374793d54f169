"""Go: calls of a package's functions, and of methods on the receiver."""

import posixpath
import re
from functools import cache, cached_property

from tree_sitter import Node

from benchmarks.sketches.sketch import (
    Called,
    Declared,
    Parsed,
    Sketch,
    items,
    may_be_local,
    nearest,
    spans,
    text,
)
from benchmarks.sketches.source import Source, Target

_FUNCTIONS = ("function_declaration", "method_declaration")
_PLATFORM = re.compile(r"_(windows|darwin|\w*bsd|plan9|solaris|js|wasm|arm(64)?|386)\.go$")


class Go(Source):
    endings = (".go",)
    manifests = ("go.mod",)
    cycle_severity = "error"

    @staticmethod
    @cache
    def read(source: str) -> Sketch:
        parsed = Parsed("go", source)
        is_built = "//go:build" not in source and not parsed.root.has_error
        found = Sketch("".join(text(n).split()[-1] for n in parsed.find("package_clause")))
        found.imports = [
            (text(n, "name"), text(n, "path")[1:-1]) for n in parsed.find("import_spec")
        ]
        found.behaviour = parsed.behaviour(parsed.find("comment", "import_declaration"))
        for node in parsed.find(*_FUNCTIONS, "type_spec"):
            name, owner = text(node, "name"), _receiver(node)[1]
            fixed = (p for p in items(node, "parameters") if p.type == "parameter_declaration")
            required = sum(len(p.children_by_field_name("name")) or 1 for p in fixed)
            is_function = node.type in _FUNCTIONS
            is_nameable = name[:1].isupper() and not owner and not text(node, "type_parameters")
            found.declared.append(
                Declared(name, owner, required, is_built and is_function, is_nameable)
            )
        for node in parsed.find("call_expression") if is_built else ():
            callee = re.fullmatch(r"(?:(\w+)\.)?(\w+)", text(node, "function"))
            if callee and (function := nearest(node, *_FUNCTIONS)):
                receiver, owner = _receiver(function)
                qualifier, name = callee[1] or "", callee[2]
                scope = function.child_by_field_name("body") if qualifier == receiver else function
                if not may_be_local(qualifier or name, scope, "." if qualifier else "("):
                    qualifier = "." if qualifier and qualifier == receiver else qualifier
                    found.calls.append(Called(qualifier, name, owner, spans(node, r".*\.\.\.$")))
        return found

    @cached_property
    def _folders(self) -> dict[str, str]:
        """Each package's folder, by its import path."""
        found = {}
        for folder, paths in self.members.items():
            manifest = self.project(paths[0]) or ""
            if module := re.search(r"^module\s+(\S+)", self.texts.get(manifest, ""), re.MULTILINE):
                inside = posixpath.relpath(folder or ".", posixpath.dirname(manifest) or ".")
                found[posixpath.normpath(f"{module[1]}/{inside}")] = folder
        return found

    def unit(self, path: str) -> str:
        return posixpath.dirname(path)

    def needs(self, path: str) -> set[str]:
        return {self._folders[p] for _, p in self.sketches[path].imports if p in self._folders}

    def target(self, path: str, call: Called) -> Target | None:
        folders = [self.unit(path)] if call.qualifier in ("", ".") else []
        for alias, imported in self.sketches[path].imports:
            if (folder := self._folders.get(imported)) is not None:
                name = alias or self.sketches[self.members[folder][0]].namespace
                folders += [folder] if name == call.qualifier != "." else []
        owner = call.owner if call.qualifier == "." else ""
        found = [
            (home, item)
            for home, item in self.homes[call.name]
            if self.unit(home) in folders and item.owner == owner
        ]
        if len(found) != 1 or _PLATFORM.search(path) or _PLATFORM.search(found[0][0]):
            return None
        return found[0] if found[0][1].is_certain else None

    def importing(self, home: str, user: str) -> str | None:
        sketch = self.sketches[user]
        usable = [item.name for item in sketch.declared if item.is_certain and item.is_nameable]
        paths = [path for path, folder in self._folders.items() if folder == self.unit(user)]
        if not usable or not paths or sketch.namespace == "main" or "internal/" in user:
            return None
        line = rf'\g<0>\n\nimport planted "{paths[0]}"'
        added = re.sub(r"(?m)^package \w+.*", line, self.texts[home], count=1)
        return f"{added}\nvar _ = planted.{usable[0]}\n"


def _receiver(function: Node) -> tuple[str, str]:
    """Its name and its type's."""
    for receiver in items(function, "receiver"):
        return text(receiver, "name"), text(receiver, "type").lstrip("*").partition("[")[0]
    return "", ""
