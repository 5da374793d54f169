"""`dangling-reference` and `broken-call`: what is an error, and what has no proof."""

import pytest

from tests.harness.repo import blocking, only

CART = """
class Cart:
    def __init__(self, owner):
        self.owner = owner

    def total(self, items):
        return sum(items)
"""
NO_TOTAL = {"cart.py": ("def total", "def amount")}
TS_CART = """
export class Cart {
  constructor(private owner: string) {}
  total(items: number[]): number { return items.length }
}
"""
TS_NO_TOTAL = {"cart.ts": ("total(", "amount(")}
RATE = {"tax.py": "def rate(region):\n    return 1\n"}
LAZY = """
def __getattr__(name):
    if name == "old":
        return 1
    raise AttributeError(name)
"""
NO_RATE = {"tax.py": ("rate", "vat")}
MORE_RATE = {"tax.py": ("region", "region, year")}
TS_RATE = {"tax.ts": "export function rate(region: string) { return 1 }\n"}
TS_MORE_RATE = {"tax.ts": ("region: string", "region: string, year: number")}
WORKSPACE = {
    "package.json": '{"workspaces": ["lib", "app"]}',
    "lib/package.json": '{"name": "lib", "main": "index.js"}',
    "lib/index.js": "export const real = 1",
}
PATHS = {"tsconfig.json": '{"compilerOptions": {"baseUrl": "src", "paths": {"@/*": ["*"]}}}'}

