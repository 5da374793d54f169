"""The folder that a third party verifies offline, and its exports."""

import base64
import csv
import hashlib
import json
import shutil
from importlib.util import find_spec

import pytest
from cryptography.hazmat.primitives import serialization
from securesystemslib.dsse import Envelope
from securesystemslib.signer import SSlibKey

from gate.git import packs
from gate.git.repository import Repository
from tests.evidence.release import BROKEN, KEY, Release, proposed
from tests.harness.repo import SPEC, Repo, needs

TITLE = '=HYPERLINK("x")<script>'
TASK = """---
touches: [a.py]
creates: [test_a.py]
---
## Goals
Go.
## Acceptance Criteria
- `test_x`
"""
TEST = "import a\n\ndef test_x():\n    assert a.x == 2\n"
RESULTS = '<testsuite><testcase classname="test_a" name="test_x"/></testsuite>'


def check(release, *options):
    done = Repo(release.folder.parent).gate("evidence", "verify-release", "out", *options)
    return done.returncode, done.stdout + done.stderr


def read(path):
    return json.loads(path.read_text())


@pytest.fixture
def tested(repo):
    release = Release(repo, {"a.py": "x = 2\n", "test_a.py": TEST, SPEC: TASK})
    repo.write({"../results.xml": RESULTS})
    results = ("--test-results", "../results.xml")
    release.seal("v0", "v1", *results, provenance=proposed(title=TITLE))
    return release


def test_a_hand_over_shows_each_step(tested, tmp_path):
    options = ("--require-approval", "--hand-over", "../out", "--sign-with", "../ci.key")
    assert f"{SPEC}: AC1 passed" in tested.run(*KEY, *options).stdout
    out = tmp_path / "out"
    (row,) = csv.DictReader((out / "coverage.csv").read_text().splitlines())
    assert (row["title"], row["approvers"], row["criteria"]) == (f"'{TITLE}", "bob", "AC1 passed")
    page = (out / "coverage.html").read_text()
    assert "&lt;script&gt;" in page and "<script>" not in page and "AC1 passed" in page
    summary = read(out / "verification-summary.json")["predicate"]
    assert summary["verifiedLevels"] == ["GATE_COVERED", "GATE_APPROVED"]
    digest = hashlib.sha256((out / row["bundle"]).read_bytes()).hexdigest()
    assert [each["digest"] for each in summary["inputAttestations"]] == [{"sha256": digest}]
    result, _ = sorted((out / "test-results").iterdir(), key=lambda path: len(path.name))
    tests = read(result)["predicate"]
    assert (tests["result"], tests["passedTests"]) == ("PASSED", ["test_a.py::test_x"])
    signed = read(out / "verification-summary.dsse.json")
    assert json.loads(base64.b64decode(signed["payload"]))["predicate"] == summary
    public = serialization.load_pem_public_key((tmp_path / "ci.pub").read_bytes())
    key = SSlibKey.from_crypto(public, signed["signatures"][0]["keyid"])
    assert Envelope.from_dict(signed).verify([key], 1)

    head = tested.repo.id("v1")
    assert "there already" in tested.run(*KEY, "--hand-over", "../out").stderr
    status, said = check(tested, "--trust", "out/trust.toml", "--expect-head", head)
    assert status == 0 and "approved by bob" in said
    assert check(tested, "--key", "ci.pub", "--expect-base", head)[0] == 1
    assert check(tested)[0] == 2  # its own keys are not taken unasked
    assert "holds no code" in check(tested, "--key", "ci.pub", "--replay")[1]
    tested.repo.run("git", "init", "-q", "../peek")
    peek = Repo(tmp_path / "peek")
    peek.git(
        "index-pack",
        "--stdin",
        stdin=(out / "history.pack").read_bytes().decode(errors="surrogateescape"),
    )
    kinds = peek.git("cat-file", "--batch-all-objects", "--batch-check=%(objecttype)")
    assert set(kinds.split()) == {"commit"}


