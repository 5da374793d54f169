"""The tests' own tools: a wrong case fails, and a run in this process is like any other."""

import os

import pytest

from tests.harness import cases
from tests.harness.fill import fill

CASE = """\
# A comment stays.
- id: gone
  why: A name that is imported has gone.
  base: {a.py: "x = 1\\n", b.py: "\\nfrom a import x\\n"}
  head: {a.py: ""}
  findings: [[dangling-reference, b.py]]
  verdict: broken
"""


def test_a_case_passes_once_it_is_filled_in_and_only_while_it_is_right(repo, tmp_path):
    file = tmp_path / "cases.yaml"
    file.write_text(CASE)
    (unfilled,) = cases.read(file)
    assert fill(file) == [] and file.read_text().startswith("# A comment stays.")
    (case,) = cases.read(file)
    ((rule, path, line, message),) = case["findings"]
    assert line == 2
    cases.play(repo, case)
    wrong = [
        unfilled,
        case | {"findings": [[rule, path, 1, message]]},
        case | {"findings": [[rule, path, line, "something else"]]},
        case | {"findings": []},
        case | {"notes": [[rule, path, line, message]]},
        case | {"tolerated": [rule]},
        case | {"verdict": "held"},
        case | {"finding": []},
    ]
    for number, each in enumerate(wrong):
        with pytest.raises(AssertionError):
            cases.play(repo.create(tmp_path / str(number)), each)


def test_filling_in_leaves_a_disagreement_to_the_author(tmp_path):
    file, text = tmp_path / "cases.yaml", CASE.replace("b.py]]", "a.py]]")
    file.write_text(text)
    (problem,) = fill(file)
    assert problem.startswith("gone: ") and file.read_text() == text


@pytest.mark.parametrize("command", ["check", "check --since nope", "--wrong", "hook push --stdin"])
def test_a_run_in_this_process_is_like_one_in_its_own_and_leaves_nothing_behind(repo, command):
    repo.commit({"é.py": "x = 1\n", "src/b.py": "from é import x\n"})
    repo.write({"é.py": ""})
    options = {"cwd": "src", "env": {"NO_COLOR": "1"}, "stdin": "not a line of git's\n"}
    before = os.getcwd(), dict(os.environ)
    here, apart = (repo.gate(*command.split(), own_process=own, **options) for own in (False, True))
    assert vars(here) == vars(apart) and here.stdout + here.stderr
    assert (os.getcwd(), dict(os.environ)) == before
