"""Whether a test reaches some code."""

import pytest

from gate.audit.testing.reach import Reach
from gate.audit.workspace import Workspace
from gate.model import SymbolId

FILES = {
    "shop/__init__.py": "",
    "shop/fees.py": (
        "def fee(w):\n    return rate() * w\ndef rate():\n    return 3\n"
        "def label():\n    return 1\n"
        "class Cart:\n    def total(self):\n        return 1\n"
        "    def name(self):\n        return 2\n"
        "    def __str__(self):\n        return label()\n"
        "class Big(Cart):\n    def total(self):\n        return 2\n"
        "def weigh(thing):\n    return thing.name()\n"
    ),
    "shop/rates.json": "{}",
    "README.md": "",
    "tests/conftest.py": (
        "import pytest\nfrom shop.fees import label\n"
        "@pytest.fixture\ndef text():\n    return label()\n"
    ),
    "tests/test_a.py": (
        "import subprocess, unittest\nfrom shop import fees\n"
        "def test_fee():\n    assert fees.fee(1)\n"
        "def test_fixture(text):\n    assert text\n"
        "def test_plugin(browser):\n    assert browser\n"
        "def test_cart():\n    assert fees.Cart().total()\n"
        "def test_duck():\n    assert fees.weigh(None)\n"
        "def test_process():\n    subprocess.run(['shop'])\n"
        'def test_remark():\n    """Not by requests."""\n    # no subprocess\n    fees.fee(1)\n'
        "class Base(unittest.TestCase):\n    def setUp(self):\n        fees.rate()\n"
        "class TestChild(Base):\n    def test_it(self):\n        pass\n"
    ),
    "web/a.ts": "export const a = () => 1\nexport const b = () => 2\nexport const c = () => 3\n",
    "web/a.test.ts": (
        "import { a, b } from './a'\ndescribe('s', () => {\n  beforeEach(() => { a() })\n"
        "  it('hook', () => {})\n  it('other', () => { b() })\n"
        "  it('http', async () => { await fetch('/c') })\n})\n"
    ),
    "go.mod": "module x\n",
    "a.go": (
        "package x\ntype S interface{ area() int }\ntype Q struct{}\n"
        "func (Q) area() int { return 1 }\nfunc Sum(s S) int { return s.area() }\n"
        "func Other() int { return 2 }\n"
    ),
    "a_test.go": 'package x\nimport "testing"\nfunc TestSum(t *testing.T) { Sum(nil) }\n',
}
PYTHON, FEES = "tests/test_a.py::", "shop/fees.py::"
ANSWERS = [
    (f"{PYTHON}test_fee", f"{FEES}rate", "yes"),
    (f"{PYTHON}test_fee", f"{FEES}label", "no"),
    (f"{PYTHON}test_fee", "web/a.ts::a", "no"),
    (f"{PYTHON}test_fee", "shop/rates.json::", "unknown"),
    (f"{PYTHON}test_fee", "README.md::", "no"),
    (f"{PYTHON}test_fixture", f"{FEES}label", "yes"),
    (f"{PYTHON}test_plugin", f"{FEES}fee", "unknown"),
    (f"{PYTHON}test_cart", f"{FEES}Cart.name", "no"),
    (f"{PYTHON}test_cart", f"{FEES}Big.total", "unknown"),
    (f"{PYTHON}test_cart", f"{FEES}label", "unknown"),
    (f"{PYTHON}test_duck", f"{FEES}Cart.name", "unknown"),
    (f"{PYTHON}test_process", f"{FEES}fee", "unknown"),
    (f"{PYTHON}test_remark", f"{FEES}label", "no"),
    (f"{PYTHON}TestChild.test_it", f"{FEES}rate", "yes"),
    ("web/a.test.ts::s.hook", "web/a.ts::a", "yes"),
    ("web/a.test.ts::s.hook", "web/a.ts::b", "no"),
    ("web/a.test.ts::s.http", f"{FEES}fee", "unknown"),
    ("a_test.go::TestSum", "a.go::Q.area", "unknown"),
    ("a_test.go::TestSum", "a.go::Other", "no"),
]


@pytest.fixture
def graph(repo):
    repo.load(("main", FILES))
    with Workspace(repo.path) as workspace:
        yield workspace.graph(workspace.repository.commit(repo.id("main")))


