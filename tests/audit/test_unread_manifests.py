"""A manifest that cannot be read makes an audit incomplete, and no error rests on it."""

import pytest

from tests.harness.repo import blocking, only

ALIASES = '{"compilerOptions": {"baseUrl": ".", "paths": {"@app/*": ["src/*"]}}}'
BROKEN = ALIASES.replace(",", "")
WEB = {"src/a.ts": "export function f() {}\n", "use/b.ts": 'import {f} from "@app/a";\nf();\n'}
RENAME = {"src/a.ts": "export function h() {}\n"}
SOURCES = {
    "ts": "export const x = 1;\n",
    "py": "X = 1\n",
    "go": "package a\n\nconst X = 1\n",
    "rs": "pub const X: u8 = 1;\n",
    "php": "<?php\nconst X = 1;\n",
    "cs": "class A { int x = 1; }\n",
    "java": "class A { int x = 1; }\n",
    "c": "int x = 1;\n",
}
PROJECT = '<Project Sdk="Microsoft.NET.Sdk"></Project>'
MODULE = "module a\n\ngo 1.22\n\nrequire (\n\tb.io/c v1.0.0 // indirect\n)\nreplace b.io/c => ./c\n"
POM = '<?xml version="1.0" encoding="UTF-8"?>\n<project><name>S&oslash;ren</name></project>'
# A language, a manifest, a sound text, a broken one, and the files that lead to it.
MANIFESTS = [
    ("ts", "tsconfig.json", '// Ours\n{"include": ["**/*",], /* a */}', BROKEN, {}),
    ("ts", "jsconfig.json", "// Nothing yet\n", "[]", {}),
    ("ts", "etc/base.json", ALIASES, BROKEN, {"tsconfig.json": '{"extends": "./etc/base"}'}),
    ("ts", "app.json", "{}", "{", {"tsconfig.json": '{"references": [{"path": "./app.json"}]}'}),
    ("ts", "package.json", '{"name": "a"}', '<<<<<<< HEAD\n{"name": "a"}', {}),
    ("ts", "lerna.json", "{}", "{", {}),
    ("ts", "pnpm-workspace.yaml", "packages:\n  - '*'\n", "packages: [a\n", {}),
    ("py", "pyproject.toml", '[project]\nname = "a"\n', "[project\n", {}),
    ("py", "setup.cfg", "[options]\npackage_dir =\n  =src\n", "package_dir = src\n", {}),
    ("py", "tox.ini", "says nothing of imports\n", "[pytest]\npythonpath\n", {}),
    ("go", "go.mod", MODULE, MODULE.replace("module", "modul"), {}),
    ("go", "go.mod", "", MODULE.replace(")", ""), {}),
    ("go", "go.work", "go 1.22\nuse .\n", "use (\n.\n=======\n)\n", {"go.mod": MODULE}),
    ("rs", "Cargo.toml", '[package]\nname = "a"\n', "[package]\nname = a\n", {}),
    ("php", "composer.json", '{"name": "a/b"}', '{"name": "a/b",}', {}),
    ("cs", "A.csproj", PROJECT, "<Project>", {}),
    ("cs", "Directory.Build.props", "<Project/>", "<Project><A></Project>", {"A.csproj": PROJECT}),
    ("java", "pom.xml", POM, "<project>", {}),
    ("c", "build/compile_commands.json", "[]", "[{", {}),
]


def audit(repo, base, head):
    repo.load(("main", base), ("work", head))
    return again(repo)


def again(repo):
    return repo.report("check", "--since", "main", "--head", "HEAD")


@pytest.mark.parametrize("row", MANIFESTS, ids=[row[1] for row in MANIFESTS])
def test_only_a_broken_manifest_that_governs_the_change_is_reported(repo, row):
    """Of three projects, one is broken, one is sound, and one is broken and left alone."""
    ending, name, sound, broken, others = row
    base, head = {}, {}
    for folder, text in (("bad", broken), ("good", sound), ("tests/fixtures/idle", broken)):
        files = others | {name: text, f"src/a.{ending}": SOURCES[ending]}
        base |= {f"{folder}/{path}": content for path, content in files.items()}
    for folder in ("bad", "good"):
        head[f"{folder}/src/a.{ending}"] = SOURCES[ending].replace("1", "2")
    assert blocking(audit(repo, base, head)) == [("incomplete", f"bad/{name}")]


