"""The worked examples in `cases/`: each is a small repository with its right result."""

import shlex

import pytest
import yaml

from gate import schemas
from tests.support import ROOT, blocking

CASES = [
    case
    for file in sorted((ROOT / "tests" / "cases").glob("*.yaml"))
    for case in yaml.load(file.read_bytes(), yaml.CSafeLoader)
]


def exactly(files):
    return {name: text if text is None else text.encode() for name, text in files.items()}


@pytest.mark.parametrize("case", [c for c in CASES if "imports" in c], ids=lambda c: c["id"])
def test_imports(repo, case):
    records = repo.export(exactly(case["files"]))
    edges = [[r["from"], r["to"], r["when"]] for r in records if r.get("kind") == "imports"]
    assert sorted(edges) == sorted(case["imports"]), case["why"]


@pytest.mark.parametrize("case", [c for c in CASES if "verdict" in c], ids=lambda c: c["id"])
def test_audit(repo, case):
    steps = [case[step] for step in ("earlier", "head") if step in case]
    repo.load(("main", case["base"]), *((case.get("branch", "work"), files) for files in steps))
    report = repo.report(*shlex.split(case.get("run", "check --since main --head HEAD")))
    assert blocking(report) == sorted(map(tuple, case.get("findings", []))), case["why"]
    assert report["verdict"] == case["verdict"]
    assert schemas.faults("report", report) == []
