"""The pipeline: two snapshots, two graphs, the changed symbols, the rules, a report."""

from collections.abc import Sequence

from gate.comparison import Comparison
from gate.diff.edit import Edit
from gate.diff.symbols import Diff
from gate.graph import suspects
from gate.model import Change, ChosenSpec, Report, symbol_id
from gate.policy.config import load_policy
from gate.rules import engine
from gate.rules.inputs import Inputs, SpecInputs
from gate.scope.declared import Declared
from gate.scope.judge import Judgement, judge
from gate.specs import choice
from gate.specs.spec import TASKS, Spec, is_document
from gate.workspace import Workspace


def audit(workspace: Workspace, comparison: Comparison, *, lazy: bool = True) -> Report:
    """Audit a change. Without `lazy` every file is examined, which must give the same report."""
    policy, chosen = comparison.policy, comparison.chosen
    base, head = workspace.graph(comparison.base, policy), workspace.graph(comparison.head, policy)
    specs = [entry.spec for entry in chosen]
    granting = _granting(comparison)
    renames = [(entry.name, entry.to) for spec in granting for entry in spec.breaking if entry.to]

    diff = task = Diff(base, head, renames)
    if comparison.baseline.tree != comparison.base.tree:
        task = Diff(workspace.graph(comparison.baseline, policy), head, renames)

    scope = Declared(granting, task.base, head)
    only_specs = bool(task.paths) and all(_is_spec_document(path, specs) for path in task.paths)
    # A spec that cannot be read is an error already; calling every edit creep would bury that.
    is_bounded = (
        not only_specs
        and not any(spec.flaws for spec in specs)
        and (
            any(spec.has_scope for spec in granting)
            or bool(chosen and policy.require_approved_spec and not granting)
        )
    )
    judged = judge(diff, task, scope, specs, policy, is_bounded)
    suspected = (
        suspects.find(base, head, diff.paths, diff.origins) if lazy else suspects.everything(head)
    )

    inputs = Inputs(
        comparison.command,
        diff,
        task,
        suspected,
        chosen,
        scope,
        judged,
        is_bounded,
        only_specs,
        policy,
        comparison.config_errors,
    )
    return Report(
        comparison.base.revision,
        comparison.head.revision,
        tuple(ChosenSpec(entry.spec.path, entry.reason) for entry in chosen),
        engine.apply(policy, engine.audit(inputs)),
        tuple(
            sorted(
                (_change(*item) for item in judged.items()),
                key=lambda c: (c.path, c.symbol or "", c.change),
            )
        ),
    )


def verify_spec(workspace: Workspace, path: str, since: str | None = None) -> Report:
    """Check a spec against the code as it is or, with `since`, as it was at that base."""
    repository = workspace.repository
    wanted = [repository.relative(path)]
    head = repository.working_tree(wanted) if repository.has_working_tree else repository.current()
    base = (
        head if since is None else repository.commit(repository.merge_base(since, repository.head))
    )
    (chosen,) = choice.given(wanted, head, head)
    policy = load_policy(head)
    findings = engine.verify(
        SpecInputs(chosen.spec, workspace.graph(base, policy), before_work=True)
    )
    specs = (ChosenSpec(chosen.spec.path, chosen.reason),)
    return Report(base.revision, head.revision, specs, engine.apply(policy, findings), ())


def _granting(comparison: Comparison) -> list[Spec]:
    """The specs whose scope counts. Where approval is needed, that is the base's open ones."""
    if comparison.policy.require_approved_spec:
        specs = [c.earlier for c in comparison.chosen if c.earlier and c.earlier.status == "open"]
    else:
        specs = [entry.spec for entry in comparison.chosen]
    return [spec for spec in specs if not spec.flaws]


def _is_spec_document(path: str, specs: Sequence[Spec]) -> bool:
    return (path.startswith(f"{TASKS}/") and is_document(path)) or any(s.owns(path) for s in specs)


def _change(edit: Edit, judgement: Judgement) -> Change:
    previous = symbol_id(*edit.old) if edit.old and edit.new and edit.old != edit.new else None
    line = edit.line if edit.new else None
    return Change(
        edit.path, edit.name or None, edit.kind, judgement.scope, judgement.reason, line, previous
    )
