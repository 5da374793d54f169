"""A headline says which questions could not be asked."""

import json

import pytest

from gate.evidence import statement
from gate.reports import digest
from tests.harness.repo import SPEC, spec

BASE = {"a.py": "a = 1\n", "b.py": "b = 1\n"}
WORK = {"a.py": "a = 2\n"}
SCOPED = {SPEC: spec("touches: [a.py]")}
UNREAD = {"a.py": "def a(:\n"}
RANGE = ("--since", "main", "--head", "HEAD")


@pytest.mark.parametrize(
    "base, head, headline, checked",
    [
        ({}, {}, "held: nothing has changed", False),
        ({}, WORK, "held: scope not checked (no spec applies); 1 change in 1 file", False),
        ({}, WORK | SCOPED, "held: in scope; 0 of 1 criterion has a test, 1 is manual", True),
        (
            {},
            WORK | {SPEC: "---\ntouches: [a.py]\n---"},
            "criteria not checked (the spec has none)",
            True,
        ),
        ({}, {"b.py": "b = 2\n"} | SCOPED, "broken: 1 error; 1 out of scope; 0 of 1", True),
        ({}, SCOPED, "scope not checked (only specs have changed)", False),
        ({}, WORK | {SPEC: spec("title: T")}, "scope not checked (the spec names no files)", False),
        ({}, WORK | {SPEC: spec("touches: 3")}, "scope not checked (the spec is not valid)", False),
        ({}, {".gate.toml": "allow = []"}, "drift: 1 warning; scope not checked", False),
        ({}, UNREAD | SCOPED, "not fully checked (1 file could not be read); in scope", True),
        (
            {"gate.toml": 'severity.incomplete = "off"'},
            UNREAD,
            "held: breakage not fully checked (1 file could not be read); scope not checked",
            False,
        ),
        (
            {"a.ts": "export const a = 1;\n"},
            {"tsconfig.json": "{", "a.ts": "export const a = 2;\n"},
            "breakage not fully checked (1 file could not be read)",
            False,
        ),
    ],
)
def test_the_headline(repo, base, head, headline, checked):
    repo.load(("main", BASE | base), ("work", head))
    assert headline in repo.gate("check", *RANGE).stdout.splitlines()[-1]
    assert repo.report("check", *RANGE)["scope_checked"] is checked


def test_every_format_says_how_to_have_scope_checked(repo):
    repo.load(("main", BASE), ("work", WORK))
    shown = [
        repo.gate("check", *RANGE, "--format", name, "--bundle", f"../{name}.json").stdout
        for name in ("text", "json", "sarif", "github", "markdown", "html")
    ]
    shown.append(repo.gate("evidence", "show", "../text.json").stdout)
    repo.write({"b.py": "b = 2\n"})
    shown.append(json.loads(repo.gate("hook", "stop").stdout)["systemMessage"])
    repo.git("add", "b.py")
    shown.append(repo.gate("hook", "commit").stderr)
    for text in shown:
        assert "no spec applies" in text and "gate new-spec" in text, text


def test_a_hook_is_silent_when_every_question_was_asked(repo):
    repo.load(("main", BASE), ("work", SCOPED))
    repo.write(WORK)
    repo.git("add", "a.py")
    for name in ("commit", "stop"):
        done = repo.gate("hook", name)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_verifying_a_spec_claims_nothing_of_scope(repo):
    repo.load(("main", BASE | SCOPED))
    assert repo.gate("verify-spec", SPEC).stdout.endswith("held: no findings\n")


@pytest.mark.parametrize("head, is_unchecked", [(WORK, True), (WORK | SCOPED, False)])
def test_a_report_without_the_fields_is_shown_for_what_it_was(repo, head, is_unchecked):
    repo.load(("main", BASE), ("work", head))
    report = repo.report("check", *RANGE)
    del report["scope_checked"], report["unasked"]
    headline = digest.headline(statement.outcome({"report": report, "options": {"strict": False}}))
    assert ("scope not checked" in headline) == is_unchecked and "in scope" not in headline
