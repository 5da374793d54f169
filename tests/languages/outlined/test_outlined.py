"""Languages that gate knows by a query alone."""

import json
import re

import yaml

from tests.harness.repo import ROOT, SPEC, blocking, spec

FOLDER = ROOT / "tests" / "languages" / "outlined"
EXPECTED = yaml.safe_load((FOLDER / "symbols.yaml").read_bytes())
SAMPLES = {name: (FOLDER / "samples" / name).read_bytes() for name in EXPECTED}


def touching(symbols, more=""):
    return spec(f"touches: {json.dumps([{'file': f, 'symbols': s} for f, s in symbols])}\n{more}")


def changes(report):
    found = (c for c in report["changes"] if c["path"] != SPEC)
    return {(c["path"], c["symbol"], c["change"], c["scope"]) for c in found}


def in_folder(folder):
    return {f"{folder}/{name}": text for name, text in SAMPLES.items()}


def test_every_language_has_a_sample_with_the_right_symbols(repo):
    records = repo.export(SAMPLES)
    symbols = [r for r in records if r["type"] == "symbol"]
    for name, expected in EXPECTED.items():
        found = [f"{r['kind']} {r['id'].partition('::')[2]}" for r in symbols if r["path"] == name]
        assert found == expected["symbols"].split(", "), name
    shown = {r["id"]: (r["line"], r["signature"]) for r in symbols}
    assert shown["Cart.kt::Cart.total"] == (20, "fun total(region: Region): Cents")
    assert shown["cart.rb::Shop.Cart"] == (7, "class Cart < Base")
    assert shown["cart.dart::Cart.total"] == (20, "int total(Region region)")
    assert shown["cart.zig::Cart.total"] == (11, "pub fn total(self: Cart) u32")
    assert shown["cart.clj::total"] == (14, "(defn total [items]")
    assert shown["Cart.hs::total"] == (19, "total :: Cart -> Int")
    assert {r["kind"] for r in records if r["type"] == "edge"} == {"references", "resource"}

    listed = json.loads(repo.gate("capabilities", "--format", "json").stdout)
    unresolved = {row["name"] for row in listed["languages"] if row["resolution"] == "none"}
    assert unresolved == {r["language"] for r in records if r["type"] == "file"}


def test_capabilities_say_what_each_pack_does(repo):
    listed = json.loads(repo.gate("capabilities", "--format", "json").stdout)
    rows = {row["name"]: row for row in listed["languages"]}
    assert listed["schema"] == 1
    assert rows["python"]["extensions"] == [".py", ".pyi", ".pyw"]
    assert rows["python"]["cycles"] == {"units": "files", "severity": "error"}
    assert rows["typescript"]["checks_arguments"] and not rows["javascript"]["checks_arguments"]
    assert rows["vue"]["imports"] and not rows["ruby"]["imports"]
    assert (rows["ruby"]["cycles"], rows["ruby"]["test_frameworks"]) == (
        None,
        ["RSpec", "Minitest"],
    )
    lines = repo.gate("capabilities").stdout.splitlines()
    assert [line.split()[0] for line in lines[1 : len(rows) + 1]] == list(rows)


def test_a_body_is_told_from_a_comment_and_from_layout(repo):
    base = in_folder("body") | in_folder("comment")
    head = {f"body/{name}": ("41", "42") for name in SAMPLES}
    for name, text in SAMPLES.items():
        head[f"comment/{name}"] = text.replace(b"a remark", b"another").replace(b"\n\n", b"\n\n\n")
    report = repo.audit(base, head)
    found = {change[:3] for change in changes(report)}
    assert {c for c in found if c[0].startswith("body/")} == {
        (f"body/{name}", expected["edited"], "body") for name, expected in EXPECTED.items()
    }
    assert {(path, kind) for path, _, kind in found if path.startswith("comment/")} == {
        (f"comment/{name}", "cosmetic") for name in SAMPLES
    }
    assert report["findings"] == []


def test_a_comment_may_stand_between_the_parts_of_a_definition(repo):
    """Clojure's grammar takes a comment for an ordinary child, which an anchor does not skip."""
    plain = SAMPLES["cart.clj"].replace(b";; a remark", b"").replace(b"The price of all ", b"")
    report = repo.audit({"cart.clj": plain}, {"cart.clj": plain.replace(b" ", b" ; why\n ")})
    assert {change[2] for change in changes(report)} == {"cosmetic"}


