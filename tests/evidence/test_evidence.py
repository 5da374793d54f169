"""Sealing, signing and verifying."""

import base64
import hashlib
import json
import stat

import pytest
import rfc8785
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.harness.bundles import statement_of
from tests.harness.repo import SPEC, posix_only, spec

SEAL = ("audit-spec", SPEC, "--since", "main", "--head", "HEAD", "--bundle", "../audit.json")
VERIFY = ("evidence", "verify", "../audit.json")
TRUST = ("--key", "../ci.pub")


@pytest.fixture
def work(repo):
    repo.git("remote", "add", "origin", "https://user:secret@Example.com/acme/shop.git")
    repo.branch(
        {"a.py": "x = 1\n", "gate.toml": "allow = []\n"},
        {"a.py": "x = 2\n", SPEC: spec("touches: [a.py]")},
    )
    assert repo.gate("evidence", "keygen", "../ci").returncode == 0
    return repo


@pytest.fixture
def sealed(work):
    assert work.gate(*SEAL, "--key", "../ci.key").returncode == 0
    return work


def bundle(repo):
    return repo.path.parent / "audit.json"


def statement(repo):
    return statement_of(bundle(repo))


def outcome(repo, *options):
    done = repo.gate(*VERIFY, *options, "--format", "json")
    result = json.loads(done.stdout)
    assert done.returncode == (0 if result["passed"] else 1)
    return result["passed"], [
        name for name, check in result["checks"].items() if check["status"] == "failed"
    ]


def test_the_bundle_is_dsse_around_a_canonical_statement(sealed):
    envelope = json.loads(bundle(sealed).read_text())
    payload = base64.b64decode(envelope["payload"], validate=True)
    (signature,) = envelope["signatures"]
    key = serialization.load_pem_public_key((sealed.path.parent / "ci.pub").read_bytes())
    signed = b"DSSEv1 28 application/vnd.in-toto+json %d %s" % (len(payload), payload)
    key.verify(base64.b64decode(signature["sig"]), signed)
    document, report = json.loads(payload), sealed.report(*SEAL[:-2])
    assert signature["keyid"] and payload == rfc8785.dumps(document)
    assert (document["_type"], document["predicateType"]) == (
        "https://in-toto.io/Statement/v1",
        "urn:gate:audit:v1",
    )
    assert [subject["digest"] for subject in document["subject"]] == [
        {
            "gitCommit": sealed.git("rev-parse", "HEAD"),
            "gitTree": sealed.git("rev-parse", "HEAD^{tree}"),
        },
        {"sha256": hashlib.sha256(rfc8785.dumps(report)).hexdigest()},
    ]
    predicate = document["predicate"]
    assert (predicate["report"], predicate["passed"], predicate["command"]) == (
        report,
        True,
        "audit-spec",
    )
    assert predicate["repository"] == "example.com/acme/shop"
    assert predicate["baseline"] == report["base"]
    assert (
        predicate["specs"][0]["sha256"]
        == hashlib.sha256((sealed.path / SPEC).read_bytes()).hexdigest()
    )
    assert predicate["policy"] == {
        "source": "head",
        "path": "gate.toml",
        "sha256": hashlib.sha256(b"allow = []\n").hexdigest(),
    }
    assert set(predicate["versions"]) == {"gate", "tree-sitter", "tree-sitter-language-pack"}


def test_trust_comes_only_from_a_given_key(sealed):
    sealed.gate("evidence", "keygen", "../other")
    assert outcome(sealed, *TRUST) == (True, [])
    assert outcome(sealed, "--key", "../other.pub") == (False, ["authenticity"])
    assert outcome(sealed) == (False, [])
    alone = sealed.gate(*VERIFY, "--integrity-only")
    assert (alone.returncode, alone.stdout.splitlines()[-1][:9]) == (0, "untrusted")


def test_an_unsigned_bundle_can_be_signed_later(work):
    work.gate(*SEAL)
    assert json.loads(bundle(work).read_text())["signatures"] == []
    assert outcome(work, *TRUST) == (False, ["authenticity"])
    assert "no key to sign with" in work.refusal("evidence", "sign", "../audit.json")
    for _ in range(2):
        key = {"GATE_SIGNING_KEY": (work.path.parent / "ci.key").read_text()}
        assert work.gate("evidence", "sign", "../audit.json", env=key).returncode == 0
    assert len(json.loads(bundle(work).read_text())["signatures"]) == 1
    assert outcome(work, *TRUST) == (True, [])


def test_binding(sealed):
    right = {
        "repo": "git@example.com:acme/shop",
        "base": "main",
        "head": sealed.git("rev-parse", "HEAD"),
        "command": "audit-spec",
    }
    wrong = {"repo": "example.com/acme/shop2", "base": "HEAD", "head": "0" * 40, "command": "ci"}
    assert outcome(
        sealed, *TRUST, *(f"--expect-{name}={value}" for name, value in right.items())
    ) == (True, [])
    for name, value in wrong.items():
        assert outcome(sealed, *TRUST, f"--expect-{name}={value}") == (False, ["binding"])


