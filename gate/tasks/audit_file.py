"""A task's `audit.md`, which gate replaces only while it is as gate left it."""

import hashlib
import os
import re

from gate.model import Outcome
from gate.reports import markdown
from gate.support import files
from gate.support.text import decode

_SEAL = "<!-- gate audit: {} -->"
# 0.1.0 left no seal, so its audits are known by the form of every line.
_OPENING = r"## \S+ gate: (?:held|drift|broken)\n\n(?:\d|No).*\.\n"
_FENCED = r"(?ms)^(`{3,})(?:text|mermaid)\n.*?^\1$"
_LINE = (
    r"|- (?:Spec `|Verify: |and \d).*|\*\*(?:Error|Warning|Note)\*\* `.*|Help: .*|\|.*\|"
    r"|<details><summary>.*</summary>|</details>|.* left out(?:\*\*)?; JSON lists them\."
)


def write(root: str, path: str, outcome: Outcome) -> bool:
    """False where the place holds something of someone else's, which is kept."""
    place = os.path.join(root, path)
    if not files.is_plain_place(root, path) or (os.path.exists(place) and not is_own(root, path)):
        return False
    text = markdown.render(outcome, markdown.SUMMARY_BYTES)
    files.write_whole(place, f"{text}\n{_seal(text)}\n".encode())
    return True


def is_own(root: str, path: str) -> bool:
    place = os.path.join(root, path)
    if not (files.is_plain_place(root, path) and os.path.isfile(place)):
        return False
    with open(place, "rb") as file:
        text = decode(file.read())
    body, _, last = text.rstrip().rpartition("\n")
    if not text or last == _seal(body):
        return True
    opening = re.match(_OPENING, text)
    rest = re.sub(_FENCED, "", text[opening.end() :]) if opening else None
    return rest is not None and all(re.fullmatch(_LINE, line) for line in rest.split("\n"))


def _seal(text: str) -> str:
    """Of the words alone, since hooks and editors change white space."""
    return _SEAL.format(hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:16])
