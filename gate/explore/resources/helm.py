"""Helm charts: which template reads which value, and which file sets it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import yaml

from gate.explore.resources import templates
from gate.explore.resources.templates import Path, Template, Value
from gate.explore.resources.values import Relation, Resources, Tie
from gate.git.snapshot import Snapshot
from gate.model import symbol_id
from gate.support import limits, paths

_OTHER_VALUES = re.compile(r"(ci/[^/]*|([^/]*[-_.])?values([-_.][^/]*)?)\.ya?ml")
_MOST_KEYS = 50_000  # aliases can make a small file stand for a great many
_MOST_INCLUDED = 8  # within each other
_MOST_FOLLOWED = 20_000


@dataclass
class _Chart:
    """One chart, with its values and subcharts."""

    folder: str
    name: str
    dependencies: list[dict[str, Any]]
    keys: dict[Path, int]  # those of values.yaml, with their lines
    subcharts: dict[str, "_Chart"] = field(default_factory=dict)  # by the key of their values

    @property
    def values(self) -> str:
        return paths.child(self.folder, "values.yaml")


def read(snapshot: Snapshot, is_read: Callable[[str], bool], found: Resources) -> None:
    _Reader(snapshot, is_read, found).read()


class _Reader:
    """Reads a snapshot's charts into resources and ties."""

    def __init__(
        self, snapshot: Snapshot, is_read: Callable[[str], bool], found: Resources
    ) -> None:
        self._snapshot, self._is_read, self._found = snapshot, is_read, found
        homes = sorted(paths.parent(p) for p in snapshot.named("Chart.yaml") if is_read(p))
        self._charts = {home: self._chart(home) for home in homes}
        self._templates: dict[str, dict[str, tuple[str, Template]]] = {}  # by chart, and by id

    def read(self) -> None:
        for chart in self._charts.values():
            self._adopt(chart)
            self._templates[chart.folder] = dict(self._parse_templates(chart))
            for key in chart.keys:
                self._value(chart, key)
        for chart in self._charts.values():
            self._tie_templates(chart)
            self._tie_settings(chart)

    def _chart(self, folder: str) -> _Chart:
        about = self._data(paths.child(folder, "Chart.yaml"))
        older = self._data(paths.child(folder, "requirements.yaml"))
        listed = about.get("dependencies") or older.get("dependencies")
        needs = (
            [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        )
        name = str(about.get("name", paths.basename(folder)))
        return _Chart(folder, name, needs, self._keys(paths.child(folder, "values.yaml")))

    def _adopt(self, chart: _Chart) -> None:
        inner = paths.child(chart.folder, "charts")
        unpacked = {c.name: c for f, c in self._charts.items() if f and paths.parent(f) == inner}
        for need in chart.dependencies:
            name, source = str(need.get("name")), str(need.get("repository"))
            place = paths.join(chart.folder, source.removeprefix("file://"))
            subchart = unpacked.get(name) or self._charts.get(place)
            if subchart and subchart is not chart:
                chart.subcharts[str(need.get("alias", name))] = subchart
        listed = {str(need.get("name")) for need in chart.dependencies}
        chart.subcharts |= {name: each for name, each in unpacked.items() if name not in listed}

    def _parse_templates(self, chart: _Chart) -> Iterator[tuple[str, tuple[str, Template]]]:
        for path in filter(
            self._is_read, self._snapshot.below(paths.child(chart.folder, "templates"))
        ):
            parsed, is_sound = templates.parse(self._snapshot.text(path) or "")
            if not is_sound:
                self._found.unread.add(path)
            for name, template in parsed.items():
                if name or not paths.basename(path).startswith("_"):  # Helm renders no `_` file
                    id = self._found.add(symbol_id(path, name), "template", path, template.line)
                    yield id, (name, template)

    def _tie_templates(self, chart: _Chart) -> None:
        # Defined templates are global: a chart sees those of its subcharts, and of its parents.
        parents = [
            c for c in self._charts.values() if any(s is chart for s in c.subcharts.values())
        ]
        seen = (*parents, *chart.subcharts.values(), chart)
        named = {
            name: (id, template)
            for each in seen
            for id, (name, template) in self._templates[each.folder].items()
            if name
        }
        own = self._templates[chart.folder]

        def follow(id: str, template: Template, given: Value, trail: tuple[str, ...]) -> None:
            path = self._found.declared[id].path
            for fields, line in template.reads:
                whole = templates.seen_from(given, fields)
                if whole and whole[0] == "Values":
                    self._tie(id, self._value(chart, whole[1:]), "uses", path, line)
            for name, passed, line in template.inclusions:
                if name in named:
                    self._tie(id, named[name][0], "uses", path, line)
                    step = named[name][0], _composed(given, passed)
                    is_within = len(trail) < _MOST_INCLUDED and len(followed) < _MOST_FOLLOWED
                    if is_within and name not in trail and step not in followed:
                        followed.add(step)
                        follow(step[0], named[name][1], step[1], (*trail, name))

        followed: set[tuple[str, Value]] = set()
        for id, (name, template) in own.items():
            if not name:
                follow(id, template, Value(()), ())
        # One that nothing here includes is taken to be given the whole of the data.
        included = {id for id, _ in followed}
        for id, (name, template) in own.items():
            if name and id not in included:
                follow(id, template, Value(()), (name,))

    def _tie_settings(self, chart: _Chart) -> None:
        about = paths.child(chart.folder, "Chart.yaml")
        lines = (self._snapshot.text(about) or "").split("\n")
        for need in chart.dependencies:
            conditions = str(need.get("condition") or "").replace(",", " ").split()
            for condition in conditions:
                line = next((n for n, text in enumerate(lines, 1) if condition in text), 1)
                target = self._value(chart, tuple(condition.split(".")))
                self._tie(self._found.add(about, "chart", about, 1), target, "uses", about, line)
        for key, line in _leaves(chart.keys):
            for subchart, inner in _handed_down(chart, key):
                if self._is_known(subchart, inner):
                    ends = self._value(chart, key), self._value(subchart, inner)
                    self._tie(*ends, "sets", chart.values, line)
                    self._found.supplied.add(ends[1])
        for path in filter(self._is_read, self._snapshot.below(chart.folder)):
            if path != chart.values and _OTHER_VALUES.fullmatch(
                path[len(chart.folder) :].lstrip("/")
            ):
                source = self._found.add(path, "values", path, 1)
                for key, line in _leaves(self._keys(path)):
                    handed = [(c, k) for c, k in _handed_down(chart, key) if key[0] != "global"]
                    owner, inner = handed[0] if handed and key not in chart.keys else (chart, key)
                    self._tie(source, self._value(owner, inner), "sets", path, line)

    def _is_known(self, chart: _Chart, key: Path) -> bool:
        texts = self._templates[chart.folder].values()
        reads = (
            fields[1:] for _, each in texts for fields, _ in each.reads if fields[0] == "Values"
        )
        is_declared = any(key[:size] in chart.keys for size in range(1, len(key) + 1))
        return is_declared or any(fields and fields == key[: len(fields)] for fields in reads)

    def _value(self, chart: _Chart, key: Path) -> str:
        """A key's id; for the empty one, that of the whole file."""
        line = chart.keys.get(key) if key else 1
        kind = "value" if key else "values"
        return self._found.add(symbol_id(chart.values, ".".join(key)), kind, chart.values, line)

    def _tie(self, source: str, target: str, relation: Relation, path: str, line: int) -> None:
        self._found.ties.add(Tie(source, target, relation, path, line))

    def _data(self, path: str) -> dict[str, Any]:
        data = self._yaml(path, lambda text: yaml.load(text, yaml.BaseLoader))
        return data if isinstance(data, dict) else {}

    def _keys(self, path: str) -> dict[Path, int]:
        keys: dict[Path, int] = {}
        documents = self._yaml(path, lambda text: list(yaml.compose_all(text, yaml.SafeLoader)))
        pending: list[tuple[Path, yaml.Node]] = [((), node) for node in documents or ()]
        for count, (outer, node) in enumerate(pending):
            if count > _MOST_KEYS or len(outer) > 50:
                self._found.unread.add(path)
                break
            for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
                if key.value == "<<":
                    merged = value.value if isinstance(value, yaml.SequenceNode) else [value]
                    pending += ((outer, each) for each in merged)
                elif isinstance(key.value, str):
                    keys.setdefault((*outer, key.value), key.start_mark.line + 1)
                    pending.append(((*outer, key.value), value))
        return keys

    def _yaml(self, path: str, load: Callable[[str], Any]) -> Any:
        text = self._snapshot.text(path) if self._snapshot.blob(path) else ""
        if text is not None and len(text) <= limits.DOCUMENT_BYTES:
            with suppress(yaml.YAMLError, ValueError, RecursionError):
                return load(text)
        self._found.unread.add(path)
        return None


def _composed(given: Value, passed: Value) -> Value:
    """What an included template is given, in terms of the outermost one's data."""
    if passed.path is not None:
        return Value(templates.seen_from(given, passed.path)) if passed.path else given
    entries = ((name, templates.seen_from(given, path)) for name, path in passed.entries)
    return Value(entries=tuple((name, path) for name, path in entries if path is not None))


def _leaves(keys: dict[Path, int]) -> list[tuple[Path, int]]:
    outer = {key[:-1] for key in keys}
    return [(key, line) for key, line in keys.items() if key not in outer]


def _handed_down(chart: _Chart, key: Path) -> Iterator[tuple[_Chart, Path]]:
    """The subcharts' values that one of a chart's stands for."""
    for name, subchart in chart.subcharts.items():
        if key[1:] and key[0] in (name, "global"):
            yield subchart, key if key[0] == "global" else key[1:]