def symbol(text):
    return SymbolId(*text.split("::"))


def test_each_way_to_reach_code_or_miss_it(graph):
    reach = Reach(graph)
    found = [(a, b, reach.reaches(symbol(a), [symbol(b)])) for a, b, _ in ANSWERS]
    assert found == ANSWERS


def test_a_request_reaches_the_handler_of_its_route_and_no_other(repo):
    app = (
        "from flask import Flask\napp = Flask(__name__)\ndef rate(): ...\n"
        "@app.get('/c')\ndef cart(): return rate()\n@app.get('/d')\ndef other(): ...\n"
    )
    repo.load(("main", FILES | {"app.py": app}))
    with Workspace(repo.path) as workspace:
        reach = Reach(workspace.graph(workspace.repository.commit(repo.id("main"))))
        test = symbol("web/a.test.ts::s.http")
        assert reach.reaches(test, [symbol("app.py::rate")]) == "yes"
        assert reach.reaches(test, [symbol("app.py::other")]) == "unknown"


UNDECLARED = {
    "lib/tax.py": "def rate():\n    return base()\ndef base(): ...\ndef other(): ...\n",
    "lib/shop/__init__.py": "from .fees import fee as charge\n",
    "lib/shop/fees.py": "def fee(): ...\n",
    "tests/test_a.py": (
        "import json, tax, shop.fees\nfrom tax import rate as levy\nfrom shop import charge\n"
        "def test_name():\n    assert levy()\n"
        "def test_module():\n    assert tax.rate()\n"
        "def test_dotted():\n    assert shop.fees.fee()\n"
        "def test_passed_on():\n    assert charge()\n"
        "def test_library():\n    assert json.other()\n"
    ),
    "web/lib/sum.js": "export default function sum() {}\nexport function other() {}\n",
    "web/lib/old.js": "function old() {}\nmodule.exports = old\n",
    "web/a.test.js": (
        "import add from 'lib/sum'\nimport { x } from '../dist'\nimport { join } from 'path'\n"
        "it('alias', () => { add() })\nit('built', () => { x() })\nit('node', () => { join() })\n"
    ),
    "web/b.test.js": "const run = require('old')\nit('required', () => { run() })\n",
    "lib/c/fee.h": "int fee(void);\n",
    "lib/c/fee.c": '#include "fee.h"\nint fee(void) { return 1; }\n',
    "tests/a_test.cc": "#include <fee.h>\nTEST(A, B) { EXPECT_EQ(fee(), 1); }\n",
    "lib/fee.php": "<?php\nfunction fee() { return 1; }\n",
    "tests/ATest.php": "<?php\nclass ATest extends TestCase { function testA() { fee(); } }\n",
}
MISSES = [
    (f"{PYTHON}test_name", "lib/tax.py::base", False),
    (f"{PYTHON}test_name", "lib/tax.py::other", True),
    (f"{PYTHON}test_module", "lib/tax.py::rate", False),
    (f"{PYTHON}test_dotted", "lib/shop/fees.py::fee", False),
    (f"{PYTHON}test_passed_on", "lib/shop/fees.py::fee", False),
    (f"{PYTHON}test_library", "lib/tax.py::other", True),
    ("web/a.test.js::alias", "web/lib/sum.js::sum", False),
    ("web/a.test.js::alias", "web/lib/sum.js::other", True),
    ("web/a.test.js::built", "web/lib/sum.js::other", False),
    ("web/a.test.js::node", "web/lib/sum.js::sum", True),
    ("web/b.test.js::required", "web/lib/old.js::old", False),
    ("tests/a_test.cc::A.B", "lib/c/fee.c::fee", False),
    ("tests/ATest.php::ATest.testA", "lib/fee.php::fee", False),
]


def test_an_import_that_is_not_resolved_may_lead_to_a_file_of_its_name(repo):
    repo.load(("main", UNDECLARED))
    with Workspace(repo.path) as workspace:
        reach = Reach(workspace.graph(workspace.repository.commit(repo.id("main"))))
        assert [(a, b, reach.misses(symbol(a), [symbol(b)])) for a, b, _ in MISSES] == MISSES
