"""What a sound signature must not be taken to vouch for."""

import pytest

import gate
from tests.evidence.release import BROKEN, KEY, Release, proposed
from tests.harness.bundles import failures, verified
from tests.harness.repo import SPEC, Repo, spec

OLD = ".gate/tasks/000-old/spec.md"
OVERRIDE = ("--override", "Outage")


def test_a_bundle_about_another_repository(repo, tmp_path):
    repo.git("remote", "add", "origin", "https://example.com/acme/shop.git")
    release = Release(repo, {"a.py": "x = 2\n"})
    bundle = release.seal("v0", "v1")
    assert verified(repo, bundle, *KEY)["passed"]
    repo.git("remote", "set-url", "origin", "git@example.com:acme/other.git")
    assert "about example.com/acme/shop" in failures(verified(repo, bundle, *KEY))["binding"]
    assert not gate.verify_bundle(bundle, keys=[tmp_path / "ci.pub"], repository=repo.path).passed
    assert release.column("status", *KEY) == ["untrusted"]
    named = ("--expect-repo", "example.com/acme/shop")
    assert verified(repo, bundle, *KEY, *named)["passed"]
    assert release.column("status", *KEY, *named, "--expect-repo", "a.b/c") == ["covered"]
    assert verified(Repo(tmp_path), bundle, "--key", "ci.pub")["passed"]
    repo.git("remote", "add", "upstream", "https://example.com/Acme/Shop")
    assert verified(repo, bundle, *KEY)["passed"]


def test_where_no_name_can_tell_the_objects_do(repo, tmp_path):
    bundle = Release(repo, {"a.py": "x = 2\n"}).seal("v0", "v1")
    other = Repo.create(tmp_path / "other")
    other.load(("main", {"b.py": ""}))
    assert "neither its base nor its head" in failures(verified(other, bundle, *KEY))["binding"]
    assert verified(other, bundle, *KEY, "--expect-head", repo.id("v1"))["passed"]


@pytest.mark.parametrize("base", ["v2", "v1"], ids=["one commit", "an empty commit"])
def test_an_audit_of_nothing(repo, base):
    bundle = Release(repo, {"b.py": BROKEN}, {}).seal(base, "v2")
    for grounds in (KEY, ("--replay", "--expect-base", base)):
        result = verified(repo, bundle, *grounds, "--expect-head", "v2", "--expect-command", "ci")
        assert "audited nothing" in failures(result)["binding"]


def test_a_spec_picked_by_hand_hides_no_failure(repo):
    specs = {OLD: spec("status: done\ntouches: ['*.py']"), SPEC: spec("touches: [b.py]")}
    release = Release(repo, {"a.py": "x = 2\n"}, first=specs)
    release.seal("v0", "v1", "--spec", OLD)
    assert release.column("status", *KEY) == ["covered"]
    release.seal("v0", "v1", "--spec", SPEC)
    for grounds in (KEY, ("--replay",)):
        assert (release.column("status", *grounds), release.status) == (["failed"], 1)
    release.seal("v0", "v1", "--spec", OLD, *OVERRIDE, key=None)
    assert release.column("status", *KEY) == ["failed"]
    release.seal("v0", "v1", "--spec", OLD, *OVERRIDE)
    (row,) = release.rows(*KEY)
    assert (row["status"], row["override"]["reason"], release.status) == ("overridden", "Outage", 0)


def test_a_failure_outlives_its_key_and_a_pass_hides_no_override(repo):
    release = Release(repo, {"gate.toml": "allow = []\n"})
    repo.gate("evidence", "keygen", "../old")
    release.seal("v0", "v1")
    release.seal("v0", "v1", "--strict", key="old")
    entry = '[[key]]\nname = "old"\nfile = "old.pub"\n'
    for end, status in (("not_after = 2001-01-01", "failed"), ("revoked = true", "covered")):
        repo.write({"../trust.toml": entry + end})
        assert release.column("status", *KEY, "--trust", "../trust.toml") == [status]
    release.seal("v0", "v1", "--strict", *OVERRIDE)
    assert release.column("status", *KEY) == ["overridden"]


