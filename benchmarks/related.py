"""Remove each function and class that one Python checkout imports from another, and ask `impact`.

    python -m benchmarks.related PROVIDER CONSUMER

The provider's code is imported, so that Python itself says where each name is defined. The lines
that name it in the consumer are found with `ast`. Neither uses gate's graph.
"""

import argparse
import ast
import inspect
import pkgutil
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.checkout import cloned
from benchmarks.oracles import tracked
from gate.explore.query.blast import change_impact
from gate.explore.query.session import Session

Line = tuple[str, int]


class Definition(NamedTuple):
    path: Path
    name: str
    kind: str


def written(tree: ast.Module, packages: set[str]) -> Iterator[tuple[str, int]]:
    """Each dotted name from those packages that a file spells, with its line."""
    bound: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and not node.level:
            for alias in node.names:
                bound[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                if (node.module or "").partition(".")[0] in packages:
                    yield f"{node.module}.{alias.name}", alias.lineno
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                bound[alias.asname or top] = alias.name if alias.asname else top
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            first, dot, rest = ast.unparse(node).partition(".")
            if bound.get(first, "").partition(".")[0] in packages:
                yield bound[first] + dot + rest, node.lineno


def defined(name: str, root: Path) -> Definition | None:
    try:
        value = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        return None
    if not (inspect.isfunction(value) or inspect.isclass(value)) or "." in value.__qualname__:
        return None
    path = Path(getattr(sys.modules[value.__module__], "__file__", None) or "/")
    kind = "class" if inspect.isclass(value) else "function"
    return Definition(path, value.__name__, kind) if path.is_relative_to(root) else None


def without(source: str, name: str) -> str:
    lines = source.splitlines(keepends=True)
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
            first = min(each.lineno for each in (node, *node.decorator_list))
            del lines[first - 1 : node.end_lineno]
    return "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("provider")
    parser.add_argument("consumer", type=Path)
    options = parser.parse_args()
    consumer, totals = options.consumer.resolve(), Counter[tuple[str, str]]()
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore", DeprecationWarning)
    with cloned(options.provider) as clone, Session(clone.folder, related=[str(consumer)]) as gate:
        root = Path(clone.folder)
        sources = root / "src" if (root / "src").is_dir() else root
        sys.path.insert(0, str(sources))
        packages = {init.parent.name for init in sources.glob("*/__init__.py")} - {"tests"}
        uses: dict[Definition, set[Line]] = {}
        for path in tracked(consumer, ".py"):
            for name, line in written(ast.parse((consumer / path).read_bytes()), packages):
                if found := defined(name, root):
                    uses.setdefault(found, set()).add((path, line))
        for (file, name, kind), expected in sorted(uses.items()):
            source = file.read_text("utf-8")
            file.write_text(without(source, name), "utf-8")
            with gate.now() as code:
                answer = change_impact(code, limit=100_000).outside.uses.items
            file.write_text(source, "utf-8")
            id = f"{file.relative_to(root).as_posix()}::{name}"
            named = {(u.path, u.line) for u in answer if (u.effect, u.symbol) == ("removed", id)}
            for label, lines in (("missed", expected - named), ("extra", named - expected)):
                totals[kind, label] += len(lines)
                for path, line in sorted(lines):
                    print(f"{label}: {path}:{line} for {name}")
            totals[kind, "removed"] += 1
            totals[kind, "lines"] += len(expected)
            totals[kind, "noticed"] += bool(named)
    for kind in ("function", "class"):
        labels = ("removed", "noticed", "lines", "missed", "extra")
        print(f"{kind}:", ", ".join(f"{totals[kind, label]} {label}" for label in labels))


if __name__ == "__main__":
    main()
