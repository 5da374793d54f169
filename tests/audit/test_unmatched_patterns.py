"""A guard that matches nothing is reported where another spelling would match."""

import pytest

from tests.harness.repo import SPEC, blocking, only, spec

FILES = ("src/shop/tax.py", "src/shop/cart.py", "Docs/a.md", ".github/ci.yml", "web/dist/a.txt")
CODE = dict.fromkeys((*FILES, "tests/fixtures/legacy/a.py"), "X = 1\n") | {".gitignore": "/dist/\n"}
EDIT = {"src/shop/cart.py": "X = 2\n"}


def audit(repo, base, head, command="check"):
    repo.load(("main", CODE | base), ("work", EDIT | head))
    return repo.report(command, "--since", "main", "--head", "HEAD")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("src/Shop/Tax.py", "src/shop/tax.py"),
        ("docs/**", "Docs/**"),
        ("*.MD", "*.md"),
        ("tax.py", "src/shop/tax.py"),
        ("shop/*.py", "src/shop/*.py"),
        ("src.shop", "src/shop"),
        ("shop.tax", "src/shop/tax.py"),
        ("src.shop.*", "src/shop/*"),
        ("src/shop/tax", "src/shop/tax.py"),
        ("src/shop/tax.py::rate", "src/shop/tax.py"),
        ("src/**.py", "src/**/*.py"),
        ("^src/shop/.*", "src/shop/**"),
        ("github/**", ".github/**"),
    ],
)
def test_an_exclusion_is_given_its_right_spelling(repo, written, meant):
    report = audit(repo, {}, {SPEC: spec(f"touches: [src/shop/cart.py]\nexcludes: ['{written}']")})
    assert blocking(report) == [("unmatched-pattern", SPEC)]
    finding = only(report, "unmatched-pattern")
    assert (finding["line"], finding["hint"]) == (3, f"write `{meant}`")


def test_patterns_that_match_or_wait_for_files_are_left_alone(repo):
    patterns = "[src/shop/tax.py, Docs, '*.md', migrations/**, '*.sql', dist/**, legacy/**, .env]"
    task = spec(f"touches: [src/shop/cart.py]\nexcludes: {patterns}")
    assert audit(repo, {}, {SPEC: task})["findings"] == []


def test_a_spec_is_checked_before_the_work(repo):
    repo.commit(CODE | {SPEC: spec("touches: [src]\nexcludes: [tax.py]")})
    assert blocking(repo.report("verify-spec", SPEC)) == [("unmatched-pattern", SPEC)]


@pytest.mark.parametrize(
    "setting",
    [
        *(f'{key} = ["Web/**"]' for key in ("exclude", "allow", "require_spec", "layers")),
        'deny = [{from = "Web/**", to = "src"}]',
        'deny = [{from = "src", to = "Web/**"}]',
        'waive = [{rule = "new-cycle", path = "Web/**", reason = "Old"}]',
        'label = [{name = "ui", path = ["Web/**"]}]',
    ],
)
def test_every_glob_of_the_policy_is_checked(repo, setting):
    finding = only(audit(repo, {"gate.toml": f"# Ours\n{setting}"}, {}), "unmatched-pattern")
    assert (finding["path"], finding["line"], finding["hint"]) == ("gate.toml", 2, "write `web/**`")


@pytest.mark.parametrize(("old", "new", "fires"), [("web", "Web", True), ("Web", "web", False)])
def test_ci_checks_the_policy_that_the_change_leaves(repo, old, new, fires):
    base, head = ({"gate.toml": f'require_spec = ["{glob}"]'} for glob in (old, new))
    assert (("unmatched-pattern", "gate.toml") in blocking(audit(repo, base, head, "ci"))) == fires


def test_a_path_in_a_submodule_is_cut_to_the_submodule(repo):
    repo.commit({"gate.toml": 'require_spec = ["vendor/lib/src/**"]'})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{repo.id()},vendor/lib")
    finding = only(repo.report("check", "--staged"), "unmatched-pattern")
    assert finding["hint"] == "write `vendor/lib`"
