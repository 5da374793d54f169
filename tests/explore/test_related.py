"""Uses across repositories: `consumers`, `providers`, and the outside users in `impact`."""

import asyncio
import json

import pytest

from tests.harness.repo import ENVIRONMENT, GATE, Repo

LIBRARY = {
    "pyproject.toml": '[project]\nname = "Py-Money"\n',
    "src/money/__init__.py": "from .core import Wallet, convert\n",
    "src/money/core.py": """
        from money.base import Holder
        def _rate(): return 2
        def convert(amount): return amount * _rate()
        def round_off(amount): return amount
        class Wallet(Holder):
            def __init__(self, owner): self.owner = owner
            def spend(self, amount): pass
        def open_wallet() -> Wallet: return Wallet("me")
        """,
    "src/money/base.py": "class Holder:\n    def close(self): pass\n",
    "src/money/plain/deep.py": "def dig(): pass\n",
    "tests/helpers.py": "def fake(): pass\n",
    "web/package.json": json.dumps(
        {
            "name": "@acme/ui",
            "exports": {".": "./dist/index.js", "./parts/*": "./dist/parts/*.js"},
        }
    ),
    "web/src/index.ts": """
        export { Button as Knob } from "./parts/button";
        export * as icons from "./icons";
        """,
    "web/src/icons.ts": "export function star() {}\n",
    "web/src/parts/button.ts": """
        export class Button { press() {} }
        export default function make(): Button { return new Button() }
        """,
    "old/package.json": '{"name": "old", "main": "lib/main.js"}',
    "old/lib/main.js": "function run() {}\nmodule.exports = run;\n",
    "old/lib/extra.js": "exports.more = function () {};\n",
    "go.mod": "module example.com/store/v2\n",
    "db/db.go": """
        package db
        type Base struct{}
        func (b *Base) Close() {}
        type DB struct {
            Base
            Path string
        }
        func Open() (*DB, error) { return nil, nil }
        """,
    "db/tx.go": "package db\nfunc (d *DB) Begin() {}\n",
}
APP = {
    "app/__init__.py": "",
    "app/compat.py": """
        from money import Wallet as Purse
        import money.core
        shared = money.core.open_wallet()
        """,
    "app/main.py": """
        import os, requests, helpers
        from money import convert as change
        from money.core import round_off, gone
        from money.plain.deep import dig
        from app.compat import Purse, shared
        try:
            from money import newer
        except ImportError:
            pass
        class Mine(Purse):
            def spend(self, amount):
                self.close()
            def own(self): self.spare = Purse("spare"); return self.spare
        def pay():
            change(round_off(1))
            shared.spend(1)
            Purse("you")
        """,
    "ui.ts": """
        import { Knob, icons } from "@acme/ui";
        import make from "@acme/ui/parts/button";
        import fs from "node:fs";
        export function draw(knob: Knob) {
          icons.star();
          make().press();
        }
        """,
    "legacy.js": """
        const run = require("old");
        const { more } = require("old/lib/extra.js");
        function go() { run(); more(); }
        """,
    "go.mod": "module example.com/app\nrequire example.com/store/v2 v2.0.0\n",
    "main.go": """
        package main
        import (
            "fmt"
            "example.com/store/v2/db"
        )
        type Mine struct{ *db.DB }
        func main() {
            d, _ := db.Open()
            d.Begin()
            fmt.Println(d.Path)
        }
        func (m Mine) stop() { m.Close() }
        func fresh() { new(db.Base).Close() }
        """,
}


@pytest.fixture
def app(repo, tmp_path):
    repo.commit(LIBRARY)
    other = Repo.create(tmp_path / "app")
    other.commit(APP)
    return other


