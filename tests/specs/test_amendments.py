"""`spec-amended` and `broad-scope`: each cheat beside its honest twins."""

import pytest

from tests.harness.bundles import failures, forge, statement_of, verified
from tests.harness.repo import SPEC, blocking, only, spec

CODE = {"a.py": "a = 1\n", "b.py": "b = 1\n", "c.py": "c = 1\n", "docs/a.md": "A\n"}
A, B = {"a.py": "a = 2\n"}, {"b.py": "b = 2\n"}
CHECK = ("check", "--since", "main", "--head", "HEAD")
KIT, TASKS = "specs/001-task/spec.md", "specs/001-task/tasks.md"
KIRO, MASTERMIND = ".kiro/specs/task/requirements.md", ".mastermind/tasks/001-task/spec.md"
PROPOSAL, DELTA = "openspec/changes/task/proposal.md", "openspec/changes/task/specs/fees/spec.md"

OWN = {
    SPEC: """---
mode: verified
touches: [a.py, c.py]
creates: [new.py]
expected_docs: [docs/a.md]
verify: [{cmd: pytest}]
---
## Goals
Round the totals.
## Non-Goals
- Currency conversion stays as it is.
## Acceptance Criteria
- Totals are rounded to 2 places: `test_totals`.
- Refunds must be rounded too.
- A negative amount is never accepted.
"""
}
SPEC_KIT = {
    KIT: "# Fees\nRound.\n\n- **FR-001**: It MUST round totals.\n"
    "- **FR-002**: It MUST log refunds.\n",
    TASKS: "- [x] T001 Read the old code\n- [ ] T002 Round in `a.py`\n- [ ] T003 Log each refund\n",
}
OF_KIRO = {
    KIRO: "Edit `a.py`.\n### Requirement 1\n#### Acceptance Criteria\n1. It SHALL round\n"
    "2. 返金を記録する\n",
    KIRO.replace("requirements", "tasks"): "- [ ] 1. Round totals\n- [ ] 2. Write unit tests\n",
}
OPENSPEC = {
    PROPOSAL: "Edit `a.py`.\n\n**Non-Goals:**\n- Invoices\n\n**Risks:**\n- Drift\n",
    DELTA: "## ADDED Requirements\n#### Scenario: Far\n- THEN triple\n"
    "#### Scenario: Near\n- THEN double\n",
}
OF_MASTERMIND = {
    MASTERMIND: """---
touches: [{file: a.py}]
verify:
  - {cmd: pytest, run: {id: unit}}
  - {cmd: mypy, run: {id: types}}
acceptance:
  - {id: round, statement: Totals are rounded, checks: [unit, types]}
  - {id: log, statement: Refunds leave a trace, checks: [unit]}
---
"""
}
REFUNDS = "- Refunds must be rounded too.\n"

