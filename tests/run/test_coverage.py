"""`--coverage`."""

import pytest

from tests.harness.results import AUDIT, observed, task

OLD = "def rate(region):\n    return 1\n\n\nclass Cart:\n    def total(self):\n        return 0\n"
NEW = """\
def rate(region):
    if region == "CH":
        return 8
    return 1


class Cart:
    def total(self):
        return 5
"""
HITS = {1: 1, 2: 1, 3: 0, 4: 0, 7: 1, 8: 1, 9: 0}
MISSED = [("rate", [3]), ("Cart.total", [9])]


def lcov(name, hits=HITS):
    lines = "".join(f"DA:{line},{count}\n" for line, count in hits.items())
    return f"TN:\nSF:{name}\n{lines}end_of_record\n"


def cobertura(source, name):
    lines = "".join(f'<line number="{n}" hits="{c}"/>' for n, c in HITS.items())
    return (
        f"<coverage><sources><source>{source}</source></sources><packages><package><classes>"
        f'<class filename="{name}"><lines>{lines}</lines></class></classes></package></packages>'
        "</coverage>"
    )


def coverage(repo, *texts):
    repo.write({f"../{number}.cov": text.encode() for number, text in enumerate(texts)})
    return observed(repo, *AUDIT, "--coverage", "../*.cov")["coverage"]


def missed(found):
    return [(each["symbol"], each["lines"]) for each in found["uncovered"]]


@pytest.fixture
def shop(repo):
    base = {"api/shop/tax.py": OLD, "api/other/tax.py": OLD}
    task(repo, base=base, work={"api/shop/tax.py": NEW, "tests/test_tax.py": "x = 1\n"})
    return repo


def test_changed_lines_that_did_not_run_are_given_by_symbol_and_fail_nothing(shop):
    for text in (
        lcov("shop/tax.py"),
        lcov(shop.path / "api/shop/tax.py").replace("\n", "\r\n"),
        lcov("D:\\a\\repo\\api\\shop\\tax.py"),
        cobertura("/ci/api/shop", "tax.py"),
        cobertura("/container", "shop/tax.py"),
    ):
        found = coverage(shop, text)
        assert (missed(found), found["measured"], found["unmeasured"]) == (MISSED, 3, []), text


def test_a_line_that_any_shard_ran_has_run(shop):
    assert missed(coverage(shop, lcov("shop/tax.py"), lcov("shop/tax.py", {9: 2}))) == MISSED[:1]


def test_a_namesake_measures_nothing(shop):
    for text in (lcov("other/tax.py"), lcov("tax.py"), cobertura("/ci/api/other", "tax.py")):
        found = coverage(shop, text)
        assert (found["measured"], found["unmeasured"]) == (0, ["api/shop/tax.py"])


def test_a_go_profile_is_placed_by_its_module_and_counts_only_code(repo):
    old = "package shop\n\nfunc Rate(n int) int {\n\treturn 1\n}\n"
    new = old.replace("\treturn", "\tif n > 1 {\n\t\t// Many.\n\t\treturn 2\n\t}\n\treturn")
    base = {"go.mod": "module x.io/shop\n", "a.go": old, "shop/a.go": old}
    task(repo, base=base, work={"a.go": new})
    blocks = ("3.22,4.11 1 1", "4.11,7.3 1 0", "8.2,8.10 1 1")
    found = coverage(repo, "mode: set\n" + "".join(f"x.io/shop/a.go:{b}\n" for b in blocks))
    assert (missed(found), found["measured"]) == ([("Rate", [6])], 2)


def test_jacoco(repo):
    path = "core/src/main/java/shop/Tax.java"
    code = "package shop;\nclass Tax {{\n  int rate() {{\n    return {};\n  }}\n}}\n"
    task(repo, base={path: code.format(1)}, work={path: code.format(2)})
    text = (
        '<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report name="shop">'
        '<package name="shop"><sourcefile name="Tax.java"><line nr="4" mi="2" ci="0"/></sourcefile>'
        "</package></report>"
    )
    assert missed(coverage(repo, text)) == [("Tax.rate", [4])]


def test_bad_coverage_is_status_2_with_the_cause(shop):
    for text, cause in (
        ("", "is empty"),
        (lcov("a.py")[:-14], "cut short"),
        ("mode: set\nx/a.go:1.1,2", "cut short"),
        ("mode: set\n", "measures no file"),
        (cobertura("", "a.py")[:-9], "cut short"),
        (cobertura("", "a.py").replace('hits="0"', ""), "no number or count"),
        ("<coverage><project/></coverage>", "XML of another kind"),
        ("{}", "not a coverage file"),
    ):
        shop.write({"../c": text.encode()})
        assert cause in shop.refusal(*AUDIT, "--coverage", "../c")
