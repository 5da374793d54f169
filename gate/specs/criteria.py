"""A spec's acceptance criteria and non-goals, as each format writes them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from gate.specs import markdown, prose
from gate.specs.spec import Criterion, Statement

_ACCEPTANCE = re.compile(
    r"(?i)^[\W\d_]*(acceptance criteri(a|on)\b|受け?入れ?(基準|条件)|验收标准|akzeptanzkriterien"
    r"|critères d.acceptation|criterios de aceptación)"
)
_BOX = re.compile(r"^\[[ xX✓✔~-]?\]\*?\s+")
# `AC1: …`, `**REQ-2.1** …` or `[AC3] …`. A bare `S3 uploads work` begins with a word.
_ID = r"[A-Za-z]{1,12}(?:[-_][A-Z]{1,12})*[-_]?\d+(?:\.\d+)*[a-z]?"
_LABEL = re.compile(
    rf"(?:(?:\*\*|__)({_ID})[:.]?(?:\*\*|__)|\[({_ID})\](?!\()|\(({_ID})\)"
    rf"|(?:\*\*|__)?({_ID})(?=[:.)](?:\s|$)|\s+[-\u2013\u2014]\s)|((?:AC|FR)-?\d+(?:\.\d+)*)(?=\s))"
    r"\s*(?:[:.)]|[-\u2013\u2014](?=\s))?\s*"
)
_REQUIREMENT = re.compile(r"[*_\[]*(FR-(?:[A-Z]+-)?\d+(?:\.\d+)*[a-z]?)\b[*_\]]*\s*[:.|]?[*_]*\s*")
_NUMBERED = re.compile(r"(?i)[\W_]*(?:(?:requirement|req|要件|需求)[ -]*)?(\d+(?:\.\d+)*)\b")
_SUBNUMBER = re.compile(r"[*_]*(\d+(?:\.\d+)+)\.?[*_]*\s+")
_SCENARIO = re.compile(r"(?i)scenario\s*:\s*(.+)")
_NOTHING = re.compile(r"(?i)\W*(none|n/a|nothing)\W*|.*:")  # the last only opens a list
_DELTA = re.compile(r"(?i)(added|modified|removed|renamed) requirements")


class _Block(NamedTuple):
    """A heading, a paragraph, a table's row, or a list's item with all that is nested in it."""

    kind: str
    line: int
    text: str
    headings: tuple[str, ...]  # those above it, outermost first; a heading is below itself
    number: str = ""  # of an item in a numbered list


def listed(document: str, tokens: Sequence[Token]) -> list[Criterion]:
    """Each item under Acceptance Criteria; each paragraph, if there is no list."""
    inside = [
        block
        for block in _blocks(tokens)
        if any(map(_ACCEPTANCE.match, block.headings)) and markdown.has_content(block.text)
    ]
    entries = [block for block in inside if block.kind in ("item", "row")]
    found = []
    for block in entries or [block for block in inside if block.kind == "paragraph"]:
        label = _LABEL.match(block.text)
        name = next(filter(None, label.groups())) if label else ""
        found.append(
            Criterion(name, block.text[label.end() if label else 0 :], document, block.line)
        )
    return with_ids(found)


def with_ids(found: Sequence[Criterion]) -> list[Criterion]:
    """One without a label goes by its position, or the next that no label has taken."""
    taken, named = {criterion.id for criterion in found}, []
    for position, criterion in enumerate(found, 1):
        free = (f"AC{n}" for n in range(position, 3 * len(found) + 1) if f"AC{n}" not in taken)
        named.append(criterion._replace(id=criterion.id or next(free)))
        taken.add(named[-1].id)
    return named


def functional_requirements(document: str, tokens: Sequence[Token]) -> Iterator[Criterion]:
    """Spec Kit's `- **FR-001**: …`. A later line that begins with that id only refers to it."""
    seen = set()
    for block in _blocks(tokens, opens=_REQUIREMENT.match):
        if (label := _REQUIREMENT.match(block.text)) and label[1] not in seen:
            seen.add(label[1])
            yield Criterion(label[1], block.text[label.end() :], document, block.line)


