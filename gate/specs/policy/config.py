"""`gate.toml`, else `[tool.gate]` in `pyproject.toml`."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any, NamedTuple

from gate import schemas
from gate.git.snapshot import Snapshot
from gate.schemas import Fault, Place
from gate.support import limits, paths
from gate.support.errors import GateError
from gate.support.paths import as_pattern
from gate.support.records import record
from gate.support.text import listed

CONFIG = "gate.toml"
PYPROJECT = "pyproject.toml"

# Every glob that a config can hold. Each is checked for its form, and for a misspelling.
_GLOB_LISTS = ("exclude", "allow", "require_spec", "require_tests", "layers")
_GLOB_KEYS = {
    "deny": ("from", "to"),
    "generated": ("from", "to"),
    "waive": ("path",),
    "label": ("path",),
}


class ConfigError(GateError):
    """A config that does not load, with the line at fault."""

    def __init__(self, path: str, line: int | None, problem: str, hint: str) -> None:
        super().__init__(f"{path}{f':{line}' if line else ''}: {problem}; {hint}")
        self.path, self.line, self.problem, self.hint = path, line, problem, hint


class Denial(NamedTuple):
    """An import that the policy forbids."""

    source: str
    target: str
    reason: str


class Generated(NamedTuple):
    """Files that a tool writes from others."""

    source: str
    target: str


class Waiver(NamedTuple):
    """A rule whose findings under some path are only notes."""

    rule: str
    path: str
    reason: str


class Label(NamedTuple):
    """A name for the symbols that fit one pattern of each kind that is given."""

    name: str
    path: tuple[str, ...] = ()
    symbol: tuple[str, ...] = ()
    decorator: tuple[str, ...] = ()
    base: tuple[str, ...] = ()
    passed_to: tuple[str, ...] = ()


class Glob(NamedTuple):
    """A pattern of the config, and where it stands."""

    place: Place
    written: str

    @property
    def key(self) -> str:
        return str(self.place[0])

    @property
    def pattern(self) -> str:
        return as_pattern(self.written)


@record
class Policy:
    """A repository's checked config."""

    path: str | None = None  # None for the defaults
    digest: str | None = None
    exclude: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    require_spec: tuple[str, ...] = ()
    require_tests: tuple[str, ...] = ()
    require_approved_spec: bool = False
    require_results: bool = False
    test_command: str | None = None
    layers: tuple[str, ...] = ()
    max_blast_radius: int | None = None
    accept: tuple[str, ...] | None = None  # None for the default, which is not a list of rules
    severity: Mapping[str, str] = field(default_factory=dict)
    deny: tuple[Denial, ...] = ()
    generated: tuple[Generated, ...] = ()
    waive: tuple[Waiver, ...] = ()
    globs: tuple[Glob, ...] = ()
    # For queries alone: no audit reads these.
    labels: tuple[Label, ...] = ()
    related: tuple[str, ...] = ()

    def is_excluded(self, path: str) -> bool:
        return bool(self.exclude) and first_match(self.exclude, path) is not None


def first_match(patterns: Sequence[str], path: str, existing: Container[str] = ()) -> str | None:
    return next((pattern for pattern in patterns if paths.matches(pattern, path, existing)), None)


def load_policy(snapshot: Snapshot) -> Policy:
    path = CONFIG if CONFIG in snapshot.entries else PYPROJECT
    text = snapshot.text(path)
    if text is None and path == CONFIG:
        raise ConfigError(path, None, "it is a link, or too large", "make it a plain file")
    if text is None or (table := settings(path, text)) is None:
        return Policy()
    if not table and path == CONFIG:  # as `gate init` writes it, it must not hide a policy
        other = snapshot.text(PYPROJECT) or ""
        if found := settings(PYPROJECT, other):
            path, text, table = PYPROJECT, other, found
    import hashlib

    for place, problem, hint in schemas.faults("config", table) or _pattern_faults(table):
        raise ConfigError(path, _line(text, place, path == PYPROJECT), problem, hint)
    globs: dict[str, Any] = {key: tuple(map(as_pattern, table.get(key, ()))) for key in _GLOB_LISTS}
    return Policy(
        path,
        hashlib.sha256(snapshot.read(path) or b"").hexdigest(),
        require_approved_spec=table.get("require_approved_spec", False),
        require_results=table.get("require_results", False),
        test_command=table.get("test_command"),
        max_blast_radius=table.get("max_blast_radius"),
        accept=tuple(table["accept"]) if "accept" in table else None,
        severity=table.get("severity", {}),
        deny=tuple(
            Denial(as_pattern(d["from"]), as_pattern(d["to"]), d.get("reason", ""))
            for d in table.get("deny", ())
        ),
        generated=tuple(
            Generated(as_pattern(g["from"]), as_pattern(g["to"]))
            for g in table.get("generated", ())
        ),
        waive=tuple(
            Waiver(w["rule"], as_pattern(w.get("path", "")), w["reason"])
            for w in table.get("waive", ())
        ),
        globs=tuple(_globs(table)),
        labels=tuple(map(_label, table.get("label", ()))),
        related=tuple(table.get("related", ())),
        **globs,
    )


