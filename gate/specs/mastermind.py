"""Mastermind's specs: frontmatter close to gate's, and more that is said in the body."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from markdown_it.token import Token

from gate import paths
from gate.specs.spec import Find, Flaw, Named, Spec

_FULL = (
    *("Goals", "Alternatives Considered", "Tests Plan", "Documentation Plan"),
    *("Observability Plan", "Performance Considerations"),
)
SECTIONS = {
    "lite": ("Goals",),
    "verified": ("Goals", "Scope", "Acceptance Criteria", "Tests Plan", "Final Verification"),
    "standard": _FULL,
    "strict": _FULL,
}

_ONLY_ITS_OWN = ("id", "risk", "acceptance", "language", "reason", "scope", "run")
_MARK = r"(?m)^(?:\[.\] )?\**{}(?: \(.*\))?(?::\**|\**:)[ \t]*"
_FILE = re.compile(_MARK.format("File") + r"`?([^`\n]+)`?")
_FIND = re.compile(_MARK.format("(?:FIND|Find)") + r"\Z")
_VERIFY = re.compile(_MARK.format("VERIFY") + r"(?:`([^`\n]+)`|(\S.*))")


def without_preamble(text: str) -> str:
    """Its template opens with a comment, above the frontmatter."""
    return re.sub(r"(?s)\A\s*<!--.*?-->", lambda found: "\n" * found[0].count("\n"), text)


def as_gates(table: Any) -> Any:
    """The frontmatter without what only Mastermind acts on. Other stray keys are errors."""
    if not isinstance(table, dict):
        return table
    own = _stripped(table)
    if isinstance(own.get("mode"), str) and own["mode"] in SECTIONS:
        del own["mode"]
    if isinstance(own.get("verify"), list):  # bare text is a label, and no command
        own["verify"] = [entry for entry in own["verify"] if not isinstance(entry, str)]
    return own


def _stripped(value: Any, within: str = "") -> Any:
    if isinstance(value, list):
        return [_stripped(item, within) for item in value]
    if not isinstance(value, dict):
        return value
    spare = {"symbols": ("file",), "removed_symbols": ("signature",)}.get(within, ())
    return {k: _stripped(v, k) for k, v in value.items() if k not in (*_ONLY_ITS_OWN, *spare)}


def completed(spec: Spec, table: Any, tokens: Sequence[Token]) -> Spec:
    table = table if isinstance(table, dict) else {}
    finds, commands, flaws, file = [], [], [], ""
    for index, token in enumerate(tokens):
        if token.type != "inline":
            continue
        line = (token.map or [0])[0] + 1
        file = next((paths.as_typed(found[1]) for found in _FILE.finditer(token.content)), file)
        # In a list, only a command in backticks is one.
        found_commands = (
            m[1] or (token.level == 1 and m[2]) for m in _VERIFY.finditer(token.content)
        )
        commands += [command for command in found_commands if command]
        block = next(iter(tokens[index + 2 : index + 3]), None)
        if _FIND.search(token.content) and block and block.type == "fence":
            finds.append(Find(file, block.content.strip("\n"), line))
            if not file or paths.escapes(file):
                hint = "put a `**File:**` line above it, with a path inside the repository"
                flaws.append(Flaw(line, "this FIND block names no file of the repository", hint))
    return replace(
        spec,
        format="mastermind",
        mode=str(table.get("mode") or ""),
        risk=str(table.get("risk") or ""),
        verify=tuple(dict.fromkeys([*spec.verify, *commands])),
        finds=tuple(finds),
        snapshots=tuple(_snapshots(tokens)),
        flaws=(*spec.flaws, *flaws),
    )


def _snapshots(tokens: Sequence[Token]) -> Iterator[Named]:
    """Bullets such as: `Cart.total` — 3 callers; signature `def total(self)`."""
    is_inside = False
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            is_inside = bool(re.search(r"(?i)pre.edit\b.*snapshot", token.content))
        elif (
            is_inside
            and token.type == "inline"
            and (name := re.match("`([\\w.:$]+)`", token.content))
        ):
            count = re.search(r"\b(\d{1,9}|no)(?: [a-z]+){0,3}? callers?\b", token.content)
            signature = re.search(r"signature:? (`+) ?(.+?) ?\1", token.content)
            if count or signature:
                callers = count and int(count[1].replace("no", "0"))
                line = (token.map or [0])[0] + 1
                yield Named(name[1].replace("::", "."), signature and signature[2], callers, line)
