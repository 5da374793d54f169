"""Which lines of a file are new."""

import re

from gate.git.repository import Repository

_DIFF = (
    *("diff", "--unified=0", "--inter-hunk-context=0", "--diff-algorithm=histogram", "--text"),
    *("--ignore-space-at-eol", "--no-ext-diff", "--no-textconv", "--no-color"),
)


def added(repository: Repository, old: str, new: str) -> set[int]:
    """The numbers of the lines that the blob `new` has, and `old` has not."""
    output = repository.git.run(*_DIFF, old, new, environment={"GIT_DIFF_OPTS": ""})
    hunks = re.findall(rb"(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@", output)
    return {int(first) + step for first, count in hunks for step in range(int(count or 1))}
