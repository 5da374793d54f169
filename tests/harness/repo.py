"""Real git repositories, and gate's real command line."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from textwrap import dedent

import pytest

from tests.harness import in_process

ROOT = Path(__file__).resolve().parents[2]
GATE = Path(shutil.which("gate", path=sysconfig.get_path("scripts")))
FIXTURE = ROOT / "ci-fixture"
SPEC = ".gate/tasks/001-task/spec.md"
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("GIT", "GATE_", "CI_", "PRE_COMMIT", "PYTHONDONTWRITE", "COVERAGE_"))
} | {
    "PATH": f"{GATE.parent}{os.pathsep}{os.environ['PATH']}",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_SYSTEM": str(ROOT / "tests" / "harness" / "gitconfig"),
    "GIT_TEMPLATE_DIR": "",
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.com",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.com",
}


posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such names or modes")


def needs(found, what):
    """Skip a test whose tool is absent. `.ci/run` installs them all, so there that is a failure."""
    if not found and os.environ.get("GATE_TEST_EVERYTHING"):
        pytest.fail(f"{what} is not installed")
    if not found:
        pytest.skip(f"{what} is not installed; .ci/run shows how to install it")
    return found


def tool(name):
    return needs(shutil.which(name, path=ENVIRONMENT["PATH"]), name)


def spec(frontmatter):
    sections = (
        "## Goals\nMake the change.\n\n## Acceptance Criteria\nThe tests pass. (manual: CI)\n"
    )
    return f"---\n{dedent(frontmatter).strip()}\n---\n{sections}"


def blocking(report):
    """The errors and warnings, as sorted (rule, path) pairs."""
    return sorted({(f["rule"], f["path"]) for f in report["findings"] if f["severity"] != "note"})


def only(report, rule):
    (finding,) = (finding for finding in report["findings"] if finding["rule"] == rule)
    return finding


class Repo:
    """A folder in which a test runs git and gate."""

    def __init__(self, path):
        self.path = Path(path)

    @classmethod
    def create(cls, path, *options):
        path.mkdir(parents=True, exist_ok=True)
        repo = cls(path)
        repo.git("init", "-qb", "main", *options)
        return repo

    def run(self, *argv, cwd="", env=None, stdin="", own_process=False):
        """gate runs in this process, unless it is asked or needs to have its own."""
        argv, env = list(map(os.fspath, argv)), env or {}
        if argv[0] == str(GATE) and not own_process and in_process.can_run(env):
            return in_process.run(argv, self.path / cwd, ENVIRONMENT | env, stdin)
        return subprocess.run(
            argv,
            cwd=self.path / cwd,
            env=ENVIRONMENT | env,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=240,
        )

    def git(self, *arguments, **options):
        done = self.run("git", *arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, files):
        """Text is dedented; bytes are kept; None deletes; an (old, new) pair edits."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
                continue
            if isinstance(content, tuple):
                old, new = content
                text = path.read_text("utf-8")
                assert old in text, f"{old!r} is not in {name}"
                content = text.replace(old, new).encode()
            elif isinstance(content, str):
                content = dedent(content).removeprefix("\n").encode()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "--all", "--force")
        self.git("commit", "-qm", "Step", "--allow-empty")
        return self.git("rev-parse", "HEAD")

    def load(self, *commits):
        """Give an empty repository a line of (branch, files) commits, and check out the last.

        Far cheaper than `commit`. Text is kept as it is, and None deletes.
        """
        stream = []
        for number, (branch, files) in enumerate(commits, 1):
            stream.append(f"commit refs/heads/{branch}\nmark :{number}\n")
            stream.append("committer Test <test@example.com> 1700000000 +0000\n")
            stream.append("data 5\nStep\n" + (f"from :{number - 1}\n" if number > 1 else ""))
            for name, text in files.items():
                path = json.dumps(name, ensure_ascii=False)
                if text is None:
                    stream.append(f"D {path}\n")
                else:
                    stream.append(f"M 100644 inline {path}\ndata {len(text.encode())}\n{text}\n")
        self.git("fast-import", "--quiet", stdin="".join(stream))
        self.git("checkout", "-qf", branch, "--")

    def clone(self, name, *options):
        self.git("clone", "-q", *options, self.path.as_uri(), self.path.parent / name)
        return Repo(self.path.parent / name)

    def checkout(self, ref, name="runner"):
        """One commit at depth 1, as a CI runner has it."""
        runner = Repo.create(self.path.parent / name)
        runner.git("remote", "add", "origin", self.path.as_uri())
        runner.git("fetch", "-q", "--depth=1", "origin", ref)
        runner.git("checkout", "-q", "FETCH_HEAD")
        return runner

    def propose(self, branch, number=1, target="main"):
        """Make the trial merge that GitHub makes for a pull request."""
        self.git("switch", "-q", "--detach", target)
        self.git("merge", "-q", "--no-ff", "-m", "Trial", branch)
        self.git("update-ref", f"refs/pull/{number}/merge", "HEAD")
        self.git("switch", "-q", target)
        return f"refs/pull/{number}/merge"

    def id(self, revision="HEAD"):
        return self.git("rev-parse", revision)

    def shop(self, *changes):
        """The fixture on main, and its changes on the task's branch."""
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(FIXTURE / "project", self.path, dirs_exist_ok=True, ignore=ignored)
        self.commit()
        self.git("switch", "-qc", "001-discount-codes")
        for change in dict.fromkeys(("holds", *changes)):
            self.git("apply", FIXTURE / "changes" / f"{change}.patch")
        self.commit()

    def gate(self, *arguments, **options):
        done = self.run(GATE, *arguments, **options)
        assert "Traceback" not in done.stderr and "gate itself failed" not in done.stderr, (
            done.stderr
        )
        return done

    def report(self, *arguments, **options):
        done = self.gate(*arguments, "--format", "json", **options)
        assert done.returncode in (0, 1), done.stderr
        report = json.loads(done.stdout)
        fails = report["verdict"] == "broken" or (
            "--strict" in arguments and report["verdict"] == "drift"
        )
        assert done.returncode == fails
        return report

    def refusal(self, *arguments, **options):
        """The one message of a run that must end with status 2."""
        done = self.gate(*arguments, **options)
        assert (done.returncode, done.stdout) == (2, ""), done.stdout + done.stderr
        assert done.stderr.count("\n") == 1, done.stderr
        return done.stderr

    def branch(self, base, head, name="work"):
        self.commit(base)
        self.git("switch", "-qc", name)
        self.commit(head)

    def audit(self, base, head, *command):
        self.branch(base, head)
        return self.report(*(command or ["check"]), "--since", "main", "--head", "HEAD")

    def export(self, files):
        self.commit(files)
        done = self.gate("export")
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]
