"""A component as one script, with every byte of code where the file has it.

The markup is blanked, but for the names that it uses. Each of those is left as a
statement of its own, so the TypeScript reader sees the use.
"""

import re
from collections.abc import Iterator

from gate.languages.components.blocks import Block, blocks, scripts
from gate.languages.typescript import JAVASCRIPT, TSX, TYPESCRIPT
from gate.support.text import from_bytes, word_set
from gate.syntax.language import Code
from gate.syntax.trees import Span

_DIALECTS = {"": JAVASCRIPT, "js": JAVASCRIPT, "jsx": JAVASCRIPT, "javascript": JAVASCRIPT} | {
    "ts": TYPESCRIPT,
    "typescript": TYPESCRIPT,
    "tsx": TSX,
}
_BLANK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_KEYWORDS = word_set(
    """
    abstract as async await break case catch class const continue debugger declare default delete do
    else enum export extends false finally for function if import in instanceof interface let module
    namespace new null of return super switch this throw true try type typeof undefined using var
    void while with yield
    """
)
_NAME = rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"
_IN_CODE = re.compile(rb"""'[^'\n]*+'|"[^"\n{]*+"|(?<!\.)\.\s*%s|\d\w*|(%s)""" % (_NAME, _NAME))
_DASHED = rb"[A-Za-z][\w-]*+"
# Groups named `code…` hold expressions, and the others one name.
_IN_VUE = re.compile(
    rb"""<!--.*?(?:-->|\Z)|\{\{(?P<code>(?:(?!\{\{).)*?)\}\}|</?(?P<tag>[A-Z]\w*+|\w++-[\w-]++)"""
    rb"""|\s:(?P<shorthand>%s)(?=[\s/>])|\sref=["'](?P<ref>\w+)|v-bind\((?P<code1>[^()]*+)"""
    rb"""|\s(?=(?P<directive>v-[\w-]++)|[:@#.])[^\s="'<>\[]*+(?:\[(?P<code2>[^\]\s]*+)\][\w.]*+)?"""
    rb"""(?:\s*=\s*(?:"(?P<code3>[^"]*+)"|'(?P<code4>[^']*+)'))?""" % _DASHED,
    re.DOTALL,
)
_IN_SVELTE = re.compile(
    rb"<!--.*?(?:-->|\Z)|\{|</?([A-Z]\w*+|\w++(?=\.))|\s(?:use|transition|in|out|animate):(%s)"
    rb"|\s(?:bind|class|style):(%s)(?![=-])" % (_NAME, _NAME),
    re.DOTALL,
)
_BRACE = re.compile(rb"""'[^'\n]*+'|"[^"\n]*+"|[{}]""")


def code_of(framework: str, source: bytes) -> Code:
    own = scripts(framework, source)
    languages = [block.attributes.get("lang", "") for block in own]
    if unknown := [language for language in languages if language not in _DIALECTS]:
        return Code(b"", refusal=f"its script is written in `{unknown[0][:20]}`")
    if len(own) > 2 and framework != "astro":
        return Code(b"", refusal="it has more than two scripts")
    text = bytearray(source.translate(_BLANK))
    for _, _, _, start, end in own:
        text[start:end] = source[start:end]
        if source[start:end].rpartition(b"\n")[2].strip() and end < len(text):
            text[end] = ord(";")
    used = _in_vue(source, own) if framework == "vue" else _in_braces(framework, source, own)
    for start, end in used:
        word = from_bytes(source[start:end])
        is_plain = word.replace("-", "_").replace("$", "_").isidentifier() and word not in _KEYWORDS
        if is_plain and end < len(text):
            text[start:end] = source[start:end].replace(b"-", b"_")
            text[end] = ord("\n" if source[end] == ord("\n") else ";")
    dialects = [_DIALECTS[language] for language in languages]
    return Code(bytes(text), next((d for d in (TSX, TYPESCRIPT) if d in dialects), JAVASCRIPT))


def _in_vue(source: bytes, own: list[Block]) -> Iterator[Span]:
    if not any("setup" in block.attributes for block in own):
        return  # the template sees only what the component's options hand it
    for tag, attributes, _, start, end in blocks("vue", source):
        if tag == "template" and attributes.get("lang", "html") != "html":
            yield from (word.span() for word in re.compile(_DASHED).finditer(source, start, end))
        elif tag in ("template", "style"):
            for found in _IN_VUE.finditer(source, start, end):
                for group in (group for group, text in found.groupdict().items() if text):
                    span = found.span(group)
                    yield from _in_code(source, *span) if group.startswith("code") else [span]


def _in_braces(framework: str, source: bytes, own: list[Block]) -> Iterator[Span]:
    position = 0
    others = [block for block in blocks(framework, source) if block.tag != "svelte:head"]
    for first, last in (*((b.opening, b.end) for b in others), (len(source), len(source))):
        while own and (found := _IN_SVELTE.search(source, position, first)):
            position = found.end()
            if found.lastindex:
                yield found.span(found.lastindex)
            elif found[0] == b"{":
                position = _closing_brace(source, position, first)
                yield from _in_code(source, found.end(), position)
        position = last
    for block in others if framework == "astro" else ():  # as in `define:vars={{ color }}`
        if (brace := source.find(b"{", block.opening, block.start)) >= 0:
            yield from _in_code(source, brace, block.start)


def _closing_brace(source: bytes, start: int, end: int) -> int:
    depth = 1
    for found in _BRACE.finditer(source, start, end):
        if not (depth := depth + {b"{": 1, b"}": -1}.get(found[0], 0)):
            return found.start()
    return end


def _in_code(source: bytes, start: int, end: int) -> Iterator[Span]:
    return (found.span(1) for found in _IN_CODE.finditer(source, start, end) if found[1])
