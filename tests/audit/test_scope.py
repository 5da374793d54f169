"""Declared scope, follow-on edits and the riders that they must not excuse."""

import pytest
import yaml

from tests.harness.repo import SPEC, blocking, only, spec

TAX = "def rate(region):\n    return 0.2\n\n\ndef legacy():\n    return 0.1\n"
CART = """
import json
from tax import legacy, rate


class Cart:
    def total(self, items):
        return sum(items) * len(json.dumps(items))

    def label(self):
        legacy()
        return max(rate("EU"), 0)
"""
TEST = (
    "from cart import Cart\n\n\ndef test_total():\n    assert Cart().total([1]) == 3\n\n\n"
    "def test_other():\n    assert 1 + 1 == 2\n"
)
BASE = {
    "tax.py": TAX,
    "cart.py": CART,
    "till.py": "def ring(cart):\n    return cart.total([1])\n",
    "pkg/__init__.py": "from cart import Cart\n\n__all__ = ['Cart']\n",
    "tests/test_cart.py": TEST,
    "tests/conftest.py": "",
    "web/price.ts": (
        "export function price(id: string) { return 1 }\nexport const currency = 'EUR'\n"
    ),
    "web/Row.tsx": """
        export const Cell = (props: { id: string }) => <i />
        export const Row = () => <Cell id="a" onClick={() => save(1)} />
        export async function sum() { return 1 }
        export async function report() { if (ready) { show(await sum(), 'sum') } }
        """,
    "web/index.ts": "export { price } from './price'\n",
    "web/list.ts": (
        "import { price } from './price'\n"
        "export const list = (ids: string[]) => ids.map((id) => price(id) + 1)\n"
    ),
}
TOTAL = "touches: [{file: cart.py, symbols: [Cart.total]}]"
RATE = "touches: [{file: tax.py, symbols: [rate]}]"
PRICE = "touches: [{file: web/price.ts, symbols: [price]}]"
CELL = "touches: [{file: web/Row.tsx, symbols: [Cell, sum]}]"
RENAME = "breaking_changes: {renamed_symbols: [{from: %s, to: %s}]}"
EDIT = ("sum(items)", "sum(items, 0)")


def edited(text, edits):
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def cart(*edits):
    return {"cart.py": edited(CART, edits)}


def row(*edits):
    return {"web/Row.tsx": edited(BASE["web/Row.tsx"], edits)}


NO_LEGACY = {"tax.py": ("\n\ndef legacy():\n    return 0.1\n", "")}
REMOVE_LEGACY = "breaking_changes: {removed_symbols: [legacy]}"

FOLLOW_ON = {
    "import no longer used": (
        TOTAL,
        cart(("import json\n", ""), (" * len(json.dumps(items))", "")),
    ),
    "import for an annotation": (
        TOTAL,
        cart(
            (
                "import json\n",
                (
                    "import json\nfrom typing import TYPE_CHECKING\nif TYPE_CHECKING:\n"
                    "    from x import Items\n"
                ),
            ),
            ("self, items", "self, items: 'Items'"),
        ),
    ),
    "helpers that use each other": (
        TOTAL,
        cart(
            ("sum(items)", "self._net(items)"),
            (
                "class Cart:\n",
                "STEP = 2\nclass Cart:\n    def _net(self, i):\n        return STEP\n",
            ),
        ),
    ),
    "rename": (RENAME % ("rate", "vat"), {"tax.py": ("rate", "vat"), "cart.py": ("rate", "vat")}),
    "renamed method on an unknown receiver": (
        RENAME % ("Cart.total", "Cart.amount"),
        {
            "cart.py": ("total", "amount"),
            "till.py": ("total", "amount"),
            "tests/test_cart.py": ("().total", "().amount"),
        },
    ),
    "argument on an unknown receiver": (
        TOTAL,
        cart(("self, items", "self, items, code=0")) | {"till.py": ("[1]", "[1], 2")},
    ),
    "move": (
        RATE + "\ncreates: [rates.py]",
        {
            "tax.py": "def legacy():\n    return 0.1\n",
            "rates.py": "def rate(region):\n    return 0.2\n",
        }
        | cart(("import legacy, rate", "import legacy\nfrom rates import rate")),
    ),
    "moved file": (
        "touches: [tax.py]\ncreates: [levy.py]",
        {"tax.py": None, "levy.py": TAX, "cart.py": ("from tax", "from levy")},
    ),
    "statement around a removal": (
        REMOVE_LEGACY,
        NO_LEGACY | cart(("legacy, ", ""), ("        legacy()\n", "")),
    ),
    "re-export": (
        "creates: [{file: tax.py, symbols: [vat]}]",
        {
            "tax.py": TAX + "def vat(): ...\n",
            "pkg/__init__.py": (
                "from cart import Cart\nfrom tax import vat\n\n__all__ = ['Cart', 'vat']\n"
            ),
        },
    ),
    "test that reaches the work": (TOTAL, cart(EDIT) | {"tests/test_cart.py": ("== 3", "== 4")}),
    "new tests and their fixtures": (
        TOTAL,
        cart(EDIT)
        | {
            "tests/test_new.py": "def test_new(basket):\n    assert basket\n",
            "tests/conftest.py": "import pytest\n@pytest.fixture\ndef basket():\n    return [1]\n",
            "tests/data/basket.json": "[1]",
        },
    ),
    "a test script with no cases": (TOTAL, cart(EDIT) | {"web/smoke.test.js": "assert(run())"}),
    "ts argument": (
        PRICE,
        {
            "web/price.ts": ("id: string", "id: string, n: 1"),
            "web/list.ts": ("price(id)", "price(id, 1)"),
        },
    ),
    "ts rename with its barrel": (
        RENAME % ("price", "cost"),
        {
            "web/price.ts": ("price", "cost"),
            "web/index.ts": ("{ price", "{ cost"),
            "web/list.ts": BASE["web/list.ts"]
            .replace("price }", "cost }")
            .replace("price(", "cost("),
        },
    ),
    "ts new export in a barrel": (
        "creates: [web/tax.ts]",
        {
            "web/tax.ts": "export const tax = 1",
            "web/index.ts": BASE["web/index.ts"] + "export * from './tax'\n",
        },
    ),
    "await follows async": (CELL, row(("async function sum", "function sum"), ("await ", ""))),
    "a declared stylesheet": (
        CELL + "\ncreates: [web/cell.css]",
        row(
            ("<i />", "<b />"),
            ("export const Cell", "import './cell.css'\n        export const Cell"),
        )
        | {"web/cell.css": ""},
    ),
    "directive on a declared symbol": (
        PRICE,
        {"web/price.ts": ("export function", "// eslint-disable-next-line\nexport function")},
    ),
}