def ask(repo, *arguments, **options):
    done = repo.gate(*arguments, "--format", "json", "--limit", "500", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def rows(listing, *fields):
    return {tuple(item[field] for field in fields) for item in listing["items"]}


def test_uses_are_followed_into_each_ecosystem_from_a_checkout_or_its_export(repo, app, tmp_path):
    uses = ask(repo, "query", "consumers", "--related", "../app")["uses"]
    assert {row for row in rows(uses, "user", "kind", "symbol") if row[1] != "imports"} == {
        ("app/compat.py::shared", "calls", "src/money/core.py::open_wallet"),
        ("app/main.py::Mine", "inherits", "src/money/core.py::Wallet"),
        ("app/main.py::Mine.spend", "overrides", "src/money/core.py::Wallet.spend"),
        ("app/main.py::Mine.spend", "calls", "src/money/base.py::Holder.close"),
        ("app/main.py::Mine.own", "calls", "src/money/core.py::Wallet"),
        ("app/main.py::pay", "calls", "src/money/core.py::convert"),
        ("app/main.py::pay", "calls", "src/money/core.py::round_off"),
        ("app/main.py::pay", "calls", "src/money/core.py::Wallet.spend"),
        ("app/main.py::pay", "calls", "src/money/core.py::Wallet"),
        ("ui.ts::draw", "references", "web/src/parts/button.ts::Button"),
        ("ui.ts::draw", "calls", "web/src/icons.ts::star"),
        ("ui.ts::draw", "calls", "web/src/parts/button.ts::make"),
        ("ui.ts::draw", "calls", "web/src/parts/button.ts::Button.press"),
        ("legacy.js", "references", "old/lib/extra.js::more"),
        ("legacy.js::go", "calls", "old/lib/main.js::run"),
        ("legacy.js::go", "calls", "old/lib/extra.js::more"),
        ("main.go::Mine", "inherits", "db/db.go::DB"),
        ("main.go::Mine.DB", "references", "db/db.go::DB"),
        ("main.go::Mine.stop", "calls", "db/db.go::Base.Close"),
        ("main.go::fresh", "references", "db/db.go::Base"),
        ("main.go::fresh", "calls", "db/db.go::Base.Close"),
        ("main.go::main", "calls", "db/db.go::Open"),
        ("main.go::main", "calls", "db/tx.go::DB.Begin"),
        ("main.go::main", "references", "db/db.go::DB.Path"),
    }
    assert (4, "src/money/plain/deep.py::dig") in rows(uses, "line", "symbol")
    assert not (app.path / ".git" / "gate").exists()

    # As PowerShell saves it.
    (tmp_path / "app.jsonl").write_text(app.gate("export").stdout, "utf-16", newline="\r\n")
    exported = ask(repo, "query", "consumers", "--related", "../app.jsonl")["uses"]
    assert [{**use, "repository": "../app"} for use in exported["items"]] == uses["items"]

    one = repo.gate("query", "consumers", "Wallet.__init__", "--related", "../app").stdout
    assert one.splitlines()[1:] == [
        "  ../app: app/main.py:13  Mine.own calls src/money/core.py::Wallet.__init__",
        "  ../app: app/main.py:17  pay calls src/money/core.py::Wallet.__init__",
    ]


def test_providers_say_what_is_there_and_what_is_missing(repo, app, tmp_path):
    found = ask(app, "query", "providers", "--related", repo.path)
    home = [str(repo.path)]
    assert {each["package"]: each["repositories"] for each in found["packages"]["items"]} == {
        **dict.fromkeys(("money", "@acme/ui", "old", "example.com/store/v2"), home),
        "requests": [],
        "helpers": [],
    }
    assert rows(found["missing"], "line", "name") == {(3, "money.core.gone")}

    (tmp_path / "library.jsonl").write_text(repo.gate("export").stdout)
    for name in ("money", "@acme/ui", "example.com/store/v2"):
        live, exported = (
            rows(
                ask(app, "query", "providers", name, "--related", at)["provided"], "name", "symbol"
            )
            for at in (repo.path, "../library.jsonl")
        )
        assert live == exported and len(live) > 3
    assert ("example.com/store/v2/db.Open()[0].Begin", "db/tx.go::DB.Begin") in live
    assert "did you mean `money`?" in app.refusal("query", "providers", "mony")


def test_impact_names_the_outside_users_of_what_is_removed_or_altered(repo, app):
    repo.commit({"gate.toml": 'related = ["../app", "../not-cloned"]'})
    repo.write(
        {
            "src/money/core.py": """
                from money.base import Holder
                from money.opening import open_wallet
                def _rate(): return 3
                def convert(amount): return amount * _rate()
                class Wallet(Holder):
                    def __init__(self, owner, pin): self.owner = owner
                    def spend(self, amount): pass  # soon
                """,
            "src/money/opening.py": """
                from money import core
                def open_wallet() -> "core.Wallet": ...
                """,
            "web/src/index.ts": ("Button as Knob", "Button"),
            "web/src/icons.ts": ("{}", "{ return 1 }"),
            "db/tx.go": ("Begin", "Start"),
        }
    )
    # Git's variables, as a hook has them, must not lead back here.
    outside = ask(repo, "impact", env={"GIT_DIR": str(repo.path / ".git")})["outside"]
    assert (outside["repositories"], outside["absent"]) == (["../app"], ["../not-cloned"])
    assert [(u["effect"], u["path"], u["line"], u["symbol"]) for u in outside["uses"]["items"]] == [
        ("removed", "app/main.py", 3, "src/money/core.py::round_off"),
        ("removed", "app/main.py", 15, "src/money/core.py::round_off"),
        ("removed", "main.go", 9, "db/tx.go::DB.Begin"),
        ("removed", "ui.ts", 1, "web/src/parts/button.ts::Button"),
        ("removed", "ui.ts", 4, "web/src/parts/button.ts::Button"),
        ("signature", "app/main.py", 13, "src/money/core.py::Wallet.__init__"),
        ("signature", "app/main.py", 17, "src/money/core.py::Wallet.__init__"),
        ("replaced", "app/compat.py", 3, "src/money/opening.py::open_wallet"),
        ("body", "ui.ts", 5, "web/src/icons.ts::star"),
        ("indirect", "app/main.py", 15, "src/money/core.py::convert"),
    ]


def test_a_move_that_keeps_the_old_name_affects_nobody(repo, app):
    repo.write(
        {
            "src/money/core.py": (
                "def round_off(amount): return amount",
                "from money.maths import round_off",
            ),
            "src/money/maths.py": "def round_off(amount): return amount\n",
        }
    )
    assert "no use in ../app is affected" in repo.gate("impact", "--related", "../app").stdout


def test_a_removal_behind_a_stale_re_export_is_one_all_the_same(repo, app):
    repo.write(
        {
            "src/money/core.py": ("def convert", "def exchange"),
            "web/src/parts/button.ts": "export default function make() {}\n",
        }
    )
    uses = ask(repo, "impact", "--related", "../app")["outside"]["uses"]
    assert rows(uses, "effect", "path", "line") >= {
        *(("removed", "app/main.py", line) for line in (2, 15)),
        *(("removed", "ui.ts", line) for line in (1, 4, 6)),
    }


def test_a_namespace_package_is_shared_between_repositories(repo, tmp_path):
    repo.commit({"pyproject.toml": "", "acme/tax/__init__.py": "def rate(): pass\n"})
    other = Repo.create(tmp_path / "other")
    other.commit({"acme/shop/cart.py": "import acme.tax, acme.third\nacme.tax.rate()\n"})
    found = ask(other, "query", "providers", "acme", "--related", repo.path)
    assert rows(found["provided"], "line", "symbol") == {
        (1, "acme/tax/__init__.py"),
        (2, "acme/tax/__init__.py::rate"),
    }
    assert found["missing"]["total"] == 0


def test_what_is_no_checkout_or_export_is_refused(repo, app, tmp_path):
    lines = app.gate("export").stdout.encode().splitlines(keepends=True)
    wrong = b'{"type": "requires", "ecosystem": "go", "use": "calls", "package": 1}\n'
    for content, cause in (
        (b'{"id": 1, "type": "vertex", "label": "metaData"}\n', "is not an export of gate's;"),
        (b"[1, 2]\n", "is not an export of gate's: see line 1"),
        (b"\x1f\x8b\x08\xff", "it is not text"),
        (b"".join(lines[:-3]), "cut short"),
        (b"".join([lines[0], wrong, *lines[1:]]), "is damaged: see line 2"),
        (b'{"type": "packages", "schema": 2}\n', "a later release"),
    ):
        (tmp_path / "bad").write_bytes(content)
        assert cause in repo.refusal("query", "consumers", "--related", "../bad")
    assert "there is no ../nowhere" in repo.refusal("impact", "--related", "../nowhere")
    assert "--related" in repo.refusal("query", "consumers")
    repo.git("init", "-q", "--bare", "posing")
    for folder in ("posing", "../app/app"):
        assert "not the top of a git checkout" in repo.refusal("impact", "--related", folder)


def test_a_server_reads_only_the_repositories_that_it_was_given(repo, app):
    import mcp

    async def talk():
        arguments = ["serve", str(repo.path), "--related", str(app.path)]
        server = mcp.StdioServerParameters(command=str(GATE), args=arguments, env=ENVIRONMENT)
        async with mcp.Client(server) as client:
            totals = []
            for call in ("change(1)", "change(1)\n    change(2)"):
                app.write({"new.py": f"from money import convert as change\nif 1:\n    {call}\n"})
                answer = await client.call_tool("consumers", {"symbol": "convert"})
                totals.append(answer.structured_content["uses"]["total"])
            return totals, await client.call_tool("consumers", {"related": [str(app.path)]})

    totals, refused = asyncio.run(talk())
    assert totals == [4, 5]
    assert refused.is_error and "there is no argument `related`" in refused.content[0].text
