"""`gate why`, on real histories."""

import json

import pytest

from tests.harness.repo import SPEC, Repo, posix_only, spec

CART = '''
import math


def rate():
    return 1


def total(items):
    """Add them up."""
    value = sum(items)
    return round(value * rate(), 2)


def empty():
    return []
'''


def commit(repo, message, files=None, author="Test <test@example.com>"):
    repo.write(files or {})
    repo.git("add", "--all", "--force")
    repo.git("commit", "-q", "--allow-empty", "-m", message, "--author", author)
    return repo.id()


def ask(repo, *arguments, **options):
    done = repo.gate(*arguments, "--format", "json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def told(answer, *keys):
    rows = [tuple(each[key] for key in keys) for each in answer["commits"]["items"]]
    return rows if keys[1:] else [row[0] for row in rows]


def test_a_symbol_is_followed_through_renames_and_moves_without_cosmetic_commits(repo):
    commit(repo, "Begin", {"cart.py": CART})
    commit(repo, "A neighbour", {"cart.py": ("return 1", "return 2")})
    commit(repo, "Round to 3", {"cart.py": ("rate(), 2", "rate(), 3")})
    layout = commit(repo, "Format", {"cart.py": ("sum(items)", "sum(\n        items,\n    )")})
    words = commit(repo, "Reword", {"cart.py": ("Add them up", "Sum")})
    repo.git("mv", "cart.py", "basket.py")
    commit(repo, "Rename the file")
    commit(repo, "Rename it", {"basket.py": ("def total", "def amount")})
    text = (repo.path / "basket.py").read_text()
    function = text[text.index("def amount") : text.index("def empty")]
    commit(repo, "Move it", {"basket.py": (function, ""), "money.py": function})
    commit(repo, "Add a line", {"money.py": ("    return", "    assert value\n    return")})
    commit(repo, "Decorate", {"money.py": ("def amount", "@cache\ndef amount")})
    commit(repo, "Undecorate", {"money.py": ("@cache\n", "")})

    answer = ask(repo, "why", "amount")
    assert told(answer, "subject", "change", "id") == [
        ("Undecorate", "changed", "money.py::amount"),
        ("Decorate", "changed", "money.py::amount"),
        ("Add a line", "changed", "money.py::amount"),
        ("Move it", "moved", "money.py::amount"),
        ("Rename it", "renamed", "basket.py::amount"),
        ("Round to 3", "changed", "cart.py::total"),
        ("Begin", "added", "cart.py::total"),
    ]
    assert answer["cosmetic"]["items"] == [words, layout]
    assert (answer["has_reason"], answer["partial"]) == (False, None)
    text = repo.gate("why", "amount", "--limit", "2").stdout
    assert "Undecorate" in text and "Begin" in text and "5 more" in text
    assert "the record gives no reason" in text and "2 cosmetic commits" in text


def test_a_method_outlives_its_class_name_and_a_deleted_last_line_counts(repo):
    method = "    def total(self):\n        self.load()\n        self.add(1)\n        self.log()\n"
    filler = "".join(f"    def m{n}(self):\n        return {n}\n\n" for n in range(3))
    commit(repo, "Begin", {"a.py": f"class Cart:\n{filler}{method}"})
    commit(repo, "Add two", {"a.py": ("add(1)", "add(2)")})
    commit(repo, "Rename the class", {"a.py": ("class Cart", "class Basket")})
    commit(repo, "Stop logging", {"a.py": ("        self.log()\n", "")})
    assert told(ask(repo, "why", "Basket.total"), "subject", "id") == [
        ("Stop logging", "a.py::Basket.total"),
        ("Add two", "a.py::Cart.total"),
        ("Begin", "a.py::Cart.total"),
    ]


def test_what_is_cut_from_either_end_or_beside_it_counts(repo):
    other = "def other():\n    return 1\n\n\n"
    getter = "    @property\n    def size(self):\n        self.load()\n"
    setter = "    @size.setter\n    def size(self, n):\n        pass\n\n"
    tail = "\n        self.more()\n"
    commit(repo, "Begin", {"a.py": f"class A:\n\n    @old\n{getter}{tail}\n{setter}\n{other}"})
    commit(repo, "No setter", {"a.py": (setter, "")})
    commit(repo, "No tail", {"a.py": (tail, "")})
    commit(repo, "No decorator", {"a.py": ("    @old\n", "")})
    commit(repo, "A neighbour", {"a.py": ("other()", "other(x)")})
    expected = ["No decorator", "No tail", "No setter", "Begin"]
    assert told(ask(repo, "why", "A.size"), "subject") == expected


def test_a_function_that_became_a_method_is_followed_and_a_mere_replacement_is_not(repo):
    body = ["host = app.config.host or DEFAULT_HOST", "url = join(scheme, host, path)"]
    function = "def make(app, scheme, path):\n" + "".join(f"    {line}\n" for line in body)
    method = "class Builder:\n    def __init__(self, app, scheme, path):\n"
    method += "".join(f"        {line}\n" for line in (*body, "super().__init__(url)"))
    guard = "    assert ready()\n"
    commit(
        repo, "Begin", {"a.py": f"{function}def load(file):\n{guard}    json.parse(file.text)\n"}
    )
    commit(repo, "Rework", {"a.py": f"{method}def send(to):\n{guard}    smtp.open(to).deliver()\n"})
    assert told(ask(repo, "why", "Builder.__init__"), "change", "id") == [
        ("renamed", "a.py::Builder.__init__"),
        ("added", "a.py::make"),
    ]
    assert told(ask(repo, "why", "send"), "subject", "change") == [("Rework", "added")]


def test_code_that_is_extracted_or_moved_in_two_commits_keeps_its_past(repo):
    body = "    rows = fetch(query, limit)\n    rows.sort(key=by_date)\n    return unique(rows)\n"
    commit(repo, "Begin", {"a.py": f"def search(query, limit):\n{body}"})
    wrapper = "def search(query, limit):\n    return run(query, limit)\n"
    function = f"def run(query, limit):\n{body}"
    commit(repo, "Extract", {"a.py": wrapper + function})
    repo.git("switch", "-qc", "side")
    commit(repo, "Copy", {"b.py": function})
    commit(repo, "Delete", {"a.py": wrapper})
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "side", "-m", "Join")
    assert told(ask(repo, "why", "run"), "subject", "change") == [
        ("Copy", "added"),
        ("Extract", "moved"),
        ("Begin", "added"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_ignored_revisions_are_left_out_but_never_the_beginning(repo, encoding):
    first = commit(repo, "Begin", {"cart.py": CART})
    sweep = commit(repo, "Sweep", {"cart.py": ("value", "worth")})
    local = commit(repo, "Sweep again", {"cart.py": ("worth", "price")})
    listed = f"{sweep.upper()}  # pyupgrade\r\n\r\n# old\r\n{first}\r\n{'0' * 40}\r\n"
    repo.write({".git-blame-ignore-revs": listed.encode(encoding), ".git/mine": f"{local}\n"})
    repo.git("config", "blame.ignoreRevsFile", ".git/mine")
    answer = ask(repo, "why", "total")
    assert (told(answer, "subject"), answer["ignored"]["items"]) == (["Begin"], [local, sweep])


def test_references_reasons_and_first_releases(repo):
    body = "Banks want it so.\nFixes #7, see acme/bank#8, PAY-12, UTF-8 and &#39;"
    commit(
        repo,
        f"Begin (#3)\n\n{body}\n\nSigned-off-by: T <t@example.com>",
        {"lib/cart.py": CART, "other/a": ""},
    )
    repo.git("tag", "v1.0.0rc1")
    repo.git("tag", "deployed")
    repo.git("tag", "other@5.0.0")
    commit(repo, "Release")
    repo.git("tag", "-a", "v1.0.0", "-m", "One")
    repo.git("switch", "-qc", "side")
    commit(repo, "Round to 3\n\nCloses #9", {"lib/cart.py": ("rate(), 2", "rate(), 3")})
    repo.git("switch", "-q", "main")
    repo.git(
        "merge", "-q", "--no-ff", "side", "-m", "Merge pull request #10 from a/b\n\nFor dinars"
    )
    merge = repo.id()
    repo.git("switch", "-qc", "stable")  # a release that the present branch does not lead to
    commit(repo, "Release")
    repo.git("tag", "release-1.1.0")
    repo.git("switch", "-q", "main")
    commit(repo, "Round to 4", {"lib/cart.py": ("rate(), 3", "rate(), 4")})

    answer = ask(repo, "why", "total")
    assert told(answer, "release", "reason") == [
        (None, None),
        ("release-1.1.0", "For dinars"),
        ("v1.0.0", body),
    ]
    assert answer["has_reason"] and told(answer, "reason_from")[1] == merge
    assert [[(r["text"], r["kind"]) for r in each] for each in told(answer, "references")] == [
        [],
        [("#9", "issue"), ("#10", "pull-request")],
        [("#3", "pull-request"), ("#7", "issue"), ("acme/bank#8", "unknown"), ("PAY-12", "issue")],
    ]
    repo.git("tag", "lib/v0.3.0")  # a package that is released apart
    assert told(ask(repo, "why", "total"), "release") == ["lib/v0.3.0"] * 3


def test_both_sides_of_a_merge_are_followed_and_a_discarded_side_is_not(repo):
    commit(repo, "Begin", {"cart.py": CART})
    for branch, edit in (
        ("kept", ("def total(items", "def total(items=()")),
        ("lost", ("2)", "9)")),
    ):
        repo.git("switch", "-qc", branch, "main")
        commit(repo, branch, {"cart.py": edit})
    repo.git("switch", "-q", "main")
    repo.git("mv", "cart.py", "basket.py")
    commit(repo, "Round to 3", {"basket.py": ("rate(), 2", "rate(), 3")})
    repo.git("merge", "-q", "kept", "-m", "Join")
    repo.git("merge", "-q", "-s", "ours", "lost", "-m", "Discard")
    assert sorted(told(ask(repo, "why", "total"), "subject", "change")) == [
        ("Begin", "added"),
        ("Join", "merged"),
        ("Round to 3", "changed"),
        ("kept", "changed"),
    ]


def test_a_line_in_a_symbol_and_one_in_any_other_file(repo):
    commit(repo, "Begin", {"cart.py": CART, "app.toml": "name = 'a'\ntimeout = 10\nport = 1\n"})
    commit(repo, "Longer", {"cart.py": ("sum(", "math.fsum("), "app.toml": ("10\n", "30\nx = 1\n")})
    commit(repo, "Other", {"cart.py": ("rate(), 2", "rate(), 3"), "app.toml": ("'a'", "'b'")})
    saved = (repo.path / "app.toml").read_text().replace("\n", "\r\n").encode("utf-16")
    commit(repo, "Save on Windows", {"app.toml": saved})
    repo.write({"cart.py": ("import math\n", "import os\nimport math\n")})

    answer = ask(repo, "why", "cart.py:11")
    assert (answer["symbol"]["id"], answer["uncommitted"]) == ("cart.py::total", False)
    assert told(answer, "subject", "changed_the_line") == [
        ("Other", False),
        ("Longer", True),
        ("Begin", True),
    ]
    assert told(ask(repo, "why", "app.toml:2"), "subject") == ["Longer", "Begin"]
    assert told(ask(repo, "why", "app.toml"), "subject") == ["Other", "Longer", "Begin"]
    fresh = ask(repo, "why", "cart.py:1")
    assert (told(fresh, "subject"), fresh["uncommitted"]) == ([], True)
    assert "has no line 9" in repo.refusal("why", "app.toml:9")
    assert "did you mean" in repo.refusal("why", "lib/cart.py:1")
    assert "outside the repository" in repo.refusal("why", "../other/cart.py:1")


def test_documents_that_name_it_now_or_by_an_old_name(repo):
    commit(
        repo, "Begin", {"cart.py": CART.replace("total", "grand_total"), "b.py": "def net_sum(): 1"}
    )
    commit(
        repo,
        "Rename",
        {
            "cart.py": ("grand_total", "net_sum"),
            SPEC: spec("title: Rounding\ntouches: [{file: cart.py, symbols: [net_sum]}]"),
            "docs/adr/0001-cents.md": "# Cents\n\n## Decision\n\n`grand_total` rounds once.\n",
            "docs/adr/0002-other.md": "# Other\n\n`net_sum` in `b.py` is no kin.\n",
        },
    )
    answer = ask(repo, "why", "cart.py::net_sum")
    assert [
        (hit["id"], hit["line"], hit["names"][0]["confidence"])
        for hit in answer["documents"]["items"]
    ] == [(SPEC, 3, "resolved"), ("docs/adr/0001-cents.md", 5, "guessed")]
    assert answer["has_reason"] and SPEC in told(answer, "documents")[0]
    assert "choose one by its id" in repo.gate("why", "net_sum").stderr


def test_words_search_commits_and_documents(repo):
    commit(repo, "Retry uploads\n\nThe proxy drops them.", {"cart.py": CART})
    commit(repo, "Decide", {"DECISIONS.md": "# Retries\n\nAn upload is retried by `cart.total`.\n"})
    answer = ask(repo, "why", "why", "do", "we", "retry", "an", "upload?")
    assert told(answer, "subject", "reason") == [("Retry uploads", "The proxy drops them.")]
    assert answer["documents"]["items"][0]["names"][0]["id"] == "cart.py::total"
    assert "the record gives no reason" in repo.gate("why", "and/or zebras").stdout


def test_a_shallow_clone_says_so_until_it_is_deepened(repo):
    commit(repo, "Begin", {"cart.py": CART})
    commit(repo, "Round to 3", {"cart.py": ("rate(), 2", "rate(), 3")})
    commit(repo, "Unrelated", {"other.txt": "x"})
    clone = repo.clone("shallow", "--depth=1")
    answer = ask(clone, "why", "total")
    assert told(answer, "subject", "change") == [("Unrelated", "oldest")]
    assert "partial" in answer["partial"]
    owners = ask(clone, "query", "owners", "cart.py")
    assert (owners["commits"], owners["partial"]) == (0, answer["partial"])
    clone.git("fetch", "-q", "--unshallow")
    answer = ask(clone, "why", "total")
    assert (told(answer, "subject"), answer["partial"]) == (["Round to 3", "Begin"], None)


def test_a_partial_clone_is_not_fetched_from(repo):
    commit(repo, "Begin", {"cart.py": CART})
    commit(repo, "Rename", {"cart.py": None, "basket.py": CART + "\n\nMORE = 1\n"})
    commit(repo, "Round to 3", {"basket.py": ("rate(), 2", "rate(), 3")})
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone("blobless", "--filter=blob:none")
    objects = clone.git("count-objects", "-v")
    answer = ask(clone, "why", "total")
    assert (
        "partial clone" in answer["partial"]
        and "no reason" not in clone.gate("why", "total").stdout
    )
    assert ask(clone, "query", "owners", "basket.py")["commits"] == 2
    assert ask(clone, "profile")["commits"] == 3
    assert clone.git("count-objects", "-v") == objects
    treeless = repo.clone("treeless", "--filter=tree:0")
    assert "without `--filter`" in treeless.refusal("why", "total")


@posix_only
def test_odd_names_messages_and_settings(tmp_path):
    repo = Repo.create(tmp_path / "repo", "--object-format=sha256")
    name = "a b/\udce9\t\n:*.ts"
    repo.write({name: "export function total() { return 1 }\n"})
    assert ask(repo, "why", "total")["uncommitted"]  # before the first commit
    commit(repo, f"{'f' * 64}\n\n\x1b[31mred ##[error]")
    repo.write({name: ("1", "2"), ".git/message": "Caf\xe9".encode("latin-1")})
    repo.git("-c", "i18n.commitEncoding=latin1", "commit", "-qaF", ".git/message")
    for setting in ("log.showSignature", "log.follow", "diff.noprefix", "color.ui"):
        repo.git("config", setting, "true")
    repo.git("config", "i18n.logOutputEncoding", "utf-16")
    assert told(ask(repo, "why", "total"), "subject") == ["Café", "f" * 64]
    text = repo.gate("why", "total").stdout
    assert "\x1b" not in text and "##[" not in text
