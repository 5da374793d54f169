"""The life of a task: `new-spec`, `run-task`, the executor's report and `--run-verify`."""

import base64
import json
import subprocess
import time

import pytest
import yaml

from gate.specs.frontmatter import with_key
from tests.harness.repo import ENVIRONMENT, GATE, SPEC, blocking, only, posix_only, spec

CODE = {
    "cart.py": """
        class Cart:
            def total(self, tax: float = 0) -> float:
                return 1 + tax
            def size(self):
                return 0
        def old(): ...
    """,
    "pay.py": """
        from cart import Cart
        def pay(cart: Cart):
            return cart.total()
        def old(): ...
    """,
}
WORK = {
    "cart.py": ("return 1 + tax", "return rounded(1 + tax)"),
    "money.py": "def rounded(x):\n    return round(x, 2)\n",
}
SCOPE = "touches: [{file: cart.py, symbols: [Cart.total]}]\ncreates: [money.py]\n"
FOLDER = SPEC.removesuffix("/spec.md")
REPORT = f"{FOLDER}/executor-report.md"
CREEP = {"pay.py": ("cart.total()", "cart.total() + 1")}


def work(repo):
    repo.write(WORK)
    repo.write({"cart.py": ("class Cart", "from money import rounded\nclass Cart")})


def text(repo, path):
    return (repo.path / path).read_text("utf-8")


def new_spec(repo, *arguments, **options):
    done = repo.gate("new-spec", *arguments, **options)
    assert done.returncode == 0, done.stderr
    path = done.stdout.strip()
    return path, yaml.safe_load(text(repo, path).split("---\n")[1])


def fill(repo, path):
    repo.write({path: text(repo, path).replace("TODO: ", "It says ")})


def begin(repo, more=""):
    repo.commit(CODE)
    repo.git("switch", "-qc", "work")
    repo.commit({SPEC: spec(f"title: Round totals\n{SCOPE}{more}")})
    return repo.gate("run-task", SPEC)


def test_a_new_spec_is_numbered_and_true_to_the_code(repo):
    repo.commit(CODE | {".gate/tasks/009-old/spec.md": spec("status: done")})
    path, front = new_spec(repo, "Größe: round #1", "--touch", "total", "--touch", "new.py")
    assert path == ".gate/tasks/010-größe-round-1/spec.md"
    snapshot = {
        "name": "Cart.total",
        "signature": "def total(self, tax: float = 0) -> float",
        "callers": 1,
    }
    assert front["title"] == "Größe: round #1"
    assert front["touches"] == [{"file": "cart.py", "symbols": [snapshot]}]
    assert front["creates"] == ["new.py"]
    assert blocking(repo.report("verify-spec", path)) == [("empty-section", path)]
    fill(repo, path)
    assert repo.report("verify-spec", path)["findings"] == []


def test_a_spec_begun_on_the_default_branch_suggests_one_of_its_own(repo):
    repo.commit(CODE)
    assert repo.gate("new-spec", "One").stderr.endswith("git switch -c 001-one\n")
    repo.git("switch", "-qc", "work")
    assert repo.gate("new-spec", "Two").stderr == ""


@pytest.mark.parametrize("default", ['"a"', "'a'", '"it\'s"', r'"\n"'])
def test_a_signature_with_quotes_is_recorded_as_it_is(repo, default):
    signature = f"def f(a={default})"
    repo.commit({"a.py": f"{signature}: ...\n"})
    path, front = new_spec(repo, "T", "--touch", "f")
    assert front["touches"][0]["symbols"][0]["signature"] == signature
    fill(repo, path)
    assert repo.report("verify-spec", path)["findings"] == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["T", "--touch", "old"], "pay.py::old"),
        (["T", "--touch", "cart.py::Cart.totl"], "Cart.total"),
        (["T", "--touch", "../outside.py"], "outside"),
        (["T", "--from-diff"], "nothing has changed"),
        (["T", "--from", "absent.md"], "absent.md"),
        ([" "], "needs a title"),
    ],
)
def test_a_spec_that_cannot_be_drafted_leaves_nothing(repo, arguments, said):
    repo.commit(CODE)
    assert said in repo.refusal("new-spec", *arguments)
    assert not (repo.path / ".gate").exists()


