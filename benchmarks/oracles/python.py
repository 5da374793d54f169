"""Python: imports as grimp finds them, and calls as jedi does.

grimp reads only packages, so jedi answers for the imports of other files. jedi is slow: in a large
checkout it is asked about a seeded sample of files, and calls in the rest are not scored.
"""

import ast
import importlib.util
import random
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import Any

import grimp
import jedi
from jedi.inference.gradual import typeshed

from benchmarks.oracles import Call, Site, Truth, tracked

_SAMPLE = 150


def truth(checkout: Path) -> Truth:
    files = set(tracked(checkout, ".py"))
    trees = {path: tree for path in sorted(files) if (tree := _parsed(checkout / path))}
    packages = _packages(files)
    roots = sorted({str(checkout / package.parent) for package in packages})
    # grimp gives up on a package that holds a syntax error.
    broken = {folder for path in files - set(trees) for folder in PurePosixPath(path).parents}
    packages = [package for package in packages if package not in broken]
    found = Truth(f"grimp {version('grimp')} and jedi {version('jedi')}", set(trees), set(), set())
    loose = set(trees) - _add_packaged_imports(found, checkout, packages, roots)
    calling = [path for path, tree in trees.items() if any(_calls(tree))]
    asked = set(random.Random(0).sample(calling, min(_SAMPLE, len(calling))))
    if len(asked) < len(calling):
        found.tools += f" (calls from a sample of {len(asked)} files in {len(calling):,})"
    # jedi ships stubs of an old Django, and would answer from those in place of the checkout.
    typeshed.DJANGO_INIT_PATH = checkout / "no-stubs"
    project = jedi.Project(checkout, added_sys_path=roots)
    for path, tree in trees.items():
        if path not in loose:
            words = {word for _, _, word in _imported(tree)}
            unseen = (other for other in loose if PurePosixPath(other).stem in words)
            found.unresolved_imports.update((path, other) for other in unseen)
        if path not in asked:
            found.unresolved.update(Site(path, line) for line, _, _ in _calls(tree))
        if path in asked or path in loose:
            questions = _Questions(found, checkout, path, project)
            questions.ask_imports(tree if path in loose else None)
            questions.ask_calls(tree if path in asked else None)
    return found


def _parsed(file: Path) -> ast.Module | None:
    try:
        return ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        return None


def _packages(files: set[str]) -> list[PurePosixPath]:
    """The outermost ones, nearest the top first."""
    folders = {PurePosixPath(p).parent for p in files if p.endswith("/__init__.py")}
    outermost = (folder for folder in folders if folders.isdisjoint(folder.parents))
    return sorted(outermost, key=lambda folder: (len(folder.parts), folder))


def _add_packaged_imports(
    found: Truth, checkout: Path, packages: list[PurePosixPath], roots: list[str]
) -> set[str]:
    """Gives the files that grimp has read."""
    usual, sys.path = sys.path, [*roots, *sys.path]
    homes = {}
    for package in packages:
        spec = package.name.isidentifier() and importlib.util.find_spec(package.name)
        if spec and spec.origin == str(checkout / package / "__init__.py"):
            homes[package.name] = package.parent
    graph = grimp.build_graph(*homes, cache_dir=None) if homes else grimp.ImportGraph()
    sys.path = usual
    files = {}
    for module in graph.modules:
        stem = homes[module.partition(".")[0]] / module.replace(".", "/")
        files[module] = f"{stem}/__init__.py" if (checkout / stem).is_dir() else f"{stem}.py"
    for module, path in files.items():
        imported = graph.find_modules_directly_imported_by(module)
        found.imports.update((path, files[other]) for other in imported)
    return set(files.values())


def _calls(tree: ast.Module) -> Iterator[tuple[int, int, str]]:
    """Where each thing that is called ends, and its name if it has one. A decorator is called."""
    for node in ast.walk(tree):
        decorators = [d for d in getattr(node, "decorator_list", ()) if not isinstance(d, ast.Call)]
        for callee in [node.func] if isinstance(node, ast.Call) else decorators:
            name = getattr(callee, "attr", None) or getattr(callee, "id", "")
            yield callee.end_lineno or 0, callee.end_col_offset or 0, name


def _imported(tree: ast.Module) -> Iterator[tuple[ast.Import | ast.ImportFrom, ast.alias, str]]:
    """Each word that may name a module, with the statement and the item that it stands in."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for item in node.names:
                dotted = f"{getattr(node, 'module', None) or ''}.{item.name}"
                yield from ((node, item, word) for word in dotted.split("."))


class _Questions:
    def __init__(self, found: Truth, checkout: Path, path: str, project: Any) -> None:
        self._found, self._checkout, self._path, self._project = found, checkout, path, project

    def ask_imports(self, tree: ast.Module | None) -> None:
        for node, item in {(node, item) for node, item, _ in _imported(tree)} if tree else ():
            statements = [f"import {item.name}"]
            if isinstance(node, ast.ImportFrom):
                source = f"from {'.' * node.level}{node.module or ''}"
                statements = [f"{source} import {item.name}", source]
            for statement in statements:
                names = self._answer(self._script(statement).infer, 1, len(statement))
                # A module that another has imported is only a name in that other.
                leaf = statement.replace(".", " ").split()[-1]
                modules = [n for n in names if n.type == "module" and n.name == leaf]
                if modules:
                    self._found.imports.update((self._path, self._home(m)) for m in modules)
                    break

    def ask_calls(self, tree: ast.Module | None) -> None:
        if tree is None or self._found.calls is None:
            return
        data = (self._checkout / self._path).read_bytes()
        script, lines = self._script(data), data.splitlines()
        for line, offset, name in sorted(_calls(tree)):
            column = len(lines[line - 1][:offset].decode(errors="replace")) - 1
            named = self._answer(script.goto, line, column, follow_imports=True) if name else []
            targets = [n for n in named if n.type in ("function", "class")]
            if not targets:  # a variable, a property or the result of another call
                values = self._answer(script.infer, line, column)
                targets = [t for value in values for t in _run_by_calling(value)]
            if not targets:
                # Where the name is only a variable's, the target may have any name.
                is_method = bool(name) and not named
                self._found.unresolved.add(Site(self._path, line, name if is_method else ""))
            for target in targets:
                if (home := self._home(target)) and target.line:
                    self._found.calls.add(Call(self._path, line, home, target.line, target.name))

    def _script(self, code: str | bytes) -> Any:
        path, environment = self._checkout / self._path, jedi.InterpreterEnvironment()
        return jedi.Script(code, path=path, project=self._project, environment=environment)

    def _answer(self, question: Any, line: int, column: int, **options: bool) -> list[Any]:
        try:
            return list(question(line, column, **options))
        except Exception:  # jedi fails in many ways on code that it cannot follow
            return []

    def _home(self, name: Any) -> str:
        path = name.module_path
        is_inside = path and path.is_relative_to(self._checkout)
        return path.relative_to(self._checkout).as_posix() if is_inside else ""


def _run_by_calling(value: Any) -> list[Any]:
    if value.type == "instance":
        return [signature for signature in value.get_signatures() if signature.name == "__call__"]
    return [value] if value.type in ("function", "class") else []