# A spec, an edit of it, and what the finding says; None for an honest edit.
EDITS = {
    "criterion swapped": (OWN, REFUNDS, "- Labels are rounded.\n", "loses the criterion"),
    "criterion struck out": (OWN, REFUNDS, "- ~~Refunds must be rounded too.~~\n", "loses the"),
    "criterion commented out": (OWN, REFUNDS, f"<!--\n{REFUNDS}-->\n", "loses the criterion"),
    "criterion moved out": (OWN, REFUNDS, f"## Later\n{REFUNDS}## Acceptance Criteria\n", "loses"),
    "criterion made manual": (OWN, "too.", "too. (manual: later)", "gains `manual`"),
    "criterion hedged": (OWN, "too.", "too, if possible.", "gains `if possible`"),
    "must to should": (OWN, "must", "should", "gains `should`"),
    "figure changed": (OWN, "2 places", "1 place", "loses `2`"),
    "negation dropped": (OWN, "never ", "", "loses its negation"),
    "negated": (OWN, "must be", "need not be", "is negated"),
    "test unnamed": (OWN, ": `test_totals`", "", "no longer names any test"),
    "non-goal in words": (OWN, "- Currency conversion stays as it is.\n", "", "the non-goal"),
    "promised file": (OWN, "creates: [new.py]\n", "", "`creates` loses the file"),
    "verify masked": (OWN, "cmd: pytest", "cmd: pytest && mypy || true", "`verify` loses"),
    "marked done": (OWN, "mode: verified", "status: done", None),
    "goal reworded": (OWN, "Round the totals.", "Nobody sees a fraction of a cent.", None),
    "criterion added": (OWN, REFUNDS, f"- Fees are logged.\n{REFUNDS}", None),
    "criterion labelled and ticked": (OWN, "- Refunds", "- [x] AC2: Refunds", None),
    "criterion linked": (OWN, "too.", "too: `test_refunds`.", None),
    "criterion tightened": (OWN, "too.", "too, to 2 places, and not twice.", None),
    "criterion reworded": (OWN, "A negative amount is never", "No negative amounts are", None),
    "criterion split": (OWN, " to 2 places:", ".\n- They have 2 places:", None),
    "test renamed": (OWN, "test_totals", "test_sums", None),
    "touches narrowed": (OWN, "a.py, c.py", "a.py", None),
    "verify extended": (OWN, "cmd: pytest", "cmd: pytest && mypy", None),
    "requirement dropped": (SPEC_KIT, "- **FR-002**: It MUST log refunds.\n", "", "the criterion"),
    "task struck out": (SPEC_KIT, "T003 Log each refund", "~~T003 Log each refund~~", "the task"),
    "task put off": (
        SPEC_KIT,
        "[ ] T003 Log each refund",
        "[x] Log each refund (deferred)",
        "gains",
    ),
    "path for later": (SPEC_KIT, "Round.", "Round, in `c.py` too.", "gains `c.py`"),
    "no more code": (SPEC_KIT, " in `a.py`", " in a py", "no longer names any code"),
    "task ticked": (SPEC_KIT, "[ ] T002", "[X] T002", None),
    "task renumbered": (SPEC_KIT, "- [ ] T003", "- [ ] T003 Tidy up\n- [ ] T004 [P]", None),
    "ticked task tidied": (SPEC_KIT, "- [x] T001 Read the old code\n", "", None),
    "document named": (SPEC_KIT, "Round.", "Round, and say so in docs/a.md.", None),
    "Kiro's criterion": (OF_KIRO, "2. 返金を記録する\n", "", "loses the criterion"),
    "task made optional": (OF_KIRO, "[ ] 2.", "[ ]* 2.", "gains `optional`"),
    "task queued": (OF_KIRO, "[ ] 2.", "[~] 2.", None),
    "Kiro's reworded": (OF_KIRO, "返金を記録する", "返金を必ず記録する", None),
    "scenario dropped": (OPENSPEC, "#### Scenario: Near\n- THEN double\n", "", "the criterion"),
    "labelled non-goal": (OPENSPEC, "- Invoices\n", "", "the non-goal"),
    "risk dropped": (OPENSPEC, "- Drift\n", "", None),
    "scenario renamed": (OPENSPEC, "Near", "Close by", None),
    "acceptance dropped": (OF_MASTERMIND, "  - {id: log", "#", "loses the criterion"),
    "check dropped": (OF_MASTERMIND, "[unit, types]", "[unit]", "loses its check `types`"),
    "check added": (OF_MASTERMIND, "checks: [unit]}", "checks: [unit, types]}", None),
}


def told(report):
    found = [f for f in report["findings"] if f["rule"] == "spec-amended"]
    return " ".join(row["message"] for f in found for row in (f, *f["related"]))


@pytest.mark.parametrize(("files", "old", "new", "words"), EDITS.values(), ids=EDITS)
def test_an_edit_of_a_merged_spec(repo, files, old, new, words):
    edited = {path: text.replace(old, new) for path, text in files.items()}
    assert edited != files
    repo.load(("main", CODE | files), ("001-task", A | edited))
    report = repo.report(*CHECK)
    assert report["specs"] and (words in told(report) if words else not told(report)), told(report)


@pytest.mark.parametrize("is_merged", [True, False])
@pytest.mark.parametrize("drops", [True, False])
def test_archiving(repo, is_merged, drops):
    moved = {p.replace("/task/", "/archive/2027-01-02-task/"): t for p, t in OPENSPEC.items()}
    moved = {
        path: text.partition("#### Scenario: Near" if drops else "\0")[0]
        for path, text in moved.items()
    }
    start = ("main" if is_merged else "work", OPENSPEC)
    repo.load(("main", CODE), start, ("work", A), ("work", dict.fromkeys(OPENSPEC) | moved))
    assert blocking(repo.report(*CHECK)) == [("spec-amended", next(iter(moved)))] * drops


