"""`--test-results` and `require_results`."""

import json
import sys

import pytest

from gate import schemas
from gate.support import limits
from tests.harness.bundles import failures, forge, statement_of, verified
from tests.harness.repo import SPEC
from tests.harness.results import AUDIT, SHOP, TAX, WORK, junit, linking, observed, outcomes, task

TWO, POSITIVE = (("tests.test_tax", name) for name in ("test_two", "test_positive"))
READ = (*AUDIT, "--test-results", "../r.xml")
CI = ("ci", "--since", "main", "--head", "HEAD")


def test_a_criterion_passes_or_fails_with_its_test_in_pytests_own_file(repo):
    def audited():
        run = ("-m", "pytest", "-q", "--junitxml=../r.xml", "-p", "no:cacheprovider")
        repo.run(sys.executable, "-B", *run, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
        return observed(repo, *READ)

    task(repo, "test_two")
    found = audited()
    assert outcomes(found) == ["passed"] and found["tree"] == repo.id("HEAD^{tree}")
    assert schemas.faults("observed", found) == []
    repo.commit({"shop/tax.py": TAX.format(30)})
    (failed,) = audited()["criteria"]
    assert (failed["outcome"], failed["source"]) == ("failed", "reported")
    assert failed["reason"].startswith("`tests/test_tax.py::test_two` failed: ")


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ((*TWO, "<skipped message='no database'/>"), "was skipped: no database"),
        (("tests.test_other", "test_two"), "is not in the results"),
        (("", "tests.test_tax", "<error>a()\nE   Error: no</error>"), "did not load: Error: no"),
    ],
)
def test_a_test_that_did_not_run_fails_the_run(repo, case, reason):
    task(repo, "test_two", "test_positive")
    repo.write({"../r.xml": junit(case, POSITIVE)})
    found = observed(repo, *READ)
    assert outcomes(found) == ["not-run", "passed"] and reason in found["criteria"][0]["reason"]


@pytest.mark.parametrize(("result", "outcome"), [("skipped", "not-run"), ("completed", "passed")])
def test_a_skip_that_only_an_attribute_tells_of_is_no_pass(repo, result, outcome):
    """GoogleTest 1.10 writes no `<skipped>`."""
    task(repo, "test_two")
    attributes = f'<testcase status="run" result="{result}"'
    repo.write({"../r.xml": junit(TWO).replace("<testcase", attributes)})
    assert outcomes(observed(repo, *READ)) == [outcome]


def test_a_test_with_a_computed_title_is_linked_by_its_id_and_gets_its_rows(repo):
    test = "import {f} from './a'\nfor (n of ns) it(n.toString(), () => expect(f()).toBe(n))"
    code = "export function f() {{ return {} }}\n"
    work = {"a.js": code.format(2), "a.test.js": test}
    task(repo, "a.test.js::n.toString()", base={"a.js": code.format(1)}, work=work)
    repo.write({"../r.xml": junit(("a.test.js", "2"), ("a.test.js", "3", "<failure/>"))})
    assert outcomes(observed(repo, *READ)) == ["failed"]


def test_files_and_globs_are_pooled_however_they_were_saved(repo):
    task(repo, "test_two", "test_positive")
    declared = '<?xml version="1.0" encoding="utf-8"?>\r\n'
    repo.write({"../.out/a/1.xml": (declared + junit(TWO)).encode("utf-16")})
    repo.write({"../[2].xml": f"\ufeff\n{declared}{junit(POSITIVE)}".encode()})
    files = ("--test-results", "../.o*/**/*.xml", "--test-results", "../[2].xml")
    assert outcomes(observed(repo, *AUDIT, *files)) == ["passed", "passed"]


def test_bad_results_are_status_2_with_the_cause(repo, monkeypatch):
    task(repo, "test_two")
    assert "does not exist" in repo.refusal(*READ)
    assert "matches no file" in repo.refusal(*AUDIT, "--test-results", "../*.xml")
    assert "is a folder" in repo.refusal(*AUDIT, "--test-results", "tests")
    monkeypatch.setattr(limits, "RESULTS_BYTES", limits.MIB)
    for text, cause in (
        (" \n", "is empty"),
        (junit(TWO)[:-20], "cut short"),
        (junit(), "no test's result"),
        ('{"tests": []}', "is not XML"),
        ("<TestRun xmlns='urn:trx'/>", "holds `<TestRun>`"),
        (junit(TWO) + " " * limits.MIB, "is over 1 MiB"),
    ):
        repo.write({"../r.xml": text.encode()})
        assert cause in repo.refusal(*READ)


def test_a_failures_words_stay_text_and_keep_no_secret(repo):
    task(repo, "test_two")
    words = f"&lt;img src=x&gt; ##[error] ghp_{'a1' * 18}&#10;::error::second line"
    repo.write({"../r.xml": junit((*TWO, f"<failure message='{words}'/>"))})
    for form in ("text", "json", "github", "markdown", "html", "sarif"):
        done = repo.gate(*READ, "--format", form)
        assert done.returncode == 1 and "ghp_" not in done.stdout and "second" not in done.stdout
        assert "<img" not in done.stdout if form == "html" else "##[" not in done.stdout


