"""Java: constructors, and the methods of top-level classes that inherit nothing."""

import re
from functools import cache

from tree_sitter import Node

from benchmarks.sketches.classes import INHERITED, NEW, Classes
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

_TYPES = tuple(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record"))
_MEMBERS = ("method_declaration", "constructor_declaration")


class Java(Classes):
    endings = (".java",)
    manifests = ("pom.xml", "build.gradle", "build.gradle.kts")

    @staticmethod
    @cache
    def read(source: str) -> Sketch:
        parsed = Parsed("java", source)
        comments = parsed.find("line_comment", "block_comment")
        code = parsed.without(comments)
        found = Sketch("".join(re.findall(r"(?m)^package\s+([\w.]+);", code)))
        found.behaviour = parsed.behaviour([*comments, *parsed.find("import_declaration")])
        found.imports = [
            (n, p) for p, n in re.findall(r"(?m)^import (?:static )?(.+)\.(\w+);", code)
        ]
        found.mentions = set(re.findall(r"\b((?:[a-z]\w*\.)*[a-z]\w*)\.[A-Z*]", code))
        is_sound = not parsed.root.has_error and "lombok" not in source
        for node in parsed.find(*_TYPES):
            is_top = node.parent == parsed.root
            is_public = any("public" in text(n).split() for n in node.children[:1])
            name, owner = text(node, "name"), "" if is_top else "?"
            found.declared.append(
                Declared(name, owner, None, is_sound, is_public and is_top, node.end_byte * is_top)
            )
        for node in parsed.find(*_MEMBERS):
            holder, is_method = _class(node), node.type == "method_declaration"
            name = text(node, "name") if is_method else NEW
            inherits = text(holder, "superclass") or text(holder, "interfaces") or name in INHERITED
            is_certain = is_sound and bool(holder) and not (is_method and inherits)
            required = sum(p.type == "formal_parameter" for p in items(node, "parameters"))
            found.declared.append(Declared(name, text(holder, "name") or "?", required, is_certain))
        for node in parsed.find("method_invocation", "object_creation_expression"):
            qualifier, name = text(node, "object"), text(node, "name")
            if not name:
                qualifier, name = NEW, text(node, "type").partition("<")[0]
            elif qualifier == "this":
                qualifier = ""
            elif qualifier and (
                not qualifier.isidentifier()
                or may_be_local(qualifier, nearest(node, *_MEMBERS), ".")
            ):
                continue
            if is_sound and (holder := _class(node)):
                found.calls.append(Called(qualifier, name, text(holder, "name"), spans(node)))
        return found

    def needs(self, path: str) -> set[str]:
        return self.sketches[path].mentions

    def namespaces(self, path: str, name: str) -> list[str]:
        # A supertype may bring in a member type of the same name.
        if any(item.owner and item.required is None for _, item in self.homes[name]):
            return []
        return [dict(self.sketches[path].imports).get(name, self.unit(path))]

    def additions(self, namespace: str, name: str) -> tuple[str, str]:
        return f"import {namespace}.{name};", f"class Planted {{\n  {name} used;\n}}"

    def with_import(self, source: str, line: str) -> str:
        return re.sub(r"(?m)^package .*;", lambda found: f"{found[0]}\n\n{line}", source, count=1)


def _class(node: Node) -> Node | None:
    """The class that a node is directly in, if that is at the top of its file."""
    body = nearest(node, "class_body", "enum_body", "interface_body")
    holder = body.parent if body else None
    is_top = holder and holder.parent and holder.parent.type == "program"
    return holder if holder and is_top and holder.type == "class_declaration" else None
