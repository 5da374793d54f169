"""How many of a real run's results are matched to the right definition, or to a wrong one.

    python -m benchmarks.results CHECKOUT RUNNER [--packages NODE_MODULES]

It runs the project's tests in a throwaway clone. Where each result is defined is taken from the
runner: pytest, Vitest and Jest can say, in a form that the matcher is not shown. For the others,
a failure that names its own line is planted in every test, by a pattern and not by gate's parser.
"""

import argparse
import glob
import json
import os
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from benchmarks.checkout import cloned
from gate.audit.testing.suite import Suite
from gate.audit.workspace import Workspace
from gate.run.results import junit
from gate.run.results.cases import Case
from gate.run.results.matching import Matcher

Place = tuple[str, int]


class Runner(NamedTuple):
    family: str
    command: str
    results: str = "r.xml"
    files: str = ""  # where failures are planted
    opening: str = ""  # a test, up to the start of its body
    plant: str = ""


RUNNERS = {
    "pytest": Runner("python", "PYTHONPATH=src pytest -q -o junit_family=xunit1 --junitxml=r.xml"),
    "vitest": Runner(
        "typescript",
        "vitest run --includeTaskLocation --reporter=junit --reporter=json "
        "--outputFile.junit=r.xml --outputFile.json=r.json",
    ),
    "jest": Runner(
        "typescript",
        "jest -i --config '{}' --testMatch '**/*.test.js' --reporters=jest-junit --json "
        "--testLocationInResults --outputFile=r.json",
        "junit.xml",
    ),
    "gotestsum": Runner(
        "go",
        "gotestsum --junitfile r.xml -- -vet=off ./...",
        files="**/*_test.go",
        opening=r"(?m)^func Test\w*\((\w+) \*testing\.T\) \{",
        plant=r'defer \1.Error("MARK");',
    ),
    "nextest": Runner(
        "rust",
        "printf '[profile.default.junit]\\npath=\"r.xml\"' >n.toml; "
        "cargo nextest run --no-fail-fast --config-file n.toml",
        "target/nextest/default/r.xml",
        "**/*.rs",
        r"#\[test\]\s*(?:#\[.*\]\s*)*fn \w+\(\) \{",
        'if true { panic!("MARK"); }',
    ),
    "surefire": Runner(
        "java",
        "mvn -q -B -o test",
        "target/surefire-reports/TEST-*.xml",
        "src/test/**/*.java",
        r"@(?:Parameterized)?Test\b(?s:.*?)\bvoid \w+\([^{]*\{",
        'if (true) throw new AssertionError("MARK");',
    ),
}


def plant(root: Path, runner: Runner) -> None:
    for path in root.glob(runner.files):
        text = path.read_text("utf-8")

        def marked(found: re.Match[str], name: str = path.relative_to(root).as_posix()) -> str:
            line = found.string.count("\n", 0, found.end()) + 1
            return found[0] + found.expand(runner.plant).replace("MARK", f"AT {name}:{line} ")

        path.write_text(re.sub(runner.opening, marked, text), "utf-8")


def places(root: Path, name: str, cases: list[Case]) -> list[Place | None]:
    """For each case, a line within its definition."""
    if name == "pytest":
        rows = ElementTree.parse(root / "r.xml").iter("testcase")
        return [(row.attrib["file"], int(row.get("line", -1)) + 1) for row in rows]
    if name in ("vitest", "jest"):
        listed: dict[str, list[Place | None]] = {}
        for suite in json.loads((root / "r.json").read_text())["testResults"]:
            path = os.path.relpath(suite["name"], root)
            for test in suite["assertionResults"]:
                title = "".join("".join((*test["ancestorTitles"], test["title"])).split())
                place = test.get("location") and (path, test["location"]["line"])
                key = title.replace(">", "") + (path if name == "vitest" else "")
                listed.setdefault(key, []).append(place)
        keys = (
            re.sub(r"[\s>]", "", c.name) + (c.classname if name == "vitest" else "") for c in cases
        )
        return [listed[key].pop(0) if listed.get(key) else None for key in keys]
    marks = ((case, re.search(r"AT (\S+):(\d+) ", case.message)) for case in cases)
    known = {(c.classname, c.name): (found[1], int(found[2])) for c, found in marks if found}
    own = (case.name.partition("/")[0] if name == "gotestsum" else case.name for case in cases)
    return [known.get((case.classname, test)) for case, test in zip(cases, own, strict=True)]


def measure(root: Path, name: str) -> Counter[str]:
    runner, totals = RUNNERS[name], Counter[str]()
    cases = junit.read_all(sorted(glob.glob(str(root / runner.results))))
    truth = places(root, name, cases)
    cases = [case._replace(file="") for case in cases]
    with Workspace(root, cached=False) as workspace:
        graph = workspace.graph(workspace.repository.working_tree())
        matcher = Matcher(Suite(graph), cases)
        for case, place in zip(cases, truth, strict=True):
            found = [m.tests[0] for m in matcher.matches(case, runner.family) if len(m.tests) == 1]
            verdict = "unmatched" if not found else "wrong" if place else "matched, place unknown"
            for path, test in found:
                text = graph.text(path)
                for symbol in graph.facts(path).named[test]:
                    first, last = (
                        text.count(b"\n", 0, at) + 1 for at in (symbol.start, symbol.end)
                    )
                    if place and place[0] == path and first <= place[1] <= last:
                        verdict = "right"
            totals[verdict] += 1
            if verdict in ("wrong", "unmatched"):
                print(f"{verdict}: {case.classname} | {case.name[:120]} | {place} | {found}")
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("runner", choices=RUNNERS)
    parser.add_argument("--packages", help="a node_modules folder to link into the clone")
    options = parser.parse_args()
    runner = RUNNERS[options.runner]
    with cloned(options.checkout) as clone:
        root = Path(clone.folder).resolve()
        if options.packages:
            (root / "node_modules").symlink_to(os.path.abspath(options.packages))
        if runner.files:
            plant(root, runner)
        done = subprocess.run(runner.command, shell=True, cwd=root, capture_output=True)
        if not glob.glob(str(root / runner.results)):
            raise SystemExit((done.stdout + done.stderr)[-3000:].decode(errors="replace"))
        print(options.runner, dict(measure(root, options.runner)))


if __name__ == "__main__":
    main()
