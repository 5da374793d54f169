"""Phrases that several rules use."""

import json
import re
from collections.abc import Iterable

from gate.audit.diff.edit import Edit
from gate.audit.diff.version import ImportEntry
from gate.support.text import listed
from gate.syntax import facts


def described(edit: Edit) -> str:
    subject = f"`{edit.name}`" if edit.name else "the file"
    if edit.kind in ("renamed", "moved") and edit.old and edit.old != edit.new:
        origin = f"`{edit.old.name}`" if edit.old.name != edit.name else edit.old.path
        return f"{subject} was {edit.kind} from {origin}"
    if edit.kind in ("added", "removed", "moved"):
        return f"{subject} was {edit.kind}"
    if edit.kind == "cosmetic":
        return f"{subject} has new comments or formatting"
    if read := {*edit.old_docs} ^ {*edit.new_docs}:
        return f"the documentation of {subject} changed, and is read by {min(read).reader}"
    if edit.part_of and edit.name:
        return f"the value of {subject} changed"
    if edit.name:
        return f"the {edit.kind} of {subject} changed"
    if edit.chmod or edit.unread:
        return "the file's mode changed" if edit.chmod else "the file changed"
    if edit.rewritten:
        return "code at the top of the file changed"
    changes = [
        f"{verb} {listed(map(_imported, found))}"
        for verb, found in (("gained", edit.gained), ("lost", edit.lost))
        if found
    ]
    return (
        f"its imports or exports {' and '.join(changes)}"
        if changes
        else "its imports were rearranged"
    )


def _imported(entry: ImportEntry) -> str:
    return entry.name if entry.name not in ("", "*") else facts.subject(entry.expr)


def quoted(text: str) -> str:
    """Text as YAML, quoted only where it must be."""
    is_plain = re.fullmatch(r"[\w.][\w./@+-]*", text) and text.lower() != "null"
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def flow_list(names: Iterable[str]) -> str:
    return f"[{', '.join(map(quoted, dict.fromkeys(names)))}]"