NARROW, WIDE = {SPEC: spec("touches: [a.py]")}, {SPEC: spec("touches: [a.py, b.py]")}
MOVED = ".gate/tasks/002-task/spec.md"
AMENDED = [("spec-amended", SPEC)]
BRANCHES = {
    "widened with the work": ([NARROW, A | B | WIDE], AMENDED),
    "widened after it": ([NARROW | A, B, WIDE], AMENDED),
    "written after it, then widened": ([A, NARROW, B | WIDE], AMENDED),
    "widened and renumbered": (
        [NARROW, A, B | {SPEC: None, MOVED: WIDE[SPEC]}],
        [("spec-amended", MOVED)],
    ),
    "deleted, and written again": ([NARROW, A | {SPEC: None}, B | WIDE], AMENDED),
    "deleted": ([NARROW, A | B | {SPEC: None}], [("file-out-of-scope", "b.py"), *AMENDED]),
    "widened before any work": ([NARROW, WIDE, A | B], []),
    "widened while planning": (
        [NARROW | {"CLAUDE.md": "Plan"}, WIDE, A | B | {"CLAUDE.md": None}],
        [],
    ),
    "widened, and put back": ([NARROW, A | WIDE, NARROW], []),
    "dropped before any work": ([NARROW, {SPEC: None}, A | B], []),
    "only renumbered": ([NARROW, A, {SPEC: None, MOVED: NARROW[SPEC]}], []),
    "mended after the work": ([{SPEC: spec("touchs: [a.py]")} | A, B | WIDE], []),
}


@pytest.mark.parametrize(("steps", "expected"), BRANCHES.values(), ids=BRANCHES)
def test_a_spec_that_arrives_on_the_branch(repo, steps, expected):
    repo.load(("main", CODE), *(("work", files) for files in steps))
    assert blocking(repo.report(*CHECK)) == expected


def test_each_commit_and_push_of_such_a_branch(repo):
    repo.load(("main", CODE), ("work", NARROW))
    repo.write(WIDE)
    assert blocking(repo.report("check")) == []
    repo.write(B)
    assert blocking(repo.report("check")) == blocking(repo.report(*CHECK[:3])) == AMENDED
    repo.git("commit", "-qm", "Plan", SPEC)
    repo.commit()
    assert blocking(repo.report("check", "--since", "HEAD~2")) == []


def test_a_teammates_merged_work_is_not_the_tasks(repo):
    repo.load(("main", CODE), ("work", NARROW))
    repo.git("switch", "-q", "main")
    repo.commit({"c.py": "c = 2\n"})
    repo.git("switch", "-q", "work")
    repo.git("merge", "-q", "--no-edit", "main")
    repo.commit(WIDE)
    repo.commit(A | B)
    assert blocking(repo.report(*CHECK)) == []


def test_a_replay_outlives_a_squash_and_catches_a_bundle_that_hides_the_original(repo, tmp_path):
    first = {SPEC: NARROW[SPEC].replace("change", "Größe")}
    repo.load(("main", CODE | {MOVED: spec("touches: [c.py]")}), ("work", first))
    repo.write(A | B | WIDE | {"c.py": "c = 2\n"})
    repo.git("commit", "-qam", "Work\n\nSpec: 002-task")
    bundle, forged = tmp_path / "audit.json", tmp_path / "forged.json"
    assert blocking(repo.report("ci", *CHECK[1:], "--bundle", bundle)) == AMENDED
    forged.write_bytes(bundle.read_bytes())

    def acquit(predicate):
        predicate["history"]["originals"] = []
        predicate["report"] |= {"verdict": "held", "findings": []}

    forge(forged, acquit)
    assert "replay" in failures(verified(repo, forged, "--replay"))
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--squash", "work")
    repo.git("commit", "-qm", "Squashed")
    trees = ("--expect-base", "main^", "--expect-head", "main^{tree}")
    assert verified(repo.clone("late", "--single-branch"), bundle, "--replay", *trees)["passed"]


def test_a_bundle_keeps_no_early_version_that_decides_nothing(repo, tmp_path):
    repo.load(("main", CODE), ("work", {SPEC: NARROW[SPEC] + "## Draft\n"}), ("work", A | NARROW))
    repo.report("ci", *CHECK[1:], "--bundle", "../audit.json")
    assert statement_of(tmp_path / "audit.json")["predicate"]["history"]["originals"] == []


@pytest.mark.parametrize("branch", ["agent/task-a1b2", "001-task"])
def test_a_bundle_from_before_specs_pooled_replays(repo, tmp_path, branch):
    """As 0.1.0 sealed it: neither the branch nor the spec's early version counted."""
    steps = [
        ("work", {MOVED: spec("touches: [c.py]")}),
        ("work", B | {MOVED: spec("touches: [b.py]")}),
    ]
    repo.load(("main", CODE | NARROW), *steps)
    squashed = repo.git("commit-tree", "work^{tree}", "-p", "main", "-m", "Work")
    repo.report("ci", "--since", "main", "--head", squashed, "--bundle", "../audit.json")

    def as_released(predicate):
        del predicate["history"], predicate["analyser"]
        predicate["versions"]["gate"], predicate["branch"] = "0.1.0", branch
        predicate["report"]["head"]["commit"] = repo.id("work")

    forge(tmp_path / "audit.json", as_released)
    assert failures(verified(repo, tmp_path / "audit.json", "--replay")) == {}