def test_only_a_public_symbol_needs_its_renaming_declared(repo):
    head = {SPEC: spec("touches: [public/**, private/**]")}
    for name, text in SAMPLES.items():
        for side in ("public", "private"):
            if word := EXPECTED[name].get(side):
                head[f"{side}/{name}"] = re.sub(rb"\b%s\b" % word.encode(), rb"\g<0>x", text)
    inherited = {"private/Kid.kt": "class Kid : Base() {\n    override fun run() {}\n}\n"}
    head["private/Kid.kt"] = "class Kid : Base() {\n}\n"
    report = repo.audit(in_folder("public") | in_folder("private") | inherited, head)
    public = [path for path in head if path.startswith("public/")]
    removals = [("undeclared-removal", path) for path in sorted(public)]
    assert blocking(report) == [("broad-scope", SPEC), *removals]


MEANINGFUL = {
    "heredoc.rb": ("x = <<~A\n  one two\nA\n", "one two", "one  two"),
    "heredoc.sh": ("cat <<A\n  one\nA\n", "  one", " one"),
    "heredoc.tf": ("a = <<A\n  one\nA\n", "  one", " one"),
    "heredoc.pl": ("my $a = <<A;\n  one\nA\n", "  one", " one"),
    "long.lua": ("x = [[one two]]\n", "one two", "one  two"),
    "literal.sql": ("SELECT 'one two';\n", "one two", "one  two"),
    "words.sh": ('echo "a""b"\n', '""', '" "'),
    "quotes.sh": ('echo "$a"\n', '"', "'"),
    "quotes.rb": ('puts "#{a}"\n', '"', "'"),
    "quotes.ex": ('a = "b"\n', '"', "'"),
    "indent.bzl": ("def f(a):\n    if a:\n        g()\n    h()\n", "    h()", "        h()"),
    "indent.gd": ("func f(a):\n\tif a:\n\t\tg()\n\th()\n", "\th()", "\t\th()"),
    "indent.scala": ("def f =\n  if a then\n    g()\n  h()\n", "  h()", "    h()"),
    "indent.hs": ("f = do\n  when a $ do\n    g\n  h\n", "  h", "    h"),
    "tuple.bzl": ("a = (1,)\n", ",", ""),
    "index.R": ("a <- b[1,]\n", ",", ""),
    "keywords.jl": ("f(a; b)\n", ";", ","),
    "magic.rb": ("# frozen_string_literal: true\nputs 1\n", "true", "false"),
    "shebang.sh": ("#!/bin/sh\necho 1\n", "/sh", "/bash"),
    "lint.swift": ("// swiftlint:disable a\nlet a = 1\n", "disable", "enable"),
    "pragma.hs": ("{-# LANGUAGE A #-}\nf = 1\n", " A ", " B "),
    "parallel.f90": ("program p\n!$omp barrier\nend program\n", "barrier", "flush"),
    "migration.sql": ("-- +goose Up\nSELECT 1;\n", "Up", "Down"),
    "doctest.ex": ('defmodule A do\n  @doc "iex> 1"\n  def f, do: 1\nend\n', "> 1", "> 2"),
    "prolog.pl": ("sum(X, Y) :- X #= Y + 1.\n", "1", "2"),
    "matlab.m": ("x = '//a';\n", "//a", "//b"),
}
COSMETIC = {
    "same-quotes.rb": ("puts 'a'\n", "'", '"'),
    "comma.kt": ("val a = f(1, 2)\n", "1, 2", "\n    1,\n    2,\n"),
    "semicolon.sh": ("if a; then\n  b\nfi\n", "; then", "\nthen"),
    "docstring.bzl": ('def f():\n    """One."""\n    return 1\n', "One", "Two"),
    "docstring.ex": ('defmodule A do\n  @doc "One"\n  def f, do: 1\nend\n', "One", "Two"),
    "width.bzl": ("def f():\n    return 1\n", "    ", "  "),
}


def test_strings_indentation_and_directives_are_never_cosmetic(repo):
    edits = MEANINGFUL | COSMETIC
    base = {path: text.encode() for path, (text, _, _) in edits.items()}
    report = repo.audit(base, {path: (old, new) for path, (_, old, new) in edits.items()})
    assert {c[0] for c in changes(report) if c[2] != "cosmetic"} == set(MEANINGFUL)
    assert report["findings"] == []


