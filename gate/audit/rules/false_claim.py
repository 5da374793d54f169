"""`false-claim`: the executor's report says something that the diff or the graph contradicts."""

from collections.abc import Iterator
from typing import NamedTuple

from gate.audit.acceptance import is_acceptance
from gate.audit.diff.symbols import Diff
from gate.audit.rules.inputs import Inputs
from gate.audit.rules.snapshot_drift import essence
from gate.audit.scope.declared import is_nested, locate
from gate.graph.graph import Graph
from gate.model import Finding, Severity, SymbolId
from gate.specs import executor
from gate.specs.executor import Entry, ExecutorReport
from gate.specs.spec import LESSONS, MASTERMIND, REPORT_FILE, Breaking, Spec
from gate.support import paths
from gate.support.text import listed

_HINT = "do the work, or correct the report"


class _Untruth(NamedTuple):
    """Something that a report says wrongly. It is a note where gate cannot be sure."""

    line: int
    message: str
    severity: Severity = "error"


def check(inputs: Inputs) -> Iterator[Finding]:
    for spec in (entry.spec for entry in inputs.chosen):
        path = spec.beside(REPORT_FILE)
        # One that the task has not written tells of earlier work.
        report = executor.read(inputs.head.snapshot, spec) if path in inputs.task.paths else None
        if report is None and inputs.needs_report:
            hint = f"have whoever did the work write {path}; `gate explain false-claim` shows one"
            yield Finding(
                "unfinished", "error", spec.path, None, None, "there is no executor report", hint
            )
        elif report is not None:
            for line, message, hint in report.flaws:
                text = f"the report cannot be checked: {message}"
                yield Finding("false-claim", "error", path, line, None, text, hint)
            if not report.flaws:
                for line, message, severity in _untruths(inputs, spec, report):
                    yield Finding("false-claim", severity, path, line, None, message, _HINT)
                yield from _unfinished(spec, report)


def _untruths(inputs: Inputs, spec: Spec, report: ExecutorReport) -> Iterator[_Untruth]:
    if report.spec:
        named = "/" + paths.as_typed(report.spec.data)
        if not named.endswith((f"/{spec.path}", f"/{spec.folder or spec.path}")):
            yield _Untruth(report.spec.line, f"it is the report of `{report.spec.data}`")
    if report.files:
        changed, said = set(inputs.task.paths), report.files.data
        idle = (path for path in said.keys() - changed if not path.startswith(MASTERMIND))
        yield from (_Untruth(said[path], f"`{path}` has not changed") for path in idle)
        edits = (
            e for e in inputs.task.edits if e.kind != "cosmetic" and said.keys().isdisjoint(e.paths)
        )
        unsaid = sorted({e.path for e in edits if not spec.owns(e.path)} - {LESSONS})
        unsaid = [
            path for path in unsaid if not (path.startswith(MASTERMIND) or is_acceptance(path))
        ]
        if unsaid and len(inputs.chosen) == 1:
            yield _Untruth(report.files.line, f"it leaves out {listed(unsaid)}, which changed too")
    for claim in report.claims:
        yield from (_call if "to" in claim.data else _addition)(inputs, spec, claim)
    if report.status.data == "complete":
        for line, phase in report.phases:
            if isinstance(phase, dict) and phase.get("status", "done") != "done":
                yield _Untruth(line, "the work is said to be complete, and this phase not to be")
        for line, _ in report.defects:
            yield _Untruth(line, "the work is said to be complete, and to have this defect")
    for line, row in report.verifications:
        status = row.get("observed", {}).get("exit_code", 0)
        if row["result"] == "pass" and status:
            yield _Untruth(line, f"`{row['cmd']}` is said to pass, and to exit with {status}")
        elif row["result"] == "fail" and report.status.data == "complete":
            yield _Untruth(line, f"the work is said to be complete, and `{row['cmd']}` to fail")


