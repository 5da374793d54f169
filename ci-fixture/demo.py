"""Take the fixture from its criteria to their proof and a verified bundle, in a scratch folder."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

FIXTURE = Path(__file__).resolve().parent
SPEC = ".gate/tasks/001-discount-codes"
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {
    "PATH": os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"])),  # for pytest
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_AUTHOR_NAME": "Demo",
    "GIT_AUTHOR_EMAIL": "demo@example.com",
    "GIT_COMMITTER_NAME": "Demo",
    "GIT_COMMITTER_EMAIL": "demo@example.com",
}


def git(*arguments: str) -> None:
    subprocess.run(["git", *arguments], env=ENVIRONMENT, check=True)


def gate(command: str, expected: int = 0) -> None:
    print(f"$ gate {command}", flush=True)
    argv = [sys.executable, "-m", "gate", *shlex.split(command)]
    status = subprocess.run(argv, env=ENVIRONMENT).returncode
    if status != expected:
        sys.exit(f"The demo failed: gate exited with {status}, not {expected}.")


def stage(change: str, *options: str) -> None:
    git("apply", "--index", *options, str(FIXTURE / "changes" / f"{change}.patch"))


def demo() -> None:
    git("init", "--quiet", "--initial-branch=main")
    git("add", "--all")
    git("commit", "--quiet", "--message=Open the shop")
    git("switch", "--quiet", "--create", "001-discount-codes")

    print("\n# Before the work: does the spec agree with the code?")
    gate(f"verify-spec {SPEC}")

    stage("holds")
    slips = ("new-cycle", "dangling-reference", "file-out-of-scope")
    for slip in slips:
        stage(slip)
    print("\n# A first attempt, with three slips. The pre-commit hook runs this:")
    gate("check --staged", expected=1)

    for slip in slips:
        stage(slip, "--reverse")
    git("commit", "--quiet", "--message=Accept discount codes at checkout")
    print("\n# With the slips mended and committed: show that each criterion's test fails without")
    print("# the work and passes with it, and seal the result.")
    gate("evidence keygen ../ci")
    sealing = "--bundle ../audit.json --key ../ci.key"
    gate(f"audit-spec {SPEC} --since main --head HEAD --prove {sealing}")

    print("\n# Later, an auditor checks the signature, and computes the report again.")
    gate("evidence verify ../audit.json --key ../ci.pub --expect-head HEAD --replay")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="gate-demo-") as folder:
        ignored = shutil.ignore_patterns("__pycache__", ".*_cache")
        os.chdir(shutil.copytree(FIXTURE / "project", Path(folder, "shop"), ignore=ignored))
        try:
            demo()
        finally:
            os.chdir(FIXTURE)