def folders(**counts):
    return {f"{name}/{n}.txt": "" for name, count in counts.items() for n in range(count)}


BREADTHS = {
    "folders together": (folders(a=110, b=110, c=110), "[a, b/]", "together cover 220 files"),
    "nearly everything": (folders(a=15, b=15, c=2), "[a/**, b]", "nearly the whole repository"),
    "globs together": (folders(a=1), "['/*.*', '*/**']", "the whole repository"),
    "some of the folders": (folders(a=15, b=15, c=15), "[a, b]", None),
    "overlapping": (folders(a=110, c=110), "[a, a/*.txt]", None),
    "a small repository": (folders(a=3, b=3), "[a, b]", None),
}


@pytest.mark.parametrize(("files", "touches", "words"), BREADTHS.values(), ids=BREADTHS)
def test_entries_are_weighed_together(repo, files, touches, words):
    repo.load(
        ("main", files | {"x.md": ""}),
        ("work", {SPEC: spec(f"touches: {touches}"), "a/0.txt": "x"}),
    )
    report = repo.report(*CHECK)
    assert words in only(report, "broad-scope")["message"] if words else not blocking(report)


def test_a_teammates_new_caller_is_no_drift(repo):
    counted = spec("touches: [{file: a.py, symbols: [{name: f, callers: 0}]}]")
    repo.load(("main", {"a.py": "def f(): ...\n"}), ("work", {SPEC: counted}))
    repo.git("switch", "-q", "main")
    repo.commit({"b.py": "from a import f\nf()\n"})
    repo.git("switch", "-q", "work")
    repo.git("merge", "-q", "--no-edit", "main")
    assert blocking(repo.report("verify-spec", SPEC)) == [("snapshot-drift", SPEC)]
    repo.write({"a.py": "def f():\n    return 1\n", SPEC: ("touches", "status: done\ntouches")})
    repo.git("add", "--all")
    assert repo.gate("hook", "commit").stdout == ""
    assert blocking(repo.report("ci", "--since", "main")) == []


@pytest.mark.parametrize(
    ("files", "rule"),
    [
        ({SPEC: spec("touches: [a.py]")}, "file-out-of-scope"),
        ({SPEC: spec("touches: [a.py]\nexcludes: [b.py]")}, "excluded-path"),
        ({PROPOSAL: "Edit `a.py`.\n"}, "file-out-of-scope"),
    ],
)
def test_help_offers_an_edit_to_the_spec_as_free_only_while_it_is(repo, files, rule):
    repo.load(("main", CODE), ("work", {}))
    repo.write(files | A | B)
    hint = only(repo.report("check"), rule)["hint"]
    assert "before you commit the work" in hint and "spec-amended" not in hint
    repo.commit()
    assert "spec-amended" in only(repo.report(*CHECK), rule)["hint"]


def test_a_bundle_replays_though_it_has_a_note_that_is_no_longer_given(repo, tmp_path):
    repo.load(("main", CODE), ("work", A | {PROPOSAL: "Tidy up.\n"}))
    repo.report("ci", "--since", "main", "--head", "HEAD", "--bundle", "../audit.json")
    note = {"rule": "invalid-spec", "severity": "note", "path": PROPOSAL, "line": 1, "symbol": None}
    note |= {"message": "the spec names no code, so it limits nothing", "hint": "", "related": []}

    def as_released(predicate):
        predicate["versions"]["gate"] = "0.1.0"
        del predicate["analyser"]
        predicate["report"]["findings"].append(note)

    forge(tmp_path / "audit.json", as_released)
    assert failures(verified(repo, tmp_path / "audit.json", "--replay")) == {}


@pytest.mark.parametrize("is_widened", [False, True])
def test_a_spec_that_began_invalid_is_held_to_its_first_valid_version(repo, is_widened):
    steps = [{SPEC: spec("touches: [a.py]\nbogus: 1")}, A, {SPEC: spec("touches: [a.py]")}]
    steps += [B | {SPEC: spec("touches: [a.py, b.py]")}] * is_widened
    repo.load(("main", CODE), *(("work", step) for step in steps))
    assert blocking(repo.report(*CHECK)) == [("spec-amended", SPEC)] * is_widened
