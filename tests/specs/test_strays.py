"""No config or spec is passed over without a word."""

import pytest

from tests.harness.repo import SPEC, blocking, only, spec

CODE = {"shop/cart.py": "X = 1\n", "web/page.py": "Y = 1\n"}
EDIT = {"shop/cart.py": "X = 2\n"}
TOML = 'require_spec = ["shop/**"]\n'
TASK = spec("touches: [shop/cart.py]")


def audit(repo, base, head=None, branch="work", *options):
    repo.load(("main", CODE | base), (branch, EDIT | (head or {})))
    return repo.report("ci", "--since", "main", "--head", "HEAD", *options)


def link(repo, path, target):
    blob = repo.git("hash-object", "-w", "--stdin", stdin=target)
    repo.git("update-index", "--add", "--cacheinfo", f"120000,{blob},{path}")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        *((name, TOML) for name in (".gate.toml", "Gate.toml", "gate.toml.txt", ".gaterc")),
        *((name, TOML) for name in (".gate/gate.toml", ".gate/config.toml", ".github/gate.toml")),
        ("shop/gate.toml", TOML),
        ("shop/pyproject.toml", f"[tool.gate]\n{TOML}"),
        ("gate.yaml", "require_spec:\n  - shop/**\n"),
        ("gate.json", '{"require_spec": ["shop/**"]}'),
        ("pyproject.toml", f"[tool.gate-audit]\n{TOML}"),
        ("pyproject.toml", f"[tool.Gate]\n{TOML}"),
        ("pyproject.toml", f"[gate]\n{TOML}"),
        ("setup.cfg", "[tool:gate]\nrequire_spec = shop/**\n"),
    ],
)
def test_a_misnamed_or_misplaced_config_is_reported(repo, path, text):
    report = audit(repo, {path: text})
    assert blocking(report) == [("incomplete", path)]
    assert "move its settings to gate.toml" in only(report, "incomplete")["hint"]


def test_other_files_of_such_names_are_no_config(repo):
    others = {
        "config/gate.yml": "server:\n  port: 8084\n",
        "gate.py": "exclude = 1\n",
        "web/gate.toml": TOML,  # it speaks for nothing that changed
        "shop/fixtures/gate.toml": TOML,
        "pyproject.toml": '# [tool.gate]\n[project]\nname = "gate"\n[tool.ruff]\nexclude = []\n',
    }
    assert audit(repo, others, {"shop/fixtures/a.txt": "1"})["findings"] == []


def test_a_config_that_sets_nothing_hides_no_table(repo):
    repo.commit(CODE)
    assert repo.gate("init").returncode == 0
    repo.write({"pyproject.toml": f"[tool.gate]\n{TOML}"} | EDIT)
    assert blocking(repo.report("check")) == [("spec-required", "shop/cart.py")]


def test_of_two_configs_the_unread_one_is_reported(repo):
    report = audit(repo, {"gate.toml": "allow = []", "pyproject.toml": f"[tool.gate]\n{TOML}"})
    assert blocking(report) == [("incomplete", "pyproject.toml")]
    assert "gate.toml takes its place" in only(report, "incomplete")["message"]


@pytest.mark.parametrize(("text", "is_stray"), [(f"[tool.gate]\n{TOML}", True), ("[a]\n", False)])
def test_a_table_behind_a_link_is_reported(repo, text, is_stray):
    repo.commit({"etc/shared.toml": text})
    link(repo, "pyproject.toml", "etc/shared.toml")
    report = repo.report("check", "--staged")
    assert blocking(report) == [("incomplete", "pyproject.toml")] * is_stray


@pytest.mark.parametrize("path", ["gate.toml", SPEC])
def test_a_config_or_spec_that_is_a_link_is_refused(repo, path):
    repo.commit(CODE)
    link(repo, path, "elsewhere")
    assert "is a link" in repo.refusal("check", "--staged")


@pytest.mark.parametrize(
    "path", [".gate", ".gate/tasks", ".gate/tasks/001-t", "specs/001-t/plan.md"]
)
def test_a_link_that_hides_specs_is_reported(repo, path):
    repo.commit(CODE)
    link(repo, path, "elsewhere")
    assert blocking(repo.report("check", "--staged")) == [("incomplete", path)]


@pytest.mark.parametrize(
    "path",
    [
        *(f".gate/tasks/001-task/{name}" for name in ("SPEC.md", "spec.markdown", "spec.md.txt")),
        *(f".gate/tasks/001-task/{name}" for name in ("rounding.md", "spec.yaml")),
        *(f"{folder}/001-task/spec.md" for folder in (".gate/task", ".gate/specs", ".Gate/tasks")),
        *(f"{folder}/001-task/spec.md" for folder in ("gate/tasks", "shop/.gate/tasks", ".gate")),
        ".gate/tasks/2027/001-task/spec.md",
        ".gate/tasks/001-task.md",
    ],
)
def test_a_misnamed_or_misplaced_spec_is_reported(repo, path):
    report = audit(repo, {}, {path: TASK})
    assert blocking(report) == [("incomplete", path)]
    assert only(report, "incomplete")["hint"] == f"move it to {SPEC}"


def test_another_tools_misnamed_document_is_reported(repo):
    report = audit(repo, {}, {".kiro/specs/fees/Tasks.md": "- [ ] Edit `shop/cart.py`\n"})
    assert only(report, "incomplete")["hint"] == "move it to .kiro/specs/fees/tasks.md"


@pytest.mark.parametrize(("branch", "is_meant"), [("fix/001-task", True), ("work", False)])
def test_an_old_stray_matters_only_to_its_own_branch(repo, branch, is_meant):
    path = ".gate/tasks/001-task/SPEC.md"
    assert blocking(audit(repo, {path: TASK}, {}, branch)) == [("incomplete", path)] * is_meant


def test_a_spec_that_is_named_may_be_anywhere(repo):
    path = ".gate/tasks/001-task.md"
    assert blocking(audit(repo, {}, {path: TASK}, "work", "--spec", path)) == []


def test_notes_and_finished_specs_are_no_strays(repo):
    others = {
        ".gate/tasks/README.md": "touches: [an/example.py]\n",
        ".gate/tasks/002-idea/notes.md": "Some day.\n",
        ".gate/tasks/archive/000-old/spec.md": spec("status: done\ntouches: [web]"),
        ".gate/tasks/001-task/draft.md": TASK,
        SPEC: TASK,
    }
    assert "incomplete" not in {finding["rule"] for finding in audit(repo, {}, others)["findings"]}


@pytest.mark.parametrize(("path", "text"), [("gate.toml", TOML), (SPEC, TASK)])
def test_what_git_leaves_out_of_the_audited_tree_is_named(repo, path, text):
    repo.commit(CODE)
    repo.write({path: text})
    assert repo.gate("check").stderr == ""
    assert repo.gate("check", "--head", "HEAD").stderr == ""
    said = repo.gate("check", "--staged").stderr
    assert path in said and "not staged" in said
    repo.write({".gitignore": f"/{path}\n"})
    said = repo.gate("check").stderr
    assert path in said and "ignored by git" in said
