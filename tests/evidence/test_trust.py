"""Trust files, key formats and timestamps."""

import base64
import json
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from cryptography.hazmat.primitives import serialization

import gate
from tests.evidence.authority import authority
from tests.harness.bundles import failures, verified
from tests.harness.github import serving
from tests.harness.repo import tool

BUNDLE = "../audit.json"
AUTHORITY = '[[timestamp_authority]]\nname = "clock"\nfile = "tsa/root.pem"\n'


@pytest.fixture
def sealed(repo):
    repo.load(("main", {"a.py": "x = 1\n"}), ("work", {"a.py": "x = 2\n"}))
    repo.gate("check", "--since", "main", "--bundle", BUNDLE)
    for name in ("one", "two"):
        repo.gate("evidence", "keygen", f"../{name}")
    return repo


def sign(repo, name, *options, **more):
    done = repo.gate("evidence", "sign", BUNDLE, "--key", f"../{name}.key", *options, **more)
    assert done.returncode == 0, done.stderr


def entry(name, more=""):
    return f'[[key]]\nname = "{name}"\nfile = "{name}.pub"\n{more}\n'


def doubt(repo, trust, *options):
    """Why a bundle is not authentic under a trust file; empty if it is."""
    repo.write({"../trust.toml": trust.encode()})
    result = verified(repo, BUNDLE, "--trust", "../trust.toml", *options)
    assert result["passed"] == (not failures(result))
    return failures(result).get("authenticity", "")


def hours(count):
    return (datetime.now(UTC) + timedelta(hours=count)).isoformat()


def test_a_threshold_counts_distinct_keys(sealed, tmp_path):
    both = f"threshold = 2\n{entry('one')}{entry('two')}"
    sign(sealed, "one")
    envelope = json.loads((tmp_path / "audit.json").read_text())
    envelope["signatures"].append(envelope["signatures"][0] | {"keyid": "two"})
    (tmp_path / "audit.json").write_text(json.dumps(envelope))
    assert "1 of the 2 keys needed" in doubt(sealed, both, "--key", "../one.pub")
    sign(sealed, "two")
    assert doubt(sealed, both) == ""
    assert "revoked" in doubt(sealed, both + "revoked = true", "--key", "../two.pub")


def test_without_a_timestamp_a_key_must_be_good_now(sealed):
    sign(sealed, "one")
    today = datetime.now(UTC).date()
    assert doubt(sealed, entry("one", f"not_before = {today}\nnot_after = {today}")) == ""
    assert "expired" in doubt(sealed, entry("one", f"not_after = {hours(-1)}"))
    assert "not valid before" in doubt(sealed, entry("one", f"not_before = '{hours(1)}'"))
    assert "no trusted timestamp" in doubt(sealed, entry("one", f"revoked = {hours(1)}"))


def test_a_bad_trust_file_is_refused_with_its_cause(sealed):
    for text, words in (
        (entry("one") + entry("one").replace('"one"', '"again"'), "are one key"),
        (entry("one", "revokd = true"), "did you mean `revoked`?"),
        (entry("one", "revoked = 'last week'"), "write it as"),
        (entry("one", "not_before = 2027-01-02\nnot_after = 2027-01-01"), "earlier than"),
        (f"threshold = 2\n{entry('one')}", "the threshold is 2"),
        (f"threshold = 0\n{entry('one')}", "threshold"),
        ('[[key]]\nname = "one"\n', "either `public_key` or `file`"),
        (entry("one").replace(".pub", ".key"), "private key"),
        (entry("one") + AUTHORITY.replace("tsa/root.pem", "one.pub"), "no PEM certificate"),
        (f'[[key]]\nname = "weak"\npublic_key = "AQ{"A" * 41}="', "anyone can sign"),
        (f'[[key]]\nname = "weak"\npublic_key = "{"A" * 43}="', "anyone can sign"),
        (entry("one").replace("one.pub", "a\\u0000"), "cannot be a file's name"),
        ("[[key", "not valid TOML"),
        ("", "add a [[key]]"),
    ):
        sealed.write({"../trust.toml": text})
        assert words in sealed.refusal("evidence", "verify", BUNDLE, "--trust", "../trust.toml")


