"""The config, and that a change cannot choose the policy that `ci` judges it by."""

import pytest

from tests.harness.repo import SPEC, blocking, only, spec

CODE = {
    "core/a.py": "def f(x):\n    return x\n",
    "cli/b.py": "from core.a import f\ndef g():\n    return f(1)\n",
}
CYCLE = {"core/a.py": "import cli.b\ndef f(x):\n    return x\n"}
DENY = '[[deny]]\nfrom = "core/**"\nto = "cli/**"\n'


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        (
            "gate.toml",
            'allow = []\nexclud = ["a"]',
            "gate.toml:2: unknown key `exclud`; did you mean `exclude`?",
        ),
        (
            "gate.toml",
            '[severity]\n\nnew-cylce = "off"',
            "gate.toml:3: unknown rule `new-cylce`; did you mean `new-cycle`?",
        ),
        (
            "gate.toml",
            '[severity]\nnew-cycle = "warn"',
            "gate.toml:2: unknown severity `warn`; did you mean `warning`?",
        ),
        (
            "gate.toml",
            '[[waive]]\nrule = "new-cycle"\nreason = "x"\n[[waive]]\nrule = "incomplete"',
            "gate.toml:4: `waive[1]` has no `reason`",
        ),
        (
            "gate.toml",
            '[[waive]]\nrule = "new-cycle"\nreason = " "',
            "gate.toml:3: `waive[0].reason` is empty",
        ),
        (
            "gate.toml",
            '\nallow = ["src/[a"]',
            "gate.toml:2: `src/[a` in `allow` is not a usable glob",
        ),
        ("gate.toml", 'layers = ["{a,b}/**"]', "git-style globs have no `{a,b}`"),
        ("gate.toml", 'allow = "a"', "gate.toml:1: `allow` must be a list"),
        ("gate.toml", "allow =\xa0[]", "retype its no-break spaces"),
        ("gate.toml", "a = 1\nb = = 2", "gate.toml:2: it is not valid TOML"),
        (
            "pyproject.toml",
            "[tool.ruff]\nalow = 1\n[tool.gate]\nalow = []",
            "pyproject.toml:4: unknown key `alow`; did you mean `allow`?",
        ),
    ],
)
def test_a_bad_config_is_refused_with_its_place(repo, path, text, message):
    repo.commit(CODE | {path: text.encode()})
    assert message in repo.refusal("check")


CONFIGURED = {
    "severity": ({"gate.toml": '[severity]\nnew-cycle = "warning"'}, "drift"),
    "off": ({"gate.toml": '[severity]\nnew-cycle = "off"'}, "held"),
    "saved on windows": (
        {"gate.toml": '[severity]\r\nnew-cycle = "note"\r\n'.encode("utf-8-sig")},
        "held",
    ),
    "pyproject": ({"pyproject.toml": '[tool.gate]\nexclude = ["cli"]'}, "held"),
    "gate.toml comes first": (
        {"gate.toml": "allow = []", "pyproject.toml": '[tool.gate]\nexclude = ["cli"]'},
        "broken",
    ),
    "unless it sets nothing": (
        {"gate.toml": "# allow = []\n", "pyproject.toml": '[tool.gate]\nexclude = ["cli"]'},
        "held",
    ),
    "waiver for other paths": (
        {"gate.toml": '[[waive]]\nrule = "new-cycle"\npath = "cli/**"\nreason = "x"'},
        "broken",
    ),
}


@pytest.mark.parametrize(("config", "verdict"), CONFIGURED.values(), ids=CONFIGURED)
def test_the_config_weighs_findings(repo, config, verdict):
    assert repo.audit(CODE | config, CYCLE)["verdict"] == verdict


def test_a_waiver_shows_its_reason(repo):
    report = repo.audit(
        CODE | {"gate.toml": '[[waive]]\nrule = "new-cycle"\nreason = "Next week"'}, CYCLE
    )
    assert only(report, "new-cycle")["message"].endswith("(waived: Next week)")


def test_allowed_files_are_not_creep_but_excluded_ones_are(repo):
    base = CODE | {"gate.toml": 'allow = ["NEWS"]\nexclude = ["vendor"]', "vendor/v.py": "x = 1"}
    report = repo.audit(
        base, {"NEWS": "x", "vendor/v.py": "x = 1  # why", SPEC: spec("touches: [core]")}
    )
    assert blocking(report) == [("file-out-of-scope", "vendor/v.py")]


DENIED = {
    "deferred": ({}, {"core/c.py": "def f():\n    import cli.b"}, True),
    "already there": ({"core/c.py": "import cli.b\nX = 1"}, {"core/c.py": ("1", "2")}, False),
    "already there, and renamed": (
        {"core/c.py": "import cli.b\nX = 1"},
        {"core/c.py": None, "core/d.py": "import cli.b\nX = 1"},
        False,
    ),
    "moved to where it is denied": (
        {"cli/c.py": "import cli.b\nX = 1"},
        {"cli/c.py": None, "core/c.py": "import cli.b\nX = 1"},
        True,
    ),
}