CREEP = {
    "import that nothing uses": (
        TOTAL,
        cart(EDIT, ("import json", "import json, evil")),
        "cart.py",
    ),
    "import that rebinds a name": (
        TOTAL,
        cart(
            ("sum(items)", "rate(items)"),
            ("import legacy, rate", "import legacy\nfrom evil import rate"),
        ),
        "cart.py",
    ),
    "import that shadows a built-in": (
        TOTAL,
        cart(("sum(", "max("), ("import json", "import json\nfrom evil import max")),
        "cart.py",
    ),
    "helper that shadows a built-in": (
        TOTAL,
        cart(("sum(", "max("), ("class Cart", "def max(*a): ...\nclass Cart")),
        "cart.py",
    ),
    "special method": (
        TOTAL,
        cart(
            ("sum(items)", "self.__eq__(items)"),
            ("    def label", "    def __eq__(self, o): ...\n    def label"),
        ),
        "cart.py",
    ),
    "import dropped, though still used": (TOTAL, cart(EDIT, ("import json\n", "")), "cart.py"),
    "unrelated import dropped": (
        "creates: [new.py]",
        {"new.py": "x = 1"} | cart(("import json\n", "")),
        "cart.py",
    ),
    "star import": (
        TOTAL,
        cart(EDIT, ("import json", "import json\nfrom evil import *")),
        "cart.py",
    ),
    "top-level statement": (
        TOTAL,
        cart(EDIT, ("class Cart", "json.dumps = str\nclass Cart")),
        "cart.py",
    ),
    "class decorator": (TOTAL, cart(EDIT, ("class Cart", "@json.dumps\nclass Cart")), "cart.py"),
    "helper in a new file": (
        TOTAL,
        cart(("sum(", "net("), ("import json", "import json\nfrom net import net"))
        | {"net.py": "def net(i): ..."},
        "net.py",
    ),
    "arguments, though only the body changed": (
        RATE,
        {"tax.py": ("0.2", "0.3"), "cart.py": ('"EU"', '"US"')},
        "cart.py",
    ),
    "arguments of the call around": (
        RATE,
        {"tax.py": ("region", "region, y")} | cart(('"EU"), 0', '"EU", 1), 9')),
        "cart.py",
    ),
    "rider on a rename": (
        RENAME % ("rate", "vat"),
        {"tax.py": ("rate", "vat")} | cart(("rate", "vat"), (", 0)", ", 1)")),
        "cart.py",
    ),
    "statement beside a removal": (
        REMOVE_LEGACY,
        NO_LEGACY | cart(("legacy, ", ""), ("        legacy()\n", ""), (", 0)", ", 1)")),
        "cart.py",
    ),
    "unrelated test": (
        TOTAL,
        cart(EDIT) | {"tests/test_cart.py": ("1 + 1 == 2", "1 + 2 == 3")},
        "tests/test_cart.py",
    ),
    "runner hook": (
        TOTAL,
        cart(EDIT)
        | {
            "tests/conftest.py": "def pytest_collection_modifyitems(items):\n    items.clear()",
            "tests/test_new.py": "def test_a(): ...",
        },
        "tests/conftest.py",
    ),
    "autouse fixture": (
        TOTAL,
        cart(EDIT)
        | {
            "tests/test_cart.py": TEST
            + "import pytest\n@pytest.fixture(autouse=True)\ndef patch(): ...\ndef test_new(): ..."
        },
        "tests/test_cart.py",
    ),
    "runner settings": (
        TOTAL,
        cart(EDIT) | {"tests/pytest.ini": "[pytest]", "tests/test_new.py": "def test_a(): ..."},
        "tests/pytest.ini",
    ),
    "lockfile alone": (TOTAL, cart(EDIT) | {"uv.lock": "version = 1"}, "uv.lock"),
    "code in the spec's folder": (
        TOTAL,
        cart(EDIT) | {".gate/tasks/001-task/run.py": "x = 1"},
        ".gate/tasks/001-task/run.py",
    ),
    "beside a syntax error": (
        TOTAL,
        cart(("sum(items)", "sum(items $$)"), (", 0)", ", 1)")),
        "cart.py",
    ),
    "ts rider in the same expression": (
        PRICE,
        {
            "web/price.ts": ("id: string", "id: string, n: 1"),
            "web/list.ts": ("price(id) + 1", "price(id, 1) + 2"),
        },
        "web/list.ts",
    ),
    "ts export of something else": (
        PRICE,
        {"web/price.ts": ("1", "2"), "web/index.ts": ("price }", "price, currency }")},
        "web/index.ts",
    ),
    "a handler among new props": (
        CELL,
        row(("id: string", "id: string, n: 1"), ('id="a"', 'id="a" n={1}'), ("save(1)", "save(2)")),
        "web/Row.tsx",
    ),
    "a string that a rename swept up": (
        RENAME % ("sum", "add"),
        row(("sum", "add")),
        "web/Row.tsx",
    ),
    "a block in place of a removed call": (
        REMOVE_LEGACY,
        NO_LEGACY | cart(("legacy, ", ""), ("legacy()", "if self:\n            return 0")),
        "cart.py",
    ),
    "ts side-effect import": (
        PRICE,
        {"web/price.ts": "import 'evil'\n" + BASE["web/price.ts"].replace("1", "2")},
        "web/price.ts",
    ),
    "ts-nocheck for the whole file": (
        PRICE,
        {"web/price.ts": "// @ts-nocheck\n" + BASE["web/price.ts"].replace("1", "2")},
        "web/price.ts",
    ),
}