def test_results_of_a_working_tree_that_is_not_the_head_are_doubted(repo):
    task(repo, "test_two")
    repo.write({"../r.xml": junit(TWO)})
    assert repo.gate(*READ).stderr == ""
    repo.write({"shop/tax.py": TAX.format(3)})
    assert "may be of other code" in repo.gate(*READ).stderr


def test_the_bases_require_results_holds_in_ci_alone(repo):
    base = {**SHOP, "gate.toml": "require_results = true\n"}
    task(repo, "test_two", base=base, work={**WORK, "gate.toml": ""})
    found = observed(repo, *CI)
    assert outcomes(found) == ["not-run"] and "require_results" in found["criteria"][0]["reason"]
    repo.write({"../r.xml": junit(TWO)})
    assert outcomes(observed(repo, *CI, "--test-results", "../r.xml")) == ["passed"]
    repo.commit(base | WORK)
    assert "observed" not in repo.report(*AUDIT)


def test_a_bundle_keeps_results_beside_the_report_and_only_a_signer_vouches(repo):
    task(repo, "test_two")
    repo.gate("evidence", "keygen", "../ci")
    repo.write({"../r.xml": junit((*TWO, "<failure/>"))})
    bundle = repo.path.parent / "b.json"
    found = observed(repo, *READ, "--bundle", bundle, "--key", "../ci.key")
    predicate = statement_of(bundle)["predicate"]
    assert predicate["observed"] == found and "observed" not in predicate["report"]
    assert predicate["passed"] is False
    assert verified(repo, bundle, "--key", "../ci.pub", "--replay", "--any-verdict")["passed"]
    assert not verified(repo, bundle, "--key", "../ci.pub")["passed"]
    said = repo.gate("evidence", "sign", bundle, "--key", "../ci.key", "--replay")
    assert said.returncode == 1 and "no replay can reproduce" in said.stdout
    forge(bundle, lambda predicate: predicate.update(passed=True))
    assert "disagrees" in json.dumps(failures(verified(repo, bundle, "--integrity-only")))


@pytest.mark.parametrize("is_required", [False, True])
def test_a_replay_alone_does_not_vouch_for_results(repo, is_required):
    policy = {"gate.toml": f"require_results = {json.dumps(is_required)}\n"}
    task(repo, "test_two", base=SHOP | policy)
    repo.gate("evidence", "keygen", "../ci")
    repo.write({"../r.xml": junit(TWO)})
    bundle, ci = repo.path.parent / "b.json", ("ci", "--since", "main", "--head", "HEAD")
    observed(repo, *ci, "--test-results", "../r.xml", "--bundle", bundle, "--key", "../ci.key")
    replay = ("--replay", "--expect-base", "main", "--expect-head", "HEAD")
    alone, signed = (verified(repo, bundle, *replay, *key) for key in ((), ("--key", "../ci.pub")))
    assert (alone["passed"], signed["passed"]) == (not is_required, True)
    assert "no trusted key vouches" in alone["checks"]["verdict"]["detail"]
    assert "no trusted key" not in signed["checks"]["verdict"]["detail"]


def test_ci_runs_no_code_of_the_change_beside_a_key(repo):
    task(repo, "test_two", more="verify: [{cmd: 'echo >../ran'}]\n")
    repo.gate("evidence", "keygen", "../ci")
    key = {"GATE_SIGNING_KEY": (repo.path.parent / "ci.key").read_text()}
    for option in ("--prove", "--run-verify"):
        assert "signing key" in repo.refusal(*CI, option, env=key)
        assert "signing key" in repo.refusal(*CI, option, "--bundle", "../b", "--key", "../ci.key")
    assert not (repo.path.parent / "ran").exists()
    repo.write({"r.xml": junit(TWO)})  # an earlier step's, which does not make the tree another
    assert outcomes(observed(repo, *CI, "--run-verify", "--test-results", "r.xml")) == ["passed"]
    assert (repo.path.parent / "ran").exists()


def test_a_mastermind_criterion_goes_by_its_checks(repo):
    path = ".mastermind/tasks/001-task/spec.md"
    front = """\
        ---
        touches: [{file: shop/tax.py}]
        verify:
          - {cmd: "exit 0", run: {id: good, argv: [exit, "0"]}}
          - {cmd: "exit 1", run: {id: bad, argv: [exit, "1"]}}
        acceptance:
          - {id: one, statement: It holds., checks: [good]}
          - {id: two, statement: It still holds., checks: [good, bad]}
        ---
        ## Goals
        Change it.
        """
    repo.branch(SHOP, {**WORK, path: front})
    done = repo.gate("audit-spec", path, "--since", "main", "--run-verify", "--format", "json")
    assert outcomes(json.loads(done.stdout)["observed"]) == ["passed", "failed"]


def test_run_task_is_done_only_when_the_results_that_verify_writes_pass(repo):
    verify = "verify: [{cmd: 'cp ../next.xml ../r.xml'}]\n"
    repo.load(("main", SHOP), ("001-task", linking("test_two", more=verify)))
    repo.gate("run-task", SPEC, "--pre-only")
    run = ("run-task", SPEC, "--run-verify", "--test-results", "../r.xml")
    repo.write({**WORK, "../next.xml": junit((*TWO, "<failure/>"))})
    assert "the task stays open" in repo.gate(*run).stdout
    repo.write({"../next.xml": junit(TWO)})
    assert "the task is done" in repo.gate(*run).stdout
