"""The cache keeps within its limit, and knows when its facts are another version's."""

import json
import os
import random
import shutil
import sys

from tests.harness.repo import ROOT, blocking

LIMIT = {"GATE_CACHE_MB": "1"}


def sizes(folder):
    return {file.name: file.stat().st_size for file in folder.iterdir()}


def test_the_oldest_facts_go_and_the_report_stays(repo):
    noise = random.Random(1)
    repo.branch(
        {f"m{n}.py": f"def f{n}(): ...\n# {noise.randbytes(30_000).hex()}" for n in range(30)}
        | {"user.py": "from m0 import f0"},
        {"m0.py": ""},
    )
    folder = repo.path / ".git/gate/cache"
    expected = repo.report("check", "--since", "main")
    assert sum(sizes(folder).values()) > 1_500_000
    for _ in range(2):  # the second run needs what the first let go
        assert repo.report("check", "--since", "main", env=LIMIT) == expected
        assert 500_000 < sum(sizes(folder).values()) <= 1_000_000


def test_searching_text_finds_what_the_lists_of_words_do(repo):
    """The first run searches the text, the second lists the words, and the third reads them."""
    others = {f"m{n}.py": f"def other{n}(): ..." for n in range(150)}
    users = {"a.py": "from tax import rate", "b.py": "import tax\ntax.rate()".encode("utf-16")}
    repo.branch(others | users | {"tax.py": "def rate(): ..."}, {"tax.py": "x = 1"})
    folder, reports, listed = repo.path / ".git/gate/cache", [], []
    for _ in range(3):
        reports.append(repo.report("check", "--since", "main"))
        listed.append(b" other149 " in b"".join(file.read_bytes() for file in folder.iterdir()))
    assert blocking(reports[0]) == [("dangling-reference", path) for path in users]
    assert reports[0] == reports[1] == reports[2] and listed == [False, True, True]


def test_only_gates_own_files_are_pruned(repo, tmp_path):
    folder = tmp_path / "cache"
    folder.mkdir()
    going = {"facts-1.sqlite3": 1, "facts-1.sqlite3-journal": 1, "history-1.sqlite3": 1}
    going["scip-1.sqlite3"] = 1_200_000
    staying = {"history-2.sqlite3": 200_000, "backup-1.sqlite3": 2_000_000, "facts-1.txt": 1}
    for name, size in (going | staying).items():
        (folder / name).write_bytes(bytes(size))
    repo.commit({"a.py": "x = 1"})
    assert repo.gate("index", env=LIMIT | {"GATE_CACHE_DIR": str(folder)}).returncode == 0
    assert sizes(folder).keys() == {*staying, "facts-2.sqlite3"}


def test_a_limit_that_is_no_number_is_refused(repo):
    assert "GATE_CACHE_MB is `1GB`" in repo.refusal("check", env={"GATE_CACHE_MB": "1GB"})


def test_a_changed_extractor_parses_again_the_languages_that_use_it(repo, tmp_path):
    copy = tmp_path / "release"
    shutil.copytree(ROOT / "gate", copy / "gate")
    repo.commit({"a.py": "x = 1", "a.ts": "let x", "a.vue": "<script>let y</script>"})

    def parsed_after_editing(name):
        with open(copy / "gate" / name, "a") as file:
            file.write("\n")
        argv = (sys.executable, "-m", "gate", "index", "--format", "json")
        return json.loads(repo.run(*argv, env={"PYTHONPATH": os.fspath(copy)}).stdout)["parsed"]

    expected = {
        "model.py": 3,  # the first run
        "languages/typescript/resolve/resolver.py": 0,
        "languages/components/reader.py": 1,
        "languages/typescript/common.scm": 2,
        "syntax/scopes.py": 3,
    }
    assert {name: parsed_after_editing(name) for name in expected} == expected
