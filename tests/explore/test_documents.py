"""`gate history`: searching a project's record."""

import shutil

import pytest

from gate.explore.history.search import search
from tests.explore.test_why import ask, commit
from tests.harness.repo import SPEC, spec

KINDS = {
    SPEC: "spec",
    ".gate/tasks/001-task/executor-report.md": "report",
    ".gate/tasks/001-task/audit.md": "audit",
    ".gate/tasks/001-task/release-note.md": "release",
    ".gate/tasks/lessons.md": "lesson",
    ".mastermind/tasks/002-a/spec.md": "spec",
    ".mastermind/tasks/_lessons.md": "lesson",
    "specs/003-a/research.md": "spec",
    "openspec/changes/archive/2024-01-01-a/proposal.md": "spec",
    "openspec/specs/auth/spec.md": "spec",
    "web/.kiro/specs/a/design.md": "spec",
    "CHANGES.rst": "release",
    "pkg/CHANGELOG.md": "release",
    "CONTEXT.md": "context",
    "docs/adr/0001-a.md": "decision",
    "doc/architecture/decisions/0001-a.adoc": "decision",
    "choices/0001-a.md": "decision",
}
OTHERS = ("README.md", "docs/api/context.md", "docs/adr/build.py", "vendor/x/CHANGELOG.md")
CODE = {
    "shop/cart.py": "class Cart:\n    def total(self):\n        return round_cents(1)\n"
    "\n\ndef round_cents(value):\n    return value\n\n\ndebug = True\n",
    "tests/test_cart.py": "def round_cents():\n    pass\n",
}
DECISION = """\
# Round once

## Context

Banks reject a fraction of a cent. We saw `debug` output and `gone_away` in the logs.

## Decision

Rounding happens in `round_cents()`, which `Cart.total` calls.
See [the cart](../../shop/cart.py).

```
# not a heading: `Cart`
```
"""


def hits(repo, *arguments):
    return ask(repo, "history", *arguments)["hits"]["items"]


