"""A spec that declares exactly what a commit changed, and another commit's hunk to add."""

import json
import re
from collections.abc import Iterator, Sequence

from benchmarks.checkout import Clone
from benchmarks.languages import Language
from benchmarks.plants import NOT_PRODUCT, Plant, Tree
from gate import Change
from gate.graph.index.parsing import Job, extract
from gate.syntax.facts import Facts
from gate.syntax.registry import language_for
from gate.syntax.source import read_source

SPEC = ".gate/tasks/001-replay/spec.md"
SCOPE_RULES = ("file-out-of-scope", "symbol-out-of-scope")

Scope = dict[str, set[str] | None]  # symbols by file; None for a whole file


def exact_scope(changes: Sequence[Change], whole_files: set[str]) -> Scope:
    """Each changed symbol. Code outside any symbol can only be declared by naming its file."""
    scope: Scope = dict.fromkeys(whole_files)
    for change in (change for change in changes if change.change != "cosmetic"):
        old_path, _, old_name = (change.previous or "").partition("::")
        for path, name in ((change.path, change.symbol), (old_path, old_name)):
            if path and name and (symbols := scope.setdefault(path, set())) is not None:
                symbols.add(name)
    return scope


def spec_text(scope: Scope) -> str:
    # `creates` grants a name whether or not the base had it.
    entries = [{"file": p, "symbols": sorted(s)} if s else p for p, s in sorted(scope.items())]
    front = json.dumps({"creates": entries}, ensure_ascii=False, indent=1)
    return f"---\n{front}\n---\n## Goals\nReplay.\n\n## Acceptance Criteria\nIt holds.\n"


def foreign_hunks(
    clone: Clone, language: Language, tree: Tree, scope: Scope, others: Sequence[tuple[str, str]]
) -> Iterator[Plant]:
    """Hunks that apply, change behaviour and lie outside the scope; those in its files first.

    Each of `others` is a step from one commit to another, so earlier commits apply backwards.
    """
    found = (hunk for step in others for hunk in _hunks(clone, step, language.endings))
    hunks = [hunk for hunk in found if hunk[0] in tree.texts]
    tree.chance.shuffle(hunks)
    for path, old, new, origin in sorted(hunks, key=lambda hunk: hunk[0] not in scope):
        text, declared = tree.texts[path], scope.get(path, set())
        if declared is None or NOT_PRODUCT.search(path) or text.count(old) != 1:
            continue
        planted = text.replace(old, new)
        before, after = language.behaviour(path, text), language.behaviour(path, planted)
        if None in (before, after) or before == after:
            continue
        if _declared_text(path, text, declared) == _declared_text(path, planted, declared):
            yield Plant(
                {path: planted},
                SCOPE_RULES,
                (path,),
                f"{origin} in {path}:{text[: text.index(old)].count(chr(10)) + 4}",
            )


def _hunks(
    clone: Clone, step: tuple[str, str], endings: tuple[str, ...]
) -> Iterator[tuple[str, str, str, str]]:
    globs = (f"*{ending}" for ending in endings)
    patch = clone.git("diff", "--no-renames", "--diff-filter=M", *step, "--", *globs)
    for section in re.split(r"^diff --git .*\n", patch, flags=re.MULTILINE)[1:]:
        header, *bodies = re.split(r"^@@ .*\n", section, flags=re.MULTILINE)
        for body in bodies:
            lines = body.splitlines(keepends=True)
            old, new = (
                "".join(line[1:] for line in lines if line[0] in marks) for marks in (" -", " +")
            )
            yield header.rpartition("+++ b/")[2].strip(), old, new, f"{step[0][:8]}..{step[1][:8]}"


def _declared_text(path: str, text: str, names: set[str]) -> list[bytes]:
    language, data = language_for(path), text.encode("utf-8", "surrogateescape")
    if language is None or not names:
        return []
    symbols = Facts(extract(Job(language.name, data)).facts).symbols
    data = read_source(language, data) or b""  # what the offsets refer to
    return [data[symbol.start : symbol.end] for symbol in symbols if symbol.name in names]
