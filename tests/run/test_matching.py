"""Each runner's names for its tests, matched to their definitions."""

import json
from pathlib import Path

import pytest
import yaml

from gate.audit.testing.suite import Suite
from gate.audit.workspace import Workspace
from gate.model import SymbolId
from gate.run.proof import streams
from gate.run.results import junit as junit_xml
from gate.run.results.matching import Matcher
from tests.harness.results import junit

SAMPLES = sorted((Path(__file__).parent / "runners").glob("*.yaml"))
FAILS = "<failure message='wrong'/>"


def fared(repo, files, results=(), cases=()):
    """How each test of the files fared, by its id."""
    repo.load(("main", files))
    written = [repo.path.parent / f"{number}.xml" for number in range(len(results))]
    for path, text in zip(written, results, strict=True):
        path.write_text(text, "utf-8")
    with Workspace(repo.path) as workspace:
        suite = Suite(workspace.graph(workspace.repository.current("HEAD")))
        matcher = Matcher(suite, list(cases) or junit_xml.read_all(list(map(str, written))))
        tests = [SymbolId(path, name) for path in files for name in suite.names(path)]
        return {f"{test.path}::{test.name}": matcher.fared(test) for test in tests}


def statuses(*arguments, **options):
    return {test: each.status for test, each in fared(*arguments, **options).items()}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_runners_own_output(repo, path):
    sample = yaml.safe_load(path.read_text("utf-8"))
    rows = sample["expected"].items()
    expected = {f"{file}::{name}": status for file, own in rows for name, status in own.items()}
    assert statuses(repo, sample["files"], sample["results"]) == expected


def test_two_projects_with_one_path_are_told_apart_by_their_other_tests(repo):
    same = "def test_same():\n    assert 1\n"
    files = {
        "api/tests/test_a.py": f"{same}def test_api():\n    assert 1\n",
        "tests/test_a.py": same,
        "api/tests/test_b.py": same,
        "web/tests/test_b.py": same,
    }
    of_api = junit(("tests.test_a", "test_same"), ("tests.test_a", "test_api"))
    found = fared(repo, files, [of_api, junit(("tests.test_b", "test_same"))])
    assert [each.status for each in found.values()] == ["passed", "passed", *["missing"] * 3]
    assert "cannot be told from `web/tests/test_b.py" in found["api/tests/test_b.py::test_same"][1]


def test_a_name_from_elsewhere_passes_nothing(repo):
    files = {
        "tests/test_a.py": "def test_same():\n    assert 1\n",
        "a.test.js": "it('x', () => {})",
    }
    others = junit(
        ("vendor.tests.test_a", "test_same"),
        ("tests.test_ab", "test_same"),
        ("tests.test_a.TestGone", "test_same"),
        ("tests.test_a", "test_same_again"),
        ("", "test_same"),
        ("other/a.test.js", "x"),
        ("a.test.js", "gone > x"),
    )
    assert set(statuses(repo, files, [others]).values()) == {"missing"}


def test_a_title_that_could_be_anything_takes_only_its_own_files_results(repo):
    files = {"a.test.js": "it('x', () => {})", "b.test.js": "for (const n of ns) it(n, () => {})"}
    results = junit(("x", "x"), ("made by a helper", "made by a helper"), suite="undefined")
    assert list(statuses(repo, files, [results]).values()) == ["passed", "missing"]


def test_titles_that_are_put_together(repo):
    titles = ('a + " == " + b', 'a + " != " + b.c()', r'"it\'s \u00e9"', '`${a ? `b` : "c"} ends`')
    files = {"a.test.js": "".join(f"it({title}, () => {{}})\n" for title in titles)}
    names = [("1 == 2",), ("1 != 2", FAILS), ("it's \u00e9", "<skipped/>"), ("b ends",)]
    found = statuses(repo, files, [junit(*(("a.test.js", *name) for name in names))])
    assert list(found.values()) == ["passed", "failed", "skipped", "passed"]


def test_a_suite_that_another_name_for_describe_declares(repo):
    files = {"a.test.js": "describeOnLinux('A', () => { it('b', () => {}) })\nit('c b', () => {})"}
    results = junit(("a.test.js", "A > b", FAILS), ("a.test.js", "c b"))
    assert list(statuses(repo, files, [results]).values()) == ["failed", "passed"]


def test_jest_junits_other_templates(repo):
    files = {f"{name}.test.js": "describe('A', () => { it('b', () => {}) })" for name in "xyz"}
    results = [
        junit(("A", "b"), suite="x.test.js"),
        junit(("y.test.js", "A \u203a b", FAILS)),
        junit(("A b", "A b")).replace("<testcase", "<testcase file='/ci/z.test.js'"),
    ]
    assert list(statuses(repo, files, results).values()) == ["passed", "failed", "passed"]


def test_shards_add_up_and_one_failure_is_enough(repo):
    files = {"test_a.py": "".join(f"def test_{n}():\n    assert 1\n" for n in "abcd")}
    one = junit(("test_a", "test_a"), ("test_a", "test_c", "<skipped/>"), ("test_a", "test_d"))
    two = junit(("test_a", "test_b"), ("test_a", "test_c"), ("test_a", "test_d", FAILS))
    found = statuses(repo, files, [one, junit(), two])
    assert list(found.values()) == ["passed", "passed", "passed", "failed"]


def test_rust_targets_that_the_manifest_names_and_rows_that_macros_make(repo):
    files = {
        "Cargo.toml": '[package]\nname = "rg"\n[[test]]\nname = "all"\npath = "tests/tests.rs"\n',
        "tests/tests.rs": "mod feature;\n",
        "tests/feature.rs": "#[rstest]\n#[case(1)]\nfn a(#[case] n: u8) {}\n#[test]\nfn b() {}\n",
    }
    results = junit(("rg::all", "feature::a::case_1_one", FAILS), ("rg::tests", "feature::b"))
    assert list(statuses(repo, files, [results]).values()) == ["failed", "missing"]


def test_gos_and_jests_own_reports_are_read_as_results(repo):
    go = 'package a\nimport "testing"\nfunc TestA(t *testing.T) {}\nfunc TestB(t *testing.T) {}\n'
    files = {"go.mod": "module x.io/a\n", "a_test.go": go}
    files |= {f"{name}.test.js": "describe('A', () => { it('b', () => {}) })" for name in "ab"}
    rows = [("TestA", "pass"), ("TestB/row", "fail"), ("TestB", "fail")]
    events = (json.dumps({"Package": "x.io/a", "Test": t, "Action": a}) for t, a in rows)
    test = {"ancestorTitles": ["A"], "title": "b", "status": "passed", "failureMessages": []}
    suites = [
        {"name": "/ci/a.test.js", "status": "passed", "assertionResults": [test]},
        {"name": "/ci/b.test.js", "status": "failed", "assertionResults": [], "message": "No"},
    ]
    cases = [*streams.go("# a warning\n" + "\n".join(events))]
    cases += streams.jest(json.dumps({"testResults": suites}))
    found = list(fared(repo, files, cases=cases).values())
    assert [each.status for each in found] == ["passed", "failed", "passed", "missing"]
    assert found[-1].load_error == "No"


def test_what_a_failed_rust_test_prints_is_no_result():
    output = "test a ... FAILED\n\nfailures:\n\n---- a stdout ----\ntest b ... ok\n\nfailures:\n"
    assert [(c.name, c.status) for c in streams.libtest(output, "shop")] == [("a", "failed")]
