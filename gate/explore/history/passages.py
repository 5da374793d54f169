"""A document cut at its headings."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from gate import specs
from gate.explore.history.kinds import Kind, is_list
from gate.support import paths
from gate.support.text import decode

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Plain tuples, which the memo can hold.
Passage = tuple[int, str, str]  # its first line, its heading and its text
Mention = tuple[int, Literal["path", "symbol"], str, str]  # with its line, and its file if given
# The title; the passages; what the frontmatter declares; and the lines of code blocks.
Reading = tuple[str, list[Passage], list[Mention], set[int]]
_Headings = dict[int, tuple[str, str]]  # by row: a mark of the level, and the text

_UNDERLINE = re.compile(r"""([-=~^"#*+])\1{2,}\s*""")
_FRONTMATTER = re.compile(r"(?s)\s*(<!--.*?-->\s*)?---")
_ITEM = re.compile(r"[-*+] |\d+[.)] ")


@cache
def reader_version() -> str:
    """A digest of the code that a reading depends on."""
    here = Path(__file__)
    sources = [here, here.with_stem("kinds"), *sorted(Path(specs.__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


def read(path: str, kind: Kind, data: bytes) -> Reading:
    text = decode(data).replace("\0", " ")
    lines = text.split("\n")
    is_markdown = path.lower().endswith((".md", ".mdx", ".markdown"))
    headings, code = _markdown(text, lines) if is_markdown else (_underlined(lines), set())
    starts = {0, *headings}
    if is_list(path, kind):
        starts |= {row for row, line in enumerate(lines) if _ITEM.match(line)}
    passages, heading, rows = [], "", sorted(starts)
    for start, end in zip(rows, [*rows[1:], len(lines)], strict=True):
        heading = headings[start][1] if start in headings else heading
        if (body := "\n".join(lines[start:end])).strip():
            passages.append((start + 1, heading, body))
    may_declare = kind == "spec" and is_markdown and _FRONTMATTER.match(text)
    title, declared = _declared(path, data) if may_declare else ("", [])
    (level, first), *rest = headings.values() or [("", "")]
    title = title or (first if all(other != level for other, _ in rest) else "")
    return title, passages, declared, code


@cache
def _parser() -> "MarkdownIt":
    """Lists and tables take most of the time, and do not bear on where a heading is."""
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["heading", "lheading", "fence", "hr"]).disable("inline")


def _markdown(text: str, lines: list[str]) -> tuple[_Headings, set[int]]:
    from gate.specs import frontmatter

    try:
        tokens = _parser().parse(frontmatter.split(text)[1])
    except frontmatter.FrontmatterError:
        tokens = _parser().parse(text)  # it only begins with a rule
    headings: _Headings = {}
    code: set[int] = set()
    for index, token in enumerate(tokens):
        first, last = token.map or (0, 0)
        if token.type == "fence":
            code.update(range(first + 1, last + 1))
        elif token.type == "heading_open" and not re.match(r" {4}|\t|[-*+] ", lines[first]):
            plain = re.sub(r"\[([^\]]*)\]\([^)]*\)|</?[a-z]+>", r"\1", tokens[index + 1].content)
            headings[first] = token.tag, " ".join(plain.split())[:200]
    return headings, code


def _underlined(lines: list[str]) -> _Headings:
    """The headings of reStructuredText, AsciiDoc and plain text."""
    found = {}
    for row, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        if marked := re.fullmatch(r"([=#]{1,6}) +(\w.*)", line):
            found[row] = marked[1], marked[2].strip()[:200]
        elif _UNDERLINE.fullmatch(below) and re.search(r"\w", line):
            found[row] = below[0] * 3, line.strip()[:200]
    return found


def _declared(path: str, data: bytes) -> tuple[str, list[Mention]]:
    """A spec's title, and what its frontmatter names."""
    from gate.specs import homes, native

    home = homes.home_of(paths.parent(path))
    if home and home.format not in ("gate", "mastermind"):
        return "", []
    spec = native.read_spec(home.format if home else "markdown", path, data)
    found: list[Mention] = []
    for grant in spec.grants:
        found.append((grant.line, "path", grant.pattern, ""))
        found += [(each.line, "symbol", each.name, grant.pattern) for each in grant.symbols]
    for entry in spec.breaking:
        found += [(entry.line, "symbol", n, entry.file or "") for n in (entry.name, entry.to) if n]
    return spec.title, found
