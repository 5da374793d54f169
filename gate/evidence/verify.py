"""The five checks of a bundle. No I/O happens here; `trust.py` says what to make of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from gate.evidence import envelope, statement, trust
from gate.evidence.envelope import Envelope, MalformedError
from gate.evidence.result import Check, Replayed, Verification
from gate.evidence.statement import Predicate
from gate.evidence.trust import Trust
from gate.support.text import listed

Replay = Callable[[Predicate, bool], Replayed]  # also told whether a trusted key signed it

_WHOLE = Check("passed", "the statement is well formed and canonical, and matches its report")
_NOT_REPLAYED = Replayed(Check("not evaluated", "--replay computes the report again"))
_STRANGER = (
    "this repository has neither its base nor its head; fetch them, or say what it must be about "
    "with --expect-repo or --expect-head"
)


class Expected(NamedTuple):
    """What the bundle must be about. Revisions are full commit or tree ids."""

    repository: str | None = None
    base: str | None = None
    head: str | None = None
    command: str | None = None
    base_tree: str | None = None  # of those commits, where the verifier has looked them up
    head_tree: str | None = None


class Home(Protocol):
    """The repository in which a bundle is verified."""

    def names(self) -> Sequence[str]:
        """Those of its remotes."""

    def lacks(self, tree: str) -> bool:
        """Whether its whole history is known to be without that tree."""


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
    home: Home | None = None,
) -> Verification:
    try:
        bundle = envelope.parse(data)
        predicate = statement.parse(bundle.payload)  # from exactly the bytes that are signed
    except MalformedError as error:
        return _malformed(error)
    return verify_parsed(
        bundle, predicate, trusted, expected, replay, any_verdict=any_verdict, home=home
    )


def verify_parsed(
    bundle: Envelope,
    predicate: Predicate,
    trusted: Trust,
    expected: Expected,
    replay: Replay | None,
    *,
    any_verdict: bool,
    home: Home | None = None,
) -> Verification:
    authenticity, binding = trust.authenticity(bundle, trusted), _binding(predicate, expected)
    is_signed = authenticity.status == "passed"
    if expected.repository and binding.status == "passed" and not is_signed:
        binding = Check("passed", f"{binding.detail}; no key vouches for the repository's name")
    if expected.repository or authenticity.status == "failed":
        home = None
    if home and (other := _other_name(predicate, home)):
        binding, replay = Check("failed", other), None
    replayed = replay(predicate, is_signed) if replay else _NOT_REPLAYED
    if binding.status != "failed" and statement.is_of_nothing(predicate):
        binding = Check("failed", "its base and its head are one tree, so it audited nothing")
    elif binding.status != "failed" and home and _is_stranger(predicate, expected, home):
        binding = Check("failed", _STRANGER)
    verdict = trust.verdict(predicate, authenticity, replayed, any_verdict)
    is_trusted = trust.is_vouched_for(authenticity, binding, replayed, expected.base, expected.head)
    is_sound = all(c.status != "failed" for c in (authenticity, binding, replayed.check, verdict))
    return Verification(
        is_trusted and is_sound and not replayed.is_undecided,
        is_trusted,
        *(_WHOLE, authenticity, binding, replayed.check, verdict),
        replayed.differences,
        is_sound and replayed.is_undecided,
    )


def _other_name(predicate: Predicate, home: Home) -> str | None:
    """Hosts ignore the case of a repository's name."""
    sealed = predicate["repository"]
    names = home.names() if sealed else ()
    if not names or sealed.casefold() in map(str.casefold, names):
        return None
    return (
        f"it is about {sealed}, and this is {listed(names, 'or')}; if they are one "
        "repository, give its name to --expect-repo"
    )


def _is_stranger(predicate: Predicate, expected: Expected, home: Home) -> bool:
    """Where no name can tell, the objects do."""
    if expected.head or (predicate["repository"] and home.names()):
        return False
    sides = (predicate["report"][side] for side in ("base", "head"))
    return all(home.lacks(side["tree"]) for side in sides)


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
