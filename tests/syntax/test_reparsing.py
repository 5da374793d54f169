"""A tree that is made from another version's is the one that a whole parse gives."""

import random

import pytest
import yaml

from gate.syntax import trees
from gate.syntax.registry import language_for
from tests.harness.repo import ROOT

COMPONENT = """\
import { rate } from "./tax"
export function Total({ items }: { items: number[] }) {
  const sum = items
    .map((each) => each * rate)
    .reduce((a, b) => a + b, 0)
  const label = `${sum} €`
  return <b title={label}>{sum < 0 ? null : label}</b>
}
"""


def nodes(root):
    found = [root]
    for node in found:
        found += node.children
    return [(node.type, node.byte_range, node.start_point, node.end_point) for node in found]


def versions(source, dice):
    """With lines dropped, doubled, indented or added, which often leaves it unsound."""
    for _ in range(6):
        lines = source.splitlines(keepends=True)
        at = dice.randrange(len(lines))
        line = lines[at]
        lines[at] = dice.choice([b"", line * 2, b"    " + line, line + dice.choice(lines)])
        yield b"".join(lines)


def files_of(name):
    if name == "python":
        return {"a.py": (ROOT / "gate/syntax/bounds.py").read_text()}
    if name == "typescript":
        return {"a.tsx": COMPONENT}
    project = ROOT / "tests" / "languages" / name / "project.yaml"
    return yaml.safe_load(project.read_bytes())["project"]


@pytest.mark.parametrize("name", ["go", "java", "php", "python", "rust", "typescript"])
def test_in_each_language(name):
    dice, reused = random.Random(name), 0
    for path, text in files_of(name).items():
        if (language := language_for(path)) and text:
            like = trees.parse(language, text.encode())
            for source in versions(text.encode(), dice):
                made, whole = trees.parse(language, source, like), trees.parse(language, source)
                assert (nodes(made.root), made.masked) == (nodes(whole.root), whole.masked)
                reused += bool(like.tree and made.tree)
            assert nodes(like.root) == nodes(trees.parse(language, text.encode()).root)
    assert reused
