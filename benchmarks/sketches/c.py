"""C: calls of functions whose prototype is in sight, outside any `#if` but a header's guard."""

import posixpath
import re
from functools import cache

from tree_sitter import Node

from benchmarks.sketches.sketch import (
    Called,
    Declared,
    Parsed,
    Sketch,
    around,
    conditional_rows,
    essence,
    items,
    may_be_local,
    nearest,
    spans,
    text,
)
from benchmarks.sketches.source import Source, Target

_INCLUDE = re.compile(r'(?m)^\s*#\s*include\s*["<](.+?)[">]')
_GUARD = re.compile(r"\s*#\s*ifndef\s+(\w+)\s+#\s*define\s+\1\b")
_DEFINITION, _MACRO = "definition", "macro"  # as owners; a prototype has none


class C(Source):
    endings = (".c", ".h")

    @staticmethod
    @cache
    def read(source: str) -> Sketch:
        parsed = Parsed("c", source)
        code = re.sub(r"(?s)/\*.*?\*/", " ", parsed.without(parsed.find("comment")))
        # Macros leave syntax errors in sound files, so those do not make a file unusable.
        found = Sketch(behaviour=essence(_INCLUDE.sub("", code)))
        found.mentions = set(_INCLUDE.findall(code))
        conditional = conditional_rows(source, guards=bool(_GUARD.match(code)))
        for node in parsed.find("preproc_include"):
            if node.start_point.row not in conditional and text(node, "path").startswith('"'):
                found.imports.append(("", text(node, "path")[1:-1]))
        found.declared = [Declared(n, _MACRO) for n in re.findall(r"#\s*define\s+(\w+)", code)]
        for node in parsed.find("function_declarator"):
            whole = next(n for n in around(node) if not n.type.endswith("_declarator"))
            given = [text(p) for p in items(node, "parameters")]
            required = sum(parameter not in ("void", "...") for parameter in given)
            is_certain = whole.type in ("declaration", "function_definition") and _is_sound(node)
            is_certain &= node.start_point.row not in conditional and bool(given)
            owner = _DEFINITION if whole.type == "function_definition" else ""
            name = text(node, "declarator").strip("(*)")
            found.declared.append(Declared(name, owner, required, is_certain, end=node.end_byte))
        for node in parsed.find("call_expression"):
            name, function = text(node, "function"), nearest(node, "function_definition")
            # What is passed to a macro may never be compiled.
            is_plain = node.start_point.row not in conditional and not nearest(
                node, "argument_list"
            )
            if is_plain and name.isidentifier() and not may_be_local(name, function, "("):
                found.calls.append(Called("", name, "", spans(node, "#")))
        return found

    def unit(self, path: str) -> str:
        return path

    def needs(self, path: str) -> set[str]:
        names = tuple(f"/{posixpath.basename(name)}" for name in self.sketches[path].mentions)
        return {other for other in self.sketches if f"/{other}".endswith(names)}

    def files_used_by(self, path: str) -> set[str]:
        beside = (
            posixpath.join(posixpath.dirname(path), n) for _, n in self.sketches[path].imports
        )
        return set(map(posixpath.normpath, beside)) & self.sketches.keys()

    def _in_sight(self, path: str) -> set[str]:
        seen, pending = {path}, [path]
        while pending:
            included = self.files_used_by(pending.pop())
            pending += included - seen
            seen |= included
        return seen

    def is_sole(self, name: str) -> bool:
        return sum(item.owner == _DEFINITION for _, item in self.homes[name]) == 1

    def target(self, path: str, call: Called) -> Target | None:
        found = self.homes[call.name]
        if not found or not self.is_sole(call.name):
            return None
        if len({item.required for _, item in found}) > 1 or not all(i.is_certain for _, i in found):
            return None
        if own := [(home, item) for home, item in found if home == path]:
            is_before = not call.arguments or own[0][1].end < call.arguments[0][0]
            return own[0] if is_before else None
        in_sight = self._in_sight(path)
        return next(((home, item) for home, item in found if home in in_sight), None)

    def importing(self, home: str, user: str) -> str | None:
        usable = [item.name for item in self.sketches[user].declared if item.is_certain]
        if not usable or not user.endswith(".h"):
            return None
        relative, source = posixpath.relpath(user, posixpath.dirname(home) or "."), self.texts[home]
        use = f"static inline void *planted(void) {{ return (void *){usable[0]}; }}"
        guard = _GUARD.match(re.sub(r"(?s)/\*.*?\*/|//[^\n]*", " ", source))
        at = source.rfind("#endif") if guard else len(source)
        return f'{source[:at]}\n#include "{relative}"\n{use}\n{source[at:]}' if at >= 0 else None


def _is_sound(declarator: Node) -> bool:
    named = declarator.child_by_field_name("declarator")
    is_function = bool(named and named.type == "identifier")  # not a pointer to one
    return (
        is_function and not declarator.has_error and not nearest(declarator, "compound_statement")
    )
