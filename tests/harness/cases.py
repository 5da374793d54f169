"""Worked examples: each is a small repository with its right result.

Each `cases/*.yaml` under `tests/` is a list of cases, which have an `id` and say `why`. Files map
a path to its text, or to null, which deletes it.

A case of imports has `files`, and in `imports` every edge as `[from, to, when]`.

A case of an audit has:

    base           the files on main
    earlier, head  the commits on the branch; `earlier` is optional
    branch         its name: `work`
    run            the command: `check --since main --head HEAD`
    verdict
    findings       every error and warning, as `[rule, path, line, message]`
    notes          some notes that must be there, in that form
    tolerated      rules whose findings may or may not be there
    criteria       the status of each criterion, by its id
    scope_checked

A language's `project.yaml` has `changes`, which are cases on its `project`. Each has `files`, where
`[old, new, ...]` edits a file; `findings`; and perhaps more `base` files and a `spec`.

Write a finding as `[rule, path]`, and let `python -m tests.harness.fill FILE` add the rest.
"""

import json
import shlex
from collections import Counter

import yaml

from gate import schemas
from tests.harness.repo import SPEC, spec

_IMPORT_KEYS = {"id", "why", "checked", "files", "imports"}
_AUDIT_KEYS = {"id", "why", "base", "earlier", "head", "branch", "run", "verdict"}
_AUDIT_KEYS |= {"findings", "notes", "tolerated", "criteria", "scope_checked"}


def read(file):
    content = yaml.load(file.read_bytes(), yaml.CSafeLoader)
    if isinstance(content, dict):
        content = [_from_change(content["project"], change) for change in content["changes"]]
    assert len({case["id"] for case in content}) == len(content), f"{file} repeats an id"
    return content


def _from_change(project, change):
    case = dict(change, base=project | change.get("base", {}))
    head = {path: _edited(case["base"].get(path), edit) for path, edit in case.pop("files").items()}
    if "spec" in case:
        head[SPEC] = spec(yaml.safe_dump(case.pop("spec")))
    return case | {"head": head, "why": case["id"], "verdict": case.get("verdict")}


def _edited(text, edit):
    if not isinstance(edit, list):
        return edit
    for old, new in zip(edit[::2], edit[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def play(repo, case):
    unknown = case.keys() - (_IMPORT_KEYS if "imports" in case else _AUDIT_KEYS)
    assert not unknown, "a misspelt key would assert nothing"
    if "imports" in case:
        assert sorted(_imports(repo, case)) == sorted(case["imports"]), case["why"]
        return
    report = audit(repo, case)
    for key, actual in listed(case, report).items():
        expected = case.get(key, [])
        assert pairs(actual) == pairs(expected), (case["why"], actual)
        advice = "to add or renew lines and messages, run `python -m tests.harness.fill FILE`"
        assert Counter(actual) == Counter(map(tuple, expected)), advice
    assert case["verdict"] in (report["verdict"], None)
    if "criteria" in case:
        assert {row["id"]: row["status"] for row in report["criteria"]} == case["criteria"]
    if "scope_checked" in case:
        assert report["scope_checked"] == case["scope_checked"]
    assert schemas.faults("report", report) == []


def _imports(repo, case):
    repo.load(("main", case["files"]))
    done = repo.gate("export")
    assert done.returncode == 0, done.stderr
    records = map(json.loads, done.stdout.splitlines())
    return [[r["from"], r["to"], r["when"]] for r in records if r.get("kind") == "imports"]


def audit(repo, case):
    steps = [case[step] for step in ("earlier", "head") if step in case]
    repo.load(("main", case["base"]), *((case.get("branch", "work"), files) for files in steps))
    return repo.report(*shlex.split(case.get("run", "check --since main --head HEAD")))


def listed(case, report):
    """The rows of a report that the case's `findings` and `notes` answer for."""
    rows, named_notes = {"findings": [], "notes": []}, pairs(case.get("notes", []))
    for finding in report["findings"]:
        row = (finding["rule"], finding["path"], finding["line"], finding["message"])
        if finding["rule"] in case.get("tolerated", []):
            continue
        if finding["severity"] != "note":
            rows["findings"].append(row)
        elif row[:2] in named_notes:
            rows["notes"].append(row)
    return rows


def pairs(rows):
    return {(rule, path) for rule, path, *_ in rows}