def test_a_draft_from_the_diff_holds_for_that_diff_alone(repo):
    repo.commit(CODE)
    work(repo)
    repo.write({"cart.py": ("def old(): ...\n", "")})
    path, front = new_spec(repo, "Round", "--from-diff")
    assert front["breaking_changes"] == {"removed_symbols": [{"name": "old", "file": "cart.py"}]}
    fill(repo, path)
    assert repo.report("audit-spec", path, "--since", "HEAD")["verdict"] == "held"
    repo.write({"cart.py": ("return 0", "return 5")})
    report = repo.report("audit-spec", path, "--since", "HEAD")
    assert blocking(report) == [("symbol-out-of-scope", "cart.py")]


def test_another_tools_spec_becomes_a_declared_scope(repo):
    plan = (
        "# Round\n- [ ] Change `Cart.total`\n- [ ] Create `lib/money.py`\n## Non-goals\n`pay.py`\n"
    )
    repo.commit(CODE | {"specs/001-round/tasks.md": plan})
    path, front = new_spec(repo, "--from", "specs/001-round")
    scope = [front[key] for key in ("title", "touches", "creates", "excludes")]
    assert scope == ["Round", ["cart.py"], ["lib/money.py"], ["pay.py"]]
    assert repo.report("verify-spec", path)["verdict"] == "held"


def test_a_task_breaks_is_mended_and_is_done(repo):
    first = begin(repo)
    assert first.returncode == 0
    assert "blast radius: 1 caller, in 1 file" in first.stdout and REPORT in first.stdout
    assert repo.gate("run-task", SPEC).returncode == 1  # nothing has been done
    work(repo)
    repo.commit(CREEP)
    assert [repo.gate("run-task", SPEC).returncode for _ in range(2)] == [1, 1]
    assert "file-out-of-scope" in text(repo, f"{FOLDER}/audit.md")
    assert text(repo, ".gate/tasks/lessons.md").count(SPEC) == 1
    assert "status" not in text(repo, SPEC)

    repo.write({"pay.py": CODE["pay.py"]})
    last = repo.gate("run-task", SPEC)
    assert last.returncode == 0 and "CONTEXT.md" in last.stdout
    assert "\nstatus: done\n" in text(repo, SPEC)
    assert "cart.py::Cart.total" in text(repo, f"{FOLDER}/release-note.md")
    assert "this task is done" in repo.gate("run-task", SPEC).stdout
    repo.commit()
    assert repo.report("ci", "--since", "main")["verdict"] == "held"


def test_marking_a_spec_done_keeps_how_it_was_saved(repo):
    saved = spec(f"status: open  # until it holds\n{SCOPE}").replace("\n", "\r\n")
    repo.commit(CODE | {SPEC: saved.encode("utf-16")})
    repo.gate("run-task", SPEC)
    work(repo)
    assert repo.gate("run-task", SPEC).returncode == 0
    assert (repo.path / SPEC).read_bytes() == saved.replace("open", "done").encode("utf-16")


@pytest.mark.parametrize(
    ("saved", "done"),
    [
        ('---\ntitle: "A, status: b"\n---\n', '---\ntitle: "A, status: b"\nstatus: done\n---\n'),
        ("---\n  title: A\n---\n", "---\n  title: A\n  status: done\n---\n"),
        ("\n---\n'status': 'open' # a\n---\n", "\n---\n'status': done # a\n---\n"),
        ("---\rstatus:\rtitle: \udce9\r---\r", "---\rstatus: done\rtitle: \udce9\r---\r"),
        ("---\n{title: A}\n---\n", "---\n{status: done, title: A}\n---\n"),
        ("\ufeff---\r\n---\r\n", "\ufeff---\r\nstatus: done\r\n---\r\n"),
        ("\ufeff## Goals\n", "\ufeff---\nstatus: done\n---\n## Goals\n"),
    ],
    ids=range(7),
)
def test_only_the_status_is_rewritten(saved, done):
    assert with_key(saved, "status", "done") == done


