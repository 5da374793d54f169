"""`action.yml` and the workflows, under the tools that know GitHub Actions."""

import json
import shutil
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

from gate.integrations.install import files
from tests.harness.repo import ROOT, Repo, tool

ACTION = ROOT / "action.yml"
WORKFLOWS = [*ROOT.glob("examples/workflows/*.yml"), *ROOT.glob(".github/workflows/*.yml")]
ACT = (
    *("-P", "ubuntu-latest=-self-hosted", "--no-cache-server", "--action-offline-mode"),
    *("--container-daemon-socket", "-", "--artifact-server-addr", "127.0.0.1"),
    *("--cache-server-addr", "127.0.0.1"),
)
WORKFLOW = """
on: pull_request
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - name: Check out at depth 1
        run: |
          git init -q . && git remote add origin "$ORIGIN"
          git fetch -q --depth=1 origin refs/pull/1/merge && git checkout -q FETCH_HEAD
          cp -r "$ACTION" .action
      - id: gate
        uses: ./.action
        with:
          signing-key: ${{ secrets.KEY }}
      - if: always()
        run: cp "$BUNDLE" "$KEPT" && echo "the verdict is $VERDICT"
        env:
          BUNDLE: ${{ steps.gate.outputs.bundle }}
          VERDICT: ${{ steps.gate.outputs.verdict }}
"""


@pytest.mark.parametrize(
    "command",
    [
        ("actionlint", *WORKFLOWS),
        ("zizmor", "--offline", ACTION, *WORKFLOWS),
        ("check-jsonschema", "--builtin-schema", "vendor.github-actions", ACTION),
        ("check-jsonschema", "--builtin-schema", "vendor.github-workflows", *WORKFLOWS),
        ("shellcheck", ROOT / ".ci" / "run", *ROOT.glob("hooks/*")),
    ],
    ids=lambda command: command[0],
)
def test_linters_pass(command):
    done = Repo(ROOT).run(tool(command[0]), *command[1:])
    assert done.returncode == 0, done.stdout + done.stderr


def test_inputs_reach_the_shell_only_as_variables_and_the_examples_use_real_ones():
    action = yaml.safe_load(ACTION.read_text())
    assert [step for step in action["runs"]["steps"] if "${{" in step["run"]] == []
    steps = [
        step
        for path in WORKFLOWS
        for job in yaml.safe_load(path.read_text())["jobs"].values()
        for step in job["steps"]
        if step.get("uses") == files.UNSET_ACTION
    ]
    assert len(steps) == 3
    assert {name for step in steps for name in step.get("with", ())} <= set(action["inputs"])


def test_the_copies_of_what_init_writes_are_current():
    assert {path: (ROOT / path).read_text() for path in files.copies()} == files.copies(), (
        "run `make docs`"
    )


def test_the_action_pins_every_dependency():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for system, machine in (("linux", "x86_64"), ("darwin", "x86_64"), ("darwin", "arm64")):
        here = {"sys_platform": system, "platform_machine": machine}
        pinned, needs = (
            [r for r in map(Requirement, listed) if not r.marker or r.marker.evaluate(here)]
            for listed in (lines[1:], project["dependencies"])
        )
        for needed in needs:
            (pin,) = (each for each in pinned if each.name.lower() == needed.name.lower())
            assert str(pin.specifier).removeprefix("==") in needed.specifier


@pytest.mark.parametrize(
    ("changes", "places"),
    [
        ((), []),
        (("new-cycle",), ["file=shop/cart.py,line=6,title=gate new-cycle"]),
        (
            ("file-out-of-scope", "dangling-reference"),
            [
                "file=shop/api.py,line=12,title=gate dangling-reference",
                "file=web/src/money.ts,line=1,title=gate file-out-of-scope",
            ],
        ),
    ],
    ids=["good", "cycle", "creep"],
)
def test_act_runs_the_action_on_the_fixture(repo, tmp_path, changes, places):
    act = tool("act")
    repo.shop(*changes)
    # Whatever a pull request calls its files, the action must not run them.
    repo.git("switch", "-q", "main")
    repo.commit(dict.fromkeys(("venv.py", "pip.py", "gate.py"), "raise SystemExit(9)\n"))
    repo.propose("001-discount-codes")
    repo.gate("evidence", "keygen", "../ci")
    shutil.copytree(ROOT / "gate", tmp_path / "action" / "gate")
    for name in ("action.yml", "constraints.txt", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path / "action")
    head = {"sha": repo.id("001-discount-codes"), "ref": "001-discount-codes"}
    event = {"pull_request": {"number": 1, "head": head, "base": {"ref": "main"}}}
    repo.write({"../event.json": json.dumps(event), "../workflow.yml": WORKFLOW})
    key, kept = (tmp_path / "ci.key").read_text(), tmp_path / "kept.json"
    given = {"ORIGIN": repo.path.as_uri(), "ACTION": tmp_path / "action", "KEPT": kept}
    done = repo.run(
        *(act, "pull_request", "-e", "../event.json", "-W", "../workflow.yml", *ACT),
        *("--action-cache-path", tmp_path / "act", "--secret", "KEY", "--insecure-secrets"),
        *("--secret", "GITHUB_TOKEN=unused"),
        *(f"--env={name}={value}" for name, value in given.items()),
        env={"ACT_DISABLE_VERSION_CHECK": "1", "KEY": key},
    )
    log = done.stdout + done.stderr
    assert done.returncode == bool(places), log
    assert f"the verdict is {'broken' if places else 'held'}" in log, log
    assert [
        line.split("::error ")[1].split("::")[0] for line in log.split("\n") if "::error " in line
    ] == places
    assert key.split()[3] not in log
    verified = repo.gate("evidence", "verify", kept, "--key", "../ci.pub", "--replay")
    assert verified.returncode == bool(places) and "reproduced" in verified.stdout
