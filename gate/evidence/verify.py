"""The five checks of a bundle. No I/O happens here; `trust.py` says what to make of them."""

from collections.abc import Callable
from typing import NamedTuple

from gate.evidence import envelope, statement, trust
from gate.evidence.envelope import Envelope, MalformedError
from gate.evidence.result import Check, Replayed, Verification
from gate.evidence.statement import Predicate
from gate.evidence.trust import Trust

Replay = Callable[[Predicate], Replayed]

_WHOLE = Check("passed", "the statement is well formed and canonical, and matches its report")
_NOT_REPLAYED = Replayed(Check("not evaluated", "--replay computes the report again"))


class Expected(NamedTuple):
    """What the bundle must be about. Revisions are full commit or tree ids."""

    repository: str | None = None
    base: str | None = None
    head: str | None = None
    command: str | None = None
    base_tree: str | None = None  # of those commits, where the verifier has looked them up
    head_tree: str | None = None


def form_only(data: bytes) -> Verification:
    try:
        statement.parse(envelope.parse(data).payload)
    except MalformedError as error:
        return _malformed(error)
    skipped = Check("not evaluated", "only the form was asked about")
    return Verification(True, False, _WHOLE, skipped, skipped, skipped, skipped)


def verify(
    data: bytes,
    trusted: Trust,
    expected: Expected,
    replay: Replay | None = None,
    *,
    any_verdict: bool = False,
) -> Verification:
    try:
        bundle = envelope.parse(data)
        predicate = statement.parse(bundle.payload)  # from exactly the bytes that are signed
    except MalformedError as error:
        return _malformed(error)
    return verify_parsed(bundle, predicate, trusted, expected, replay, any_verdict=any_verdict)


def verify_parsed(
    bundle: Envelope,
    predicate: Predicate,
    trusted: Trust,
    expected: Expected,
    replay: Replay | None,
    *,
    any_verdict: bool,
) -> Verification:
    authenticity, binding = trust.authenticity(bundle, trusted), _binding(predicate, expected)
    if expected.repository and binding.status == "passed" and authenticity.status != "passed":
        binding = Check("passed", f"{binding.detail}; no key vouches for the repository's name")
    replayed = replay(predicate) if replay else _NOT_REPLAYED
    verdict = trust.verdict(predicate, authenticity, any_verdict)
    is_trusted = trust.is_vouched_for(authenticity, binding, replayed, expected.base, expected.head)
    checks = (authenticity, binding, replayed.check, verdict)
    passed = is_trusted and all(check.status != "failed" for check in checks)
    return Verification(passed, is_trusted, _WHOLE, *checks, replayed.differences)


def _malformed(error: MalformedError) -> Verification:
    skipped = Check("not evaluated", "the bundle is not whole")
    failed = Check("failed", str(error))
    return Verification(False, False, failed, skipped, skipped, skipped, skipped)


def _binding(predicate: Predicate, expected: Expected) -> Check:
    report = predicate["report"]
    repository = statement.repository_name(expected.repository) or expected.repository
    sealed = {
        "repository": (repository, [predicate["repository"]]),
        "base": (expected.base, [report["base"]["commit"], report["base"]["tree"]]),
        "head": (expected.head, [report["head"]["commit"], report["head"]["tree"]]),
        "command": (expected.command, [predicate["command"]]),
    }
    shown = {
        name: next(filter(None, values), "not recorded") for name, (_, values) in sealed.items()
    }
    asked = {name: pair for name, pair in sealed.items() if pair[0] is not None}
    trees = {"base": expected.base_tree, "head": expected.head_tree}
    for name in (n for n, tree in trees.items() if tree not in (None, report[n]["tree"])):
        if asked[name][0] in asked[name][1]:
            return Check("failed", f"its {name} commit does not have the tree that it says")
    if not asked:
        return Check(
            "not evaluated",
            f"nothing was expected; it covers {shown['base'][:12]}..{shown['head'][:12]}",
        )
    wrong = [
        f"its {name} is {shown[name]}, not {wanted}"
        for name, (wanted, values) in asked.items()
        if wanted not in values
    ]
    return (
        Check("failed", "; ".join(wrong))
        if wrong
        else Check("passed", f"as expected: {', '.join(asked)}")
    )