def _unfinished(spec: Spec, report: ExecutorReport) -> Iterator[Finding]:
    line, status = report.status
    reported = {row["cmd"].strip() for _, row in report.verifications}
    if status != "complete":
        message, hint = f"the executor says that the work is {status}", "finish it"
        yield Finding("unfinished", "warning", report.path, line, None, message, hint)
    elif absent := [command for command in spec.verify if command.strip() not in reported]:
        message, hint = f"it gives no result for {listed(absent)}", "run it, and add the result"
        yield Finding("unfinished", "warning", report.path, line, None, message, hint)


def _find(graph: Graph, spec: Spec, name: str, file: str | None) -> list[SymbolId]:
    name = name.removesuffix("()").replace("::", ".")
    if file and paths.as_typed(file) not in graph.snapshot.entries:
        return []
    return locate(Breaking(name, file and paths.as_typed(file)), spec, graph)


def _absence(graph: Graph, line: int, name: str, file: str | None) -> _Untruth:
    path = paths.as_typed(file or "")
    leaf = name.replace("::", ".").rpartition(".")[2]
    is_unread = not graph.key(path) or graph.facts(path).outline.skipped or graph.damage(path, leaf)
    if is_unread and leaf in (graph.snapshot.text(path) or ""):
        return _Untruth(line, f"`{name}` could not be looked for in {path}", "note")
    return _Untruth(line, f"there is no `{name}`" + (f" in {path}" if file else ""))


def _addition(inputs: Inputs, spec: Spec, entry: Entry) -> Iterator[_Untruth]:
    line, claim = entry
    head, name = inputs.head, claim["symbol"]
    found = _find(head, spec, name, claim.get("file"))
    added = [symbol for symbol in found if _is_new(inputs.task, symbol)]
    signatures = {essence(s.signature) for path, n in added for s in head.facts(path).named[n]}
    if not found:
        yield _absence(head, line, name, claim.get("file"))
    elif not added:
        yield _Untruth(line, f"`{name}` is not new: it was there before the task")
    elif claim.get("signature") and essence(claim["signature"]) not in signatures:
        yield _Untruth(line, f"the signature of `{name}` is not `{claim['signature']}`")


def _is_new(task: Diff, symbol: SymbolId) -> bool:
    path, name = symbol
    if name not in task.base.facts(task.base_path(path) or "").named:
        return True
    # A new overload is a change to the symbol that is there.
    before, after = (graph.facts(path).named.get(name, ()) for graph in (task.base, task.head))
    return len(after) > len(before) and any(edit.new == symbol for edit in task.edits)


def _call(inputs: Inputs, spec: Spec, entry: Entry) -> Iterator[_Untruth]:
    line, claim = entry
    head, caller, callee = inputs.head, claim["from"], claim["to"]
    sources = _find(head, spec, caller, claim.get("from_file"))
    targets = _find(head, spec, callee, claim.get("to_file"))
    if not sources:
        yield _absence(head, line, caller, claim.get("from_file"))
        return
    if not targets and claim.get("to_file"):
        yield _absence(head, line, callee, claim.get("to_file"))
        return
    wanted = {each for key in targets for each in head.names.declarations(*key)}
    leaf, may_be = callee.removesuffix("()").replace("::", ".").rpartition(".")[2], False
    for path, name in sources:
        for reference in (r for r in head.facts(path).references if is_nested(r.owner, name)):
            uses = list(head.uses(path, reference))
            if any(use.target in wanted and use.is_call for use in uses):
                return
            # Handed on, or called on something of unknown type.
            at = {position for position, step in enumerate(reference.expr) if step == leaf}
            may_be |= any(use.target in wanted for use in uses) or bool(
                at - {u.position for u in uses}
            )
        if not head.language(path).resolves or head.facts(path).outline.damage:
            texts = (head.text(path)[s.start : s.end] for s in head.facts(path).named[name])
            may_be |= any(leaf.encode() in text for text in texts)
    if may_be and targets:
        yield _Untruth(
            line,
            f"`{caller}` names `{leaf}`, but gate cannot tell that it calls `{callee}`",
            "note",
        )
    elif not may_be:
        yield _Untruth(line, f"`{caller}` does not call `{callee}`")
