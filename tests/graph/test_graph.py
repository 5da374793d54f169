"""`index`, `status` and `export`, and the cache behind them."""

import json

import pytest

from tests.harness.repo import blocking

PYTHON = """
import functools
from typing import overload

LIMIT: int = 3
type Pair[T] = tuple[T, T]


@functools.cache
async def load(
    path,  # where
    mode="r",
) -> bytes:
    def inner(): ...


class Store(dict):
    size = 0

    @overload
    def get(self, key: int): ...
    def get(self, key): ...
"""
TYPESCRIPT = """
export const LIMIT = 3, other = 4;
export type Id = string | number;
export interface Shape { area(): number; name?: string }
export enum Colour { Red }
export function parse(text: string): Id;
export function parse(text: unknown) { const local = 1; return local }
export const double = async <T,>(n: T): Promise<T> => n;
@Component({}) export default class View extends Base {
  static #count = 0;
  @Input() render(depth = 0): void {}
  onClick = () => {};
}
export namespace Util { export function help() {} }
export const api = { get(id: Id) {} };
"""


def symbols(records):
    return {
        r["id"].partition("::")[2]: (r["kind"], r["signature"])
        for r in records
        if r["type"] == "symbol"
    }


def test_python_symbols(repo):
    records = repo.export({"a.py": PYTHON})
    assert symbols(records) == {
        "LIMIT": ("constant", "LIMIT: int"),
        "Pair": ("type", "type Pair[T]"),
        "load": ("function", 'async def load(path, mode="r") -> bytes'),
        "load.inner": ("function", "def inner()"),
        "Store": ("class", "class Store(dict)"),
        "Store.size": ("field", "size"),
        "Store.get": ("method", "def get(self, key)"),
    }
    load = next(record for record in records if record.get("id") == "a.py::load")
    assert (load["path"], load["line"], load["decorators"]) == ("a.py", 9, ["functools.cache"])


def test_typescript_symbols(repo):
    assert symbols(repo.export({"a.ts": TYPESCRIPT})) == {
        "LIMIT": ("constant", "LIMIT"),
        "other": ("constant", "other"),
        "Id": ("type", "type Id"),
        "Shape": ("interface", "interface Shape"),
        "Shape.area": ("method", "area(): number"),
        "Shape.name": ("field", "name?: string"),
        "Colour": ("enum", "enum Colour"),
        "Colour.Red": ("field", "Red"),
        "parse": ("function", "function parse(text: unknown)"),
        "double": ("function", "const double = async <T,>(n: T): Promise<T>"),
        "View": ("class", "class View extends Base"),
        "View.#count": ("field", "static #count"),
        "View.render": ("method", "render(depth = 0): void"),
        "View.onClick": ("method", "onClick = ()"),
        "Util": ("namespace", "namespace Util"),
        "Util.help": ("function", "function help()"),
        "api": ("constant", "const api"),
        "api.get": ("method", "get(id: Id)"),
    }


def test_calls_go_through_scopes_imports_and_types(repo):
    files = {
        "p/__init__.py": "from .a import load as fetch",
        "p/a.py": (
            "def load(): ...\nclass A:\n    def run(self):\n        self.step()\n"
            "    def step(self): ..."
        ),
        "b.py": (
            "import p\nfrom p.a import A, load\ndef f(a: A):\n    p.fetch(), load(), a.run()\n"
            "def g(load, thing):\n    load(), thing.step()"
        ),
        "c.js": "module.exports = function make() {}",
        "d.js": "const build = require('./c')\nfunction h() { build(); { let build; build() } }",
    }
    calls = {
        (r["from"], r["to"], r["confidence"], r["count"])
        for r in repo.export(files)
        if r.get("kind") == "calls"
    }
    assert calls == {
        ("p/a.py::A.run", "p/a.py::A.step", "resolved", 1),
        ("b.py::f", "p/a.py::load", "resolved", 2),
        ("b.py::f", "p/a.py::A.run", "resolved", 1),
        ("b.py::g", "p/a.py::A.step", "guessed", 1),
        ("d.js::h", "c.js::make", "resolved", 1),
    }


def test_export_of_an_old_commit(repo):
    repo.branch({"a.py": "old = 1"}, {"a.py": "new = 1"})
    records = map(json.loads, repo.gate("export", "--head", "main").stdout.splitlines())
    assert set(symbols(records)) == {"old"}


def test_index_parses_each_blob_once(repo):
    def run(*command):
        return json.loads(repo.gate(*command, "--format", "json").stdout)

    # Enough text that the parsing goes to worker processes.
    repo.commit(
        {f"m{n}.py": f"x = {n}\n#" + " padding" * 20_000 for n in range(12)}
        | {"a.ts": "", "notes.txt": ""}
    )
    assert run("status")["indexed"] == 0
    assert [run("index")["parsed"], run("index")["parsed"]] == [13, 0]
    repo.write({"m0.py": "y = 1"})
    status = run("status")
    assert (status["files"], status["indexed"], status["languages"]) == (
        13,
        12,
        {"python": 12, "typescript": 1},
    )
    assert [run("index")["parsed"], run("index", "--force")["parsed"]] == [1, 13]
    assert "13 of 13 files" in repo.gate("status").stdout


def test_a_check_parses_only_what_it_needs(repo):
    repo.commit(
        {f"m{n}.py": f"def f{n}(): ..." for n in range(30)} | {"user.py": "from m0 import f0"}
    )
    repo.write({"m0.py": "def other(): ..."})
    assert blocking(repo.report("check")) == [("dangling-reference", "user.py")]
    assert json.loads(repo.gate("status", "--format", "json").stdout)["indexed"] == 2


@pytest.mark.parametrize("harm", ["garbage", "flipped bytes", "unusable folder"])
def test_trouble_with_the_cache_costs_only_time(repo, harm):
    repo.branch({"a.py": "def some_name(): ...", "b.py": "from a import some_name"}, {"a.py": ""})
    expected = repo.report("check", "--since", "main")
    (cache,) = (repo.path / ".git/gate/cache").iterdir()
    data = cache.read_bytes()
    cache.write_bytes(
        data.replace(b"some_name", b"some_nome") if harm == "flipped bytes" else b"x" * 5000
    )
    env = {"GATE_CACHE_DIR": str(cache / "below")} if harm == "unusable folder" else {}
    assert repo.report("check", "--since", "main", env=env) == expected
    assert repo.gate("index", env=env).returncode == (2 if env else 0)


def test_deep_nesting_and_long_chains(repo):
    files = {
        "a.py": "x = " + "[" * 3000 + "{}" + "]" * 3000,
        "a.js": "a" + ".b({})" * 3000,
        "b.js": "f(" + "() => " * 2000 + "{})",
    }
    report = repo.audit(
        {p: t.replace("{}", "1") for p, t in files.items()},
        {p: t.replace("{}", "2") for p, t in files.items()},
    )
    assert [change["change"] for change in report["changes"]] == ["body"] * 3
