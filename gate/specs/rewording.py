"""Telling a criterion, task or non-goal that was reworded from one that was dropped or eased.

A statement may be moved, renumbered, split, merged or extended. It is kept if most of its words
are, in statements that are new, and none of its terms has changed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from gate.model import Related
from gate.specs.spec import Spec, Statement
from gate.support.text import shortened, word_set

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+")  # there, a character is a word
_NUMBER = re.compile(r"(?<![\w.])\d+(?:[.,]\d+)*")
_CODE = re.compile(r"`[^`]+`")
_TASK_ID = re.compile(r"^(?:[A-Z]*\d+(?:\.\d+)*\.?\s+|\[\w+\]\s*)+")
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|cannot|without)\b|n['\u2019]t\b")
_NEGATING = "not no never cannot without don't doesn't isn't aren't do does need longer"
_BINDING = re.compile(r"(?i)\b(?:must|shall)\b")
_HEDGE = re.compile(
    r"(?i)\(manual\b|\b(?:optional(?:ly)?|unless|except|ideally|may|might|(?:if|where|when) "
    r"(?:possible|practical|feasible|time)|best.effort|nice.to.have|deferred|postponed|descoped"
    r"|won't (?:do|fix)|not needed|out of scope|follow.up (?:pr|task|change))\b"
)
_FILLER = word_set(
    """
    a an the is are be been it its of to in on for and or that this too also as at by with
    must shall should will system when then given
    """
)
_STEM = 5  # letters
_MOST_SPELLINGS = 2000  # that are searched for a misspelt word


class _Said:
    """A statement, with the words that it is compared by."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        text = re.sub(r"~~.*?~~", "", statement.text)
        self.text = _TASK_ID.sub("", text) if statement.kind == "task" else text
        self.key = " ".join(re.findall(r"[^\W_]+|[<>=]+", self.text.lower()))
        # A criterion's code is most often its test's name, which may change.
        prose = _CODE.sub("", self.text) if statement.kind == "criterion" else self.text
        self.words = stems(prose) or stems(self.text)


def losses(spec: Spec, earlier: Spec) -> Iterator[Related]:
    for kind in ("criterion", "task", "non-goal"):
        old, new = ([_Said(s) for s in v.statements if s.kind == kind] for v in (earlier, spec))
        yield from _losses(old, new)


def _losses(old: Sequence[_Said], new: Sequence[_Said]) -> Iterator[Related]:
    before, after = {said.key for said in old}, {said.key for said in new}
    uses = Counter(word for words in {s.key: s.words for s in old}.values() for word in words)
    fresh: dict[str, list[_Said]] = {}
    for said in (said for said in new if said.key not in before):
        for word in said.words:
            fresh.setdefault(word, []).append(said)
    for said in (s for s in old if s.key and s.key not in after and not s.statement.is_met):
        spelt = {word: _spelling(word, fresh) for word in said.words}
        telling = {word for word in said.words if uses[word] == 1} or said.words
        # Its heirs hold the words that told it from its neighbours.
        votes = Counter(heir for word in sorted(telling) for heir in fresh.get(spelt[word], ()))
        heirs, kept = [], set[str]()
        for heir, _ in votes.most_common():
            if (gain := {w for w in said.words if spelt[w] in heir.words} - kept) & telling:
                heirs.append(heir)
                kept |= gain
        statement = said.statement
        name = f'the {statement.kind} "{shortened(statement.text)}"'
        if 2 * len(kept) <= len(said.words) or 2 * len(kept & telling) < len(telling):
            yield Related(statement.document, None, f"it loses {name}")
        elif how := _easing(said, " ".join(heir.text for heir in heirs)):
            yield Related(heirs[0].statement.document, heirs[0].statement.line, f"{name} {how}")


def _easing(old: _Said, new: str) -> str | None:
    hedges = {hedge.lower() for hedge in _HEDGE.findall(old.text)}
    if hedge := next((each for each in _HEDGE.findall(new) if each.lower() not in hedges), None):
        return f"gains `{hedge.lstrip('(')}`"
    if old.statement.kind == "task":  # its details follow the work
        return None
    before, after = _CODE.sub("", old.text), _CODE.sub("", new)
    if lost := sorted(set(_NUMBER.findall(old.text)) - set(_NUMBER.findall(new))):
        return f"loses `{lost[0]}`"
    if old.statement.kind == "non-goal":
        return None
    if _NEGATION.search(before) and not _NEGATION.search(after):
        return "loses its negation"
    is_negated = _NEGATION.search(after) and not _NEGATION.search(before)
    if is_negated and stems(after) <= old.words | stems(_NEGATING):  # not by an added clause
        return "is negated"
    if _BINDING.search(before) and not _BINDING.search(after) and "should" in after.lower():
        return "gains `should`"
    return "no longer names any test or code" if "`" in old.text and "`" not in new else None


def stems(text: str) -> set[str]:
    words = (word for word in _WORD.findall(text.lower()) if word not in _FILLER)
    return {re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word)[:_STEM] for word in words}


def _spelling(word: str, known: dict[str, list[_Said]]) -> str:
    if word in known or len(known) > _MOST_SPELLINGS:
        return word
    return next(iter(get_close_matches(word, sorted(known), 1, 0.8)), word)