# Each breaks the file named `use`.
DANGLING = {
    "an alias that repeats a package": (
        WORKSPACE | {"vite.config.js": "export default { alias: { lib: at('lib', 'index.js') } }"},
        {"use.js": "import { fake } from 'lib'"},
    ),
    **{
        f"an alias that repeats the tsconfig for {specifier}": (
            PATHS
            | {
                "vite.config.js": "export default { alias: { '@': source, ui: './src/ui' } }",
                "src/ui/a.ts": "export const a = 1",
                "use.ts": f"import {{ a }} from '{specifier}'",
            },
            {"src/ui/a.ts": None},
        )
        for specifier in ("@/ui/a", "ui/a")
    },
    "module attribute": (RATE | {"use.py": "import tax\ntax.rate(1)"}, NO_RATE),
    "module alias": (RATE | {"use.py": "import tax as t\ndef f():\n    t.rate(1)"}, NO_RATE),
    "deferred import": (RATE | {"use.py": "def f():\n    from tax import rate"}, NO_RATE),
    "star import": (RATE | {"use.py": "from tax import *\nrate(1)"}, NO_RATE),
    "star through a package": (
        RATE | {"p/__init__.py": "from tax import *", "use.py": "from p import rate"},
        NO_RATE,
    ),
    "module handed on under another name": (
        RATE | {"hub.py": "import tax as levy", "use.py": "from hub import levy\nlevy.rate(1)"},
        NO_RATE,
    ),
    "dropped re-export": (
        RATE | {"hub.py": "from tax import rate", "use.py": "from hub import rate"},
        {"hub.py": ""},
    ),
    "dropped from __all__": (
        {"tax.py": "__all__ = ['rate']\nrate = 1", "use.py": "from tax import *\nprint(rate)"},
        {"tax.py": ("['rate']", "[]")},
    ),
    "same file": ({"use.py": "def a(): ...\ndef b():\n    a()"}, {"use.py": "def b():\n    a()"}),
    "import dropped, use kept": ({"use.py": "import os\nos.getcwd()"}, {"use.py": "os.getcwd()"}),
    "never imported": (RATE, {"use.py": "def f():\n    return rate(1)"}),
    "constructed": (
        {"cart.py": CART, "use.py": "import cart\nc = cart.Cart(1)\nc.total([])"},
        NO_TOTAL,
    ),
    "annotated": (
        {
            "cart.py": CART,
            "use.py": "from cart import Cart\ndef f(c: 'Cart | None'):\n    c.total([])",
        },
        NO_TOTAL,
    ),
    "inherited": (
        {
            "cart.py": CART,
            "use.py": (
                "from cart import Cart\nclass B(Cart):\n    def f(self):\n        self.total([])"
            ),
        },
        NO_TOTAL,
    ),
    "super": (
        {
            "cart.py": CART,
            "use.py": (
                "from cart import Cart\nclass B(Cart):\n    def total(self):\n"
                "        super().total([])"
            ),
        },
        NO_TOTAL,
    ),
    "base class dropped": (
        {
            "cart.py": CART,
            "big.py": "from cart import Cart\nclass Big(Cart): ...\ndef make() -> Big: ...",
            "use.py": "from big import make\nmake().total([])",
        },
        {"big.py": ("Big(Cart)", "Big")},
    ),
    "instance attribute": (
        {"cart.py": CART, "use.py": "from cart import Cart\nprint(Cart(1).owner)"},
        {"cart.py": ("self.owner", "self.user")},
    ),
    "a broad except is no guard": (
        RATE | {"use.py": "import tax\ntry:\n    tax.rate(1)\nexcept Exception:\n    pass"},
        NO_RATE,
    ),
    "unrelated exec": (
        {
            "tax.py": "def rate(): ...\ndef run(code, names):\n    exec(code, names)",
            "use.py": "from tax import rate",
        },
        NO_RATE,
    ),
    "type: ignore is no guard": (
        RATE | {"use.py": "from tax import rate  # type: ignore"},
        NO_RATE,
    ),
    "globals() only read": (
        {
            "tax.py": "def rate(): ...\nfor x in globals().values(): globals()[x]",
            "use.py": "from tax import rate",
        },
        NO_RATE,
    ),
    "__getattr__ for other names": (
        RATE | {"use.py": "from tax import rate, old"},
        {"tax.py": LAZY},
    ),
    "only in the stub, and run": (RATE | {"tax.pyi": "X: int"}, {"use.py": "from tax import X"}),
    "a parameter named globals": (
        {
            "tax.py": "def rate(): ...\ndef run(globals):\n    return globals",
            "use.py": "from tax import rate",
        },
        NO_RATE,
    ),
    "a stale stub": (
        RATE | {"tax.pyi": "def rate(region): ...", "use.py": "from tax import rate"},
        NO_RATE,
    ),
    "guard removed": (
        RATE | {"use.py": "try:\n    from tax import nope\nexcept ImportError:\n    pass"},
        {"use.py": "from tax import nope"},
    ),
    "invented submodule": ({"p/__init__.py": ""}, {"use.py": "import p.nope"}),
    "latin-1 importer": (
        {
            "tax.py": "größe = 1",
            "use.py": "# coding: latin-1\nfrom tax import größe\n".encode("latin-1"),
        },
        {"tax.py": "size = 1"},
    ),
    "hidden by .gitattributes": (
        RATE | {"use.py": "from tax import rate"},
        NO_RATE | {".gitattributes": "*.py binary -diff export-ignore"},
    ),
    "ts default export": (
        {"a.ts": "export default function go() {}", "use.ts": "import run from './a'; run()"},
        {"a.ts": ("export default", "export")},
    ),
    "ts no longer exported": (
        TS_RATE | {"use.ts": "import { rate } from './tax'"},
        {"tax.ts": ("export ", "")},
    ),
    "ts namespace import": (
        TS_RATE | {"use.ts": "import * as t from './tax'; t.rate('')"},
        {"tax.ts": ("rate", "vat")},
    ),
    "ts type": (
        {"a.ts": "export type A = 1", "use.ts": "import type { A } from './a'"},
        {"a.ts": "export type B = 2"},
    ),
    "ts re-export": (
        TS_RATE | {"use.ts": "export { rate as r } from './tax'"},
        {"tax.ts": ("rate", "vat")},
    ),
    "ts member": (
        {
            "cart.ts": TS_CART,
            "use.ts": "import { Cart } from './cart'; export const f = (c: Cart) => c.total([])",
        },
        TS_NO_TOTAL,
    ),
    "ts this": ({}, {"use.ts": "export class A { f() { return this.g() } }"}),
    "ts enum member": (
        {"a.ts": "export enum E { A, B }", "use.ts": "import { E } from './a'; E.B"},
        {"a.ts": (", B", "")},
    ),
    "ts index deleted": (
        {"index.ts": "export const a = 1", "use.ts": "import { a } from '.'"},
        {"index.ts": None},
    ),
    "ts alias hides the name": (
        {
            "tsconfig.json": '{"compilerOptions": {"paths": {"cfg": ["./lib/settings.ts"]}}}',
            "lib/settings.ts": "export const a = 1",
            "use.ts": "import { a } from 'cfg'",
        },
        {"lib/settings.ts": None},
    ),
    "ts alias removed": (
        {
            "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./lib/*"]}}}',
            "lib/a.ts": "export const a = 1",
            "use.ts": "import { a } from '@/a'",
        },
        {"tsconfig.json": "{}"},
    ),
    "workspace entry deleted": (
        {
            "package.json": '{"workspaces": ["p/*"]}',
            "p/kit/package.json": '{"name": "@x/design", "main": "src/entry.js"}',
            "p/kit/src/entry.js": "export const a = 1",
            "use.js": "import { a } from '@x/design'",
        },
        {"p/kit/src/entry.js": None},
        "p/kit/package.json",
    ),
    "stylesheet deleted": ({"a.css": "", "use.ts": "import './a.css'"}, {"a.css": None}),
    "utf-16 importer": (
        TS_RATE | {"use.ts": "import { rate } from './tax'".encode("utf-16")},
        {"tax.ts": ("rate", "vat")},
    ),
    "NUL in a string": (
        TS_RATE,
        {"use.ts": b"import { nope } from './tax'; const separator = '\0'"},
    ),
    "commonjs destructured": (
        {"a.js": "exports.x = 1; exports.y = 2", "use.js": "const { y } = require('./a')"},
        {"a.js": "exports.x = 1"},
    ),
    "commonjs object": (
        {"a.js": "function y() {}\nmodule.exports = { y }", "use.js": "require('./a').y()"},
        {"a.js": ("{ y }", "{}")},
    ),
}

