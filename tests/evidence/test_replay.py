"""Computing a sealed report again."""

from contextlib import closing

import pytest

from gate.graph.index.cache import FACT_PARTS, Cache, Key
from tests.harness.bundles import failures, forge, statement_of, verified
from tests.harness.repo import SPEC, Repo, spec

SEAL = ("ci", "--since", "main", "--head", "work", "--bundle", "../audit.json")
EXPECTED = ("--expect-base", "main", "--expect-head", "work")
KEY = ("--key", "../ci.pub")


@pytest.fixture
def bundle(repo, tmp_path):
    """Of a change with creep."""
    repo.branch(
        {"a.py": "x = 1\n", "b.py": "y = 1\n", "gate.toml": "allow = []\n"},
        {"a.py": "x = 2\n", "b.py": "y = 2\n", SPEC: spec("touches: [a.py]")},
    )
    repo.gate("evidence", "keygen", "../ci")
    assert repo.gate(*SEAL).returncode == 1
    return tmp_path / "audit.json"


def acquit(predicate):
    predicate["passed"] = True
    predicate["report"] |= {"verdict": "held", "findings": []}


def sign(repo, bundle, *options):
    return repo.gate("evidence", "sign", bundle, "--key", "../ci.key", *options)


def test_a_replay_needs_no_key_but_must_be_of_the_expected_commits(repo, bundle):
    result = verified(repo, bundle, "--replay", "--any-verdict", *EXPECTED)
    assert result["passed"] and "under the base's gate.toml" in result["checks"]["replay"]["detail"]
    assert not verified(repo, bundle, "--replay", "--any-verdict", *EXPECTED[2:])["passed"]
    assert not verified(repo, bundle, "--any-verdict", *EXPECTED)["passed"]
    assert list(failures(verified(repo, bundle, "--replay", *EXPECTED))) == ["verdict"]
    with_a_key = verified(repo, bundle, "--replay", "--any-verdict", *EXPECTED, *KEY)
    assert list(failures(with_a_key)) == ["authenticity"]


def test_a_signed_but_false_report_fails_with_the_difference(repo, bundle):
    assert "reproduced" in sign(repo, bundle, "--replay").stdout
    forge(bundle, acquit)
    before = bundle.read_bytes()
    refused = sign(repo, bundle, "--replay")
    assert (refused.returncode, bundle.read_bytes()) == (1, before)
    sign(repo, bundle)
    assert verified(repo, bundle, *KEY)["passed"]
    done = repo.gate("evidence", "verify", bundle, *KEY, "--replay")
    assert done.returncode == 1 and "another version" not in done.stdout
    for text in (done.stdout, refused.stdout):
        assert '- sealed verdict: "held"' in text and '"rule": "file-out-of-scope"' in text


def test_a_report_under_another_policy_or_spec_fails(repo, bundle):
    honest = bundle.read_bytes()
    for edit, words in (
        (lambda p: p["policy"].update(sha256="0" * 64), "the policy is not the repository's"),
        (lambda p: p["policy"].update(source="head"), "the policy is not the repository's"),
        (lambda p: p["specs"][0].update(sha256="0" * 64), "the specs are not the repository's"),
        (lambda p: p.update(specs=[]), "the specs are not the repository's"),
        (lambda p: p["options"].update(specs=["--output=x"]), "there is no spec"),
        (lambda p: p.update(baseline=p["report"]["head"]), "not an ancestor"),
        (lambda p: p["report"]["head"].update(tree=p["baseline"]["tree"]), "not have the tree"),
        (lambda p: p["report"]["base"].update(commit=None), "names no commit"),
        (lambda p: p.update(command="--help"), "no command"),
    ):
        bundle.write_bytes(honest)
        forge(bundle, edit)
        assert words in failures(verified(repo, bundle, "--replay", *EXPECTED))["replay"]


def test_the_output_says_whose_policy_and_which_options(repo, bundle):
    repo.commit({"gate.toml": "allow = ['**']\n"})
    repo.gate("check", *SEAL[1:], "--spec", SPEC, "--strict")
    detail = verified(repo, bundle, "--replay", *EXPECTED)["checks"]["replay"]["detail"]
    assert "under the head's gate.toml" in detail and "options given: --spec --strict" in detail


def test_no_replay_vouches_for_an_override_or_a_commit_that_is_not_there(repo, bundle):
    forge(bundle, lambda p: p.update(passed=True, override={"reason": "Trust me", "by": "owner"}))
    assert list(failures(verified(repo, bundle, "--replay", *EXPECTED))) == ["verdict"]
    assert sign(repo, bundle, "--replay").returncode == 1
    repo.commit({"b.py": "y = 1\n"})
    repo.gate(*SEAL)
    forge(bundle, lambda p: p["report"]["head"].update(commit="1" * 40))
    result = verified(repo, bundle, "--replay", *EXPECTED[:3], "1" * 40)
    assert (result["passed"], failures(result)) == (False, {})


