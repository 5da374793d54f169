"""`new-cycle`: which imports count, where the finding goes, and what it advises."""

import pytest

from tests.harness.repo import blocking, only

B_NEEDS_A = {"b.py": "import a\nclass B: ...\n", "a.py": "X = 1\n"}
TS = {
    "b.ts": (
        "import { a } from './a'\nexport class B { x = a }\nexport interface I {}\n"
        "export const enum E { A }"
    ),
    "a.ts": "export const a = 1\n",
}
OLD_CYCLE = {"a.py": "import b\nX = 1\n", "b.py": "import a\nY = 1\n", "c.py": "import a\n"}


def options(text):
    return {"tsconfig.json": f'{{"compilerOptions": {{{text}}}}}'}


def with_line(line):
    return {"a.ts": f"{line}\nexport const a = 1\n"}


TYPE_USE = with_line("import { B } from './b'; let b: B")
INJECTED = with_line(
    "import { B } from './b'; declare const Injectable: any;\n"
    "@Injectable() class A { constructor(b: B) {} }"
)

CASES = {
    "under the main guard": (
        B_NEEDS_A,
        {"a.py": "if __name__ == '__main__':\n    import b"},
        "held",
    ),
    "else of TYPE_CHECKING": (
        B_NEEDS_A,
        {"a.py": "import typing\nif typing.TYPE_CHECKING:\n    pass\nelse:\n    import b"},
        "broken",
    ),
    "moved out of a function": (
        B_NEEDS_A | {"a.py": "def f():\n    import b"},
        {"a.py": "import b"},
        "broken",
    ),
    "an old file joins an old cycle": (
        OLD_CYCLE,
        {"b.py": "import a\nimport c\nY = 1\n"},
        "drift",
    ),
    "by name inside an old cycle": (OLD_CYCLE, {"b.py": "from a import X\nY = 1\n"}, "drift"),
    "a whole cycle moves": (
        {
            "p/__init__.py": "",
            "p/a.py": "from . import b\nX = 1\n",
            "p/b.py": "from . import a\nY = 1\n",
        },
        {
            "p/__init__.py": None,
            "p/a.py": None,
            "p/b.py": None,
            "q/__init__.py": "",
            "q/a.py": "from . import b\nX = 1\n",
            "q/b.py": "from . import a\nY = 1\n",
        },
        "held",
    ),
    "a cycle of one-line files moves": (
        {"p/a.py": "import p.b", "p/b.py": "import p.a"},
        {"p/a.py": None, "p/b.py": None, "q/a.py": "import q.b", "q/b.py": "import q.a"},
        "held",
    ),
    "mending a syntax error adds nothing": (
        B_NEEDS_A | {"a.py": "X = (\nimport b\nb.nope()\n"},
        {"a.py": "X = 1\nimport b\nb.nope()\n"},
        "held",
    ),
    "unused import is erased": (TS, with_line("import { B } from './b'"), "held"),
    "typeof is erased": (TS, with_line("import { B } from './b'; type T = typeof B"), "held"),
    "re-exported interface is erased": (TS, with_line("export { I } from './b'"), "held"),
    "const enum is inlined": (TS, with_line("import { E } from './b'; E.A"), "held"),
    "a shadowing parameter is no use": (
        TS,
        with_line("import { B } from './b'; (B: 1) => B"),
        "held",
    ),
    "verbatimModuleSyntax keeps it": (
        TS | options('"verbatimModuleSyntax": true'),
        TYPE_USE,
        "broken",
    ),
    "tsconfig alone closes it": (
        TS | TYPE_USE | options(""),
        options('"verbatimModuleSyntax": true'),
        "broken",
    ),
    "first use as a value": (TS | TYPE_USE, {"a.ts": ("let b: B", "new B()")}, "broken"),
    "decorator metadata": (TS | options('"emitDecoratorMetadata": true'), INJECTED, "broken"),
    "no decorator metadata": (TS, INJECTED, "held"),
}


@pytest.mark.parametrize(("base", "head", "verdict"), CASES.values(), ids=CASES)
def test_verdict(repo, base, head, verdict):
    report = repo.audit(base, head)
    assert report["verdict"] == verdict
    assert {rule for rule, _ in blocking(report)} <= {"new-cycle"}


