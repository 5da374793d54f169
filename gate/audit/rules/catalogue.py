"""What each rule means, for `gate explain`, SARIF and `docs/rules.md`, from `text/NAME.toml`."""

import json
import re
import textwrap
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gate.audit.rules.table import RULES
from gate.support.errors import GateError
from gate.support.text import did_you_mean

_PREFACE = """\
# Rules

<!-- Made by `make docs` from the files in gate/audit/rules/text/. Edit those. -->

`gate explain RULE` prints the same text. Only what a change introduces is reported: what was wrong
at the base, even in a file that has since moved, is not.

An error needs proof. Where a name or a signature may come from something that gate cannot see, or
the code guards against its absence, the finding is a note, and notes do not affect the verdict.
[The config](config.md) can change a rule's severity, or waive it for some paths.
"""


class Entry(NamedTuple):
    """A rule's text. `default` begins with its severity, and may go on to say when that differs."""

    default: str
    summary: str
    details: str
    before: str
    after: str

    @property
    def severity(self) -> str:
        return re.split(r"\W", self.default)[0]

    @property
    def examples(self) -> dict[str, str]:
        return {"Before": self.before, "After": self.after}


@cache
def entry(rule: str) -> Entry:
    path = Path(__file__).parent / "text" / f"{rule}.toml"
    return Entry(**tomllib.loads(path.read_text("utf-8")))


def entries() -> dict[str, Entry]:
    return {rule.name: entry(rule.name) for rule in RULES}


def listing() -> str:
    known = entries()
    width = max(map(len, known)) + 2
    return "".join(f"{name:{width}}{text.summary}\n" for name, text in known.items())


def as_text(rule: str) -> str:
    known = entries()
    if rule not in known:
        way_out = did_you_mean(rule, known, 1) or "`gate explain` lists them"
        raise GateError(f"there is no rule `{rule}`; {way_out}")
    text = known[rule]
    examples = (
        f"{side}:\n\n{textwrap.indent(code, '    ')}" for side, code in text.examples.items()
    )
    heading = f"{rule}: {text.summary}\nDefault: {text.default}\n"
    return "\n".join([heading, text.details, *examples])


def as_markdown() -> str:
    known = entries()
    rows = (f"| [`{name}`](#{name}) | {e.default} | {e.summary} |\n" for name, e in known.items())
    parts = [_PREFACE, "| Rule | Default | Fires when |\n|---|---|---|\n" + "".join(rows)]
    parts += [f"## {name}\n\n{section(text)}" for name, text in known.items()]
    return "\n".join(parts)


def section(text: Entry) -> str:
    examples = (f"{side}:\n\n```\n{code}```\n" for side, code in text.examples.items())
    return "\n".join([text.details, *examples])


def _write(root: Path) -> None:
    """Renew what is made from the table: the rules' page, and the names that a config may use."""
    path = root / "gate/schemas/config.schema.json"
    schema = json.loads(path.read_bytes())
    schema["$defs"]["rule"]["enum"] = sorted(entries())
    path.write_bytes(f"{json.dumps(schema, indent=2)}\n".encode())
    (root / "docs/rules.md").write_bytes(as_markdown().encode())


if __name__ == "__main__":
    _write(Path(__file__).parents[3])
