"""The symbol-level diff, and what counts as cosmetic."""

import pytest

from tests.harness.repo import blocking

BODY = "    total = price * count\n    return round(total, 2)\n"

COSMETIC = {
    "a.py": [
        ("x = {'a': 'it\\'s'}", 'x = {\n    "a": "it\'s",\n}'),
        (
            "def f(a,b):\n  '''old'''\n  return a,b",
            'def f(a, b):\n    """new"""\n    # why\n    return (a, b)',
        ),
        ("x = 1 + \\\n  2; y = u'a' 'b'", 'x = (1 + 2)\ny = "ab"'),
        ("class A():\n  x = 0XFF + 1E3 + .5", "class A:\n    x = 0xFF + 1e3 + 0.5"),
        ("from a import (b,\n c,)\nf'{b + c}'", 'from a import b, c\nf"{b+c}"'),
        ("def f() -> a.B[int] | None: ...", "def f() -> (\n    a.B[int] | None\n): ..."),
        ("x = 1\ny = 2\n", "\ufeffx = 1\r\ny = 2\r\n"),
    ],
    "a.ts": [
        ("const f = x => { return {'a': 1.50} }", "const f = (x) => {\n  return { a: 1.5 };\n};"),
        ("interface A { a: 1, b(): void }", "/** Doc. */\ninterface A {\n  a: 1;\n  b(): void;\n}"),
        ("type A = 1 | 2; new B", "type A =\n  | 1\n  | 2;\nnew B();"),
        ("import {a,b} from 'a'\nexport {a}", 'import { a, b, } from "a";\nexport { a };'),
    ],
    "a.tsx": [
        (
            "const a = <p id='x'>one two <b/></p>",
            'const a = (\n  <p id="x">\n    one\n    two{" "}\n    <b />\n  </p>\n);',
        )
    ],
}
NOT_COSMETIC = {
    "a.py": [
        ("x = 'a b'", "x = 'a  b'"),
        ("x = '\\n'", "x = r'\\n'"),
        ("x = 'a'", "x = b'a'"),
        ("x = '{a}'", "x = f'{a}'"),
        ("x = f'{a:>3}'", "x = f'{a:>4}'"),
        ("x = f'{a=}'", "x = f'{a = }'"),
        ("x = ['a', 'b']", "x = ['a' 'b']"),
        ("x = (a)", "x = (a,)"),
        ("x = a[1]", "x = a[1,]"),
        ("x = (a + b) * c", "x = a + b * c"),
        ("x = 1", "x = 1.0"),
        ("if a:\n    b()\n    c()", "if a:\n    b()\nc()"),
        ("class A:\n    x = 1\n    def f(): ...", "class A:\n    x = 1\ndef f(): ..."),
        ("if a:\n    pass\ndef f(): ...", "if a:\n    def f(): ..."),
        ("a = 1\nb = 2", "b = 2\na = 1"),
        ("x = 1\nif a:\n    x = 2\nrun()", "x = 1\nif a:\n    pass\nrun()\nx = 2"),
        ("import a\nrun()", "run()\nimport a"),
        ("import a", "import a  # noqa: F401"),
        ("x = f()", "x = f()  # type: ignore"),
        ("#!/usr/bin/python3\nx = 1", "#!/bin/sh\nx = 1"),
        ("def f(): ...", "@cache\ndef f(): ..."),
    ],
    "a.ts": [
        ("f(`a b`)", "f(`a  b`)"),
        ("f([a, b])", "f([a, , b])"),
        ("f((a?.b).c)", "f(a?.b.c)"),
        ("function f() { return a }", "function f() { return\na }"),
        ("if (a) b()", "if (a); b()"),
        ("for (a; ; ) {}", "for (; a; ) {}"),
        ("f()", "// @ts-ignore\nf()"),
        ("f()", "'use strict'\nf()"),
        ("const a = 1", "let a = 1"),
        ("const a = 1", "export const a = 1"),
        ("import { a } from 'a'", "import type { a } from 'a'"),
        ("export * from 'a'", "export type * from 'a'"),
    ],
    "a.tsx": [("f(<p>a <b/></p>)", "f(<p>a<b/></p>)")],
}


def kinds_by_file(repo, table):
    """Every pair is a file of its own, so that one run judges them all."""
    pairs = {
        f"{n:02}/{name}": pair for name, found in table.items() for n, pair in enumerate(found)
    }
    base, head = ({path: pair[side].encode() for path, pair in pairs.items()} for side in (0, 1))
    changes = repo.audit(base, head)["changes"]
    return {
        pair: {c["change"] for c in changes if c["path"] == path} for path, pair in pairs.items()
    }


