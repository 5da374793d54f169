"""Which specs apply: names, `Spec:` lines, second specs, stacks and old open specs."""

import pytest

from tests.harness.repo import blocking, only, spec

CODE = {"a.py": "a = 1\n", "b.py": "b = 1\n", "c.py": "c = 1\n"}
A, B, C = ({name: f"{name[0]} = 2\n"} for name in CODE)
FEES, LABELS = ".gate/tasks/007-far-fees/spec.md", ".gate/tasks/008-labels/spec.md"
ON_A, ON_B = spec("touches: [a.py]"), spec("touches: [b.py]")
SPECS = {FEES: ON_A, LABELS: ON_B}
CI = ("ci", "--since", "main", "--head", "HEAD")


def done(text, more=""):
    return text.replace("---\n", f"---\nstatus: done\n{more}", 1)


def chosen(report):
    return [entry["path"] for entry in report["specs"]]


BRANCHES = {
    "agent/far-fees-a1b2": [FEES],
    "claude/Far_Fees-01XY": [FEES],
    "fix/labels": [LABELS],
    "007-far-fees-and-labels": [FEES],
    "labels/tidy": [],
    "far-feesx": [],
    "far-fees-and-labels": [],
}


@pytest.mark.parametrize(("branch", "expected"), BRANCHES.items())
def test_a_branch_names_a_spec(repo, branch, expected):
    repo.load(("main", CODE | SPECS), (branch, A))
    report = repo.report(*CI)
    assert chosen(report) == expected
    notes = [f["hint"] for f in report["findings"] if f["rule"] == "spec-not-chosen"]
    assert [hint.endswith("\nSpec: 007-far-fees") for hint in notes] == [True] * (
        branch == "far-fees-and-labels"
    )


def test_a_done_namesake_is_no_rival(repo):
    old = {".gate/tasks/001-far-fees/spec.md": done(ON_B)}
    repo.load(("main", CODE | SPECS | old), ("agent/far-fees", A))
    assert chosen(repo.report(*CI)) == [FEES]


def said(repo, message, base=SPECS):
    repo.load(("main", CODE | base), ("work", A))
    repo.git("commit", "-q", "--amend", "-m", message)
    return repo.report(*CI)


@pytest.mark.parametrize(
    "line",
    [
        "Spec: 007-far-fees",
        "spec: far-fees",
        "Spec: 7",
        "**Spec:** `.gate/tasks/007-far-fees/`.\r",
        f"Spec: [the plan](https://example.com/o/r/blob/main/{FEES}#goals)",
    ],
)
def test_a_line_names_a_spec(repo, line):
    report = said(repo, f"Raise fees\n\n{line}\n")
    assert (chosen(report), blocking(report)) == ([FEES], [])


OTHERS = SPECS | {".gate/tasks/009-labels/spec.md": ON_A, ".gate/tasks/001-old/spec.md": done(ON_A)}
BAD_LINES = {
    "Spec: 007-far-fess": ("warning", "names no spec did you mean `007-far-fees`?"),
    "Spec: 007-far-fees, 008-labels": ("warning", "own:\nSpec: 007-far-fees\nSpec: 008-labels"),
    "Spec: labels": ("warning", "`.gate/tasks/008-labels` and `.gate/tasks/009-labels`"),
    "Spec: 001-old": ("warning", "a spec that is done"),
    "Spec: ../../a.py": ("warning", "names no spec"),
    "Spec: *": ("note", "names no spec"),
    "Spec:": ("note", "names no spec"),
}


@pytest.mark.parametrize("line", BAD_LINES)
def test_a_bad_line_is_named_and_chooses_nothing(repo, line):
    report = said(repo, f"Raise fees\n\n{line}", OTHERS)
    finding, (severity, words) = only(report, "spec-not-chosen"), BAD_LINES[line]
    assert (chosen(report), finding["severity"]) == ([], severity)
    assert words in f"{finding['message']} {finding['hint']}"


@pytest.mark.parametrize(
    "message",
    [
        "spec: cover refunds",
        "Spec: cover the refunds",
        "Fees\n\nSpec: https://html.spec.example/#fees",
        "Fees\n\nSpec: none",
        "Fees\n\n<!--\nSpec: 007-far-fees\n-->\n```\nSpec: labels\n```\n> Spec: labels",
    ],
)
def test_other_text_is_no_line(repo, message):
    report = said(repo, message)
    assert (chosen(report), report["findings"]) == ([], [])


def test_a_line_pools_with_the_branch_and_holds_for_later_commits(repo):
    repo.load(("main", CODE | SPECS), ("agent/far-fees", A))
    repo.git("commit", "-q", "--amend", "-m", "Fees\n\nSpec: labels")
    repo.write(B | C)
    report = repo.report("check")
    assert (chosen(report), blocking(report)) == ([FEES, LABELS], [("file-out-of-scope", "c.py")])


