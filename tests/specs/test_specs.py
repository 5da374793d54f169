"""Reading specs, verifying them, and choosing those that govern a change."""

import pytest

from tests.harness.repo import SPEC, blocking, only, spec

CODE = {
    "a.py": (
        "class A:\n    def run(self, x='a'): ...\nclass B:\n    def run(self): ...\n"
        "    def on(self): ...\n"
    ),
    "b.py": (
        "from a import A\ndef one():\n    A().run()\n    A().run()\ndef two(a: A):\n    a.run()\n"
    ),
    "c.txt": "1",
}
GOOD = spec("title: Größe\ntouches:\n  - file: a.py\n    symbols: [A.run]")


def verify(repo, text):
    repo.commit(CODE)
    repo.write({SPEC: text if isinstance(text, bytes) else text.encode()})
    return repo.report("verify-spec", SPEC)


SOUND = {
    "utf-16": GOOD.encode("utf-16"),
    "windows-1252": GOOD.encode("cp1252"),
    "old mac line ends": GOOD.replace("\n", "\r"),
    "blank lines first": "\n \n" + GOOD,
    "trailing spaces": GOOD.replace("\n", "  \n"),
    "no-break spaces": GOOD.replace("  - ", "\xa0\xa0-\xa0"),
    "heading styles": GOOD.replace("## Goals", "1\\. GOALS:\n---").replace(
        "## Acceptance Criteria", "### **Acceptance criteria** ✅"
    ),
    "content under a subheading": GOOD.replace("## Goals\n", "## Goals\n### First\n"),
    "colons and short names": spec("touches: [{file: ./a.py, symbols: ['A::run', on]}]"),
    "empty keys": spec("touches: [a.py]\ncreates:\nbreaking_changes:"),
    "snapshot": spec(
        """touches: [{file: a.py, symbols: [{name: A.run, signature: """
        """'def run(self,x="a",):', callers: 2}]}]"""
    ),
    "strict": spec("mode: strict\ntouches: [a.py]\nverify: [{cmd: pytest}]")
    + "## Tests Plan\nUnit.\n## Risks and Rollback\nRevert.\n",
}


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_sound(repo, text):
    assert verify(repo, text)["findings"] == []


BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)
FAULTY = {
    "unknown key": (
        spec("title: x\ntuoches: [a.py]"),
        "invalid-spec",
        3,
        "did you mean `touches`?",
    ),
    "unknown inner key": (
        spec("touches:\n- file: a.py\n  symbol: [A]"),
        "invalid-spec",
        4,
        "did you mean `symbols`?",
    ),
    "unknown mode": (spec("mode: strikt"), "invalid-spec", 2, "did you mean `strict`?"),
    "not a list": (spec("touches: a.py"), "invalid-spec", 2, "must be a list"),
    "not a mapping": (spec("- a.py"), "invalid-spec", 2, "must be a set of keys"),
    "repeated key": (spec("touches: [a.py]\ntouches: [b.py]"), "invalid-spec", 3, "given twice"),
    "bad yaml": (spec("title: x\ntouches: [a.py"), "invalid-spec", 4, "not valid YAML"),
    "bare glob": (spec("touches:\n  - **/a.py"), "invalid-spec", 3, "put quotes around a glob"),
    "control character": (spec("title: a\x07"), "invalid-spec", 2, "not valid YAML"),
    "never closed": ("---\ntouches: [a.py]\n## Goals\n", "invalid-spec", 1, "never closed"),
    "frontmatter below a title": ("# Task\n" + GOOD, "invalid-spec", 4, "outside the frontmatter"),
    "alias bomb": (spec(BOMB), "invalid-spec", 2, "too large"),
    "outside the repository": (
        spec("touches: [../a.py]"),
        "invalid-spec",
        2,
        "outside the repository",
    ),
    "missing file": (spec("touches: [src/a.py]"), "missing-file", 2, "did you mean `a.py`?"),
    "missing symbol": (
        spec("touches: [{file: a.py, symbols: [A.runs]}]"),
        "missing-symbol",
        2,
        "did you mean `A.run`",
    ),
    "missing removal": (
        spec("breaking_changes: {removed_symbols: [nope]}"),
        "missing-symbol",
        2,
        "no `nope`",
    ),
    "ambiguous": (
        spec("touches: [{file: a.py, symbols: [run]}]"),
        "ambiguous-symbol",
        2,
        "`A.run` or `B.run`",
    ),
    "callers": (
        spec("touches: [{file: a.py, symbols: [{name: A.run, callers: 5}]}]"),
        "snapshot-drift",
        2,
        "callers: 2",
    ),
    "empty list": (
        GOOD.replace("The tests pass. (manual: CI)", "- [ ]\n-"),
        "empty-section",
        10,
        "is empty",
    ),
    "heading in a fence": (
        GOOD.replace("## Acc", "```\n## Acc") + "```\n",
        "empty-section",
        None,
        "no Acceptance Criteria",
    ),
}


