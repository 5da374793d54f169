"""Computing a sealed report again, from git objects alone.

The bundle supplies the trees and the options. The specs and the policy are found anew, and must be
the ones that it records.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast, get_args

from gate.audit import acceptance
from gate.audit.comparison import Sides, between
from gate.audit.masking import masked_report
from gate.audit.pipeline import audit
from gate.audit.rules.inputs import Command
from gate.audit.workspace import Workspace
from gate.evidence import seal, sealed_history
from gate.evidence.result import Check, Replayed, UnconfirmedError
from gate.evidence.statement import Predicate
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot
from gate.model import Report, Revision
from gate.specs.choice import NoSuchSpecError
from gate.specs.discovery import BY_FOLDER, BY_TASK
from gate.specs.history import Reader
from gate.specs.policy.config import ConfigError
from gate.support.errors import GateError
from gate.support.text import counted, well_formed
from gate.support.version import VERSION

_DISTRIBUTIONS = {"gate": "gate-audit"}
_WITHOUT_HISTORY = "0.1.0"  # the version that read no commit but the two sides
_MOST_DIFFERENCES = 40
_HELP = ("hint", "accept_command")
_ADVICE = ("invalid-spec", "note")  # that a spec names no code, which 0.1.0 said of every format


class _FalseClaimError(Exception):
    """The repository contradicts the bundle."""


def replay(workspace: Workspace, predicate: Predicate) -> Replayed:
    """`workspace` must have its cache switched off. Raises GateError if objects are missing."""
    options, command = predicate["options"], predicate["command"]
    try:
        if command not in get_args(Command):
            raise _FalseClaimError(f"this gate has no command `{command}`")
        sides, confirmed = _sides(workspace.repository, predicate)
        wanted = [_path(sides, path) for path in options["specs"]]
        sides = _with_history(workspace.repository, sides, predicate, wanted)
        every, needs = (bool(options.get(key)) for key in ("all_specs", "require_executor_report"))
        comparison = between(
            sides, cast(Command, command), wanted, all_specs=every, needs_report=needs
        )
    except (_FalseClaimError, ConfigError, NoSuchSpecError) as error:
        return Replayed(Check("failed", f"{error}{_other_versions(predicate)}"))
    report = audit(workspace, comparison).report
    run = {"strict": options["strict"], "since": options.get("since"), "specs": wanted}
    for candidate in (report, masked_report(report)):  # 0.1.0 masked nothing
        sealed, replayed = _comparable(predicate, acceptance.settled(candidate, comparison, **run))
        if sealed == replayed:
            break
    found = {**seal.applied(comparison), "report": replayed}
    differences = [
        *_differences("policy", predicate["policy"], found["policy"]),
        *_differences("spec used", predicate["specs"], found["specs"]),
        *(
            line
            for key in dict.fromkeys([*replayed, *sealed])
            for line in _differences(key, sealed.get(key), replayed.get(key))
        ),
    ]
    terms = _terms(predicate, found, sides)
    if not differences:
        is_whole = all(map(workspace.repository.find, commits_of(predicate)))
        by_tree = "" if is_whole else " from its trees"
        detail = f"the report was reproduced{by_tree}, {terms}"
        return Replayed(Check("passed", detail), (), confirmed)
    names = {"policy": "the policy is", "specs": "the specs are"}
    other = [words for key, words in names.items() if predicate[key] != found[key]]
    fault = f"{' and '.join(other)} not the repository's" if other else "the report is not the same"
    if len(differences) > _MOST_DIFFERENCES:
        left = len(differences) - _MOST_DIFFERENCES
        differences[_MOST_DIFFERENCES:] = [f"and {counted(left, 'more difference')}"]
    detail = f"{fault}; it was replayed {terms}{_other_versions(predicate)}"
    return Replayed(Check("failed", detail), tuple(differences))


def _comparable(predicate: Predicate, report: Report) -> tuple[Predicate, Predicate]:
    """The sealed report and the replayed one, less what another version may lack or reword."""
    sealed, replayed = predicate["report"], report.to_dict()
    replayed = {key: value for key, value in replayed.items() if key in sealed}
    if predicate["versions"].get("gate") == VERSION and "unasked" in sealed:
        return sealed, replayed

    def without_help(data: Predicate) -> Predicate:
        kept = (f for f in data["findings"] if (f["rule"], f["severity"]) != _ADVICE)
        findings = [{k: v for k, v in f.items() if k not in _HELP} for f in kept]
        return data | {"findings": findings}

    return without_help(sealed), without_help(replayed)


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
    if sealed is None and predicate["versions"]["gate"] == _WITHOUT_HISTORY:
        # The first way that chose a spec won, so a name counts only where it is the reason.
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


def _differences(name: str, sealed: Any, found: Any) -> Iterator[str]:
    if sealed == found:
        return
    if not (isinstance(sealed, list) and isinstance(found, list)):
        sealed, found = [sealed], [found]
    old, new = (dict.fromkeys(map(_shown, items)) for items in (sealed, found))
    yield from (f"- sealed {name}: {item}" for item in old if item not in new)
    yield from (f"+ replayed {name}: {item}" for item in new if item not in old)
    if old.keys() == new.keys():
        yield f"the sealed {name} are repeated, or in another order"


def _shown(item: Any) -> str:
    return json.dumps(item, sort_keys=True, ensure_ascii=False)


def _other_versions(predicate: Predicate) -> str:
    sealed = predicate["versions"]
    other = {n: v for n, v in seal.versions().items() if n in sealed and sealed[n] != v}
    if not other:
        return ""
    if not all(re.fullmatch(r"\d[\w.!+]{0,40}", sealed[name]) for name in other):
        return "; it names a version that cannot exist"
    wanted = " ".join(f"{_DISTRIBUTIONS.get(name, name)}=={sealed[name]}" for name in other)
    present = ", ".join(f"{name} {version}" for name, version in other.items())
    return f"; another version sealed it, and this is {present}: install {wanted} and replay again"