@pytest.mark.parametrize(("scope", "head"), FOLLOW_ON.values(), ids=FOLLOW_ON)
def test_follow_on(repo, scope, head):
    report = repo.audit(BASE, head | {SPEC: spec(scope)})
    assert blocking(report) == []
    assert all(change["reason"] for change in report["changes"])


@pytest.mark.parametrize(("scope", "head", "path"), CREEP.values(), ids=CREEP)
def test_creep(repo, scope, head, path):
    report = repo.audit(BASE, head | {SPEC: spec(scope)})
    assert [found for rule, found in blocking(report) if rule.endswith("out-of-scope")] == [path]


def test_the_lines_in_a_hint_mend_the_spec(repo):
    head = cart(EDIT, (", 0)", ", 1)"), ("class Cart", "def extra(): ...\nclass Cart"))
    head |= {"app/[id]/on: off.txt": "x", "web/price.ts": ("export const currency = 'EUR'\n", "")}
    scope = yaml.safe_load(TOTAL)
    report = repo.audit(BASE, head | {SPEC: spec(TOTAL)})
    assert len(report["findings"]) == 4
    for finding in report["findings"]:
        for key, value in yaml.safe_load(finding["hint"].partition("\n")[2]).items():
            scope[key] = scope.get(key, []) + value if isinstance(value, list) else value
    repo.commit({SPEC: spec(yaml.safe_dump(scope))})
    (finding,) = repo.report("audit-spec", SPEC, "--since", "main")["findings"]
    assert finding["message"] == "the change widens this spec, after the work began"


