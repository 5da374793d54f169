"""Replay a checkout's recent commits, and take one added import out of each.

    python -m benchmarks.lost_imports CHECKOUT [--commits 100] [--skip 0] [--only-imports]

An import is taken out only if it stands on one line, and a name that it binds is used in the file's
code, outside comments and strings. In Python, ruff must also find a newly undefined name. Every
error on a real commit is printed, to be read, and so is every import whose loss was not blocked.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import gate
from benchmarks.checkout import Clone, cloned

_SCRIPT = r"import (?:type )?([\w$\s,{}*]+) from ['\"].*|const ([\w\s,{}]+) = require\([^()]*\);?"
# By a file's ending: an import, whose one matching group holds the names that it binds.
_IMPORTS = {
    "py": r"from [\w.]+ import ([\w, ]+)|import (\w+)(?:\.\w+)*|import [\w.]+ as (\w+)",
    **dict.fromkeys(("ts", "tsx", "js", "jsx", "mjs"), _SCRIPT),
    "go": r'\t"(?:[\w./-]+/)?([a-z]\w+)"',
    "java": r"import (?:static )?[\w.]+\.(\w+);",
    "rs": r"use [\w:]+::(\w+|\{[\w, ]+\});",
    "php": r"use [\w\\]+\\(\w+);",
}
_NOT_CODE = re.compile(r'//.*|/\*[\s\S]*?\*/|`[^`]*`|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'')


class Loss(NamedTuple):
    """A file without one of its added imports."""

    path: str
    line: str
    text: str


def losses(clone: Clone, commit: str, parent: str) -> Iterator[Loss]:
    path = ""
    for row in clone.git("diff", "-U0", "--diff-filter=AMR", parent, commit).split("\n"):
        path = row[6:] if row.startswith("+++ b/") else path
        pattern = _IMPORTS.get(path.rpartition(".")[2])
        if pattern and row.startswith("+") and (found := re.fullmatch(pattern, row[1:])):
            lines = clone.git("show", f"{commit}:{path}").split("\n")
            own = re.search(r"(?m)^(?:package|namespace) ([\w.\\]+);", "\n".join(lines))
            is_needless = own and re.fullmatch(rf"\w+ {re.escape(own[1])}\W\w+;", row[1:])
            if lines.count(row[1:]) == 1 and not is_needless:
                text = "\n".join(line for line in lines if line != row[1:])
                bound = re.sub(r"\w+ as |\btype |\bas ", "", found[found.lastindex or 0])
                names = "|".join(map(re.escape, re.findall(r"[\w$]+", bound)))
                follows = r"\.[A-Z]" if path.endswith(".go") else r"\b"
                if re.search(rf"(?<![\w.$\\])(?<!::)({names}){follows}", _NOT_CODE.sub("", text)):
                    yield Loss(path, row[1:].strip(), text)


def _undefined(text: str) -> set[str]:
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F821", "-"]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout
    return set(re.findall(r"Undefined name `(\w+)`", output))


def _is_a_fault(clone: Clone, commit: str, loss: Loss) -> bool:
    if not loss.path.endswith(".py"):
        return True
    return bool(_undefined(loss.text) - _undefined(clone.git("show", f"{commit}:{loss.path}")))


def replay(clone: Clone, commit: str, parent: str, counts: Counter[str]) -> None:
    whole = gate.check(clone.folder, since=parent, head=commit).findings
    counts.update({"commits", *(f"with {f.severity}s" for f in whole if f.severity != "note")})
    for found in (finding for finding in whole if finding.severity == "error"):
        print(f"{commit[:10]} error[{found.rule}] {found.path}:{found.line}: {found.message}")
    options = list(losses(clone, commit, parent))
    random.Random(commit).shuffle(options)
    if loss := next((loss for loss in options[:3] if _is_a_fault(clone, commit, loss)), None):
        head = clone.amend(commit, parent, {loss.path: loss.text})
        new = set(gate.check(clone.folder, since=parent, head=head).findings) - set(whole)
        said = [f for f in new if f.path == loss.path and f.rule == "dangling-reference"]
        is_blocked = any(finding.severity == "error" for finding in said)
        counts.update(["imports taken out", *["blocked"] * is_blocked])
        if not is_blocked:
            print(f"{commit[:10]} missed {loss.path}: {loss.line} {[f.message for f in said[:1]]}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout")
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--skip", type=int, default=0, metavar="N", help="leave out the last N")
    parser.add_argument("--only-imports", action="store_true", help="pass over other commits")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    with cloned(options.checkout, bare=True) as clone:
        for commit, parent in clone.first_parents(options.commits, options.skip):
            if not options.only_imports or any(losses(clone, commit, parent)):
                replay(clone, commit, parent, counts)
    print(", ".join(f"{name}: {count}" for name, count in sorted(counts.items())))


if __name__ == "__main__":
    main()
