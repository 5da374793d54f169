"""`policy-changed`, for the hook managers that a team commits."""

import pytest

from tests.harness.repo import blocking

CALL = '"$gate" hook commit || exit\n'
LOCAL = '[[repos]]\nrepo = "local"\nhooks = [{id = "g", entry = "gate hook check"}]\n'


@pytest.mark.parametrize(
    "path, runs_gate, runs_other",
    [
        (".husky/pre-commit", CALL, "npm test\n"),
        ("web/.husky/pre-push", "gate hook push --stdin\n", "# gate hook push\nnpm test\n"),
        ("prek.toml", '[[repos]]\nhooks = [{id = "gate-check"}]\n', "repos = []\n"),
        ("prek.toml", LOCAL, "repos = []\n"),
        ("lefthook.yml", "pre-commit:\n  scripts:\n    gate.sh: {runner: sh}\n", "{}\n"),
        (".config/lefthook.toml", '[pre-commit.commands.g]\nrun = "gate check"\n', "\n"),
        (".lefthook/pre-commit/gate.sh", CALL, "exit 0\n"),
    ],
)
def test_taking_gate_out_of_a_hook_is_flagged(repo, path, runs_gate, runs_other):
    steps = {"main": runs_gate, "without": runs_other, "edited": runs_other + "\n"}
    repo.load(*((branch, {path: text}) for branch, text in steps.items()))
    removal = repo.report("ci", "--since", "main", "--head", "without")
    assert ("policy-changed", path) in blocking(removal)
    assert blocking(repo.report("ci", "--since", "without", "--head", "edited")) == []
