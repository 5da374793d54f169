"""Past each limit in docs/limits.md comes a finding or a refusal, within a cap on memory."""

import base64
import json
import sys

import pytest

from tests.harness.bundles import failures, verified
from tests.harness.faults import MIB, Capped
from tests.harness.repo import SPEC, blocking, only, spec

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.measured,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS"),
]

CODE = {"a.py": "def f(): ...\n"}
GOOD = spec("touches: [a.py]")
LONG_KEY = "a." * 200_000 + "a = 1"


@pytest.fixture
def repo(repo):
    return Capped(repo.path, memory=1024 * MIB)


def test_source_files(repo):
    indents = "".join(" " * n + "if a:\n" for n in range(1500))
    files = {
        "large.py": ("#" * (5 * MIB + 1), "it is over 5 MiB"),
        "minified.js": ("f(1,2);" * (5 * MIB // 7), "it has over 1,000,000 words and marks"),
        "modules.rs": ("mod a {" * 3000 + "}" * 3000, "its braces are nested too deeply"),
        "indented.py": (indents + " " * 1500 + "x = 'a'", "it is indented too deeply"),
        "deep.py": ("x = " + "(" * 30_000 + ")" * 30_000, "it is nested too deeply"),
        "unclosed.py": ("x = " + "(" * 100_000, "it has too long a run of punctuation"),
    }
    head = {path: text.encode() for path, (text, _) in files.items()}
    report = repo.audit(CODE, head | {"b.py": "from a import g"})
    assert blocking(report) == [
        ("dangling-reference", "b.py"),
        *(("incomplete", path) for path in sorted(files)),
    ]
    reasons = {f["path"]: f["message"] for f in report["findings"] if f["rule"] == "incomplete"}
    assert reasons == {p: f"the file was not analysed: {why}" for p, (_, why) in files.items()}


def aliases(scalar):
    lists = (f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 10)}]" for n in range(4))
    return spec("\n".join([f"title: &l0 {scalar}", *lists]))


SPECS = {
    "size": (GOOD + "More.\n" * 200_000, "it is over 1 MiB"),
    "nesting": (spec("touches: " + "[" * 500_000), "nested too deeply"),
    "values": (spec("touches: [" + "a," * 400_000 + "]"), "too large"),
    "aliases of long text": (aliases("a" * 200_000), "too large"),
    "an alias of itself": (spec("touches: &a [*a]"), "too large"),
    "a long glob": (spec(f"touches: [{'a*' * 3000}]"), "over 4,096 characters"),
    "double stars": (spec(f"touches: [{'a/**/' * 9}b]"), "`**` over 8 times"),
}


@pytest.mark.parametrize(("text", "words"), SPECS.values(), ids=SPECS)
def test_specs(repo, text, words):
    repo.commit(CODE | {SPEC: text.encode()})
    finding = only(repo.report("verify-spec", SPEC), "invalid-spec")
    assert words in f"{finding['message']} {finding['hint']}"


def test_a_huge_document_of_another_tools_spec_is_not_passed_over(repo):
    repo.commit({"specs/001-a/spec.md": "Edit `a.py`.", "specs/001-a/tasks.md": b"x" * 6 * MIB})
    assert "tasks.md is a link, or over 5 MiB" in repo.refusal("verify-spec", "specs/001-a")


def test_a_spec_of_marks_that_never_close(repo):
    text = GOOD + "\n\n".join(["<a" * 150_000, "{{" * 150_000, "?\n" * 20_000])
    repo.commit(CODE | {SPEC: text.encode()})
    assert repo.report("verify-spec", SPEC)["verdict"] == "held"


@pytest.mark.parametrize("size", [MIB, 5 * MIB])
def test_an_executor_report(repo, size):
    text = b"---\nstatus: complete\n---\n" + b"x" * size
    head = {"a.py": "def f(): return 1", SPEC: GOOD, SPEC.replace("spec", "executor-report"): text}
    assert "over 1 MiB" in only(repo.audit(CODE, head, "ci"), "false-claim")["message"]


