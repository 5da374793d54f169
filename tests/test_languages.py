"""The languages with declared types. Each file in `languages/` holds a project, and changes to it.

`calls` lists every resolved call in the project, and `symbols` some of its symbols. Each of
`changes` has `files`, where `[old, new]` edits a file and null deletes it; perhaps a `spec`; and
every error and warning that it must give, as `findings`.
"""

import json
import os
import random
import re

import pytest
import yaml

from gate.audit.comparison import Request, compare
from gate.audit.pipeline import audit
from gate.audit.workspace import Workspace
from tests.support import ROOT, SPEC, blocking, spec

LANGUAGES = {
    file.stem: yaml.safe_load(file.read_bytes())
    for file in sorted((ROOT / "tests" / "languages").glob("*.yaml"))
}
CHANGES = [(name, change) for name, language in LANGUAGES.items() for change in language["changes"]]
SEEDS = range(int(os.environ.get("GATE_TEST_SEEDS", "1")))


def exactly(files):
    return {path: text if text is None else text.encode() for path, text in files.items()}


def edited(text, edit):
    if not isinstance(edit, list):
        return edit
    for old, new in zip(edit[::2], edit[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize("name", LANGUAGES)
def test_the_graph(repo, name):
    language = LANGUAGES[name]
    records = repo.export(exactly(language["project"]))
    symbols = {r["id"]: f"{r['kind']}: {r['signature']}" for r in records if r["type"] == "symbol"}
    assert {key: symbols.get(key) for key in language["symbols"]} == language["symbols"]
    calls = [r for r in records if (r.get("kind"), r.get("confidence")) == ("calls", "resolved")]
    pairs = (" -> ".join(r[end].rpartition("/")[2] for end in ("from", "to")) for r in calls)
    assert sorted(pairs) == sorted(language["calls"])
    assert repo.report("check", "--since", first(repo))["findings"] == []


def first(repo):
    """An empty commit beneath the project, so that all of it is judged as new."""
    empty = repo.git(
        "commit-tree", "-m", "Empty", repo.git("hash-object", "-t", "tree", os.devnull)
    )
    repo.git("reset", "-q", "--soft", empty)
    return empty


@pytest.mark.parametrize(("name", "change"), CHANGES, ids=[f"{n}-{c['id']}" for n, c in CHANGES])
def test_a_change(repo, name, change):
    project = LANGUAGES[name]["project"] | change.get("base", {})
    files = {path: edited(project.get(path), edit) for path, edit in change["files"].items()}
    files |= {SPEC: spec(yaml.safe_dump(change["spec"]))} if "spec" in change else {}
    report = repo.audit(exactly(project), exactly(files))
    assert blocking(report) == sorted(map(tuple, change.get("findings", []))), report["findings"]


def mutated(project, chance):
    """A careless edit: a word is changed, a line or a file goes, or a file moves."""
    path = chance.choice(sorted(project))
    text, how = project[path], chance.random()
    words = re.findall(r"\w+", text) or ["x"]
    if how < 0.55:
        other = chance.choice([*re.findall(r"\w+", "".join(project.values())), *["fresh"] * 300])
        return {path: re.sub(rf"\b{chance.choice(words)}\b", other, text)}
    if how < 0.85:
        lines = text.splitlines(keepends=True)
        return {path: text.replace(chance.choice(lines or [""]), "", 1)}
    folder = chance.choice(sorted(project)).rpartition("/")[0]
    return {path: None} | ({f"./{folder}/{path.rpartition('/')[2]}": text} if how < 0.93 else {})


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", LANGUAGES)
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