def test_every_kind_of_document_is_searched_and_nothing_else(repo):
    files = dict.fromkeys([*KINDS, *OTHERS], "# Title\n\nAbout the zebra.\n")
    commit(repo, "Feed the zebras", {**files, ".adr-dir": "choices\n"})
    assert {hit["id"]: hit["kind"] for hit in hits(repo, "zebras", "--limit", "50")} == KINDS
    chosen = hits(repo, "zebra", "--kind", "context", "--kind", "commit")
    assert {hit["id"] for hit in chosen} == {"CONTEXT.md", f"commit:{repo.id()}"}
    cut = ask(repo, "history", "zebra", "--limit", "2")["hits"]
    assert (len(cut["items"]), cut["total"], cut["truncated"]) == (2, len(KINDS), True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_search_leads_from_a_decision_to_code_and_back(repo, encoding):
    saved = DECISION.replace("\n", "\r\n").encode(encoding)
    repo.write({**CODE, "docs/adr/0001-round.md": saved})
    (hit,) = hits(repo, "rounding happens")
    assert (hit["line"], hit["title"], hit["heading"]) == (9, "Round once", "Decision")
    assert hit["snippet"].startswith("Rounding happens in `round_cents()`")
    assert [(link["id"], link["confidence"]) for link in hit["names"]] == [
        ("shop/cart.py::round_cents", "resolved"),
        ("shop/cart.py::Cart.total", "resolved"),
        ("shop/cart.py", "resolved"),
    ]
    (word,) = hits(repo, "banks")[0]["names"]
    assert (word["id"], word["confidence"]) == ("shop/cart.py::debug", "guessed")
    callers = ask(repo, "query", "callers", hit["names"][0]["id"])["resolved"]["items"]
    (back,) = ask(repo, "why", callers[0]["symbol"]["id"])["documents"]["items"]
    assert (back["id"], back["line"]) == ("docs/adr/0001-round.md", 9)


def test_specs_reports_and_changelogs_name_symbols_in_their_own_ways(repo):
    repo.write(
        {
            **CODE,
            ".gitignore": ".gate/\n",  # private specs are searched all the same
            SPEC: spec("title: Penny\ntouches: [{file: shop/cart.py, symbols: [total]}]"),
            ".gate/tasks/001-task/executor-report.md": (
                "---\nstatus: complete\nclaims:\n  - {kind: calls, from: Cart.total, to: x}\n---\n"
            ),
            "CHANGES.rst": "2.0\n---\n\n- Unrelated `round_cents`.\n- Fix :meth:`~.Cart.total`.\n",
        }
    )
    named = ask(repo, "why", "Cart.total")["documents"]["items"]
    assert [(hit["kind"], hit["line"]) for hit in named] == [
        ("spec", 3),
        ("report", 4),
        ("release", 5),
    ]
    (fix,) = hits(repo, "fix")
    assert (fix["heading"], [n["id"] for n in fix["names"]]) == (
        "2.0",
        ["shop/cart.py::Cart.total"],
    )
    declared = [link["id"] for link in hits(repo, "tests pass")[0]["names"]]
    assert declared == ["shop/cart.py", "shop/cart.py::Cart.total"]


def test_notes_are_searched_and_name_their_symbols(repo):
    repo.write(CODE)
    assert repo.gate("note", "Dinars have three places", "--symbol", "Cart.total").returncode == 0
    (hit,) = hits(repo, "dinar", "--kind", "note")
    assert (hit["id"], hit["names"][0]["id"]) == ("note:1", "shop/cart.py::Cart.total")
    assert "Dinars have three places" in repo.gate("why", "Cart").stdout
    assert '"from": "note:1"' in repo.gate("export", "--with", "documents").stdout


def test_ranking_edits_and_a_folder_that_is_no_repository(repo, tmp_path):
    aside = "# Queues\n\nWe weighed a cache, and " + "other things " * 30
    repo.write({"adr/1.md": aside, "adr/2.md": "# Cache\n\nThe cache holds a day.\n"})
    assert [hit["id"] for hit in hits(repo, "caching")] == ["adr/2.md", "adr/1.md"]
    repo.write({"adr/2.md": "# Store\n\nIt holds a day.\n"})
    some = repo.gate("history", "cache", "giraffe").stdout
    assert "nothing has all the words" in some and "adr/1.md:3" in some and "2.md" not in some
    shutil.rmtree(repo.path / ".git")
    outside = {"XDG_CACHE_HOME": str(tmp_path), "GIT_CEILING_DIRECTORIES": str(tmp_path)}
    assert "adr/2.md:3" in repo.gate("history", "day", env=outside).stdout
    assert "needs git" in repo.refusal("why", "day", env=outside)


def test_words_that_look_like_options_or_syntax_just_search(repo):
    repo.write({"CONTEXT.md": "Never push with --force; it's NOT safe.\n"})
    for words in (["--force"], ['"push', "NOT", "it's*"], ["--", "--kind", "-safe"]):
        assert "CONTEXT.md:1" in repo.gate("history", *words).stdout
    assert "nothing in the record" in repo.gate("history", '"" * ^').stdout


@pytest.mark.parametrize(
    "words",
    [
        *('"rate', "rate-limit", "rate*", "^rate", "-rate", "(rate", "rate:", "{rate}", "rate\\"),
        *("rate AND", "OR rate", "NOT rate", "NEAR(rate limit)", "body:rate rate", "rate + limit"),
        *("rate'; DROP TABLE texts; --", "\x01rate\x03", "rate \udcff", "rate " * 5000),
        *("parseConfig", "parse_config", "parseconfig", "parse config", "HTTPServer", "github"),
        *("cafe", "CAFÉ", "認証", "limiting", "c++"),
    ],
    ids=lambda words: ascii(words[:20]),
)
def test_no_word_is_syntax(words):
    text = "Intro.\nA rate-limit in parseConfig, the HTTPServer, GitHub, café, C++ と認証処理"
    found = search([("", "Nothing to see."), ("", text)], words, 5)
    assert [(match.place, match.row) for match in found.matches] == [(1, 1)]
    assert found.matches[0].snippet == text.partition("\n")[2]
