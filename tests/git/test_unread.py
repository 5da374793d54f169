"""What gate could not read never passes in silence."""

import gzip
import os
from contextlib import contextmanager

import pytest

from tests.harness.repo import GATE, blocking, posix_only, tool

SOURCE = {"a.py": "def f(): ...\n", "shop/b.py": "from a import f\n"}
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:%064d\nsize 12\n"
VIDEO = b"G@\0\x10\0\0\xb0\r\0\xff"
STORED = {
    "lfs": lambda n: POINTER % n,
    "git-crypt": lambda n: b"\0GITCRYPT\0" + b"%d" % n * 40,
    "base64": lambda n: f"U2FsdGVkX1abc{n}\n",  # valid Python
    "annex": lambda n: f"/annex/objects/SHA256E-s12--{n}.py\n",
    "gzip": lambda n: gzip.compress(b"x = %d" % n, mtime=0),
}


@pytest.mark.parametrize("form", STORED)
def test_changed_and_new_source_behind_a_filter(repo, form):
    stored = STORED[form]
    base = {".gitattributes": "secret/** filter=z\n", "secret/a.py": stored(1)}
    names = ["secret/a.py", "secret/b.rb", "secret/c.ts"]
    head = {name: stored(number) for number, name in enumerate([*names, "secret/d.png"], 2)}
    assert blocking(repo.audit(base, head)) == [("incomplete", name) for name in names]


@posix_only
def test_a_filter_that_only_this_clone_knows(repo):
    repo.git("config", "filter.z.clean", "gzip -n")
    repo.commit(SOURCE | {".git/info/attributes": "b.py filter=z\n"})
    repo.write({"shop/b.py": "from a import gone\n"})
    assert blocking(repo.report("check", "--strict")) == [("incomplete", "shop/b.py")]


@posix_only
def test_a_filter_that_stores_source_is_read_through(repo):
    repo.git("config", "filter.z.clean", "tr -d @")
    repo.commit(SOURCE | {".gitattributes": "*.py filter=z\n"})
    repo.write({"a.py": "def @g(): ...\n"})
    assert blocking(repo.report("check")) == [("dangling-reference", "shop/b.py")]


def test_a_video_is_not_typescript(repo):
    assert blocking(repo.audit({"a.ts": VIDEO}, {"a.ts": VIDEO * 2, "b.ts": VIDEO})) == []


@pytest.mark.parametrize(
    "attributes",
    [
        {".gitattributes": "*.png filter=lfs\nshop/b.py -text filter=z\n"},
        {"shop/.gitattributes": "* filter=z\r\n"},
        {".gitattributes": '[attr]secret filter=z\n"shop/*" secret\n'},
    ],
)
def test_an_unchanged_file_behind_a_filter_may_use_what_goes(repo, attributes):
    repo.commit(SOURCE | attributes | {"shop/b.py": STORED["git-crypt"](1), "c.go": "package c"})
    repo.write({"a.py": "def f(): return 1\ndef g(): ...\n", "c.go": None})
    assert blocking(repo.report("check")) == []
    for taken in ("def g(): ...\n", "def f(x): ...\n", None):
        repo.write({"a.py": taken})
        assert blocking(repo.report("check")) == [("incomplete", "shop/b.py")]
    repo.write(SOURCE | {"shop/b.py": STORED["git-crypt"](1)})
    repo.commit({"gate.toml": 'exclude = ["shop/b.py"]'})
    repo.write({"a.py": None})
    assert blocking(repo.report("check")) == []


@contextmanager
def mode(path, bits):
    earlier = path.stat().st_mode
    path.chmod(bits)
    try:
        yield
    finally:
        path.chmod(earlier)


def check_as_a_user(repo, *options):
    """Root reads everything, unless it gives up the right to."""
    if os.geteuid():
        return repo.gate("check", *options)
    limited = (tool("setpriv"), "--bounding-set", "-dac_override,-dac_read_search")
    return repo.run(*limited, GATE, "check", *options)


@posix_only
@pytest.mark.parametrize(
    ("place", "bits"), [("shop", 0), ("shop", 0o600), ("shop/b.py", 0), ("new", 0), ("new", 0o600)]
)
def test_an_unreadable_folder_or_file(repo, place, bits):
    repo.commit(SOURCE)
    repo.write(dict.fromkeys(("shop/b.py", "new/c.py"), "from a import gone\n"))
    with mode(repo.path / place, bits):
        done = check_as_a_user(repo)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert place in done.stderr and "cannot be read (Permission denied)" in done.stderr


@posix_only
def test_an_unreadable_folder_that_is_ignored(repo):
    repo.commit(SOURCE | {".gitignore": "data/\n"})
    repo.write({"data/x.py": ""})
    with mode(repo.path / "data", 0):
        assert check_as_a_user(repo).stdout == "held: nothing has changed\n"


@posix_only
@pytest.mark.parametrize("target", ["other.py", "nowhere.py"])
@pytest.mark.parametrize("was_a_link", [False, True])
def test_source_that_is_replaced_by_a_link(repo, target, was_a_link):
    link = repo.path / "a.py"
    repo.write(SOURCE | {"other.py": "x = 1\n", "real.py": SOURCE["a.py"]})
    if was_a_link:
        link.unlink()
        link.symlink_to("real.py")
    repo.commit({})
    link.unlink()
    link.symlink_to(target)
    assert blocking(repo.report("check")) == [("incomplete", "a.py")]
    repo.write({"gate.toml": 'exclude = ["a.py"]'})
    assert blocking(repo.report("check")) == []


@posix_only
def test_source_that_is_imported_through_a_link(repo):
    (repo.path / "a.py").symlink_to("real.py")
    repo.commit({"real.py": "def f(): ...\n", "b.py": "from a import f\n"})
    (repo.path / "new.py").symlink_to("b.py")
    repo.write({"real.py": "def f():\n    return 1\n"})
    assert blocking(repo.report("check")) == []
    repo.write({"real.py": "x = 1\n"})
    assert blocking(repo.report("check")) == [("incomplete", "a.py")]