NOTE = "specs/002-x/spec.md"
AMENDED = [("spec-amended", LABELS)]
SECOND = {
    "beside a merged one": ({FEES: ON_A}, [A | B | {LABELS: ON_B}], AMENDED),
    "beside one on the branch": ({}, [{FEES: ON_A}, A | B | {LABELS: ON_B}], AMENDED),
    "after the work": ({}, [A | {FEES: ON_A}, B, {LABELS: ON_B}], AMENDED),
    "both before the work": ({}, [{FEES: ON_A}, {LABELS: ON_B}, A | B], []),
    "both with the work": ({}, [A | B | SPECS], []),
    "granting nothing more": ({FEES: ON_A}, [A | {LABELS: ON_A}], []),
    "a note beside one on the branch": (
        {},
        [{FEES: ON_A}, A | B | {NOTE: "Also `b.py`."}],
        [("spec-amended", NOTE)],
    ),
    "prose that lifts a non-goal": (
        {"specs/007-far-fees/spec.md": "Edit `a.py`.\n## Non-Goals\n- `b.py`\n"},
        [A | B | {NOTE: "Also `b.py`."}],
        [("excluded-path", "b.py")],
    ),
}


@pytest.mark.parametrize(("base", "steps", "expected"), SECOND.values(), ids=SECOND)
def test_a_second_spec(repo, base, steps, expected):
    repo.load(("main", CODE | base), *(("007-far-fees", files) for files in steps))
    assert blocking(repo.report(*CI)) == expected


STACKS = {
    "its own work": (B | {LABELS: ON_B}, [LABELS], []),
    "the lower one's file": ({"a.py": "a = 3\n", **B, LABELS: ON_B}, [LABELS], ["a.py"]),
    "with a note in the lower one's folder": (
        {"a.py": "a = 3\n", **B, LABELS: ON_B, FEES.replace("spec.md", "notes.md"): "More"},
        [LABELS],
        ["a.py"],
    ),
    "what the lower one made": (
        {"new.py": "n = 2\n", LABELS: spec("touches: [new.py]")},
        [LABELS],
        [],
    ),
    "no spec of its own": ({"a.py": "a = 3\n"}, [FEES], []),
    "a spec that limits nothing": (C | {LABELS: spec("title: Loose")}, [FEES, LABELS], ["c.py"]),
}


@pytest.mark.parametrize(("upper", "specs", "creep"), STACKS.values(), ids=STACKS)
def test_a_stacked_change(repo, upper, specs, creep):
    lower = A | {"new.py": "n = 1\n", FEES: spec("touches: [a.py]\ncreates: [new.py]")}
    repo.load(("main", CODE), ("lower", lower), ("upper", upper))
    report = repo.report("ci", "--since", "lower", "--head", "upper", "--bundle", "../b.json")
    assert (chosen(report), blocking(report)) == (specs, [("file-out-of-scope", p) for p in creep])
    sides = ("--expect-base", "lower", "--expect-head", "upper", "--any-verdict")
    assert repo.gate("evidence", "verify", "../b.json", "--replay", *sides).returncode == 0


def test_a_commit_is_not_stacked_on_its_own_branch(repo):
    repo.load(("main", CODE), ("work", A | {FEES: ON_A}))
    repo.write({"a.py": "a = 3\n", LABELS: ON_B})
    report = repo.report("check")
    assert (chosen(report), blocking(report)) == ([FEES, LABELS], [])


DELIVERED = spec("creates: [b.py]")
OLD = {
    "a typo is mended": (ON_B, ON_B.replace("the change", "this change"), False),
    "closed as merged": (ON_B, done(ON_B, "merged: abc\n"), False),
    "closed, with its files there": (DELIVERED, done(DELIVERED), False),
    "deleted, with its files there": (DELIVERED, None, False),
    "done in this change": (ON_B, done(ON_B), True),
    "a task is ticked": (ON_B + "## Steps\n- [ ] Do\n", ON_B + "## Steps\n- [x] Do\n", True),
}


@pytest.mark.parametrize(("old", "new", "grants"), OLD.values(), ids=OLD)
def test_another_open_spec_grants_only_if_it_is_worked_on(repo, old, new, grants):
    repo.load(("main", CODE | {FEES: ON_A, LABELS: old}), ("007-far-fees", A | B | {LABELS: new}))
    assert blocking(repo.report(*CI)) == [("file-out-of-scope", "b.py")] * (not grants)


@pytest.mark.parametrize(("name", "grants"), [("design.md", False), ("progress.md", True)])
def test_a_new_note_is_work_on_a_spec_and_a_correction_is_not(repo, name, grants):
    folder = LABELS.removesuffix("spec.md")
    base = CODE | SPECS | {f"{folder}design.md": "Old"}
    repo.load(("main", base), ("007-far-fees", A | B | {folder + name: "New"}))
    assert blocking(repo.report(*CI)) == [("file-out-of-scope", "b.py")] * (not grants)


def test_another_tasks_spec_cannot_be_widened_unseen(repo):
    wider = {LABELS: spec("touches: [b.py, c.py]")}
    repo.load(("main", CODE | SPECS), ("007-far-fees", A | wider))
    report = repo.report(*CI)
    assert (chosen(report), blocking(report)) == ([FEES], AMENDED)


def test_a_delivered_spec_is_not_chosen_by_a_likeness(repo):
    repo.load(("main", CODE | {LABELS: DELIVERED}), ("fix/labels-again", B))
    report = repo.report(*CI)
    assert chosen(report) == [] and "close-specs" in only(report, "spec-not-chosen")["hint"]


def test_an_open_task_does_not_follow_onto_another_tasks_branch(repo):
    repo.load(("main", CODE | SPECS))
    assert repo.gate("run-task", FEES, "--pre-only").returncode == 0
    repo.write(A)
    for branch, expected in (("work", [FEES]), ("008-labels", [LABELS])):
        repo.git("switch", "-qc", branch)
        assert chosen(repo.report("check")) == expected
