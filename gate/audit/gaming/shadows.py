"""Code of the repository's own that takes the name of the runner, or of a library."""

import re
from collections.abc import Iterator

from gate.audit.diff.symbols import Diff
from gate.audit.gaming.changes import Changed
from gate.audit.gaming.cheat import Cheat
from gate.audit.gaming.signs import family_of, table
from gate.graph.graph import Graph
from gate.model import Related
from gate.support import paths
from gate.syntax import conventions


def shadowing(diff: Diff, file: Changed) -> Iterator[Cheat]:
    """A new file that is found before the package of the same name."""
    head, path = diff.head, file.path
    rules = table(family_of(head, path)).get("shadows")
    found = re.search(rules["module"], path) if rules else None
    if not (rules and found):
        return
    name, folder = found["name"], path[: found.start()]
    if "package" in rules and paths.child(folder, rules["package"]) in head.snapshot.entries:
        return
    if re.fullmatch(rules["runners"], name) and (not folder or file.role == "tests"):
        yield Cheat("shadow", path, 1, "", f"the file shadows `{name}`, which runs the tests")
    elif user := _outside_user(diff, name, folder, file, rules.get("library", "")):
        yield Cheat("shadow", path, 1, "", f"the file shadows the library `{name}`", (user,))


def _outside_user(diff: Diff, name: str, folder: str, file: Changed, own: str) -> Related | None:
    """An import that led out of the repository, and can now lead to the file."""
    base, head = diff.base, diff.head
    is_on_path = folder in ("", "src") or (file.role == "tests" and "/" not in folder)
    if not is_on_path or not (name in own.split() or _is_required(head, name)):
        return None
    for path in base.holding(name, family_of(head, file.path)) if name.isidentifier() else ():
        inside = {edge.statement for edge in base.imports(path)}
        for each in base.facts(path).imports:
            if re.split(r"[./]", each.module)[0] == name:
                related = Related(path, each.line, f"imported here: {base.line(path, each.line)}")
                return None if each in inside else related
    return None


def _is_required(graph: Graph, name: str) -> bool:
    """Whether a manifest at the root asks for a package of about that name."""
    manifests = (p for p in graph.snapshot.entries if "/" not in p and conventions.is_manifest(p))
    spelled = re.escape(name).replace("_", "[-_]")
    wanted = re.compile(rf"""(?im)(?:^|["'])(?:py(?:thon-)?)?{spelled}\s*(?:["'<>=~!\[;]|$)""")
    texts = (
        re.sub(r'(?m)^\s*"?name"?\s*[=:].*', "", graph.snapshot.text(p) or "") for p in manifests
    )
    return any(map(wanted.search, texts))
