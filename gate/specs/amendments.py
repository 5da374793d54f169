"""How one version of a spec grants more, or asks less, than an earlier one."""

from collections.abc import Iterator

from gate.model import Related
from gate.specs.spec import Spec
from gate.support import paths

_KINDS = {"creates": "file", "expected_docs": "document"}


def widenings(spec: Spec, earlier: Spec) -> Iterator[Related]:
    """Of a declared scope. What prose grants depends on the code; see `rules/spec_amended.py`."""
    if earlier.has_scope and not spec.has_scope:
        yield Related(spec.path, 1, "it no longer declares any scope")
    for grant in spec.grants if earlier.has_scope else ():
        covering = [old for old in earlier.grants if includes(old.pattern, grant.pattern)]
        if any(not old.symbols for old in covering):
            continue
        if not grant.symbols:
            yield Related(spec.path, grant.line, f"`{grant.key}` gains `{grant.glob}`")
        known = [symbol.name for old in covering for symbol in old.symbols]
        for symbol in grant.symbols:
            if not any(f"{symbol.name}.".startswith(f"{name}.") for name in known):
                gain = f"`{grant.key}` gains `{symbol.name}` in {grant.pattern}"
                yield Related(spec.path, symbol.line, gain)
    for entry in spec.breaking if earlier.has_scope or earlier.excludes else ():
        if all(
            (entry.name, entry.to) != (old.name, old.to) or old.file not in (None, entry.file)
            for old in earlier.breaking
        ):
            yield Related(spec.path, entry.line, f"`breaking_changes` gains `{entry.name}`")
    for old in earlier.excludes:
        if not any(includes(grant.pattern, old.pattern) for grant in spec.excludes):
            yield Related(spec.path, None, f"`excludes` loses `{old.pattern}`")


def lessenings(spec: Spec, earlier: Spec) -> Iterator[Related]:
    yield from (Related(spec.path, None, loss) for loss in _lost_keys(spec, earlier))
    checks = {criterion.id: criterion for criterion in spec.criteria}
    for old in (old for old in earlier.criteria if old.id in checks):
        for name in (name for name in old.checks if name not in checks[old.id].checks):
            yield Related(spec.path, checks[old.id].line, f"{old.id} loses its check `{name}`")
    if spec.statements != earlier.statements:
        from gate.specs.rewording import losses

        yield from losses(spec, earlier)


def _lost_keys(spec: Spec, earlier: Spec) -> Iterator[str]:
    """Dropping an entry of `touches` only narrows the scope. The other keys are promises."""
    steps = {step.strip() for command in spec.verify for step in _steps(command)}
    for command in earlier.verify:
        if not steps.issuperset(step.strip() for step in _steps(command)):
            yield f"`verify` loses `{command}`"
    for check in earlier.checks:
        if check not in spec.checks and check.command in spec.verify:
            yield f"`{check.command}` is no longer the check `{check.id}`"
    if earlier.mode == "strict" != spec.mode:
        yield "it is no longer strict"
    for old in earlier.grants if spec.has_scope else ():
        kept = [grant for grant in spec.grants if includes(old.pattern, grant.pattern)]
        if old.key in _KINDS and not kept:
            yield f"`{old.key}` loses the {_KINDS[old.key]} `{old.pattern}`"
        elif old.key == "creates" and all(grant.symbols for grant in kept):
            names = {symbol.name for grant in kept for symbol in grant.symbols}
            yield from (f"`creates` loses `{s.name}`" for s in old.symbols if s.name not in names)
    names = {entry.name for entry in spec.breaking}
    for entry in earlier.breaking if spec.has_scope else ():
        yield from [f"`breaking_changes` loses `{entry.name}`"] if entry.name not in names else []


def _steps(command: str) -> list[str]:
    """Each must pass for the command to, unless something else in it decides the status."""
    return [command] if set(command.replace("&&", "")) & set(";|&#\n") else command.split("&&")


def includes(outer: str, inner: str) -> bool:
    """Whether one pattern surely covers all that another does."""
    is_folder = outer.endswith("/**") or "*" not in outer
    if is_folder and paths.is_within(inner, outer.removesuffix("**").rstrip("/")):
        return True
    return outer == inner or ("*" not in inner and "?" not in inner and paths.matches(outer, inner))
