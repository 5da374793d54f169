"""`gate index --scip`."""

import json
import os
import re

import pytest

from tests.explore.test_related import ask, rows
from tests.harness.repo import tool

FILES = {
    "web/package.json": '{"name": "shop", "version": "1.0.0"}',
    "web/tsconfig.json": '{"compilerOptions": {"strict": true, "target": "es2022", "types": []}}',
    "web/cart.ts": """
        export class Cart { total() { return 1 } }
        export class Bill { total() { return 2 } toFixed() {} }
        export function first<T>(items: T[]): T { return items[0] }
        """,
    "web/pay.ts": """
        import { Cart, first } from "./cart";
        export function pay(carts: Map<string, Cart>) {
          const note = "🛒"; return first([...carts.values()]).total().toFixed();
        }
        """,
}
TOTAL, FIXED = "x npm shop 1 `cart.ts`/Cart#total().", "x npm typescript 5 Number#toFixed()."


def field(number, value):
    def varint(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)

    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def index_of(repo, unit="utf-16-le", typed=False):
    """Three occurrences, from an indexer that ran in `web/` on another machine."""

    def occurrence(name, word, symbol, roles=0):
        lines = (repo.path / "web" / name).read_text("utf-8").split("\n")
        row = next(n for n, line in enumerate(lines) if word in line)
        start = len(lines[row].partition(word)[0].encode(unit)) // len("a".encode(unit))
        numbers = [row, start, start + len(word)]
        fields = b"".join(field(n, value) for n, value in enumerate(numbers, 1))
        place = field(8, fields) if typed else field(1, bytes(numbers))
        return field(2, place + field(2, symbol) + field(3, roles))

    said = field(6, {"utf-8": 1, "utf-32-le": 3}[unit]) if typed else b""
    documents = {
        "cart.ts": occurrence("cart.ts", "total", TOTAL, 1),
        "pay.ts": occurrence("pay.ts", "total", TOTAL) + occurrence("pay.ts", "toFixed", FIXED),
    }
    header = field(1, field(2, field(1, "indexer")) + field(3, "file:///build/agent"))
    return header + b"".join(field(2, field(1, p) + d + said) for p, d in documents.items())


def callees(repo):
    found = ask(repo, "query", "callees", "pay")
    return {
        (each["symbol"]["id"].partition("::")[2], confidence, each["origin"])
        for confidence in ("resolved", "guessed")
        for each in found[confidence]["items"]
    }


FIRST = ("first", "resolved", "graph")
SHARP = {FIRST, ("Cart.total", "resolved", "scip")}
BLUNT = {FIRST, *((n, "guessed", "name") for n in ("Cart.total", "Bill.total", "Bill.toFixed"))}


def test_the_real_indexer(repo):
    repo.commit(FILES)
    done = repo.run(tool("scip-typescript"), "index", "--output", "../../index.scip", cwd="web")
    assert done.returncode == 0, done.stdout + done.stderr
    said = repo.gate("index", "--scip", "../index.scip").stdout
    assert re.search(r"scip-typescript [\d.]+ gave 3 edges in 2 files\n", said)
    assert callees(repo) == SHARP


def test_edges_are_sharpened_until_either_file_changes(repo, tmp_path):
    repo.commit(FILES)
    assert callees(repo) == BLUNT
    check = ("check", "--head", "HEAD", "--format", "json")
    untouched = repo.gate(*check).stdout, repo.gate("export").stdout
    (tmp_path / "index.scip").write_bytes(index_of(repo))
    repo.gate("index", "--scip", "../index.scip")
    assert callees(repo) == SHARP
    assert (repo.gate(*check).stdout, repo.gate("export").stdout) == untouched
    callers = ask(repo, "query", "callers", "Cart.total")
    assert (rows(callers["resolved"], "origin"), callers["guessed"]["total"]) == ({("scip",)}, 0)
    records = map(json.loads, repo.gate("export", "--with", "scip").stdout.splitlines())
    assert {(r["to"], r.get("origin")) for r in records if r.get("from") == "web/pay.ts::pay"} == {
        ("web/cart.ts::first", None),
        ("web/cart.ts::Cart", None),
        ("web/cart.ts::Cart.total", "scip"),
    }

    repo.write({"web/cart.ts": ("return 1", "return 3")})
    assert ("Cart.total", "guessed", "name") in callees(repo)
    reached = ask(repo, "impact")["dependents"]["resolved"]  # as the base had them
    assert [each["symbol"]["id"] for each in reached["items"]] == ["web/pay.ts::pay"]
    repo.git("checkout", ".")
    repo.write({"web/pay.ts": ("note", "memo")})
    assert callees(repo) == BLUNT
    repo.git("checkout", ".")
    assert callees(repo) == SHARP
    repo.gate("index", "--force")
    assert callees(repo) == BLUNT


