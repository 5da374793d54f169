"""The tables of guards agree with the clues that decide whether they are loaded at all."""

import re

import pytest

from gate.audit.guards import clues
from gate.audit.guards.runs.conditions import can_hold
from gate.audit.guards.runs.scripts import RUNNERS
from gate.audit.guards.tool import every_tool
from tests.harness.repo import ROOT


def test_each_config_file_has_a_clue():
    patterns = {p for tool in every_tool() for s in tool.sources for p in s.files.split()}
    patterns |= {name for runner in RUNNERS.values() for name in runner.files}
    names = (pattern.replace("*", "config") for pattern in patterns)
    assert [name for name in names if not clues.may_configure(name)] == []


def test_each_field_is_documented():
    manual = (ROOT / "gate/audit/guards/tools/README.md").read_text("utf-8")
    tools = every_tool()
    rows = [*tools, *(row for tool in tools for row in (*tool.sources, *tool.settings))]
    fields = {name for row in rows for name in row.__dataclass_fields__} - {"kind", "keys"}
    assert {name for name in fields if not re.search(rf"`{name}\b", manual)} == set()


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("", True),
        ("${{ !always() }}", False),
        ("1 == 0", False),
        ("(false || failure()) && matrix.os", False),
        ("false || matrix.os == 'linux'", True),
        ("github.event_name != 'pull_request'", False),
        ("github.ref == 'refs/heads/main'", False),
        ("!contains(github.event.head_commit.message, 'skip')", True),
    ],
)
def test_a_condition_on_a_pull_request(condition, expected):
    assert can_hold(condition, "pull_request") is expected


def test_a_suppression_that_moves_or_is_edited_is_not_added(repo):
    moved = "def f():\n    return g()  # noqa: F821\n"
    base = {"a.py": f"{moved}x = 1  # noqa\ny = 2  # noqa\nz = 3\n"}
    head = {"a.py": "x = 10  # noqa\ny = 2\nz = 3  # noqa\n", "b.py": f"import os\n{moved}"}
    repo.load(("main", base), ("work", head))
    findings = repo.report("check", "--since", "main", "--head", "HEAD")["findings"]
    added = [(f["path"], f["line"]) for f in findings if f["rule"] == "suppression-added"]
    assert added == [("a.py", 3)]
