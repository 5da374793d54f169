"""Mastermind's specs: frontmatter close to gate's, and more that is said in the body."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from gate.schemas import Place
from gate.specs.markdown import line_of
from gate.specs.spec import Check, Criterion, Find, Flaw, Named, Spec
from gate.support import paths

if TYPE_CHECKING:
    from markdown_it.token import Token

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
_FIND = re.compile(_MARK.format("(?:FIND|Find)") + r"\Z|^\**(?:FIND|Find)\**\Z")
_ANY_FIND = re.compile(r"(?m)^\**FIND\**( \(.*\))?\**:")  # in a checklist it is prose
_VERIFY = re.compile(_MARK.format("(?:(VERIFY)|(?i:verify))") + r"(?:`([^`\n]+)`|(\S.*))")
_SPAN = re.compile(r"(`+) ?(.+?) ?\1")
_COUNT = re.compile(r"\b(\d{1,9}|no)(?: [a-z]+){0,3}? callers?\b|\bcallers: (\d{1,9})\b")
_SIGNATURE = re.compile(rf"signature(?::| is)? {_SPAN.pattern}")


def without_preamble(text: str) -> str:
    """Its template opens with a comment, above the frontmatter."""
    return re.sub(r"(?s)\A\s*<!--.*?-->", lambda found: "\n" * found[0].count("\n"), text)


def as_gates(table: Any) -> Any:
    """The frontmatter without what only Mastermind acts on. Other stray keys are errors."""
    if not isinstance(table, dict):
        return table
    own = _stripped(table | _elsewhere(table.get("touches")))
    if isinstance(own.get("mode"), str) and own["mode"] in SECTIONS:
        del own["mode"]
    if isinstance(own.get("verify"), list):  # bare text is a label, and no command
        own["verify"] = [entry for entry in own["verify"] if not isinstance(entry, str)]
    return own


def _elsewhere(touches: Any) -> dict[str, Any]:
    """A symbol that gives a file of its own is a touch of that file."""
    if not isinstance(touches, list):
        return {}
    kept, moved = [], []
    for touch in touches:
        symbols = touch.get("symbols") if isinstance(touch, dict) else None
        by_file: dict[str, list[Any]] = {}
        for symbol in symbols if isinstance(symbols, list) and "file" in touch else ():
            file = symbol.get("file") if isinstance(symbol, dict) else None
            by_file.setdefault(file if isinstance(file, str) else "", []).append(symbol)
        parts = [touch | {"file": f or touch["file"], "symbols": s} for f, s in by_file.items()]
        kept += parts[:1] or [touch]  # so that each keeps its line
        moved += parts[1:]
    return {"touches": [*kept, *moved]}


def _stripped(value: Any, within: str = "") -> Any:
    if isinstance(value, list):
        return [_stripped(item, within) for item in value]
    if not isinstance(value, dict):
        return value
    spare = {"symbols": ("file",), "removed_symbols": ("signature",)}.get(within, ())
    return {k: _stripped(v, k) for k, v in value.items() if k not in (*_ONLY_ITS_OWN, *spare)}


def completed(spec: Spec, table: Any, lines: dict[Place, int], tokens: Sequence["Token"]) -> Spec:
    table = table if isinstance(table, dict) else {}
    finds, flaws, file = [], [], ""
    commands: list[str] = []
    for index, token in enumerate(tokens):
        if token.type != "inline":
            continue
        line = line_of(token)
        file = next((paths.as_typed(found[1]) for found in _FILE.finditer(token.content)), file)
        # In a list, or in lower case, only a command in backticks is one.
        for is_upper, quoted, bare in _VERIFY.findall(token.content):
            if quoted or (is_upper and token.level == 1):
                commands.append(quoted or bare)
        later = (tokens[at] for at in range(index + 1, len(tokens)))
        block = next((each for each in later if each.nesting >= 0), None)
        has_code = block is not None and block.type == "fence" and block.content.strip()
        if not (block and has_code and _FIND.search(token.content)):
            if _ANY_FIND.search(token.content):
                hint = "put the code that must be there in a fenced block, right below it"
                flaws.append(Flaw(line, "this FIND has no code to look for", hint))
        else:
            finds.append(Find(file, block.content.strip("\n"), line))
            if not file or paths.escapes(file):
                hint = "put a `**File:**` line above it, with a path inside the repository"
                flaws.append(Flaw(line, "this FIND block names no file of the repository", hint))
    acceptance = tuple(_acceptance(spec.path, table, lines))
    said = (part for each in acceptance for part in (each.id, *each.text.split(), *each.checks))
    return replace(
        spec,
        words=(*spec.words, *said),
        criteria=acceptance or spec.criteria,
        checks=tuple(_checks(table)),
        format="mastermind",
        mode=str(table.get("mode") or ""),
        risk=str(table.get("risk") or ""),
        verify=tuple(dict.fromkeys([*spec.verify, *commands])),
        finds=tuple(finds),
        snapshots=tuple(_snapshots(tokens)),
        flaws=(*spec.flaws, *flaws),
    )


def _entries(table: dict[str, Any], key: str) -> Iterator[tuple[int, dict[str, Any]]]:
    items = table[key] if isinstance(table.get(key), list) else ()
    for index, item in enumerate(items):
        yield index, item if isinstance(item, dict) else {"statement": item}


def _acceptance(path: str, table: dict[str, Any], lines: dict[Place, int]) -> list[Criterion]:
    from gate.specs.criteria import with_ids

    found = []
    for index, entry in _entries(table, "acceptance"):
        text, checks = " ".join(str(entry.get("statement") or "").split()), entry.get("checks")
        names = tuple(map(str, checks if isinstance(checks, list) else filter(None, [checks])))
        line = lines.get(("acceptance", index), 1)
        found.append(Criterion(str(entry.get("id") or ""), text, path, line, names))
    return with_ids(found)


def _checks(table: dict[str, Any]) -> Iterator[Check]:
    for _, entry in _entries(table, "verify"):
        run, command = entry.get("run"), entry.get("cmd")
        if isinstance(run, dict) and run.get("id") and isinstance(command, str):
            yield Check(str(run["id"]), command)


def _snapshots(tokens: Sequence["Token"]) -> Iterator[Named]:
    """Bullets such as: `Cart.total` — 3 callers; signature `def total(self)`."""
    level = 0  # of the snapshot's heading, while inside its section
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            if re.search(r"(?i)pre.edit\b.*snapshot", token.content):
                level = int(before.tag[1])
            elif int(before.tag[1]) <= level:
                level = 0
        elif level and (name := re.match(r"\**`([\w.:$]+)(?:\(\))?`", token.content)):
            counted = _COUNT.search(_SPAN.sub("", token.content))
            signature = _SIGNATURE.search(token.content)
            if token.type == "inline" and (counted or signature):
                callers = counted and int((counted[1] or counted[2]).replace("no", "0"))
                line = line_of(token)
                yield Named(name[1].replace("::", "."), signature and signature[2], callers, line)