@pytest.mark.parametrize(
    ("unit", "typed"), [("utf-8", False), ("utf-8", True), ("utf-32-le", True)]
)
def test_columns_are_counted_as_the_indexer_counts_them(repo, tmp_path, unit, typed):
    repo.commit(FILES)
    (tmp_path / "index.scip").write_bytes(index_of(repo, unit, typed))
    saved = (repo.path / "web/pay.ts").read_bytes().replace(b"\n", b"\r\n")
    repo.write({"web/pay.ts": b"\xef\xbb\xbf" + saved})
    repo.gate("index", "--scip", "../index.scip")
    assert callees(repo) == SHARP


def test_a_file_that_changed_before_the_index_was_read_is_left_out(repo, tmp_path):
    repo.commit(FILES)
    (tmp_path / "index.scip").write_bytes(index_of(repo))
    repo.write({"web/cart.ts": ("total() { return 1", "worth() { return 1")})
    done = repo.gate("index", "--scip", "../index.scip", "--format", "json")
    (summary,) = json.loads(done.stdout)["scip"]
    assert (summary["changed"], summary["files"], summary["edges"]) == (["web/cart.ts"], 1, 0)


def test_a_guess_stands_in_a_package_that_the_index_does_not_cover(repo, tmp_path):
    repo.commit(FILES)
    elsewhere = index_of(repo).replace(b"5 Number#toFixed", b"5 a/Bill#toFixed")
    (tmp_path / "index.scip").write_bytes(elsewhere)
    repo.gate("index", "--scip", "../index.scip")
    assert callees(repo) == {*SHARP, ("Bill.toFixed", "guessed", "name")}


def test_a_type_inherits_from_an_interface_that_it_only_satisfies(repo, tmp_path):
    repo.commit({"go.mod": "module m\n", "a.go": "package a\ntype I interface{}\ntype T int\n"})
    ours, theirs = "x gomod m 1 a/T#", "x gomod m 1 a/I#"
    defined = (
        field(2, field(1, bytes([row, 5, 6])) + field(2, symbol) + field(3, 1))
        for row, symbol in ((1, theirs), (2, ours))
    )
    implements = field(3, field(1, ours) + field(4, field(1, theirs) + field(3, 1)))
    document = field(1, "a.go") + b"".join(defined) + implements
    (tmp_path / "index.scip").write_bytes(field(1, field(3, "file:///m")) + field(2, document))
    repo.gate("index", "--scip", "../index.scip")
    assert "a.go::T  at a.go:3 [inherits] [scip]" in repo.gate("query", "callers", "I").stdout


def test_a_bad_index_is_refused_and_costs_nothing(repo, tmp_path):
    repo.commit(FILES)
    good = index_of(repo)
    (tmp_path / "index.scip").write_bytes(good)
    repo.gate("index", "--scip", "../index.scip")
    document = field(1, "pay.ts") + field(2, field(1, bytes([1, 2])) + field(2, TOTAL))
    for content, cause in (
        (good[:-5], "damaged, cut short"),
        (b"", "no header"),
        (b'{"id": 1, "type": "vertex"}', "it is JSON"),
        (good + field(2, document), "a range in pay.ts is not well formed"),
        (good.replace(b".ts", b".rb"), "another project's index"),
    ):
        (tmp_path / "bad.scip").write_bytes(content)
        assert cause in repo.refusal("index", "--force", "--scip", "../bad.scip")
    assert "there is no file" in repo.refusal("index", "--scip", "absent")
    assert callees(repo) == SHARP

    (tmp_path / "bare" / "google").mkdir(parents=True)
    (tmp_path / "bare" / "google" / "__init__.py").touch()
    path = os.pathsep.join(filter(None, (str(tmp_path / "bare"), os.environ.get("PYTHONPATH"))))
    refusal = repo.refusal("index", "--scip", "../index.scip", env={"PYTHONPATH": path})
    assert 'pip install "gate-audit[scip]"' in refusal
