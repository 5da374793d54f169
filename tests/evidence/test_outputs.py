"""An output replaces only what gate wrote."""

import base64
import json
import os
import shutil
from pathlib import Path

import pytest

from gate.evidence import outputs
from gate.support.errors import GateError
from gate.support.files import write_whole
from tests.harness.repo import posix_only

SEAL = ("check", "--head", "HEAD", "--bundle")
FOREIGN = {
    "payloadType": "application/vnd.in-toto+json",
    "payload": base64.b64encode(b'{"predicateType": "https://slsa.dev/provenance/v1"}').decode(),
    "signatures": [],
}


@pytest.fixture
def work(repo):
    repo.commit({"a.py": "x = 1\n"})
    repo.gate(*SEAL, "b.json")
    return repo


@pytest.mark.parametrize("content", [b"x = 1\n", b"[]", b"\xff\0", json.dumps(FOREIGN).encode()])
def test_others_files_are_kept(work, content):
    work.write({"mine": content})
    for command in (SEAL, ("evidence", "show", "b.json", "--report")):
        assert "mine is there, and is not gate's own" in work.refusal(*command, "mine")
    assert (work.path / "mine").read_bytes() == content


def test_its_own_are_replaced(work):
    shutil.copy(Path(__file__).parent / "bundles-1/passed.json", work.path / "old.json")
    work.write({"empty": ""})
    for name in ("old.json", "empty"):
        assert work.gate(*SEAL, name).returncode == 0
        assert (work.path / name).read_bytes() == (work.path / "b.json").read_bytes()
    for _ in range(2):
        assert work.gate("evidence", "show", "b.json", "--report", "r.json").returncode == 0
    assert "gate's own bundle" in work.refusal(*SEAL, "r.json")


def test_the_actions_files_are_known_by_kind(work):
    shown = json.loads(work.gate("evidence", "show", "b.json", "--format", "json").stdout)
    made = {name: work.gate("check", "--format", name).stdout for name in ("sarif", "html")}
    made["predicate"] = json.dumps(shown["predicate"])
    work.write({name: text.encode() for name, text in made.items()})
    for kind in made:
        outputs.claim(str(work.path / kind), kind)
        for other in {*made, "a.py"} - {kind}:
            with pytest.raises(GateError):
                outputs.claim(str(work.path / other), kind)


@posix_only
@pytest.mark.parametrize("target", ["a.py", "../planted"])
def test_a_link_leads_no_bundle_astray(work, target):
    (work.path / "link").symlink_to(target)
    assert "is a link" in work.refusal(*SEAL, "link")
    assert (work.path / "a.py").read_text() == "x = 1\n" and not (work.path / "../planted").exists()


def test_signing_and_restoring_keep_what_others_added(work):
    work.gate("evidence", "keygen", "../ci")
    work.gate("evidence", "store", "b.json")
    path = work.path / work.gate("evidence", "restore", "HEAD").stdout.strip()
    theirs = {"keyid": "k", "sig": "AAAA", "cert": "their certificate"}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"signatures": [theirs], "x": 1}))
    assert work.gate("evidence", "sign", path, "--key", "../ci.key").returncode == 0
    assert work.gate("evidence", "restore", "HEAD").returncode == 0
    kept = json.loads(path.read_bytes())
    assert (kept["x"], kept["signatures"][0], len(kept["signatures"])) == (1, theirs, 2)
    path.write_text("notes")
    assert "not gate's own" in work.refusal("evidence", "restore", "HEAD")


def test_a_profile_goes_into_no_code(work):
    for name in ("a.py", "b.json"):
        before = (work.path / name).read_bytes()
        assert "name a Markdown file" in work.refusal("profile", "--write", name)
        assert (work.path / name).read_bytes() == before


@posix_only
def test_a_draft_is_made_in_an_ordinary_folder(tmp_path, monkeypatch):
    """Windows gives a folder of mode 0o700 an owner-only ACL, which its files keep."""
    modes, replace = [], os.replace

    def moved(draft, target):
        modes.append(Path(draft).parent.stat().st_mode)
        replace(draft, target)

    monkeypatch.setattr(os, "replace", moved)
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain/file").touch()
    write_whole(str(tmp_path / "new"), b"x")
    assert modes == [(tmp_path / "plain").stat().st_mode]
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "plain/file").stat().st_mode
