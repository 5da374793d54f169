"""Changes far larger than real ones. Work that grew by the square would not end within the cap."""

import subprocess

import pytest

from tests.harness.faults import MIB, Capped
from tests.harness.repo import ENVIRONMENT, SPEC, blocking, only, posix_only, spec

pytestmark = [posix_only, pytest.mark.thorough]


def audited(repo, base, head):
    """`git fast-import` spares writing thousands of files."""
    stream = []
    for files in (base, head):
        stream.append("commit refs/heads/main\ncommitter Test <test@example.com> 0 +0000\ndata 0\n")
        stream += (
            f"D {path}\n" if text is None else f"M 644 inline {path}\ndata {len(text)}\n{text}\n"
            for path, text in files.items()
        )
    command, feed = ["git", "fast-import", "--quiet"], "".join(stream).encode()
    subprocess.run(command, cwd=repo.path, env=ENVIRONMENT, input=feed, check=True)
    capped = Capped(repo.path, memory=1024 * MIB)
    return capped.report("check", "--since", "HEAD^", "--head", "HEAD")


def test_ten_thousand_files_change(repo):
    def files(folder, count, text, ending="py"):
        return {f"{folder}/p{n % 50}/m{n}.{ending}": text and text.format(n) for n in range(count)}

    base = files("edited", 2000, "x{} = 1") | files("old", 2000, "y{} = 1")
    base |= files("gone", 2000, "_z{} = 1") | {"user.py": "from gone.p7.m7 import _z7"}
    head = files("edited", 2000, "x{} = 2") | files("new", 2000, "y{} = 1")
    head |= files("old", 2000, None) | files("gone", 2000, None)
    head |= files("added", 2000, "let v{}", "ts") | files("docs", 2000, "Page {}", "md")
    scope = spec("touches: [edited/, old/, gone/]\ncreates: [new/, added/, docs/]")
    report = audited(repo, base, head | {SPEC: scope, "stray.txt": "x"})
    assert blocking(report) == [
        ("broad-scope", SPEC),
        ("dangling-reference", "user.py"),
        ("file-out-of-scope", "stray.txt"),
    ]
    kinds = {(change["path"].split("/")[0], change["change"]) for change in report["changes"]}
    assert kinds >= {("edited", "body"), ("new", "moved"), ("gone", "removed"), ("added", "added")}
    assert len({change["path"] for change in report["changes"]}) == 10_002


def test_a_chain_of_five_thousand_imports(repo):
    chain = {f"m{n}.py": f"import m{n + 1}" for n in range(5000)}
    base = chain | {"m5000.py": "import top", "top.py": ""}
    finding = only(audited(repo, base, {"top.py": "import m0"}), "new-cycle")
    assert (finding["path"], len(finding["related"])) == ("top.py", 5002)


def test_a_name_that_is_handed_on_a_thousand_times(repo):
    chain = {f"m{n}.py": f"from m{n + 1} import f" for n in range(1000)}
    base = chain | {"m1000.py": "def f(): ...", "main.py": "from m0 import f\nf()"}
    report = audited(repo, base, {"m1000.py": "def f(a): ..."})
    assert blocking(report) == [("broken-call", "main.py")]


def test_a_cycle_of_two_thousand_files(repo):
    chain = {f"m{n}.ts": f"import './m{n + 1}'" for n in range(1999)} | {"m1999.ts": ""}
    finding = only(audited(repo, chain, {"m1999.ts": "import './m0'"}), "new-cycle")
    assert (finding["path"], len(finding["related"])) == ("m1999.ts", 2000)


@pytest.mark.parametrize("path", ["a.py", "a.js"])
def test_a_line_of_five_mebibytes(repo, path):
    start = "from b import f; x = '" if path == "a.py" else "import { f } from './b'; x = '"
    line = start + "a" * (5 * MIB - len(start) - 1) + "'"
    report = audited(repo, {"b.py": "", "b.js": "export {}", path: "x = ''"}, {path: line})
    assert blocking(report) == [("dangling-reference", path)]


def test_two_thousand_symbols_of_one_file_are_renamed(repo):
    def side(name):
        return {"a.py": "".join(f"{name}{n} = {n % 2 * n}\n" for n in range(2000))}

    changes = audited(repo, side("old"), side("new"))["changes"]
    renames = {(change["previous"], change["symbol"]) for change in changes}
    assert renames == {(f"a.py::old{n}", f"new{n}") for n in range(2000)}
