"""Globs mean what they do in a `.gitignore`, which real git is asked about."""

import random

import pytest

from gate.support import paths
from tests.harness.repo import SPEC, blocking, spec

PIECES = ["*", "*", "*", "a", "b", "ab", "?", "a[ab]", "b[!a]", "/", "/", "/**/", ".", "\\*", "("]
KNOWN = ["a/*", "a/*/", "*/", "/*", "/a*", "a*/", "a/**", "a/**/", "**/", "**/a", "*/**", "a/**/b"]


def test_a_glob_means_what_it_does_to_git(repo):
    chance = random.Random(0)
    drawn = ("".join(chance.choices(PIECES, k=chance.randint(1, 5))) for _ in range(600))
    # Git reads `a**/b` by an accident of its own, and no path has an empty name.
    odd = ("//", "***", "a**", "b**", ".**", "(**")
    globs = [g for g in [*KNOWN, *drawn] if paths.has_wildcard(g) and not any(o in g for o in odd)]
    folders = ["", "a/", "b/", "ab/", "a/b/", "b/a/", "a/a/b/"]
    files = [folder + name for folder in folders for name in ("aa", "ba", "bb", "a.b", "a(", "c")]
    repo.write({f"{number}/.gitignore": f"{glob}\n".encode() for number, glob in enumerate(globs)})
    asked = {f"{n}/{file}": (glob, file) for n, glob in enumerate(globs) for file in files}
    ignored = set(repo.git("check-ignore", "--stdin", stdin="\n".join(asked)).split("\n"))
    assert len(ignored) > 1000
    differing = [pair for path, pair in asked.items() if paths.matches(*pair) != (path in ignored)]
    assert differing == []


@pytest.mark.parametrize(
    ("glob", "path", "is_covered"),
    [
        ("src/*", "src/deep/b.txt", True),
        ("src/*/", "src/deep/b.txt", True),
        ("src/*/", "src/a.txt", False),
        ("src\\*\\", "src/a.txt", False),
        ("/*.txt", "c.txt", True),
        ("/*.txt", "src/a.txt", False),
        ("./*.txt", "src/a.txt", False),
        ("*.txt", "src/a.txt", True),
    ],
)
def test_a_spec_keeps_the_slashes_of_a_glob(repo, glob, path, is_covered):
    files = dict.fromkeys(("src/a.txt", "src/deep/b.txt", "c.txt"), "1")
    task = spec(f"touches: [src, c.txt]\nexcludes: ['{glob}']")
    repo.load(("main", files), ("work", {path: "2", SPEC: task}))
    report = repo.report("check", "--since", "main", "--head", "HEAD")
    assert blocking(report) == [("excluded-path", path)] * is_covered


@pytest.mark.parametrize("is_submodule", [True, False])
@pytest.mark.parametrize("glob", ["vendor/lib/**", "vendor/lib/*", "vendor/*/", "**/lib/**"])
def test_a_submodule_is_a_folder_and_a_file_is_not(repo, glob, is_submodule):
    first = repo.commit({"gate.toml": f'require_spec = ["{glob}"]', "a.txt": "1"}) or repo.id()
    mode, target = ("160000", first) if is_submodule else ("100644", repo.id("HEAD:a.txt"))
    repo.git("update-index", "--add", "--cacheinfo", f"{mode},{target},vendor/lib")
    findings = blocking(repo.report("check", "--staged"))
    assert (("spec-required", "vendor/lib") in findings) == is_submodule
    repo.write({SPEC: spec(f"touches: [a.txt]\ncreates: [vendor]\nexcludes: ['{glob}']")})
    repo.git("add", SPEC)
    findings = blocking(repo.report("check", "--staged"))
    assert (("excluded-path", "vendor/lib") in findings) == is_submodule
