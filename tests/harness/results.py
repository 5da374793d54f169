"""A task whose criteria are linked to tests, and results for them."""

import json
from xml.sax.saxutils import quoteattr

from tests.harness.repo import SPEC

AUDIT = ("audit-spec", SPEC, "--since", "main", "--head", "HEAD")
TAX = "def rate(region):\n    return {}\n"
SHOP = {"shop/__init__.py": "", "shop/tax.py": TAX.format(1)}
TESTS = """\
from shop.tax import rate

def test_two():
    assert rate("EU") == 2

def test_positive():
    assert rate("EU") > 0
"""
WORK = {"shop/tax.py": TAX.format(2), "tests/test_tax.py": TESTS}


def linking(*tests, more=""):
    """A spec with one criterion for each test."""
    criteria = "".join(f"- It holds: `{test}`.\n" for test in tests) or "It holds (manual: by eye)."
    front = f"---\ntouches: ['**']\n{more}---\n"
    return {SPEC: f"{front}## Goals\nChange it.\n\n## Acceptance Criteria\n{criteria}"}


def task(repo, *tests, base=SHOP, work=WORK, more=""):
    repo.load(("main", base), ("001-task", {**work, **linking(*tests, more=more)}))


def junit(*cases, suite="pytest"):
    """Each case is a class name, a name, and perhaps what its element holds."""
    rows = (
        f"<testcase classname={quoteattr(owner)} name={quoteattr(name)}>{''.join(inner)}</testcase>"
        for owner, name, *inner in cases
    )
    return (
        f"<testsuites><testsuite name={quoteattr(suite)}>{''.join(rows)}</testsuite></testsuites>"
    )


def observed(repo, *arguments, **options):
    """`observed` of the JSON, once the exit status is shown to follow from it."""
    done = repo.gate(*arguments, "--format", "json", **options)
    assert done.returncode in (0, 1), done.stderr
    report = json.loads(done.stdout)
    assert report["verdict"] != "broken", report["findings"]
    assert {each["status"] for each in report["criteria"]} <= {"linked", "manual"}, report[
        "criteria"
    ]
    fails = not {"failed", "not-run"}.isdisjoint(outcomes(report["observed"]))
    assert done.returncode == fails
    return report["observed"]


def outcomes(found):
    return [each["outcome"] for each in found["criteria"]]
