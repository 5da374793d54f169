"""What a snapshot's own `.gitignore` files ignore. Local git settings play no part."""

from gate import paths
from gate.git.snapshot import Snapshot


def is_ignored(snapshot: Snapshot, path: str) -> bool:
    for folder in paths.ancestors(path):
        text = snapshot.text(paths.child(folder, ".gitignore"))
        if text:
            answer = _verdict(text, path.removeprefix(paths.child(folder, "")))
            if answer is not None:
                return answer
    return False


def _verdict(gitignore: str, path: str) -> bool | None:
    from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern

    for line in reversed(gitignore.split("\n")):
        try:
            pattern = GitIgnoreBasicPattern(line)
        except ValueError:
            continue  # git passes over a line that it cannot read, too
        if pattern.include is not None and pattern.match_file(path):
            return pattern.include
    return None