def test_a_stamp_from_before_a_revocation_keeps_a_bundle_good(sealed, tmp_path):
    with serving(authority(tmp_path / "tsa")) as url:
        sign(sealed, "one", "--timestamp", url)
    sign(sealed, "one")  # signing again keeps the stamp
    sign(sealed, "two")
    stamped = AUTHORITY + entry("one", f"revoked = {hours(0)}")
    assert doubt(sealed, stamped) == ""
    assert doubt(sealed, stamped.replace("revoked", "not_after")) == ""
    assert "revoked" in doubt(sealed, stamped.replace("one", "two"))
    assert "revoked" in doubt(sealed, stamped.replace(AUTHORITY, ""))
    assert "stamped" in doubt(sealed, AUTHORITY + entry("one", f"revoked = {hours(-1)}"))
    assert "revoked" in doubt(sealed, AUTHORITY + entry("one", "revoked = true"))
    authority(tmp_path / "other")
    assert "revoked" in doubt(sealed, stamped.replace("tsa/", "other/"))
    envelope = json.loads((tmp_path / "audit.json").read_text())
    one, two = envelope["signatures"]
    two["timestamps"] = [*one["timestamps"], "AAAA"]  # one for another signature, and rubbish
    (tmp_path / "audit.json").write_text(json.dumps(envelope))
    assert "revoked" in doubt(sealed, stamped.replace("one", "two"))


def test_a_stamp_with_an_altered_time_proves_nothing(sealed, tmp_path):
    with serving(authority(tmp_path / "tsa")) as url:
        sign(sealed, "one", "--timestamp", url)
    envelope = json.loads((tmp_path / "audit.json").read_text())
    stamps = envelope["signatures"][0]["timestamps"]
    reply, time = base64.b64decode(stamps[0]), b"\x18\x0f%d" % datetime.now(UTC).year
    assert time in reply
    stamps[0] = base64.b64encode(reply.replace(time, b"\x18\x0f2001")).decode()
    (tmp_path / "audit.json").write_text(json.dumps(envelope))
    revoked = AUTHORITY + entry("one", f"revoked = {hours(1)}")
    assert "no trusted timestamp" in doubt(sealed, revoked)


def test_an_authority_that_fails_leaves_the_bundle_as_it_was(sealed, tmp_path):
    respond, before = authority(tmp_path / "tsa"), (tmp_path / "audit.json").read_bytes()
    command = ("evidence", "sign", BUNDLE, "--key", "../one.key", "--timestamp")
    for answer, words in (
        (lambda *_: (503, {}, b""), "status 503"),
        (lambda *_: (200, {}, b"<html>"), "gave no timestamp"),
        (lambda request, body: respond(request, body[:30] + b"odd" + body[33:]), "something else"),
    ):
        with serving(answer) as url:
            assert words in sealed.refusal(*command, url)
    assert "could not be reached" in sealed.refusal(*command, url)
    assert (tmp_path / "audit.json").read_bytes() == before


@pytest.mark.parametrize("passphrase", ["", "pass wörd"])
@pytest.mark.parametrize("kind", ["pem", "openssh"])
def test_key_formats_from_a_file_and_the_environment(sealed, tmp_path, kind, passphrase):
    secret = {"GATE_KEY_PASSPHRASE": passphrase}
    if kind == "pem":
        sealed.gate(
            "evidence", "keygen", "../new", *["--passphrase"] * bool(passphrase), env=secret
        )
    else:
        options = ("-t", "ed25519", "-a", "1", "-N", passphrase, "-f", "../new")
        assert sealed.run(tool("ssh-keygen"), *options).returncode == 0
        (tmp_path / "new").rename(tmp_path / "new.key")
    if passphrase:
        command = ("evidence", "sign", BUNDLE, "--key", "../new.key")
        assert "put it in GATE_KEY_PASSPHRASE" in sealed.refusal(*command)
        assert "does not open" in sealed.refusal(*command, env={"GATE_KEY_PASSPHRASE": "other"})
    sign(sealed, "new", env=secret)
    from_a_file = (tmp_path / "audit.json").read_bytes()
    text = (tmp_path / "new.key").read_text().replace("\n", "\r\n")
    sealed.gate(
        "check", "--since", "main", "--bundle", BUNDLE, env=secret | {"GATE_SIGNING_KEY": text}
    )
    assert (tmp_path / "audit.json").read_bytes() == from_a_file
    pasted = (tmp_path / "new.pub").read_text().replace("\n", "\n    ")
    assert doubt(sealed, f'[[key]]\nname = "new"\npublic_key = """\n    {pasted}"""') == ""


