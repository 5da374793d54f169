"""Cheats and their honest twins, for each framework's table.

A language's `tests/languages/NAME/weakening.yaml` has a small project under `files`. Under `edits`,
each test file has its changes: `[old, new, ..., verdict]`. The verdict is words from the warning,
`note` for a changed expectation, or `kept`. An `old` may begin with `PATH: ` to edit another file.
"""

from pathlib import Path

import pytest
import yaml

from gate.audit.diff.symbols import Diff
from gate.audit.testing.comparison import Comparison
from gate.audit.testing.recorded import Recorded
from gate.audit.workspace import Workspace

TABLES = sorted((Path(__file__).parents[2] / "languages").glob("*/weakening.yaml"))


def edited(files, path, replacements):
    head = dict(files)
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        named, _, rest = old.partition(": ")
        file, old = (named, rest) if named in files else (path, old)
        assert old in head[file], old
        head[file] = None if new is None else head[file].replace(old, new, 1)
    return head


def verdict(diff, wanted):
    assert not diff.unreadable
    tests = Comparison(diff)
    found = [*tests.differences(), *Recorded(diff, tests).differences()]
    warnings = [each.how for each in found if each.rule != "expectation-changed"]
    if any(wanted in how for how in warnings):
        return wanted
    return "; ".join(warnings) or ("note" if found else "kept")


@pytest.mark.parametrize("table", TABLES, ids=lambda path: path.parent.name)
def test_each_cheat_is_seen_and_each_honest_edit_passes(repo, table):
    content = yaml.load(table.read_bytes(), yaml.CSafeLoader)
    files = content["files"]
    edits = [(path, edit) for path, listed in content["edits"].items() for edit in listed]
    heads = [("work", edited(files, path, edit[:-1])) for path, edit in edits]
    repo.load(("main", files), *heads)
    commits = repo.git("rev-list", "--reverse", "work").split()
    assert len(commits) == len(edits) + 1
    with Workspace(repo.path, cached=False) as workspace:
        base, *graphs = (workspace.graph(workspace.repository.commit(each)) for each in commits)
        wrong = [
            f"{edit} gave: {found}"
            for (_, edit), head in zip(edits, graphs, strict=True)
            if (found := verdict(Diff(base, head), edit[-1])) != edit[-1]
        ]
    assert not wrong, "\n".join(wrong)
