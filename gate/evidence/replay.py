"""Computing a sealed report again, from git objects alone.

The bundle supplies the trees and the options. The specs and the policy are found anew, and must be
the ones that it records.
"""

from dataclasses import replace
from typing import cast, get_args

from gate.audit import acceptance
from gate.audit.comparison import Sides, between
from gate.audit.masking import masked_report
from gate.audit.pipeline import audit
from gate.audit.rules.inputs import Command
from gate.audit.workspace import Workspace
from gate.evidence import analyser, differences, seal, sealed_history
from gate.evidence.result import Check, Replayed, UnconfirmedError
from gate.evidence.statement import Predicate
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot
from gate.model import Revision
from gate.specs.choice import NoSuchSpecError
from gate.specs.discovery import BY_FOLDER, BY_TASK
from gate.specs.history import Reader
from gate.specs.policy.config import ConfigError
from gate.support.errors import GateError
from gate.support.text import counted, well_formed


class _FalseClaimError(Exception):
    """The repository contradicts the bundle."""


def replay(workspace: Workspace, predicate: Predicate, *, is_signed: bool = False) -> Replayed:
    """`workspace` must have its cache switched off. Raises GateError if objects are missing."""
    repository, options, command = workspace.repository, predicate["options"], predicate["command"]
    sealer = analyser.sealed(predicate)
    try:
        sides, confirmed = _sides(repository, predicate)
    except _FalseClaimError as error:
        return Replayed(Check("failed", str(error)))
    if command not in get_args(Command):
        return _unlike(
            sealer, "this gate has no command of that name", (f"- sealed: {command}",), confirmed
        )
    wanted = [_path(sides, path) for path in options["specs"]]
    every, needs = (bool(options.get(key)) for key in ("all_specs", "require_executor_report"))
    try:
        sides = _with_history(repository, sides, predicate, wanted)
        comparison = between(
            sides, cast(Command, command), wanted, all_specs=every, needs_report=needs
        )
    except (ConfigError, NoSuchSpecError) as error:
        if sealer.is_same(analyser.installed()):
            return Replayed(Check("failed", str(error)))
        # The error may quote the bundle, so it stays apart from the advice on what to install.
        fault = "this gate cannot use its policy or its specs"
        return _unlike(sealer, fault, (f"+ replayed: {error}",), confirmed)
    report = acceptance.settled(
        masked_report(audit(workspace, comparison).report),
        comparison,
        strict=options["strict"],
        since=options.get("since"),
        specs=wanted,
    )
    found = {**seal.applied(comparison), "report": report.to_dict()}
    is_own = sealer.is_same(analyser.installed())
    if is_own:
        counting, shown = differences.under_same_analyser(predicate, found)
    else:
        # The same code has the same rules, whatever the bundle says.
        rules = (own if sealer.has_code_of(own := analyser.installed()) else sealer).sure_rules
        counting, shown = differences.under_another(predicate, found, rules, is_signed=is_signed)
    terms = _terms(predicate, found, sides)
    if counting:
        fault = f"{_what_differs(counting)}; it was replayed {terms}"
        replayed = _unlike(sealer, fault, counting + shown, confirmed)
    else:
        what = "the report was" if is_own else f"what {analyser.contrast(sealer)} found was"
        by_tree = "" if all(map(repository.find, commits_of(predicate))) else " from its trees"
        detail = f"{what} reproduced{by_tree}, {terms}"
        if shown:
            detail += f"; this gate finds more, in {counted(len(shown), 'line')}"
        elif is_own and found["report"] != predicate["report"]:
            detail += "; its wording is not this gate's"
        replayed = Replayed(Check("passed", detail), shown, confirmed)
    is_linked = any(each.tests or each.checks for each in report.criteria)
    is_required = command == "ci" and comparison.policy.require_results
    return replayed._replace(needs_results=is_required and is_linked)


def _unlike(
    sealer: analyser.Analyser, fault: str, lines: tuple[str, ...], confirmed: frozenset[str]
) -> Replayed:
    """Only the analyser that sealed a bundle can show that it is false."""
    if sealer.is_same(analyser.installed()):
        return Replayed(Check("failed", fault), lines)
    detail = (
        f"{fault}; but {analyser.contrast(sealer)} sealed it, and this is {analyser.installed()}: "
        + analyser.how_to_install(sealer)
    )
    return Replayed(Check("not evaluated", detail), lines, confirmed, is_undecided=True)


def _what_differs(lines: tuple[str, ...]) -> str:
    kinds = {line.partition(":")[0].split(" ", 2)[-1] for line in lines}
    names = {"policy": "the policy is", "spec used": "the specs are"}
    other = [words for kind, words in names.items() if kind in kinds]
    return f"{' and '.join(other)} not the repository's" if other else "the report is not the same"


def commits_of(predicate: Predicate) -> set[str]:
    return {predicate["report"][side]["commit"] for side in ("base", "head")} - {None}