def numbered(document: str, tokens: Sequence[Token]) -> Iterator[Criterion]:
    """Kiro's: the second criterion of Requirement 1 is `1.2`. A bugfix writes that number out."""
    requirement = position = 0
    section: tuple[str, ...] = ()
    for block in _blocks(tokens, opens=_SUBNUMBER.match):
        is_accepting = any(map(_ACCEPTANCE.match, block.headings))
        if block.kind == "heading" or any("defect" in title.lower() for title in block.headings):
            continue
        if label := _SUBNUMBER.match(block.text):
            if is_accepting or re.search(r"\b(SHALL|WHEN)\b", block.text):
                yield Criterion(label[1], block.text[label.end() :], document, block.line)
        elif is_accepting and block.kind == "item" and markdown.has_content(block.text):
            if block.headings != section:
                section, requirement, position = block.headings, requirement + 1, 0
            # Markdown counts on from a list's first number, whatever the later ones say.
            position = max(position + 1, int(block.number or 0))
            numbers = (found[1] for found in map(_NUMBERED.match, section[::-1]) if found)
            name = f"{next(numbers, requirement)}.{position}"
            yield Criterion(name, block.text, document, block.line)


def scenarios(document: str, tokens: Sequence[Token]) -> Iterator[Criterion]:
    """Those that an OpenSpec delta adds or modifies, each with its steps."""
    found: list[Criterion] = []
    for block in _blocks(tokens):
        operations = [match[1].lower() for match in map(_DELTA.match, block.headings) if match]
        title = next(filter(None, map(_SCENARIO.match, block.headings)), None)
        if not title or operations[-1:] not in (["added"], ["modified"]):
            continue
        if block.kind == "heading" and _SCENARIO.match(block.text):
            found.append(Criterion(title[1].strip(), "", document, block.line))
        elif found:
            found[-1] = found[-1]._replace(text=f"{found[-1].text} {block.text}".strip())
    return (criterion._replace(text=criterion.text or criterion.id) for criterion in found)


def ruled_out(document: str, tokens: Sequence[Token]) -> Iterator[Statement]:
    """What stands under Non-Goals or Out of Scope. A document's title may hold any word."""
    title = tokens[1].content if tokens and tokens[0].tag == "h1" else None
    for block in _blocks(tokens):
        is_inside = any(prose.is_excluding(each) for each in block.headings if each != title)
        is_said = markdown.has_content(block.text) and not _NOTHING.fullmatch(block.text)
        if is_inside and is_said and block.kind != "heading":
            yield Statement("non-goal", block.text, document, block.line)


def _blocks(
    tokens: Sequence[Token], opens: Callable[[str], object] = lambda line: False
) -> Iterable[_Block]:
    """A line for which `opens` holds begins a block of its own, wherever it stands."""
    blocks: list[_Block] = []
    headings: dict[int, str] = {}
    depth, kind, number, row, is_header = 0, "paragraph", "", 0, False
    for index, token in enumerate(tokens):
        row = token.map[0] if token.map else row
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        is_header = token.type == "thead_open" or (is_header and token.type != "thead_close")
        if token.type == "list_item_open" and depth == 1:
            kind, number = "item", token.info
        elif token.type in ("tr_open", "paragraph_open") and not depth:
            kind, number = "row" if token.type == "tr_open" else "paragraph", ""
        if token.type != "inline" or is_header:
            continue
        text, before = markdown.without_comments(token.content), tokens[index - 1]
        label = None if depth or kind == "row" else markdown.LABEL.match(text)
        # A label in bold is a heading if it opens one of these sections, or ends one that it did.
        is_heading = label and (
            _ACCEPTANCE.match(label[1])
            or prose.is_excluding(label[1])
            or (markdown.LABEL_LEVEL in headings and not opens(text) and not _LABEL.match(text))
        )
        if before.type == "heading_open" or is_heading:
            level = markdown.LABEL_LEVEL if before.type != "heading_open" else int(before.tag[1])
            title = label[1] if label and level == markdown.LABEL_LEVEL else text
            headings = {at: each for at, each in headings.items() if at < level} | {level: title}
            blocks.append(_Block("heading", row + 1, title, tuple(headings.values())))
            text = text[label.end() :] if label and level == markdown.LABEL_LEVEL else ""
            kind = "paragraph"
        for at, line in enumerate(text.split("\n"), row + 1):
            if not (line := _BOX.sub("", " ".join(line.split()))):
                continue
            if kind or opens(line) or not blocks:
                blocks.append(_Block(kind or "item", at, line, tuple(headings.values()), number))
            else:
                joint = ": " if before.type == "td_open" and " " not in blocks[-1].text else " "
                blocks[-1] = blocks[-1]._replace(text=f"{blocks[-1].text}{joint}{line}")
            kind = ""
    return blocks