BROKEN_CALLS = {
    "too many": (RATE, {"use.py": "from tax import rate\nrate(1, 2)"}),
    "unknown keyword": (
        RATE | {"use.py": "from tax import rate\nrate(region=1)"},
        {"tax.py": ("region", "zone")},
    ),
    "twice": (RATE, {"use.py": "from tax import rate\nrate(1, region=1)"}),
    "now keyword-only": (
        RATE | {"use.py": "from tax import rate\nrate(1)"},
        {"tax.py": ("(region", "(*, region")},
    ),
    "now positional-only": (
        RATE | {"use.py": "import tax\ntax.rate(region=1)"},
        {"tax.py": ("region", "region, /")},
    ),
    "renamed re-export": (
        RATE | {"hub.py": "from tax import rate as r", "use.py": "from hub import r\nr(1)"},
        MORE_RATE,
    ),
    "assigned alias": (
        RATE | {"hub.py": "import tax\nr = tax.rate", "use.py": "from hub import r\nr(1)"},
        MORE_RATE,
    ),
    "constructor of a subclass": (
        {
            "cart.py": CART,
            "big.py": "from cart import Cart\nclass Big(Cart): ...",
            "use.py": "from big import Big\nBig(1)",
        },
        {"cart.py": ("self, owner", "self, owner, shop")},
    ),
    "super constructor": (
        {
            "cart.py": CART,
            "use.py": (
                "from cart import Cart\nclass B(Cart):\n    def __init__(self):\n"
                "        super().__init__(1)"
            ),
        },
        {"cart.py": ("self, owner", "self, owner, shop")},
    ),
    "first constructor": (
        {"a.py": "class A: ...", "use.py": "from a import A\nA()"},
        {"a.py": "class A:\n    def __init__(self, x): ..."},
    ),
    "dataclass field": (
        {
            "a.py": "from dataclasses import dataclass\n@dataclass\nclass A:\n    x: int\n",
            "use.py": "from a import A\nA(1)",
        },
        {"a.py": ("x: int", "x: int\n    y: int")},
    ),
    "method": ({"cart.py": CART}, {"use.py": "from cart import Cart\nCart(1).total()"}),
    "cached function": (
        {"tax.py": "import functools\n@functools.cache\ndef rate(region): ..."},
        {"use.py": "from tax import rate\nrate()"},
    ),
    "a namesake is assigned": (
        RATE,
        {"use.py": "from tax import rate\ndef f(o):\n    o.rate = rate()"},
    ),
    "ts function": (TS_RATE | {"use.ts": "import { rate } from './tax'; rate('')"}, TS_MORE_RATE),
    "ts default under another name": (
        {
            "tax.ts": "export default (region: string) => 1",
            "use.ts": "import r from './tax'; r('')",
        },
        TS_MORE_RATE,
    ),
    "ts constructor": (
        {"cart.ts": TS_CART},
        {"use.ts": "import { Cart } from './cart'; new Cart()"},
    ),
    "ts no overload": (
        {
            "a.ts": (
                "export function f(a: 1): 1\nexport function f(a: 1, b: 1, c: 1): 1\n"
                "export function f(...r: any[]) { return 1 }"
            )
        },
        {"use.ts": "import { f } from './a'; f(1, 1)"},
    ),
}

