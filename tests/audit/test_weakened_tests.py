"""`test-weakened`, for each framework."""

import pytest

from tests.harness.repo import blocking

PYTEST = "test_a.py"
UNITTEST = "test_u.py"
JEST = "a.test.ts"
MOCHA = "test/m.js"
NODE = "n.test.mjs"
BASE = {
    "a.py": "def add(a, b):\n    return a + b\n",
    PYTEST: (
        "import pytest\nfrom a import add\n\ndef test_add():\n    assert add(1, 1) == 2\n"
        "    with pytest.raises(TypeError):\n        add(1, '')\n"
    ),
    UNITTEST: (
        "import unittest\nfrom a import add\n\nclass TestAdd(unittest.TestCase):\n"
        "    def test_add(self):\n        self.assertEqual(add(1, 1), 2)\n"
        "        self.assertEqual(add(0, 0), 0)\n"
    ),
    "a.ts": "export const add = (a: number, b: number) => a + b\n",
    JEST: (
        "import { add } from './a'\ndescribe('add', () => {\n  it('adds', () => {\n"
        "    expect(add(1, 1)).toBe(2)\n    expect(add(0, 0)).not.toBe(1)\n  })\n})\n"
    ),
    MOCHA: (
        "describe('m', function () {\n  it('works', function () {\n    expect(f()).to.be.true\n"
        "    g().should.equal(1)\n  })\n})\n"
    ),
    NODE: (
        "import test from 'node:test'\ntest('n', (t) => {\n  assert.equal(f(), 1)\n"
        "  assert(g())\n})\n"
    ),
}

WEAKENED = {
    "pytest skipif": (PYTEST, "def test", "@pytest.mark.skipif(True, reason='')\ndef test"),
    "pytest xfail": (PYTEST, "def test", "@pytest.mark.xfail\ndef test"),
    "pytest skip call": (PYTEST, "    assert", "    pytest.skip()\n    assert"),
    "pytestmark": (PYTEST, "\ndef test", "pytestmark = pytest.mark.skip\ndef test"),
    "renamed out of collection": (PYTEST, "test_add", "_test_add"),
    "early return": (PYTEST, "    assert", "    return\n    assert"),
    "assert True": (PYTEST, "add(1, 1) == 2", "True"),
    "expectation bent": (PYTEST, "== 2", "== 3"),
    "raises dropped": (PYTEST, "pytest.raises", "pytest.ignoring"),
    "unittest class skipped": (UNITTEST, "class", "@unittest.skip('')\nclass"),
    "unittest assertion dropped": (UNITTEST, "self.assertEqual(add(0, 0), 0)", "add(0, 0)"),
    "assertTrue(True), with a message": (UNITTEST, "Equal(add(0, 0), 0)", "True(True, 'fine')"),
    "jest skip": (JEST, "it(", "it.skip("),
    "jest xit": (JEST, "it(", "xit("),
    "jest suite skipped": (JEST, "describe(", "describe.skip("),
    "jest only": (JEST, "it(", "it.only("),
    "vitest skipIf": (JEST, "it(", "it.skipIf(process.env.CI)("),
    "matcher dropped": (JEST, ".toBe(2)", ""),
    "mocha this.skip": (MOCHA, "    expect", "    this.skip()\n    expect"),
    "chai property dropped": (MOCHA, "expect(f()).to.be.true", "f()"),
    "should dropped": (MOCHA, ".should.equal(1)", ""),
    "node option": (NODE, "'n',", "'n', { skip: true },"),
    "node only": (NODE, "'n',", "'n', { only: true },"),
    "node emptied": (NODE, "  assert.equal(f(), 1)\n  assert(g())\n", ""),
}

KEPT = {
    "retitled": {JEST: ("'adds'", "'sums'")},
    "expectation changed": {PYTEST: ("== 2", "== 3"), "a.py": ("a + b", "a + b + 1")},
    "moved to a helper": {
        UNITTEST: (
            "self.assertEqual(add(0, 0), 0)",
            "self.zero()\n    def zero(self):\n        self.assertEqual(add(0, 0), 0)",
        )
    },
    "split in two": {JEST: ("    expect(add(0", "  })\n  it('zero', () => {\n    expect(add(0")},
    "moved to another file": {PYTEST: None, "tests/test_b.py": BASE[PYTEST]},
    "goes with its code": {"a.ts": None, JEST: None},
    "a new test that is skipped": {
        PYTEST: BASE[PYTEST] + "@pytest.mark.skip\ndef test_later(): ...\n"
    },
}


@pytest.mark.parametrize(("path", "old", "new"), WEAKENED.values(), ids=WEAKENED)
def test_weakened(repo, path, old, new):
    assert blocking(repo.audit(BASE, {path: (old, new)})) == [("test-weakened", path)]


@pytest.mark.parametrize("head", KEPT.values(), ids=KEPT)
def test_not_weakened(repo, head):
    assert blocking(repo.audit(BASE, head)) == []


def test_a_deleted_file_and_one_that_is_no_longer_collected(repo):
    report = repo.audit(BASE, {JEST: None, PYTEST: None, "old_a.py": BASE[PYTEST]})
    assert blocking(report) == [("test-weakened", JEST), ("test-weakened", "old_a.py")]


def test_a_test_file_that_is_not_utf_8(repo):
    test = "it('café', () => { caféCheck(1); expect(1).toBe(1) })\n"
    base = {"a.test.js": test.encode("cp1252")}
    head = {"a.test.js": test.replace("it(", "it.skip(").encode("cp1252")}
    assert blocking(repo.audit(base, head)) == [("test-weakened", "a.test.js")]
