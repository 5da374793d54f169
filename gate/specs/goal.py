"""What a spec is for, in its author's first words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from markdown_it.token import Token

from gate.specs import markdown
from gate.support.text import shortened

_HEADING = re.compile(
    r"(?i)[\W\d_]*(goals?|why|summary|overview|introduction|purpose|objectives?|intent)\W*"
)
_INPUT = re.compile(r'(?s)\*\*Input\*\*:\s*User description:\s*"?(.+?)"?\s*$')  # Spec Kit's
_LONGEST = 400


def stated(tokens: Sequence[Token]) -> str:
    """The first paragraph or list under a heading such as Goals, on one line."""
    found: list[str] = []
    is_inside = False
    for before, token in pairwise(tokens):
        if token.type != "inline":
            continue
        text = markdown.without_comments(token.content)
        if before.type == "heading_open":
            if found:
                break
            is_inside = bool(_HEADING.fullmatch(text))
        elif (described := _INPUT.search(text)) and not found:
            found = [described[1]]
            break
        elif is_inside and markdown.has_content(text):
            if found and token.level == 1:
                break
            found.append(text)
    return shortened(" ".join(" ".join(found).replace("**", "").split()), _LONGEST)