SOUND = {
    "__getattr__": (
        RATE | {"use.py": "from tax import rate"},
        {"tax.py": "def __getattr__(name): ..."},
    ),
    "__getattr__ for this name": (
        {"tax.py": "old = 1", "use.py": "from tax import old"},
        {"tax.py": LAZY},
    ),
    "only in the stub": (
        RATE | {"tax.pyi": "class Rate: ..."},
        {"use.py": "import typing\nif typing.TYPE_CHECKING:\n    from tax import Rate"},
    ),
    "a proxy annotated as its subject": (
        {"cart.py": CART + "from lib import Proxy\ncurrent: Cart = Proxy()\n"},
        {"use.py": "from cart import current\ncurrent._get_current_object()"},
    ),
    "new, on a line that was silenced": (
        RATE | {"use.py": "import tax\ntax.rate  # type: ignore"},
        {"use.py": "import tax\ntax.patched  # type: ignore"},
    ),
    "an earlier call fails first": (
        {"cart.py": CART},
        {"use.py": "import cart, pytest\nwith pytest.raises(OSError):\n    cart.Cart(1).total()"},
    ),
    "mapped by a function": (
        {"cart.py": CART + "import orm\norm.map(Cart)\n"},
        {"use.py": "import cart\ncart.Cart.id"},
    ),
    "changes its own class": (
        {},
        {
            "use.py": (
                "class A:\n    def __init__(self, k):\n        self.__class__ = k\nA(1).other()"
            )
        },
    ),
    "globals()": (
        RATE | {"use.py": "from tax import rate"},
        {"tax.py": "globals().update(rate=1)"},
    ),
    "star from outside": (
        RATE | {"use.py": "from tax import rate"},
        {"tax.py": "from numpy import *"},
    ),
    "guarded import": (
        RATE | {"use.py": "try:\n    from tax import rate\nexcept ImportError:\n    pass"},
        NO_RATE,
    ),
    "hasattr": (
        RATE | {"use.py": "import tax\nif hasattr(tax, 'rate'):\n    tax.rate(1)"},
        NO_RATE,
    ),
    "expected failure": (
        RATE,
        {"use.py": "import pytest, tax\nwith pytest.raises(TypeError):\n    tax.rate()"},
    ),
    "generated module": (
        {"p/__init__.py": "", ".gitignore": "p/built.py"},
        {"use.py": "from p.built import X"},
    ),
    "generated module, among patterns that mean nothing": (
        {"p/__init__.py": "", ".gitignore": "p/built.py\n[z-a]\n!\ntrailing\\"},
        {"use.py": "from p.built import X"},
    ),
    "compiled module": ({"p/__init__.py": "", "p/fast.pyx": ""}, {"use.py": "from p import fast"}),
    "vendored, now a dependency": (
        {"six.py": "X = 1", "use.py": "import six"},
        {"six.py": None, "pyproject.toml": "[project]\ndependencies = ['six']"},
    ),
    "folder named like a library": (
        {"docker/build.py": ""},
        {"use.py": "from docker import errors"},
    ),
    "unknown base": (
        {},
        {"use.py": "import lib\nclass A(lib.B):\n    def f(self):\n        self.g()"},
    ),
    "unknown decorator": (
        RATE,
        {"tax.py": ("def", "import lib\n@lib.inject\ndef"), "use.py": "import tax\ntax.rate()"},
    ),
    "mixin": (
        {},
        {
            "use.py": (
                "class M:\n    def f(self):\n        self.g()\nclass A(M):\n    def g(self): ..."
            )
        },
    ),
    "test mixin": (
        {},
        {"use.py": "class Checks:\n    def f(self):\n        self.assertEqual(1, 1)"},
    ),
    "protocol": (
        {"a.py": "from typing import Protocol\nclass P(Protocol):\n    def join(self): ..."},
        {"use.py": "from a import P\ndef f(p: P):\n    p.join(1)"},
    ),
    "javascript reads an unset property": (
        {},
        {"use.js": "export class A { f() { return this.hook } }"},
    ),
    "set from outside": (
        {"cart.py": CART},
        {"use.py": "import cart\nc = cart.Cart(1)\nc.tag = 1\nprint(c.tag)"},
    ),
    "setattr": (
        {},
        {"use.py": "class A:\n    def f(self, k):\n        setattr(self, k, 1)\n        self.x"},
    ),
    "slots": ({}, {"use.py": "class A:\n    __slots__ = ('x',)\n    def f(self):\n        self.x"}),
    "narrowed": (
        {"cart.py": CART},
        {
            "use.py": (
                "from cart import Cart\ndef f(c: Cart):\n    if isinstance(c, dict):\n"
                "        c.keys()"
            )
        },
    ),
    "shadowed": (RATE | {"use.py": "import tax\ndef f(tax):\n    tax.rate(1)"}, NO_RATE),
    "every way to bind": (
        {"use.py": "a = b = c = d = e = T = 1"},
        {
            "use.py": """
            def f[T](x: T):
                for a in x: a()
                with x as (b, _): b()
                try: [c() for c in x]
                except OSError as d: d()
                match x:
                    case {"k": [*e]}: e()
                if (g := x): g()
            """
        },
    ),
    "falls back on a built-in": ({"use.py": "def max(a): ...\nmax(1, 2)"}, {"use.py": "max(1, 2)"}),
    "already broken, and moved": (
        {"p/__init__.py": "", "p/a.py": "from p import nope\nfrom .gone import x\nVALUE = 1\n"},
        {"p/a.py": None, "p/b.py": "from p import nope\nfrom .gone import x\nVALUE = 1\n"},
    ),
    "already broken, in a moved function": (
        RATE
        | {"a.py": "import tax\ndef keep(): ...\ndef f():\n    return tax.rate() + tax.nope\n"},
        {
            "a.py": "def keep(): ...\n",
            "b.py": "import tax\ndef f():\n    return tax.rate() + tax.nope\n",
        },
    ),
    "spread arguments": (
        RATE | {"use.py": "import tax\ntax.rate(*a)\ntax.rate(1, **k)"},
        MORE_RATE,
    ),
    "class and static methods": (
        {},
        {
            "use.py": """
            class A:
                def __new__(cls, x): ...
                @classmethod
                def make(cls, x): ...
                @staticmethod
                def pure(x): ...
                def plain(self, x):
                    self.make(1), self.pure(1), A.make(1), A.pure(1), A.plain(self, 1), A(1)
            class B(A):
                def __new__(cls, x):
                    return super().__new__(cls, x)
            """
        },
    ),
    "javascript takes any arguments": (
        {"a.js": "export function f(a, b) {}"},
        {"use.js": "import { f } from './a'; f()"},
    ),
    "ts optional and void": (
        {"a.ts": "export function f(a?: 1, b = 2) {}\nexport function g(a: void) {}"},
        {"use.ts": "import { f, g } from './a'; f(); g()"},
    ),
    "ts declared type decides": (
        {
            "a.ts": (
                "interface H { close(a: 1, b?: 1): void }\nexport const h: H = { close(a, b) {} }"
            )
        },
        {"use.ts": "import { h } from './a'; h.close(1)"},
    ),
    "ts-expect-error, in a test": (
        TS_RATE,
        {"use.test.ts": "import { rate } from './tax'\n// @ts-expect-error\nrate()"},
    ),
    "ts merged declaration": (
        {},
        {"use.ts": "export interface A { g(): void }\nexport class A { f() { this.g() } }"},
    ),
    "polyfill dropped for the global": (
        {"url.ts": "export class URL {}", "use.ts": "import { URL } from './url'; new URL()"},
        {"url.ts": None, "use.ts": "new URL('')"},
    ),
    "commonjs built at run time": (
        {"a.js": "Object.assign(exports, x)"},
        {"use.js": "const { y } = require('./a')"},
    ),
    "commonjs default": ({"a.js": "exports.x = 1"}, {"use.mjs": "import a from './a.js'; a.x"}),
    "bundler queries and platforms": (
        {"a.ts": "", "b.ios.ts": ""},
        {
            "use.ts": (
                "import text from './a?raw'; import { b } from './b'; import x from 'virtual:x'"
            )
        },
    ),
    **{
        f"a package's name is taken over in {config}": (
            WORKSPACE | {config: text},
            {"app/use.js": "import { fake } from 'lib'"},
        )
        for config, text in {
            "app/vite.config.ts": "export default { resolve: { alias: { lib: '/fake.js' } } }",
            "app/.vitepress/config.mts": "const aliases = [{ find: /^lib$/, replacement: other }]",
            "webpack.config.js": "config.resolve.alias['lib$'] = path.resolve(__dirname, 'fake')",
            "jest.config.js": "exports.moduleNameMapper = { '^lib$': '<rootDir>/fake.js' }",
        }.items()
    },
    "an alias within a tsconfig's paths": (
        PATHS | {"vite.config.js": "export default { alias: { '@/flags': './flags.prod.ts' } }"},
        {"use.ts": "import { on } from '@/flags'"},
    ),
    "uncommitted build output": ({}, {"use.js": "import './dist/index.js'"}),
}