def test_what_a_formatter_changes_is_cosmetic(repo):
    found = kinds_by_file(repo, COSMETIC)
    assert {pair: kinds for pair, kinds in found.items() if kinds != {"cosmetic"}} == {}


def test_what_changes_meaning_is_not(repo):
    found = kinds_by_file(repo, NOT_COSMETIC)
    assert [pair for pair, kinds in found.items() if kinds <= {"cosmetic"}] == []


def changes(report):
    return {(c["path"], c["symbol"], c["change"], c["previous"]) for c in report["changes"]}


def test_each_kind_of_change(repo):
    base = {
        "a.py": f"def gone():\n    raise OSError\ndef old(price, count):\n{BODY}"
        "def mover(x):\n    return [x] * 3\n"
        "class A:\n    def sig(self): ...\n    def body(self):\n        return 1\n"
        "    def looks(self):\n        return 'a'\n    def same(self): ...\n",
        "b.py": "KEEP = 1\n",
    }
    head = {
        "a.py": f"def new(price, count):\n{BODY}"
        "class A:\n    def sig(self, x): ...\n    def body(self):\n        return 2\n"
        '    def looks(self):\n        return "a"\n    def same(self): ...\n    LIMIT = 3\n',
        "b.py": "KEEP = 1\ndef mover(x):\n    return [x] * 3\n",
    }
    assert changes(repo.audit(base, head)) == {
        ("a.py", "gone", "removed", None),
        ("a.py", "new", "renamed", "a.py::old"),
        ("b.py", "mover", "moved", "a.py::mover"),
        ("a.py", "A.sig", "signature", None),
        ("a.py", "A.body", "body", None),
        ("a.py", "A.looks", "cosmetic", None),
        ("a.py", "A.LIMIT", "added", None),
    }


def test_the_members_of_a_renamed_class_are_not_new(repo):
    source = "export class {} {{\n  a() {{ return 1 }}\n  b = (x: number) => x + {}\n}}\n"
    report = repo.audit({"a.ts": source.format("Old", 1)}, {"a.ts": source.format("New", 2)})
    assert changes(report) == {
        ("a.ts", "New", "renamed", "a.ts::Old"),
        ("a.ts", "New.b", "body", "a.ts::Old.b"),
    }


def test_a_renamed_file_is_found_whatever_git_is_set_to(repo):
    repo.git("config", "diff.renames", "false")
    source = f"def f(price, count):\n{BODY}"
    assert changes(repo.audit({"a.py": source}, {"a.py": None, "b.py": source + "X = 1\n"})) == {
        ("b.py", None, "renamed", "a.py"),
        ("b.py", "f", "moved", "a.py::f"),
        ("b.py", "X", "added", None),
    }


def test_an_old_syntax_error_elsewhere_is_not_this_changes(repo):
    source = "def odd():\n    return $$$\n\n\ndef f():\n    return 1\n"
    report = repo.audit({"a.py": source}, {"a.py": ("return 1", "return 2")})
    assert (blocking(report), changes(report)) == ([], {("a.py", "f", "body", None)})


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.py", "class Box[T = int, U = dict[str, int]]: ..."),
        ("a.ts", "export type * as t from 'x'\nexport interface A<in out T> {}"),
        (
            "a.ts",
            "declare let actual: any\nawait actual<typeof import('x')>()\n"
            "export let v: import('x').B<1>[]",
        ),
        ("a.ts", "interface Get {\n  <K>(key: K): Box<K>\n  // two\n  <K, L>(key: K): L\n}"),
        ("a.jsx", "export default () => <label class='a' for='b'>Q & A</label>"),
    ],
)
def test_valid_syntax_that_the_grammar_lacks(repo, path, source):
    assert repo.audit({}, {path: source})["findings"] == []


def test_more_renames_and_files_than_are_compared_one_by_one(repo):
    def side(name):
        files = {f"m{n}.py": f"x = '{name}'\n" for n in range(110)}
        return files | {"a.py": "".join(f"{name}{n} = {n}\n" for n in range(210))}

    repo.load(("main", side("old")), ("work", side("new")))
    changes = repo.report("check", "--since", "main", "--head", "HEAD")["changes"]
    renames = {(c["previous"], c["symbol"]) for c in changes if c["change"] == "renamed"}
    assert renames == {(f"a.py::old{n}", f"new{n}") for n in range(210)}
    assert [change["change"] for change in changes].count("body") == 110