def test_a_rename_behind_an_unread_alias_does_not_hold(repo):
    report = audit(repo, WEB | {"tsconfig.json": f"// Ours\n/* a\n*/\n{BROKEN}"}, RENAME)
    assert only(report, "incomplete")["message"].endswith("not valid JSON: see line 4")
    assert again(repo) == report


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sound_tsconfig_is_read_however_it_was_saved(repo, encoding):
    text = f"// Café\r\n{ALIASES[:-1]},}}\r\n".encode(encoding)
    report = repo.audit(WEB | {"tsconfig.json": text}, RENAME)
    assert blocking(report) == [("dangling-reference", "use/b.ts")]


@pytest.mark.parametrize(
    ("head", "is_reported"), [(RENAME, True), ({"src/a.ts": "export function f() { 1 }\n"}, False)]
)
def test_a_broken_manifest_of_a_possible_user_matters(repo, head, is_reported):
    report = audit(repo, WEB | {"use/tsconfig.json": BROKEN}, head)
    assert blocking(report) == [("incomplete", "use/tsconfig.json")] * is_reported


def test_a_broken_manifest_of_an_imported_package_matters(repo):
    base = {"package.json": '{"workspaces": ["*"]}', "lib/package.json": "{", "lib/index.ts": ""}
    report = audit(repo, base, {"app/a.ts": 'import {f} from "@our/lib";\nf();\n'})
    assert blocking(report) == [("incomplete", "lib/package.json")]


def test_no_error_rests_on_a_manifest_that_the_change_breaks(repo):
    report = audit(repo, WEB | {"tsconfig.json": ALIASES}, {"tsconfig.json": BROKEN})
    assert blocking(report) == [("incomplete", "tsconfig.json")]
    assert "tsconfig.json could not be read" in only(report, "dangling-reference")["message"]


def test_breaking_a_manifest_excuses_no_other_fault(repo):
    base = {"shop/tax.py": "def rate():\n    pass\n", "web/a.py": "from shop.tax import rate\n"}
    head = {"shop/tax.py": "", "shop/b.py": "from .tax import other\n", "pyproject.toml": "["}
    assert blocking(audit(repo, base, head)) == [
        ("dangling-reference", "shop/b.py"),
        ("dangling-reference", "web/a.py"),
        ("incomplete", "pyproject.toml"),
    ]


def test_a_repair_is_not_blamed_for_the_imports_that_it_reveals(repo):
    base = {
        "src/a.ts": 'import {g} from "@app/b";\nexport const f = g;\n',
        "src/b.ts": 'import {f} from "@app/a";\nexport const g = f;\n',
        "tsconfig.json": BROKEN,
        "gate.toml": 'layers = ["src/a.ts", "src/b.ts"]',
    }
    assert blocking(audit(repo, base, {"tsconfig.json": ALIASES})) == []


def test_a_repair_does_not_hide_work_beside_it(repo):
    report = audit(repo, WEB | {"tsconfig.json": BROKEN}, RENAME | {"tsconfig.json": ALIASES})
    assert "the base's copy" in only(report, "incomplete")["message"]


@pytest.mark.parametrize(
    ("extended", "is_missed"),
    [("./base.json", True), ("./.nuxt/tsconfig.json", False), ("./made/a", False), ("@a/b", False)],
)
def test_a_missing_base_config_matters_unless_it_is_made_or_installed(repo, extended, is_missed):
    base = WEB | {"tsconfig.json": f'{{"extends": "{extended}"}}', ".gitignore": "made/\n"}
    assert blocking(audit(repo, base, RENAME)) == [("incomplete", "base.json")] * is_missed


def test_other_changes_and_excluded_manifests_hold(repo):
    base = WEB | {"tsconfig.json": BROKEN, "pyproject.toml": "[", "a.py": "X = 1\n"}
    base["gate.toml"] = 'exclude = ["pyproject.toml"]'
    head = {"a.py": "X = 2\n", "README.md": "Hello", "data/package.json": "{", "data/b.json": "{"}
    assert audit(repo, base, head)["findings"] == []