def test_a_replay_neither_reads_nor_writes_the_cache(repo, tmp_path):
    repo.branch({"a.py": "import b\n", "b.py": "x = 1\n"}, {"b.py": "import a\n"})
    repo.gate(*SEAL)
    (cache,) = (repo.path / ".git/gate/cache").iterdir()
    with closing(Cache(str(cache))) as opened:  # the new blob is given the old one's facts
        old, new = (Key(repo.id(f"{side}:b.py"), "python") for side in ("main", "work"))
        opened.put(facts=[(new, [opened.get(part, [old])[old] for part in FACT_PARTS])])
    assert repo.gate(*SEAL).returncode == 0
    poisoned = cache.read_bytes()
    result = verified(repo, tmp_path / "audit.json", "--replay", *EXPECTED)
    assert "new-cycle" in str(result["differences"]) and cache.read_bytes() == poisoned


def test_a_replay_goes_by_trees_where_commits_are_gone(repo, bundle):
    repo.git("switch", "-q", "main")
    assert "fetch" in repo.clone("early", "--single-branch").refusal(
        "evidence", "verify", bundle, "--replay"
    )
    repo.git("merge", "-q", "--squash", "work")
    repo.git("commit", "-qm", "Squashed")
    clone = repo.clone("late", "--single-branch", "--bare")
    trees = ("--expect-base", "main^", "--expect-head", "main^{tree}")
    result = verified(clone, bundle, "--replay", "--any-verdict", *trees)
    assert result["passed"] and "from its trees" in result["checks"]["replay"]["detail"]


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_the_same_bytes_from_another_clone_and_other_settings(tmp_path, object_format):
    repo = Repo.create(tmp_path / "repo", f"--object-format={object_format}")
    repo.shop("new-cycle", "dangling-reference", "test-weakened")
    repo.git("tag", "first")
    repo.git("mv", "shop/tax.py", "shop/Iİ taxes.py")
    repo.commit({".gitattributes": "*.py diff=odd\n*.ts -diff\n", "web/crlf.ts": b"f(\r\n);\r\n"})
    repo.git("switch", "-q", "main")
    seal = ("ci", "--since", "first", "--head", "001-discount-codes", "--all-specs", "--bundle")
    repo.gate(*seal, "../here.json")
    assert statement_of(tmp_path / "here.json")["predicate"]["baseline"]["commit"] == repo.id(
        "main"
    )
    settings = ("core.autocrlf=true", "diff.renameLimit=1", "diff.renames=false")
    settings += ("diff.odd.textconv=false", "diff.external=false", "core.quotePath=false")
    elsewhere = {"LC_ALL": "C", "PYTHONUTF8": "0", "TZ": "Asia/Kathmandu", "PYTHONHASHSEED": "7"}
    for name, options, folder in (
        ("bäre", ["--bare"], "refs"),
        ("other place", ["-b", seal[4]], "web"),
    ):
        clone = repo.clone(name, *options, *(f"--config={each}" for each in settings))
        there = {"cwd": folder, "env": elsewhere}
        result = verified(clone, tmp_path / "here.json", "--replay", **there)
        assert result["checks"]["replay"]["status"] == "passed"
        clone.gate(*seal, tmp_path / "there.json", **there)
        assert (tmp_path / "there.json").read_bytes() == (tmp_path / "here.json").read_bytes()


def test_verifying_without_a_replay_loads_no_parser(repo, bundle):
    def loaded(*options):
        env = {"PYTHONPROFILEIMPORTTIME": "1"}
        lines = repo.gate("evidence", "verify", bundle, *KEY, *options, env=env).stderr.splitlines()
        return {line.split()[-1] for line in lines} & machinery

    machinery = {"tree_sitter", "gate.syntax.registry"}
    assert (loaded(), loaded("--replay")) == (set(), machinery)


def test_a_baseline_of_the_sealers_choosing_vouches_for_nothing(repo, tmp_path):
    """The change undoes a fix, which is no creep as seen from before the fix."""
    repo.commit({"a.py": "x = 1\n", "b.py": "y = 1\n"})
    repo.git("branch", "trunk")
    repo.branch(
        {"b.py": "y = 2\n"},
        {
            "b.py": "y = 1\n",
            "a.py": "",
            SPEC: spec("touches: [a.py]\nbreaking_changes: {removed_symbols: [x]}"),
        },
    )
    repo.gate("evidence", "keygen", "../ci")
    bundle, base = tmp_path / "audit.json", repo.id("main")
    repo.git("branch", "-f", "main", "trunk")
    assert repo.gate("ci", "--since", base, "--bundle", bundle).returncode == 0
    expected = ("--replay", "--expect-base", base, "--expect-head", "work")
    assert verified(repo, bundle, *expected)["passed"]  # as for a task that began there
    repo.git("branch", "-f", "main", base)
    assert not verified(repo, bundle, *expected)["passed"]
    assert "not signed" in sign(repo, bundle, "--replay").stdout
    forge(bundle, lambda p: p["baseline"].update(commit="1" * 40))
    assert "baseline" in repo.refusal("evidence", "verify", bundle, "--replay")


def test_a_commit_is_held_to_its_own_tree(repo, bundle):
    forge(bundle, lambda p: p["report"]["head"].update(commit="1" * 40))
    assert "not signed" in sign(repo, bundle, "--replay").stdout
    other = repo.commit({"c.py": ""})
    forge(bundle, lambda p: p["report"]["head"].update(commit=other))
    sign(repo, bundle)
    assert "binding" in failures(verified(repo, bundle, *KEY, *EXPECTED))
