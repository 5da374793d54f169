"""Which files are a project's record, by their names and places."""

import re
from typing import Literal

from gate.specs.homes import home_of
from gate.specs.spec import AUDIT_FILE, RELEASE_FILE, REPORT_FILE, TASKS
from gate.support import paths
from gate.syntax import conventions

Kind = Literal[
    "spec", "report", "audit", "lesson", "release", "note", "context", "decision", "commit"
]

TASK_FOLDERS = (TASKS, ".mastermind")

_TEXT = r"\.(?:md|mdx|markdown|rst|adoc|txt)"
_IS_TEXT = re.compile(rf"(?i){_TEXT}$|(^|/)(CHANGELOG|CHANGES|HISTORY|NEWS|RELEASE.?NOTES)$")
_FOREIGN = re.compile(r"(^|/)(node_modules|vendor|third.party|site-packages)/")
_BY_PLACE: tuple[tuple[Kind, str], ...] = (
    ("report", rf"[/.]{re.escape(REPORT_FILE)}$"),
    ("audit", rf"[^/]\.{re.escape(AUDIT_FILE)}$"),
    ("release", rf"[/.]{re.escape(RELEASE_FILE)}$"),
    ("lesson", rf"/_?lessons(.learned)?{_TEXT}$"),
    ("context", r"/(?-i:CONTEXT)([-_.][^/]*)?\.md$|^/context\.md$"),
    ("context", r"/\.kiro/steering/|/\.specify/memory/|/openspec/project\.md$"),
    ("decision", r"/(adrs?|decisions|(architecture.|design.)?decision.(records|log)|rfcs)/"),
    (
        "decision",
        rf"/(architecture|design).decisions/|/(adr-?\d[^/]*|decisions|[^/]*\.adr){_TEXT}$",
    ),
    ("release", rf"/(change.?log|release.?notes)([-_.][^/]*)?$|/(changes|releases){_TEXT}$"),
    ("release", rf"/(?-i:CHANGES|HISTORY|NEWS)({_TEXT})?$|^/(history|news){_TEXT}$"),
    ("release", r"/(releases|release.?notes|changelogs?(\.d)?|\.changeset|newsfragments)/"),
    ("spec", r"/openspec/specs/|^/\.(gate|mastermind)/tasks/|/specs/|[/.]spec\.md$"),
)
_PATTERNS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _BY_PLACE]
_OF_A_TASK: dict[str, Kind] = {REPORT_FILE: "report", AUDIT_FILE: "audit", RELEASE_FILE: "release"}


def kind_of(path: str, decision_folder: str = "") -> Kind | None:
    """`decision_folder` is what adr-tools' `.adr-dir` names."""
    if not _IS_TEXT.search(path) or _FOREIGN.search(path):
        return None
    if any(map(home_of, paths.ancestors(path))):
        return _OF_A_TASK.get(paths.basename(path), "spec")
    if decision_folder and paths.is_within(path, decision_folder):
        return "decision"
    if conventions.is_sample(path):
        return None
    return next((kind for kind, pattern in _PATTERNS if pattern.search(f"/{path}")), None)


def is_list(path: str, kind: Kind) -> bool:
    """Whether its entries have nothing to do with each other, as in a changelog."""
    return kind in ("lesson", "release") and not path.endswith(RELEASE_FILE)