def test_a_run_that_failed_under_strict_is_sealed_as_failed(work):
    work.commit({SPEC: spec("touches: [a.py]\nexpected_docs: [README.md]")})
    assert work.gate(*SEAL, "--strict", "--key", "../ci.key").returncode == 1
    assert statement(work)["predicate"]["report"]["verdict"] == "drift"
    assert outcome(work, *TRUST) == (False, ["verdict"])
    assert outcome(work, *TRUST, "--any-verdict") == (True, [])


def test_tampering(sealed):
    original = bundle(sealed).read_text()

    def with_statement(edit, dumps=rfc8785.dumps):
        bundle(sealed).write_text(original)
        document = statement(sealed)
        edit(document)
        return json.dumps(
            json.loads(original) | {"payload": base64.b64encode(dumps(document)).decode()}
        )

    forgeries = [
        (with_statement(lambda s: s["predicate"].update(command="ci")), "authenticity"),
        (with_statement(lambda s: s["predicate"]["report"].update(changes=[])), "integrity"),
        (with_statement(lambda s: s["predicate"].update(passed=False)), "integrity"),
        (
            with_statement(lambda s: s["subject"][0]["digest"].update(gitCommit="0" * 40)),
            "integrity",
        ),
        (with_statement(lambda s: s.update(predicateType="urn:other")), "integrity"),
        (with_statement(lambda s: None, lambda s: json.dumps(s).encode()), "integrity"),
        (original.replace("in-toto+json", "other"), "integrity"),
        (original.replace("{", '{"payload": "",', 1), "integrity"),
        (original[:200], "integrity"),
        (json.dumps(json.loads(original) | {"signatures": [{"sig": ""}] * 101}), "integrity"),
        (original.ljust(128 * 1024 * 1024 + 1), "integrity"),
        (with_statement(lambda s: s["predicate"]["baseline"].update(tree="--help")), "integrity"),
        (with_statement(lambda s: s["predicate"]["baseline"].update(tree=None)), "integrity"),
        ("[" * 100_000, "integrity"),
        ("", "integrity"),
    ]
    for text, check in forgeries:
        bundle(sealed).write_text(text)
        assert outcome(sealed, *TRUST) == (False, [check]), text[:80]


def test_a_bundle_saved_another_way_still_verifies(sealed):
    envelope = json.loads(bundle(sealed).read_text()) | {"note": "unknown fields are ignored"}
    envelope["payload"] = base64.urlsafe_b64encode(base64.b64decode(envelope["payload"])).decode()
    for encoding in ("utf-8-sig", "utf-16"):
        bundle(sealed).write_bytes(
            json.dumps(envelope, indent=8).replace("\n", "\r\n").encode(encoding)
        )
        assert outcome(sealed, *TRUST) == (True, [])


def test_a_bundle_names_a_tree_that_others_can_see(work):
    command = ("check", "--since", "main", "--bundle", "../audit.json")
    assert work.report(*command)["head"]["commit"] == work.git("rev-parse", "HEAD")
    work.write({"a.py": "x = 3\n"})
    assert "a.py is not committed" in work.refusal(*command)
    work.git("add", "a.py")
    work.gate(*command, "--staged")
    assert statement(work)["subject"][0]["digest"] == {"gitTree": work.git("write-tree")}


@posix_only
def test_keygen_keeps_the_key_private_and_never_overwrites(work):
    private = work.path.parent / "ci.key"
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    assert private.read_text().startswith("-----BEGIN PRIVATE KEY-----")
    private.unlink()
    assert "choose another name" in work.refusal("evidence", "keygen", "../ci")
    assert not private.exists()


@posix_only
def test_wrong_keys_are_refused_before_anything_is_written(work):
    pem = (
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.NoEncryption(),
    )
    work.write({"../ec.key": ec.generate_private_key(ec.SECP256R1()).private_bytes(*pem)})
    (work.path.parent / "ci.key").chmod(0o644)
    for key, words in {
        "none.key": "cannot read",
        "ci.pub": "public key",
        "ec.key": "not Ed25519",
        "ci.key": "chmod 600",
    }.items():
        assert words in work.refusal(*SEAL, "--key", f"../{key}")
    assert "hunter2" not in work.refusal(*SEAL, env={"GATE_SIGNING_KEY": "hunter2"})
    assert "--bundle" in work.refusal("check", "--key", "../ci.key")
    assert "is a private key" in work.refusal(*VERIFY, "--key", "../ci.key")
    assert "cannot read the bundle" in work.refusal(*VERIFY, *TRUST)
    assert not bundle(work).exists()
