"""Write gate's lines and messages into cases: `python -m tests.harness.fill FILE [ID...]`.

Rules and paths are the author's: a case that disagrees with gate on them is named, and left alone.
Read the diff, since what gate says today becomes the right result.
"""

import re
import sys
import tempfile
from pathlib import Path

import yaml

from tests.harness import cases
from tests.harness.repo import Repo

_ANCHOR_OR_ALIAS = re.compile(r"\[[\w-]+, ([&*])([\w-]+)")


def fill(file, ids=()):
    """Returns what kept any case from being filled in."""
    text, played = file.read_text("utf-8"), cases.read(file)
    root = yaml.compose(text, yaml.SafeLoader)
    nodes = root if isinstance(root, yaml.SequenceNode) else _entries(root)["changes"][1]
    problems = [f"{name}: no such case" for name in set(ids) - {case["id"] for case in played}]
    # From the end, so that an edit moves nothing that is still to be edited.
    for case, node in reversed(list(zip(played, nodes.value, strict=True))):
        keys = [key for key in _entries(node) if key in ("findings", "notes") and case[key]]
        if not keys or (ids and case["id"] not in ids):
            continue
        with tempfile.TemporaryDirectory() as folder:
            actual = cases.listed(case, cases.audit(Repo.create(Path(folder)), case))
        for key in reversed(keys):
            if cases.pairs(actual[key]) == cases.pairs(case[key]):
                text = _rewritten(text, *_entries(node)[key], actual[key])
            else:
                problems.append(f"{case['id']}: gate's {key} are {actual[key]}")
    file.write_text(text, "utf-8", newline="\n")
    return problems


def _entries(mapping):
    return {key.value: (key, value) for key, value in mapping.value}


def _rewritten(text, key, rows, actual):
    """The text with one list replaced, so that the file's comments and anchors stay."""
    lines, done = [], set()
    for row in rows.value:
        pair = tuple(node.value for node in row.value[:2])
        path = again = _scalar(pair[1])
        if named := _ANCHOR_OR_ALIAS.match(text, row.start_mark.index):
            again = f"*{named[2]}"
            path = f"&{named[2]} {path}" if named[1] == "&" else again
        for rule, _, line, message in (r for r in actual if r[:2] == pair and pair not in done):
            lines.append(f"- [{rule}, {path}, {_scalar(line)}, {_scalar(message)}]")
            path = again
        done.add(pair)
    last = rows if rows.flow_style else rows.value[-1]
    end = (last if last.flow_style else last.value[-1]).end_mark.index
    indent = "\n" + " " * (key.start_mark.column + 2)
    return text[: key.end_mark.index] + indent.join([":", *lines]) + text[end:]


def _scalar(value):
    row = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=sys.maxsize)
    return row.strip()[1:-1]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit("\n".join(fill(Path(sys.argv[1]), sys.argv[2:])) or None)
