"""`incomplete`, for a manifest that cannot be read; and the errors that would rest on one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from gate.audit.rules.inputs import Inputs
from gate.graph.graph import Graph
from gate.graph.manifests import ABSENT, Manifests, Unread
from gate.graph.signatures import Callee
from gate.graph.suspects import families
from gate.graph.values import Definition, Module, key_of
from gate.model import Finding, Related
from gate.support import paths
from gate.syntax import conventions, facts
from gate.syntax.language import Language

if TYPE_CHECKING:
    from gate.audit.rules.faults import Fault

_HINT = "correct it; if it is valid, or a sample, add it to `exclude` in gate.toml"
_MENDED = "land its repair apart from this work, so that both sides can be read"


def check(inputs: Inputs) -> Iterator[Finding]:
    for language in families(inputs.base, inputs.head, list(inputs.diff.paths)):
        if language.resolves:
            yield from _unread(inputs, language)


def _unread(inputs: Inputs, language: Language) -> Iterator[Finding]:
    base, head, changed = inputs.base, inputs.head, inputs.diff.paths
    own = [p for p in changed if _is_own(head, p, language) or _is_own(base, p, language)]
    faulty = (fault.path for fault in inputs.faults if _is_own(head, fault.path, language))
    files = {*own, *faulty, *_possible_users(inputs, language)}
    after = Manifests(head, language)
    found = [*after.governing(files), *after.called(_imported(head, own)), *after.among(changed)]
    reasons = {unread.path: unread.reason for unread in found}
    for path, reason in reasons.items():
        yield finding(path, reason)
    if any(map(language.settings.search, changed)):
        for path, reason, _ in Manifests(base, language).governing(files) if own else ():
            if path not in reasons and reason != ABSENT:
                message = (
                    f"the base's copy could not be read, so old imports may be missed: {reason}"
                )
                yield Finding("incomplete", "warning", path, None, None, message, _MENDED)


def finding(path: str, reason: str) -> Finding:
    message = f"this file could not be read, so what it says of imports was not used: {reason}"
    return Finding("incomplete", "warning", path, None, None, message, _HINT)


def _is_own(graph: Graph, path: str, language: Language) -> bool:
    return graph.key(path) is not None and graph.language(path).family == language.family


def _possible_users(inputs: Inputs, language: Language) -> list[str]:
    """The files that mention what the change takes away. An unread manifest may lead them to it."""
    head = inputs.head
    words = {
        edit.old.name.rpartition(".")[2] or paths.stem(edit.old.path)
        for edit in inputs.diff.edits
        if edit.old and (edit.old != edit.new or edit.reshaped)
        if _is_own(inputs.base, edit.old.path, language)
    } - {""}
    found = head.containing(words, head.family(language.family)) if words else []
    return [path for path in found if not conventions.is_sample(path)]


def _imported(graph: Graph, files: list[str]) -> set[str]:
    """The names in what some files import. A package is mostly named as its folder is."""
    specifiers = {statement.module for file in files for statement in graph.facts(file).imports}
    named = (specifier for specifier in specifiers if not specifier.startswith("."))
    return {
        spelling
        for specifier in named
        for word in (re.split(r"[.:\\]", specifier)[0], *specifier.split("/")[:2])
        for spelling in (word, word.replace("_", "-"))
    } - {""}


def doubt(inputs: Inputs, fault: "Fault") -> str:
    """What the source alone shows stands, or breaking a manifest would excuse any fault."""
    if _is_taken_away(inputs, fault) or _is_close_by(fault):
        return ""
    ends = [fault.path, *(key.path for key in [key_of(fault.before)] if key)]
    unread = _broken(inputs.head, ends) or _broken(inputs.base, ends)
    return f"{unread.path} could not be read" if unread else ""


def _is_taken_away(inputs: Inputs, fault: "Fault") -> bool:
    """Whether the change itself removes or reshapes what the reference found at the base."""
    old = key_of(fault.before)
    if old is None:
        return False
    if isinstance(fault.cause, Callee):
        target = fault.cause.target.key
        earlier = inputs.diff.predecessors.get(target, target)
        return old.path in (earlier.path, target.path) or old.path in inputs.diff.before
    if isinstance(fault.before, Module):
        return old.path not in inputs.head.snapshot.entries
    holder = key_of(fault.cause.container)
    is_gone = isinstance(fault.before, Definition) and (
        old.name not in inputs.head.facts(old.path).named
    )
    return is_gone or (holder is not None and holder.path in inputs.diff.before)


def _is_close_by(fault: "Fault") -> bool:
    """Whether the name is looked for in the file's own folder, or by a relative path."""
    expr, cause = fault.reference.expr, fault.cause
    if facts.is_imported(expr) and expr[1].startswith("."):
        return True
    place = key_of(cause.target if isinstance(cause, Callee) else cause.container)
    if place is None:
        return not (fault.is_import or facts.is_imported(expr)) and facts.root(expr) == facts.NAME
    return paths.parent(place.path) == paths.parent(fault.path)


def _broken(graph: Graph, files: list[str]) -> Unread | None:
    """A file that is not there hides nothing, so it excuses nothing."""
    sources = [file for file in files if graph.key(file)]
    found = Manifests(graph, graph.language(sources[0])).governing(sources) if sources else []
    return next((unread for unread in found if unread.reason != ABSENT), None)


def unless_revealed(inputs: Inputs, finding: Finding) -> Finding:
    """Imports that a mended manifest brings to light were there before, and are not added."""
    places = [place for place in finding.related if place.line and inputs.head.key(place.path)]
    if finding.severity != "error" or not all(_was_there(inputs, place) for place in places):
        return finding
    unread = _broken(inputs.base, [place.path for place in places])
    if unread is None:
        return finding
    message = f"{finding.message}, but the base's {unread.path} could not be read"
    return replace(finding, severity="note", message=message)


def _was_there(inputs: Inputs, place: Related) -> bool:
    new = {(i.module, i.name) for i in inputs.head.facts(place.path).imports}
    return bool(inputs.base.key(place.path)) and new <= {
        (i.module, i.name) for i in inputs.base.facts(place.path).imports
    }
