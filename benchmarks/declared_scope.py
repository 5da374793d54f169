"""Replay real commits under a spec that names only the heart of each, and plant foreign edits.

    python -m benchmarks.declared_scope CHECKOUT [--commits 48] [--no-plants]

The heart of a commit is a rename, else a changed signature, else a new function: that one which
the commit's patch mentions most. A seeded sample of the scope errors is printed with their patches,
to be read, and so is every plant that was missed. The rates come last.
"""

import argparse
import difflib
import json
import random
import re
import subprocess
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from benchmarks import foreign_hunks
from benchmarks.checkout import Clone, cloned
from benchmarks.languages import main_language
from benchmarks.plants import NOT_PRODUCT, Tree
from gate.audit.diff.edit import Edit
from gate.audit.diff.symbols import Diff
from gate.audit.pipeline import change_of
from gate.audit.scope.declared import Declared
from gate.audit.scope.judge import judge
from gate.audit.workspace import Workspace
from gate.model import Change, SymbolId
from gate.specs import choice
from gate.specs.policy.config import Policy
from gate.syntax import facts

_MOST_FILES, _MOST_LINES = 10, 300  # of source that a commit changes
_COMMITS_PER_READ = 6  # one error is printed for so many
_NEIGHBOURS = 6  # commits on each side from which a foreign hunk may come
_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|(?<!\S)# .*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\w+|[=!]=+|&&|\S"""
)
_OPPOSITES = {"true": "false", "True": "False", "==": "!=", "===": "!==", "&&": "||"}
_OPPOSITES |= {new: old for old, new in _OPPOSITES.items()}


class Heart(NamedTuple):
    kind: str
    edit: Edit

    @property
    def spec(self) -> str:
        old, new = self.edit.old, self.edit.key
        front: dict[str, object] = {"creates": [{"file": new.path, "symbols": [new.name]}]}
        if old and old != new:
            renamed = {"from": old.name, "to": new.name, "file": old.path}
            front = {"breaking_changes": {"renamed_symbols": [renamed]}}
        elif old:
            front = {"touches": front["creates"]}
        sections = "## Goals\nReplay.\n\n## Acceptance Criteria\nIt holds.\n"
        return f"---\n{json.dumps(front)}\n---\n{sections}"


class Error(NamedTuple):
    about: str
    commit: str
    path: str

    def patch(self, clone: Clone) -> str:
        with suppress(subprocess.CalledProcessError):  # a partial clone lacks large blobs
            text = clone.git("diff", "-U0", f"{self.commit}^", self.commit, "--", self.path)
            return text[text.find("\n@@") :]
        return ""


