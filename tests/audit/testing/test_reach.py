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