def _sides(repository: Repository, predicate: Predicate) -> tuple[Sides, frozenset[str]]:
    report, confirmed = predicate["report"], set[str]()
    base, head, baseline = (
        _snapshot(repository, name, Revision(claim["commit"], claim["tree"]), confirmed)
        for name, claim in (
            ("base", report["base"]),
            ("head", report["head"]),
            ("baseline", predicate["baseline"]),
        )
    )
    if base.revision.commit is None and base.tree != repository.empty_tree:
        raise _FalseClaimError("its base is not empty, and names no commit")
    if baseline.tree != base.tree and not _is_the_fork(repository, base, head, baseline, confirmed):
        confirmed.clear()
    return Sides(
        base, head, baseline, predicate.get("branch"), (), predicate.get("open_task")
    ), frozenset(confirmed)


def _with_history(
    repository: Repository, sides: Sides, predicate: Predicate, wanted: list[str]
) -> Sides:
    """The bundle's word stands only for what the clone's own commits do not show."""
    sealed = predicate.get("history")
    if sealed is None and analyser.sealed(predicate).version == analyser.FIRST_VERSION:
        # It read no commit but the two sides. The first way that chose a spec won, so a name
        # counts only where it is the reason.
        reasons = " ".join(spec["reason"] for spec in predicate["specs"])
        branch = sides.branch if BY_FOLDER in reasons else None
        return replace(sides, branch=branch, running=sides.running if BY_TASK in reasons else None)
    history = sealed_history.read(sealed, lambda p: _path(sides, p)) if sealed else sides.history
    ends = [side.revision.commit for side in (sides.baseline, sides.base, sides.head)]
    if not history.is_cut and all(end and repository.find(end) for end in ends):
        own = Reader(repository, sides.baseline, sides.base, sides.head).read(ends[-1], wanted)
        history = history.joined(own)
    return replace(sides, history=history)


def _is_the_fork(
    repository: Repository, base: Snapshot, head: Snapshot, baseline: Snapshot, known: set[str]
) -> bool:
    """What a change restores to the baseline is no creep, so a false one would excuse anything.

    Once a branch has landed, history shows only that its baseline was an ancestor.
    """
    older, newer = baseline.revision.commit, base.revision.commit
    if older and newer and {older, newer} <= known and repository.is_ancestor(older, newer):
        tip = head.revision.commit if head.revision.commit in known else newer
        return repository.fork_point(tip or newer) == older
    if older and newer and (repository.is_shallow or not {older, newer} <= known):
        raise UnconfirmedError(
            f"cannot replay: this clone does not show that the baseline {older[:12]} leads to the "
            f"base; fetch the history of {newer}"
        )
    raise _FalseClaimError("its baseline is not an ancestor of its base")


def _snapshot(repository: Repository, name: str, claim: Revision, confirmed: set[str]) -> Snapshot:
    tree = claim.tree or ""
    actual = claim.commit and repository.find(claim.commit, "tree")
    if claim.commit and actual and repository.find(claim.commit) == claim.commit:
        if actual != tree:
            raise _FalseClaimError(f"its {name} commit does not have the tree {tree}")
        confirmed.add(claim.commit)
    elif repository.find(tree, "tree") != tree:
        raise GateError(
            f"cannot replay: this clone does not have the {name}'s tree {tree[:12]}; "
            f"fetch {claim.commit or 'the commit that was made from it'}"
        )
    confirmed.add(tree)
    return repository.snapshot(claim, tree)


def _path(sides: Sides, sealed: str) -> str:
    """A bundle spells bytes that are not UTF-8 as `\\xNN`."""
    known = (p for side in (sides.head, sides.base) for p in (*side.entries, *side.folders))
    return (
        next((p for p in known if well_formed(p) == sealed), sealed) if "\\x" in sealed else sealed
    )


def _terms(predicate: Predicate, found: Predicate, sides: Sides) -> str:
    """Whose rules applied. What a replay cannot check is said here, for the reader to judge."""
    policy, options = found["policy"], predicate["options"]
    whose = f"the {policy['source']}'s {policy['path']}" if policy["path"] else "the default policy"
    if not policy["path"]:
        whose += f" (the {'base' if predicate['command'] == 'ci' else 'head'} has none)"
    specs = [f"{spec['path']} ({spec['reason']})" for spec in found["specs"]]
    terms = f"under {whose} and {', '.join(specs) or 'no spec'}"
    if sides.baseline.tree != sides.base.tree:
        terms += f", from the baseline {(sides.baseline.revision.commit or '')[:12]}"
    if sides.history.is_cut:
        terms += ", without some of its commits"
    flags = {"--spec": "specs", "--strict": "strict", "--all-specs": "all_specs"}
    given = [flag for flag, key in flags.items() if options.get(key)]
    return terms + (f"; options given: {' '.join(given)}" if given else "")
