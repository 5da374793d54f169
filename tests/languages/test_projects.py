"""The languages with declared types. Each has a `project.yaml`: a project, and changes to it.

`calls` lists every resolved call in the project, and `symbols` some of its symbols. The `changes`
are played as cases: see `tests/harness/cases.py`.
"""

import json
import os
import random

import pytest

from gate.audit.comparison import Request, compare
from gate.audit.pipeline import audit
from gate.audit.workspace import Workspace
from tests.harness.mutation import LANGUAGES, exactly, mutated

SEEDS = range(int(os.environ.get("GATE_TEST_SEEDS", "1")))


@pytest.mark.parametrize("name", LANGUAGES)
def test_the_graph(repo, name):
    language = LANGUAGES[name]
    records = repo.export(exactly(language["project"]))
    symbols = {r["id"]: f"{r['kind']}: {r['signature']}" for r in records if r["type"] == "symbol"}
    assert {key: symbols.get(key) for key in language["symbols"]} == language["symbols"]
    calls = [r for r in records if (r.get("kind"), r.get("confidence")) == ("calls", "resolved")]
    pairs = (" -> ".join(r[end].rpartition("/")[2] for end in ("from", "to")) for r in calls)
    assert sorted(pairs) == sorted(language["calls"])
    findings = repo.report("check", "--since", first(repo))["findings"]
    assert [[f["rule"], f["path"]] for f in findings] == language.get("findings_if_new", [])


def first(repo):
    """An empty commit beneath the project, so that all of it is judged as new."""
    empty = repo.git(
        "commit-tree", "-m", "Empty", repo.git("hash-object", "-t", "tree", os.devnull)
    )
    repo.git("reset", "-q", "--soft", empty)
    return empty


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", LANGUAGES)
@pytest.mark.thorough
def test_lazy_and_full_agree_on_careless_edits(repo, name, seed):
    project, chance = LANGUAGES[name]["project"], random.Random(seed)
    repo.commit(exactly(project))
    for _ in range(25):
        files = mutated(project, chance)
        repo.write(exactly(files))
        with Workspace(repo.path) as workspace:
            comparison = compare(workspace.repository, Request())
            lazy, full = (audit(workspace, comparison, lazy=way).report for way in (True, False))
        assert lazy == full, json.dumps(files, indent=1)
        repo.git("stash", "-qu")


@pytest.mark.parametrize("name", LANGUAGES)
def test_deep_minified_and_malformed_files_cause_no_error(repo, name):
    language = LANGUAGES[name]
    project, (path, start, end) = language["project"], language["expression"]
    stem, _, ending = path.rpartition(".")
    shapes = [
        "(" * 3000 + "1" + ")" * 3000,
        "(1 + " * 3000 + "1" + ")" * 3000,
        "1" + " + 1" * 20_000,
    ]
    files = {
        f"{stem}{n}.{ending}": f"{start}{shape}{end}".replace("NAME", f"N{n}")
        for n, shape in enumerate(shapes)
    }
    files |= dict.fromkeys(language["manifests"], "{<[\0 oops")
    report = repo.audit(exactly(project), exactly(files))
    assert report["verdict"] != "broken", report["findings"]
