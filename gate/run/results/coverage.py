"""Coverage files: LCOV, Cobertura, JaCoCo and Go's profiles."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from gate.run.results import files
from gate.support.errors import GateError

_FORMATS = "give LCOV, Cobertura XML, JaCoCo XML or a Go profile"
_BLOCK = re.compile(r"(.+):(\d{1,9})\.\d+,(\d{1,9})\.\d+ (\d+) (\d+)")
_LCOV_LINE = re.compile(r"DA:(\d{1,9}),(-?[\d.eE+]+)(?:,.*)?")


class Span(NamedTuple):
    """Some lines that can run, and whether they did."""

    first: int
    last: int
    has_run: bool


class Measured(NamedTuple):
    """What a coverage file says of one source file."""

    names: tuple[str, ...]  # the paths that it may have, as the tool wrote them
    spans: list[Span]
    is_import_path: bool = False


def read(path: str) -> list[Measured]:
    text = files.text_of(path)
    try:
        found = list(_read(text, path))
    except (KeyError, ValueError) as error:
        raise GateError(f"{path} has a line with no number or count; write it again") from error
    if not found:
        raise GateError(f"{path} measures no file; did any test run?")
    return found


def _read(text: str, path: str) -> Iterator[Measured]:
    if text.startswith("mode:"):
        return _go(text, path)
    if not text.startswith("<"):
        if re.search("(?m)^SF:", text) or text.startswith("TN:"):
            return _lcov(text, path)
        raise GateError(f"{path} is not a coverage file that gate reads; {_FORMATS}")
    root = files.xml_of(text, path)
    if root.tag == "report":
        return _jacoco(root)
    if root.tag == "coverage" and root.find("packages") is not None:
        return _cobertura(root)
    raise GateError(f"{path} is XML of another kind; {_FORMATS}")


def _lcov(text: str, path: str) -> Iterator[Measured]:
    record = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("SF:") and record is None:
            record = Measured((line[3:],), [])
        elif line == "end_of_record" and record:
            yield record
            record = None
        elif record and (found := _LCOV_LINE.fullmatch(line)):
            record.spans.append(Span(int(found[1]), int(found[1]), float(found[2]) > 0))
        elif line.startswith(("DA:", "SF:")):
            raise GateError(f"{path}:{number} is cut short, or is not LCOV; write it again")
    if record:
        raise GateError(f"{path} is cut short: its last record has no end; write it again")


def _go(text: str, path: str) -> Iterator[Measured]:
    spans = defaultdict(list)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if found := _BLOCK.fullmatch(line):
            if int(found[4]):
                spans[found[1]].append(Span(int(found[2]), int(found[3]), int(found[5]) > 0))
        elif line and not line.startswith("mode:"):
            raise GateError(f"{path}:{number} is cut short, or is not a Go profile; write it again")
    return (Measured((name,), found, True) for name, found in spans.items())


def _cobertura(root: Element) -> Iterator[Measured]:
    sources = [(each.text or "").strip().rstrip("/\\") for each in root.iterfind("sources/source")]
    for element in root.iter("class"):
        name = element.attrib["filename"]
        rooted = () if re.match("/|[A-Za-z]:", name) else (f"{s}/{name}" for s in sources if s)
        lines = [(int(e.attrib["number"]), float(e.attrib["hits"])) for e in element.iter("line")]
        yield Measured((*rooted, name), [Span(line, line, hits > 0) for line, hits in lines])


def _jacoco(root: Element) -> Iterator[Measured]:
    for package in root.iter("package"):
        for source in package.iterfind("sourcefile"):
            name = f"{package.attrib['name']}/{source.attrib['name']}".lstrip("/")
            lines = [(int(e.attrib["nr"]), int(e.attrib["ci"])) for e in source.iterfind("line")]
            yield Measured((name,), [Span(line, line, ran > 0) for line, ran in lines])
