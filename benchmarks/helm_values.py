"""Change each of a chart's values in turn, and see whether gate names the templates that change.

    python -m benchmarks.helm_values CHECKOUT CHART

`helm` must be installed. Each value is changed twice: from the defaults, and with every switch
turned on that can be, since most templates are behind one.
"""

import argparse
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from gate.explore.query.resources import resources
from gate.explore.query.session import Session

Key = tuple[str, ...]
Rendered = dict[str, str]


def leaves(table: dict[str, Any], outer: Key = ()) -> Iterator[tuple[Key, Any]]:
    for name, value in table.items():
        is_table = isinstance(value, dict) and value
        yield from leaves(value, (*outer, name)) if is_table else [((*outer, name), value)]


def altered(value: Any) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if isinstance(value, dict):
        return {"planted": "x"}
    return [*value, {"name": "planted"}] if isinstance(value, list) else f"{value or ''}x"


def render(chart: Path, values: dict[Key, Any]) -> Rendered | None:
    nested: dict[str, Any] = {}
    for (*outer, last), value in values.items():
        table = nested
        for name in outer:
            table = table.setdefault(name, {})
        table[last] = value
    command = ["helm", "template", "release", str(chart), "--values", "-"]
    done = subprocess.run(command, input=json.dumps(nested), capture_output=True, text=True)
    found: Rendered = {}
    for path, text in re.findall(r"(?ms)^# Source: [^/]+/(\S+)(.*?)(?=^---$|\Z)", done.stdout):
        found[path] = found.get(path, "") + text.strip()
    return None if done.returncode else found


def changed_by(chart: Path) -> dict[Key, set[str]]:
    """The templates whose output each value was seen to change."""
    defaults = dict(leaves(yaml.safe_load((chart / "values.yaml").read_text("utf-8"))))
    switched: dict[Key, Any] = {}
    for key in (key for key, value in defaults.items() if value is False):
        switched |= {key: True} if render(chart, {**switched, key: True}) else {}
    found: dict[Key, set[str]] = {key: set() for key in defaults}
    for start in ({}, switched):
        before, again = render(chart, start) or {}, render(chart, start) or {}
        for key, value in (defaults | start).items():
            after = render(chart, {**start, key: altered(value)}) or before
            steady = (path for path in {*before, *after} if before.get(path) == again.get(path))
            found[key] |= {path for path in steady if before.get(path) != after.get(path)}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout", type=Path)
    parser.add_argument("chart", help="its folder in the checkout")
    options = parser.parse_args()
    truth = changed_by(options.checkout / options.chart)
    seen = {(key, path) for key, files in truth.items() for path in files}
    with Session(str(options.checkout)) as session, session.now() as code:
        named = {
            (key, edge.source.removeprefix(f"{options.chart}/"))
            for key in truth
            for id in [f"{options.chart}/values.yaml::{'.'.join(key)}"]
            for edge in resources(code, id, depth=100, limit=100_000).feeds.items
            if edge.source.endswith((".yaml", ".yml"))
        }
    for key, path in sorted(seen - named):
        print(f"missed: {'.'.join(key)} changes {path}")
    print(
        f"{len(truth)} values; helm shows {len(seen)} pairs of a value and a template; "
        f"gate names {len(seen & named)} of them, and {len(named - seen)} more"
    )


if __name__ == "__main__":
    main()
