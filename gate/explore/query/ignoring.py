"""`.ignore` files, and in a folder that is no repository `.gitignore` files too."""

import os
from collections.abc import Callable

from gate.git.ignored import is_named, rules_of
from gate.git.snapshot import Snapshot
from gate.support import paths
from gate.support.text import decode


def ignoring(snapshot: Snapshot, root: str) -> Callable[[str], bool]:
    texts = {paths.parent(path): snapshot.text(path) or "" for path in snapshot.named(".ignore")}
    if own := root_text(root):  # a person's own may itself be hidden from git
        texts[""] = own
    rules = {folder: rules_of(text) for folder, text in texts.items()}
    known = {"": False}

    def is_ignored(path: str, is_folder: bool = False) -> bool:
        if path not in known:
            known[path] = is_ignored(paths.parent(path), True) or is_named(rules, path, is_folder)
        return known[path]

    return is_ignored if rules else lambda _: False


def root_text(root: str) -> str:
    return text_of(os.path.join(root, ".ignore"))


def text_of(file: str) -> str:
    if os.path.islink(file) or not os.path.isfile(file):
        return ""
    with open(file, "rb") as opened:
        return decode(opened.read())
