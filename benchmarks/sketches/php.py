"""PHP: constructors and methods that a class declares itself, since nothing overloads them."""

import re
from collections.abc import Iterator
from functools import cache

from tree_sitter import Node

from benchmarks.sketches.classes import NEW, Classes
from benchmarks.sketches.sketch import Called, Declared, Parsed, Sketch, items, nearest, spans, text
from benchmarks.sketches.source import Target

_TYPES = tuple(f"{kind}_declaration" for kind in ("class", "interface", "trait", "enum"))
_CALLS = ("member_call_expression", "scoped_call_expression", "object_creation_expression")
_GUARD = re.compile(r"\b(class|method)_exists\b")
# With a parent, a trait or a magic method, a class may answer to a name that it lacks.
_OPEN = re.compile(r"\bextends\b|^\s+use\s|__call", re.MULTILINE)


class Php(Classes):
    endings = (".php",)

    @staticmethod
    @cache
    def read(source: str) -> Sketch:
        parsed = Parsed("php", source)
        comments, uses = parsed.find("comment"), parsed.find("namespace_use_declaration")
        code = parsed.without(comments)
        namespaces = re.findall(r"(?m)^namespace\s+([\w\\]+)", code)
        found = Sketch("".join(namespaces[:1]), behaviour=parsed.behaviour([*comments, *uses]))
        found.mentions = set(re.findall(r"(?<![\w\\])\\?(\w+(?:\\\w+)*\\[\w{]+)", code))
        for use in map(text, uses):
            if plain := re.fullmatch(r"use \\?(?:([\w\\]+)\\)?(\w+);", use):
                found.imports.append((plain[2], plain[1] or ""))
            else:  # an alias or a group: its names are left alone
                found.imports += [(word, "?") for word in re.findall(r"\w+", use)]
        is_sound = len(namespaces) < 2 and not parsed.root.has_error
        for node in parsed.find(*_TYPES):
            is_top = is_sound and node.parent == parsed.root
            is_class = node.type == "class_declaration"
            found.declared.append(
                Declared(text(node, "name"), "", None, is_top, is_class, node.end_byte)
            )
        for node in parsed.find("method_declaration"):
            name = text(node, "name").replace("__construct", NEW)
            needed = [_is_required(parameter) for parameter in items(node, "parameters")]
            required = max((index for index, flag in enumerate(needed, 1) if flag), default=0)
            holder = _holder(node)
            is_certain = bool(holder and text(node, "body")) and text(node, "name") != NEW
            found.declared.append(Declared(name, text(holder, "name") or "?", required, is_certain))
        for node in parsed.find(*_CALLS) if is_sound and not _GUARD.search(code) else ():
            found.calls += _called(node)
        return found

    def taken_by(self, path: str) -> Iterator[Target]:
        taken = super().taken_by(path)
        return ((p, item) for p, item in taken if not (item.owner and _OPEN.search(self.texts[p])))

    def needs(self, path: str) -> set[str]:
        sketch = self.sketches[path]
        aliases = {name: f"{namespace}\\{name}" for name, namespace in sketch.imports}
        found = set()
        for written in sketch.mentions:
            first, _, rest = written.partition("\\")
            relative = aliases.get(first, f"{sketch.namespace}\\{first}")
            found |= {name.rpartition("\\")[0] for name in (written, f"{relative}\\{rest}")}
        return found

    def namespaces(self, path: str, name: str) -> list[str]:
        return [dict(self.sketches[path].imports).get(name, self.unit(path))]

    def additions(self, namespace: str, name: str) -> tuple[str, str]:
        return f"use {namespace}\\{name};", f"class Planted\n{{\n    public {name} $used;\n}}"

    def with_import(self, source: str, line: str) -> str:
        return re.sub(
            r"(?m)^namespace .*[;{]", lambda found: f"{found[0]}\n\n{line}", source, count=1
        )


def _is_required(parameter: Node) -> bool:
    return parameter.type != "variadic_parameter" and not text(parameter, "default_value")


def _holder(node: Node) -> Node | None:
    body = nearest(node, "declaration_list", "enum_declaration_list")
    holder = body.parent if body else None
    return holder if holder and holder.type == "class_declaration" else None


def _called(node: Node) -> Iterator[Called]:
    holder, irregular = _holder(node), r"\w+\s*:(?!:)|\.\.\."
    owner = text(holder, "name")
    if node.type == "object_creation_expression":
        named, *rest = node.named_children
        given = [a for part in rest[:1] for a in part.named_children if a.type != "comment"]
        if named.type == "name":
            is_regular = not any(re.match(irregular, text(argument)) for argument in given)
            yield Called(NEW, text(named), owner, [a.byte_range for a in given if is_regular])
        return
    receiver = node.child_by_field_name("object") or node.child_by_field_name("scope")
    qualifier = text(receiver) if receiver and receiver.type != "member_call_expression" else ""
    if qualifier in ("$this", "self", "static"):
        # An abstract class runs only as subclasses, and a closure may be bound to another object.
        is_abstract = holder and any(n.type == "abstract_modifier" for n in holder.children)
        if holder and not is_abstract and not nearest(node, "anonymous_function", "arrow_function"):
            yield Called("", text(node, "name"), owner, spans(node, irregular))
    elif qualifier.isidentifier():
        yield Called(qualifier, text(node, "name"), owner, spans(node, irregular))
