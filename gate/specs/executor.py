"""The report in which whoever did the work says what they did."""

import re
from typing import Any, NamedTuple

from gate import schemas
from gate.git.snapshot import Snapshot
from gate.schemas import Place
from gate.specs.spec import REPORT_FILE, Flaw, Spec
from gate.support import limits, paths

_BLOCK = re.compile(r"(?ms)^(```+|~~~+)[ \t]*ya?ml[ \t]*\n(.*?)(?:^\1|\Z)")
_MARK = re.compile(r"(?m)^<!-- *\w+:(report|executor)-begin *-->")
_BARE = re.compile(r"(?>[ \t]*(?:#.*)?\n)*+(schema_version|spec|status|files_modified|claims):")


class Entry(NamedTuple):
    """A value in a report, with its line."""

    line: int
    data: Any


class ExecutorReport(NamedTuple):
    """What an executor says that it did, or why that cannot be read."""

    path: str
    flaws: tuple[Flaw, ...] = ()
    status: Entry = Entry(1, "")
    spec: Entry | None = None
    files: Entry | None = None  # None where it does not list them; else each path's line
    claims: tuple[Entry, ...] = ()
    verifications: tuple[Entry, ...] = ()
    phases: tuple[Entry, ...] = ()
    defects: tuple[Entry, ...] = ()


def read(snapshot: Snapshot, spec: Spec) -> ExecutorReport | None:
    path = spec.beside(REPORT_FILE)
    text = snapshot.text(path)
    if text is None and snapshot.blob(path) is None:
        return None
    if text is None or len(text) > limits.DOCUMENT_BYTES:
        return ExecutorReport(path, (Flaw(1, limits.DOCUMENT_TOO_LARGE, "leave the logs out"),))
    from gate.specs import frontmatter

    try:
        table, lines = frontmatter.load(_yaml(text))
    except frontmatter.FrontmatterError as error:
        return ExecutorReport(path, (error.flaw,))
    if spec.format == "mastermind":
        table, lines = _from_older_form(table, lines)
    if faults := schemas.faults("executor-report", table):
        flaws = (Flaw(lines.get(place, 1), message, hint) for place, message, hint in faults)
        return ExecutorReport(path, tuple(flaws))

    def entries(key: str) -> tuple[Entry, ...]:
        return tuple(
            Entry(lines[key, index], item) for index, item in enumerate(table.get(key, ()))
        )

    files = {paths.as_typed(entry.data): entry.line for entry in entries("files_modified")}
    return ExecutorReport(
        path,
        status=Entry(lines["status",], table["status"]),
        spec=Entry(lines["spec",], table["spec"]) if "spec" in table else None,
        files=Entry(lines["files_modified",], files) if "files_modified" in table else None,
        claims=entries("claims"),
        verifications=entries("verifications"),
        phases=entries("phases"),
        defects=entries("defects"),
    )


def _from_older_form(table: Any, lines: dict[Place, int]) -> tuple[Any, dict[Place, int]]:
    """Mastermind's first reports had only `claims` and `verify`, whose results are `claimed`."""
    if not (isinstance(table, dict) and table and table.keys() <= {"claims", "verify"}):
        return table, lines
    rows = table.get("verify") or []
    for row in (row for row in rows if isinstance(row, dict)):
        row["result"] = "pass" if row.pop("claimed", None) in ("pass", "passed") else "fail"
    moved = {("verifications", *at[1:]): n for at, n in lines.items() if at[:1] == ("verify",)}
    newer = {"status": "complete", "claims": table.get("claims") or [], "verifications": rows}
    return newer, lines | moved | {("status",): 1}


def _yaml(text: str) -> str:
    """Its frontmatter; else the marked block; else its last YAML block; else all."""
    from gate.specs import frontmatter

    mark = _MARK.search(text)
    if not mark and (front := frontmatter.split(text)[0]):
        return front
    blocks = list(_BLOCK.finditer(text, mark.end() if mark else 0))
    if not mark and not blocks and _BARE.match(text):
        return text
    if not blocks:
        raise frontmatter.FrontmatterError(1, "it holds no YAML", "begin it with frontmatter")
    block = blocks[0 if mark else -1]
    return "\n" * text.count("\n", 0, block.start(2)) + block[2]