def test_a_base64_seed(sealed, tmp_path):
    key = serialization.load_pem_private_key((tmp_path / "one.key").read_bytes(), None)
    seed, public = map(
        base64.b64encode, (key.private_bytes_raw(), key.public_key().public_bytes_raw())
    )
    sealed.gate("evidence", "sign", BUNDLE, env={"GATE_SIGNING_KEY": seed.decode()})
    assert doubt(sealed, f'[[key]]\nname = "one"\npublic_key = "{public.decode()}"') == ""
    assert seed.decode() not in sealed.refusal("evidence", "sign", BUNDLE, "--key", seed.decode())


def test_no_change_to_the_payload_its_type_or_a_signature_passes(sealed, tmp_path):
    sign(sealed, "one")
    path, chance = tmp_path / "audit.json", random.Random(0)
    original = json.loads(path.read_text())
    fields = {**original, "sig": original["signatures"][0]["sig"]}

    def passes(name, value):
        changed = fields | {name: value}
        path.write_text(json.dumps(changed | {"signatures": [{"sig": changed["sig"]}]}))
        return gate.verify_bundle(path, keys=[tmp_path / "one.pub"], any_verdict=True).passed

    def mutated(data, alphabet):
        at, piece = chance.randrange(len(data)), bytes([chance.choice(alphabet)])
        return data[:at] + chance.choice((piece, b"", piece + data[at : at + 1])) + data[at + 1 :]

    assert passes("sig", fields["sig"])
    letters = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ \n"
    changes = [("sig", f"{fields['sig'][:-3]}{chr(letter)}==") for letter in letters]
    for _ in range(250):
        changes += [
            (n, mutated(fields[n].encode(), letters).decode())
            for n in ("payload", "payloadType", "sig")
        ]
        changes += [
            (n, base64.b64encode(mutated(base64.b64decode(fields[n]), range(256))).decode())
            for n in ("payload", "sig")
        ]
    assert [
        change for change in changes if change[1] != fields[change[0]] and passes(*change)
    ] == []


def test_show_marks_what_is_unverified(sealed, tmp_path):
    sign(sealed, "one")
    show = ("evidence", "show", BUNDLE)
    alone = sealed.gate(*show)
    assert alone.returncode == 0 and alone.stdout.startswith("UNVERIFIED")
    assert sealed.id() in alone.stdout and "1 change in 1 file" in alone.stdout
    wrong = sealed.gate(*show, "--key", "../two.pub")
    assert wrong.returncode == 1 and wrong.stdout.startswith("UNVERIFIED")
    assert "UNVERIFIED" not in sealed.gate(*show, "--key", "../one.pub").stdout
    assert json.loads(sealed.gate(*show, "--format", "json").stdout)["verified"] is False
    assert "an input of this command" in sealed.refusal(*show, "--report", BUNDLE)
    (tmp_path / "audit.json").write_text("{")
    assert "not a whole bundle" in sealed.refusal(*show)


def test_signers_at_the_same_time_lose_nothing_and_no_key_is_overwritten(sealed):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(partial(sign, sealed), ("one", "two")))
    assert doubt(sealed, f"threshold = 2\n{entry('one')}{entry('two')}") == ""
    for name in ("one.key", "two.pub"):
        assert "is a key" in sealed.refusal("check", "--since", "main", "--bundle", f"../{name}")