def test_the_executor_cannot_loosen_a_spec_that_no_commit_holds(repo):
    repo.commit(CODE)
    repo.write({SPEC: spec(f"{SCOPE}verify: [{{cmd: exit 1}}]")})
    repo.gate("run-task", SPEC)
    work(repo)
    repo.write(CREEP | {SPEC: spec(SCOPE.replace("touches: [", "touches: [pay.py, "))})
    said = repo.gate("run-task", SPEC, "--exec", "exit 0", "--run-verify")
    assert "`touches` gains `pay.py`" in said.stdout and "`verify` loses `exit 1`" in said.stdout
    assert "the task stays open" in said.stdout and "ran nothing" in said.stderr
    repo.gate("run-task", SPEC, "--pre-only")
    assert "the task is done" in repo.gate("run-task", SPEC).stdout


def test_a_committed_spec_can_be_widened_by_a_new_pre_flight(repo):
    begin(repo)
    work(repo)
    repo.commit(CREEP | {SPEC: ("touches: [", "touches: [pay.py, ")})
    repo.gate("run-task", SPEC, "--pre-only")
    assert "the task is done" in repo.gate("run-task", SPEC).stdout


def test_a_state_with_no_copy_of_the_spec_opens_and_lessons_keep_how_they_were_saved(repo):
    lessons = ".gate/tasks/lessons.md"
    begin(repo)
    (stored,) = (repo.path / ".git/gate/tasks").iterdir()
    state = json.loads(stored.read_text())
    del state["approved"]
    stored.write_text(json.dumps(state))
    repo.write(CREEP | {lessons: "# Größe\r\n".encode("utf-16")})
    assert repo.gate("run-task", SPEC).returncode == 1
    lines = (repo.path / lessons).read_bytes().decode("utf-16").split("\r\n")
    assert lines[0] == "# Größe" and SPEC in lines[1] and lines[2:] == [""]


def test_a_draft_takes_what_the_branch_added_and_the_commands_of_its_source(repo):
    source = spec("touches: [pay.py]\nverify: [{cmd: 'pytest -k \"a: b\"'}]")
    repo.commit(CODE | {"plan.md": source})
    repo.write({"money.py": WORK["money.py"]})
    _, front = new_spec(repo, "Round", "--from", "plan.md", "--touch", "rounded")
    assert front["creates"] == [{"file": "money.py", "symbols": ["rounded"]}]
    assert front["verify"] == [{"cmd": 'pytest -k "a: b"'}]


def test_an_open_task_governs_commits_on_the_default_branch(repo):
    repo.commit(CODE | {SPEC: spec(SCOPE), ".gate/tasks/002-b/spec.md": spec("touches: [pay.py]")})
    repo.gate("run-task", SPEC)
    repo.write(CREEP)
    assert blocking(repo.report("check")) == [("file-out-of-scope", "pay.py")]


def test_the_budget_of_iterations(repo):
    begin(repo)
    again = [repo.gate("run-task", SPEC, "--pre-only") for _ in range(3)]
    assert [done.returncode for done in again] == [0, 0, 1] and "budget" in again[2].stdout
    assert repo.gate("run-task", SPEC, "--reset").returncode == 1
    assert repo.gate("run-task", SPEC, "--pre-only", "--force-iteration").returncode == 0
    assert "5 of 5" in repo.gate("run-task", SPEC, "--pre-only", "--max-iterations", "5").stdout


def test_a_faulty_spec_is_not_handed_off(repo):
    repo.commit(CODE | {SPEC: spec("touches: [absent.py]")})
    assert repo.gate("run-task", SPEC, "--exec", "echo > ran").returncode == 1
    assert not (repo.path / "ran").exists()
    assert "leave out" in repo.refusal("run-task", SPEC, "--pre-only", "--exec", "echo > ran")
    assert "no pre-flight" in repo.refusal("run-task", SPEC, "--post-only")


