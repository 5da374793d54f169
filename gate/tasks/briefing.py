"""What is said before the work: its risks, and what whoever does it must know."""

from collections.abc import Iterator

from gate.audit.criteria.citing import folder_name
from gate.audit.criteria.links import manual_reason
from gate.audit.rules.wording import quoted
from gate.audit.scope.declared import candidates, files_of
from gate.graph.graph import Graph
from gate.graph.users import callers
from gate.model import SymbolId
from gate.specs.spec import REPORT_FILE, Spec
from gate.support import shell
from gate.support.text import counted, listed, printable, shortened

_MOST_SYMBOLS = 40
_LONGEST_CRITERION = 300
_MEDIUM, _HIGH = 10, 30  # callers


def risks(spec: Spec, graph: Graph) -> Iterator[str]:
    touched = [grant for grant in spec.grants if grant.key == "touches"]
    files = sorted({path for grant in touched for path in files_of(grant, graph.snapshot)})
    keys = [
        SymbolId(path, name)
        for grant in touched
        for path in files_of(grant, graph.snapshot)[:_MOST_SYMBOLS]
        for name in (
            [
                full
                for symbol in grant.symbols
                for full in candidates(graph.facts(path), symbol.name)
            ]
            if grant.symbols
            else [
                s.name
                for s in graph.facts(path).symbols
                if not s.parent and not graph.is_test(path, s.name)
            ]
        )
    ]
    callers_of = {key: callers(graph, key) for key in keys[:_MOST_SYMBOLS]}
    users = set().union(*callers_of.values())
    level = (
        "high"
        if len(users) > _HIGH
        else "medium"
        if len(users) > _MEDIUM or spec.breaking
        else "low"
    )
    breaks = (
        f", and it breaks {listed(entry.name for entry in spec.breaking)}" if spec.breaking else ""
    )
    said = f" (the spec says {spec.risk})" if spec.risk else ""
    yield f"risk: {level}{said}; it touches {counted(len(files), 'file')}{breaks}"
    partial = f" of its first {_MOST_SYMBOLS} symbols" if keys[_MOST_SYMBOLS:] else ""
    places = counted(len({path for path, _ in users}), "file")
    yield f"blast radius: {counted(len(users), 'caller')}{partial}, in {places}"
    for (path, name), found in sorted(
        callers_of.items(), key=lambda item: (-len(item[1]), item[0])
    )[:5]:
        yield from [f"  {path}::{name}: {counted(len(found), 'caller')}"] if found else []


def brief(spec: Spec, last_audit: str | None) -> str:
    """`last_audit` is the file or the command that has it."""
    commands = "".join(
        f"  - cmd: {quoted(command)}\n    result: pass    # or fail\n" for command in spec.verify
    )
    mend = f"The last audit did not hold. Mend what {last_audit} reports.\n" if last_audit else ""
    check = shell.command("gate", "check", "--spec", shell.operand(spec.path))
    return f"""\
Carry out the task in {printable(spec.path)}, and change nothing else. Do not edit its scope.
{mend}{"".join(f"{printable(line)}{chr(10)}" for line in _linking(spec))}\
A comment or a stub is not the work. Run `{check}` as you go.
When you have finished, write {printable(spec.beside(REPORT_FILE))}.
Each thing that it says is checked against the diff:

---
status: complete    # or partial, or failed
files_modified: [every file that you changed]
claims:
  - {{kind: symbol_added, symbol: NAME, file: PATH}}
  - {{kind: calls, from: NAME, to: NAME}}
{f"verifications:{chr(10)}{commands}" if commands else ""}---
"""


def _linking(spec: Spec) -> Iterator[str]:
    """How to give each criterion its test, without editing the spec."""
    wanted = [each for each in spec.criteria if not (each.checks or manual_reason(each))]
    if wanted:
        yield "Each criterion needs a test that runs your change, asserts the result, and is not"
        yield "skipped. Write the test that it names, or put its comment on a test of yours:"
    for criterion in wanted:
        yield f"  {shortened(criterion.text, _LONGEST_CRITERION)}"
        yield f"    comment: {folder_name(spec)}#{criterion.id}"