def edited(name, *replacements):
    text = SAMPLES[name].decode()
    for old, new in replacements:
        assert old in text, (name, old)
        text = text.replace(old, new, 1)
    return text.encode()


# What the work uses in place of 41, where something is added, and what.
NEEDED = {
    "cart.rb": ("Set[1].size + extra?", 'require "json"\n', 'require "set"\ndef extra? = 1\n'),
    "Cart.kt": ("min(extra(), 1)", "math.max\n", "import kotlin.math.min\nfun extra() = 1\n"),
    "Cart.swift": ("extra()", "Foundation\n", "import Darwin\nfunc extra() -> Int { 1 }\n"),
    "Cart.scala": ("min(extra, 1)", "math.max\n", "import scala.math.min\ndef extra = 1\n"),
    "cart.dart": ("_extra()", "math';\n", "import 'dart:io';\nint _extra() => 1;\n"),
    "cart.lua": ("io2.n + extra", 'tax")\n', 'local io2 = require("io2")\nlocal extra = 1\n'),
    "cart.ex": ("Fees.n(extra())", "Shop.Tax\n", "  alias Shop.Fees\n  defp extra, do: 1\n"),
    "cart.sh": ("$(extra)", 'tax.sh"\n', "source fees.sh\nextra() { echo 1; }\n"),
    "cart.zig": ("io.n + extra", '"std");\n', 'const io = @import("io");\npub const extra = 1;\n'),
    "cart.bzl": ("n + _EXTRA", '"rate")\n', 'load(":n.bzl", "n")\n_EXTRA = 1\n'),
    "cart.erl": ("extra()", 'hrl").\n', "-export([extra/0]).\nextra() -> 1.\n"),
    "Cart.hs": ("(ord extra)", "(foldl')\n", "import Data.Char (ord)\nextra = 'a'\n"),
    "cart.tf": ("var.extra", "string\n}\n", 'variable "extra" {}\n'),
}


def test_the_imports_and_helpers_that_the_work_uses_follow_on(repo):
    head = {}
    for name, (use, place, added) in NEEDED.items():
        head[f"used/{name}"] = edited(name, ("41", use), (place, place + added))
        spare = re.sub("(?i)extra", "spare", added)
        head[f"unused/{name}"] = edited(name, ("41", "42"), (place, place + spare))
    head["import/Cart.kt"] = edited("Cart.kt", ("41", "42"), ("max\n", "max\nimport a.Unused\n"))
    head["import/remarked/Cart.kt"] = edited(
        "Cart.kt", ("41", "42"), ("max\n", "max\nimport a.Unused\n// why\n")
    )
    head["import/cart.rb"] = edited("cart.rb", ("41", "42"), ('"json"', '"json"\nrequire "set"'))
    head["import/cart.ex"] = edited("cart.ex", ("41", "42"), ("Tax\n", "Tax\n  alias A.Unused\n"))
    head["dropped/cart.ex"] = edited(
        "cart.ex", ("  alias Shop.Tax\n", ""), ("Tax.rate(region)", "region")
    )
    head["caller/Cart.kt"] = edited("Cart.kt", ("41", "distant()"))
    head["callee/Cart.kt"] = edited("Cart.kt", ("max\n", "max\nfun distant() = 1\n"))
    names = {path: path.rpartition("/")[2] for path in head}
    base = {path: SAMPLES[name] for path, name in names.items()}
    head[SPEC] = touching((path, [EXPECTED[name]["edited"]]) for path, name in names.items())
    creeping = sorted(path for path in base if path.startswith(("unused/", "import/")))
    assert blocking(repo.audit(base, head)) == [("symbol-out-of-scope", p) for p in creeping]


