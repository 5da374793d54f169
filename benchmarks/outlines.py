"""A plain reading of source files that owes nothing to gate, so that planted faults test it fairly.

Python is read by `ast`; TypeScript by walking tree-sitter's tree.
"""

import ast
import posixpath
import re
import warnings
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tree_sitter import Node
from tree_sitter_language_pack import get_parser


class Imported(NamedTuple):
    specifier: str
    name: str
    at_load: bool


class CallSite(NamedTuple):
    name: str  # `f`, or `Class.method` for a call on self or this
    arguments: list[tuple[int, int]]  # byte ranges; all are positional


@dataclass
class Outline:
    required: dict[str, int] = field(default_factory=dict)  # functions, by how many arguments
    defined: set[str] = field(default_factory=set)  # top-level functions and classes
    imports: list[Imported] = field(default_factory=list)
    calls: list[CallSite] = field(default_factory=list)
    behaviour: str | None = None  # equal for files that differ only in form; None if unparsable


@cache
def outline(path: str, text: str) -> Outline:
    return _python(text) if path.endswith(".py") else _typescript(path, text)


def resolve(importer: str, imported: Imported, files: Container[str]) -> str | None:
    """The file behind a relative import, or behind a Python package at the root or in `src`."""
    folder, specifier = posixpath.dirname(importer), imported.specifier
    if importer.endswith(".py"):
        dotted = specifier.lstrip(".")
        level = len(specifier) - len(dotted)
        roots = [posixpath.join(folder, *[".."] * (level - 1))] if level else ["", "src"]
        places = [posixpath.join(root, *dotted.split(".")) for root in roots]
        endings = [f"/{imported.name}.py", f"/{imported.name}/__init__.py", ".py", "/__init__.py"]
    elif specifier.startswith("."):
        places = [posixpath.join(folder, specifier.removesuffix(".js"))]
        endings = ["", ".ts", ".tsx", "/index.ts", "/index.tsx"]
    else:
        return None
    candidates = (posixpath.normpath(place) + ending for place in places for ending in endings)
    return next((path for path in candidates if path in files), None)


def _python(text: str) -> Outline:
    found = Outline()
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return found
    starts = [0]
    for line in text.encode("utf-8", "surrogateescape").split(b"\n"):
        starts.append(starts[-1] + len(line) + 1)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            specifier = "." * node.level + (node.module or "")
            found.imports += [Imported(specifier, a.name, node in tree.body) for a in node.names]
        elif isinstance(node, ast.Import):
            found.imports += [Imported(a.name, "", node in tree.body) for a in node.names]
    for top in tree.body:
        is_class = isinstance(top, ast.ClassDef)
        owner = getattr(top, "name", "")
        found.defined.update([owner] if owner else [])
        for inner in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(inner, ast.FunctionDef) and not inner.decorator_list:
                needed = len(inner.args.posonlyargs + inner.args.args) - len(inner.args.defaults)
                found.required[f"{owner}.{inner.name}" if is_class else owner] = needed - is_class
        for call in (n for n in ast.walk(top) if isinstance(n, ast.Call) and not n.keywords):
            name = ast.unparse(call.func)
            if not any(isinstance(a, ast.Starred | ast.GeneratorExp) for a in call.args):
                spans = [
                    (
                        starts[a.lineno - 1] + a.col_offset,
                        starts[(a.end_lineno or 1) - 1] + (a.end_col_offset or 0),
                    )
                    for a in call.args
                ]
                found.calls.append(CallSite(re.sub(r"^self\.", f"{owner}.", name), spans))
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [s for s in body if not isinstance(s, ast.Pass) and not _is_docstring(s)]
    found.behaviour = ast.dump(tree)
    return found


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _typescript(path: str, text: str) -> Outline:
    parser = get_parser("tsx" if path.endswith(".tsx") else "typescript")
    root = parser.parse(text.encode("utf-8", "surrogateescape")).root_node
    found = Outline()
    for statement in root.named_children:
        if source := statement.child_by_field_name("source"):
            is_value = not re.match(r"(import|export)\s+type\b", _text(statement))
            items = [_text(n) for n in _walk(statement) if n.type.endswith("_specifier")] or [""]
            found.imports += [
                Imported(
                    _text(source)[1:-1],
                    item.removeprefix("type ").partition(" ")[0],
                    is_value and not item.startswith("type "),
                )
                for item in items
            ]
        _typescript_statement(statement, found)
    if not root.has_error:
        leaves = (n for n in _walk(root) if not n.child_count and n.type != "comment")
        found.behaviour = "".join(re.sub(r"""[\s"'(),;|]""", "", _text(leaf)) for leaf in leaves)
    return found


def _typescript_statement(statement: Node, found: Outline) -> None:
    top = statement.child_by_field_name("declaration") or statement
    function: Node | None = top
    if top.type == "lexical_declaration" and not top.named_children[0].child_by_field_name("type"):
        top = top.named_children[0]
        function = top.child_by_field_name("value")
    owner = _text(top.child_by_field_name("name"))
    body = top.child_by_field_name("body")
    members = body.named_children if body and top.type == "class_declaration" else []
    named = [
        (owner, function),
        *((f"{owner}.{_text(m.child_by_field_name('name'))}", m) for m in members),
    ]
    for name, node in named:
        if node and (parameters := node.child_by_field_name("parameters")):
            needed = [
                p
                for p in parameters.named_children
                if p.type == "required_parameter"
                and not p.child_by_field_name("value")
                and not re.match(r"\.\.\.|this\b", _text(p))
            ]
            # Overloads are left out: dropping an argument may fit another of them.
            found.required[name] = -1 if name in found.required else len(needed)
    if (members or owner in found.required) and re.match(r"export\s+(?!default)", _text(statement)):
        found.defined.add(owner)
    for call in (node for node in _walk(statement) if node.type == "call_expression"):
        arguments = call.child_by_field_name("arguments")
        given = (
            [a for a in arguments.named_children if a.type != "comment"]
            if arguments and arguments.type == "arguments"
            else []
        )
        if all(argument.type != "spread_element" for argument in given):
            name = re.sub(r"^this\.", f"{owner}.", _text(call.child_by_field_name("function")))
            found.calls.append(CallSite(name, [argument.byte_range for argument in given]))


def _walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.children)


def _text(node: Node | None) -> str:
    return (node.text or b"").decode("utf-8", "replace") if node else ""
