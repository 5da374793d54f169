"""The three kinds of head, unusual repositories, and what gate says when it cannot run."""

import hashlib
import os
import sys

import pytest

from tests.support import SPEC, Repo, blocking, posix_only, spec

BASE = {"a.py": "def f(): ...\n", "b.py": "from a import f\n"}
BREAK = {"a.py": "def g(): ...\n"}
BROKEN = [("dangling-reference", "b.py")]


def test_each_side_sees_its_own_files(repo):
    commit = repo.commit(BASE)
    repo.write(BREAK)
    repo.git("add", "a.py")
    repo.write(
        {"b.py": "from a import g\n", "new.py": "", "ignored.py": "", ".gitignore": "ignored.py"}
    )
    staged, working = repo.report("check", "--staged"), repo.report("check")
    assert (blocking(staged), blocking(working)) == (BROKEN, [])
    assert staged["base"] == {"commit": commit, "tree": repo.git("rev-parse", "HEAD^{tree}")}
    assert staged["head"] == {"commit": None, "tree": repo.git("write-tree")}
    assert working["head"] == {"commit": None, "tree": None}
    assert {change["path"] for change in working["changes"]} == {
        ".gitignore",
        "a.py",
        "b.py",
        "new.py",
    }


def test_nothing_of_the_users_is_written(repo, tmp_path):
    def state():
        files = (path for path in repo.path.rglob("*") if path.is_file())
        return {path: hashlib.sha256(path.read_bytes()).digest() for path in files}

    repo.commit(BASE)
    repo.git("update-index", "--split-index")
    repo.write(BREAK)
    repo.git("add", "a.py")
    repo.write({"new.py": "x = 1"})
    (scratch := tmp_path / "scratch").mkdir()
    before = state()
    for options in ([], ["--staged"]):
        env = {"GATE_CACHE_DIR": str(tmp_path / "cache"), "TMPDIR": str(scratch)}
        assert blocking(repo.report("check", *options, env=env)) == BROKEN
    assert state() == before
    assert list(scratch.iterdir()) == []


def test_since_means_the_merge_base(repo):
    repo.branch(BASE, {"c.py": "x = 1"})
    repo.git("switch", "-q", "main")
    repo.commit(BREAK)
    report = repo.report("check", "--since", "main", "--head", "work")
    assert {change["path"] for change in report["changes"]} == {"c.py"}


def test_before_the_first_commit(repo):
    assert repo.gate("check").stdout == "held: nothing has changed\n"
    repo.write(BASE | BREAK)
    repo.git("add", "-A")
    report = repo.report("check", "--staged")
    assert (blocking(report), report["base"]["commit"]) == (BROKEN, None)
    assert "no commits yet" in repo.refusal("check", "--since", "main")


def test_not_a_repository(tmp_path):
    message = Repo(tmp_path).refusal("check", env={"GIT_CEILING_DIRECTORIES": str(tmp_path.parent)})
    assert "not in a git repository" in message


def test_no_git(repo, tmp_path):
    assert "git was not found" in repo.refusal("check", env={"PATH": str(tmp_path)})


@pytest.mark.parametrize("revision", ["nope", "--output=x", "HEAD^{tree}", "HEAD..HEAD", ""])
def test_unknown_revision(repo, revision):
    repo.commit(BASE)
    assert f"unknown revision `{revision}`" in repo.refusal("check", f"--since={revision}")
    assert not (repo.path / "x").exists()


def test_conflicting_options(repo):
    repo.commit(BASE)
    assert "give one of them" in repo.refusal("check", "--staged", "--head", "HEAD")
    assert "--since" in repo.refusal("ci")


def test_a_shallow_clone_without_the_base(repo, tmp_path):
    repo.branch(BASE, BREAK)
    repo.git("switch", "-q", "main")
    repo.commit({"c.py": ""})
    repo.git(
        "clone",
        "-q",
        "--depth=1",
        "--no-single-branch",
        "-b",
        "work",
        repo.path.as_uri(),
        tmp_path / "clone",
    )
    clone = Repo(tmp_path / "clone")
    assert "git fetch --unshallow" in clone.refusal("check", "--since", "origin/main")
    assert "git fetch --unshallow" in clone.refusal("check", "--since", "HEAD~1")
    clone.git("fetch", "-q", "--unshallow")
    assert blocking(clone.report("check", "--since", "origin/main")) == BROKEN


def test_the_same_bytes_in_a_bare_clone_with_other_settings(repo, tmp_path):
    repo.branch(
        BASE, BREAK | {SPEC: spec("touches: [b.py]"), "c.py": "import d", "d.py": "import c"}
    )
    repo.git("clone", "-q", "--bare", ".", tmp_path / "bare")
    bare = Repo(tmp_path / "bare")
    bare.git("config", "core.quotePath", "false")
    bare.git("config", "diff.noprefix", "true")
    command = ("check", "--since", "main", "--head", "work", "--format", "json")
    elsewhere = bare.gate(*command, env={"PYTHONHASHSEED": "7", "LC_ALL": "C", "TZ": "Asia/Tokyo"})
    assert elsewhere.stdout == repo.gate(*command, env={"PYTHONHASHSEED": "8"}).stdout
    assert elsewhere.returncode == 1
    assert "--head" in bare.refusal("check")


def test_sha256_and_a_linked_worktree_from_a_subfolder(tmp_path):
    repo = Repo.create(tmp_path / "repo", "--object-format=sha256")
    repo.commit(BASE | {"sub/x.txt": "", SPEC: spec("touches: [a.py]")})
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    linked.write({"b.py": "from a import nope\n"})
    report = linked.report("check", "--spec", f"../{SPEC}", cwd="sub")
    assert blocking(report) == [*BROKEN, ("file-out-of-scope", "b.py")]


def test_autocrlf_and_an_empty_nested_repository_change_nothing(repo):
    repo.git("config", "core.autocrlf", "true")
    repo.commit(BASE)
    repo.write({"a.py": b"def f(): ...\r\n"})
    Repo.create(repo.path / "nested")
    assert repo.report("check")["changes"] == []


def test_an_unmerged_index(repo):
    repo.branch(BASE, BREAK)
    repo.git("switch", "-q", "main")
    repo.commit({"a.py": "def f(x): ...\n"})
    assert repo.run("git", "merge", "work").returncode == 1
    assert "unmerged" in repo.refusal("check", "--staged")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@posix_only
def test_odd_file_names_stay_text(repo):
    names = ["a b\n.py", "\x1b[31m.py", os.fsdecode(b"caf\xe9.py")]
    repo.branch(BASE | dict.fromkeys(names, "from a import f"), BREAK)
    paths = {path for _, path in blocking(repo.report("check", "--since", "main"))}
    assert paths == {"a b\n.py", "\x1b[31m.py", "caf\\xe9.py", "b.py"}
    text = repo.gate("check", "--since", "main").stdout
    assert "\\x1b[31m.py:1" in text and "a b\\n.py:1" in text and "\x1b" not in text


def test_the_audited_code_is_never_imported(repo):
    repo.commit({f"{name}.py": "raise SystemExit('ran')" for name in ("git", "click", "sqlite3")})
    assert repo.run(sys.executable, "-m", "gate", "check").stdout == "held: nothing has changed\n"