def user(base, head):
    return next(name for name in (*base, *head) if name.startswith("use."))


@pytest.mark.parametrize("name", DANGLING)
def test_dangling(repo, name):
    base, head, *manifests = DANGLING[name]  # a manifest may name what went, too
    report = repo.audit(base, head)
    assert blocking(report) == [("dangling-reference", p) for p in (*manifests, user(base, head))]
    assert report["verdict"] == "broken"


@pytest.mark.parametrize(("base", "head"), BROKEN_CALLS.values(), ids=BROKEN_CALLS)
def test_broken_call(repo, base, head):
    assert blocking(repo.audit(base, head)) == [("broken-call", user(base, head))]


@pytest.mark.parametrize(("base", "head"), SOUND.values(), ids=SOUND)
def test_no_error_without_proof(repo, base, head):
    assert blocking(repo.audit(base, head)) == []


def test_a_doubt_is_a_note_that_says_why(repo):
    finding = only(repo.audit(*SOUND["__getattr__"]), "dangling-reference")
    assert finding["severity"] == "note"
    assert "defines `__getattr__`" in finding["message"]


def test_a_change_cannot_quietly_excuse_a_deletion_by_ignoring_it(repo):
    base = {"p/__init__.py": "", "p/tax.py": "X = 1", "use.py": "from p.tax import X"}
    report = repo.audit(base, {"p/tax.py": None, ".gitignore": "p/tax.py"}, "ci")
    assert only(report, "dangling-reference")["severity"] == "warning"


def test_one_cause_is_one_block_that_names_the_new_name(repo):
    users = {f"u{n}.py": "import tax\ntax.rate(1)\ntax.rate(2)\n" for n in range(3)}
    repo.branch(RATE | users, NO_RATE)
    text = repo.gate("check", "--since", "main").stdout
    assert text.count("error[dangling-reference]: `rate` in tax.py was renamed to `vat`") == 1
    assert all(f"u{n}.py:{line}  tax.rate" in text for n in range(3) for line in (2, 3))
    assert "help: use `vat` here" in text


@pytest.mark.parametrize(("written", "meant"), [("totl", "total"), ("total_price", "total")])
def test_an_invented_name_gets_the_nearest_real_one(repo, written, meant):
    report = repo.audit(
        {"cart.py": CART}, {"use.py": f"from cart import Cart\nCart(1).{written}()"}
    )
    assert only(report, "dangling-reference")["hint"].startswith(f"did you mean `{meant}`")