def test_the_exports_fit_their_makers_definitions(tested, tmp_path):
    needs(find_spec("in_toto_attestation"), "in-toto-attestation")
    from google.protobuf.json_format import ParseDict
    from in_toto_attestation.predicates.test_result.v0.test_result_pb2 import TestResult
    from in_toto_attestation.predicates.vsa.v1.vsa_pb2 import VerificationSummary
    from in_toto_attestation.v1 import statement, statement_pb2

    tested.run(*KEY, "--hand-over", "../out")
    (results,) = map(read, (tmp_path / "out/test-results").iterdir())
    summary = read(tmp_path / "out/verification-summary.json")
    # SLSA's text, which is the standard, has a list here; in-toto's protobuf has one level.
    (summary["predicate"]["verifiedLevels"],) = summary["predicate"]["verifiedLevels"]
    for document, definition in ((results, TestResult), (summary, VerificationSummary)):
        statement.Statement.copy_from_pb(ParseDict(document, statement_pb2.Statement())).validate()
        parsed = ParseDict(document["predicate"], definition())
        assert len(parsed.ListFields()) == len(list(filter(None, document["predicate"].values())))


def test_outcomes_count_only_under_a_signature(repo):
    step = {"a.py": "x = 2\n", "test_a.py": TEST, SPEC: TASK}
    release = Release(repo, step, first={"gate.toml": "require_results = true\n"})
    repo.write({"../results.xml": RESULTS})
    release.seal("v0", "v1", "--test-results", "../results.xml")
    assert release.column("status", *KEY, "--replay") == ["covered"]
    (row,) = release.rows("--replay")
    assert (row["status"], row["criteria"]) == ("untrusted", [])


def test_with_its_source_it_can_be_replayed(tested, tmp_path):
    (tmp_path / "out").mkdir()
    tested.run(*KEY, "--hand-over", "../out", "--with-source")
    shutil.move(tested.repo.path, tmp_path / "gone")
    status, said = check(tested, "--key", "ci.pub", "--replay", "--format", "json")
    assert status == 0 and "the report was reproduced" in said


def test_an_altered_hand_over_is_rejected(repo, tmp_path):
    release = Release(
        repo, {"b.py": ""}, {"gate.toml": "allow = []\n"}, {"c.py": BROKEN}, {"d": ""}
    )
    release.span = "v1..v4"
    release.seal("v1", "v3", "--override", "Outage", provenance=proposed())
    release.seal("v3", "v4")
    assert release.run(*KEY, "--hand-over", "../out").returncode == 0
    out, key = tmp_path / "out", ("--key", "ci.pub")
    assert read(out / "verification-summary.json")["predicate"]["verifiedLevels"] == [
        "GATE_COVERED_WITH_OVERRIDES"
    ]
    assert (check(release, *key)[0], check(release, *key, "--strict")[0]) == (0, 1)
    bundle = min((out / "bundles").iterdir())
    for path, edit, status, words in (
        (bundle, lambda data: data[:-40], 1, "gap"),
        (
            out / "coverage.json",
            lambda d: d.replace(b': "overridden', b': "covered'),
            1,
            "says other",
        ),
        (out / "history.pack", lambda data: data[:-30], 2, "damaged"),
        (out / "release.json", lambda d: d.replace(repo.id("v4").encode(), b"--all"), 2, "`end`"),
        (out / "release.json", lambda d: d.decode().replace("\n", "\r\n").encode("utf-16"), 0, ""),
    ):
        honest = path.read_bytes()
        path.write_bytes(edit(honest))
        found, said = check(release, *key)
        assert found == status and words in said, said
        path.write_bytes(honest)


def test_a_history_without_its_trees_hides_no_change_of_policy(repo, tmp_path):
    release = Release(repo, {"gate.toml": "require_spec = ['pay/**']\n"}, {"pay/p.py": ""})
    release.seal("v0", "v2")
    release.run(*KEY, "--hand-over", "../out")
    status, said = check(release, "--key", "ci.pub")
    assert status == 1 and "the policy changed" in said
    (pack := tmp_path / "out/history.pack").unlink()
    with Repository(repo.path) as repository:
        packs.write(repository, str(pack), map(repo.id, ("v0", "v1", "v2")), reachable=False)
    status, said = check(release, "--key", "ci.pub")
    assert status == 2 and "is missing" in said
