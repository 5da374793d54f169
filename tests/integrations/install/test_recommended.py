"""`gate init --recommended`."""

import pytest

from tests.harness.repo import SPEC, blocking, spec

INIT = ("init", "--recommended", "--owner", "@acme/leads")
PROJECT = {"shop/tax.py": "def rate():\n    return 1\n", "tests/test_a.py": "", "docs/conf.py": ""}


def test_it_holds_an_agent_to_a_spec_and_a_test(repo):
    repo.load(("main", PROJECT))
    assert "--recommended" in repo.gate("init").stderr
    assert repo.gate(*INIT).returncode == 0
    assert 'require_tests = ["shop/**"]' in (repo.path / "gate.toml").read_text()
    repo.write({"shop/tax.py": "def rate():\n    return 2\n", SPEC: spec("touches: ['**']")})
    assert ("change-untested", "shop/tax.py") in blocking(repo.report("check"))


def test_owners_are_added_once_and_others_are_kept(repo):
    repo.load(("main", PROJECT | {"CODEOWNERS": "* @all\r\n/gate.toml @boss"}))
    repo.gate(*INIT)
    text = (repo.path / "CODEOWNERS").read_bytes()
    assert text.startswith(b"* @all\r\n/gate.toml @boss\r\n") and text.count(b"gate.toml") == 1
    assert b"/.gate/accepted/ @acme/leads\r\n" in text and b"/CODEOWNERS @acme/leads" in text
    assert "what it lacks" not in repo.gate(*INIT).stdout
    assert (repo.path / "CODEOWNERS").read_bytes() == text


@pytest.mark.parametrize(
    "path, text",
    [("gate.toml", "allow = ['a']\n"), ("pyproject.toml", "[tool.gate]\nallow = ['a']\n")],
)
def test_a_policy_of_the_users_own_is_kept(repo, path, text):
    repo.load(("main", PROJECT | {path: text}))
    assert f"add to {path} what it lacks" in repo.gate(*INIT).stdout
    assert (repo.path / path).read_text() == text
    assert f"/{path} @acme/leads" in (repo.path / ".github/CODEOWNERS").read_text()


@pytest.mark.parametrize("words", [INIT[:2], (*INIT[:3], "leads"), ("init", *INIT[2:])])
def test_it_needs_real_owners(repo, words):
    repo.load(("main", PROJECT))
    assert repo.gate(*words).returncode == 2 and not (repo.path / "gate.toml").exists()
