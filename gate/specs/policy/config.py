"""`gate.toml`, else `[tool.gate]` in `pyproject.toml`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any, NamedTuple

from gate import schemas
from gate.git.snapshot import Snapshot
from gate.schemas import Fault, Place
from gate.support import limits, paths
from gate.support.errors import GateError
from gate.support.paths import as_typed
from gate.support.records import record
from gate.support.text import listed

CONFIG = "gate.toml"
PYPROJECT = "pyproject.toml"

_GLOB_LISTS = ("exclude", "allow", "require_spec", "layers")
_GLOB_KEYS = {"deny": ("from", "to"), "waive": ("path",)}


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


@record
class Policy:
    """A repository's checked config."""

    path: str | None = None  # None for the defaults
    digest: str | None = None
    exclude: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    require_spec: tuple[str, ...] = ()
    require_approved_spec: bool = False
    layers: tuple[str, ...] = ()
    max_blast_radius: int | None = None
    severity: Mapping[str, str] = field(default_factory=dict)
    deny: tuple[Denial, ...] = ()
    waive: tuple[Waiver, ...] = ()
    # For queries alone: no audit reads these.
    labels: tuple[Label, ...] = ()
    related: tuple[str, ...] = ()

    def is_excluded(self, path: str) -> bool:
        return bool(self.exclude) and first_match(self.exclude, path) is not None


def first_match(patterns: Sequence[str], path: str) -> str | None:
    return next((pattern for pattern in patterns if paths.matches(pattern, path)), None)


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
    globs: dict[str, Any] = {key: tuple(map(as_typed, table.get(key, ()))) for key in _GLOB_LISTS}
    return Policy(
        path,
        hashlib.sha256(snapshot.read(path) or b"").hexdigest(),
        require_approved_spec=table.get("require_approved_spec", False),
        max_blast_radius=table.get("max_blast_radius"),
        severity=table.get("severity", {}),
        deny=tuple(
            Denial(as_typed(d["from"]), as_typed(d["to"]), d.get("reason", ""))
            for d in table.get("deny", ())
        ),
        waive=tuple(
            Waiver(w["rule"], as_typed(w.get("path", "")), w["reason"])
            for w in table.get("waive", ())
        ),
        labels=tuple(map(_label, table.get("label", ()))),
        related=tuple(table.get("related", ())),
        **globs,
    )


def _label(entry: dict[str, Any]) -> Label:
    patterns = {key: _patterns(value) for key, value in entry.items() if key != "name"}
    patterns["path"] = tuple(map(as_typed, patterns.get("path", ())))
    return Label(entry["name"].strip(), **patterns)


def _patterns(value: str | list[str]) -> tuple[str, ...]:
    return tuple(text.strip() for text in ([value] if isinstance(value, str) else value))


def settings(path: str, text: str) -> Any:
    """gate's table in a config file, unchecked; None where a `pyproject.toml` has none."""
    if path == PYPROJECT and not re.search(r"\bgate\b", text):
        return None
    try:
        table = limits.load_toml(text)
    except ValueError as error:
        if path == PYPROJECT and not re.search(r"\btool\W+gate\b", text):
            return None
        place = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = int(place[1]) if place else None
        is_pasted = line and re.search("[\xa0\u201c\u201d]", text.split("\n")[line - 1])
        hint = "retype its no-break spaces and curly quotes" if is_pasted else "correct it"
        raise ConfigError(path, line, str(error), hint) from error
    if path == CONFIG:
        return table
    return table["tool"].get("gate") if isinstance(table.get("tool"), dict) else None


def _pattern_faults(table: dict[str, Any]) -> Iterator[Fault]:
    places: list[tuple[Place, str]] = [
        ((key, index), glob) for key in _GLOB_LISTS for index, glob in enumerate(table.get(key, ()))
    ]
    for key, inner in _GLOB_KEYS.items():
        for index, entry in enumerate(table.get(key, ())):
            places += [((key, index, name), entry[name]) for name in inner if name in entry]
    for index, entry in enumerate(table.get("label", ())):
        places += [(("label", index, "path"), glob) for glob in _patterns(entry.get("path", []))]
        if len(entry) == 1:
            hint = f"add {listed(Label._fields[1:], 'or')}"
            yield Fault(
                ("label", index, "name"), f"the label `{entry['name']}` has no pattern", hint
            )
    for place, glob in places:
        if fault := paths.glob_fault(as_typed(glob)):
            yield Fault(place, f"`{glob}` in `{place[0]}` is not a usable glob", fault)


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
