"""`spec-amended` and `broad-scope`: the change grants itself more room."""

from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs
from gate.audit.rules.wording import flow_list
from gate.audit.scope.declared import files_of, is_nested
from gate.model import Finding, Related
from gate.specs.spec import Grant, Spec
from gate.support import paths
from gate.support.text import counted

_MANY_FILES = 200
_ANY_FILE = ("zq.zq", "zq/zq/zq.zq")  # only a glob that takes everything matches both


def check(inputs: Inputs) -> Iterator[Finding]:
    for chosen in inputs.chosen:
        spec, earlier = chosen.spec, chosen.earlier
        if chosen.source == "base" and not inputs.only_specs and spec.format == "gate":
            message = "the change deletes this spec while it is open"
            hint = "keep it, and set `status: done`"
            yield Finding("spec-amended", "warning", spec.path, None, None, message, hint)
        if chosen.source == "base" or spec.flaws:
            continue
        if earlier and (earlier.has_scope or earlier.excludes) and not earlier.flaws:
            yield from _amendment(inputs, spec, earlier)
        known = {grant.pattern for grant in earlier.grants} if earlier else set()
        for grant in (grant for grant in spec.grants if grant.pattern not in known):
            yield from _breadth(inputs, spec, grant)


def _amendment(inputs: Inputs, spec: Spec, earlier: Spec) -> Iterator[Finding]:
    if wider := tuple(widenings(spec, earlier)):
        message, line = "the change widens this spec", wider[0].line
        hint = "have the wider scope reviewed on its own, before the work that needs it"
        if inputs.policy.require_approved_spec:
            hint = "only the base's copy grants scope; get this one merged first"
        yield Finding("spec-amended", "warning", spec.path, line, None, message, hint, wider)


def widenings(spec: Spec, earlier: Spec) -> Iterator[Related]:
    if earlier.has_scope and not spec.has_scope:
        yield Related(spec.path, 1, "it no longer declares any scope")
    for grant in spec.grants if earlier.has_scope else ():
        covering = [old for old in earlier.grants if _includes(old.pattern, grant.pattern)]
        if any(not old.symbols for old in covering):
            continue
        if not grant.symbols:
            yield Related(spec.path, grant.line, f"`{grant.key}` gains `{grant.glob}`")
        known = [symbol.name for old in covering for symbol in old.symbols]
        for symbol in grant.symbols:
            if not any(is_nested(symbol.name, name) for name in known):
                gain = f"`{grant.key}` gains `{symbol.name}` in {grant.pattern}"
                yield Related(spec.path, symbol.line, gain)
    for entry in spec.breaking:
        if all(
            (entry.name, entry.to) != (old.name, old.to) or old.file not in (None, entry.file)
            for old in earlier.breaking
        ):
            yield Related(spec.path, entry.line, f"`breaking_changes` gains `{entry.name}`")
    for old in earlier.excludes:
        if not any(_includes(grant.pattern, old.pattern) for grant in spec.excludes):
            yield Related(spec.path, None, f"`excludes` loses `{old.pattern}`")


def _includes(outer: str, inner: str) -> bool:
    """Whether one pattern surely covers all that another does."""
    is_folder = outer.endswith("/**") or "*" not in outer
    if is_folder and paths.is_within(inner, outer.removesuffix("**").rstrip("/")):
        return True
    return outer == inner or ("*" not in inner and "?" not in inner and paths.matches(outer, inner))


def _breadth(inputs: Inputs, spec: Spec, grant: Grant) -> Iterator[Finding]:
    if all(paths.matches(grant.pattern, path) for path in _ANY_FILE):
        extent = "the whole repository"
    elif (count := len(files_of(grant, inputs.head.snapshot))) > _MANY_FILES:
        extent = counted(count, "file")
    else:
        return
    changed = [p for p in inputs.task.paths if paths.matches(grant.pattern, p) and not spec.owns(p)]
    message = f"`{grant.glob}` covers {extent}"
    hint = "name the files or folders that the task needs"
    if 0 < len(changed) <= 10:
        hint += f"; so far they are:\n{grant.key}: {flow_list(changed)}"
    yield Finding("broad-scope", "warning", spec.path, grant.line, None, message, hint)
