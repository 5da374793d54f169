"""Reading and writing one acceptance."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gate import schemas
from gate.audit.acceptance import FOLDER
from gate.audit.rules.table import RULES
from gate.git.snapshot import Snapshot
from gate.support import limits, paths
from gate.support.errors import GateError
from gate.support.text import did_you_mean

PLACEHOLDER = "TODO: say why"  # the reason in an offered command, for its author to replace
_NO_REASONS = ("todosaywhy", "saywhy", "todo", "tbd", "reason", "text")


class InvalidAcceptanceError(GateError):
    """An acceptance that says too little, or cannot be read."""

    def __init__(self, problem: str, hint: str) -> None:
        super().__init__(f"{problem}; {hint}")
        self.problem, self.hint = problem, hint


class Acceptance(NamedTuple):
    """An author's answer to one rule's findings in one file."""

    rule: str
    path: str
    reason: str
    symbol: str | None = None
    findings: tuple[str, ...] = ()  # the points that it answered; a hand-written one has none
    after: str | None = None  # the commit that it was written on, which tells it from an old one

    def repeats(self, old: "Acceptance") -> bool:
        """Whether it is the old one again, however it is named or laid out."""
        is_alike = (self.rule, self.path) == (old.rule, old.path)
        return (
            is_alike
            and _words(self.reason) == _words(old.reason)
            and self.after in (None, old.after)
        )

    def to_toml(self) -> str:
        import tomlkit

        document = tomlkit.document()
        for key, value in self._asdict().items():
            if isinstance(value, str):
                document[key] = value
            elif value:
                document[key] = tomlkit.item(list(value)).multiline(True)
        return document.as_string()


def read(snapshot: Snapshot, path: str) -> Acceptance:
    text = snapshot.text(path)
    if text is None:
        raise InvalidAcceptanceError("it is a link, or too large", "make it a plain file")
    try:
        table = limits.load_toml(text)
    except ValueError as error:
        raise InvalidAcceptanceError(str(error), "correct it") from error
    for _, problem, hint in schemas.faults("acceptance", table):
        raise InvalidAcceptanceError(problem.replace("the whole", "it", 1), hint)
    tidied: dict[str, Any] = {
        "path": paths.as_typed(table["path"]),
        "findings": tuple(table.get("findings", ())),
    }
    return checked(Acceptance(**table | tidied))


def checked(acceptance: Acceptance) -> Acceptance:
    rules = [rule.name for rule in RULES]
    if acceptance.rule not in rules:
        hint = did_you_mean(acceptance.rule, rules, 1) or "`gate explain` lists them"
        raise InvalidAcceptanceError(f"there is no rule `{acceptance.rule}`", hint)
    if not _words(acceptance.reason):
        raise InvalidAcceptanceError("the reason is empty", "tell the reviewer why this is right")
    if _words(acceptance.reason) in _NO_REASONS:
        hint = "tell the reviewer, in your own words, why this is right"
        raise InvalidAcceptanceError("the reason is only a placeholder", hint)
    return acceptance._replace(reason=" ".join(acceptance.reason.split()))


def every(snapshot: Snapshot) -> Iterator[tuple[str, Acceptance]]:
    """The valid ones with their files, also those that were put away in a subfolder."""
    for path in snapshot.below(FOLDER):
        try:
            yield path, read(snapshot, path)
        except InvalidAcceptanceError:
            continue


def _words(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
