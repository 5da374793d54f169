"""What gate's own git calls may and may not set off. `.ci/run` repeats these on other gits."""

import os
import re

import pytest

from gate.git import process
from gate.git.lookout import Lookout
from gate.git.notes import Notes
from gate.git.remote import Remote
from gate.git.repository import Repository
from tests.harness.repo import ENVIRONMENT, ROOT, blocking, posix_only, tool

BASE = {"a.py": "def f(): ...\n", "b.py": "from a import f\n"}
BREAK = {"a.py": "def g(): ...\n"}
REF = "refs/notes/test"


@pytest.fixture(autouse=True)
def _same_environment(monkeypatch):
    for name in os.environ.keys() - ENVIRONMENT.keys():
        monkeypatch.delenv(name)
    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)


def git_files(repo):
    files = (path for path in (repo.path / ".git").rglob("*") if path.is_file())
    own = repo.path / ".git" / "gate"
    return {path: path.read_bytes() for path in files if own not in path.parents}


def publish(clone, line=b"mine"):
    with Repository(clone.path) as repository:
        notes = Notes(repository, REF)
        notes.add(repository.head, line)
        notes.push(Remote(repository))


def test_lfs_gains_no_objects_and_no_hooks(repo):
    tool("git-lfs")
    repo.git("lfs", "install", "--local", "--skip-repo")
    repo.commit({".gitattributes": "*.bin filter=lfs -text\n", "old.bin": b"1", "same.bin": b"2"})
    for hook in (repo.path / ".git/hooks").glob("*"):
        hook.unlink()
    repo.write({"old.bin": b"3", "same.bin": b"2", "new.bin": b"4"})
    before = git_files(repo)
    assert {change["path"] for change in repo.report("check")["changes"]} == {"old.bin", "new.bin"}
    with Repository(repo.path) as repository:
        assert Lookout().sign(repository)
    assert git_files(repo) == before


@posix_only
def test_no_hook_or_monitor_runs(repo, tmp_path):
    repo.commit(BASE)
    clone, log = repo.clone("clone"), tmp_path / "log"
    script = tmp_path / "script"
    script.write_text(f'#!/bin/sh\necho "$0 $*" >> "{log}"\nexit 0\n')
    script.chmod(0o755)
    (clone.path / ".git/hooks").mkdir()
    for event in ("post-index-change", "reference-transaction", "pre-push"):
        (clone.path / ".git/hooks" / event).symlink_to(script)
        clone.git("config", "--add", "hook.My.odd=name.event", event)
    clone.git("config", "hook.My.odd=name.command", str(script))
    clone.git("config", "core.fsmonitor", str(script))
    clone.write(BREAK)
    assert blocking(clone.report("check")) == [("dangling-reference", "b.py")]
    assert blocking(clone.report("check", "--staged")) == []
    with Repository(clone.path) as repository:
        assert Lookout().sign(repository)
    publish(clone)
    assert not log.exists(), log.read_text()
    clone.git("add", "a.py")
    assert "post-index-change" in log.read_text()


@pytest.mark.parametrize("omitted", ["blob:none", "tree:0"])
def test_a_git_that_knows_no_lazy_fetch_switch_fetches_nothing(repo, monkeypatch, omitted):
    monkeypatch.delitem(process._ENVIRONMENT, "GIT_NO_LAZY_FETCH")
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.commit(BASE)
    repo.commit(BREAK)
    clone = repo.clone("clone", f"--filter={omitted}")
    clone.git("config", "protocol.file.allow", "always")
    before = git_files(clone)
    said = clone.refusal("check", "--since", "HEAD^", "--head", "HEAD")
    assert "partial clone" in said and "without `--filter`" in said
    assert git_files(clone) == before


def test_a_hook_may_fetch_once_it_says_so(repo):
    repo.git("config", "uploadpack.allowFilter", "true")
    old = repo.commit(BASE)
    repo.commit(BREAK)
    with Repository(repo.clone("clone", "--filter=blob:none").path) as repository:
        snapshot = repository.commit(repository.resolve(old))
        repository.git.allow_lazy_fetch()
        assert snapshot.text("a.py") == BASE["a.py"]


def test_no_advice_names_what_git_2_34_lacks():
    newer = re.compile(r"git (fetch --refetch|backfill|hook run|config (get|set|unset|list) )")
    files = [*(ROOT / "gate").rglob("*.py"), *(ROOT / "docs").rglob("*.md")]
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    assert [line for line in lines if newer.search(line) and not line.startswith("#")] == []


def test_a_note_outlasts_the_scratch_store(repo):
    head = repo.commit(BASE)
    with Repository(repo.path) as repository:
        repository.working_tree()
        Notes(repository, REF).add(head, b"kept")
    assert repo.git("notes", f"--ref={REF}", "show") == "kept"


def test_a_push_sends_one_ref_and_loses_no_note_whatever_the_settings(repo):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.commit(BASE)
    repo.git("notes", f"--ref={REF}", "add", "-m", "theirs")
    clone = repo.clone("clone", "--filter=blob:none")
    clone.git("config", "--add", "remote.origin.fetch", "+refs/notes/*:refs/notes/*")
    clone.git("config", "push.followTags", "true")
    clone.git("tag", "-am", "Private", "private")
    publish(clone)
    assert repo.git("notes", f"--ref={REF}", "show").split() == ["mine", "theirs"]
    assert repo.git("for-each-ref", "--format=%(refname)").split() == ["refs/heads/main", REF]


def test_only_gitpython_writes_or_reaches_a_remote(repo, monkeypatch):
    repo.commit(BASE)
    clone, commands, start = repo.clone("clone"), [], process.Git.start

    def watched(git, *arguments, **options):
        commands.append(" ".join(arguments))
        return start(git, *arguments, **options)

    monkeypatch.setattr(process.Git, "start", watched)
    publish(clone)
    assert clone.gate("init", "--hooks").returncode == 0 and clone.git("config", "gate.path")
    with Repository(clone.path) as repository:
        assert Remote(repository).obtain_branch("main") == repo.id()
    writes = r"\b(fetch|push|ls-remote|update-ref|hash-object|notes \S+ (add|merge))\b|--local gate"
    assert commands and [each for each in commands if re.search(writes, each)] == []