def test_the_finding_reads_like_a_compilers(repo):
    base = {
        "tax.py": "",
        "web.py": "from cart import Cart\nclass quote(Cart): ...",
        "cart.py": "import tax\nclass Cart(tax): ...",
    }
    repo.branch(base, {"tax.py": "from web import quote\ndef f(q: quote): ..."})
    assert repo.gate("check", "--since", "main").stdout.split("\n\n")[0].split("\n") == [
        "error[new-cycle]: this import closes a cycle of 3 files",
        "  tax.py:1   from web import quote  <- added",
        "  web.py:1   from cart import Cart",
        "  cart.py:1  import tax",
        "  help: `quote` is used only in annotations; import it under TYPE_CHECKING",
    ]


@pytest.mark.parametrize(
    ("use", "advice"),
    [
        ("", "`B` is not used; remove the import"),
        ("def make():\n    return B()", "`B` is used only inside `make`; import it there"),
        ("class A(B): ...", "in b.py:1, `a` is used only inside `f`; import it there"),
    ],
)
def test_the_cheapest_import_to_cut(repo, use, advice):
    base = {"b.py": "import a\ndef f():\n    return a.X\nclass B: ...\n", "a.py": "X = 1\n"}
    report = repo.audit(base, {"a.py": f"from b import B\nX = 1\n{use}"})
    assert only(report, "new-cycle")["hint"] == advice


def test_one_finding_a_cycle_with_its_shortest_path(repo):
    chain = {f"m{n}.py": f"import m{n + 1}\n" for n in range(5)} | {
        "m5.py": "",
        "x.py": "import y",
        "y.py": "",
    }
    report = repo.audit(chain, {"m5.py": "import m0\nimport m4\n", "y.py": "import x"})
    loops = [[step["path"] for step in finding["related"]] for finding in report["findings"]]
    assert loops == [["m5.py", "m4.py"], ["y.py", "x.py"]]


def test_a_long_chain(repo):
    chain = {f"m{n}.py": f"import m{n + 1}\n" for n in range(1500)} | {"m1500.py": ""}
    repo.load(("main", chain), ("work", {"m1500.py": "import m0"}))
    finding = only(repo.report("check", "--since", "main", "--head", "HEAD"), "new-cycle")
    assert finding["message"] == "this import closes a cycle of 1,501 files"


def test_a_syntax_error_does_not_make_a_deferred_import_load(repo):
    base = B_NEEDS_A | {"a.py": "def f(x):\n    pass\n    import b\n"}
    assert blocking(repo.audit(base, {"a.py": ("def f(x):", "f(x)) $")})) == [
        ("incomplete", "a.py")
    ]


FILLER = "def f():\n    'import nothing'\n    import os\n"
UNTOUCHED = {
    "after a function": (f"{FILLER}import a\n{FILLER}", "broken"),
    "in a class": (f"import os\n{FILLER}class C:\n    from a import X\n", "broken"),
    "after a semicolon": (f"{FILLER}x = 1; import a\n", "broken"),
    "in a branch": (f"{FILLER}if f():\n    pass\nelse:\n    import a\n", "broken"),
    "by a call": (f"import importlib\n{FILLER}importlib.import_module('a')\n", "broken"),
    "in a default": ("def g(a=__import__('a')):\n    pass\n", "broken"),
    "after a syntax error": ("def g(:\n    pass\n\nimport a\n", "broken"),
    "by a name that is bound again": (
        "from importlib import import_module\nimport_module('a')\nimport_module = print\n",
        "held",
    ),
    "in a function": ("def g():\n    import a\nimport os\n", "held"),
    "in a string": ("'''\nimport a\n'''\nimport os\n", "held"),
    "for the type checker": ("from typing import TYPE_CHECKING as T\nif T:\n import a\n", "held"),
}


@pytest.mark.parametrize("text, verdict", UNTOUCHED.values(), ids=UNTOUCHED)
def test_a_file_that_is_only_skimmed_loads_what_it_does_when_indexed(repo, text, verdict):
    base = {"a.py": "X = 1\n", "b.py": "import c\n", "c.py": text}
    skimmed = repo.audit(base, {"a.py": "import b\nX = 1\n"})
    assert skimmed["verdict"] == verdict
    assert repo.report("check", "--since", "main", "--head", "HEAD") == skimmed
    assert repo.gate("index").returncode == 0
    assert repo.report("check", "--since", "main", "--head", "HEAD") == skimmed
