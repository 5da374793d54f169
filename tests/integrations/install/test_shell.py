"""A mention of gate is not a hook."""

import pytest

from gate.integrations.install import files, shell
from tests.harness.repo import posix_only


def audits(script):
    return any(map(shell.audits, shell.commands(script)))


@pytest.mark.parametrize(
    "script",
    [
        "gate hook check",
        "lint && GATE_CACHE_MB=5 '/opt/my tools/gate' check --staged || exit 1",
        "if true; then\n  exec gate \\\n    hook commit\nfi",
        '"${GATE:-gate}" hook push --stdin',
        "uv run --frozen gate hook check",
        "python3.13 -m gate hook check",
        "bash -ec 'lint; gate.exe hook check'",
        "out=$(gate hook check)",
        '[ -n "$CI" ] && exit 0\nexec >&2\ngate hook check',
        *map(files.hook, files.HOOKS),
        *map(files.shared_hook, files.HOOKS),
    ],
    ids=lambda script: script[:30],
)
def test_these_run_gate(script):
    assert audits(script)


@pytest.mark.parametrize(
    "script",
    [
        'echo "Running quality gate check"',
        "echo gate hook check",
        "lint # then gate hook check",
        "cat <<END\ngate hook check\nEND",
        "echo 'first\ngate hook check'",
        "advice='gate hook check'",
        "./quality-gate hook check",
        "npx @acme/gate check",
        "command -v gate check",
        "gate hook verify-spec",
        "gate --version",
        "exec lint\ngate hook check",
        "exit 0\ngate hook check",
    ],
)
def test_these_do_not(script):
    assert not audits(script)


@posix_only
@pytest.mark.parametrize(
    "script",
    [
        "gate check",
        "gate check || true",
        "gate check >/dev/null 2>&1 || :",
        "gate check || echo failed",
        "gate check || exit 0",
        "gate check &",
        "gate check | cat",
        "gate check 2>&1 | cat",
        "echo refs | gate check",
        "gate check\n# lint\ntrue",
        "gate check; exit 0",
        "gate check\nexit",
        "gate check # the end",
        "gate check || exit\ntrue",
        "gate check && true",
        "gate check\nstatus=$?\nexit $status",
        "set -eu\ngate check\ntrue",
        "set -e\ngate check || true",
    ],
)
def test_a_hook_counts_only_if_it_fails_when_gate_does(repo, script):
    ran = repo.run("sh", "-c", f"gate() {{ return 1; }}\n{script}")
    counts = any(map(shell.audits, shell.deciding_commands(script, errexit=False)))
    assert counts == (ran.returncode != 0)
