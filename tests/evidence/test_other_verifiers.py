"""Other tools verify gate's bundles, and gate verifies theirs, and its own old ones."""

import base64
import json
import shutil

import pytest
from cryptography.hazmat.primitives import serialization
from securesystemslib.dsse import Envelope
from securesystemslib.exceptions import VerificationError
from securesystemslib.signer import CryptoSigner, SSlibKey

from tests.evidence.authority import authority
from tests.harness.bundles import failures, forge, verified
from tests.harness.github import serving
from tests.harness.repo import ROOT, Repo, tool

KEPT = ROOT / "tests" / "evidence" / "bundles-1"


@pytest.fixture(params=["as sealed", "altered"])
def case(request, repo, tmp_path):
    """A folder with a signed and stamped bundle, and whether that should verify."""
    repo.shop()
    repo.gate("evidence", "keygen", "../ci")
    repo.gate("ci", "--since", "main", "--bundle", "../audit.json")
    with serving(authority(tmp_path / "tsa")) as url:
        repo.gate("evidence", "sign", "../audit.json", "--key", "../ci.key", "--timestamp", url)
    repo.gate("evidence", "show", "../audit.json", "--report", "../report.json")
    if request.param == "altered":
        signatures = read(tmp_path)["signatures"]
        forge(tmp_path / "audit.json", lambda predicate: predicate.update(command="check"))
        (tmp_path / "audit.json").write_text(
            json.dumps(read(tmp_path) | {"signatures": signatures})
        )
    return Repo(tmp_path), request.param == "as sealed"


def read(folder):
    return json.loads((folder / "audit.json").read_text())


def test_securesystemslib_verifies(case):
    folder, is_good = case
    envelope = read(folder.path)
    public = serialization.load_pem_public_key((folder.path / "ci.pub").read_bytes())
    key = SSlibKey.from_crypto(public, envelope["signatures"][0]["keyid"])
    try:
        accepted = bool(Envelope.from_dict(envelope).verify([key], 1))
    except VerificationError:
        accepted = False
    assert accepted == is_good


def test_openssl_verifies(case):
    folder, is_good = case
    envelope = read(folder.path)
    kind, payload = envelope["payloadType"].encode(), base64.b64decode(envelope["payload"])
    (signature,) = envelope["signatures"]
    folder.write(
        {
            "signed": b"DSSEv1 %d %s %d %s" % (len(kind), kind, len(payload), payload),
            "signature": base64.b64decode(signature["sig"]),
            "stamp": base64.b64decode(signature["timestamps"][0]),
        }
    )
    files = ("-pubin", "-inkey", "ci.pub", "-in", "signed", "-sigfile", "signature")
    assert (
        folder.run("openssl", "pkeyutl", "-verify", "-rawin", *files).returncode == 0
    ) == is_good
    files = ("-data", "signature", "-in", "stamp", "-CAfile", "tsa/root.pem")
    assert folder.run("openssl", "ts", "-verify", *files).returncode == 0


def test_cosign_verifies(case):
    folder, is_good = case
    done = folder.run(
        *(tool("cosign"), "verify-blob-attestation", "--key", "ci.pub", "--insecure-ignore-tlog"),
        *("--type", "urn:gate:audit:v1", "--signature", "audit.json", "report.json"),
    )
    assert (done.returncode == 0) == is_good, done.stderr


def test_gate_verifies_what_securesystemslib_signed(repo, tmp_path):
    repo.load(("main", {"a.py": "x = 1\n"}), ("work", {"a.py": "x = 2\n"}))
    repo.gate("check", "--since", "main", "--bundle", "../audit.json")
    envelope, signer = Envelope.from_dict(read(tmp_path)), CryptoSigner.generate_ed25519()
    envelope.sign(signer)
    public = base64.b64encode(bytes.fromhex(signer.public_key.keyval["public"]))
    repo.write({"../audit.json": json.dumps(envelope.to_dict()), "../theirs.pub": public})
    assert verified(repo, "../audit.json", "--key", "../theirs.pub")["passed"]


def test_bundles_of_the_first_format_still_verify(tmp_path):
    """These files are never to be made again: every later version must accept them as they are."""
    folder = Repo(shutil.copytree(KEPT, tmp_path / "kept"))
    passed = verified(folder, "passed.json", "--trust", "trust.toml", "--expect-command", "ci")
    assert passed["passed"] and "stamped 2026-12-25" in passed["checks"]["authenticity"]["detail"]
    assert list(failures(verified(folder, "broken.json", "--key", "ci.pub"))) == ["verdict"]
    assert verified(folder, "overridden.json", "--key", "ci.pub")["passed"]
    shown = folder.gate("evidence", "show", "broken.json").stdout
    assert "error[new-cycle]: this import closes a cycle of 2 files" in shown