TOML = {
    "size": ("# more\n" * 200_000, "it is over 1 MiB"),
    "nesting": ("a = " + "[" * 100_000, "it is nested too deeply"),
    "a dotted key": (LONG_KEY, "a key has over 100 parts"),
    "a dotted key in a table": ("a = {'b' . " + LONG_KEY + "}", "a key has over 100 parts"),
}


@pytest.mark.parametrize(("text", "words"), TOML.values(), ids=TOML)
def test_configs_and_trust_files(repo, text, words):
    repo.commit({"gate.toml": text.encode(), "b.json": "{}"})
    assert words in repo.refusal("check")
    assert words in repo.refusal("evidence", "verify", "b.json", "--trust", "gate.toml")


def test_a_file_with_no_end(repo):
    repo.write({"b.json": "{}"})
    assert "over 1 MiB" in repo.refusal("evidence", "verify", "b.json", "--trust", "/dev/zero")
    assert "over 128 MiB" in repo.refusal("evidence", "show", "/dev/zero")


def sealed(payload):
    envelope = {"payloadType": "application/vnd.in-toto+json", "signatures": []}
    return json.dumps(envelope | {"payload": base64.b64encode(payload).decode()}).encode()


BUNDLES = {
    "values": (lambda: b"[" + b"[]," * 10 * MIB, "the bundle holds over 100,000 values"),
    "nesting": (lambda: b"[" * 50_000 + b"]" * 50_000, "the bundle is nested too deeply"),
    "a level too many": (lambda: b"[" * 101 + b"]" * 101, "the bundle is nested too deeply"),
    "the payload's values": (
        lambda: sealed(b"[" + b"[]," * 3 * MIB),
        "the payload holds over 5,000,000 values",
    ),
    "the payload's nesting": (lambda: sealed(b"[" * MIB), "the payload is nested too deeply"),
}


@pytest.mark.parametrize(("make", "words"), BUNDLES.values(), ids=BUNDLES)
def test_bundles(repo, make, words):
    repo.write({"b.json": make()})
    assert failures(verified(repo, "b.json", "--integrity-only")) == {"integrity": words}


def test_manifests_count_as_unreadable(repo):
    merges = (f"m{n + 1}: &m{n + 1} {{<<: [{', '.join([f'*m{n}'] * 9)}]}}" for n in range(12))
    manifests = {
        "Cargo.toml": LONG_KEY,
        "pyproject.toml": LONG_KEY,
        "tsconfig.json": "{a: [" + "1," * 400_000 + "]}",
        "package.json": "[" * MIB,
        "pnpm-workspace.yaml": "- " * 100_000,
        "web/pnpm-workspace.yaml": "\n".join(["m0: &m0 {a: 1}", *merges]),
        "web/package.json": "{}",
        "composer.json": "[" * MIB,
        "compile_commands.json": "[" * MIB,
        "pom.xml": "<a>" * 100_000 + "</a>" * 100_000,
        "App.csproj": "<Project>" + "<a>" * 100_000 + "</a>" * 100_000 + "</Project>",
    }
    sources = {
        "src/lib.rs": "use other::name;",
        "b.py": "import other\nfrom a import g",
        "web/a.ts": "import 'other'",
        "a.php": "<?php new Other\\Name();",
        "a.c": '#include "other.h"',
        "A.java": "import other.Name;\nclass A { Name name; }",
        "A.cs": "using Other;\nclass A { Name name; }",
    }
    files = {path: text.encode() for path, text in (manifests | sources).items()}
    read = {"web/pnpm-workspace.yaml", "web/package.json", "App.csproj"}
    unread = [("incomplete", path) for path in sorted(manifests.keys() - read)]
    assert blocking(repo.audit(CODE, files)) == [("dangling-reference", "b.py"), *unread]


def test_a_glob_of_many_stars(repo):
    broken = "from a import g"
    names = {"a" * 80 + ".py": broken, "a" * 80 + "b.py": broken}
    report = repo.audit(CODE | {"gate.toml": f'exclude = ["{"*a" * 30}b.py"]'}, names)
    assert blocking(report) == [("dangling-reference", "a" * 80 + ".py")]
