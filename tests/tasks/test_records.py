"""A task's records replace nothing of the user's, and its commands can be pasted."""

import re

import pytest

from gate.support import shell
from gate.support.text import printable
from tests.harness.repo import SPEC, posix_only, spec

FOLDER = SPEC.removesuffix("/spec.md")
AUDIT = f"{FOLDER}/audit.md"
ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.fixture
def task(repo):
    """One whose audit is broken, and so can be run again."""
    code = {"a.py": "def f(): ...\n", "b.py": "from a import f\n"}
    repo.commit(code | {SPEC: spec("touches: [a.py]")})
    repo.gate("run-task", SPEC)
    repo.write({"a.py": "x = 1\n"})
    return repo


def test_a_written_audit_is_kept_and_the_brief_does_without(task):
    task.write({AUDIT: "my notes\n"})
    assert f"kept {AUDIT}" in task.gate("run-task", SPEC).stdout
    assert (task.path / AUDIT).read_text() == "my notes\n"
    brief = task.gate("run-task", SPEC, "--pre-only").stdout
    command = re.search("Mend what `gate (.*)` reports", brief)[1]
    assert "dangling-reference" in task.gate(*command.split()).stdout


def test_gates_audit_is_replaced_until_someone_edits_it(task):
    task.gate("run-task", SPEC)
    own = (task.path / AUDIT).read_text("utf-8")
    unsealed = (  # as 0.1.0 wrote it
        f"## ❌ gate: broken\n\n1 error.\n\n- Spec `{SPEC}`: named on the command line\n\n"
        "**Error** `dangling-reference`: gone\n\n```text\nb.py:1\n```\n\nHelp: restore it\n"
    )
    for text, verb in (
        (own.replace("\n", "\r\n"), "wrote"),
        (unsealed, "wrote"),
        (own.replace("Help: ", "Help: ask Ops; "), "kept"),
        (f"{own}\nMy notes.\n", "kept"),
        (f"{unsealed}\nMy notes.\n", "kept"),
    ):
        task.write({AUDIT: text.encode()})
        assert f"{verb} {AUDIT}" in task.gate("run-task", SPEC).stdout
        assert ((task.path / AUDIT).read_bytes() == text.encode()) == (verb == "kept")


@posix_only
def test_no_record_is_written_through_a_link(repo, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    repo.write(
        {"a.py": "def f(): ...\n", "b.py": "from a import f\n", SPEC: spec("touches: [a.py]")}
    )
    for number, name in enumerate((AUDIT, f"{FOLDER}/release-note.md", ".gate/tasks/lessons.md")):
        (repo.path / name).symlink_to(outside / str(number))
    repo.commit()
    repo.gate("run-task", SPEC)
    for code, said in (("x = 1\n", "stays open"), ("def f(): return 1\n", "is done")):
        repo.write({"a.py": code})
        assert said in repo.gate("run-task", SPEC).stdout
    (repo.path / ".gate").rename(tmp_path / "moved")
    (repo.path / ".gate").symlink_to(outside)
    assert "through a link" in repo.refusal("new-spec", "Title")
    assert list(outside.iterdir()) == []


@posix_only
def test_each_word_reaches_the_program_as_it_was(repo):
    words = [
        "a b",
        "it's",
        "$(touch x)",
        "`touch x`",
        "a  b",
        "a\nb\x1b",
        "##[x]",
        "ä\udcff",
        "*",
        "",
    ]
    line = printable(" ".join(shell.command("printf", "%s\\0", *words).split()))
    assert "`" not in line
    assert repo.run("bash", "-c", line).stdout.split("\0")[:-1] == words


@posix_only
def test_the_commands_in_a_brief_can_be_pasted(repo):
    path = "-a $(touch x) `b`.md"
    repo.commit({"a.py": "x = 1\n", path: spec("touches: [a.py]")})
    commands = re.findall("`(gate [^`]*)`", repo.gate("run-task", f"./{path}").stdout)
    assert len(commands) == 2
    for command in commands:
        said = repo.run("bash", "-c", f"gate() {{ printf '%s\\n' \"$@\"; }}; {command}").stdout
        assert said.splitlines()[-1] == f"./{path}"


@posix_only
def test_an_ascii_locale(repo):
    repo.commit({"täx.py": "x = 1\n"})
    path = repo.gate("new-spec", "Größe", "--touch", "täx.py", env=ASCII).stdout.strip()
    assert path == ".gate/tasks/001-größe/spec.md"
    text = (repo.path / path).read_text("utf-8")
    assert "title: Größe\n" in text and "touches:\n  - täx.py\n" in text
    assert repo.report("verify-spec", path, env=ASCII) == repo.report("verify-spec", path)


@posix_only
def test_a_console_that_lacks_a_character(repo):
    repo.commit({"a.py": "x = 1\n"})
    done = repo.gate("new-spec", "Łódź", env={"PYTHONIOENCODING": "cp1252"})
    assert (repo.path / done.stdout.strip()).is_file()
    repo.run("bash", "-c", done.stderr.partition("run: ")[2])
    assert repo.git("branch", "--show-current") == "001-łódź"