@pytest.mark.parametrize(("base", "head", "is_denied"), DENIED.values(), ids=DENIED)
def test_deny(repo, base, head, is_denied):
    report = repo.audit(CODE | base | {"gate.toml": DENY}, head)
    assert blocking(report) == [("import-denied", "core/c.py")] * is_denied


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("gate.toml", 'exclude = ["**"]'),
        ("pyproject.toml", '[tool.gate.severity]\nnew-cycle = "off"\npolicy-changed = "off"'),
        (".github/CODEOWNERS", "* @author"),
        (".github/workflows/gate.yml", "jobs: {}"),
    ],
)
def test_ci_applies_the_bases_policy_and_reports_edits_to_it(repo, path, text):
    base = CODE | {".github/workflows/gate.yml": "run: gate ci --since main"}
    assert blocking(repo.audit(base, CYCLE | {path: text}, "ci")) == [
        ("new-cycle", "core/a.py"),
        ("policy-changed", path),
    ]


def test_other_settings_and_workflows_are_not_policy(repo):
    base = {
        "pyproject.toml": "[tool.gate]\nallow = []\n[project]\nversion = '1'",
        ".github/workflows/a.yml": "run: aggregate check",
    }
    head = {"pyproject.toml": ("'1'", "'2'"), ".github/workflows/a.yml": "run: make"}
    assert repo.audit(base, head, "ci")["findings"] == []


def test_a_head_config_that_does_not_load_is_an_error(repo):
    finding = only(repo.audit(CODE, {"gate.toml": "alow = []"}, "ci"), "policy-changed")
    assert (finding["severity"], finding["line"], finding["hint"]) == (
        "error",
        1,
        "did you mean `allow`?",
    )


def test_a_base_config_that_does_not_load_can_be_repaired(repo):
    assert (
        repo.audit(CODE | {"gate.toml": "alow = []"}, {"gate.toml": "allow = []"}, "ci")["verdict"]
        == "drift"
    )


AMENDMENTS = {
    "symbol to file": ("touches: [{file: core/a.py, symbols: [f]}]", "touches: [core/a.py]", True),
    "exclusion dropped": ("touches: [core]\nexcludes: [cli]", "touches: [core]", True),
    "scope dropped": ("touches: [core]", "title: Anything", True),
    "breaking change added": (
        "touches: [core]",
        "touches: [core]\nbreaking_changes: {removed_symbols: [g]}",
        True,
    ),
    "narrowed": (
        "touches: [core/**]",
        "touches: [core/a.py]\nexcludes: [cli]\nstatus: done",
        False,
    ),
}


@pytest.mark.parametrize(("old", "new", "is_wider"), AMENDMENTS.values(), ids=AMENDMENTS)
def test_spec_amended(repo, old, new, is_wider):
    report = repo.audit(
        CODE | {SPEC: spec(old)}, {SPEC: spec(new), "core/a.py": ("return x", "return 1")}
    )
    assert blocking(report) == [("spec-amended", SPEC)] * is_wider


def test_under_approval_a_widened_spec_grants_what_it_did_before(repo):
    base = CODE | {SPEC: spec("touches: [core]"), "gate.toml": "require_approved_spec = true"}
    head = {
        SPEC: spec("touches: [core, cli]"),
        "core/a.py": ("return x", "return 1"),
        "cli/b.py": ("f(1)", "f(2)"),
    }
    assert blocking(repo.audit(base, head, "ci")) == [
        ("file-out-of-scope", "cli/b.py"),
        ("spec-amended", SPEC),
    ]


@pytest.mark.parametrize(("count", "is_broad"), [(200, False), (201, True)])
def test_broad_scope(repo, count, is_broad):
    report = repo.audit(
        {f"many/{n}.txt": "" for n in range(count)},
        {SPEC: spec("touches: [many/**]"), "many/0.txt": "x"},
    )
    assert blocking(report) == [("broad-scope", SPEC)] * is_broad


def test_a_required_spec_is_satisfied_by_one_that_declares_the_file(repo):
    head = {"core/a.py": ("return x", "return 1"), SPEC: spec("touches: [core/a.py]")}
    assert (
        repo.audit(CODE | {"gate.toml": 'require_spec = ["core/**"]'}, head, "ci")["findings"] == []
    )


@pytest.mark.parametrize(("limit", "is_over"), [(1, True), (2, False)])
def test_blast_radius_cap_counts_unchanged_users_but_not_tests(repo, limit, is_over):
    user = "from core.a import f\ndef h():\n    f(1)"
    base = CODE | {
        "gate.toml": f"max_blast_radius = {limit}",
        "c.py": user,
        "tests/test_c.py": user,
    }
    report = repo.audit(base, {"core/a.py": ("return x", "return 1")})
    assert blocking(report) == [("radius-exceeded", "core/a.py")] * is_over


def test_a_changed_signature_names_the_owners_that_it_reaches(repo):
    base = CODE | {
        ".github/CODEOWNERS": "* @all\n/cli/ @cli-team a@example.com # why\ndocs/* @docs\n"
    }
    finding = only(repo.audit(base, {"core/a.py": ("f(x)", "f(x, y=1)")}), "owners-affected")
    assert finding["severity"] == "note"
    assert finding["related"] == [
        {"path": "cli/b.py", "line": 3, "message": "owned by @cli-team a@example.com"}
    ]


def test_excluded_code_is_not_judged_but_its_removal_is_seen(repo):
    base = {"gate.toml": 'exclude = ["v*.py"]', "v1.py": "x = 1", "v2.py": "", "a.py": "import v2"}
    report = repo.audit(base, {"v2.py": None, "b.py": "from v1 import anything"})
    assert [(f["rule"], f["path"]) for f in report["findings"]] == [("dangling-reference", "a.py")]
