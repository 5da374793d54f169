"""The results of runners that write no JUnit XML unaided: `go test`, `cargo test` and Jest."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator

from gate.run.results.cases import Case, Status

_GO: dict[str, Status] = {"pass": "passed", "fail": "failed", "skip": "skipped"}
_LIBTEST: dict[str, Status] = {"ok": "passed", "FAILED": "failed", "ignored": "skipped"}
_JEST: dict[str, Status] = {"passed": "passed", "failed": "failed"}


def go(output: str) -> Iterator[Case]:
    """`go test -json`. The compiler's words stand among its events."""
    said: dict[tuple[str, str], str] = defaultdict(str)
    for line in output.split("\n"):
        try:
            event = json.loads(line)
            key, action = (event["Package"], event["Test"]), event["Action"]
        except (ValueError, KeyError, TypeError):
            continue
        said[key] += event.get("Output", "")
        if action in _GO:
            yield Case(key[0], key[0], key[1], _GO[action], said[key])


def go_text(output: str) -> str:
    """What `go test` would have printed without `-json`."""
    lines = []
    for line in output.split("\n"):
        try:
            lines.append(json.loads(line).get("Output", ""))
        except (ValueError, AttributeError):
            lines.append(f"{line}\n")
    return "".join(lines)


def libtest(output: str, binary: str) -> Iterator[Case]:
    # What a failed test printed comes after the results, and may look like one.
    results = output.partition("\nfailures:\n")[0]
    said = dict(re.findall(r"(?ms)^---- (\S+) stdout ----\n(.*?)(?=^---- |^failures:|\Z)", output))
    row = r"(?m)^test (\S+)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b"
    for name, word in re.findall(row, results):
        yield Case(binary, binary, name, _LIBTEST[word], said.get(name, ""))


def jest(text: str) -> Iterator[Case]:
    """`jest --json`, named as Vitest would name the same tests."""
    for number, suite in enumerate(json.loads(text)["testResults"]):
        file, batch = suite["name"], ("", number)
        if not suite["assertionResults"] and suite["status"] == "failed":
            yield Case(file, file, file, "failed", suite["message"], batch=batch)
        for test in suite["assertionResults"]:
            name = " > ".join((*test["ancestorTitles"], test["title"]))
            status, message = _JEST.get(test["status"], "skipped"), test["failureMessages"] or ()
            yield Case(file, file, name, status, "\n".join(message), batch=batch)