@posix_only
def test_an_interrupted_hand_off_resumes_from_its_baseline(repo):
    repo.commit(CODE | {SPEC: spec(SCOPE)})
    baseline, started = repo.id(), repo.path.parent / "started"
    command = [GATE, "run-task", SPEC, "--exec", f"touch '{started}'; sleep 200"]
    with subprocess.Popen(
        command, cwd=repo.path, env=ENVIRONMENT, stderr=subprocess.PIPE
    ) as process:
        while not started.exists() and process.poll() is None:
            time.sleep(0.05)
        process.terminate()
        process.communicate(timeout=100)  # the pipe stays open while the executor lives
    assert process.returncode != 0
    work(repo)
    repo.commit()
    done = repo.gate("run-task", SPEC, "--exec", 'echo "got $GATE_SPEC"; cat')
    assert f"iteration 1 of 3, from the baseline {baseline[:12]}" in done.stdout
    assert f"got {SPEC}" in done.stderr and "Carry out the task" in done.stderr
    assert done.returncode == 0 and "the task is done" in done.stdout


TRUE = """
    status: complete
    files_modified: [cart.py, money.py]
    claims:
      - {kind: symbol_added, symbol: rounded, file: money.py, signature: "def rounded(x)"}
      - {kind: calls, from: Cart.total, to: rounded}
    verifications:
      - {cmd: exit 0, result: pass}
"""
FALSE = {
    "`pay.py` has not changed": ("money.py]", "money.py, pay.py]"),
    "it leaves out `money.py`": (", money.py]", "]"),
    "there is no `floored`": ("symbol: rounded", "symbol: floored"),
    "`old` is not new": ("rounded, file: money.py", "old, file: cart.py"),
    "the signature of `rounded`": ("rounded(x)", "rounded(x, places)"),
    "`pay` does not call `rounded`": ("from: Cart.total", "from: pay"),
    "`exit 0` to fail": ("result: pass", "result: fail"),
    "this phase not to be": ("claims:", "phases: [{id: 1, status: pending}]\n    claims:"),
    "to have this defect": ("claims:", "defects: [{kind: other}]\n    claims:"),
    "cannot be checked": ("status: complete", "status: complete\n    status: partial"),
}


def executed(repo, report, more="verify: [{cmd: exit 0}]"):
    repo.commit(CODE)
    repo.git("switch", "-qc", "work")
    work(repo)
    repo.write({SPEC: spec(SCOPE + more)})
    repo.commit({REPORT: f"    ---{report}    ---\n"} if report else {})


@pytest.mark.parametrize("said", FALSE)
def test_a_false_claim(repo, said):
    executed(repo, TRUE.replace(*FALSE[said]))
    finding = only(repo.report("ci", "--since", "main"), "false-claim")
    assert (finding["severity"], finding["path"]) == ("error", REPORT)
    assert said in finding["message"]


def test_a_report_can_be_required(repo):
    executed(repo, None)
    assert repo.report("ci", "--since", "main")["verdict"] == "held"
    required = ("ci", "--since", "main", "--require-executor-report")
    assert only(repo.report(*required), "unfinished")["severity"] == "error"
    repo.commit({REPORT: f"    ---{TRUE}    ---\n"})
    assert repo.report(*required)["findings"] == []


@posix_only
@pytest.mark.parametrize(("command", "status"), [("true", 0), ("exit 3", 3), ("sleep 200", None)])
def test_verify_commands_are_observed_apart_from_what_is_claimed(repo, tmp_path, command, status):
    executed(repo, TRUE.replace("exit 0", f"'{command}'"), f"verify: [{{cmd: '{command}'}}]")
    bundle, audit = tmp_path / "bundle.json", ("audit-spec", SPEC, "--since", "main")
    assert repo.gate(*audit).returncode == 0  # nothing runs unless it is asked to
    limit = "1" if status is None else "200"
    done = repo.gate(*audit, "--run-verify", "--verify-timeout", limit, "--bundle", bundle)
    assert done.returncode == (status != 0)
    predicate = json.loads(base64.b64decode(json.loads(bundle.read_bytes())["payload"]))[
        "predicate"
    ]
    assert predicate["report"]["verdict"] == "held"
    seen = [(o["source"], o["passed"], o["replayable"]) for o in predicate["observations"]]
    assert seen == [("claimed", True, False), ("observed", status == 0, False)]
    replay = ("--replay", "--expect-base", "main", "--expect-head", "HEAD")
    assert repo.gate("evidence", "verify", bundle, *replay).returncode == (status != 0)
