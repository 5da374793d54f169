"""What each rule means. `gate explain` and `docs/rules.md` are both made from `catalogue.toml`."""

import os
import textwrap
import tomllib
from functools import cache

from gate.support.errors import GateError
from gate.support.text import did_you_mean

Entry = dict[str, str]

_PREFACE = """\
# Rules

<!-- Made by `make docs` from gate/audit/rules/catalogue.toml. Edit that file. -->

`gate explain RULE` prints the same text. Only what a change introduces is reported: what was wrong
at the base, even in a file that has since moved, is not.

An error needs proof. Where a name or a signature may come from something that gate cannot see, or
the code guards against its absence, the finding is a note, and notes do not affect the verdict.
[The config](config.md) can change a rule's severity, or waive it for some paths.
"""


@cache
def entries() -> dict[str, Entry]:
    with open(os.path.join(os.path.dirname(__file__), "catalogue.toml"), "rb") as file:
        return tomllib.load(file)


def listing() -> str:
    return "".join(f"{name:21}{entry['summary']}\n" for name, entry in entries().items())


def as_text(rule: str) -> str:
    known = entries()
    if rule not in known:
        way_out = did_you_mean(rule, known, 1) or "`gate explain` lists them"
        raise GateError(f"there is no rule `{rule}`; {way_out}")
    entry = known[rule]
    examples = (
        f"{side.title()}:\n\n{textwrap.indent(entry[side], '    ')}" for side in ("before", "after")
    )
    heading = f"{rule}: {entry['summary']}\nDefault: {entry['default']}\n"
    return "\n".join([heading, entry["details"], *examples])


def as_markdown() -> str:
    known = entries()
    rows = (
        f"| [`{name}`](#{name}) | {e['default']} | {e['summary']} |\n" for name, e in known.items()
    )
    parts = [_PREFACE, "| Rule | Default | Fires when |\n|---|---|---|\n" + "".join(rows)]
    parts += [f"## {name}\n\n{section(entry)}" for name, entry in known.items()]
    return "\n".join(parts)


def section(entry: Entry) -> str:
    examples = (f"{side.title()}:\n\n```\n{entry[side]}```\n" for side in ("before", "after"))
    return "\n".join([entry["details"], *examples])


if __name__ == "__main__":
    print(as_markdown(), end="")
