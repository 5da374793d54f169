"""Finding the script blocks of a component."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.support.text import from_bytes
from gate.syntax.trees import Span

_ATTRIBUTES = rb"""((?>"[^"]{0,2000}+"|'[^']{0,2000}+'|[^"'<>]){0,2000}+)"""
_TAG = re.compile(rb"<!--|<([A-Za-z][\w:-]*+)%s>" % _ATTRIBUTES)
_TEMPLATE = re.compile(rb"<!--|\{\{|</template\s*>|<([A-Za-z][\w:-]*+)%s>" % _ATTRIBUTES)
_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_FRONTMATTER = re.compile(
    rb"(?s)(?:\s|<!--.*?-->)*?---[ \t]*(?=\n|[^-])(.*?(?:\n|\Z))[ \t]*(?:---|\Z)"
)
_SCRIPT_TYPES = ("", "module", "text/javascript", "text/typescript", "text/babel")


class Block(NamedTuple):
    """A top-level element of a component; `start` and `end` bound its content."""

    tag: str
    attributes: dict[str, str]
    opening: int  # where its tag begins
    start: int
    end: int


def blocks(framework: str, source: bytes) -> Iterator[Block]:
    """Every top-level block in Vue; elsewhere, as the rest is markup, scripts and styles."""
    position = previous = 0
    if framework == "astro" and (fenced := _FRONTMATTER.match(source)):
        yield Block("script", {}, 0, *fenced.span(1))
        position = fenced.end()
    while tag := _TAG.search(source, position):
        position = tag.end()
        is_next = len(source[previous : min(tag.start(), previous + 200)].strip()) == 0
        if not tag[1]:
            position = _after(b"-->", source, position)
            previous = position if is_next else previous
            continue
        name = tag[1].decode()
        if framework == "astro" and name not in ("script", "style"):
            continue
        if framework == "svelte":
            # A script inside an element is only markup.
            is_top = is_next or source[tag.start() - 1] == ord("\n")
            if name == "svelte:options":
                previous = position
            if name not in ("style", "svelte:head") and not (name == "script" and is_top):
                continue
        found = _ATTRIBUTE.finditer(from_bytes(tag[2]))
        attributes = {a[1]: a[2] or a[3] or a[4] or "" for a in found}
        end = start = position
        if not tag[2].endswith(b"/"):
            is_html = name == "template" and attributes.get("lang", "html") == "html"
            end, position = _template_end(source, start) if is_html else _end(tag[1], source, start)
        previous = position
        yield Block(name, attributes, tag.start(), start, end)


def scripts(framework: str, source: bytes) -> list[Block]:
    if framework == "astro":  # it leaves a script with any attribute to the browser
        plain = (b for b in blocks(framework, source) if b.tag == "script" and not b.attributes)
        return [block._replace(attributes={"lang": "ts"}) for block in plain]
    return [
        block
        for block in blocks(framework, source)
        if block.tag == "script" and block.attributes.get("type", "") in _SCRIPT_TYPES
    ]


def _after(text: bytes, source: bytes, position: int) -> int:
    found = source.find(text, position)
    return len(source) if found < 0 else found + len(text)


def _end(name: bytes, source: bytes, start: int) -> Span:
    closing = re.compile(rb"</%s\s*>" % name).search(source, start)
    return closing.span() if closing else (len(source), len(source))


def _template_end(source: bytes, position: int) -> Span:
    start, depth = position, 1
    while found := _TEMPLATE.search(source, position):
        position = found.end()
        if found[0] == b"<!--":
            position = _after(b"-->", source, position)
        elif found[0] == b"{{":
            position = max(position, source.find(b"}}", position, position + 500))
        elif found[1] == b"template" and not found[2].endswith(b"/"):
            depth += 1
        elif not found[1] and not (depth := depth - 1):
            return found.span()
    return _end(b"template", source, start)