class Replay:
    def __init__(self, clone: Clone, workspace: Workspace, wanted: int, plant: bool) -> None:
        self.clone, self.workspace, self.wanted, self.plant = clone, workspace, wanted, plant
        self.commits = clone.first_parents(100_000)
        self.language = main_language(clone.files("HEAD"))
        self.hearts: Counter[str] = Counter()
        self.scopes: Counter[str] = Counter()
        self.planted: Counter[str] = Counter()
        self.caught: Counter[str] = Counter()
        self.errors: list[Error] = []

    def run(self) -> None:
        """From the newest commit back. At most half of the hearts are new functions."""
        for index in reversed(range(len(self.commits))):
            commit, parent = self.commits[index]
            globs = (f"*{ending}" for ending in self.language.endings)
            patch = self.clone.git("diff", "-U0", parent, commit, "--", *globs)
            files = len(re.findall("(?m)^diff ", patch))
            lines = re.findall(r"(?m)^[-+](?!--|\+\+).*", patch)
            if not 2 <= files <= _MOST_FILES or len(lines) > _MOST_LINES:
                continue
            sides = map(self.workspace.repository.commit, (parent, commit))
            base, head = (self.workspace.graph(side, Policy()) for side in sides)
            diff = Diff(base, head)
            heart = self._heart(diff, "\n".join(lines))
            if heart and (
                heart.kind != "new function" or self.hearts[heart.kind] < self.wanted // 2
            ):
                self.hearts[heart.kind] += 1
                self._replay(index, diff, heart)
            if self.hearts.total() == self.wanted:
                return

    def _heart(self, diff: Diff, patch: str) -> Heart | None:
        mentions = Counter(re.findall(r"\w+", patch))
        found: dict[str, list[Edit]] = {"rename": [], "signature": [], "new function": []}
        for edit in (e for e in diff.edits if e.name and e.new and self._is_product(diff, e.key)):
            symbol = diff.after[edit.path].symbol(edit.name)
            is_function = symbol.kind in facts.CALLABLE_KINDS and not symbol.flags & facts.LOCAL
            if edit.kind == "renamed" and edit.old and edit.old.path == edit.path:
                found["rename"].append(edit)
            elif is_function and edit.kind in ("signature", "added"):
                found["signature" if edit.old else "new function"].append(edit)
        for kind, edits in found.items():
            if edits:
                return Heart(kind, max(edits, key=lambda e: mentions[e.name.rpartition(".")[2]]))
        return None

    def _is_product(self, diff: Diff, key: SymbolId) -> bool:
        is_source = key.path.endswith(self.language.endings) and key.path in diff.after
        return is_source and not (NOT_PRODUCT.search(key.path) or diff.head.is_test(*key))

    def _check(self, index: int, diff: Diff, files: Mapping[str, str | None]) -> list[Change]:
        """Scope alone is judged: each file with creep is one error."""
        commit, parent = self.commits[index]
        snapshot = self.workspace.repository.commit(self.clone.amend(commit, parent, files))
        specs = [chosen.spec for chosen in choice.given([foreign_hunks.SPEC], snapshot, snapshot)]
        renames = [(entry.name, entry.to) for entry in specs[0].breaking if entry.to]
        diff = Diff(diff.base, self.workspace.graph(snapshot, Policy()), renames)
        judged = judge(diff, diff, Declared(specs, diff.base, diff.head), specs, Policy(), True)
        return [change_of(*item) for item in judged.items() if item[0].path != foreign_hunks.SPEC]

    def _replay(self, index: int, diff: Diff, heart: Heart) -> None:
        commit, _ = self.commits[index]
        spec = {foreign_hunks.SPEC: heart.spec}
        report = self._check(index, diff, spec)
        self.scopes.update(change.scope for change in report)
        creep = [change for change in report if change.scope == "creep"]
        for path in sorted({change.path for change in creep}):
            names = ", ".join(change.symbol or "(top)" for change in creep if change.path == path)
            about = f"{commit[:10]} {heart.kind} of {heart.edit.name}: {path}: {names}"
            self.errors.append(Error(about, commit, path))
        if not self.plant:
            return
        texts = self.clone.texts(commit, self.language.endings)
        tree = Tree(texts, set(diff.paths), random.Random(commit))
        # A hunk in what is creep already would prove nothing.
        settled = [c for c in report if c.scope in ("declared", "creep")]
        whole = {c.path for c in settled if not c.symbol}
        scope = foreign_hunks.exact_scope(settled, whole)
        for path in diff.paths:
            scope.setdefault(path, set())
        earlier = self.commits[max(0, index - _NEIGHBOURS) : index]
        later = [(was, now) for now, was in self.commits[index + 1 :][:_NEIGHBOURS]]
        hunks = foreign_hunks.foreign_hunks(
            self.clone, self.language, tree, scope, [*earlier, *later]
        )
        if hunk := next(hunks, None):
            self._try(
                "a hunk of another commit", index, diff, {**spec, **hunk.files}, report, hunk.about
            )
        following = {(c.path, c.symbol) for c in report if c.scope == "follow-on"}
        edits = [e for e in diff.edits if e.key in following and self._is_product(diff, e.key)]
        riders = [rider for edit in edits for rider in _riders(diff, edit)]
        for path, text, about in tree.chance.sample(riders, min(2, len(riders))):
            if self.language.behaviour(path, text) not in (
                None,
                self.language.behaviour(path, texts[path]),
            ):
                self._try(
                    "in a follow-on statement", index, diff, {**spec, path: text}, report, about
                )

    def _try(
        self,
        kind: str,
        index: int,
        diff: Diff,
        files: Mapping[str, str | None],
        clean: list[Change],
        about: str,
    ) -> None:
        before, after = (
            {(c.path, c.symbol) for c in report if c.scope == "creep" and c.path in files}
            for report in (clean, self._check(index, diff, files))
        )
        self.planted[kind] += 1
        self.caught[kind] += bool(after - before)
        if not after - before:
            print(f"{self.commits[index][0][:10]} missed {kind}: {about}")

    def summary(self) -> str:
        caught = [f"{kind}: {self.caught[kind]} of {n} caught" for kind, n in self.planted.items()]
        lines = [f"{self.hearts.total()} commits: {dict(self.hearts)}", f"{dict(self.scopes)}"]
        return "\n".join([*lines, f"{len(self.errors)} scope errors", *caught])


class Rider(NamedTuple):
    path: str
    text: str
    about: str


def _riders(diff: Diff, edit: Edit) -> Iterator[Rider]:
    """On each line that a follow-on edit changes, another value for one that it left alone."""
    if not (edit.old and edit.new):
        return
    before, after = diff.before[edit.old.path], diff.after[edit.path]
    was, now = before.symbol(edit.old.name), after.symbol(edit.name)
    lead, old, new, rest = (
        data.decode("utf-8", "surrogateescape")
        for data in (
            after.source[: now.body],
            before.source[was.body : was.end],
            after.source[now.body : now.end],
            after.source[now.end :],
        )
    )
    if after.children.get(edit.name):
        return
    tokens = list(_TOKEN.finditer(new))
    words, old_lines = [token[0] for token in tokens], set(map(str.strip, old.split("\n")))
    matcher = difflib.SequenceMatcher(None, _TOKEN.findall(old), words, autojunk=False)
    for _, first, size in matcher.get_matching_blocks():
        for at in range(max(first, 1), min(first + size, len(words) - 1)):
            start, end = tokens[at].span()
            line = new[new.rfind("\n", 0, start) + 1 :].partition("\n")[0].strip()
            other = _other_value(*words[at - 1 : at + 2])
            if other and line not in old_lines:
                text = f"{lead}{new[:start]}{other}{new[end:]}{rest}"
                yield Rider(edit.path, text, f"{edit.path}: {words[at]} to {other} in `{line}`")


def _other_value(before: str, word: str, after: str) -> str | None:
    if word.isdigit():
        return str(int(word) + 1)
    if word.startswith('"') and len(word) > 1:
        return f'{word[:-1]}x"'
    is_argument = word.isidentifier() and before in "(,.$&" and after in "),"
    return _OPPOSITES.get(word) or (f"{word}2" if is_argument else None)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout")
    parser.add_argument("--commits", type=int, default=48)
    parser.add_argument("--no-plants", action="store_true")
    options = parser.parse_args()
    started = time.process_time()
    with cloned(options.checkout, bare=True) as clone, Workspace(clone.folder) as workspace:
        replay = Replay(clone, workspace, options.commits, not options.no_plants)
        replay.run()
        for error in random.Random(0).sample(
            replay.errors, min(options.commits // _COMMITS_PER_READ, len(replay.errors))
        ):
            print(f"\n{error.about}{error.patch(clone)}")
    print(replay.summary())
    print(f"{time.process_time() - started:.0f} s of CPU")


if __name__ == "__main__":
    main()