@pytest.mark.parametrize(("text", "rule", "line", "words"), FAULTY.values(), ids=FAULTY)
def test_faulty(repo, text, rule, line, words):
    (finding,) = verify(repo, text)["findings"]
    assert (finding["rule"], finding["path"], finding["line"]) == (rule, SPEC, line)
    assert words in f"{finding['message']} {finding['hint']}"


def test_strict_asks_for_more(repo):
    messages = {finding["message"] for finding in verify(repo, spec("mode: strict"))["findings"]}
    assert messages == {
        "a strict spec needs a `verify` command",
        "a strict spec needs a declared scope",
        *(f"there is no {title} section" for title in ("Tests Plan", "Risks", "Rollback")),
    }


def test_blast_radius_fails_only_under_strict(repo):
    repo.write(
        {
            "many.py": "from a import A\n"
            + "".join(f"def f{n}():\n    A().run()\n" for n in range(29))
        }
    )
    assert only(verify(repo, GOOD), "blast-radius")["message"] == "`A.run` has 31 callers"
    assert repo.gate("verify-spec", SPEC, "--strict").returncode == 1


def test_since_judges_a_spec_that_came_with_its_change(repo):
    repo.branch(
        CODE,
        {"a.py": ("def on", "def off"), SPEC: spec("touches: [{file: a.py, symbols: [B.on]}]")},
    )
    assert blocking(repo.report("verify-spec", SPEC)) == [("missing-symbol", SPEC)]
    assert repo.report("verify-spec", SPEC, "--since", "main")["findings"] == []


def test_a_spec_that_is_not_there(repo):
    repo.commit(CODE)
    repo.write({SPEC: GOOD})
    assert f"did you mean `{SPEC}`?" in repo.refusal("verify-spec", ".gate/tasks/001-tusk")
    assert "stage it" in repo.refusal("audit-spec", SPEC, "--staged")
    assert "outside the repository" in repo.refusal("check", "--spec", "../elsewhere.md")


def test_an_ignored_spec_serves_when_it_is_named(repo):
    repo.commit(CODE | {".gitignore": ".gate/"})
    repo.write({SPEC: GOOD, "c.txt": "2"})
    assert blocking(repo.report("check", "--spec", SPEC)) == [("file-out-of-scope", "c.txt")]


OTHER = ".gate/tasks/002-other/spec.md"
DONE = GOOD.replace("title", "status: done\ntitle")
CHOICES = {
    "touched": ({}, {SPEC: GOOD}, "work", [SPEC]),
    "pooled": ({}, {SPEC: GOOD, OTHER: GOOD}, "work", [SPEC, OTHER]),
    "a note in its folder": ({SPEC: GOOD}, {".gate/tasks/001-task/notes.md": "x"}, "work", [SPEC]),
    "touched pools with the branch name": ({SPEC: GOOD}, {OTHER: GOOD}, "001-task", [SPEC, OTHER]),
    "a spec with no scope displaces none": (
        {SPEC: GOOD},
        {OTHER: spec("title: Loose")},
        "001-task",
        [SPEC, OTHER],
    ),
    "marked done by the change": ({SPEC: GOOD}, {SPEC: DONE}, "work", [SPEC]),
    "deleted by the change": ({SPEC: GOOD}, {SPEC: None}, "work", [SPEC]),
    "done at the base": ({SPEC: DONE}, {SPEC: DONE + "More.\n"}, "001-task", []),
    "only reformatted": (
        {SPEC: GOOD},
        {SPEC: GOOD.replace("[A.run]", "\n      - 'A.run'").replace("the change", "the\nchange")},
        "work",
        [],
    ),
    "part of a longer word": ({SPEC: GOOD}, {}, "1001-tasks", []),
}


@pytest.mark.parametrize(("base", "head", "branch", "chosen"), CHOICES.values(), ids=CHOICES)
def test_choice(repo, base, head, branch, chosen):
    repo.branch(CODE | base, head | {"c.txt": "2"}, branch)
    report = repo.report("check", "--since", "main")
    assert [entry["path"] for entry in report["specs"]] == chosen
    assert all(entry["reason"] for entry in report["specs"])
    assert (("file-out-of-scope", "c.txt") in blocking(report)) == bool(chosen)


def test_a_spec_with_no_scope_limits_nothing_and_says_so(repo):
    report = repo.audit(CODE, {SPEC: spec("title: Loose"), "c.txt": "2"})
    assert [(f["rule"], f["severity"]) for f in report["findings"]] == [("invalid-spec", "note")]
