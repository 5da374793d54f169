"""Faults to plant in a commit. Each is chosen at random, in its own files if possible."""

import posixpath
import random
import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from benchmarks.outlines import outline, resolve

NOT_PRODUCT = re.compile(
    r"(^|/)(tests?|testing|__tests\w*|playground|examples?|docs?|benchmarks?|template-[^/]*"
    r"|runtime-tests)/|\.(test|spec|d)\.tsx?$|_test\.go$|(^|/)(benches/.*|tests?)\.rs$"
    r"|^types/.*\.php$"
)


class Plant(NamedTuple):
    files: Mapping[str, str | None]  # None removes one
    rules: tuple[str, ...]  # one of these must fire
    paths: tuple[str, ...]  # in one of these files
    about: str
    severity: str = "error"  # the least that counts


class Tree:
    """The source of one commit."""

    def __init__(self, texts: dict[str, str], changed: set[str], chance: random.Random) -> None:
        self.texts, self.chance = texts, chance
        self.product = [path for path in texts if not NOT_PRODUCT.search(path)]
        chance.shuffle(self.product)
        self.product.sort(key=lambda path: path not in changed)

    def taken_by(self, path: str) -> list[tuple[str, str]]:
        """The functions and classes that a file imports on load, each with the file that has it."""
        found = [
            (target, item.name)
            for item in outline(path, self.texts[path]).imports
            if item.at_load
            and (target := resolve(path, item, self.texts))
            and item.name in outline(target, self.texts[target]).defined
        ]
        return self.chance.sample(found, len(found))

    def reaches(self, start: str, end: str) -> bool:
        """Errs towards yes, so that a planted import never lies within an old cycle."""
        seen, pending = {start}, [start]
        while pending:
            path = pending.pop()
            loaded = (item for item in outline(path, self.texts[path]).imports if item.at_load)
            targets = {target for item in loaded if (target := resolve(path, item, self.texts))}
            folders = {posixpath.dirname(target) for target in targets} - {posixpath.dirname(path)}
            targets |= {
                f"{f}/__init__.py" for f in folders if not path.startswith(f + "/")
            } & self.texts.keys()
            pending += targets - seen
            seen |= targets
        return end in seen


def half_done_rename(tree: Tree) -> Iterator[Plant]:
    for left_behind in tree.product:
        for home, name in tree.taken_by(left_behind):
            word = re.compile(rf"(?<![\w$/.'\"-]){re.escape(name)}(?![\w$/'\"-])")
            users = (p for p in tree.texts if p != left_behind and word.search(tree.texts[p]))
            renamed = {
                path: word.sub(f"{name}Renamed", tree.texts[path])
                for path in users
                if path == home or (home, name) in tree.taken_by(path)
            }
            yield Plant(renamed, ("dangling-reference",), (left_behind,), f"{name} of {home}")


def back_import(tree: Tree) -> Iterator[Plant]:
    for user in tree.product:
        called = {call.name for call in outline(user, tree.texts[user]).calls}
        for home, name in tree.taken_by(user):
            if name not in called or tree.reaches(home, user):
                continue
            if user.endswith(".py"):
                module = user.removeprefix("src/").removesuffix(".py").removesuffix("/__init__")
                line = f"import {module.replace('/', '.')}"
            else:
                relative = posixpath.relpath(user.rpartition(".")[0], posixpath.dirname(home))
                line = f"import './{relative}'"
            # Where the commit itself added the other import, either end may be named.
            yield Plant(
                {home: f"{tree.texts[home]}\n{line}\n"},
                ("new-cycle",),
                tuple(tree.texts),
                f"{home} to {user}",
            )


def dropped_argument(tree: Tree) -> Iterator[Plant]:
    for path in tree.product:
        own = outline(path, tree.texts[path])
        taken = {
            n: outline(home, tree.texts[home]).required.get(n) for home, n in tree.taken_by(path)
        }
        required = taken | own.required
        for name, arguments in tree.chance.sample(own.calls, len(own.calls)):
            if arguments and required.get(name) == len(arguments):
                text, line = without_last_argument(tree.texts[path], arguments)
                if outline(path, text).behaviour is not None:
                    yield Plant({path: text}, ("broken-call",), (path,), f"{name} at {path}:{line}")


def without_last_argument(text: str, arguments: list[tuple[int, int]]) -> tuple[str, int]:
    """The new text, and the line of the cut."""
    data = text.encode("utf-8", "surrogateescape")
    start = arguments[-2][1] if len(arguments) > 1 else arguments[0][0]
    rest = re.sub(rb"^\s*,", b"", data[arguments[-1][1] :])
    return (data[:start] + rest).decode("utf-8", "surrogateescape"), data.count(b"\n", 0, start) + 1


KINDS: dict[str, Callable[[Tree], Iterator[Plant]]] = {
    "caller left behind": half_done_rename,
    "back-import": back_import,
    "dropped argument": dropped_argument,
}
