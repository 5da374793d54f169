"""Git's ignore patterns. Local git settings play no part."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from gate.git.snapshot import Snapshot
from gate.support import paths

if TYPE_CHECKING:
    from pathspec import PathSpec, Pattern

    Rules = PathSpec[Pattern]


def is_ignored(snapshot: Snapshot, path: str) -> bool:
    """By a snapshot's own `.gitignore` files."""
    texts = {f: snapshot.text(paths.child(f, ".gitignore")) for f in paths.ancestors(path)}
    return is_named({folder: rules_of(text) for folder, text in texts.items() if text}, path)


def rules_of(text: str) -> "Rules":
    from pathspec import PathSpec

    patterns: list[Pattern] = []
    for line in text.split("\n"):
        with suppress(ValueError, re.error):  # as git passes over a line that it cannot read
            patterns += PathSpec.from_lines("gitignore", [line], backend="simple").patterns
    return PathSpec(patterns, backend="simple")


def is_named(rules: "Mapping[str, Rules]", path: str, is_folder: bool = False) -> bool:
    """Whether the nearest rule that matches a path ignores it."""
    for folder in filter(rules.__contains__, paths.ancestors(path)):
        rest = path.removeprefix(paths.child(folder, "")) + "/" * is_folder
        if (ignores := rules[folder].check_file(rest).include) is not None:
            return ignores
    return False
