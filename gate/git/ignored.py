"""Git's ignore patterns. Local git settings play no part."""

import re
from collections.abc import Mapping

from gate.git.snapshot import Snapshot
from gate.support import paths

Rules = list[tuple[re.Pattern[str], bool]]  # the last first, each with whether it ignores


def is_ignored(snapshot: Snapshot, path: str) -> bool:
    """By a snapshot's own `.gitignore` files."""
    texts = {f: snapshot.text(paths.child(f, ".gitignore")) for f in paths.ancestors(path)}
    return is_named({folder: rules_of(text) for folder, text in texts.items() if text}, path)


def rules_of(text: str) -> Rules:
    from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern

    rules: Rules = []
    for line in reversed(text.split("\n")):
        try:
            pattern = GitIgnoreBasicPattern(line)
        except (ValueError, re.error):
            continue  # as git passes over a line that it cannot read
        if pattern.regex is not None and pattern.include is not None:
            rules.append((pattern.regex, pattern.include))
    return rules


def is_named(rules: Mapping[str, Rules], path: str, is_folder: bool = False) -> bool:
    """Whether the nearest rule that matches a path ignores it."""
    for folder in paths.ancestors(path):
        rest = path.removeprefix(paths.child(folder, "")) + "/" * is_folder
        for pattern, ignores in rules.get(folder, ()):
            if pattern.search(rest):
                return ignores
    return False