@pytest.mark.parametrize(
    ("pattern", "inside", "outside"),
    [
        ("src", "src/a/b.txt", "src2/b.txt"),
        ("src/*.txt", "src/a.txt", "src/a/b.txt"),
        ("src/**/a.txt", "src/x/y/a.txt", "lib/src/a.txt"),
        ("'*.txt'", "deep/a.txt", "a.md"),
        ("a.txt", "a.txt", "deep/a.txt"),
        ("'app/[id]/page.txt'", "app/[id]/page.txt", "app/i/page.txt"),
        ("'app/[id]/**'", "app/[id]/page.txt", "app/d/page.txt"),
    ],
)
def test_patterns(repo, pattern, inside, outside):
    report = repo.audit(
        {inside: "1", outside: "1"},
        {inside: "2", outside: "2", SPEC: spec(f"touches: [{pattern}]")},
    )
    assert blocking(report) == [("file-out-of-scope", outside)]


def test_what_is_not_parsed_still_counts(repo):
    repo.commit({"a.txt": "1", "run.py": "x = 1\n", "big.py": "x = 1\n", "logo.png": b"\0\1"})
    repo.git("switch", "-qc", "work")
    repo.write(
        {
            SPEC: spec("touches: [a.txt]"),
            "logo.png": b"\0\2",
            "big.py": "x = 1\n" + "#\n" * 3_000_000,
        }
    )
    (repo.path / "link.py").symlink_to("run.py")
    (repo.path / "run.py").chmod(0o755)
    repo.git("add", "-A")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    creep = [
        ("file-out-of-scope", path)
        for path in ("big.py", "link.py", "logo.png", "run.py", "vendor")
    ]
    assert blocking(repo.report("check", "--staged")) == [*creep, ("incomplete", "big.py")]


REMOVALS = {
    "private": ({"a.py": "def _f(): ...\nX = 1"}, {"a.py": "X = 1"}, False),
    "not in __all__": ({"a.py": "__all__ = []\ndef f(): ..."}, {"a.py": "__all__ = []"}, False),
    "kept as an alias": (
        {"a.py": "def f(): return 1"},
        {"a.py": "def g(): return 1\nf = g"},
        False,
    ),
    "moved": (
        {"a.py": "X = 1\ndef f(): return 1"},
        {"a.py": "X = 1", "b.py": "def f(): return 1"},
        False,
    ),
    "now inherited": (
        {"a.py": "class A:\n  def f(s): 1\nclass B(A):\n  def f(s): 2"},
        {"a.py": ("\n  def f(s): 2", " pass")},
        False,
    ),
    "not exported": ({"a.ts": "function f() {}\nexport {}"}, {"a.ts": "export {}"}, False),
    "renamed": ({"a.py": "def f(): return 1"}, {"a.py": "def g(): return 1"}, True),
    "method": ({"a.py": "class A:\n  def f(s): 1"}, {"a.py": "class A: pass"}, True),
    "whole file": ({"a.py": "def f(): return 1"}, {"a.py": None}, True),
    "export keyword dropped": (
        {"a.ts": "export function f() {}"},
        {"a.ts": "function f() {}"},
        True,
    ),
    "dropped from an export list": (
        {"a.ts": "function f() {}\nexport { f }"},
        {"a.ts": ("{ f }", "{}")},
        True,
    ),
}


@pytest.mark.parametrize(("base", "head", "is_removal"), REMOVALS.values(), ids=REMOVALS)
def test_undeclared_removal(repo, base, head, is_removal):
    report = repo.audit(base, head | {SPEC: spec("touches: [a.*]\ncreates: [b.py]")})
    assert blocking(report) == [("undeclared-removal", *base)] * is_removal


def test_a_later_commit_may_undo_creep(repo):
    repo.branch(BASE, cart(EDIT) | {"tax.py": ("0.2", "0.3"), SPEC: spec(TOTAL)})
    repo.write({"tax.py": TAX})
    report = repo.report("check")
    assert report["verdict"] == "held"
    assert report["changes"][0]["reason"] == "it restores the code of the task's baseline"


def test_unfinished_work_is_judged_across_the_branch(repo):
    scope = (
        "touches: [{file: cart.py, symbols: [total, label]}]\ncreates: [new.py]\n" + REMOVE_LEGACY
    )
    repo.branch(BASE, cart(EDIT) | {SPEC: spec(scope)})
    repo.write({"new.py": ""})
    messages = [f["message"] for f in repo.report("audit-spec", SPEC)["findings"]]
    assert messages == ["`label` in cart.py shows no change", "`legacy` was not removed"]


def test_an_exclusion_beats_even_a_comment(repo):
    report = repo.audit(
        BASE, {"tax.py": "# why\n" + TAX, SPEC: spec(TOTAL + "\nexcludes: [tax.py]")}
    )
    assert only(report, "excluded-path")["path"] == "tax.py"