def _label(entry: dict[str, Any]) -> Label:
    patterns = {key: _patterns(value) for key, value in entry.items() if key != "name"}
    patterns["path"] = tuple(map(as_pattern, patterns.get("path", ())))
    return Label(entry["name"].strip(), **patterns)


def _patterns(value: str | list[str]) -> tuple[str, ...]:
    return tuple(text.strip() for text in ([value] if isinstance(value, str) else value))


def may_have_table(pyproject: str) -> bool:
    return bool(re.search(r"(?m)^[^#\n]*\btool\W+gate(?![\w-])", pyproject))


def settings(path: str, text: str) -> Any:
    """gate's table in a config file, unchecked; None where a `pyproject.toml` has none."""
    if path == PYPROJECT and not re.search(r"\bgate\b", text):
        return None
    try:
        table = limits.load_toml(text)
    except ValueError as error:
        if path == PYPROJECT and not may_have_table(text):
            return None
        place = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = int(place[1]) if place else None
        is_pasted = line and re.search("[\xa0\u201c\u201d]", text.split("\n")[line - 1])
        hint = "retype its no-break spaces and curly quotes" if is_pasted else "correct it"
        raise ConfigError(path, line, str(error), hint) from error
    if path == CONFIG:
        return table
    return table["tool"].get("gate") if isinstance(table.get("tool"), dict) else None


def _globs(table: dict[str, Any]) -> Iterator[Glob]:
    for key in _GLOB_LISTS:
        yield from (Glob((key, index), glob) for index, glob in enumerate(table.get(key, ())))
    for key, inner in _GLOB_KEYS.items():
        for index, entry in enumerate(table.get(key, ())):
            for name in inner:
                yield from (Glob((key, index, name), g) for g in _patterns(entry.get(name, [])))


def _pattern_faults(table: dict[str, Any]) -> Iterator[Fault]:
    for index, entry in enumerate(table.get("label", ())):
        if len(entry) == 1:
            hint = f"add {listed(Label._fields[1:], 'or')}"
            yield Fault(
                ("label", index, "name"), f"the label `{entry['name']}` has no pattern", hint
            )
    if "{results}" not in table.get("test_command", "{results}"):
        hint = "add the runner's option for JUnit XML, as in `--junitxml={results}`"
        yield Fault(("test_command",), "`test_command` has no `{results}`", hint)
    for glob in _globs(table):
        if fault := paths.glob_fault(glob.pattern):
            yield Fault(glob.place, f"`{glob.written}` in `{glob.key}` is not a usable glob", fault)


def line_of(snapshot: Snapshot, path: str, place: Place) -> int | None:
    return _line(snapshot.text(path) or "", place, path == PYPROJECT)


def _line(text: str, place: Place, in_pyproject: bool) -> int | None:
    """Where a key is written. tomllib keeps no positions, so this follows the text."""
    start = re.search(r"tool\W+gate\b", text) if in_pyproject else None
    position, key = start.start() if start else 0, ""
    for part in place:
        if isinstance(part, int):
            headers = list(
                re.finditer(rf"^\s*\[\[(tool\.gate\.)?{re.escape(key)}\]\]", text, re.MULTILINE)
            )
            position = headers[part].end() if part < len(headers) else position
        else:
            key = part
            written = re.compile(
                rf"""^[^#\n]*?(?<![\w-])({re.escape(key)})["']?\s*[=\].]""", re.MULTILINE
            )
            found = written.search(text, text.rfind("\n", 0, position) + 1)
            position = found.start(1) if found else position
    return text.count("\n", 0, position) + 1 if place else None
