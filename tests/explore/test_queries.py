"""`gate query`."""

import json
import os
import signal
import subprocess

import pytest

from tests.explore.shop import CHECKOUT, RATE, SHOP, TOTAL, ask, ids, names, paths
from tests.harness.repo import ENVIRONMENT, GATE, Repo, posix_only


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Shared, so never edited."""
    repo = Repo.create(tmp_path_factory.mktemp("shop"))
    repo.commit(SHOP)
    return repo


def test_search_puts_source_above_tests_and_generated_code(shop):
    found = ask(shop, "query", "search", "rates", "of", "TAX")["matches"]["items"]
    assert [(each["symbol"]["id"], each["role"]) for each in found] == [
        (RATE, "source"),
        ("tests/test_shop.py::test_tax_rate", "test"),
        ("shop/web/tax_pb2.py::tax_rate", "generated"),
    ]
    assert names(ask(shop, "query", "search", "cart", "--kind", "class")["matches"]) == [
        "Cart",
        "GiftCart",
    ]
    assert names(ask(shop, "query", "search", "--exact", "Cart")["matches"]) == ["Cart"]


def test_an_ambiguous_name_lists_ids_to_choose_by(shop):
    both = ["shop/core/cart.py::Cart.discount", "shop/core/cart.py::GiftCart.discount"]
    done = shop.gate("query", "callers", "discount")
    assert done.returncode == 2
    assert [line.split()[0] for line in done.stderr.splitlines()[1:]] == both
    done = shop.gate("query", "callers", "discount", "--format", "json")
    assert (done.returncode, ids(json.loads(done.stdout)["candidates"])) == (2, both)


@pytest.mark.parametrize(
    ("name", "cwd"),
    [
        ("Cart::total", ""),
        ("GiftCart.total", ""),
        ("shop.core.cart.Cart.total", ""),
        (f"{TOTAL}:11", "tests"),
        ("core\\cart.py:12", "shop"),
    ],
)
def test_the_ways_to_name_a_symbol(shop, name, cwd):
    answer = ask(shop, "query", "symbol", name, cwd=cwd)
    assert answer["symbol"]["id"] == TOTAL
    assert answer["source"]["items"][0] == "    def total(self):"


def test_callers_keep_resolved_apart_from_guessed_and_from_other_uses(shop):
    total = ask(shop, "query", "callers", "total")
    assert (names(total["resolved"]), names(total["guessed"])) == (["checkout"], ["preview"])
    assert names(ask(shop, "query", "callers", "checkout")["references"]) == ["home"]
    gift = ask(shop, "query", "callers", "GiftCart.discount")
    assert gift["resolved"]["total"] == 0
    assert [(e["symbol"]["id"], e["origin"]) for e in gift["guessed"]["items"]] == [
        (TOTAL, "override")
    ]


def test_a_list_says_when_it_was_cut(shop):
    callers = ask(shop, "query", "callers", RATE, "--limit", "1")["resolved"]
    assert (ids(callers), callers["total"], callers["truncated"]) == ([TOTAL], 2, True)
    assert callers["items"][0]["sites"] == [{"path": "shop/core/cart.py", "line": 12}] * 2
    assert "… 1 more" in shop.gate("query", "callers", RATE, "--limit", "1").stdout


def test_callees_and_neighbors(shop):
    assert names(ask(shop, "query", "callees", "total")["resolved"]) == [
        "Cart.discount",
        "tax_rate",
    ]
    incoming = ask(shop, "query", "neighbors", "Cart")["incoming"]["resolved"]
    kinds = dict(zip(names(incoming), (e["kind"] for e in incoming["items"]), strict=True))
    assert kinds == {"GiftCart": "inherits", "checkout": "calls", "cart": "calls"}


def test_chain(shop):
    chain = ask(shop, "query", "chain", "run", RATE)
    assert [hop["symbol"]["id"] for hop in chain["hops"]] == [CHECKOUT, TOTAL, RATE]
    assert chain["confidence"] == "resolved"
    assert ask(shop, "query", "chain", "preview", RATE)["confidence"] == "guessed"
    cut = ask(shop, "query", "chain", "run", RATE, "--depth", "2")
    none = ask(shop, "query", "chain", RATE, "run")
    assert [(each["found"], each["truncated"]) for each in (cut, none)] == [
        (False, True),
        (False, False),
    ]


def test_impact_is_transitive(shop):
    found = ask(shop, "query", "impact", RATE)["dependents"]
    distances = [item["distance"] for item in found["resolved"]["items"]]
    assert list(zip(names(found["resolved"]), distances, strict=True)) == [
        ("Cart.total", 1),
        ("test_tax_rate", 1),
        ("checkout", 2),
        ("run", 3),
        ("home", 3),
        ("test_checkout", 3),
    ]
    assert names(found["guessed"]) == ["preview"]


def test_imports_in_both_directions(shop):
    views = "shop/web/views.py"
    own = ask(shop, "query", "imports", views)
    assert [(each["path"], each["when"]) for each in own["imports"]["items"]] == [
        ("shop/cli.py", "type"),
        ("shop/core/cart.py", "runtime"),
    ]
    assert own["outside"]["items"] == ["flask", "typing"]
    importers = ask(shop, "query", "imported-by", views)["importers"]
    assert paths(importers) == ["shop/cli.py", "tests/test_shop.py"]
    loaded = ask(shop, "query", "dependencies", views, "--runtime-only")["files"]
    assert paths(loaded) == ["shop/core/cart.py", "shop/core/tax.py"]
    users = ask(shop, "query", "dependents", "shop/core/tax.py", "--depth", "2")
    assert (paths(users["files"])[2:], users["deeper"]) == ([views, "tests/conftest.py"], True)


def test_outline_and_files(shop):
    outline = ask(shop, "query", "outline", "shop/core/cart.py")["symbols"]["items"]
    rows = [(e["symbol"]["line"], e["end_line"], e["depth"]) for e in outline]
    assert rows == [
        (4, 15, 0),
        (5, 6, 1),
        (8, 9, 1),
        (11, 12, 1),
        (14, 15, 1),
        (18, 20, 0),
        (19, 20, 1),
    ]
    files = ask(shop, "query", "files", "shop/web", "--production-only")["files"]
    assert paths(files) == ["shop/web/__init__.py", "shop/web/views.py"]


def test_unreferenced_knows_entry_points_tests_and_decorators(shop):
    found = ask(shop, "query", "unreferenced")
    assert [names(found[key]) for key in ("private", "public", "only_in_tests")] == [
        ["_forgotten"],
        ["GiftCart", "spare", "preview"],
        ["_only_tested"],
    ]


def test_api_surface_and_centrality(shop):
    surface = ask(shop, "query", "api-surface", "shop/core/tax.py")["symbols"]
    assert names(surface) == ["tax_rate", "spare"]
    assert [each["outside_users"] for each in surface["items"]] == [1, 0]
    top = ask(shop, "query", "centrality", "--by", "in-degree", "--limit", "2")["ranked"]
    assert {*names(top)} == {"Cart", "checkout"}
    assert [each["in_degree"] for each in top["items"]] == [3, 3]
    files = ask(shop, "query", "centrality", "--level", "file", "--production-only")["ranked"]
    assert ids(files)[0] == "shop/core/tax.py"


def test_cycles_are_those_of_each_language_s_units(repo):
    repo.commit(
        {
            "a.py": "import b\n",
            "b.py": "import c\n",
            "c.py": "import a\n",
            "d.py": "import a\ndef later():\n    import e\n",
            "e.py": "import d\n",
            "p/P.java": "package p;\npublic class P { q.Q other; }\n",
            "q/Q.java": "package q;\nimport p.P;\npublic class Q { P other; }\n",
        }
    )
    found = ask(repo, "query", "cycles")["cycles"]["items"]
    assert [(each["units"], each["members"]["items"]) for each in found] == [
        ("files", ["a.py", "b.py", "c.py"]),
        ("packages", ["p", "q"]),
    ]
    assert [turn["code"] for turn in found[0]["shortest"]] == ["import b", "import c", "import a"]
    assert ask(repo, "query", "cycles", "d.py")["cycles"]["total"] == 0


def test_changes(repo):
    repo.commit(SHOP)
    assert ask(repo, "query", "change-class")["change_class"] == "unchanged"
    repo.commit({"shop/cli.py": ("def run():", "def run():  # the command")})
    assert ask(repo, "query", "change-class", "--since", "HEAD~1")["change_class"] == "cosmetic"
    repo.write({"shop/core/tax.py": ("def tax_rate(", "def levy(")})
    classes = ask(repo, "query", "change-class", "--since", "HEAD~1")["files"]["items"]
    assert [(each["path"], each["change_class"]) for each in classes] == [
        ("shop/core/tax.py", "structural"),
        ("shop/cli.py", "cosmetic"),
    ]
    (change,) = ask(repo, "query", "changed-since", "HEAD")["changes"]["items"]
    assert (change["changed"]["change"], change["changed"]["previous"]) == ("renamed", RATE)
    assert change["resolved"]["items"] == [TOTAL, "tests/test_shop.py::test_tax_rate"]
    recent = ask(repo, "query", "recent", "--commits", "1")["files"]["items"]
    assert [(each["path"], each["commit"]) for each in recent] == [
        ("shop/core/tax.py", None),
        ("shop/cli.py", repo.id()),
    ]


def test_every_language_s_callers_are_the_export_s(repo):
    from gate.explore.query import calls
    from gate.explore.query.session import Session

    sources = {
        "a.ts": "export default function f() {}\nexport class A { m() { f() } }",
        "b.ts": "import g, { A } from './a'\nconst b = () => { g(); new A().m() }",
        "go.mod": "module x\n",
        "x.go": "package x\ntype T struct{}\nfunc (T) M() {}\nfunc F(t T) { t.M() }",
        "Cargo.toml": '[package]\nname = "x"\n',
        "src/lib.rs": "struct S;\nimpl S { fn m(&self) {} }\nfn f(s: S) { s.m() }",
        "J.java": "class J { J() {} void m() { new J().m(); } }",
        "C.cs": "partial class C { void M() {} }",
        "D.cs": "partial class C { void N() { M(); } }",
        "p.php": "<?php\nfunction p() {}\nfunction q() { p(); }",
        "h.h": "int h(void);",
        "h.c": '#include "h.h"\nint h(void) { return 0; }\nint g(void) { return h(); }',
    }
    records = repo.export(SHOP | sources)
    exported = {
        (r["from"], r["to"], r["count"])
        for r in records
        if r.get("kind") == "calls" and r["confidence"] == "resolved"
    }
    with Session(repo.path) as session, session.now() as code:
        asked = {
            (caller.symbol.id, r["id"], caller.count)
            for r in records
            if r["type"] == "symbol"
            for caller in calls.callers(code, r["id"]).resolved.items
        }
    assert asked == exported
    endings = {source.partition("::")[0].rpartition(".")[2] for source, _, _ in asked}
    assert endings >= {"py", "ts", "go", "rs", "java", "cs", "php"} and endings & {"c", "h"}


def test_queries_obey_ignore_files_and_audits_do_not(repo):
    repo.commit(SHOP | {"shop/.ignore": b"\xef\xbb\xbfweb/\r\n"})
    assert names(ask(repo, "query", "callers", "total")["resolved"]) == []
    assert "`.ignore`" in repo.refusal("query", "outline", "shop/web/views.py")
    repo.write({"shop/core/cart.py": ("def total(", "def amount(")})
    assert "shop/web/views.py" in {each["path"] for each in repo.report("check")["findings"]}


def test_a_folder_that_is_no_repository(tmp_path):
    folder = Repo(tmp_path / "plain")
    ignored = "from shop.core.cart import Cart\nCart().total()\n"
    others = ("build/a.py", "node_modules/a.py", "env/a.py")
    folder.write(
        SHOP | dict.fromkeys(others, ignored) | {".gitignore": "/build", "env/pyvenv.cfg": ""}
    )
    before = sorted(folder.path.rglob("*"))
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "GIT_CEILING_DIRECTORIES": str(tmp_path)}
    assert ids(ask(folder, "query", "callers", "total", env=env)["resolved"]) == [CHECKOUT]
    assert 0 < ask(folder, "status", env=env)["indexed"] <= 10
    assert sorted(folder.path.rglob("*")) == before
    assert "not in a repository" in folder.refusal("impact", env=env)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("outline", "../elsewhere.py"), "outside the repository"),
        (("outline", "core/tax.py"), "did you mean `shop/core/tax.py`?"),
        (("callers", "tax_rte"), "did you mean `tax_rate`?"),
        (("callers", " "), "must not be empty"),
        (("impact", "run", "--depth", "1000000"), "from 1 to 100"),
        (("changed-since", "--", "--output=x"), "unknown revision"),
    ],
)
def test_bad_input(shop, arguments, words):
    assert words in shop.refusal("query", *arguments)


def test_notes_name_symbols_and_outlive_the_cache(repo):
    repo.commit(SHOP)
    repo.gate("note", "Rates", "are", "rounded", "--symbol", "total", "--author", "planner")
    stored = repo.path / ".git/gate/scratchpad.jsonl"
    stored.write_bytes(stored.read_bytes() + b'{"schema": 1, "te')
    assert ask(repo, "note", "Über\n\x1b[2J")["id"] == 3
    repo.gate("index", "--force")
    repo.gate("uninstall", "--yes")
    every = ask(repo, "query", "notes")
    assert ([note["id"] for note in every["notes"]["items"]], every["unreadable"]) == ([3, 1], 1)
    assert "\x1b" not in repo.gate("query", "notes").stdout
    (note,) = ask(repo, "query", "notes", "--symbol", "Cart")["notes"]["items"]
    assert (note["text"], note["symbols"], note["author"]) == (
        "Rates are rounded",
        [TOTAL],
        "planner",
    )
    repo.write({"shop/core/cart.py": ("def total(", "def amount(")})
    assert ask(repo, "query", "notes", "--symbol", TOTAL)["gone"] == [TOTAL]


def test_a_note_of_the_first_format_is_read(repo):
    note = {
        "time": "2026-12-27T12:00:00+00:00",
        "author": "a",
        "branch": None,
        "text": "t",
        "symbols": ["a.py"],
    }
    repo.write({".git/gate/scratchpad.jsonl": json.dumps({"schema": 1, **note}) + "\n"})
    assert ask(repo, "query", "notes")["notes"]["items"] == [{"id": 1, **note}]


@posix_only
@pytest.mark.measured
def test_watch_parses_what_changes(repo):
    repo.commit({"a.py": "x = 1\n"})
    argv, pipe = [GATE, "watch"], subprocess.PIPE
    with subprocess.Popen(argv, cwd=repo.path, env=ENVIRONMENT, stdout=pipe, text=True) as watch:
        try:
            assert watch.stdout.readline() == "indexed 1 file; 1 needed parsing\n"
            repo.write({"b.py": "y = 2\n"})
            assert watch.stdout.readline() == "indexed 2 files; 1 needed parsing\n"
        finally:
            watch.send_signal(signal.SIGTERM)
    assert ask(repo, "status")["indexed"] == 2


@pytest.mark.parametrize(("command", "module"), [("serve", "mcp"), ("watch", "watchfiles")])
def test_a_missing_extra_says_how_to_install_it(shop, tmp_path, command, module):
    (tmp_path / "sitecustomize.py").write_text(f"import sys\nsys.modules[{module!r}] = None\n")
    path = os.pathsep.join(filter(None, (str(tmp_path), ENVIRONMENT.get("PYTHONPATH"))))
    assert 'pip install "gate-audit[' in shop.refusal(command, env={"PYTHONPATH": path})