def test_a_failure_outlives_a_rename(repo):
    repo.git("remote", "add", "origin", "https://example.com/acme/shop")
    release = Release(repo, {"gate.toml": "allow = []\n"})
    release.seal("v0", "v1")
    release.seal("v0", "v1", "--strict", repository="example.com/acme/store")
    assert release.column("status", *KEY) == ["untrusted"]
    names = (f"--expect-repo=example.com/acme/{name}" for name in ("shop", "store"))
    assert release.column("status", *KEY, *names) == ["failed"]


def test_cutting_a_failed_step_up_hides_nothing_unless_its_parts_landed_apart(repo):
    release = Release(
        repo, {"a.py": "x = 2\n"}, {"b.py": ""}, first={SPEC: spec("touches: [b.py]")}
    )
    release.seal("v0", "v2", "--spec", SPEC)
    parts = [release.seal("v0", "v1"), release.seal("v1", "v2")]
    assert release.column("status", *KEY) == ["failed"] * 2
    for part in parts:
        release.amend(part, lambda predicate: predicate.update(provenance=proposed()))
    assert release.column("status", *KEY) == ["covered"] * 2


def test_a_step_may_span_a_change_of_policy_only_as_one_pull_request(repo):
    project = "[project]\nversion = '{}'\n[tool.gate]\nrequire_spec = [{}]\n".format
    release = Release(
        repo,
        {"pyproject.toml": project(2, "")},
        {"pyproject.toml": project(2, "'pay/**'")},
        {"pay/p.py": ""},
        first={"pyproject.toml": project(1, "")},
    )
    bundle = release.seal("v0", "v3", provenance={"origin": "direct-push"})
    assert release.column("status", *KEY) == ["untrusted"] * 3
    release.amend(bundle, lambda predicate: predicate.update(provenance=proposed()))
    assert release.column("status", *KEY) == ["covered"] * 3
    assert release.column("status", "--replay") == ["untrusted"] * 3
    release.seal("v0", "v2")  # a new version is no new policy
    assert release.column("status", *KEY, span="v0..v2") == ["covered"] * 2


def test_approval(repo):
    origins = {
        "approved": proposed(approvers=["ann", "bob"]),
        "self-approved": proposed(approvers=["Ann", "cy"], contributors=["cy"]),
        "none": proposed(approvers=[]),
        "unknown": proposed(approvers=None),
    }
    cases = [*origins.items(), ("none", {"origin": "direct-push"})]
    cases.append(("unknown", proposed(merger=None)))
    release = Release(repo, *({"a.py": f"x = {n + 2}\n"} for n in range(len(cases))))
    for n, (_, origin) in enumerate(cases):
        release.seal(f"v{n}", f"v{n + 1}", provenance=origin)
    assert (release.column("approval", *KEY), release.status) == ([a for a, _ in cases], 0)
    asked = (*KEY, "--require-approval")
    assert release.run(*asked, span="v0..v1").returncode == 0
    done = release.run(*asked)
    assert done.returncode == 1 and done.stdout.endswith("(6 covered); 5 not approved\n")
    assert "#1 by ann; approved by ann, bob; merged by bob" in done.stdout
    release.seal("v2", "v3", provenance=proposed())  # a second word does not improve on the first
    release.seal("v3", "v4", provenance=proposed(), key=None)
    assert release.column("approval", *KEY, span="v2..v4") == ["none", "unknown"]
    assert release.column("provenance", "--replay", span="v0..v1") == [None]
    assert "only a signature" in release.run("--replay", "--require-approval").stderr


def test_a_change_made_again_borrows_no_approval_and_no_override(repo):
    release = Release(repo, {"b.py": BROKEN}, {"b.py": None}, {"b.py": BROKEN})
    release.seal("v0", "v1", *OVERRIDE, provenance=proposed())
    first, _, again = ((row["status"], row["approval"]) for row in release.rows(*KEY))
    assert (first, again) == (("overridden", "approved"), ("failed", "unknown"))


def test_a_second_signer_takes_provenance_only_on_its_sealers_word(repo):
    bundle = Release(repo, {"a.py": "x = 2\n"}).seal("v0", "v1", provenance=proposed())
    repo.gate("evidence", "keygen", "../second")
    sign = ("evidence", "sign", bundle, "--key", "../second.key", "--replay")
    for sealer in ((), ("--sealed-by", "../second.pub")):
        assert "not signed" in repo.gate(*sign, *sealer).stdout
    assert repo.gate(*sign, "--sealed-by", "../ci.pub").returncode == 0
    assert "approved by bob" in repo.gate("evidence", "show", bundle).stdout