# A test file: what opens it, one case with `NAME` for its name, and what closes it.
TESTS = {
    "spec/cart_spec.rb": ("describe Cart do\n", "  it 'NAME' do\n    ok\n  end\n", "end\n"),
    "test/cart_test.rb": ("class CartTest < T\n", "  def test_NAME\n    ok\n  end\n", "end\n"),
    "src/commonTest/Carts.kt": ("class Carts {\n", "  @Test\n  fun NAME() { ok() }\n", "}\n"),
    "Tests/CartTests.swift": ("class CartTests: T {\n", "  func testNAME() { ok() }\n", "}\n"),
    "CartSuite.scala": ("class CartSuite extends T {\n", '  test("NAME") { ok() }\n', "}\n"),
    "cart_test.dart": ("void main() {\n", "  test('NAME', () { ok(); });\n", "}\n"),
    "cart_spec.lua": ("describe('a', function()\n", "  it('NAME', function() end)\n", "end)\n"),
    "cart_test.exs": ("defmodule CartTest do\n", '  test "NAME" do\n    ok()\n  end\n', "end\n"),
    "cart_test.clj": ("(ns cart-test)\n", "(deftest NAME (is true))\n", ""),
    "cart_tests.erl": ("-module(cart_tests).\n", "NAME_test() -> ok.\n", ""),
    "test-cart.R": ("", 'test_that("NAME", {\n  ok()\n})\n', ""),
    "runtests.jl": ("using Test\n", '@testset "NAME" begin\n    ok()\nend\n', ""),
    "Cart.Tests.ps1": ("Describe 'a' {\n", "  It 'NAME' {\n    ok\n  }\n", "}\n"),
    "Cart.t.sol": ("contract CartTest {\n", "  function testNAME() public {}\n", "}\n"),
    "CartTests.m": ("@implementation CartTests\n", "- (void)testNAME { ok(); }\n", "@end\n"),
    "cart_test.sh": ("", "test_NAME() { ok; }\n", ""),
    "cart.zig": ("", 'test "NAME" { ok(); }\n', ""),
    "test_cart.gd": ("extends GutTest\n", "func test_NAME():\n\tok()\n", ""),
}


def cases(folder, *names):
    return {
        f"{folder}/{path}": first + "".join(case.replace("NAME", name) for name in names) + last
        for path, (first, case, last) in TESTS.items()
    }


def test_added_tests_follow_on_and_deleted_ones_are_seen(repo):
    reaching = "describe Cart do\n  it 'sums' do\n    expect(cart.total).to eq(41)\n  end\nend\n"
    base = cases("grown", "one") | cases("shrunk", "one", "two")
    base |= {"cart.rb": SAMPLES["cart.rb"], "sum_spec.rb": reaching}
    head = cases("grown", "one", "three") | cases("shrunk", "one")
    head |= {"cart.rb": ("41", "42"), "sum_spec.rb": ("41", "42")}
    head |= {"new_spec.rb": f'require "cart"\n{reaching}'}
    head[SPEC] = spec("touches: [shrunk/**, {file: cart.rb, symbols: [Cart.total]}]")
    assert blocking(repo.audit(base, head)) == [
        ("test-weakened", path) for path in sorted(cases("shrunk"))
    ]


def test_a_declared_rename_may_reach_its_callers(repo):
    base = {"cart.rb": SAMPLES["cart.rb"]}
    base |= dict.fromkeys(("pay.rb", "more.rb"), "def pay(cart)\n  cart.total + 1\nend\n")
    head = {"cart.rb": ("total", "amount"), "pay.rb": ("total", "amount")}
    head["more.rb"] = ("total + 1", "amount + 2")
    renamed = "breaking_changes: {renamed_symbols: [{from: Cart.total, to: Cart.amount}]}"
    head[SPEC] = touching([("cart.rb", ["Cart.total"])], renamed)
    assert blocking(repo.audit(base, head)) == [("file-out-of-scope", "more.rb")]


def test_code_that_does_not_parse_matters_only_where_symbols_are_named(repo):
    base = dict.fromkeys(("named.rb", "whole.rb", "other.rb"), SAMPLES["cart.rb"])
    head = dict.fromkeys(base, ("+ 41", "+ ) 41"))
    head["whole/dump.sql"] = b"SELECT 1;\n" * 120_000
    head["whole/deep.lua"] = b"x = " + b"(" * 5000 + b")" * 5000
    head["whole/deep.kt"] = head["whole/deep.pl"] = b"use x;\nx = " + b'"${' * 2000
    head["whole/deep.rb"] = b"module A\n" * 500 + b"end\n" * 500
    head[SPEC] = spec(
        "creates: [whole/**]\ntouches: [whole.rb, {file: named.rb, symbols: [total]}]"
    )
    assert blocking(repo.audit(base, head)) == [
        ("file-out-of-scope", "other.rb"),
        ("incomplete", "named.rb"),
    ]
