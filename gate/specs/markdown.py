"""A spec's Markdown: its sections, and its words."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from gate.specs.spec import Section

if TYPE_CHECKING:
    from markdown_it.token import Token

_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_NOT_WORDS = re.compile(
    r"</?[a-zA-Z][^<>]*>|^\[[ xX]?\]|\{\{[^{\n]*?\}\}|\[NEEDS CLARIFICATION.{,500}?\]"
    r"|^(\[[ xX]?\] )?[^\w\n]*+((TODO|TBD|FIXME)\b.*|(?i:todo|tbd)\W*$)",
    re.MULTILINE,
)
LABEL = re.compile(r"\*\*([^*]+?):?\*\*:?")
LABEL_LEVEL = 7  # below any heading's


class Outline(NamedTuple):
    """The headings and words of a Markdown document."""

    sections: tuple[Section, ...]
    words: tuple[str, ...]
    prose: str  # the text outside code blocks
    title: str


class _Heading(NamedTuple):
    """A heading, or a label in bold that serves as one."""

    title: str
    line: int
    level: int


def parse(body: str) -> list["Token"]:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable("inline").parse(plain_spaces(body))


def line_of(token: "Token") -> int:
    return token.map[0] + 1 if token.map else 1


def plain_spaces(text: str) -> str:
    """Editors and web pages put in no-break spaces, which nobody can see."""
    return re.sub("[\xa0\u2007\u202f]", " ", text)


def without_comments(text: str) -> str:
    """Its lines keep their numbers."""
    return _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)


def has_content(text: str) -> bool:
    """Whether it is more than a placeholder."""
    return bool(re.search(r"[^\W_]", _NOT_WORDS.sub("", text)))


def outline(tokens: Sequence["Token"], *, labels: bool = False) -> Outline:
    """With `labels`, a line in bold opens a section too."""
    headings: list[_Heading] = []
    filled: set[int] = set()
    open_headings: list[int] = []
    words: list[str] = []
    prose: list[str] = []
    for index, token in enumerate(tokens):
        is_code = token.type in ("fence", "code_block")
        text = token.content if is_code else _COMMENT.sub("", token.content)
        words += re.findall(r"[^\W_]+|\[[xX]\]", text)
        prose += [text] if token.type == "inline" else []
        before = tokens[index - 1]
        label = labels and token.type == "inline" and token.level == 1 and LABEL.match(text)
        if label or (token.type == "inline" and before.type == "heading_open"):
            level = LABEL_LEVEL if label else int(before.tag[1])
            open_headings = [
                *(h for h in open_headings if headings[h].level < level),
                len(headings),
            ]
            headings.append(_Heading(label[1] if label else text, line_of(before), level))
            text = text[label.end() :] if label else ""
        if has_content(text):
            filled.update(open_headings)
    sections = (
        Section(" ".join(re.findall(r"[^\W\d_]+", title.lower())), line, index in filled)
        for index, (title, line, _) in enumerate(headings)
    )
    title = next((title for title, _, level in headings if level == 1), "")
    return Outline(tuple(sections), tuple(words), "\n".join(prose), title)
