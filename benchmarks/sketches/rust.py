"""Rust: items that a file has or takes by `use crate::`, and inherent methods on `self`."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache

from tree_sitter import Node

from benchmarks.sketches.sketch import (
    Called,
    Declared,
    Parsed,
    Sketch,
    around,
    items,
    may_be_local,
    nearest,
    spans,
    text,
)
from benchmarks.sketches.source import Source, Target

_TYPES = ("struct_item", "enum_item")
_ITEMS = (
    *_TYPES,
    "function_item",
    "function_signature_item",
    "mod_item",
    "trait_item",
    "type_item",
)


class Rust(Source):
    endings = (".rs",)
    manifests = ("Cargo.toml",)

    @staticmethod
    @cache
    def read(source: str) -> Sketch:
        parsed, found = Parsed("rust", source), Sketch()
        comments, uses = (
            parsed.find("line_comment", "block_comment"),
            parsed.find("use_declaration"),
        )
        tests = [n for n in parsed.find("mod_item", "function_item") if "test" in _attributes(n)]
        found.behaviour = parsed.behaviour([*comments, *uses, *tests])
        outward = re.findall(r"\b(?:crate|super)::(\{[^;]*|\w+)", parsed.without(comments))
        found.mentions = set(re.findall(r"\w+", " ".join(outward)))
        for node in uses:
            if node.parent == parsed.root and _is_plain(node):
                found.imports += _used("", node.child_by_field_name("argument"))
        for node in parsed.find(*_ITEMS):
            given = [p for p in items(node, "parameters") if p.type == "parameter"]
            count = sum(text(p, "pattern") != "self" for p in given)
            is_certain = _is_plain(node) and (node.parent == parsed.root or bool(_owner(node)))
            is_public = re.match(r"pub(\(crate\))? ", text(node))
            is_nameable = bool(is_public and node.type in _TYPES) and not text(
                node, "type_parameters"
            )
            required = count if node.type == "function_item" else None
            owner = _owner(node) if node.parent != parsed.root else ""
            found.declared.append(
                Declared(text(node, "name"), owner, required, is_certain, is_nameable)
            )
        for node in parsed.find("call_expression"):
            callee = re.fullmatch(r"(self\.|Self::|)(\w+)", text(node, "function"))
            function = nearest(node, "function_item")
            if (
                callee
                and _is_plain(node)
                and (callee[1] or not may_be_local(callee[2], function, "("))
            ):
                found.calls.append(Called(callee[1], callee[2], _owner(node), spans(node, "#")))
        return found

    def _place(self, path: str) -> tuple[str, list[str]]:
        """The crate's root file and the module's path, if each `mod` on the way is plain."""
        folder = path
        while folder:
            folder = posixpath.dirname(folder)
            roots = (posixpath.join(folder, name) for name in ("lib.rs", "main.rs"))
            if root := next((root for root in roots if root in self.sketches), None):
                inside = path.removeprefix(folder).removesuffix(".rs").removesuffix("/mod")
                names = [] if path == root else inside.strip("/").split("/")
                return (root, names) if self._module(root, names) == path else ("", [])
        return "", []

    def _module(self, root: str, names: list[str]) -> str | None:
        path: str | None = root
        for depth, name in enumerate(names, 1):
            if not path or not self.sketches[path].only(name):
                return None
            stem = posixpath.join(posixpath.dirname(root), *names[:depth])
            path = next((p for p in (f"{stem}.rs", f"{stem}/mod.rs") if p in self.sketches), None)
        return path

    def unit(self, path: str) -> str:
        root = self._place(path)[0]
        if not root:  # conditional, but still part of its top-level module
            roots = [r for r in self.sketches if r.endswith(("/lib.rs", "/main.rs"))]
            above = (r for r in roots if path.startswith(f"{posixpath.dirname(r)}/"))
            root = max(above, key=len, default=path)
        top = path.removeprefix(posixpath.dirname(root)).strip("/").partition("/")[0]
        return f"{root}::{top.removesuffix('.rs')}"

    def needs(self, path: str) -> set[str]:
        root, mentions = self.unit(path).partition("::")[0], self.sketches[path].mentions
        if any(used in ("crate::*", "super::*") for _, used in self.sketches[path].imports):
            mentions = set(re.findall(r"\w+", self.texts[path]))
        passed_on = (used for name, used in self.sketches[root].imports if name in mentions | {"*"})
        names = mentions.union(*(used.split("::") for used in passed_on))
        return {f"{root}::{name}" for name in names}

    def _imported(self, path: str, used: str) -> Target | None:
        root, (first, *names) = self._place(path)[0], used.split("::")
        home = self._module(root, names[:-1]) if root and first == "crate" else None
        item = self.sketches[home].only(names[-1]) if home else None
        is_usable = item and (item.is_nameable or item.required is not None)
        return (home, item) if home and item and is_usable else None

    def taken_by(self, path: str) -> Iterator[Target]:
        return filter(None, (self._imported(path, used) for _, used in self.sketches[path].imports))

    def target(self, path: str, call: Called) -> Target | None:
        sketch = self.sketches[path]
        if not self._place(path)[0] or (call.qualifier and not call.owner):
            return None
        if item := sketch.only(call.name, call.owner if call.qualifier else ""):
            return path, item
        used = dict(sketch.imports).get(call.name)
        return self._imported(path, used) if used and not call.qualifier else None

    def importing(self, home: str, user: str) -> str | None:
        root, names = self._place(user)
        top = self._module(root, names[:1])
        if not top or root in (home, user):
            return None
        for item in self.sketches[top].declared:
            if item.is_certain and item.is_nameable and item.name not in self.texts[home]:
                added = f"use crate::{names[0]}::{item.name};\n\nfn planted(_: &{item.name}) {{}}"
                return f"{self.texts[home]}\n{added}\n"
        return None


def _attributes(node: Node) -> str:
    found, before = "", node.prev_named_sibling
    while before and before.type in ("attribute_item", "line_comment"):
        found += text(before) if before.type == "attribute_item" else ""
        before = before.prev_named_sibling
    return found


def _is_plain(node: Node) -> bool:
    """Under no condition, test or inline module."""
    outer = [n for n in around(node) if n.parent]
    marks = "".join(map(_attributes, [node, *outer]))
    is_unusual = any(n.type == "mod_item" or n.has_error for n in outer) or node.has_error
    return not is_unusual and not re.search(r"#\[(cfg|test|path|\w+::)", marks)


def _owner(node: Node) -> str:
    """The type of the inherent `impl` around a node."""
    block = nearest(node, "impl_item")
    if node.type == "function_item" and nearest(node, "function_item"):
        return ""
    return "" if text(block, "trait") else text(block, "type")


def _used(prefix: str, node: Node | None) -> Iterator[tuple[str, str]]:
    if node and node.type == "scoped_use_list":
        for member in items(node, "list"):
            yield from _used(f"{prefix}{text(node, 'path')}::", member)
    elif node and node.type == "use_as_clause":
        yield text(node, "alias"), prefix + text(node, "path")
    else:
        yield text(node).rpartition("::")[2], prefix + text(node)
