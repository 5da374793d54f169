"""`--prove`, with real runners."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.harness.repo import ENVIRONMENT, GATE, SPEC, posix_only, tool
from tests.harness.results import AUDIT, SHOP, TAX, TESTS, WORK, junit, observed, outcomes, task

pytestmark = posix_only

PROVE = (*AUDIT, "--prove")
QUICK = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
FEE = "def fee():\n    return 3\n"
TEST_FEE = "def test_fee():\n    assert fee() == 3\n"


def proved(repo, *more, env=QUICK):
    return observed(repo, *PROVE, *more, env=env)


def commanding(command):
    return {**SHOP, "gate.toml": f"test_command = '''{command}'''\n"}


def reasons(found):
    return [each["reason"] for each in found["criteria"]]


def test_a_proof_needs_a_test_that_failed_and_leaves_the_checkout_as_it_was(repo, tmp_path):
    task(
        repo, "test_two", "test_positive", base=commanding("pytest -q --junitxml={results} {tests}")
    )
    (scratch := tmp_path / "scratch").mkdir()
    found = proved(repo, env=QUICK | {"TMPDIR": str(scratch), "PYTHONPATH": str(repo.path)})
    assert outcomes(found) == ["proved", "passed"]
    assert reasons(found) == ["", "its test passes without the work too"]
    assert {each["source"] for each in found["criteria"]} == {"observed"}
    assert repo.git("status", "--porcelain", "--ignored") == "" and not os.listdir(scratch)
    assert "\n" not in repo.git("worktree", "list")


def test_the_working_tree_is_proved_with_progress_and_a_failure_is_not_tried_again(repo):
    task(repo, "test_two")
    repo.write({"shop/tax.py": TAX.format(30)})
    done = repo.gate("audit-spec", SPEC, "--since", "main", "--prove", env=QUICK)
    assert done.returncode == 1 and "assert 30 == 2" in done.stderr
    assert "proving, with the work (1 of 1): 1 test of tests/test_tax.py" in done.stderr
    assert "proving, without it" not in done.stderr


def test_a_failure_to_load_counts_only_for_the_test_that_uses_what_is_missing(repo):
    tests = f"from shop.fees import fee\n{TESTS}\n{TEST_FEE}"
    work = {**WORK, "shop/fees.py": FEE, "tests/test_tax.py": tests}
    work["tests/test_more.py"] = TESTS.replace("test_", "test_also_")
    task(repo, "test_fee", "test_positive", "test_also_two", work=work)
    found = proved(repo)
    assert outcomes(found) == ["proved", "passed", "proved"]
    assert "does not load without the work, since it uses `fee`" in reasons(found)[0]
    assert "itself uses nothing that is missing" in reasons(found)[1]


def test_a_fixture_that_runs_for_every_test_proves_none(repo):
    hook = "import pytest, shop.tax\n@pytest.fixture(autouse=True)\ndef a():\n    shop.tax.fee()\n"
    work = {**WORK, "shop/tax.py": TAX.format(2) + FEE, "tests/conftest.py": hook}
    task(repo, "test_positive", work=work)
    assert outcomes(proved(repo)) == ["passed"]


@pytest.mark.parametrize("kind", ["path", "finder"])
def test_an_editable_install_does_not_lead_the_baseline_to_the_head(repo, tmp_path, kind):
    """The new module is nowhere in the baseline, so only the install could supply it."""
    library = repo.path / "lib"
    finder = (
        "import sys, importlib.machinery as m\nclass Finder:\n    @staticmethod\n"
        "    def find_spec(name, path=None, target=None):\n"
        f"        return m.PathFinder.find_spec(name, [{str(library)!r}])\n"
        "sys.meta_path.append(Finder)\n"
    )
    python = tmp_path / "env/bin/python"
    repo.run(sys.executable, "-m", "venv", "--without-pip", python.parent.parent)
    (site,) = tmp_path.glob("env/lib/*/site-packages")
    own = "import shop_finder" if kind == "finder" else library
    (site / "shop_finder.py").write_text(finder)
    (site / "shop.pth").write_text(f"{os.path.dirname(pytest.__path__[0])}\n{own}\n")
    command = f"test_command = '{python} -m pytest --junitxml={{results}} {{tests}}'\n"
    work = {"lib/tax.py": TAX.format(2), "lib/fees.py": FEE}
    work["tests/test_tax.py"] = TESTS.replace("shop.", "")
    work["tests/test_fees.py"] = f"from fees import fee\n{TEST_FEE}"
    base = {"lib/tax.py": TAX.format(1), "gate.toml": command}
    base["pyproject.toml"] = '[tool.setuptools]\npackage-dir = {"" = "lib"}\n'
    task(repo, "test_two", "test_fee", base=base, work=work)
    assert outcomes(proved(repo)) == ["proved", "proved"]


def test_a_copy_that_cannot_run_tests_proves_nothing(repo):
    passing = junit(("tests.test_tax", "test_two"))
    task(repo, "test_two", base=commanding("sh run.sh {results}"))
    found = proved(repo)
    assert outcomes(found) == ["not-run"] and "did not run in the copy" in reasons(found)[0]
    repo.write({"../r.xml": passing})
    (fallen_back,) = proved(repo, "--test-results", "../r.xml")["criteria"]
    assert (fallen_back["outcome"], fallen_back["source"]) == ("passed", "reported")
    repo.commit({"run.sh": f"echo '{passing}' >$1"})  # the baseline lacks it
    assert outcomes(proved(repo)) == ["passed"]


def test_a_command_may_leave_a_folder_of_results_and_gets_each_test_as_one_word(repo):
    name = "tests/a b;c/test_tax.py"
    failing = junit(("tests.a b;c.test_tax", "test_two", "<failure/>"))
    command = (
        f"test \"{{tests}}\" = '{name}::test_two' && mkdir {{results}} && cp r {{results}}/a.xml"
    )
    work = {"shop/tax.py": TAX.format(2), name: TESTS}
    task(repo, "test_two", base={**commanding(command), "r": failing}, work=work)
    assert outcomes(proved(repo)) == ["failed"]


def test_a_run_that_takes_too_long_is_stopped(repo):
    task(repo, "test_two", base=commanding("sleep 600 # {results}"))
    found = proved(repo, "--prove-timeout", "0.1")
    assert outcomes(found) == ["not-run"] and "ran out of time" in reasons(found)[0]


def test_an_interruption_leaves_no_copy_and_no_runner(repo, tmp_path):
    started, scratch = tmp_path / "started", tmp_path / "scratch"
    scratch.mkdir()
    task(repo, "test_two", base=commanding(f"echo $$ >{started}; exec sleep 600 # {{results}}"))
    environment = ENVIRONMENT | {"TMPDIR": str(scratch)}
    with subprocess.Popen([GATE, *PROVE], cwd=repo.path, env=environment) as process:
        while process.poll() is None and not (started.exists() and started.read_text()):
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
    assert process.returncode != 0 and not os.listdir(scratch)
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), 0)


def test_with_no_command_it_says_what_to_set(repo):
    test = "import {f} from './a'\nit('is two', () => { expect(f()).toBe(2) })\n"
    code = "export function f() {{ return {} }}\n"
    work = {"a.js": code.format(2), "a.test.js": test}
    task(repo, "is two", base={"a.js": code.format(1)}, work=work)
    assert "set `test_command`" in repo.refusal(*PROVE)
    repo.commit({"gate.toml": "test_command = 'npm test'\n"})
    assert "{results}" in repo.refusal(*PROVE)


def test_the_baseline_gets_the_heads_inline_tests_and_none_of_its_work(repo):
    code = "pub fn rate() -> u8 {{ {0} }}\n\n#[cfg(test)]\nmod tests {{\n{1}}}\n"
    test = "    #[test]\n    fn two() { assert_eq!(super::rate(), 2); }\n"
    base = commanding(f"cat src/lib.rs >>{repo.path.parent}/seen; cp r.xml {{results}}")
    base |= {"Cargo.toml": '[package]\nname = "shop"\n', "r.xml": junit(("shop", "tests::two"))}
    base["src/lib.rs"] = code.format(1, "    fn old() {}\n")
    task(repo, "two", base=base, work={"src/lib.rs": code.format(2, test)})
    assert outcomes(proved(repo)) == ["passed"]
    seen = (repo.path.parent / "seen").read_text()
    assert seen.split() == (code.format(2, test) + code.format(1, test)).split()


def test_a_workspaces_own_package_is_the_copys(repo):
    tool("node")
    case = junit(("app/a.test.js", "is two", "%s"))
    runner = (
        "#!/usr/bin/env node\n"
        f"const ending = require(require.resolve('@shop/tax', {{paths: ['.']}}))()"
        f" === 2 ? '' : '<failure/>'\nconst to = process.argv.find(a => a.includes('outputFile'))\n"
        f"require('fs').writeFileSync(to.split('=')[1], `{case}`.replace('%s', ending))\n"
    )
    test = "const f = require('@shop/tax')\nit('is two', () => { expect(f()).toBe(2) })\n"
    code = "module.exports = () => {}\n"
    base = {"tax/index.js": code.format(1), "tax/package.json": '{"name": "@shop/tax"}'}
    base |= {"package.json": '{"workspaces": ["*"], "scripts": {"test": "vitest"}}'}
    base |= {".gitignore": "node_modules\n"}
    task(repo, "is two", base=base, work={"tax/index.js": code.format(2), "app/a.test.js": test})
    repo.write({"node_modules/.bin/vitest": runner, "node_modules/@shop/other": ""})
    (repo.path / "node_modules/.bin/vitest").chmod(0o755)
    (repo.path / "node_modules/@shop/tax").symlink_to("../../tax")
    assert outcomes(proved(repo)) == ["proved"]
