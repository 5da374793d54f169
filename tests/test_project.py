"""What the project ships: the API, the fixture, the wheel and its own layers."""

import ast
import importlib
import pkgutil
import re
import shutil
import sys
import zipfile

import pytest

import gate
from gate import schemas
from gate.audit.rules import catalogue
from tests.harness.repo import FIXTURE, ROOT, Repo, blocking

IGNORED = shutil.ignore_patterns("__pycache__")


@pytest.mark.parametrize("change", sorted(path.stem for path in (FIXTURE / "changes").iterdir()))
def test_each_change_to_the_fixture_breaks_the_rule_that_it_is_named_for(repo, change):
    repo.shop(change)
    report = repo.report("ci", "--since", "main")
    assert {rule for rule, _ in blocking(report)} == {change} - {"holds"}


def test_the_demo(tmp_path):
    done = Repo(tmp_path).run(sys.executable, FIXTURE / "demo.py")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "verified"), done.stderr
    assert done.stdout.count("proved (gate ran it)") == 2, done.stdout


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    built = Repo(ROOT).run(
        sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path
    )
    assert built.returncode == 0, built.stderr
    (wheel,) = tmp_path.glob("gate_audit-*.whl")
    files = (
        path for path in (ROOT / "gate").rglob("*") if path.is_file() and path.suffix != ".pyc"
    )
    with zipfile.ZipFile(wheel) as archive:
        assert {path.relative_to(ROOT).as_posix() for path in files} <= set(archive.namelist())


@pytest.mark.thorough
def test_gate_keeps_to_its_own_layers(repo):
    """With no commit to compare with, every import and reference is judged as new."""
    shutil.copytree(ROOT / "gate", repo.path / "gate", ignore=IGNORED)
    shutil.copy(ROOT / "gate.toml", repo.path)
    assert blocking(repo.report("check", own_process=True)) == []
    repo.write({"gate/git/stray.py": "import gate.cli.main\n"})
    assert blocking(repo.report("check", own_process=True)) == [
        ("import-denied", "gate/git/stray.py")
    ]
    layers = (ROOT / "gate.toml").read_text()
    parts = (
        path for path in (repo.path / "gate").iterdir() if path.is_dir() or path.suffix == ".py"
    )
    assert [part.name for part in parts if f'"gate/{part.name}' not in layers] == []


def test_the_package_has_sixteen_entries():
    """Something new belongs in one of the layers that there are."""
    entries = {path.name for path in (ROOT / "gate").glob("[!_.]*")} - {"py.typed"}
    assert len(entries) == 16, entries


def test_no_class_is_more_than_four_deep_or_has_a_mixin():
    def own(classes):
        return [each for each in classes if each.__module__.startswith("gate.")]

    names = (module.name for module in pkgutil.walk_packages(gate.__path__, "gate."))
    modules = [importlib.import_module(name) for name in names if not name.endswith("__main__")]
    classes = own({each for m in modules for each in vars(m).values() if isinstance(each, type)})
    assert len(classes) > 100
    assert [c for c in classes if len(own(c.__mro__)) > 4 or len(own(c.__bases__)) > 1] == []


def test_the_rules_are_explained_from_one_source(repo):
    rules = catalogue.entries()
    assert sorted(rules) == schemas.load("config")["$defs"]["rule"]["enum"]
    assert (ROOT / "docs" / "rules.md").read_text("utf-8") == catalogue.as_markdown(), (
        "run `make docs`"
    )
    explained = repo.gate("explain", "new-cycle").stdout
    assert (
        rules["new-cycle"].details in explained and "Before:" in explained and "After:" in explained
    )
    assert len(repo.gate("explain").stdout.splitlines()) == len(rules)
    assert "did you mean `new-cycle`?" in repo.refusal("explain", "new-cycles")


REGEX_PART = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]])*\]|\((\?>)?|\)((?:[*+?]|\{[\d,]+\})\+)?")


def possessive_groups(pattern):
    """For each group with a possessive quantifier, whether it is atomic."""
    opened = []
    for part in REGEX_PART.finditer(pattern):
        if part[0][0] == "(":
            opened.append(bool(part[1]))
        elif part[0][0] == ")":
            is_atomic = bool(opened) and opened.pop()
            yield from [is_atomic] if part[2] else []


def test_possessive_groups_are_atomic():
    """Before Python 3.11.5, as in Debian 12, `(?:ab?c)*+` matches `a`. `(?>ab?c)*+` does not."""
    assert list(possessive_groups(r"(?:a[(])*+(b)*(?>\))++")) == [False, True]
    for file in (ROOT / "gate").rglob("*.py"):
        pending = [ast.parse(file.read_bytes())]
        while pending:
            node = pending.pop()
            if isinstance(node, ast.JoinedStr | ast.Constant):
                parts = getattr(node, "values", [node])
                values = (part.value for part in parts if isinstance(part, ast.Constant))
                text = "".join(v.decode("latin-1") if type(v) is bytes else str(v) for v in values)
                assert all(possessive_groups(text)), f"{file}:{node.lineno}"
            else:
                pending += ast.iter_child_nodes(node)
