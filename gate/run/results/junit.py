"""JUnit XML."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from junitparser import Error, Failure, TestCase

from gate.run.results import files
from gate.run.results.cases import Case, Status
from gate.support.errors import GateError
from gate.support.text import listed

_ROOTS = ("testsuites", "testsuite")
# GoogleTest and CTest may say so only in an attribute.
_NOT_RUN = {"notrun", "disabled", "skipped", "suppressed"}


def read_all(paths: Sequence[str]) -> list[Case]:
    """One shard may have had no test, but not all of them."""
    cases = [case for path in paths for case in read(path)]
    if not cases:
        raise GateError(f"no test's result is in {listed(paths, 'or', 3)}; did any test run?")
    return cases


def read(path: str) -> list[Case]:
    text = files.text_of(path)
    if not text.startswith("<"):
        raise GateError(f"{path} is not XML; have the test runner write JUnit XML")
    root = files.xml_of(text, path)
    if root.tag not in _ROOTS:
        kind = root.tag.rpartition("}")[2][:80]
        raise GateError(
            f"{path} holds `<{kind}>`, so it is not JUnit XML; have the runner write that"
        )
    return list(_cases(root, path))


def _cases(root: Element, path: str) -> Iterator[Case]:
    # The library's own walk drops the cases directly under the root, and which suite holds each.
    suites = (element for element in root.iter() if element.tag in _ROOTS)
    for number, suite in enumerate(suites):
        for element in suite.iterfind("testcase"):
            case = TestCase.fromelem(element)  # type: ignore[no-untyped-call]
            status, message = _ending(case)
            said = element.get("status"), element.get("result")
            is_left_out = status == "passed" and not _NOT_RUN.isdisjoint(said)
            yield Case(
                suite.get("name", ""),
                case.classname or "",
                case.name or "",
                "skipped" if is_left_out else status,
                message,
                element.get("file") or suite.get("file", ""),
                (path, number),
                any(child.tag.startswith("flaky") for child in element),
            )


def _ending(case: TestCase) -> tuple[Status, str]:
    """A test can both fail and have an error in its tear-down."""
    results = sorted(
        case.result, key=lambda r: (not isinstance(r, Failure), not isinstance(r, Error))
    )
    if not results:
        return "passed", ""
    first = results[0]
    message = "\n".join(filter(None, (first.message, first.text)))
    if isinstance(first, Failure):
        return "failed", message
    return "errored" if isinstance(first, Error) else "skipped", message
