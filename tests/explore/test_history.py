"""Authors, companions and the profile, and the cache behind them."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.explore.test_why import ask, commit
from tests.harness.repo import ENVIRONMENT, GATE, SPEC, spec

ADA, BOB = "Ada Byron <ada@example.com>", "Bob Stone <bob@example.com>"


def pair(repo, times=4):
    """`model.py` and `schema.sql` change together."""
    for number in range(times):
        files = {"model.py": f"def size():\n    return {number}\n", "schema.sql": f"-- {number}\n"}
        commit(repo, f"Grow to {number}", files, ADA)


def authors(repo, target):
    found = ask(repo, "query", "owners", target)["authors"]["items"]
    return [(each["name"], each["commits"]) for each in found]


def test_co_changed_follows_renames_and_leaves_out_sweeps(repo):
    pair(repo, 3)
    repo.git("mv", "schema.sql", "tables.sql")
    commit(repo, "Rename")
    commit(repo, "Comment", {"model.py": ("def", "# Sizes.\ndef"), "notes.txt": "a", "gone": "a"})
    sweep = {f"many/{number}.txt": "x" for number in range(31)}
    commit(repo, "Sweep", {**sweep, "model.py": ("Sizes", "Size"), "gone": None})

    def companions(target):
        answer = ask(repo, "query", "co-changed", target)
        return answer["commits"], [
            (c["path"], c["together"]) for c in answer["companions"]["items"]
        ]

    assert companions("model.py") == (4, [("tables.sql", 3), ("notes.txt", 1)])
    assert companions("size") == (3, [("tables.sql", 3)])
    assert companions("tables.sql") == (4, [("model.py", 3)])
    assert "did you mean" in repo.refusal("query", "co-changed", "lib/model.py")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_owners_go_through_the_mailmap_as_it_is_now(repo, encoding):
    commit(repo, "One", {"src/a.py": "def f():\n    return 1\n", "src/old.py": ""}, ADA)
    commit(repo, "Two", {"src/a.py": ("1", "2")}, "ada <ada@home.example>")
    commit(repo, "Three", {"src/old.py": None, "CODEOWNERS": "/src/ @core\n"}, BOB)
    commit(repo, "Bump", {"src/a.py": ("2", "3")}, "dependabot[bot] <bot@example.com>")
    assert authors(repo, "f") == [("ada", 1), ("Ada Byron", 1)]
    repo.write({".mailmap": f"{ADA} <ada@home.example>\r\n".encode(encoding)})
    assert authors(repo, "src") == [("Ada Byron", 2), ("Bob Stone", 1)]
    assert "CODEOWNERS: @core" in repo.gate("query", "owners", "a.py", cwd="src").stdout


def test_only_new_commits_are_read_and_a_rebase_forgets_the_old(repo, tmp_path):
    pair(repo, 2)
    repo.git("switch", "-qc", "work")
    commit(repo, "Draft", {"model.py": ("1", "7")}, BOB)
    assert authors(repo, "model.py") == [("Ada Byron", 2), ("Bob Stone", 1)]
    trace = tmp_path / "trace"
    ask(repo, "query", "owners", "model.py", env={"GIT_TRACE": str(trace)})
    assert "rev-list" in trace.read_text() and "--name-status" not in trace.read_text()

    repo.git("switch", "-q", "main")
    commit(repo, "Elsewhere", {"other.txt": "x"}, ADA)
    repo.git("switch", "-q", "work")
    repo.git("rebase", "-q", "main", "--exec", "git commit -q --amend --no-edit --reset-author")
    assert authors(repo, "model.py") == [("Ada Byron", 2), ("Test", 1)]


def test_a_damaged_locked_or_shared_cache_changes_no_answer(repo, tmp_path):
    pair(repo)
    right = ask(repo, "query", "co-changed", "model.py")
    (file,) = (repo.path / ".git/gate/cache").glob("history-*")
    whole = file.read_bytes()
    assert b"schema.sql" in whole
    for damaged in (
        whole.replace(b"schema.sql", b"schema.sqk"),
        whole[: len(whole) // 2],
        b"no database",
    ):
        file.write_bytes(damaged)
        assert ask(repo, "query", "co-changed", "model.py") == right
        assert b"schema.sql" in file.read_bytes()
    file.unlink()
    with closing(sqlite3.connect(file)) as other:
        other.execute("CREATE TABLE memo (something)")
    assert ask(repo, "query", "co-changed", "model.py") == right
    nowhere = {"GATE_CACHE_DIR": str(repo.path / "model.py" / "cache")}
    assert ask(repo, "query", "co-changed", "model.py", env=nowhere) == right

    file.unlink()
    argv = [GATE, "query", "co-changed", "model.py", "--format", "json"]
    runs = [
        subprocess.Popen(argv, cwd=repo.path, env=ENVIRONMENT, stdout=subprocess.PIPE)
        for _ in range(3)
    ]
    assert [json.loads(run.communicate()[0]) for run in runs] == [right] * 3


def test_verify_spec_tells_of_a_companion_beside_a_report_that_history_does_not_alter(repo):
    pair(repo)
    repo.write({SPEC: spec("touches: [model.py]")})
    told = "schema.sql changed in 4 of the last 4 commits to model.py"
    done = repo.gate("verify-spec", SPEC, "--strict")
    assert done.returncode == 0 and told in done.stdout
    full = repo.gate("verify-spec", SPEC, "--format", "json")
    shallow = repo.clone("shallow", "--depth=1")
    shallow.write({SPEC: spec("touches: [model.py]")})
    bare = shallow.gate("verify-spec", SPEC, "--format", "json")
    assert told in full.stderr and (bare.stdout, bare.stderr) == (full.stdout, "")

    for thought_of in (
        "touches: [model.py, '*.sql']",
        "touches: [model.py]\nexcludes: [schema.sql]",
    ):
        repo.write({SPEC: spec(thought_of)})
        assert "companion" not in repo.gate("verify-spec", SPEC).stdout
    repo.write({"plan.md": "# Plan\n\nChange `model.py`.\n"})
    assert told in repo.gate("verify-spec", "plan.md").stdout


def test_impact_tells_of_a_companion_until_it_changes_too(repo):
    pair(repo)
    repo.write({"model.py": ("def", "# Only a comment.\ndef")})
    assert ask(repo, "impact")["companions"] == []
    repo.write({"model.py": ("3", "4")})
    assert "usual companion: schema.sql changed in 4 of" in repo.gate("impact").stdout
    repo.write({"schema.sql": "-- 4\n"})
    assert ask(repo, "impact")["companions"] == []


def test_a_check_loads_nothing_of_history(repo):
    pair(repo, 1)
    repo.write({"model.py": ("0", "1"), SPEC: spec("touches: [model.py]")})
    done = repo.run(sys.executable, "-v", "-m", "gate", "check", "--format", "json")
    assert (
        json.loads(done.stdout)["verdict"] == "held"
        and "import 'gate.audit.pipeline'" in done.stderr
    )
    assert "gate.explore.history" not in done.stderr and "gate.git.log" not in done.stderr


def test_export_adds_history_only_when_asked(repo):
    pair(repo, 2)
    repo.git("tag", "v1.0")
    tagged = f"commit:{repo.id()}"
    commit(repo, "Decide (#4)", {"docs/adr/1.md": "# Sizes\n\n`model.size` is fixed.\n"})

    def records(*options):
        return list(map(json.loads, repo.gate("export", *options).stdout.splitlines()))

    plain, full = records(), records("--with", "history", "--with", "documents")
    assert full[: len(plain)] == plain
    assert not {r["type"] for r in plain} & {"history", "commit", "tag", "document", "edge"}
    commits = [(r["subject"], r["release"], len(r["references"])) for r in full if "subject" in r]
    assert commits == [("Decide (#4)", None, 1), ("Grow to 1", "v1.0", 0), ("Grow to 0", "v1.0", 0)]
    assert {"type": "tag", "id": "tag:v1.0", "commit": tagged} in full
    assert {"type": "document", "id": "docs/adr/1.md", "kind": "decision", "title": "Sizes"} in full
    assert {(r["kind"], r["from"], r["to"]) for r in full if r["type"] == "edge"} >= {
        ("changed", tagged, "model.py"),
        ("co-changed", "model.py", "schema.sql"),
        ("names", "docs/adr/1.md", "model.py::size"),
    }
    older = records("--head", "v1.0", "--with", "history", "--with", "documents")
    assert [r["type"] for r in older if r["type"] in ("commit", "document")] == ["commit"] * 2


def test_the_profile_counts_each_authors_habits(repo):
    for number in range(4):
        files = {f"src/m{number}.ts": f"export function loadItem{number}() {{}}\n"}
        files |= {f"tests/m{number}.test.ts": "test('a', () => {})\n"} if number else {}
        commit(repo, f"feat(api): add loader {number}\n\nBecause.", files, ADA)
    functions = "".join(f"export function save_it_{n}() {{}}\n" for n in range(3))
    commit(repo, "Added savers.", {"src/save.ts": functions}, BOB)
    commit(repo, "Bump", {"lock": "1"}, "renovate[bot] <bot@example.com>")

    def counts(*options):
        return {h["text"]: (h["count"], h["of"]) for h in ask(repo, "profile", *options)["habits"]}

    assert counts().items() >= {
        ("The subject begins with a Conventional Commits type (`feat`)", (4, 5)),
        ("Its first word is not capitalized", (4, 5)),
        ("There is a body", (4, 5)),
        ("It changes at most 2 files", (5, 5)),
        ("It adds and removes at most 2 lines", (4, 5)),
        ("Test files change in the same commit", (3, 5)),
        ("New typescript functions are in camelCase", (4, 7)),
    }
    assert counts("--author", "BOB").items() >= {
        ("It ends with a full stop", (1, 1)),
        ("New typescript functions are in snake_case", (3, 3)),
    }
    assert "did you mean `Bob Stone`" in repo.refusal("profile", "--author", "Bob Stoen")
    assert "fits 3 authors" in repo.refusal("profile", "--author", "example.com")


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_writing_the_profile_keeps_all_that_its_owner_wrote(repo, encoding, end):
    page = repo.path / "AGENTS.md"

    def save(text):
        page.write_bytes(text.replace("\n", end).encode(encoding))

    def written():
        assert repo.gate("profile", "--write", "AGENTS.md").returncode == 0
        text = page.read_bytes().decode(encoding)
        assert text.count(end) == text.count("\n")
        return text.replace(end, "\n")

    save("Café\nrules.")
    text = written()
    assert text.startswith("Café\nrules.\n\n<!--") and "no commits to count" in text
    save(text.replace("There are no", "- Mine, within.\nThere are no") + "Mine, below.\n")
    commit(repo, "Begin")
    text = written()
    assert "latest 1 commit" in text and "no commits to count" not in text
    assert text.startswith("Café") and text.endswith("-->\n\n- Mine, within.\nMine, below.\n")
    assert written() == text

    save(broken := text.replace("<!-- gate profile: end -->", ""))
    assert "marker" in repo.refusal("profile", "--write", "AGENTS.md")
    assert page.read_bytes().decode(encoding).replace(end, "\n") == broken
